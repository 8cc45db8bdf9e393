// A packet is: the next segment that its sender expects; a bitmap of the later ones that it has;
// its clock, and the other side's echoed; then segments, each with its number and its bytes.
#include "play/match/connection.h"

#include "base/memory.h"
#include "sim/time/clock.h"
#include <assert.h>
#include <string.h>

#define CUT_INTERVAL_NS (8 * TW_MILLISECOND_NS)
#define COPY_INTERVAL_NS \
    (20 * TW_MILLISECOND_NS) // Longer than a frame, which copies can ride with.
#define ACKNOWLEDGE_INTERVAL_NS (30 * TW_MILLISECOND_NS)
#define KEEP_ALIVE_NS (100 * TW_MILLISECOND_NS)
#define FIRST_TIMEOUT_NS (250 * TW_MILLISECOND_NS)
#define OUTAGE_NS TW_SECOND_NS // Even a flooded line brings something back sooner.

// In bytes a second.
#define FIRST_BULK_RATE 600e3
#define MIN_BULK_RATE 24e3
#define MAX_BULK_RATE 2e6

enum {
    SEGMENT_SIZE = 1024,
    BITMAP_SIZE = TW_CONNECTION_WINDOW / 8,
    SEGMENT_HEAD_SIZE = 12,
    SMALL_COPIES = 3,
    MAX_BULK_BURST = 32 << 10,
};
_Static_assert(10 + 1 + BITMAP_SIZE + 5 + SEGMENT_HEAD_SIZE + SEGMENT_SIZE <= TW_MAX_PACKET_SIZE,
               "a whole segment fits after the longest head");

tw_connection *tw_connection_create(const tw_transport *transport, tw_link link,
                                    size_t max_message_size, uint64_t *bytes_sent, int64_t now_ns) {
    tw_connection *connection = TW_NEW(tw_connection);
    connection->transport = transport;
    connection->link = link;
    connection->max_message_size = max_message_size;
    connection->bytes_sent = bytes_sent;
    connection->heard_ns = connection->progress_ns = connection->budget_ns = now_ns;
    connection->sent_ns = connection->cut_ns = now_ns - KEEP_ALIVE_NS;
    connection->copies = SMALL_COPIES;
    connection->bulk_rate = FIRST_BULK_RATE;
    connection->bulk_budget = MAX_BULK_BURST;
    return connection;
}

void tw_connection_destroy(tw_connection *connection) {
    if (!connection)
        return;
    for (int i = 0; i < TW_CONNECTION_WINDOW; i++) {
        tw_buffer_free(&connection->outgoing[i].data);
        tw_buffer_free(&connection->incoming[i].data);
    }
    tw_buffer_free(&connection->outbox);
    tw_buffer_free(&connection->inbox);
    tw_free(connection);
}

static uint16_t stamp_of(int64_t ns) {
    return (uint16_t)(ns / TW_MILLISECOND_NS);
}

/// Drops the bytes before `*start`, once that is worth moving the rest.
static void compact(tw_buffer *buffer, size_t *start) {
    if (*start == 0 || *start < buffer->size / 2)
        return;
    buffer->size -= *start;
    memmove(buffer->bytes, buffer->bytes + *start, buffer->size);
    *start = 0;
}

// ---- Sending -----------------------------------------------------------------------------------

void tw_connection_put(tw_connection *connection, const tw_buffer *message) {
    assert(message->size > 0);
    tw_wire_put_bytes(&connection->outbox, message->bytes, message->size);
}

bool tw_connection_is_drained(const tw_connection *connection) {
    return connection->outbox.size == connection->outbox_start &&
           connection->first_unacknowledged == connection->next_to_cut;
}

static tw_stream_segment *outgoing_at(tw_connection *connection, uint64_t number) {
    return &connection->outgoing[number % TW_CONNECTION_WINDOW];
}

