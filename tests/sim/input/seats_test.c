// Pads that are unplugged, and who has them when they are back.
#include "sim/input/rig.h"
#include <tickwork/base/random.h>

/// The player who gets a press on this pad, or -1.
static int press_on(uint64_t pad) {
    set_on_pad(pad, TW_PAD_NORTH, 1);
    set_on_pad(pad, TW_PAD_NORTH, 0);
    step();
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_pad_pressed(player, TW_PAD_NORTH))
            return player;
    return -1;
}

static void unplug(uint64_t pad) {
    POST(TW_INPUT_PAD_REMOVED, .device = pad);
    step();
}

/// Each player gets the pad of their own number.
static void seat(int count, int room) {
    tw_set_max_players(room);
    for (int player = 0; player < count; player++)
        assert_int_equal(press_on((uint64_t)player), player);
}

static void every_pad_finds_its_player_whatever_the_order_of_leaving_and_returning(void **state) {
    seat(6, TW_MAX_PLAYERS);
    tw_random random = tw_random_make(7);
    for (int i = 0; i < 2000; i++) {
        int player = tw_random_int(&random, 0, 5), move = tw_random_int(&random, 0, 3);
        if (move == 0)
            assert_int_equal(press_on((uint64_t)player), player);
        else if (move == 1)
            POST(TW_INPUT_PAD_ADDED, .device = (uint64_t)player);
        else
            unplug((uint64_t)player);
    }
}

static void a_pad_returns_to_a_player_who_went_on_with_the_keyboard(void **state) {
    seat(1, 2);
    unplug(0);
    tap(TW_KEY_X);
    POST(TW_INPUT_LEFT_STICK, .device = 0, .xy = {1, 0});
    step();
    assert_true(tw_held(0, "right"));
    assert_int_equal(press_on(0), 0);
    assert_int_equal(tw_player_count(), 1);
}

static void a_pad_whose_seat_was_filled_takes_a_new_one_and_no_other_players(void **state) {
    seat(3, 4);
    unplug(1);
    unplug(2);
    assert_int_equal(press_on(9), 1);
    assert_int_equal(press_on(1), 3);
    unplug(1);
    unplug(9);
    assert_int_equal(press_on(1), 3);
    assert_int_equal(press_on(8), 1);
    assert_int_equal(press_on(9), -1);
    assert_int_equal(press_on(2), 2);
}

static void a_new_pad_leaves_the_seat_of_one_that_is_plugged_in_again(void **state) {
    seat(2, 3);
    unplug(1);
    POST(TW_INPUT_PAD_ADDED, .device = 1);
    assert_int_equal(press_on(9), 2);
    assert_int_equal(press_on(1), 1);
}

static void removing_a_player_or_playing_alone_forgets_a_pad(void **state) {
    seat(3, 3);
    unplug(2);
    tw_remove_player(1);
    tw_remove_player(2);
    assert_int_equal(press_on(2), 1);
    unplug(0);
    tw_set_max_players(1);
    unplug(1);
    tap(TW_KEY_X);
    tw_set_max_players(3);
    assert_int_equal(press_on(0), 1);
    assert_int_equal(press_on(1), 2);
}

static void a_loaded_player_stays_and_gets_the_pad_that_worked_the_title(void **state) {
    assert_int_equal(press_on(5), 0);
    tw_player_state *loaded = tw_input_get_state(this_input())->players;
    loaded[0] = loaded[1] = (tw_player_state){.is_present = true};
    loaded[2] = (tw_player_state){.is_present = true, .has_pad = true};
    tw_input_seat_players(this_input(), 0);
    step();
    assert_int_equal(tw_player_count(), 3);
    assert_int_equal(press_on(5), 2);
    assert_false(tw_player(2).joined);
    unplug(5);
    assert_true(tw_player(2).left && tw_player(1).is_present);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_pad_finds_its_player_whatever_the_order_of_leaving_and_returning),
        RIG_TEST(a_pad_returns_to_a_player_who_went_on_with_the_keyboard),
        RIG_TEST(a_pad_whose_seat_was_filled_takes_a_new_one_and_no_other_players),
        RIG_TEST(a_new_pad_leaves_the_seat_of_one_that_is_plugged_in_again),
        RIG_TEST(removing_a_player_or_playing_alone_forgets_a_pad),
        RIG_TEST(a_loaded_player_stays_and_gets_the_pad_that_worked_the_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
