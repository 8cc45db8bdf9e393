// Declaring, reading and rebinding actions.
#include "sim/game/current.h"
#include "sim/input/rig.h"
#include <math.h>

static void the_default_actions_answer_to_keyboard_and_pad(void **state) {
    static const struct {
        const char *action;
        tw_control key, pad;
    } defaults[] = {
        {"left", TW_KEY_LEFT, TW_PAD_LEFT},
        {"right", TW_KEY_D, TW_PAD_LEFT_STICK_RIGHT},
        {"up", TW_KEY_W, TW_PAD_UP},
        {"down", TW_KEY_DOWN, TW_PAD_LEFT_STICK_DOWN},
        {"jump", TW_KEY_SPACE, TW_PAD_SOUTH},
        {"fire", TW_MOUSE_LEFT, TW_PAD_RIGHT_TRIGGER},
        {"confirm", TW_KEY_RETURN, TW_PAD_SOUTH},
        {"back", TW_KEY_ESCAPE, TW_PAD_EAST},
        {"pause", TW_KEY_P, TW_PAD_START},
    };
    for (int i = 0; i < 2 * TW_COUNT(defaults); i++) {
        tap(i % 2 ? defaults[i / 2].key : defaults[i / 2].pad);
        step();
        assert_true(tw_pressed(0, defaults[i / 2].action));
    }
}

static void the_actions_that_player_0_is_asked_about_are_noted(void **state) {
    tw_input_reads *reads = tw_input_get_reads(this_input());
    tw_held(1, "fire");
    tw_mouse_held(TW_MOUSE_LEFT);
    assert_true(reads->actions == 0 && !reads->right_button);
    tw_named_axis(0, "vertical");
    tw_pressed(0, "jump");
    tw_mouse_pressed(TW_MOUSE_RIGHT);
    assert_int_equal(reads->actions, 1 << 2 | 1 << 3 | 1 << 4); // Up, down and jump.
    assert_true(reads->right_button);
}

static void giving_keys_replaces_only_the_default_keys(void **state) {
    use_actions(TW_ACTIONS(TW_ACTION("jump", TW_KEY_K), TW_ACTION("fire", TW_PAD_NORTH),
                           TW_ACTION("pause", TW_NO_CONTROL),
                           TW_ACTION("dash", TW_PAD_EAST, TW_KEY_LEFT_SHIFT)));
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_K);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY + 1), TW_NO_CONTROL);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_PAD), TW_PAD_SOUTH);
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_KEY), TW_KEY_X);
    assert_int_equal(tw_binding(7, "fire", TW_BINDING_PAD), TW_PAD_NORTH);
    assert_int_equal(tw_binding(7, "fire", TW_BINDING_KEY), TW_NO_CONTROL);
    down(TW_KEY_LEFT_SHIFT);
    down(TW_KEY_SPACE);
    down(TW_KEY_P);
    down(TW_PAD_START);
    step();
    assert_true(tw_pressed(0, "dash"));
    assert_int_equal(seen(0, "jump") | seen(0, "pause"), NOTHING);
}

static void assert_refused(const tw_action_desc *actions, const char *reason) {
    tw_failure failure;
    assert_null(tw_input_create(actions, 60, tw_xy(1, 1), &failure));
    assert_contains(failure.text, reason);
}

static void a_wrong_description_is_refused_with_its_cause(void **state) {
    assert_refused(TW_ACTIONS(TW_ACTION("dash", (tw_control)5000)), "\"dash\" is bound to 5000");
    assert_refused(TW_ACTIONS(TW_ACTION("dash", TW_KEY_A, TW_KEY_B, TW_KEY_C, TW_KEY_D, TW_KEY_E)),
                   "more than 4 keys");
    assert_refused(TW_ACTIONS(TW_ACTION_FOR(8, "dash", TW_KEY_A)), "for player 8");
    assert_refused(TW_ACTIONS(TW_AXIS("steer", "left", "rihgt")),
                   "no action \"rihgt\"; the nearest is \"right\"");

    char names[64][12];
    tw_action_desc actions[65] = {0}, axes[65] = {0};
    for (int i = 0; i < 64; i++) {
        (void)snprintf(names[i], sizeof names[i], "%d", i + 1);
        actions[i].name = names[i];
        axes[i] = (tw_action_desc)TW_AXIS(names[i], "left", "right");
    }
    assert_refused(actions, "action \"56\" is one too many");
    assert_refused(axes, "axis \"63\" is one too many");
}

