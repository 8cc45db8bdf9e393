// Keeps the playheads of sounds true where no system of their own world can: while it is paused,
// and from one scene to the next.
#pragma once

#include "sim/game/scenes.h"
#include <tickwork/sound.h>

/// The game's own world is heard, then the scene and its subscenes. One that is leaving is over.
static inline const tw_scene *tw_next_heard(const tw_game *game, const tw_scene *scene) {
    if (scene->role != TW_ROLE_GAME)
        return tw_scene_above(game, scene);
    const tw_scene *current = tw_current_scene(game);
    return current != scene ? current : NULL; // Before the first scene, it is the game's own.
}

/// A scene that has just entered has not run yet, and is not paused for that.
static inline bool tw_scene_is_still(const tw_scene *scene) {
    return !scene->is_running && (scene->steps > 0 || scene->paused_by);
}
