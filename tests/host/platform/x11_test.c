// The probe in a real window, under Xvfb with the window manager Openbox.
#define _POSIX_C_SOURCE 200809L
#include "support/process.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <tickwork/formats.h>

static pid_t window_manager, probe, cover;
static long window;

static int set_up(void **state) {
    if (enter_scratch_folder(state) != 0)
        return -1;
    start("xvfb", "Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset");
    await(*last_line_of("xvfb.out"));
    char display[32];
    (void)snprintf(display, sizeof display, ":%s", last_line_of("xvfb.out"));
    setenv("DISPLAY", display, 1);
    window_manager = start("openbox", "openbox --sm-disable --startup 'echo ready'");
    // It may print other lines first, and it grabs the X server as it starts.
    await(strcmp(last_line_of("openbox.out"), "ready") == 0);
    return 0;
}

static int tear_down(void **state) {
    print_message("%s", text_of("probe.err"));
    return leave_scratch_folder(state);
}

static long find_window(const char *title) {
    await(run("xdotool search --onlyvisible --name '^%s$'", title) == 0);
    return strtol(text_of("run.out"), NULL, 10);
}

static void open_probe(const char *flags, const char *arguments) {
    probe = start("probe", PROBE " --size 320x180 --report %s -- talk %s", flags, arguments);
    window = find_window("Probe");
    await(probe_says("step=") >= 10 && probe_says("focus=") == 1);
}

static void close_probe(void) {
    assert_int_equal(run("wmctrl -i -c %ld", window), 0);
    assert_int_equal(finish(probe), 0);
    assert_contains(text_of("probe.out"), "exit hook");
    assert_string_equal(text_of("probe.err"), "");
}

// ---- Ways to hide ------------------------------------------------------------------------------

static void minimize(bool on) {
    assert_int_equal(run("xdotool %s %ld", on ? "windowminimize" : "windowactivate", window), 0);
}

static void leave_workspace(bool on) {
    assert_int_equal(run("xdotool set_desktop %d", on), 0);
}

static void cover_up(bool on) {
    if (on) {
        cover = start("cover", PROBE " --size 800x600 --fps 1 -- cover");
        assert_int_equal(run("wmctrl -i -r %ld -b add,fullscreen,above", find_window("Cover")), 0);
    } else {
        kill(cover, SIGTERM);
        finish(cover);
    }
}

static void (*const ways_to_hide[])(bool on) = {minimize, leave_workspace, cover_up};

static bool stands_still(const char *key) {
    double before = probe_says(key);
    pause_for(0.5);
    return probe_says(key) == before;
}

static void a_hidden_game_freezes_and_catches_up_by_a_quarter_second(void **state) {
    open_probe("", "");
    for (int i = 0; i < TW_COUNT(ways_to_hide); i++) {
        ways_to_hide[i](true);
        await(stands_still("step="));
        double step = probe_says("step="), frames = probe_says("frames=");
        double cpu = cpu_seconds_of(probe);
        pause_for(1);
        assert_true(cpu_seconds_of(probe) - cpu < 0.05);
        assert_int_equal(probe_says("step="), step);

        ways_to_hide[i](false);
        await(probe_says("step=") > step + 16);
        char line[64];
        (void)snprintf(line, sizeof line, "step=%.0f frames=", step + 16);
        assert_true(number_after(text_of("probe.out"), line) >= frames + 2);
    }
    close_probe();
}

static void a_game_that_runs_hidden_keeps_time_however_it_is_hidden(void **state) {
    open_probe("", "");
    assert_int_equal(run("xdotool key h space"), 0);
    await(probe_says("presses=") == 1);
    double lateness = probe_lateness();
    for (int i = 0; i < TW_COUNT(ways_to_hide); i++) {
        ways_to_hide[i](true);
        await(stands_still("frames="));
        assert_near(probe_lateness(), lateness, 2);
        ways_to_hide[i](false);
        await(!stands_still("frames="));
    }
    assert_near(probe_lateness(), lateness, 2);
    close_probe();
}

static void a_window_that_is_never_shown_keeps_time_and_writes_its_outputs(void **state) {
    kill(window_manager, SIGSTOP);
    probe = start("probe", PROBE " --steps 150 --frame out.png --report -- talk hidden");
    assert_int_equal(finish(probe), 0);
    assert_contains(last_line_of("probe.out"), "\"steps\": 150, \"frames\": 0,");
    assert_near(probe_lateness_from(121), probe_lateness_from(1), 2);
    assert_contains(text_of("out.png"), "PNG");
}

static void the_background_pauses_the_game_until_it_comes_back(void **state) {
    assert_int_equal(run(PROBE " --fps 10 -- away"), 0);
    assert_contains(text_of("run.out"), "paused\nresumed\n");
}

// ---- A window that is seen ---------------------------------------------------------------------

static void every_real_key_press_reaches_one_step(void **state) {
    open_probe("--fps 20", "");
    assert_int_equal(run("xdotool key --repeat 30 --delay 10 space"), 0);
    await(probe_says("presses=") >= 30);
    await(stands_still("presses="));
    assert_int_equal(probe_says("presses="), 30);
    close_probe();
}

