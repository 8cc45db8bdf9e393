// The data channel of a peer connection: unordered messages that are sent once, on stream 0 of an
// SCTP association that both sides start at the same time (RFC 8831).
#pragma once

#include "host/transport/rooms/desktop/datagram.h"
#include "host/transport/rooms/peer.h"

typedef struct tw_channel tw_channel;

/// `wire` takes the SCTP packets to send, and only during a call on this channel.
tw_channel *tw_channel_create(tw_datagram_sink wire);

/// Sends nothing: the end of DTLS tells the other side.
void tw_channel_destroy(tw_channel *channel);

/// Takes an SCTP packet from the other side.
void tw_channel_input(tw_channel *channel, const uint8_t *bytes, size_t size);

/// These are as those of a `tw_peer`.
tw_peer_state tw_channel_update(tw_channel *channel, int64_t now_ns);
void tw_channel_send(tw_channel *channel, const uint8_t *bytes, size_t size);
size_t tw_channel_receive(tw_channel *channel, uint8_t bytes[TW_MAX_PACKET_SIZE]);
