// The pictures of a walk on disk: recorded frames, and those that show a failure.
#pragma once

#include "base/buffer.h"
#include "host/app/drivers/driver.h"
#include <tickwork/record/walk.h>

/// Set `app`, and leave the rest zero.
typedef struct tw_walk_pictures {
    tw_app *app;
    tw_buffer path;    ///< The latest that was made.
    tw_buffer written; ///< Those of a failure, a line each.
} tw_walk_pictures;

/// A walk's `check_frame`, with a `tw_walk_pictures` as its user.
tw_walk_status tw_walk_pictures_check(void *user, tw_game *game, const tw_frame_check *check,
                                      tw_failure *failure);

/// Writes the picture of this moment, if there is a GPU, and prints where all of them are.
void tw_walk_pictures_show_failure(tw_walk_pictures *pictures);

void tw_walk_pictures_free(tw_walk_pictures *pictures);
