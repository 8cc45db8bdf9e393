// One entity at a time: spawning it, its handle, and adding, getting and dropping its components.
#include "fixture.h"

typedef struct {
    int damage;
} Hit;
TW_EVENT(Hit, damage);

static void a_spawn_shows_through_its_handle_at_once_and_in_queries_after_the_system(void **state) {
    tw_entity entity = tw_spawn(world, TW(Health, .points = 7), TW(Frozen));
    assert_int_equal(tw_get(world, entity, Health)->points, 7);
    assert_true(tw_has(world, entity, Frozen));
    assert_null(tw_get(world, entity, Velocity));
    assert_int_equal(tw_count(world, Health), 0);

    end_system();
    assert_int_equal(tw_count(world, Health), 1);
    assert_same(tw_first(world, Frozen), entity);
    assert_int_equal(tw_single(world, Health)->points, 7);
    assert_null(tw_single(world, Velocity));
    assert_true(tw_is_alive(world, tw_spawn(world)));
}

static void adding_and_dropping_show_at_once_and_in_queries_after_the_system(void **state) {
    tw_entity entity = tw_spawn(world, TW(Health), TW(Frozen));
    end_system();
    tw_add(world, entity, TW(Velocity, 1, 2));
    tw_drop(world, entity, Frozen);
    tw_get(world, entity, Velocity)->y = 5;
    tw_get(world, entity, Health)->points = 9;
    assert_false(tw_has(world, entity, Frozen));
    assert_int_equal(tw_count(world, Velocity), 0);
    assert_int_equal(tw_count(world, Frozen), 1);

    end_system();
    assert_vec2_near(*tw_single(world, Velocity), 1, 5, 0);
    assert_int_equal(tw_single(world, Health)->points, 9);
    assert_int_equal(tw_count(world, Frozen), 0);
}

static void pointers_last_through_any_spawning_and_adding_in_one_system(void **state) {
    enum {
        COUNT = 5000
    };
    static Health *pointers[COUNT];
    static tw_entity entities[COUNT];
    for (int i = 0; i < COUNT; i++) {
        entities[i] = tw_spawn(world, TW(Health, .points = 0));
        pointers[i] = tw_get(world, entities[i], Health);
        if (i % 3 == 0)
            tw_add(world, entities[i], TW(Velocity, .x = (float)i));
    }
    for (int i = 0; i < COUNT; i++)
        pointers[i]->points = i;

    end_system();
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(tw_get(world, entities[i], Health)->points, i);
    assert_near(tw_get(world, entities[4998], Velocity)->x, 4998, 0);
}

static void a_value_may_come_from_the_column_that_it_is_spawned_into(void **state) {
    tw_entity original = tw_spawn(world, TW(Health, .points = 42));
    end_system();
    for (int i = 0; i < 100; i++)
        tw_spawn(world, TW_FROM(Health, tw_get(world, original, Health)));
    end_system();
    int sum = 0;
    TW_EACH(world, (const Health, health))
        sum += health->points;
    assert_int_equal(sum, 4242);
}

static void a_dead_handle_never_lives_again_while_its_slot_is_reused(void **state) {
    tw_entity dead = tw_spawn(world, TW(Health));
    tw_remove(world, dead);
    end_step();
    for (int i = 0; i < 70000; i++) {
        tw_entity tenant = tw_spawn(world, TW(Health));
        // The slot retires on the way, when its 65,535 generations have run out.
        assert_int_equal(tenant.index, dead.index + (i >= 65534));
        assert_false(tw_is_alive(world, dead));
        assert_null(tw_get(world, dead, Health));
        tw_remove(world, tenant);
        end_step();
    }
}

static void a_slot_that_runs_out_of_generations_retires(void **state) {
    tw_entity first = tw_spawn(world);
    tw_remove(world, first);
    end_step();
    store->slots.items[first.index].generation = UINT16_MAX;
    tw_remove(world, tw_spawn(world));
    end_step();
    assert_int_not_equal(tw_spawn(world).index, first.index);
    assert_false(tw_is_alive(world, (tw_entity){first.index, 0}));
}

