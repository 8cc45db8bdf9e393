// What a slot's game had asked of the outside world is back when another run loads it.
#define _XOPEN_SOURCE 700
#include "sim/save/disk.h"

static struct {
    int left, joined;
    bool text_input, motion_sensors;
} seen;

static void enter_arena(tw_world *world) {
    tw_set_max_players(4);
    tw_set_time_scale(0.5);
    tw_set_runs_while_hidden(true);
    tw_set_text_input(true);
    tw_set_motion_sensors(true);
}

static void enter_menu(tw_world *world) {
    tw_set_max_players(1);
}

static void watch_players(tw_world *world) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        seen.left += tw_player(player).left;
        seen.joined += tw_player(player).joined;
    }
    if (tw_key_pressed(TW_KEY_Q)) {
        tw_save("a");
        tw_change_state("Title");
    }
    if (tw_key_pressed(TW_KEY_N))
        tw_change_state("Playing");
}

static void serve(const tw_game *game, tw_value request) {
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    const tw_motion_sensors_request *sensors = tw_value_as(request, tw_motion_sensors_request);
    seen.text_input = text ? text->on : seen.text_input;
    seen.motion_sensors = sensors ? sensors->on : seen.motion_sensors;
}

TW_SCENE(Arena, .enter = enter_arena);
TW_SCENE(Menu, .enter = enter_menu);
TW_STATE(Playing, .scene = "Arena");
TW_STATE(Title, .scene = "Menu");

static tw_game *start_with(void (*enter)(tw_world *)) {
    static const tw_system systems[] = {{.name = "watch_players", .run = watch_players}, {0}};
    memset(&seen, 0, sizeof seen);
    tw_game *game =
        start((tw_game_desc){.state = "Title", .enter = enter, .systems = systems, .serve = serve});
    tw_game_step(game);
    return game;
}

/// The keyboard is device 0.
static void tap(tw_game *game, uint64_t device, tw_control control) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_CONTROL,
                                             .device = device,
                                             .control = control,
                                             .value = (float)is_down});
        tw_game_step(game);
    }
}

static int player_of(tw_game *game, uint64_t pad) {
    tw_game_post(game,
                 &(tw_input_event){
                     .kind = TW_INPUT_CONTROL, .device = pad, .control = TW_PAD_SOUTH, .value = 1});
    tw_game_step(game);
    int found = -1;
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        found = tw_pressed(player, "jump") ? player : found;
    tap(game, pad, TW_PAD_SOUTH);
    return found;
}

/// One plays on the keyboard and two on pads; then they save and go to the title.
static void play_with_three(void (*enter)(tw_world *)) {
    tw_game *game = start_with(enter);
    tap(game, 0, TW_KEY_N);
    tap(game, 0, TW_KEY_SPACE);
    assert_int_equal(player_of(game, 11), 1);
    assert_int_equal(player_of(game, 12), 2);
    tap(game, 0, TW_KEY_Q);
    assert_int_equal(tw_player_count(), 1);
    tw_game_destroy(game);
}

static void every_player_is_still_there_and_pads_go_to_those_who_had_them(void **state) {
    play_with_three(NULL);
    tw_game *game = start_with(NULL);
    assert_int_equal(player_of(game, 21), 0); // It chooses "Continue".
    load(game, "a");
    run_steps(game, 30);
    assert_int_equal(tw_player_count(), 3);
    assert_int_equal(player_of(game, 21), 1);
    assert_int_equal(player_of(game, 22), 2);
    assert_true(seen.left == 0 && seen.joined == 0);
    tap(game, 0, TW_KEY_SPACE);
    assert_int_equal(player_of(game, 23), 3);
    tw_game_destroy(game);
}

static void a_player_who_does_not_come_back_can_be_removed(void **state) {
    play_with_three(NULL);
    tw_game *game = start_with(NULL);
    load(game, "a");
    tw_remove_player(1);
    tw_game_step(game);
    assert_true(tw_player(1).left && tw_player(2).is_present);
    tw_game_destroy(game);
}

static void the_pace_and_the_devices_are_as_the_slot_had_them(void **state) {
    play_with_three(NULL);
    tw_game *game = start_with(NULL);
    assert_true(tw_game_save(game, "title", NULL));
    const tw_settings *settings = tw_game_settings(game);
    load(game, "a");
    assert_true(settings->time_scale == 0.5 && settings->runs_while_hidden);
    assert_true(seen.text_input && seen.motion_sensors);
    load(game, "title");
    assert_true(settings->time_scale == 1 && !settings->runs_while_hidden);
    assert_true(!seen.text_input && !seen.motion_sensors);
    tw_game_destroy(game);
}

static void apply_options(tw_world *world) {
    tw_set_time_scale(2);
    tw_set_runs_while_hidden(false);
}

static void a_pace_that_the_game_starts_with_is_the_players_and_no_slots(void **state) {
    play_with_three(apply_options);
    tw_game *game = start_with(apply_options);
    load(game, "a");
    const tw_settings *settings = tw_game_settings(game);
    assert_true(settings->time_scale == 2 && !settings->runs_while_hidden);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_player_is_still_there_and_pads_go_to_those_who_had_them),
        TEST(a_player_who_does_not_come_back_can_be_removed),
        TEST(the_pace_and_the_devices_are_as_the_slot_had_them),
        TEST(a_pace_that_the_game_starts_with_is_the_players_and_no_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
