// Makes a failing walk as short as it can be while it still fails the same way.
#pragma once

#include "host/os/folders.h"
#include "host/os/process.h"

/// How a run failed, without what differs between two runs that meet one bug, such as the step.
typedef struct tw_symptom {
    char text[256]; ///< Empty if it showed no fault of the game's.
} tw_symptom;

tw_symptom tw_symptom_of(const tw_process *process);

/// Where and how to try walks.
typedef struct tw_shrink_desc {
    const char *game;
    char *const *game_arguments; ///< From the `--` on, up to a NULL.
    const char *folder;          ///< For files of its own.
    uint64_t seed;
    uint32_t job_count;
    double limit_seconds; ///< For each walk.
    tw_symptom symptom;
} tw_shrink_desc;

/// Appends a whole walk: the seed, and then the lines.
void tw_write_walk(tw_buffer *text, uint64_t seed, const tw_paths *lines);

/// Plays the lines once, and says whether they show the symptom. `process` is the caller's to free.
bool tw_fails_alike(const tw_shrink_desc *desc, const tw_paths *lines, tw_process *process);

/// Shrinks `lines`, which are an explorer's, in place. The result does not depend on the number of
/// jobs. After a signal to quit, it is the best so far.
void tw_shrink(const tw_shrink_desc *desc, tw_paths *lines);
