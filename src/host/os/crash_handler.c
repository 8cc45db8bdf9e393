// Catches fatal signals on POSIX, and passes each on afterwards, so that a debugger, a sanitizer or
// a core dump still sees the crash.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/os/crash_handler.h"

#ifndef _WIN32

#include "host/os/crash_once.h"
#include <signal.h>
#include <stdint.h>
#include <tickwork/base/macros.h>
#include <unistd.h>

enum {
    NULL_PAGE_BYTES = 4096,
    STACK_BYTES = 256 << 10, ///< A sanitizer's report runs on it too.
};

static const struct {
    int number;
    const char *name;
} fatal[] = {
    {SIGSEGV, "SIGSEGV"}, {SIGFPE, "SIGFPE"}, {SIGILL, "SIGILL"},
    {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},
};

// A handler can reach only globals, and a signal is for the whole process anyway.
static struct {
    tw_crash_reporter *report;
    struct sigaction previous[TW_COUNT(fatal)];
    char stacks[2][STACK_BYTES];
} guard;

void tw_crash_handler_remove(void) {
    for (int i = 0; i < TW_COUNT(fatal); i++)
        sigaction(fatal[i].number, &guard.previous[i], NULL);
}

static void on_crash(int number, siginfo_t *info, void *machine) {
    bool is_null_access =
        number == SIGSEGV && info->si_code > 0 && (uintptr_t)info->si_addr < NULL_PAGE_BYTES;
    for (int i = 0; i < TW_COUNT(fatal); i++)
        if (fatal[i].number == number)
            tw_crash_report_once(guard.report, fatal[i].name, is_null_access);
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

long tw_process_id(void) {
    return (long)getpid();
}

#endif
