// The mouse and fingers on a view.
#include "screen.h"

static void hud(tw_world *world) {
    tw_label("Score", .anchor = TW_TOP_LEFT, .tooltip = "Points");
    TW_PANEL(.no_focus = true) {
        tw_label("Shop");
        traced_button("Buy");
        traced_button("Sell");
        traced_button("Steal", .disabled = true);
    }
}

static void a_click_is_a_press_and_a_release_on_one_button(void **state) {
    start(hud);
    point_at(middle_of("Buy"));
    set_control(TW_MOUSE_LEFT, 1);
    point_at(middle_of("Sell"));
    set_control(TW_MOUSE_LEFT, 0);
    assert_trace("");
    click("Sell");
    post(.kind = TW_INPUT_CONTROL, .control = TW_MOUSE_LEFT, .value = 1);
    set_control(TW_MOUSE_LEFT, 0);
    assert_trace("Sell Sell");
}

static void losing_the_windows_focus_is_no_click(void **state) {
    start(hud);
    point_at(middle_of("Buy"));
    set_control(TW_MOUSE_LEFT, 1);
    post(.kind = TW_INPUT_FOCUS, .on = false);
    wait_steps(2);
    assert_trace("");
}

static void panels_stop_clicks_and_a_hud_leaves_the_rest_to_the_game(void **state) {
    start(hud);
    click("Shop");
    click("Steal");
    assert_trace("");
    click("Score");
    tap(TW_KEY_DOWN);
    assert_trace("+fire -fire +down -down");
}

static void two_fingers_press_two_buttons(void **state) {
    start(hud);
    finger(TW_INPUT_FINGER_DOWN, 1, middle_of("Buy"));
    finger(TW_INPUT_FINGER_DOWN, 2, middle_of("Sell"));
    finger(TW_INPUT_FINGER_UP, 2, middle_of("Sell"));
    finger(TW_INPUT_FINGER_UP, 1, middle_of("Buy"));
    finger(TW_INPUT_FINGER_DOWN, 1, tw_xy(1, 100));
    assert_trace("Sell Buy touch");
}

static void a_finger_that_is_also_the_mouse_clicks_once(void **state) {
    start(hud);
    post(.kind = TW_INPUT_POINTER, .xy = middle_of("Buy"));
    post(.kind = TW_INPUT_FINGER_DOWN, .xy = middle_of("Buy"));
    set_control(TW_MOUSE_LEFT, 1);
    post(.kind = TW_INPUT_FINGER_UP, .xy = middle_of("Buy"));
    set_control(TW_MOUSE_LEFT, 0);
    wait_steps(1);
    assert_trace("Buy");
}

static void list(tw_world *world) {
    TW_SCROLL(.anchor = TW_TOP_LEFT, .width = 100, .height = 60, .gap = 0) {
        for (int i = 0; i < 20; i++)
            traced_button(tw_format("%d", i), .height = 20);
    }
}

static void the_focus_follows_a_moving_mouse_and_not_a_resting_one(void **state) {
    start(list);
    point_at(tw_xy(200, 100));
    point_at(middle_of("1"));
    assert_focus("1");
    tap(TW_KEY_UP);
    assert_focus("0");
}

static void the_wheel_scrolls_the_list_under_it_and_hidden_rows_take_no_click(void **state) {
    start(list);
    point_at(tw_xy(50, 10));
    post(.kind = TW_INPUT_WHEEL, .xy = {0, 5}); // Two lines of 12 for each notch.
    wait_steps(40);
    tap(TW_MOUSE_LEFT);
    point_at(tw_xy(50, 70));
    tap(TW_MOUSE_LEFT);
    post(.kind = TW_INPUT_WHEEL, .xy = {0, 1});
    wait_steps(1);
    assert_trace("6 +fire -fire wheel");
}

static void dragging_scrolls_a_list_and_presses_nothing(void **state) {
    start(list);
    finger(TW_INPUT_FINGER_DOWN, 1, tw_xy(50, 54));
    finger(TW_INPUT_FINGER_MOVE, 1, tw_xy(50, 14));
    wait_steps(30);
    finger(TW_INPUT_FINGER_UP, 1, tw_xy(50, 14));
    wait_steps(30);
    assert_near(widget("3").rect.y, 24, 0.01);
    assert_trace("");
}

static void the_scroll_bar_drags_to_the_end(void **state) {
    start(list);
    point_at(tw_xy(103, 8));
    set_control(TW_MOUSE_LEFT, 1);
    point_at(tw_xy(200, 170));
    assert_near(widget("19").rect.y, 44, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(a_click_is_a_press_and_a_release_on_one_button),
        UI_TEST(losing_the_windows_focus_is_no_click),
        UI_TEST(panels_stop_clicks_and_a_hud_leaves_the_rest_to_the_game),
        UI_TEST(two_fingers_press_two_buttons),
        UI_TEST(a_finger_that_is_also_the_mouse_clicks_once),
        UI_TEST(the_focus_follows_a_moving_mouse_and_not_a_resting_one),
        UI_TEST(the_wheel_scrolls_the_list_under_it_and_hidden_rows_take_no_click),
        UI_TEST(dragging_scrolls_a_list_and_presses_nothing),
        UI_TEST(the_scroll_bar_drags_to_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
