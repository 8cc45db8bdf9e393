// `tickwork check --online`: one walk, played as a whole match on the simulated network. A seed
// chooses the links and the mishaps, and after each of those the match must come together again.
#pragma once

#include "play/match/match.h"
#include <tickwork/record/walk.h>

typedef struct tw_match_check_desc {
    tw_walk_desc walk;
    const tw_host *host;
    const char *const *arguments; ///< In place of the walk's; or NULL.
    tw_match_tools tools;
    int machine_count; ///< From 2 to `TW_MAX_MACHINES`.
    uint64_t seed;     ///< Of the network and its mishaps. The host's game has the walk's.

    void *user;
    /// A line about what happens to a machine, or one that its game has logged.
    void (*tell)(void *user, const char *line);
    /// After a failure, for each machine. They count from 1.
    void (*keep_replay)(void *user, int machine, const tw_buffer *replay);
} tw_match_check_desc;

/// `TW_WALK_INVALID` if the walk cannot be read, or the game cannot be made or host.
tw_walk_status tw_check_match(const tw_match_check_desc *desc, tw_failure *failure);
