// Tells a player of a crash. Only Windows does, in windows/crash_dialog.c: a game that is started
// by a double click has no stderr there, and would just vanish.
#pragma once

/// From now on a crash, or running out of memory, shows a dialog with this title. NULL ends that.
/// Call it on the main thread.
void tw_crash_dialog_prepare(const char *title);

/// Shows the dialog, if one is prepared, and does not wait for it to be closed. A crash's handler
/// may call it. `replay_path` may be NULL.
void tw_crash_dialog_show(const char *cause, const char *replay_path);
