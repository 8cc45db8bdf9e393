// The hard ways through a wall: as a spinning splinter, by a push within the step, and head on.
#include "sim/physics/lab.h"

static int choice;

enum {
    WALLS = 1,
    SPLINTERS = 2,
    SPLINTER_COUNT = 12,
    POINTS = 24,
};

// ---- Splinters ---------------------------------------------------------------------------------

static void build_a_cave(tw_world *world, tw_random *random) {
    tw_tile_grid grid = tw_tile_grid_make(16, 30, 24);
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 30; x++)
            if (x % 29 == 0 || y % 23 == 0)
                tw_set_tile(&grid, x, y, TW_TILE_SOLID);
            else if (y > 3 && tw_random_chance(random, 0.15f))
                tw_set_tile(&grid, x, y, (tw_tile)tw_random_int(random, TW_TILE_UP, TW_TILE_HALF));
    tw_spawn(world, AT(0, 0), TW_FROM(tw_tile_grid, &grid));
}

static void build_a_star(tw_world *world, bool is_loop) {
    tw_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = tw_vec2_scale(tw_direction((float)-i * TW_TAU / POINTS), i % 2 ? 230 : 350);
    if (is_loop)
        add_wall(world, 240, 40, tw_loop(points, POINTS));
    for (int i = 0; !is_loop && i < POINTS; i++)
        add_wall(world, 240, 40, tw_segment(points[i], points[(i + 1) % POINTS]));
}

static void scatter_splinters(tw_world *world) {
    use_pixels(world);
    if (choice % 3 == 0)
        build_a_cave(world, tw_stream(tw_format("cave %d", choice)));
    else
        build_a_star(world, choice % 3 == 1);
    const tw_shape shapes[] = {
        tw_box(24, 2), tw_capsule(40, 2), TW_POLYGON({-14, 1}, {14, 0}, {-14, -2}),
        TW_POLYGON({-10, 1}, {-11, 0}, {-10, -1}, {-8, -2}, {14, 0}, {-8, 2})};
    for (int i = 0; i < SPLINTER_COUNT; i++)
        tw_spawn(world, AT((float)(75 + 30 * i), 40), TW(tw_body),
                 TW(tw_collider, .shape = shapes[i % 4], .restitution = 0.3f, .layers = SPLINTERS));
}

static void kick_splinters(tw_world *world) {
    tw_random *random = tw_stream(tw_format("kicks %d", choice));
    TW_EACH(world, (tw_body, body), TW_WITH(tw_collider)) {
        if (!tw_random_chance(random, 0.05f))
            continue;
        body->velocity = tw_random_in_circle(random, tw_xy(0, 0), choice % 2 ? 1500 : 30000);
        body->spin = tw_random_float(random, -60, 60);
    }
}

static void find_centers(tw_vec2 centers[SPLINTER_COUNT]) {
    TW_EACH(now(), (tw_entity, entity), TW_WITH(tw_body), TW_WITH(tw_collider))
        *centers++ = tw_mass_of(now(), entity).center;
}

static void no_spinning_splinter_gets_through_tiles_chains_or_lines(void **state) {
    for (choice = 0; choice < 12; choice++) {
        start(scatter_splinters, kick_splinters);
        tw_vec2 before[SPLINTER_COUNT] = {0}, after[SPLINTER_COUNT] = {0};
        for (int step = 0; step < 400; step++) {
            find_centers(before);
            run_steps(lab.game, 1);
            find_centers(after);
            for (int i = 0; i < SPLINTER_COUNT; i++)
                if (tw_cast_ray(now(), before[i], after[i], .mask = WALLS).is_hit)
                    fail_msg("run %d, step %d: splinter %d went through", choice, step, i);
        }
    }
}

// ---- Pushes that come within the step ----------------------------------------------------------