static void a_handle_from_another_or_an_ended_world_is_not_mistaken(void **state) {
    tw_world *other = tw_store_open_world(store);
    tw_entity mine = tw_spawn(world, TW(Health, .points = 1));
    tw_entity theirs = tw_spawn(other, TW(Health, .points = 2));
    assert_null(tw_get(world, theirs, Health));
    assert_false(tw_remove(other, mine));
    tw_add(world, theirs, TW(Frozen));
    assert_contains(logged.text, "is in another world");

    tw_store_close_world(other);
    other = tw_store_open_world(store);
    tw_spawn(other, TW(Health, .points = 3));
    assert_false(tw_is_alive(other, theirs));
    assert_true(tw_is_alive(world, mine));
}

static void a_write_through_a_stale_handle_is_skipped_and_logged_once(void **state) {
    tw_entity stale = tw_spawn(world);
    tw_remove(world, stale);
    end_step();
    tw_entity tenant = tw_spawn(world);
    context.system = "heal";
    for (int i = 0; i < 3; i++)
        tw_add(world, stale, TW(Health));
    assert_false(tw_has(world, tenant, Health));
    assert_string_equal(
        logged.text,
        "heal: cannot add Health: the handle is for an entity that has been removed\n");

    tw_drop(world, ((tw_entity){123456, 9}), Health);
    assert_contains(logged.text, "cannot drop Health: the handle is for an entity that was never");
}

static void a_type_that_is_no_component_is_left_off_the_entity(void **state) {
    tw_entity entity = tw_spawn(world, TW(Hit, 1), TW(Health, .points = 3));
    assert_contains(logged.text, "cannot have a Hit, which is not described with TW_COMPONENT");
    assert_false(tw_has(world, entity, Hit));
    assert_int_equal(tw_get(world, entity, Health)->points, 3);
}

static void a_component_given_twice_keeps_the_last_value(void **state) {
    tw_spawn(world, TW(Health, .points = 1), TW(Health, .points = 2));
    tw_spawn(world, TW(Health, .points = 3));
    end_system();
    assert_int_equal(tw_single(world, Health)->points, 2);
    assert_int_equal(world->tables.count, 1);
}

static void entities_are_found_by_their_whole_name(void **state) {
    tw_spawn(world, TW(tw_name, "player two"));
    tw_entity player = tw_spawn(world, TW(tw_name, "player"), TW(Health));
    end_system();
    assert_same(tw_find(world, "player"), player);
    assert_true(tw_is_none(tw_find(world, "play")));
    assert_true(tw_is_none(tw_find(world, NULL)));
}

static void lookups_see_what_the_running_system_has_spawned_added_and_dropped(void **state) {
    tw_entity old = tw_spawn(world, TW(Frozen));
    end_system();
    for (int i = 0; i < 100; i++)
        tw_spawn(world, TW(tw_name, "extra"));
    tw_entity hero = tw_spawn(world, TW(tw_name, "hero"));
    tw_add(world, old, TW(Health));
    tw_drop(world, old, Frozen);
    assert_same(tw_find(world, "hero"), hero);
    assert_same(tw_first(world, Health), old);
    assert_true(tw_is_none(tw_first(world, Frozen)));
    assert_null(tw_single(tw_store_open_world(store), Health));
}

static void a_million_entities_fit(void **state) {
    tw_entity last = {0};
    for (int i = 0; i < 1000000; i++)
        last = tw_spawn(world, TW(Health, .points = i));
    end_system();
    assert_int_equal(tw_count(world, Health), 1000000);
    assert_int_equal(tw_get(world, last, Health)->points, 999999);
}

enum {
    MANY = 1200
};
static tw_type many[MANY];

