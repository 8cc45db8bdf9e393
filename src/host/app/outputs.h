// What the flags ask a run to leave behind: a picture, a dump and a report.
#pragma once

#include "host/app/options.h"
#include "host/platform/run_state.h"
#include <tickwork/gpu.h>

/// Finds the commonest faults in a path before a long run, without touching the file. A NULL path
/// is fine.
bool tw_check_output_path(const char *flag, const char *path, tw_failure *failure);

/// Checks the path of each of a run's outputs, and refuses one that is another's file or the one
/// played.
bool tw_check_outputs(const tw_options *options, tw_failure *failure);

/// What `--report` prints. It is taken while there is a game, and may be written afterwards.
typedef struct tw_report {
    uint64_t steps, frames, hash;
    int64_t dropped_ns;
    const char *state; ///< NULL if the game has no states.
} tw_report;

tw_report tw_report_of(const tw_run_state *run);

// Each of these fails the run if it cannot write.

void tw_write_frame(tw_run_state *run, tw_renderer *renderer, const char *path);
void tw_write_dump(tw_run_state *run, const char *path);
void tw_write_report(tw_run_state *run, const tw_report *report); ///< To stdout.
