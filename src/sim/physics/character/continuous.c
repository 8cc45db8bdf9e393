// Fast movers against sensors, and fast platforms against movers. See mover_paths.h.
#include "sim/physics/character/mover_paths.h"

#include "sim/physics/sync.h"

// ---- Platforms' paths, for movers --------------------------------------------------------------

/// A mover stops at other movers, so none sweeps through one.
static bool is_traffic(const tw_sim *sim, uint32_t body) {
    return tw_kind_of(sim, body) == TW_KINEMATIC &&
           sim->bodies[body].moved_at == sim->state->step &&
           !tw_has(sim->world, sim->body_copies[body].entity, tw_mover);
}

tw_traffic tw_traffic_in(const tw_world *world) {
    tw_traffic traffic = {0};
    tw_sim sim;
    if (!tw_sim_find(world, &sim))
        return traffic;
    TW_EACH_SLOT(sim.awake, body)
        if (is_traffic(&sim, body))
            traffic.farthest = tw_max(traffic.farthest, tw_relative_travel(&sim, body, 0));
    return traffic;
}

typedef struct yielding {
    tw_walker *walker;
    tw_sim sim;
    tw_entity ridden;
    float thickness;
    tw_entity last; ///< A body's shapes tend to come together.
} yielding;

static void give_way_to(yielding *work, tw_entity entity) {
    tw_walker *walker = work->walker;
    uint32_t body = tw_body_slot(&work->sim, entity);
    if (tw_same(entity, work->last) || tw_same(entity, work->ridden) ||
        !is_traffic(&work->sim, body))
        return;
    work->last = entity;
    // As the body sees it, the walker has come from where it would be had it been carried along.
    tw_sweep sweep = tw_sweep_of(&work->sim, body);
    tw_vec2 from = tw_pose_point(work->sim.bodies[body].pose,
                                 tw_pose_within(tw_sweep_pose(&sweep, 0), walker->pose.position));
    tw_vec2 motion = tw_vec2_sub(walker->pose.position, from);
    // Getting clear mends a shallower overlap.
    if (tw_length(motion) < work->thickness / 2)
        return;
    walker->only = entity;
    tw_bump bump = tw_walker_cast(walker, from, motion);
    walker->only = (tw_entity){0};
    if (!bump.is_hit)
        return;
    float depth = -tw_dot(motion, bump.normal) * (1 - tw_max(bump.fraction, 0));
    tw_vec2 shove = tw_vec2_scale(bump.normal, depth);
    walker->ignored = entity;
    float free = tw_max(tw_walker_cast(walker, walker->pose.position, shove).fraction, 0);
    walker->ignored = (tw_entity){0};
    walker->pose.position = tw_vec2_add_scaled(walker->pose.position, shove, free);
}

static float visit_traffic(const tw_placed_shape *shape, void *user) {
    if (shape->kind == TW_KINEMATIC && !shape->collider->is_sensor)
        give_way_to(user, shape->body);
    return 1;
}

void tw_walker_give_way(tw_walker *walker, const tw_traffic *traffic, tw_entity ridden) {
    yielding work = {.walker = walker, .ridden = ridden};
    if (traffic->farthest == 0)
        return;
    work.thickness = tw_convex_inner_reach(&walker->part, tw_middle(&walker->part));
    if (traffic->farthest < work.thickness / 2 || !tw_sim_find(walker->world, &work.sim))
        return;
    // Leaves cover their bodies' paths. A grid has leaves only near bodies, and may have none here.
    tw_bounds bounds = tw_convex_bounds(&walker->part, walker->pose);
    tw_physics_visit_path(walker->world, bounds, tw_xy(0, 0), visit_traffic, &work);
    for (tw_tree_search search = tw_find_grids(walker->grids, bounds, tw_xy(0, 0));
         tw_tree_next(&search);)
        give_way_to(&work, walker->grids->items[search.item].entity);
}

// ---- Movers' paths, for physics ----------------------------------------------------------------

void tw_walker_finish(const tw_walker *walker, tw_vec2 start) {
    walker->mover->moved_from_ = start;
    walker->mover->moved_to_ = walker->pose.position;
    tw_sim sim;
    if (tw_distance(start, walker->pose.position) == 0 || !tw_sim_find(walker->world, &sim))
        return;
    tw_lineage lineage = tw_lineage_around(walker->world, walker->entity);
    tw_notice_body(&sim, walker->entity, tw_inheritance_above(&lineage, walker->entity));
    tw_fit_leaves(&sim, tw_body_slot(&sim, walker->entity));
}

void tw_trace_movers(tw_sim *sim) {
    if (sim->state->sensor_count == 0)
        return;
    TW_EACH(sim->world, (tw_entity, entity), (const tw_mover, mover)) {
        uint32_t body = tw_body_slot(sim, entity);
        tw_body_record *record = &sim->bodies[body];
        // If this step's path starts anywhere else, the game has put it there since.
        if (!record->is_active || record->moved_at != sim->state->step ||
            !(tw_distance(record->center_before, mover->moved_to_) < TW_SLOP * sim->meter) ||
            !(tw_distance(mover->moved_from_, mover->moved_to_) < TW_MAX_SPEED * sim->meter))
            continue;
        record->center_before = mover->moved_from_;
        tw_fit_leaves(sim, body);
        tw_alert_pairs(sim, body);
    }
}
