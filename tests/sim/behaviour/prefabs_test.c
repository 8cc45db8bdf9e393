// Prefabs, and the values that they are given.
#include "behaviour.h"

typedef struct Worth {
    int points;
} Worth;
#define Worth_DEFAULTS (.points = 1)
TW_COMPONENT(Worth, points);

static void announce(tw_world *world, tw_entity entity) {
    tw_info("%d on layer %d", tw_get(world, entity, Worth)->points,
            tw_get(world, entity, tw_sprite)->layer);
}
TW_HOOKS(Worth, .added = announce);

typedef struct Sparks {
    int count;
} Sparks;
TW_STRUCT(Sparks, count);

static tw_entity coin(tw_world *world, const tw_value *given) {
    tw_entity entity = tw_spawn_given(world, given, TW(Worth, .points = 2),
                                      TW(tw_sprite, .layer = tw_given(given, Worth)->points));
    for (int i = 0; i < tw_given(given, Sparks)->count; i++)
        tw_spawn(world, TW(tw_parent, entity));
    return entity;
}
TW_PREFAB(Coin, coin);

static tw_entity mirror(tw_world *world, const tw_value *given) {
    return tw_spawn_prefab(world, "Mirror");
}
TW_PREFAB(Mirror, mirror);

SCRIPT(mint) {
    tw_spawn_prefab(world, "Coin");
    tw_spawn_prefab_id(world, tw_prefab("Coin"), TW(Worth, .points = 5), TW(Sparks, 3),
                       TW(tw_name, "rare"));
}

static void a_prefab_reads_what_it_is_given_which_wins_over_its_own(void **state) {
    play(mint);
    assert_string_equal(said(), "2 on layer 1; 5 on layer 5; ");
    assert_int_equal(tw_count(WORLD, tw_parent), 3);
    assert_true(tw_same(tw_single(WORLD, tw_parent)->entity, tw_find(WORLD, "rare")));
}

SCRIPT(blunder) {
    assert_true(tw_is_none(tw_spawn_prefab(world, "Cion")));
    assert_true(tw_is_none(tw_spawn_prefab(world, "Mirror")));
}

static void an_unknown_or_endless_prefab_is_named_and_gives_none(void **state) {
    play(blunder);
    assert_contains(said(), "no prefab \"Cion\"; the nearest is \"Coin\"");
    assert_contains(said(), "the prefab Mirror is skipped");
    assert_int_equal(logged.errors, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_prefab_reads_what_it_is_given_which_wins_over_its_own),
        GAME_TEST(an_unknown_or_endless_prefab_is_named_and_gives_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
