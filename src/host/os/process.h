// Runs another program, with no shell, under a time limit, and keeps what it prints.
#pragma once

#include "base/buffer.h"
#include <tickwork/base.h>

typedef struct tw_process_desc {
    const char *const *arguments; ///< The program first, and NULL last.
    double limit_seconds;         ///< 0 for no limit.
    char *const *more_arguments;  ///< Those that follow them, up to a NULL. May be NULL.
} tw_process_desc;

typedef enum tw_process_end {
    TW_PROCESS_RUNNING,
    TW_PROCESS_EXITED,    ///< `code` is its exit status.
    TW_PROCESS_CRASHED,   ///< `code` is the signal, or on Windows the exception.
    TW_PROCESS_TIMED_OUT, ///< It was killed at its limit.
    TW_PROCESS_STOPPED,   ///< It was killed on request, or as this process was told to quit.
} tw_process_end;

typedef struct tw_process {
    tw_process_end end;
    int code;
    double seconds; ///< How long it has run.
    /// Standard output and error together, with a zero byte after them. Of more than 256 KiB, only
    /// the first and last parts are kept, with a line between that says so.
    tw_buffer output;

    struct SDL_Process *handle;
    uint64_t start_ns, dropped_bytes;
    double limit_seconds;
} tw_process;

/// After a failure, which names the program, there is nothing to free.
bool tw_process_start(tw_process *process, const tw_process_desc *desc, tw_failure *failure);

/// Reads what has come and applies the limit, without waiting. True once it has ended.
bool tw_process_poll(tw_process *process);

/// Kills it, if it still runs.
void tw_process_stop(tw_process *process);

/// Kills it too. All zeros is fine.
void tw_process_free(tw_process *process);

static inline const char *tw_process_text(const tw_process *process) {
    return process->output.bytes ? (const char *)process->output.bytes : "";
}

/// Appends how it ended, such as "crashed with SIGSEGV" or "exited with status 3".
void tw_process_describe_end(const tw_process *process, tw_buffer *text);

/// Whether it ended as a program does that the system could not load, such as for a missing
/// library.
bool tw_process_was_never_loaded(const tw_process *process, const char *program,
                                 tw_failure *failure);
