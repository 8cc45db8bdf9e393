// What a crash leaves behind: a line that says where it happened, and a replay that repeats it.
#pragma once

#include "host/app/app.h"

/// Until they are released, SIGSEGV, SIGBUS, SIGFPE, SIGILL and SIGABRT end the runner's recording
/// and then do what they did before. Call it on the main thread. While one runner is watched,
/// others are not.
void tw_crashes_catch(const tw_runner *runner);
void tw_crashes_release(const tw_runner *runner);

/// Lets the calling thread survive an overflow of its stack for long enough. One thread may call
/// this besides the main one.
void tw_crashes_add_thread(void);
