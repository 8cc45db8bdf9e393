// The parts of the replay format that the writer and the reader both need: the fields of each kind
// of record, and the delta coding of floats.
#include "play/replay/format.h"

#include "base/hash.h"

// Whole pixels at a scale from 1 to 6 are sixtieths of a logical pixel.
#define GRID 60.0
#define GRID_REACH 1e6f

const tw_record_form tw_record_forms[TW_RECORD_KINDS] = {
    [TW_RECORD_BUTTON] = {"button", .has_id = true, .has_number = true, .has_on = true},
    [TW_RECORD_POINTER] = {"pointer", .value_count = 2},
    [TW_RECORD_WHEEL] = {"wheel", .value_count = 2},
    [TW_RECORD_TOUCH] = {"touch", .has_number = true, .has_on = true, .value_count = 2},
    [TW_RECORD_CHARACTER] = {"character", .has_number = true},
    [TW_RECORD_ACCELERATION] = {"acceleration", .value_count = 3},
    [TW_RECORD_SPIN] = {"spin", .value_count = 3},
    [TW_RECORD_PLAYER] = {"player", .has_number = true, .has_on = true},
    [TW_RECORD_VIEWPORT] = {"viewport", .has_number = true, .has_on = true, .value_count = 2},
    [TW_RECORD_BINDING] = {"binding", .has_id = true, .has_number = true, .has_on = true},
    [TW_RECORD_SEAT] = {"seat", .has_number = true, .has_on = true},
};

uint32_t tw_record_default_number(const tw_input_record *record) {
    return record->kind == TW_RECORD_BUTTON && record->on ? TW_FULL_STRENGTH : 0;
}

static int64_t to_grid(float value) {
    bool is_in_reach = value > -GRID_REACH && value < GRID_REACH;
    return is_in_reach ? (int64_t)((double)value * GRID + (value < 0 ? -0.5 : 0.5)) : 0;
}

static float from_grid(int64_t place) {
    return (float)((double)place / GRID);
}

// The lowest bit says what the rest is a difference of: 0 for places on the grid, 1 for bits.
uint64_t tw_pack_value(float value, float previous) {
    uint32_t bits = tw_bits_of_float(value);
    if (tw_bits_of_float(from_grid(to_grid(value))) == bits)
        return 2 * tw_zigzag(to_grid(value) - to_grid(previous));
    return 2 * tw_zigzag((int64_t)bits - tw_bits_of_float(previous)) + 1;
}

float tw_unpack_value(uint64_t code, float previous) {
    int64_t difference = tw_unzigzag(code >> 1);
    tw_float_bits exact = {.bits = (uint32_t)(tw_bits_of_float(previous) + difference)};
    return code & 1 ? exact.value : from_grid(to_grid(previous) + difference);
}

uint32_t tw_chunk_size_checksum(const uint8_t *head, uint64_t chain) {
    return (uint32_t)tw_hash_bytes(head, 4, chain);
}
