// Messages that arrive whole, once and in order, over a link that loses and reorders packets.
//
// The messages form a stream of bytes, which is cut into numbered segments. Waiting a round trip to
// learn of a loss would stall the game, so a small segment rides in several packets in a row. A
// large transfer, such as a joining state, is paced, and only what is missing is sent again.
#pragma once

#include "base/wire.h"
#include <tickwork/transport.h>

enum {
    TW_CONNECTION_WINDOW = 256 ///< How many segments may be on their way.
};

typedef struct tw_stream_segment {
    tw_buffer data; ///< Empty if the segment has been acknowledged, or has not come.
    int64_t sent_ns;
    int copies_left;
    bool is_repeated; ///< It has had a spare copy.
    bool keeps_time;  ///< Its next copy is that one, which does not put off its timeout.
} tw_stream_segment;

typedef struct tw_connection {
    const tw_transport *transport;
    tw_link link;
    size_t max_message_size; ///< Of those that come in.
    uint64_t *bytes_sent;    ///< Each packet adds its size on the wire.

    int copies; ///< Of each small segment. It starts at three, and the owner may change it.

    tw_buffer outbox;
    size_t outbox_start; ///< What comes before has been cut into segments.
    uint64_t first_unacknowledged, next_to_cut;
    tw_stream_segment outgoing[TW_CONNECTION_WINDOW];
    int64_t sent_ns, cut_ns, progress_ns;
    double bulk_rate, bulk_budget; ///< In bytes a second, and bytes.
    int64_t budget_ns;
    int bulk_sent, bulk_lost; ///< Since the rate last changed.

    tw_buffer inbox;
    size_t inbox_start;
    uint64_t next_expected;
    tw_stream_segment incoming[TW_CONNECTION_WINDOW];
    int64_t heard_ns;
    bool owes_acknowledgement, has_stamp;
    uint16_t stamp; ///< The other side's clock in its latest packet, in milliseconds.

    int sample_count;
    int64_t round_trip_ns, deviation_ns; ///< Both are 0 until there is a sample.
} tw_connection;

/// `transport` and `bytes_sent` must outlive it. Times are on any steady clock.
tw_connection *tw_connection_create(const tw_transport *transport, tw_link link,
                                    size_t max_message_size, uint64_t *bytes_sent, int64_t now_ns);

/// Leaves the link open. NULL is ignored.
void tw_connection_destroy(tw_connection *connection);

/// Queues a copy of a message, which is not empty.
void tw_connection_put(tw_connection *connection, const tw_buffer *message);

/// Sends what is due. Call it often: it keeps its own pace, and keeps a quiet link alive.
void tw_connection_flush(tw_connection *connection, int64_t now_ns);

/// The same, but it sends a packet now in any case. It is for the last words on a link.
void tw_connection_flush_at_once(tw_connection *connection, int64_t now_ns);

/// Takes any bytes, and returns what is wrong with them, or NULL.
const char *tw_connection_receive(tw_connection *connection, const uint8_t *packet, size_t size,
                                  int64_t now_ns);

/// False if no whole message waits. One that is too large has a `fault`. The bytes last until the
/// next packet is received.
bool tw_connection_take(tw_connection *connection, tw_wire *message);

/// How many bytes that were put have yet to be sent for the first time.
static inline size_t tw_connection_backlog(const tw_connection *connection) {
    return connection->outbox.size - connection->outbox_start;
}

/// Whether the other side has all that was put.
bool tw_connection_is_drained(const tw_connection *connection);
