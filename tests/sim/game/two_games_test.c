// Games are independent: in turns, on two threads, and one inside another.
#include "support/game.h"
#include "support/swarm.h"
#include <pthread.h>

enum {
    STEPS = 2000
};

static tw_game *make_numbered(int number) {
    tw_game_desc desc = swarm();
    desc.steps_per_second = number == 0 ? 60 : 120;
    return make_game(desc, (uint64_t)number);
}

static void *play(void *game) {
    run_steps(game, STEPS);
    return NULL;
}

static void assert_as_if_alone(tw_game *game, int number) {
    tw_game *alone = make_numbered(number);
    play(alone);
    assert_int_equal(tw_game_hash(game), tw_game_hash(alone));
    tw_game_destroy(alone);
    tw_game_destroy(game);
}

static void two_games_take_turns_on_one_thread(void **state) {
    tw_game *games[] = {make_numbered(0), make_numbered(1)};
    for (int i = 0; i < 2 * STEPS; i++)
        tw_game_step(games[i % 2]);
    assert_as_if_alone(games[0], 0);
    assert_as_if_alone(games[1], 1);
}

static void two_games_run_on_two_threads(void **state) {
    tw_game *games[] = {make_numbered(0), make_numbered(1)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, play, games[1]), 0);
    play(games[0]);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_as_if_alone(games[0], 0);
    assert_as_if_alone(games[1], 1);
}

static tw_game *inner;

static void step_the_inner_game(tw_world *world) {
    run_steps(inner, STEPS);
    assert_int_equal(tw_time()->step, 1);
    assert_int_equal(tw_time()->steps_per_second, 30);
}

static void one_game_steps_inside_another(void **state) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(step_the_inner_game)};
    inner = make_numbered(1);
    tw_game *outer = make_game((tw_game_desc){.scene = &scene, .steps_per_second = 30}, 1);
    tw_game_step(outer);
    assert_as_if_alone(inner, 1);
    tw_game_destroy(outer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_games_take_turns_on_one_thread),
        cmocka_unit_test(two_games_run_on_two_threads),
        cmocka_unit_test(one_game_steps_inside_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
