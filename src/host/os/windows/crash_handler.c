// Catches the exceptions that nothing else handles, on every thread, and `abort`. Each goes by the
// name of its POSIX signal, so that a crash reads the same on every system. An exception is passed
// on afterwards, so that a debugger or a dump still sees it.
#include "host/os/crash_handler.h"

#ifdef _WIN32

#include "host/os/crash_once.h"
#include "host/os/files/wide.h"
#include "host/os/windows/shared.h"
#include <signal.h>
#include <stdlib.h>

#define HEAP_CORRUPTION 0xC0000374UL

enum {
    PAGE_BYTES = 4096,
    REPORT_STACK_BYTES = 64 << 10,
    WINE_CLEARED_BYTES = 1 << 20, ///< At most, from the start of a new thread's stack.
};

// A handler can reach only globals, and a crash is of the whole process anyway.
static struct {
    tw_crash_reporter *volatile report;
    LPTOP_LEVEL_EXCEPTION_FILTER previous_filter;
    void *first_chance;
    void (*previous_abort)(int);
    int previous_error_mode;
} guard;

int tw_signal_of_exception(unsigned long exception) {
    switch (exception) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
    case EXCEPTION_DATATYPE_MISALIGNMENT:
    case EXCEPTION_STACK_OVERFLOW: return SIGSEGV;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
    case EXCEPTION_FLT_DIVIDE_BY_ZERO:
    case EXCEPTION_FLT_INVALID_OPERATION:
    case EXCEPTION_FLT_OVERFLOW: return SIGFPE;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION: return SIGILL;
    case HEAP_CORRUPTION:
    case TW_ABORT_EXCEPTION: return SIGABRT;
    default: return 0;
    }
}

static void report_exception(const EXCEPTION_RECORD *fault) {
    int number = tw_signal_of_exception(fault->ExceptionCode);
    // Any other, such as a C++ exception that is not caught, would end in `abort` elsewhere.
    const char *name = number == SIGSEGV  ? "SIGSEGV"
                       : number == SIGFPE ? "SIGFPE"
                       : number == SIGILL ? "SIGILL"
                                          : "SIGABRT";
    tw_crash_report_once(guard.report, name,
                         fault->ExceptionCode == EXCEPTION_ACCESS_VIOLATION &&
                             fault->NumberParameters > 1 &&
                             fault->ExceptionInformation[1] < PAGE_BYTES);
}

static LONG WINAPI on_unhandled(EXCEPTION_POINTERS *exception) {
    report_exception(exception->ExceptionRecord);
    return guard.previous_filter ? guard.previous_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

/// A driver may raise and handle other exceptions as it likes. This one is always fatal, and ends
/// the process without asking the filter.
static LONG WINAPI on_first_chance(EXCEPTION_POINTERS *exception) {
    if (exception->ExceptionRecord->ExceptionCode == HEAP_CORRUPTION)
        report_exception(exception->ExceptionRecord);
    return EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    // NOLINTBEGIN(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp): `abort` calls it
    // directly.
    (void)signal(number, on_abort); // Windows has reset it, and another thread may abort too.
    tw_crash_report_once(guard.report, "SIGABRT", false);
    if (guard.previous_abort != SIG_DFL && guard.previous_abort != SIG_IGN)
        guard.previous_abort(number);
    // The older C library would exit with 3, which does not look like a crash.
    TerminateProcess(GetCurrentProcess(), TW_ABORT_EXCEPTION);
    // NOLINTEND(bugprone-signal-handler, cert-sig30-c, cert-msc54-cpp)
}

/// Windows has no second stack for a handler, but can keep back the end of the thread's own.
void tw_crash_handler_add_thread(void) {
    ULONG_PTR end, start;
    GetCurrentThreadStackLimits(&end, &start);
    if (start - end < 4 * REPORT_STACK_BYTES)
        return;
    SetThreadStackGuarantee(&(ULONG){REPORT_STACK_BYTES});
    // Wine, and so Proton, maps all of a stack at once, and guards only its last page. On Windows
    // this page is not committed yet, and the call fails. The guard must lie past what Wine is
    // about to clear, which is nearly all of a sound driver's stack.
    if (start - end > WINE_CLEARED_BYTES + REPORT_STACK_BYTES)
        VirtualProtect((void *)(end + REPORT_STACK_BYTES), PAGE_BYTES, PAGE_READWRITE | PAGE_GUARD,
                       &(DWORD){0});
}

static void NTAPI on_thread(void *module, DWORD reason, void *unused) {
    (void)module, (void)unused;
    if (reason == DLL_THREAD_ATTACH)
        tw_crash_handler_add_thread();
}

// The loader calls each function in this section on every new thread, the game's own too.
__attribute__((section(".CRT$XLT"), used)) const PIMAGE_TLS_CALLBACK tw_on_thread = on_thread;

void tw_crash_handler_install(tw_crash_reporter *report) {
    guard.report = report;
    tw_crash_handler_add_thread();
    guard.previous_filter = SetUnhandledExceptionFilter(on_unhandled);
    guard.first_chance = AddVectoredExceptionHandler(0, on_first_chance);
    guard.previous_abort = signal(SIGABRT, on_abort);
    // With no console, `assert` and `abort` would first wait on a dialog.
    guard.previous_error_mode = _set_error_mode(_OUT_TO_STDERR);
}

void tw_crash_handler_remove(void) {
    _set_error_mode(guard.previous_error_mode);
    (void)signal(SIGABRT, guard.previous_abort);
    RemoveVectoredExceptionHandler(guard.first_chance);
    SetUnhandledExceptionFilter(guard.previous_filter);
}

long tw_process_id(void) {
    return (long)GetCurrentProcessId();
}

#endif
