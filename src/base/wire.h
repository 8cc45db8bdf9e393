// Numbers and text as bytes that mean the same on every platform, and a reader that takes any
// bytes.
#pragma once

#include "base/buffer.h"

/// Zigzag form interleaves the signs (0, -1, 1, -2...), so a number near zero stays short.
static inline uint64_t tw_zigzag(int64_t number) {
    uint64_t doubled = (uint64_t)number << 1;
    return number < 0 ? ~doubled : doubled;
}

static inline int64_t tw_unzigzag(uint64_t zigzag) {
    return (int64_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
}

/// `size` bytes, the lowest first: written over those at `bytes`, or appended.
void tw_wire_set_fixed(uint8_t *bytes, uint64_t bits, uint32_t size);
void tw_wire_put_fixed(tw_buffer *out, uint64_t bits, uint32_t size);

/// LEB128; with a sign, in zigzag form.
void tw_wire_put(tw_buffer *out, uint64_t number);
void tw_wire_put_signed(tw_buffer *out, int64_t number);

/// The size, and then the bytes. NULL text is "".
void tw_wire_put_bytes(tw_buffer *out, const void *bytes, size_t size);
void tw_wire_put_text(tw_buffer *out, const char *text);

/// After a fault every read gives zero, so a reader need only look at the end.
typedef struct tw_wire {
    const uint8_t *next;
    size_t left;
    const char *fault; ///< The first; or NULL. It follows "is damaged: ".
} tw_wire;

/// Notes `fault` unless `condition` holds, and returns whether all is still well.
static inline bool tw_wire_require(tw_wire *in, bool condition, const char *fault) {
    if (!condition && !in->fault)
        in->fault = fault;
    return condition && !in->fault;
}

/// Moves past the next `size` bytes, and returns the first of them; or NULL after a fault.
const uint8_t *tw_wire_take_raw(tw_wire *in, uint64_t size);

uint64_t tw_wire_take_fixed(tw_wire *in, uint32_t size);
uint64_t tw_wire_take(tw_wire *in, uint64_t most);
int64_t tw_wire_take_signed(tw_wire *in);

/// A count of things that take a byte each at least, so that a false one costs no memory.
uint32_t tw_wire_take_count(tw_wire *in, uint32_t most);
tw_wire tw_wire_take_bytes(tw_wire *in);

/// Into an array of `room` chars, with a final zero; see `tw_copy_text`.
void tw_wire_take_text(tw_wire *in, char *text, size_t room);

/// Copies as many whole UTF-8 characters as leave room for a final zero, and clears the rest.
void tw_copy_text(char *to, size_t room, const char *from, size_t size);
