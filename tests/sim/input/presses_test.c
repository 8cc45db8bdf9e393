// Each press reaches exactly one step, and nothing stays stuck.
#include "sim/input/input.h"
#include "sim/input/rig.h"
#include <math.h>

static void a_tap_within_one_step_is_pressed_and_released_and_then_nothing(void **state) {
    tap(TW_KEY_SPACE);
    step();
    assert_int_equal(seen(0, "jump"), PRESSED | RELEASED);
    assert_true(tw_key_pressed(TW_KEY_SPACE) && tw_key_released(TW_KEY_SPACE));
    assert_false(tw_key_held(TW_KEY_SPACE));
    step();
    assert_int_equal(seen(0, "jump"), NOTHING);
    assert_false(tw_key_pressed(TW_KEY_SPACE) || tw_key_released(TW_KEY_SPACE));
}

static void assert_jump_held_from_5_to_14(int number) {
    assert_int_equal(tw_pressed(0, "jump"), number == 5);
    assert_int_equal(tw_held(0, "jump"), number >= 5 && number <= 14);
    assert_int_equal(tw_released(0, "jump"), number == 15);
    assert_int_equal(tw_held_steps(0, "jump"), number >= 5 && number <= 15 ? number - 5 : 0);
}

static void a_key_a_posted_action_and_a_recording_agree_on_a_hold(void **state) {
    tw_step_input recording[20] = {0};
    uint64_t hashes[20];
    for (int i = 0; i < 20; i++) {
        if (i == 5 || i == 15)
            POST(TW_INPUT_CONTROL, .control = TW_KEY_SPACE, .value = i == 5);
        tw_step_input_copy(&recording[i], step());
        hashes[i] = state_hash();
        assert_jump_held_from_5_to_14(i);
        assert_int_equal(recording[i].records.count > 0, i == 5 || i == 15);
    }

    use_actions(NULL);
    for (int i = 0; i < 20; i++) {
        if (i == 5 || i == 15)
            POST(TW_INPUT_ACTION, .action = "jump", .value = i == 5);
        step();
        assert_jump_held_from_5_to_14(i);
    }

    use_actions(TW_ACTIONS(TW_ACTION("dash", TW_KEY_SPACE), TW_ACTION("jump", TW_KEY_K)));
    for (int i = 0; i < 20; i++) {
        tw_input_apply(this_input(), &recording[i]);
        assert_jump_held_from_5_to_14(i);
        assert_int_equal(state_hash(), hashes[i]);
        tw_step_input_free(&recording[i]);
    }
}

static void a_second_press_waits_for_the_next_step_with_what_follows_it(void **state) {
    tap(TW_KEY_SPACE);
    tap(TW_KEY_SPACE);
    down(TW_KEY_X);
    step();
    assert_int_equal(seen(0, "jump"), PRESSED | RELEASED);
    assert_int_equal(seen(0, "fire"), NOTHING);
    step();
    assert_int_equal(seen(0, "jump"), PRESSED | RELEASED);
    assert_int_equal(seen(0, "fire"), PRESSED | HELD);
}

static void letting_go_and_pressing_again_fit_in_one_step(void **state) {
    down(TW_KEY_SPACE);
    step();
    up(TW_KEY_SPACE);
    tap(TW_KEY_SPACE);
    step();
    assert_int_equal(seen(0, "jump"), RELEASED | PRESSED | HELD);
    step();
    assert_int_equal(seen(0, "jump"), RELEASED);
}

static void taps_on_two_keys_of_one_action_are_two_presses(void **state) {
    tap(TW_KEY_SPACE);
    tap(TW_KEY_Z);
    step();
    assert_true(tw_pressed(0, "jump") && !tw_key_pressed(TW_KEY_Z));
    step();
    assert_true(tw_pressed(0, "jump") && tw_key_pressed(TW_KEY_Z));
}

static void an_action_is_held_until_its_last_control_lets_go(void **state) {
    down(TW_KEY_SPACE);
    step();
    down(TW_PAD_SOUTH);
    up(TW_KEY_SPACE);
    step();
    assert_int_equal(seen(0, "jump"), HELD);
    up(TW_PAD_SOUTH);
    step();
    assert_int_equal(seen(0, "jump"), RELEASED);
}

