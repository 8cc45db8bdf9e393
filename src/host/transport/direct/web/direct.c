// A page cannot open a UDP socket, so here direct play only says so.
#include "host/transport/direct/direct.h"

#include "base/memory.h"

static bool host(void *user, tw_failure *failure) {
    (void)user;
    return tw_fail(failure, "a browser cannot host a direct match: host a room instead");
}

static bool join(void *user, const char *invitation, tw_failure *failure) {
    (void)user, (void)invitation;
    return tw_fail(failure, "a browser cannot join a direct match: use the desktop game, or ask "
                            "the host for a room");
}

static bool poll_nothing(void *user, int64_t now_ns, tw_transport_event *event) {
    (void)user, (void)now_ns, (void)event;
    return false;
}

static void send_nothing(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    (void)user, (void)link, (void)bytes, (void)size;
}

static void drop_nothing(void *user, tw_link link) {
    (void)user, (void)link;
}

static void close_nothing(void *user) {
    (void)user;
}

tw_transport *tw_direct_create(const char *address) {
    (void)address;
    tw_transport *transport = TW_NEW(tw_transport);
    *transport = (tw_transport){.host = host,
                                .join = join,
                                .poll = poll_nothing,
                                .send = send_nothing,
                                .drop = drop_nothing,
                                .close = close_nothing};
    return transport;
}

void tw_direct_destroy(tw_transport *transport) {
    tw_free(transport);
}
