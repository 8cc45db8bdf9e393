// Keys and pads: where the focus goes, and what input the game still gets.
#include "screen.h"

static void menu(tw_world *world) {
    tw_label("Title");
    traced_button("Continue", .disabled = true);
    traced_button("Play");
    traced_button("Options");
    traced_button("Quit");
}

static void return_presses_the_first_button_that_is_enabled(void **state) {
    start(menu);
    assert_focus("Play");
    assert_false(widget("Continue").takes_input);
    tap(TW_KEY_RETURN);
    assert_trace("Play");
}

static void a_taken_press_reaches_the_game_as_no_action_and_back_still_does(void **state) {
    start(menu);
    tap(TW_KEY_S);
    set_control(TW_KEY_SPACE, 1);
    wait_steps(3);
    assert_false(tw_held(0, "jump") || tw_key_held(TW_KEY_SPACE));
    set_control(TW_KEY_SPACE, 0);
    tap(TW_KEY_BACKSPACE);
    assert_trace("Options +back -back");
}

static void a_pad_alone_works_a_menu(void **state) {
    start(menu);
    tap(TW_PAD_DOWN);
    post(.kind = TW_INPUT_LEFT_STICK, .xy = {0, 1});
    wait_steps(2);
    assert_near(tw_left_stick(0).y, 0, 0);
    tap(TW_PAD_SOUTH);
    assert_trace("Quit");
}

static void a_held_key_repeats_to_the_end_and_a_new_press_goes_round(void **state) {
    start(menu);
    set_control(TW_KEY_DOWN, 1);
    wait_steps(23);
    assert_focus("Options");
    wait_steps(1);
    assert_focus("Quit");
    wait_steps(8);
    assert_focus("Quit");
    set_control(TW_KEY_DOWN, 0);
    tap(TW_KEY_DOWN);
    assert_focus("Play");
    tap(TW_KEY_UP);
    assert_focus("Quit");
}

static void keypad(tw_world *world) {
    TW_CELLS(3) {
        for (int i = 1; i <= 9; i++)
            tw_button(tw_format("%d", i), .first_focus = i == 5);
    }
}

static void focus_moves_by_place_and_tab_by_order(void **state) {
    static const struct {
        tw_control key;
        const char *label;
    } moves[] = {{TW_KEY_UP, "2"},   {TW_KEY_RIGHT, "3"}, {TW_KEY_RIGHT, "3"}, {TW_KEY_UP, "9"},
                 {TW_KEY_LEFT, "8"}, {TW_KEY_TAB, "9"},   {TW_KEY_TAB, "1"},   {TW_KEY_DOWN, "4"}};
    start(keypad);
    assert_focus("5");
    for (int i = 0; i < TW_COUNT(moves); i++) {
        tap(moves[i].key);
        assert_focus(moves[i].label);
    }
    set_control(TW_KEY_LEFT_SHIFT, 1);
    tap(TW_KEY_TAB);
    assert_focus("3");
}

static void ticking(tw_world *world) {
    tw_button("First");
    if (tw_button(tw_format("Step %d", (int)tw_time()->step)))
        trace("clock");
    tw_button("Last");
}

static void a_label_that_changes_in_every_step_keeps_its_focus_and_its_presses(void **state) {
    start(ticking);
    tap(TW_KEY_DOWN);
    assert_focus("Step 2");
    tap(TW_KEY_RETURN);
    click("Step 4");
    assert_trace("clock clock");
}

static void shifting(tw_world *world) {
    if (tw_time()->step >= 3)
        TW_ROW() {
            traced_button("New");
        }
    TW_COLUMN() {
        if (tw_time()->step >= 3)
            traced_button("Newer");
        traced_button("A");
        traced_button("B");
    }
}

static void a_press_goes_to_what_was_seen_though_others_appear_before_it(void **state) {
    start(shifting);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_RETURN);
    assert_trace("B");
    assert_focus("B");
}

static void shop(tw_world *world) {
    for (int i = 0; i < 4; i++)
        if (!(model()->page >> i & 1))
            TW_ROW(.id = tw_format("%d", i)) {
                if (tw_button("Buy")) {
                    model()->page |= 1 << i;
                    trace(tw_format("%d", i));
                }
            }
}

