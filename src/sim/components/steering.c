// Steering behaviours, after Craig Reynolds. Each behaviour on an entity asks for a velocity, and
// `tw_steering` accelerates toward their weighted sum.
#include "sim/components/common.h"
#include "sim/physics/geometry/tree.h"

#include <math.h>

TW_ENGINE_COMPONENT(tw_steering, speed, acceleration);
TW_ENGINE_COMPONENT(tw_seek, target, point, weight);
TW_ENGINE_COMPONENT(tw_flee, target, point, radius, weight);
TW_ENGINE_COMPONENT(tw_arrive, target, point, radius, weight);
TW_ENGINE_COMPONENT(tw_wander, turn_speed, area, weight, heading_, curve_, has_begun_);
TW_ENGINE_COMPONENT(tw_separate, radius, weight);
TW_ENGINE_COMPONENT(tw_avoid, radius, look_ahead, weight);
TW_ENGINE_COMPONENT(tw_obstacle, radius);

TW_HOOKS(tw_seek, .needs = {TW_TYPE(tw_steering)});
TW_HOOKS(tw_flee, .needs = {TW_TYPE(tw_steering)});
TW_HOOKS(tw_arrive, .needs = {TW_TYPE(tw_steering)});
TW_HOOKS(tw_wander, .needs = {TW_TYPE(tw_steering)});
TW_HOOKS(tw_separate, .needs = {TW_TYPE(tw_steering)});
TW_HOOKS(tw_avoid, .needs = {TW_TYPE(tw_steering)});
TW_HOOKS(tw_obstacle, .needs = {TW_TYPE(tw_transform)});

// The last target that was looked up. A whole horde often has the same one.
typedef struct cached_target {
    tw_entity entity;
    tw_vec2 position;
    bool is_alive;
} cached_target;

// One entity, in world space, and what its behaviours have asked for so far.
typedef struct agent {
    const tw_world *world;
    cached_target *cache;
    tw_entity entity;
    tw_steering limits;
    tw_vec2 position, velocity;
    tw_vec2 wanted;
    bool is_asked;
} agent;

typedef struct circle {
    tw_entity entity;
    tw_vec2 center;
    float radius;
} circle;

/// The world's `tw_obstacle`s, in scratch memory.
typedef struct obstacles {
    circle *circles;
    int count;
    tw_tree tree;
    tw_tree_node *nodes; ///< NULL if it is quicker to look at them all.
    int *found; ///< Indices of circles: those of the last search, or all if there is no tree.
} obstacles;

static void ask(agent *self, tw_vec2 velocity, float weight) {
    self->wanted = tw_vec2_add_scaled(self->wanted, velocity, weight);
    self->is_asked |= weight != 0;
}

/// Asks for full speed along `direction`.
static void head(agent *self, tw_vec2 direction, float weight) {
    ask(self, tw_vec2_scale(tw_normalize(direction), self->limits.speed), weight);
}

// False if the target is gone.
static bool offset_to(const agent *self, tw_entity target, tw_vec2 point, tw_vec2 *offset) {
    *offset = tw_vec2_sub(point, self->position);
    if (tw_is_none(target))
        return true;
    if (!tw_same(target, self->cache->entity))
        *self->cache = (cached_target){target, tw_world_transform(self->world, target).position,
                                       tw_is_alive(self->world, target)};
    *offset = tw_vec2_sub(self->cache->position, self->position);
    return self->cache->is_alive;
}

// ---- The behaviours ----------------------------------------------------------------------------

static void ask_to_seek(agent *self, const tw_seek *seek) {
    tw_vec2 offset;
    if (offset_to(self, seek->target, seek->point, &offset))
        head(self, offset, seek->weight);
}

static void ask_to_flee(agent *self, const tw_flee *flee) {
    tw_vec2 offset;
    if (!offset_to(self, flee->target, flee->point, &offset) || tw_length(offset) >= flee->radius)
        return;
    head(self, tw_length(offset) > 0 ? tw_vec2_scale(offset, -1) : tw_xy(1, 0), flee->weight);
}