static void opposite_keys_cancel_and_diagonals_are_no_faster(void **state) {
    down(TW_KEY_A);
    step();
    assert_near(tw_axis(0, "left", "right"), -1, 0);
    down(TW_KEY_S);
    step();
    assert_vec2_near(tw_movement(0), -sqrt(0.5), sqrt(0.5), 1e-6);
    down(TW_KEY_D);
    step();
    assert_vec2_near(tw_movement(0), 0, 1, 0);
    assert_near(tw_named_axis(0, "vertical"), 1, 0);
}

static void any_four_actions_make_a_vector_no_longer_than_one(void **state) {
    use_actions(TW_ACTIONS(TW_ACTION("west", TW_KEY_H), TW_ACTION("east", TW_KEY_L),
                           TW_ACTION("north", TW_KEY_K), TW_ACTION("south", TW_KEY_J)));
    POST(TW_INPUT_ACTION, .action = "east", .value = 0.75f);
    step();
    assert_vec2_near(tw_axes(0, "west", "east", "north", "south"), 0.75, 0, 1e-6);
    down(TW_KEY_K);
    step();
    assert_vec2_near(tw_axes(0, "west", "east", "north", "south"), 0.6, -0.8, 1e-6);
}

static void an_axis_may_be_declared_before_its_actions(void **state) {
    use_actions(TW_ACTIONS(TW_AXIS("throttle", "brake", "fire"), TW_ACTION("brake", TW_KEY_B)));
    down(TW_KEY_B);
    POST(TW_INPUT_ACTION, .action = "fire", .value = 0.25f);
    step();
    assert_near(tw_named_axis(0, "throttle"), -0.75, 0);
}

static void a_held_action_repeats_after_400_ms_and_then_every_100(void **state) {
    down(TW_KEY_S);
    for (int i = 0; i < 45; i++) {
        if (i == 42)
            up(TW_KEY_S);
        step();
        bool expected = i == 0 || i == 24 || i == 30 || i == 36;
        assert_int_equal(tw_repeated(0, "down"), expected);
        assert_int_equal(tw_key_repeated(TW_KEY_S), expected);
        assert_int_equal(tw_repeated_every(0, "down", 0.25f, 0.25f), i % 15 == 0);
        assert_int_equal(tw_repeated_every(0, "down", NAN, -1), i < 42);
        assert_int_equal(tw_repeated_every(0, "down", INFINITY, 0), i == 0);
    }
}

static void a_mistaken_read_is_logged_once_with_the_nearest_name(void **state) {
    down(TW_KEY_SPACE);
    step();
    assert_false(tw_pressed(0, "jmup") || tw_held(0, "jmup"));
    assert_logged("there is no action \"jmup\"; the nearest is \"jump\"");
    assert_near(tw_named_axis(0, "Horizontal"), 0, 0);
    assert_logged("the nearest is \"horizontal\"");
    assert_false(tw_held(0, "vertical"));
    assert_logged("is an axis");
    assert_false(tw_held(-1, "jump") || tw_player(-1).is_present);
    assert_logged("no player -1");
    assert_false(tw_pad_held(0, TW_KEY_SPACE));
    assert_logged("tw_pad_held cannot read Space");
    assert_false(tw_key_held((tw_control)9999));
    assert_logged("9999");
    assert_false(tw_touch(10).held);
    assert_logged("no finger 10");
    assert_int_equal(tw_binding(0, "jump", 8), TW_NO_CONTROL);
    assert_logged("no slot 8");
}

static void with_no_game_everything_reads_as_at_rest(void **state) {
    down(TW_KEY_SPACE);
    step();
    tw_current before = tw_make_current(NULL);
    bool read_any = tw_repeated(0, "jump") || *tw_typed_text() || tw_player_count() > 0;
    tw_swap_current(before);
    assert_false(read_any);
}

// ---- Rebinding ---------------------------------------------------------------------------------

static void a_rebinding_reaches_the_next_step_as_input(void **state) {
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_SPACE);
    down(TW_KEY_SPACE);
    step();
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_K);
    assert_int_equal(seen(0, "jump"), NOTHING);
    down(TW_KEY_K);
    step();
    assert_true(tw_pressed(0, "jump"));
}

static void the_control_chosen_at_a_prompt_waits_for_its_next_press(void **state) {
    const tw_control controls[] = {TW_KEY_K, TW_PAD_NORTH};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(tw_pressed_control(0), TW_NO_CONTROL);
        down(controls[i]);
        step();
        assert_int_equal(tw_pressed_control(0), controls[i]);
        tw_rebind(0, "pause", i ? TW_BINDING_PAD : TW_BINDING_KEY, controls[i]);
        step();
        assert_int_equal(seen(0, "pause"), NOTHING);
        up(controls[i]);
        tap(controls[i]);
        step();
        assert_true(tw_pressed(0, "pause"));
        step();
    }
}

