// The character mover: ride the ground, depenetrate, then walk or fly by colliding and sliding
// (Fauerby, "Improved Collision Detection and Response", 2003). It runs just after physics.
#include "sim/physics/character/character.h"
#include "sim/physics/geometry/internal.h"
#include "sim/physics/sync.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/time.h>

TW_ENGINE_COMPONENT(tw_mover, velocity, gravity_scale, max_fall_speed, max_slope, step_height,
                    snap_distance, push_force, drops_through, is_grounded, is_on_wall,
                    is_on_ceiling, is_crushed, ground, wall, ceiling, ground_normal, wall_normal,
                    ground_velocity, landing_speed, air_steps, foot_, foot_on_ground_, moved_from_,
                    moved_to_);

enum {
    MOST_SLIDES = 6
};

/// `v` less its part along `axis`, which has length 1 or is zero.
static tw_vec2 without(tw_vec2 v, tw_vec2 axis) {
    return tw_vec2_add_scaled(v, axis, -tw_dot(v, axis));
}

static bool is_zero(tw_vec2 v) {
    return v.x == 0 && v.y == 0;
}

/// Goes as far as it can along `motion`, and leaves the rest there.
static tw_character_hit advance(tw_character *self, tw_vec2 *motion) {
    tw_character_hit hit = tw_character_cast(self, self->pose.position, *motion);
    float fraction = tw_max(hit.fraction, 0);
    self->pose.position = tw_vec2_add_scaled(self->pose.position, *motion, fraction);
    *motion = tw_vec2_scale(*motion, 1 - fraction);
    return hit;
}

static void stand_on(tw_character *self, const tw_character_hit *hit) {
    tw_mover *mover = self->mover;
    mover->is_grounded = true;
    mover->ground = hit->body;
    mover->ground_normal = hit->footing;
    mover->foot_ = hit->point;
    mover->velocity = without(mover->velocity, self->up);
}

/// Notes a wall or a ceiling, pushes it, and slows to its pace along `normal`.
static void hit_wall(tw_character *self, const tw_character_hit *hit, tw_vec2 normal) {
    tw_mover *mover = self->mover;
    if (tw_dot(hit->normal, self->up) < -0.5f) {
        mover->is_on_ceiling = true;
        mover->ceiling = hit->body;
    } else {
        mover->is_on_wall = true;
        mover->wall = hit->body;
        mover->wall_normal = hit->normal;
    }
    float own = -tw_dot(mover->velocity, normal);
    float other = -tw_dot(tw_velocity_at(self->world, hit->body, hit->point), normal);
    tw_body_mass body = tw_mass_of(self->world, hit->body);
    if (body.mass > 0 && own > other) {
        // Friction can cancel a force in every substep, where an impulse would make it creep.
        float force = tw_clamp(mover->push_force, 0, body.mass * (own - other) / self->delta);
        tw_apply_force_at(self->world, hit->body, tw_vec2_scale(normal, -force), body.center);
        other += force * self->delta / body.mass;
    }
    mover->velocity =
        tw_vec2_add_scaled(mover->velocity, normal, tw_max(own - tw_max(other, 0), 0));
}

// ---- On the ground -----------------------------------------------------------------------------

/// Goes up, across and down, if that ends on ground that is no more than a step higher.
static bool step_up(tw_character *self, tw_vec2 across) {
    float height = self->mover->step_height + self->skin;
    tw_character trial = *self;
    tw_vec2 start = self->pose.position, up = tw_vec2_scale(self->up, height);
    if (self->mover->step_height <= 0)
        return false;
    advance(&trial, &up);
    tw_vec2 raised = trial.pose.position;
    advance(&trial, &across);
    if (tw_norm(tw_vec2_sub(trial.pose.position, raised)) < self->skin / 4)
        return false;
    tw_vec2 down = tw_vec2_scale(self->up, -height - self->skin);
    tw_character_hit hit = advance(&trial, &down);
    if (!hit.is_hit || is_zero(hit.footing) ||
        tw_character_height_of(self, start, hit.point) > height ||
        tw_dot(tw_vec2_sub(trial.pose.position, start), self->up) < self->skin / 4)
        return false;
    self->pose = trial.pose;
    stand_on(self, &hit);
    return true;
}

