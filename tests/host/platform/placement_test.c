// Where the default window opens, on displays that players have.
#include "host/platform/placement.h"
#include "support/test.h"

/// The frame is that of Windows 10 and 11: 31 above the inside, and 8 on the other sides, at 100%.
static SDL_Rect place_and_check(tw_placement_desc desc) {
    SDL_Rect inside = tw_place_window(&desc), room = desc.room;
    int title_bar = (int)(31 * desc.density + 0.5f), border = (int)(8 * desc.density);
    assert_true(inside.y - title_bar >= room.y);
    assert_true(inside.x - border >= room.x);
    assert_true(inside.x + inside.w + border <= room.x + room.w);
    assert_true(inside.y + inside.h + border <= room.y + room.h);
    assert_near((double)inside.w / inside.h, (double)desc.width / desc.height, 0.01);
    return inside;
}

static SDL_Rect place_720p(float density, SDL_Rect room) {
    return place_and_check((tw_placement_desc){1280, 720, .density = density, .room = room});
}

static void a_window_with_room_to_spare_keeps_its_size_in_the_middle(void **state) {
    SDL_Rect window = place_720p(1, (SDL_Rect){0, 0, 1920, 1032});
    assert_int_equal(window.w, 1280);
    assert_int_equal(window.h, 720);
    assert_int_equal(window.x, 320);
    assert_int_equal(place_720p(2, (SDL_Rect){0, 0, 3840, 2064}).w, 2560);
}

static void the_title_bar_is_on_a_small_or_dense_display(void **state) {
    assert_in_range(place_720p(1, (SDL_Rect){0, 0, 1366, 768 - 40}).h, 660, 689);
    assert_in_range(place_720p(1, (SDL_Rect){0, 0, 1366, 768 - 48}).h, 660, 681);
    assert_in_range(place_720p(1.5f, (SDL_Rect){0, 0, 1920, 1080 - 72}).h, 920, 949);
    place_720p(1.25f, (SDL_Rect){0, 0, 1080, 1920});
}

static void a_task_bar_above_or_beside_is_left_clear(void **state) {
    place_720p(1, (SDL_Rect){0, 40, 1366, 728});
    place_720p(1, (SDL_Rect){-1304, -200, 1304, 768});
}

static void a_game_that_scales_by_whole_numbers_gets_no_bars(void **state) {
    tw_placement_desc desc = {1280, 720, 180, 1, {0, 0, 1366, 728}};
    assert_int_equal(place_and_check(desc).w, 960);
    assert_int_equal(place_and_check(desc).h, 540);
    desc.unit_height = 720; // Even a scale of 1 is too much.
    assert_in_range(place_and_check(desc).h, 660, 689);
}

static void a_display_smaller_than_a_frame_still_gets_a_window(void **state) {
    SDL_Rect window = tw_place_window(&(tw_placement_desc){1280, 720, 0, 1, {0, 0, 10, 10}});
    assert_true(window.w > 0 && window.h > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_with_room_to_spare_keeps_its_size_in_the_middle),
        cmocka_unit_test(the_title_bar_is_on_a_small_or_dense_display),
        cmocka_unit_test(a_task_bar_above_or_beside_is_left_clear),
        cmocka_unit_test(a_game_that_scales_by_whole_numbers_gets_no_bars),
        cmocka_unit_test(a_display_smaller_than_a_frame_still_gets_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
