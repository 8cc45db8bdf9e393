// The direct transport: one UDP socket, and a peer for each machine at its other end. handshake.h
// makes a peer's keys, and channel.h seals its packets. A datagram that neither accepts changes
// nothing and is never answered.
//
// A guest has its link when the welcome comes. The host's peer stays pending until the first sealed
// datagram shows that the guest holds the keys, and is at the address that the hello came from.
#include "host/transport/direct/direct.h"

#include "base/memory.h"
#include "host/transport/direct/desktop/udp.h"
#include "host/transport/direct/handshake.h"
#include <assert.h>
#include <string.h>

#define MILLISECOND INT64_C(1000000)
#define SILENCE_NS (20000 * MILLISECOND)
#define KEEP_ALIVE_NS (1000 * MILLISECOND)
#define QUICK_RETRY_NS (40 * MILLISECOND)
#define SLOW_RETRY_NS (250 * MILLISECOND)
#define PENDING_GRACE_NS (1000 * MILLISECOND)

enum {
    MAX_PEERS = 2 * TW_MAX_LINKS, ///< Linked or pending.
    QUICK_RETRY_COUNT = 50,
    GOODBYE_COUNT = 3,
    REMEMBERED_HELLOS = 16384,
    MAX_BURST = 1024, ///< Datagrams between two polls that give nothing, so that a flood ends one.
};

typedef enum peer_state {
    PEER_FREE,
    PEER_PENDING,
    PEER_LINKED,
} peer_state;

typedef struct direct_peer {
    peer_state state;
    tw_link link; ///< Zero until it is linked.
    tw_udp_address address;
    tw_channel channel;
    bool has_spoken; ///< Whether a sealed datagram has come from it.
    int64_t heard_ns, sent_ns;

    // The host's alone, to answer a guest who tries again.
    uint8_t guest_key[TW_HANDSHAKE_KEY_SIZE];
    uint8_t welcome[TW_HANDSHAKE_SIZE];
} direct_peer;

typedef struct host_side {
    tw_handshake_host handshake;
    char invitation[TW_INVITATION_SIZE];
    bool is_announced;
    uint64_t hello_count;
    uint64_t hello_ids[REMEMBERED_HELLOS]; ///< A ring of the latest, to tell a replay.
} host_side;

/// What a guest has until its link is made.
typedef struct join_attempt {
    tw_handshake_guest handshake;
    tw_direct_place place;
    tw_udp_lookup *lookup; ///< NULL if the place is the one last reached.
    int quick_retries_left;
    int64_t next_hello_ns;
} join_attempt;

typedef struct direct_transport {
    tw_transport table;
    char *address; ///< Or NULL.
    uint32_t last_link_id;
    int64_t now_ns; ///< Of the last poll.
    int burst_count;

    tw_udp *udp;           ///< NULL while it is closed.
    host_side *hosting;    ///< Or NULL.
    join_attempt *attempt; ///< Or NULL.
    direct_peer peers[MAX_PEERS];

    // Where a guest last found its host. It comes back when its network has failed, and a lookup
    // would then fail too.
    tw_direct_place reached_place;
    tw_udp_address reached_address;

    tw_channel_packet packet; ///< What the last event points at.
    tw_link packet_link;      ///< Set if that came with a new link, and is the next event.
    tw_failure failure;
} direct_transport;

static void wipe_and_free(void *memory, size_t size) {
    if (memory)
        sodium_memzero(memory, size);
    tw_free(memory);
}

// ---- Peers --------------------------------------------------------------------------------------

static bool is_at(const direct_peer *peer, tw_udp_address address) {
    return peer->state != PEER_FREE && peer->address.host == address.host &&
           peer->address.port == address.port;
}

static direct_peer *find_link(direct_transport *self, tw_link link) {
    for (int i = 0; i < MAX_PEERS; i++)
        if (self->peers[i].state == PEER_LINKED && self->peers[i].link.id == link.id)
            return &self->peers[i];
    return NULL;
}

static bool is_full(const direct_transport *self) {
    int link_count = 0;
    for (int i = 0; i < MAX_PEERS; i++)
        link_count += self->peers[i].state == PEER_LINKED;
    return link_count >= TW_MAX_LINKS;
}

// With no bytes, it is a keep-alive.
static void send_sealed(direct_transport *self, direct_peer *peer, const uint8_t *bytes,
                        size_t size) {
    uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM];
    size_t sealed_size = tw_channel_seal(&peer->channel, bytes, size, datagram);
    if (sealed_size > 0)
        tw_udp_send(self->udp, peer->address, datagram, sealed_size);
    peer->sent_ns = self->now_ns;
}

