// Input when the players sit at several machines, one behaviour at a time.
#include "machines.h"
#include "play/replay/format.h"
#include <math.h>

enum {
    GUEST_SEAT = 3,
    PAD = 7,
};

static const tw_action_desc two_on_keys[] = {TW_ACTION_FOR(1, "jump", TW_KEY_K), {0}};

/// A host in seat 0, and a guest, who is the current machine.
static void begin(void) {
    add_machine(two_on_keys, 0);
    step_all();
    add_machine(two_on_keys, GUEST_SEAT);
    step_all();
    at(1);
}

static void begin_with_two_at_the_guest(void) {
    begin();
    tap(TW_KEY_K);
    step_all();
    give_seat(1, 1, 1);
}

static void a_guests_devices_are_its_seats_and_nobody_elses(void **state) {
    begin();
    assert_true(tw_player(GUEST_SEAT).joined);
    POST(TW_INPUT_POINTER, .xy = {10, 20});
    POST(TW_INPUT_WHEEL, .xy = {0, 2});
    POST(TW_INPUT_FINGER_DOWN, .xy = {30, 40});
    POST(TW_INPUT_TEXT, .text = "hé");
    down(TW_KEY_SPACE);
    down(TW_MOUSE_RIGHT);
    step_all();
    assert_int_equal(seen(GUEST_SEAT, "jump"), PRESSED + HELD);
    assert_true(tw_player_key_pressed(GUEST_SEAT, TW_KEY_SPACE));
    assert_true(tw_player_mouse_held(GUEST_SEAT, TW_MOUSE_RIGHT));
    assert_vec2_near(tw_player_pointer(GUEST_SEAT).pressed_at, 10, 20, 0);
    assert_vec2_near(tw_player_pointer(GUEST_SEAT).wheel, 0, 2, 0);
    assert_vec2_near(tw_player_touch(GUEST_SEAT, 0).position, 30, 40, 0);
    assert_string_equal(tw_player_typed_text(GUEST_SEAT), "hé");
    assert_int_equal(tw_pressed_control(GUEST_SEAT), TW_KEY_SPACE);

    assert_int_equal(seen(0, "jump"), NOTHING);
    assert_false(tw_key_held(TW_KEY_SPACE) || tw_pointer().is_known || tw_touch(0).held);
    assert_string_equal(tw_typed_text(), "");
    assert_int_equal(tw_pressed_control(0), TW_NO_CONTROL);
    step_all();
    assert_int_equal(match.step.records.count, 0);
    assert_string_equal(tw_player_typed_text(GUEST_SEAT), "");
}

static void offline_only_player_0_has_a_pointer_and_keys(void **state) {
    POST(TW_INPUT_POINTER, .xy = {10, 20});
    down(TW_KEY_A);
    step();
    assert_true(tw_player_pointer(0).is_known && tw_player_key_held(0, TW_KEY_A));
    assert_false(tw_player_pointer(1).is_known || tw_player_key_held(1, TW_KEY_A));
    assert_false(tw_player_pointer(8).is_known);
    assert_logged("there is no player 8");
}

static void a_second_local_player_shares_the_first_seat_until_given_one(void **state) {
    begin();
    tap(TW_KEY_K);
    step_all();
    assert_int_equal(seen(GUEST_SEAT, "jump"), PRESSED + RELEASED);
    assert_int_equal(tw_input_local_players(at(1)->input), 3);

    give_seat(1, 1, 1);
    down(TW_KEY_K);
    step_all();
    assert_int_equal(seen(1, "jump"), PRESSED + HELD);
    assert_int_equal(seen(GUEST_SEAT, "jump"), NOTHING);
    assert_int_equal(tw_binding(1, "jump", TW_BINDING_KEY), TW_KEY_K);
    assert_int_equal(tw_binding(GUEST_SEAT, "jump", TW_BINDING_KEY), TW_KEY_SPACE);
    assert_int_equal(tw_pressed_control(1), TW_KEY_K);
}

static void taking_a_key_takes_only_its_own_machines_actions(void **state) {
    begin_with_two_at_the_guest();
    down(TW_KEY_K);
    down(TW_KEY_SPACE);
    at(0);
    down(TW_KEY_SPACE);
    step_all();
    tw_input_take_control(this_input(), GUEST_SEAT, TW_KEY_SPACE);
    assert_false(tw_held(GUEST_SEAT, "jump"));
    assert_true(tw_held(0, "jump") && tw_key_held(TW_KEY_SPACE) && tw_held(1, "jump"));
    tw_input_take_action(this_input(), 1, "jump");
    assert_false(tw_player_key_held(GUEST_SEAT, TW_KEY_K));
}

