// A direct transport and a record of its events. All run on one clock, which only a test moves.
#pragma once

#include "host/transport/direct/direct.h"
#include "support/test.h"
#include <SDL3/SDL_timer.h>
#include <stdio.h>

#define MILLISECOND INT64_C(1000000)

/// Does `work` until `condition` holds. Loopback is quick, but need not be instant.
#define AWAIT(condition, work)                             \
    for (int tries = 0; (work), !(condition); tries++) {   \
        if (tries == 60000)                                \
            fail_msg("%s never came to hold", #condition); \
        SDL_Delay(1);                                      \
    }

typedef struct machine {
    tw_transport *transport;
    char invitation[TW_INVITATION_SIZE], failure[512];
    int connected_count, disconnected_count, packet_count;
    tw_link link, lost_link, packet_link; ///< Of the last event of each kind.
    size_t packet_size;
    char packet[TW_MAX_PACKET_SIZE + 1]; ///< With a final zero.
} machine;

static int64_t now_ns = 1000 * MILLISECOND;

static inline bool poll_once(machine *self) {
    tw_transport_event event;
    if (!self->transport->poll(self->transport->user, now_ns, &event))
        return false;
    switch (event.kind) {
    case TW_TRANSPORT_HOSTING:
        (void)snprintf(self->invitation, sizeof self->invitation, "%s", event.text);
        break;
    case TW_TRANSPORT_FAILED:
        (void)snprintf(self->failure, sizeof self->failure, "%s", event.text);
        break;
    case TW_TRANSPORT_CONNECTED:
        assert_true(event.link.id > self->link.id);
        self->connected_count++;
        self->link = event.link;
        break;
    case TW_TRANSPORT_DISCONNECTED:
        self->disconnected_count++;
        self->lost_link = event.link;
        break;
    case TW_TRANSPORT_PACKET:
        assert_in_range(event.size, 1, TW_MAX_PACKET_SIZE);
        assert_in_range(event.link.id, 1, self->link.id);
        self->packet_count++;
        self->packet_link = event.link;
        self->packet_size = event.size;
        memcpy(self->packet, event.bytes, event.size);
        self->packet[event.size] = 0;
        break;
    default: fail_msg("an event of kind %d", event.kind);
    }
    return true;
}

static inline void poll_all(machine *self) {
    while (poll_once(self))
        continue;
}

static inline void poll_both(machine *a, machine *b) {
    poll_all(a);
    poll_all(b);
}

static inline machine start_host(const char *address) {
    machine host = {.transport = tw_direct_create(address)};
    tw_failure failure;
    if (!host.transport->host(host.transport->user, &failure))
        fail_msg("%s", failure.text);
    poll_all(&host);
    assert_true(tw_is_direct_invitation(host.invitation));
    return host;
}

static inline void join(machine *guest, const char *invitation) {
    tw_failure failure;
    if (!guest->transport->join(guest->transport->user, invitation, &failure))
        fail_msg("%s", failure.text);
}

static inline machine start_guest(const char *invitation) {
    machine guest = {.transport = tw_direct_create(NULL)};
    join(&guest, invitation);
    return guest;
}

static inline machine add_guest(machine *host) {
    int count = host->connected_count;
    machine guest = start_guest(host->invitation);
    AWAIT(host->connected_count > count, poll_both(&guest, host));
    assert_int_equal(guest.connected_count, 1);
    return guest;
}

static inline void say(machine *self, tw_link link, const char *text) {
    self->transport->send(self->transport->user, link, (const uint8_t *)text, strlen(text));
}

static inline bool has_heard(const machine *self, const char *text) {
    return strcmp(self->packet, text) == 0;
}

static inline void stop(machine *self) {
    tw_direct_destroy(self->transport);
}