static void losing_focus_releases_once_though_no_key_up_comes(void **state) {
    down(TW_KEY_D);
    down(TW_MOUSE_LEFT);
    down(TW_PAD_SOUTH);
    POST(TW_INPUT_FINGER_DOWN, .xy = {1, 2});
    step();
    POST(TW_INPUT_FOCUS, .on = false);
    step();
    assert_int_equal(seen(0, "right") & seen(0, "fire") & seen(0, "jump"), RELEASED);
    assert_true(tw_touch(0).released);
    assert_false(tw_viewport().has_focus);

    POST(TW_INPUT_FOCUS, .on = true);
    up(TW_KEY_D);
    step();
    assert_int_equal(seen(0, "right") | seen(0, "fire") | seen(0, "jump"), NOTHING);
}

static void each_release_event_reaches_as_far_as_it_says(void **state) {
    down(TW_KEY_D);
    down(TW_PAD_SOUTH);
    POST(TW_INPUT_ACTION, .action = "fire", .value = 1);
    step();
    POST(TW_INPUT_RELEASE_KEYS);
    step();
    assert_true(tw_released(0, "right") && tw_held(0, "jump") && tw_held(0, "fire"));
    POST(TW_INPUT_FOCUS, .on = false);
    step();
    assert_true(tw_released(0, "jump") && tw_held(0, "fire"));
    down(TW_KEY_D);
    POST(TW_INPUT_RELEASE_ALL);
    POST(TW_INPUT_RELEASE_ALL);
    step();
    assert_true(tw_released(0, "fire") && tw_released(0, "right"));
    assert_int_equal(step()->records.count, 0);
}

static void after_a_restore_the_state_follows_the_devices(void **state) {
    down(TW_KEY_D);
    step();
    tw_input_state older = *tw_input_get_state(this_input());
    up(TW_KEY_D);
    down(TW_KEY_A);
    POST(TW_INPUT_VIEWPORT, .xy = {400, 180});
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
    step();

    *tw_input_get_state(this_input()) = older;
    tw_input_resync(this_input());
    assert_true(tw_held(0, "right"));
    step();
    assert_int_equal(seen(0, "right"), RELEASED);
    assert_int_equal(seen(0, "left"), PRESSED | HELD);
    assert_near(tw_viewport().size.x, 400, 0);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_K);

    tw_input_resync(this_input());
    assert_int_equal(step()->records.count, 0);
}

static void a_flood_keeps_its_end_result_and_holds_nothing_up(void **state) {
    down(TW_KEY_D);
    step();
    up(TW_KEY_D);
    down(TW_KEY_A);
    for (int i = 0; i < 100000; i++)
        tap(TW_KEY_SPACE);
    assert_logged("4096 events were waiting");
    step();
    assert_true(tw_released(0, "right") && tw_pressed(0, "left"));
    for (int i = 0; i < 4096 / 2; i++)
        step();
    assert_int_equal(seen(0, "jump"), NOTHING);
}

static void a_release_is_not_lost_in_a_flood_of_text(void **state) {
    down(TW_KEY_D);
    step();
    up(TW_KEY_D);
    for (int i = 0; i < 5000; i++)
        POST(TW_INPUT_TEXT, .text = "a");
    assert_logged("4096 events were waiting");
    step();
    assert_true(tw_released(0, "right"));
}

static void a_key_that_found_no_room_is_pressed_once_there_is(void **state) {
    for (tw_control key = TW_KEY_A; key <= TW_KEY_MENU; key++)
        down(key);
    step();
    tw_control crowded_out = TW_KEY_A;
    while (tw_key_held(crowded_out))
        crowded_out++;
    up(TW_KEY_Q);
    step();
    step();
    assert_true(tw_key_pressed(crowded_out));
}

static void minus_zero_hashes_as_zero(void **state) {
    POST(TW_INPUT_POINTER, .xy = {0, 0});
    step();
    uint64_t expected = state_hash();
    use_actions(NULL);
    POST(TW_INPUT_POINTER, .xy = {-0.0f, 0});
    step();
    assert_int_equal(state_hash(), expected);
}

static void a_fast_mouse_does_not_crowd_out_a_tap(void **state) {
    tap(TW_KEY_SPACE);
    for (int i = 1; i <= 100000; i++) {
        POST(TW_INPUT_POINTER, .xy = {(float)i, 0});
        POST(TW_INPUT_SPIN, .z = (float)i);
    }
    assert_true(step()->records.count < 12);
    assert_true(tw_pressed(0, "jump"));
    assert_near(tw_pointer().position.x, 100000, 0);
}