static void when_a_row_goes_its_neighbour_gets_the_focus(void **state) {
    start(shop);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_DOWN);
    for (int i = 0; i < 4; i++)
        tap(TW_KEY_RETURN);
    assert_trace("2 3 1 0");
}

static void asking(tw_world *world) {
    traced_button("Play");
    model()->is_asking |= tw_button("Quit");
    if (model()->is_asking)
        TW_PANEL(.modal = true, .anchor = TW_TOP) {
            model()->is_asking = !tw_button("No");
            traced_button("Yes");
        }
}

static void a_modal_panel_has_all_input_and_then_gives_the_focus_back(void **state) {
    start(asking);
    click("Quit");
    assert_focus("No");
    click("Play");
    tap(TW_KEY_DOWN);
    tap(TW_KEY_DOWN);
    assert_focus("No");
    tap(TW_KEY_RETURN);
    assert_focus("Quit");
    assert_trace("");
}

static void lobby(tw_world *world) {
    static const char *const labels[] = {"Red", "Blue"};
    for (int i = 0; i < 2; i++)
        if (tw_button(labels[i]))
            trace(tw_format("%s:%d", labels[i], tw_last_widget().player));
    traced_button("Host", .player = 0);
}

static void each_player_has_a_focus(void **state) {
    static const tw_scene_desc scene = {.view = lobby};
    static const tw_action_desc actions[] = {
        TW_ACTION_FOR(1, "down", TW_KEY_K), TW_ACTION_FOR(1, "confirm", TW_KEY_L), {0}};
    start_with((tw_game_desc){.scene = &scene, .actions = actions});
    assert_string_equal(focus_of(1), "");
    tap(TW_KEY_K); // Joins.
    tap(TW_KEY_K);
    post(.kind = TW_INPUT_CONTROL, .control = TW_KEY_L, .value = 1);
    tap(TW_KEY_RETURN);
    assert_trace("Red:0 Blue:1");
    tap(TW_KEY_K);
    assert_string_equal(focus_of(1), "Red");
}

static void long_list(tw_world *world) {
    TW_SCROLL(.height = 60) {
        for (int i = 0; i < 20; i++)
            tw_button(tw_format("%d", i));
    }
    tw_button("Back");
}

static void a_list_follows_the_focus_through_all_its_rows(void **state) {
    start(long_list);
    for (int i = 1; i < 20; i++) {
        tap(TW_KEY_DOWN);
        wait_steps(15);
        assert_focus(tw_format("%d", i));
        assert_near(widget(tw_format("%d", i)).rect.height, 16, 0.01);
    }
    tap(TW_KEY_DOWN);
    assert_focus("Back");
    tap(TW_KEY_DOWN);
    wait_steps(30);
    assert_focus("0");
}

static void credits(tw_world *world) {
    TW_SCROLL(.height = 24, .gap = 0) {
        for (int i = 0; i < 6; i++)
            tw_label(tw_format("%d", i));
    }
    tw_button("Back");
}

static void keys_scroll_a_list_of_text_and_then_leave_it(void **state) {
    start(credits);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_DOWN);
    wait_steps(30);
    assert_true(shows("5") && !shows("3"));
    tap(TW_KEY_DOWN);
    assert_focus("Back");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(return_presses_the_first_button_that_is_enabled),
        UI_TEST(a_taken_press_reaches_the_game_as_no_action_and_back_still_does),
        UI_TEST(a_pad_alone_works_a_menu),
        UI_TEST(a_held_key_repeats_to_the_end_and_a_new_press_goes_round),
        UI_TEST(focus_moves_by_place_and_tab_by_order),
        UI_TEST(a_label_that_changes_in_every_step_keeps_its_focus_and_its_presses),
        UI_TEST(a_press_goes_to_what_was_seen_though_others_appear_before_it),
        UI_TEST(when_a_row_goes_its_neighbour_gets_the_focus),
        UI_TEST(a_modal_panel_has_all_input_and_then_gives_the_focus_back),
        UI_TEST(each_player_has_a_focus),
        UI_TEST(a_list_follows_the_focus_through_all_its_rows),
        UI_TEST(keys_scroll_a_list_of_text_and_then_leave_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
