// Comparing components with physics' copies of them, bit for bit.
#pragma once

#include <string.h>
#include <tickwork/physics.h>

/// As `memcmp` does, but inlined and with no early exit, since nearly always they are the same.
static inline bool tw_same_bytes(const void *a, const void *b, size_t size) {
    uint64_t difference = 0;
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += sizeof difference) {
        uint64_t x, y;
        size_t from = at + sizeof x < size ? at : size - sizeof x;
        memcpy(&x, (const char *)a + from, sizeof x);
        memcpy(&y, (const char *)b + from, sizeof y);
        difference |= x ^ y;
    }
    return difference == 0;
}

// Neither of these has padding before its last field.

static inline bool tw_same_body(const tw_body *a, const tw_body *b) {
    return tw_same_bytes(a, b, offsetof(tw_body, disabled) + 1);
}

static inline bool tw_same_collider(const tw_collider *a, const tw_collider *b) {
    return tw_same_bytes(a, b, offsetof(tw_collider, disabled) + 1);
}
