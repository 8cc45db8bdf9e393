// crash_dialog.h on systems that keep a game's stderr, or whose page shows it.
#include "host/os/crash_dialog.h"

#ifndef _WIN32

void tw_crash_dialog_prepare(const char *title) {
    (void)title;
}

void tw_crash_dialog_show(const char *cause, const char *replay_path) {
    (void)cause, (void)replay_path;
}

#endif
