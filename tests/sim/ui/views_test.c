// When views run, and how the views of states and scenes share input.
#include "base/memory.h"
#include "screen.h"
#include "sim/game/game.h"

static void title(tw_world *world) {
    if (tw_button("Play"))
        tw_change_state("Playing", .transition = {.kind = TW_CROSS_FADE});
    tw_text_field("Name", &model()->name);
    if (tw_pad_pressed(0, TW_PAD_NORTH))
        tw_change_state("Playing");
}

static void hud(tw_world *world) {
    tw_label(tw_format("Score %d", model()->page), .anchor = TW_TOP);
    if (tw_key_pressed(TW_KEY_P))
        tw_change_state("Paused");
    if (tw_key_pressed(TW_KEY_T))
        tw_present("Talk");
}

static void pause_menu(tw_world *world) {
    traced_button("Resume");
    if (tw_key_pressed(TW_KEY_P))
        tw_change_state("Playing");
}

static void toolbar(tw_world *world) {
    if (tw_previous_state().hash && !tw_is(tw_previous_state(), "Title"))
        traced_button("Map", .anchor = TW_BOTTOM);
}

static void talk(tw_world *world) {
    if (tw_button("Bye"))
        tw_dismiss(world);
}

static void score(tw_world *world) {
    model()->page++;
}

TW_SCENE(Menu, .systems = NULL);
TW_SCENE(Battle, .view = toolbar, .systems = TW_SYSTEMS(score));
TW_SCENE(Talk, .view = talk);
TW_STATE(Title, .scene = "Menu", .view = title);
TW_STATE(Playing, .scene = "Battle", .view = hud);
TW_STATE(Paused, .view = pause_menu, .pauses = true);

static void a_label_shows_what_the_step_left(void **state) {
    start_with((tw_game_desc){.state = "Playing"});
    assert_true(shows("Score 0"));
    wait_steps(7);
    assert_true(shows("Score 7"));
}

static void a_press_that_starts_the_game_stays_taken_and_the_old_view_stays_shown(void **state) {
    start_with((tw_game_desc){.state = "Title"});
    set_control(TW_KEY_SPACE, 1);
    assert_true(shows("Score 0") && !shows("Play"));
    wait_steps(5);
    assert_non_null(find_in(tw_leaving_world(), "Play"));
    assert_false(tw_held(0, "jump"));
    set_control(TW_KEY_SPACE, 0);
    assert_trace("");
    set_control(TW_KEY_SPACE, 1);
    assert_trace("+jump +confirm");
}

static void a_view_sees_a_press_once_and_the_next_view_not_at_all(void **state) {
    start_with((tw_game_desc){.state = "Playing"});
    tap(TW_KEY_P);
    assert_string_equal(tw_game_state(game), "Paused");
    tap(TW_KEY_P);
    assert_string_equal(tw_game_state(game), "Playing");
}

static void the_states_view_has_the_keys_and_the_scenes_keeps_the_pointer(void **state) {
    start_with((tw_game_desc){.state = "Playing"});
    tap(TW_KEY_P);
    assert_int_equal(widget("Map").focused_by, 0);
    tap(TW_KEY_RETURN);
    click("Map");
    assert_trace("+pause -pause Resume Map");
}

static void a_subscene_covers_the_views_beneath_it(void **state) {
    start_with((tw_game_desc){.state = "Playing"});
    tap(TW_KEY_P);
    tap(TW_KEY_P);
    tap(TW_KEY_T);
    assert_false(widget("Map").takes_input);
    tap(TW_KEY_P);
    assert_string_equal(tw_game_state(game), "Playing");
    tap(TW_KEY_RETURN);
    assert_null(strstr(model()->trace, "Map"));
    assert_focus("Map");
}

static void note_text_input(tw_value request, void *user) {
    if (request.type == TW_TYPE(tw_text_input_request))
        *(int *)user += ((const tw_text_input_request *)request.data)->on ? 1 : 10;
}

static void text_input_is_on_while_a_field_is_edited_even_if_its_scene_ends(void **state) {
    int requests = 0;
    start_with((tw_game_desc){.state = "Title"});
    static const tw_observer observer = {.on_request = note_text_input};
    tw_game_add_observer(game, &observer, &requests);
    click("Name");
    wait_steps(3);
    assert_int_equal(requests, 1);
    tap(TW_PAD_NORTH);
    assert_int_equal(requests, 11);
    tw_game_remove_observer(game, &observer, &requests);
}

