// Contact events, sensors and filters.
#include "sim/physics/lab.h"
#include <tickwork/components.h>

TW_TAG(Shot);
TW_TAG(Target);

static void drop_a_ball(tw_world *world) {
    add_ground(world);
    it = tw_spawn(world, AT(2, -5.5f), TW(tw_body, .mass = 2), TW(Shot));
    other = tw_spawn(world, TW(tw_parent, it), AT(0, 0),
                     TW(tw_collider, .shape = tw_circle(0.5f), .restitution = 0.5f));
    tw_add(world, ground, TW(Target));
}

static void a_bounce_begins_hits_and_ends_with_its_point_normal_and_speed(void **state) {
    start(drop_a_ball, NULL);
    steps(80);
    assert_int_equal(count_of(begins), 1);
    assert_int_equal(count_of(hits), 1);
    assert_int_equal(count_of(ends), 1);
    const Noted events[] = {noted(begins, 0), noted(hits, 0)};
    for (int i = 0; i < 2; i++) {
        assert_true(tw_same(events[i].a, ground) && tw_same(events[i].collider_a, ground));
        assert_true(tw_same(events[i].b, it) && tw_same(events[i].collider_b, other));
        assert_vec2_near(events[i].point, 2, 0, 0.1);
        assert_vec2_near(events[i].normal, 0, -1, 1e-5);
        assert_near(events[i].speed, 10, 0.2);
    }
    assert_near(noted(hits, 0).impulse, 2 * 15, 1);
    steps(300);
    assert_int_equal(count_of(begins), count_of(ends) + 1);
}

static void remove_what_hits(tw_world *world) {
    TW_READ(world, tw_contact_begin, touch) {
        assert_false(tw_is_between(world, touch, Shot, Shot));
        if (tw_is_between(world, touch, Shot, Target)) {
            assert_true(touch->normal.y > 0.99f);
            tw_remove(world, touch->a);
        }
    }
}

static void removing_an_entity_at_its_begin_gives_its_end(void **state) {
    lab.react = remove_what_hits;
    start(drop_a_ball, NULL);
    steps(80);
    assert_false(tw_is_alive(now(), it));
    assert_true(tw_is_alive(now(), ground));
    assert_int_equal(count_of(ends), 1);
    assert_true(involves(noted(ends, 0), it));
}

static tw_entity sitters[7];

static void sit_on_a_sensor(tw_world *world) {
    no_gravity(world);
    ground = tw_spawn(world, AT(0, 0), TW(tw_collider, .shape = tw_box(40, 1), .is_sensor = true));
    for (int i = 0; i < TW_COUNT(sitters); i++)
        sitters[i] = add_body(world, (float)i * 2, 0, tw_box(1, 1));
}

static void leave_in_every_way(tw_world *world) {
    if (!at_step(61))
        return;
    tw_remove(world, sitters[0]);
    tw_get(world, sitters[1], tw_body)->disabled = true;
    tw_get(world, sitters[2], tw_collider)->mask = 2;
    tw_get(world, sitters[3], tw_collider)->disabled = true;
    tw_drop(world, sitters[4], tw_collider);
    tw_teleport(world, sitters[5], tw_xy(0, 50));
    tw_move_to_world(world, sitters[6], tw_game_world());
}

static void each_way_of_leaving_a_sensor_gives_one_end(void **state) {
    start(sit_on_a_sensor, leave_in_every_way);
    steps(60);
    assert_true(body_of(sitters[0])->is_asleep);
    assert_int_equal(tw_contacts_of(now(), ground).count, TW_COUNT(sitters));
    assert_int_equal(count_of(ends), 0);
    steps(2);
    assert_int_equal(count_of(begins), TW_COUNT(sitters));
    assert_int_equal(count_of(ends), TW_COUNT(sitters));
    for (int i = 0; i < TW_COUNT(sitters); i++) {
        int mentions = 0;
        for (int n = 0; n < TW_COUNT(sitters); n++)
            mentions +=
                involves(noted(begins, n), sitters[i]) + 10 * involves(noted(ends, n), sitters[i]);
        assert_int_equal(mentions, 11);
    }
}

static tw_entity add_thin_sensor(tw_world *world, float x, uint32_t layers) {
    return tw_spawn(
        world, AT(x, 0),
        TW(tw_collider, .shape = tw_box(0.02f, 2), .is_sensor = true, .layers = layers));
}

static int mover;

