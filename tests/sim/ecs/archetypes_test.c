// What the rest of the engine sees of tables: archetypes, and the marks that writes leave on them.
#include "fixture.h"

typedef struct {
    int level;
} Glow;
TW_COSMETIC(Glow, level);

typedef struct {
    int damage;
} Hit;
TW_EVENT(Hit, damage);

static void archetypes_hold_what_queries_see_in_their_order(void **state) {
    tw_spawn_many(world, 3, TW(Health));
    tw_spawn_many(world, 2, TW(Health), TW(Frozen));
    tw_remove(world, tw_spawn(world, TW(Velocity)));
    end_step();
    tw_spawn(world, TW(Health));

    tw_selection all = TW_SELECT(world, TW_WITH(Health));
    int met = 0, archetypes = 0;
    for (tw_archetype each = {.world = world}; tw_next_archetype(&each); archetypes++) {
        assert_null(tw_archetype_values(&each, Velocity));
        for (uint32_t row = 0; row < each.count; row++) {
            assert_same(each.entities[row], all.entities[met++]);
            assert_ptr_equal(&tw_archetype_values(&each, Health)[row],
                             tw_get(world, each.entities[row], Health));
        }
    }
    assert_int_equal(met, 5);
    assert_int_equal(archetypes, 2);
}

static void an_entity_has_its_types_by_name_and_may_lack_a_cosmetic_one(void **state) {
    tw_entity plain = tw_spawn(world, TW(Health, .points = 1));
    tw_entity bright = tw_spawn(world, TW(Health, .points = 2), TW(Glow, 3));
    end_system();
    tw_archetype one = tw_archetype_of(world, bright), other = tw_archetype_of(world, plain);
    assert_int_equal(one.count, 1);
    assert_int_equal(one.type_count, 2);
    assert_int_equal(one.key, other.key);
    assert_string_equal(tw_archetype_type(&one, 0)->type->name, "Glow");
    assert_true(tw_archetype_is_optional(&one, 0));
    assert_false(tw_archetype_is_optional(&one, 1));
    assert_int_equal(((const Glow *)tw_archetype_value(&one, 0, 0))->level, 3);
    assert_int_equal(tw_archetype_values(&one, Health)->points, 2);
    assert_null(tw_archetype_value(&other, 0, 0));
}

/// Each type that the test below uses is one int.
static bool add_up(const tw_type *type, const void *values, uint32_t count, void *sum) {
    for (uint32_t i = 0; i < count; i++)
        *(int *)sum += ((const int *)values)[i];
    return *(int *)sum > 10000;
}

static void a_search_of_values_meets_each_component_and_event_once(void **state) {
    tw_spawn(world, TW(Health, .points = 1), TW(Glow, 20));
    tw_spawn(world, TW(Health, .points = 2));
    tw_spawn(world, TW(Health, .points = 4), TW(Glow, 50));
    tw_emit(world, TW(Hit, 700));
    end_system();
    int sum = 0;
    assert_false(tw_search_values(world, add_up, &sum));
    assert_int_equal(sum, 777);
    sum = 10000;
    assert_true(tw_search_values(world, add_up, &sum));
    assert_int_equal(sum, 10020);
}

static bool was_written(tw_entity entity, const tw_type *type) {
    tw_archetype archetype = tw_archetype_of(world, entity);
    return tw_archetype_was_written(&archetype, type);
}

static void whatever_could_write_leaves_a_mark_but_an_unmarked_get(void **state) {
    tw_entity entity = tw_spawn(world, TW(Health), TW(Velocity));
    end_system();
    assert_true(was_written(entity, TW_TYPE(Health)));
    assert_false(was_written(entity, TW_TYPE(Frozen)));

    // The second round's get follows one that cached the column.
    for (int round = 0; round < 2; round++) {
        tw_forget_writes_in(world);
        tw_get_unmarked(world, entity, Health)->points = round;
        TW_EACH(world, (const Health, health))
            assert_int_equal(health->points, round);
        assert_false(was_written(entity, TW_TYPE(Health)));
        tw_get(world, entity, Health)->points++;
        assert_true(was_written(entity, TW_TYPE(Health)));
        assert_false(was_written(entity, TW_TYPE(Velocity)));
    }
    TW_EACH(world, (Velocity, velocity))
        velocity->x++;
    assert_true(was_written(entity, TW_TYPE(Velocity)));
}

static void a_handle_alone_finds_its_world(void **state) {
    tw_world *other = tw_store_open_world(store);
    tw_entity entity = tw_spawn(world, TW(Health));
    assert_ptr_equal(tw_world_holding(store, entity), world);
    tw_move_to_world(world, entity, other);
    assert_ptr_equal(tw_world_holding(store, entity), other);
    tw_remove(other, entity);
    end_step();
    assert_null(tw_world_holding(store, entity));
    assert_null(tw_world_holding(store, (tw_entity){0}));
    assert_null(tw_world_holding(store, (tw_entity){99, 1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(archetypes_hold_what_queries_see_in_their_order),
        WORLD_TEST(an_entity_has_its_types_by_name_and_may_lack_a_cosmetic_one),
        WORLD_TEST(a_search_of_values_meets_each_component_and_event_once),
        WORLD_TEST(whatever_could_write_leaves_a_mark_but_an_unmarked_get),
        WORLD_TEST(a_handle_alone_finds_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
