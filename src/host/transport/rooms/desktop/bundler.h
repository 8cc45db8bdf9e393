// Decides which SCTP chunks share a datagram.
//
// While a packet is missing, SCTP acknowledges each later one in a datagram of its own. At 5% loss
// that is half of the time, and adds half to a guest's traffic. A newer SACK or FORWARD TSN chunk
// says all that an older one did, so the last of each waits here for data to travel with.
#pragma once

#include "host/transport/rooms/desktop/datagram.h"

enum {
    TW_SCTP_HEADER_SIZE = 12,
    TW_MAX_SCTP_PACKET_SIZE = TW_MAX_DATAGRAM_SIZE - 37, ///< Leaves room for DTLS.
};

typedef struct tw_held_chunk {
    uint8_t bytes[TW_MAX_SCTP_PACKET_SIZE - TW_SCTP_HEADER_SIZE];
    size_t size; ///< With its padding; or 0 if none waits.
    int64_t since_ns;
} tw_held_chunk;

/// Set `wire`, and zero the rest.
typedef struct tw_bundler {
    tw_datagram_sink wire;
    uint8_t header[TW_SCTP_HEADER_SIZE]; ///< For the held chunks.
    tw_held_chunk sack, forward_tsn;
    int64_t next_sack_ns;       ///< No SACK travels with data sooner.
    size_t unacknowledged_size; ///< The caller adds each received packet's.
} tw_bundler;

/// Takes a packet from this machine's SCTP stack, which may be too large for one datagram and needs
/// no checksum. All that is not held is sent.
void tw_bundler_add(tw_bundler *bundler, const uint8_t *packet, size_t size, int64_t now_ns);

/// Sends what has waited long enough.
void tw_bundler_flush(tw_bundler *bundler, int64_t now_ns);
