// Leaving out of a slot the changes of state, scene or subscene that its step asks for after
// `tw_save`.
//
// The step keeps a snapshot, the fork, from just before it would make such a change. When the save
// is served, the step's finish runs again from there with only the earlier changes. So the slot is
// what a game that had asked for no more would have saved, and a load needs no hook.
#include "sim/save/internal.h"
#include <assert.h>

void tw_saves_fork(tw_game *game, const tw_finish *finish) {
    tw_saves *saves = tw_game_saves(game);
    tw_fork *fork = NULL;
    for (uint32_t i = 0; i < saves->requests.count; i++) {
        tw_slot_request *save = &saves->requests.items[i];
        if (!save->may_fork)
            continue;
        // What later stages' hooks ask for follows from changes that belong in the slot.
        save->may_fork = false;
        if (!tw_changes_differ(game, &save->changes))
            continue;
        if (!fork) {
            fork = *TW_PUSH(saves->forks) = TW_NEW(tw_fork);
            *fork = (tw_fork){.state = tw_saves_borrow_snapshot(saves), .finish = *finish};
            tw_take_unfinished_snapshot(game, fork->state);
        }
        save->fork = fork;
        fork->saves_left++;
    }
}

void tw_saves_enter_fork(tw_game *game, const tw_slot_request *save) {
    tw_fork *fork = save->fork;
    assert(fork->state && fork->saves_left > 0);
    tw_put_back_unfinished_snapshot(game, fork->state);
    if (--fork->saves_left == 0) { // The slot's own snapshot can then have its memory.
        tw_saves_return_snapshot(tw_game_saves(game), fork->state);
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
