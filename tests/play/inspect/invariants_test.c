// The checks after each step of a walk: a game's own invariants, and that no value is a NaN.
#include "support/game.h"
#include <math.h>
#include <tickwork/record.h>

TW_LIST(Trail, tw_vec2);

typedef struct {
    int lives;
    double fuel;
    float heat[3];
    Trail trail;
} Ship;
TW_COMPONENT(Ship, lives, fuel, heat, (Trail, trail));

typedef struct {
    float force;
} Hit;
TW_STRUCT(Hit, force);

TW_INVARIANT(lives_are_never_negative) {
    TW_EACH(world, (const Ship, ship))
        if (ship->lives < 0)
            return false;
    return true;
}

TW_INVARIANT(a_run_is_short) {
    return tw_time()->step < 100;
}

static void enter(tw_world *world) {
    tw_spawn(world, TW(Ship));
    tw_spawn(world, TW(Ship), TW(tw_name, "first"));
    tw_spawn(world, TW(Ship), TW(tw_name, "hero"));
}

static void spoil(tw_world *world) {
    Ship *ship = tw_get(world, tw_find(world, "hero"), Ship);
    Trail_push(&ship->trail, (tw_vec2){1, tw_pressed(0, "left") ? NAN : INFINITY});
    ship->fuel = tw_pressed(0, "right") ? (double)NAN : 1;
    ship->heat[2] = tw_pressed(0, "up") ? NAN : 1;
    tw_emit(world, TW(Hit, tw_pressed(0, "down") ? NAN : 1));
    ship->lives -= tw_pressed(0, "fire");
    if (tw_pressed(0, "jump"))
        tw_spawn(tw_game_world(), TW(Ship, .lives = -1));
}

/// What is wrong after two quiet steps and a press of `action`.
static tw_failure fault_after(const char *action) {
    tw_scene_desc scene = {.enter = enter, .systems = TW_SYSTEMS(spoil)};
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    tw_failure failure;
    run_steps(game, 2);
    uint64_t hash = tw_game_hash(game);
    assert_true(tw_game_check_invariants(game, &failure));
    assert_int_equal(tw_game_hash(game), hash);

    post_action(game, action, 1);
    run_steps(game, strcmp(action, "pause") == 0 ? 100 : 1);
    assert_false(tw_game_check_invariants(game, &failure));
    assert_int_equal(tw_game_error_count(game), 0);
    tw_game_destroy(game);
    return failure;
}

static void a_broken_invariant_is_named_in_whichever_world(void **state) {
    tw_failure in_scene = fault_after("fire"), in_game = fault_after("jump");
    assert_string_equal(in_scene.text, "the invariant lives_are_never_negative is broken");
    assert_string_equal(in_game.text, in_scene.text);
}

static void an_invariant_can_read_the_time(void **state) {
    tw_failure failure = fault_after("pause");
    assert_contains(failure.text, "a_run_is_short");
}

static void a_nan_is_found_in_lists_doubles_arrays_and_events(void **state) {
    const char *cases[][2] = {{"left", "NaN in scene.hero.Ship.trail[2].y"},
                              {"right", "NaN in scene.hero.Ship.fuel"},
                              {"up", "NaN in scene.hero.Ship.heat[2]"},
                              {"down", "NaN in scene.events.Hit"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        tw_failure failure = fault_after(cases[i][0]);
        assert_contains(failure.text, cases[i][1]);
    }
}

static void launch_a_fleet(tw_world *world) {
    // As an integer, its bits are those of a NaN.
    for (int i = 0; i < 37; i++)
        tw_spawn(world, TW(Ship, .lives = INT32_MAX, .heat = {-INFINITY}));
}

static void pass_a_nan_along(tw_world *world) {
    uint64_t row = 0;
    TW_EACH(world, (Ship, ship))
        ship->heat[1] = ++row == tw_time()->step ? -NAN : 0;
}

static void a_nan_is_found_in_any_row_and_only_in_floats(void **state) {
    tw_scene_desc scene = {.enter = launch_a_fleet, .systems = TW_SYSTEMS(pass_a_nan_along)};
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    for (int step = 1; step <= 38; step++) {
        run_steps(game, 1);
        tw_failure failure;
        assert_int_equal(tw_game_check_invariants(game, &failure), step > 37);
    }
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_invariant_is_named_in_whichever_world),
        cmocka_unit_test(an_invariant_can_read_the_time),
        cmocka_unit_test(a_nan_is_found_in_lists_doubles_arrays_and_events),
        cmocka_unit_test(a_nan_is_found_in_any_row_and_only_in_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
