// What a run leaves behind: a picture, a dump and a report.
#pragma once

#include "host/app/options.h"
#include <stdio.h>
#include <tickwork/gpu.h>

/// Finds the commonest faults in a path before a long run, without touching the file. A NULL path
/// is fine.
bool tw_check_output_path(const char *flag, const char *path, tw_failure *failure);

/// Whether writing to one would destroy the other. A device, such as /dev/null, loses nothing by
/// being named twice. Either may be NULL.
bool tw_is_same_file(const char *path, const char *other_path);

/// Checks the path of each of a run's outputs, and refuses one that is another's file or the one
/// played.
bool tw_check_outputs(const tw_options *options, tw_failure *failure);

bool tw_write_frame(tw_renderer *renderer, tw_game *game, int width_px, int height_px,
                    const char *path, tw_failure *failure);

bool tw_write_dump(const tw_game *game, const char *path, tw_failure *failure);

typedef struct tw_report {
    uint64_t steps, frames, hash;
    int64_t dropped_ns;
    const char *state; ///< NULL if the game has no states.
} tw_report;

bool tw_write_report(const tw_report *report, FILE *file, tw_failure *failure);
