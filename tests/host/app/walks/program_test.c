// `--walk` in a real program, with no display.
#define _POSIX_C_SOURCE 200809L
#include "files.h"
#include <signal.h>
#include <sys/stat.h>
#include <tickwork/formats.h>

#define NO_GPU "env TICKWORK_RENDERER=gpu SDL_GPU_DRIVER=none SDL_VIDEO_DRIVER=none "

static int walk(const char *text, const char *flags) {
    write_file("a.walk", text);
    return run(QUEST " --headless --walk a.walk %s", flags);
}

static void assert_said(const char *part) {
    assert_contains(text_of("run.err"), part);
}

static void a_walk_ends_the_run_at_its_last_step(void **state) {
    assert_int_equal(walk("start Title\nclick \"Play\"\nwait 5", "--report --sync-test 3"), 0);
    assert_contains(last_line_of("run.out"), "\"steps\": 7,");
    assert_contains(last_line_of("run.out"), "\"state\": \"Playing\"");
    assert_string_equal(text_of("run.err"), "");
    assert_int_equal(walk("expect step 0", "--report --fps 7"), 0);
    assert_contains(last_line_of("run.out"), "\"steps\": 0,");
}

static void flags_override_the_walk(void **state) {
    assert_int_equal(walk("seed 7\nwait 9", "--steps 4 --report --dump out.json"), 0);
    assert_contains(last_line_of("run.out"), "\"steps\": 4,");
    assert_said("a.walk:2: step 4: the run stopped before the walk ended");
    assert_contains(text_of("out.json"), "\"seed\": 7,");
    assert_int_equal(walk("seed 7\nwait 9", "--steps 20 --seed 8 --report --dump out.json"), 0);
    assert_contains(last_line_of("run.out"), "\"steps\": 20,");
    assert_contains(text_of("out.json"), "\"seed\": 8,");
    assert_int_equal(walk("arguments digit\nwait 1\nexpect Progress.score == 8", ""), 0);
    assert_int_equal(walk("arguments digit\nwait 1\nexpect Progress.score == 0", "-- none"), 0);
}

static void a_failure_gives_the_place_the_values_and_a_picture(void **state) {
    assert_int_equal(walk("hold right for 5\nexpect player.tw_transform.position.x > 300", ""), 1);
    assert_string_equal(text_of("run.err"),
                        "quest: a.walk:2: step 5: expected player.tw_transform.position.x > 300, "
                        "but it is 110\n  see failures/a/failure.png\n");
    tw_pixels picture;
    assert_true(tw_png_read("failures/a/failure.png", &picture, NULL));
    // The player is 16 wide, and the picture is at four times the size.
    const uint8_t *row = picture.rgba + (size_t)4 * 1280 * 360;
    assert_true(row[(size_t)4 * 4 * 117] > 200 && row[(size_t)4 * 4 * 101] == 0);
    tw_pixels_free(&picture);
}

static void a_walk_with_no_frame_needs_no_gpu(void **state) {
    write_file("a.walk", "expect text \"Score 0\"");
    assert_int_equal(run(NO_GPU QUEST " --headless --walk a.walk"), 0);
    write_file("a.walk", "expect text \"Score 1\"");
    assert_int_equal(run(NO_GPU QUEST " --headless --walk a.walk"), 1);
    assert_false(exists("failures"));
    write_file("a.walk", "frame a");
    assert_int_equal(run(NO_GPU QUEST " --headless --walk a.walk"), 2);
}

static void a_mistake_or_a_missing_file_exits_with_2(void **state) {
    assert_int_equal(walk("wait 1\npress jmup", ""), 2);
    assert_said("a.walk:2: there is no action \"jmup\"; the nearest is \"jump\"");
    assert_int_equal(walk("wait 1\nclick \"Mop\"", ""), 2);
    assert_said("a.walk:2: step 1: there is no widget \"Mop\"; the nearest is \"Map\"");
    assert_int_equal(run(QUEST " --headless --walk none.walk"), 2);
    assert_said("none.walk");
    assert_int_equal(run(QUEST " --headless --walk ."), 2);
}

static void any_logged_error_fails_a_walk(void **state) {
    assert_int_equal(walk("key E", ""), 1);
    assert_said("a.walk:1: step 1: the game logged an error: the bridge is out");
    assert_int_equal(walk("wait 1", "-- exit"), 1);
    assert_said("the game logged an error as it ended: the door is stuck");
    assert_int_equal(walk("wait 1\nframe a", "--update -- image"), 1);
    assert_said("lost.png");
    assert_false(exists("frames/a.png"));
}

static void a_walk_that_is_cut_short_does_not_pass(void **state) {
    assert_int_equal(walk("hold key Q\nwait 5", ""), 1);
    assert_said("the game quit before the walk ended");
    assert_int_equal(walk("key Q\nexpect quit", ""), 0);

    write_file("a.walk", "frame a\nwait 100000000\nwait 100000000");
    pid_t quest = start("run", QUEST " --headless --walk a.walk --update");
    await(exists("frames/a.png"));
    kill(quest, SIGTERM);
    assert_int_equal(finish(quest), 1);
    assert_said("the run stopped before the walk ended");
}

