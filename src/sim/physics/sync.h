// Keeping physics' records up to date. Games write components freely, so a step begins by syncing
// the records with them, and ends by writing the results back. step.c has the order.
#pragma once

#include "sim/physics/hierarchy.h"
#include "sim/physics/solver/joint_solver.h"
#include <string.h>

/// Physics passes over a body or a collider whose entity has no transform.
#define TW_HAS_WITH_TRANSFORM(world, entity, T) \
    (tw_has(world, entity, T) && tw_has(world, entity, tw_transform))

// ---- Comparing a component with its copy -------------------------------------------------------

/// Whether `memcmp` would give 0, for 8 bytes or more. It is inlined and has no early exit, since
/// nearly always they are the same.
static inline bool tw_same_bytes(const void *a, const void *b, size_t size) {
    uint64_t difference = 0;
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += sizeof difference) {
        uint64_t x, y;
        size_t from = at + sizeof x < size ? at : size - sizeof x;
        memcpy(&x, (const char *)a + from, sizeof x);
        memcpy(&y, (const char *)b + from, sizeof y);
        difference |= x ^ y;
    }
    return difference == 0;
}

// Neither a body nor a collider has padding before its last field.

static inline bool tw_same_body(const tw_body *a, const tw_body *b) {
    return tw_same_bytes(a, b, offsetof(tw_body, disabled) + 1);
}

static inline bool tw_same_collider(const tw_collider *a, const tw_collider *b) {
    return tw_same_bytes(a, b, offsetof(tw_collider, disabled) + 1);
}

// ---- faults.c ----------------------------------------------------------------------------------

// Each says why physics refuses a component, in text that lasts for the step; or returns NULL.
const char *tw_settings_fault(const tw_physics *settings);
const char *tw_body_fault(const tw_body *body, tw_transform in_world);
const char *tw_collider_fault(const tw_collider *collider, tw_pose on_body);
const char *tw_joint_fault(const tw_joint *joint);

/// Logs once that the entity's `what` is refused, unless `fault` is NULL. Returns whether it is.
bool tw_is_faulty(const tw_world *world, tw_entity entity, const char *what, const char *fault);

// ---- sync.c ------------------------------------------------------------------------------------

/// Brings every record up to date with its components, as a physics step begins.
void tw_sync_all(tw_sim *sim);

/// The same from within a game's system, with what that has spawned, added and dropped so far.
void tw_sync_mid_system(tw_sim *sim);

/// Declares that records and components match, so that the next sync may skip what stays unwritten.
/// No system may be holding a pointer to a component.
void tw_mark_synced(const tw_sim *sim);

/// Takes in the `tw_physics` of `holder`, unless it is refused. A change wakes every body.
void tw_sync_settings(tw_sim *sim, const tw_physics *settings, tw_entity holder);

/// Syncs the entity's `tw_body` and transform, if it has both.
void tw_sync_body(tw_sim *sim, tw_entity entity, const tw_hierarchy_node *parent);

/// Syncs a collider that was just added, and its body, so that queries see it at once. One with a
/// fault is passed over in silence, as the game may mend it before the step.
void tw_sync_new_collider(tw_sim *sim, tw_entity entity);

// ---- bodies.c ----------------------------------------------------------------------------------

/// Replaces the body's copy, and acts on what differs. `parent` is only read if `copy` has one.
void tw_update_body(tw_sim *sim, uint32_t body, const tw_body_copy *copy,
                    const tw_hierarchy_node *parent);

/// Removes its parts and their pairs too.
void tw_remove_body(tw_sim *sim, uint32_t body);

/// Works out the mass, centre and extents of each body in `mass_dirty`, and empties that set.
void tw_update_masses(tw_sim *sim);

/// Updates the broad phase and the contacts for each body in `dirty`, and empties that set.
void tw_update_dirty_bodies(tw_sim *sim);

/// The body's world transform, as its copy has it.
tw_transform tw_synced_transform(const tw_sim *sim, uint32_t body);

/// Sets a body's pose by its origin, or by its centre of mass. The other follows.
void tw_place_body(tw_body_record *body, tw_vec2 position, float angle);
static inline void tw_center_body(tw_body_record *body, tw_vec2 center, float angle) {
    angle = tw_wrap_angle(angle);
    if (angle != body->angle)
        body->pose.turn = tw_direction(angle);
    body->angle = angle;
    body->center = center;
    body->pose.position = tw_vec2_sub(center, tw_turned(body->pose.turn, body->local_center));
}

/// The velocity of a point of a body, both in world space.
tw_vec2 tw_point_velocity(const tw_sim *sim, uint32_t body, tw_vec2 point);

// ---- colliders.c, mass.c -----------------------------------------------------------------------

/// Replaces the collider's copy, and makes its parts match. `pose` is on the body.
void tw_update_collider(tw_sim *sim, uint32_t collider, uint32_t body, const tw_collider *now,
                        tw_pose pose);
void tw_remove_collider(tw_sim *sim, uint32_t collider);

/// The first of the collider's parts, or 0 if it has none.
uint32_t tw_first_part_of(const tw_sim *sim, uint32_t collider);

/// The mass of a dynamic body, from its components and its colliders', with the centre in the
/// body's space. `meter` is in pixels.
tw_body_mass tw_local_mass(const tw_world *world, tw_entity entity, float meter);

// ---- islands.c ---------------------------------------------------------------------------------

// An island is the dynamic bodies that contacts and joints connect. It sleeps and wakes as one.

/// Wakes a body and its island. One that is static or inactive, such as body 0, is left alone.
void tw_wake_body(tw_sim *sim, uint32_t body);

/// Puts one body to sleep, whatever it touches.
void tw_sleep_body(tw_sim *sim, uint32_t body);

/// Adds the body's pairs to `live` or `sensing`, so that the narrow phase looks at them.
void tw_activate_pairs(tw_sim *sim, uint32_t body);

/// Wakes each dynamic body that joints and islands connect to one that is awake.
void tw_spread_waking(tw_sim *sim, const tw_joint_jobs *joints);

/// Puts the islands that have come to rest to sleep. `awake` is in the solver's order.
void tw_sleep_islands(tw_sim *sim, tw_slots awake, const tw_joint_jobs *joints);

// ---- joints.c, joint_index.c -------------------------------------------------------------------

/// Takes in changes to joints, and lists those that can hold. A joint has no record: its component
/// keeps its impulses.
tw_joint_jobs tw_sync_joints(tw_sim *sim);

/// Wakes what is joined to something awake, and keeps only the joints that have a body awake.
void tw_wake_joints(tw_sim *sim, tw_joint_jobs *joints);

/// Removes each joint whose force has passed its `break_force`, with an event.
void tw_break_joints(tw_sim *sim, const tw_joint_jobs *joints);

/// Whether a joint keeps two bodies from colliding.
bool tw_are_kept_apart(const tw_sim *sim, uint32_t body, uint32_t other);

/// The joints that have an end on a body, in scratch memory.
tw_selection tw_joints_of(const tw_world *world, tw_entity body);

// ---- write_back.c ------------------------------------------------------------------------------

/// Writes the transforms and `tw_body` components of bodies that have moved.
void tw_write_back_bodies(tw_sim *sim, tw_slots bodies);

/// Writes the transform of a body whose parent has moved, so that it keeps its place in the world.
void tw_write_back_child(tw_sim *sim, uint32_t body);
