// Prediction, delay and clocks: what a player sees and when, on links that change.
#include "base/math/integers.h"
#include "rig.h"

static const tw_game *shown_game(const tw_simulated_machine *machine) {
    return tw_game_role(machine->game)->predicted;
}

static int64_t steps_ahead(const tw_simulated_machine *machine) {
    return (int64_t)(tw_game_time(shown_game(machine))->step - tw_game_time(machine->game)->step);
}

/// How many frames pass until a machine shows its own press.
static int frames_to_show(rig *match, const tw_simulated_machine *machine) {
    const int before = tally_of(shown_game(machine)).presses[seat_of(machine)];
    tap(machine, "jump");
    int frames = 0;
    for (; tally_of(shown_game(machine)).presses[seat_of(machine)] == before; frames++)
        run_for(match, machine->frame_ns);
    return frames;
}

static void own_input_shows_in_the_next_frame_on_a_quick_link(void **state) {
    rig *match = start_match(1, false, 3, (tw_conditions){20 * MS, 2 * MS, 0});
    run_for(match, 5 * SECOND);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(status_of(match->machines[i]).delay_steps, 0);
        assert_int_equal(frames_to_show(match, match->machines[i]), 1);
    }
    finish_in_agreement(match, match->machines[0]);
}

static void a_slow_link_delays_only_its_own_player_and_more_prediction_undoes_that(void **state) {
    rig *match = start_match(2, false, 2, nearby);
    const tw_conditions slow = {200 * MS, 0, 0};
    tw_simulated_machine *delayed = add_machine_with(match, (tw_machine_desc){.conditions = slow});
    match->desc.online.prediction_steps = 24;
    tw_simulated_machine *bold = add_machine_with(match, (tw_machine_desc){.conditions = slow});
    run_for(match, 15 * SECOND);
    assert_int_equal(frames_to_show(match, match->machines[0]), 1);
    assert_int_equal(frames_to_show(match, match->machines[1]), 1);
    // The round trip is 12 steps. The host's input is known for 4, and 8 at most are predicted.
    assert_in_range(frames_to_show(match, delayed), 2, 8);
    assert_in_range(steps_ahead(delayed), 8, 4 + 8);
    assert_int_equal(frames_to_show(match, bold), 1);
    assert_in_range(steps_ahead(bold), 12, 24);
    finish_in_agreement(match, match->machines[0]);
}

static void no_desync_is_reported_when_every_prediction_is_wrong(void **state) {
    rig *match = start_match(3, false, 4, far_away);
    const uint64_t before = stats_of(match->machines[1])->rollbacks;
    for (int step = 0; step < 600; step++) {
        for (int i = 0; i < 4; i++)
            hold(match->machines[i], "right", step % 2);
        run_for(match, SECOND / 60);
    }
    assert_true(stats_of(match->machines[1])->rollbacks - before > 300);
    assert_true(stats_of(match->machines[0])->rollbacks > 300);
    finish_in_agreement(match, match->machines[0]);
}

static void right_guesses_cause_no_rollback(void **state) {
    rig *match = start_match(4, false, 3, steady);
    hold(match->machines[2], "right", true);
    run_for(match, 10 * SECOND);
    const uint64_t before = stats_of(match->machines[1])->rollbacks;
    for (int i = 0; i < 20; i++) {
        tap(match->machines[1], "jump");
        run_for(match, 250 * MS);
    }
    assert_int_equal(stats_of(match->machines[1])->rollbacks, before);
    finish_in_agreement(match, match->machines[0]);
}

static void a_correction_is_applied_while_the_prediction_is_at_its_limit(void **state) {
    rig *match = start_match(5, false, 2, nearby);
    tw_simulated_machine *host = match->machines[0], *guest = match->machines[1];
    host->line->conditions.loss = 1;
    tap(host, "jump");
    run_for(match, 500 * MS);
    assert_int_equal(steps_ahead(guest), 8);
    assert_int_equal(tally_of(shown_game(guest)).presses[0], 0);
    host->line->conditions.loss = 0;
    run_for(match, 500 * MS);
    assert_int_equal(tally_of(shown_game(guest)).presses[0], 1);
    finish_in_agreement(match, host);
}

