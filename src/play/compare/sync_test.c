// The sync test: after each live step, it restores the state of N steps ago, runs those steps again
// and compares the hashes. A ring holds the last N inputs and states. To name the system at fault,
// it also compares a hash after each stage of a step.
#include "play/compare/compare.h"
#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include <inttypes.h>
#include <tickwork/record.h>

enum {
    // Hashing after each system is slow, so only a small game does it from the start. A larger one
    // looks for the system once it has failed.
    SMALL_GAME_BYTE_STEPS = 48 * 1024,
    SEARCH_STEPS = 4000,
};

/// A step's input, and the states that it went through when it first ran.
typedef struct past_step {
    tw_step_input input;
    TW_ARRAY(uint64_t) stage_hashes; ///< Empty if the game was too large.
    tw_snapshot *state;
    uint64_t hash;
    uint64_t step; ///< As the game counts it, which loading a slot sets back.
} past_step;

/// The first stage of a step that left another state than it did the first time.
typedef struct divergence {
    const past_step *original;
    uint32_t stage_count;
    const char *stage, *cache;
} divergence;

struct tw_sync_test {
    tw_game *game;
    uint64_t oldest, newest;      ///< The steps that the ring holds.
    uint64_t last_without_stages; ///< The latest step that has no `stage_hashes`.
    tw_snapshot *before;          ///< The state that left the ring last.
    bool has_before;
    uint32_t ring_size;
    past_step ring[];
};

static past_step *step_at(tw_sync_test *test, uint64_t step) {
    return &test->ring[step % test->ring_size];
}

static void keep_state(tw_sync_test *test) {
    test->newest = tw_steps_run(test->game);
    past_step *now = step_at(test, test->newest);
    tw_game_snapshot(test->game, now->state);
    now->step = tw_game_progress(test->game)->step;
    now->hash = tw_game_hash_of(test->game, TW_HASH_ALL);
}

static void start_afresh(tw_sync_test *test) {
    keep_state(test);
    test->oldest = test->newest;
    test->last_without_stages = 0;
    test->has_before = false;
}

tw_sync_test *tw_sync_test_create(tw_game *game, int depth) {
    depth = depth < 1 ? 1 : depth > TW_MAX_SYNC_DEPTH ? TW_MAX_SYNC_DEPTH : depth;
    uint32_t ring_size = (uint32_t)depth + 1;
    tw_sync_test *test = tw_alloc(1, sizeof *test + ring_size * sizeof(past_step));
    test->game = game;
    test->ring_size = ring_size;
    test->before = tw_snapshot_create();
    for (uint32_t i = 0; i < ring_size; i++)
        test->ring[i].state = tw_snapshot_create();
    start_afresh(test);
    return test;
}

void tw_sync_test_destroy(tw_sync_test *test) {
    if (!test)
        return;
    for (uint32_t i = 0; i < test->ring_size; i++) {
        tw_step_input_free(&test->ring[i].input);
        tw_free(test->ring[i].stage_hashes.items);
        tw_snapshot_destroy(test->ring[i].state);
    }
    tw_snapshot_destroy(test->before);
    tw_free(test);
}

static void hash_stage(const tw_game *game, const char *name, void *user) {
    past_step *now = user;
    (void)name;
    *TW_PUSH(now->stage_hashes) = tw_game_hash_of(game, TW_HASH_ALL);
}

static void compare_stage(const tw_game *game, const char *name, void *user) {
    divergence *found = user;
    const past_step *original = found->original;
    uint32_t index = found->stage_count++;
    if (!found->stage &&
        (index >= original->stage_hashes.count ||
         original->stage_hashes.items[index] != tw_game_hash_of(game, TW_HASH_ALL))) {
        found->stage = name;
        found->cache = tw_context_current()->last_cache;
    }
    tw_context_current()->last_cache = NULL;
}

static const tw_observer stage_hasher = {.after_stage = hash_stage};
static const tw_observer stage_comparer = {.after_stage = compare_stage};
static const tw_observer no_observer;

static void step_again(tw_sync_test *test, uint64_t step, const tw_observer *observer, void *user) {
    tw_game_context(test->game)->last_cache = NULL;
    tw_game_add_observer(test->game, observer, user);
    tw_game_step_again(test->game, &step_at(test, step)->input);
    tw_game_remove_observer(test->game, observer, user);
}

