// Plays the monkey in each way that must come out the same. MONKEY_SEEDS=500 tries more seeds, and
// MONKEY_FIRST=7 starts from that one. An argument picks tests, as in "*loaded*".
#define _XOPEN_SOURCE 700
#include "host/formats/scratch.h"
#include "monkey.h"
#include "play/compare/compare.h"
#include "sim/game/game.h"
#include "support/test.h"
#include <stdlib.h>
#include <tickwork/app.h>

enum {
    STEPS = 200
};

static uint64_t first_seed = 1, seed_count = 12;

#define EACH_SEED(seed) for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)

/// The monkey makes mistakes on purpose, but its saves must give no trouble.
static void keep_save_trouble(const tw_log_entry *entry, void *user) {
    if (entry->level >= TW_LOG_WARNING && strcmp(entry->category, "saves") == 0)
        tw_fail(user, "%s", entry->text);
}

static tw_failure save_trouble;

static const tw_game_desc *quiet_monkey(void) {
    static tw_game_desc desc;
    desc = monkey;
    desc.log = (tw_log_desc){.sink = keep_save_trouble, .user = &save_trouble};
    return &desc;
}

static tw_game *start(tw_run_desc run) {
    tw_failure failure;
    tw_game *game = tw_game_create(quiet_monkey(), &run, &failure);
    if (!game)
        fail_msg("%s", failure.text);
    return game;
}

static void assert_valid(uint64_t seed, tw_game *game) {
    tw_failure failure;
    if (!tw_game_validate(game, &failure))
        fail_msg("seed %d, step %d: %s", (int)seed, (int)tw_game_time(game)->step, failure.text);
}

static void assert_alike(uint64_t seed, tw_game *game, tw_game *twin) {
    assert_valid(seed, game);
    assert_valid(seed, twin);
    if (tw_game_hash(game) == tw_game_hash(twin))
        return;
    tw_buffer ours = {0}, theirs = {0};
    tw_list_state(game, NULL, &ours);
    tw_list_state(twin, NULL, &theirs);
    tw_failure difference;
    tw_describe_difference(&ours, "in the game", &theirs, "in its twin", &difference);
    fail_msg("seed %d, step %d: %s", (int)seed, (int)tw_game_time(game)->step, difference.text);
}

static void step_both(uint64_t seed, tw_game *game, tw_game *twin, tw_random *random) {
    tw_random same = *random;
    play(game, random);
    play(twin, &same);
    tw_game_step(game);
    tw_game_step(twin);
    assert_alike(seed, game, twin);
}

static const char *const stores[] = {"stores", NULL};

static void every_step_repeats_after_a_rewind(void **state) {
    EACH_SEED(seed) {
        tw_game *game = start((tw_run_desc){.seed = seed, .arguments = stores});
        tw_sync_test *test = tw_sync_test_create(game, 1 + (int)(seed % 4));
        tw_random random = tw_random_make(seed);
        tw_failure failure;
        for (int i = 0; i < STEPS; i++) {
            play(game, &random);
            if (!tw_sync_test_step(test, &failure))
                fail_msg("seed %d: %s", (int)seed, failure.text);
            assert_valid(seed, game);
        }
        tw_sync_test_destroy(test);
        tw_game_destroy(game);
    }
}

static void a_replay_verifies(void **state) {
    EACH_SEED(seed) {
        tw_failure failure;
        tw_game *game = start((tw_run_desc){.seed = seed, .arguments = stores});
        tw_recorder *recorder = tw_recorder_create(game, "monkey.replay", &failure);
        tw_random random = tw_random_make(seed);
        for (int i = 0; i < STEPS; i++) {
            play(game, &random);
            tw_game_step(game);
        }
        assert_true(tw_recorder_finish(recorder, &failure));

        tw_replay *replay = tw_replay_open("monkey.replay", &failure);
        assert_non_null(replay);
        tw_game *twin = tw_replay_start(replay, quiet_monkey(), NULL, &failure);
        while (tw_replay_feed(replay, twin)) {
            tw_game_step(twin);
            if (!tw_replay_verify(replay, twin, &failure))
                fail_msg("seed %d: %s", (int)seed, failure.text);
        }
        assert_alike(seed, game, twin);
        tw_game_destroy(twin);
        tw_game_destroy(game);
        tw_replay_close(replay);
    }
}

