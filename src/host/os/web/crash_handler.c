// Crashes in WebAssembly. A trap unwinds to JavaScript with the memory intact, and
// platform/web/run.js then calls back here for the report. What does not trap by itself is sent the
// same way.
#include "host/os/crash_handler.h"

#include "base/memory.h"
#include <emscripten/em_macros.h>
#include <stdalign.h>

enum {
    STACK_BYTES = 64 << 10
};

/// Has `tw_web_crash` called, and ends the run.
_Noreturn void tw_js_crash(const char *cause, bool is_null_access);

/// The top of a stack to report on, as the program's own may be what has run out.
EMSCRIPTEN_KEEPALIVE char *tw_web_crash_stack(void);
EMSCRIPTEN_KEEPALIVE void tw_web_crash(const char *cause, bool is_null_access);

// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*): the compiler's name for it.
_Noreturn void __ubsan_handle_type_mismatch_minimal_abort(void);

static tw_crash_reporter *reporter;

char *tw_web_crash_stack(void) {
    static alignas(16) char stack[STACK_BYTES];
    return stack + sizeof stack;
}

void tw_web_crash(const char *cause, bool is_null_access) {
    if (reporter)
        reporter(cause, is_null_access);
}

/// Address 0 is ordinary memory here, so cmake/Web.cmake has a game's own code check its pointers.
// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*)
_Noreturn void __ubsan_handle_type_mismatch_minimal_abort(void) {
    tw_js_crash("a NULL pointer", true);
}

/// A browser gives a program far less than a desktop does, so its maker needs the replay.
static void crash_for_memory(void) {
    tw_js_crash("no memory left", false);
}

void tw_crash_handler_install(tw_crash_reporter *report) {
    reporter = report;
    tw_out_of_memory_hook = crash_for_memory;
}

void tw_crash_handler_remove(void) {
    reporter = NULL;
    tw_out_of_memory_hook = NULL;
}

long tw_process_id(void) {
    return 1;
}
