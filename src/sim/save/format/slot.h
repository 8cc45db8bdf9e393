// The game and its profile as documents. All of these need the game to be entered.
#pragma once

#include "sim/save/format/envelope.h"
#include "sim/save/saves.h"

/// Each appends a document, and returns false if it would be too large to read.
bool tw_put_game(tw_game *game, tw_state_id resume_in, tw_buffer *out);
bool tw_put_profile(const tw_game *game, tw_buffer *out);

/// Puts the saved game in place of this one, or leaves this one as it was. The failure follows the
/// file's name; after a success it is "", or says what was dropped or changed. A loaded
/// game's containers are not yet kept.
tw_loading tw_take_game(tw_game *game, const tw_save_contents *saved, const tw_step_input *input,
                        tw_failure *failure);

/// Returns such words, or "", in scratch memory. If all that they name `is_carried` in each profile
/// that this build writes, nothing is lost.
const char *tw_take_profile(tw_game *game, const tw_save_contents *saved, bool *is_carried);

/// The component of this type on the game's entity. NULL if it has none, or `type` is NULL.
void *tw_own_component(const tw_game *game, const tw_type *type);
uint64_t tw_profile_hash(const tw_game *game);

/// Whether what has just been read holds together; see `tw_hooks.check_loaded`.
bool tw_check_loaded_game(tw_game *game, tw_failure *failure);

/// Whether this game has the scenes and the state that it is in or on its way to.
bool tw_check_loaded_places(const tw_game *game, tw_failure *failure);