static void a_key_that_is_down_when_the_window_goes_is_released(void **state) {
    open_probe("--run-hidden", "");
    assert_int_equal(run("xdotool keydown space"), 0);
    await(probe_says("held=") == 1);
    minimize(true);
    await(probe_says("held=") == 0 && probe_says("focus=") == 0);
    close_probe();
}

static void resizing_changes_the_viewport_and_the_pointer_follows(void **state) {
    open_probe("", "");
    assert_int_equal(run("xdotool windowsize %ld 400 300", window), 0);
    await(probe_says("height=") == 120);
    assert_int_equal(probe_says("width="), 160);
    assert_int_equal(run("xdotool mousemove --window %ld 100 250", window), 0);
    await(probe_says(" x=") == 40 && probe_says(" y=") == 100);
    close_probe();
}

static void the_game_and_the_window_manager_can_both_switch_fullscreen(void **state) {
    open_probe("", "");
    for (int round = 0; round < 2; round++) {
        assert_int_equal(run("xdotool key f"), 0);
        await(probe_says("fullscreen=") == 1 && probe_says("height=") == 120);
        assert_int_equal(run("wmctrl -i -r %ld -b remove,fullscreen", window), 0);
        await(probe_says("fullscreen=") == 0 && probe_says("height=") == 90);
    }
    assert_int_equal(run("wmctrl -i -r %ld -b add,fullscreen", window), 0);
    await(probe_says("fullscreen=") == 1);
    assert_int_equal(run("xdotool key f"), 0);
    await(probe_says("fullscreen=") == 0 && probe_says("height=") == 90);
    close_probe();
}

static void the_frame_cap_and_vsync_change_at_run_time(void **state) {
    open_probe("", "");
    assert_int_equal(run("xdotool key v c space"), 0);
    await(probe_says("presses=") == 1);
    double since = seconds_now(), frames = probe_says("frames=");
    await(probe_says("frames=") >= frames + 15);
    assert_true(seconds_now() - since > 1.2);
    close_probe();
}

static void the_frame_matches_an_outside_capture_of_the_window(void **state) {
    open_probe("--steps 99999 --frame out.png", "still");
    assert_int_equal(run("import -silent -window %ld PNG32:capture.png", window), 0);
    close_probe();

    tw_pixels frame, capture;
    assert_true(tw_png_read("out.png", &frame, NULL));
    assert_true(tw_png_read("capture.png", &capture, NULL));
    assert_true(frame.width == 320 && frame.height == 180);
    assert_true(capture.width == 320 && capture.height == 180);
    assert_memory_equal(capture.rgba, ((uint8_t[]){128, 128, 128, 255}), 4);
    int painted = 0;
    for (int i = 0; i < 320 * 180 * 4; i++) {
        assert_near(capture.rgba[i], frame.rgba[i], 0);
        painted += i % 4 == 0 && frame.rgba[i] != 128;
    }
    assert_true(painted > 400);
    tw_pixels_free(&frame);
    tw_pixels_free(&capture);
}

static void f1_opens_the_inspector_which_saves_a_walk_that_passes(void **state) {
#ifdef TW_SHIPPING
    skip();
#endif
    assert_int_equal(run("sh -c 'mkdir checks && echo mine >checks/played-1.walk'"), 0);
    probe = start("probe", DEVELOPMENT_PROBE " --size 480x270 --record run.replay -- talk");
    window = find_window("Probe");
    await(probe_says("focus=") == 1);
    assert_int_equal(run("xdotool key space"), 0);
    await(probe_says("presses=") == 1);
    double pressed_by = probe_says("step=");
    await(probe_says("step=") > pressed_by + 5);

    assert_int_equal(run("xdotool key F1 F6 F6 F8"), 0);
    await(strstr(text_of("probe.err"), "/checks/played-2.walk, with its frame. It passes."));
    double step = probe_says("step=");
    assert_int_equal(run("xdotool key F1"), 0);
    await(probe_says("step=") > step + 5);
    assert_int_equal(run("wmctrl -i -c %ld", window), 0);
    assert_int_equal(finish(probe), 0);

    assert_string_equal(text_of("checks/played-1.walk"), "mine\n");
    assert_contains(text_of("checks/played-2.walk"), "hold key Space");
    assert_int_equal(run(PROBE " --headless --walk checks/played-2.walk"), 0);
    assert_int_equal(run(PROBE " --headless --replay run.replay"), 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_hidden_game_freezes_and_catches_up_by_a_quarter_second,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_game_that_runs_hidden_keeps_time_however_it_is_hidden,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_window_that_is_never_shown_keeps_time_and_writes_its_outputs, set_up, tear_down),
        cmocka_unit_test_setup_teardown(every_real_key_press_reaches_one_step, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_key_that_is_down_when_the_window_goes_is_released, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(resizing_changes_the_viewport_and_the_pointer_follows,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_game_and_the_window_manager_can_both_switch_fullscreen,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_frame_cap_and_vsync_change_at_run_time, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_frame_matches_an_outside_capture_of_the_window, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_background_pauses_the_game_until_it_comes_back, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(f1_opens_the_inspector_which_saves_a_walk_that_passes,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
