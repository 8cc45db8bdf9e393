// A game's command line, as `tw_run` reads it, and what the tool shares of it. docs/flags.md
// describes each flag.
#pragma once

#include "host/os/flags.h"
#include "host/os/graphics.h"
#include <stdio.h>
#include <tickwork/base.h>

/// Whoever runs a program only to learn its verdict sets this in its environment. Without it a
/// program may go on from a failed run as it likes.
#define TW_CHECK_VARIABLE "TICKWORK_CHECK"

/// Only a game with `ONLINE` has these flags.
typedef struct tw_online_options {
    bool hosts;
    const char *address, *rooms, *invite_path;
    int players;
    const char *to_join, *to_watch;
    const char *conditions; ///< From `--net-sim`.
    int machine_count;      ///< From `--check-online`.
} tw_online_options;

/// Its strings are those of `argv`. What was not given is zero.
typedef struct tw_options {
    const char *program; ///< Its name, without a folder.
    bool wants_help, is_headless, is_soak, runs_hidden, wants_report;
    bool has_steps, has_seed;
    uint64_t steps, seed;
    int fps, sync_depth;
    int width, height;
    const char *renderer_name;
    tw_graphics_api renderer; ///< What that names.
    const char *frame_path, *dump_path;
    const char *walk_path, *record_path, *replay_path, *explore_spec, *trace_spec;
    const char *to_walk_path;
    const char *saves_path;
    const char *artifacts_path; ///< The folder for a failed check's pictures.
    bool updates_frames, is_unverified;
    /// The run's recording takes the place of its replay, if all goes well. That is `--update` or,
    /// with `is_unverified`, a `--record` that named the replay and so is not in `record_path`.
    bool renews_replay;
    bool renews_only_stale; ///< A replay whose hashes are this engine's is verified instead.
    char *const *arguments; ///< The game's own.
    int argument_count;
    tw_online_options online;
} tw_options;

/// It has room to spare, and the first row that is left over ends it.
typedef struct tw_flag_table {
    tw_flag rows[48];
    int count;
} tw_flag_table;

void tw_flag_table_add(tw_flag_table *table, const tw_flag *rows, int count);

/// Whether a walk, a replay, an exploration or a soak plays the game.
bool tw_options_are_driven(const tw_options *options);

static inline bool tw_options_join_match(const tw_options *options) {
    return options->online.to_join || options->online.to_watch;
}

static inline bool tw_options_start_match(const tw_options *options) {
    return options->online.hosts || tw_options_join_match(options);
}

/// Also fills in what the flags imply: with nothing to run there is no window, and a driven run
/// keeps time while hidden. A failure names the flag, and leaves the others read. A shipped
/// game passes over the words that it does not know.
bool tw_options_parse(tw_options *options, int argc, char *const *argv, tw_failure *failure);

void tw_options_print_help(const tw_options *options, FILE *file);

/// Finds the commonest faults in a path before a long run, without touching the file. A NULL path
/// is fine.
bool tw_check_output_path(const char *flag, const char *path, tw_failure *failure);
