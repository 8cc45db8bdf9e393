// A game as a value: what snapshots restore, and what hashes follow.
#include "sim/game/game.h"
#include "support/game.h"
#include "support/swarm.h"

static tw_snapshot *snapshot_of(const tw_game *game) {
    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(game, snapshot);
    return snapshot;
}

typedef struct census {
    tw_entity bees[200];
    uint64_t hash;
} census;

static census census_of(const tw_game *game) {
    census result = {.hash = tw_game_hash(game)};
    int count = 0;
    TW_EACH(tw_game_scene(game), (tw_entity, bee), TW_WITH(Bee))
        result.bees[count++] = bee;
    assert_true(count > 5);
    return result;
}

static void running_again_from_a_snapshot_gives_the_same_handles_order_and_hash(void **state) {
    tw_game *game = make_game(swarm(), 1);
    run_steps(game, 100);
    tw_snapshot *at_100 = snapshot_of(game);
    run_steps(game, 100);
    census first = census_of(game);

    tw_game *other = make_game(swarm(), 2);
    post_action(other, "back", 1);
    run_steps(other, 333);
    post_action(other, "back", 0);
    tw_game_step(other);
    tw_game *const games[] = {game, other};
    for (int i = 0; i < 2; i++) {
        tw_game_restore(games[i], at_100);
        assert_int_equal(tw_game_time(games[i])->step, 100);
        run_steps(games[i], 100);
        census again = census_of(games[i]);
        assert_memory_equal(&again, &first, sizeof first);
        tw_game_destroy(games[i]);
    }
    tw_snapshot_destroy(at_100);
}

typedef struct {
    int chosen, rings;
} Desk;
TW_COMPONENT(Desk, chosen, rings);
TW_MACHINE(Kettle, (Heating, .lasts = 1, .then = "Boiling"), (Boiling, TW_ADDS(TW(Hive, 7))));

static void ring(tw_world *world, tw_entity entity) {
    tw_get(world, entity, Desk)->rings++;
}
TW_CALLBACK(ring);

static void furnish(tw_world *world) {
    tw_spawn(world, TW(Desk), TW(tw_transform));
}

static void start_work(tw_world *world) {
    TW_EACH(world, (tw_entity, desk), TW_WITH(Desk)) {
        if (!tw_pressed(0, "fire"))
            continue;
        tw_start_machine(world, desk, "Kettle");
        tw_do(world, desk, tw_move_by(tw_xy(120, 0), 1, TW_LINEAR), tw_call("ring"));
    }
}

static void offer_three(tw_world *world) {
    for (int i = 1; i <= 3; i++)
        if (tw_button(tw_format("Choice %d", i)))
            tw_single(world, Desk)->chosen = i;
}

static void tap(tw_game *game, const char *action) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        post_action(game, action, (float)is_down);
        tw_game_step(game);
    }
}

static void machines_actions_and_focus_carry_on_in_a_game_that_never_had_them(void **state) {
    const tw_scene_desc scene = {
        .enter = furnish, .systems = TW_SYSTEMS(start_work), .view = offer_three};
    tw_game *games[] = {make_game((tw_game_desc){.scene = &scene}, 1),
                        make_game((tw_game_desc){.scene = &scene}, 2)};
    tap(games[0], "fire");
    tap(games[0], "down");
    run_steps(games[0], 26);
    tw_snapshot *halfway = snapshot_of(games[0]);
    tw_game_restore(games[1], halfway);
    tw_snapshot_destroy(halfway);

    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        tap(games[i], "confirm");
        run_steps(games[i], 13);
        const tw_world *world = tw_game_scene(games[i]);
        assert_int_equal(tw_single(world, Desk)->chosen, 2);
        assert_near(tw_single(world, tw_transform)->position.x, 90, 2.01); // A step is 2 pixels.
        assert_int_equal(tw_count(world, Hive), 0);
        run_steps(games[i], 17);
        assert_near(tw_single(world, tw_transform)->position.x, 120, 1e-3);
        assert_int_equal(tw_single(world, Desk)->rings, 1);
        assert_int_equal(tw_count(world, Hive), 1);
        hashes[i] = tw_game_hash(games[i]);
        tw_game_destroy(games[i]); // So the second can share nothing with the first.
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void the_hash_follows_the_seed_the_step_and_the_input(void **state) {
    const tw_scene_desc empty = {0};
    uint64_t hashes[4];
    for (int i = 0; i < 4; i++) {
        tw_game *game = make_game((tw_game_desc){.scene = &empty}, i == 1 ? 2 : 1);
        post_action(game, "jump", i == 2 ? 1 : 0);
        run_steps(game, i == 3 ? 2 : 1);
        hashes[i] = tw_game_hash(game);
        for (int j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
        tw_game_destroy(game);
    }
}

static int retouch;

static void spawn_with_looks(tw_world *world) {
    for (int i = 0; i < retouch; i++)
        tw_random_bits(tw_cosmetic_stream("looks"));
    tw_spawn(world, TW(Hive, 1), TW(Wings, (float)retouch));
    tw_entity bee = tw_spawn(world, TW(Hive, 2), TW(Bee), TW(tw_transform));
    if (retouch)
        tw_add(world, bee, TW(tw_sprite));
}

static void retouching_what_is_cosmetic_changes_no_hash_but_still_rewinds(void **state) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(spawn_with_looks)};
    tw_game *games[2];
    for (retouch = 0; retouch < 2; retouch++) {
        games[retouch] = make_game((tw_game_desc){.scene = &scene}, 1);
        run_steps(games[retouch], 3);
    }
    assert_int_equal(tw_game_hash(games[0]), tw_game_hash(games[1]));

    tw_snapshot *retouched = snapshot_of(games[1]);
    tw_game_restore(games[0], retouched);
    assert_near(tw_single(tw_game_scene(games[0]), Wings)->shine, 1, 0);
    tw_snapshot_destroy(retouched);
    tw_game_destroy(games[0]);
    tw_game_destroy(games[1]);
}

