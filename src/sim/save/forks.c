// A change of state, scene or subscene that is asked for after `tw_save` is no part of the slot.
//
// The step keeps a snapshot, the fork, from just before it would make such a change. When the save
// is served, the step's finish runs again from there with only the earlier changes. So the slot is
// what a game that had asked for no more would have saved, and a load needs no hook.
#include "sim/game/finish.h"
#include "sim/input/internal.h"
#include "sim/reflect/values.h"
#include "sim/save/saves.h"
#include "sim/text/setter.h"

typedef struct tw_fork {
    tw_snapshot *state;
    tw_finish finish;
    int saves_left; ///< That have yet to enter it.
} tw_fork;

tw_asked_changes tw_changes_asked(const tw_game *game) {
    const tw_progress *progress = &game->progress;
    return (tw_asked_changes){progress->state_wish, progress->scene_wish,
                              tw_errands_count(progress->errands)};
}

static uint64_t hash_changes(const tw_game *game, const tw_asked_changes *changes) {
    const tw_progress only_them = {.state_wish = changes->state, .scene_wish = changes->scene};
    tw_hasher hasher;
    tw_hasher_start(&hasher, TW_HASH_ALL, &game->store->heap);
    tw_hash_values(&hasher, TW_TYPE(tw_progress), &only_them, 1);
    tw_hasher_add32(&hasher, (uint32_t)changes->errand_count);
    return tw_hasher_flush(&hasher);
}

static tw_fork *make_fork(tw_game *game, const tw_finish *finish) {
    tw_fork *fork = TW_NEW(tw_fork);
    *fork = (tw_fork){.state = tw_saves_borrow_snapshot(game->saves), .finish = *finish};
    tw_take_unfinished_snapshot(game, fork->state);
    *TW_PUSH(game->saves->forks) = fork;
    return fork;
}

void tw_saves_fork(tw_game *game, const tw_finish *finish) {
    tw_fork *fork = NULL;
    for (uint32_t i = 0; i < game->saves->requests.count; i++) {
        tw_slot_request *save = &game->saves->requests.items[i];
        if (!save->may_fork)
            continue;
        // What later stages' hooks ask for follows from changes that belong in the slot.
        save->may_fork = false;
        tw_asked_changes now = tw_changes_asked(game);
        if (hash_changes(game, &save->changes) != hash_changes(game, &now)) {
            save->fork = fork = fork ? fork : make_fork(game, finish);
            fork->saves_left++;
        }
    }
}

/// What the fork measures must not count as recorded, or a later step's measurement would be
/// missing from its replay.
static void finish_unrecorded(tw_game *game, const tw_finish *finish) {
    tw_typesetter *setter = game->typesetter;
    const tw_answers recorded = setter->answers;
    tw_step_input *input = &game->input->door.step;
    const uint32_t payload_count = input->payloads.count;
    const tw_stage_watcher watcher = game->watcher;
    setter->answers = (tw_answers){.is_live = true};
    game->watcher = (tw_stage_watcher){0};
    game->context.activity = TW_IN_STEP;
    game->context.is_rerun = true;

    tw_finish_from(game, *finish);

    game->context.is_rerun = false;
    game->context.activity = TW_IN_HOST;
    game->watcher = watcher;
    input->payloads.count = payload_count;
    tw_answers_free(&setter->answers);
    setter->answers = recorded;
}

void tw_saves_enter_fork(tw_game *game, const tw_slot_request *save) {
    tw_fork *fork = save->fork;
    tw_put_back_unfinished_snapshot(game, fork->state);
    if (--fork->saves_left == 0) { // The slot's own snapshot can then have its memory.
        tw_saves_return_snapshot(game->saves, fork->state);
        fork->state = NULL;
    }
    game->progress.state_wish = save->changes.state;
    game->progress.scene_wish = save->changes.scene;
    tw_errands_resize(&game->progress.errands, save->changes.errand_count);
    finish_unrecorded(game, &fork->finish);
}

void tw_saves_free_forks(tw_saves *saves) {
    while (saves->forks.count > 0) {
        tw_fork *fork = saves->forks.items[--saves->forks.count];
        tw_snapshot_destroy(fork->state);
        tw_free(fork);
    }
}
