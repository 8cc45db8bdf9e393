// A crowd's searches, against looking at every member.
#include "support/game.h"
#include <math.h>
#include <tickwork/physics/crowd.h>

TW_TAG(Bee);

static float squared(tw_vec2 a, tw_vec2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void check_queries(const tw_crowd_member *all, int count, tw_vec2 point, float radius) {
    tw_crowd crowd = tw_crowd_make(all, count, 16);
    int seen[300] = {0};
    TW_EACH_NEAR(&crowd, point, radius, member)
        seen[member->entity.index]++;
    int inside = 0;
    for (int i = 0; i < count; i++) {
        assert_int_equal(seen[i], squared(all[i].position, point) <= radius * radius);
        inside += i > 0 && seen[i];
    }
    const tw_crowd_member *few[5];
    int found = tw_crowd_nearest_few(&crowd, point, radius, all[0].entity, few, 5);
    assert_int_equal(found, inside < 5 ? inside : 5);
    for (int n = 0; n < found; n++) {
        int nearer = 0, as_near = 0;
        for (int i = 1; i < count; i++) {
            nearer += squared(all[i].position, point) < squared(few[n]->position, point);
            as_near += squared(all[i].position, point) <= squared(few[n]->position, point);
        }
        assert_in_range(n, nearer, as_near - 1);
    }
}

static void queries_match_looking_at_everyone(void **state) {
    tw_game *game = make_game((tw_game_desc){.scene = &(tw_scene_desc){0}}, 1);
    tw_game_select(game);
    tw_random random = tw_random_make(1);
    for (int n = 0; n < 400; n++) {
        tw_crowd_member all[300] = {0};
        int count = tw_random_int(&random, 0, 300);
        float spread = (float[]){0, 40, 400, 1e7f}[n % 4];
        for (int i = 0; i < count; i++) {
            tw_vec2 at = tw_random_in_circle(&random, tw_xy(0, 0), spread);
            all[i] = (tw_crowd_member){{(uint32_t)i, 1}, {tw_round(at.x), tw_round(at.y)}};
        }
        all[7].position.x = NAN;
        check_queries(all, count, all[1].position, (float[]){0, 5, 16, 100, INFINITY}[n % 5]);
    }
    tw_game_destroy(game);
}

static void spawn_bees(tw_world *world) {
    tw_entity hive = tw_spawn(world, TW(tw_transform, .position = {100, 0}));
    tw_spawn(world, TW(Bee), TW(tw_name, "child"), TW(tw_parent, hive), TW(tw_transform));
    tw_spawn(world, TW(Bee), TW(tw_name, "gone"), TW(tw_transform, .position = {99, 0}));
    tw_spawn(world, TW(Bee), TW(tw_transform, .position = {90, 0}));
}

static void look_for_bees(tw_world *world) {
    tw_remove(world, tw_find(world, "gone"));
    tw_crowd bees = tw_crowd_of(world, Bee, 8);
    assert_int_equal(bees.count, 2);
    const tw_crowd_member *bee = tw_crowd_nearest(&bees, tw_xy(98, 0), INFINITY, (tw_entity){0});
    assert_true(tw_same(bee->entity, tw_find(world, "child")));
    assert_null(tw_crowd_nearest(&bees, tw_xy(98, 0), 7, bee->entity));
    int visits = 0;
    TW_EACH_NEAR(&bees, tw_xy(95, 0), 50, other)
        if (++visits)
            break;
    assert_int_equal(visits, 1);
}

static void a_crowd_is_in_world_space_and_leaves_out_the_flagged(void **state) {
    tw_scene_desc scene = {.enter = spawn_bees, .systems = TW_SYSTEMS(look_for_bees)};
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    run_steps(game, 1);
    assert_int_equal(tw_count(tw_game_scene(game), Bee), 2);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_looking_at_everyone),
        cmocka_unit_test(a_crowd_is_in_world_space_and_leaves_out_the_flagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
