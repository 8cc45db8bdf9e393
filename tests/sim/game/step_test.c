// The order within a step, requests, frame hooks, and what a step may not do.
#include "base/memory.h"
#include "support/game.h"
#include "support/swarm.h"
#include <fenv.h>
#include <float.h>

static kept_log logged;

#define SAYS(name)                           \
    static void name(tw_world *world) {      \
        tw_info("%d", (int)tw_time()->step); \
    }
SAYS(enter)
SAYS(leave)
SAYS(resized)
SAYS(first)
SAYS(second)
SAYS(collide)
SAYS(tidy)

static tw_game *make_scene(const tw_scene_desc *scene) {
    return make_game((tw_game_desc){.scene = scene, .log = keep_in(&logged)}, 1);
}

static void systems_run_by_phase_and_then_in_their_listed_order(void **state) {
    tw_scene_desc scene = {
        .enter = enter,
        .exit = leave,
        .viewport_changed = resized,
        .systems = TW_SYSTEMS((tidy, .phase = TW_PHASE_FINISH), second,
                              (collide, .phase = TW_PHASE_AFTER_PHYSICS), first),
    };
    tw_game *game = make_scene(&scene);
    tw_game_step(game);
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = {400, 180}});
    tw_game_step(game);
    tw_game_destroy(game);
    assert_string_equal(logged.text, "enter: 0\n"
                                     "second: 1\nfirst: 1\ncollide: 1\ntidy: 1\n"
                                     "viewport_changed: 2\n"
                                     "second: 2\nfirst: 2\ncollide: 2\ntidy: 2\n"
                                     "exit: 2\n");
}

static void spawn_and_remove(tw_world *world) {
    tw_remove(world, tw_spawn(world, TW(Hive)));
    tw_info("%d", tw_count(world, Hive));
}

static void count_hives(tw_world *world) {
    tw_info("%d", tw_count(world, Hive));
}

static void a_spawn_joins_queries_after_its_system_and_a_removal_acts_after_the_step(void **state) {
    tw_scene_desc scene = {
        .systems = TW_SYSTEMS(spawn_and_remove, (count_hives, .phase = TW_PHASE_FINISH))};
    tw_game *game = make_scene(&scene);
    tw_game_step(game);
    assert_string_equal(logged.text, "spawn_and_remove: 0\ncount_hives: 1\n");
    assert_int_equal(tw_count(tw_game_scene(game), Hive), 0);
    tw_game_destroy(game);
}

static void a_restart_gives_a_new_world_and_a_new_scene_time(void **state) {
    tw_game *game = make_game(swarm(), 1);
    tw_entity old_hive = tw_find(tw_game_scene(game), "hive");
    run_steps(game, 50);
    post_action(game, "back", 1);
    tw_game_step(game);
    assert_int_equal(tw_count(tw_game_scene(game), Bee), 0);
    assert_int_equal(tw_count(tw_game_scene(game), Hive), 1);
    assert_false(tw_is_alive(tw_game_scene(game), old_hive));

    run_steps(game, 3);
    assert_int_equal(tw_game_time(game)->step, 54);
    assert_int_equal(tw_game_time(game)->scene_steps, 3);
    assert_near(tw_single(tw_game_scene(game), Hive)->honey, 0, 0);
    tw_game_destroy(game);
}

static void assert_refused(tw_game_desc desc, const char *cause) {
    tw_failure failure;
    assert_null(tw_game_create(&desc, NULL, &failure));
    assert_contains(failure.text, cause);
}

static void a_wrong_description_is_refused_with_its_cause(void **state) {
    const tw_scene_desc scene = {0};
    assert_refused((tw_game_desc){0}, "no .scene");
    assert_refused((tw_game_desc){.scene = &scene, .steps_per_second = -1},
                   ".steps_per_second is -1");
    assert_refused((tw_game_desc){.scene = &scene, .max_frame_time = -2}, ".max_frame_time is -2");
    assert_refused((tw_game_desc){.scene = &scene, .settings.time_scale = -1}, "time scale is -1");
    assert_refused(
        (tw_game_desc){.scene = &(tw_scene_desc){.systems = TW_SYSTEMS((tidy, .phase = 9))}},
        "no such phase");
}

static void ask_for_things(tw_world *world) {
    tw_set_time_scale(2);
    tw_set_time_scale(0);
    tw_set_frame_cap(30);
    tw_set_vsync(false);
    tw_set_fullscreen(true);
    tw_set_runs_while_hidden(true);
    tw_request(TW(Landed, 7));
    tw_quit();
}

static void serve(const tw_game *game, tw_value request) {
    assert_null(tw_value_as(request, Hive));
    tw_info("%g", (double)tw_value_as(request, Landed)->where);
}

static void requests_are_served_after_the_step(void **state) {
    tw_scene_desc scene = {.systems = TW_SYSTEMS(ask_for_things, first)};
    tw_game *game =
        make_game((tw_game_desc){.scene = &scene, .serve = serve, .log = keep_in(&logged)}, 1);
    tw_game_step(game);
    assert_string_equal(logged.text,
                        "first: 1\n"
                        "serve: the time scale is 0, and must be above 0 and at most 1000\n"
                        "serve: 7\n");
    const tw_settings *settings = tw_game_settings(game);
    assert_int_equal(settings->frame_cap, 30);
    assert_true(settings->no_vsync && settings->fullscreen && settings->runs_while_hidden);
    assert_true(tw_game_has_quit(game));

    tw_game_begin_frame(game, 0);
    assert_int_equal(tw_game_begin_frame(game, 100000000), 12);
    tw_game_destroy(game);
}

