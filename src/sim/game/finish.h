// A step's finish: the changes that it asked for, the views, and the containers that it keeps.
#pragma once

#include "sim/game/music.h"

/// Each may run hooks, and a later one may make the changes that those ask for.
typedef enum tw_finish_stage {
    TW_FINISH_TRANSITION,
    TW_FINISH_CHANGES, ///< Of state and of scene.
    TW_FINISH_ERRANDS,
    TW_FINISH_CONTAINERS,
    TW_FINISHED,
} tw_finish_stage;

/// A finish that is under way.
typedef struct tw_finish {
    tw_finish_stage stage; ///< The next to run.
    tw_heard_music music;  ///< From before the changes.
} tw_finish;

void tw_finish_step(tw_game *game);
void tw_finish_from(tw_game *game, tw_finish finish);

/// Runs the rest of a finish between steps, on the unfinished snapshot that has just been put back.
/// Nothing of it is logged, requested, observed or recorded. The game must be entered.
void tw_finish_again(tw_game *game, tw_finish finish);

/// Runs the removing hooks of the flagged entities, and frees them.
void tw_remove_flagged(tw_game *game);

/// Leaves the state as a value: whole, and with nothing shared.
void tw_keep_containers(tw_game *game);
