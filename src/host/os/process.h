// Runs another program, with no shell, and keeps what it prints. The tool runs games with it, and a
// game in development runs the shader compiler and copies of itself.
#pragma once

#include "base/buffer.h"
#include <tickwork/base.h>

typedef struct tw_process_desc {
    const char *const *arguments; ///< The program first, and NULL last.
    double limit_seconds;         ///< 0 for no limit.
    char *const *more_arguments;  ///< Those that follow them, up to a NULL. May be NULL.
    bool drops_stdout;            ///< Keeps only its standard error.
    bool stops_at_signal;         ///< Polling kills it once `tw_signal_has_arrived`.
} tw_process_desc;

typedef enum tw_process_end {
    TW_PROCESS_RUNNING,
    TW_PROCESS_EXITED,    ///< `code` is its exit status.
    TW_PROCESS_CRASHED,   ///< `code` is the signal, or an exception of Windows that is like none.
    TW_PROCESS_TIMED_OUT, ///< It was killed at its limit.
    TW_PROCESS_STOPPED,   ///< It was killed on request, or as this process was told to quit.
} tw_process_end;

/// All zeros is a process that was never started.
typedef struct tw_process {
    tw_process_end end;
    int code;
    double seconds; ///< How long it has run.
    /// Standard output and error together, with a zero byte after them. Of more than 256 KiB, only
    /// the first and last parts are kept, with a line between that says so.
    tw_buffer output;

    struct SDL_Process *handle; ///< NULL once it has ended.
    uint64_t start_ns, dropped_bytes;
    double limit_seconds;
    bool stops_at_signal;
} tw_process;

/// Overwrites `process`, so free an earlier one first. After a failure, which names the program,
/// there is nothing to free.
bool tw_process_start(tw_process *process, const tw_process_desc *desc, tw_failure *failure);

/// Reads what has come and applies the limit, without waiting. True once it has ended.
bool tw_process_poll(tw_process *process);

/// Kills it, if it still runs.
void tw_process_stop(tw_process *process);

/// Kills it too. All zeros is fine.
void tw_process_free(tw_process *process);

static inline bool tw_process_is_running(const tw_process *process) {
    return process->handle != NULL;
}

static inline bool tw_process_has_succeeded(const tw_process *process) {
    return process->end == TW_PROCESS_EXITED && process->code == 0;
}

/// What it has printed so far.
static inline const char *tw_process_text(const tw_process *process) {
    return process->output.bytes ? (const char *)process->output.bytes : "";
}

/// A link to the running program, which leads to this build even if a newer one has taken its name.
/// NULL where the system has none; Linux and Windows have.
const char *tw_link_to_this_program(void);