static void a_rebinding_reaches_only_the_machine_of_its_seat(void **state) {
    begin();
    for (int i = 0; i < match.count; i++) {
        at(i);
        tw_rebind(GUEST_SEAT, "jump", TW_BINDING_KEY, TW_KEY_B);
    }
    step_all();
    assert_int_equal(tw_binding(GUEST_SEAT, "jump", TW_BINDING_KEY), TW_KEY_B);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_SPACE);
    tw_slot slot;
    tw_control control;
    assert_false(tw_rebound_at(tw_input_own_bindings(at(0)->input), 0, &slot, &control));
    assert_true(tw_rebound_at(tw_input_own_bindings(at(1)->input), 0, &slot, &control));
    assert_true(slot.player == 0 && control == TW_KEY_B);

    tw_reset_bindings(GUEST_SEAT);
    step_all();
    assert_int_equal(tw_binding(GUEST_SEAT, "jump", TW_BINDING_KEY), TW_KEY_SPACE);
}

static void a_pad_is_found_only_on_its_players_machine(void **state) {
    begin();
    set_on_pad(PAD, TW_PAD_SOUTH, 1);
    step_all();
    uint64_t device = 0;
    assert_true(tw_player(GUEST_SEAT).has_pad);
    assert_false(tw_input_find_pad(at(0)->input, GUEST_SEAT, &device));
    assert_false(tw_input_find_pad(at(1)->input, 0, &device));
    assert_true(tw_input_find_pad(this_input(), GUEST_SEAT, &device));
    assert_int_equal(device, PAD);
}

static void a_removed_guest_is_absent_until_their_next_press(void **state) {
    begin();
    down(TW_KEY_SPACE);
    step_all();
    for (int i = 0; i < match.count; i++) {
        at(i);
        tw_remove_player(GUEST_SEAT);
        tw_remove_player(0);
    }
    step_all();
    assert_true(tw_player(GUEST_SEAT).left && tw_player(0).is_present);
    assert_int_equal(seen(GUEST_SEAT, "jump"), RELEASED);
    at(1);
    POST(TW_INPUT_POINTER, .xy = {1, 2});
    step_all();
    assert_false(tw_player(GUEST_SEAT).is_present);
    at(1);
    down(TW_KEY_Z);
    step_all();
    assert_true(tw_player(GUEST_SEAT).joined && tw_pressed(GUEST_SEAT, "jump"));
}

static void after_a_load_in_a_match_only_the_limit_is_set(void **state) {
    begin();
    tw_input_seat_players(this_input(), 2);
    step_all();
    assert_int_equal(tw_input_max_players(at(1)->input), 2);
    tw_input_seat_players(this_input(), 5);
    assert_int_equal(tw_input_max_players(this_input()), 5);
    assert_int_equal(tw_input_local_players(this_input()), 1);
}

static void releasing_a_seat_is_no_click_and_what_is_down_comes_back(void **state) {
    begin();
    down(TW_MOUSE_LEFT);
    down(TW_KEY_SPACE);
    POST(TW_INPUT_FINGER_DOWN, .xy = {3, 4});
    step_all();
    release_machine(1);
    step_all();
    assert_true(tw_player_mouse_released(GUEST_SEAT, TW_MOUSE_LEFT));
    assert_true(tw_player_touch(GUEST_SEAT, 0).released && tw_released(GUEST_SEAT, "jump"));
    assert_false(tw_can_click(state_now(), GUEST_SEAT));
    assert_true(tw_can_click(state_now(), 0));

    tw_input_forget_sent(at(1)->input, 1U << GUEST_SEAT);
    step_all();
    assert_true(tw_pressed(GUEST_SEAT, "jump") && tw_player_touch(GUEST_SEAT, 0).pressed);
    assert_true(tw_can_click(state_now(), GUEST_SEAT));
}

