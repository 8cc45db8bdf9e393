// A change of state, scene or subscene that is asked for after `tw_save` is no part of the slot.
//
// The step keeps a snapshot, the fork, from just before it would make such a change. When the save
// is served, the step's finish runs again from there with only the earlier changes. So the slot is
// what a game that had asked for no more would have saved, and a load needs no hook.
#include "sim/save/saves.h"

typedef struct tw_fork {
    tw_snapshot *state;
    tw_finish finish;
    int saves_left; ///< That have yet to enter it.
} tw_fork;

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
        if (tw_changes_differ(game, &save->changes)) {
            save->fork = fork = fork ? fork : make_fork(game, finish);
            fork->saves_left++;
        }
    }
}

void tw_saves_enter_fork(tw_game *game, const tw_slot_request *save) {
    tw_fork *fork = save->fork;
    tw_put_back_unfinished_snapshot(game, fork->state);
    if (--fork->saves_left == 0) { // The slot's own snapshot can then have its memory.
        tw_saves_return_snapshot(game->saves, fork->state);
        fork->state = NULL;
    }
    tw_finish_again(game, fork->finish, &save->changes);
}

void tw_saves_free_forks(tw_saves *saves) {
    while (saves->forks.count > 0) {
        tw_fork *fork = saves->forks.items[--saves->forks.count];
        tw_snapshot_destroy(fork->state);
        tw_free(fork);
    }
}