static void plain(tw_world *world) {
    tw_label("Hello", .anchor = TW_TOP);
    tw_button("A");
    tw_button("B");
}

static void retouched(tw_world *world) {
    tw_shape_box(.anchor = TW_FILL);
    tw_label("Good day", .anchor = TW_BOTTOM, .color = TW_RED);
    tw_button("A", .fill = TW_BLUE, .radius = 8);
    tw_button("B");
}

static uint64_t hash_after(void (*view)(tw_world *), tw_control key) {
    start(view);
    tap(key);
    return tw_game_hash(game);
}

static void the_hash_has_the_focus_and_not_the_looks(void **state) {
    uint64_t hash = hash_after(plain, TW_KEY_DOWN);
    assert_true(hash == hash_after(retouched, TW_KEY_DOWN));
    assert_true(hash != hash_after(plain, TW_KEY_RIGHT));
}

static void a_steady_step_allocates_nothing(void **state) {
    start_with((tw_game_desc){.state = "Title"});
    run_steps(game, 10);
    uint64_t before = tw_allocation_count();
    run_steps(game, 100);
    assert_int_equal(tw_allocation_count(), before);
}

/// Other widgets every few steps, from a seed that the state gives.
static void jumble(tw_world *world) {
    uint64_t bits = (tw_time()->step / 7 + 1) * 0x9e3779b97f4a7c15U;
    for (int group = 0; group < 3; group++, bits >>= 3) {
        tw_widget_kind kind = (tw_widget_kind)(TW_WIDGET_ROW + (bits & 7) % 6);
        int box = tw_begin_box_with(kind, 2, TW_OPTIONS(.height = 40, .modal = (bits & 63) == 0));
        for (int i = 0; i < 5; i++, bits >>= 3) {
            const tw_widget_options *options =
                TW_OPTIONS(.disabled = bits % 5 == 0, .tooltip = "Tip");
            switch (bits & 7) {
            case 0: tw_button_with("A", options); break;
            case 1: tw_toggle_with("B", &model()->is_on, options); break;
            case 2: tw_slider_with("C", &model()->volume, options); break;
            case 3: tw_text_field_with("D", model()->name, sizeof model()->name, options); break;
            case 4: tw_string_field_with("E", &model()->note, options); break;
            case 5: tw_binding_button_with("F", "fire", 3, options); break;
            case 6: tw_label_with("G", options); break;
            default: break;
            }
        }
        tw_end_box(box);
    }
}

static void random_input_on_changing_widgets_rewinds_and_breaks_nothing(void **state) {
    static const tw_control controls[] = {
        TW_KEY_UP,        TW_KEY_DOWN,   TW_KEY_LEFT,  TW_KEY_RETURN, TW_KEY_TAB,
        TW_KEY_BACKSPACE, TW_MOUSE_LEFT, TW_PAD_SOUTH, TW_PAD_UP,     TW_PAD_RIGHT};
    start(jumble);
    uint32_t seed = 1;
    for (int step = 0; step < 3000; step++) {
        seed = seed * 1664525 + 1013904223;
        uint32_t roll = seed >> 8;
        tw_vec2 at = {(float)(100 + roll % 120), (float)(roll / 120 % 180)};
        post(.kind = TW_INPUT_CONTROL, .control = controls[roll % 10],
             .value = (float)(seed >> 31));
        post(.kind = step % 2   ? TW_INPUT_POINTER
                     : step % 6 ? TW_INPUT_TEXT
                                : TW_INPUT_WHEEL,
             .xy = at, .text = "é");
        wait_steps(1);
        assert_non_null(tw_game_draw(game, 320, 180, 0.5f));
        assert_true(model()->volume >= 0 && model()->volume <= 1);
        assert_non_null(memchr(model()->name, 0, sizeof model()->name));
    }
    assert_true(model()->volume != 0.5f && tw_string_length(model()->note) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(a_label_shows_what_the_step_left),
        UI_TEST(a_press_that_starts_the_game_stays_taken_and_the_old_view_stays_shown),
        UI_TEST(a_view_sees_a_press_once_and_the_next_view_not_at_all),
        UI_TEST(the_states_view_has_the_keys_and_the_scenes_keeps_the_pointer),
        UI_TEST(a_subscene_covers_the_views_beneath_it),
        UI_TEST(text_input_is_on_while_a_field_is_edited_even_if_its_scene_ends),
        UI_TEST(the_hash_has_the_focus_and_not_the_looks),
        UI_TEST(a_steady_step_allocates_nothing),
        UI_TEST(random_input_on_changing_widgets_rewinds_and_breaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
