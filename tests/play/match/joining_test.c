// The state on its way to a guest: late joins, the door, desyncs, and the way home.
#include "play/replay/recorder.h"
#include "rig.h"
#include "sim/game/scenes.h"
#include "sim/save/saves.h"
#include "support/memory_host.h"
#include <tickwork/physics.h>

// ---- A game that is often between things -------------------------------------------------------

static void enter_yard(tw_world *world) {
    tw_spawn(world, TW(tw_transform, .position = {160, 170}),
             TW(tw_collider, .shape = tw_box(400, 10)));
    for (int i = 0; i < 6; i++)
        tw_spawn(world, TW(tw_transform, .position = {150 + 3 * (float)i, 160 - 12 * (float)i}),
                 TW(tw_body), TW(tw_collider, .shape = tw_box(10, 10)));
}

static void move_on(tw_world *world) {
    if (tw_time()->scene_steps == 20)
        tw_present("Question");
    if (tw_time()->scene_steps == 30)
        tw_change_scene("Yard", .transition = {.kind = TW_CROSS_FADE, .seconds = 0.4f});
}

static void ask(tw_world *world) {
    if (tw_button(tw_format("%s %d", tw_argument(0), tw_shared(Record)->best)) ||
        tw_time()->scene_steps > 25)
        tw_shared(Tally)->hits += tw_argument(0)[0] + tw_slot_count();
}

static void answer(tw_world *world) {
    if (tw_time()->scene_steps == 30)
        tw_dismiss(world);
}
TW_SCENE(Question, .view = ask, .systems = TW_SYSTEMS(answer));
TW_SCENE(Yard, .enter = enter_yard, .systems = TW_SYSTEMS(play, move_on));
TW_STATE(Restless, .scene = "Yard");

static void guests_who_join_at_thirty_random_steps_have_the_same_hashes(void **state) {
    rig *match = make_rig(1, false);
    match->desc.state = "Restless";
    static const char *const hosts_arguments[] = {"hard", NULL}, *const guests_arguments[] = {
                                                                     "easy", NULL};
    tw_simulated_machine *host = add_machine_with(
        match,
        (tw_machine_desc){.game = make_rig_game(match, (tw_run_desc){.arguments = hosts_arguments}),
                          .conditions = nearby});
    tw_random random = tw_random_make(1);
    int in_transition = 0, in_subscene = 0;
    tap(host, "fire"); // For a profile and a slot that no guest has.
    for (int i = 1; i <= 30; i++) {
        fidget(match, &random, tw_random_int(&random, 1, 60) * 17 * MS, 17 * MS);
        if (i > 3)
            tw_match_leave(match->machines[i - 3]->match, false);
        tw_simulated_machine *guest = add_machine_with(
            match, (tw_machine_desc){
                       .game = make_rig_game(match, (tw_run_desc){.arguments = guests_arguments}),
                       .conditions = far_away});
        while (stats_of(guest)->step == 0)
            run_for(match, MS);
        in_transition += tw_game_progress(guest->game)->leaving != 0;
        in_subscene += tw_current_scene(guest->game)->above != 0;
    }
    run_for(match, 2 * SECOND);
    assert_true(in_transition >= 3 && in_subscene >= 3);
    finish_in_agreement(match, host);
}

// ---- A state that is slow to come --------------------------------------------------------------

typedef struct Ballast {
    int numbers[100000];
} Ballast;
TW_COMPONENT(Ballast, numbers);

static void enter_heavy_game(tw_world *world) {
    enter_game(world);
    Ballast *ballast = TW_NEW(Ballast);
    for (int i = 0; i < TW_COUNT(ballast->numbers); i++)
        ballast->numbers[i] = tw_random_int(tw_stream("ballast"), 0, 1 << 30);
    tw_add(world, tw_game_entity(), (tw_value){TW_TYPE(Ballast), ballast});
    tw_free(ballast);
}

/// Its state has 500 KB. A low step rate keeps the long waits quick.
static rig *start_heavy_match(bool is_room, int count) {
    rig *match = make_rig(8, is_room);
    match->desc.enter = enter_heavy_game;
    match->desc.steps_per_second = 5;
    while (match->count < count) {
        add_machine_with(match, (tw_machine_desc){.conditions = steady});
        run_for(match, 10 * SECOND);
    }
    return match;
}

