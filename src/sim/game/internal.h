// The inside of a game: its fields, and what the files of this folder call in one another. Nothing
// outside sim/game includes this.
#pragma once

#include "base/math/float_mode.h"
#include "sim/game/layers.h"
#include "sim/game/online.h"
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "sim/input/seating.h"

typedef struct tw_added_observer {
    const tw_observer *table;
    void *user;
} tw_added_observer;

typedef struct tw_observers {
    TW_ARRAY(tw_added_observer) all;
    int stage_count, draw_count; ///< How many have `after_stage`, and how many `draw_world`.
    bool withholds_requests;
} tw_observers;

/// Requests that hold until a step asks again: the room for players, text input, motion sensors,
/// the time scale and running while hidden.
typedef struct tw_lasting_requests {
    tw_standing_requests devices;
    tw_pace pace;
} tw_lasting_requests;

/// What lasts only while a step runs.
typedef struct tw_running {
    const tw_scene *scene; ///< Where the running system or hook is.
    tw_state_id arriving;  ///< While a state exits, the next one.
    bool ignores_changes;  ///< Requests for states and scenes have no effect.
    bool is_in_guard;
    /// Whose press led to the latest change of state or scene that was asked for; and the cause
    /// that each hook starts with, which is that one while the change is made. Each is a seat plus
    /// one.
    int change_cause, inherited_cause;
    bool was_typing; ///< A text field was being edited when the step began.
} tw_running;

/// How the game started.
typedef struct tw_opening {
    const char *const *arguments;
    uint64_t first_step;
    tw_step_input input;          ///< What the first enter hooks read and measured.
    tw_lasting_requests requests; ///< What the game's own enter hook asked for.
} tw_opening;

/// What waits for the next live step, besides the devices' events in `tw_input`.
typedef struct tw_pending_input {
    tw_step_input messages; ///< By `tw_post_message`.
    tw_step_input posted;   ///< By `tw_game_post_payload` and `tw_game_post_record`.
    bool ignores_devices;   ///< From the first such record on.
    tw_step_input supplied; ///< By `tw_game_supply_input`.
    bool is_supplied, is_measured;
    bool has_records; ///< `supplied` is from `tw_game_supply_records`.
} tw_pending_input;

struct tw_game {
    // The state, which snapshots hold.
    tw_progress progress;
    TW_ARRAY(tw_scene *) scenes; ///< By the index of their worlds.
    tw_streams streams;
    tw_store *store;
    tw_input *input;
    int known_settings[TW_DEVICE_SETTING_COUNT];
    uint64_t steps_set_back; ///< By loads. It wraps.
    tw_adopted adopted;
    tw_saves *saves; ///< Its slot list and results are state; its storage is not.

    // Constant once the game has started.
    tw_game_desc desc;
    const tw_game_layers *layers;
    tw_opening opening;
    tw_scene_desc own_scene; ///< The game's hooks and systems, as those of a scene.
    TW_ARRAY(const tw_registered *) active_types; ///< Components with systems, in order.

    // For the code that is running.
    tw_context context;
    tw_step_time time;
    tw_running running;
    bool is_busy; ///< It has been entered, and the next two are what the thread had before that.
    tw_current outer;
    tw_float_mode outer_float_mode;

    // The outside world.
    tw_pending_input pending;
    tw_requests requests;
    tw_observers observers;
    tw_settings settings; ///< As the machine has them.
    tw_clock clock;
    tw_frame_timing frame_time;
    tw_assets *assets;
    tw_canvas *canvas;
    tw_typesetter *typesetter;
    bool hides_views, has_stepped, has_quit;

    // Online play.
    const tw_online_role *role;
    const struct tw_match_status *match_status;
    tw_game *owner; ///< Of a predicted game, whose assets and canvas are that one's.
};

// All that follow need the game to be entered, unless it is const.

// ---- The game as a whole: game.c, check.c and snapshot.c ----------------------------------------

/// A world's context is that of its game.
static inline tw_game *tw_game_of(const tw_world *world) {
    return (tw_game *)(void *)((char *)world->context - offsetof(tw_game, context));
}

/// This thread's game, if it is in a step and the running code may ask for changes; otherwise NULL.
tw_game *tw_game_for_change(const char *function);

/// Fails if a number is out of range, a state or scene names one that does not exist, or systems
/// are out of order.
bool tw_check_game_desc(const tw_game_desc *desc, tw_failure *failure);

/// Only the values, for a copy that will not step: its time and devices do not follow them.
void tw_read_snapshot(tw_game *game, const tw_snapshot *snapshot);

// ---- step_input.c and reloads.c -----------------------------------------------------------------

/// Makes the next live step's input from all that waits for it. It lasts until the next call.
const tw_step_input *tw_gather_input(tw_game *game);

/// Adds a payload to that input for each reload that the state has not seen. That is also how a
/// game that is played on from a rewind gets the newest assets.
void tw_send_reloads(tw_game *game);
void tw_receive_reload(tw_game *game, const char *file, uint64_t generation);

