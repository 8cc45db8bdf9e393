// Which replays pass as checks, and what the others are told.
#include "play/replay/playback.h"
#include "play/replay/recorder.h"
#include "play/replay/write.h"
#include "sim/game/game.h"
#include "support/game.h"
#include <tickwork/record.h>

enum {
    STEPS = 130,
    DRIFT_STEP = 50,
};

typedef struct {
    int presses;
} Tally;
TW_COMPONENT(Tally, presses);

static bool drifts;
static int presses_at_exit;

static void enter(tw_world *world) {
    tw_spawn(world, TW(Tally));
}

static void count(tw_world *world) {
    tw_single(world, Tally)->presses += tw_pressed(0, "jump");
    if (drifts && tw_time()->step == DRIFT_STEP)
        tw_spawn(world, TW(tw_name, "stray"));
}

static void leave(tw_world *world) {
    presses_at_exit = tw_single(world, Tally)->presses;
}

static const tw_scene_desc scene = {.enter = enter, .exit = leave, .systems = TW_SYSTEMS(count)};
static const tw_game_desc desc = {.scene = &scene};

/// It presses in every tenth step.
static tw_buffer record(unsigned flags, const tw_crash *crash) {
    drifts = false;
    tw_recorder *recorder = tw_recorder_prepare(&desc, &(tw_run_desc){0}, flags);
    tw_game *game = tw_game_create(&desc, NULL, NULL);
    tw_recorder_attach(recorder, game);
    for (int step = 1; step <= STEPS; step++) {
        post_action(game, "jump", step % 10 == 0);
        tw_game_step(game);
    }
    const tw_buffer *bytes = tw_recorder_end(recorder, crash, NULL);
    tw_buffer copy = {0};
    tw_buffer_write(&copy, bytes->bytes, bytes->size);
    tw_recorder_finish(recorder, NULL);
    tw_game_destroy(game);
    return copy;
}

/// With a `version`, it is taken for the work of an engine that computes other steps.
static bool passes(const tw_buffer *file, size_t size, const char *version, tw_failure *failure) {
    tw_replay *replay = tw_replay_open_bytes(file->bytes, size, "it", failure);
    if (replay && version) {
        replay->info.engine_version = version;
        replay->fingerprint = "0123456789abcdef";
    }
    bool has_passed = replay && tw_replay_check(replay, &desc, NULL, failure);
    tw_replay_close(replay);
    return has_passed;
}

static void no_cut_at_any_byte_passes(void **state) {
    const tw_crash *endings[] = {NULL, &(tw_crash){.place = TW_CRASH_ELSEWHERE}};
    for (int i = 0; i < TW_COUNT(endings); i++) {
        tw_buffer file = record(TW_REPLAY_HAS_CHECKS, endings[i]);
        tw_failure failure;
        assert_true(passes(&file, file.size, NULL, &failure));
        for (size_t size = 0; size < file.size; size++) {
            assert_false(passes(&file, size, NULL, &failure));
            assert_contains(failure.text,
                            size < TW_REPLAY_PREAMBLE_SIZE ? "not a replay" : "was cut short");
        }
        assert_int_equal(presses_at_exit, 12); // What the longest cut held was played.
        tw_buffer_free(&file);
    }
}

static void only_a_crash_excuses_missing_hashes_and_only_for_a_second(void **state) {
    static const struct {
        int steps;
        bool has_crashed, passes;
    } cases[] = {{1, false, false}, {60, true, true}, {61, true, false}};
    tw_game *game = tw_game_create(&desc, NULL, NULL);
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_replay_writer writer;
        tw_replay_writer_start(&writer, tw_game_description(game), &(tw_run_desc){0}, 0, 1);
        tw_replay_put_step_end(&writer, 0);
        tw_replay_put_hash(&writer, tw_game_replay_hash(game));
        for (int step = 0; step < cases[i].steps; step++)
            tw_replay_put_step_end(&writer, 0);
        tw_replay_writer_end(
            &writer, cases[i].has_crashed ? &(tw_crash){.place = TW_CRASH_ELSEWHERE} : NULL);
        tw_failure failure = {""};
        assert_int_equal(passes(&writer.out, writer.out.size, NULL, &failure), cases[i].passes);
        assert_contains(failure.text, cases[i].passes ? "" : "lacks the hashes");
        tw_replay_writer_free(&writer);
    }
    tw_game_destroy(game);
}

