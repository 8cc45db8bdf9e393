#include "play/replay/format.h"

#include "base/hash.h"
#include <string.h>

// Whole pixels at a scale from 1 to 6 are sixtieths of a logical pixel.
#define GRID 60.0
#define GRID_REACH 1e6f

int tw_record_value_count(uint8_t kind) {
    static const uint8_t counts[TW_RECORD_KINDS] = {
        [TW_RECORD_POINTER] = 2,      [TW_RECORD_WHEEL] = 2, [TW_RECORD_TOUCH] = 2,
        [TW_RECORD_ACCELERATION] = 3, [TW_RECORD_SPIN] = 3,  [TW_RECORD_VIEWPORT] = 2,
    };
    return counts[kind];
}

bool tw_record_has_id(uint8_t kind) {
    return kind == TW_RECORD_BUTTON || kind == TW_RECORD_BINDING;
}

uint32_t tw_record_usual_number(const tw_input_record *record) {
    return record->kind == TW_RECORD_BUTTON && record->on ? TW_FULL_STRENGTH : 0;
}

uint32_t tw_bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

float tw_float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static int64_t to_grid(float value) {
    bool is_in_reach = value > -GRID_REACH && value < GRID_REACH;
    return is_in_reach ? (int64_t)((double)value * GRID + (value < 0 ? -0.5 : 0.5)) : 0;
}

static float from_grid(int64_t place) {
    return (float)((double)place / GRID);
}

uint64_t tw_pack_value(float value, float previous) {
    uint32_t bits = tw_bits_of_float(value);
    if (tw_bits_of_float(from_grid(to_grid(value))) == bits)
        return 2 * tw_zigzag(to_grid(value) - to_grid(previous));
    return 2 * tw_zigzag((int64_t)bits - tw_bits_of_float(previous)) + 1;
}

float tw_unpack_value(uint64_t code, float previous) {
    int64_t difference = tw_unzigzag(code >> 1);
    return code & 1 ? tw_float_of_bits((uint32_t)(tw_bits_of_float(previous) + difference))
                    : from_grid(to_grid(previous) + difference);
}

uint32_t tw_chunk_size_checksum(const uint8_t *head, uint64_t chain) {
    return (uint32_t)tw_hash_bytes(head, 4, chain);
}
