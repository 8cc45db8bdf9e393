// Bodies as components: what games do to them, sleep, families, worlds and bad input.
#include "sim/physics/lab.h"
#include <tickwork/components.h>

static int choice;

/// `it` on `other` on the ground, and `third` by itself.
static void stack_boxes(tw_world *world) {
    add_ground(world);
    other = add_body(world, 0, -0.5f, tw_box(1, 1));
    it = add_body(world, 0, -1.5f, tw_box(1, 1));
    third = add_body(world, 5, -0.5f, tw_box(1, 1));
}

// ---- Sleep -------------------------------------------------------------------------------------

enum {
    DISTURBANCES = 12
};

static void disturb_the_lower_box(tw_world *world) {
    if (!at_step(61))
        return;
    switch (choice) {
    case 0: tw_get(world, other, tw_body)->velocity.x = 1; break;
    case 1: tw_get(world, other, tw_body)->force.x = 1; break;
    case 2: tw_get(world, other, tw_body)->is_asleep = false; break;
    case 3: tw_get(world, other, tw_body)->disabled = true; break;
    case 4: tw_get(world, other, tw_transform)->position.x = -9; break;
    case 5: tw_get(world, other, tw_collider)->shape = tw_box(1, 0.5f); break;
    case 6: tw_drop(world, other, tw_body); break;
    case 7: tw_remove(world, other); break;
    case 8: add_wall(world, 0.8f, -0.5f, tw_box(1, 0.5f)); break;
    case 9: tw_join_distance(world, other, ground, tw_xy(0, 0), tw_xy(3, 0)); break;
    case 10:
        TW_EACH(world, (tw_entity, entity), (tw_body, body))
            body->velocity.x += tw_same(entity, other) ? 1 : 0;
        break;
    default: tw_get(world, add_body(world, -1.2f, -0.5f, tw_circle(0.4f)), tw_body)->velocity.x = 9;
    }
}

static void any_disturbance_wakes_an_island_and_no_other(void **state) {
    for (choice = 0; choice < DISTURBANCES; choice++) {
        start(stack_boxes, disturb_the_lower_box);
        steps(60);
        assert_true(body_of(it)->is_asleep && body_of(other)->is_asleep);
        assert_vec2_near(body_of(it)->velocity, 0, 0, 0);
        steps(6);
        assert_false(body_of(it)->is_asleep);
        assert_true(body_of(third)->is_asleep);
    }
}

static void take_the_ground_away(tw_world *world) {
    if (at_step(61) && choice == 0)
        tw_get(world, ground, tw_transform)->position.y += 50;
    if (at_step(61) && choice == 1)
        tw_drop(world, ground, tw_collider);
    if (at_step(61) && choice == 2)
        tw_get(world, settings, tw_physics)->gravity.y = -10;
}

static void sleepers_fall_when_the_ground_goes_or_gravity_turns(void **state) {
    for (choice = 0; choice < 3; choice++) {
        start(stack_boxes, take_the_ground_away);
        steps(120);
        assert_near(fabsf(body_of(it)->velocity.y), 10, 0.05);
        assert_near(fabsf(body_of(third)->velocity.y), 10, 0.05);
    }
}

static void stack_sleepers(tw_world *world) {
    stack_boxes(world);
    tw_get(world, other, tw_body)->never_sleeps = true;
    tw_get(world, third, tw_body)->is_asleep = true;
}

static void a_body_can_be_spawned_asleep_or_keep_its_island_awake(void **state) {
    start(stack_sleepers, NULL);
    steps(2);
    assert_true(body_of(third)->is_asleep);
    steps(100);
    assert_false(body_of(it)->is_asleep);
}

// ---- Adding and dropping -----------------------------------------------------------------------

static void make_a_ghost(tw_world *world) {
    it = tw_spawn(world, AT(0, 0));
}

static void give_and_take_a_body(tw_world *world) {
    if (at_step(11))
        tw_add(world, it, TW(tw_body));
    if (at_step(41))
        tw_drop(world, it, tw_body);
}

static void an_entity_is_physical_for_as_long_as_it_has_a_body(void **state) {
    start(make_a_ghost, give_and_take_a_body);
    steps(100);
    assert_near(place_of(it).y, 1.25, 0.02);
}

