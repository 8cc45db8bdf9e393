// Looks for a failure, in rounds. Each round is a process that explores the game from its start,
// with a seed and a number of steps that follow from its index, and keeps a journal (see
// host/app/drivers/explore.c). So what a round finds does not depend on how many run at once.
#pragma once

#include "endings.h"
#include "folder_tree.h"

typedef struct tw_search_desc {
    const char *game;
    char *const *game_arguments; ///< From the `--` on, up to a NULL.
    const char *folder;          ///< For the journals.
    uint64_t seed;
    uint64_t steps; ///< In all rounds together; 0 for no limit.
    double seconds; ///< 0 for no limit.
    double hang_seconds;
    uint32_t job_count;
} tw_search_desc;

typedef struct tw_search {
    uint64_t steps, places; ///< Summed over the rounds.
    double seconds;

    // The failure, if any. With a limit on steps, it is that of the first round to have one.
    bool has_failed;
    uint64_t seed, failed_after_steps;
    tw_paths lines; ///< Of the walk that led to it.
    tw_process process;
} tw_search;

/// Prints its progress. It fails if the game cannot be explored.
bool tw_search_run(tw_search *search, const tw_search_desc *desc, tw_failure *failure);
void tw_search_free(tw_search *search);