/// Follows the ground, at the same pace across whatever its slope.
static void walk(tw_character *self, tw_vec2 across) {
    tw_vec2 up = self->up;
    for (int i = 0; i < MOST_SLIDES && !is_zero(across); i++) {
        tw_vec2 normal = self->mover->ground_normal;
        // It only climbs here. Going down is left to the snap, which also finds the slope's foot.
        float climb = -tw_dot(across, normal) / tw_max(tw_dot(normal, up), self->min_upward);
        tw_vec2 motion = tw_vec2_add_scaled(across, up, tw_max(climb, 0));
        tw_character_hit hit = advance(self, &motion);
        across = without(motion, up);
        if (!hit.is_hit)
            return;
        if (tw_dot(hit.normal, up) >= self->min_upward) {
            stand_on(self, &hit);
            continue;
        }
        // A step needs a toehold, however slowly it is taken.
        float length = tw_norm(across), least = 2 * self->skin;
        if (!step_up(self, length < least ? tw_vec2_scale(tw_unit(across), least) : across))
            hit_wall(self, &hit, tw_unit(without(hit.normal, up)));
        return;
    }
}

/// Keeps to ground that has fallen away, by as much as the steepest slope does over `across`.
static bool snap_down(tw_character *self, float across) {
    float slope = sqrtf(1 - self->min_upward * self->min_upward) / self->min_upward;
    float reach = tw_max(self->mover->snap_distance, 0) + across * slope + 2 * self->skin;
    tw_vec2 down = tw_vec2_scale(self->up, -reach);
    tw_character_hit hit = tw_character_cast(self, self->pose.position, down);
    if (!hit.is_hit || is_zero(hit.footing))
        return false;
    // One that stands still stays exactly where it is.
    if (hit.fraction * reach > self->skin / 4)
        self->pose.position = tw_vec2_add_scaled(self->pose.position, down, hit.fraction);
    stand_on(self, &hit);
    return true;
}

// ---- In the air --------------------------------------------------------------------------------

/// `v` along a surface. One that is too steep to walk on neither lifts it nor holds it up.
static tw_vec2 slide(tw_vec2 v, tw_vec2 normal, tw_vec2 up, bool is_steep) {
    float into = tw_min(tw_dot(v, normal), 0);
    tw_vec2 sideways = without(normal, up);
    float share = tw_dot(sideways, sideways);
    return is_steep && share > 0.05f ? tw_vec2_add_scaled(v, sideways, -into / share)
                                     : tw_vec2_add_scaled(v, normal, -into);
}

static void fly(tw_character *self, tw_vec2 motion) {
    tw_mover *mover = self->mover;
    tw_vec2 up = self->up, last_normal = {0, 0};
    for (int i = 0; i < MOST_SLIDES && !is_zero(motion); i++) {
        tw_character_hit hit = advance(self, &motion);
        if (!hit.is_hit)
            return;
        float upward = tw_dot(hit.normal, up), fall = -tw_dot(mover->velocity, up);
        bool is_steep = is_zero(hit.footing) && upward > 0;
        motion = slide(motion, hit.normal, up, is_steep);
        bool is_wedged = tw_dot(motion, last_normal) < 0;
        // Caught between two steep slopes that face each other, it stands.
        if (is_steep && fall > 0 && tw_cross(up, last_normal) * tw_cross(up, hit.normal) < 0)
            hit.footing = up;
        if (!is_zero(hit.footing) && fall >= 0) {
            mover->landing_speed = mover->air_steps > 0 ? fall : 0;
            stand_on(self, &hit);
            return;
        }
        if (is_zero(hit.footing)) {
            tw_vec2 before = mover->velocity;
            hit_wall(self, &hit, hit.normal);
            if (is_steep && !hit.is_dynamic)
                mover->velocity = slide(before, hit.normal, up, true);
        }
        if (is_wedged)
            return;
        last_normal = hit.normal;
    }
}

