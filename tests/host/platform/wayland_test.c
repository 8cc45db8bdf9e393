// The probe under headless Weston, where a minimised window's present blocks with no event.
#define _POSIX_C_SOURCE 200809L
#include "support/process.h"
#include <signal.h>
#include <stdlib.h>
#include <tickwork/formats.h>
#include <unistd.h>

static int set_up(void **state) {
    if (enter_scratch_folder(state) != 0)
        return -1;
    start("weston", "weston --backend=headless-backend.so --socket=wayland-test --no-config "
                    "--idle-time=0 --scale=2");
    await(access("wayland-test", F_OK) == 0);
    setenv("WAYLAND_DISPLAY", "wayland-test", 1);
    setenv("SDL_VIDEO_DRIVER", "wayland", 1);
    setenv("SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR", "0", 1);
    return 0;
}

static int tear_down(void **state) {
    print_message("%s", text_of("probe.err"));
    return leave_scratch_folder(state);
}

static void a_dense_display_gets_every_pixel(void **state) {
    assert_int_equal(finish(start("probe", PROBE " --size 320x180 --steps 30 --frame out.png")), 0);
    tw_pixels frame;
    assert_true(tw_png_read("out.png", &frame, NULL));
    assert_true(frame.width == 640 && frame.height == 360);
    tw_pixels_free(&frame);
}

static void a_minimized_game_keeps_time_and_ends_with_its_outputs(void **state) {
    pid_t probe = start("probe", PROBE " --size 160x90 --run-hidden --frame out.png "
                                       "--steps 99999 --dump out.json --report -- talk minimize");
    double lateness = probe_lateness();
    await(probe_says("frames=") >= 20);
    pause_for(3);
    assert_near(probe_lateness(), lateness, 2);
    assert_true(probe_says("frames=") < 30);

    kill(probe, SIGTERM);
    assert_int_equal(finish(probe), 0);
    assert_contains(text_of("probe.out"), "exit hook");
    assert_contains(last_line_of("probe.out"), "\"dropped_seconds\": 0.000000");
    assert_contains(text_of("out.json"), "Tally");
    assert_contains(text_of("out.png"), "PNG");
}

static void a_minimized_game_freezes_by_default_and_can_still_be_quit(void **state) {
    pid_t probe = start("probe", PROBE " --size 160x90 --report -- talk minimize");
    await(probe_says("frames=") >= 18);
    pause_for(1.5);
    double step = probe_says("step="), cpu = cpu_seconds_of(probe);
    pause_for(1.5);
    assert_int_equal(probe_says("step="), step);
    assert_true(cpu_seconds_of(probe) - cpu < 0.075);

    kill(probe, SIGINT);
    assert_int_equal(finish(probe), 0);
    assert_int_equal(number_after(last_line_of("probe.out"), "\"steps\": "), step);
}

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_dense_display_gets_every_pixel, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_minimized_game_keeps_time_and_ends_with_its_outputs,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_minimized_game_freezes_by_default_and_can_still_be_quit,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