static void ask_to_arrive(agent *self, const tw_arrive *arrive) {
    tw_vec2 offset;
    if (!offset_to(self, arrive->target, arrive->point, &offset))
        return;
    float distance = tw_length(offset);
    float speed = self->limits.speed * (distance < arrive->radius ? distance / arrive->radius : 1);
    ask(self, tw_arrival_velocity(offset, speed, self->limits.acceleration), arrive->weight);
}

// The curve itself takes the random walk, so the path bends and does not jitter. Steps that grow
// with the root of their length make the same walk at any step rate.
static void ask_to_wander(agent *self, tw_wander *wander) {
    tw_random *random = tw_stream("tw_wander");
    float delta = tw_time()->delta;
    if (!wander->has_begun_)
        wander->heading_ = tw_random_float(random, -TW_PI, TW_PI);
    wander->has_begun_ = true;
    // Pushed off course, it goes on from there.
    if (tw_length(self->velocity) > self->limits.speed * wander->weight / 2) {
        float off_course = tw_angle_between(wander->heading_, tw_angle(self->velocity));
        if (tw_abs(off_course) > TW_PI / 3)
            wander->heading_ += off_course;
    }
    float change = tw_random_float(random, -2, 2) * tw_sqrt(delta);
    wander->curve_ = tw_clamp(wander->curve_ * tw_decay(1.5f) + change, -1, 1);

    tw_rect area = wander->area;
    if (tw_has_size(area) && !tw_rect_contains(area, self->position)) {
        tw_vec2 middle = {area.x + area.width / 2, area.y + area.height / 2};
        float home =
            tw_angle_between(wander->heading_, tw_angle(tw_vec2_sub(middle, self->position)));
        wander->curve_ = tw_clamp(home, -1, 1);
    }
    wander->heading_ =
        tw_wrap(wander->heading_ + wander->curve_ * wander->turn_speed * delta, -TW_PI, TW_PI);
    head(self, tw_direction(wander->heading_), wander->weight);
}

// It also slows an entity that is blocked. With pushes alone, the whole horde would press on toward
// its target and crush the middle.
static void ask_to_separate(agent *self, const tw_separate *separate,
                            const tw_neighbours *neighbours) {
    if (!(separate->radius > 0))
        return;
    tw_pressure pressure =
        tw_pressure_at(neighbours, self->position, separate->radius, tw_normalize(self->wanted));
    if (pressure.coincident > 1) {
        const float golden_angle = 2.3999632f;
        tw_vec2 escape = tw_direction((float)(self->entity.index % 4096) * golden_angle);
        pressure.push = tw_vec2_add(pressure.push, escape);
    }
    self->wanted =
        tw_vec2_scale(self->wanted, tw_clamp(1 - pressure.blocking * separate->weight, 0, 1));
    if (pressure.push.x != 0 || pressure.push.y != 0)
        ask(self, tw_vec2_scale(tw_clamp_length(pressure.push, 1), self->limits.speed),
            separate->weight);
}

static tw_bounds bounds_around(tw_vec2 center, float radius) {
    // The extra is for rounding, so that the tree hides none that the exact test would find.
    float extra = 1 + 1e-5f * (tw_abs(center.x) + tw_abs(center.y) + tw_abs(radius));
    return tw_bounds_grown((tw_bounds){center, center}, tw_abs(radius) + extra);
}

static int by_index(const void *a, const void *b, const void *user) {
    (void)user;
    return *(const int *)a - *(const int *)b;
}

/// Fills `found` and returns its count. It is sorted, so that the pushes make the same sum with a
/// tree as without.
static int find_near(const obstacles *around, tw_bounds bounds, tw_vec2 motion) {
    if (!around->nodes)
        return around->count;
    int count = 0;
    for (tw_tree_search search = tw_tree_find_along(&around->tree, around->nodes, bounds, motion);
         tw_tree_next(&search);)
        around->found[count++] = search.item;
    tw_sort(around->found, count, by_index, NULL);
    return count;
}

