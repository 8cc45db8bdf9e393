// What counts as a fault in any game: a logged error, a NaN, or an invariant that is broken.
#pragma once

#include <tickwork/game.h>

typedef struct tw_error_watch {
    tw_log_desc log;  ///< The game's own, which still gets every entry.
    tw_failure first; ///< The text of the first error.
    bool has_error;
} tw_error_watch;

/// Notes the errors that the game logs from now on, its exit hooks' too. `watch` must outlive it.
void tw_watch_errors(tw_game *game, tw_error_watch *watch);

/// Fails if the game is at fault, in the words that a walk would use. Call it between steps.
bool tw_check_for_faults(tw_game *game, const tw_error_watch *watch, tw_failure *failure);

/// Fails if the game logged an error as it was destroyed. Call it only if it had no fault before.
bool tw_check_clean_exit(const tw_error_watch *watch, tw_failure *failure);
