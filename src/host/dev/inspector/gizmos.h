// What the inspector draws in the game's own worlds, and picking an entity there. Both are done as
// the game is drawn, so that they see the cameras as the picture does.
#pragma once

#include <tickwork/game.h>

typedef struct tw_markings {
    tw_draw_system system; ///< First, so that it leads back here.
    bool shows_physics;
    tw_entity selected, hovered;

    bool is_picking; ///< The next picture selects what is at `point`, or nothing.
    tw_vec2 point;   ///< On the game's logical screen.
    tw_entity picked;
} tw_markings;

/// Call these around the drawing of a picture.
void tw_markings_begin(tw_markings *markings, tw_game *game);
void tw_markings_end(tw_markings *markings, tw_game *game);
