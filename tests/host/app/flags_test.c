#define _POSIX_C_SOURCE 200809L
#include "support/process.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <tickwork/formats.h>
#include <unistd.h>

static double reported(const char *key) {
    return number_after(last_line_of("run.out"), key);
}

static uint64_t hash_after(const char *flags) {
    assert_int_equal(run(PROBE " --headless --report %s", flags), 0);
    const char *hash = strstr(last_line_of("run.out"), "\"hash\": \"");
    assert_non_null(hash);
    hash += strlen("\"hash\": \"");
    assert_int_equal(strspn(hash, "0123456789abcdef"), 16);
    assert_string_equal(hash + 16, "\"}");
    return strtoull(hash, NULL, 16);
}

static void assert_png_size(const char *path, int width, int height) {
    tw_pixels picture;
    assert_true(tw_png_read(path, &picture, NULL));
    assert_int_equal(picture.width, width);
    assert_int_equal(picture.height, height);
    tw_pixels_free(&picture);
}

static void a_bad_flag_or_value_exits_2_and_is_named(void **state) {
    const char *cases[][2] = {
        {"--bogus", "unknown flag --bogus"},
        {"--step 5", "unknown flag --step"},
        {"-x", "unknown flag -x"},
        {"level2", "\"level2\" is not a flag"},
        {"--steps", "--steps needs a value"},
        {"--steps=", "--steps needs a value"},
        {"--frame --report", "--frame needs a value"},
        {"--dump ''", "--dump needs a value"},
        {"--report=yes", "--report takes no value"},
        {"--steps -1", "--steps needs a whole number"},
        {"--steps 10x", "\"10x\""},
        {"--steps 1.5", "\"1.5\""},
        {"--seed 18446744073709551616", "--seed needs"},
        {"--seed ' 1'", "--seed needs"},
        {"--fps 0", "--fps needs a whole number from 1"},
        {"--fps 4294967356", "--fps needs"},
        {"--sync-test 0", "--sync-test needs"},
        {"--sync-test 1001", "from 1 to 1000, not \"1001\""},
        {"--renderer vulkan", "--renderer must be gpu, gl or gles, not \"vulkan\""},
        {"--size 640", "--size needs WxH"},
        {"--size 0x10", "\"0x10\""},
        {"--size 10x", "\"10x\""},
        {"--size 10x10x10", "\"10x10x10\""},
        {"--size 16385x10", "\"16385x10\""},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        assert_int_equal(run(PROBE " --headless --steps 1 %s", cases[i][0]), 2);
        assert_contains(text_of("run.err"), cases[i][1]);
        assert_string_equal(text_of("run.out"), "");
    }
}

static void help_lists_every_flag_and_runs_nothing(void **state) {
    const char *flags[] = {"--headless", "--steps N",       "--seed N",        "--fps N",
                           "--size WxH", "--sync-test N",   "--run-hidden",    "--report",
                           "--help",     "--frame OUT.png", "--dump OUT.json", "Usage: probe"};
    assert_int_equal(run(PROBE " --help"), 0);
    for (int i = 0; i < TW_COUNT(flags); i++)
        assert_contains(text_of("run.out"), flags[i]);
    assert_null(strstr(text_of("run.out"), "exit hook"));
}

static void the_report_is_the_last_line_after_the_exit_hook(void **state) {
    assert_int_equal(run(PROBE " --headless --steps=120 --report"), 0);
    assert_contains(text_of("run.out"),
                    "exit hook in step 120\n{\"steps\": 120, \"frames\": 121, "
                    "\"dropped_seconds\": 0.000000, \"state\": null, \"hash\": \"");
    assert_string_equal(text_of("run.err"), "");
}

static void the_hash_is_the_same_at_every_frame_rate(void **state) {
    // 601 steps end in the middle of a frame at 5 and at 30 frames a second.
    const struct {
        const char *flags;
        int frames;
    } rates[] = {{"--steps 601 --fps 5", 52},
                 {"--steps 601 --fps 30", 302},
                 {"--steps 601 --fps 60", 602},
                 {"--steps 601 --fps 144", 1444},
                 {"--steps 601 --fps 240", 2405}};
    uint64_t expected = hash_after("--steps 601");
    for (int i = 0; i < TW_COUNT(rates); i++) {
        assert_int_equal(hash_after(rates[i].flags), expected);
        assert_int_equal(reported("\"steps\": "), 601);
        assert_int_equal(reported("\"frames\": "), rates[i].frames);
    }
    assert_int_not_equal(hash_after("--steps 600"), expected);
}

static void frames_too_far_apart_report_dropped_time(void **state) {
    hash_after("--steps 60 --fps 1");
    assert_near(reported("\"dropped_seconds\": "), 3, 0);
}

static void the_seed_is_1_unless_it_is_given(void **state) {
    uint64_t plain = hash_after("--steps 9");
    assert_int_equal(hash_after("--steps 9 --seed 1"), plain);
    assert_int_not_equal(hash_after("--steps 9 --seed 0"), plain);
    assert_int_not_equal(hash_after("--steps 9 --seed 18446744073709551615"), plain);
}

static void what_follows_two_dashes_is_the_games(void **state) {
    assert_int_equal(run(PROBE " --headless --report -- --bogus -- quit"), 0);
    assert_int_equal(reported("\"steps\": "), 7);
}

static void a_frame_with_nothing_to_run_is_step_0_and_needs_no_display(void **state) {
    assert_int_equal(run(PROBE " --frame out.png --report"), 0);
    assert_int_equal(reported("\"steps\": "), 0);
    assert_png_size("out.png", 1280, 720);
}