static tw_simulated_machine *add_until_seated(rig *match) {
    const int count = status_of(match->machines[0]).machine_count;
    tw_simulated_machine *guest = add_machine_with(match, (tw_machine_desc){.conditions = steady});
    while (status_of(match->machines[0]).machine_count == count)
        run_for(match, 10 * MS);
    return guest;
}

static void a_guest_whose_state_was_long_on_its_way_catches_up_from_it(void **state) {
    rig *match = start_heavy_match(false, 1);
    tw_simulated_machine *guest = add_until_seated(match);
    const uint64_t seated_step = stats_of(match->machines[0])->step;
    match->machines[0]->line->conditions.loss = 0.9f;
    run_for(match, 30 * SECOND);
    match->machines[0]->line->conditions.loss = 0;
    assert_int_equal(stats_of(guest)->step, 0);
    assert_true(tw_match_has_asked_for_seat(guest->match));
    run_for(match, 30 * SECOND);
    assert_true(stats_of(guest)->steps + 5 >= stats_of(match->machines[0])->step - seated_step);
    finish_in_agreement(match, match->machines[0]);
}

static void a_guest_that_was_frozen_gets_its_backlog_at_full_speed(void **state) {
    rig *match = start_heavy_match(false, 2);
    tw_simulated_machine *host = match->machines[0], *guest = match->machines[1];
    assert_true(tw_game_save(host->game, "heavy", NULL));
    guest->is_frozen = true;
    assert_true(tw_saves_load_now(host->game, "heavy", NULL));
    run_for(match, 6 * SECOND);
    guest->is_frozen = false;
    run_for(match, 4 * SECOND);
    assert_in_range(stats_of(host)->step - stats_of(guest)->step, 0, 3);
    finish_in_agreement(match, host);
}

static void a_spectator_takes_over_before_a_player_who_has_no_state_yet(void **state) {
    rig *match = start_heavy_match(true, 1);
    tw_simulated_machine *spectator =
        add_machine_with(match, (tw_machine_desc){.conditions = steady, .is_spectator = true});
    run_for(match, 10 * SECOND);
    tw_simulated_machine *player = add_until_seated(match);
    tw_match_leave(match->machines[0]->match, false);
    run_for(match, 400 * MS);
    assert_int_equal(stats_of(player)->step, 0);
    assert_true(status_of(spectator).is_host);
    run_for(match, 15 * SECOND);
    assert_int_equal(seat_of(player), 1);
    finish_in_agreement(match, spectator);
}

static void a_match_does_not_go_back_to_the_state_of_a_guest_who_is_returning(void **state) {
    rig *match = start_heavy_match(true, 3);
    tw_simulated_machine *host = match->machines[0], *oldest = match->machines[1];
    oldest->line->is_cut = true;
    run_for(match, 6 * SECOND);
    oldest->line->is_cut = false;
    while (status_of(host).machines[1].is_silent)
        run_for(match, 10 * MS);
    const uint64_t step = stats_of(host)->step;
    assert_true(stats_of(oldest)->step + 25 < step);
    run_for(match, 200 * MS);
    host->is_frozen = true;
    run_for(match, 20 * SECOND);
    assert_true(status_of(match->machines[2]).is_host);
    finish_in_agreement(match, match->machines[2]);
}

// ---- Text --------------------------------------------------------------------------------------

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    *metrics = (tw_face_metrics){.units_per_em = 100, .ascent = 80, .descent = 20};
    return user;
}

/// Each machine's face is a number: the width of its glyphs.
static int shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs) {
    static tw_shaped_glyph shaped[64];
    for (int i = run->first; i < run->end; i++)
        shaped[i - run->first] =
            (tw_shaped_glyph){.glyph = 1, .cluster = i, .advance = *(const int *)face};
    *glyphs = shaped;
    return run->end - run->first;
}

TW_FONT(Serif, .file = "a.ttf");

static void measure(tw_world *world) {
    const tw_text_style style = TW_MAKE(tw_text_style, .font = tw_font("Serif"), .size = 100);
    tw_shared(Tally)->hits +=
        (int)tw_measure_text(&style, tw_format("old word%d", (int)tw_time()->step / 50)).x;
}

