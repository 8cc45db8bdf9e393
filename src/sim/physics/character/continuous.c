// Continuous collision for characters: fast platforms against movers, and fast movers against
// sensors. Movers and the physics step take turns, so each must be told of the path that the other
// has taken.
#include "sim/physics/character/character.h"
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"

/// A mover stops at other movers, so none sweeps through one.
static bool is_moving_platform(const tw_sim *sim, uint32_t body) {
    return tw_kind_of(sim, body) == TW_KINEMATIC && tw_has_moved(sim, body) &&
           !tw_has(sim->world, sim->body_copies[body].entity, tw_mover);
}

float tw_platform_travel(const tw_world *world) {
    tw_sim sim;
    if (!tw_sim_find(world, &sim))
        return 0;
    float farthest = 0;
    TW_EACH_SLOT(sim.awake, body)
        if (is_moving_platform(&sim, body))
            farthest = tw_max(farthest, tw_relative_travel(&sim, body, 0));
    return farthest;
}

typedef struct yielding {
    tw_character *self;
    tw_sim sim;
    tw_entity ridden;
    float thickness;
    tw_entity last; ///< A body's shapes tend to come together.
} yielding;

static void yield_to(yielding *work, tw_entity entity) {
    tw_character *self = work->self;
    uint32_t body = tw_body_slot(&work->sim, entity);
    if (tw_same(entity, work->last) || tw_same(entity, work->ridden) ||
        !is_moving_platform(&work->sim, body))
        return;
    work->last = entity;
    // As the body sees it, the character has come from where it would be had it been carried along.
    tw_sweep sweep = tw_sweep_of(&work->sim, body);
    tw_vec2 from = tw_pose_point(work->sim.bodies[body].pose,
                                 tw_pose_within(tw_sweep_pose(&sweep, 0), self->pose.position));
    tw_vec2 motion = tw_vec2_sub(self->pose.position, from);
    // Depenetration mends a shallower overlap.
    if (tw_length(motion) < work->thickness / 2)
        return;
    self->only = entity;
    tw_character_hit hit = tw_character_cast(self, from, motion);
    self->only = (tw_entity){0};
    if (!hit.is_hit)
        return;
    float depth = -tw_dot(motion, hit.normal) * (1 - tw_max(hit.fraction, 0));
    tw_vec2 push = tw_vec2_scale(hit.normal, depth);
    self->ignored = entity;
    float free = tw_max(tw_character_cast(self, self->pose.position, push).fraction, 0);
    self->ignored = (tw_entity){0};
    self->pose.position = tw_vec2_add_scaled(self->pose.position, push, free);
}

static float visit_platform(const tw_placed_shape *shape, void *user) {
    if (shape->kind == TW_KINEMATIC && !shape->collider->is_sensor)
        yield_to(user, shape->body);
    return 1;
}

void tw_character_yield(tw_character *self, float platform_travel, tw_entity ridden) {
    yielding work = {.self = self, .ridden = ridden};
    if (platform_travel == 0)
        return;
    work.thickness = tw_convex_inner_reach(&self->part, tw_centroid(&self->part));
    if (platform_travel < work.thickness / 2 || !tw_sim_find(self->world, &work.sim))
        return;
    // Leaves cover their bodies' paths. A grid has leaves only near bodies, and may have none here.
    tw_bounds bounds = tw_convex_bounds(&self->part, self->pose);
    tw_physics_visit_path(self->world, bounds, tw_xy(0, 0), visit_platform, &work);
    for (tw_tree_search search = tw_find_grids(self->grids, bounds, tw_xy(0, 0));
         tw_tree_next(&search);)
        yield_to(&work, self->grids->items[search.item].entity);
}

void tw_character_finish(const tw_character *self, tw_vec2 start) {
    self->mover->moved_from_ = start;
    self->mover->moved_to_ = self->pose.position;
    tw_sim sim;
    if (tw_distance(start, self->pose.position) == 0 || !tw_sim_find(self->world, &sim))
        return;
    tw_hierarchy hierarchy = tw_hierarchy_begin_near(self->world, self->entity);
    tw_sync_body(&sim, self->entity, tw_hierarchy_parent(&hierarchy, self->entity));
    tw_fit_leaves(&sim, tw_body_slot(&sim, self->entity));
}

void tw_trace_movers(tw_sim *sim) {
    if (sim->state->sensor_count == 0)
        return;
    TW_EACH(sim->world, (tw_entity, entity), (const tw_mover, mover)) {
        uint32_t body = tw_body_slot(sim, entity);
        tw_body_record *record = &sim->bodies[body];
        // If this step's path starts anywhere else, the game has put it there since.
        if (!record->is_active || !tw_has_moved(sim, body) ||
            !(tw_distance(record->center_before, mover->moved_to_) < TW_SLOP * sim->meter) ||
            !(tw_distance(mover->moved_from_, mover->moved_to_) < TW_MAX_SPEED * sim->meter))
            continue;
        record->center_before = mover->moved_from_;
        tw_fit_leaves(sim, body);
        tw_activate_pairs(sim, body);
    }
}
