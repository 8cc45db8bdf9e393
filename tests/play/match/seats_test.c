// Who is in a match: joining, waiting, dropping out, coming back, and a host that leaves.
#include "rig.h"

static bool is_present(const tw_simulated_machine *machine, int player) {
    return tw_input_get_state(tw_game_input(machine->game))->players[player].is_present;
}

static bool is_held(const tw_simulated_machine *machine, int player, const char *action) {
    return tw_input_action(tw_game_input(machine->game), player, action).flags & TW_BUTTON_HELD;
}

/// Runs the match, and checks that these machines kept their pace all the while.
static void run_without_waiting(rig *match, int seconds, unsigned machines) {
    tw_match_stats before[MAX_RIG_MACHINES];
    for (int i = 0; i < match->count; i++)
        before[i] = *stats_of(match->machines[i]);
    run_for(match, seconds * SECOND);
    for (int i = 0; i < match->count; i++) {
        if (!(machines >> i & 1))
            continue;
        assert_in_range(stats_of(match->machines[i])->step - before[i].step, 60 * seconds - 6,
                        60 * seconds + 6);
        assert_int_equal(stats_of(match->machines[i])->stalled_steps, before[i].stalled_steps);
    }
}

// ---- Coming ------------------------------------------------------------------------------------

static void the_first_step_waits_for_the_players_and_has_them_all(void **state) {
    rig *match = make_rig(1, false);
    tw_simulated_machine *host =
        add_machine_with(match, (tw_machine_desc){.conditions = far_away, .awaited_players = 3});
    add_machine_with(match, (tw_machine_desc){.conditions = far_away});
    add_machine_with(match, (tw_machine_desc){.conditions = far_away, .is_spectator = true});
    run_for(match, 30 * SECOND);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(status_of(match->machines[i]).phase, TW_MATCH_WAITING);
        assert_int_equal(stats_of(match->machines[i])->steps, 0);
    }
    add_machine_with(match, (tw_machine_desc){.conditions = far_away});
    while (stats_of(host)->steps == 0)
        run_for(match, MS);
    assert_true(is_present(host, 1) && is_present(host, 2) && !is_present(host, 3));
    run_for(match, 2 * SECOND);
    finish_in_agreement(match, host);
}

static void several_players_share_a_machine_each_with_a_seat(void **state) {
    rig *match = start_match(2, false, 3, steady);
    tw_simulated_machine *host = match->machines[0], *couch = match->machines[1];
    const tw_input_event second = {
        .kind = TW_INPUT_CONTROL, .control = TW_PAD_RIGHT, .device = 9, .value = 1};
    hold(couch, "left", true);
    tw_game_post(couch->game, &second);
    run_for(match, SECOND);
    assert_int_equal(status_of(host).machines[1].players, 1U << 1 | 1U << 3);
    assert_true(is_held(host, 1, "left") && !is_held(host, 1, "right"));
    assert_true(is_held(host, 3, "right") && !is_held(host, 3, "left"));

    tw_game_post(couch->game, &(tw_input_event){.kind = TW_INPUT_PAD_REMOVED, .device = 9});
    run_for(match, SECOND);
    assert_true(!is_present(host, 3) && is_held(host, 1, "left"));
    finish_in_agreement(match, host);
}

static void leave_room_for_two(tw_world *world) {
    tw_set_max_players(tw_time()->step < 600 ? 2 : 3);
}

static void add_tally(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Tally));
}

static void a_game_that_makes_no_room_for_guests_is_told_what_to_call(void **state) {
    rig *match = make_rig(3, false);
    match->desc.enter = add_tally;
    for (int i = 0; i < 2; i++)
        add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, SECOND);
    assert_contains(match->logs[0].text, "tw_set_max_players");
    finish_in_agreement(match, match->machines[0]);
}

static void a_guest_watches_until_the_game_has_room(void **state) {
    rig *match = make_rig(3, false);
    match->desc.systems = TW_SYSTEMS(leave_room_for_two);
    for (int i = 0; i < 4; i++) {
        add_machine_with(match, (tw_machine_desc){.conditions = steady});
        run_for(match, SECOND);
    }
    tw_simulated_machine *host = match->machines[0], *third = match->machines[2];
    tap(third, "jump");
    run_for(match, SECOND);
    assert_true(status_of(third).machines[2].waits_for_seat && !is_present(host, 2));
    run_for(match, 6 * SECOND);
    assert_true(seat_of(third) == 2 && seat_of(match->machines[3]) == TW_NO_SEAT);
    assert_int_equal(tally_of(host->game).presses[2], 0);

    tw_match_leave(match->machines[1]->match, false);
    run_for(match, SECOND);
    tap(match->machines[3], "jump");
    run_for(match, SECOND);
    assert_int_equal(tally_of(host->game).presses[1], 1);
    finish_in_agreement(match, host);
}