static void text_measures_alike_where_the_shapers_differ(void **state) {
    rig *match = make_rig(2, false);
    match->desc.systems = TW_SYSTEMS(measure);
    static int widths[] = {50, 61, 72};
    for (int i = 0; i < 3; i++) {
        const tw_host host = {.user = &widths[i], .open_font = open_font, .shape = shape};
        // The host is about to start an epoch of measurements, and the guests are not.
        const tw_run_desc run = {.host = &host, .first_step = i == 0 ? 16384 - 300 : 0};
        add_machine_with(
            match, (tw_machine_desc){.game = make_rig_game(match, run), .conditions = far_away});
        run_for(match, 2 * SECOND);
    }
    run_for(match, 3 * SECOND);
    assert_true(tally_of(match->machines[2]->game).hits > 500 * 8 * 50);
    finish_in_agreement(match, match->machines[0]);
}

// ---- The door ----------------------------------------------------------------------------------

static void extra_rule(tw_world *world) {}

static void another_build_is_refused_by_name(void **state) {
    rig *match = start_match(3, false, 1, far_away);
    tw_game_desc builds[4] = {tally_game(), tally_game(), tally_game(), tally_game()};
    builds[0].title = "Sally";
    builds[1].actions = TW_ACTIONS(TW_ACTION("dash", TW_KEY_Q));
    builds[2].systems = TW_SYSTEMS(extra_rule);
    builds[3].steps_per_second = 30;
    static const char *const names[] = {"Sally", "only the guest has the action \"dash\"",
                                        "extra_rule",
                                        "the host has 60 steps a second, and the guest has 30"};
    for (int i = 0; i < 4; i++) {
        match->desc = builds[i];
        tw_simulated_machine *guest =
            add_machine_with(match, (tw_machine_desc){.conditions = far_away});
        run_for(match, 3 * SECOND);
        assert_contains(ending_of(guest, TW_MATCH_FAILED).text, names[i]);
        assert_contains(match->logs[0].text, names[i]);
        assert_contains(status_of(match->machines[0]).message, names[i]);
    }
    assert_int_equal(tally_of(match->machines[0]->game).joins[1], 0);
    free_rig(match);
}

static void *load_level(tw_loader *loader, const char *name, tw_failure *failure) {
    tw_bytes bytes;
    return tw_loader_file(loader, name, &bytes, failure) ? tw_loader_memory(loader, 1, 1, failure)
                                                         : NULL;
}
static const tw_asset_type level_type = {.name = "level", .load = load_level};

static void read_levels(tw_world *world) {
    tw_asset_get(&level_type,
                 tw_asset_id(&level_type, tw_time()->step < 300 ? "one.txt" : "two.txt"));
}

static void another_asset_is_refused_by_name_as_soon_as_rules_read_it(void **state) {
    static memory_file files[4][3] = {{{"one.txt", "a\nb", 0}, {"two.txt", "c", 0}},
                                      {{"one.txt", "a\r\nb", 0}, {"two.txt", "c", 0}},
                                      {{"one.txt", "x", 0}, {"two.txt", "c", 0}},
                                      {{"one.txt", "a\nb", 0}}};
    rig *match = make_rig(4, false);
    match->desc.systems = TW_SYSTEMS(read_levels);
    for (int i = 0; i < 4; i++) {
        const tw_host host = memory_host(files[i]);
        add_machine_with(
            match, (tw_machine_desc){.game = make_rig_game(match, (tw_run_desc){.host = &host}),
                                     .conditions = steady});
    }
    run_for(match, 3 * SECOND);
    assert_contains(ending_of(match->machines[2], TW_MATCH_FAILED).text, "\"one.txt\" differs");
    ending_of(match->machines[3], TW_MATCH_GOES_ON);
    run_for(match, 3 * SECOND);
    assert_contains(ending_of(match->machines[3], TW_MATCH_FAILED).text, "\"two.txt\" is missing");
    ending_of(match->machines[1], TW_MATCH_GOES_ON);
    finish_in_agreement(match, match->machines[0]);
}

// ---- Desyncs -----------------------------------------------------------------------------------

static const tw_game *faulty_game;
static uint64_t first_faulty_step, last_faulty_step;

