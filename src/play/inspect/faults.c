// Notices the errors that a game logs, by putting a sink of its own before the game's. Walks, soaks
// and the explorer all fail on those.
#include "play/inspect/inspect.h"
#include "sim/game/game.h"
#include <tickwork/record/invariants.h>

static void note_error(const tw_log_entry *entry, void *user) {
    tw_error_watch *watch = user;
    if (entry->level >= TW_LOG_ERROR && !watch->has_error)
        watch->has_error = !tw_fail(&watch->first, "%s", entry->text);
    if (watch->log.sink)
        watch->log.sink(entry, watch->log.user);
    else
        tw_log_print(entry);
}

void tw_watch_errors(tw_game *game, tw_error_watch *watch) {
    tw_log_desc *log = &tw_game_context(game)->log;
    *watch = (tw_error_watch){.log = *log};
    log->sink = note_error;
    log->user = watch;
}

bool tw_check_for_faults(tw_game *game, const tw_error_watch *watch, tw_failure *failure) {
    if (tw_game_error_count(game) == 0)
        return tw_game_check_invariants(game, failure);
    return tw_fail(failure, "the game logged an error%s%s", watch->has_error ? ": " : "",
                   watch->first.text);
}

bool tw_check_clean_exit(const tw_error_watch *watch, tw_failure *failure) {
    return !watch->has_error ||
           tw_fail(failure, "the game logged an error as it ended: %s", watch->first.text);
}
