#include "rig.h"

static tw_follow follow;
static tw_entity parent;
static tw_vec2 destination;

static void spawn_camera(tw_world *world) {
    parent = tw_spawn(world, TW(tw_transform));
    other = tw_spawn(world, TW(tw_parent, parent), TW(tw_transform, .position = {10, 0}));
    follow.targets[0] = parent;
    follow.targets[3] = follow.fits ? tw_spawn(world, TW(tw_transform)) : (tw_entity){0};
    it = tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {77, 77}),
                  TW_FROM(tw_follow, &follow), TW(tw_pan_zoom));
}

static struct { float parent, child, camera, zoom; } drawn;

static void note(const tw_world *world) {
    drawn.parent = tw_drawn_transform(world, parent).position.x;
    drawn.child = tw_drawn_transform(world, other).position.x;
    drawn.camera = tw_drawn_transform(world, it).position.x;
    drawn.zoom = 320 / tw_camera_bounds(world, it).width;
}

#define start_following(...) (follow = TW_MAKE(tw_follow, __VA_ARGS__), start(spawn_camera, noting))

static const tw_draw_system noting[] = {{.name = "note", .draw = note}, {0}};

static void walk(tw_world *world) {
    tw_get(world, parent, tw_transform)->position = destination;
}

static void walk_to(float x, float y) {
    destination = tw_xy(x, y);
    step(walk);
}

static void jump(tw_world *world) {
    tw_teleport(world, parent, tw_xy(1000, 0));
}

static void lose_target(tw_world *world) {
    tw_remove(world, parent);
}

static void a_camera_starts_on_its_target_and_jumps_with_it(void **state) {
    start_following(.dead_zone = {40, 40});
    assert_vec2_near(position_of(it), 0, 0, 0);
    steps(3);
    step(jump);
    for (int i = 0; i <= 4; i++) {
        draw_at((float)i / 4);
        assert_near(drawn.parent, 1000, 0);
        assert_near(drawn.child, 1010, 0);
        assert_near(drawn.camera, 1000, 0);
    }
}

static void smoothing_makes_up_63_percent_in_its_time(void **state) {
    start_following(.smoothing = 0.5f, .pan = {0, 5});
    walk_to(100, 0);
    steps(29);
    assert_vec2_near(position_of(it), 63.212, 5, 0.01);
}

static void the_dead_zone_and_the_bounds_hold_the_camera_back(void **state) {
    start_following(.smoothing = 0, .dead_zone = {40, 40}, .bounds = {-500, -50, 1000, 120});
    walk_to(19, 0);
    assert_vec2_near(position_of(it), 0, 10, 0); // The bounds are lower than the view.
    walk_to(50, 0);
    assert_near(position_of(it).x, 30, 0);
    walk_to(900, 0);
    assert_near(position_of(it).x, 340, 0);
}

static void several_targets_are_fitted_and_zoom_is_drawn_between_steps(void **state) {
    start_following(.smoothing = 0, .fits = true, .margin = 20);
    walk_to(600, 0);
    assert_vec2_near(position_of(it), 300, 0, 0);
    assert_near(the(tw_camera)->zoom, 0.5, 0);
    draw_at(0.5f);
    assert_near(drawn.zoom, 0.75, 0.001);
    walk_to(0, 9000);
    assert_near(the(tw_camera)->zoom, 0.25, 0);
}

static void wheel_and_pinch_keep_the_world_under_the_hand(void **state) {
    start_following(.smoothing = 0);
    step(lose_target);
    point_at(260, 90);
    post(.kind = TW_INPUT_WHEEL, .xy = {0, -2});
    steps(2);
    assert_near(the(tw_camera)->zoom, 1.44, 0.001);
    assert_vec2_near(tw_pointer_in_world(world_now()), 100, 0, 0.001);

    finger(DOWN, 1, 240, 90);
    finger(DOWN, 2, 280, 90);
    steps(1);
    finger(MOVE, 1, 160, 50);
    finger(MOVE, 2, 240, 50);
    steps(2);
    assert_near(the(tw_camera)->zoom, 2.88, 0.001);
    assert_vec2_near(tw_screen_to_world(world_now(), it, tw_xy(200, 50)), 100, 0, 0.001);
}

static void dragging_pans_a_camera_that_follows(void **state) {
    start_following(.zoom = 2);
    point_at(100, 100);
    set_control(TW_MOUSE_RIGHT, 1);
    steps(1);
    point_at(140, 100);
    steps(30);
    assert_vec2_near(position_of(it), -20, 0, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(a_camera_starts_on_its_target_and_jumps_with_it),
        clean_test(smoothing_makes_up_63_percent_in_its_time),
        clean_test(the_dead_zone_and_the_bounds_hold_the_camera_back),
        clean_test(several_targets_are_fitted_and_zoom_is_drawn_between_steps),
        clean_test(wheel_and_pinch_keep_the_world_under_the_hand),
        clean_test(dragging_pans_a_camera_that_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
