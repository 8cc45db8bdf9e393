// Binding a control that another action has.
#include "sim/input/rig.h"
#include <tickwork/base/random.h>

static const char *const names[] = {"left", "right", "up",      "down", "jump",
                                    "fire", "pause", "confirm", "back"};
enum {
    PLAY_ACTIONS = 7
};

/// The actions of a player that a tap of the control presses.
static const char *pressed_by(int player, tw_control control) {
    static char list[80];
    step();
    tap(control);
    step();
    size_t length = 0;
    list[0] = 0;
    for (int i = 0; i < TW_COUNT(names); i++)
        if (tw_pressed(player, names[i]))
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s",
                                       length ? " " : "", names[i]);
    return list;
}

static void a_control_leaves_the_spare_slot_that_had_it(void **state) {
    const tw_control spares[] = {TW_KEY_J, TW_MOUSE_LEFT, TW_KEY_LEFT, TW_PAD_RIGHT_TRIGGER,
                                 TW_PAD_LEFT_STICK_UP};
    for (int i = 0; i < TW_COUNT(spares); i++) {
        int slot = tw_is_pad_control(spares[i]) ? TW_BINDING_PAD : TW_BINDING_KEY;
        tw_rebind(0, "jump", slot, spares[i]);
        assert_string_equal(pressed_by(0, spares[i]), "jump");
        assert_int_equal(tw_binding(0, "fire", TW_BINDING_KEY + 1), TW_NO_CONTROL);
    }
    assert_string_equal(pressed_by(0, TW_KEY_SPACE), "confirm");
    assert_int_equal(tw_binding(1, "fire", TW_BINDING_PAD + 1), TW_PAD_RIGHT_TRIGGER);
}

static void the_same_slots_swap_and_so_does_an_actions_only_control(void **state) {
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_X);
    assert_string_equal(pressed_by(0, TW_KEY_X), "jump");
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_KEY), TW_KEY_SPACE);
    tw_rebind(0, "fire", TW_BINDING_PAD + 1, TW_PAD_START);
    assert_string_equal(pressed_by(0, TW_PAD_START), "fire");
    assert_string_equal(pressed_by(0, TW_PAD_RIGHT_TRIGGER), "pause");
}

static void play_leaves_menus_their_controls(void **state) {
    tw_rebind(0, "fire", TW_BINDING_PAD, TW_PAD_SOUTH);
    assert_string_equal(pressed_by(0, TW_PAD_SOUTH), "fire confirm");
    tw_rebind(0, "confirm", TW_BINDING_PAD, TW_PAD_EAST);
    assert_string_equal(pressed_by(0, TW_PAD_EAST), "confirm");
    assert_string_equal(pressed_by(0, TW_PAD_SOUTH), "fire back");
    tw_rebind(0, "confirm", TW_BINDING_KEY, TW_KEY_J);
    assert_string_equal(pressed_by(0, TW_KEY_J), "confirm");
}

static void but_not_a_spare_one_that_the_game_gave_to_menus_alone(void **state) {
    tw_rebind(0, "fire", TW_BINDING_KEY + 1, TW_KEY_BACKSPACE);
    assert_string_equal(pressed_by(0, TW_KEY_BACKSPACE), "fire");
    assert_string_equal(pressed_by(0, TW_KEY_J), "");
    tw_rebind(0, "fire", TW_BINDING_KEY, TW_KEY_ESCAPE);
    assert_string_equal(pressed_by(0, TW_KEY_ESCAPE), "fire back");
    tw_rebind(0, "fire", TW_BINDING_KEY, TW_KEY_SPACE);
    assert_string_equal(pressed_by(0, TW_KEY_SPACE), "fire confirm");
}

static void actions_that_are_described_to_share_may_share_another_control(void **state) {
    use_actions(TW_ACTIONS(TW_ACTION("jump", TW_KEY_W)));
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_I);
    tw_rebind(0, "up", TW_BINDING_KEY, TW_KEY_I);
    assert_string_equal(pressed_by(0, TW_KEY_I), "up jump");
}

static void a_key_is_taken_from_another_player_and_a_reset_takes_it_back(void **state) {
    use_actions(TW_ACTIONS(TW_ACTION_FOR(1, "fire", TW_KEY_RIGHT_CTRL)));
    tw_rebind(1, "fire", TW_BINDING_KEY, TW_KEY_Z);
    assert_string_equal(pressed_by(0, TW_KEY_Z), "");
    assert_string_equal(pressed_by(1, TW_KEY_Z), "fire");
    tw_reset_bindings(0);
    assert_string_equal(pressed_by(0, TW_KEY_Z), "jump");
    assert_string_equal(pressed_by(1, TW_KEY_Z), "");
    assert_string_equal(pressed_by(1, TW_KEY_RIGHT_CTRL), "fire");
}

static int count_actions_of_play_with(tw_control control, int first_player, int last_player) {
    int count = 0;
    for (int player = first_player; player <= last_player; player++) {
        for (int action = 0; action < PLAY_ACTIONS; action++) {
            bool has_it = false;
            for (int slot = 0; slot < TW_MAX_BINDINGS; slot++)
                has_it |= tw_binding(player, names[action], slot) == control;
            count += has_it;
        }
    }
    return count;
}

static void after_any_changes_a_control_does_one_thing_and_the_next_run_is_alike(void **state) {
    const tw_control controls[] = {
        TW_KEY_A,      TW_KEY_LEFT,   TW_KEY_SPACE, TW_KEY_J,    TW_KEY_BACKSPACE,     TW_KEY_X,
        TW_KEY_ESCAPE, TW_KEY_RETURN, TW_PAD_SOUTH, TW_PAD_EAST, TW_PAD_RIGHT_TRIGGER, TW_PAD_UP};
    tw_random random = tw_random_make(3);
    for (int i = 0; i < 600; i++) {
        int player = tw_random_int(&random, 0, 1);
        const char *action = names[tw_random_int(&random, 0, TW_COUNT(names) - 1)];
        tw_control control = controls[tw_random_int(&random, 0, TW_COUNT(controls) - 1)];
        int slot = tw_random_int(&random, 0, 1) + (tw_is_pad_control(control) ? TW_BINDING_PAD : 0);
        tw_rebind(player, action, slot, control);
        step();
        assert_int_equal(tw_binding(player, action, slot), control);
        if (i % 16 == 0)
            tw_reset_bindings(player);
        step();
        for (int k = 0; k < TW_COUNT(controls); k++) {
            bool is_own = tw_is_pad_control(controls[k]);
            assert_in_range(
                count_actions_of_play_with(controls[k], is_own ? player : 0, is_own ? player : 1),
                0, 1);
        }
        tw_rebound chosen = tw_input_get_state(this_input())->rebound;
        use_actions(NULL);
        tw_input_restore_bindings(this_input(), &chosen);
        step();
        assert_memory_equal(&tw_input_get_state(this_input())->rebound, &chosen, sizeof chosen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_control_leaves_the_spare_slot_that_had_it),
        RIG_TEST(the_same_slots_swap_and_so_does_an_actions_only_control),
        RIG_TEST(play_leaves_menus_their_controls),
        RIG_TEST(but_not_a_spare_one_that_the_game_gave_to_menus_alone),
        RIG_TEST(actions_that_are_described_to_share_may_share_another_control),
        RIG_TEST(a_key_is_taken_from_another_player_and_a_reset_takes_it_back),
        RIG_TEST(after_any_changes_a_control_does_one_thing_and_the_next_run_is_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
