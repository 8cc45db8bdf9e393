// A body of two shapes, on wheel joints: each has a spring for the suspension, and a motor.
#include "sandbox.h"

TW_TAG(Axle);

static void add_wheel(tw_world *world, tw_entity chassis, tw_vec2 position) {
    tw_entity wheel = tw_spawn(world, TW(tw_transform, .position = position), TW(tw_body),
                               TW(tw_collider, .shape = tw_circle(12), .friction = 1.5f),
                               TW(Paint, .color = tw_hex(0x4a4e69), .layer = LAYER_FRONT));
    tw_entity axle = tw_join_wheel(world, chassis, wheel, tw_xy(0, 1));
    tw_add(world, axle, TW(Axle));
    tw_get(world, axle, tw_joint)->limit = (tw_joint_limit){-6, 6};
}

void spawn_car(tw_world *world, tw_vec2 position) {
    tw_entity chassis =
        spawn_toy(world, TW_POLYGON({-42, 8}, {-42, -8}, {22, -8}, {40, -4}, {44, 3}, {42, 8}),
                  position, TW_RED);
    tw_add(world, chassis, TW(tw_name, "car"));
    // A child's collider is one more shape of its parent's body.
    tw_spawn(world, TW(tw_parent, chassis), TW(tw_transform, .position = {-8, -8}),
             TW(tw_collider, .shape = TW_POLYGON({-26, 0}, {-20, -15}, {10, -15}, {24, 0}),
                .density = 0.3f),
             TW(Paint, .color = tw_hex(0xcdeefd)));
    add_wheel(world, chassis, tw_vec2_add(position, tw_xy(-26, 14)));
    add_wheel(world, chassis, tw_vec2_add(position, tw_xy(27, 14)));
}

void drive(tw_world *world) {
    float throttle = shared_axis("reverse", "forward");
    // A motor that is told to stand still is a brake.
    TW_EACH(world, (tw_joint, axle), TW_WITH(Axle))
        axle->motor =
            (tw_joint_motor){.speed = 24 * throttle, .max_force = throttle != 0 ? 7000 : 2500};
}
