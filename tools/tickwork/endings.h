// Puts into words how a game that the tool ran came to an end.
#pragma once

#include "host/os/process.h"

/// Appends how it ended, such as "crashed with SIGSEGV" or "exited with status 3".
void tw_process_describe_end(const tw_process *process, tw_buffer *text);

/// Whether it ended as a program does that the system could not load, such as for a missing
/// library.
bool tw_process_was_never_loaded(const tw_process *process, const char *program,
                                 tw_failure *failure);
