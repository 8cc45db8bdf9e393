// What a game needs to be played at several machines. The run's own game is the *confirmed* one: it
// steps only on agreed input, and keeps its observers, settings and saves. A *predicted* game is a
// second one, which runs ahead of it and is drawn and heard. play/match drives both.
#pragma once

#include "sim/game/layers.h"
#include <tickwork/sound.h>

/// What makes a game one machine's part of a match. Whoever sets it keeps it up to date.
typedef struct tw_online_role {
    bool is_guest; ///< Another machine orders the steps, and alone adds messages and saves.
    tw_game *predicted;
    /// Whether observers are told of a request. The game's own `serve` hook always is.
    bool (*passes_request)(void *user, tw_value request);
    void *user;
    tw_volumes volumes; ///< This machine's. Those in the state are shared.
} tw_online_role;

/// `role` is not copied. Call it again when `is_guest` changes. NULL goes back to offline play.
void tw_game_set_role(tw_game *game, const tw_online_role *role);

/// NULL offline.
const tw_online_role *tw_game_role(const tw_game *game);

/// Where `tw_match_now` reads. It is not copied, and a predicted game takes its owner's.
struct tw_match_status;
void tw_game_set_match_status(tw_game *game, const struct tw_match_status *status);
const struct tw_match_status *tw_game_match_status(const tw_game *game);

/// Whether what the running code asks of "the machine", such as to quit, is for this one. It is for
/// that of the player who caused it, or else the host's; and in a replay of a match, for none.
bool tw_is_for_this_machine(const tw_game *game);

/// Makes a copy of `records` those of the next live step, in place of the devices'. Messages, edits
/// and the saves' answers still join them.
void tw_game_supply_records(tw_game *game, const tw_step_input *records);

/// Tells the observers, but not the `serve` hook, and asks no `passes_request`.
void tw_game_tell_observers(tw_game *game, tw_value request);

/// Has the next live steps record each measurement of text again, for a machine that has just come.
void tw_game_measure_afresh(tw_game *game);

// ---- The predicted game ------------------------------------------------------------------------

/// A game with no state yet, which shares the assets, names and canvas of `owner` and must be freed
/// before it, by `tw_game_free`. It runs no hook. `saves` must outlive it.
tw_game *tw_game_make_predicted(tw_game *owner, tw_saves *saves);

/// `tw_game_step_again`, but `hear` then gets each of the step's requests.
void tw_game_step_predicted(tw_game *predicted, const tw_step_input *input,
                            void (*hear)(void *user, tw_value request), void *user);

/// Gives it the measurements of text in a confirmed step's input.
void tw_game_share_measurements(tw_game *predicted, const tw_step_input *input);

/// Call this before drawing the predicted game, and again after. Between the two it has its owner's
/// frame, and the glyphs that the canvas knows.
void tw_game_swap_drawing(tw_game *predicted);

// ---- What a joining machine takes over, beside the state that hashes cover ---------------------

/// All zeros is a game that has joined no match. Snapshots hold it.
typedef struct tw_adopted {
    uint64_t text_steps_ahead; ///< Of `tw_steps_run`, so that all machines share their epochs.
    bool has_arguments;
    tw_buffer arguments; ///< In place of the run's own, each with its final zero.
} tw_adopted;

tw_adopted *tw_game_adopted(tw_game *game);

/// The number by which the latest step's measurements of text are kept.
uint64_t tw_text_step(const tw_game *game);
