// What components need and do by themselves; selections, caches and scratch memory.
#include "base/memory.h"
#include "trace.h"
#include <stdlib.h>

TW_TAG(Wheels);
TASK(roll, tw_info("roll(%d)", tw_count(world, Wheels)));
TW_HOOKS(Wheels, .needs = {TW_TYPE(Level)}, .update = roll, .order = 1);

TW_TAG(Engine);
TASK(hum, tw_info("hum"));
TW_HOOKS(Engine, .update = hum);

TW_TAG(Brakes);
TASK(squeal, tw_info("squeal"));
TW_HOOKS(Brakes, .update = squeal, .phase = TW_PHASE_FINISH, .order = -1);

static void start(void) {
    static const tw_system systems[] = {{.name = "run_task", .run = run_task}, {0}};
    static const tw_scene_desc scene = {.systems = systems};
    start_game((tw_game_desc){.scene = &scene});
}

TASK(build_a_car, tw_spawn(world, TW(Brakes), TW(Wheels), TW(Engine), TW(Level)), tw_info("built"));
TASK(pause_it, tw_set_paused(world, true));

static void a_components_own_system_runs_where_it_is_and_pauses_with_the_scene(void **state) {
    start();
    steps(1);
    step_with(build_a_car);
    assert_trace("built hum roll(1) squeal");
    step_with(pause_it);
    steps(3);
    assert_trace("hum roll(1) squeal");
}

TASK(forget_the_level, tw_spawn(world, TW(tw_name, "cart"), TW(Wheels)));
TASK(forget_it_on_purpose, tw_spawn(world, TW(Wheels), TW(tw_incomplete)));
TASK(mend_the_cart, tw_add(world, tw_find(world, "cart"), TW(Level)));

static void an_entity_that_lacks_a_needed_component_is_skipped_with_one_warning(void **state) {
    start();
    step_with(forget_the_level);
    step_with(forget_it_on_purpose);
    step_with(mend_the_cart);
    assert_trace("roll(0) \"cart\" is skipped: its Wheels needs a Level roll(0) roll(1)");
    assert_int_equal(logged.errors, 0);
}

static void spawn_levels(tw_world *world) {
    for (int i = 0; i < 6; i++)
        tw_spawn(world, TW(Level, i), TW(tw_transform, .position = {0, (float)(i % 2)}));
    tw_spawn(world, TW(Level, 6));
}

static int digits_of(const tw_world *world, tw_selection selection) {
    int digits = 9;
    for (int i = 0; i < selection.count; i++)
        digits = digits * 10 + tw_get(world, selection.entities[i], Level)->number;
    return digits;
}

static int by_level(const tw_world *world, tw_entity a, tw_entity b) {
    return tw_get(world, a, Level)->number - tw_get(world, b, Level)->number;
}

static void sort_levels(tw_world *world) {
    tw_selection all = TW_SELECT(world, TW_WITH(Level));
    tw_sort_selection(world, all, by_level);
    assert_int_equal(digits_of(world, all), 90123456);
    tw_sort_by(world, all, tw_transform, position.y, TW_DESCENDING);
    assert_int_equal(digits_of(world, all), 91350246);
    tw_remove(world, all.entities[1]);
    assert_int_equal(digits_of(world, TW_SELECT(world, TW_WITH(tw_transform), TW_UNFLAGGED)),
                     901245);
    assert_int_equal(digits_of(world, TW_SELECT(world, TW_FLAGGED)), 93);
    tw_info("sorted");
}

static void a_query_can_be_sorted_and_equals_keep_their_order(void **state) {
    start();
    step_with(spawn_levels);
    step_with(sort_levels);
    assert_trace("sorted");
}

static void clone_a_family(tw_world *world) {
    tw_entity root = tw_spawn(world, TW(Level, 1));
    tw_entity left = tw_spawn(world, TW(Level, 2), TW(tw_parent, root));
    tw_spawn(world, TW(Level, 3), TW(tw_parent, left));
    tw_spawn(world, TW(Level, 4), TW(tw_parent, root));
    tw_entity copy = tw_clone(world, root);
    tw_remove(world, root);
    TW_EACH_CHILD(world, copy, child) {
        tw_info("%d", tw_get(world, child, Level)->number);
        TW_EACH_CHILD(world, child, grandchild)
            tw_info("(%d)", tw_get(world, grandchild, Level)->number);
    }
}

static void a_clone_has_copies_of_the_children(void **state) {
    start();
    step_with(clone_a_family);
    assert_trace("2 (3) 4");
    assert_int_equal(tw_count(tw_game_scene(game), Level), 4);
}

typedef struct {
    int *count;
} Census;
static int censuses;

static void take_census(const tw_world *world, Census *census) {
    censuses++;
    census->count = malloc(sizeof(int));
    *census->count = tw_count(world, Level);
}

static void free_census(Census *census) {
    censuses--;
    free(census->count);
}
TW_CACHE(Census, take_census, free_census);

static bool forgets_to_invalidate;

static void grow_by_the_census(tw_world *world) {
    tw_spawn(world, TW(Level, *tw_cache(world, Census)->count));
    if (!forgets_to_invalidate)
        tw_invalidate(world, Census);
}

static void a_cache_is_built_once_and_again_after_a_restore(void **state) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(grow_by_the_census)};
    start_game((tw_game_desc){.scene = &scene});
    steps(3);
    uint64_t hash = tw_game_hash(game);
    const Census *census = tw_cache(tw_game_scene(game), Census);
    assert_int_equal(*census->count, 3);
    assert_ptr_equal(tw_cache(tw_game_scene(game), Census), census);
    assert_int_equal(censuses, 1);
    assert_int_equal(tw_game_hash(game), hash);

    forgets_to_invalidate = true;
    tw_failure failure;
    assert_true(tw_sync_test_step(sync_test, &failure));
    assert_false(tw_sync_test_step(sync_test, &failure));
    assert_contains(failure.text, "Level.number is 3 the first time, and 4 when run again");
    tw_cache(tw_game_scene(game), Census);
    end_game(NULL);
    assert_int_equal(censuses, 0);
}

static void scribble(tw_world *world) {
    int *numbers = tw_scratch(int, 100000);
    const char *text = tw_format("%s %d", "sum", numbers[0] + numbers[99999]);
    memset(numbers, 1, 100000 * sizeof *numbers);
    tw_info("%s", text);
}

static void scratch_memory_is_zeroed_and_reused(void **state) {
    start();
    for (int i = 0; i < 3; i++)
        step_with(scribble);
    uint64_t allocations = tw_allocation_count();
    step_with(scribble);
    assert_int_equal(tw_allocation_count(), allocations);
    assert_trace("sum 0 sum 0 sum 0 sum 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_components_own_system_runs_where_it_is_and_pauses_with_the_scene),
        GAME_TEST(an_entity_that_lacks_a_needed_component_is_skipped_with_one_warning),
        GAME_TEST(a_query_can_be_sorted_and_equals_keep_their_order),
        GAME_TEST(a_clone_has_copies_of_the_children),
        GAME_TEST(a_cache_is_built_once_and_again_after_a_restore),
        GAME_TEST(scratch_memory_is_zeroed_and_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
