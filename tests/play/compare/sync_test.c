// What the sync test finds in games that do not repeat, and how it names the cause.
#include "support/game.h"
#include "support/swarm.h"
#include <tickwork/record.h>
#include <tickwork/sound.h>

static kept_log logged;

static void play_at_random(tw_game *game, tw_random *random) {
    static const char *const actions[] = {"left", "right", "left", "right", "back"};
    const char *action = actions[tw_random_int(random, 0, TW_COUNT(actions) - 1)];
    if (tw_random_chance(random, 0.2f))
        post_action(game, action, (float)tw_random_int(random, 0, 1));
}

static void a_sound_game_passes_and_ends_as_it_would_untested(void **state) {
    const int depths[] = {1, 8, 50};
    for (int i = 0; i < TW_COUNT(depths); i++) {
        tw_game *tested = make_game(swarm(), 1);
        tw_game *plain = make_game(swarm(), 1);
        tw_random players[] = {tw_random_make(5), tw_random_make(5)};
        tw_sync_test *test = tw_sync_test_create(tested, depths[i]);
        for (int step = 0; step < 400; step++) {
            play_at_random(tested, &players[0]);
            play_at_random(plain, &players[1]);
            tw_failure failure;
            if (!tw_sync_test_step(test, &failure))
                fail_msg("%s", failure.text);
            tw_game_step(plain);
            assert_int_equal(tw_game_hash(tested), tw_game_hash(plain));
        }
        tw_sync_test_destroy(test);
        tw_game_destroy(tested);
        tw_game_destroy(plain);
    }
}

/// What a sync test says of `system` within 30 steps; "" if it passes.
static tw_failure verdict_on(void (*system)(tw_world *), int depth) {
    const tw_scene_desc scene = {.enter = build_hive, .systems = TW_SYSTEMS(system)};
    tw_game *game = make_game((tw_game_desc){.scene = &scene, .log = keep_in(&logged)}, 1);
    tw_sync_test *test = tw_sync_test_create(game, depth);
    tw_failure failure = {""};
    for (int step = 0; step < 30 && tw_sync_test_step(test, &failure); step++)
        continue;
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
    return failure;
}

static void count_in_a_static(tw_world *world) {
    static int count;
    if (tw_time()->step >= 10)
        tw_single(world, Hive)->honey = ++count;
}

static void spawn_only_once(tw_world *world) {
    static bool has_spawned;
    if (!has_spawned)
        tw_spawn(world, TW(tw_name, "guest"));
    has_spawned = true;
}

static void shine_by_a_static(tw_world *world) {
    static float shine;
    tw_add(world, tw_first(world, Hive), TW(Wings, shine += 0.5f));
}

static void hidden_state_is_named_by_step_place_and_values(void **state) {
    assert_contains(
        verdict_on(count_in_a_static, 8).text,
        "step 10 does not repeat: scene.hive.Hive.honey is 1 the first time, and 2 when run again");
    assert_contains(
        verdict_on(spawn_only_once, 8).text,
        "step 1 does not repeat: scene.guest exists the first time, but not when run again");
    assert_contains(verdict_on(shine_by_a_static, 1).text, "scene.hive.Wings.shine is 0.5");
}

static void fill_a_large_hive(tw_world *world) {
    build_hive(world);
    for (int i = 0; i < 1000; i++)
        tw_spawn(world, TW(tw_transform));
}

static void act_rarely(tw_world *world) {
    static int calls;
    tw_single(world, Hive)->honey += ++calls % 97 == 0;
}

typedef struct {
    double honey;
} Ledger;

static void fill_ledger(const tw_world *world, Ledger *ledger) {
    ledger->honey = tw_single(world, Hive)->honey;
}
TW_CACHE(Ledger, fill_ledger, NULL);

static void forget_to_invalidate(tw_world *world) {
    tw_single(world, Hive)->honey = tw_cache(world, Ledger)->honey + 1;
}

static void invalidate(tw_world *world) {
    forget_to_invalidate(world);
    tw_invalidate(world, Ledger);
}

static void restart(tw_world *world) {
    if (tw_time()->step == 5)
        tw_restart_scene();
}

static void count_the_entries(tw_world *world) {
    static int entries;
    tw_spawn(world, TW(Hive, ++entries));
}

static tw_failure verdict_on_scene(tw_scene_desc scene) {
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    tw_sync_test *test = tw_sync_test_create(game, 8);
    tw_failure failure = {""};
    for (int step = 0; step < 30 && tw_sync_test_step(test, &failure); step++)
        continue;
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
    return failure;
}

static void a_rare_fault_in_a_large_game_is_named_among_its_systems(void **state) {
    tw_scene_desc scene = {.enter = fill_a_large_hive,
                           .systems = TW_SYSTEMS(hatch, act_rarely, fly, gather)};
    assert_contains(verdict_on_scene(scene).text, "starts in \"act_rarely\"");
}

