// One WebRTC peer connection, as a desktop and a browser each make it. It has a single data channel
// for binary messages: negotiated in advance with the id 0, unordered, and never retransmitted. A
// guest offers, and the host answers. No call waits for the network.
#pragma once

#include "host/transport/rooms/address.h"
#include "host/transport/rooms/sdp.h"

#include <tickwork/transport.h>

typedef struct tw_peer tw_peer;

typedef struct tw_peer_desc {
    bool is_offerer;
    bool offers_loopback; ///< Also at 127.0.0.1. A browser decides this for itself.
    tw_ice_server server;
} tw_peer_desc;

typedef enum tw_peer_state {
    TW_PEER_CONNECTING,
    TW_PEER_OPEN,
    TW_PEER_CLOSED, ///< By the other side, or by a failure. It is final.
} tw_peer_state;

/// Starts to gather candidates. Never NULL: a failure shows as `TW_PEER_CLOSED`.
tw_peer *tw_peer_create(const tw_peer_desc *desc);

/// Tells the other side, if it can do so at once.
void tw_peer_destroy(tw_peer *peer);

/// Does the connection's work. Call it before each round of `tw_peer_receive`.
tw_peer_state tw_peer_update(tw_peer *peer, int64_t now_ns);

/// This side's description, or NULL until there is one. Later it only gains candidates, at its end.
const tw_description *tw_peer_local(tw_peer *peer);

/// The first call gives the other side's credentials and fingerprint. Of a later one, only the
/// candidates past those already given count.
void tw_peer_set_remote(tw_peer *peer, const tw_description *remote);

/// Sends at once, or loses the packet.
void tw_peer_send(tw_peer *peer, const uint8_t *bytes, size_t size);

/// Takes the next packet and returns its size, or 0 if none waits. What came before the connection
/// closed can still be taken. A message that is text, empty or too large is dropped, as is one that
/// finds `TW_PEER_QUEUE_LENGTH` others waiting.
size_t tw_peer_receive(tw_peer *peer, uint8_t bytes[TW_MAX_PACKET_SIZE]);

enum {
    TW_PEER_QUEUE_LENGTH = 256
};