static void forget(direct_peer *peer) {
    sodium_memzero(peer, sizeof *peer);
}

// Nothing acknowledges a goodbye. If all are lost, the other side ends the link for its silence.
static void dismiss(direct_transport *self, direct_peer *peer) {
    uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM];
    size_t size = tw_channel_seal_goodbye(&peer->channel, datagram);
    for (int i = 0; i < GOODBYE_COUNT && size > 0; i++)
        tw_udp_send(self->udp, peer->address, datagram, size);
    forget(peer);
}

static bool make_link(direct_transport *self, direct_peer *peer, tw_transport_event *event) {
    peer->state = PEER_LINKED;
    peer->link = (tw_link){++self->last_link_id};
    peer->heard_ns = self->now_ns;
    send_sealed(self, peer, NULL, 0);
    *event = (tw_transport_event){.kind = TW_TRANSPORT_CONNECTED, .link = peer->link};
    return true;
}

// False for a pending peer, of which nobody was told.
static bool lose(direct_peer *peer, tw_transport_event *event) {
    bool was_linked = peer->state == PEER_LINKED;
    *event = (tw_transport_event){.kind = TW_TRANSPORT_DISCONNECTED, .link = peer->link};
    forget(peer);
    return was_linked;
}

static bool give_packet(direct_transport *self, tw_link link, tw_transport_event *event) {
    *event = (tw_transport_event){.kind = TW_TRANSPORT_PACKET,
                                  .link = link,
                                  .bytes = self->packet.bytes,
                                  .size = self->packet.size};
    return self->packet.size > 0;
}

// Acts on the packet that was just opened. This and those like it return whether there is an event.
static bool take_packet(direct_transport *self, direct_peer *peer, tw_transport_event *event) {
    if (self->packet.is_goodbye)
        return lose(peer, event);
    peer->has_spoken = true;
    peer->heard_ns = self->now_ns;
    if (peer->state == PEER_LINKED)
        return give_packet(self, peer->link, event);
    if (is_full(self)) {
        dismiss(self, peer);
        return false;
    }
    make_link(self, peer, event);
    self->packet_link = peer->link;
    return true;
}

static bool tend_peers(direct_transport *self, tw_transport_event *event) {
    for (direct_peer *peer = self->peers; peer < self->peers + MAX_PEERS; peer++) {
        if (peer->state != PEER_FREE && self->now_ns - peer->heard_ns >= SILENCE_NS &&
            lose(peer, event))
            return true;
        // Until a guest hears from the host, it cannot know that the host has the link too.
        int64_t interval_ns = peer->has_spoken ? KEEP_ALIVE_NS : QUICK_RETRY_NS;
        if (peer->state == PEER_LINKED && self->now_ns - peer->sent_ns >= interval_ns)
            send_sealed(self, peer, NULL, 0);
    }
    return false;
}

// ---- Hosting ------------------------------------------------------------------------------------

static bool remember_if_new(host_side *hosting, uint64_t id) {
    for (uint64_t i = 0; i < hosting->hello_count && i < REMEMBERED_HELLOS; i++)
        if (hosting->hello_ids[i] == id)
            return false;
    hosting->hello_ids[hosting->hello_count++ % REMEMBERED_HELLOS] = id;
    return true;
}

// A free peer, or else the pending one that has waited longest. It is given time to answer, which
// also bounds how many key exchanges a flood of hellos from a guest can cost in a second.
static direct_peer *find_room(direct_transport *self) {
    direct_peer *oldest = NULL;
    for (direct_peer *peer = self->peers; peer < self->peers + MAX_PEERS; peer++) {
        if (peer->state == PEER_FREE)
            return peer;
        if (peer->state == PEER_PENDING && (!oldest || peer->heard_ns < oldest->heard_ns))
            oldest = peer;
    }
    assert(oldest);
    return self->now_ns - oldest->heard_ns >= PENDING_GRACE_NS ? oldest : NULL;
}

