// Child processes over SDL, polled without blocking so that one thread can watch many.
#include "host/os/process.h"
#include "base/memory.h"
#include "host/os/files/files.h"
#include "host/os/this_process.h"
#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>
#include <inttypes.h>
#include <string.h>
#ifdef _WIN32
#include "host/os/windows/shared.h"
#endif

enum {
    HEAD_BYTES = 64 * 1024,
    TAIL_BYTES = 192 * 1024,
    CHUNK_BYTES = 16 * 1024,
};

bool tw_process_start(tw_process *process, const tw_process_desc *desc, tw_failure *failure) {
    TW_ARRAY(const char *) words = {0};
    for (const char *const *word = desc->arguments; *word; word++)
        *TW_PUSH(words) = *word;
    for (char *const *word = desc->more_arguments; word && *word; word++)
        *TW_PUSH(words) = *word;
    *TW_PUSH(words) = NULL;

    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)words.items);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER,
                          desc->drops_stdout ? SDL_PROCESS_STDIO_NULL : SDL_PROCESS_STDIO_APP);
    if (desc->drops_stdout)
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER,
                              SDL_PROCESS_STDIO_APP);
    else
        SDL_SetBooleanProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    *process = (tw_process){.handle = SDL_CreateProcessWithProperties(properties),
                            .start_ns = SDL_GetTicksNS(),
                            .limit_seconds = desc->limit_seconds,
                            .stops_at_signal = desc->stops_at_signal};
    if (!process->handle) {
        const char *cause = strrchr(SDL_GetError(), ':'); // After the name of a system call.
        tw_fail(failure, "cannot run %s:%s%s", desc->arguments[0], cause ? "" : " ",
                cause ? cause + 1 : SDL_GetError());
    }
    SDL_DestroyProperties(properties);
    tw_free(words.items);
    return process->handle != NULL;
}

/// Reads only so much, or a program that prints without end would never meet its limit.
static void read_output(tw_process *process) {
    SDL_PropertiesID pipes = SDL_GetProcessProperties(process->handle);
    SDL_IOStream *errors = SDL_GetPointerProperty(pipes, SDL_PROP_PROCESS_STDERR_POINTER, NULL);
    SDL_IOStream *stream = errors ? errors : SDL_GetProcessOutput(process->handle);
    tw_buffer *output = &process->output;
    uint8_t chunk[CHUNK_BYTES];
    for (int i = 0; i < 128; i++) {
        size_t size = SDL_ReadIO(stream, chunk, sizeof chunk);
        if (size == 0)
            break;
        tw_buffer_write(output, chunk, size);
        tw_buffer_print(output, "%s", "");
    }

    if (output->size <= HEAD_BYTES + TAIL_BYTES)
        return;
    size_t excess = output->size - HEAD_BYTES - TAIL_BYTES;
    memmove(output->bytes + HEAD_BYTES, output->bytes + HEAD_BYTES + excess, TAIL_BYTES + 1);
    output->size -= excess;
    process->dropped_bytes += excess;
}

static void close_process(tw_process *process, tw_process_end end) {
    read_output(process);
    if (process->dropped_bytes) {
        tw_buffer marked = {0};
        tw_buffer_write(&marked, process->output.bytes, HEAD_BYTES);
        tw_buffer_print(&marked, "\n[%" PRIu64 " bytes left out]\n", process->dropped_bytes);
        tw_buffer_write(&marked, process->output.bytes + HEAD_BYTES, TAIL_BYTES);
        tw_buffer_print(&marked, "%s", "");
        tw_buffer_free(&process->output);
        process->output = marked;
    }
    SDL_DestroyProcess(process->handle);
    process->handle = NULL;
    process->end = end;
}

/// Safe for a process that has ended, to which SDL sends no signal.
static void kill_process(tw_process *process, tw_process_end end) {
    SDL_KillProcess(process->handle, true);
    SDL_WaitProcess(process->handle, true, NULL);
    close_process(process, end);
}

static tw_process_end read_status(int status, int *code) {
#ifdef _WIN32
    const unsigned missing_library = 0xC0000135;
    // An exception is negative, but far from the -1 that a program may return.
    bool is_crash = status < -255 && (unsigned)status != missing_library;
    int number = tw_signal_of_exception((unsigned)status);
    *code = (unsigned)status == missing_library ? 127 : number ? number : status; // As on Linux.
#else
    bool is_crash = status < 0; // SDL negates a signal.
    *code = is_crash ? -status : status;
#endif
    return is_crash ? TW_PROCESS_CRASHED : TW_PROCESS_EXITED;
}

bool tw_process_poll(tw_process *process) {
    if (!process->handle)
        return true;
    read_output(process);
    process->seconds = (double)(SDL_GetTicksNS() - process->start_ns) / 1e9;
    int code = 0;
    bool has_ended = SDL_WaitProcess(process->handle, false, &code);
    // Asked after the wait: Ctrl+C reaches a game too, which then exits as if all were well.
    if (process->stops_at_signal && tw_signal_has_arrived()) {
        kill_process(process, TW_PROCESS_STOPPED);
    } else if (has_ended) {
        close_process(process, read_status(code, &process->code));
    } else if (process->limit_seconds > 0 && process->seconds >= process->limit_seconds) {
        kill_process(process, TW_PROCESS_TIMED_OUT);
    }
    return !process->handle;
}

void tw_process_stop(tw_process *process) {
    if (process->handle)
        kill_process(process, TW_PROCESS_STOPPED);
}

void tw_process_free(tw_process *process) {
    tw_process_stop(process);
    tw_buffer_free(&process->output);
    *process = (tw_process){0};
}

const char *tw_link_to_this_program(void) {
#ifdef _WIN32
    return tw_module_path(); // Windows lets nothing replace a program that runs.
#else
    return tw_file_exists("/proc/self/exe") ? "/proc/self/exe" : NULL;
#endif
}