/// Applies gravity and flies. With `has_walked`, a walk has already made the sideways motion.
static void fall(tw_character *self, tw_vec2 gravity, bool has_walked) {
    tw_mover *mover = self->mover;
    tw_vec2 before = mover->velocity, start = self->pose.position, up = self->up;
    mover->velocity = tw_vec2_add_scaled(before, gravity, mover->gravity_scale * self->delta);
    float excess = -tw_dot(mover->velocity, up) - mover->max_fall_speed;
    if (mover->max_fall_speed > 0 && excess > 0)
        mover->velocity = tw_vec2_add_scaled(mover->velocity, up, excess);
    // The mean of the two velocities gives the exact arc, at any step rate.
    tw_vec2 motion = tw_vec2_scale(tw_vec2_add(before, mover->velocity), self->delta / 2);
    tw_vec2 across = without(motion, up);
    fly(self, has_walked ? tw_vec2_sub(motion, across) : motion);
    if (!mover->is_grounded || has_walked)
        return;
    tw_vec2 rest = tw_vec2_sub(across, without(tw_vec2_sub(self->pose.position, start), up));
    if (tw_dot(rest, across) > 0 && !mover->is_on_wall) {
        walk(self, rest);
        mover->is_grounded = snap_down(self, tw_norm(rest));
    }
}

// ---- The whole move ----------------------------------------------------------------------------

/// Follows the point of the ground that the character stood on.
static void ride(tw_character *self) {
    tw_mover *mover = self->mover;
    tw_vec2 foot = tw_pose_point(tw_pose_of(self->world, mover->ground), mover->foot_on_ground_);
    tw_vec2 motion = tw_vec2_sub(foot, mover->foot_);
    if (!isfinite(tw_dot(motion, motion)))
        return;
    mover->ground_velocity = tw_vec2_scale(motion, 1 / self->delta);
    self->ignored = mover->ground;
    for (int i = 0; i < 2 && !is_zero(motion); i++) {
        tw_character_hit hit = advance(self, &motion);
        motion = without(motion, hit.normal);
    }
    self->ignored = (tw_entity){0};
}

/// Remembers the footing for the next move, and puts the character's weight on the ground.
static void finish_move(tw_character *self, tw_vec2 gravity) {
    tw_mover *mover = self->mover;
    mover->drops_through = false;
    mover->air_steps = mover->is_grounded ? 0 : mover->air_steps + 1;
    if (!mover->is_grounded) {
        mover->ground = (tw_entity){0};
        mover->ground_normal = mover->foot_ = mover->foot_on_ground_ = tw_xy(0, 0);
        return;
    }
    tw_pose ground = tw_pose_of(self->world, mover->ground);
    mover->foot_on_ground_ = tw_pose_within(ground, mover->foot_);
    mover->foot_ = tw_pose_point(ground, mover->foot_on_ground_);
    // Its weight is limited, or it would kick away something light.
    float most = 4 * tw_mass_of(self->world, mover->ground).mass;
    if (most > 0) {
        float scale = tw_physics_settings(self->world).pixels_per_meter;
        float mass =
            tw_convex_mass_of(&self->part).area * self->collider->density / (scale * scale);
        tw_apply_force_at(self->world, mover->ground,
                          tw_vec2_scale(gravity, tw_min(mass, most) * mover->gravity_scale),
                          mover->foot_);
    }
}