// Pushes away from each circle that the path ahead cuts, and harder the sooner it does.
static void ask_to_avoid(agent *self, const tw_avoid *avoid, const obstacles *around) {
    tw_vec2 forward = tw_normalize(self->velocity);
    float sight = tw_length(self->velocity) * avoid->look_ahead;
    bool coasts = !self->is_asked;
    int count = find_near(around, bounds_around(self->position, avoid->radius),
                          tw_vec2_scale(forward, sight));
    for (int i = 0; i < count; i++) {
        const circle *obstacle = &around->circles[around->found[i]];
        tw_vec2 offset = tw_vec2_sub(obstacle->center, self->position);
        float room = obstacle->radius + avoid->radius;
        float ahead = tw_clamp(tw_dot(offset, forward), 0, sight);
        tw_vec2 miss = tw_vec2_add_scaled(offset, forward, -ahead);
        if (tw_dot(miss, miss) >= room * room || tw_same(obstacle->entity, self->entity))
            continue;
        if (coasts)
            ask(self, self->velocity, 1);
        coasts = false;
        float gap = tw_length(offset) - room;
        if (ahead > 0) {
            float side = tw_cross(forward, offset) > 0 ? -1 : 1;
            float urgency = gap > 0 ? tw_max(1 - gap / sight, 0) : 1;
            head(self, tw_xy(-forward.y * side, forward.x * side), avoid->weight * urgency);
        }
        if (gap < 0)
            head(self, tw_vec2_scale(offset, -1), avoid->weight * -gap / room);
    }
}

// ---- Adding them up ----------------------------------------------------------------------------

static obstacles find_obstacles(const tw_world *world) {
    const int few = 32, room = tw_count(world, tw_obstacle) + 1;
    obstacles all = {tw_scratch(circle, room), .found = tw_scratch(int, room)};
    TW_EACH(world, (tw_entity, entity), (const tw_obstacle, obstacle)) {
        tw_vec2 center = tw_world_transform(world, entity).position;
        if (!isfinite(center.x + center.y + obstacle->radius))
            continue;
        all.found[all.count] = all.count;
        all.circles[all.count++] = (circle){entity, center, obstacle->radius};
    }
    if (all.count <= few || tw_count(world, tw_avoid) <= few)
        return all;
    all.nodes = tw_scratch(tw_tree_node, 2 * all.count + 1);
    for (int i = 0; i < all.count; i++)
        tw_tree_insert(&all.tree, all.nodes,
                       bounds_around(all.circles[i].center, all.circles[i].radius), i);
    return all;
}

static void steer(tw_world *world) {
    obstacles around = find_obstacles(world);
    tw_neighbours neighbours = tw_neighbours_of(world);
    cached_target cache = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_steering, steering), (tw_velocity, velocity),
            (const tw_transform, at), TW_OPTIONAL(const tw_parent, parent),
            TW_OPTIONAL(const tw_seek, seek), TW_OPTIONAL(const tw_flee, flee),
            TW_OPTIONAL(const tw_arrive, arrive), TW_OPTIONAL(tw_wander, wander),
            TW_OPTIONAL(const tw_separate, separate), TW_OPTIONAL(const tw_avoid, avoid)) {
        agent self = {world, &cache, entity, *steering, at->position, .velocity = velocity->linear};
        tw_transform space = {0};
        if (parent) {
            space = tw_world_transform(world, parent->entity);
            self.position = tw_transform_point(space, at->position);
            space.position = tw_xy(0, 0);
            self.velocity = tw_transform_point(space, velocity->linear);
        }
        if (seek)
            ask_to_seek(&self, seek);
        if (flee)
            ask_to_flee(&self, flee);
        if (arrive)
            ask_to_arrive(&self, arrive);
        if (wander)
            ask_to_wander(&self, wander);
        if (separate)
            ask_to_separate(&self, separate, &neighbours);
        if (avoid)
            ask_to_avoid(&self, avoid, &around);
        tw_vec2 wanted = tw_clamp_length(self.wanted, steering->speed);
        if (self.is_asked)
            tw_accelerate_to(velocity, parent ? tw_local_point(space, wanted) : wanted,
                             steering->acceleration);
    }
}

TW_HOOKS(tw_steering, .update = steer, .order = TW_ORDER_STEERING,
         .needs = {TW_TYPE(tw_velocity), TW_TYPE(tw_transform)});
