// The inside of a game.
#pragma once

#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"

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

typedef struct tw_added_observer {
    const tw_observer *table;
    void *user;
} tw_added_observer;

typedef struct tw_observers {
    TW_ARRAY(tw_added_observer) all;
    int stage_count, draw_count; ///< How many have `after_stage`, and how many `draw_world`.
    bool withholds_requests;
} tw_observers;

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
    tw_observers observers;
    bool hides_views;
    tw_step_tap *tap;
    tw_stage_watcher watcher;
    const tw_draw_system *markings; ///< A tool's, which is drawn last in each world; or NULL.
    tw_step_input supplied;         ///< See `tw_game_supply_input`.
    bool is_supplied, is_measured;
    bool has_stepped;
    bool has_quit;
    bool is_busy; ///< One of its systems or hooks is running.
};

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
// ---- For recording and rewinding ---------------------------------------------------------------

/// As `tw_game_create`, for a replay: the first enter hooks get their measurements from `opening`,
/// which is that of the recorded game. With NULL, they ask the host.
tw_game *tw_game_create_again(const tw_game_desc *desc, const tw_run_desc *run,
                              const tw_step_input *opening, tw_failure *failure);

void tw_notify_before_step(const tw_game *game, const tw_step_input *input);
void tw_notify_after_step(const tw_game *game, const tw_step_input *input);
void tw_notify_after_stage(const tw_game *game, const char *name);
void tw_notify_request(const tw_game *game, tw_value request);
void tw_notify_draw_world(const tw_world *world);
void tw_notify_destroy(const tw_game *game);
void tw_send_posted(tw_game *game);

static inline void tw_end_stage(const tw_game *game, const char *name) {
    if (game->observers.stage_count > 0)
        tw_notify_after_stage(game, name);
    if (game->watcher.see)
        game->watcher.see(game, name, game->watcher.user);
}

/// Only the values, for a copy that will not step: its time and devices do not follow them.
void tw_read_snapshot(tw_game *game, const tw_snapshot *snapshot);

tw_scene *tw_scene_at(tw_game *game, uint32_t index);

/// Calls `visit` for the world of each scene that is in play. Kept scenes add nothing to its cost.
void tw_visit_worlds_in_play(const tw_game *game, void (*visit)(tw_world *world));

/// Ends a step: keeps the containers of a world's scene, and keeps the world awake if the next
/// step must come to it; see ecs/waking.h.
void tw_keep_scene(tw_game *game, tw_world *world);

/// The dormant scene with this id and key, or NULL.
tw_scene *tw_find_dormant(const tw_game *game, tw_scene_id id, int key);

/// Lets that find a scene which has just become dormant.
void tw_note_dormant(const tw_game *game, const tw_scene *scene);

/// The game, if it is in a step and the running code may ask for changes; otherwise NULL.
tw_game *tw_game_for_change(const char *function);

/// Both, around `run`, which may be NULL.
void tw_run_system(tw_game *game, const tw_scene *scene, const char *name, void (*run)(tw_world *));

/// Starts a step: decides whose systems run, and moves their time on.
void tw_choose_running_worlds(tw_game *game);
void tw_run_phase(tw_game *game, tw_phase phase);

// ---- Changing ----------------------------------------------------------------------------------

tw_wish tw_wish_for(tw_change change);
tw_any_list tw_any_list_of(const tw_value *values);

/// Opens a world with its scene entity, and runs no hook.
tw_scene *tw_scene_open(tw_game *game, tw_role role, tw_scene_id id, tw_any_list arguments);

/// Puts the arguments on the scene's entity.
void tw_scene_give(tw_game *game, const tw_scene *scene, tw_any_list arguments);

/// Runs the exit hooks of the subscenes on `scene`, from the top, and its own; and closes them.
void tw_scene_end(tw_game *game, tw_scene *scene);

void tw_scene_replace(tw_game *game, tw_wish wish);
void tw_transition_finish(tw_game *game);

/// From 0 to 1, at this interpolation.
float tw_transition_progress(const tw_game *game, float interpolation);

/// Brings the pause flags up to date, with their hooks.
void tw_update_pauses(tw_game *game);

void tw_run_errands(tw_game *game);

/// For a subscene that ends with what is beneath it, before its own dismissal has had its turn.
void tw_deliver_waiting_result(tw_game *game, const tw_scene *scene);

/// Ends a step: makes the changes that it asked for.
void tw_make_changes(tw_game *game);

/// Runs the exit hook of the current state, if there is one.
void tw_state_exit(tw_game *game, tw_state_id to);

/// Fails if a state or scene names one that does not exist, or systems are out of order.
bool tw_check_structure(const tw_game_desc *desc, tw_failure *failure);
