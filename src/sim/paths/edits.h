// Changes that a walk or an inspector makes to a game's state. Each enters as a payload of a step's
// input, which holds the text `PATH VALUE`: by names, so that it means the same in another build.
#pragma once

#include "sim/paths/paths.h"

typedef struct tw_old_byte {
    uint8_t *at, value;
} tw_old_byte;

/// What edits have overwritten.
typedef TW_ARRAY(tw_old_byte) tw_undo;

/// Reads `PATH VALUE`, and fails if no state could take it. Given this thread's game, it makes the
/// change, unless `place` comes back absent. Outside a step that must be undone before the next.
bool tw_edit(tw_game *game, const char **at, tw_place *place, tw_undo *undo, tw_failure *failure);

/// Puts back what was overwritten, and leaves `undo` empty.
void tw_undo_edits(tw_undo *undo);

/// Makes an edit from a step's input. One that cannot be made is logged and skipped.
void tw_apply_edit(tw_game *game, const char *text);