static void shoot_through_sensors(tw_world *world) {
    no_gravity(world);
    third = add_thin_sensor(world, 14, 1);
    add_thin_sensor(world, 13, 2);
    other = tw_spawn(world, AT(12, 0), TW(tw_body, .kind = TW_KINEMATIC),
                     TW(tw_collider, .shape = tw_box(0.02f, 2)));
    it = tw_spawn(world, AT(0, 0),
                  TW(tw_collider, .shape = tw_circle(0.05f), .is_sensor = true, .mask = 1));
    if (mover < 2)
        tw_add(world, it, TW(tw_velocity, .linear = {300, 0}));
    if (mover == 1)
        tw_add(world, it, TW(tw_body, .kind = TW_KINEMATIC));
    if (mover >= 2)
        tw_add(world, it,
               TW(tw_body, .kind = mover == 2 ? TW_KINEMATIC : TW_DYNAMIC, .velocity = {300, 0}));
}

static void a_fast_shot_meets_thin_things_in_order_whatever_moves_it(void **state) {
    for (mover = 0; mover < 4; mover++) {
        start(shoot_through_sensors, NULL);
        steps(10);
        assert_near(place_of(it).x, 50, 1e-3);
        assert_int_equal(count_of(begins), 2);
        assert_true(involves(noted(begins, 0), other) && involves(noted(begins, 1), third));
        assert_int_equal(noted(begins, 1).step, 3);
        assert_vec2_near(noted(begins, 1).point, 14, 0, 0.1);
        assert_near(noted(begins, 1).speed, 300, 1);
        assert_int_equal(count_of(ends), 2);
        assert_int_equal(noted(ends, 1).step, 4);
    }
}

static void stand_before_a_sensor(tw_world *world) {
    add_thin_sensor(world, 5, 1);
    it = add_wall(world, 0, 0, tw_circle(0.5f));
}

static void jump_the_sensor(tw_world *world) {
    if (at_step(3) || at_step(6))
        tw_teleport(world, it, tw_xy(10 - tw_get(world, it, tw_transform)->position.x, 0));
}

static void a_teleport_crosses_nothing(void **state) {
    start(stand_before_a_sensor, jump_the_sensor);
    steps(10);
    lab.react = jump_the_sensor;
    assert_int_equal(count_of(begins), 0);
    start(stand_before_a_sensor, NULL);
    steps(10);
    assert_int_equal(count_of(begins), 0);
}

static void throw_a_loop_through_a_loop(tw_world *world) {
    no_gravity(world);
    tw_spawn(world, AT(7, 0),
             TW(tw_collider, .shape = TW_LOOP({-1, 0}, {0, -1}, {1, 0}), .is_sensor = true));
    it = add_body(world, 0, 0.3f, TW_LOOP({-1, 0}, {0, -1}, {1, 0}));
    tw_get(world, it, tw_body)->velocity.x = 100;
}

static void two_chains_never_touch_however_fast_they_cross(void **state) {
    start(throw_a_loop_through_a_loop, NULL);
    steps(10);
    assert_true(place_of(it).x > 10);
    assert_int_equal(count_of(begins), 0);
}

static void drop_filtered_boxes(tw_world *world) {
    ground = tw_spawn(world, AT(0, 1),
                      TW(tw_collider, .shape = tw_box(40, 2), .layers = 2, .mask = 5, .group = 9));
    const tw_collider filters[] = {{.layers = 4, .mask = 2, .group = 8},
                                   {.layers = 2, .mask = 2},
                                   {.layers = 1, .mask = 1},
                                   {.layers = 1, .mask = 2, .group = 9}};
    for (int i = 0; i < TW_COUNT(filters); i++)
        sitters[i] = tw_spawn(world, AT((float)i * 2, -1), TW(tw_body),
                              TW(tw_collider, .shape = tw_box(1, 1), .layers = filters[i].layers,
                                 .mask = filters[i].mask, .group = filters[i].group));
}

static void refilter_the_ground(tw_world *world) {
    if (at_step(91))
        tw_get(world, ground, tw_collider)->mask = 1;
}

static void layers_masks_and_groups_must_all_agree(void **state) {
    start(drop_filtered_boxes, refilter_the_ground);
    steps(90);
    assert_near(place_of(sitters[0]).y, -0.5, 0.01);
    for (int i = 1; i < 4; i++)
        assert_near(body_of(sitters[i])->velocity.y, 15, 0.01);
    steps(30);
    assert_near(body_of(sitters[0])->velocity.y, 5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_bounce_begins_hits_and_ends_with_its_point_normal_and_speed),
        lab_test(removing_an_entity_at_its_begin_gives_its_end),
        lab_test(each_way_of_leaving_a_sensor_gives_one_end),
        lab_test(a_fast_shot_meets_thin_things_in_order_whatever_moves_it),
        lab_test(a_teleport_crosses_nothing),
        lab_test(two_chains_never_touch_however_fast_they_cross),
        lab_test(layers_masks_and_groups_must_all_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
