// A game's text caches. None of it is state.
#pragma once

#include "sim/text/atlas.h"
#include "sim/text/font.h"
#include "sim/text/layout.h"

/// All zeros can lay out text in the built-in font.
struct tw_typesetter {
    tw_text_layout layout;
    tw_answers answers;
    tw_shaper shaper;
    tw_atlas atlas;
    tw_glyph ascii['~' - ' ' + 1]; ///< The built-in font's, from the space.
};

/// `host` is copied, and may be NULL: then every font is the built-in one, and nothing is logged.
tw_typesetter *tw_typesetter_create(const tw_host *host);

/// NULL is ignored.
void tw_typesetter_destroy(tw_typesetter *setter);

/// Call it before each step, and before a game's first enter hook. `recorded` is the input of a
/// step that has run before, or NULL for a live one.
void tw_typesetter_begin_step(tw_typesetter *setter, uint64_t step, const tw_step_input *recorded);

/// Opens each font file again that the latest round of assets/watcher.h found changed.
void tw_typesetter_reload_changed(tw_typesetter *setter, struct tw_assets *assets);

/// The running game's, or with no game a new one. Hand it back with `tw_typesetter_return`.
tw_typesetter *tw_typesetter_borrow(void);
void tw_typesetter_return(tw_typesetter *setter);

/// In a step, goes by the way of text_answers.h; otherwise, straight to the shaper. The answer is
/// empty if there is none.
tw_answer tw_ask(tw_typesetter *setter, const tw_question *question);

/// The typesetter of this thread's game, or NULL.
extern _Thread_local tw_typesetter *tw_thread_typesetter;