static direct_peer *find_or_add_guest(direct_transport *self, const tw_hello *hello,
                                      tw_udp_address from) {
    for (direct_peer *peer = self->peers; peer < self->peers + MAX_PEERS; peer++)
        if (is_at(peer, from) && !memcmp(peer->guest_key, hello->guest_key, sizeof peer->guest_key))
            return peer;
    direct_peer *peer = is_full(self) ? NULL : find_room(self);
    if (!peer)
        return NULL;
    *peer = (direct_peer){.state = PEER_PENDING, .address = from, .heard_ns = self->now_ns};
    memcpy(peer->guest_key, hello->guest_key, sizeof peer->guest_key);
    if (tw_handshake_write_welcome(&self->hosting->handshake, hello, peer->welcome, &peer->channel))
        return peer;
    forget(peer);
    return NULL;
}

static void take_hello(direct_transport *self, tw_udp_address from, const uint8_t *datagram,
                       size_t size) {
    tw_hello hello;
    if (!tw_handshake_read_hello(&self->hosting->handshake, datagram, size, &hello) ||
        !remember_if_new(self->hosting, hello.id))
        return;
    direct_peer *peer = find_or_add_guest(self, &hello, from);
    if (peer && peer->state == PEER_PENDING)
        tw_udp_send(self->udp, from, peer->welcome, sizeof peer->welcome);
}

// ---- Joining ------------------------------------------------------------------------------------

static void end_attempt(direct_transport *self) {
    if (self->attempt)
        tw_udp_lookup_release(self->attempt->lookup);
    wipe_and_free(self->attempt, sizeof *self->attempt);
    self->attempt = NULL;
}

static tw_udp_lookup_status find_host(const direct_transport *self, tw_udp_address *address) {
    if (self->attempt->lookup)
        return tw_udp_lookup_result(self->attempt->lookup, address);
    *address = self->reached_address;
    return TW_UDP_FOUND;
}

static bool tend_attempt(direct_transport *self, tw_transport_event *event) {
    join_attempt *attempt = self->attempt;
    tw_udp_address address;
    tw_udp_lookup_status status = find_host(self, &address);
    if (status == TW_UDP_NOT_FOUND) {
        tw_fail(&self->failure, "cannot find the IPv4 address of %s", attempt->place.host);
        *event = (tw_transport_event){.kind = TW_TRANSPORT_FAILED, .text = self->failure.text};
        end_attempt(self);
        return true;
    }
    if (status == TW_UDP_FOUND && self->now_ns >= attempt->next_hello_ns) {
        uint8_t hello[TW_HANDSHAKE_SIZE];
        tw_handshake_write_hello(&attempt->handshake, hello);
        tw_udp_send(self->udp, address, hello, sizeof hello);
        bool is_quick = attempt->quick_retries_left > 0;
        attempt->quick_retries_left -= is_quick;
        attempt->next_hello_ns = self->now_ns + (is_quick ? QUICK_RETRY_NS : SLOW_RETRY_NS);
    }
    return false;
}

static bool take_welcome(direct_transport *self, const uint8_t *datagram, size_t size,
                         tw_transport_event *event) {
    direct_peer *peer = &self->peers[0];
    assert(peer->state == PEER_FREE);
    if (find_host(self, &peer->address) != TW_UDP_FOUND ||
        !tw_handshake_read_welcome(&self->attempt->handshake, datagram, size, &peer->channel))
        return false;
    self->reached_place = self->attempt->place;
    self->reached_address = peer->address;
    end_attempt(self);
    return make_link(self, peer, event);
}

// ---- The table ----------------------------------------------------------------------------------

static bool take_datagram(direct_transport *self, tw_udp_address from, const uint8_t *datagram,
                          size_t size, tw_transport_event *event) {
    if (self->attempt)
        return take_welcome(self, datagram, size, event);
    for (direct_peer *peer = self->peers; peer < self->peers + MAX_PEERS; peer++) {
        // A host with several addresses may answer from another than the one that it was sent to.
        bool may_be_sender = self->hosting ? is_at(peer, from) : peer->state == PEER_LINKED;
        if (may_be_sender && tw_channel_open(&peer->channel, datagram, size, &self->packet))
            return take_packet(self, peer, event);
    }
    if (self->hosting)
        take_hello(self, from, datagram, size);
    return false;
}

static bool receive(direct_transport *self, tw_transport_event *event) {
    uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM + 1]; // So that one which was cut to fit is too long.
    tw_udp_address from;
    size_t size;
    while (self->burst_count < MAX_BURST &&
           tw_udp_receive(self->udp, &from, datagram, sizeof datagram, &size)) {
        self->burst_count++;
        if (take_datagram(self, from, datagram, size, event))
            return true;
    }
    return false;
}

