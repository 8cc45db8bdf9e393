// Pads, and who has them.
#include "sim/input/rig.h"

static void tap_on(uint64_t pad, tw_control control) {
    set_on_pad(pad, control, 1);
    set_on_pad(pad, control, 0);
}

static void a_lone_player_has_the_keyboard_and_every_pad(void **state) {
    assert_true(tw_player(0).is_present && !tw_player(0).has_pad);
    POST(TW_INPUT_PAD_ADDED, .device = 11);
    step();
    assert_true(tw_player(0).has_pad && !tw_player(0).uses_pad);
    set_on_pad(11, TW_PAD_SOUTH, 1);
    POST(TW_INPUT_LEFT_STICK, .device = 12, .xy = {-1, 0});
    step();
    assert_true(tw_held(0, "jump") && tw_held(0, "left") && tw_player(0).uses_pad);
    assert_true(tw_pad_pressed(0, TW_PAD_SOUTH) && tw_pad_held(0, TW_PAD_SOUTH));
    uint64_t last_used;
    assert_true(tw_input_find_pad(this_input(), 0, &last_used));
    assert_int_equal(last_used, 12);
    down(TW_KEY_X);
    step();
    assert_true(tw_held(0, "fire") && !tw_player(0).uses_pad);
    assert_int_equal(tw_player_count(), 1);
}

static void two_share_a_keyboard(void **state) {
    use_actions(
        TW_ACTIONS(TW_ACTION_FOR(1, "left", TW_KEY_LEFT), TW_ACTION_FOR(1, "right", TW_KEY_RIGHT)));
    down(TW_KEY_A);
    step();
    assert_int_equal(tw_player_count(), 1);
    down(TW_KEY_RIGHT);
    step();
    assert_near(tw_axis(0, "left", "right"), -1, 0);
    assert_near(tw_axis(1, "left", "right"), 1, 0);
    assert_true(tw_player(1).joined);
    step();
    assert_true(tw_player(1).is_present && !tw_player(1).joined);

    tw_remove_player(1);
    step();
    assert_true(tw_player(1).left);
    assert_int_equal(seen(1, "right"), RELEASED);
    assert_int_equal(seen(0, "left"), HELD);
}

static void pads_join_in_the_order_of_their_presses_until_there_is_no_room(void **state) {
    tw_set_max_players(3);
    for (uint64_t pad = 1; pad <= 4; pad++)
        POST(TW_INPUT_PAD_ADDED, .device = pad);
    POST(TW_INPUT_LEFT_STICK, .device = 1, .xy = {1, 0});
    step();
    assert_false(tw_player(0).has_pad || tw_held(0, "right"));
    for (int player = 0; player < 4; player++) {
        tap_on((uint64_t)(4 - player), TW_PAD_SOUTH);
        step();
        for (int other = 0; other < TW_MAX_PLAYERS; other++)
            assert_int_equal(tw_pressed(other, "jump"), other == player && player < 3);
        assert_int_equal(tw_player(player).joined, player == 1 || player == 2);
    }
    assert_int_equal(tw_player_count(), 3);
}

static void a_pad_joins_beside_a_player_on_the_keyboard(void **state) {
    tap(TW_KEY_RETURN);
    POST(TW_INPUT_PAD_ADDED, .device = 1);
    tw_set_max_players(2);
    tap_on(1, TW_PAD_WEST);
    step();
    assert_true(tw_pressed(1, "fire") && !tw_pressed(0, "fire"));
    assert_int_equal(tw_pressed_control(1), TW_KEY_RETURN);
    tap_on(2, TW_PAD_WEST);
    step();
    assert_true(tw_pressed(0, "fire") && !tw_pressed(1, "fire"));
    assert_int_equal(tw_pressed_control(0), TW_PAD_WEST);
    assert_int_equal(tw_pressed_control(1), TW_NO_CONTROL);
}

static void the_pad_that_opened_the_lobby_stays_with_the_first_player(void **state) {
    POST(TW_INPUT_PAD_ADDED, .device = 1);
    tap_on(2, TW_PAD_SOUTH);
    tw_set_max_players(2);
    set_on_pad(1, TW_PAD_LEFT, 1);
    set_on_pad(2, TW_PAD_RIGHT, 1);
    step();
    assert_near(tw_axis(0, "left", "right"), 1, 0);
    assert_near(tw_axis(1, "left", "right"), -1, 0);

    tw_set_max_players(1);
    tap_on(1, TW_PAD_WEST);
    step();
    assert_true(tw_player(1).left && tw_pressed(0, "fire"));
}

static void unplugging_releases_and_leaves_and_a_new_pad_takes_the_seat(void **state) {
    tw_set_max_players(4);
    for (uint64_t pad = 0; pad < 3; pad++)
        set_on_pad(pad, TW_PAD_SOUTH, 1);
    step();
    POST(TW_INPUT_PAD_REMOVED, .device = 1);
    step();
    assert_true(tw_player(1).left && !tw_player(1).has_pad && !tw_player(1).uses_pad);
    assert_true(tw_released(1, "jump") && tw_pad_released(1, TW_PAD_SOUTH));
    assert_int_equal(seen(2, "jump"), HELD);
    tap_on(9, TW_PAD_START);
    step();
    assert_true(tw_player(1).joined);
    POST(TW_INPUT_PAD_REMOVED, .device = 0);
    step();
    assert_true(tw_player(0).is_present && !tw_player(0).has_pad);
}

