// Shapes words through the host's fonts, with fallbacks, and caches the glyphs. Drawing reads the
// glyphs; a step sees only the measurements.
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include <tickwork/assets.h>

enum {
    TW_MAX_WORD_CELLS = 64,
    TW_BUILT_IN_FACE = UINT16_MAX,
};

/// What to measure: a word, or with a NULL `word` the font itself.
typedef struct tw_measure_request {
    tw_font_id font;
    const char *word; ///< Whole cells, up to `TW_MAX_WORD_CELLS`, in text that has a terminator.
    uint32_t word_size;
    bool is_right_to_left;
} tw_measure_request;

/// A row of base/wire.h's variable-length numbers, in the font's units:
///
///     of a font   its line height and its ascent; nothing if it is the built-in one
///     of a word   for each cell, twice its advance, plus 1 if it shares the glyph before it
///
/// A recording may hold any bytes, so from the end or a damaged number on, all read as zero.
typedef struct tw_measurement {
    const uint8_t *bytes; ///< They last until the next measurement is made. NULL if there are none.
    uint32_t size;
    uint32_t shape; ///< The word's index in the shaper; `TW_MISSING` if it was recorded.
} tw_measurement;

typedef struct tw_font_file {
    const char *name;
    tw_face *face; ///< NULL if it could not be opened.
    tw_face_metrics metrics;
} tw_font_file;

typedef struct tw_word_glyph {
    uint32_t glyph; ///< For the built-in font, a character.
    uint16_t file;  ///< An index in the shaper's `files`, or `TW_BUILT_IN_FACE`.
    uint16_t cell;  ///< An index in the word.
    int32_t x, y;   ///< From the cell's left end on the baseline, in the font's units, with y up.
} tw_word_glyph;

typedef struct tw_shaped_word {
    uint32_t offset, size; ///< Of its measurement, in the shaper's `measurements`.
    uint32_t first_glyph, glyph_count;
    int units_per_em;
} tw_shaped_word;

/// All zeros is empty, and has no host.
typedef struct tw_shaper {
    tw_host host;
    TW_ARRAY(tw_font_file) files;
    tw_map index; ///< From a request's key to its place in `shapes`.
    TW_ARRAY(tw_shaped_word) shapes;
    TW_ARRAY(tw_word_glyph) glyphs;
    tw_buffer measurements;
    TW_ARRAY(uint32_t) characters; ///< Of the word that is being shaped.
} tw_shaper;

void tw_shaper_free(tw_shaper *shaper);

/// Shapes a word unless it is cached under `key`, which is a hash of all of `request`.
tw_measurement tw_shaper_measure(tw_shaper *shaper, uint64_t key,
                                 const tw_measure_request *request);

/// Opens the font file `name`, which must outlive the shaper, unless it has been tried. The result
/// lasts until the next call.
const tw_font_file *tw_shaper_open(tw_shaper *shaper, const char *name);

/// Reopens one of `files`, and forgets all shapes. A failure changes nothing.
bool tw_shaper_reopen(tw_shaper *shaper, tw_font_file *file, tw_failure *failure);

/// Forgets all shapes, if they have come to take too much memory.
void tw_shaper_trim(tw_shaper *shaper);