static void unbinding_a_held_key_releases_its_action(void **state) {
    down(TW_KEY_SPACE);
    step();
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_NO_CONTROL);
    step();
    assert_int_equal(seen(0, "jump"), RELEASED);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_NO_CONTROL);
}

static void resetting_restores_one_players_bindings(void **state) {
    uint64_t at_first = state_hash();
    tw_rebind(1, "jump", TW_BINDING_KEY, TW_KEY_L);
    tw_rebind(0, "fire", TW_BINDING_PAD, TW_PAD_NORTH);
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
    step();
    tw_reset_bindings(0);
    step();
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_SPACE);
    assert_int_equal(tw_binding(0, "fire", TW_BINDING_PAD), TW_PAD_WEST);
    assert_int_equal(tw_binding(1, "jump", TW_BINDING_KEY), TW_KEY_L);
    tw_reset_bindings(1);
    step();
    assert_int_equal(state_hash(), at_first);
}

static void the_129th_changed_slot_is_refused(void **state) {
    const char *actions[] = {"left", "right", "up", "down"};
    const tw_control paddles[] = {TW_PAD_PADDLE_1, TW_PAD_PADDLE_2, TW_PAD_PADDLE_3,
                                  TW_PAD_PADDLE_4};
    for (int i = 0; i < 128; i++)
        tw_rebind(i % 8, actions[i / 8 % 4], TW_BINDING_PAD + i / 32, paddles[i / 8 % 4]);
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_F2);
    tw_rebind(7, "down", TW_BINDING_PAD + 3, TW_PAD_NORTH);
    step();
    assert_logged("\"jump\" was not rebound");
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_SPACE);
    for (int i = 0; i < 128; i++)
        assert_int_equal(tw_binding(i % 8, actions[i / 8 % 4], TW_BINDING_PAD + i / 32),
                         i < 127 ? paddles[i / 8 % 4] : TW_PAD_NORTH);
}

static void a_request_is_dropped_if_wrong_or_made_by_a_rerun_or_a_picture(void **state) {
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_PAD_NORTH);
    assert_logged("Pad North cannot go in slot 0");
    tw_context_current()->is_rerun = true;
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
    tw_context_current()->is_rerun = false;
    tw_context_current()->activity = TW_IN_DRAW;
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
    assert_logged("tw_rebind cannot be called while drawing");
    assert_int_equal(step()->records.count, 0);
}

static void every_control_is_found_by_its_name(void **state) {
    int named = 0;
    for (tw_control control = 0; control < TW_CONTROL_LIMIT; control++) {
        const char *name = tw_control_name(control);
        assert_int_equal(tw_control_find(name), *name ? control : TW_NO_CONTROL);
        named += *name != 0;
    }
    assert_int_equal(named, 106 + 5 + 31);
    assert_string_equal(tw_control_name(TW_KEY_0), "0");
    assert_string_equal(tw_control_name(TW_KEY_MENU), "Menu");
    assert_string_equal(tw_control_name(TW_PAD_RIGHT_STICK_DOWN), "Right Stick Down");
    assert_string_equal(tw_control_name((tw_control)-1), "");
    assert_int_equal(tw_control_find("left_SHIFT"), TW_KEY_LEFT_SHIFT);
    assert_int_equal(tw_control_find("Escap"), TW_NO_CONTROL);
    assert_int_equal(tw_control_find(NULL), TW_NO_CONTROL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_default_actions_answer_to_keyboard_and_pad),
        RIG_TEST(the_actions_that_player_0_is_asked_about_are_noted),
        RIG_TEST(giving_keys_replaces_only_the_default_keys),
        RIG_TEST(a_wrong_description_is_refused_with_its_cause),
        RIG_TEST(opposite_keys_cancel_and_diagonals_are_no_faster),
        RIG_TEST(any_four_actions_make_a_vector_no_longer_than_one),
        RIG_TEST(an_axis_may_be_declared_before_its_actions),
        RIG_TEST(a_held_action_repeats_after_400_ms_and_then_every_100),
        RIG_TEST(a_mistaken_read_is_logged_once_with_the_nearest_name),
        RIG_TEST(with_no_game_everything_reads_as_at_rest),
        RIG_TEST(a_rebinding_reaches_the_next_step_as_input),
        RIG_TEST(the_control_chosen_at_a_prompt_waits_for_its_next_press),
        RIG_TEST(unbinding_a_held_key_releases_its_action),
        RIG_TEST(resetting_restores_one_players_bindings),
        RIG_TEST(the_129th_changed_slot_is_refused),
        RIG_TEST(a_request_is_dropped_if_wrong_or_made_by_a_rerun_or_a_picture),
        RIG_TEST(every_control_is_found_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
