// The reference is libm, in double precision.
#include "support/test.h"
#include <float.h>
#include <math.h>
#include <tickwork/base.h>

enum {
    SWEEP = 200000
};

// clang-format off
static const float special[] = {
    0, -0.f, 1, -1, 2, -2, 3, -3, 0.5f, -0.5f, 2.5f, -2.5f, 88.7f, 88.8f, -103, -104, 1e9f, -1e9f,
    16777215, -16777215, 16777216, 1.0000001f, 0.99999994f, FLT_MIN, -FLT_MIN, FLT_TRUE_MIN,
    -FLT_TRUE_MIN, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
// clang-format on

/// Any float at all, so that every exponent is as likely as any other.
static float any_float(tw_random *random) {
    uint32_t bits = (uint32_t)tw_random_bits(random);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/// The accuracy that math.h states; NaN, infinity and the sign of a zero must be C's.
static bool agrees(float actual, double expected) {
    if (isnan(expected))
        return isnan(actual);
    if (expected == 0 || isinf((float)expected))
        return actual == (float)expected && !signbit(actual) == !signbit(expected);
    return fabs(actual - expected) <= 1e-6 * fmax(1, fabs(expected));
}

static void check(const char *name, float a, float b, float actual, double expected) {
    if (!agrees(actual, expected))
        fail_msg("%s(%.9g, %.9g) is %.9g, not %.9g", name, a, b, actual, expected);
}

static void check_angle(float angle) {
    if (isfinite(angle) && fabsf(angle) > 1e9f) {
        assert_near(tw_length(tw_direction(angle)), 1, 1e-6);
        return;
    }
    double exact = angle;
    check("sin", angle, 0, tw_sin(angle), sin(exact));
    check("cos", angle, 0, tw_cos(angle), cos(exact));
}

static void check_exp_and_ln(float x) {
    double exact = x;
    check("exp", x, 0, tw_exp(x), exp(exact));
    check("ln", x, 0, tw_ln(x), log(exact));
}

static void check_atan2(float y, float x) {
    check("atan2", y, x, tw_atan2(y, x), atan2((double)y, (double)x));
}

static void check_pow(float base, float exponent) {
    check("pow", base, exponent, tw_pow(base, exponent), pow((double)base, (double)exponent));
}

static void special_values_give_what_c_gives(void **state) {
    for (int i = 0; i < TW_COUNT(special); i++) {
        check_angle(special[i]);
        check_exp_and_ln(special[i]);
        for (int j = 0; j < TW_COUNT(special); j++) {
            check_atan2(special[i], special[j]);
            check_pow(special[i], special[j]);
        }
    }
}

static void sine_and_cosine_hold_for_angles_up_to_1e9(void **state) {
    tw_random random = tw_random_make(1);
    for (int i = 0; i < SWEEP; i++) {
        check_angle(tw_random_float(&random, -20, 20));
        check_angle(tw_random_float(&random, -1e9f, 1e9f));
        check_angle(any_float(&random));
        check_angle((float)i * (TW_PI / 4));
    }
}

static void atan2_holds_in_every_direction_and_at_every_scale(void **state) {
    tw_random random = tw_random_make(2);
    for (int i = 0; i < SWEEP; i++) {
        tw_vec2 near = tw_random_in_rect(&random, tw_xywh(-5, -5, 10, 10));
        check_atan2(near.y, near.x);
        float y = any_float(&random);
        check_atan2(y, any_float(&random));
    }
}

static void exp_and_ln_hold_over_all_floats(void **state) {
    tw_random random = tw_random_make(3);
    for (int i = 0; i < SWEEP; i++) {
        check_exp_and_ln(tw_random_float(&random, -120, 120));
        check_exp_and_ln(tw_random_float(&random, 0, 2));
        check_exp_and_ln(any_float(&random));
    }
}

static void pow_holds_for_large_results_negative_bases_and_bases_near_one(void **state) {
    tw_random random = tw_random_make(4);
    for (int i = 0; i < SWEEP; i++) {
        float base = tw_random_float(&random, -10, 10);
        check_pow(base, tw_random_float(&random, -40, 40));
        check_pow(base, (float)tw_random_int(&random, -40, 40));
        check_pow(1 + base * 1e-5f, tw_random_float(&random, -1e6f, 1e6f));
        base = any_float(&random);
        check_pow(base, any_float(&random));
    }
}

static void small_whole_powers_are_exact(void **state) {
    for (int base = -12; base <= 12; base++) {
        int expected = 1;
        for (int exponent = 0; exponent <= 6; exponent++, expected *= base)
            assert_near(tw_pow((float)base, (float)exponent), expected, 0);
    }
}

static void halves_round_away_from_zero(void **state) {
    assert_near(tw_round(2.5f), 3, 0);
    assert_near(tw_round(-2.5f), -3, 0);
    assert_near(tw_round(0.49999997f), 0, 0);
    // The C library's own, which a game may call.
    volatile double under_half = 0.49999999999999994, half = -0.5;
    assert_near(round(under_half), 0, 0);
    assert_int_equal(llround(under_half), 0);
    assert_int_equal(lround(half), -1);
    assert_near(tw_floor(-0.5f), -1, 0);
    assert_near(tw_ceil(0.5f), 1, 0);
}

static void wrap_leaves_out_the_top_of_its_range(void **state) {
    assert_near(tw_wrap(370, 0, 360), 10, 0);
    assert_near(tw_wrap(-730, 0, 360), 350, 0);
    assert_near(tw_wrap(360, 0, 360), 0, 0);
    assert_near(tw_wrap(-1e-9f, 0, 360), 0, 0);
    assert_near(tw_wrap(4, -3, -1), -2, 0);
    assert_near(tw_wrap(9, 5, 5), 5, 0);
    assert_near(tw_wrap(9, 5, 2), 5, 0);
    tw_random random = tw_random_make(5);
    for (int i = 0; i < SWEEP; i++) {
        float x = any_float(&random);
        float wrapped = tw_wrap(x, -0.3f, 7.1f);
        assert_true(!isfinite(x) || (wrapped >= -0.3f && wrapped < 7.1f));
    }
}

static void a_turn_takes_the_short_way(void **state) {
    assert_near(tw_angle_between(0.1f, TW_TAU - 0.1f), -0.2, 1e-6);
    assert_near(tw_angle_between(3, -3), 0.2831853, 1e-6);
    assert_near(tw_angle_between(0, TW_PI), -TW_PI, 0);
}

static void approach_does_not_overshoot(void **state) {
    assert_near(tw_approach(1, 5, 3), 4, 0);
    assert_near(tw_approach(4, 5, 3), 5, 0);
    assert_near(tw_approach(5, 1, 3), 2, 0);
    assert_near(tw_approach(2, 1, 3), 1, 0);
}

static void a_positive_angle_turns_from_right_to_down(void **state) {
    assert_vec2_near(tw_direction(TW_PI / 2), 0, 1, 1e-6);
    assert_vec2_near(tw_rotate(tw_xy(3, 4), TW_PI / 2), -4, 3, 1e-6);
    assert_near(tw_angle(tw_xy(0, 2)), TW_PI / 2, 1e-6);
    assert_near(tw_cross(tw_xy(2, 0), tw_xy(0, 3)), 6, 0);
}

static void lengths_follow_pythagoras(void **state) {
    assert_near(tw_length(tw_xy(3, -4)), 5, 0);
    assert_near(tw_distance(tw_xy(1, 1), tw_xy(6, 13)), 13, 0);
    assert_vec2_near(tw_normalize(tw_xy(3, -4)), 0.6, -0.8, 1e-7);
    assert_vec2_near(tw_normalize(tw_xy(0, 0)), 0, 0, 0);
}

// A velocity under friction passes through every tiny size on its way to zero.
static void tiny_and_huge_vectors_keep_their_length_and_direction(void **state) {
    for (int twos = -149; twos <= 125; twos++) {
        float unit = ldexpf(1, twos);
        assert_near(tw_length(tw_xy(3 * unit, 4 * unit)), 5 * unit, 0);
        assert_vec2_near(tw_normalize(tw_xy(3 * unit, 4 * unit)), 0.6, 0.8, 1e-7);
    }
}

static void shapes_that_only_touch_do_not_overlap(void **state) {
    tw_rect box = tw_xywh(1, 2, 3, 4);
    assert_true(tw_rect_contains(box, tw_xy(1, 2)));
    assert_false(tw_rect_contains(box, tw_xy(4, 2)));
    assert_false(tw_rect_contains(box, tw_xy(1, 6)));
    assert_true(tw_rects_overlap(box, tw_xywh(3.5f, 5.5f, 1, 1)));
    assert_false(tw_rects_overlap(box, tw_xywh(4, 2, 1, 1)));
    assert_false(tw_rects_overlap(box, tw_xywh(1, 1, 1, 1)));
    assert_true(tw_circles_overlap(tw_xy(0, 0), 2, tw_xy(3, 4), 3.01f));
    assert_false(tw_circles_overlap(tw_xy(0, 0), 2, tw_xy(3, 4), 3));
}

static void a_hex_colour_reads_as_red_green_blue(void **state) {
    tw_color color = tw_fade(tw_hex(0xff3300), 0.5f);
    assert_near(color.r, 1, 0);
    assert_near(color.g, 0.2, 1e-7);
    assert_near(color.b, 0, 0);
    assert_near(color.a, 0.5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(special_values_give_what_c_gives),
        cmocka_unit_test(sine_and_cosine_hold_for_angles_up_to_1e9),
        cmocka_unit_test(atan2_holds_in_every_direction_and_at_every_scale),
        cmocka_unit_test(exp_and_ln_hold_over_all_floats),
        cmocka_unit_test(pow_holds_for_large_results_negative_bases_and_bases_near_one),
        cmocka_unit_test(small_whole_powers_are_exact),
        cmocka_unit_test(halves_round_away_from_zero),
        cmocka_unit_test(wrap_leaves_out_the_top_of_its_range),
        cmocka_unit_test(a_turn_takes_the_short_way),
        cmocka_unit_test(approach_does_not_overshoot),
        cmocka_unit_test(a_positive_angle_turns_from_right_to_down),
        cmocka_unit_test(lengths_follow_pythagoras),
        cmocka_unit_test(tiny_and_huge_vectors_keep_their_length_and_direction),
        cmocka_unit_test(shapes_that_only_touch_do_not_overlap),
        cmocka_unit_test(a_hex_colour_reads_as_red_green_blue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
