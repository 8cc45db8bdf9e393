#include "sim/physics/character/character.h"
#include "sim/physics/geometry/internal.h"

static bool blocks(const tw_walker *walker, const tw_placed_shape *shape) {
    const tw_collider *own = walker->collider, *other = shape->collider;
    return !other->is_sensor && (own->mask & other->layers) && (other->mask & own->layers) &&
           (own->group == 0 || own->group != other->group) &&
           !(other->is_one_way && walker->mover->drops_through) &&
           !tw_same(shape->body, walker->entity) && !tw_same(shape->body, walker->ignored) &&
           (tw_is_none(walker->only) || tw_same(shape->body, walker->only));
}

float tw_walker_height_of(const tw_walker *walker, tw_vec2 position, tw_vec2 point) {
    const tw_convex *part = &walker->part;
    tw_vec2 up = tw_unturned(walker->pose.turn, walker->up);
    tw_vec2 lowest = part->points[tw_farthest(part->points, part->count, tw_negated(up))];
    return tw_dot(tw_vec2_sub(point, position), walker->up) - tw_dot(lowest, up) + part->radius;
}

/// Of the shape's sides that pass through `point`, the normal of the one that most faces `way`.
static tw_vec2 side_at(const tw_walker *walker, const tw_placed_shape *shape, tw_vec2 point,
                       tw_vec2 way) {
    const tw_convex *part = shape->convex;
    tw_vec2 best = {0, 0}, own = tw_pose_within(shape->pose, point);
    for (int i = 0; part->count > 1 && i < (part->is_one_sided ? 1 : part->count); i++) {
        tw_vec2 normal = tw_turned(shape->pose.turn, part->normals[i]);
        if (tw_abs(tw_height_over(part, i, own) - part->radius) < walker->skin &&
            tw_dot(normal, way) > tw_dot(best, way))
            best = normal;
    }
    return best;
}

/// A round foot meets a ledge at a slant, but can stand on it as on a step.
static tw_vec2 footing_at(const tw_walker *walker, const tw_placed_shape *shape, tw_cast cast,
                          tw_vec2 position) {
    float upward = tw_dot(cast.normal, walker->up);
    if (upward >= walker->min_upward)
        return cast.normal;
    tw_vec2 side = side_at(walker, shape, cast.point, walker->up);
    bool is_low = tw_walker_height_of(walker, position, cast.point) <= walker->mover->step_height;
    return upward > 0.1f && is_low && tw_dot(side, walker->up) >= walker->min_upward ? side
                                                                                     : tw_xy(0, 0);
}

/// Whether a contact is with the top of a one-way shape, and not with a corner of it.
static bool is_on_top(const tw_walker *walker, const tw_placed_shape *shape, tw_vec2 point,
                      tw_vec2 normal) {
    return tw_dot(normal, shape->up) > 0.5f &&
           (shape->convex->radius > 0 || tw_dot(normal, shape->up) > 0.999f ||
            tw_dot(side_at(walker, shape, point, normal), normal) > 0.999f);
}

typedef struct casting {
    const tw_walker *walker;
    tw_pose from;
    tw_vec2 motion;
    tw_bump first;
} casting;

static float visit_cast(const tw_placed_shape *shape, void *user) {
    casting *work = user;
    const tw_walker *walker = work->walker;
    bool is_one_way = shape->collider->is_one_way;
    if (!blocks(walker, shape) ||
        (is_one_way &&
         tw_gap_between(shape->convex, shape->pose, &walker->part, work->from).distance <= 0))
        return work->first.fraction;
    tw_cast cast = tw_cast_at_obstacle(shape, &walker->part, work->from, work->motion,
                                       walker->skin / 2, walker->skin / 16);
    if (!cast.is_hit || (work->first.is_hit && cast.fraction >= work->first.fraction) ||
        (is_one_way && !is_on_top(walker, shape, cast.point, cast.normal)))
        return work->first.fraction;
    tw_vec2 position = tw_vec2_add_scaled(work->from.position, work->motion, cast.fraction);
    work->first = (tw_bump){true,
                            cast.fraction,
                            cast.point,
                            cast.normal,
                            footing_at(walker, shape, cast, position),
                            shape->body,
                            shape->kind == TW_DYNAMIC};
    return cast.fraction;
}