static void joining_twice_takes_two_steps(void **state) {
    POST(TW_INPUT_ACTION, .player = 5, .action = "jump", .value = 1);
    tw_remove_player(5);
    POST(TW_INPUT_ACTION, .player = 5, .action = "fire", .value = 1);
    step();
    assert_true(tw_player(5).joined && tw_player(5).left && !tw_player(5).is_present);
    step();
    assert_true(tw_player(5).joined && tw_pressed(5, "fire"));
}

static void a_17th_pad_is_ignored_with_a_warning(void **state) {
    for (uint64_t pad = 0; pad < 16; pad++)
        POST(TW_INPUT_PAD_ADDED, .device = pad);
    tap_on(16, TW_PAD_SOUTH);
    step();
    assert_logged("only 16 pads");
    assert_int_equal(seen(0, "jump"), NOTHING);
}

static tw_vec2 push_stick(float x, float y) {
    POST(TW_INPUT_LEFT_STICK, .xy = {x, y});
    step();
    return tw_left_stick(0);
}

static void the_dead_zone_is_round_and_the_rest_is_stretched(void **state) {
    static const float pushes[][4] = {{0.14f, 0.14f, 0, 0},
                                      {0.6f, 0, 0.5f, 0},
                                      {-0.36f, 0.48f, -0.3f, 0.4f},
                                      {0, -1, 0, -1},
                                      {1, 1, 0.7071f, 0.7071f}};
    for (int i = 0; i < TW_COUNT(pushes); i++) {
        tw_vec2 stick = push_stick(pushes[i][0], pushes[i][1]);
        assert_vec2_near(stick, pushes[i][2], pushes[i][3], 0.001);
        assert_vec2_near(tw_movement(0), pushes[i][2], pushes[i][3], 0.001);
    }
}

static void dead_zones_can_change_while_a_stick_is_still(void **state) {
    set_on_pad(0, TW_PAD_LEFT_TRIGGER, 0.04f);
    set_on_pad(0, TW_PAD_RIGHT_TRIGGER, 0.75f);
    push_stick(0.125f, 0);
    assert_near(tw_pad_strength(0, TW_PAD_LEFT_TRIGGER), 0, 0);
    tw_set_dead_zones(0, 0.5f);
    step();
    assert_near(tw_left_stick(0).x, 0.125, 0);
    assert_near(tw_strength(0, "fire"), 0.5, 0);
}

static void a_trembling_stick_presses_once(void **state) {
    tw_set_dead_zones(0, 0);
    static const float pushes[] = {0.49f, 0.51f, 0.45f, 0.55f, 0.41f, 0.39f, 0.49f};
    static const int expected[] = {NOTHING, PRESSED | HELD, HELD, HELD, HELD, RELEASED, NOTHING};
    for (int i = 0; i < TW_COUNT(pushes); i++) {
        push_stick(pushes[i], 0);
        assert_int_equal(seen(0, "right"), expected[i]);
    }
}

static void a_flick_within_one_step_is_a_press_in_few_records(void **state) {
    for (int i = -50; i <= 50; i++)
        POST(TW_INPUT_LEFT_STICK, .xy = {1 - tw_abs((float)i / 50), 0});
    assert_true(step()->records.count <= 8);
    assert_int_equal(seen(0, "right"), PRESSED | RELEASED);
}

static void motion_comes_from_the_pad_in_hand_and_ends_with_it(void **state) {
    tap_on(2, TW_PAD_SOUTH);
    POST(TW_INPUT_ACCELERATION, .device = 2, .xy = {0, 9.8f}, .z = 1);
    POST(TW_INPUT_SPIN, .device = 2, .xy = {3, 0});
    POST(TW_INPUT_SPIN, .device = 1, .xy = {7, 0});
    step();
    step();
    assert_near(tw_motion(0).acceleration[1], 9.8, 1e-6);
    assert_near(tw_motion(0).acceleration[2], 1, 0);
    assert_near(tw_motion(0).spin[0], 3, 0);
    POST(TW_INPUT_PAD_REMOVED, .device = 1);
    POST(TW_INPUT_PAD_REMOVED, .device = 2);
    step();
    assert_near(tw_motion(0).spin[0], 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_lone_player_has_the_keyboard_and_every_pad),
        RIG_TEST(two_share_a_keyboard),
        RIG_TEST(pads_join_in_the_order_of_their_presses_until_there_is_no_room),
        RIG_TEST(a_pad_joins_beside_a_player_on_the_keyboard),
        RIG_TEST(the_pad_that_opened_the_lobby_stays_with_the_first_player),
        RIG_TEST(unplugging_releases_and_leaves_and_a_new_pad_takes_the_seat),
        RIG_TEST(joining_twice_takes_two_steps),
        RIG_TEST(a_17th_pad_is_ignored_with_a_warning),
        RIG_TEST(the_dead_zone_is_round_and_the_rest_is_stretched),
        RIG_TEST(dead_zones_can_change_while_a_stick_is_still),
        RIG_TEST(a_trembling_stick_presses_once),
        RIG_TEST(a_flick_within_one_step_is_a_press_in_few_records),
        RIG_TEST(motion_comes_from_the_pad_in_hand_and_ends_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