static void losing_focus_is_no_click_and_hides_none(void **state) {
    begin();
    tap(TW_MOUSE_RIGHT);
    down(TW_MOUSE_LEFT);
    POST(TW_INPUT_FOCUS, .on = false);
    step_all();
    assert_true(tw_player_mouse_released(GUEST_SEAT, TW_MOUSE_RIGHT));
    assert_true(tw_can_click(state_now(), GUEST_SEAT));
    step_all();
    assert_true(tw_player_mouse_released(GUEST_SEAT, TW_MOUSE_LEFT));
    assert_false(tw_can_click(state_now(), GUEST_SEAT));
    assert_true(tw_viewport().has_focus);
    assert_false(tw_input_local_viewport(at(1)->input).has_focus);
}

static void a_vacated_seat_leaves_nothing_behind(void **state) {
    begin();
    step_all();
    uint64_t seated = state_hash();
    at(1);
    POST(TW_INPUT_POINTER, .xy = {10, 20});
    down(TW_MOUSE_LEFT);
    tw_rebind(GUEST_SEAT, "jump", TW_BINDING_KEY, TW_KEY_B);
    step_all();
    tw_list_seat_vacated(state_now(), actions_now(), 1U << GUEST_SEAT, &match.hosts);
    step_all();
    assert_true(tw_player(GUEST_SEAT).left && !tw_player_pointer(GUEST_SEAT).is_known);
    assert_false(tw_can_click(state_now(), GUEST_SEAT));
    tw_list_seat_taken(&at(1)->seating, 0, &match.hosts);
    step_all();
    step_all();
    assert_int_equal(state_hash(), seated);
}

static void a_spectator_sends_nothing(void **state) {
    begin();
    add_machine(two_on_keys, TW_NO_SEAT);
    POST(TW_INPUT_POINTER, .xy = {10, 20});
    POST(TW_INPUT_TEXT, .text = "a");
    POST(TW_INPUT_FOCUS, .on = false);
    down(TW_KEY_SPACE);
    step_all();
    assert_int_equal(at(2)->sent.records.count, 0);
}

static void hosting_presses_nothing_anew(void **state) {
    match.machines[match.count++].input = tw_input_create(NULL, 60, tw_xy(320, 180), NULL);
    memset(at(0)->seating.seats, TW_NO_SEAT, sizeof(tw_seating));
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_B);
    down(TW_KEY_B);
    down(TW_KEY_X);
    step();
    give_seat(0, 0, 0);
    step_all();
    assert_int_equal(seen(0, "fire"), HELD);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_B);

    tw_input_set_seating(this_input(), NULL);
    step();
    assert_false(tw_input_state_is_online(state_now()));
    assert_int_equal(seen(0, "fire"), HELD);
    assert_false(tw_key_pressed(TW_KEY_X));
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_B);
}

static void a_guest_that_goes_offline_has_only_its_own_devices(void **state) {
    begin();
    down(TW_KEY_A);
    at(0);
    POST(TW_INPUT_POINTER, .xy = {10, 20});
    down(TW_MOUSE_LEFT);
    step_all();
    tw_input_set_seating(at(1)->input, NULL);
    step();
    assert_false(tw_pointer().is_known || tw_mouse_released(TW_MOUSE_LEFT) || tw_held(0, "fire"));
    assert_true(tw_held(0, "left") && tw_player(GUEST_SEAT).left);
    assert_false(tw_held(GUEST_SEAT, "left") || tw_player_key_held(GUEST_SEAT, TW_KEY_A));
    assert_true(tw_input_state_is_valid(state_now()));
}

static void no_seat_crowds_out_another(void **state) {
    begin_with_two_at_the_guest();
    for (int i = 0; i < match.count; i++) {
        at(i);
        for (tw_control key = TW_KEY_A; key <= TW_KEY_MENU; key++)
            down(key);
    }
    for (int i = 0; i < 10; i++)
        step_all();
    assert_true(tw_held(0, "jump") && tw_held(1, "jump") && tw_held(GUEST_SEAT, "jump"));
    tw_input_record one_more = {
        .player = GUEST_SEAT, .id = TW_MOUSE_LEFT, .number = 1024, .on = true};
    assert_false(tw_is_seat_record(&at(1)->checked, actions_now(), &one_more));
    tw_input_state_apply(state_now(), actions_now(), &one_more);
    assert_false(tw_player_mouse_held(GUEST_SEAT, TW_MOUSE_LEFT));

    tw_input_record binding = {.kind = TW_RECORD_BINDING, .player = GUEST_SEAT, .on = true};
    for (int seat = GUEST_SEAT; seat >= 0; seat--) {
        for (uint32_t i = 0; i < (uint32_t)actions_now()->count * TW_MAX_BINDINGS; i++) {
            binding.player = (uint8_t)seat;
            binding.id = actions_now()->ids[i / TW_MAX_BINDINGS];
            binding.number = i % TW_MAX_BINDINGS;
            tw_input_state_apply(state_now(), actions_now(), &binding);
        }
    }
    assert_int_equal(tw_binding(0, "pause", TW_BINDING_KEY), TW_NO_CONTROL);
}

