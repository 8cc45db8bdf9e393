#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/app/crash_report.h"
#include "base/context.h"
#include "host/app/failure_replay.h"
#include "host/os/worker.h"
#include "play/replay/recorder.h"
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum {
    NULL_PAGE_BYTES = 4096,
    STACK_BYTES = 256 << 10, ///< A sanitizer's report runs on it too.
    /// For saves that are being written. The crash may hold a lock that they need, such as
    /// malloc's.
    MAX_SAVING_MS = 5000,
};

static const struct {
    int number;
    const char *name;
} fatal[] = {
    {SIGSEGV, "SIGSEGV"}, {SIGFPE, "SIGFPE"}, {SIGILL, "SIGILL"}, {SIGABRT, "SIGABRT"},
#ifdef SIGBUS
    {SIGBUS, "SIGBUS"},
#endif
};

// A handler can reach only globals, and a signal is for the whole process anyway.
static struct {
    const tw_runner *runner;
    tw_failure_replay replay; ///< For a run with no file.
    atomic_int reporters;
    atomic_bool has_reported;
#ifdef _WIN32
    void (*previous[TW_COUNT(fatal)])(int);
#else
    struct sigaction previous[TW_COUNT(fatal)];
    char stacks[2][STACK_BYTES];
#endif
} guard;

// ---- In the handler, with async-signal-safe calls alone ----------------------------------------

static void append(tw_crash *crash, const char *text) {
    size_t used = strlen(crash->text);
    while (*text && used + 1 < sizeof crash->text)
        crash->text[used++] = *text++;
}

static void append_number(tw_crash *crash, uint64_t number) {
    char digits[24] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    append(crash, first);
}

static void say(const char *text) {
    tw_write_all(STDERR_FILENO, text, strlen(text));
}

static tw_crash_place find_place(const tw_context *context) {
    if (tw_recorder_is_in_step(guard.runner->recorder))
        return TW_CRASH_IN_STEP;
    if (context && context->activity == TW_IN_DRAW)
        return TW_CRASH_IN_DRAW;
    bool is_in_hook = context && context->system && strcmp(context->system, "begin_frame") == 0;
    return is_in_hook ? TW_CRASH_IN_FRAME_HOOK : TW_CRASH_ELSEWHERE;
}

static tw_crash describe(const char *signal_name) {
    const tw_runner *runner = guard.runner;
    const tw_context *context = tw_context_current();
    tw_crash crash = {.place = find_place(context)};
    if (crash.place == TW_CRASH_IN_DRAW) {
        crash.width_px = runner->width_px;
        crash.height_px = runner->height_px;
        crash.interpolation = context->step_interpolation;
    }
    append(&crash, signal_name);
    append(&crash, crash.place == TW_CRASH_IN_DRAW              ? " while drawing step "
                   : context && context->activity == TW_IN_STEP ? " in step "
                                                                : " after step ");
    append_number(&crash, context ? context->step : runner->steps);
    append(&crash, context && context->system ? ", in \"" : ", outside the game's systems");
    if (context && context->system) {
        append(&crash, context->system);
        append(&crash, "\"");
    }
    return crash;
}

/// Returns the replay's path, or NULL.
static const char *save(const tw_buffer *rest) {
    const tw_runner *runner = guard.runner;
    if (!tw_recorder_file(runner->recorder))
        return tw_failure_replay_write(&guard.replay, rest);
    bool is_written = tw_write_all(runner->recording_descriptor, rest->bytes, rest->size);
    return is_written ? runner->options.record_path : NULL;
}

static void report(const char *signal_name) {
    const tw_options *options = &guard.runner->options;
    tw_crash crash = describe(signal_name);
    const tw_buffer *rest = tw_recorder_end_in_crash(guard.runner->recorder, &crash);
    // These have what led to the crash, and would leave a file for each of many tries.
    bool needs_none = (options->replay_path || options->explore_spec) && !options->record_path &&
                      !options->artifacts_path;
    const char *path = needs_none ? options->replay_path : rest ? save(rest) : NULL;
    say(options->program);
    say(": crashed with ");
    say(crash.text);
    say(path         ? ". To see it again: --replay "
        : needs_none ? ""
        : rest       ? ". Its replay could not be written"
                     : ". Its input was not kept; --record has no limit");
    say(path ? path : ".");
    say("\n");
}

static void report_once(int number) {
    if (atomic_fetch_add(&guard.reporters, 1) > 0) {
        // Another thread has crashed too, and the process must last until that one has written.
        for (int i = 0; i < 3 && !atomic_load(&guard.has_reported); i++)
            sleep(1);
        return;
    }
    for (int i = 0; i < TW_COUNT(fatal); i++)
        if (fatal[i].number == number)
            report(fatal[i].name);
    tw_workers_wait(MAX_SAVING_MS);
    atomic_store(&guard.has_reported, true);
}

// ---- The system's signals ----------------------------------------------------------------------

#ifdef _WIN32

static void put_back_handlers(void) {
    for (int i = 0; i < TW_COUNT(fatal); i++)
        (void)signal(fatal[i].number, guard.previous[i]);
}

static void on_crash(int number) {
    report_once(number);
    put_back_handlers();
    // After a fault, the instruction runs again and ends the process with its own exception code.
    if (number == SIGABRT)
        (void)raise(number);
}

static void set_handlers(void) {
    for (int i = 0; i < TW_COUNT(fatal); i++)
        guard.previous[i] = signal(fatal[i].number, on_crash);
}

void tw_crashes_add_thread(void) {}

#else

static void put_back_handlers(void) {
    for (int i = 0; i < TW_COUNT(fatal); i++)
        sigaction(fatal[i].number, &guard.previous[i], NULL);
}

static void on_crash(int number, siginfo_t *info, void *machine) {
    report_once(number);
    if (number == SIGSEGV && info->si_code > 0 && (uintptr_t)info->si_addr < NULL_PAGE_BYTES)
        say("  It used a NULL pointer. tw_get and tw_single give one if the entity is gone or "
            "lacks the component.\n");
    put_back_handlers();
    // A sanitizer's handler needs the fault's own address and registers, which `raise` would lose.
    struct sigaction previous;
    sigaction(number, NULL, &previous);
    bool has_handler = previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN;
    if (has_handler && (previous.sa_flags & SA_SIGINFO))
        previous.sa_sigaction(number, info, machine);
    else if (has_handler)
        previous.sa_handler(number);
    (void)signal(number, SIG_DFL);
    (void)raise(number); // It is blocked until the return, so a core shows the place of the fault.
}

/// Leaves alone a stack that the thread has, as a sanitizer gives it.
static void use_stack(void *memory) {
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = STACK_BYTES}, NULL);
}

static void set_handlers(void) {
    use_stack(guard.stacks[0]);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (int i = 0; i < TW_COUNT(fatal); i++)
        sigaction(fatal[i].number, &action, &guard.previous[i]);
}

void tw_crashes_add_thread(void) {
    use_stack(guard.stacks[1]);
}

#endif

void tw_crashes_catch(const tw_runner *runner) {
    if (guard.runner)
        return;
    tw_failure_replay_prepare(&guard.replay, &runner->options, "crash");
    guard.runner = runner;
    set_handlers();
}

void tw_crashes_release(const tw_runner *runner) {
    if (guard.runner != runner)
        return;
    put_back_handlers();
    guard.runner = NULL;
}
