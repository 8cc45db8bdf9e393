// Takes the place of rooms.c on Windows, for which the libraries of desktop/ are not built.
#include "host/transport/rooms/rooms.h"

static bool host(void *user, tw_failure *failure) {
    (void)user;
    return tw_fail(failure, "rooms do not work in a game for Windows. Play its web version, or "
                            "host and join directly");
}

static bool join(void *user, const char *invitation, tw_failure *failure) {
    (void)invitation;
    return host(user, failure);
}

static bool poll_events(void *user, int64_t now_ns, tw_transport_event *event) {
    (void)user, (void)now_ns, (void)event;
    return false;
}

static void send_packet(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    (void)user, (void)link, (void)bytes, (void)size;
}

static void drop(void *user, tw_link link) {
    (void)user, (void)link;
}

static void close_room(void *user) {
    (void)user;
}

tw_transport *tw_rooms_create(const char *url) {
    (void)url;
    static tw_transport transport = {.host = host,
                                     .join = join,
                                     .poll = poll_events,
                                     .send = send_packet,
                                     .drop = drop,
                                     .close = close_room};
    return &transport;
}

void tw_rooms_destroy(tw_transport *transport) {
    (void)transport;
}