static void a_second_player_who_is_only_a_stray_key_gives_way_to_a_guest(void **state) {
    for (int plays_on = 0; plays_on < 2; plays_on++) {
        rig *match = make_rig(3, false);
        match->desc.systems = TW_SYSTEMS(leave_room_for_two);
        tw_game *game = make_rig_game(match, (tw_run_desc){0});
        tw_input_event press = {.kind = TW_INPUT_ACTION, .player = 1, .action = "up"};
        for (int down = 1; down >= 0; down--) {
            press.value = (float)down;
            tw_game_post(game, &press);
            run_steps(game, 2);
        }
        add_machine_with(match, (tw_machine_desc){.game = game, .conditions = steady});
        press.value = (float)plays_on;
        tw_game_post(game, &press);
        tw_simulated_machine *guest =
            add_machine_with(match, (tw_machine_desc){.conditions = steady});
        run_for(match, 2 * SECOND);
        assert_int_equal(seat_of(guest), plays_on ? TW_NO_SEAT : 1);
        finish_in_agreement(match, match->machines[0]);
    }
}

static void eight_players_and_sixteen_spectators_agree(void **state) {
    rig *match = make_rig(4, false);
    for (int i = 0; i < TW_MAX_MACHINES; i++)
        add_machine_with(match, (tw_machine_desc){.conditions = far_away, .is_spectator = i >= 8});
    tw_random random = tw_random_make(4);
    fidget(match, &random, 4 * SECOND, 100 * MS);
    const tw_match_status status = status_of(match->machines[TW_MAX_MACHINES - 1]);
    unsigned players = 0;
    for (int i = 0; i < status.machine_count; i++) {
        players |= status.machines[i].players;
        assert_in_range(status.machines[i].ping_ms, i > 0 ? 130 : 0, i > 0 ? 200 : 0);
    }
    assert_true(status.machine_count == 24 && players == 0xff);
    finish_in_agreement(match, match->machines[0]);
}

// ---- Going quiet -------------------------------------------------------------------------------

static void nobody_waits_for_a_spectator_who_joins_stalls_and_leaves(void **state) {
    rig *match = start_match(5, false, 2, steady);
    run_for(match, 3 * SECOND);
    tw_simulated_machine *spectator =
        add_machine_with(match, (tw_machine_desc){.conditions = far_away, .is_spectator = true});
    run_without_waiting(match, 3, 3);
    tap(spectator, "jump");
    spectator->is_frozen = true;
    run_without_waiting(match, 5, 3);
    spectator->is_frozen = false;
    run_without_waiting(match, 3, 3);
    assert_int_equal(status_of(spectator).phase, TW_MATCH_PLAYING);
    assert_int_equal(stats_of(spectator)->rollbacks, 0);
    tw_match_leave(spectator->match, false);
    run_without_waiting(match, 3, 3);
    assert_int_equal(status_of(match->machines[1]).machine_count, 2);
    assert_memory_equal(tally_of(match->machines[0]->game).presses, (int[TW_MAX_PLAYERS]){0},
                        sizeof(int[TW_MAX_PLAYERS]));
    finish_in_agreement(match, match->machines[0]);
}

static void a_link_that_is_cut_with_keys_held_comes_back_with_nothing_stuck(void **state) {
    for (int is_room = 0; is_room < 2; is_room++) {
        rig *match = start_match(6, is_room, 3, steady);
        tw_simulated_machine *host = match->machines[0], *guest = match->machines[1];
        hold(guest, "right", true);
        hold(guest, "up", true);
        run_for(match, SECOND);
        assert_true(is_held(host, 1, "right"));

        guest->line->is_cut = true;
        run_without_waiting(match, 5, 1 << 0 | 1 << 2);
        assert_true(is_present(host, 1) && !is_held(host, 1, "right") && !is_held(host, 1, "up"));
        assert_int_equal(status_of(guest).phase, TW_MATCH_RECONNECTING);
        assert_true(status_of(match->machines[2]).machines[1].is_silent);
        hold(guest, "right", false);
        tap(guest, "jump");
        run_without_waiting(match, 5, 1 << 0 | 1 << 2);

        guest->line->is_cut = false;
        run_without_waiting(match, 2, 1 << 0 | 1 << 2);
        assert_true(seat_of(guest) == 1 && status_of(guest).phase == TW_MATCH_PLAYING);
        assert_true(!is_held(host, 1, "right") && is_held(host, 1, "up"));
        const Tally tally = tally_of(host->game);
        assert_true(tally.joins[1] == 1 && tally.left_step[1] == 0 && tally.presses[1] == 0);
        finish_in_agreement(match, host);
    }
}

