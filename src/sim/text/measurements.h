// How measured text enters a step (the one door for the outside world).
//
// A live step asks the host, and adds the answer to its own input as a payload. A step that runs
// again reads only what payloads have brought. Steps are grouped into epochs, and an answer is
// recorded once in each epoch that uses it. So what a step may rely on follows from its number and
// the recording alone, and only the latest two epochs need be kept. Drawing never comes here.
//
// An answer is a row of unsigned LEB128 numbers, in the font's units:
//
//     for a font   its line's height and its ascent; nothing if it is the built-in one
//     for a word   for each cell, twice its advance, plus 1 if it shares the glyph before it
#pragma once

#include "base/map.h"
#include "sim/input/state.h"

enum {
    TW_TEXT_EPOCH_STEPS = 16384
};

typedef struct tw_answer {
    const uint8_t *next, *end; ///< They last until the next question.
    uint32_t shape;            ///< Where the shaper keeps the glyphs. `TW_MISSING` in a step.
} tw_answer;

typedef struct tw_kept_answer {
    uint32_t offset, size;
    uint32_t timeline; ///< In which it was recorded.
} tw_kept_answer;

typedef struct tw_epoch {
    uint64_t number;
    tw_map index;
    TW_ARRAY(tw_kept_answer) answers;
    tw_buffer bytes;
} tw_epoch;

/// All zeros is empty.
typedef struct tw_answers {
    tw_epoch epochs[2];
    uint64_t step, newest_step;
    uint32_t timeline; ///< Counts jumps in time, after which a recording may lack any answer.
    bool is_live;
} tw_answers;

void tw_answers_free(tw_answers *answers);

/// `recorded` is NULL for a live step.
void tw_answers_begin_step(tw_answers *answers, uint64_t step, const tw_step_input *recorded);

/// Returns false, and leaves `answer` empty, if there is none that this step may use unrecorded.
bool tw_answers_find(const tw_answers *answers, uint64_t key, tw_answer *answer);

void tw_answers_keep(tw_answers *answers, uint64_t key, const uint8_t *bytes, uint32_t size);

void tw_answer_write(tw_buffer *bytes, uint32_t number);

/// Zero past the end, so that no recording can make it read out of bounds.
static inline uint32_t tw_answer_next(tw_answer *answer) {
    uint32_t number = 0;
    for (int shift = 0; answer->next != answer->end && shift < 32; shift += 7) {
        uint8_t byte = *answer->next++;
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128)
            break;
    }
    return number;
}

static inline tw_answer tw_answer_in(const tw_buffer *bytes, uint32_t offset, uint32_t size) {
    const uint8_t *first = size > 0 ? bytes->bytes + offset : NULL;
    return (tw_answer){first, first ? first + size : NULL, TW_MISSING};
}