static void a_tap_that_crowds_a_trigger_out_of_a_full_seat_is_accepted(void **state) {
    begin();
    set_on_pad(PAD, TW_PAD_NORTH, 1);
    set_on_pad(PAD, TW_PAD_NORTH, 0);
    step_all();
    at(1);
    set_on_pad(PAD, TW_PAD_LEFT_TRIGGER, 0.2f);
    for (tw_control key = TW_KEY_1; key <= TW_KEY_0; key++)
        down(key);
    for (tw_control key = TW_KEY_F1; key <= TW_KEY_PAGE_DOWN; key++)
        down(key);
    step_all();
    assert_int_equal(state_now()->button_count, TW_MAX_SEAT_BUTTONS);
    at(1);
    tap(TW_KEY_Q);
    int presses = 0;
    for (int i = 0; i < 4; i++) {
        step_all();
        presses += tw_player_key_pressed(GUEST_SEAT, TW_KEY_Q);
    }
    assert_true(presses == 1 && tw_pad_strength(GUEST_SEAT, TW_PAD_LEFT_TRIGGER) > 0);
}

static void a_host_refuses_what_no_device_could_say(void **state) {
    begin();
    const uint64_t jump = tw_name_hash("jump");
    const tw_input_record bad[] = {
        {.kind = TW_RECORD_BUTTON},
        {.kind = TW_RECORD_BUTTON, .id = tw_name_hash("fly")},
        {.kind = TW_RECORD_BUTTON, .id = jump, .player = TW_MAX_PLAYERS},
        {.kind = TW_RECORD_BUTTON, .id = jump, .number = 1025, .on = true},
        {.kind = TW_RECORD_BUTTON, .id = jump, .on = true},
        {.kind = TW_RECORD_POINTER, .values = {NAN}},
        {.kind = TW_RECORD_POINTER, .values = {1, 1, 1}},
        {.kind = TW_RECORD_WHEEL, .values = {2e6f}},
        {.kind = TW_RECORD_TOUCH, .number = TW_MAX_TOUCHES},
        {.kind = TW_RECORD_CHARACTER, .number = '\n'},
        {.kind = TW_RECORD_CHARACTER, .number = 0xd800},
        {.kind = TW_RECORD_SPIN, .id = jump},
        {.kind = TW_RECORD_PLAYER},
        {.kind = TW_RECORD_PLAYER, .number = 4, .on = true},
        {.kind = TW_RECORD_VIEWPORT, .values = {320, 180}},
        {.kind = TW_RECORD_BINDING, .id = jump, .number = 8 * TW_PAD_SOUTH, .on = true},
        {.kind = TW_RECORD_SEAT, .on = true},
        {.kind = TW_RECORD_SEAT, .number = TW_SEAT_VACATED},
        {.kind = TW_RECORD_SEAT, .number = TW_SEAT_OFFLINE},
        {.kind = TW_RECORD_SEAT + 1},
    };
    for (int i = 0; i < TW_COUNT(bad); i++)
        if (tw_is_seat_record(state_now(), actions_now(), &bad[i]))
            fail_msg("record %d was let through", i);
}

static void a_state_that_the_engine_cannot_run_on_is_not_valid(void **state) {
    begin();
    for (int way = 0; way < 8; way++) {
        tw_input_state spoilt = *state_now();
        switch (way) {
        case 0: spoilt.seats[5].local = TW_MAX_PLAYERS; break;
        case 1: spoilt.seats[5].keyboard = TW_MAX_PLAYERS; break;
        case 2: memset(spoilt.others[6].text, 'a', sizeof spoilt.text); break;
        case 3: spoilt.others[0].touches[9].position.y = INFINITY; break;
        case 4: spoilt.seats[0].rebound.entries[0] = UINT32_MAX; break;
        case 5: spoilt.button_count = TW_MAX_ONLINE_BUTTONS + 1; break;
        case 6: spoilt.is_online = false; break;
        default:
            while (spoilt.button_count <= TW_MAX_SEAT_BUTTONS)
                spoilt.buttons[spoilt.button_count++].id = TW_KEY_A;
        }
        if (tw_input_state_is_valid(&spoilt))
            fail_msg("way %d was let through", way);
    }
}

