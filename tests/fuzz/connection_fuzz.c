// Gives a match's connection any packets, while it has messages of its own to send. An input is a
// row of packets, each after a byte for how much time passes and is sent, and a byte for its size.
#include "fuzz.h"
#include "play/match/connection.h"
#include "sim/time/clock.h"
#include <string.h>

enum {
    MAX_MESSAGE_SIZE = 300
};

static void check_packet(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    (void)user, (void)link;
    if (!bytes || size == 0 || size > TW_MAX_PACKET_SIZE)
        abort();
}

static void take_messages(tw_connection *connection) {
    uint8_t copy[MAX_MESSAGE_SIZE];
    for (tw_wire message; tw_connection_take(connection, &message);)
        if (!message.fault)
            memcpy(copy, message.next, message.left);
    if (connection->inbox.size - connection->inbox_start > MAX_MESSAGE_SIZE + 10)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const tw_transport transport = {.send = check_packet};
    uint64_t bytes_sent = 0;
    int64_t now_ns = 0;
    tw_connection *connection =
        tw_connection_create(&transport, (tw_link){1}, MAX_MESSAGE_SIZE, &bytes_sent, now_ns);
    static uint8_t filler[16 << 10];
    for (tw_wire in = {data, size, NULL}; in.left >= 2;) {
        const unsigned head = (unsigned)tw_wire_take_fixed(&in, 1);
        size_t length = (size_t)tw_wire_take_fixed(&in, 1);
        length = length < in.left ? length : in.left;
        if (head / 16 > 0)
            tw_connection_put(connection,
                              &(tw_buffer){.bytes = filler, .size = 1U << (head / 16 - 1)});
        now_ns += (int64_t)(head % 16 * (head % 16)) * TW_MILLISECOND_NS;
        tw_connection_flush(connection, now_ns);
        tw_connection_receive(connection, in.next, length, now_ns);
        tw_wire_take_raw(&in, length);
        take_messages(connection);
    }
    tw_connection_flush_at_once(connection, now_ns);
    tw_connection_destroy(connection);
    return 0;
}
