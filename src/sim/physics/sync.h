// The stages of a physics step, by the file that holds them. step.c has their order.
#pragma once

#include "sim/physics/hierarchy.h"
#include "sim/physics/solver/joint_solver.h"
#include "sim/physics/state.h"
#include "sim/physics/world.h"
#include <tickwork/time.h>

/// Slots, in scratch memory.
typedef struct tw_slots {
    uint32_t *items;
    uint32_t count;
} tw_slots;

typedef struct tw_joint_jobs {
    tw_joint_job *items;
    tw_entity *entities;
    uint32_t (*bodies)[2]; ///< Their slots.
    uint32_t count;
} tw_joint_jobs;

/// A contact that is closing fast enough to bounce, and how fast at each point.
typedef struct tw_impact {
    uint32_t pair;
    float speeds[2];
    float rebound_speeds[2], rebound_impulses[2]; ///< Of what was played out before the solver ran.
} tw_impact;

typedef struct tw_impacts {
    tw_impact *items;
    uint32_t count;
} tw_impacts;

static inline tw_vec2 tw_spin_velocity(float spin, tw_vec2 arm) {
    return tw_xy(-spin * arm.y, spin * arm.x);
}

static inline float tw_wrap_angle(float angle) {
    return tw_abs(angle) > TW_PI ? tw_angle_between(0, angle) : angle;
}

// ---- step.c ------------------------------------------------------------------------------------

void tw_physics_step(tw_world *world);

// ---- faults.c: why a component is refused, or NULL. The text lasts for the step. ----------------

const char *tw_settings_fault(const tw_physics *settings);
const char *tw_body_fault(const tw_body *body, tw_transform in_world);
const char *tw_collider_fault(const tw_collider *collider, tw_pose on_body);
const char *tw_joint_fault(const tw_joint *joint);

/// Logs a fault, if there is one, and says whether there was.
bool tw_is_faulty(const tw_world *world, tw_entity entity, const char *what, const char *fault);

// ---- notice.c: bringing the records up to date with the components -----------------------------

void tw_notice_settings(tw_sim *sim, const tw_physics *settings, tw_entity holder);
void tw_notice_all(tw_sim *sim);

/// The same in the middle of a system, with what that has spawned, added and dropped.
void tw_notice_now(tw_sim *sim);

/// Says that the records are up to date. No system may be holding a pointer to a component.
void tw_forget_writes(const tw_sim *sim);

/// Notices the entity's `tw_body`, if it has one, and its transform.
void tw_notice_body(tw_sim *sim, tw_entity entity, const tw_inheritance *parent);

/// Notices one collider and its body, unless there is a fault, which may yet be mended.
void tw_notice_new_collider(tw_sim *sim, tw_entity entity);

// ---- bodies.c ----------------------------------------------------------------------------------

/// `parent` is only read if `copy` has one.
void tw_update_body(tw_sim *sim, uint32_t body, const tw_body_copy *copy,
                    const tw_inheritance *parent);
void tw_remove_body(tw_sim *sim, uint32_t body);

/// Where the body's copy says that it is.
tw_transform tw_noticed_transform(const tw_sim *sim, uint32_t body);
void tw_place_body(tw_body_record *body, tw_vec2 position, float angle);

/// Works out the masses that are out of date.
void tw_weigh_bodies(tw_sim *sim);

/// Takes in what the game did to the stirred bodies.
void tw_follow_stirred(tw_sim *sim);

/// Of a point of a body, in world space.
tw_vec2 tw_point_velocity(const tw_sim *sim, uint32_t body, tw_vec2 point);

// ---- colliders.c -------------------------------------------------------------------------------

void tw_update_collider(tw_sim *sim, uint32_t collider, uint32_t body, const tw_collider *now,
                        tw_pose pose);
void tw_remove_collider(tw_sim *sim, uint32_t collider);

/// The first of the collider's parts, or 0 if it has none.
uint32_t tw_first_part_of(const tw_sim *sim, uint32_t collider);

// ---- mass.c ------------------------------------------------------------------------------------

/// From the components of a dynamic body and its colliders, with the centre in the body's space.
tw_body_mass tw_local_mass(const tw_world *world, tw_entity entity, float meter);

// ---- pairs.c: the broad phase ------------------------------------------------------------------