static bool poll_direct(void *user, int64_t now_ns, tw_transport_event *event) {
    direct_transport *self = user;
    if (!self->udp)
        return false;
    self->now_ns = now_ns;
    if (self->hosting && !self->hosting->is_announced) {
        self->hosting->is_announced = true;
        *event =
            (tw_transport_event){.kind = TW_TRANSPORT_HOSTING, .text = self->hosting->invitation};
        return true;
    }
    tw_link link = self->packet_link;
    self->packet_link = (tw_link){0};
    if (link.id && find_link(self, link) && give_packet(self, link, event))
        return true;
    // What has come is read first, so that a pause of this machine's is not taken for silence.
    if (receive(self, event) || (self->attempt && tend_attempt(self, event)) ||
        tend_peers(self, event))
        return true;
    self->burst_count = 0;
    return false;
}

static void send_direct(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    assert(size >= 1 && size <= TW_MAX_PACKET_SIZE);
    direct_peer *peer = find_link(user, link);
    if (peer)
        send_sealed(user, peer, bytes, size);
}

static void drop_direct(void *user, tw_link link) {
    direct_peer *peer = find_link(user, link);
    if (peer)
        dismiss(user, peer);
}

static void close_direct(void *user) {
    direct_transport *self = user;
    for (direct_peer *peer = self->peers; peer < self->peers + MAX_PEERS; peer++)
        if (peer->state != PEER_FREE)
            dismiss(self, peer);
    end_attempt(self);
    wipe_and_free(self->hosting, sizeof *self->hosting);
    self->hosting = NULL;
    tw_udp_close(self->udp);
    self->udp = NULL;
    self->burst_count = 0;
}

static bool start_over(direct_transport *self, tw_failure *failure) {
    close_direct(self);
    return sodium_init() >= 0 || tw_fail(failure, "libsodium will not start");
}

static bool host_direct(void *user, tw_failure *failure) {
    direct_transport *self = user;
    tw_direct_place local, advertised;
    if (!start_over(self, failure) ||
        !tw_direct_read_address(self->address, &local, &advertised, failure))
        return false;
    self->udp = tw_udp_open(&local, failure);
    if (!self->udp)
        return false;
    tw_direct_invitation invitation = {.place = tw_udp_place(self->udp)};
    if (advertised.host[0])
        memcpy(invitation.place.host, advertised.host, sizeof advertised.host);
    if (advertised.port)
        invitation.place.port = advertised.port;
    self->hosting = TW_NEW(host_side);
    tw_handshake_start_host(&self->hosting->handshake, invitation.secret);
    tw_direct_write_invitation(&invitation, self->hosting->invitation);
    return true;
}

static bool join_direct(void *user, const char *text, tw_failure *failure) {
    direct_transport *self = user;
    tw_direct_invitation invitation;
    if (!start_over(self, failure) || !tw_direct_read_invitation(text, &invitation, failure))
        return false;
    // A guest of this very machine need not be open to the network, nor wake a firewall.
    const char *host = invitation.place.host;
    bool is_loopback = tw_direct_is_numeric(host) && strncmp(host, "127.", 4) == 0;
    self->udp = tw_udp_open(
        is_loopback ? &(tw_direct_place){"127.0.0.1", 0} : &(tw_direct_place){0}, failure);
    if (!self->udp)
        return false;
    bool is_known = strcmp(host, self->reached_place.host) == 0 &&
                    invitation.place.port == self->reached_place.port;
    self->attempt = TW_NEW(join_attempt);
    *self->attempt = (join_attempt){.place = invitation.place,
                                    .lookup = is_known ? NULL : tw_udp_look_up(&invitation.place),
                                    .quick_retries_left = QUICK_RETRY_COUNT,
                                    .next_hello_ns = INT64_MIN};
    tw_handshake_start_guest(&self->attempt->handshake, invitation.secret);
    return true;
}

tw_transport *tw_direct_create(const char *address) {
    direct_transport *self = TW_NEW(direct_transport);
    self->address = address ? tw_copy_string(address) : NULL;
    self->table = (tw_transport){.user = self,
                                 .header_size = TW_UDP_HEADER_SIZE + TW_CHANNEL_OVERHEAD,
                                 .host = host_direct,
                                 .join = join_direct,
                                 .poll = poll_direct,
                                 .send = send_direct,
                                 .drop = drop_direct,
                                 .close = close_direct};
    return &self->table;
}

void tw_direct_destroy(tw_transport *transport) {
    if (!transport)
        return;
    direct_transport *self = transport->user;
    close_direct(self);
    tw_free(self->address);
    tw_free(self);
}
