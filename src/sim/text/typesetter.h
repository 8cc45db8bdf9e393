// The typesetter: all that a game needs to lay out, measure and rasterise text. It holds caches
// and working memory, and none of it is state.
#pragma once

#include "sim/input/state.h"
#include "sim/text/atlas.h"
#include "sim/text/font.h"
#include "sim/text/layout.h"

enum {
    TW_TEXT_EPOCH_STEPS = 16384
};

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

/// All zeros can lay out text in the built-in font.
typedef struct tw_typesetter {
    tw_text_layout layout;
    tw_measurements measurements;
    tw_shaper shaper;
    tw_atlas atlas;
    tw_glyph ascii['~' - ' ' + 1]; ///< The built-in font's printable ASCII glyphs.
} tw_typesetter;

/// `host` is copied, and may be NULL: then every font is the built-in one, and nothing is logged.
tw_typesetter *tw_typesetter_create(const tw_host *host);

/// NULL is ignored.
void tw_typesetter_destroy(tw_typesetter *typesetter);

void tw_measurements_free(tw_measurements *cache);

/// Call it before each step, and before a game's first enter hook. `recorded` is the input of a
/// step that has run before, or NULL for a live one.
void tw_typesetter_begin_step(tw_typesetter *typesetter, uint64_t step,
                              const tw_step_input *recorded);

/// Reopens each font file that the latest poll of sim/assets/reloads.h found changed.
void tw_typesetter_reload_changed(tw_typesetter *typesetter, tw_assets *assets);

/// The current game's typesetter, or with no game a new one, which `tw_typesetter_return` frees.
tw_typesetter *tw_typesetter_borrow(void);
void tw_typesetter_return(tw_typesetter *typesetter);

/// NULL `style` is the default, and NULL `text` is "". The result lasts until the next call, and
/// has no lines if the style's size is not finite and above zero.
const tw_text_layout *tw_lay_out(tw_typesetter *typesetter, const tw_text_style *style,
                                 const char *text, tw_text_format format);

/// A step's measurements are recorded, as measurements.c tells; others come straight from the
/// shaper. The result is empty if none of the font's files opens.
tw_measurement tw_typesetter_measure(tw_typesetter *typesetter, const tw_measure_request *request);

/// The typesetter of this thread's game, or NULL.
extern _Thread_local tw_typesetter *tw_thread_typesetter;
