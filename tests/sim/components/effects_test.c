// Particles, parallax and shake.
#include "rig.h"

static tw_emitter emitter;
static tw_parallax parallax;
static float shake;

static void spawn_emitter(tw_world *world) {
    it = tw_spawn(world, TW(tw_transform, .position = {100, 100}), TW_FROM(tw_emitter, &emitter));
}

static void remove_it(tw_world *world) {
    tw_remove(world, it);
}

static void drop_emitter(tw_world *world) {
    tw_drop(world, it, tw_emitter);
}

static void stop_emitter(tw_world *world) {
    tw_get(world, it, tw_emitter)->stopped = true;
}

static void clone_it(tw_world *world) {
    tw_clone(world, it);
}

static void particles_come_at_their_rate_and_outlive_their_emitter(void **state) {
    change_fn *endings[] = {remove_it, drop_emitter, stop_emitter};
    for (int i = 0; i < TW_COUNT(endings); i++) {
        emitter = TW_MAKE(tw_emitter, .rate = 10, .burst = 5, .life = {2, 2});
        start(spawn_emitter, NULL);
        steps(60);
        assert_int_equal(tw_particle_count(world_now()), 15);
        step(endings[i]);
        steps(30);
        assert_int_equal(quad_count(draw_at(1)), 15);
        steps(88);
        assert_int_equal(tw_particle_count(world_now()), 1);
        steps(1);
        assert_int_equal(tw_particle_count(world_now()), 0);
    }
}

static void a_cloned_emitter_makes_its_own_particles(void **state) {
    emitter = TW_MAKE(tw_emitter, .rate = 60, .life = {9, 9});
    start(spawn_emitter, NULL);
    steps(10);
    step(clone_it);
    steps(9);
    assert_int_equal(tw_particle_count(world_now()), 30);
}

#define ONE_PARTICLE .rate = 0, .burst = 1, .spread = 0, .life = {1, 1}, .speed = {60, 60}

static void a_particle_is_drawn_between_steps_and_changes_over_its_life(void **state) {
    emitter = TW_MAKE(tw_emitter, ONE_PARTICLE, .size = {8, 8}, .end_scale = 0, .color = TW_WHITE,
                      .end_color = TW_BLACK, .blend = TW_BLEND_ADD);
    start(spawn_emitter, NULL);
    steps(1);
    assert_vec2_near(center_of(draw_at(0), 0), 100, 100, 0.001);
    steps(30);
    assert_vec2_near(center_of(draw_at(0.25f), 0), 129.25, 100, 0.001);
    tw_quad quad = quad_at(draw_at(1), 0);
    assert_near(quad.color.r, 0.5, 0.001);
    assert_near(quad.color.a, 0.5, 0.001);
    assert_true(quad.is_additive);
}

static void gravity_and_drag_follow_their_formulas(void **state) {
    emitter = TW_MAKE(tw_emitter, ONE_PARTICLE, .gravity = {0, 100});
    start(spawn_emitter, NULL);
    steps(31);
    assert_vec2_near(center_of(draw_at(1), 0), 130, 112.5, 0.5);
    emitter = TW_MAKE(tw_emitter, ONE_PARTICLE, .damping = 2);
    start(spawn_emitter, NULL);
    steps(31);
    assert_vec2_near(center_of(draw_at(1), 0), 118.96, 100, 0.5); // 30 (1 - 1/e)
}

static void a_stretched_particle_is_longer_along_its_motion(void **state) {
    emitter =
        TW_MAKE(tw_emitter, ONE_PARTICLE, .size = {4, 4}, .angle = TW_PI / 2, .stretch = 0.1f);
    start(NULL, NULL);
    tw_game_select(scene.game);
    emitter.image = tw_image("grey");
    step(spawn_emitter);
    tw_quad quad = quad_at(draw_at(1), 0);
    assert_vec2_near(tw_vec2_sub(quad.b, quad.a), 0, 10, 0.001);
    assert_near(tw_distance(quad.c, quad.a), 4, 0.001);
}

static void move_it(tw_world *world) {
    tw_teleport(world, it, tw_xy(100, 20));
}

