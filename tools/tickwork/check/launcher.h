// How a check starts its game: as it is, through Wine, or in a browser. Each way is a command that
// takes a game's flags, prints its output and exits with its status.
#pragma once

#include "host/os/folders.h"
#include "host/os/process.h"

enum {
    TW_MAX_LAUNCHER_WORDS = 3
};

typedef enum tw_launch_kind {
    TW_LAUNCH_NATIVE,
    TW_LAUNCH_WINE,
    TW_LAUNCH_BROWSER,
} tw_launch_kind;

/// What this run has done to Wine, and so must undo.
typedef struct tw_wine {
    bool has_own_prefix, has_started_server;
    tw_folder_lock lock; ///< On that prefix.
} tw_wine;

typedef struct tw_launcher {
    tw_launch_kind kind;
    const char *game, *browser;
    tw_paths command; ///< The words before the game's flags.
    char *folder;     ///< Private and temporary; or NULL.
    tw_process display, server;
    tw_wine wine;
} tw_launcher;

/// Sees what kind of game it is, and starts nothing. `browser` is that of `--browser`, or NULL.
bool tw_launcher_choose(tw_launcher *launcher, const char *game, const char *browser,
                        tw_failure *failure);

/// Starts what all checks share, and waits until it is ready for `job_count` at once.
bool tw_launcher_open(tw_launcher *launcher, uint32_t job_count, tw_failure *failure);

/// False if that has ended, so that no check can run.
bool tw_launcher_poll(tw_launcher *launcher, tw_failure *failure);

/// Whether a game's exit stands for a crash, which neither Wine nor a browser passes on as one.
bool tw_launcher_saw_crash(const tw_launcher *launcher, const tw_process *game);

/// Ends all that it started, and removes its files. Fine after any failure.
void tw_launcher_close(tw_launcher *launcher);

// ---- Its parts ---------------------------------------------------------------------------------

/// A variable as children will get it. NULL if it is unset or empty.
const char *tw_environment_value(const char *name);

/// Starts Xvfb, for this user alone, and sets the environment for later children to use it. Without
/// Xvfb they keep the display that they have, and if there is none it prints a warning.
bool tw_display_start(tw_process *display, const char *folder, tw_failure *failure);

/// Sets the environment for Wine, starts its server, and sees that `game` can be run. `folder` is
/// for temporary files.
bool tw_wine_open(tw_wine *wine, const char *game, const char *folder, tw_failure *failure);
void tw_wine_close(tw_wine *wine);
