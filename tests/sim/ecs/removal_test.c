// Removal only flags, and the step's end runs the hooks before it frees any entity.
#include "fixture.h"

typedef struct {
    char mark;
    tw_entity takes_along;
} Watched;
TW_COMPONENT(Watched, mark, takes_along);

static char trace[256];

static void note(char sign, tw_world *in, tw_entity entity) {
    const Health *health = tw_get(in, entity, Health);
    size_t used = strlen(trace);
    (void)snprintf(trace + used, sizeof trace - used, "%c%c%d ", sign,
                   tw_get(in, entity, Watched)->mark, health ? health->points : 0);
}

static void watched_added(tw_world *in, tw_entity entity) {
    note('+', in, entity);
}

static void watched_removing(tw_world *in, tw_entity entity) {
    note('-', in, entity);
    tw_remove(in, tw_get(in, entity, Watched)->takes_along);
    tw_drop(in, entity, Watched);
}
TW_HOOKS(Watched, .added = watched_added, .removing = watched_removing);

TW_TAG(Hydra);

static void grow_another_head(tw_world *in, tw_entity entity) {
    tw_remove(in, tw_spawn(in, TW(Hydra)));
}
TW_HOOKS(Hydra, .removing = grow_another_head);

TW_TAG(Bomb);

static void leave_a_crater(tw_world *in, tw_entity entity) {
    tw_spawn(in, TW(Watched, .mark = 'c'));
    tw_add(in, entity, TW(Watched, .mark = 'x'));
}
TW_HOOKS(Bomb, .removing = leave_a_crater);

TW_TAG(Mirror);

static void spawn_a_mirror(tw_world *in, tw_entity entity) {
    tw_spawn(in, TW(Mirror));
}
TW_HOOKS(Mirror, .added = spawn_a_mirror);

static void assert_trace(const char *expected) {
    assert_string_equal(trace, expected);
    trace[0] = '\0';
}

static void the_added_hook_sees_the_whole_call_and_runs_only_for_a_new_component(void **state) {
    tw_spawn(world, TW(Watched, .mark = 'a'), TW(Health, .points = 1), TW(Watched, .mark = 'a'));
    tw_entity later = tw_spawn(world);
    tw_add(world, later, TW(Watched, .mark = 'b'), TW(Health, .points = 2));
    tw_add(world, later, TW(Watched, .mark = 'c'));
    assert_trace("+a1 +b2 ");
}

static void dropping_runs_the_removing_hook_once_while_the_value_can_be_read(void **state) {
    tw_entity entity = tw_spawn(world, TW(Watched, .mark = 'a'), TW(Health, .points = 1));
    tw_drop(world, entity, Watched);
    tw_drop(world, entity, Watched);
    tw_remove(world, entity);
    end_step();
    assert_trace("+a1 -a1 ");
    assert_int_equal(logged.errors, 0);
}

static void an_entity_removed_twice_and_through_its_parent_goes_once(void **state) {
    tw_entity parent = tw_spawn(world);
    tw_entity entity =
        tw_spawn(world, TW(Watched, .mark = 'e'), TW(Health, .points = 5), TW(tw_parent, parent));
    end_step();
    const tw_entity targets[] = {entity, entity, parent};
    for (int i = 0; i < 3; i++) {
        tw_remove(world, targets[i]);
        end_system();
    }
    assert_trace("+e5 ");
    end_step();
    assert_trace("-e5 ");

    tw_entity first = tw_spawn(world);
    tw_entity second = tw_spawn(world);
    tw_entity third = tw_spawn(world);
    assert_int_not_equal(first.index, second.index);
    assert_int_equal(third.index, 3);
}

static void two_players_on_one_coin_score_once(void **state) {
    tw_entity coin = tw_spawn(world, TW(Health));
    end_step();
    int score = 0;
    for (int player = 0; player < 2; player++) {
        assert_int_equal(tw_is_flagged(world, coin), player == 1);
        assert_non_null(tw_get(world, coin, Health));
        score += tw_remove(world, coin);
    }
    assert_int_equal(score, 1);
    end_step();
    assert_false(tw_is_alive(world, coin));
    assert_false(tw_is_flagged(world, coin));
}

static void what_a_hook_removes_goes_in_the_same_batch(void **state) {
    tw_entity c = tw_spawn(world, TW(Watched, .mark = 'c'));
    tw_entity b = tw_spawn(world, TW(Watched, 'b', c));
    tw_entity a = tw_spawn(world, TW(Watched, 'a', b));
    tw_get(world, c, Watched)->takes_along = a;
    tw_remove(world, a);
    end_step();
    assert_trace("+c0 +b0 +a0 -a0 -b0 -c0 ");
    assert_int_equal(tw_count(world, Watched), 0);
}

static void a_hook_may_spawn_but_not_add_to_what_is_going(void **state) {
    tw_remove(world, tw_spawn(world, TW(Bomb)));
    end_step();
    assert_trace("+c0 ");
    assert_int_equal(tw_count(world, Watched), 1);
    assert_contains(logged.text, "cannot add Watched to an entity with Bomb");
}

static void closing_a_world_runs_every_removing_hook(void **state) {
    tw_spawn(world, TW(Bomb));
    tw_store_close_world(world);
    assert_trace("+c0 -c0 ");
    assert_int_equal(tw_count(world, Watched), 0);
}

static void hooks_that_never_stop_are_cut_off(void **state) {
    tw_remove(world, tw_spawn(world, TW(Hydra)));
    end_step();
    assert_int_equal(tw_count(world, Hydra), 0);
    assert_contains(logged.text, "removing hooks keep spawning");

    tw_spawn(world, TW(Mirror));
    assert_contains(logged.text, "a hook of Mirror is skipped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_added_hook_sees_the_whole_call_and_runs_only_for_a_new_component),
        WORLD_TEST(dropping_runs_the_removing_hook_once_while_the_value_can_be_read),
        WORLD_TEST(an_entity_removed_twice_and_through_its_parent_goes_once),
        WORLD_TEST(two_players_on_one_coin_score_once),
        WORLD_TEST(what_a_hook_removes_goes_in_the_same_batch),
        WORLD_TEST(a_hook_may_spawn_but_not_add_to_what_is_going),
        WORLD_TEST(closing_a_world_runs_every_removing_hook),
        WORLD_TEST(hooks_that_never_stop_are_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