/// A few losses are the link's nature. More say that we are flooding it.
static void adjust_bulk_rate(tw_connection *connection, int64_t now_ns) {
    connection->bulk_budget +=
        connection->bulk_rate * (double)(now_ns - connection->budget_ns) / 1e9;
    if (connection->bulk_budget > MAX_BULK_BURST)
        connection->bulk_budget = MAX_BULK_BURST;
    connection->budget_ns = now_ns;
    if (connection->bulk_sent < TW_CONNECTION_WINDOW / 4)
        return;
    // A cut line looks like a flood, so the way back from one is quick.
    const bool recovers = connection->bulk_rate < FIRST_BULK_RATE &&
                          10 * connection->bulk_lost <= connection->bulk_sent;
    const bool floods = 5 * connection->bulk_lost > connection->bulk_sent;
    const double rate = connection->bulk_rate * (floods ? 0.5 : recovers ? 1.6 : 1.1);
    connection->bulk_rate = rate < MIN_BULK_RATE   ? MIN_BULK_RATE
                            : rate > MAX_BULK_RATE ? MAX_BULK_RATE
                                                   : rate;
    connection->bulk_sent = connection->bulk_lost = 0;
}

static bool spend_on_bulk(tw_connection *connection, size_t size, bool was_lost) {
    if (size < SEGMENT_SIZE)
        return true;
    if (connection->bulk_budget <= 0)
        return false;
    connection->bulk_budget -= SEGMENT_SIZE;
    connection->bulk_sent++;
    connection->bulk_lost += was_lost;
    return true;
}

/// Returns whether it made any.
static bool cut_segments(tw_connection *connection, int64_t now_ns) {
    const uint64_t first = connection->next_to_cut;
    while (connection->outbox_start < connection->outbox.size &&
           connection->next_to_cut < connection->first_unacknowledged + TW_CONNECTION_WINDOW) {
        size_t left = connection->outbox.size - connection->outbox_start;
        size_t size = left < SEGMENT_SIZE ? left : SEGMENT_SIZE;
        if (!spend_on_bulk(connection, size, false))
            break;
        if (connection->first_unacknowledged == connection->next_to_cut)
            connection->progress_ns = now_ns;
        tw_stream_segment *segment = outgoing_at(connection, connection->next_to_cut++);
        tw_buffer_write(&segment->data, connection->outbox.bytes + connection->outbox_start, size);
        segment->copies_left = size < SEGMENT_SIZE ? connection->copies : 1;
        segment->is_repeated = false;
        connection->outbox_start += size;
        connection->cut_ns = now_ns;
    }
    compact(&connection->outbox, &connection->outbox_start);
    return connection->next_to_cut != first;
}

/// Returns whether any segment has copies to send. One that is overdue gets two, as all that
/// follows waits for it.
static bool renew_overdue(tw_connection *connection, int64_t now_ns) {
    int64_t timeout_ns = connection->sample_count == 0
                             ? FIRST_TIMEOUT_NS
                             : connection->round_trip_ns + 2 * connection->deviation_ns +
                                   ACKNOWLEDGE_INTERVAL_NS + COPY_INTERVAL_NS;
    bool has_copies = false;
    for (uint64_t i = connection->first_unacknowledged; i < connection->next_to_cut; i++) {
        tw_stream_segment *segment = outgoing_at(connection, i);
        if (segment->data.size == 0)
            continue;
        if (segment->copies_left == 0 && now_ns - segment->sent_ns >= timeout_ns &&
            spend_on_bulk(connection, segment->data.size, true))
            segment->copies_left = 2;
        has_copies |= segment->copies_left > 0;
    }
    return has_copies;
}

/// Once all of a large message is on its way, the rate that is left over repeats its latest
/// segments, whose loss would be noticed last. Returns whether it has given any a copy.
static bool repeat_tail(tw_connection *connection) {
    bool has_copies = false;
    if (connection->outbox.size - connection->outbox_start >= SEGMENT_SIZE)
        return false;
    for (uint64_t i = connection->next_to_cut;
         i-- > connection->first_unacknowledged && connection->bulk_budget > 0;) {
        tw_stream_segment *segment = outgoing_at(connection, i);
        if (segment->data.size < SEGMENT_SIZE || segment->copies_left > 0 || segment->is_repeated)
            continue;
        connection->bulk_budget -= SEGMENT_SIZE;
        segment->is_repeated = segment->keeps_time = has_copies = true;
        segment->copies_left = 1;
    }
    return has_copies;
}

