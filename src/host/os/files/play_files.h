// Opens files for play/, which opens none itself: a recording's, and a trace's.
#pragma once

#include "play/compare/trace.h"
#include "play/replay/recorder.h"
#include <stdio.h>

/// Makes a private file at `path` the recorder's output. NULL on failure. The recorder closes the
/// file; it is returned so that a crash handler can append `tw_recorder_end_in_crash`'s bytes.
FILE *tw_recorder_open_file(tw_recorder *recorder, const char *path, tw_failure *failure);

/// Stops early at what cannot be a replay, as a device may have no end. Sets `errno` on failure.
bool tw_read_replay_file(const char *path, tw_buffer *bytes);

/// The output closes `file`, which is open at `path`.
tw_output tw_output_of_file(FILE *file, const char *path);

/// Starts the trace that `spec`, the value of `--trace`, asks for. NULL on failure.
tw_trace *tw_trace_open(const char *spec, tw_failure *failure);
