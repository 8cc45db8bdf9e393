// Movers and the physics step take turns, so each must be told of the way that the other has gone.
#pragma once

#include "sim/physics/character/character.h"

/// What kinematic bodies did in the physics step that has just run.
typedef struct tw_traffic {
    float farthest; ///< No point of any of them moved by more.
} tw_traffic;

tw_traffic tw_traffic_in(const tw_world *world);

/// Shoves the walker ahead of each kinematic body that has swept through it, but for `ridden`.
void tw_walker_give_way(tw_walker *walker, const tw_traffic *traffic, tw_entity ridden);

/// Shows the movers that follow where it has got to, and notes its path for sensors. Its transform
/// has been written.
void tw_walker_finish(const tw_walker *walker, tw_vec2 start);
