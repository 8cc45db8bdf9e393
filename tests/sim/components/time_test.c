#include "rig.h"

static int rings, last_key;

static void hear(tw_world *world) {
    TW_READ(world, tw_timer_rang, rang) {
        rings++;
        last_key = rang->key;
    }
}

static void spawn_timer(tw_world *world) {
    it = tw_spawn(world, TW(tw_timer, .seconds = 0.5f, .key = 7), TW(tw_age));
    other = tw_spawn(world, TW(tw_lifetime, .seconds = 0.5f));
}

static void expect_thirty_steps(void) {
    steps(29);
    assert_non_null(the(tw_timer));
    assert_true(tw_is_alive(world_now(), other));
    steps(1);
    assert_null(the(tw_timer));
    assert_false(tw_is_alive(world_now(), other));
    assert_int_equal(the(tw_age)->steps, 30);
}

static void half_a_second_is_thirty_steps_at_any_uptime(void **state) {
    const uint64_t day = UINT64_C(60) * 86400;
    const uint64_t starts[] = {0, day, 30 * day};
    for (int i = 0; i < TW_COUNT(starts); i++) {
        start(spawn_timer, NULL);
        tw_game_destroy(scene.game);
        scene.game = tw_game_create(&(tw_game_desc){.scene = &scene.desc},
                                    &(tw_run_desc){.first_step = starts[i]}, NULL);
        expect_thirty_steps();
        step(spawn_timer);
        expect_thirty_steps();
    }
}

static void spawn_repeating(tw_world *world) {
    it = tw_spawn(world, TW(tw_timer, .seconds = 0.1f, .repeats = true, .key = 7));
    tw_spawn(world, TW(tw_timer, .seconds = 0.1f, .paused = true));
}

static void a_repeating_timer_rings_once_in_each_period(void **state) {
    start(spawn_repeating, NULL);
    rings = 0;
    for (int i = 0; i < 61; i++)
        step(hear);
    assert_int_equal(rings, 10);
    assert_int_equal(last_key, 7);
}

static void pause_scene(tw_world *world) {
    tw_set_paused(world, true);
}

static void nothing_ages_while_paused(void **state) {
    start(spawn_timer, NULL);
    step(pause_scene);
    steps(100);
    assert_int_equal(the(tw_age)->steps, 1);
}

static void spawn_strays(tw_world *world) {
    it = tw_spawn(world, TW(tw_transform, .position = {-100.5f, 90}),
                  TW(tw_velocity, .linear = {60, 0}), TW(tw_remove_off_screen, .margin = 10));
    other = tw_spawn(world, TW(tw_transform, .position = {0, -50}),
                     TW(tw_remove_off_screen, .grace = 1));
}

static void off_screen_removal_waits_to_be_seen_or_for_its_grace(void **state) {
    start(spawn_strays, NULL);
    steps(59);
    assert_true(tw_is_alive(world_now(), other));
    steps(1);
    assert_false(tw_is_alive(world_now(), other));
    steps(370); // At 329.5, with the edge at 320 + 10.
    assert_true(tw_is_alive(world_now(), it));
    steps(1);
    assert_false(tw_is_alive(world_now(), it));
}

static void spawn_blinker(tw_world *world) {
    it = tw_spawn(world, TW(tw_sprite), TW(tw_blink, .period = 0.1f));
    other = tw_spawn(world, TW(tw_sprite), TW(tw_blink, .period = 0.1f, .seconds = 4.0f / 60));
}

static void drop_blink(tw_world *world) {
    tw_drop(world, it, tw_blink);
}

static void a_blink_leaves_its_sprite_visible(void **state) {
    start(spawn_blinker, NULL);
    char seen[11] = "", timed[11] = "";
    for (int i = 0; i < 10; i++, steps(1)) {
        seen[i] = the(tw_sprite)->hidden ? '.' : '#';
        timed[i] = tw_get(world_now(), other, tw_sprite)->hidden ? '.' : '#';
    }
    assert_string_equal(seen, "###...###.");
    assert_string_equal(timed, "###.######");
    assert_true(the(tw_sprite)->hidden);
    step(drop_blink);
    assert_false(the(tw_sprite)->hidden);
}