static void put_head(const tw_connection *connection, tw_buffer *packet, int64_t now_ns) {
    uint8_t bitmap[BITMAP_SIZE] = {0};
    size_t bitmap_size = 0;
    for (unsigned i = 0; i < TW_CONNECTION_WINDOW; i++) {
        if (connection->incoming[(connection->next_expected + i) % TW_CONNECTION_WINDOW].data.size >
            0) {
            bitmap[i / 8] |= (uint8_t)(1U << i % 8);
            bitmap_size = i / 8 + 1;
        }
    }
    packet->size = 0;
    tw_wire_put(packet, connection->next_expected << 1 | connection->has_stamp);
    tw_wire_put_bytes(packet, bitmap, bitmap_size);
    tw_wire_put_fixed(packet, stamp_of(now_ns), 2);
    // With the time for which we held it, so that the other side need only subtract.
    if (connection->has_stamp)
        tw_wire_put_fixed(
            packet, (uint16_t)(connection->stamp + stamp_of(now_ns - connection->heard_ns)), 2);
}

static void send_packet(tw_connection *connection, const tw_buffer *packet) {
    assert(packet->size <= TW_MAX_PACKET_SIZE);
    const tw_transport *transport = connection->transport;
    transport->send(transport->user, connection->link, packet->bytes, packet->size);
    *connection->bytes_sent += packet->size + (size_t)transport->header_size;
}

static void send_copies(tw_connection *connection, int64_t now_ns) {
    tw_buffer packet = {0};
    put_head(connection, &packet, now_ns);
    uint64_t previous = 0;
    for (uint64_t i = connection->first_unacknowledged; i < connection->next_to_cut; i++) {
        tw_stream_segment *segment = outgoing_at(connection, i);
        if (segment->data.size == 0 || segment->copies_left == 0)
            continue;
        if (packet.size + SEGMENT_HEAD_SIZE + segment->data.size > TW_MAX_PACKET_SIZE) {
            send_packet(connection, &packet);
            put_head(connection, &packet, now_ns);
            previous = 0;
        }
        tw_wire_put(&packet, i - previous);
        tw_wire_put_bytes(&packet, segment->data.bytes, segment->data.size);
        previous = i;
        segment->copies_left--;
        segment->sent_ns = segment->keeps_time ? segment->sent_ns : now_ns;
        segment->keeps_time = false;
    }
    send_packet(connection, &packet);
    tw_buffer_free(&packet);
    connection->sent_ns = now_ns;
    connection->owes_acknowledgement = false;
}

void tw_connection_flush(tw_connection *connection, int64_t now_ns) {
    adjust_bulk_rate(connection, now_ns);
    bool has_copies = renew_overdue(connection, now_ns);
    bool has_news =
        now_ns - connection->cut_ns >= CUT_INTERVAL_NS && cut_segments(connection, now_ns);
    has_news |= repeat_tail(connection);
    int64_t interval_ns = has_copies                         ? COPY_INTERVAL_NS
                          : connection->owes_acknowledgement ? ACKNOWLEDGE_INTERVAL_NS
                                                             : KEEP_ALIVE_NS;
    if (has_news || now_ns - connection->sent_ns >= interval_ns)
        send_copies(connection, now_ns);
}

void tw_connection_flush_at_once(tw_connection *connection, int64_t now_ns) {
    cut_segments(connection, now_ns);
    for (int i = 0; i < SMALL_COPIES; i++)
        send_copies(connection, now_ns);
}

// ---- Receiving ---------------------------------------------------------------------------------

/// The first samples are averaged. Later ones count for little, and a spike for no more than
/// jitter.
static void note_round_trip(tw_connection *connection, int64_t sample_ns) {
    const int weight = 32;
    int64_t error_ns = sample_ns - connection->round_trip_ns;
    int64_t most_ns = 3 * connection->deviation_ns + 10 * TW_MILLISECOND_NS;
    if (connection->sample_count >= 4 && error_ns > most_ns)
        error_ns = most_ns;
    connection->sample_count += connection->sample_count < weight;
    connection->round_trip_ns += error_ns / connection->sample_count;
    if (connection->sample_count > 1)
        connection->deviation_ns +=
            ((error_ns < 0 ? -error_ns : error_ns) - connection->deviation_ns) /
            (connection->sample_count - 1);
}

