// Moving without physics: `tw_velocity`, `tw_spin`, `tw_keep_inside`, and `tw_thrust`, which turns
// a player's input into acceleration.
#include "sim/components/common.h"

TW_ENGINE_COMPONENT(tw_velocity, linear, damping, max_speed, face_speed);
TW_ENGINE_COMPONENT(tw_spin, speed);
TW_ENGINE_COMPONENT(tw_keep_inside, area, bounce);
TW_ENUM(tw_thrust_source, TW_BY_MOVEMENT, TW_BY_LEFT_STICK, TW_BY_RIGHT_STICK, TW_BY_TILT);
TW_ENGINE_COMPONENT(tw_thrust, player, (tw_thrust_source, source), acceleration, axes, turn_speed,
                    input);

tw_vec2 tw_local_point(tw_transform transform, tw_vec2 point) {
    tw_vec2 turned = tw_rotate(tw_vec2_sub(point, transform.position), -transform.angle);
    return tw_xy(transform.scale.x != 0 ? turned.x / transform.scale.x : 0,
                 transform.scale.y != 0 ? turned.y / transform.scale.y : 0);
}

tw_vec2 tw_point_in_parent(const tw_world *world, tw_entity entity, tw_vec2 world_point) {
    tw_entity parent = tw_parent_of(world, entity);
    return tw_is_none(parent) ? world_point
                              : tw_local_point(tw_world_transform(world, parent), world_point);
}

tw_vec2 tw_arrival_velocity(tw_vec2 offset, float speed, float acceleration) {
    // Braking from v by a * dt in each step covers v^2 / 2a + v * dt / 2; this solves that for v.
    float delta = tw_time()->delta;
    float half_step = tw_max(acceleration, 0) * delta / 2;
    float stoppable =
        tw_sqrt(half_step * half_step + 2 * tw_max(acceleration, 0) * tw_length(offset)) -
        half_step;
    return tw_clamp_length(tw_vec2_scale(offset, 1 / delta), tw_min(speed, stoppable));
}

void tw_accelerate_to(tw_velocity *velocity, tw_vec2 wanted, float acceleration) {
    tw_vec2 change = tw_vec2_sub(wanted, velocity->linear);
    velocity->linear =
        tw_vec2_add(velocity->linear, tw_clamp_length(change, acceleration * tw_time()->delta));
}

// The angle is wrapped, since a float that only grows would turn in coarser and coarser steps.
static void turn(tw_transform *at, float angle) {
    at->angle += angle;
    if (tw_abs(at->angle) > TW_PI)
        at->angle = tw_wrap(at->angle, -TW_PI, TW_PI);
}

static void move(tw_world *world) {
    const float still = 0.001f;
    float delta = tw_time()->delta;
    TW_EACH(world, (tw_velocity, velocity), (tw_transform, at)) {
        tw_vec2 linear = velocity->linear;
        if (velocity->damping > 0) {
            linear = tw_vec2_scale(linear, tw_decay(velocity->damping));
            // Decay alone would end in denormals, which are slow.
            linear = tw_dot(linear, linear) < still * still ? tw_xy(0, 0) : linear;
        }
        if (velocity->max_speed > 0)
            linear = tw_clamp_length(linear, velocity->max_speed);
        velocity->linear = linear;
        at->position = tw_vec2_add_scaled(at->position, linear, delta);
        if (velocity->face_speed > 0 && tw_dot(linear, linear) > still) {
            float most = velocity->face_speed * delta;
            turn(at, tw_clamp(tw_angle_between(at->angle, tw_angle(linear)), -most, most));
        }
    }
}

TW_HOOKS(tw_velocity, .update = move, .order = TW_ORDER_MOTION, .needs = {TW_TYPE(tw_transform)});

static void spin_all(tw_world *world) {
    float delta = tw_time()->delta;
    TW_EACH(world, (const tw_spin, spin), (tw_transform, at))
        turn(at, spin->speed * delta);
}

TW_HOOKS(tw_spin, .update = spin_all, .order = TW_ORDER_MOTION, .needs = {TW_TYPE(tw_transform)});

static void keep_between(float *position, float *speed, float low, float high, float bounce) {
    if (*position >= low && *position <= high)
        return;
    if ((*position < low && *speed < 0) || (*position > high && *speed > 0))
        *speed *= -bounce;
    *position = tw_clamp(*position, low, high);
}

static void keep_all_inside(tw_world *world) {
    TW_EACH(world, (const tw_keep_inside, keep), (tw_transform, at),
            TW_OPTIONAL(tw_velocity, velocity)) {
        tw_vec2 none = {0, 0};
        tw_vec2 *linear = velocity ? &velocity->linear : &none;
        tw_rect area = keep->area;
        keep_between(&at->position.x, &linear->x, area.x, area.x + area.width, keep->bounce);
        keep_between(&at->position.y, &linear->y, area.y, area.y + area.height, keep->bounce);
    }
}

TW_HOOKS(tw_keep_inside, .update = keep_all_inside, .order = TW_ORDER_LIMITS,
         .needs = {TW_TYPE(tw_transform)});

static tw_vec2 tilt_of(int player) {
    // At rest the sensor points up, so it leans away from the low side. sin(30 degrees) is a half.
    const float full = 9.80665f / 2;
    tw_motion_state motion = tw_motion(player);
    return tw_clamp_length(tw_xy(-motion.acceleration[0] / full, -motion.acceleration[2] / full),
                           1);
}

static tw_vec2 input_for(const tw_thrust *thrust) {
    switch (thrust->source) {
    case TW_BY_LEFT_STICK: return tw_left_stick(thrust->player);
    case TW_BY_RIGHT_STICK: return tw_right_stick(thrust->player);
    case TW_BY_TILT: return tilt_of(thrust->player);
    default: return tw_movement(thrust->player);
    }
}

static void apply_thrust(tw_world *world) {
    float delta = tw_time()->delta;
    TW_EACH(world, (tw_thrust, thrust), (tw_velocity, velocity), (tw_transform, at)) {
        thrust->input = input_for(thrust);
        tw_vec2 direction = tw_vec2_mul(thrust->input, thrust->axes);
        if (thrust->turn_speed != 0) {
            turn(at, direction.x * thrust->turn_speed * delta);
            direction = tw_vec2_scale(tw_direction(at->angle), -direction.y);
        }
        velocity->linear =
            tw_vec2_add_scaled(velocity->linear, direction, thrust->acceleration * delta);
    }
}

static void ask_for_sensors(tw_world *world, tw_entity entity) {
    if (tw_get(world, entity, tw_thrust)->source == TW_BY_TILT)
        tw_set_motion_sensors(true);
}

TW_HOOKS(tw_thrust, .added = ask_for_sensors, .update = apply_thrust, .order = TW_ORDER_CONTROL,
         .needs = {TW_TYPE(tw_velocity), TW_TYPE(tw_transform)});
