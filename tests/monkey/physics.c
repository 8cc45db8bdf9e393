// Calls on bodies, colliders, joints, movers, tile grids, and the queries of all those.
#include "monkey.h"

static tw_shape any_shape(Arguments with) {
    const tw_shape shapes[] = {tw_box(14, 10), tw_circle(6), tw_capsule(8, 16),
                               tw_rounded_box(30, 6, 2), TW_POLYGON({-8, 8}, {0, -8}, {8, 8})};
    return ONE_OF(shapes, with.m);
}

static void spawn_body(tw_world *world, Arguments with) {
    tw_vec2 velocity = tw_vec2_scale(tw_vec2_sub(with.q, with.p), with.n % 3 ? 1 : 60);
    tw_spawn(world, TW(Thing), TW(tw_transform, .position = with.p),
             TW(tw_body, .kind = with.n % 8 ? TW_DYNAMIC : TW_KINEMATIC, .velocity = velocity,
                .is_bullet = with.n % 5 == 0),
             TW(tw_collider, .shape = any_shape(with), .restitution = with.x / 2));
}

static void spawn_ground(tw_world *world, Arguments with) {
    tw_tile_grid grid = TW_TILE_ROWS(12, "--  /#", "######");
    const tw_value grounds[] = {
        TW_FROM(tw_tile_grid, &grid),
        TW(tw_collider, .shape = TW_CHAIN({0, 0}, {20, 6}, {60, 0})),
        TW(tw_collider, .shape = tw_segment(tw_xy(-30, 0), tw_xy(30, 0)), .is_one_way = true),
        TW(tw_collider, .shape = tw_circle(40), .is_sensor = true),
    };
    tw_spawn(world, TW(Thing), TW(tw_transform, .position = with.p), ONE_OF(grounds, with.n));
}

static void spawn_mover(tw_world *world, Arguments with) {
    tw_spawn(world, TW(Thing), TW(tw_transform, .position = with.p),
             TW(tw_mover, .velocity = tw_vec2_sub(with.q, with.p)),
             TW(tw_collider, .shape = any_shape(with)));
}

static void add_or_drop_part(tw_world *world, Arguments with) {
    const tw_value parts[] = {TW(tw_body), TW(tw_collider, .shape = any_shape(with)),
                              TW(tw_collider, .shape = tw_circle(20), .is_sensor = true),
                              TW(tw_mover)};
    tw_value part = ONE_OF(parts, with.n);
    if (with.x < 0.6f)
        tw_add(world, with.a, part);
    else
        tw_drop_type(world, with.a, part.type);
    if (with.m % 3 == 0)
        tw_physics_refresh(world);
}

static void alter_body(tw_world *world, Arguments with) {
    tw_body *body = tw_get(world, with.a, tw_body);
    if (!body)
        return;
    bool *const flags[] = {&body->disabled, &body->fixed_rotation, &body->is_asleep,
                           &body->is_bullet};
    *ONE_OF(flags, with.n) = with.x < 0.4f;
    if (with.m % 4 == 0)
        body->kind = (tw_body_kind)(with.m % 3);
    if (with.m % 4 == 1)
        body->mass = with.x;
}

static void alter_collider(tw_world *world, Arguments with) {
    tw_collider *collider = tw_get(world, with.a, tw_collider);
    if (collider) {
        bool *const flags[] = {&collider->disabled, &collider->is_sensor, &collider->is_one_way};
        *ONE_OF(flags, with.n) = with.x < 0.3f;
        collider->mask ^= with.m % 5 == 0;
        collider->group = with.m % 2;
    }
    tw_tile_grid *grid = tw_get(world, with.a, tw_tile_grid);
    if (grid)
        tw_set_tile(grid, with.m % 6, with.n % 2, (tw_tile)(with.n / 2 % 10));
}

static void push(tw_world *world, Arguments with) {
    tw_vec2 way = tw_vec2_sub(with.q, with.p);
    tw_apply_impulse(world, with.a, tw_vec2_scale(way, 0.1f));
    tw_apply_impulse_at(world, with.b, tw_vec2_scale(way, 0.01f), with.p);
    tw_apply_spin_impulse(world, with.a, 10 * with.x);
    tw_apply_force_at(world, with.b, way, with.q);
}

static tw_entity make_joint(tw_world *world, Arguments with) {
    tw_vec2 at = tw_world_transform(world, with.a).position;
    switch (with.n % 6) {
    case 0: return tw_join_revolute(world, with.a, with.b, at);
    case 1: return tw_join_weld(world, with.a, with.b, at);
    case 2: return tw_join_prismatic(world, with.a, with.b, at, tw_xy(1, 0));
    case 3: return tw_join_distance(world, with.a, with.b, at, with.q);
    case 4: return tw_join_wheel(world, with.a, with.b, tw_xy(0, 1));
    default: return tw_join_pointer(world, with.a, at);
    }
}

static void join(tw_world *world, Arguments with) {
    tw_entity entity = make_joint(world, with);
    tw_joint *joint = tw_get(world, entity, tw_joint);
    if (!joint || with.m % 2)
        return;
    joint->limit = (tw_joint_limit){0, 8 * with.x};
    joint->motor = (tw_joint_motor){9, 500};
    joint->break_force = with.m % 4 ? 0 : 300;
    tw_add(world, entity, TW(Thing));
}

static void set_up(tw_world *world, Arguments with) {
    tw_add(world, tw_scene_entity(world),
           TW(tw_physics, .gravity = {0, 600 * with.x}, .substeps = 1 + with.n % 4,
              .never_sleeps = with.m % 4 == 0));
}

static void refresh(tw_world *world, Arguments with) {
    tw_physics_refresh(world);
}

static void see_hit(tw_hit hit) {
    see_entity(hit.collider);
    see_point(hit.position);
}

static void probe(tw_world *world, Arguments with) {
    see_hit(tw_cast_ray(world, with.p, with.q, .ignore = with.a));
    see_hit(tw_cast_shape(world, any_shape(with), with.p, tw_xy(with.q.x, 200)));
    tw_hits hits = tw_cast_ray_all(world, with.p, tw_xy(with.q.x, 200), .sees_sensors = true);
    for (int i = 0; i < hits.count; i++)
        see_hit(hits.items[i]);
    see_all(tw_at_point(world, with.p));
    see_all(tw_in_rect(world, tw_xywh(with.p.x, with.p.y, 80, 80)));
    see_all(tw_in_shape(world, tw_circle(40), with.p));
}

static void ask(tw_world *world, Arguments with) {
    see_entity(tw_body_of(world, with.a));
    see_point(tw_mass_of(world, with.a).center);
    see_point(tw_velocity_at(world, with.a, with.p));
    tw_contacts contacts = tw_contacts_of(world, with.a);
    for (int i = 0; i < contacts.count; i++) {
        see_entity(contacts.items[i].collider_b);
        see_number((double)contacts.items[i].impulse);
    }
    tw_crowd crowd = tw_crowd_of(world, Thing, 40);
    TW_EACH_NEAR(&crowd, with.p, 60, member)
        see_entity(member->entity);
}

const Call physics_calls[] = {CALL(spawn_body, 40),
                              CALL(spawn_ground, 15),
                              CALL(spawn_mover, 8),
                              CALL(add_or_drop_part, 60),
                              CALL(alter_body, 20),
                              CALL(alter_collider, 25),
                              CALL(push, 15),
                              CALL(join, 25),
                              CALL(set_up, 3),
                              CALL(refresh, 20),
                              CALL(probe, 25),
                              CALL(ask, 20),
                              {0}};
