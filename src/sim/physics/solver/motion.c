// Moving the bodies as the solver says, and writing their components.
#include "sim/ecs/archetypes.h"
#include "sim/physics/sync.h"
#include <math.h>

tw_quad tw_limit_velocity(const tw_sim *sim, const tw_body_record *body, tw_quad velocity) {
    float most_turn = body->inverse_inertia == 0 ? 0 : body->reach > 0 ? TW_MAX_TURN : 4 * TW_PI;
    if (fabsf(velocity.angle) * sim->delta > most_turn)
        velocity.angle = copysignf(most_turn / sim->delta, velocity.angle);
    float excess = tw_max(fabsf(velocity.x), fabsf(velocity.y));
    if (excess > TW_MAX_SPEED * sim->meter) {
        velocity.x *= TW_MAX_SPEED * sim->meter / excess;
        velocity.y *= TW_MAX_SPEED * sim->meter / excess;
    }
    return velocity;
}

void tw_center_body(tw_body_record *record, tw_vec2 center, float angle) {
    angle = tw_wrap_angle(angle);
    if (angle != record->angle)
        record->pose.turn = tw_direction(angle);
    record->angle = angle;
    record->center = center;
    record->pose.position = tw_vec2_sub(center, tw_turned(record->pose.turn, record->local_center));
}

/// No point of the body's outline goes farther than this.
static inline float distance_of(const tw_body_record *record, tw_quad move) {
    return fabsf(move.x) + fabsf(move.y) + fabsf(move.angle) * record->reach;
}

static void note_travel(tw_sim *sim, uint32_t body, tw_quad move) {
    const tw_body_record *record = &sim->bodies[body];
    const tw_body *own = &sim->body_copies[body].body;
    // A small body's manifolds must not grow stale in their angle either.
    float distance =
        distance_of(record, move) +
        (record->reach > 0 ? fabsf(move.angle) * TW_REUSE_DISTANCE * 25 * sim->meter : 0);
    float reuses = distance / (TW_REUSE_DISTANCE * sim->meter);
    reuses = reuses < 1000 ? reuses : 1000; // Unlike `tw_min`, for a NaN too.
    sim->marks[body].travel += (uint32_t)(reuses * TW_REUSE_TRAVEL) + 1;
    // Impacts are only looked for in new manifolds.
    float speed = distance_of(record, (tw_quad){own->velocity.x, own->velocity.y, own->spin, 0});
    if (speed > TW_IMPACT_SPEED / 2 * sim->meter)
        tw_expire_manifolds(sim, body);
    if (sim->marks[body].travel - record->bounds_due < UINT32_MAX / 2)
        tw_fit_leaves(sim, body);
}

static void move_kinematic(tw_sim *sim, uint32_t body, tw_quad move) {
    tw_body_record *record = &sim->bodies[body];
    const tw_body *own = &sim->body_copies[body].body;
    // From where the game put it, so that no rounding in the solver shows in its transform.
    tw_transform at = tw_noticed_transform(sim, body);
    tw_place_body(record, tw_vec2_add_scaled(at.position, own->velocity, sim->delta),
                  at.angle + own->spin * sim->delta);
    note_travel(sim, body, move);
}

static void finish_flight(tw_sim *sim, uint32_t body, tw_quad move) {
    tw_stop_short(sim, body);
    sim->bodies[body].bounds_due = sim->marks[body].travel;
    tw_expire_manifolds(sim, body);
    note_travel(sim, body, move);
}

static void note_rest(const tw_sim *sim, uint32_t body, tw_quad move) {
    tw_body_record *record = &sim->bodies[body];
    const tw_body *own = &sim->body_copies[body].body;
    float reach = tw_max(record->reach, tw_min(record->thickness, sim->meter));
    // Being pushed out of an overlap moves a body with no velocity.
    float speed = tw_max(fabsf(own->velocity.x) + fabsf(own->velocity.y) + fabsf(own->spin) * reach,
                         distance_of(record, move) / (2 * sim->delta));
    bool rests = speed < TW_REST_SPEED * sim->meter && !own->never_sleeps;
    record->rest_seconds = rests ? record->rest_seconds + sim->delta : 0;
}

/// Returns whether it might have passed through something.
static bool move_dynamic(tw_sim *sim, uint32_t body, tw_quad velocity, tw_quad move) {
    tw_body_record *record = &sim->bodies[body];
    tw_body *own = &sim->body_copies[body].body;
    velocity = tw_limit_velocity(sim, record, velocity);
    own->velocity = tw_xy(velocity.x, velocity.y);
    own->spin = velocity.angle;
    tw_center_body(record, tw_vec2_add(record->center, tw_xy(move.x, move.y)),
                   record->angle + tw_allowed_turn(sim, body, move.angle));
    if (!sim->state->settings.never_sleeps)
        note_rest(sim, body, move);
    bool was_pressed = record->is_pressed;
    record->is_pressed = false;
    return was_pressed || distance_of(record, move) > record->thickness / 2;
}

