// Splits and joins SCTP packets, whose form is in RFC 9260.
#include "host/transport/rooms/desktop/bundler.h"

#include "sim/time/clock.h"
#include <assert.h>
#include <string.h>
#include <usrsctp.h>

#define SACK_INTERVAL_NS (45 * TW_MILLISECOND_NS)
#define MAX_HOLD_NS (100 * TW_MILLISECOND_NS) // The RFC allows 200.

enum {
    CHECKSUM_OFFSET = 8,
    CHUNK_HEADER_SIZE = 4,
    /// A browser that sends this much may be waiting for its window to open.
    MAX_UNACKNOWLEDGED_SIZE = 2000,
};

enum {
    CHUNK_DATA = 0,
    CHUNK_SACK = 3,
    CHUNK_FORWARD_TSN = 192
};

typedef struct datagram {
    uint8_t bytes[TW_MAX_SCTP_PACKET_SIZE];
    size_t size;
} datagram;

static void append(datagram *out, const uint8_t *bytes, size_t size) {
    assert(out->size + size <= sizeof out->bytes);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

/// Only if `reserved` bytes are left after it.
static bool append_held(datagram *out, tw_held_chunk *chunk, size_t reserved) {
    if (!chunk->size || out->size + chunk->size + reserved > sizeof out->bytes)
        return false;
    append(out, chunk->bytes, chunk->size);
    chunk->size = 0;
    return true;
}

static void append_sack(tw_bundler *bundler, datagram *out, size_t reserved, int64_t now_ns) {
    if (append_held(out, &bundler->sack, reserved)) {
        bundler->next_sack_ns = now_ns + SACK_INTERVAL_NS;
        bundler->unacknowledged_size = 0;
    }
}

static void finish(tw_bundler *bundler, datagram *out) {
    memset(out->bytes + CHECKSUM_OFFSET, 0, sizeof(uint32_t));
    uint32_t checksum = usrsctp_crc32c(out->bytes, out->size);
    memcpy(out->bytes + CHECKSUM_OFFSET, &checksum, sizeof checksum);
    bundler->wire.take(bundler->wire.user, out->bytes, out->size);
}

static void add_chunk(tw_bundler *bundler, const uint8_t *header, const uint8_t *chunk, size_t size,
                      int64_t now_ns) {
    if (chunk[0] == CHUNK_SACK || chunk[0] == CHUNK_FORWARD_TSN) {
        tw_held_chunk *held = chunk[0] == CHUNK_SACK ? &bundler->sack : &bundler->forward_tsn;
        if (!held->size)
            held->since_ns = now_ns;
        memcpy(bundler->header, header, TW_SCTP_HEADER_SIZE);
        memcpy(held->bytes, chunk, size);
        held->size = size;
        return;
    }
    datagram out = {.size = 0};
    append(&out, header, TW_SCTP_HEADER_SIZE);
    if (chunk[0] == CHUNK_DATA) {
        if (now_ns >= bundler->next_sack_ns)
            append_sack(bundler, &out, size, now_ns);
        append_held(&out, &bundler->forward_tsn, size);
    }
    append(&out, chunk, size);
    finish(bundler, &out);
}

void tw_bundler_add(tw_bundler *bundler, const uint8_t *packet, size_t size, int64_t now_ns) {
    for (size_t at = TW_SCTP_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        size_t length = (size_t)packet[at + 2] << 8 | packet[at + 3];
        size_t padded = (length + 3) / 4 * 4;
        if (length < CHUNK_HEADER_SIZE || at + padded > size)
            return;
        if (TW_SCTP_HEADER_SIZE + padded <= TW_MAX_SCTP_PACKET_SIZE)
            add_chunk(bundler, packet, packet + at, padded, now_ns);
        at += padded;
    }
}

static bool is_overdue(const tw_held_chunk *chunk, int64_t now_ns) {
    return chunk->size && now_ns - chunk->since_ns >= MAX_HOLD_NS;
}

void tw_bundler_flush(tw_bundler *bundler, int64_t now_ns) {
    bool is_urgent = bundler->sack.size && bundler->unacknowledged_size >= MAX_UNACKNOWLEDGED_SIZE;
    if (!is_urgent && !is_overdue(&bundler->sack, now_ns) &&
        !is_overdue(&bundler->forward_tsn, now_ns))
        return;
    datagram out = {.size = 0};
    append(&out, bundler->header, TW_SCTP_HEADER_SIZE);
    append_sack(bundler, &out, 0, now_ns);
    append_held(&out, &bundler->forward_tsn, 0);
    finish(bundler, &out);
}