/// The wall is from x = 1,200, and far from all that moves until the push.
static void stand_far_from_a_wall(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    tw_tile_grid grid = tw_tile_grid_make(8, 160, 160);
    for (int y = 0; y < 160; y++)
        tw_set_tile(&grid, 150, y, TW_TILE_SOLID);
    tw_spawn(world, AT(0, 0), TW_FROM(tw_tile_grid, &grid));
    it = add_body(world, 900, 600, tw_circle(4));
    if (choice == 1)
        other = tw_spawn(world, AT(892, 600), TW(tw_body, .kind = TW_KINEMATIC),
                         TW(tw_collider, .shape = tw_box(8, 8)));
    if (choice == 2)
        add_wall(world, 897.2f, 602.8f, tw_segment(tw_xy(-20, -20), tw_xy(20, 20)));
}

static void push_it(tw_world *world) {
    const float speed = 60000;
    tw_body *body = tw_get(world, it, tw_body);
    if (at_step(5) && choice == 0)
        body->force.x = tw_mass_of(world, it).mass * speed / tw_time()->delta;
    if (at_step(5) && choice == 1)
        tw_get(world, other, tw_body)->velocity.x = speed;
    if (at_step(5) && choice == 2)
        body->velocity.y = speed;
}

static void a_force_a_bat_or_a_ramp_sends_nothing_through_distant_tiles(void **state) {
    for (choice = 0; choice < 3; choice++) {
        start(stand_far_from_a_wall, push_it);
        steps(6);
        assert_near(place_of(it).x, 1196, 1);
    }
}

// ---- Bullets -----------------------------------------------------------------------------------

static float bullet_speed;

static void meet_head_on(tw_world *world) {
    no_gravity(world);
    it = tw_spawn(world, AT(0, 0),
                  TW(tw_body, .kind = (tw_body_kind)choice, .velocity = {-40, 0}, .mass = 1e4f),
                  TW(tw_collider, .shape = tw_box(0.1f, 200)));
    for (int i = 0; i < 100; i++)
        tw_spawn(world, AT(-3 - 0.03f * (float)i, (float)i - 50),
                 TW(tw_body, .velocity = {bullet_speed, 0}, .is_bullet = true),
                 TW(tw_collider, .shape = tw_circle(0.05f)));
}

static void bullets_of_any_speed_do_not_pass_a_plank_that_rushes_at_them(void **state) {
    const float speeds[] = {100, 10, 0};
    for (int i = 0; i < 2 * TW_COUNT(speeds); i++) {
        choice = i % 2 ? TW_KINEMATIC : TW_DYNAMIC;
        bullet_speed = speeds[i / 2];
        start(meet_head_on, NULL);
        steps(20);
        int stopped = 0;
        TW_EACH(now(), (const tw_transform, at), TW_WITH(tw_body))
            stopped += at->position.x < place_of(it).x;
        assert_int_equal(stopped, 100);
    }
}

static void raise_a_flipper(tw_world *world) {
    no_gravity(world);
    it = tw_spawn(world, AT(0, 0), TW(tw_body, .kind = TW_KINEMATIC, .spin = -30),
                  TW(tw_collider, .shape = tw_capsule_between(tw_xy(0, 0), tw_xy(4, 0), 0.1f)));
    other = tw_spawn(world, AT(2, -0.4f - 0.1f * (float)choice), TW(tw_body, .is_bullet = true),
                     TW(tw_collider, .shape = tw_circle(0.1f)));
}

static void a_flipper_strikes_a_bullet_that_stands_in_its_way(void **state) {
    for (choice = 0; choice < 16; choice++) {
        start(raise_a_flipper, NULL);
        steps(4);
        // The flipper moves at 60 m/s or more where the ball is.
        assert_true(tw_length(body_of(other)->velocity) > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(no_spinning_splinter_gets_through_tiles_chains_or_lines),
        lab_test(a_force_a_bat_or_a_ramp_sends_nothing_through_distant_tiles),
        lab_test(bullets_of_any_speed_do_not_pass_a_plank_that_rushes_at_them),
        lab_test(a_flipper_strikes_a_bullet_that_stands_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
