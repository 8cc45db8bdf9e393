// Catches fatal signals on POSIX and Windows, and passes each on afterwards, so that a debugger, a
// sanitizer or a core dump still sees the crash.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/os/crash_handler.h"

#include "host/os/worker.h"
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <tickwork/base/macros.h>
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
    tw_crash_reporter *report;
    atomic_int reporters;
    atomic_bool has_reported;
#ifdef _WIN32
    void (*previous[TW_COUNT(fatal)])(int);
#else
    struct sigaction previous[TW_COUNT(fatal)];
    char stacks[2][STACK_BYTES];
#endif
} guard;

static void report_once(int number, bool is_null_access) {
    if (atomic_fetch_add(&guard.reporters, 1) > 0) {
        // Another thread has crashed too, and the process must last until that one has written.
        for (int i = 0; i < 3 && !atomic_load(&guard.has_reported); i++)
            sleep(1);
        return;
    }
    for (int i = 0; i < TW_COUNT(fatal); i++)
        if (fatal[i].number == number)
            guard.report(fatal[i].name, is_null_access);
    tw_workers_wait(MAX_SAVING_MS);
    atomic_store(&guard.has_reported, true);
}

#ifdef _WIN32

void tw_crash_handler_remove(void) {
    for (int i = 0; i < TW_COUNT(fatal); i++)
        (void)signal(fatal[i].number, guard.previous[i]);
}

static void on_crash(int number) {
    report_once(number, false);
    tw_crash_handler_remove();
    // After a fault, the instruction runs again and ends the process with its own exception code.
    if (number == SIGABRT)
        (void)raise(number);
}

void tw_crash_handler_install(tw_crash_reporter *report) {
    guard.report = report;
    for (int i = 0; i < TW_COUNT(fatal); i++)
        guard.previous[i] = signal(fatal[i].number, on_crash);
}

void tw_crash_handler_add_thread(void) {}

#else

void tw_crash_handler_remove(void) {
    for (int i = 0; i < TW_COUNT(fatal); i++)
        sigaction(fatal[i].number, &guard.previous[i], NULL);
}

static void on_crash(int number, siginfo_t *info, void *machine) {
    report_once(number, number == SIGSEGV && info->si_code > 0 &&
                            (uintptr_t)info->si_addr < NULL_PAGE_BYTES);
    tw_crash_handler_remove();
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

void tw_crash_handler_install(tw_crash_reporter *report) {
    guard.report = report;
    use_stack(guard.stacks[0]);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (int i = 0; i < TW_COUNT(fatal); i++)
        sigaction(fatal[i].number, &action, &guard.previous[i]);
}

void tw_crash_handler_add_thread(void) {
    use_stack(guard.stacks[1]);
}

#endif

long tw_process_id(void) {
    return (long)getpid();
}