tw_slots tw_move_bodies(tw_sim *sim, const tw_solver *solver, tw_slots awake) {
    tw_slots fast = {.items = tw_sim_scratch(uint32_t, awake.count)};
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t body = awake.items[i];
        tw_body_record *record = &sim->bodies[body];
        tw_quad move = solver->moves[i + 1];
        record->center_before = record->center;
        record->turn_before = record->pose.turn;
        record->moved_at = sim->state->step;
        if (tw_kind_of(sim, body) == TW_KINEMATIC) {
            move_kinematic(sim, body, move);
            // Speculative contacts are enough for a slower one.
            if (distance_of(record, move) > TW_CONTACT_MARGIN * sim->meter)
                fast.items[fast.count++] = body;
        } else if (move_dynamic(sim, body, solver->velocities[i + 1], move) ||
                   sim->body_copies[body].body.is_bullet) {
            finish_flight(sim, body, move);
            fast.items[fast.count++] = body;
        } else {
            note_travel(sim, body, move);
        }
    }
    return fast;
}

// ---- Components --------------------------------------------------------------------------------

/// Sets the copy's transform, relative to the parent as last seen.
static void copy_child_pose(tw_body_copy *copy, const tw_body_record *record) {
    tw_transform *local = &copy->transform;
    tw_transform parent = record->parent;
    bool is_mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
    local->position = tw_motion_within(parent, tw_vec2_sub(record->pose.position, parent.position));
    local->angle = is_mirrored ? parent.angle - record->angle : record->angle - parent.angle;
}

static inline void copy_pose(tw_body_copy *copy, const tw_body_record *record) {
    if (copy->has_parent) {
        copy_child_pose(copy, record);
        return;
    }
    copy->transform.position = record->pose.position;
    copy->transform.angle = record->angle;
}

void tw_publish_child(tw_sim *sim, uint32_t body) {
    tw_body_copy *copy = &sim->body_copies[body];
    copy_pose(copy, &sim->bodies[body]);
    tw_transform *transform = tw_get(sim->world, copy->entity, tw_transform);
    if (transform)
        *transform = copy->transform;
}

static void publish_below(tw_sim *sim, tw_entity entity, const tw_inheritance *parent) {
    uint32_t body = tw_body_slot(sim, entity);
    if (tw_is_none(parent->entity) || !sim->bodies[body].is_active ||
        tw_kind_of(sim, body) != TW_DYNAMIC)
        return;
    sim->bodies[body].parent = parent->transform;
    tw_publish_child(sim, body);
}

/// Ancestors go first, since a child's transform depends on theirs.
static void publish_children(tw_sim *sim) {
    tw_lineage lineage = tw_lineage_anew(sim->world);
    lineage.visit = publish_below;
    lineage.sim = sim;
    TW_EACH(sim->world, (tw_entity, entity), (const tw_body, body), TW_WITH(tw_parent))
        if (body->kind == TW_DYNAMIC)
            publish_below(sim, entity, tw_inheritance_above(&lineage, entity));
}

/// A kinematic body is awake for just as long as it moves. Returns whether it did so by itself.
static bool settle_kinematic(tw_sim *sim, uint32_t body) {
    const tw_body *own = &sim->body_copies[body].body;
    const tw_body_record *record = &sim->bodies[body];
    bool has_velocity = own->velocity.x != 0 || own->velocity.y != 0 || own->spin != 0;
    if (!has_velocity && record->drive.x == 0 && record->drive.y == 0 && record->drive_spin == 0)
        tw_lull(sim, body);
    return has_velocity;
}

void tw_publish_bodies(tw_sim *sim, tw_slots awake) {
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t body = awake.items[i];
        tw_body_copy *copy = &sim->body_copies[body];
        if (copy->body.kind == TW_DYNAMIC || settle_kinematic(sim, body))
            copy_pose(copy, &sim->bodies[body]);
        copy->body.force = tw_xy(0, 0);
        copy->body.torque = 0;
        copy->body.is_asleep = copy->body.kind == TW_DYNAMIC && !tw_is_awake(sim, body);

        // No game code has run since the sync, so the entity still has both components.
        *tw_get_unmarked(sim->world, copy->entity, tw_transform) = copy->transform;
        *tw_get_unmarked(sim->world, copy->entity, tw_body) = copy->body;
    }
    if (awake.count > 0)
        publish_children(sim);
}