static void take_acknowledgements(tw_connection *connection, uint64_t expected, tw_wire bitmap,
                                  int64_t now_ns) {
    for (; connection->first_unacknowledged < expected; connection->first_unacknowledged++) {
        outgoing_at(connection, connection->first_unacknowledged)->data.size = 0;
        connection->progress_ns = now_ns;
    }
    for (uint64_t i = 0; i < 8 * bitmap.left && expected + i < connection->next_to_cut; i++)
        if (bitmap.next[i / 8] >> i % 8 & 1 && expected + i >= connection->first_unacknowledged)
            outgoing_at(connection, expected + i)->data.size = 0;
}

static void take_segments(tw_connection *connection, tw_wire *in) {
    for (uint64_t number = 0; in->left > 0 && !in->fault;) {
        number += tw_wire_take(in, UINT64_MAX / 4);
        tw_wire data = tw_wire_take_bytes(in);
        if (!tw_wire_require(in, number < connection->next_expected + TW_CONNECTION_WINDOW,
                             "a segment is out of turn") ||
            !tw_wire_require(in, data.left > 0 && data.left <= SEGMENT_SIZE,
                             "a segment has a wrong size"))
            return;
        connection->owes_acknowledgement = true;
        tw_buffer *kept = &connection->incoming[number % TW_CONNECTION_WINDOW].data;
        if (number >= connection->next_expected && kept->size == 0)
            tw_buffer_write(kept, data.next, data.left);
    }
}

const char *tw_connection_receive(tw_connection *connection, const uint8_t *packet, size_t size,
                                  int64_t now_ns) {
    tw_wire in = {packet, size, NULL};
    uint64_t first = tw_wire_take(&in, UINT64_MAX), expected = first >> 1;
    tw_wire bitmap = tw_wire_take_bytes(&in);
    uint16_t stamp = (uint16_t)tw_wire_take_fixed(&in, 2);
    uint16_t echo = first & 1 ? (uint16_t)tw_wire_take_fixed(&in, 2) : 0;
    if (!tw_wire_require(&in, expected <= connection->next_to_cut && bitmap.left <= BITMAP_SIZE,
                         "it acknowledges what was never sent"))
        return in.fault;
    take_acknowledgements(connection, expected, bitmap, now_ns);
    uint16_t round_trip_ms = (uint16_t)(stamp_of(now_ns) - echo);
    if (first & 1 && round_trip_ms < 3000)
        note_round_trip(connection, round_trip_ms * TW_MILLISECOND_NS);
    connection->stamp = stamp;
    connection->has_stamp = true;
    // What was lost while nobody listened says nothing of what the line can carry.
    if (now_ns - connection->heard_ns >= OUTAGE_NS && connection->bulk_rate < FIRST_BULK_RATE) {
        connection->bulk_rate = FIRST_BULK_RATE;
        connection->bulk_sent = connection->bulk_lost = 0;
    }
    connection->heard_ns = now_ns;

    take_segments(connection, &in);
    compact(&connection->inbox, &connection->inbox_start);
    for (tw_buffer *next;
         (next = &connection->incoming[connection->next_expected % TW_CONNECTION_WINDOW].data)
             ->size > 0;
         connection->next_expected++) {
        tw_buffer_write(&connection->inbox, next->bytes, next->size);
        next->size = 0;
    }
    return in.fault;
}

bool tw_connection_take(tw_connection *connection, tw_wire *message) {
    if (connection->inbox_start == connection->inbox.size)
        return false;
    const size_t waiting = connection->inbox.size - connection->inbox_start, longest_prefix = 10;
    tw_wire in = {connection->inbox.bytes + connection->inbox_start, waiting, NULL};
    uint64_t size = tw_wire_take(&in, UINT64_MAX);
    if (in.fault ? waiting >= longest_prefix : size > connection->max_message_size) {
        *message = (tw_wire){.fault = "it is too large"};
        connection->inbox_start = connection->inbox.size;
        return true;
    }
    if (in.fault || size > in.left)
        return false;
    *message = (tw_wire){in.next, (size_t)size, NULL};
    connection->inbox_start += waiting - in.left + (size_t)size;
    return true;
}
