// How the entities that have `tw_separate` press on one another.
#pragma once

#include <tickwork/physics/crowd.h>

/// It is in scratch memory.
typedef struct tw_throng {
    tw_crowd crowd;
    const float *xs, *ys; ///< Of the crowd's members, with room to read a vector from the last.
} tw_throng;

/// One neighbour pushes with 0 at the radius, 1 at 62% of it, and ever more from there.
typedef struct tw_pressure {
    tw_vec2 push;
    float blocking;  ///< What those ahead push against the heading, whatever those behind do.
    int on_the_spot; ///< How many are too near to give a direction, the asker among them.
} tw_pressure;

tw_throng tw_throng_of(const tw_world *world);

/// `heading` has a length of 1 or 0, and `radius` is above zero.
tw_pressure tw_pressure_at(const tw_throng *throng, tw_vec2 point, float radius, tw_vec2 heading);
