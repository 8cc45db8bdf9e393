// A rooms transport and a record of its events.
#pragma once

#include "host/transport/rooms/rooms.h"
#include "support/test.h"
#include <stdio.h>

typedef struct machine {
    tw_transport *transport;
    char invitation[TW_INVITATION_SIZE], failure[512];
    int counts[TW_TRANSPORT_REPLACED + 1]; ///< Of each kind of event.
    tw_link link, packet_link;             ///< Of the last to connect, and of the last packet.
    char packet[TW_MAX_PACKET_SIZE + 1];   ///< With a final zero.
} machine;

static machine machines[40];
static int machine_count;

static inline machine *add_machine(const char *url) {
    assert_true(machine_count < TW_COUNT(machines));
    machines[machine_count] = (machine){.transport = tw_rooms_create(url)};
    return &machines[machine_count++];
}

static inline void remove_machines(void) {
    while (machine_count)
        tw_rooms_destroy(machines[--machine_count].transport);
}

static inline void poll_machine(machine *self, int64_t now_ns) {
    for (tw_transport_event event; self->transport->poll(self->transport->user, now_ns, &event);) {
        self->counts[event.kind]++;
        if (event.kind == TW_TRANSPORT_HOSTING) {
            (void)snprintf(self->invitation, sizeof self->invitation, "%s", event.text);
        } else if (event.kind == TW_TRANSPORT_FAILED) {
            (void)snprintf(self->failure, sizeof self->failure, "%s", event.text);
        } else if (event.kind == TW_TRANSPORT_CONNECTED) {
            assert_true(event.link.id > self->link.id);
            self->link = event.link;
        } else if (event.kind == TW_TRANSPORT_PACKET) {
            assert_in_range(event.size, 1, TW_MAX_PACKET_SIZE);
            self->packet_link = event.link;
            memcpy(self->packet, event.bytes, event.size);
            self->packet[event.size] = '\0';
        }
    }
}

static inline machine *start_host(const char *url) {
    machine *self = add_machine(url);
    tw_failure failure;
    if (!self->transport->host(self->transport->user, &failure))
        fail_msg("%s", failure.text);
    return self;
}

static inline void join(machine *self, const char *invitation) {
    tw_failure failure;
    if (!self->transport->join(self->transport->user, invitation, &failure))
        fail_msg("%s", failure.text);
}

static inline machine *start_guest(const char *invitation) {
    machine *self = add_machine(NULL);
    join(self, invitation);
    return self;
}

static inline void take_over(machine *self) {
    self->transport->take_over(self->transport->user);
}

static inline void leave(machine *self) {
    self->transport->close(self->transport->user);
}

static inline void say(machine *self, tw_link link, const char *text) {
    self->transport->send(self->transport->user, link, (const uint8_t *)text, strlen(text));
}

static inline int link_count(const machine *self) {
    return self->counts[TW_TRANSPORT_CONNECTED];
}