static void a_hook_is_named(void **state) {
    tw_scene_desc scene = {.enter = count_the_entries, .systems = TW_SYSTEMS(restart)};
    assert_contains(verdict_on_scene(scene).text, "starts in \"enter\"");
}

static void a_cache_that_is_rebuilt_wrongly_is_named_with_its_system(void **state) {
    tw_scene_desc scene = {.enter = build_hive,
                           .systems = TW_SYSTEMS(hatch, forget_to_invalidate, fly)};
    assert_contains(verdict_on_scene(scene).text,
                    "starts in \"forget_to_invalidate\", which uses the cache Ledger");
    scene.enter = fill_a_large_hive;
    assert_contains(verdict_on_scene(scene).text,
                    "starts in \"forget_to_invalidate\", which uses the cache Ledger");
    scene.systems = TW_SYSTEMS(hatch, invalidate, fly);
    assert_string_equal(verdict_on_scene(scene).text, "");
}

static uint64_t latest_step;

/// Goes wrong only when it runs four or more steps behind the latest.
static void remember_the_future(tw_world *world) {
    uint64_t step = tw_time()->step;
    latest_step = step > latest_step ? step : latest_step;
    tw_single(world, Hive)->honey += latest_step - step >= 4;
}

static void the_test_goes_back_as_far_as_it_is_told(void **state) {
    assert_string_equal(verdict_on(remember_the_future, 4).text, "");
    latest_step = 0;
    assert_contains(verdict_on(remember_the_future, 5).text, "step 1 does not repeat");
}

static void speak_and_ask(tw_world *world) {
    tw_warn("once a step");
    tw_request(TW(Landed));
}

static void serve(const tw_game *game, tw_value request) {
    tw_error("served");
}

static void steps_that_run_again_log_and_request_nothing(void **state) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(speak_and_ask)};
    tw_game *game =
        make_game((tw_game_desc){.scene = &scene, .serve = serve, .log = keep_in(&logged)}, 1);
    tw_sync_test *test = tw_sync_test_create(game, 8);
    for (int step = 0; step < 20; step++)
        assert_true(tw_sync_test_step(test, NULL));
    assert_int_equal(logged.warnings, 20);
    assert_int_equal(logged.errors, 20);
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
}

static int sounds, hooks;

static void buzz(tw_world *world) {
    tw_play_sound(tw_sound("buzz.wav"));
    restart(world);
}

static void count_hook(tw_world *world) {
    hooks++;
}

static void hear(const tw_game *game, tw_value request) {
    sounds += tw_value_as(request, tw_sound_request) != NULL;
}

static void restoring_runs_no_hook_and_no_sound_is_played_twice(void **state) {
    const tw_scene_desc scene = {
        .enter = count_hook, .exit = count_hook, .systems = TW_SYSTEMS(buzz)};
    tw_game *game = make_game((tw_game_desc){.scene = &scene, .serve = hear}, 1);
    tw_snapshot *start = tw_snapshot_create();
    tw_game_snapshot(game, start);
    run_steps(game, 6);
    tw_game_restore(game, start);
    tw_game_begin_frame(game, 0);
    assert_int_equal(hooks, 3);
    assert_int_equal(sounds, 6);
    tw_sync_test *test = tw_sync_test_create(game, 8);
    for (int step = 0; step < 10; step++)
        assert_true(tw_sync_test_step(test, NULL));
    assert_int_equal(sounds, 16);
    tw_sync_test_destroy(test);
    tw_snapshot_destroy(start);
    tw_game_destroy(game);
}

static void the_game_may_be_stepped_between_tested_steps(void **state) {
    tw_game *game = make_game(swarm(), 1);
    tw_sync_test *test = tw_sync_test_create(game, 8);
    for (int round = 0; round < 10; round++) {
        assert_true(tw_sync_test_step(test, NULL));
        run_steps(game, round % 3);
    }
    assert_int_equal(tw_game_time(game)->step, 19);
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_passes_and_ends_as_it_would_untested),
        cmocka_unit_test(hidden_state_is_named_by_step_place_and_values),
        cmocka_unit_test(a_rare_fault_in_a_large_game_is_named_among_its_systems),
        cmocka_unit_test(a_hook_is_named),
        cmocka_unit_test(a_cache_that_is_rebuilt_wrongly_is_named_with_its_system),
        cmocka_unit_test(the_test_goes_back_as_far_as_it_is_told),
        cmocka_unit_test(steps_that_run_again_log_and_request_nothing),
        cmocka_unit_test(restoring_runs_no_hook_and_no_sound_is_played_twice),
        cmocka_unit_test(the_game_may_be_stepped_between_tested_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
