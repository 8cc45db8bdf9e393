// Programs that a test starts, in a scratch folder that is also the test's working directory.
#pragma once

#include "support/test.h"
#include <stdbool.h>
#include <sys/types.h>
#include <tickwork/base/macros.h>

/// For cmocka: makes the scratch folder, with no display in the environment; and ends every process
/// that is left and removes it.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

double seconds_now(void);
void pause_for(double seconds);

/// Fails the test if `condition` is not soon true.
#define await(condition)                                                      \
    for (double deadline = seconds_now() + 30; !(condition); pause_for(0.02)) \
    assert_true(seconds_now() < deadline && #condition)

/// Starts a shell command that replaces its shell, with its output in NAME.out and NAME.err.
pid_t start(const char *name, const char *format, ...) TW_PRINTF_(2, 3);

/// Waits for its exit status, or 128 plus the signal that ended it.
int finish(pid_t process);

/// Both, with the name "run".
int run(const char *format, ...) TW_PRINTF_(1, 2);

/// A file's text, or "" if it is missing. It lasts until the next call.
const char *text_of(const char *path);

/// The last whole line of a file. It lasts until the next call of this or `text_of`.
const char *last_line_of(const char *path);

/// The number after `key` in `text`, or -1 if the key is missing.
double number_after(const char *text, const char *key);

/// What the probe, started as "probe" and asked to talk, last said for `key`, such as "step=".
double probe_says(const char *key);

/// How many steps the probe is behind the system's clock, up to a constant. It is the best of 30
/// steps, as any one may be late on a busy machine: the next 30, or those from `first` on.
double probe_lateness(void);
double probe_lateness_from(int first);

/// Seconds of processor time, from /proc.
double cpu_seconds_of(pid_t process);