// ---- Running the game's code: systems.c and views.c ---------------------------------------------

void tw_list_component_systems(tw_game *game);

/// `tw_begin_system` and `tw_end_system` around `run`, which may be NULL.
void tw_run_system(tw_game *game, const tw_scene *scene, const char *name, void (*run)(tw_world *));

/// Starts a step: decides whose systems run, and moves their time on.
void tw_choose_running_worlds(tw_game *game);

/// The game's systems of this phase, then those of a scene that is leaving, then the current one's.
void tw_run_phase(tw_game *game, tw_phase phase);

/// Starts a step: the views that are on top answer its input, and take what they use.
void tw_give_views_input(tw_game *game);

/// Ends a step: every view of the current scene declares what is to be shown.
void tw_show_views(tw_game *game);

// ---- A step's finish: finish.c, states.c, worlds.c and music.c ----------------------------------

/// Runs the removing hooks of the flagged entities, and frees them.
void tw_remove_flagged(tw_game *game);

/// Runs every `tw_finish_stage`.
void tw_finish_step(tw_game *game);

/// Makes the change of state, or else of scene, that the step asked for last.
void tw_make_changes(tw_game *game);

/// Runs the exit hook of the current state, if there is one.
void tw_state_exit(tw_game *game, tw_state_id to);

/// Brings the pause flags up to date, with their hooks.
void tw_update_pauses(tw_game *game);

/// Moves on what plays `while_paused` in the worlds that did not run in this step.
void tw_advance_still_sounds(tw_game *game);

/// Call these before and after the changes of scene, starting from all zeros. Music that takes over
/// from the same file gets its `seconds`.
void tw_note_music(const tw_game *game, tw_heard_music *heard);
void tw_carry_music(tw_game *game, tw_heard_music *heard);

// ---- scenes.c, subscenes.c and kept_scenes.c ----------------------------------------------------

/// Counts the current scene and its subscenes, and gives the top one.
int tw_stack_depth(const tw_game *game, tw_scene **top);

/// A request for this change, which has yet to name its state or scene.
tw_change_request tw_request_for(tw_change change);

/// Copies values, up to the first with no type, into the heap. `values` may be NULL.
tw_any_list tw_any_list_of(const tw_value *values);

/// Opens a world with its scene entity, and runs no hook.
tw_scene *tw_scene_open(tw_game *game, tw_role role, tw_scene_id id, tw_any_list arguments);

/// Puts the arguments on the scene's entity.
void tw_scene_give(tw_game *game, const tw_scene *scene, tw_any_list arguments);

/// Runs the exit hooks of the subscenes on `scene`, from the top, and its own; and closes them.
void tw_scene_end(tw_game *game, tw_scene *scene);

/// Leaves the current scene, if there is one, and enters or resumes the requested one.
void tw_scene_replace(tw_game *game, tw_change_request request);

/// Ends or keeps the scene that is leaving, if one is.
void tw_transition_finish(tw_game *game);

/// Presents, dismisses and discards scenes, in the order in which the step asked.
void tw_make_queued_changes(tw_game *game);

/// For a subscene that ends with what is beneath it, before its own dismissal has had its turn.
void tw_deliver_waiting_result(tw_game *game, const tw_scene *scene);

/// The dormant scene with this id and key, or NULL.
tw_scene *tw_find_dormant(const tw_game *game, tw_scene_id id, int key);

/// Lets `tw_find_dormant` find a scene that has just become dormant.
void tw_note_dormant(const tw_game *game, const tw_scene *scene);

// ---- requests.c and settings.c ------------------------------------------------------------------

void tw_serve_requests(tw_game *game);

/// Returns false if the request is not for a setting or to quit.
bool tw_serve_setting(tw_game *game, tw_value request);

/// Fails if a setting is out of range.
bool tw_settings_check(const tw_settings *settings, tw_failure *failure);

tw_lasting_requests tw_lasting_requests_of(const tw_game *game);

/// After the game's own enter hook. What that asks for, it asks in every run, perhaps from the
/// player's options; so it is taken out of the state, and no slot holds it.
void tw_take_opening_requests(tw_game *game);

/// After a load, asks for what differs between the slot's lasting requests and those `before` it.
void tw_renew_lasting_requests(tw_game *game, const tw_lasting_requests *before);

// ---- observer.c ---------------------------------------------------------------------------------

void tw_notify_before_step(const tw_game *game, const tw_step_input *input);
void tw_notify_after_step(const tw_game *game, const tw_step_input *input);
void tw_notify_after_stage(const tw_game *game, const char *name);
void tw_notify_request(const tw_game *game, tw_value request);
void tw_notify_destroy(const tw_game *game);

/// A draw system, for this thread's game.
void tw_notify_draw_world(const tw_world *world);

/// This follows every system, so the usual case, with nobody watching, makes no call.
static inline void tw_end_stage(const tw_game *game, const char *name) {
    if (game->observers.stage_count > 0)
        tw_notify_after_stage(game, name);
}
