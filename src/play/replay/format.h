// What the writer and the reader of replays agree on. docs/formats.md describes the format: a
// preamble, and then checksummed chunks. The first holds the header, and the rest hold entries.
#pragma once

#include "base/wire.h"
#include "sim/input/state.h"

#define TW_REPLAY_MAGIC "\x89TWR\r\n\x1a\n"

enum {
    TW_REPLAY_VERSION = 1,
    TW_REPLAY_MAGIC_SIZE = 8,
    TW_REPLAY_PREAMBLE_SIZE = 12, ///< The magic and the version.
    TW_CHUNK_HEAD_SIZE = 8,       ///< The payload's size, and a checksum of that alone.
    TW_CHUNK_TAIL_SIZE = 8,       ///< The payload's checksum.
    TW_REPLAY_MAX_BYTES = 1 << 30,
    TW_REPLAY_MAX_NAMES = 1 << 16,        ///< Also the limit of images, and of files.
    TW_REPLAY_MAX_STEP_RECORDS = 1 << 20, ///< Also the limit of a step's payloads.
};

/// The header's flags.
enum {
    TW_REPLAY_HAS_CHECKS = 1, ///< Each step has the lowest byte of its hash.
    TW_REPLAY_IS_SOAK = 2, ///< It plays as `--soak` does: on past a quit, and watched for faults.
    TW_REPLAY_ALL_FLAGS = 3,
};

/// An entry's first byte. Below `TW_TAG_STEPS`, the low bits are a `tw_record_kind` or the escape.
enum {
    TW_TAG_KIND = 0x0f,
    TW_TAG_ESCAPE = 0x0f, ///< A `tw_entry_kind` follows.
    TW_TAG_ON = 0x10,
    TW_TAG_PLAYER = 0x20,
    TW_TAG_NUMBER = 0x40,
    TW_TAG_STEPS = 0x80, ///< Plus the number of steps that end here, up to `TW_MAX_RUN`.
    TW_MAX_RUN = 0x7f,
    TW_RECORD_KINDS = TW_RECORD_SEAT + 1,
};

typedef enum tw_entry_kind {
    TW_ENTRY_NAME,
    TW_ENTRY_PAYLOAD,
    TW_ENTRY_HASH,
    TW_ENTRY_IMAGE,
    TW_ENTRY_END,
    TW_ENTRY_CRASH,
    TW_ENTRY_FILE,
} tw_entry_kind;

typedef enum tw_crash_place {
    TW_CRASH_IN_STEP, ///< Or in the first enter hooks.
    TW_CRASH_IN_DRAW,
    TW_CRASH_IN_FRAME_HOOK,
    TW_CRASH_ELSEWHERE,
} tw_crash_place;

typedef struct tw_crash {
    tw_crash_place place;
    int width_px, height_px; ///< Of the picture that was being drawn, as is the next.
    float interpolation;
    char text[200];
} tw_crash;

/// The latest values of each kind of record. The next are stored as differences from these.
typedef struct tw_value_history {
    float values[TW_RECORD_KINDS][3];
} tw_value_history;

/// The fields of a `tw_input_record` that its kind uses.
typedef struct tw_record_form {
    const char *name; ///< In a walk's `raw` statement.
    bool has_id, has_number, has_on;
    int value_count;
} tw_record_form;

extern const tw_record_form tw_record_forms[TW_RECORD_KINDS];

/// What a record's `number` is if its entry leaves it out.
uint32_t tw_record_default_number(const tw_input_record *record);

/// Codes a float as a number that is small if it is close to `previous`, and smallest if both are a
/// pointer's places in a window at a whole scale. Every float comes back with the same bits.
uint64_t tw_pack_value(float value, float previous);
float tw_unpack_value(uint64_t code, float previous);

/// The checksum of the size at `head`. `chain` is the previous chunk's checksum, which seeds both
/// of this one's, so that no chunk can be dropped, repeated or moved.
uint32_t tw_chunk_size_checksum(const uint8_t *head, uint64_t chain);

typedef union tw_float_bits {
    float value;
    uint32_t bits;
} tw_float_bits;

static inline uint32_t tw_bits_of_float(float value) {
    return (tw_float_bits){.value = value}.bits;
}
