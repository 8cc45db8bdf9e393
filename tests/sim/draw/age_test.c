// The order that a draw system can ask for, which outlasts removals and reused handles.
#include "scene.h"

static tw_entity made[4];

static void spawn_three(tw_world *world) {
    for (int i = 0; i < 3; i++)
        made[i] = tw_spawn(world, TW(tw_transform));
}

static void remove_the_oldest(tw_world *world) {
    tw_remove(world, made[0]);
}

static void spawn_the_youngest(tw_world *world) {
    made[3] = tw_spawn(world, TW(tw_transform));
}

static void check_order(tw_world *world) {
    tw_selection all = TW_SELECT(world, TW_WITH(tw_transform));
    assert_int_equal(all.count, 3);
    // Neither the query's order nor the handles' is the answer.
    assert_false(tw_same(all.entities[0], made[1]));
    assert_true(made[3].index < made[1].index);
    tw_sort_by_age(world, all);
    for (int i = 0; i < 3; i++)
        assert_true(tw_same(all.entities[i], made[i + 1]));
}

static void sorting_by_age_gives_the_order_of_spawning(void **state) {
    start(spawn_three, NULL);
    step(remove_the_oldest);
    step(spawn_the_youngest);
    step(check_order);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(sorting_by_age_gives_the_order_of_spawning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
