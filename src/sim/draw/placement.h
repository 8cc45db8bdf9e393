// Where entities are in the picture that is being drawn. What is worked out for a parent is kept
// for the frame, so a family costs no more than its size, however deep it is.
#pragma once

#include "base/memory.h"
#include "sim/ecs/history.h"

typedef struct tw_placement {
    tw_transform at;
    tw_vec2 motion; ///< How far the last step moved it. Its ancestors' turning is left out.
} tw_placement;

/// All zeros is empty.
typedef struct tw_placements {
    TW_ARRAY(struct tw_placed_parent) parents; ///< By entity index.
    TW_ARRAY(tw_entity) waiting;               ///< Ancestors that are yet to be placed.
    uint64_t frame;
    float interpolation;
} tw_placements;

/// Starts a frame, and forgets the last.
void tw_placements_begin(tw_placements *placements, float interpolation);
void tw_placements_free(tw_placements *placements);

/// As `tw_world_transform` has it, but between two steps.
tw_placement tw_place(tw_placements *placements, const tw_world *world, tw_entity entity);

/// How far the last step moved an entity within its parent.
static inline tw_vec2 tw_own_motion(const tw_last_transform *last, const tw_transform *now) {
    return last->is_known ? tw_vec2_sub(now->position, last->transform.position) : tw_xy(0, 0);
}
