// The viewport, pointer, wheel, touch and text.
#include "sim/input/rig.h"

static void the_viewport_has_changed_only_in_a_step_where_it_differs(void **state) {
    POST(TW_INPUT_VIEWPORT, .xy = {320, 180});
    POST(TW_INPUT_FOCUS, .on = false);
    POST(TW_INPUT_FOCUS, .on = true);
    step();
    assert_false(tw_input_viewport_changed(this_input()));
    POST(TW_INPUT_VIEWPORT, .xy = {320, 240});
    POST(TW_INPUT_FULLSCREEN, .on = true);
    step();
    assert_true(tw_input_viewport_changed(this_input()));
    step();
    assert_false(tw_input_viewport_changed(this_input()));
    assert_vec2_near(tw_viewport().size, 320, 240, 0);
    assert_true(tw_viewport().is_fullscreen && tw_viewport().has_focus);
}

static void motion_and_wheel_add_up_over_one_step(void **state) {
    assert_false(tw_pointer().is_known);
    POST(TW_INPUT_POINTER, .xy = {100, 50});
    step();
    assert_vec2_near(tw_pointer().motion, 0, 0, 0);
    POST(TW_INPUT_WHEEL, .xy = {0, 1});
    POST(TW_INPUT_POINTER, .xy = {110, 50});
    POST(TW_INPUT_WHEEL, .xy = {0.5f, 1});
    tap(TW_KEY_Q);
    POST(TW_INPUT_WHEEL, .xy = {0, 1});
    POST(TW_INPUT_POINTER, .xy = {105, 40});
    step();
    assert_vec2_near(tw_pointer().motion, 5, -10, 0);
    assert_vec2_near(tw_pointer().wheel, 0.5, 3, 0);
    step();
    assert_vec2_near(tw_pointer().position, 105, 40, 0);
    assert_vec2_near(tw_pointer().motion, 0, 0, 0);
    assert_vec2_near(tw_pointer().wheel, 0, 0, 0);
}

static void a_click_keeps_its_place_though_the_pointer_moves_on(void **state) {
    POST(TW_INPUT_POINTER, .xy = {10, 20});
    tap(TW_MOUSE_RIGHT);
    POST(TW_INPUT_POINTER, .xy = {70, 80});
    down(TW_MOUSE_RIGHT);
    POST(TW_INPUT_POINTER, .xy = {90, 90});
    step();
    assert_true(tw_mouse_pressed(TW_MOUSE_RIGHT) && tw_mouse_released(TW_MOUSE_RIGHT));
    assert_vec2_near(tw_pointer().pressed_at, 10, 20, 0);
    step();
    assert_true(tw_mouse_held(TW_MOUSE_RIGHT));
    assert_vec2_near(tw_pointer().pressed_at, 70, 80, 0);
    assert_vec2_near(tw_pointer().position, 90, 90, 0);
}

static void a_finger_keeps_its_number_until_it_lifts(void **state) {
    POST(TW_INPUT_FINGER_DOWN, .device = 700, .xy = {1, 1});
    POST(TW_INPUT_FINGER_DOWN, .device = 800, .xy = {2, 2});
    POST(TW_INPUT_FINGER_MOVE, .device = 800, .xy = {3, 3});
    POST(TW_INPUT_FINGER_MOVE, .device = 700, .xy = {4, 4});
    step();
    assert_true(tw_touch(1).pressed && tw_touch(1).held && !tw_touch(2).held);
    assert_vec2_near(tw_touch(1).pressed_at, 2, 2, 0);
    assert_vec2_near(tw_touch(1).position, 3, 3, 0);

    POST(TW_INPUT_FINGER_UP, .device = 700, .xy = {5, 5});
    POST(TW_INPUT_FINGER_DOWN, .device = 900, .xy = {6, 6});
    step();
    assert_true(tw_touch(0).released && !tw_touch(0).held);
    assert_vec2_near(tw_touch(0).position, 5, 5, 0);
    assert_true(tw_touch(1).held && !tw_touch(1).pressed);
    step();
    assert_true(tw_touch(0).pressed);
    assert_vec2_near(tw_touch(0).position, 6, 6, 0);
}

static void an_11th_finger_is_ignored(void **state) {
    for (int i = 0; i < 11; i++)
        POST(TW_INPUT_FINGER_DOWN, .device = (uint64_t)i, .xy = {(float)i, 0});
    POST(TW_INPUT_FINGER_UP, .device = 10);
    step();
    for (int i = 0; i < TW_MAX_TOUCHES; i++) {
        assert_true(tw_touch(i).held);
        assert_near(tw_touch(i).position.x, i, 0);
    }
}

static void text_arrives_once_without_control_codes_or_broken_bytes(void **state) {
    POST(TW_INPUT_TEXT, .text = "aé\n");
    POST(TW_INPUT_TEXT, .text = "語🎮\x7f\xff!");
    step();
    assert_string_equal(tw_typed_text(), "aé語🎮\xef\xbf\xbd!");
    step();
    assert_string_equal(tw_typed_text(), "");
}

static void long_text_is_cut_between_characters_and_none_is_lost(void **state) {
    for (int i = 0; i < 40; i++)
        POST(TW_INPUT_TEXT, .text = "🎮");
    const size_t characters[] = {15, 15, 10, 0};
    for (int i = 0; i < TW_COUNT(characters); i++) {
        step();
        assert_int_equal(strlen(tw_typed_text()), 4 * characters[i]);
    }
}

static void text_typed_after_an_editing_key_waits_a_step(void **state) {
    POST(TW_INPUT_TEXT, .text = "ab");
    tap(TW_KEY_BACKSPACE);
    POST(TW_INPUT_TEXT, .text = "c");
    step();
    assert_string_equal(tw_typed_text(), "ab");
    assert_true(tw_key_pressed(TW_KEY_BACKSPACE));
    step();
    assert_string_equal(tw_typed_text(), "c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_viewport_has_changed_only_in_a_step_where_it_differs),
        RIG_TEST(motion_and_wheel_add_up_over_one_step),
        RIG_TEST(a_click_keeps_its_place_though_the_pointer_moves_on),
        RIG_TEST(a_finger_keeps_its_number_until_it_lifts),
        RIG_TEST(an_11th_finger_is_ignored),
        RIG_TEST(text_arrives_once_without_control_codes_or_broken_bytes),
        RIG_TEST(long_text_is_cut_between_characters_and_none_is_lost),
        RIG_TEST(text_typed_after_an_editing_key_waits_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