static void a_player_who_is_hidden_for_thirty_seconds_catches_up_in_the_same_seat(void **state) {
    rig *match = start_match(7, true, 3, steady);
    tw_simulated_machine *host = match->machines[0], *hidden = match->machines[1];
    hidden->is_frozen = true;
    run_without_waiting(match, 20, 1 << 0 | 1 << 2);
    assert_false(is_present(host, 1));
    tw_simulated_machine *newcomer =
        add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_without_waiting(match, 10, 1 << 0 | 1 << 2);
    hidden->is_frozen = false;
    run_without_waiting(match, 5, 1 << 0 | 1 << 2);
    assert_true(seat_of(hidden) == 1 && seat_of(newcomer) == 3);
    assert_in_range(stats_of(host)->step - stats_of(hidden)->step, 0, 8);
    finish_in_agreement(match, host);
}

static void a_machine_with_two_frames_a_second_holds_nobody_up_and_still_plays(void **state) {
    rig *match = start_match(8, false, 3, steady);
    tw_simulated_machine *slow = match->machines[2];
    slow->frame_ns = 500 * MS;
    run_without_waiting(match, 20, 3);
    tap(slow, "jump");
    run_without_waiting(match, 3, 3);
    assert_int_equal(tally_of(match->machines[0]->game).presses[2], 1);
    finish_in_agreement(match, match->machines[0]);
}

static void the_rest_agree_on_the_step_at_which_a_killed_player_left(void **state) {
    rig *match = start_match(9, false, 4, far_away);
    tw_random random = tw_random_make(9);
    fidget(match, &random, SECOND, 50 * MS);
    const uint64_t killed_step = stats_of(match->machines[0])->step;
    match->machines[2]->is_frozen = true;
    fidget(match, &random, 17 * SECOND, 50 * MS);
    const uint64_t left_step = tally_of(match->machines[0]->game).left_step[2];
    assert_in_range(left_step - killed_step, 15 * 60, 15 * 60 + 30);
    assert_int_equal(tally_of(match->machines[1]->game).left_step[2], left_step);
    assert_int_equal(tally_of(match->machines[3]->game).left_step[2], left_step);
    finish_in_agreement(match, match->machines[0]);
}

static void a_new_run_of_a_killed_machine_gets_its_seat(void **state) {
    for (int away_seconds = 2; away_seconds <= 20; away_seconds += 18) {
        rig *match = start_match(10, false, 3, steady);
        match->machines[1]->is_frozen = true;
        run_for(match, away_seconds * SECOND);
        tw_simulated_machine *again = add_machine_with(
            match, (tw_machine_desc){.conditions = steady, .earlier = match->machines[1]});
        run_for(match, 2 * SECOND);
        assert_true(seat_of(again) == 1 && status_of(again).machine_count == 3);
        finish_in_agreement(match, match->machines[0]);
    }
}

// ---- The host goes -----------------------------------------------------------------------------

static void a_direct_match_ends_with_a_message_when_its_host_leaves_or_is_lost(void **state) {
    rig *match = start_match(11, false, 2, far_away);
    tw_match_leave(match->machines[0]->match, false);
    run_for(match, SECOND);
    assert_contains(ending_of(match->machines[1], TW_MATCH_ENDED).text, "the host has left");
    free_rig(match);

    match = start_match(12, false, 2, far_away);
    match->machines[0]->is_frozen = true;
    run_for(match, 19 * SECOND);
    assert_int_equal(status_of(match->machines[1]).phase, TW_MATCH_RECONNECTING);
    run_for(match, 2 * SECOND);
    assert_contains(ending_of(match->machines[1], TW_MATCH_FAILED).text, "the host is lost");
    free_rig(match);
}

static void check_play_goes_on(rig *match, const tw_simulated_machine *host, unsigned machines) {
    const Tally before = tally_of(host->game);
    for (int i = 0; i < match->count; i++)
        if (machines >> i & 1)
            tap(match->machines[i], "jump");
    run_for(match, SECOND);
    for (int i = 0; i < match->count; i++) {
        if (!(machines >> i & 1))
            continue;
        assert_int_equal(seat_of(match->machines[i]), i);
        assert_int_equal(status_of(match->machines[i]).is_host, match->machines[i] == host);
        assert_int_equal(tally_of(host->game).presses[i], before.presses[i] + 1);
        assert_int_equal(tally_of(host->game).joins[i], before.joins[i]);
    }
}

