// The inside of a game.
#pragma once

#include "base/float_mode.h"
#include "base/streams.h"
#include "sim/ecs/requests.h"
#include "sim/ecs/store.h"
#include "sim/game/game.h"
#include "sim/game/progress.h"
#include "sim/input/input.h"

/// Sees the input of each live step: as it starts, and again with what it measured.
typedef struct tw_step_tap {
    void (*before)(struct tw_step_tap *tap, const tw_step_input *input);
    void (*after)(struct tw_step_tap *tap, const tw_step_input *input);
    tw_game *game; ///< NULL once that is freed.
} tw_step_tap;

/// Sees the state after each system, hook and stage of the engine's own.
typedef struct tw_stage_watcher {
    void (*see)(const tw_game *game, const char *name, void *user);
    void *user;
} tw_stage_watcher;

typedef struct tw_request_listener {
    void (*hear)(tw_value request, void *user);
    void *user;
} tw_request_listener;

struct tw_game {
    // The state.
    tw_progress progress;
    TW_ARRAY(tw_scene *) scenes; ///< By the index of their worlds.
    tw_streams streams;
    tw_store *store;
    tw_input *input;
    struct tw_saves *saves; ///< Some of it.

    // What is constant, or follows from the state.
    tw_game_desc desc;
    const char *const *arguments;
    uint64_t first_step;
    tw_scene_desc own_scene; ///< The game's hooks and systems, as those of a scene.
    TW_ARRAY(const struct tw_registered *) active_types; ///< Components with systems, in order.
    tw_step_time time;

    // Within a step.
    const tw_scene *running; ///< Where the running system or hook is.
    tw_state_id arriving;    ///< While a state exits, the next one.
    bool is_muted;           ///< Requests for states and scenes are ignored.
    bool is_in_guard;
    bool was_typing; ///< A text field was being edited when the step began.

    // The outside world.
    tw_context context;
    tw_step_input opening; ///< What the first enter hooks measured, which a recording starts with.
    tw_requests requests;
    tw_buffer message_bytes; ///< Posted for the next step, end to end.
    TW_ARRAY(size_t) message_ends;
    tw_step_input posted; ///< For the next step too; see edits.h.
    bool ignores_devices;
    tw_settings settings;
    tw_clock clock;
    tw_frame_timing frame_time;
    struct tw_assets *assets;
    struct tw_canvas *canvas;
    tw_typesetter *typesetter;
    TW_ARRAY(tw_request_listener) listeners;
    tw_step_tap *tap;
    tw_stage_watcher watcher;
    const tw_draw_system *markings; ///< A tool's, which is drawn last in each world; or NULL.
    tw_step_input supplied;         ///< See `tw_game_supply_input`.
    bool is_supplied, is_measured;
    bool has_stepped;
    bool has_quit;
    bool is_busy; ///< One of its systems or hooks is running.
};

/// What the thread was doing before it turned to a game.
typedef struct tw_visit {
    tw_current before;
    tw_float_mode float_mode;
} tw_visit;

/// Makes `game` this thread's. Returns false, and logs that `function` was called from the game's
/// own code, if the game is busy.
bool tw_game_enter(tw_game *game, const char *function, tw_activity activity, tw_visit *visit);
void tw_game_leave(tw_game *game, const tw_visit *visit);

/// Makes `tw_time()` that of this scene, and brings the log's step up to date.
void tw_game_set_time(tw_game *game, const tw_scene *scene);

// These need the game to be entered.

void tw_list_component_systems(tw_game *game);
void tw_game_start(tw_game *game);
void tw_game_end(tw_game *game);
void tw_serve_requests(tw_game *game);

/// Moves the posted messages into the live step's input; and emits those of any step's input.
void tw_send_messages(tw_game *game);
void tw_receive_messages(tw_game *game, const tw_step_input *input);

/// Each returns false if a setting is out of range.
bool tw_settings_check(const tw_settings *settings, tw_failure *failure);
bool tw_game_change_settings(tw_game *game, const tw_settings *settings, tw_failure *failure);

// ---- For recording and rewinding ---------------------------------------------------------------

/// As `tw_game_create`, for a replay: the first enter hooks get their measurements from `opening`,
/// which is that of the recorded game. With NULL, they ask the host.
tw_game *tw_game_create_again(const tw_game_desc *desc, const tw_run_desc *run,
                              const tw_step_input *opening, tw_failure *failure);

/// Runs one step on the queued input, like `tw_game_step`, and copies that input to `used`, which
/// may be NULL.
void tw_game_step_live(tw_game *game, tw_step_input *used);

/// Makes a copy of `input` that of the next live step, in place of all that is posted. Unless it
/// `is_measured`, its measurements are left out and the step asks the host.
void tw_game_supply_input(tw_game *game, const tw_step_input *input, bool is_measured);

/// `given` may be NULL.
tw_game_desc tw_game_desc_with_defaults(const tw_game_desc *given);

static inline void tw_end_stage(const tw_game *game, const char *name) {
    if (game->watcher.see)
        game->watcher.see(game, name, game->watcher.user);
}

/// Runs a step that has run before. It logs nothing and requests nothing.
void tw_game_step_again(tw_game *game, const tw_step_input *input);

/// `tw_game_snapshot` and `tw_game_restore`, for a step that has not yet changed anything.
void tw_take_snapshot(const tw_game *game, tw_snapshot *snapshot);
void tw_put_back_snapshot(tw_game *game, const tw_snapshot *snapshot);

/// Only the values, for a copy that will not step: its time and devices do not follow them.
void tw_read_snapshot(tw_game *game, const tw_snapshot *snapshot);

/// The same between two stages of a step's finish, before its containers are kept.
void tw_take_unfinished_snapshot(tw_game *game, tw_snapshot *snapshot);
void tw_put_back_unfinished_snapshot(tw_game *game, const tw_snapshot *snapshot);

/// A game that holds the snapshot's state and nothing else: no host, assets or storage. It is only
/// to be read, on any one thread, and what it logs is dropped.
tw_game *tw_game_create_copy(const tw_game_desc *desc, const tw_snapshot *snapshot);
void tw_game_destroy_copy(tw_game *copy);

/// About how many bytes of memory it holds.
size_t tw_snapshot_size(const tw_snapshot *snapshot);

uint64_t tw_game_hash_of(const tw_game *game, tw_hash_scope scope);
