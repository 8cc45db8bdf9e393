// A character's move: ride the ground, get clear, then walk or fly by colliding and sliding
// (Fauerby, "Improved Collision Detection and Response", 2003).
#include "base/context.h"
#include "sim/ecs/world.h"
#include "sim/physics/character/mover_paths.h"
#include "sim/physics/geometry/internal.h"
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

static tw_vec2 without(tw_vec2 v, tw_vec2 axis) {
    return tw_vec2_add_scaled(v, axis, -tw_dot(v, axis));
}

static bool is_zero(tw_vec2 v) {
    return v.x == 0 && v.y == 0;
}

/// Goes as far as it can along `motion`, and leaves the rest there.
static tw_bump advance(tw_walker *walker, tw_vec2 *motion) {
    tw_bump bump = tw_walker_cast(walker, walker->pose.position, *motion);
    float fraction = tw_max(bump.fraction, 0);
    walker->pose.position = tw_vec2_add_scaled(walker->pose.position, *motion, fraction);
    *motion = tw_vec2_scale(*motion, 1 - fraction);
    return bump;
}

static void stand_on(tw_walker *walker, const tw_bump *bump) {
    tw_mover *mover = walker->mover;
    mover->is_grounded = true;
    mover->ground = bump->body;
    mover->ground_normal = bump->footing;
    mover->foot_ = bump->point;
    mover->velocity = without(mover->velocity, walker->up);
}

/// Pushes what it ran into, and slows to the pace of that along `normal`.
static void meet(tw_walker *walker, const tw_bump *bump, tw_vec2 normal) {
    tw_mover *mover = walker->mover;
    if (tw_dot(bump->normal, walker->up) < -0.5f) {
        mover->is_on_ceiling = true;
        mover->ceiling = bump->body;
    } else {
        mover->is_on_wall = true;
        mover->wall = bump->body;
        mover->wall_normal = bump->normal;
    }
    float own = -tw_dot(mover->velocity, normal);
    float other = -tw_dot(tw_velocity_at(walker->world, bump->body, bump->point), normal);
    tw_body_mass body = tw_mass_of(walker->world, bump->body);
    if (body.mass > 0 && own > other) {
        // A force, which friction can cancel in every substep, where an impulse would make it
        // creep.
        float force = tw_clamp(mover->push_force, 0, body.mass * (own - other) / walker->delta);
        tw_apply_force_at(walker->world, bump->body, tw_vec2_scale(normal, -force), body.center);
        other += force * walker->delta / body.mass;
    }
    mover->velocity =
        tw_vec2_add_scaled(mover->velocity, normal, tw_max(own - tw_max(other, 0), 0));
}

// ---- On the ground -----------------------------------------------------------------------------

/// Goes up, across and down, if that ends on ground that is no more than a step higher.
static bool step_up(tw_walker *walker, tw_vec2 across) {
    float height = walker->mover->step_height + walker->skin;
    tw_walker trial = *walker;
    tw_vec2 start = walker->pose.position, up = tw_vec2_scale(walker->up, height);
    if (walker->mover->step_height <= 0)
        return false;
    advance(&trial, &up);
    tw_vec2 raised = trial.pose.position;
    advance(&trial, &across);
    if (tw_norm(tw_vec2_sub(trial.pose.position, raised)) < walker->skin / 4)
        return false;
    tw_vec2 down = tw_vec2_scale(walker->up, -height - walker->skin);
    tw_bump bump = advance(&trial, &down);
    if (!bump.is_hit || is_zero(bump.footing) ||
        tw_walker_height_of(walker, start, bump.point) > height ||
        tw_dot(tw_vec2_sub(trial.pose.position, start), walker->up) < walker->skin / 4)
        return false;
    walker->pose = trial.pose;
    stand_on(walker, &bump);
    return true;
}

/// Follows the ground, at the same pace across whatever its slope.
static void walk(tw_walker *walker, tw_vec2 across) {
    tw_vec2 up = walker->up;
    for (int i = 0; i < MOST_SLIDES && !is_zero(across); i++) {
        tw_vec2 normal = walker->mover->ground_normal;
        // It only climbs here. Going down is left to the snap, which also finds the slope's foot.
        float climb = -tw_dot(across, normal) / tw_max(tw_dot(normal, up), walker->min_upward);
        tw_vec2 motion = tw_vec2_add_scaled(across, up, tw_max(climb, 0));
        tw_bump bump = advance(walker, &motion);
        across = without(motion, up);
        if (!bump.is_hit)
            return;
        if (tw_dot(bump.normal, up) >= walker->min_upward) {
            stand_on(walker, &bump);
            continue;
        }
        // A step needs a toehold, however slowly it is taken.
        float length = tw_norm(across), least = 2 * walker->skin;
        if (!step_up(walker, length < least ? tw_vec2_scale(tw_unit(across), least) : across))
            meet(walker, &bump, tw_unit(without(bump.normal, up)));
        return;
    }
}

