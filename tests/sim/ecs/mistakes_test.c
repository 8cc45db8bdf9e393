// The usual mistakes that only show when a game runs.
#include "fixture.h"

typedef struct {
    int times;
} Rang;
TW_EVENT(Rang, times);

TW_LIST(Numbers, int);

typedef struct {
    Numbers numbers;
} Bag;
TW_COMPONENT(Bag, (Numbers, numbers));

typedef struct {
    tw_color color;
} Paint;
TW_DEFINITION(Paint);
TW_DEFINE(Paint, amber, .color = TW_RGB(0xff3300));
TW_DEFINE(Paint, black, .color = TW_RGB(0));

static void a_container_that_no_component_held_is_reported_when_it_is_next_used(void **state) {
    Numbers outside = {0};
    Numbers_push(&outside, 7);
    tw_entity holder = tw_spawn(world, TW(Bag, outside));
    end_step();
    assert_int_equal(Numbers_count(tw_get(world, holder, Bag)->numbers), 1);
    assert_int_equal(logged.errors, 0);
    assert_int_equal(Numbers_count(outside), 0);
    assert_contains(logged.text, "a Numbers has lost its contents");
}

static void
a_write_through_a_pointer_from_an_earlier_system_is_harmless_and_reported(void **state) {
    for (int delay = 0; delay <= 30; delay += 30) {
        tw_entity first = tw_spawn(world, TW(Health), TW(Velocity));
        Health *health = tw_get(world, first, Health);
        Velocity *velocity = tw_get(world, first, Velocity);
        tw_spawn_many(world, 100 + 100 * delay, TW(Health), TW(Velocity));
        int errors = logged.errors;
        for (int step = 0; step < 3 * TW_STEPS_WATCHED; step++) {
            end_step();
            if (delay == 0)
                health->points--;
            else if (step == delay)
                velocity->x = 5;
        }
        assert_int_equal(logged.errors, errors + 1);
        assert_int_equal(tw_get(world, first, Health)->points, 100);
    }
    assert_contains(logged.text, "a Health was written through a pointer from an earlier system");
    assert_contains(logged.text, "a Velocity was written through");
    assert_int_equal(store->old_columns.count, 2);
}

static void a_query_for_what_is_no_component_is_reported(void **state) {
    TW_EACH(world, (Rang, rang))
        rang->times++;
    assert_contains(logged.text, "a query asks for Rang, which is not described with TW_COMPONENT");
}

static void a_name_can_be_made_at_run_time_and_a_long_one_is_refused(void **state) {
    tw_entity entity = tw_spawn(world);
    tw_set_name(world, entity, "player %d", 2);
    assert_same(tw_find(world, "player 2"), entity);
    tw_set_name(world, entity, "%048d", 0);
    assert_contains(logged.text, "has 48 bytes, and the limit is 47");
    assert_same(tw_find(world, "player 2"), entity);
    assert_same(tw_find(world, "player 3"), TW_NO_ENTITY);
}

static void a_definition_can_hold_a_colour_and_its_ids_compare(void **state) {
    tw_color color = Paint_of(Paint_id("amber"))->color;
    assert_true(color.r == 1 && color.g == 0.2f && color.b == 0 && color.a == 1);
    assert_true(tw_same_id(Paint_id("amber"), Paint_at(0)));
    assert_false(tw_same_id(Paint_id("amber"), Paint_at(1)));
    assert_false(tw_is_no_id(Paint_at(0)));
    assert_true(tw_is_no_id((PaintId){0}));
}

int main(void) {
    tw_watch_old_columns();
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_container_that_no_component_held_is_reported_when_it_is_next_used),
        WORLD_TEST(a_write_through_a_pointer_from_an_earlier_system_is_harmless_and_reported),
        WORLD_TEST(a_query_for_what_is_no_component_is_reported),
        WORLD_TEST(a_name_can_be_made_at_run_time_and_a_long_one_is_refused),
        WORLD_TEST(a_definition_can_hold_a_colour_and_its_ids_compare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
