// A desktop's peer connection: a data channel, over DTLS, over the path that ICE finds.
#include "host/transport/rooms/peer.h"

#include "base/memory.h"
#include "host/transport/rooms/desktop/channel.h"
#include "host/transport/rooms/desktop/dtls.h"
#include "host/transport/rooms/desktop/ice.h"

struct tw_peer {
    tw_ice *ice;
    tw_dtls *dtls;
    tw_channel *channel; ///< NULL until DTLS is open.
    tw_description local;
    bool has_remote;
};

static void send_encrypted(void *user, const uint8_t *bytes, size_t size) {
    tw_ice_send(((tw_peer *)user)->ice, bytes, size);
}

static void send_plain(void *user, const uint8_t *bytes, size_t size) {
    tw_dtls_send(((tw_peer *)user)->dtls, bytes, size);
}

static tw_channel *open_channel(tw_peer *peer) {
    if (!peer->channel)
        peer->channel = tw_channel_create((tw_datagram_sink){send_plain, peer});
    return peer->channel;
}

static void receive_plain(void *user, const uint8_t *bytes, size_t size) {
    tw_channel_input(open_channel(user), bytes, size);
}

static void receive_encrypted(void *user, const uint8_t *bytes, size_t size) {
    tw_dtls_receive(((tw_peer *)user)->dtls, bytes, size, (tw_datagram_sink){receive_plain, user});
}

tw_peer *tw_peer_create(const tw_peer_desc *desc) {
    tw_peer *peer = TW_NEW(tw_peer);
    peer->ice = tw_ice_create(desc, &peer->local);
    peer->dtls = tw_dtls_create(!desc->is_offerer, (tw_datagram_sink){send_encrypted, peer},
                                peer->local.fingerprint);
    return peer;
}

void tw_peer_destroy(tw_peer *peer) {
    if (peer->channel)
        tw_channel_destroy(peer->channel);
    tw_dtls_destroy(peer->dtls);
    tw_ice_destroy(peer->ice);
    tw_free(peer);
}

tw_peer_state tw_peer_update(tw_peer *peer, int64_t now_ns) {
    tw_peer_state state = tw_ice_update(peer->ice, (tw_datagram_sink){receive_encrypted, peer});
    if (state == TW_PEER_OPEN)
        state = tw_dtls_update(peer->dtls);
    if (state == TW_PEER_OPEN)
        state = tw_channel_update(open_channel(peer), now_ns);
    return state;
}

const tw_description *tw_peer_local(tw_peer *peer) {
    return &peer->local;
}

void tw_peer_set_remote(tw_peer *peer, const tw_description *remote) {
    if (!peer->has_remote)
        tw_dtls_expect(peer->dtls, remote->fingerprint);
    peer->has_remote = true;
    tw_ice_set_remote(peer->ice, remote);
}

void tw_peer_send(tw_peer *peer, const uint8_t *bytes, size_t size) {
    if (peer->channel)
        tw_channel_send(peer->channel, bytes, size);
}

size_t tw_peer_receive(tw_peer *peer, uint8_t bytes[TW_MAX_PACKET_SIZE]) {
    return peer->channel ? tw_channel_receive(peer->channel, bytes) : 0;
}