static void a_room_goes_on_as_one_host_after_another_leaves(void **state) {
    rig *match = start_match(13, true, 4, far_away);
    hold(match->machines[0], "right", true);
    hold(match->machines[3], "right", true);
    run_for(match, SECOND);
    tw_match_leave(match->machines[0]->match, false);
    run_for(match, 2 * SECOND);
    check_play_goes_on(match, match->machines[1], 0xe);
    assert_true(!is_held(match->machines[1], 0, "right") &&
                is_held(match->machines[1], 3, "right"));
    assert_true(is_present(match->machines[1], 0)); // As player 0 always is.

    match->machines[1]->is_frozen = true;
    run_for(match, 8 * SECOND);
    check_play_goes_on(match, match->machines[2], 0xc);
    tw_simulated_machine *late = add_machine_with(match, (tw_machine_desc){.conditions = far_away});
    run_for(match, 2 * SECOND);
    assert_int_equal(seat_of(late), 0);
    finish_in_agreement(match, match->machines[2]);
}

static void the_next_in_line_takes_over_if_the_first_has_gone_too(void **state) {
    rig *match = start_match(14, true, 4, steady);
    match->machines[0]->is_frozen = match->machines[1]->is_frozen = true;
    run_for(match, 11 * SECOND);
    check_play_goes_on(match, match->machines[2], 0xc);
    finish_in_agreement(match, match->machines[2]);
}

static void a_host_that_was_cut_off_comes_back_as_a_guest(void **state) {
    rig *match = start_match(15, true, 3, steady);
    match->machines[0]->line->is_cut = true;
    run_for(match, 10 * SECOND);
    match->machines[0]->line->is_cut = false;
    run_for(match, 3 * SECOND);
    check_play_goes_on(match, match->machines[1], 0x7);
    finish_in_agreement(match, match->machines[1]);
}

static void a_release_that_the_old_host_never_heard_is_not_lost_by_the_new(void **state) {
    rig *match = start_match(17, true, 2, steady);
    hold(match->machines[1], "right", true);
    hold(match->machines[1], "up", true);
    run_for(match, SECOND);
    hold(match->machines[1], "right", false);
    run_for(match, 40 * MS);
    tw_match_leave(match->machines[0]->match, false);
    run_for(match, SECOND);
    assert_false(is_held(match->machines[1], 1, "right"));
    assert_true(is_held(match->machines[1], 1, "up"));
    finish_in_agreement(match, match->machines[1]);
}

static void a_guest_whose_link_ends_as_it_is_made_tries_again(void **state) {
    rig *match = start_match(18, true, 2, steady);
    add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, 20 * MS);
    tw_match_leave(match->machines[0]->match, false);
    run_for(match, 3 * SECOND);
    assert_int_equal(status_of(match->machines[2]).phase, TW_MATCH_PLAYING);
    finish_in_agreement(match, match->machines[1]);
}

static void an_empty_room_is_named_to_one_who_comes_too_late(void **state) {
    rig *match = start_match(16, true, 1, steady);
    tw_match_leave(match->machines[0]->match, false);
    run_for(match, SECOND);
    tw_simulated_machine *late = add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, 7 * SECOND);
    assert_contains(ending_of(late, TW_MATCH_FAILED).text, "nobody hosts");
    free_rig(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_step_waits_for_the_players_and_has_them_all),
        cmocka_unit_test(several_players_share_a_machine_each_with_a_seat),
        cmocka_unit_test(a_game_that_makes_no_room_for_guests_is_told_what_to_call),
        cmocka_unit_test(a_guest_watches_until_the_game_has_room),
        cmocka_unit_test(a_second_player_who_is_only_a_stray_key_gives_way_to_a_guest),
        cmocka_unit_test(eight_players_and_sixteen_spectators_agree),
        cmocka_unit_test(nobody_waits_for_a_spectator_who_joins_stalls_and_leaves),
        cmocka_unit_test(a_link_that_is_cut_with_keys_held_comes_back_with_nothing_stuck),
        cmocka_unit_test(a_player_who_is_hidden_for_thirty_seconds_catches_up_in_the_same_seat),
        cmocka_unit_test(a_machine_with_two_frames_a_second_holds_nobody_up_and_still_plays),
        cmocka_unit_test(the_rest_agree_on_the_step_at_which_a_killed_player_left),
        cmocka_unit_test(a_new_run_of_a_killed_machine_gets_its_seat),
        cmocka_unit_test(a_direct_match_ends_with_a_message_when_its_host_leaves_or_is_lost),
        cmocka_unit_test(a_room_goes_on_as_one_host_after_another_leaves),
        cmocka_unit_test(the_next_in_line_takes_over_if_the_first_has_gone_too),
        cmocka_unit_test(a_host_that_was_cut_off_comes_back_as_a_guest),
        cmocka_unit_test(a_release_that_the_old_host_never_heard_is_not_lost_by_the_new),
        cmocka_unit_test(a_guest_whose_link_ends_as_it_is_made_tries_again),
        cmocka_unit_test(an_empty_room_is_named_to_one_who_comes_too_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
