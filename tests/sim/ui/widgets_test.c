// Each kind of widget, worked as a player would.
#include "screen.h"

static void settings(tw_world *world) {
    TW_COLUMN(.width = 200) {
        if (tw_toggle("Shake", &model()->is_on))
            trace("toggled");
        tw_slider("Volume", &model()->volume);
        if (tw_slider("Lives", &model()->lives, .min = 1, .max = 4))
            trace("lives");
    }
}

static void a_toggle_flips_its_value(void **state) {
    start(settings);
    tap(TW_KEY_RETURN);
    assert_true(model()->is_on);
    click("Shake");
    assert_false(model()->is_on);
    assert_trace("toggled toggled");
}

static void keys_move_a_slider_exactly_to_its_ends(void **state) {
    start(settings);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_RIGHT);
    assert_near(model()->volume, 0.55, 1e-6);
    for (int i = 0; i < 11; i++)
        tap(TW_KEY_LEFT);
    assert_near(model()->volume, 0, 0);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_RIGHT);
    tap(TW_KEY_RIGHT);
    assert_int_equal(model()->lives, 4);
    assert_trace("lives");
}

static void a_slider_is_dragged_by_its_track_and_not_by_its_label(void **state) {
    start(settings);
    tw_rect row = widget("Volume").rect;
    point_at(tw_xy(row.x + 10, row.y + 5));
    tap(TW_MOUSE_LEFT);
    assert_near(model()->volume, 0.5, 0);
    point_at(tw_xy(row.x + row.width - 10, row.y + 5));
    set_control(TW_MOUSE_LEFT, 1);
    assert_near(model()->volume, 0.95, 0.05);
    point_at(tw_xy(0, 0));
    assert_near(model()->volume, 0, 0);
}

static void form(tw_world *world) {
    tw_text_field("Name", &model()->name);
    if (tw_last_widget().was_submitted)
        trace("submitted");
    tw_text_field("Note", &model()->note, .max_length = 3);
}

static void a_field_is_edited_by_whole_characters_and_the_game_hears_none_of_it(void **state) {
    start(form);
    tap(TW_KEY_RETURN);
    type("aé€");
    tap(TW_KEY_LEFT);
    tap(TW_KEY_BACKSPACE);
    assert_string_equal(model()->name, "a€");
    tap(TW_KEY_HOME);
    tap(TW_KEY_DELETE);
    tap(TW_KEY_END);
    tap(TW_KEY_S);
    tap(TW_KEY_SPACE);
    type("s ");
    tap(TW_KEY_RETURN);
    assert_string_equal(widget("Name").detail, "€s ");
    assert_trace("submitted");
}

static void a_field_keeps_to_its_array_and_its_length(void **state) {
    start(form);
    tap(TW_KEY_RETURN);
    type("€€€");
    assert_string_equal(model()->name, "€€");
    tap(TW_KEY_TAB);
    tap(TW_KEY_RETURN);
    type("éééé");
    assert_string_equal(tw_string_text(model()->note), "ééé");
}

static void a_click_places_the_caret(void **state) {
    start(form);
    tap(TW_KEY_RETURN);
    type("bc");
    tap(TW_KEY_ESCAPE);
    tw_rect row = widget("Name").rect;
    point_at(tw_xy(row.x + row.width - 78, row.y + 5)); // The well's left end.
    tap(TW_MOUSE_LEFT);
    type("a");
    assert_string_equal(model()->name, "abc");
    assert_trace("");
}

static void a_pad_alone_spells_a_name(void **state) {
    static const tw_control presses[] = {TW_PAD_SOUTH, TW_PAD_UP,   TW_PAD_UP,   TW_PAD_RIGHT,
                                         TW_PAD_RIGHT, TW_PAD_WEST, TW_PAD_SOUTH};
    start(form);
    for (int i = 0; i < TW_COUNT(presses); i++)
        tap(presses[i]);
    assert_string_equal(model()->name, "BA");
    assert_trace("submitted");
}

static void controls(tw_world *world) {
    if (tw_binding_button("Key", "fire", TW_BINDING_KEY))
        trace("bound");
    tw_binding_button("Pad", "fire", TW_BINDING_PAD);
}

static void a_binding_takes_the_next_key_even_one_that_works_menus(void **state) {
    start(controls);
    assert_string_equal(widget("Key").detail, "X");
    tap(TW_KEY_RETURN);
    tap(TW_KEY_DOWN);
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_KEY), TW_KEY_DOWN);
    assert_string_equal(widget("Key").detail, "Down");
    assert_focus("Key");
    assert_trace("bound");

    click("Pad");
    tap(TW_PAD_EAST);
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_PAD), TW_PAD_EAST);
    assert_trace("bound");
}

static void escape_another_device_or_time_cancels_a_binding(void **state) {
    start(controls);
    tap(TW_KEY_RETURN);
    tap(TW_KEY_ESCAPE);
    tap(TW_KEY_Q);
    tap(TW_PAD_SOUTH);
    tap(TW_PAD_EAST);
    tap(TW_KEY_Q);
    tap(TW_KEY_RETURN);
    wait_steps(300);
    tap(TW_KEY_Q);
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_KEY), TW_KEY_X);
    assert_trace("");
}

static void leave_early(void) {
    TW_ROW() {
        return;
    }
}

static void careless(tw_world *world) {
    TW_COLUMN() {
        leave_early();
    }
    TW_CELLS(0) {
        break;
    }
    tw_end_box(99);
    tw_toggle("Nothing", NULL);
    tw_slider("Backwards", &model()->volume, .min = 2, .disabled = true);
    traced_button("A", .id = "same");
    traced_button("B", .id = "same");
    tw_begin_box_with(TW_WIDGET_PANEL, 0, NULL);
}

static void mistakes_are_logged_once_and_the_rest_works(void **state) {
    static const char *const errors[] = {"a row was never closed",
                                         "0 columns",
                                         "a break",
                                         "not open",
                                         "\"Nothing\" was given NULL",
                                         "\"Backwards\"",
                                         "the id \"same\"",
                                         "a panel was never closed",
                                         "tw_button works only in a view"};
    start(careless);
    click("B");
    assert_trace("B");
    assert_false(tw_button("Outside"));
    for (int i = 0; i < TW_COUNT(errors); i++)
        assert_contains(logged.text, errors[i]);
    assert_int_equal(logged.errors, TW_COUNT(errors));
    logged.errors = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(a_toggle_flips_its_value),
        UI_TEST(keys_move_a_slider_exactly_to_its_ends),
        UI_TEST(a_slider_is_dragged_by_its_track_and_not_by_its_label),
        UI_TEST(a_field_is_edited_by_whole_characters_and_the_game_hears_none_of_it),
        UI_TEST(a_field_keeps_to_its_array_and_its_length),
        UI_TEST(a_click_places_the_caret),
        UI_TEST(a_pad_alone_spells_a_name),
        UI_TEST(a_binding_takes_the_next_key_even_one_that_works_menus),
        UI_TEST(escape_another_device_or_time_cancels_a_binding),
        UI_TEST(mistakes_are_logged_once_and_the_rest_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