static bool snap_down(tw_walker *walker, float across) {
    float slope = sqrtf(1 - walker->min_upward * walker->min_upward) / walker->min_upward;
    float reach = tw_max(walker->mover->snap_distance, 0) + across * slope + 2 * walker->skin;
    tw_vec2 down = tw_vec2_scale(walker->up, -reach);
    tw_bump bump = tw_walker_cast(walker, walker->pose.position, down);
    if (!bump.is_hit || is_zero(bump.footing))
        return false;
    // One that stands still stays exactly where it is.
    if (bump.fraction * reach > walker->skin / 4)
        walker->pose.position = tw_vec2_add_scaled(walker->pose.position, down, bump.fraction);
    stand_on(walker, &bump);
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

static void fly(tw_walker *walker, tw_vec2 motion) {
    tw_mover *mover = walker->mover;
    tw_vec2 up = walker->up, last_normal = {0, 0};
    for (int i = 0; i < MOST_SLIDES && !is_zero(motion); i++) {
        tw_bump bump = advance(walker, &motion);
        if (!bump.is_hit)
            return;
        float upward = tw_dot(bump.normal, up), fall = -tw_dot(mover->velocity, up);
        bool is_steep = is_zero(bump.footing) && upward > 0;
        motion = slide(motion, bump.normal, up, is_steep);
        bool is_wedged = tw_dot(motion, last_normal) < 0;
        if (is_steep && fall > 0 && tw_cross(up, last_normal) * tw_cross(up, bump.normal) < 0)
            bump.footing = up;
        if (!is_zero(bump.footing) && fall >= 0) {
            mover->landing_speed = mover->air_steps > 0 ? fall : 0;
            stand_on(walker, &bump);
            return;
        }
        if (is_zero(bump.footing)) {
            tw_vec2 before = mover->velocity;
            meet(walker, &bump, bump.normal);
            if (is_steep && !bump.is_dynamic)
                mover->velocity = slide(before, bump.normal, up, true);
        }
        if (is_wedged)
            return;
        last_normal = bump.normal;
    }
}

static void fall(tw_walker *walker, tw_vec2 gravity, bool has_crossed) {
    tw_mover *mover = walker->mover;
    tw_vec2 before = mover->velocity, start = walker->pose.position, up = walker->up;
    mover->velocity = tw_vec2_add_scaled(before, gravity, mover->gravity_scale * walker->delta);
    float excess = -tw_dot(mover->velocity, up) - mover->max_fall_speed;
    if (mover->max_fall_speed > 0 && excess > 0)
        mover->velocity = tw_vec2_add_scaled(mover->velocity, up, excess);
    // The mean of the two velocities gives the exact arc, at any step rate.
    tw_vec2 motion = tw_vec2_scale(tw_vec2_add(before, mover->velocity), walker->delta / 2);
    tw_vec2 across = without(motion, up);
    fly(walker, has_crossed ? tw_vec2_sub(motion, across) : motion);
    if (!mover->is_grounded || has_crossed)
        return;
    tw_vec2 rest = tw_vec2_sub(across, without(tw_vec2_sub(walker->pose.position, start), up));
    if (tw_dot(rest, across) > 0 && !mover->is_on_wall) {
        walk(walker, rest);
        mover->is_grounded = snap_down(walker, tw_norm(rest));
    }
}

// ---- The whole move ----------------------------------------------------------------------------

static void ride(tw_walker *walker) {
    tw_mover *mover = walker->mover;
    tw_vec2 foot = tw_pose_point(tw_pose_of(walker->world, mover->ground), mover->foot_on_ground_);
    tw_vec2 motion = tw_vec2_sub(foot, mover->foot_);
    if (!isfinite(tw_dot(motion, motion)))
        return;
    mover->ground_velocity = tw_vec2_scale(motion, 1 / walker->delta);
    walker->ignored = mover->ground;
    for (int i = 0; i < 2 && !is_zero(motion); i++) {
        tw_bump bump = advance(walker, &motion);
        motion = without(motion, bump.normal);
    }
    walker->ignored = (tw_entity){0};
}

static void settle(tw_walker *walker, tw_vec2 gravity) {
    tw_mover *mover = walker->mover;
    mover->drops_through = false;
    mover->air_steps = mover->is_grounded ? 0 : mover->air_steps + 1;
    if (!mover->is_grounded) {
        mover->ground = (tw_entity){0};
        mover->ground_normal = mover->foot_ = mover->foot_on_ground_ = tw_xy(0, 0);
        return;
    }
    tw_pose ground = tw_pose_of(walker->world, mover->ground);
    mover->foot_on_ground_ = tw_pose_within(ground, mover->foot_);
    mover->foot_ = tw_pose_point(ground, mover->foot_on_ground_);
    // Its weight is limited, or it would kick away something light.
    float most = 4 * tw_mass_of(walker->world, mover->ground).mass;
    if (most > 0) {
        float scale = tw_physics_settings(walker->world).pixels_per_meter;
        float mass =
            tw_convex_mass_of(&walker->part).area * walker->collider->density / (scale * scale);
        tw_apply_force_at(walker->world, mover->ground,
                          tw_vec2_scale(gravity, tw_min(mass, most) * mover->gravity_scale),
                          mover->foot_);
    }
}

static void move(tw_walker *walker, tw_vec2 gravity, const tw_traffic *traffic) {
    tw_mover *mover = walker->mover;
    const tw_world *world = walker->world;
    bool stands = mover->is_grounded && tw_is_alive(world, mover->ground) &&
                  !tw_has_jumped(world, walker->entity);
    mover->is_grounded = mover->is_on_wall = mover->is_on_ceiling = false;
    mover->wall = mover->ceiling = (tw_entity){0};
    mover->wall_normal = mover->ground_velocity = tw_xy(0, 0);
    mover->landing_speed = 0;
    if (stands && !tw_has_jumped(world, mover->ground))
        ride(walker);
    tw_walker_give_way(walker, traffic, stands ? mover->ground : (tw_entity){0});
    mover->is_crushed = !tw_walker_get_clear(walker);

    bool walks = stands && !is_zero(walker->up) && tw_dot(mover->velocity, walker->up) < 1e-3f;
    if (walks) {
        tw_vec2 across = tw_vec2_scale(without(mover->velocity, walker->up), walker->delta);
        walk(walker, across);
        // Dropping, it must end up inside the platform, which from then on lets it pass.
        tw_vec2 dip = tw_vec2_scale(walker->up, -4 * walker->skin);
        if (mover->drops_through && !tw_walker_cast(walker, walker->pose.position, dip).is_hit) {
            walker->pose.position = tw_vec2_add(walker->pose.position, dip);
            mover->velocity = tw_vec2_add_scaled(
                mover->velocity, walker->up, tw_min(tw_dot(mover->ground_velocity, walker->up), 0));
        }
        mover->is_grounded = snap_down(walker, tw_norm(across));
    }
    if (!mover->is_grounded)
        fall(walker, gravity, walks);
    settle(walker, gravity);
}

static bool can_move(const tw_walker *walker) {
    const tw_mover *mover = walker->mover;
    const tw_body *body = tw_get(walker->world, walker->entity, tw_body);
    // Physics itself reports a bad shape or transform.
    if (walker->collider->disabled || (body && body->disabled) ||
        !tw_shape_check(&walker->collider->shape, NULL) ||
        !isfinite(tw_dot(walker->pose.position, walker->pose.turn)))
        return false;
    float sum = tw_dot(mover->velocity, mover->velocity) + mover->gravity_scale + mover->max_slope +
                mover->step_height + mover->snap_distance;
    const char *fault = !isfinite(sum) || isnan(mover->push_force) ? "it has a NaN or an infinity"
                        : walker->collider->shape.kind >= TW_SHAPE_CHAIN ? "its shape is a chain"
                                                                         : NULL;
    if (fault)
        tw_mistake("physics", "the mover of %s is refused: %s",
                   tw_label_entity(walker->world, walker->entity).text, fault);
    return !fault;
}

static void move_all(tw_world *world) {
    tw_physics settings = tw_physics_settings(world);
    tw_traffic traffic = tw_traffic_in(world);
    tw_grid_index grids = tw_grid_index_of(world);
    TW_EACH(world, (tw_entity, entity), (tw_mover, mover), (const tw_collider, collider),
            (tw_transform, at), TW_OPTIONAL(const tw_parent, parent)) {
        tw_walker walker = {world,
                            entity,
                            mover,
                            collider,
                            .pose = tw_pose_of(world, entity),
                            .up = tw_normalize(tw_negated(settings.gravity)),
                            .min_upward = tw_cos(tw_clamp(mover->max_slope, 0, 1.5f)) - 1e-4f,
                            .delta = tw_time()->delta,
                            .grids = &grids};
        if (!can_move(&walker))
            continue;
        tw_vec2 start = walker.pose.position;
        // Far from the origin, the skin must stay well above a float's last digit.
        walker.skin = tw_max(settings.pixels_per_meter / 500,
                             16 * FLT_EPSILON * tw_max(tw_abs(start.x), tw_abs(start.y)));
        walker.part = tw_shape_part(&collider->shape, 0, tw_pose_at(tw_xy(0, 0)));
        move(&walker, settings.gravity, &traffic);
        tw_vec2 moved = tw_vec2_sub(walker.pose.position, start);
        at->position =
            parent ? tw_vec2_add(at->position,
                                 tw_motion_within(tw_world_transform(world, parent->entity), moved))
                   : walker.pose.position;
        tw_walker_finish(&walker, start);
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
