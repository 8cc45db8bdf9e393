// A game's scenes as the layers above it see them: finding each one's record and world, and running
// code in one as if it were a system. Records never move, and only sim/game and a load write them.
#pragma once

#include "sim/game/game.h"
#include "sim/game/progress.h"

/// The step's number, the state, and the changes that are on their way.
const tw_progress *tw_game_progress(const tw_game *game);

/// A record has the index of its world. Those of closed worlds count, with `TW_ROLE_NONE`.
uint32_t tw_scene_count(const tw_game *game);
const tw_scene *tw_scene_record(const tw_game *game, uint32_t index);

/// The record of the game's own world, which has index 0.
const tw_scene *tw_own_scene(const tw_game *game);

/// Before the first scene has entered, this is the game's own.
tw_scene *tw_current_scene(const tw_game *game);

/// The subscene directly on `scene`, or NULL.
tw_scene *tw_scene_above(const tw_game *game, const tw_scene *scene);

/// The next by index that is open, dormant or not; or NULL. To visit them all:
///
///     for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
const tw_scene *tw_next_scene(const tw_game *game, const tw_scene *scene);

/// Whether time may pass in a scene: it is open, and is not dormant.
static inline bool tw_is_in_play(const tw_scene *scene) {
    return scene->role != TW_ROLE_NONE && scene->role != TW_ROLE_DORMANT;
}

tw_world *tw_world_of(const tw_game *game, const tw_scene *scene);

/// Neither is ever NULL: what is not declared has an empty description.
const tw_scene_desc *tw_scene_desc_of(const tw_game *game, const tw_scene *scene);
const tw_state_desc *tw_state_desc_of(tw_state_id state);

/// Whether a description's array of `room` names allows this id: it is there, or no name is.
static inline bool tw_names_allow(const char *const *names, int room, uint64_t id) {
    for (int i = 0; i < room && names[i]; i++)
        if (tw_name_hash(names[i]) == id)
            return true;
    return !names[0];
}

/// Fails, saying what is wrong, unless the records, their worlds and the pending changes fit
/// together. Call it between steps, or on a state that has just been loaded.
bool tw_scenes_validate(const tw_game *game, tw_failure *failure);

// ---- Running code in a scene, with the game entered --------------------------------------------

/// Makes `tw_time()` that of this scene, and brings the log's step up to date.
void tw_game_set_time(tw_game *game, const tw_scene *scene);

/// Makes what follows run as `name` in `scene`: for the log, `TW_READ` and `tw_time()`. The end
/// commits what it has spawned, added and dropped.
tw_world *tw_begin_system(tw_game *game, const tw_scene *scene, const char *name);
void tw_end_system(tw_game *game);
