// Going back in a run and playing on from there, within a budget of memory.
#define _POSIX_C_SOURCE 200809L
#include "play/replay/timeline.h"
#include "sim/paths/edits.h"
#include "support/test.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Tally {
    int steps, presses, bonus;
} Tally;
TW_COMPONENT(Tally, steps, presses, bonus);

typedef struct Chime {
    int step;
} Chime;
TW_STRUCT(Chime, step);

enum {
    RATE = 10,
    MINUTE = 60 * RATE,
    MOST_STEPS = 4 * MINUTE,
};

static int chimes;
static tw_game *game;
static tw_timeline *timeline;
static uint64_t hashes[MOST_STEPS + 1]; ///< By position, as they first were.

static void enter(tw_world *world) {
    tw_spawn(world, TW(Tally));
}

static void count(tw_world *world) {
    Tally *tally = tw_single(world, Tally);
    tally->steps++;
    tally->presses += tw_key_pressed(TW_KEY_A) + 100 * tw_key_pressed(TW_KEY_B);
    tw_request(TW(Chime, tally->steps));
    if (tw_key_pressed(TW_KEY_S))
        tw_save("slot");
    if (tw_key_pressed(TW_KEY_L))
        tw_load("slot");
}

static void serve(const tw_game *served, tw_value request) {
    chimes += tw_value_as(request, Chime) != NULL;
}

static const tw_scene_desc scene = {.enter = enter, .systems = TW_SYSTEMS(count)};
static const tw_game_desc desc = {.scene = &scene, .steps_per_second = RATE, .serve = serve};

static int make_game(void **state) {
    chimes = 0;
    game = tw_game_create(&desc, NULL, NULL);
    hashes[0] = tw_game_hash(game);
    return 0;
}

static int free_game(void **state) {
    tw_timeline_destroy(timeline);
    tw_game_destroy(game);
    return 0;
}

static const Tally *tally(void) {
    return tw_single(tw_game_scene(game), Tally);
}

/// Taps `key` in the first step and every seventh after it.
static void play(int steps, tw_control key) {
    for (int i = 0; i < steps; i++) {
        if (key)
            tw_game_post(game, &(tw_input_event){TW_INPUT_CONTROL, key, .value = i % 7 == 0});
        tw_game_step(game);
        tw_timeline_add_step(timeline);
        hashes[tw_timeline_about(timeline).now] = tw_game_hash(game);
    }
}

static void expect_as_it_was(uint64_t position) {
    tw_timeline_seek(timeline, position);
    assert_int_equal(tw_timeline_about(timeline).now, position);
    assert_int_equal(tw_game_hash(game), hashes[position]);
}

static void expect_all_as_it_was(void) {
    tw_timeline_span span = tw_timeline_about(timeline);
    tw_random random = tw_random_make(1);
    expect_as_it_was(span.first);
    for (int i = 0; i < 30; i++)
        expect_as_it_was(span.first + tw_random_bits(&random) % (span.last - span.first + 1));
    expect_as_it_was(span.last);
}

static void every_position_is_as_it_was_and_nothing_is_served_twice(void **state) {
    timeline = tw_timeline_create(game, &(tw_timeline_desc){0});
    play(43, TW_KEY_A);
    for (uint64_t position = 44; position-- > 0;)
        expect_as_it_was(position);
    for (uint64_t position = 0; position <= 43; position++)
        expect_as_it_was(position);
    expect_all_as_it_was();
    assert_int_equal(tally()->presses, 7);
    assert_int_equal(chimes, 43);
}

static size_t keyframe_bytes(void) {
    tw_timeline *single = tw_timeline_create(game, &(tw_timeline_desc){0});
    size_t bytes = tw_timeline_bytes(single);
    tw_timeline_destroy(single);
    return bytes;
}

static void a_minute_is_kept_within_the_budget(void **state) {
    size_t budget = 30 * keyframe_bytes();
    timeline = tw_timeline_create(game, &(tw_timeline_desc){.budget_bytes = budget});
    play(MINUTE, TW_KEY_A);
    for (int i = 0; i < 3 * MINUTE / 20; i++) {
        play(20, TW_KEY_A);
        tw_timeline_span span = tw_timeline_about(timeline);
        assert_in_range(span.last - span.first, MINUTE, 2 * MINUTE);
        assert_in_range(tw_timeline_bytes(timeline), 1, budget);
    }
    expect_all_as_it_was();
}