/// Of the part in this slot.
void tw_add_leaf(tw_sim *sim, uint32_t slot);

/// Drops its pairs too.
void tw_remove_leaf(tw_sim *sim, uint32_t slot);

/// Keeps a body's parts inside their leaves, along with their path in this step.
void tw_fit_leaves(tw_sim *sim, uint32_t body);

/// Makes the pairs of the parts that have moved.
void tw_find_pairs(tw_sim *sim);

/// Drops the part's pairs that should no longer be, and has it look for new ones.
void tw_refilter(tw_sim *sim, uint32_t part);

bool tw_may_pair(const tw_sim *sim, uint32_t part, uint32_t other);
bool tw_leaves_overlap(const tw_sim *sim, uint32_t pair);

/// Ends its touch, and wakes what rested on it.
void tw_drop_pair(tw_sim *sim, uint32_t pair);

// ---- contacts.c, sensors.c: the narrow phase ---------------------------------------------------

tw_impacts tw_update_contacts(tw_sim *sim);
void tw_update_sensors(tw_sim *sim);

/// The way that the top of a part's collider faces, in world space.
tw_vec2 tw_up_of(const tw_sim *sim, uint32_t slot);

/// Whether a one-way part's top is what a normal out of it comes from.
bool tw_is_on_top(const tw_sim *sim, uint32_t part, tw_vec2 normal);

// ---- seams.c -----------------------------------------------------------------------------------

/// Whether the manifold is with a side or a corner that the ground next to it hides. The pair's
/// first part is not dynamic.
bool tw_is_at_seam(const tw_sim *sim, uint32_t pair, const tw_manifold *manifold);

/// Finds the normal of a contact that `part` has with ground from which `target` does not stand
/// out. `struck` is the normal where it strikes the target.
bool tw_find_flush_ground(const tw_sim *sim, uint32_t part, uint32_t target, tw_vec2 struck,
                          tw_vec2 *normal);

// ---- events.c ----------------------------------------------------------------------------------

/// A pair's entities; and the same with one of its points, or their middle for -1.
tw_contact tw_contact_between(const tw_sim *sim, uint32_t pair);
tw_contact tw_contact_at(const tw_sim *sim, uint32_t pair, int point);

/// How fast a pair's bodies close at a point.
float tw_closing_speed(const tw_sim *sim, uint32_t pair, tw_vec2 point, tw_vec2 normal);

void tw_begin_touch(tw_sim *sim, uint32_t pair, const tw_contact *contact);
void tw_end_touch(tw_sim *sim, uint32_t pair);

// ---- islands.c ---------------------------------------------------------------------------------

/// Wakes a body, if it can move, and its island.
void tw_wake(tw_sim *sim, uint32_t body);

/// Has the body's pairs looked at in this step.
void tw_alert_pairs(tw_sim *sim, uint32_t body);

/// Puts a body to sleep by itself.
void tw_lull(tw_sim *sim, uint32_t body);

/// Wakes each dynamic body that joints and islands connect to one that is awake.
void tw_spread_waking(tw_sim *sim, const tw_joint_jobs *joints);

/// Puts the islands that have come to rest to sleep. `awake` is in the solver's order.
void tw_lull_islands(tw_sim *sim, tw_slots awake, const tw_joint_jobs *joints);

// ---- joints.c ----------------------------------------------------------------------------------

/// Takes in changes to joints, and lists those that can hold.
tw_joint_jobs tw_notice_joints(tw_sim *sim);

/// Wakes what is joined to something awake, and keeps only the joints that have work.
void tw_wake_joints(tw_sim *sim, tw_joint_jobs *joints);

void tw_break_joints(tw_sim *sim, const tw_joint_jobs *joints);

bool tw_are_kept_apart(const tw_sim *sim, uint32_t body, uint32_t other);

// ---- joint_angles.c ----------------------------------------------------------------------------

/// Fills in their ends, once the bodies are in the solver.
void tw_load_joints(const tw_sim *sim, const tw_joint_jobs *joints);

/// Writes hinges' positions, once their bodies have moved.
void tw_count_turns(const tw_sim *sim, const tw_solver *solver, const tw_joint_jobs *joints);

// ---- joint_ends.c ------------------------------------------------------------------------------

bool tw_has_joints(const tw_world *world, tw_entity body);