typedef struct {
    int points;
} Coin;
TW_COMPONENT(Coin, points);

static tw_entity coin(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given, TW(Coin));
}
TW_PREFAB(Coin, coin);

static void spawn_mint(tw_world *world) {
    it = tw_spawn(world, TW(tw_transform, .position = {100, 0}),
                  TW(tw_spawner, .prefab = tw_prefab("Coin"), .interval = 0.5f,
                     .area = {0, 10, 5, 5}, .max_alive = 2, .total = 3,
                     .with = tw_any_make(TW(Coin, 5))));
}

static void take_coins(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const Coin, worth), (const tw_transform, at)) {
        assert_int_equal(worth->points, 5);
        assert_true(tw_rect_contains(tw_xywh(100, 10, 5, 5), at->position));
        tw_remove(world, entity);
    }
}

static void a_spawner_keeps_its_interval_area_and_limits(void **state) {
    start(spawn_mint, NULL);
    steps(29);
    assert_int_equal(tw_count(world_now(), Coin), 0);
    steps(1);
    assert_int_equal(tw_count(world_now(), Coin), 1);
    steps(200);
    assert_int_equal(tw_count(world_now(), Coin), 2);
    step(take_coins);
    steps(200);
    assert_int_equal(tw_count(world_now(), Coin), 1);
}

TW_SPLASH(Logo, .image = "grey", .text = "Hello", .seconds = 1, .next = "Title");
TW_SCENE(Empty, .enter = NULL);
TW_STATE(Title, .scene = "Empty");

static void start_splash(void) {
    static const tw_host host = {.load_image = load_test_image};
    end_scene(NULL);
    scene.game = tw_game_create(&(tw_game_desc){.state = "Logo", .log = keep_in(&scene.log)},
                                &(tw_run_desc){.host = &host}, NULL);
}

static void a_splash_fades_in_and_out_and_moves_on(void **state) {
    start_splash();
    const float opacities[] = {0.5f, 1, 1, 0.5f}; // At each fifth of a second.
    for (int i = 0; i < TW_COUNT(opacities); i++) {
        steps(12);
        assert_near(quad_at(draw_at(1), 0).color.a, opacities[i], 0.01);
    }
    steps(11);
    assert_string_equal(tw_game_state(scene.game), "Logo");
    steps(1);
    assert_string_equal(tw_game_state(scene.game), "Title");
}

static void any_press_skips_a_splash(void **state) {
    const tw_input_event presses[] = {
        {.kind = TW_INPUT_CONTROL, .control = TW_KEY_Q, .value = 1},
        {.kind = TW_INPUT_CONTROL, .control = TW_MOUSE_RIGHT, .value = 1},
        {.kind = TW_INPUT_CONTROL, .control = TW_PAD_NORTH, .value = 1},
        {.kind = TW_INPUT_ACTION, .action = "confirm", .value = 1},
        {.kind = TW_INPUT_FINGER_DOWN},
    };
    for (int i = 0; i < TW_COUNT(presses); i++) {
        start_splash();
        tw_game_post(scene.game, &presses[i]);
        steps(2);
        assert_string_equal(tw_game_state(scene.game), "Title");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(half_a_second_is_thirty_steps_at_any_uptime),
        clean_test(a_repeating_timer_rings_once_in_each_period),
        clean_test(nothing_ages_while_paused),
        clean_test(off_screen_removal_waits_to_be_seen_or_for_its_grace),
        clean_test(a_blink_leaves_its_sprite_visible),
        clean_test(a_spawner_keeps_its_interval_area_and_limits),
        clean_test(a_splash_fades_in_and_out_and_moves_on),
        clean_test(any_press_skips_a_splash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
