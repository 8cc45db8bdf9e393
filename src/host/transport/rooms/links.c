// Keeps a machine's peer connections, and turns what they do into a transport's events.
#include "host/transport/rooms/links.h"

#include <assert.h>

enum {
    CONNECT_TIMEOUT_MS = 15000,
    MAX_PACKETS_PER_SECOND = 4000, ///< From each. More are lost.
};

tw_room_link *tw_room_links_add(tw_room_links *links, const tw_peer_desc *desc, uint64_t remote,
                                int64_t now_ms) {
    for (tw_room_link *it = links->items; it < links->items + TW_MAX_LINKS; it++) {
        if (!it->peer) {
            *it = (tw_room_link){
                .peer = tw_peer_create(desc), .remote = remote, .started_ms = now_ms};
            return it;
        }
    }
    return NULL;
}

tw_room_link *tw_room_links_find(tw_room_links *links, tw_link link) {
    for (tw_room_link *it = links->items; it < links->items + TW_MAX_LINKS; it++)
        if (link.id && it->link.id == link.id)
            return it;
    return NULL;
}

tw_room_link *tw_room_links_find_remote(tw_room_links *links, uint64_t remote) {
    for (tw_room_link *it = links->items; it < links->items + TW_MAX_LINKS; it++)
        if (it->peer && it->remote == remote)
            return it;
    return NULL;
}

void tw_room_link_remove(tw_room_link *link) {
    assert(link->peer);
    tw_peer_destroy(link->peer);
    *link = (tw_room_link){0};
}

void tw_room_links_clear(tw_room_links *links) {
    for (tw_room_link *it = links->items; it < links->items + TW_MAX_LINKS; it++)
        if (it->peer)
            tw_room_link_remove(it);
}

void tw_room_links_update(tw_room_links *links, int64_t now_ms, int64_t now_ns) {
    links->cursor = 0;
    for (tw_room_link *it = links->items; it < links->items + TW_MAX_LINKS; it++) {
        if (!it->peer)
            continue;
        it->state = tw_peer_update(it->peer, now_ns);
        if (it->link.id || it->state == TW_PEER_OPEN)
            continue;
        bool is_late = now_ms - it->started_ms >= CONNECT_TIMEOUT_MS;
        if (is_late)
            tw_log(TW_LOG_INFO, "rooms", "found no path to a machine that is in the room");
        if (is_late || it->state == TW_PEER_CLOSED)
            tw_room_link_remove(it);
    }
}

static bool poll_link(tw_room_links *links, tw_room_link *it, int64_t now_ms,
                      tw_transport_event *event) {
    if (!it->link.id) {
        if (it->state != TW_PEER_OPEN)
            return false;
        it->link.id = ++links->last_id;
        *event = (tw_transport_event){.kind = TW_TRANSPORT_CONNECTED, .link = it->link};
        return true;
    }
    for (size_t size; (size = tw_peer_receive(it->peer, links->packet));) {
        if (tw_rate_take(&it->receiving, now_ms, MAX_PACKETS_PER_SECOND)) {
            *event = (tw_transport_event){.kind = TW_TRANSPORT_PACKET,
                                          .link = it->link,
                                          .bytes = links->packet,
                                          .size = size};
            return true;
        }
    }
    if (it->state != TW_PEER_CLOSED)
        return false;
    *event = (tw_transport_event){.kind = TW_TRANSPORT_DISCONNECTED, .link = it->link};
    tw_room_link_remove(it);
    return true;
}

bool tw_room_links_poll(tw_room_links *links, int64_t now_ms, tw_transport_event *event) {
    for (; links->cursor < TW_MAX_LINKS; links->cursor++)
        if (poll_link(links, &links->items[links->cursor], now_ms, event))
            return true;
    return false;
}
