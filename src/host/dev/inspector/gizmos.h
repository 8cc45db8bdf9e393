// Gizmos: the outlines that the inspector draws in the game's worlds, and picking an entity there.
// Both are done as the game is drawn, so that they see the cameras as the picture does.
#pragma once

#include <tickwork/game.h>

typedef struct tw_gizmos {
    bool shows_physics;
    tw_entity selected, hovered;

    bool is_picking;  ///< The next picture selects what is at `point`, or nothing.
    tw_vec2 point;    ///< On the game's logical screen.
    tw_entity picked; ///< So far, in the worlds that have been drawn.
} tw_gizmos;

/// Call these around the drawing of a picture.
void tw_gizmos_begin(tw_gizmos *gizmos, tw_game *game);
void tw_gizmos_end(tw_gizmos *gizmos, tw_game *game);
