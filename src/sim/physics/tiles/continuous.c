// Continuous collision against a grid's cells. Patches are laid along the way that a body was going
// before the step. A force, a joint, an impact or a ramp can send it far from them within the step,
// and then the cells themselves must stop it.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/obstacles.h"
#include "sim/physics/sync.h"
#include <float.h>

typedef struct part_sweep {
    const tw_sim *sim;
    const tw_part *part;
    const tw_collider *collider;
    tw_sweep sweep;
    tw_vec2 from, motion; ///< Of the part's centre.
    float fraction;       ///< Of the sweep, that is free.
} part_sweep;

static bool blocks(const part_sweep *it, const tw_placed_shape *cell) {
    return cell->collider->shape.kind == TW_SHAPE_NONE && cell->kind == TW_STATIC &&
           (cell->collider->layers & it->collider->mask) &&
           (it->collider->layers & cell->collider->mask) &&
           !tw_are_kept_apart(it->sim, it->part->body, tw_body_slot(it->sim, cell->body));
}

// Only a cell that the centre would enter counts, or a body that skims a floor would catch on one.
static float visit_cell(const tw_placed_shape *cell, void *user) {
    part_sweep *it = user;
    if (!blocks(it, cell))
        return 1;
    tw_cast ray = tw_cast_ray_at(cell->convex, cell->pose, it->from, it->motion);
    if (!ray.is_hit || (cell->collider->is_one_way && tw_dot(ray.normal, cell->up) < 0.5f))
        return 1;
    const tw_sweep still = {.from = cell->pose.position,
                            .to = cell->pose.position,
                            .turn_from = cell->pose.turn,
                            .turn_to = cell->pose.turn};
    tw_cast cast = tw_time_of_impact(cell->convex, &still, &it->part->convex, &it->sweep,
                                     it->fraction, TW_SLOP * it->sim->meter);
    if (!cast.is_hit || cast.fraction == 0)
        return 1;
    it->fraction = cast.fraction;
    return ray.fraction;
}

static void stop_body(tw_sim *sim, const tw_grid_index *grids, uint32_t body) {
    part_sweep it = {.sim = sim, .sweep = tw_sweep_of(sim, body), .fraction = 1};
    tw_body_record *record = &sim->bodies[body];
    TW_EACH_PART(sim, body, part) {
        it.part = &sim->parts[part];
        it.collider = tw_collider_of(sim, part);
        it.from = tw_pose_point(tw_sweep_pose(&it.sweep, 0), it.part->center);
        it.motion = tw_vec2_sub(tw_pose_point(record->pose, it.part->center), it.from);
        if (!it.collider->is_sensor)
            tw_visit_indexed_obstacles(sim->world, grids, (tw_bounds){it.from, it.from}, it.motion,
                                       visit_cell, &it);
    }
    if (it.fraction == 1)
        return;
    tw_rewind_body(sim, body, it.fraction);
    tw_fit_leaves(sim, body);
}

void tw_stop_at_tiles(tw_sim *sim, tw_slots awake) {
    float cell = FLT_MAX;
    TW_EACH(sim->world, (const tw_tile_grid, grid))
        cell = tw_min(tw_max(grid->cell_size.x, grid->cell_size.y), cell);
    tw_grid_index grids = {0};
    for (uint32_t i = 0; cell < FLT_MAX && i < awake.count; i++) {
        const tw_body_record *record = &sim->bodies[awake.items[i]];
        // Patches reach farther than this in every direction.
        if (tw_kind_of(sim, awake.items[i]) != TW_DYNAMIC ||
            !(tw_distance(record->center_before, record->center) > 2 * cell))
            continue;
        if (grids.count == 0)
            grids = tw_grid_index_of(sim->world);
        stop_body(sim, &grids, awake.items[i]);
    }
}