static int extra_draws;
static uint64_t drawn[2];

static void draw_numbers(tw_world *world) {
    for (int i = 0; i < extra_draws; i++)
        tw_random_bits(tw_stream("a"));
    drawn[0] = tw_random_bits(tw_stream("b"));
    drawn[1] = tw_random_bits(tw_stream("c"));
}

static uint64_t hash_after_drawing(uint64_t seed, int extra) {
    const tw_scene_desc scene = {.enter = draw_numbers};
    extra_draws = extra;
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, seed);
    uint64_t hash = tw_game_hash(game);
    tw_game_destroy(game);
    return hash;
}

static void a_stream_depends_on_the_seed_and_its_name_alone(void **state) {
    uint64_t hash = hash_after_drawing(1, 0);
    uint64_t first = drawn[0];
    assert_int_not_equal(drawn[1], first);
    assert_int_not_equal(hash_after_drawing(1, 5), hash);
    assert_int_equal(drawn[0], first);
    hash_after_drawing(2, 0);
    assert_int_not_equal(drawn[0], first);
}

static void draw_bees(const tw_world *world) {
    TW_EACH(world, (tw_entity, bee), TW_WITH(Bee))
        tw_draw_circle(tw_drawn_transform(world, bee).position, 2, TW_YELLOW);
    tw_random_bits(tw_stream("hatch"));
    tw_info("%g", (double)tw_frame_time()->interpolation);
}

static void drawing_changes_no_hash_even_if_it_tries(void **state) {
    kept_log logged;
    tw_game_desc desc = swarm();
    tw_scene_desc scene = *desc.scene;
    scene.draw = TW_DRAW_SYSTEMS(draw_bees);
    tw_game *unseen = make_game(desc, 1);
    tw_game *seen = make_game((tw_game_desc){.scene = &scene, .log = keep_in(&logged)}, 1);
    for (int step = 0; step < 50; step++) {
        tw_game_step(unseen);
        tw_game_step(seen);
        assert_non_null(tw_game_draw(seen, 640, 360, 0.25f));
    }
    assert_int_equal(tw_game_hash(seen), tw_game_hash(unseen));
    assert_contains(logged.text, "draw_bees: tw_stream cannot be called while drawing");
    assert_contains(logged.text, "draw_bees: 0.25\n");
    tw_game_destroy(unseen);
    tw_game_destroy(seen);
}

static void a_snapshot_that_was_never_taken_is_not_restored(void **state) {
    kept_log logged;
    tw_game_desc desc = swarm();
    desc.log = keep_in(&logged);
    tw_game *game = make_game(desc, 1);
    uint64_t hash = tw_game_hash(game);
    tw_snapshot *blank = tw_snapshot_create();
    tw_game_restore(game, blank);
    assert_int_equal(tw_game_hash(game), hash);
    assert_contains(logged.text, "never taken");
    tw_snapshot_destroy(blank);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_again_from_a_snapshot_gives_the_same_handles_order_and_hash),
        cmocka_unit_test(machines_actions_and_focus_carry_on_in_a_game_that_never_had_them),
        cmocka_unit_test(the_hash_follows_the_seed_the_step_and_the_input),
        cmocka_unit_test(retouching_what_is_cosmetic_changes_no_hash_but_still_rewinds),
        cmocka_unit_test(a_stream_depends_on_the_seed_and_its_name_alone),
        cmocka_unit_test(drawing_changes_no_hash_even_if_it_tries),
        cmocka_unit_test(a_snapshot_that_was_never_taken_is_not_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