static void a_pointer_travels_in_two_bytes_a_number(void **state) {
    begin();
    POST(TW_INPUT_POINTER, .xy = {101.2345f, -0.001f});
    step_all();
    tw_vec2 position = tw_player_pointer(GUEST_SEAT).position;
    assert_vec2_near(position, 101.2345, 0, 1.0 / 120);
    assert_true(tw_pack_value(position.x, 90) < 1 << 14 && tw_pack_value(position.y, 5) < 1 << 14);
}

static void a_read_that_sees_a_press_names_its_cause(void **state) {
    begin();
    down(TW_KEY_SPACE);
    POST(TW_INPUT_FINGER_DOWN, .xy = {3, 4});
    step_all();
    assert_false(tw_pressed(0, "jump") || tw_released(GUEST_SEAT, "jump"));
    assert_true(tw_held(GUEST_SEAT, "jump"));
    assert_int_equal(tw_input_cause(this_input()), TW_NO_SEAT);
    for (int way = 0; way < 6; way++) {
        tw_input_set_cause(this_input(), TW_NO_SEAT);
        switch (way) {
        case 0: tw_pressed(GUEST_SEAT, "jump"); break;
        case 1: tw_repeated(GUEST_SEAT, "jump"); break;
        case 2: tw_repeated_every(GUEST_SEAT, "jump", 1, 1); break;
        case 3: tw_player_key_pressed(GUEST_SEAT, TW_KEY_SPACE); break;
        case 4: tw_player_touch(GUEST_SEAT, 0); break;
        default: tw_pressed_control(GUEST_SEAT);
        }
        assert_int_equal(tw_input_cause(this_input()), GUEST_SEAT);
    }
    tw_input_note_widget_user(this_input(), 2);
    assert_true(tw_input_cause(this_input()) == 2 && tw_input_widget_user(this_input()) == 2);
    step_all();
    assert_int_equal(tw_input_widget_user(this_input()), TW_NO_SEAT);
}

static void drawing_may_ask_who_is_local_and_a_step_may_not(void **state) {
    this_rig()->context.activity = TW_IN_DRAW;
    assert_true(tw_is_local_player(5));
    begin();
    assert_true(tw_is_local_player(GUEST_SEAT) && !tw_is_local_player(0));
    this_rig()->context.activity = TW_IN_STEP;
    assert_false(tw_is_local_player(GUEST_SEAT));
    assert_logged("tw_is_local_player");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(a_guests_devices_are_its_seats_and_nobody_elses),
        MATCH_TEST(offline_only_player_0_has_a_pointer_and_keys),
        MATCH_TEST(a_second_local_player_shares_the_first_seat_until_given_one),
        MATCH_TEST(taking_a_key_takes_only_its_own_machines_actions),
        MATCH_TEST(a_rebinding_reaches_only_the_machine_of_its_seat),
        MATCH_TEST(a_pad_is_found_only_on_its_players_machine),
        MATCH_TEST(a_removed_guest_is_absent_until_their_next_press),
        MATCH_TEST(after_a_load_in_a_match_only_the_limit_is_set),
        MATCH_TEST(releasing_a_seat_is_no_click_and_what_is_down_comes_back),
        MATCH_TEST(losing_focus_is_no_click_and_hides_none),
        MATCH_TEST(a_vacated_seat_leaves_nothing_behind),
        MATCH_TEST(a_spectator_sends_nothing),
        MATCH_TEST(hosting_presses_nothing_anew),
        MATCH_TEST(a_guest_that_goes_offline_has_only_its_own_devices),
        MATCH_TEST(no_seat_crowds_out_another),
        MATCH_TEST(a_tap_that_crowds_a_trigger_out_of_a_full_seat_is_accepted),
        MATCH_TEST(a_host_refuses_what_no_device_could_say),
        MATCH_TEST(a_state_that_the_engine_cannot_run_on_is_not_valid),
        MATCH_TEST(a_pointer_travels_in_two_bytes_a_number),
        MATCH_TEST(a_read_that_sees_a_press_names_its_cause),
        MATCH_TEST(drawing_may_ask_who_is_local_and_a_step_may_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
