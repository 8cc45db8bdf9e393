// Comparing pictures, and what a `frame` statement asks its host for.
#include "walks.h"

static const tw_scene_desc empty;

/// Of 100 by 100 pixels, the first `count` are off by `levels` in one channel.
static bool matches(tw_frame_check check, int count, int channel, int levels, tw_failure *failure) {
    tw_pixels expected = tw_pixels_make(100, 100), actual = tw_pixels_make(100, 100), difference;
    for (int i = 0; i < count; i++)
        actual.rgba[4 * i + channel] = (uint8_t)levels;
    bool is_match = tw_frame_matches(&check, &expected, &actual, &difference, failure);
    assert_int_equal(tw_frame_matches(&check, &actual, &expected, NULL, NULL), is_match);
    assert_int_equal(difference.rgba == NULL, is_match);
    if (difference.rgba && check.area.x == 0) {
        assert_memory_equal(difference.rgba + 4 * (size_t)(count - 1), "\xff\0\0\xff", 4);
        assert_memory_equal(difference.rgba + 4 * (size_t)count, "\0\0\0\xff", 4);
    }
    tw_pixels_free(&expected);
    tw_pixels_free(&actual);
    tw_pixels_free(&difference);
    return is_match;
}

static tw_walk_status keep_check(void *user, tw_game *game, const tw_frame_check *check,
                                 tw_failure *failure) {
    *(tw_frame_check *)user = *check;
    return TW_WALK_PASSED;
}

/// What the walk's last frame asks for, in a game of 100 by 100.
static tw_frame_check check_of(const char *text) {
    tw_game_desc desc = {.scene = &empty, .screen = {.width = 100, .height = 100}};
    tw_frame_check check = {0};
    tw_walk *walk = tw_walk_create(
        &(tw_walk_desc){"a.walk", text, strlen(text), &desc, keep_check, &check}, NULL);
    assert_true(walk && tw_walk_has_frames(walk));
    tw_game *game = make_game(desc, 1);
    while (tw_walk_advance(walk, game, NULL) == TW_WALK_RUNNING)
        tw_game_step(game);
    tw_game_destroy(game);
    tw_walk_destroy(walk);
    return check;
}

static void by_default_no_pixel_may_be_off_by_over_3(void **state) {
    tw_frame_check usual = check_of("frame a");
    tw_failure failure;
    for (int channel = 0; channel < 4; channel++) {
        assert_true(matches(usual, 10000, channel, 3, NULL));
        assert_false(matches(usual, 1, channel, 4, &failure));
    }
    assert_string_equal(failure.text, "1 of 10000 pixels are off by more than 3, and 0 may be; "
                                      "the first is at (0, 0), and the worst is off by 4");
}

static void a_frame_sets_its_own_tolerance(void **state) {
    assert_true(matches(check_of("frame a exact"), 0, 0, 0, NULL));
    assert_false(matches(check_of("frame a exact"), 1, 0, 1, NULL));
    assert_true(matches(check_of("frame a tolerance 0.1%"), 10, 0, 255, NULL));
    assert_false(matches(check_of("frame a tolerance 0.1%"), 11, 0, 4, NULL));
    assert_true(matches(check_of("frame a tolerance 8"), 999, 0, 8, NULL));
    assert_true(matches(check_of("frame a tolerance 8 0.57 %"), 57, 0, 9, NULL));
    assert_false(matches(check_of("frame a tolerance 8 0.57%"), 58, 0, 9, NULL));
}

static void only_the_area_counts(void **state) {
    tw_frame_check check = check_of("frame a area 10 0 5 5");
    assert_true(matches(check, 10, 0, 255, NULL));
    assert_false(matches(check, 11, 0, 255, NULL));
    ends_in((tw_game_desc){.scene = &empty}, TW_WALK_INVALID,
            (bad_walk){"frame a area 300 0 21 1", "outside the frame, which is 320x180"});
}

static void a_frame_is_as_large_as_the_logical_screen_unless_it_says(void **state) {
    assert_int_equal(check_of("frame a").width, 100);
    assert_int_equal(check_of("viewport 150 100\nwait 1\nframe a").width, 150);
    assert_int_equal(check_of("frame a size 640x360").height, 360);
    assert_false(check_of("frame a\nframe b").is_repeat);
    assert_true(check_of("frame a\nframe b\nframe a").is_repeat);
}

static void pictures_of_two_sizes_never_match(void **state) {
    tw_pixels wide = tw_pixels_make(4, 2), tall = tw_pixels_make(2, 4);
    tw_failure failure;
    assert_false(tw_frame_matches(&(tw_frame_check){.percent = 100}, &wide, &tall, NULL, &failure));
    assert_string_equal(failure.text, "the recording is 4x2, but the frame is 2x4");
    tw_pixels_free(&wide);
    tw_pixels_free(&tall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_no_pixel_may_be_off_by_over_3),
        cmocka_unit_test(a_frame_sets_its_own_tolerance),
        cmocka_unit_test(only_the_area_counts),
        cmocka_unit_test(a_frame_is_as_large_as_the_logical_screen_unless_it_says),
        cmocka_unit_test(pictures_of_two_sizes_never_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