tw_bump tw_walker_cast(const tw_walker *walker, tw_vec2 from, tw_vec2 motion) {
    casting work = {walker, {from, walker->pose.turn}, motion, {.fraction = 1}};
    tw_visit_indexed_obstacles(
        walker->world, walker->grids,
        tw_bounds_grown(tw_convex_bounds(&walker->part, work.from), walker->skin), motion,
        visit_cast, &work);
    if (work.first.is_hit)
        work.first.fraction -= walker->skin / 2 / tw_max(-tw_dot(motion, work.first.normal), 1e-9f);
    return work.first;
}

// ---- Getting clear -----------------------------------------------------------------------------

typedef struct overlap {
    const tw_walker *walker;
    float separation;
    tw_vec2 normal;
    tw_entity body;
    tw_body_kind kind;
} overlap;

/// A one-way platform lifts only a mover whose feet it has passed in this step.
static bool has_risen_into(const tw_walker *walker, const tw_placed_shape *shape, tw_vec2 point,
                           tw_vec2 normal, float depth) {
    float rise = tw_dot(tw_velocity_at(walker->world, shape->body, point), normal);
    return is_on_top(walker, shape, tw_vec2_add_scaled(point, normal, depth / 2), normal) &&
           tw_dot(walker->mover->velocity, normal) <= tw_max(rise, 0) &&
           depth <= tw_max(rise, 0) * walker->delta + walker->skin / 2;
}

static float visit_overlap(const tw_placed_shape *shape, void *user) {
    overlap *work = user;
    const tw_walker *walker = work->walker;
    if (!blocks(walker, shape))
        return 1;
    tw_manifold contact = tw_collide(shape->convex, shape->pose, &walker->part, walker->pose,
                                     walker->skin, walker->skin / 4);
    // The solver takes a dynamic body out of the mover, unless the mover stands on it.
    if (shape->kind == TW_DYNAMIC && tw_dot(contact.normal, walker->up) < walker->min_upward)
        return 1;
    for (int i = 0; i < contact.count; i++) {
        float separation = contact.points[i].separation;
        tw_vec2 point = tw_vec2_add(shape->pose.position, contact.points[i].offset);
        if (separation < work->separation &&
            (!shape->collider->is_one_way ||
             has_risen_into(walker, shape, point, contact.normal, -separation)))
            *work = (overlap){walker, separation, contact.normal, shape->body, shape->kind};
    }
    return 1;
}

// The deepest goes first, which also takes it out of the neighbouring tiles that it grazes.
bool tw_walker_get_clear(tw_walker *walker) {
    for (int round = 0;; round++) {
        overlap deepest = {walker, .separation = 0.75f * walker->skin};
        tw_bounds bounds = tw_convex_bounds(&walker->part, walker->pose);
        tw_visit_indexed_obstacles(walker->world, walker->grids,
                                   tw_bounds_grown(bounds, walker->skin), tw_xy(0, 0),
                                   visit_overlap, &deepest);
        if (tw_is_none(deepest.body) || round == 6)
            return deepest.separation > -8 * walker->skin;
        tw_vec2 way = tw_vec2_scale(deepest.normal, walker->skin - deepest.separation);
        // What moves must not squeeze it through what does not.
        if (deepest.kind != TW_STATIC) {
            walker->ignored = deepest.body;
            tw_bump bump = tw_walker_cast(walker, walker->pose.position, way);
            walker->ignored = (tw_entity){0};
            way = tw_vec2_scale(way, tw_max(bump.fraction, 0));
        }
        walker->pose.position = tw_vec2_add(walker->pose.position, way);
    }
}