static void no_press_is_lost_or_doubled_as_the_delay_changes(void **state) {
    rig *match = start_match(6, false, 3, nearby);
    tw_random random = tw_random_make(6);
    int presses = 0, least_delay = INT32_MAX, most_delay = 0;
    for (int second = 0; second < 60; second++) {
        const int64_t delays_ns[] = {5 * MS, 140 * MS, 30 * MS, 220 * MS};
        for (int i = 0; i < 3; i++)
            match->machines[i]->line->conditions =
                (tw_conditions){delays_ns[second / 8 % 4], 4 * MS, 0.05f};
        for (int64_t left_ns = SECOND, gap_ns; left_ns > 0; left_ns -= gap_ns, presses++) {
            for (int i = 0; i < 3; i++)
                tap(match->machines[i], "jump");
            run_for(match, gap_ns = tw_random_int(&random, 1, 90) * MS);
        }
        least_delay = tw_lesser(least_delay, status_of(match->machines[1]).delay_steps);
        most_delay = tw_greater(most_delay, status_of(match->machines[1]).delay_steps);
    }
    run_for(match, 3 * SECOND);
    assert_true(least_delay == 0 && most_delay > 12);
    const Tally tally = tally_of(match->machines[0]->game);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tally.presses[i], presses);
        assert_int_equal(tally.releases[i], presses);
    }
    finish_in_agreement(match, match->machines[0]);
}

static void an_hour_of_spikes_and_a_fast_clock_bring_few_stalls_and_no_drift(void **state) {
    const tw_conditions usual = {30 * MS, 5 * MS, 0.01f}, spike = {180 * MS, 5 * MS, 0.01f};
    rig *match = start_match(7, false, 2, usual);
    tw_simulated_machine *host = match->machines[0], *guest = match->machines[1];
    guest->pace = 1.001; // Unchecked, it would gain 216 steps.
#ifdef NDEBUG
    const int spike_count = 120;
#else
    const int spike_count = 12; // Six minutes are enough for assertions and sanitizers.
#endif
    for (int i = 0; i < spike_count; i++) {
        host->line->conditions = guest->line->conditions = spike;
        run_for(match, 200 * MS);
        host->line->conditions = guest->line->conditions = usual;
        run_for(match, 29800 * MS);
        int64_t lead = (int64_t)(tw_game_time(shown_game(guest))->step - stats_of(host)->step);
        assert_in_range(lead, 0, 6);
    }
    assert_in_range(stats_of(guest)->stalled_steps, 1, 9 * spike_count); // 150 ms is 9 steps.
    assert_int_equal(stats_of(host)->stalled_steps, 0);
    finish_in_agreement(match, host);
}

static void a_lossy_link_hardly_stalls_and_time_is_only_stretched_gently(void **state) {
    rig *match = start_match(8, false, 4, far_away);
    tw_random random = tw_random_make(8);
    const tw_simulated_machine *guest = match->machines[3];
    const tw_match_stats before = *stats_of(guest);
    for (int second = 0; second < 120; second++) {
        const uint64_t shown = tw_game_time(shown_game(guest))->step;
        fidget(match, &random, SECOND, 50 * MS);
        assert_in_range(tw_game_time(shown_game(guest))->step - shown, 56, 64);
    }
    assert_in_range(stats_of(guest)->stalled_steps - before.stalled_steps, 0, 7);
    assert_in_range((stats_of(guest)->bytes_sent - before.bytes_sent) / 120, 1, 10000);
    finish_in_agreement(match, match->machines[0]);
}

static void slow_down(tw_world *world) {
    if (tw_time()->step == 60)
        tw_set_time_scale(0.5);
}

static void a_late_guest_keeps_the_time_scale_that_the_rules_have_set(void **state) {
    rig *match = make_rig(9, false);
    match->desc.systems = TW_SYSTEMS(slow_down);
    add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, 2 * SECOND);
    tw_simulated_machine *guest = add_machine_with(match, (tw_machine_desc){.conditions = steady});
    run_for(match, 5 * SECOND);
    const tw_match_stats before = *stats_of(guest);
    run_for(match, 10 * SECOND);
    assert_in_range(stats_of(guest)->step - before.step, 298, 302);
    assert_int_equal(stats_of(guest)->stalled_steps, before.stalled_steps);
    finish_in_agreement(match, match->machines[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_input_shows_in_the_next_frame_on_a_quick_link),
        cmocka_unit_test(a_slow_link_delays_only_its_own_player_and_more_prediction_undoes_that),
        cmocka_unit_test(no_desync_is_reported_when_every_prediction_is_wrong),
        cmocka_unit_test(right_guesses_cause_no_rollback),
        cmocka_unit_test(a_correction_is_applied_while_the_prediction_is_at_its_limit),
        cmocka_unit_test(no_press_is_lost_or_doubled_as_the_delay_changes),
        cmocka_unit_test(an_hour_of_spikes_and_a_fast_clock_bring_few_stalls_and_no_drift),
        cmocka_unit_test(a_lossy_link_hardly_stalls_and_time_is_only_stretched_gently),
        cmocka_unit_test(a_late_guest_keeps_the_time_scale_that_the_rules_have_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
