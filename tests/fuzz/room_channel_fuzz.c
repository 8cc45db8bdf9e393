// Gives an open data channel any SCTP chunks, as a peer with the invitation could send. The input
// is a run of packets with no common header, each after its size in two bytes. It also goes to the
// bundler.
#include "base/wire.h"
#include "fuzz/fuzz.h"
#include "host/transport/rooms/desktop/bundler.h"
#include "host/transport/rooms/desktop/channel.h"
#include <string.h>

enum {
    CHUNK_DATA = 0,
    CHUNK_FORWARD_TSN = 192,
    TSN_OFFSET = TW_SCTP_HEADER_SIZE + 4,
};

static tw_channel *channels[2];
static uint8_t last_sent[TW_MAX_SCTP_PACKET_SIZE];

static void check_size(void *user, const uint8_t *bytes, size_t size) {
    (void)user, (void)bytes;
    if (size < TW_SCTP_HEADER_SIZE || size > TW_MAX_SCTP_PACKET_SIZE)
        abort();
}

static void carry(void *to, const uint8_t *bytes, size_t size) {
    check_size(NULL, bytes, size);
    memcpy(last_sent, bytes, size);
    if (*(tw_channel **)to)
        tw_channel_input(*(tw_channel **)to, bytes, size);
}

static uint32_t tsn_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/// The association's first sequence number is random, so the input's count from it.
static void shift_tsns(uint8_t *chunks, size_t size, uint32_t first) {
    for (size_t at = 0; at + 8 <= size;) {
        if (chunks[at] == CHUNK_DATA || chunks[at] == CHUNK_FORWARD_TSN) {
            uint32_t tsn = first + tsn_at(chunks + at + 4);
            for (size_t i = 0; i < 4; i++)
                chunks[at + 4 + i] = (uint8_t)(tsn >> (24 - 8 * i));
        }
        size_t length = (size_t)chunks[at + 2] << 8 | chunks[at + 3];
        at += length < 4 ? size : (length + 3) / 4 * 4;
    }
}

static void connect_channels(void) {
    for (int i = 0; i < 2; i++)
        channels[i] = tw_channel_create((tw_datagram_sink){carry, &channels[!i]});
    for (int round = 0; round < 8; round++)
        tw_channel_update(channels[round % 2], 0);
    if (tw_channel_update(channels[0], 0) != TW_PEER_OPEN)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_bundler bundler = {.wire = {check_size, NULL}};
    tw_bundler_add(&bundler, data, size, 0);
    tw_bundler_flush(&bundler, INT32_MAX);

    connect_channels();
    uint8_t packet[2 * TW_MAX_DATAGRAM_SIZE], message[TW_MAX_PACKET_SIZE] = {0};
    tw_channel_send(channels[0], message, 1);
    memcpy(packet, last_sent, TW_SCTP_HEADER_SIZE);
    uint32_t first_tsn = tsn_at(last_sent + TSN_OFFSET) + 1;
    tw_channel_destroy(channels[0]);
    channels[0] = NULL;

    int64_t now_ns = 0;
    for (tw_wire in = {.next = data, .left = size}; in.left; now_ns += 30000000) {
        size_t length = tw_wire_take_fixed(&in, 2) % (sizeof packet - TW_SCTP_HEADER_SIZE);
        const uint8_t *chunks = tw_wire_take_raw(&in, length);
        if (!chunks)
            break;
        memcpy(packet + TW_SCTP_HEADER_SIZE, chunks, length);
        shift_tsns(packet + TW_SCTP_HEADER_SIZE, length, first_tsn);
        tw_channel_input(channels[1], packet, TW_SCTP_HEADER_SIZE + length);
        tw_channel_update(channels[1], now_ns);
        for (size_t found; (found = tw_channel_receive(channels[1], message));)
            tw_channel_send(channels[1], message, found);
    }
    tw_channel_destroy(channels[1]);
    return 0;
}
