// A game is rolled back and run again with other input, and what would be drawn is compared.
#include "play/match/smoothing.h"
#include "sim/game/snapshot.h"
#include "support/game.h"

/// What the next steps are told, in place of a player's input.
static struct {
    float speed;
    uint64_t teleport_step, scene_step, spawn_step;
    float spawn_x;
} script;

typedef struct picture {
    tw_transform hero, shot;
    float view_width;
} picture;

static tw_game *game;
static tw_smoothing *smoothing;
static tw_snapshot *confirmed;
static picture seen;

TW_TAG(Hero);
TW_TAG(Shot);

static void enter(tw_world *world) {
    tw_entity hero = tw_spawn(world, TW(Hero), TW(tw_transform));
    tw_spawn(world, TW(tw_camera), TW(tw_transform), TW(tw_parent, hero));
}

static void move(tw_world *world) {
    uint64_t step = tw_time()->step;
    TW_EACH(world, (tw_entity, hero), (tw_transform, at), TW_WITH(Hero)) {
        at->position.x += script.speed;
        at->angle += script.speed / 100;
        if (step == script.teleport_step)
            tw_teleport(world, hero, tw_xy(1000, 0));
    }
    tw_single(world, tw_camera)->zoom += script.speed / 100;
    TW_EACH(world, (tw_transform, at), TW_WITH(Shot))
        at->position.y += 5;
    if (step == script.spawn_step)
        tw_spawn(world, TW(Shot), TW(tw_transform, .position = {script.spawn_x, 0}));
    if (step == script.scene_step)
        tw_change_scene("Field");
}

static void look(const tw_world *world) {
    tw_entity camera = tw_first(world, tw_camera);
    seen.hero = tw_drawn_transform(world, tw_first(world, Hero));
    seen.shot = tw_drawn_transform(world, tw_first(world, Shot));
    seen.view_width = tw_distance(tw_screen_to_world(world, camera, tw_xy(0, 0)),
                                  tw_screen_to_world(world, camera, tw_xy(320, 0)));
}

TW_SCENE(Field, .enter = enter, .systems = TW_SYSTEMS(move), .draw = TW_DRAW_SYSTEMS(look));
TW_STATE(Play, .scene = "Field");

/// So large a picture that snapping to its pixels moves nothing far.
static picture draw(float interpolation) {
    uint64_t hash = tw_game_hash_of(game, TW_HASH_ALL);
    tw_smoothing_apply(smoothing, game);
    tw_game_draw(game, 320000, 180000, interpolation);
    tw_smoothing_undo(smoothing, game);
    assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), hash);
    return seen;
}

static void step(int count) {
    while (count-- > 0) {
        tw_game_step(game);
        tw_smoothing_step(smoothing, game);
    }
}

/// Goes back to step 2, and comes forward again.
static void roll_back(int steps) {
    tw_smoothing_before(smoothing, game);
    tw_game_restore(game, confirmed);
    while (steps-- > 0)
        tw_game_step_again(game, &(tw_step_input){0});
    tw_smoothing_after(smoothing, game);
}

static int set_up(void **state) {
    memset(&script, 0, sizeof script);
    game = make_game((tw_game_desc){.state = "Play"}, 1);
    smoothing = tw_smoothing_create();
    confirmed = tw_snapshot_create();
    step(2);
    tw_game_snapshot(game, confirmed);
    return 0;
}

static int tear_down(void **state) {
    tw_snapshot_destroy(confirmed);
    tw_smoothing_destroy(smoothing);
    tw_game_destroy(game);
    return 0;
}

#define assert_x(transform, expected) assert_float_equal((transform).position.x, expected, 0.01f)

static void a_correction_changes_no_picture_at_any_interpolation(void **state) {
    script.speed = 2;
    step(5);
    const picture before[] = {draw(0), draw(0.5f), draw(1)};
    assert_x(before[1].hero, 9);
    script.speed = -3;
    roll_back(5);
    for (int i = 0; i < 3; i++) {
        picture after = draw((float)i / 2);
        assert_x(after.hero, before[i].hero.position.x);
        assert_float_equal(after.hero.angle, before[i].hero.angle, 1e-5f);
        assert_float_equal(after.view_width, before[i].view_width, 0.01f);
    }
}

static void an_error_fades_in_a_tenth_of_a_second_with_no_jump(void **state) {
    script.speed = 2;
    step(5);
    script.speed = 0;
    roll_back(5);
    for (int i = 0; i < 6; i++) {
        picture before = draw(1);
        step(1);
        assert_x(draw(0).hero, before.hero.position.x);
        assert_float_equal(draw(0).view_width, before.view_width, 0.01f);
        float left = draw(1).hero.position.x / before.hero.position.x;
        assert_true(left > 0.5f && left < 1);
    }
    assert_true(draw(1).hero.position.x < 1);
    step(60);
    assert_true(draw(1).hero.position.x == 0);
}

static void corrections_that_overlap_add_up(void **state) {
    script.speed = 2;
    step(5);
    script.speed = 0;
    roll_back(5);
    step(1);
    picture before = draw(0.25f);
    script.speed = -1;
    roll_back(6);
    assert_x(draw(0.25f).hero, before.hero.position.x);
    tw_smoothing_clear(smoothing);
    assert_x(draw(1).hero, -6);
}

static void a_teleport_is_shown_at_once_whether_it_comes_or_goes(void **state) {
    script.speed = 1;
    step(5);
    script.teleport_step = 4;
    roll_back(5);
    assert_x(draw(1).hero, 1003);
    script.teleport_step = 0;
    roll_back(5);
    assert_x(draw(1).hero, 5);

    script.speed = 0;
    roll_back(5);
    script.teleport_step = 8;
    step(1);
    assert_x(draw(0).hero, 1000);
}

static void a_handle_that_names_another_entity_is_not_smoothed(void **state) {
    script.spawn_step = 4;
    step(5);
    script.spawn_x = 200;
    roll_back(5);
    assert_x(draw(1).shot, 200);
}

static void a_shot_that_left_a_little_aside_is_smoothed(void **state) {
    script.spawn_step = 4;
    step(5);
    script.spawn_x = 6;
    roll_back(5);
    assert_x(draw(1).shot, 0);
}

static void a_scene_that_has_changed_is_not_smoothed(void **state) {
    script.speed = 2;
    step(5);
    script.scene_step = 6;
    roll_back(5);
    assert_x(draw(1).hero, 2);
}

static void a_rollback_that_ends_at_another_step_adds_no_error(void **state) {
    script.speed = 2;
    step(5);
    roll_back(3);
    assert_x(draw(1).hero, 6);
}

int main(void) {
#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_correction_changes_no_picture_at_any_interpolation),
        TEST(an_error_fades_in_a_tenth_of_a_second_with_no_jump),
        TEST(corrections_that_overlap_add_up),
        TEST(a_teleport_is_shown_at_once_whether_it_comes_or_goes),
        TEST(a_handle_that_names_another_entity_is_not_smoothed),
        TEST(a_shot_that_left_a_little_aside_is_smoothed),
        TEST(a_scene_that_has_changed_is_not_smoothed),
        TEST(a_rollback_that_ends_at_another_step_adds_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
