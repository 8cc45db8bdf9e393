// Child processes. Time limits, signals and floods of output are tested through the tool.
#include "host/os/process.h"
#include "support/test.h"
#include <sched.h>

#ifdef _WIN32
#define SHELL "cmd.exe", "/c"
#define PRINT_BOTH "echo out&>&2 echo error"
#define THEN "&"
#define LINE_END "\r\n"
#else
#define SHELL "/bin/sh", "-c"
#define PRINT_BOTH "echo out; echo error >&2"
#define THEN ";"
#define LINE_END "\n"
#endif

static tw_process run(const char *script, bool drops_stdout) {
    const char *words[] = {SHELL, script, NULL};
    tw_process process;
    assert_true(
        tw_process_start(&process, &(tw_process_desc){words, .drops_stdout = drops_stdout}, NULL));
    while (!tw_process_poll(&process))
        sched_yield();
    assert_false(tw_process_is_running(&process));
    return process;
}

static void both_outputs_are_kept_or_only_the_errors(void **state) {
    tw_process process = run(PRINT_BOTH, false);
    assert_true(tw_process_has_succeeded(&process));
    assert_string_equal(tw_process_text(&process), "out" LINE_END "error" LINE_END);
    tw_process_free(&process);

    process = run(PRINT_BOTH THEN "exit 3", true);
    assert_true(process.end == TW_PROCESS_EXITED && process.code == 3);
    assert_string_equal(tw_process_text(&process), "error" LINE_END);
    tw_process_free(&process);
}

static void a_missing_program_is_named(void **state) {
    const char *words[] = {"./no such program", NULL};
    tw_process process;
    tw_failure failure;
    assert_false(tw_process_start(&process, &(tw_process_desc){.arguments = words}, &failure));
    assert_contains(failure.text, "cannot run ./no such program");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_outputs_are_kept_or_only_the_errors),
        cmocka_unit_test(a_missing_program_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
