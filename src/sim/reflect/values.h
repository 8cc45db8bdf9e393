// Copying, reading, comparing, hashing and merging values through their descriptions.
#pragma once

#include "sim/reflect/hasher.h"
#include "sim/reflect/heap.h"
#include <string.h>

/// `memmove` for 4 to 16 bytes, as two pieces that may overlap. False for any other size.
static inline bool tw_move_small(void *to, const void *from, uint32_t size) {
    if (TW_LIKELY_(size - 4 <= 4)) {
        uint32_t words[2];
        memcpy(&words[0], from, 4);
        memcpy(&words[1], (const uint8_t *)from + size - 4, 4);
        memcpy(to, &words[0], 4);
        memcpy((uint8_t *)to + size - 4, &words[1], 4);
        return true;
    }
    if (size - 8 > 8)
        return false;
    uint64_t pairs[2];
    memcpy(&pairs[0], from, 8);
    memcpy(&pairs[1], (const uint8_t *)from + size - 8, 8);
    memcpy(to, &pairs[0], 8);
    memcpy((uint8_t *)to + size - 8, &pairs[1], 8);
    return true;
}

/// `memmove`, with no call for the usual sizes of components.
static inline void tw_move_bytes(void *to, const void *from, uint32_t size) {
    if (!tw_move_small(to, from, size) && size > 0)
        memmove(to, from, size);
}

/// Copies the bytes of `value`, or of its type's defaults, to `to`, which may be the value's own.
static inline void tw_value_place(void *to, tw_value value) {
    const void *from = TW_LIKELY_(value.data) ? value.data : value.type->defaults;
    if (TW_LIKELY_(from))
        tw_move_bytes(to, from, value.type->size);
    else if (value.type->size > 0)
        memset(to, 0, value.type->size);
}

/// As `tw_value_place`, and its containers are copied too.
static inline void tw_value_copy(tw_heap *heap, void *to, tw_value value) {
    tw_value_place(to, value);
    if (value.data && value.type->has_containers_)
        tw_heap_clone(heap, value.type, to, 1);
}

/// 0 unless the field is an array. An array of tags holds nothing, and counts as a single tag.
static inline uint32_t tw_array_length(const tw_field *field) {
    return field->is_array && field->type->size > 0 ? field->size / field->type->size : 0;
}

/// The field whose name is these `length` chars. NULL if there is none, or if `type` is NULL.
const tw_field *tw_field_named(const tw_type *type, const char *name, size_t length);

/// Each reads an integer of 1, 2, 4 or 8 bytes.
uint64_t tw_read_unsigned(const void *data, uint32_t size);
int64_t tw_read_int(const void *data, uint32_t size);

/// An enum's number. A narrow one has a sign only if one of its values is below zero.
int64_t tw_read_enum(const tw_type *type, const void *data);

/// The first name that an enum has for `number`, or NULL.
const char *tw_enum_name(const tw_type *type, int64_t number);

/// Stores the low bytes of `bits` as such an integer.
void tw_write_bits(void *data, uint32_t size, uint64_t bits);

/// The length of a string in an array of `capacity` chars, which it may fill with no final zero.
uint32_t tw_chars_length(const char *text, uint32_t capacity);

/// How many chars come before the zeros that end the array. All of those are its value, zeros too,
/// since it may be a board with empty cells and not text.
uint32_t tw_chars_used(const char *chars, uint32_t capacity);

/// Below zero if `a` goes before `b`, and zero if they are equal. A NaN goes after every number.
int tw_compare_values(const tw_heap *heap, const tw_type *type, const void *a, const void *b);

/// Hashes an array of `count` values. Padding, the zeros that end an array, the width
/// of an integer and the bits of a NaN make no difference.
void tw_hash_values(tw_hasher *hasher, const tw_type *type, const void *values, uint32_t count);

/// `original` is a value in full. Another version of the game saw it as `seen`, and made `changed`
/// of that. This puts into `changed` all of `original` that the other version left alone.
///
/// Elements of arrays and grids are matched by their place, those of maps by their key, and those
/// of lists by their value or else by their neighbours. Call it in a step. Afterwards `changed`
/// shares containers with `original`.
void tw_merge_value(const tw_type *type, const void *original, const void *seen, void *changed);