static void press_from_the_hook(const tw_game *game) {
    tw_info("frame %d, %s", (int)tw_frame_time()->frame, tw_argument(1));
    assert_null(tw_argument(2));
    tw_post(&(tw_input_event){.kind = TW_INPUT_ACTION, .action = "jump", .value = 1});
}

static void notice_jumps(tw_world *world) {
    if (tw_pressed(0, "jump"))
        tw_info("jump");
}

static void a_frame_hook_reads_frame_time_and_posts_input(void **state) {
    tw_scene_desc scene = {.systems = TW_SYSTEMS(notice_jumps)};
    tw_game_desc desc = {
        .scene = &scene, .begin_frame = press_from_the_hook, .log = keep_in(&logged)};
    const char *const arguments[] = {"easy", "level 2", NULL};
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.arguments = arguments}, NULL);
    tw_game_begin_frame(game, 0);
    run_steps(game, 2);
    assert_string_equal(logged.text, "begin_frame: frame 1, level 2\nnotice_jumps: jump\n");
    tw_game_destroy(game);
}

static void log_in_three_categories(tw_world *world) {
    tw_log(TW_LOG_DEBUG, "ai", "thinking");
    tw_log(TW_LOG_WARNING, "net", "slow");
    tw_debug("hidden");
    tw_info("shown");
}

static void a_category_can_have_a_level_of_its_own(void **state) {
    const tw_scene_desc scene = {.enter = log_in_three_categories};
    tw_game_desc desc = {.scene = &scene, .log = keep_in(&logged)};
    desc.log.except[0] = (tw_log_filter){"net", TW_LOG_ERROR};
    desc.log.except[1] = (tw_log_filter){"ai", TW_LOG_DEBUG};
    tw_game_destroy(make_game(desc, 1));
    assert_string_equal(logged.text, "enter: thinking\nenter: shown\n");
}

static tw_game *own_game;

static void reach_outside(tw_world *world) {
    tw_frame_time();
    tw_post(&(tw_input_event){.kind = TW_INPUT_ACTION, .action = "jump", .value = 1});
    tw_game_step(own_game);
}

static void a_step_that_reaches_outside_is_reported_once(void **state) {
    tw_scene_desc scene = {.systems = TW_SYSTEMS(reach_outside, notice_jumps)};
    own_game = make_scene(&scene);
    run_steps(own_game, 3);
    assert_int_equal(tw_game_time(own_game)->step, 3);
    assert_int_equal(tw_game_error_count(own_game), 3);
    assert_contains(logged.text, "reach_outside: tw_frame_time cannot be called in a step");
    assert_contains(logged.text, "reach_outside: tw_post cannot be called in a step");
    assert_contains(logged.text, "tw_game_step cannot be called from the same game's systems");
    assert_null(strstr(logged.text, "jump"));
    tw_game_destroy(own_game);
}

static void the_callers_rounding_mode_changes_no_step_and_is_put_back(void **state) {
    tw_game *plain = make_game(swarm(), 1);
    tw_game *skewed = make_game(swarm(), 1);
    run_steps(plain, 100);
    assert_int_equal(fesetround(FE_UPWARD), 0);
    run_steps(skewed, 100);
    volatile float tiny = FLT_MIN;
    volatile float rounded_up = 1 + tiny;
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_true(rounded_up > 1);
    assert_int_equal(tw_game_hash(skewed), tw_game_hash(plain));
    tw_game_destroy(plain);
    tw_game_destroy(skewed);
}

static void the_hash_is_the_same_at_any_frame_rate(void **state) {
    tw_game *reference = make_game(swarm(), 3);
    run_steps(reference, 600);
    const int rates[] = {5, 30, 60, 144, 240};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        tw_game *game = make_game(swarm(), 3);
        for (int64_t frame = 0; frame <= 10 * rates[i]; frame++)
            run_steps(game, tw_game_begin_frame(game, frame * 1000000000 / rates[i]));
        assert_int_equal(tw_game_hash(game), tw_game_hash(reference));
        tw_game_destroy(game);
    }
    tw_game_destroy(reference);
}

static void a_steady_step_snapshot_and_restore_allocate_nothing(void **state) {
    tw_game *game = make_game(swarm(), 1);
    tw_snapshot *start = tw_snapshot_create();
    tw_game_snapshot(game, start);
    tw_snapshot *latest = tw_snapshot_create();
    uint64_t allocations = 0;
    for (int round = 0; round < 2; round++) {
        allocations = tw_allocation_count();
        for (int step = 0; step < 500; step++) {
            tw_game_step(game);
            tw_game_snapshot(game, latest);
        }
        tw_game_restore(game, start);
    }
    assert_int_equal(tw_allocation_count(), allocations);
    tw_snapshot_destroy(start);
    tw_snapshot_destroy(latest);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_run_by_phase_and_then_in_their_listed_order),
        cmocka_unit_test(a_spawn_joins_queries_after_its_system_and_a_removal_acts_after_the_step),
        cmocka_unit_test(a_restart_gives_a_new_world_and_a_new_scene_time),
        cmocka_unit_test(a_wrong_description_is_refused_with_its_cause),
        cmocka_unit_test(requests_are_served_after_the_step),
        cmocka_unit_test(a_frame_hook_reads_frame_time_and_posts_input),
        cmocka_unit_test(a_category_can_have_a_level_of_its_own),
        cmocka_unit_test(a_step_that_reaches_outside_is_reported_once),
        cmocka_unit_test(the_callers_rounding_mode_changes_no_step_and_is_put_back),
        cmocka_unit_test(the_hash_is_the_same_at_any_frame_rate),
        cmocka_unit_test(a_steady_step_snapshot_and_restore_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