static void an_entity_can_have_any_of_over_a_thousand_types(void **state) {
    static int numbers[MANY];
    static tw_value values[MANY + 1];
    static tw_entity singles[MANY];
    for (int i = 0; i < MANY; i++) {
        numbers[i] = i * 3;
        values[i] = (tw_value){&many[i], &numbers[i]};
        singles[i] = tw_spawn(world, values[i]);
    }
    tw_entity all = tw_spawn_values(world, values);
    end_system();
    for (int i = 0; i < MANY; i++) {
        assert_int_equal(*(int *)tw_get_type(world, all, &many[i]), i * 3);
        assert_int_equal(*(int *)tw_get_type(world, singles[i], &many[i]), i * 3);
        assert_null(tw_get_type(world, singles[i], &many[(i + 1) % MANY]));
        assert_int_equal(tw_count_with_type(world, &many[i]), 2);
    }
}

static void births_keep_the_order_of_spawns_through_reused_slots_and_a_full_counter(void **state) {
    tw_entity gone[] = {tw_spawn(world), tw_spawn(world)};
    store->last_birth = INT32_MAX - 1;
    tw_entity eldest = tw_spawn(world, TW(Health));
    tw_remove(world, gone[0]);
    tw_remove(world, gone[1]);
    end_step();
    tw_spawned twins = tw_spawn_many(world, 3, TW(Velocity));
    tw_entity order[6] = {eldest, twins.entities[0], twins.entities[1], twins.entities[2]};
    order[4] = tw_clone(world, eldest);
    tw_add(world, eldest, TW(Frozen));
    end_step();
    order[5] = tw_spawn(world);
    for (int i = 1; i < TW_COUNT(order); i++)
        assert_true(tw_birth_of(world, order[i - 1]) < tw_birth_of(world, order[i]));
    assert_int_equal(tw_birth_of(world, order[5]), 6);
}

TW_LIST(Coins, int);
typedef struct {
    Coins coins;
} Wallet;
TW_COMPONENT(Wallet, (Coins, coins));

static void a_component_that_is_dropped_and_added_again_keeps_its_new_container(void **state) {
    tw_entity entity = tw_spawn(world, TW(Wallet));
    // Long enough for its column to be known to hold none, and for the world to fall asleep.
    for (int step = 0; step < 5; step++)
        end_step();
    Wallet wallet = {0};
    Coins_push(&wallet.coins, 7);
    tw_drop(world, entity, Wallet);
    tw_add(world, entity, TW_FROM(Wallet, &wallet));
    end_step();
    assert_int_equal(Coins_count(tw_get(world, entity, Wallet)->coins), 1);
    assert_int_equal(logged.errors, 0);
}

int main(void) {
    static char names[MANY][16];
    for (int i = 0; i < MANY; i++) {
        (void)snprintf(names[i], sizeof names[i], "Many%d", i);
        many[i] = *TW_TYPE(Health);
        many[i].name = names[i];
        many[i].index_ = 0;
        tw_type_register(&many[i]);
    }
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_spawn_shows_through_its_handle_at_once_and_in_queries_after_the_system),
        WORLD_TEST(adding_and_dropping_show_at_once_and_in_queries_after_the_system),
        WORLD_TEST(pointers_last_through_any_spawning_and_adding_in_one_system),
        WORLD_TEST(a_value_may_come_from_the_column_that_it_is_spawned_into),
        WORLD_TEST(a_dead_handle_never_lives_again_while_its_slot_is_reused),
        WORLD_TEST(a_slot_that_runs_out_of_generations_retires),
        WORLD_TEST(a_handle_from_another_or_an_ended_world_is_not_mistaken),
        WORLD_TEST(a_write_through_a_stale_handle_is_skipped_and_logged_once),
        WORLD_TEST(a_type_that_is_no_component_is_left_off_the_entity),
        WORLD_TEST(a_component_given_twice_keeps_the_last_value),
        WORLD_TEST(entities_are_found_by_their_whole_name),
        WORLD_TEST(lookups_see_what_the_running_system_has_spawned_added_and_dropped),
        WORLD_TEST(a_million_entities_fit),
        WORLD_TEST(an_entity_can_have_any_of_over_a_thousand_types),
        WORLD_TEST(births_keep_the_order_of_spawns_through_reused_slots_and_a_full_counter),
        WORLD_TEST(a_component_that_is_dropped_and_added_again_keeps_its_new_container),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
