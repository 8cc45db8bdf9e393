// Which entities a query or a selection gives, and in what order.
#include "fixture.h"

/// Health 1, 2, 4 ... 32, two to a table: alone, with a velocity, and frozen.
static void spawn_six(tw_entity entities[6]) {
    for (int i = 0; i < 2; i++) {
        entities[i] = tw_spawn(world, TW(Health, .points = 1 << i));
        entities[2 + i] = tw_spawn(world, TW(Health, .points = 4 << i), TW(Velocity, .x = 10));
        entities[4 + i] = tw_spawn(world, TW(Health, .points = 16 << i), TW(Frozen));
    }
    end_system();
}

static void terms_require_exclude_and_offer_components(void **state) {
    tw_entity entities[6];
    spawn_six(entities);
    const tw_world *view = world;
    int sums[4] = {0};
    TW_EACH(view, (const Health, health), (const Velocity, velocity))
        sums[0] += health->points * (int)velocity->x;
    TW_EACH(view, TW_WITH(Frozen), (const Health, health))
        sums[1] += health->points;
    TW_EACH(view, (const Health, health), TW_WITHOUT(Frozen), TW_WITHOUT(Velocity))
        sums[2] += health->points;
    TW_EACH(view, (const Health, health), TW_OPTIONAL(const Velocity, velocity))
        sums[3] += velocity ? 1000 * health->points : health->points;
    assert_memory_equal(sums, ((int[]){120, 48, 3, 12051}), sizeof sums);

    int count = 0;
    TW_EACH(world, (tw_entity, entity), (Health, health)) {
        assert_ptr_equal(tw_get(world, entity, Health), health);
        count++;
    }
    assert_int_equal(count, 6);
}

static void break_leaves_the_whole_loop_and_continue_only_the_entity(void **state) {
    tw_entity entities[6];
    spawn_six(entities);
    for (int limit = 1; limit <= 6; limit++) {
        int visited = 0;
        TW_EACH(world, (tw_entity, entity), (Health, health), TW_UNFLAGGED) {
            assert_ptr_equal(tw_get(world, entity, Health), health);
            if (++visited == limit)
                break;
        }
        assert_int_equal(visited, limit);
    }

    int sum = 0;
    TW_EACH(world, (Health, health)) {
        if (health->points == 4)
            continue;
        sum += health->points;
    }
    assert_int_equal(sum, 63 - 4);
}

static void loops_nest_and_an_inner_break_leaves_the_outer_running(void **state) {
    tw_entity entities[6];
    spawn_six(entities);
    int pairs = 0;
    TW_EACH(world, (tw_entity, a), TW_WITH(Health))
        TW_EACH(world, (tw_entity, b), TW_WITH(Health)) {
            if (tw_same(a, b))
                break;
            pairs++;
        }
    assert_int_equal(pairs, 15);
}

static void queries_can_require_or_exclude_the_removal_flag(void **state) {
    tw_entity entities[6];
    spawn_six(entities);
    tw_remove(world, entities[0]);
    tw_remove(world, entities[5]);
    int sums[3] = {0};
    TW_EACH(world, (Health, health))
        sums[0] += health->points;
    TW_EACH(world, (Health, health), TW_FLAGGED)
        sums[1] += health->points;
    TW_EACH(world, TW_UNFLAGGED, (Health, health))
        sums[2] += health->points;
    assert_memory_equal(sums, ((int[]){63, 33, 30}), sizeof sums);
}

static void an_entity_flagged_during_the_loop_is_already_skipped(void **state) {
    tw_entity entities[6];
    spawn_six(entities);
    int visited = 0;
    TW_EACH(world, TW_WITH(Health), TW_UNFLAGGED) {
        visited++;
        for (int i = 0; i < 6; i++)
            tw_remove(world, entities[i]);
    }
    assert_int_equal(visited, 1);
}

static void a_loop_that_spawns_and_adds_visits_each_original_once(void **state) {
    tw_entity entities[6];
    spawn_six(entities);
    int sum = 0;
    TW_EACH(world, (tw_entity, entity), (Health, health)) {
        for (int i = 0; i < 50; i++)
            tw_spawn(world, TW(Health, .points = 1000));
        tw_spawn(world, TW(Health, .points = 1000), TW(tw_name));
        tw_add(world, entity, TW(tw_transform));
        sum += health->points;
    }
    assert_int_equal(sum, 63);
}

static void the_order_does_not_depend_on_which_tables_were_made_first(void **state) {
    int orders[2][3];
    for (int round = 0; round < 2; round++) {
        tw_world *fresh = tw_store_open_world(store);
        const tw_value others[] = {TW(Frozen), TW(Velocity), TW(tw_name)};
        for (int i = 0; i < 3; i++) {
            int kind = round == 0 ? i : 2 - i;
            tw_spawn(fresh, TW(Health, .points = kind), others[kind]);
        }
        end_system();
        int count = 0;
        TW_EACH(fresh, (Health, health))
            orders[round][count++] = health->points;
        assert_int_equal(count, 3);
    }
    assert_memory_equal(orders[0], orders[1], sizeof orders[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(terms_require_exclude_and_offer_components),
        WORLD_TEST(break_leaves_the_whole_loop_and_continue_only_the_entity),
        WORLD_TEST(loops_nest_and_an_inner_break_leaves_the_outer_running),
        WORLD_TEST(queries_can_require_or_exclude_the_removal_flag),
        WORLD_TEST(an_entity_flagged_during_the_loop_is_already_skipped),
        WORLD_TEST(a_loop_that_spawns_and_adds_visits_each_original_once),
        WORLD_TEST(the_order_does_not_depend_on_which_tables_were_made_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
