// Input through a whole game: frames, snapshots and requests.
#include "support/test.h"
#include <tickwork/game.h>

#define SECOND INT64_C(1000000000)

typedef struct seen_so_far {
    int presses, releases, held_steps, rumbles;
    tw_rumble_request rumble;
} seen_so_far;
static seen_so_far seen;

static void watch(tw_world *world) {
    seen.presses += tw_pressed(0, "jump");
    seen.releases += tw_released(0, "jump");
    seen.held_steps += tw_held(0, "jump");
    if (tw_pressed(0, "fire"))
        tw_rumble(0, 1, 0.5f, 0.25f);
    if (tw_key_pressed(TW_KEY_F2))
        tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
}

static void serve(const tw_game *game, tw_value request) {
    const tw_rumble_request *rumble = tw_value_as(request, tw_rumble_request);
    if (rumble) {
        seen.rumble = *rumble;
        seen.rumbles++;
    }
}

static tw_game *make_game(void) {
    static const tw_system systems[] = {{.name = "watch", .run = watch}, {0}};
    static const tw_scene_desc scene = {.systems = systems};
    seen = (seen_so_far){0};
    return tw_game_create(&(tw_game_desc){.scene = &scene, .serve = serve}, NULL, NULL);
}

static void set_key(tw_game *game, tw_control key, bool is_down) {
    tw_game_post(game,
                 &(tw_input_event){.kind = TW_INPUT_CONTROL, .control = key, .value = is_down});
}

static void run_frame(tw_game *game, int64_t now_ns) {
    for (int due = tw_game_begin_frame(game, now_ns); due > 0; due--)
        tw_game_step(game);
}

static void assert_100_taps_are_seen(int frames_per_second, int changes_per_second) {
    tw_game *game = make_game();
    int changes = 0;
    for (int frame = 0; frame <= 15 * frames_per_second; frame++) {
        for (; changes < 200 && changes * frames_per_second <= frame * changes_per_second;
             changes++)
            set_key(game, TW_KEY_SPACE, changes % 2 == 0);
        run_frame(game, frame * SECOND / frames_per_second);
    }
    assert_int_equal(seen.presses, 100);
    assert_int_equal(seen.releases, 100);
    tw_game_destroy(game);
}

static void steps_see_100_taps_as_100_presses_at_240_and_at_20_fps(void **state) {
    const int changes_per_second[] = {16, 90, 1000};
    for (int i = 0; i < TW_COUNT(changes_per_second); i++) {
        assert_100_taps_are_seen(240, changes_per_second[i]);
        assert_100_taps_are_seen(20, changes_per_second[i]);
    }
}

static void a_tap_in_frames_that_run_no_step_reaches_the_next_step(void **state) {
    tw_game *game = make_game();
    run_frame(game, 0);
    set_key(game, TW_KEY_SPACE, true);
    run_frame(game, 2 * SECOND / 1000);
    set_key(game, TW_KEY_SPACE, false);
    run_frame(game, 9 * SECOND / 1000);
    for (int i = 0; i < 2; i++) {
        tw_game_step(game);
        assert_true(seen.presses == 1 && seen.releases == 1 && seen.held_steps == 0);
    }
    tw_game_destroy(game);
}

static void a_held_key_is_in_the_snapshot_but_does_not_stick_after_a_restore(void **state) {
    tw_game *game = make_game(), *idle = make_game();
    set_key(game, TW_KEY_SPACE, true);
    tw_game_step(game);
    tw_game_step(idle);
    uint64_t holding = tw_game_hash(game);
    assert_int_not_equal(holding, tw_game_hash(idle));

    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(game, snapshot);
    set_key(game, TW_KEY_SPACE, false);
    tw_game_step(game);
    tw_game_restore(game, snapshot);
    assert_int_equal(tw_game_hash(game), holding);

    seen = (seen_so_far){0};
    tw_game_step(game);
    tw_game_step(game);
    assert_true(seen.releases == 1 && seen.held_steps == 0);
    tw_snapshot_destroy(snapshot);
    tw_game_destroy(game);
    tw_game_destroy(idle);
}

static void a_step_can_rebind_and_the_host_is_asked_to_rumble(void **state) {
    tw_game *game = make_game();
    set_key(game, TW_KEY_F2, true);
    set_key(game, TW_KEY_X, true);
    tw_game_step(game);
    set_key(game, TW_KEY_K, true);
    tw_game_step(game);
    assert_int_equal(seen.presses, 1);
    assert_int_equal(seen.rumbles, 1);
    assert_true(seen.rumble.heavy == 1 && seen.rumble.light == 0.5f &&
                seen.rumble.seconds == 0.25f);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_see_100_taps_as_100_presses_at_240_and_at_20_fps),
        cmocka_unit_test(a_tap_in_frames_that_run_no_step_reaches_the_next_step),
        cmocka_unit_test(a_held_key_is_in_the_snapshot_but_does_not_stick_after_a_restore),
        cmocka_unit_test(a_step_can_rebind_and_the_host_is_asked_to_rumble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
