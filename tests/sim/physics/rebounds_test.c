// Bouncy bodies that strike several things at once keep their energy. Lengths are pixels.
#include "sim/physics/lab.h"
#include "sim/physics/solver/solver.h"

enum {
    MOST_BALLS = 100
};

static tw_entity balls[MOST_BALLS];
static int ball_count;
static float pace, radius;
static bool are_bullets;

static void add_ball(tw_world *world, float x, float y, tw_vec2 velocity) {
    balls[ball_count++] =
        tw_spawn(world, AT(x, y), TW(tw_body, .velocity = velocity, .is_bullet = are_bullets),
                 TW(tw_collider, .shape = tw_circle(radius), .restitution = 1, .friction = 0));
}

static void clear_the_table(tw_world *world) {
    use_pixels(world);
    no_gravity(world);
    ball_count = 0;
}

/// In units of one ball at `pace`.
static float energy(void) {
    float sum = 0;
    for (int i = 0; i < ball_count; i++)
        sum += tw_dot(body_of(balls[i])->velocity, body_of(balls[i])->velocity) / (pace * pace);
    return sum;
}

static void fill_a_box(tw_world *world) {
    clear_the_table(world);
    for (int side = -1; side <= 1; side += 2) {
        add_wall(world, 210 * (float)side, 0, tw_box(20, 440));
        add_wall(world, 0, 210 * (float)side, tw_box(440, 20));
    }
    for (int row = 0; row < 10; row++)
        for (int column = 0; column < 10; column++)
            add_ball(world, (float)(36 * column - 170), (float)(36 * row - 170),
                     tw_vec2_scale(tw_direction(2.4f * (float)ball_count), pace));
}

static void a_gas_keeps_its_energy_and_gains_none(void **state) {
    for (int i = 0; i < 4; i++) {
        pace = i % 2 ? 2700 : 900;
        radius = i / 2 ? 12 : 4;
        are_bullets = i == 2;
        start(fill_a_box, NULL);
        steps(5);
        for (int step = 0; step < 120; step++) {
            run_steps(lab.game, 1);
            assert_true(energy() < 1.001f * MOST_BALLS);
        }
        assert_true(energy() > 0.98f * MOST_BALLS);
    }
}

static uint64_t hash_of_a_gas(const tw_kernel *kernel) {
    pace = 2700;
    radius = 12;
    tw_kernel_force(kernel);
    start(fill_a_box, NULL);
    run_steps(lab.game, 30);
    tw_kernel_force(NULL);
    return tw_game_hash(lab.game);
}

static void and_has_the_same_bits_from_every_kernel(void **state) {
    uint64_t expected = hash_of_a_gas(tw_kernel_scalar());
    const tw_kernel *kernels[] = {tw_kernel_simd128(), tw_kernel_avx2()};
    for (int i = 0; i < TW_COUNT(kernels); i++)
        if (kernels[i])
            assert_int_equal(hash_of_a_gas(kernels[i]), expected);
}

static void line_up_a_cradle(tw_world *world) {
    clear_the_table(world);
    radius = 10;
    add_ball(world, -30, 0, tw_xy(pace, 0));
    for (int i = 1; i < 5; i++)
        add_ball(world, 20 * (float)i, 0, tw_xy(0, 0));
}

static void a_blow_goes_through_a_row_to_its_last_ball(void **state) {
    for (int i = 1; i <= 9; i *= 3) {
        pace = 300 * (float)i;
        start(line_up_a_cradle, NULL);
        steps(12);
        for (int ball = 0; ball < 5; ball++)
            assert_near(body_of(balls[ball])->velocity.x / pace, ball == 4 ? 1 : 0, 0.03f);
        assert_int_equal(count_of(hits), 4);
        for (int hit = 0; hit < 4; hit++)
            assert_near(noted(hits, hit).speed, pace, 1);
    }
}

static void aim_between_two(tw_world *world) {
    clear_the_table(world);
    radius = 10;
    add_ball(world, -sqrtf(300), 0, tw_xy(pace, 0));
    add_ball(world, 0, -10, tw_xy(0, 0));
    add_ball(world, 0, 10, tw_xy(0, 0));
}

static void two_balls_that_are_struck_together_leave_alike(void **state) {
    pace = 600;
    start(aim_between_two, NULL);
    steps(5);
    assert_near(body_of(balls[0])->velocity.x, -pace / 5, 1);
    assert_near(body_of(balls[0])->velocity.y, 0, 1);
    assert_near(body_of(balls[1])->velocity.y, -body_of(balls[2])->velocity.y, 1);
    assert_near(energy(), 1, 0.001f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_gas_keeps_its_energy_and_gains_none),
        lab_test(and_has_the_same_bits_from_every_kernel),
        lab_test(a_blow_goes_through_a_row_to_its_last_ball),
        lab_test(two_balls_that_are_struck_together_leave_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