static void with_every_control_down_actions_work_and_nothing_sticks(void **state) {
    for (int value = 1; value >= 0; value--) {
        for (tw_control control = 0; control < TW_CONTROL_LIMIT; control++)
            if (*tw_control_name(control))
                set_on_pad(0, control, (float)value);
        for (int i = 0; i < 20; i++)
            step();
        assert_int_equal(seen(0, "fire"), value ? HELD : NOTHING);
    }
    assert_int_equal(tw_input_get_state(this_input())->button_count, 0);
}

static void events_that_make_no_sense_are_logged_and_change_nothing(void **state) {
    uint64_t before = state_hash();
    tw_input_post(this_input(), NULL);
    assert_logged("kind is 0");
    POST((tw_input_kind)999);
    assert_logged("kind is 999");
    POST(TW_INPUT_POINTER, .xy = {0, NAN});
    assert_logged("NaN");
    POST(TW_INPUT_CONTROL, .control = TW_KEY_A, .value = NAN);
    assert_logged("NaN");
    down((tw_control)-1);
    assert_logged("-1 is not a tw_control");
    down((tw_control)200);
    assert_logged("200 is not a tw_control");
    POST(TW_INPUT_ACTION, .value = 1);
    assert_logged("no action \"\"");
    POST(TW_INPUT_ACTION, .player = 8, .action = "jump", .value = 1);
    assert_logged("no player 8");
    POST(TW_INPUT_REMOVE_PLAYER, .player = -1);
    assert_logged("no player -1");
    POST(TW_INPUT_MAX_PLAYERS, .player = 9);
    assert_logged("from 1 to 8, not 9");
    POST(TW_INPUT_TEXT);
    POST(TW_INPUT_FINGER_UP, .device = 3);
    POST(TW_INPUT_PAD_REMOVED, .device = 3);
    step();
    assert_int_equal(state_hash(), before);
}

static void numbers_out_of_range_are_clamped(void **state) {
    POST(TW_INPUT_ACTION, .action = "jump", .value = 50);
    POST(TW_INPUT_RIGHT_STICK, .xy = {-INFINITY, 0});
    POST(TW_INPUT_POINTER, .xy = {INFINITY, -INFINITY});
    POST(TW_INPUT_VIEWPORT, .xy = {-5, 0});
    step();
    assert_near(tw_strength(0, "jump"), 1, 0);
    assert_vec2_near(tw_right_stick(0), -1, 0, 0);
    assert_vec2_near(tw_pointer().position, 1e6, -1e6, 0);
    assert_vec2_near(tw_viewport().size, 1, 1, 0);
}

// ---- At random ---------------------------------------------------------------------------------

static uint32_t roll(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

static float roll_float(uint64_t *seed) {
    return (float)roll(seed, 9) / 4 - 1;
}

static void steps_see_as_many_presses_and_releases_as_were_made(void **state) {
    static const tw_control keys[] = {TW_KEY_SPACE, TW_KEY_Z, TW_KEY_Q};
    bool is_down[3] = {0};
    int made[4][2] = {0}, counted[4][2] = {0}; // The keys, then "jump"; releases, then presses.
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        for (uint32_t left = i < 2000 ? roll(&seed, 7) : 0; left > 0; left--) {
            bool was_jumping = is_down[0] || is_down[1];
            uint32_t key = roll(&seed, 3);
            is_down[key] = !is_down[key];
            set_on_pad(0, keys[key], is_down[key]);
            made[key][is_down[key]]++;
            made[3][!was_jumping] += was_jumping != (is_down[0] || is_down[1]);
        }
        step();
        for (int key = 0; key < 3; key++) {
            counted[key][0] += tw_key_released(keys[key]);
            counted[key][1] += tw_key_pressed(keys[key]);
        }
        counted[3][0] += tw_released(0, "jump");
        counted[3][1] += tw_pressed(0, "jump");
    }
    assert_true(made[3][1] > 500);
    assert_memory_equal(counted, made, sizeof made);
}

static void post_anything(uint64_t *seed) {
    static const char *const actions[] = {"left", "jump", "fire"};
    static const tw_control controls[] = {TW_KEY_A,      TW_KEY_SPACE, TW_KEY_BACKSPACE,
                                          TW_MOUSE_LEFT, TW_PAD_SOUTH, TW_PAD_RIGHT_TRIGGER};
    tw_input_event event = {.text = "é"};
    event.kind = roll(seed, 2) ? TW_INPUT_CONTROL : 1 + roll(seed, TW_INPUT_REMOVE_PLAYER);
    event.control = controls[roll(seed, TW_COUNT(controls))];
    event.action = actions[roll(seed, TW_COUNT(actions))];
    event.device = roll(seed, 4);
    event.player = (int)roll(seed, 3) + (event.kind == TW_INPUT_MAX_PLAYERS);
    event.slot =
        (int)roll(seed, 4) + (event.control >= TW_PAD_SOUTH ? TW_BINDING_PAD : TW_BINDING_KEY);
    event.value = roll_float(seed);
    event.xy.x = roll_float(seed);
    event.xy.y = roll_float(seed);
    event.on = roll(seed, 2);
    tw_input_post(this_input(), &event);
}

