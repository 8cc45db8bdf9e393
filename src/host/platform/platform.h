// What the app asks of the platform, beside a window and a loop. platform.c is the desktop's, and
// web/platform.c the browser's.
#pragma once

#include <stdbool.h>

/// What the process had before a run.
typedef struct tw_platform {
    bool was_running; ///< The program had started the window system's library itself.
} tw_platform;

/// Around a run. The end shuts down what the run has started.
tw_platform tw_platform_begin(void);
void tw_platform_end(tw_platform platform);

/// False on the desktop loop's timer thread.
bool tw_is_main_thread(void);

/// For a platform that shows a crash to the player. `replay_path` may be NULL. A signal handler may
/// call it.
void tw_platform_note_crash(const char *where, const char *replay_path);
