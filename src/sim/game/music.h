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

typedef struct tw_heard_track {
    tw_entity entity;
    tw_sound_id sound;
    double seconds;
    bool is_paused;
} tw_heard_track;

/// One for each file of looping music.
typedef struct tw_heard_music {
    tw_heard_track tracks[16];
    int count;
} tw_heard_music;

/// Moves on what plays `while_paused` in the worlds that did not run in this step.
void tw_advance_still_sounds(tw_game *game);

/// Call these before and after the changes of scene. Music that takes over from the same file gets
/// its `seconds`.
void tw_note_music(const tw_game *game, tw_heard_music *heard);
void tw_carry_music(tw_game *game, tw_heard_music *heard);
