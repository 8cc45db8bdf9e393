// A crash on the timer thread. tests/host/app/replays has those on the main one.
#define _POSIX_C_SOURCE 200809L
#include "host/app/app_rig.h"
#include "support/process.h"
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_t main_thread;

static int descend(const volatile char *above, int depth) { // NOLINT(misc-no-recursion)
    volatile char frame[512] = {*above};
    return depth == INT32_MAX ? 0 : descend(frame, depth + 1) + frame[1];
}

static void overflow(tw_world *world) {
    if (tw_time()->step == 20 && !pthread_equal(pthread_self(), main_thread))
        tw_info("%d", descend("", 0));
}

static tw_visibility block(void *user, const tw_settings *settings) {
    pause_for(60);
    return (tw_visibility){0};
}

static void do_nothing(void *user) {}

static bool start_in_blocked_window(void *app, tw_presenter *presenter) {
    *presenter =
        (tw_presenter){.pump = block, .release_input = do_nothing, .poll_pads = do_nothing};
    return tw_calls_of_app(app).start(app, NULL);
}

static _Noreturn void run_until_it_crashes(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    (void)signal(SIGSEGV, SIG_DFL); // In place of cmocka's handler.
    main_thread = pthread_self();
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(overflow)};
    tw_options options = {.runs_hidden = true, .record_path = "a.replay"};
    tw_app_calls calls = tw_calls_of_app(create_app(&(tw_game_desc){.scene = &scene}, options));
    calls.start = start_in_blocked_window;
    tw_desktop_loop(&calls);
    _Exit(0);
}

static void a_stack_overflow_on_the_timer_thread_ends_the_recording(void **state) {
    pid_t child = fork();
    if (child == 0)
        run_until_it_crashes();
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
    tw_replay *replay = tw_replay_open("a.replay", NULL);
    assert_non_null(replay);
    assert_contains(tw_replay_about(replay)->crash, "SIGSEGV in step 20, in \"overflow\"");
    assert_int_equal(tw_replay_about(replay)->step_count, 20);
    tw_replay_close(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_stack_overflow_on_the_timer_thread_ends_the_recording,
                                        enter_scratch_folder, leave_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
