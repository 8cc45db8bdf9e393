// A character's collision queries: casting its shape along a motion, and depenetration.
#include "sim/physics/character/character.h"
#include "sim/physics/geometry/internal.h"

static bool blocks(const tw_character *self, const tw_placed_shape *shape) {
    const tw_collider *own = self->collider, *other = shape->collider;
    return !other->is_sensor && (own->mask & other->layers) && (other->mask & own->layers) &&
           (own->group == 0 || own->group != other->group) &&
           !(other->is_one_way && self->mover->drops_through) &&
           !tw_same(shape->body, self->entity) && !tw_same(shape->body, self->ignored) &&
           (tw_is_none(self->only) || tw_same(shape->body, self->only));
}

float tw_character_height_of(const tw_character *self, tw_vec2 position, tw_vec2 point) {
    const tw_convex *part = &self->part;
    tw_vec2 up = tw_unturned(self->pose.turn, self->up);
    tw_vec2 lowest = part->points[tw_farthest(part->points, part->count, tw_negated(up))];
    return tw_dot(tw_vec2_sub(point, position), self->up) - tw_dot(lowest, up) + part->radius;
}

/// Of the shape's sides that pass through `point`, the normal of the one that most faces `way`.
static tw_vec2 side_at(const tw_character *self, const tw_placed_shape *shape, tw_vec2 point,
                       tw_vec2 way) {
    const tw_convex *part = shape->convex;
    tw_vec2 best = {0, 0}, own = tw_pose_within(shape->pose, point);
    for (int i = 0; part->count > 1 && i < (part->is_one_sided ? 1 : part->count); i++) {
        tw_vec2 normal = tw_turned(shape->pose.turn, part->normals[i]);
        if (tw_abs(tw_height_over(part, i, own) - part->radius) < self->skin &&
            tw_dot(normal, way) > tw_dot(best, way))
            best = normal;
    }
    return best;
}

/// The normal of the ground to stand on at a hit, or zero. A round foot meets a ledge at a slant,
/// but can stand on it as on a step.
static tw_vec2 footing_at(const tw_character *self, const tw_placed_shape *shape, tw_cast cast,
                          tw_vec2 position) {
    float upward = tw_dot(cast.normal, self->up);
    if (upward >= self->min_upward)
        return cast.normal;
    tw_vec2 side = side_at(self, shape, cast.point, self->up);
    bool is_low = tw_character_height_of(self, position, cast.point) <= self->mover->step_height;
    return upward > 0.1f && is_low && tw_dot(side, self->up) >= self->min_upward ? side
                                                                                 : tw_xy(0, 0);
}

/// Whether a contact is with the top of a one-way shape, and not with a corner of it.
static bool is_on_top(const tw_character *self, const tw_placed_shape *shape, tw_vec2 point,
                      tw_vec2 normal) {
    return tw_dot(normal, shape->up) > 0.5f &&
           (shape->convex->radius > 0 || tw_dot(normal, shape->up) > 0.999f ||
            tw_dot(side_at(self, shape, point, normal), normal) > 0.999f);
}

typedef struct casting {
    const tw_character *self;
    tw_pose from;
    tw_vec2 motion;
    tw_character_hit first;
} casting;

static float visit_cast(const tw_placed_shape *shape, void *user) {
    casting *work = user;
    const tw_character *self = work->self;
    bool is_one_way = shape->collider->is_one_way;
    if (!blocks(self, shape) ||
        (is_one_way && tw_gap_between(shape->convex, shape->pose, &self->part, work->from) <= 0))
        return work->first.fraction;
    tw_cast cast = tw_cast_at_obstacle(shape, &self->part, work->from, work->motion, self->skin / 2,
                                       self->skin / 16);
    if (!cast.is_hit || (work->first.is_hit && cast.fraction >= work->first.fraction) ||
        (is_one_way && !is_on_top(self, shape, cast.point, cast.normal)))
        return work->first.fraction;
    tw_vec2 position = tw_vec2_add_scaled(work->from.position, work->motion, cast.fraction);
    work->first = (tw_character_hit){true,
                                     cast.fraction,
                                     cast.point,
                                     cast.normal,
                                     footing_at(self, shape, cast, position),
                                     shape->body,
                                     shape->kind == TW_DYNAMIC};
    return cast.fraction;
}

