// Many entities at once: spawning them, moving them between tables, and removing them.
#include "fixture.h"

TW_LIST(Numbers, int);

typedef struct {
    Numbers numbers;
} Purse;
TW_COMPONENT(Purse, (Numbers, numbers));

typedef struct {
    double weight;
    int16_t sides[9];
} Crate;
TW_COMPONENT(Crate, weight, sides);

TW_TAG(Counted);

static int counted;

static void count_in(tw_world *in, tw_entity entity) {
    counted += tw_get(in, entity, Health)->points;
    // The table grows while the others' hooks are still to run.
    tw_spawn_many(in, 10, TW(Health));
}
TW_HOOKS(Counted, .added = count_in);

enum {
    COUNT = 1000
};

static void spawning_many_is_the_same_as_spawning_one_by_one(void **state) {
    uint64_t hashes[2];
    for (int at_once = 0; at_once < 2; at_once++) {
        tear_down(NULL);
        set_up(NULL);
        tw_entity parent = tw_spawn(world);
        for (int i = 0; i < 30; i++)
            tw_spawn(world, TW(Health, .points = i));
        end_step();
        TW_EACH(world, (tw_entity, entity), (const Health, health))
            if (health->points % 3 == 0)
                tw_remove(world, entity);
        end_step();

        const tw_value *values =
            TW_VALUES(TW(Health), TW(Velocity), TW(Crate, .weight = 2, .sides[8] = 5), TW(Frozen),
                      TW(tw_transform), TW(tw_parent, parent));
        for (int i = 0; !at_once && i < 4 + COUNT; i++)
            tw_spawn_values(world, values);
        tw_spawn_many_values(world, at_once * 4, values);
        tw_spawn_many_values(world, at_once * COUNT, values);
        end_step();
        assert_int_equal(tw_count(world, Crate), 4 + COUNT);
        hashes[at_once] = hash_of(store, TW_HASH_ALL);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void the_arrays_of_many_last_until_the_system_ends(void **state) {
    static tw_entity entities[COUNT];
    tw_spawn(world, TW(Health, .points = -1));
    tw_spawned first = tw_spawn_many(world, COUNT, TW(Health));
    tw_spawn_many(world, 5 * COUNT, TW(Health));
    assert_int_equal(first.count, COUNT);
    assert_null(tw_get_all(first, Velocity));
    for (int i = 0; i < COUNT; i++) {
        entities[i] = first.entities[i];
        assert_ptr_equal(tw_get(world, entities[i], Health), &tw_get_all(first, Health)[i]);
        tw_get_all(first, Health)[i].points += i;
    }
    assert_int_equal(tw_count(world, Health), 0);

    end_system();
    assert_int_equal(tw_count(world, Health), 1 + 6 * COUNT);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(tw_get(world, entities[i], Health)->points, 100 + i);
}

static void each_of_many_gets_its_own_containers_and_its_hook(void **state) {
    Purse purse = {0};
    Numbers_push(&purse.numbers, 7);
    counted = 0;
    tw_spawned many =
        tw_spawn_many(world, 20, TW(Counted), TW(Health, .points = 2), TW_FROM(Purse, &purse));
    assert_int_equal(counted, 40);
    *Numbers_at(tw_get_all(many, Purse)[18].numbers, 0) = 8;
    assert_int_equal(*Numbers_at(tw_get_all(many, Purse)[19].numbers, 0), 7);
    assert_int_equal(*Numbers_at(purse.numbers, 0), 7);
}

static void a_bad_count_or_type_is_reported_and_skipped(void **state) {
    assert_null(tw_get_all(tw_spawn_many(world, 0, TW(Health)), Health));
    assert_string_equal(logged.text, "");
    assert_int_equal(tw_spawn_many(world, -3, TW(Health)).count, 0);
    assert_contains(logged.text, "tw_spawn_many cannot make -3 entities");
    assert_int_equal(tw_spawn_many(NULL, 3).count, 0);
    assert_contains(logged.text, "tw_spawn_many was given a NULL world");
    assert_int_equal(tw_spawn_many(world, 3, TW(Numbers), TW(Health)).count, 3);
    assert_contains(logged.text, "cannot have a Numbers");
    end_system();
    assert_int_equal(tw_count(world, Health), 3);
}

/// Takes a number out of a list as a table takes out a row.
static void take_out(int *list, int *count, int number) {
    int at = 0;
    while (list[at] != number)
        at++;
    list[at] = list[--*count];
}

static void long_runs_of_moves_and_removals_leave_rows_as_single_ones_would(void **state) {
    static tw_entity entities[COUNT];
    static int staying[COUNT];
    static int moved[COUNT];
    int staying_count = COUNT;
    int moved_count = 0;
    for (int i = 0; i < COUNT; i++) {
        entities[i] = tw_spawn(world, TW(Health, .points = i), TW(Velocity, .y = (float)i));
        staying[i] = i;
    }
    end_step();
    for (int i = 0; i < 600; i++) {
        int number = moved[moved_count++] = i * 7 % COUNT;
        tw_add(world, entities[number], TW(Crate, .weight = number, .sides[8] = 1));
        take_out(staying, &staying_count, number);
    }
    for (int i = 600; i < 900; i++) {
        tw_remove(world, entities[i * 7 % COUNT]);
        take_out(staying, &staying_count, i * 7 % COUNT);
    }
    end_step();

    int seen[2] = {0};
    TW_EACH(world, (tw_entity, entity), (Health, health), (Velocity, velocity),
            TW_OPTIONAL(Crate, crate)) {
        int number = crate ? moved[seen[1]++] : staying[seen[0]++];
        assert_same(entity, entities[number]);
        assert_ptr_equal(tw_get(world, entity, Health), health);
        assert_int_equal(health->points, number);
        assert_near(velocity->y, number, 0);
        assert_true(!crate || (crate->weight == number && crate->sides[8] == 1));
    }
    assert_int_equal(seen[0], 100);
    assert_int_equal(seen[1], 600);
}

static int hooks_run;

static void count_hook(tw_world *in, tw_entity entity) {
    hooks_run++;
}

TW_TAG(Watched);
TW_HOOKS(Watched, .added = count_hook, .removing = count_hook);

static void add_and_drop(tw_selection some, tw_value value, bool at_once, bool drops) {
    if (at_once && drops)
        tw_drop_all_type(world, some, value.type);
    else if (at_once)
        tw_add_all(world, some, value);
    for (int i = 0; !at_once && i < some.count; i++) {
        // Neither of these follows a cached edge.
        if (drops) {
            store->drop_edge.type = NULL;
            tw_drop_type(world, some.entities[i], value.type);
        } else {
            tw_add(world, some.entities[i], value, value);
        }
    }
}

static void changing_a_selection_is_the_same_as_changing_each_entity(void **state) {
    uint64_t hashes[2][10];
    for (int at_once = 0; at_once < 2; at_once++) {
        tear_down(NULL);
        set_up(NULL);
        hooks_run = 0;
        tw_spawn_many(world, COUNT, TW(Health));
        tw_spawn_many(world, 300, TW(Health), TW(Frozen));
        tw_spawn_many(world, 5, TW(Health), TW(Velocity, .x = 9));
        end_step();
        const tw_value values[] = {TW(Velocity, .y = 4), TW(Crate, .weight = 3), TW(Frozen),
                                   TW(Watched), TW(tw_transform)};
        for (int i = 0; i < 10; i++) {
            tw_selection some = TW_SELECT(world, TW_WITH(Health));
            // Every other time some are left out, and one comes twice.
            if (i % 2) {
                some.count -= 400;
                some.entities[100] = some.entities[50];
            }
            add_and_drop(some, values[i % 5], at_once, i >= 5);
            end_step();
            hashes[at_once][i] = hash_of(store, TW_HASH_ALL) + (uint64_t)hooks_run;
        }
        assert_int_equal(tw_count(world, Velocity), 401);
        assert_int_equal(tw_count(world, Watched), 0);
        assert_int_equal(hooks_run, 2 * 904);
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

static void whole_tables_move_with_each_value_in_its_place(void **state) {
    for (int i = 0; i < COUNT; i++)
        tw_spawn(world, TW(Health, .points = i), i % 2 ? TW(Frozen) : TW(Purse));
    tw_spawn(world, TW(Health, .points = -1), TW(Frozen), TW(Velocity, .x = -1));
    end_step();
    TW_EACH(world, (tw_entity, entity), (const Health, health), TW_WITHOUT(Velocity))
        tw_add(world, entity, TW(Velocity, .x = (float)health->points));
    end_system();
    assert_int_equal(tw_count(world, Velocity), COUNT + 1);
    TW_EACH(world, (tw_entity, entity), (const Health, health), (const Velocity, velocity)) {
        assert_near(velocity->x, health->points, 0);
        assert_ptr_equal(tw_get(world, entity, Velocity), velocity);
    }
}

static void handles_lead_right_as_a_table_is_emptied_into_another_and_filled_again(void **state) {
    for (int round = 0; round < 4; round++) {
        tw_entity pair[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = tw_spawn(world, TW(Health, .points = 10 * round + i));
            end_system();
            assert_int_equal(tw_count(world, Health), i + 1);
            assert_int_equal(tw_get(world, pair[i], Health)->points, 10 * round + i);
        }
        // The last round goes against the order of the rows.
        for (int i = 0; i < 2; i++)
            tw_add(world, pair[round < 3 ? i : 1 - i], TW(Frozen));
        end_system();
        for (int i = 0; i < 2; i++) {
            assert_int_equal(tw_get(world, pair[i], Health)->points, 10 * round + i);
            tw_remove(world, pair[i]);
        }
        end_step();
    }
}

static tw_entity survivor;

static void add_velocities(tw_world *in, tw_entity entity) {
    tw_add(in, survivor, TW(Velocity));
    tw_add(in, entity, TW(Velocity));
}

TW_TAG(Generous);
TW_HOOKS(Generous, .removing = add_velocities);

static void a_mistake_is_reported_amid_many_calls_like_it(void **state) {
    tw_world *other = tw_store_open_world(store);
    tw_entity stale = tw_spawn(world, TW(Health));
    tw_remove(world, stale);
    end_step();
    tw_spawned many = tw_spawn_many(world, 4, TW(Health));
    assert_int_equal(many.entities[0].index, stale.index);
    tw_add(world, many.entities[1], TW(Velocity));
    tw_add(world, stale, TW(Velocity));
    assert_contains(logged.text, "cannot add Velocity: the handle is for an entity that has been");
    tw_add(other, many.entities[2], TW(Velocity));
    assert_contains(logged.text, "is in another world");

    context.activity = TW_IN_DRAW;
    tw_add(world, many.entities[3], TW(Velocity));
    assert_contains(logged.text, "tw_add cannot be called while drawing");
    context.activity = TW_IN_STEP;

    survivor = tw_spawn(world, TW(Generous));
    tw_remove(world, tw_spawn(world, TW(Generous)));
    end_step();
    assert_contains(logged.text, "whose removing hooks have run");
    assert_int_equal(tw_count(world, Velocity), 2);
}

static void a_handle_leads_right_however_often_its_table_was_read_before(void **state) {
    tw_world *other = tw_store_open_world(store);
    tw_entity old = tw_spawn(world, TW(Health, .points = 1), TW(Frozen));
    tw_entity dead = tw_spawn(world, TW(Health), TW(Frozen));
    tw_remove(world, dead);
    end_step();
    tw_entity young = tw_spawn(world, TW(Health), TW(Frozen));
    end_system();
    for (int again = 0; again < 2; again++) {
        assert_true(tw_has(world, old, Health));
        assert_ptr_equal(tw_get(world, young, Frozen), tw_get(world, old, Frozen));
        assert_null(tw_get(world, dead, Health));
        assert_null(tw_get(other, old, Health));
    }

    young = tw_spawn_many(world, COUNT, TW(Health, .points = 2), TW(Frozen)).entities[COUNT - 1];
    assert_int_equal(tw_get(world, old, Health)->points, 1);
    assert_int_equal(tw_get(world, young, Health)->points, 2);
    end_system();
    assert_int_equal(tw_get(world, young, Health)->points, 2);
    tw_drop(world, old, Health);
    assert_null(tw_get(world, old, Health));
}

static void a_container_that_is_first_filled_steps_after_it_was_read_is_kept(void **state) {
    tw_entity entity = tw_spawn(world, TW(Purse));
    for (int step = 0; step < 3; step++) {
        end_step();
        assert_true(tw_has(world, entity, Purse));
    }
    Numbers_push(&tw_get(world, entity, Purse)->numbers, 7);
    end_step();
    end_step();
    assert_int_equal(Numbers_count(tw_get(world, entity, Purse)->numbers), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(spawning_many_is_the_same_as_spawning_one_by_one),
        WORLD_TEST(the_arrays_of_many_last_until_the_system_ends),
        WORLD_TEST(each_of_many_gets_its_own_containers_and_its_hook),
        WORLD_TEST(a_bad_count_or_type_is_reported_and_skipped),
        WORLD_TEST(long_runs_of_moves_and_removals_leave_rows_as_single_ones_would),
        WORLD_TEST(changing_a_selection_is_the_same_as_changing_each_entity),
        WORLD_TEST(whole_tables_move_with_each_value_in_its_place),
        WORLD_TEST(handles_lead_right_as_a_table_is_emptied_into_another_and_filled_again),
        WORLD_TEST(a_mistake_is_reported_amid_many_calls_like_it),
        WORLD_TEST(a_handle_leads_right_however_often_its_table_was_read_before),
        WORLD_TEST(a_container_that_is_first_filled_steps_after_it_was_read_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