static void a_headless_picture_of_any_size_changes_no_hash(void **state) {
    uint64_t expected = hash_after("--steps 30");
    assert_int_equal(hash_after("--steps 30 --frame out.png --size 123x456"), expected);
    assert_png_size("out.png", 123, 456);
}

static void only_a_picture_needs_a_gpu(void **state) {
    const char *no_gpu =
        "env TICKWORK_RENDERER=gpu SDL_GPU_DRIVER=none SDL_VIDEO_DRIVER=none " PROBE;
    assert_int_equal(run("%s --headless --steps 5", no_gpu), 0);
    assert_int_equal(run("%s --headless --steps 5 --frame out.png", no_gpu), 2);
    assert_contains(text_of("run.err"), "probe: --frame: ");
    assert_int_equal(run("%s --frame out.png --renderer gpu", no_gpu), 2);
    assert_contains(text_of("run.err"), "was asked for, and is not usable");
#ifdef __linux__
    assert_int_equal(run("%s --frame out.png --renderer gl", no_gpu), 0);
#endif
}

static void a_dump_holds_the_last_state(void **state) {
    assert_int_equal(run(PROBE " --headless --steps 42 --dump out.json -- leak"), 0);
    assert_int_equal(number_after(text_of("out.json"), "\"leaked\":"), 42);
}

static void an_output_with_no_place_fails_before_the_run(void **state) {
    assert_int_equal(run(PROBE " --headless --dump missing/out.json"), 2);
    assert_contains(text_of("run.err"), "--dump: cannot write missing/out.json: there is no such");
    assert_int_equal(run(PROBE " --frame ."), 2);
    assert_contains(text_of("run.err"), "--frame: cannot write .: it is a folder");
}

static void a_sync_test_passes_a_sound_game_and_changes_no_hash(void **state) {
    uint64_t expected = hash_after("--steps 100");
    assert_int_equal(hash_after("--steps 100 --sync-test 8"), expected);
}

static void a_sync_test_exits_1_on_state_in_a_static(void **state) {
    assert_int_equal(run(PROBE " --headless --steps 100 --sync-test 8 --report -- leak"), 1);
    assert_contains(text_of("run.err"), "--sync-test failed with seed 1");
    assert_contains(text_of("run.err"), "leaked");
    assert_in_range(reported("\"steps\": "), 1, 9);
}

static void a_signal_quits_cleanly_with_the_outputs(void **state) {
    const int signals[] = {SIGINT, SIGTERM};
    for (int i = 0; i < TW_COUNT(signals); i++) {
        (void)remove("out.json");
        pid_t probe = start("run", PROBE " --headless --dump out.json --report -- ready");
        await(strstr(text_of("run.out"), "ready"));
        kill(probe, signals[i]);
        kill(probe, signals[i]);
        assert_int_equal(finish(probe), 0);
        assert_contains(text_of("run.out"), "exit hook");
        assert_true(reported("\"steps\": ") >= 1);
        assert_contains(text_of("out.json"), "Tally");
    }
}

static void a_later_signal_ends_a_game_that_is_stuck(void **state) {
    pid_t probe = start("probe", PROBE " --headless -- talk stick");
    await(probe_says("step=") == 6);
    pause_for(0.5);
    kill(probe, SIGINT);
    pause_for(3);
    kill(probe, SIGINT);
    assert_int_equal(finish(probe), 128 + SIGINT);
}

#ifdef __linux__
static void a_full_disk_is_an_error_that_names_the_flag(void **state) {
    assert_int_equal(run(PROBE " --steps 0 --dump /dev/full"), 2);
    assert_contains(text_of("run.err"), "--dump: cannot write /dev/full: No space left");
    assert_int_equal(run(PROBE " --steps 0 --report >/dev/full"), 2);
    assert_contains(text_of("run.err"), "--report: cannot write");
}

static void with_no_display_it_says_how_to_run_without_one(void **state) {
    assert_int_equal(run(PROBE " --report"), 2);
    assert_contains(text_of("run.err"), "no display");
    assert_contains(text_of("run.err"), "--headless");
}
#endif

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

static void the_report_names_the_state(void **state) {
    assert_int_equal(run(PROBE " --headless --steps 1 --report -- states"), 0);
    assert_contains(last_line_of("run.out"), ", \"state\": \"Playing\", ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_bad_flag_or_value_exits_2_and_is_named),
        TEST(help_lists_every_flag_and_runs_nothing),
        TEST(the_report_is_the_last_line_after_the_exit_hook),
        TEST(the_hash_is_the_same_at_every_frame_rate),
        TEST(frames_too_far_apart_report_dropped_time),
        TEST(the_seed_is_1_unless_it_is_given),
        TEST(what_follows_two_dashes_is_the_games),
        TEST(a_frame_with_nothing_to_run_is_step_0_and_needs_no_display),
        TEST(a_headless_picture_of_any_size_changes_no_hash),
        TEST(only_a_picture_needs_a_gpu),
        TEST(a_dump_holds_the_last_state),
        TEST(an_output_with_no_place_fails_before_the_run),
        TEST(a_sync_test_passes_a_sound_game_and_changes_no_hash),
        TEST(a_sync_test_exits_1_on_state_in_a_static),
        TEST(a_signal_quits_cleanly_with_the_outputs),
        TEST(a_later_signal_ends_a_game_that_is_stuck),
#ifdef __linux__
        TEST(a_full_disk_is_an_error_that_names_the_flag),
        TEST(with_no_display_it_says_how_to_run_without_one),
        TEST(the_report_names_the_state),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