static void hold_it_in_place(tw_world *world) {
    tw_get(world, it, tw_transform)->position = tw_xy(9, -9);
    tw_get(world, it, tw_body)->velocity = tw_xy(0, 0);
}

static void writing_the_same_place_in_each_step_holds_a_body(void **state) {
    start(stack_boxes, hold_it_in_place);
    steps(100);
    assert_vec2_near(place_of(it), 9, -9, 0.01);
}

static void clone_the_top_box(tw_world *world) {
    if (at_step(61)) {
        tw_entity copy = tw_clone(world, it);
        tw_teleport(world, copy, tw_xy(5, -4));
        tw_add(world, copy, TW(tw_name, "copy"));
    }
}

static void a_clone_is_a_body_of_its_own(void **state) {
    start(stack_boxes, clone_the_top_box);
    steps(180);
    assert_vec2_near(place_of(tw_find(now(), "copy")), 5, -1.5, 0.02);
    assert_vec2_near(place_of(it), 0, -1.5, 0.01);
}

static void send_it_to_the_game_world(tw_world *world) {
    if (at_step(61))
        tw_move_to_world(world, other, tw_game_world());
    if (at_step(91))
        tw_move_to_world(tw_game_world(), other, world);
}

static void a_body_moves_between_worlds_and_obeys_the_one_it_is_in(void **state) {
    start(stack_boxes, send_it_to_the_game_world);
    steps(91);
    // The other world has the default gravity of 320, and no ground.
    assert_near(body_of(other)->velocity.y, 160, 6);
    assert_near(place_of(it).y, -0.5, 0.05);
}

static void pause_the_scene(tw_world *world) {
    if (at_step(30))
        tw_set_paused(world, true);
}

static void drop_a_ball(tw_world *world) {
    it = add_body(world, 0, 0, tw_circle(1));
}

static void a_paused_world_stands_still(void **state) {
    start(drop_a_ball, pause_the_scene);
    steps(100);
    assert_near(body_of(it)->velocity.y, 5, 0.01);
}

// ---- Kinematic bodies and parents --------------------------------------------------------------

static void ride_a_platform(tw_world *world) {
    third = tw_spawn(world, AT(0, 0));
    other = tw_spawn(world, AT(0, 0.5f), TW(tw_parent, third), TW(tw_body, .kind = TW_KINEMATIC),
                     TW(tw_collider, .shape = tw_box(6, 1)));
    it = add_body(world, 0, -0.5f, tw_box(1, 1));
}

static void start_the_platform(tw_world *world) {
    tw_vec2 velocity = tw_xy(1.2f, -0.6f);
    if (at_step(61) && choice == 0)
        tw_get(world, other, tw_body)->velocity = velocity;
    if (at_step(61) && choice > 0)
        tw_add(world, choice == 1 ? other : third, TW(tw_velocity, .linear = velocity));
    if (at_step(181)) {
        tw_get(world, other, tw_body)->velocity = tw_xy(0, 0);
        tw_drop(world, choice == 1 ? other : third, tw_velocity);
    }
}

static void a_platform_carries_a_box_whatever_moves_it(void **state) {
    for (choice = 0; choice < 3; choice++) {
        start(ride_a_platform, start_the_platform);
        steps(180);
        assert_vec2_near(place_of(other), 2.4, -0.7, 1e-3);
        assert_vec2_near(tw_velocity_at(now(), other, tw_xy(0, 0)), 1.2, -0.6, 1e-3);
        assert_vec2_near(body_of(it)->velocity, 1.2, -0.6, 0.01);
        assert_near(place_of(it).y, -1.7, 0.01);
        steps(90);
        assert_vec2_near(place_of(other), 2.4, -0.7, 1e-3);
        assert_true(body_of(it)->is_asleep);
    }
}

static void give_a_box_a_parent(tw_world *world) {
    add_ground(world);
    third = tw_spawn(world, TW(tw_transform, .position = {3, -4}, .angle = 1, .scale = {2, 2}),
                     TW(tw_spin));
    other = tw_spawn(world, AT(0, 0), TW(tw_parent, third), TW(tw_body, .velocity = {2, 0}),
                     TW(tw_collider, .shape = tw_circle(0.5f), .friction = 0));
    it = tw_spawn(world, AT(-1, 0), TW(tw_parent, other), TW(tw_body),
                  TW(tw_collider, .shape = tw_circle(0.5f)));
}

