// The simulated network's hub, and the transport that each machine has on it. Connecting is tried
// again after a loss. It takes one round trip, as in the direct transport; or two in a room, where
// a real one takes more.
#include "play/match/network/network.h"

#include "sim/time/clock.h"
#include <string.h>

#define RETRY_NS (100 * TW_MILLISECOND_NS)
#define RESEND_NS (40 * TW_MILLISECOND_NS) // Of a direct hello.

typedef struct endpoint {
    tw_network_line line;
    tw_network *network;
    tw_delay_line arriving;
    bool is_hosting, is_joining;
    int term;                   ///< Of a host. The highest is the room's.
    int64_t polled_ns, next_ns; ///< When it next tries to join, or to tell of the room's host.
    int64_t answered_ns;        ///< While joining: when a host was last there, or said not to be.
} endpoint;

typedef struct connection {
    endpoint *ends[2]; ///< NULL where that side has dropped it.
    int64_t made_ns;   ///< When both sides learn of it.
} connection;

struct tw_network {
    tw_network_desc desc;
    tw_random random;
    int64_t now_ns;
    int last_term;
    TW_ARRAY(endpoint *) endpoints;
    TW_ARRAY(connection) connections; ///< By a link's id, less one.
};

static void tell(endpoint *to, int64_t delay_ns, tw_transport_event event) {
    tw_delay_line_add(&to->arriving, to->network->now_ns + delay_ns, &event);
}

/// The place of `self` in a connection, or with `other` that of its other end; NULL if it has none.
static endpoint **end_of(const endpoint *self, tw_link link, bool other) {
    if (link.id == 0 || link.id > self->network->connections.count)
        return NULL;
    endpoint **ends = self->network->connections.items[link.id - 1].ends;
    return ends[0] == self ? &ends[other] : ends[1] == self ? &ends[!other] : NULL;
}

static void carry(endpoint *self, tw_transport_event event) {
    endpoint **to = end_of(self, event.link, true);
    int64_t delay_ns = tw_conditions_roll(&self->line.conditions, &self->network->random);
    if (!to || !*to || delay_ns < 0 || self->line.is_cut || (*to)->line.is_cut)
        return;
    // The end of a link overtakes neither its packets nor its start.
    if (event.kind == TW_TRANSPORT_DISCONNECTED) {
        const tw_network *network = self->network;
        const int64_t unmade_ns =
            network->connections.items[event.link.id - 1].made_ns - network->now_ns;
        delay_ns += self->line.conditions.jitter_ns * 2 + (unmade_ns > 0 ? unmade_ns : 0);
    }
    tell(*to, delay_ns, event);
}

static void send(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    carry(user, (tw_transport_event){TW_TRANSPORT_PACKET, link, bytes, size, NULL});
}

static void drop(void *user, tw_link link) {
    carry(user, (tw_transport_event){.kind = TW_TRANSPORT_DISCONNECTED, .link = link});
    endpoint **own = end_of(user, link, false);
    if (own)
        *own = NULL;
}

static void close_all(void *user) {
    endpoint *self = user;
    for (uint32_t id = 1; id <= self->network->connections.count; id++)
        if (end_of(self, (tw_link){id}, false))
            drop(self, (tw_link){id});
    self->is_hosting = self->is_joining = false;
}

static void take_over(void *user) {
    endpoint *self = user;
    if (!self->is_hosting)
        close_all(self);
    self->is_hosting = true;
    self->term = ++self->network->last_term;
    tell(self, 0, (tw_transport_event){.kind = TW_TRANSPORT_HOSTING});
}

static bool host(void *user, tw_failure *failure) {
    (void)failure;
    take_over(user);
    return true;
}

static bool join(void *user, const char *invitation, tw_failure *failure) {
    endpoint *self = user;
    close_all(self);
    self->is_joining = strcmp(invitation, TW_SIMULATED_INVITATION) == 0;
    self->next_ns = self->answered_ns = self->network->now_ns;
    return self->is_joining || tw_fail(failure, "that is not an invitation");
}

/// The one with the highest term among those that can be reached and are not frozen; or NULL.
static endpoint *answering_host(const tw_network *network) {
    endpoint *best = NULL;
    for (uint32_t i = 0; i < network->endpoints.count; i++) {
        endpoint *each = network->endpoints.items[i];
        if (each->is_hosting && !each->line.is_cut &&
            network->now_ns - each->polled_ns < TW_SECOND_NS && (!best || each->term > best->term))
            best = each;
    }
    return best;
}