static void what_is_cosmetic_changes_no_rule(void **state) {
    static const char *const plain[] = {"plain", NULL};
    EACH_SEED(seed) {
        tw_game *game = start((tw_run_desc){.seed = seed});
        tw_game *twin = start((tw_run_desc){.seed = seed, .arguments = plain});
        tw_random random = tw_random_make(seed);
        for (int i = 0; i < STEPS; i++)
            step_both(seed, game, twin, &random);
        tw_game_destroy(twin);
        tw_game_destroy(game);
    }
}

// A restore empties every cache, and drawing fills some.
static void restoring_and_drawing_change_nothing(void **state) {
    tw_snapshot *snapshot = tw_snapshot_create();
    EACH_SEED(seed) {
        tw_game *game = start((tw_run_desc){.seed = seed});
        tw_game *twin = start((tw_run_desc){.seed = seed});
        tw_random random = tw_random_make(seed);
        for (int i = 0; i < STEPS; i++) {
            tw_game_snapshot(game, snapshot);
            tw_game_restore(twin, snapshot);
            if (i % 2)
                tw_game_draw(twin, 320, 180, 0.5f);
            step_both(seed, game, twin, &random);
        }
        tw_game_destroy(twin);
        tw_game_destroy(game);
    }
    tw_snapshot_destroy(snapshot);
}

/// Devices are no part of a slot, so this leaves two games' the same.
static void release_devices(tw_game *game) {
    for (uint64_t pad = 1; pad <= 2; pad++)
        tw_game_post(game, &(tw_input_event){TW_INPUT_PAD_ADDED, .device = pad});
    tw_game_post(game, &(tw_input_event){TW_INPUT_CONTROL, .control = TW_KEY_F9, .value = 1});
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_RELEASE_ALL});
    tw_game_post(game, &(tw_input_event){TW_INPUT_POINTER, .xy = {9, 9}});
    for (int i = 0; i < 3; i++)
        tw_game_step(game);
}

static void a_loaded_game_goes_on_as_the_saved_one_does(void **state) {
    tw_storage *storage = tw_folder_storage_create("saves");
    EACH_SEED(seed) {
        tw_game *game = start((tw_run_desc){.seed = seed, .storage = storage});
        tw_random random = tw_random_make(seed);
        for (int round = 0; round < 4; round++) {
            tw_failure failure;
            save_trouble.text[0] = 0;
            release_devices(game);
            if (!tw_game_save(game, "twin", &failure))
                fail_msg("seed %d: %s", (int)seed, failure.text);

            tw_game *twin = start((tw_run_desc){.seed = ~seed, .storage = storage});
            release_devices(twin);
            assert_true(tw_game_load(twin, "twin", &failure));
            tw_game_step(twin);
            if (save_trouble.text[0])
                fail_msg("seed %d: %s", (int)seed, save_trouble.text);
            assert_alike(seed, game, twin);
            for (int i = 0; i < STEPS / 4; i++)
                step_both(seed, game, twin, &random);
            tw_game_destroy(twin);
        }
        tw_game_destroy(game);
    }
    tw_folder_storage_destroy(storage);
}

static uint64_t number_in(const char *variable, uint64_t otherwise) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    first_seed = number_in("MONKEY_FIRST", first_seed);
    seed_count = number_in("MONKEY_SEEDS", seed_count);
    const struct CMUnitTest tests[] = {
        TEST(every_step_repeats_after_a_rewind),
        TEST(a_replay_verifies),
        TEST(what_is_cosmetic_changes_no_rule),
        TEST(restoring_and_drawing_change_nothing),
        TEST(a_loaded_game_goes_on_as_the_saved_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
