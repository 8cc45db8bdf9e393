// Tells a process's exit status, signal or exception as a person would say it.
#define _DEFAULT_SOURCE // For the signals that C17 does not name.
#include "endings.h"
#include <signal.h>
#include <string.h>

static const char *signal_name(int number) {
    switch (number) {
    case SIGSEGV: return "SIGSEGV";
    case SIGABRT: return "SIGABRT";
    case SIGFPE: return "SIGFPE";
    case SIGILL: return "SIGILL";
    case SIGINT: return "SIGINT";
    case SIGTERM: return "SIGTERM";
#ifdef SIGKILL
    case SIGBUS: return "SIGBUS";
    case SIGKILL: return "SIGKILL";
    case SIGTRAP: return "SIGTRAP";
#endif
    default: return NULL;
    }
}

void tw_process_describe_end(const tw_process *process, tw_buffer *text) {
    switch (process->end) {
    case TW_PROCESS_RUNNING: tw_buffer_print(text, "is running"); break;
    case TW_PROCESS_STOPPED: tw_buffer_print(text, "was interrupted"); break;
    case TW_PROCESS_EXITED: tw_buffer_print(text, "exited with status %d", process->code); break;
    case TW_PROCESS_TIMED_OUT:
        tw_buffer_print(text, "hung: still running after %g s", process->limit_seconds);
        break;
    case TW_PROCESS_CRASHED:
        if (signal_name(process->code))
            tw_buffer_print(text, "crashed with %s", signal_name(process->code));
        else if (process->code > 0)
            tw_buffer_print(text, "crashed with signal %d", process->code);
        else
            tw_buffer_print(text, "crashed with exception 0x%08X", (unsigned)process->code);
        break;
    }
}

bool tw_process_was_never_loaded(const tw_process *process, const char *program,
                                 tw_failure *failure) {
    if (process->end != TW_PROCESS_EXITED || process->code != 127)
        return false;
    const char *text = tw_process_text(process);
    tw_fail(failure, "cannot run %s: %.*s", program, (int)strcspn(text, "\n"),
            text[0] ? text : "it could not be loaded");
    return true;
}