static void corrupt(tw_world *world) {
    tw_world *scene = (tw_world *)tw_game_scene(tw_thread_game);
    Walker *walker = tw_get(scene, tw_find(scene, "walker5"), Walker);
    // Within a step, the fault has spread to what is listed before it.
    tw_shared(Tally)->hits += tw_random_int(tw_stream("spread"), 0, walker->health);
    tw_get(scene, tw_find(scene, "walker0"), Walker)->health += walker->health != 100;
    if (tw_thread_game == faulty_game && tw_time()->step >= first_faulty_step &&
        tw_time()->step <= last_faulty_step)
        walker->health -= 7;
}

static void count_desync(tw_simulated_machine *machine) {
    ++*(int *)machine->desc.user;
}

static rig *start_faulty_match(int faulty, uint64_t last_step, int desyncs[3]) {
    rig *match = make_rig(5, false);
    static const tw_system systems[] = {{.name = "corrupt", .run = corrupt}, {0}};
    match->desc.systems = systems;
    for (int i = 0; i < 3; i++)
        add_machine_with(match, (tw_machine_desc){.conditions = far_away,
                                                  .user = &desyncs[i],
                                                  .on_desync = count_desync});
    faulty_game = match->machines[faulty]->game;
    first_faulty_step = 200;
    last_faulty_step = last_step;
    tw_random random = tw_random_make(5);
    fidget(match, &random, 10 * SECOND, 50 * MS);
    faulty_game = NULL;
    return match;
}

static void a_field_that_is_corrupted_on_a_guest_is_named_and_set_right(void **state) {
    int desyncs[3] = {0};
    rig *match = start_faulty_match(1, 200, desyncs);
    const char *finding = "desync at step 200: Field.walker5.Walker.health is 93 on the guest, and "
                          "100 on the host";
    assert_contains(match->logs[1].text, finding);
    assert_contains(match->logs[0].text, finding);
    assert_memory_equal(desyncs, ((int[]){1, 1, 0}), sizeof desyncs);
    assert_false(tw_simulation_agrees(match->simulation, NULL));
    ending_of(match->machines[1], TW_MATCH_GOES_ON);
    end_together(match, match->machines[0]);
    free_rig(match);
}

static void a_field_that_is_corrupted_on_the_host_is_named_and_becomes_everyones(void **state) {
    int desyncs[3] = {0};
    rig *match = start_faulty_match(0, 200, desyncs);
    assert_contains(match->logs[2].text,
                    "step 200: Field.walker5.Walker.health is 100 on the guest, and 93");
    assert_memory_equal(desyncs, ((int[]){2, 1, 1}), sizeof desyncs);
    end_together(match, match->machines[0]);
    free_rig(match);
}

static void a_guest_that_goes_wrong_again_and_again_leaves_with_a_reason(void **state) {
    int desyncs[3] = {0};
    rig *match = start_faulty_match(2, UINT64_MAX, desyncs);
    assert_contains(ending_of(match->machines[2], TW_MATCH_FAILED).text, "falling out of step");
    ending_of(match->machines[1], TW_MATCH_GOES_ON);
    end_together(match, match->machines[0]);
    free_rig(match);
}

// ---- Replays, and the way home -----------------------------------------------------------------

static void check_replay(tw_recorder *recorder, const tw_game *game, const tw_game_desc *desc) {
    tw_buffer bytes = {0};
    tw_failure failure;
    assert_true(tw_recorder_copy(recorder, &bytes, NULL));
    tw_replay *replay = tw_replay_open_bytes(bytes.bytes, bytes.size, "it", NULL);
    tw_game *again = tw_replay_start(replay, desc, NULL, NULL);
    while (tw_replay_verify(replay, again, &failure) && tw_replay_feed(replay, again)) {
        tw_game_step(again);
        assert_false(tw_game_has_quit(again));
    }
    assert_int_equal(tw_game_hash(again), tw_game_hash(game));
    assert_true(tw_replay_verify(replay, again, &failure));
    tw_game_destroy(again);
    tw_replay_close(replay);
    tw_buffer_free(&bytes);
    tw_recorder_finish(recorder, NULL);
}

