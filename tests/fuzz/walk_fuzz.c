// Reads any bytes as a walk, and plays the start of it.
#include "fuzz/fuzz.h"
#include "support/quest.h"
#include <stdlib.h>
#include <tickwork/record/walk.h>

enum {
    MAX_STEPS = 60,
    MAX_SIDE = 32,
};

static void drop_entry(const tw_log_entry *entry, void *user) {
    (void)entry;
    (void)user;
}

static tw_walk_status check_frame(void *user, tw_game *game, const tw_frame_check *check,
                                  tw_failure *failure) {
    (void)user;
    (void)game;
    if (strpbrk(check->name, "/\\.") || check->width < 1 || check->height < 1)
        abort();
    if (check->width > MAX_SIDE || check->height > MAX_SIDE)
        return TW_WALK_PASSED;
    tw_pixels expected = tw_pixels_make(check->width, check->height);
    tw_pixels actual = tw_pixels_make(check->width, check->height), difference;
    actual.rgba[0] = 100;
    bool matches = tw_frame_matches(check, &expected, &actual, &difference, failure);
    tw_pixels_free(&expected);
    tw_pixels_free(&actual);
    tw_pixels_free(&difference);
    return matches ? TW_WALK_PASSED : TW_WALK_FAILED;
}

static tw_walk_status play(tw_walk *walk, const tw_game_desc *desc, tw_failure *failure) {
    tw_run_desc run = {0};
    tw_walk_prepare(walk, &run);
    tw_game *game = tw_game_create(desc, &run, NULL);
    if (!game)
        abort();
    tw_walk_status status = TW_WALK_RUNNING;
    for (int step = 0; step < MAX_STEPS && status == TW_WALK_RUNNING; step++) {
        // Whatever a walk changes must wait for the step.
        uint64_t hash = step < 4 ? tw_game_hash(game) : 0;
        status = tw_walk_advance(walk, game, failure);
        if (step < 4 && tw_game_hash(game) != hash)
            abort();
        tw_game_step(game);
        validate_or_abort(game);
    }
    tw_game_destroy(game);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_game_desc desc = quest_desc();
    desc.log.sink = drop_entry;
    tw_failure failure = {""};
    tw_walk *walk = tw_walk_create(
        &(tw_walk_desc){.text = data, .size = size, .game = &desc, .check_frame = check_frame},
        &failure);
    tw_walk_status status = walk ? play(walk, &desc, &failure) : TW_WALK_INVALID;
    tw_walk_destroy(walk);
    if ((status == TW_WALK_FAILED || status == TW_WALK_INVALID) &&
        strncmp(failure.text, "walk:", 5) != 0)
        abort();
    return 0;
}