static bool has_stage_hashes(const tw_sync_test *test) {
    return test->last_without_stages <= test->oldest;
}

/// Hashes each stage afresh, and then repeats the steps until a stage differs: a counter in a
/// static may show only once in many runs. The hashing starts from one step further back, where the
/// last test did, so that a cache is built as it was then.
static divergence find_stage(tw_sync_test *test) {
    tw_game_restore(test->game,
                    test->has_before ? test->before : step_at(test, test->oldest)->state);
    for (uint64_t step = test->oldest + !test->has_before; step <= test->newest; step++) {
        step_at(test, step)->stage_hashes.count = 0;
        step_again(test, step, &stage_hasher, step_at(test, step));
    }
    for (uint64_t steps = 0; steps < SEARCH_STEPS;) {
        tw_game_restore(test->game, step_at(test, test->oldest)->state);
        for (uint64_t step = test->oldest + 1; step <= test->newest; step++, steps++) {
            divergence found = {.original = step_at(test, step)};
            step_again(test, step, &stage_comparer, &found);
            if (found.stage)
                return found;
        }
    }
    return (divergence){0};
}

static void step_live(tw_sync_test *test) {
    past_step *next = step_at(test, test->newest + 1);
    size_t size = tw_snapshot_size(step_at(test, test->newest)->state);
    bool is_small = size * (test->ring_size - 1) <= SMALL_GAME_BYTE_STEPS;
    next->stage_hashes.count = 0;
    if (is_small)
        tw_game_add_observer(test->game, &stage_hasher, next);
    tw_game_step_live(test->game, &next->input);
    tw_game_remove_observer(test->game, &stage_hasher, next);
    if (next == step_at(test, test->oldest)) {
        tw_snapshot *spare = test->before;
        test->before = next->state;
        test->has_before = true;
        next->state = spare;
        test->oldest++;
    }
    keep_state(test);
    if (!is_small)
        test->last_without_stages = test->newest;
}

/// The game must be as `step` left it when it was run again.
static void report(tw_sync_test *test, uint64_t step, divergence found, tw_failure *failure) {
    tw_buffer first = {0}, again = {0};
    tw_list_state(test->game, NULL, &again);
    tw_game_restore(test->game, step_at(test, step)->state);
    tw_list_state(test->game, NULL, &first);
    tw_failure difference, advice;
    tw_describe_difference(&first, "the first time", &again, "when run again", &difference);
    tw_buffer_free(&first);
    tw_buffer_free(&again);

    if (!has_stage_hashes(test))
        found = find_stage(test);
    const char *causes = "keep state in a static or global variable, or read a clock";
    if (found.cache)
        tw_fail(&advice,
                "The difference starts in \"%s\", which uses the cache %s. Is that built from the "
                "world alone, and invalidated when that changes?",
                found.stage, found.cache);
    else if (found.stage)
        tw_fail(&advice, "The difference starts in \"%s\". Does it %s?", found.stage, causes);
    else
        tw_fail(&advice, "Does a system %s?", causes);
    tw_fail(failure, "step %" PRIu64 " does not repeat: %s. %s", step_at(test, step)->step,
            difference.text, advice.text);
}

bool tw_sync_test_step(tw_sync_test *test, tw_failure *failure) {
    // The caller may have stepped or restored the game meanwhile.
    if (tw_steps_run(test->game) != test->newest ||
        tw_game_hash_of(test->game, TW_HASH_ALL) != step_at(test, test->newest)->hash)
        start_afresh(test);
    step_live(test);

    tw_game_restore(test->game, step_at(test, test->oldest)->state);
    for (uint64_t step = test->oldest + 1; step <= test->newest; step++) {
        divergence found = {.original = step_at(test, step)};
        step_again(test, step, has_stage_hashes(test) ? &stage_comparer : &no_observer, &found);
        if (tw_game_hash_of(test->game, TW_HASH_ALL) != found.original->hash) {
            report(test, step, found, failure);
            tw_game_restore(test->game, step_at(test, test->newest)->state);
            return false;
        }
    }
    return true;
}
