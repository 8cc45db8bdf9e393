// A program that serves a command for as long as that runs, such as Node or Xvfb.
#pragma once

#include "host/os/process.h"

/// Whether it is done with what the caller waits for, to judge by all that it has printed.
typedef bool tw_readiness(const char *output);

/// Waits until it is ready or, if `is_ready` is NULL, has ended. False if it ends too soon, takes
/// longer than `limit_seconds`, or a signal arrives.
bool tw_helper_wait(tw_process *helper, tw_readiness *is_ready, double limit_seconds);

/// Starts a program and waits for its end. True if it succeeded. The caller frees `process`,
/// whether or not it could be started.
bool tw_helper_run(tw_process *process, const tw_process_desc *desc);

/// Fails with what it has printed or, failing that, with how it ended, calling it `name`.
bool tw_helper_fail(const tw_process *helper, const char *name, tw_failure *failure);

/// Asks it to end, gives it time to clear up, and frees it. All zeros is fine.
void tw_helper_end(tw_process *helper);

/// Writes the scripts of node/ into `folder`, and starts Node on one of them. `arguments` end with
/// NULL. The failure says how to get Node.
bool tw_node_start(tw_process *node, const char *folder, const char *script,
                   const char *const *arguments, tw_failure *failure);

/// Whether `folder` looks like a web build. The failure says what one is.
bool tw_check_web_folder(const char *folder, tw_failure *failure);

/// After `game` would not start, puts the cause in place of the system's words, if it can be told.
/// `is_native_only` is for a command that takes no web build, and runs nothing through Wine.
void tw_explain_unstarted_game(const char *game, bool is_native_only, tw_failure *failure);
