// Described values as bytes that mean the same on every platform.
//
// A value is the 8-byte id of its type, and then its fields in the order of their description.
// Floats and ids are little-endian. Other numbers are LEB128, in zigzag form if they have a sign.
// Text and containers start with their count, a grid also with its width, and a `tw_any` holds a
// count of 0, or of 1 and a value. A char array is text, up to its last byte that is not zero. A
// struct with no fields is a zero byte.
//
// Both functions use the containers and the scratch memory of this thread's game.
#pragma once

#include "base/buffer.h"
#include <tickwork/ecs.h>

enum {
    TW_MAX_DECODED_BYTES = 1 << 26 ///< What one value may take in memory, with its containers.
};

/// Appends `value`. Appends nothing and returns false if its type is not registered, or if it is
/// too large or too deeply nested to be decoded.
bool tw_encode(tw_value value, tw_buffer *out);

/// Takes any bytes. Unless they are exactly one value of a known type, the result has no type.
tw_value tw_decode(const uint8_t *bytes, size_t size);