static void any_events_give_records_that_replay_to_the_same_state(void **state) {
    tw_input *replay = tw_input_create(NULL, 60, tw_xy(320, 180), NULL);
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        for (uint32_t left = roll(&seed, 6); left > 0; left--)
            post_anything(&seed);
        tw_input_apply(replay, step());
        uint64_t live = state_hash();
        tw_input *original = this_input();
        tw_thread_input = replay;
        assert_int_equal(state_hash(), live);
        tw_thread_input = original;
    }
    tw_input_destroy(replay);

    POST(TW_INPUT_RELEASE_ALL);
    for (int i = 0; i < 100; i++)
        step();
    assert_int_equal(tw_input_get_state(this_input())->button_count, 0);
    tw_input_resync(this_input());
    assert_int_equal(step()->records.count, 0);
}

static void damaged_records_leave_a_state_that_can_be_read(void **state) {
    uint64_t seed = 3;
    for (int i = 0; i < 500; i++) {
        tw_input_record records[150] = {0};
        for (tw_input_record *record = records; record < records + TW_COUNT(records); record++) {
            record->kind = (uint8_t)roll(&seed, 12);
            record->player = (uint8_t)roll(&seed, 10);
            record->id = roll(&seed, 2) ? tw_hash_name("jump") : roll(&seed, 400);
            record->number = roll(&seed, 1U << roll(&seed, 24));
            record->values[0] = 1 / roll_float(&seed);
            record->on = roll(&seed, 2);
        }
        tw_input_apply(this_input(), &(tw_step_input){.records = {records, TW_COUNT(records), 0}});
        assert_in_range(strlen(tw_typed_text()), 0, 63);
        assert_near(tw_strength(0, "jump"), 0.5, 0.5);
        assert_near(tw_pointer().position.x, 0, 4);
        assert_in_range(tw_binding(0, "jump", 0), 0, TW_CONTROL_LIMIT - 1);
    }
    tw_input_resync(this_input());
    step();
    step();
    assert_int_equal(tw_input_get_state(this_input())->button_count, 0);
}

static void ordinary_play_allocates_nothing(void **state) {
    uint64_t before = tw_allocation_count();
    for (int i = 0; i < 100; i++) {
        tap(TW_KEY_SPACE);
        POST(TW_INPUT_LEFT_STICK, .xy = {(float)i / 100, 0});
        step();
        assert_true(tw_pressed(0, "jump"));
    }
    assert_int_equal(tw_allocation_count(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_tap_within_one_step_is_pressed_and_released_and_then_nothing),
        RIG_TEST(a_key_a_posted_action_and_a_recording_agree_on_a_hold),
        RIG_TEST(a_second_press_waits_for_the_next_step_with_what_follows_it),
        RIG_TEST(letting_go_and_pressing_again_fit_in_one_step),
        RIG_TEST(taps_on_two_keys_of_one_action_are_two_presses),
        RIG_TEST(an_action_is_held_until_its_last_control_lets_go),
        RIG_TEST(losing_focus_releases_once_though_no_key_up_comes),
        RIG_TEST(each_release_event_reaches_as_far_as_it_says),
        RIG_TEST(after_a_restore_the_state_follows_the_devices),
        RIG_TEST(a_flood_keeps_its_end_result_and_holds_nothing_up),
        RIG_TEST(a_release_is_not_lost_in_a_flood_of_text),
        RIG_TEST(a_key_that_found_no_room_is_pressed_once_there_is),
        RIG_TEST(minus_zero_hashes_as_zero),
        RIG_TEST(a_fast_mouse_does_not_crowd_out_a_tap),
        RIG_TEST(with_every_control_down_actions_work_and_nothing_sticks),
        RIG_TEST(events_that_make_no_sense_are_logged_and_change_nothing),
        RIG_TEST(numbers_out_of_range_are_clamped),
        RIG_TEST(steps_see_as_many_presses_and_releases_as_were_made),
        RIG_TEST(any_events_give_records_that_replay_to_the_same_state),
        RIG_TEST(damaged_records_leave_a_state_that_can_be_read),
        RIG_TEST(ordinary_play_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