/// How long a message and its answer take, with the waits after those that are lost.
static int64_t roll_round_trip(tw_network *network, const endpoint *a, const endpoint *b) {
    for (int64_t waited_ns = 0;; waited_ns += network->desc.is_room ? RETRY_NS : RESEND_NS) {
        int64_t there_ns = tw_conditions_roll(&a->line.conditions, &network->random);
        int64_t back_ns = tw_conditions_roll(&b->line.conditions, &network->random);
        if ((there_ns >= 0 && back_ns >= 0) || waited_ns > TW_SECOND_NS)
            return waited_ns + there_ns + back_ns + 2;
    }
}

static void try_to_join(endpoint *self) {
    tw_network *network = self->network;
    endpoint *found = answering_host(network);
    if (self->line.is_cut) {
        self->answered_ns = network->now_ns;
    } else if (found) {
        int64_t delay_ns = roll_round_trip(network, self, found);
        if (network->desc.is_room)
            delay_ns += roll_round_trip(network, self, found);
        *TW_PUSH(network->connections) = (connection){{found, self}, network->now_ns + delay_ns};
        const tw_transport_event event = {.kind = TW_TRANSPORT_CONNECTED,
                                          .link = {network->connections.count}};
        tell(found, delay_ns, event);
        tell(self, delay_ns, event);
        self->is_joining = false;
    } else if (network->desc.is_room && network->now_ns - self->answered_ns >= TW_SECOND_NS) {
        self->answered_ns = network->now_ns;
        tell(self, 0, (tw_transport_event){.kind = TW_TRANSPORT_NO_HOST});
    }
}

static bool poll(void *user, int64_t now_ns, tw_transport_event *event) {
    endpoint *self = user;
    const tw_network *network = self->network;
    (void)now_ns;
    self->polled_ns = network->now_ns;
    if (network->now_ns >= self->next_ns) {
        self->next_ns = network->now_ns + (self->is_joining ? RETRY_NS : TW_SECOND_NS);
        if (self->is_joining)
            try_to_join(self);
        else if (self->is_hosting && !self->line.is_cut && answering_host(network) != self)
            tell(self, 0, (tw_transport_event){.kind = TW_TRANSPORT_REPLACED});
    }
    while (tw_delay_line_take(&self->arriving, network->now_ns, event)) {
        event->text = TW_SIMULATED_INVITATION;
        endpoint **own = end_of(self, event->link, false);
        if (own && event->kind == TW_TRANSPORT_CONNECTED && !*end_of(self, event->link, true)) {
            *own = NULL; // The other side has gone in the middle of the handshake.
            self->is_joining = !self->is_hosting;
            continue;
        }
        if (own && event->kind == TW_TRANSPORT_DISCONNECTED)
            *own = NULL;
        if (own || event->link.id == 0)
            return true;
    }
    return false;
}

tw_network *tw_network_create(const tw_network_desc *desc) {
    tw_network *network = TW_NEW(tw_network);
    *network = (tw_network){.desc = *desc, .random = tw_random_make(desc->seed)};
    return network;
}

void tw_network_destroy(tw_network *network) {
    for (uint32_t i = 0; i < network->endpoints.count; i++) {
        tw_delay_line_free(&network->endpoints.items[i]->arriving);
        tw_free(network->endpoints.items[i]);
    }
    tw_free(network->endpoints.items);
    tw_free(network->connections.items);
    tw_free(network);
}

tw_network_line *tw_network_add_line(tw_network *network, tw_conditions conditions) {
    endpoint *self = TW_NEW(endpoint);
    *self = (endpoint){.network = network, .line.conditions = conditions};
    self->line.transport = (tw_transport){.user = self,
                                          .header_size = network->desc.header_size,
                                          .host = host,
                                          .join = join,
                                          .take_over = network->desc.is_room ? take_over : NULL,
                                          .poll = poll,
                                          .send = send,
                                          .drop = drop,
                                          .close = close_all};
    *TW_PUSH(network->endpoints) = self;
    return &self->line;
}

void tw_network_set_time(tw_network *network, int64_t now_ns) {
    network->now_ns = now_ns;
}