static void edits_reach_a_replay(void **state) {
    assert_int_equal(walk("wait 2\nset Hero.motto \"Onward\"\nwait 2", "--record a.replay"), 0);
    assert_int_equal(run(QUEST " --headless --replay a.replay --dump out.json"), 0);
    assert_contains(text_of("out.json"), "Onward");
}

// ---- Frames ------------------------------------------------------------------------------------

static void a_missing_recording_says_how_to_make_it(void **state) {
    assert_int_equal(mkdir("Zoë 写", 0700), 0);
    write_file("Zoë 写/é.walk", "frame début");
    assert_int_equal(run(QUEST " --headless --walk 'Zoë 写/é.walk'"), 1);
    assert_said("to make Zoë 写/frames/début.png, run the walk with --update");
    assert_int_equal(run(QUEST " --headless --walk 'Zoë 写/é.walk' --update"), 0);
    assert_true(exists("Zoë 写/frames/début.png"));
    assert_int_equal(run(QUEST " --headless --walk 'Zoë 写/é.walk' --size 500x100"), 0);
}

static ino_t file_number(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_ino;
}

static void updating_replaces_only_what_fails(void **state) {
    const char *text = "wait 1\nframe loose tolerance 0.1%\nframe strict exact";
    assert_int_equal(walk(text, "--update"), 0);
    ino_t loose = file_number("frames/loose.png"), strict = file_number("frames/strict.png");
    assert_int_equal(walk(text, "--update -- digit"), 0);
    assert_true(file_number("frames/loose.png") == loose);
    assert_true(file_number("frames/strict.png") != strict);
    assert_int_equal(walk(text, "-- digit"), 0);

    write_file("frames/loose.png", "not a picture");
    assert_int_equal(walk(text, ""), 2);
    assert_said("--update records it again");
    assert_int_equal(walk(text, "--update"), 0);
}

static void a_name_that_comes_twice_is_recorded_once(void **state) {
    assert_int_equal(walk("frame a\nwait 5\nframe a", "--update"), 0);
    assert_int_equal(walk("frame a\nhold right for 5\nframe a", "--update"), 1);
    assert_said("a.walk:3: step 5: frame a differs");
}

static int with_fault(const char *fault, const char *options) {
    char text[128], flags[128];
    (void)snprintf(text, sizeof text, "wait 1\nframe a %s", options);
    (void)snprintf(flags, sizeof flags, "--artifacts out/deep -- %s", fault);
    return walk(text, flags);
}

static void another_tone_map_is_caught_by_default(void **state) {
    assert_int_equal(walk("wait 1\nframe a", "--update"), 0);
    assert_int_equal(with_fault("none", "exact"), 0);
    assert_false(exists("out/deep/a.actual.png"));
    assert_int_equal(with_fault("tone", ""), 1);
    assert_said("frame a differs: 256 of 57600 pixels are off by more than 3, and 0 may be");
    assert_true(exists("out/deep/a.expected.png") && exists("out/deep/a.actual.png") &&
                exists("out/deep/a.difference.png") && exists("out/deep/failure.png"));
}

static void a_sprite_one_pixel_off_is_caught_by_default(void **state) {
    assert_int_equal(walk("wait 1\nframe a", "--update"), 0);
    assert_int_equal(with_fault("pixel", "tolerance 0.1%"), 0);
    assert_int_equal(with_fault("pixel", ""), 1);
    // A plain square of 16 loses its left column and gains one on the right.
    assert_said("32 of 57600 pixels");
    assert_said("the first is at (92, 82)");
    assert_int_equal(with_fault("pixel", "area 60 60 100 60"), 1);
}

static void a_wrong_digit_is_caught_by_default_at_any_size(void **state) {
    assert_int_equal(walk("wait 1\nframe a", "--update"), 0);
    assert_int_equal(with_fault("digit", ""), 1);
    assert_int_equal(with_fault("digit", "area 0 0 80 20"), 1);
    assert_int_equal(with_fault("digit", "area 0 20 320 160 exact"), 0);
    assert_int_equal(walk("wait 1\nframe a size 1280x720", "--update"), 0);
    assert_int_equal(with_fault("digit", "size 1280x720"), 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_walk_ends_the_run_at_its_last_step),
        TEST(flags_override_the_walk),
        TEST(a_failure_gives_the_place_the_values_and_a_picture),
        TEST(a_walk_with_no_frame_needs_no_gpu),
        TEST(a_mistake_or_a_missing_file_exits_with_2),
        TEST(any_logged_error_fails_a_walk),
        TEST(a_walk_that_is_cut_short_does_not_pass),
        TEST(edits_reach_a_replay),
        TEST(a_missing_recording_says_how_to_make_it),
        TEST(updating_replaces_only_what_fails),
        TEST(a_name_that_comes_twice_is_recorded_once),
        TEST(another_tone_map_is_caught_by_default),
        TEST(a_sprite_one_pixel_off_is_caught_by_default),
        TEST(a_wrong_digit_is_caught_by_default_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