static void a_dynamic_child_keeps_to_the_world_whatever_its_parent_does(void **state) {
    start(give_a_box_a_parent, NULL);
    steps(180);
    assert_vec2_near(place_of(other), 9, -0.5, 0.01);
    assert_vec2_near(place_of(it), 3 - 2 * cos(1), -0.5, 0.01);
    assert_true(body_of(it)->is_asleep);
}

// ---- Bad input ---------------------------------------------------------------------------------

static const char *const complaints[] = {
    "its velocity is NaN", "its position is not from", "its mass is not from", "its shape",
    "its shape",           "its friction is NaN",      "its angle is NaN",
};

static void spoil_the_lower_box(tw_world *world) {
    tw_body *body = tw_get(world, other, tw_body);
    tw_collider *collider = tw_get(world, other, tw_collider);
    if (at_step(1))
        tw_add(world, other, TW(tw_name, "crate"));
    if (at_step(91))
        tw_add(world, other, AT(-3, -2), TW(tw_body), TW(tw_collider, .shape = tw_box(1, 1)));
    if (!at_step(10))
        return;
    switch (choice) {
    case 0: body->velocity.x = NAN; break;
    case 1: tw_get(world, other, tw_transform)->position.y = INFINITY; break;
    case 2: body->mass = -1; break;
    case 3: collider->shape = tw_box(1, 0); break;
    case 4: collider->shape = TW_POLYGON({-1, 0}, {0, -0.1f}, {1, 0}, {0, -1}); break;
    case 5: collider->friction = NAN; break;
    default: tw_get(world, other, tw_transform)->angle = NAN;
    }
}

static void a_bad_body_is_refused_by_name_until_it_is_mended(void **state) {
    for (choice = 0; choice < TW_COUNT(complaints); choice++) {
        start(stack_boxes, spoil_the_lower_box);
        steps(90);
        assert_contains(lab.log.text, "crate");
        assert_contains(lab.log.text, complaints[choice]);
        assert_vec2_near(place_of(it), 0, -0.5, 0.01);
        steps(90);
        assert_vec2_near(place_of(other), -3, -0.5, 0.01);
        assert_int_equal(lab.log.errors, 1);
    }
}

static void spoil_the_settings(tw_world *world) {
    tw_get(world, settings, tw_physics)->substeps = 0;
}

static void bad_settings_leave_the_last_good_ones(void **state) {
    start(drop_a_ball, spoil_the_settings);
    steps(60);
    assert_contains(lab.log.text, "its substeps is not from 1 to 64");
    assert_near(body_of(it)->velocity.y, 10, 0.01);
}

static void kick_absurdly(tw_world *world) {
    tw_add(world, other, TW(tw_body, .force = {1e20f, 1e20f}, .torque = 1e20f, .mass = 1e-30f));
}

static void an_absurd_force_leaves_the_rest_of_the_world_whole(void **state) {
    start(stack_boxes, kick_absurdly);
    steps(60);
    assert_true(isfinite(place_of(other).x) && isfinite(place_of(it).x));
    assert_true(isfinite(place_of(third).x));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(any_disturbance_wakes_an_island_and_no_other),
        lab_test(sleepers_fall_when_the_ground_goes_or_gravity_turns),
        lab_test(a_body_can_be_spawned_asleep_or_keep_its_island_awake),
        lab_test(an_entity_is_physical_for_as_long_as_it_has_a_body),
        lab_test(writing_the_same_place_in_each_step_holds_a_body),
        lab_test(a_clone_is_a_body_of_its_own),
        lab_test(a_body_moves_between_worlds_and_obeys_the_one_it_is_in),
        lab_test(a_paused_world_stands_still),
        lab_test(a_platform_carries_a_box_whatever_moves_it),
        lab_test(a_dynamic_child_keeps_to_the_world_whatever_its_parent_does),
        noisy_lab_test(a_bad_body_is_refused_by_name_until_it_is_mended),
        noisy_lab_test(bad_settings_leave_the_last_good_ones),
        lab_test(an_absurd_force_leaves_the_rest_of_the_world_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