static void only_local_particles_move_with_their_entity(void **state) {
    for (int is_local = 0; is_local < 2; is_local++) {
        emitter = TW_MAKE(tw_emitter, ONE_PARTICLE, .is_local = is_local);
        start(spawn_emitter, NULL);
        steps(1);
        step(move_it);
        step(remove_it);
        assert_vec2_near(center_of(draw_at(1), 0), 102, is_local ? 20 : 100, 0.001);
    }
}

static void spawn_effects(tw_world *world) {
    spawn_emitter(world);
    tw_add(world, it, TW(tw_sprite, .size = {2, 2}), TW(tw_blink, .seconds = shake / 50));
    other = tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {160, 90}));
    tw_spawn(world, TW(tw_transform), TW(tw_at_pointer), TW_FROM(tw_parallax, &parallax));
    tw_burst(world, tw_xy(5, 5), emitter.burst, .life = emitter.life);
    tw_shake_camera(world, other, shake);
}

static void retouching_effects_changes_no_hash(void **state) {
    uint64_t hashes[2][90];
    for (int run = 0; run < 2; run++) {
        emitter = run ? TW_MAKE(tw_emitter, .rate = 300, .burst = 40, .radius = 3)
                      : TW_MAKE(tw_emitter, .rate = 0, .life = {0.1f, 0.1f});
        parallax = TW_MAKE(tw_parallax, .drift = {run ? 9 : 0, 0});
        shake = run ? 20 : 0;
        start(spawn_effects, NULL);
        point_at(50, 60);
        for (int i = 0; i < 90; i++) {
            steps(1);
            hashes[run][i] = tw_game_hash(scene.game);
        }
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

static void spawn_shaken(tw_world *world) {
    spawn_sprite(world, 160, 90, .size = {2, 2});
    it = tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {160, 90}));
    tw_shake_camera(world, it, 8);
}

static tw_vec2 drawn_center;

static void note_center(const tw_world *world) {
    drawn_center = tw_screen_to_world(world, it, tw_xy(160, 90));
}

static void a_shake_moves_only_the_picture_and_dies_away(void **state) {
    start(spawn_shaken, TW_DRAW_SYSTEMS(note_center));
    float farthest = 0;
    for (int i = 0; i < 90; i++) {
        steps(1);
        draw_at(1);
        farthest = tw_max(farthest, tw_abs(drawn_center.x - 160));
        assert_vec2_near(tw_screen_to_world(world_now(), it, tw_xy(160, 90)), 160, 90, 0);
    }
    assert_near(farthest, 5.5, 2.5);
    assert_vec2_near(drawn_center, 160, 90, 0);
}

static void spawn_backdrop(tw_world *world) {
    parallax.image = tw_image("tiles"); // 48 by 48.
    other = tw_spawn(world, TW_FROM(tw_parallax, &parallax));
    it = tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {260, 90}));
}

static void parallax_moves_by_its_factor_and_its_drift(void **state) {
    parallax = TW_MAKE(tw_parallax, .factor = {0.25f, 1}, .drift = {0, 60});
    start(spawn_backdrop, NULL);
    steps(10);
    assert_vec2_near(quad_at(draw_at(0.5f), 0).a, 75, 9.5, 0.001);
}

static void a_repeating_backdrop_covers_the_view_even_after_a_month(void **state) {
    parallax = TW_MAKE(tw_parallax, .repeat_x = true, .repeat_y = true,
                       .drifted = {0, 48.0 * 5000000 + 0.25});
    start(spawn_backdrop, NULL);
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(quad_count(list), 7 * 5);
    assert_vec2_near(quad_at(list, 0).a, 98, -47.75, 0.001);
    assert_vec2_near(quad_at(list, 34).a, 386, 144.25, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(particles_come_at_their_rate_and_outlive_their_emitter),
        clean_test(a_cloned_emitter_makes_its_own_particles),
        clean_test(a_particle_is_drawn_between_steps_and_changes_over_its_life),
        clean_test(gravity_and_drag_follow_their_formulas),
        clean_test(a_stretched_particle_is_longer_along_its_motion),
        clean_test(only_local_particles_move_with_their_entity),
        clean_test(retouching_effects_changes_no_hash),
        clean_test(a_shake_moves_only_the_picture_and_dies_away),
        clean_test(parallax_moves_by_its_factor_and_its_drift),
        clean_test(a_repeating_backdrop_covers_the_view_even_after_a_month),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
