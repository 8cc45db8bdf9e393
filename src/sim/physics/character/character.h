// A character, which is a `tw_mover` in the middle of its move, and what the files of this folder
// share. mover.c has the move itself.
#pragma once

#include "sim/physics/obstacles.h"
#include <tickwork/physics/mover.h>

typedef struct tw_character {
    tw_world *world;
    tw_entity entity;
    tw_mover *mover;
    const tw_collider *collider;
    tw_convex part;   ///< Its collider's shape.
    tw_pose pose;     ///< In world space, as far as it has got.
    tw_vec2 up;       ///< Zero with no gravity.
    float min_upward; ///< The cosine of the steepest ground.
    /// It keeps this far from everything. Casts stop at half of it, so what it slides along, and
    /// the seams in that, are never in its way.
    float skin;
    float delta;
    const tw_grid_index *grids;
    tw_entity ignored; ///< A body that it passes through for now; or none.
    tw_entity only;    ///< The one body that it meets for now; or none, for all.
} tw_character;

typedef struct tw_character_hit {
    bool is_hit;
    float fraction; ///< Of the motion, at which the character is a skin away. It may be below 0.
    tw_vec2 point, normal;
    tw_vec2 footing; ///< The normal of the ground at the point; zero if it cannot stand there.
    tw_entity body;
    bool is_dynamic;
} tw_character_hit;

/// What the character would meet first on its way from `from`.
tw_character_hit tw_character_cast(const tw_character *self, tw_vec2 from, tw_vec2 motion);

/// How far a point lies above the character's lowest point, were the character at `position`.
float tw_character_height_of(const tw_character *self, tw_vec2 position, tw_vec2 point);

/// Moves the character out of what it overlaps. False if it is still well inside something.
bool tw_character_depenetrate(tw_character *self);

/// No point of any kinematic body but a mover went farther than this in the last physics step.
float tw_platform_travel(const tw_world *world);

/// Pushes the character ahead of each kinematic body that has swept through it, but for `ridden`.
void tw_character_yield(tw_character *self, float platform_travel, tw_entity ridden);

/// Once its transform is written, shows the movers that follow where the character has got to, and
/// notes its path for sensors.
void tw_character_finish(const tw_character *self, tw_vec2 start);

/// A stage of the physics step: has sensors look along the way that each mover went before it.
void tw_trace_movers(tw_sim *sim);