/// Removes the joints of a body that is being removed.
void tw_remove_joints_of(tw_world *world, tw_entity body);

// ---- rebounds.c ---------------------------------------------------------------------------------

/// Changes the solver's velocities, and brings the impacts up to date with them.
void tw_play_rebounds(const tw_sim *sim, const tw_solver *solver, tw_slots awake,
                      tw_impacts *impacts);

// ---- colors.c, solve.c -------------------------------------------------------------------------

/// Sorts the contacts that have points into the solver's groups.
void tw_group_contacts(const tw_sim *sim, tw_solver *solver, uint32_t lanes);

/// Runs the substeps. `awake` gets the bodies in the solver's order, from its body 1 on.
tw_solver tw_solve(tw_sim *sim, tw_slots *awake, const tw_joint_jobs *joints, tw_impacts impacts);

// ---- motion.c ----------------------------------------------------------------------------------

/// A velocity, within the limits for this body.
tw_quad tw_limit_velocity(const tw_sim *sim, const tw_body_record *body, tw_quad velocity);

void tw_center_body(tw_body_record *record, tw_vec2 center, float angle);

/// Whether it is dynamic and has an outline that turning moves, which a sweep must follow.
static inline bool tw_is_turn_bounded(const tw_sim *sim, uint32_t body) {
    return tw_kind_of(sim, body) == TW_DYNAMIC && sim->bodies[body].reach > 0;
}

/// As much of the solver's turn as the body makes. A sweep cannot turn by half a turn.
static inline float tw_allowed_turn(const tw_sim *sim, uint32_t body, float turn) {
    return tw_is_turn_bounded(sim, body) ? tw_clamp(turn, -TW_PI / 2, TW_PI / 2) : turn;
}

/// Moves the bodies as the solver says, but not through anything static. Returns those that may
/// have passed through another that moves.
tw_slots tw_move_bodies(tw_sim *sim, const tw_solver *solver, tw_slots awake);

/// Writes the bodies' components.
void tw_publish_bodies(tw_sim *sim, tw_slots awake);

/// The same for the transform of one that has a parent, which may have moved.
void tw_publish_child(tw_sim *sim, uint32_t body);

// ---- sweeps.c ----------------------------------------------------------------------------------

/// How the body moved in this step.
tw_sweep tw_sweep_of(const tw_sim *sim, uint32_t body);

/// No point of the sweep's body went farther than this by turning.
float tw_swing_of(const tw_sweep *sweep, float reach);

/// No point of one body went farther than this as seen from the other.
float tw_relative_travel(const tw_sim *sim, uint32_t body, uint32_t other);

/// Where one part first runs into another within this step.
typedef struct tw_strike {
    tw_cast cast; ///< Its fraction is 1 until something is hit.
    uint32_t body, target;
    bool is_deep; ///< The part was well into the target before this step.
} tw_strike;

/// So shallow an overlap that a contact can mend it. A body that skims the ground is not held up.
static inline float tw_graze_of(const tw_part *part) {
    return part->thickness / 4;
}

/// Updates `first` if `part` strikes `target` before that, and would end up more than `graze` deep.
void tw_sweep_part(const tw_sim *sim, uint32_t part, uint32_t target, float graze,
                   tw_strike *first);

/// Puts a body back to where it was at a fraction of its sweep.
void tw_take_back(const tw_sim *sim, uint32_t body, float fraction);

/// Stops the bodies of a deep strike from closing, as their contacts have failed to.
void tw_arrest(const tw_sim *sim, const tw_strike *strike);

/// Takes a fast body back to where it first hits something static, and says whether it did.
bool tw_stop_short(const tw_sim *sim, uint32_t body);

// ---- encounters.c ------------------------------------------------------------------------------

/// Keeps `fast` bodies from passing through other bodies. Returns the sleepers that they shoved,
/// which are still to be woken.
tw_slots tw_settle_encounters(tw_sim *sim, tw_slots fast);

// ---- mover_paths.c -----------------------------------------------------------------------------

/// Has sensors look along the way that each mover went after the last physics step.
void tw_trace_movers(tw_sim *sim);

// ---- tile_sweeps.c -----------------------------------------------------------------------------

/// Takes back the bodies that went into a static grid where it had no patch.
void tw_stop_at_tiles(tw_sim *sim, tw_slots awake);