static void a_state_over_the_budget_keeps_a_minute_in_three_copies(void **state) {
    tw_game_step(game);
    hashes[0] = tw_game_hash(game);
    size_t each = keyframe_bytes();
    timeline = tw_timeline_create(game, &(tw_timeline_desc){.budget_bytes = 1});
    play(MINUTE, 0);
    for (int i = 0; i < 3 * MINUTE / 20; i++) {
        play(20, 0);
        tw_timeline_span span = tw_timeline_about(timeline);
        assert_in_range(span.last - span.first, MINUTE, 2 * MINUTE);
        assert_in_range(tw_timeline_bytes(timeline), 1, 4 * each);
    }
    expect_all_as_it_was();
}

static void a_replay_keeps_its_start_however_long_it_is(void **state) {
    size_t budget = 30 * keyframe_bytes();
    timeline =
        tw_timeline_create(game, &(tw_timeline_desc){.budget_bytes = budget, .keeps_start = true});
    play(MOST_STEPS, TW_KEY_A);
    assert_int_equal(tw_timeline_about(timeline).first, 0);
    assert_in_range(tw_timeline_bytes(timeline), 1, budget);
    expect_all_as_it_was();
}

static void a_load_in_the_past_happens_again_and_is_answered_on_resuming(void **state) {
    timeline = tw_timeline_create(game, &(tw_timeline_desc){0});
    play(3, TW_KEY_S); // Saves after one step.
    play(20, TW_KEY_A);
    play(4, TW_KEY_L); // Asks in the 24th, and loads in the 25th.
    assert_int_equal(tally()->steps, 3);
    expect_all_as_it_was();

    expect_as_it_was(24);
    tw_timeline_drop_future(timeline);
    play(1, 0);
    assert_int_equal(tally()->steps, 1);
}

static void expect_replay_to_hold(tw_replay *replay, uint64_t steps) {
    assert_non_null(replay);
    assert_int_equal(tw_replay_about(replay)->step_count, steps);
    tw_failure failure = {0};
    tw_game *again = tw_replay_start(replay, &desc, NULL, &failure);
    while (tw_replay_verify(replay, again, &failure) && tw_replay_feed(replay, again))
        tw_game_step(again);
    assert_string_equal(failure.text, "");
    assert_int_equal(tw_game_hash(again), hashes[steps]);
    tw_game_destroy(again);
    tw_replay_close(replay);
}

static void resume_twice(tw_recorder *recorder) {
    timeline = tw_timeline_create(game, &(tw_timeline_desc){.recorder = recorder});
    play(21, TW_KEY_A);
    play(21, TW_KEY_B); // Its name is dropped from the recording, and is needed again.
    tw_timeline_seek(timeline, 17);
    tw_timeline_drop_future(timeline);
    expect_replay_to_hold(tw_recorder_read_back(recorder, NULL), 17);
    play(14, TW_KEY_B);
    tw_timeline_seek(timeline, 20);
    tw_timeline_drop_future(timeline);
    const char *edit = "Tally.bonus 5";
    tw_game_post_payload(game, TW_PAYLOAD_EDIT, 0, edit, strlen(edit));
    play(3, 0);
    assert_int_equal(tally()->presses, 103);
    assert_int_equal(tally()->bonus, 5);
    expect_all_as_it_was();
}

static void a_recording_holds_after_play_resumes_in_the_past(void **state) {
    char path[] = "timeline-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    tw_recorder *recorder = tw_recorder_create(game, path, NULL);
    resume_twice(recorder);
    assert_true(tw_recorder_finish(recorder, NULL));
    tw_replay *replay = tw_replay_open(path, NULL);
    assert_int_equal(remove(path), 0);
    assert_int_equal(tw_replay_about(replay)->ending, TW_REPLAY_FINISHED);
    expect_replay_to_hold(replay, 23);
}

static void so_does_the_one_that_is_kept_for_a_crash(void **state) {
    tw_recorder *recorder = tw_recorder_prepare(&desc, &(tw_run_desc){0}, false);
    tw_recorder_attach(recorder, game);
    resume_twice(recorder);
    expect_replay_to_hold(tw_recorder_read_back(recorder, NULL), 23);
    assert_true(tw_recorder_finish(recorder, NULL));
}

#define WITH_GAME(test) cmocka_unit_test_setup_teardown(test, make_game, free_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_GAME(every_position_is_as_it_was_and_nothing_is_served_twice),
        WITH_GAME(a_minute_is_kept_within_the_budget),
        WITH_GAME(a_state_over_the_budget_keeps_a_minute_in_three_copies),
        WITH_GAME(a_replay_keeps_its_start_however_long_it_is),
        WITH_GAME(a_load_in_the_past_happens_again_and_is_answered_on_resuming),
        WITH_GAME(a_recording_holds_after_play_resumes_in_the_past),
        WITH_GAME(so_does_the_one_that_is_kept_for_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
