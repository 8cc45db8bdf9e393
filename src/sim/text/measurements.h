// How text measurements enter a step. They come from the host's fonts, so they are input.
//
// A live step has the host measure, and adds the result to its own input as a payload. A replayed
// step reads what the payloads hold. Steps are grouped into epochs, and a measurement is recorded
// once in each epoch that uses it. So what a step may rely on follows from its number and the
// recording alone, and only the latest two epochs need be cached. Drawing bypasses this cache.
//
// A measurement is a row of base/wire.h's variable-length numbers, in the font's units:
//
//     of a font   its line height and its ascent; nothing if it is the built-in one
//     of a word   for each cell, twice its advance, plus 1 if it shares the glyph before it
//
// A recording may hold any bytes, so from the end or a damaged number on, all read as zero.
#pragma once

#include "base/map.h"
#include "sim/input/state.h"

enum {
    TW_TEXT_EPOCH_STEPS = 16384
};

typedef struct tw_measurement {
    const uint8_t *bytes; ///< They last until the next measurement is made. NULL if there are none.
    uint32_t size;
    uint32_t shape; ///< The word's index in the shaper; `TW_MISSING` if it came from this cache.
} tw_measurement;

typedef struct tw_cached_measurement {
    uint32_t offset, size; ///< In its epoch's `bytes`.
    uint32_t timeline;     ///< The one in which it was recorded.
} tw_cached_measurement;

typedef struct tw_text_epoch {
    uint64_t number;
    tw_map index; ///< From a payload's key to its place in `entries`.
    TW_ARRAY(tw_cached_measurement) entries;
    tw_buffer bytes;
} tw_text_epoch;

/// The measurements that steps have recorded or replayed. All zeros is empty.
typedef struct tw_measurements {
    tw_text_epoch epochs[2];
    uint64_t step, newest_step;
    uint32_t timeline; ///< Counts jumps in time, after which a recording may lack any measurement.
    bool is_live;      ///< The running step is not a replayed one.
} tw_measurements;

void tw_measurements_free(tw_measurements *cache);

/// Caches the text payloads of `recorded`, which is NULL for a live step.
void tw_measurements_begin_step(tw_measurements *cache, uint64_t step,
                                const tw_step_input *recorded);

/// Returns false, and leaves `found` alone, unless this step's recording already holds `key`.
bool tw_measurements_find(const tw_measurements *cache, uint64_t key, tw_measurement *found);

/// Copies `bytes` into the current epoch, in place of any earlier measurement with that key.
void tw_measurements_put(tw_measurements *cache, uint64_t key, const uint8_t *bytes, uint32_t size);

static inline tw_measurement tw_measurement_at(const tw_buffer *in, uint32_t offset,
                                               uint32_t size) {
    return (tw_measurement){size > 0 ? in->bytes + offset : NULL, size, TW_MISSING};
}
