// Child processes. Time limits, signals and floods of output are tested through the tool.
#include "host/os/process.h"
#include "support/test.h"
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static const char *this_program;

/// The child is this program again, which prints a word on each stream and exits with `status`.
static tw_process run(const char *status, bool drops_stdout) {
    const char *words[] = {this_program, status, NULL};
    tw_process process;
    assert_true(
        tw_process_start(&process, &(tw_process_desc){words, .drops_stdout = drops_stdout}, NULL));
    while (!tw_process_poll(&process))
        sched_yield();
    assert_false(tw_process_is_running(&process));
    return process;
}

static void both_outputs_are_kept_or_only_the_errors(void **state) {
    tw_process process = run("0", false);
    assert_true(tw_process_has_succeeded(&process));
    assert_string_equal(tw_process_text(&process), "out error");
    tw_process_free(&process);

    process = run("3", true);
    assert_true(process.end == TW_PROCESS_EXITED && process.code == 3);
    assert_string_equal(tw_process_text(&process), "error");
    tw_process_free(&process);
}

static void a_missing_program_is_named(void **state) {
    const char *words[] = {"./no such program", NULL};
    tw_process process;
    tw_failure failure;
    assert_false(tw_process_start(&process, &(tw_process_desc){.arguments = words}, &failure));
    assert_contains(failure.text, "cannot run ./no such program");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        (void)fputs("out ", stdout);
        (void)fflush(stdout);
        (void)fputs("error", stderr);
        return (int)strtol(argv[1], NULL, 10);
    }
    this_program = argv[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_outputs_are_kept_or_only_the_errors),
        cmocka_unit_test(a_missing_program_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