static void move(tw_character *self, tw_vec2 gravity, float platform_travel) {
    tw_mover *mover = self->mover;
    const tw_world *world = self->world;
    bool stands = mover->is_grounded && tw_is_alive(world, mover->ground) &&
                  !tw_has_jumped(world, self->entity);
    mover->is_grounded = mover->is_on_wall = mover->is_on_ceiling = false;
    mover->wall = mover->ceiling = (tw_entity){0};
    mover->wall_normal = mover->ground_velocity = tw_xy(0, 0);
    mover->landing_speed = 0;
    if (stands && !tw_has_jumped(world, mover->ground))
        ride(self);
    tw_character_yield(self, platform_travel, stands ? mover->ground : (tw_entity){0});
    mover->is_crushed = !tw_character_depenetrate(self);

    bool walks = stands && !is_zero(self->up) && tw_dot(mover->velocity, self->up) < 1e-3f;
    if (walks) {
        tw_vec2 across = tw_vec2_scale(without(mover->velocity, self->up), self->delta);
        walk(self, across);
        // Dropping, it must end up inside the platform, which from then on lets it pass.
        tw_vec2 dip = tw_vec2_scale(self->up, -4 * self->skin);
        if (mover->drops_through && !tw_character_cast(self, self->pose.position, dip).is_hit) {
            self->pose.position = tw_vec2_add(self->pose.position, dip);
            mover->velocity = tw_vec2_add_scaled(
                mover->velocity, self->up, tw_min(tw_dot(mover->ground_velocity, self->up), 0));
        }
        mover->is_grounded = snap_down(self, tw_norm(across));
    }
    if (!mover->is_grounded)
        fall(self, gravity, walks);
    finish_move(self, gravity);
}

static bool can_move(const tw_character *self) {
    const tw_mover *mover = self->mover;
    const tw_body *body = tw_get(self->world, self->entity, tw_body);
    // Physics itself reports a bad shape or transform.
    if (self->collider->disabled || (body && body->disabled) ||
        !tw_shape_check(&self->collider->shape, NULL) ||
        !isfinite(tw_dot(self->pose.position, self->pose.turn)))
        return false;
    float sum = tw_dot(mover->velocity, mover->velocity) + mover->gravity_scale + mover->max_slope +
                mover->step_height + mover->snap_distance;
    const char *fault = !isfinite(sum) || isnan(mover->push_force) ? "it has a NaN or an infinity"
                        : self->collider->shape.kind >= TW_SHAPE_CHAIN ? "its shape is a chain"
                                                                       : NULL;
    return !tw_is_faulty(self->world, self->entity, "mover", fault);
}

static void move_all(tw_world *world) {
    tw_physics settings = tw_physics_settings(world);
    float platform_travel = tw_platform_travel(world);
    tw_grid_index grids = tw_grid_index_of(world);
    TW_EACH(world, (tw_entity, entity), (tw_mover, mover), (const tw_collider, collider),
            (tw_transform, at), TW_OPTIONAL(const tw_parent, parent)) {
        tw_character self = {world,
                             entity,
                             mover,
                             collider,
                             .pose = tw_pose_of(world, entity),
                             .up = tw_normalize(tw_negated(settings.gravity)),
                             .min_upward = tw_cos(tw_clamp(mover->max_slope, 0, 1.5f)) - 1e-4f,
                             .delta = tw_time()->delta,
                             .grids = &grids};
        if (!can_move(&self))
            continue;
        tw_vec2 start = self.pose.position;
        // Far from the origin, the skin must stay well above a float's last digit.
        self.skin = tw_max(settings.pixels_per_meter / 500,
                           16 * FLT_EPSILON * tw_max(tw_abs(start.x), tw_abs(start.y)));
        self.part = tw_shape_part(&collider->shape, 0, tw_pose_at(tw_xy(0, 0)));
        move(&self, settings.gravity, platform_travel);
        tw_vec2 moved = tw_vec2_sub(self.pose.position, start);
        at->position =
            parent ? tw_vec2_add(at->position,
                                 tw_motion_within(tw_world_transform(world, parent->entity), moved))
                   : self.pose.position;
        tw_character_finish(&self, start);
    }
}

static void make_kinematic(tw_world *world, tw_entity entity) {
    tw_body *body = tw_get(world, entity, tw_body);
    if (body)
        body->kind = TW_KINEMATIC;
    else
        tw_add(world, entity, TW(tw_body, .kind = TW_KINEMATIC));
}

TW_HOOKS(tw_mover, .added = make_kinematic, .update = move_all, .order = TW_ORDER_PHYSICS + 1,
         .needs = {TW_TYPE(tw_transform), TW_TYPE(tw_collider)});
