// The life of scenes and states. All of these need the game to be entered, unless it is const.
#pragma once

#include "sim/game/internal.h"

// ---- Finding -----------------------------------------------------------------------------------

/// The record of the world with this index, which is made if there is none. It never moves.
tw_scene *tw_scene_at(tw_game *game, uint32_t index);

static inline tw_scene *tw_current_scene(const tw_game *game) {
    return game->scenes.items[game->progress.current];
}

/// The subscene directly on `scene`, or NULL.
static inline tw_scene *tw_scene_above(const tw_game *game, const tw_scene *scene) {
    return scene->above ? game->scenes.items[scene->above] : NULL;
}

/// Whether time may pass in a scene: it is open, and is not dormant.
static inline bool tw_is_in_play(const tw_scene *scene) {
    return scene->role != TW_ROLE_NONE && scene->role != TW_ROLE_DORMANT;
}

static inline tw_world *tw_world_of(const tw_game *game, const tw_scene *scene) {
    return game->store->worlds.items[scene->self.index];
}

/// Calls `visit` for the world of each scene that is in play. Kept scenes add nothing to its cost.
void tw_visit_worlds_in_play(const tw_game *game, void (*visit)(tw_world *world));

/// Ends a step: keeps the containers of a world's scene, and keeps the world awake if the next
/// step must come to it; see ecs/waking.h.
void tw_keep_scene(tw_game *game, tw_world *world);

/// The dormant scene with this id and key, or NULL.
tw_scene *tw_find_dormant(const tw_game *game, tw_scene_id id, int key);

/// Lets that find a scene which has just become dormant.
void tw_note_dormant(const tw_game *game, const tw_scene *scene);

/// Neither is ever NULL.
const tw_scene_desc *tw_scene_desc_of(const tw_game *game, const tw_scene *scene);
const tw_state_desc *tw_state_desc_of(tw_state_id state);

/// The game that runs on this thread, as `tw_context_for` would allow it; otherwise NULL.
tw_game *tw_this_game(const char *function, unsigned allowed);

/// The game, if it is in a step and the running code may ask for changes; otherwise NULL.
tw_game *tw_game_for_change(const char *function);

// ---- Running the game's code -------------------------------------------------------------------

/// Makes what follows run as `name` in `scene`: for the log, `TW_READ` and `tw_time()`.
tw_world *tw_begin_system(tw_game *game, const tw_scene *scene, const char *name);
void tw_end_system(tw_game *game);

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
