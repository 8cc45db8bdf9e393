// Two players at one screen, each with a panel. Player 1 has a pad.
#include "screen.h"

static void lobby(tw_world *world) {
    tw_set_max_players(2);
    TW_ROW() {
        TW_PANEL(.player = 0, .id = "left") {
            tw_binding_button("Fire 0", "fire", TW_BINDING_PAD);
            traced_button("Ready 0");
        }
        TW_PANEL(.player = 1, .id = "right") {
            tw_text_field("Name", &model()->name);
            tw_binding_button("Fire 1", "fire", TW_BINDING_PAD);
        }
    }
}

static void tap_pad(uint64_t pad, tw_control control) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        post(.kind = TW_INPUT_CONTROL, .device = pad, .control = control, .value = (float)is_down);
        wait_steps(1);
    }
}

/// Player 0 takes the device of `control`, which is the keyboard or pad 0.
static void join_with(tw_control control) {
    start(lobby);
    wait_steps(2);
    tap(control);
    tap_pad(1, TW_PAD_NORTH);
    assert_true(tw_player(1).is_present);
}

static void a_binding_in_a_players_panel_takes_no_other_players_focus(void **state) {
    join_with(TW_PAD_NORTH);
    assert_string_equal(focus_of(1), "Name");
    tap_pad(1, TW_PAD_LEFT);
    assert_string_equal(focus_of(1), "Name");
    tap_pad(0, TW_PAD_RIGHT);
    assert_focus("Fire 0");

    click("Fire 1");
    tap_pad(1, TW_PAD_NORTH);
    assert_int_equal(tw_binding(1, "fire", TW_BINDING_PAD), TW_PAD_NORTH);
}

static void anyone_can_give_controls_to_a_player_who_has_not_joined(void **state) {
    start(lobby);
    tap(TW_KEY_RIGHT);
    assert_focus("Fire 1");
}

static void a_binding_that_one_pad_began_leaves_the_other_pad_alone(void **state) {
    join_with(TW_PAD_NORTH);
    tap_pad(0, TW_PAD_SOUTH);
    tap_pad(1, TW_PAD_DOWN);
    assert_string_equal(focus_of(1), "Fire 1");
    tap_pad(0, TW_PAD_NORTH);
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_PAD), TW_PAD_NORTH);
}

static void a_name_that_a_pad_spells_leaves_the_keyboard_to_its_player(void **state) {
    join_with(TW_KEY_A);
    tap_pad(1, TW_PAD_SOUTH);
    tap_pad(1, TW_PAD_UP);
    set_control(TW_KEY_S, 1);
    type("s");
    tap_pad(1, TW_PAD_UP);
    set_control(TW_KEY_S, 0);
    tap(TW_KEY_RETURN);
    assert_trace("text Ready 0");
    assert_string_equal(model()->name, "B");
}

static void a_player_who_leaves_lets_go_of_their_field(void **state) {
    join_with(TW_PAD_NORTH);
    tap_pad(1, TW_PAD_SOUTH);
    type("a");
    post(.kind = TW_INPUT_PAD_REMOVED, .device = 1);
    wait_steps(1);
    type("b");
    assert_string_equal(model()->name, "a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(a_binding_in_a_players_panel_takes_no_other_players_focus),
        UI_TEST(anyone_can_give_controls_to_a_player_who_has_not_joined),
        UI_TEST(a_binding_that_one_pad_began_leaves_the_other_pad_alone),
        UI_TEST(a_name_that_a_pad_spells_leaves_the_keyboard_to_its_player),
        UI_TEST(a_player_who_leaves_lets_go_of_their_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