static void each_machines_replay_verifies_through_joining_dropping_and_leaving(void **state) {
    rig *match = make_rig(6, false);
    tw_recorder *recorders[3];
    tw_random random = tw_random_make(6);
    for (int i = 0; i < 3; i++) {
        tw_game *game = make_rig_game(match, (tw_run_desc){0});
        recorders[i] = tw_recorder_start(game, NULL);
        run_steps(game, 40);
        add_machine_with(match, (tw_machine_desc){.game = game, .conditions = far_away});
        fidget(match, &random, 2 * SECOND, 50 * MS);
    }
    match->machines[1]->line->is_cut = true;
    tap(match->machines[2], "pause");
    fidget(match, &random, 4 * SECOND, 50 * MS);
    match->machines[1]->line->is_cut = false;
    fidget(match, &random, 2 * SECOND, 50 * MS);
    end_together(match, match->machines[0]);
    for (int i = 0; i < 3; i++) {
        if (i < 2) {
            tw_simulation_close(match->machines[i], true);
            run_steps(match->machines[i]->game, 10);
        }
        check_replay(recorders[i], match->machines[i]->game, &match->desc);
    }
    free_rig(match);
}

static void after_a_match_a_guest_has_its_own_game_back_and_a_host_plays_on_alone(void **state) {
    rig *match = start_match(7, false, 1, steady);
    tw_game *own = make_rig_game(match, (tw_run_desc){0}), *host = match->machines[0]->game;
    run_steps(own, 77);
    const uint64_t own_hash = tw_game_hash(own);
    tw_simulated_machine *guest =
        add_machine_with(match, (tw_machine_desc){.game = own, .conditions = steady});
    run_for(match, 2 * SECOND);
    hold(guest, "right", true);
    run_for(match, SECOND);
    end_together(match, match->machines[0]);

    tw_simulation_close(guest, true);
    assert_int_equal(tw_game_hash(own), own_hash);
    run_steps(own, 5);
    assert_int_equal(tally_of(own).held_steps[0], 5);

    tw_simulation_close(match->machines[0], true);
    const Tally before = tally_of(host);
    run_steps(host, 5);
    assert_int_equal(tally_of(host).held_steps[1], before.held_steps[1]);
    assert_int_equal(tally_of(host).left_step[1], tw_game_time(host)->step - 4);
    free_rig(match);
}

/// Each load sends the whole slot.
static void a_guest_catches_up_with_a_stream_of_loads_after_a_cut(void **state) {
    rig *match = start_match(40, false, 2, nearby);
    tw_game *host = match->machines[0]->game;
    assert_true(tw_game_save(host, "often", NULL));
    for (int i = 0; i < 200; i++) {
        match->machines[1]->line->is_cut = i >= 10 && i < 35;
        assert_true(tw_saves_load_now(host, "often", NULL));
        run_for(match, 80 * MS);
    }
    assert_in_range(stats_of(match->machines[0])->step - stats_of(match->machines[1])->step, 0, 30);
    finish_in_agreement(match, match->machines[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guests_who_join_at_thirty_random_steps_have_the_same_hashes),
        cmocka_unit_test(a_guest_whose_state_was_long_on_its_way_catches_up_from_it),
        cmocka_unit_test(a_guest_that_was_frozen_gets_its_backlog_at_full_speed),
        cmocka_unit_test(a_spectator_takes_over_before_a_player_who_has_no_state_yet),
        cmocka_unit_test(a_match_does_not_go_back_to_the_state_of_a_guest_who_is_returning),
        cmocka_unit_test(text_measures_alike_where_the_shapers_differ),
        cmocka_unit_test(another_build_is_refused_by_name),
        cmocka_unit_test(another_asset_is_refused_by_name_as_soon_as_rules_read_it),
        cmocka_unit_test(a_field_that_is_corrupted_on_a_guest_is_named_and_set_right),
        cmocka_unit_test(a_field_that_is_corrupted_on_the_host_is_named_and_becomes_everyones),
        cmocka_unit_test(a_guest_that_goes_wrong_again_and_again_leaves_with_a_reason),
        cmocka_unit_test(each_machines_replay_verifies_through_joining_dropping_and_leaving),
        cmocka_unit_test(after_a_match_a_guest_has_its_own_game_back_and_a_host_plays_on_alone),
        cmocka_unit_test(a_guest_catches_up_with_a_stream_of_loads_after_a_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
