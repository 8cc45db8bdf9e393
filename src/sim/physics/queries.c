// The public ray casts, shape casts and overlap tests. Each visits the obstacles along its path,
// and sorts what it finds, so that no result depends on the shape of a tree.
#include "base/context.h"
#include "sim/physics/obstacles.h"
#include <math.h>
#include <tickwork/physics/queries.h>

typedef struct query {
    tw_probe probe;
    bool is_ray, wants_all;
    tw_convex part;
    tw_pose from;
    tw_vec2 motion;
    float tolerance;
    tw_hit first;
    tw_hits all;
} query;

static bool sees(const tw_probe *probe, const tw_placed_shape *shape) {
    const tw_collider *collider = shape->collider;
    return (collider->layers & probe->mask) && (probe->sees_sensors || !collider->is_sensor) &&
           !(probe->skips_one_ways && collider->is_one_way) &&
           !tw_same(shape->entity, probe->ignore) && !tw_same(shape->body, probe->ignore);
}

static int by_collider(const void *a, const void *b, const void *user) {
    (void)user;
    uint32_t first = ((const tw_hit *)a)->collider.index;
    uint32_t second = ((const tw_hit *)b)->collider.index;
    return (first > second) - (first < second);
}

static int by_distance(const void *a, const void *b, const void *user) {
    const tw_hit *first = a, *second = b;
    if (first->fraction != second->fraction)
        return first->fraction < second->fraction ? -1 : 1;
    return by_collider(a, b, user);
}

static float visit_cast(const tw_placed_shape *shape, void *user) {
    query *work = user;
    if (!sees(&work->probe, shape))
        return work->first.fraction;
    tw_cast cast =
        work->is_ray
            ? tw_cast_ray_at(shape->convex, shape->pose, work->from.position, work->motion)
            : tw_cast_at_obstacle(shape, &work->part, work->from, work->motion, 0, work->tolerance);
    if (!cast.is_hit || (shape->collider->is_one_way && tw_dot(cast.normal, shape->up) < 0.5f))
        return work->first.fraction;
    tw_hit hit = {true,
                  shape->body,
                  shape->entity,
                  cast.point,
                  cast.normal,
                  cast.fraction,
                  tw_vec2_add_scaled(work->from.position, work->motion, cast.fraction)};
    if (work->wants_all)
        *TW_SCRATCH_PUSH(work->all) = hit;
    else if (!work->first.is_hit || by_distance(&hit, &work->first, NULL) < 0)
        work->first = hit;
    return work->first.fraction;
}

/// An overlap is of a whole body, so the body stands for the collider too.
static float visit_overlap(const tw_placed_shape *shape, void *user) {
    query *work = user;
    bool is_last =
        work->all.count > 0 && tw_same(work->all.items[work->all.count - 1].entity, shape->body);
    if (!is_last && sees(&work->probe, shape) &&
        tw_gap_between(shape->convex, shape->pose, &work->part, work->from) <= 0)
        *TW_SCRATCH_PUSH(work->all) = (tw_hit){.entity = shape->body, .collider = shape->body};
    return 1;
}

/// Checks a query's arguments and runs it. With no shape, it is of a ray or a point. `name` is for
/// messages.
static query run(const tw_world *world, const char *name, const tw_shape *shape, tw_vec2 from,
                 tw_vec2 to, tw_probe probe, tw_shape_visitor *visit, bool wants_all) {
    query work = {probe, !shape, wants_all, {.count = 1}, .first = {.fraction = 1, .position = to}};
    tw_failure failure = {"is a chain, which a query cannot have"};
    if (shape && (!tw_shape_check(shape, &failure) || shape->kind >= TW_SHAPE_CHAIN)) {
        tw_mistake("physics", "%s finds nothing: its shape %s", name, failure.text);
        return work;
    }
    work.motion = tw_vec2_sub(to, from);
    if (!isfinite(tw_dot(from, from) + tw_dot(work.motion, work.motion) + probe.angle)) {
        tw_mistake("physics", "%s finds nothing: it was given a NaN or a number too large", name);
        return work;
    }
    if (!tw_context_for(name, TW_IN_ANY))
        return work;
    if (shape)
        work.part = tw_shape_part(shape, 0, tw_pose_at(tw_xy(0, 0)));
    work.from = (tw_pose){from, tw_direction(probe.angle)};
    work.tolerance = tw_physics_settings(world).pixels_per_meter / 4000;
    tw_visit_obstacles(world,
                       tw_bounds_grown(tw_convex_bounds(&work.part, work.from), work.tolerance),
                       work.motion, visit, &work);
    return work;
}

tw_hit tw_cast_ray_with(const tw_world *world, tw_vec2 from, tw_vec2 to, tw_probe probe) {
    return run(world, "tw_cast_ray", NULL, from, to, probe, visit_cast, false).first;
}

tw_hit tw_cast_shape_with(const tw_world *world, tw_shape shape, tw_vec2 from, tw_vec2 to,
                          tw_probe probe) {
    return run(world, "tw_cast_shape", &shape, from, to, probe, visit_cast, false).first;
}

/// Sorts the hits by collider, and keeps the first of each.
static tw_hits sort_unique(tw_hits hits) {
    tw_sort(hits.items, hits.count, by_collider, NULL);
    int count = 0;
    for (int i = 0; i < hits.count; i++)
        if (count == 0 || by_collider(&hits.items[count - 1], &hits.items[i], NULL) != 0)
            hits.items[count++] = hits.items[i];
    return (tw_hits){hits.items, count};
}

tw_hits tw_cast_ray_all_with(const tw_world *world, tw_vec2 from, tw_vec2 to, tw_probe probe) {
    tw_hits hits = run(world, "tw_cast_ray_all", NULL, from, to, probe, visit_cast, true).all;
    tw_sort(hits.items, hits.count, by_distance, NULL);
    hits = sort_unique(hits);
    tw_sort(hits.items, hits.count, by_distance, NULL);
    return hits;
}

static tw_selection overlapping(const tw_world *world, const char *name, const tw_shape *shape,
                                tw_vec2 at, tw_probe probe) {
    tw_hits hits = sort_unique(run(world, name, shape, at, at, probe, visit_overlap, true).all);
    tw_selection found = {tw_scratch(tw_entity, hits.count), hits.count};
    for (int i = 0; i < hits.count; i++)
        found.entities[i] = hits.items[i].entity;
    return found;
}

tw_selection tw_at_point_with(const tw_world *world, tw_vec2 point, tw_probe probe) {
    return overlapping(world, "tw_at_point", NULL, point, probe);
}

tw_selection tw_in_rect_with(const tw_world *world, tw_rect rect, tw_probe probe) {
    // A rectangle that is being dragged out starts with no size.
    const float least = 0.01f;
    tw_shape box = tw_box(tw_max(tw_abs(rect.width), least), tw_max(tw_abs(rect.height), least));
    return overlapping(world, "tw_in_rect", &box,
                       tw_xy(rect.x + rect.width / 2, rect.y + rect.height / 2), probe);
}

tw_selection tw_in_shape_with(const tw_world *world, tw_shape shape, tw_vec2 position,
                              tw_probe probe) {
    return overlapping(world, "tw_in_shape", &shape, position, probe);
}
