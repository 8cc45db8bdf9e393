// Tables cost no more than the entities that are in them, and reclaiming them changes no result.
#include "fixture.h"

#define STATUSES(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16)
#define DESCRIBE(n)  \
    TW_TAG(Tag##n);  \
    typedef struct { \
        int value;   \
    } Data##n;       \
    TW_COMPONENT(Data##n, value);
#define TAG(n) &tw_type_Tag##n,
#define DATA(n) &tw_type_Data##n,
STATUSES(DESCRIBE)

static const tw_type *const tags[] = {STATUSES(TAG)};
static const tw_type *const data[] = {STATUSES(DATA)};

typedef struct {
    int level;
} Glow;
TW_COSMETIC(Glow, level);

enum {
    STATUS_COUNT = TW_COUNT(tags),
    MONSTERS = 100,
};

static void toggle(tw_entity entity, const tw_type *type) {
    int value = (int)entity.index;
    if (tw_get_type(world, entity, type))
        tw_drop_type(world, entity, type);
    else
        tw_add(world, entity, (tw_value){type, &value});
}

static void spawn_monsters(void) {
    tw_spawned all = tw_spawn_many(world, MONSTERS, TW(Health), TW(tw_transform));
    for (int i = 0; i < all.count; i += 2)
        tw_add(world, all.entities[i], TW(Glow, i));
    end_step();
}

static void change_statuses(const tw_type *const *statuses, tw_random *random, int steps) {
    for (int step = 0; step < steps; step++) {
        TW_EACH(world, (tw_entity, entity), TW_WITH(Health))
            if (tw_random_chance(random, 0.1f))
                toggle(entity, statuses[tw_random_int(random, 0, STATUS_COUNT - 1)]);
        end_step();
    }
}

static void check_few_tables_and_few_allocations(const tw_type *const *statuses) {
    tw_random random = tw_random_make(1);
    spawn_monsters();
    change_statuses(statuses, &random, 1000);
    uint64_t allocations = tw_allocation_count();
    change_statuses(statuses, &random, 1000);
    // They have passed through about 10,000 new sets of components meanwhile.
    assert_in_range(tw_allocation_count() - allocations, 0, 500);
    assert_in_range(store->tables.count, MONSTERS, 1000);
    assert_int_equal(tw_count(world, Health), MONSTERS);
    assert_int_equal(tw_count(world, Glow), MONSTERS / 2);
}

static void changing_tags_keep_few_tables_and_seldom_allocate(void **state) {
    check_few_tables_and_few_allocations(tags);
}

static void so_do_changing_components_with_data(void **state) {
    check_few_tables_and_few_allocations(data);
    TW_EACH(world, (tw_entity, entity), TW_OPTIONAL(const Data3, three))
        assert_true(!three || three->value == (int)entity.index);
}

static void a_restore_goes_on_alike_whichever_tables_were_reclaimed(void **state) {
    tw_random random = tw_random_make(2);
    spawn_monsters();
    change_statuses(data, &random, 100);
    tw_buffer saved = {0};
    tw_store_save(store, &saved);
    tw_random at_save = random;
    change_statuses(data, &random, 200);
    uint64_t hash = hash_of(store, TW_HASH_ALL);

    for (int is_new = 0; is_new < 2; is_new++) {
        if (is_new) {
            tear_down(NULL);
            set_up(NULL);
        }
        tw_store_load(store, &(tw_reader){saved.bytes});
        assert_store_valid();
        random = at_save;
        change_statuses(data, &random, 200);
        assert_int_equal(hash_of(store, TW_HASH_ALL), hash);
    }
    tw_buffer_free(&saved);
}

static void one_system_may_take_an_entity_through_any_number_of_sets(void **state) {
    tw_entity bystander = tw_spawn(world, TW(Health));
    tw_entity entity = tw_spawn(world, TW(Health, .points = 5), TW(Glow, 6));
    end_system();
    tw_add(world, bystander, TW(Velocity, 1, 2));
    tw_entity newcomer = tw_spawn(world, TW(Frozen));
    // A Gray code, which reaches every set once and ends with the last status alone.
    TW_EACH(world, TW_WITH(Glow))
        for (unsigned i = 1; i < 1U << STATUS_COUNT; i++)
            toggle(entity, data[__builtin_ctz(i)]);
    assert_store_valid();
    end_system();
    assert_in_range(store->tables.count, 1, 1000);
    assert_int_equal(tw_get(world, entity, Data16)->value, entity.index);
    assert_false(tw_has(world, entity, Data15));
    assert_int_equal(tw_get(world, entity, Glow)->level, 6);
    assert_near(tw_get(world, bystander, Velocity)->y, 2, 0);
    assert_same(tw_first(world, Frozen), newcomer);
    assert_int_equal(tw_count(world, Health), 2);
}

static void spawn_each_set(unsigned count) {
    for (unsigned set = 0; set < count; set++) {
        tw_value values[STATUS_COUNT + 2] = {TW(Health, .points = (int)set)};
        for (int i = 0, next = 1; i < STATUS_COUNT; i++)
            if (set >> i & 1)
                values[next++].type = tags[i];
        tw_spawn_values(world, values);
    }
    end_step();
}

static void over_65536_sets_may_be_in_use_at_once(void **state) {
    spawn_each_set(70000);
    int count = 0;
    TW_EACH(world, (tw_entity, entity), (const Health, health), TW_WITH(Tag16)) {
        assert_in_range(health->points, 65536, 69999);
        assert_ptr_equal(tw_get(world, entity, Health), health);
        count++;
    }
    assert_int_equal(count, 70000 - 65536);
}

static void the_tables_of_a_crowd_that_has_gone_are_freed_in_time(void **state) {
    spawn_each_set(2000);
    TW_EACH(world, (tw_entity, entity))
        tw_remove(world, entity);
    for (int step = 0; step < 2000; step++)
        end_step();
    assert_int_equal(world->tables.count, 0);
    assert_int_equal(store->pool.lists.count, 0);
}

static void a_crowd_leaves_little_room_behind_in_the_tables_that_it_passes(void **state) {
    const int crowd = 5000;
    tw_spawn_many(world, crowd, TW(Health), TW(Glow, 3), TW(Frozen));
    for (unsigned step = 1; step < 200; step++) {
        end_step();
        tw_selection all = TW_SELECT(world, TW_WITH(Frozen));
        // One stays behind, so that none of those tables is empty.
        tw_drop(world, all.entities[0], Frozen);
        for (int i = 1; i < all.count; i++)
            toggle(all.entities[i], tags[__builtin_ctz(step)]);
    }
    end_step();
    uint32_t room = 0;
    for (uint32_t i = 0; i < world->tables.count; i++)
        room += world->tables.items[i]->capacity;
    assert_in_range(room, crowd, 20 * crowd);
    int levels = 0;
    TW_EACH(world, (const Glow, glow))
        levels += glow->level;
    assert_int_equal(levels, 3 * crowd);
}

static void a_table_that_empties_and_fills_again_keeps_its_room(void **state) {
    tw_random random = tw_random_make(3);
    spawn_monsters();
    for (int wave = 0; wave < 30; wave++) {
        tw_spawned shots = tw_spawn_many(world, 500, TW(Velocity));
        // With no room, they would be in an overflow table.
        assert_true(wave == 0 || shots.table_->older == NULL);
        for (int i = 0; i < shots.count; i++)
            tw_remove(world, shots.entities[i]);
        assert_store_valid();
        change_statuses(tags, &random, 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(changing_tags_keep_few_tables_and_seldom_allocate),
        WORLD_TEST(so_do_changing_components_with_data),
        WORLD_TEST(a_restore_goes_on_alike_whichever_tables_were_reclaimed),
        WORLD_TEST(one_system_may_take_an_entity_through_any_number_of_sets),
        WORLD_TEST(over_65536_sets_may_be_in_use_at_once),
        WORLD_TEST(the_tables_of_a_crowd_that_has_gone_are_freed_in_time),
        WORLD_TEST(a_crowd_leaves_little_room_behind_in_the_tables_that_it_passes),
        WORLD_TEST(a_table_that_empties_and_fills_again_keeps_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
