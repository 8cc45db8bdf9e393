// A walk in a window gives what it gives headless, whatever is done to the window.
#define _POSIX_C_SOURCE 200809L
#include "files.h"
#include <stdlib.h>

static char headless_hash[64];

static const char *reported_hash(const char *path) {
    const char *hash = strstr(last_line_of(path), "\"hash\"");
    assert_non_null(hash);
    return hash;
}

static void record_headless(void) {
    write_file("a.walk", "start Title\nclick \"Play\"\nframe first exact\nhold right for 3s\n"
                         "expect player.tw_transform.position.x == 460\nexpect text \"Score 0\"\n"
                         "hold left for 3s\nframe last exact");
    assert_int_equal(run(QUEST " --headless --walk a.walk --update --report"), 0);
    (void)snprintf(headless_hash, sizeof headless_hash, "%s", reported_hash("run.out"));
}

static void assert_same_as_headless(pid_t quest) {
    int status = finish(quest);
    assert_string_equal(text_of("quest.err"), "");
    assert_int_equal(status, 0);
    assert_string_equal(reported_hash("quest.out"), headless_hash);
}

static void keys_a_new_size_and_hiding_change_nothing(void **state) {
    record_headless();
    start("xvfb", "Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset");
    await(*last_line_of("xvfb.out"));
    char display[32];
    (void)snprintf(display, sizeof display, ":%s", last_line_of("xvfb.out"));
    setenv("DISPLAY", display, 1);
    start("openbox", "openbox --sm-disable --startup 'echo ready'");
    await(strcmp(last_line_of("openbox.out"), "ready") == 0);

    pid_t quest = start("quest", QUEST " --walk a.walk --size 200x200 --report");
    await(run("xdotool search --onlyvisible --name '^Quest$'") == 0);
    long window = strtol(text_of("run.out"), NULL, 10);
    assert_int_equal(run("xdotool windowactivate --sync %ld mousemove --window %ld 50 50 click 1 "
                         "key q key e windowsize %ld 400 100 sleep 0.3 windowminimize %ld",
                         window, window, window, window),
                     0);
    assert_same_as_headless(quest);
}

static void a_window_whose_present_blocks_does_not_stop_the_walk(void **state) {
    record_headless();
    start("weston", "weston --backend=headless-backend.so --socket=wayland-test --no-config "
                    "--idle-time=0");
    await(exists("wayland-test"));
    setenv("WAYLAND_DISPLAY", "wayland-test", 1);
    setenv("SDL_VIDEO_DRIVER", "wayland", 1);
    setenv("SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR", "0", 1);
    assert_same_as_headless(start("quest", QUEST " --walk a.walk --size 200x200 --report -- hide"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(keys_a_new_size_and_hiding_change_nothing),
        TEST(a_window_whose_present_blocks_does_not_stop_the_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
