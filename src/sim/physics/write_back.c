// The end of a step: writes bodies' poses and velocities to their components. Each goes through
// physics' copy, so that the next sync finds the two equal.
#include "sim/ecs/archetypes.h"
#include "sim/physics/sync.h"

/// A child's transform is relative to its parent as last seen.
static inline void copy_pose(tw_body_copy *copy, const tw_body_record *record) {
    tw_transform *local = &copy->transform;
    local->position = record->pose.position;
    local->angle = record->angle;
    if (!copy->has_parent)
        return;
    tw_transform parent = record->parent;
    bool is_mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
    local->position = tw_motion_within(parent, tw_vec2_sub(local->position, parent.position));
    local->angle = is_mirrored ? parent.angle - local->angle : local->angle - parent.angle;
}

void tw_write_back_child(tw_sim *sim, uint32_t body) {
    tw_body_copy *copy = &sim->body_copies[body];
    copy_pose(copy, &sim->bodies[body]);
    tw_transform *transform = tw_get(sim->world, copy->entity, tw_transform);
    if (transform)
        *transform = copy->transform;
}

/// A dynamic child keeps its place in the world, so its transform is made anew from its parent's.
static void write_back_below(tw_sim *sim, tw_entity entity, const tw_hierarchy_node *parent) {
    uint32_t body = tw_body_slot(sim, entity);
    if (tw_is_none(parent->entity) || !tw_is_dynamic(sim, body))
        return;
    sim->bodies[body].parent = parent->transform;
    tw_write_back_child(sim, body);
}

/// A kinematic body is awake for just as long as it moves. Returns whether its own velocity moved
/// it, and not only the game, whose transform then stands as it is.
static bool finish_kinematic(tw_sim *sim, uint32_t body) {
    const tw_body *own = &sim->body_copies[body].body;
    const tw_body_record *record = &sim->bodies[body];
    bool has_velocity = own->velocity.x != 0 || own->velocity.y != 0 || own->spin != 0;
    if (!has_velocity && record->drive.x == 0 && record->drive.y == 0 && record->drive_spin == 0)
        tw_sleep_body(sim, body);
    return has_velocity;
}

void tw_write_back_bodies(tw_sim *sim, tw_slots bodies) {
    for (uint32_t i = 0; i < bodies.count; i++) {
        uint32_t body = bodies.items[i];
        tw_body_copy *copy = &sim->body_copies[body];
        if (copy->body.kind == TW_DYNAMIC || finish_kinematic(sim, body))
            copy_pose(copy, &sim->bodies[body]);
        copy->body.force = tw_xy(0, 0);
        copy->body.torque = 0;
        copy->body.is_asleep = copy->body.kind == TW_DYNAMIC && !tw_is_awake(sim, body);

        // No game code has run since the sync, so the entity still has both components.
        *tw_get_unmarked(sim->world, copy->entity, tw_transform) = copy->transform;
        *tw_get_unmarked(sim->world, copy->entity, tw_body) = copy->body;
    }
    if (bodies.count == 0)
        return;
    // Ancestors go first, since a child's transform depends on theirs.
    tw_hierarchy hierarchy = tw_hierarchy_begin(sim->world);
    hierarchy.visit = write_back_below;
    hierarchy.sim = sim;
    TW_EACH(sim->world, (tw_entity, entity), (const tw_body, body), TW_WITH(tw_parent))
        if (body->kind == TW_DYNAMIC)
            write_back_below(sim, entity, tw_hierarchy_parent(&hierarchy, entity));
}
