// Actions and stock components do the same among many of their kind as they do alone.
#include "sim/nav/terrains.h"

typedef struct {
    int index;
} Walker;
TW_COMPONENT(Walker, index);

enum {
    WALKERS = 60
};

static int only_walker; ///< Or -1 for all of them.

static void fill_field(tw_world *world) {
    tw_random random = tw_random_make(3);
    const tw_rect field = {0, 0, 300, 300};
    for (int i = 0; i < 100; i++) {
        tw_vec2 center = tw_random_in_rect(&random, field);
        tw_spawn(world, TW(tw_transform, .position = center),
                 TW(tw_obstacle, .radius = tw_random_float(&random, 1, i == 0 ? 150 : 15)));
    }
    for (int i = 0; i < WALKERS; i++) {
        tw_vec2 start = tw_random_in_rect(&random, field), goal = tw_random_in_rect(&random, field);
        if (only_walker < 0 || i == only_walker)
            tw_spawn(world, TW(Walker, i), TW(tw_transform, .position = start), TW(tw_velocity),
                     TW(tw_steering), TW(tw_seek, .point = goal), TW(tw_avoid));
    }
}

static void idle(tw_world *world) {
    (void)world;
}

static void walk(int only, tw_vec2 ends[WALKERS]) {
    only_walker = only;
    in_a_step(fill_field);
    for (int i = 0; i < 60; i++)
        in_a_step(idle);
    TW_EACH(tw_game_scene(rig.game), (const Walker, walker), (const tw_transform, at))
        ends[walker->index] = at->position;
    assert_int_equal(end_game(NULL), 0);
}

static void each_of_many_avoiders_takes_the_path_that_it_would_alone(void **state) {
    tw_vec2 together[WALKERS] = {0}, alone[WALKERS] = {0};
    walk(-1, together);
    for (int i = 0; i < WALKERS; i++)
        walk(i, alone);
    assert_memory_equal(together, alone, sizeof alone);
}

static tw_entity egg(tw_world *world, const tw_value *given) {
    return tw_spawn_given(world, given, TW(Walker));
}
TW_PREFAB(Egg, egg);

static void build_nests(tw_world *world) {
    for (int i = 1; i <= 7; i++)
        tw_spawn(world, TW(tw_spawner, .prefab = tw_prefab("Egg"), .interval = 0, .max_alive = i));
}

static void steal_some_eggs(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), TW_WITH(tw_spawned_by))
        if (entity.index % 3 == 0)
            tw_remove(world, entity);
}

static void each_of_many_spawners_counts_only_its_own(void **state) {
    in_a_step(build_nests);
    for (int i = 0; i < 20; i++)
        in_a_step(i == 9 ? steal_some_eggs : idle);
    const tw_world *world = tw_game_scene(rig.game);
    int spawned = 0;
    TW_EACH(world, (tw_entity, entity), (const tw_spawner, spawner)) {
        int count = 0;
        TW_EACH(world, (const tw_spawned_by, by))
            count += tw_same(by->spawner, entity);
        assert_int_equal(count, spawner->max_alive);
        spawned += spawner->spawned;
    }
    assert_true(spawned > 28);
}

enum {
    KEYS = 150
};

static uint64_t ends_at[KEYS]; ///< The last step in which a system sees each key's act running.

static void start_and_cancel_keys(tw_world *world) {
    tw_random *random = tw_stream("keys");
    tw_entity owner = tw_scene_entity(world);
    uint64_t step = tw_time()->step;
    for (int calls = step % 40 < 25 ? 80 : 1; calls > 0; calls--) {
        int key = tw_random_int(random, 0, KEYS - 1), steps = tw_random_int(random, -3, 9);
        if (steps > 0)
            tw_do_as(world, owner, tw_format("%d", key), tw_wait(steps / 60.0));
        else
            tw_cancel(world, owner, tw_format("%d", key));
        ends_at[key] = steps > 0 ? step + (uint64_t)steps : 0;
    }
    for (int key = 0; key < KEYS; key++)
        assert_int_equal(tw_is_doing(world, owner, tw_format("%d", key)), step <= ends_at[key]);
}

static void each_of_many_keys_on_one_entity_has_its_own_action(void **state) {
    for (int i = 0; i < 120; i++)
        in_a_step(start_and_cancel_keys);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        step_test(each_of_many_avoiders_takes_the_path_that_it_would_alone),
        step_test(each_of_many_keys_on_one_entity_has_its_own_action),
        step_test(each_of_many_spawners_counts_only_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
