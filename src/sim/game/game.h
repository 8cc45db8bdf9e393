// A game as the layers above it see it, beyond the public header: its parts, entering it, feeding
// it input, and stepping and drawing it. Its scenes are in scenes.h, copies of its state in
// snapshot.h, and the way to watch it in observer.h. Only sim/game sees its fields.
#pragma once

#include "base/hash.h"
#include "base/streams.h"
#include "sim/ecs/store.h"
#include "sim/game/current.h"
#include "sim/game/observer.h"
#include <tickwork/game.h>

// ---- How it was made ---------------------------------------------------------------------------

/// `given` may be NULL.
tw_game_desc tw_game_desc_with_defaults(const tw_game_desc *given);

/// The system of this name in a description's list, which may be NULL; or NULL.
const tw_system *tw_find_system(const tw_system *list, const char *name);

/// The description, with its defaults filled in and the run's first state.
const tw_game_desc *tw_game_description(const tw_game *game);

/// The seed, first step and arguments that would start this game again. The rest is zero.
tw_run_desc tw_game_run(const tw_game *game);

/// What the first enter hooks read and measured, which a recording starts with.
const tw_step_input *tw_game_opening_input(const tw_game *game);

// ---- Its parts, which it owns ------------------------------------------------------------------

tw_context *tw_game_context(tw_game *game);
tw_store *tw_game_store(const tw_game *game);
tw_input *tw_game_input(const tw_game *game);
tw_assets *tw_game_assets(const tw_game *game);
tw_canvas *tw_game_canvas(const tw_game *game);
const tw_streams *tw_game_streams(const tw_game *game);

/// The text behind each id that the game has made.
const tw_names *tw_game_names(const tw_game *game);

/// The frame clock, which `tw_game_begin_frame` advances.
tw_clock *tw_game_clock(tw_game *game);

// ---- Entering it -------------------------------------------------------------------------------

/// Makes `game` current and busy, with the standard float mode, so that its code can run. Returns
/// false, and logs that `function` was called from the game's own code, if it is busy already.
bool tw_game_enter(tw_game *game, const char *function, tw_activity activity);

/// Undoes that, and frees the scratch memory.
void tw_game_leave(tw_game *game);

/// Whether it has been entered and not yet left.
bool tw_game_is_busy(const tw_game *game);

/// The game that runs on this thread, as `tw_context_for` would allow it; otherwise NULL.
tw_game *tw_this_game(const char *function, unsigned allowed);

// ---- Input for the next live step --------------------------------------------------------------

/// Queues a copy of a payload.
void tw_game_post_payload(tw_game *game, tw_payload_kind kind, uint64_t key, const void *bytes,
                          size_t size);

/// Queues a record. From then on, steps get only what is posted here, and nothing from devices.
void tw_game_post_record(tw_game *game, const tw_input_record *record);

/// Makes a copy of `input` that of the next live step, in place of all that is posted. Unless it
/// `is_measured`, its measurements are left out and the step asks the host.
void tw_game_supply_input(tw_game *game, const tw_step_input *input, bool is_measured);

/// Whether one of the last two has replaced that step's input, so that nothing may be added to it.
bool tw_game_is_input_replaced(const tw_game *game);

/// Whether a message from `tw_post_message` is waiting.
bool tw_game_has_messages(const tw_game *game);

/// What no snapshot holds, for a player that is rewound along with the game: the queue of device
/// input, the waiting messages and the settings. The bytes are good only within this process.
void tw_game_save_pending(const tw_game *game, tw_buffer *buffer);
void tw_game_load_pending(tw_game *game, tw_reader *reader);

// ---- Stepping ----------------------------------------------------------------------------------

/// Runs one step on the queued input, like `tw_game_step`, and copies that input to `used`, which
/// may be NULL.
void tw_game_step_live(tw_game *game, tw_step_input *used);

/// Runs a step that has run before. It logs nothing and requests nothing.
void tw_game_step_again(tw_game *game, const tw_step_input *input);

/// The number of the latest step if no load had set it back.
uint64_t tw_steps_run(const tw_game *game);

/// Whether a live step has begun since the game was made.
bool tw_game_has_stepped(const tw_game *game);

/// Serves what the first enter hooks asked for, which otherwise waits for a frame or a step.
void tw_game_serve(tw_game *game);

/// Sets what `tw_game_has_quit` answers, for a host that holds back or rewinds the game's ending.
void tw_game_set_quit(tw_game *game, bool has_quit);

/// Between steps: checks the invariants of the store, the scene records and each world's physics,
/// and names the first that is broken. It takes time in proportion to the state.
bool tw_game_validate(tw_game *game, tw_failure *failure);

// ---- Settings ----------------------------------------------------------------------------------

#define TW_MAX_FRAME_CAP 10000

/// The settings of the display and the pads, as one number each. Replays hold these indices.
enum {
    TW_STORED_FULLSCREEN,
    TW_STORED_VSYNC,
    TW_STORED_FRAME_CAP,
    TW_STORED_STICK_ZONE, ///< This and the next are in thousandths.
    TW_STORED_TRIGGER_ZONE,
    TW_DEVICE_SETTING_COUNT,
};

/// Those settings as the machine has them, which steps may not know yet.
void tw_game_device_settings(const tw_game *game, int numbers[TW_DEVICE_SETTING_COUNT]);

/// Changes nothing, and returns false, if one is out of range.
bool tw_game_change_settings(tw_game *game, const tw_settings *settings, tw_failure *failure);

/// Brings the settings into line with a switch that the player made through the window manager.
void tw_game_note_fullscreen(tw_game *game, bool on);

// ---- Drawing and hearing -----------------------------------------------------------------------

/// Runs the draw systems for a picture of this size in pixels. The list lasts until the next call.
const struct tw_draw_list *tw_game_draw(tw_game *game, int width, int height, float interpolation);

/// A bit for each seat that is editing a text field. In a match, only their machines need text
/// input.
unsigned tw_game_typing_players(const tw_game *game);

/// While this is on, pictures leave out the interface, as a thumbnail may.
void tw_game_hide_views(tw_game *game, bool on);

/// A world whose sounds play: the game's own, the current scene's or a subscene's.
typedef struct tw_heard_world {
    tw_world *world;
    bool is_games_own;
    bool is_still; ///< Its time stands still, so only what plays `while_paused` goes on.
} tw_heard_world;

/// Moves `heard` on to the next, in that order, or returns false. Start from all zeros:
///
///     for (tw_heard_world heard = {0}; tw_next_heard_world(game, &heard);)
bool tw_next_heard_world(const tw_game *game, tw_heard_world *heard);
