// What the files of host/os that every system shares need from this folder, on Windows alone.
#pragma once

/// What `abort` ends a process with, here as in Microsoft's newer C library.
#define TW_ABORT_EXCEPTION 0xC0000409UL

/// The signal that POSIX sends for the same fault, or 0.
int tw_signal_of_exception(unsigned long exception);

/// Until they are released, closing the console calls `ask_to_quit`, on a thread of its own, and is
/// held up. So are logging off and shutting down, after `tw_signals_catch_logoff`.
void tw_endings_catch(void (*ask_to_quit)(void));
void tw_endings_release(void);

/// The running program's file. NULL if its path is too long.
const char *tw_module_path(void);
