// A browser's peer connection, which is peer.js's. Descriptions pass through sdp.c both ways, so
// the browser reads no text of the other machine's.
#include "host/transport/rooms/peer.h"

#include "base/memory.h"
#include "host/transport/rooms/web/browser.h"
#include <assert.h>

_Static_assert(TW_PEER_CONNECTING == 0 && TW_PEER_OPEN == 1 && TW_PEER_CLOSED == 2,
               "peer.js has these numbers");

struct tw_peer {
    tw_js_handle handle;
    bool is_offerer, has_local, has_remote;
    bool is_unreadable; ///< The browser's own description made no sense to us.
    int remote_candidate_count;
    tw_description local;
};

tw_peer *tw_peer_create(const tw_peer_desc *desc) {
    const tw_ice_server *server = &desc->server;
    tw_peer *peer = TW_NEW(tw_peer);
    peer->is_offerer = desc->is_offerer;
    peer->handle = tw_js_peer_create(desc->is_offerer, server->host, server->port, server->username,
                                     server->password, TW_MAX_PACKET_SIZE, TW_PEER_QUEUE_LENGTH);
    return peer;
}

void tw_peer_destroy(tw_peer *peer) {
    if (peer)
        tw_js_close(peer->handle);
    tw_free(peer);
}

tw_peer_state tw_peer_update(tw_peer *peer, int64_t now_ns) {
    (void)now_ns;
    return peer->is_unreadable ? TW_PEER_CLOSED : tw_js_peer_state(peer->handle);
}

const tw_description *tw_peer_local(tw_peer *peer) {
    char text[TW_SDP_SIZE];
    size_t size = 0;
    while (!peer->is_unreadable &&
           (size = tw_js_peer_take_local(peer->handle, text, sizeof text))) {
        if (peer->has_local) {
            tw_sdp_add_candidate(&peer->local, text, size);
        } else {
            peer->has_local = tw_sdp_read(text, size, &peer->local);
            peer->is_unreadable = !peer->has_local;
        }
    }
    return peer->has_local ? &peer->local : NULL;
}

void tw_peer_set_remote(tw_peer *peer, const tw_description *remote) {
    assert(remote->candidate_count <= TW_MAX_CANDIDATES);
    if (!peer->has_remote) {
        char sdp[TW_SDP_SIZE];
        tw_sdp_write(remote, !peer->is_offerer, sdp);
        tw_js_peer_set_remote(peer->handle, sdp);
        peer->has_remote = true;
        peer->remote_candidate_count = remote->candidate_count;
    }
    while (peer->remote_candidate_count < remote->candidate_count) {
        char candidate[TW_CANDIDATE_TEXT_SIZE];
        tw_sdp_write_candidate(remote, peer->remote_candidate_count++, candidate);
        tw_js_peer_add_candidate(peer->handle, candidate);
    }
}

void tw_peer_send(tw_peer *peer, const uint8_t *bytes, size_t size) {
    assert(size > 0 && size <= TW_MAX_PACKET_SIZE);
    tw_js_peer_send(peer->handle, bytes, size);
}

size_t tw_peer_receive(tw_peer *peer, uint8_t bytes[TW_MAX_PACKET_SIZE]) {
    return tw_js_peer_receive(peer->handle, bytes);
}
