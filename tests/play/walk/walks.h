// Playing walks in tests.
#pragma once

#include "support/game.h"
#include <tickwork/record.h>
#include <tickwork/record/walk.h>

typedef struct outcome {
    tw_walk_status status;
    tw_failure failure;
    uint64_t steps, hash;
    bool has_run;
} outcome;

/// Every step is also run again from a snapshot.
static inline outcome play_bytes(tw_game_desc desc, const void *text, size_t size) {
    kept_log log;
    desc.log = keep_in(&log);
    outcome result = {.status = TW_WALK_INVALID};
    tw_walk *walk =
        tw_walk_create(&(tw_walk_desc){.name = "a.walk", .text = text, .size = size, .game = &desc},
                       &result.failure);
    if (!walk)
        return result;
    tw_run_desc run = {0};
    tw_walk_prepare(walk, &run);
    tw_game *game = tw_game_create(&desc, &run, &result.failure);
    assert_non_null(game);
    tw_sync_test *sync = tw_sync_test_create(game, 2);
    while ((result.status = tw_walk_advance(walk, game, &result.failure)) == TW_WALK_RUNNING)
        if (!tw_sync_test_step(sync, &result.failure))
            fail_msg("%s", result.failure.text);
    result.has_run = true;
    result.steps = tw_game_time(game)->step;
    result.hash = tw_game_hash(game);
    tw_sync_test_destroy(sync);
    tw_game_destroy(game);
    tw_walk_destroy(walk);
    return result;
}

static inline outcome play_in(tw_game_desc desc, const char *text) {
    return play_bytes(desc, text, strlen(text));
}

static inline outcome passes_in(tw_game_desc desc, const char *text) {
    outcome result = play_in(desc, text);
    if (result.status != TW_WALK_PASSED)
        fail_msg("%s\n%s", text, result.failure.text);
    return result;
}

/// A walk, and a part of the message that it must end with.
typedef struct bad_walk {
    const char *text, *message;
} bad_walk;

static inline outcome ends_in(tw_game_desc desc, tw_walk_status status, bad_walk walk) {
    outcome result = play_in(desc, walk.text);
    if (result.status != status || !strstr(result.failure.text, walk.message))
        fail_msg("%s\ngave %d: %s\nand not %d: %s", walk.text, result.status, result.failure.text,
                 status, walk.message);
    return result;
}