tw_character_hit tw_character_cast(const tw_character *self, tw_vec2 from, tw_vec2 motion) {
    casting work = {self, {from, self->pose.turn}, motion, {.fraction = 1}};
    tw_visit_indexed_obstacles(
        self->world, self->grids,
        tw_bounds_grown(tw_convex_bounds(&self->part, work.from), self->skin), motion, visit_cast,
        &work);
    // The cast stopped half a skin away. Back off along the motion until that is a whole one.
    if (work.first.is_hit)
        work.first.fraction -= self->skin / 2 / tw_max(-tw_dot(motion, work.first.normal), 1e-9f);
    return work.first;
}

typedef struct overlap {
    const tw_character *self;
    float separation;
    tw_vec2 normal;
    tw_entity body;
    tw_body_kind kind;
} overlap;

/// A one-way platform lifts only a mover whose feet it has passed in this step.
static bool has_risen_into(const tw_character *self, const tw_placed_shape *shape, tw_vec2 point,
                           tw_vec2 normal, float depth) {
    float rise = tw_dot(tw_velocity_at(self->world, shape->body, point), normal);
    return is_on_top(self, shape, tw_vec2_add_scaled(point, normal, depth / 2), normal) &&
           tw_dot(self->mover->velocity, normal) <= tw_max(rise, 0) &&
           depth <= tw_max(rise, 0) * self->delta + self->skin / 2;
}

static float visit_overlap(const tw_placed_shape *shape, void *user) {
    overlap *work = user;
    const tw_character *self = work->self;
    if (!blocks(self, shape))
        return 1;
    tw_manifold contact =
        tw_collide(shape->convex, shape->pose, &self->part, self->pose, self->skin, self->skin / 4);
    // The solver takes a dynamic body out of the mover, unless the mover stands on it.
    if (shape->kind == TW_DYNAMIC && tw_dot(contact.normal, self->up) < self->min_upward)
        return 1;
    for (int i = 0; i < contact.count; i++) {
        float separation = contact.points[i].separation;
        tw_vec2 point = tw_vec2_add(shape->pose.position, contact.points[i].offset);
        if (separation < work->separation &&
            (!shape->collider->is_one_way ||
             has_risen_into(self, shape, point, contact.normal, -separation)))
            *work = (overlap){self, separation, contact.normal, shape->body, shape->kind};
    }
    return 1;
}

// The deepest overlap goes first, which also clears the neighbouring tiles that are only grazed.
bool tw_character_depenetrate(tw_character *self) {
    for (int round = 0;; round++) {
        overlap deepest = {self, .separation = 0.75f * self->skin};
        tw_bounds bounds = tw_convex_bounds(&self->part, self->pose);
        tw_visit_indexed_obstacles(self->world, self->grids, tw_bounds_grown(bounds, self->skin),
                                   tw_xy(0, 0), visit_overlap, &deepest);
        if (tw_is_none(deepest.body) || round == 6)
            return deepest.separation > -8 * self->skin;
        tw_vec2 way = tw_vec2_scale(deepest.normal, self->skin - deepest.separation);
        // What moves must not squeeze it through what does not.
        if (deepest.kind != TW_STATIC) {
            self->ignored = deepest.body;
            tw_character_hit hit = tw_character_cast(self, self->pose.position, way);
            self->ignored = (tw_entity){0};
            way = tw_vec2_scale(way, tw_max(hit.fraction, 0));
        }
        self->pose.position = tw_vec2_add(self->pose.position, way);
    }
}
