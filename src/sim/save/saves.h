// Slots, the profile and the settings, as the rest of the engine sees them. Their course is:
//
//     a step's requests -> served between steps -> jobs on the storage -> answers
//                       -> a payload of a later step's input
//
// No step touches the storage, and only that payload changes what a step can see. So a replay holds
// all that a run loaded, and a rewind writes nothing twice. internal.h has a map of this folder.
#pragma once

#include "base/wire.h"
#include "sim/draw/canvas.h"
#include "sim/game/layers.h"

// ---- For a game's host, with the game not entered ----------------------------------------------

/// Runs the `closing` hook, serves what is asked for, and returns when all is written. It does
/// nothing the second time. Destroying the game calls it, if the host has not.
void tw_saves_close(tw_game *game);

/// Writes the profile and the settings now, for a host that might not live to destroy the game.
void tw_saves_flush(tw_game *game);

/// For a host that may be ended from now on with no warning, or may go on: runs the `closing` hook,
/// and has its saves, the profile and the settings written. The hook runs again only after a step.
void tw_saves_suspend(tw_game *game);

/// False while a request, such as a load, waits for a storage's `run_later`. The host should then
/// run no step, which is all that waiting for a disk does.
bool tw_saves_are_ready(tw_game *game);

/// A `tw_photographer` that does not wait for the GPU. NULL if it cannot draw.
typedef tw_readback *tw_readback_starter(tw_game *game, int width, int height, void *user);

/// Takes the place of the game's photographer, until `tw_game_set_photographer` is called.
void tw_game_set_readback_starter(tw_game *game, tw_readback_starter *starter, void *user);

// ---- For replays, walks and rewinding ----------------------------------------------------------

/// The first payload of this kind in a step's input; or no bytes.
tw_wire tw_payload_in(const tw_step_input *input, tw_payload_kind kind);

static inline tw_wire tw_answers_in(const tw_step_input *input) {
    return tw_payload_in(input, TW_PAYLOAD_SAVES);
}

/// Makes the answers in `input` those of the next live step, in place of any that are waiting.
void tw_saves_replace_answers(tw_game *game, const tw_step_input *input);

/// The results that the latest step received, even if it only loaded. NULL past the last.
const tw_slot_result *tw_saves_result_at(const tw_game *game, int index);

/// What no snapshot holds, beside `tw_game_save_pending`: the waiting requests and answers, and the
/// files of a game that has no storage.
void tw_saves_save_pending(const tw_game *game, tw_buffer *buffer);
void tw_saves_load_pending(tw_game *game, tw_reader *reader);

// ---- For sim/create.c --------------------------------------------------------------------------

/// With a NULL `storage`, files are kept in memory.
tw_saves *tw_saves_create(const tw_storage *storage);
void tw_saves_destroy(tw_saves *saves);

/// Reads the storage, or takes what `run` says that it held, into the game's opening input.
void tw_saves_open(tw_game *game, const tw_run_desc *run);

/// Closes the saves, runs the last exit hooks, and serves what those ask for. The game is then fit
/// only to be freed. False, with nothing done, in the middle of a step or a hook.
bool tw_saves_end_game(tw_game *game);

/// The `tw_save_hooks`, in their order.
void tw_saves_receive_opening(tw_game *game);
void tw_saves_receive_volumes(tw_game *game);
void tw_saves_serve(tw_game *game);
void tw_saves_send(tw_game *game);
tw_loading tw_saves_receive(tw_game *game, const tw_step_input *input);
void tw_saves_fork(tw_game *game, const tw_finish *finish);
void tw_saves_autosave(tw_game *game, bool is_ending);
void tw_saves_save(const tw_saves *saves, tw_buffer *buffer);
void tw_saves_load(tw_saves *saves, tw_reader *reader);

/// `tw_load` and `tw_game_load`, which are in loading.c.
void tw_saves_ask_to_load(const char *slot);
bool tw_saves_load_now(tw_game *game, const char *slot, tw_failure *failure);