static void another_engines_replay_passes_if_all_its_hashes_match(void **state) {
    tw_buffer file = record(TW_REPLAY_HAS_CHECKS, NULL);
    assert_true(passes(&file, file.size, "0.0.9", NULL));
    tw_buffer_free(&file);
}

static void if_they_do_not_it_plays_to_its_end_and_names_that_engine(void **state) {
    static const char *const cases[][2] = {{"0.1.17", "an older engine"},
                                           {"99.0.0", "a newer engine"},
                                           {TW_VERSION, "another build of the engine"}};
    tw_buffer file = record(TW_REPLAY_HAS_CHECKS, NULL);
    drifts = true;
    tw_failure failure;
    for (int i = 0; i < TW_COUNT(cases); i++) {
        presses_at_exit = 0;
        assert_false(passes(&file, file.size, cases[i][0], &failure));
        assert_contains(failure.text, cases[i][1]);
        assert_null(strstr(failure.text, "the game's code"));
        assert_int_equal(presses_at_exit, STEPS / 10);
    }
    assert_false(passes(&file, file.size, NULL, &failure));
    assert_contains(failure.text, "it no longer matches at step 5");
    assert_int_equal(presses_at_exit, DRIFT_STEP / 10);
    tw_buffer_free(&file);
}

static void the_version_that_a_caller_sees_has_no_fingerprint(void **state) {
    tw_buffer file = record(TW_REPLAY_HAS_CHECKS, NULL);
    tw_replay *replay = tw_replay_open_bytes(file.bytes, file.size, "it", NULL);
    assert_string_equal(tw_replay_about(replay)->engine_version, TW_VERSION);
    assert_false(tw_replay_is_from_other_engine(replay));
    tw_replay_close(replay);
    tw_buffer_free(&file);
}

static void a_recorder_stops_before_it_writes_what_the_reader_would_refuse(void **state) {
    const char *path = "verdict_test.replay";
    tw_game *game = tw_game_create(&desc, NULL, NULL);
    tw_recorder *recorder = tw_recorder_create(game, path, NULL);
    run_steps(game, 60);
    tw_step_input input = {0};
    for (int i = 0; i <= TW_REPLAY_MAX_STEP_RECORDS; i++)
        *TW_PUSH(input.records) = (tw_input_record){.kind = TW_RECORD_WHEEL};
    tw_game_supply_input(game, &input, true);
    run_steps(game, 60);
    tw_failure failure;
    assert_false(tw_recorder_finish(recorder, &failure));
    assert_contains(failure.text, "stops before step 61");
    tw_replay *replay = tw_replay_open(path, NULL);
    assert_non_null(replay);
    assert_int_equal(tw_replay_about(replay)->step_count, 60);
    tw_replay_close(replay);
    tw_step_input_free(&input);
    tw_game_destroy(game);
    assert_int_equal(remove(path), 0);
}

static void an_action_that_is_gone_is_found_before_its_input_is_lost(void **state) {
    tw_game_desc with_dash = desc;
    with_dash.actions = TW_ACTIONS(TW_ACTION("dash", TW_KEY_Q));
    tw_recorder *recorder = tw_recorder_prepare(&with_dash, &(tw_run_desc){0}, 0);
    tw_game *game = tw_game_create(&with_dash, NULL, NULL), *without = make_game(desc, 0);
    tw_recorder_attach(recorder, game);
    post_action(game, "dash", 1);
    tw_game_step(game);
    tw_replay *replay = tw_recorder_read_back(recorder, NULL);
    while (tw_replay_read_step(replay))
        continue;
    assert_null(tw_replay_find_lost_action(replay, game));
    assert_string_equal(tw_replay_find_lost_action(replay, without), "dash");
    tw_replay_close(replay);
    tw_recorder_finish(recorder, NULL);
    tw_game_destroy(game);
    tw_game_destroy(without);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cut_at_any_byte_passes),
        cmocka_unit_test(only_a_crash_excuses_missing_hashes_and_only_for_a_second),
        cmocka_unit_test(another_engines_replay_passes_if_all_its_hashes_match),
        cmocka_unit_test(if_they_do_not_it_plays_to_its_end_and_names_that_engine),
        cmocka_unit_test(the_version_that_a_caller_sees_has_no_fingerprint),
        cmocka_unit_test(a_recorder_stops_before_it_writes_what_the_reader_would_refuse),
        cmocka_unit_test(an_action_that_is_gone_is_found_before_its_input_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
