// Collision detection between records: the broad phase, the narrow phase, the events that they
// give, and continuous collision. Bodies, parts and pairs are named by their slots.
#pragma once

#include "sim/physics/state.h"

// ---- broad_phase.c -----------------------------------------------------------------------------

/// Puts a part of an active body in its tree.
void tw_add_leaf(tw_sim *sim, uint32_t slot);

/// Takes a part out of its tree, if it is in one, and drops its pairs.
void tw_remove_leaf(tw_sim *sim, uint32_t slot);

/// Keeps a body's parts inside their leaves, along with their path in this step.
void tw_fit_leaves(tw_sim *sim, uint32_t body);

/// Makes the new pairs of the parts in `moved`, and empties that set.
void tw_find_pairs(tw_sim *sim);

/// Drops the part's pairs that its filter no longer allows, and has it look for new ones.
void tw_refilter(tw_sim *sim, uint32_t part);

/// Whether layers, groups, joints and the kinds of their bodies let two parts meet.
bool tw_may_pair(const tw_sim *sim, uint32_t part, uint32_t other);
bool tw_leaves_overlap(const tw_sim *sim, uint32_t pair);

/// Ends the touch of each of these pairs, and drops those whose leaves have come apart.
void tw_separate_pairs(tw_sim *sim, tw_slots pairs);

// ---- narrow_phase.c, sensors.c -----------------------------------------------------------------

/// A contact that is closing fast enough to bounce or to count as a hit. Each array is by point.
typedef struct tw_impact {
    uint32_t pair;
    float speeds[2];                              ///< Of closing, as the solver starts.
    float rebound_speeds[2], rebound_impulses[2]; ///< From rebounds.c, which runs before it.
} tw_impact;

/// In scratch memory, with room for every pair.
typedef struct tw_impacts {
    tw_impact *items;
    uint32_t count;
} tw_impacts;

/// Renews the manifolds of the `live` pairs that have moved, and begins and ends their touches.
tw_impacts tw_update_contacts(tw_sim *sim);

/// Begins and ends the touches of the `sensing` pairs, once the bodies have moved.
void tw_update_sensors(tw_sim *sim);

/// The manifold of two parts where their bodies now are. `margin` is in pixels.
static inline tw_manifold tw_collide_parts(const tw_sim *sim, uint32_t a, uint32_t b,
                                           float margin) {
    const tw_part *parts = sim->parts;
    return tw_collide(&parts[a].convex, sim->bodies[parts[a].body].pose, &parts[b].convex,
                      sim->bodies[parts[b].body].pose, margin, TW_SLOP * sim->meter);
}

/// The way that the top of a part's collider faces, in world space.
tw_vec2 tw_up_of(const tw_sim *sim, uint32_t slot);

/// Whether a normal out of a one-way part comes from its top.
bool tw_is_on_top(const tw_sim *sim, uint32_t part, tw_vec2 normal);

// ---- ghost_collisions.c ------------------------------------------------------------------------

/// Whether the manifold is with a side or a corner that the ground next to it hides. The pair's
/// first part is not dynamic.
bool tw_is_ghost_contact(const tw_sim *sim, uint32_t pair, const tw_manifold *manifold);

/// Finds the normal of a contact that `part` has with ground from which `target` does not stand
/// out. `hit_normal` is the normal where it hits the target.
bool tw_find_flush_ground(const tw_sim *sim, uint32_t part, uint32_t target, tw_vec2 hit_normal,
                          tw_vec2 *normal);

// ---- events.c ----------------------------------------------------------------------------------

/// A pair's entities; and the same with one of its points, or with their middle for -1.
tw_contact tw_contact_between(const tw_sim *sim, uint32_t pair);
tw_contact tw_contact_at(const tw_sim *sim, uint32_t pair, int point);

/// How fast a pair's bodies close at a point, along a normal from the first to the second.
float tw_closing_speed(const tw_sim *sim, uint32_t pair, tw_vec2 point, tw_vec2 normal);

/// Each emits an event, unless the same two colliders touch at another segment of a chain. Ending
/// what has not begun does nothing.
void tw_begin_touch(tw_sim *sim, uint32_t pair, const tw_contact *contact);
void tw_end_touch(tw_sim *sim, uint32_t pair);

// ---- continuous.c, continuous_pairs.c ----------------------------------------------------------

/// How the body moved in this step.
tw_sweep tw_sweep_of(const tw_sim *sim, uint32_t body);

/// No point within `reach` of the sweep's centre went farther than this by turning.
float tw_turn_travel(const tw_sweep *sweep, float reach);

/// No point of one body went farther than this as seen from the other.
float tw_relative_travel(const tw_sim *sim, uint32_t body, uint32_t other);

/// A time of impact: where a part of `body` first runs into one of `target` within this step.
typedef struct tw_toi_hit {
    tw_cast cast; ///< Its fraction is 1 until something is hit.
    uint32_t body, target;
    bool is_deep; ///< The part was well into the target before this step.
} tw_toi_hit;

/// So shallow an overlap that a contact can mend it. A body that skims the ground is not held up.
static inline float tw_tolerated_depth(const tw_part *part) {
    return part->thickness / 4;
}

/// Updates `first` if `part` hits `target` before that, and would end up over `tolerance` deep.
void tw_sweep_part(const tw_sim *sim, uint32_t part, uint32_t target, float tolerance,
                   tw_toi_hit *first);

/// Puts a body back to where it was at a fraction of its sweep.
void tw_rewind_body(const tw_sim *sim, uint32_t body, float fraction);

/// Stops the bodies of a deep hit from closing, as their contacts have failed to.
void tw_stop_closing(const tw_sim *sim, const tw_toi_hit *hit);

/// Rewinds a fast body to where it first hits something static, and says whether it did.
bool tw_stop_at_statics(const tw_sim *sim, uint32_t body);

/// Keeps `fast` bodies from passing through others that can move. Returns the sleepers that they
/// pushed, which are still to be woken.
tw_slots tw_stop_at_bodies(tw_sim *sim, tw_slots fast);
