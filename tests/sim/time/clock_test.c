#include "support/test.h"
#include <math.h>
#include <tickwork/base.h>
#include <tickwork/time.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)
#define HOUR (3600 * SECOND)

static tw_clock started(tw_clock_desc desc) {
    tw_clock clock = tw_clock_make(&desc);
    tw_clock_frame(&clock, 0);
    return clock;
}

static int64_t run_frames(tw_clock *clock, int64_t frames_per_second, int64_t seconds) {
    int64_t steps = 0;
    for (int64_t frame = 1; frame <= frames_per_second * seconds; frame++)
        steps += tw_clock_frame(clock, frame * SECOND / frames_per_second).steps;
    return steps;
}

static int64_t jitter(tw_random *random, int microseconds) {
    return tw_random_int(random, -microseconds, microseconds) * MICROSECOND;
}

static void the_first_frame_has_no_delta(void **state) {
    tw_clock clock = tw_clock_make(NULL);
    tw_frame_timing first = tw_clock_frame(&clock, 5 * HOUR);
    assert_int_equal(first.frame, 1);
    assert_int_equal(first.steps, 0);
    assert_near(first.real_delta, 0, 0);
    assert_near(first.dropped, 0, 0);
}

static void what_is_left_of_a_step_is_the_interpolation(void **state) {
    tw_clock clock = started((tw_clock_desc){.steps_per_second = 10});
    tw_frame_timing timing = tw_clock_frame(&clock, 225 * MILLISECOND);
    assert_int_equal(timing.steps, 2);
    assert_near(timing.interpolation, 0.25, 1e-6);
}

static void a_long_absence_runs_a_quarter_second_of_steps(void **state) {
    tw_clock clock = started((tw_clock_desc){.steps_per_second = 120});
    tw_frame_timing timing = tw_clock_frame(&clock, 7 * SECOND);
    assert_int_equal(timing.steps, 30);
    assert_near(timing.real_delta, 7, 0);
    assert_near(timing.dropped, 6.75, 0);
    assert_near(tw_clock_frame(&clock, 8 * SECOND).total_dropped, 7.5, 0);
}

static void a_day_is_exactly_5184000_steps(void **state) {
    const int frame_rates[] = {5, 60, 144};
    for (int i = 0; i < TW_COUNT(frame_rates); i++) {
        tw_clock clock = started((tw_clock_desc){0});
        assert_int_equal(run_frames(&clock, frame_rates[i], 24 * 3600), 5184000);
    }
}

static void no_rate_drifts(void **state) {
    const int rates[] = {1, 7, 50, 61, 144, 997, 10000};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        tw_clock clock = started((tw_clock_desc){.steps_per_second = rates[i]});
        assert_int_equal(run_frames(&clock, 75, 600), rates[i] * 600);
    }
}

static void jitter_leaves_one_step_in_every_frame_at_any_phase(void **state) {
    tw_random random = tw_random_make(1);
    for (int64_t phase = 0; phase < 17 * MILLISECOND; phase += 50 * MICROSECOND) {
        tw_clock clock = started((tw_clock_desc){0});
        tw_clock_frame(&clock, phase / 2);
        tw_clock_frame(&clock, phase);
        for (int64_t frame = 1; frame <= 600; frame++) {
            int64_t now = phase + frame * SECOND / 60 + jitter(&random, 200);
            assert_int_equal(tw_clock_frame(&clock, now).steps, 1);
        }
    }
}

static void jitter_leaves_two_steps_in_every_frame_at_half_the_rate(void **state) {
    tw_random random = tw_random_make(2);
    tw_clock clock = started((tw_clock_desc){0});
    for (int64_t frame = 1; frame <= 600; frame++) {
        int64_t now = frame * SECOND / 30 + jitter(&random, 900);
        assert_int_equal(tw_clock_frame(&clock, now).steps, 2);
    }
}

static void the_picture_moves_more_evenly_than_the_timestamps(void **state) {
    tw_random random = tw_random_make(3);
    tw_clock clock = started((tw_clock_desc){0});
    double raw_error = 0, shown_error = 0, last_interpolation = 0;
    tw_frame_timing timing = {0};
    for (int64_t frame = 1; frame <= 2000; frame++) {
        timing = tw_clock_frame(&clock, frame * SECOND / 144 + jitter(&random, 500));
        double moved = (timing.steps + (double)timing.interpolation - last_interpolation) / 60;
        last_interpolation = timing.interpolation;
        raw_error += fabs(timing.real_delta - 1.0 / 144);
        shown_error += fabs(moved - 1.0 / 144);
    }
    assert_true(shown_error < raw_error / 3);
    assert_near(timing.smoothed_delta, 1.0 / 144, 0.0001);
}

static void a_59_94_hz_display_keeps_true_time_with_no_flutter(void **state) {
    tw_random random = tw_random_make(4);
    tw_clock clock = started((tw_clock_desc){0});
    int steps = 0, uneven_frames = 0;
    for (int64_t frame = 1; frame <= 59940; frame++) {
        int64_t now = frame * SECOND * 100 / 5994 + jitter(&random, 200);
        int due = tw_clock_frame(&clock, now).steps;
        steps += due;
        uneven_frames += due != 1;
    }
    assert_near(steps, 60000, 2);
    assert_near(uneven_frames, 60, 2);
}

static void slow_steps_do_not_spiral_and_the_clock_recovers(void **state) {
    tw_clock clock = started((tw_clock_desc){0});
    int64_t now = 0;
    tw_frame_timing timing = {.steps = 1};
    for (int frame = 0; frame < 100; frame++) {
        now += timing.steps * 25 * MILLISECOND;
        timing = tw_clock_frame(&clock, now);
        assert_in_range(timing.steps, 1, 15);
    }
    assert_int_equal(timing.steps, 15);
    assert_near(timing.dropped, 0.125, 0);

    timing = tw_clock_frame(&clock, now + SECOND / 60);
    assert_int_equal(timing.steps, 1);
    assert_near(timing.dropped, 0, 0);
}

static void a_clock_that_jumps_ahead_runs_a_quarter_second(void **state) {
    tw_clock clock = started((tw_clock_desc){0});
    assert_int_equal(tw_clock_frame(&clock, 8 * HOUR).steps, 15);
}

static void a_clock_that_jumps_back_runs_nothing_and_then_goes_on(void **state) {
    tw_clock clock = started((tw_clock_desc){0});
    tw_frame_timing timing = tw_clock_frame(&clock, -8 * HOUR);
    assert_int_equal(timing.steps, 0);
    assert_near(timing.real_delta, 0, 0);
    assert_int_equal(tw_clock_frame(&clock, -8 * HOUR + 100 * MILLISECOND).steps, 6);
}

static void the_ends_of_the_range_of_timestamps_are_safe(void **state) {
    tw_clock clock = started((tw_clock_desc){0});
    for (int i = 0; i < 10; i++) {
        assert_int_equal(tw_clock_frame(&clock, INT64_MIN).steps, 0);
        assert_int_equal(tw_clock_frame(&clock, INT64_MAX).steps, 15);
    }
}

static void time_scale_changes_how_many_steps_run(void **state) {
    const struct {
        double scale;
        int steps;
    } cases[] = {{0.001, 6}, {0.1, 600}, {0.5, 3000}, {3, 18000}, {1000, 6000000}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_clock clock = started((tw_clock_desc){.time_scale = cases[i].scale});
        assert_int_equal(run_frames(&clock, 144, 100), cases[i].steps);
    }
}

static void a_new_scale_keeps_the_part_of_a_step_that_has_passed(void **state) {
    tw_clock clock = started((tw_clock_desc){.steps_per_second = 10});
    tw_clock_frame(&clock, 50 * MILLISECOND);
    tw_clock_set_scale(&clock, 4);
    tw_frame_timing timing = tw_clock_frame(&clock, 75 * MILLISECOND);
    assert_int_equal(timing.steps, 1);
    assert_near(timing.interpolation, 0.5, 1e-6);
    assert_near(timing.real_delta, 0.025, 1e-12);
    assert_near(timing.scaled_delta, 0.1, 1e-12);
}

static void a_scale_that_is_not_above_zero_is_ignored(void **state) {
    tw_clock clock = started((tw_clock_desc){.time_scale = 2});
    tw_clock_set_scale(&clock, 0);
    tw_clock_set_scale(&clock, -1);
    tw_clock_set_scale(&clock, NAN);
    assert_int_equal(run_frames(&clock, 60, 1), 120);
}

static void every_limit_at_once_does_not_overflow(void **state) {
    tw_clock clock = started((tw_clock_desc){
        .steps_per_second = INT32_MAX, .max_frame_time = INFINITY, .time_scale = INFINITY});
    assert_int_equal(tw_clock_frame(&clock, HOUR).steps, 10000 * 1000 * 60);
}

static void any_frames_keep_the_picture_near_true_time_and_moving_forward(void **state) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        tw_random random = tw_random_make(seed);
        tw_clock clock = started((tw_clock_desc){0});
        int64_t now = 0, counted = 0, steps = 0, period = SECOND / 60;
        double last_shown = 0;
        for (int frame = 0; frame < 2000; frame++) {
            if (tw_random_chance(&random, 0.05f))
                period = SECOND / tw_random_int(&random, 1, 8) / (frame % 2 ? 30 : 1);
            int64_t elapsed = tw_random_chance(&random, 0.02f) ? 0 : period + jitter(&random, 2500);
            now += elapsed;
            counted += elapsed < SECOND / 4 ? elapsed : SECOND / 4;
            tw_frame_timing timing = tw_clock_frame(&clock, now);
            steps += timing.steps;
            double shown = (double)steps + timing.interpolation;
            assert_in_range(timing.steps, 0, 15);
            assert_near(timing.interpolation, 0.5, 0.5);
            assert_near(shown / 60, (double)counted / 1e9, 0.0021);
            assert_true(shown >= last_shown - 1e-6);
            last_shown = shown;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_has_no_delta),
        cmocka_unit_test(what_is_left_of_a_step_is_the_interpolation),
        cmocka_unit_test(a_long_absence_runs_a_quarter_second_of_steps),
        cmocka_unit_test(a_day_is_exactly_5184000_steps),
        cmocka_unit_test(no_rate_drifts),
        cmocka_unit_test(jitter_leaves_one_step_in_every_frame_at_any_phase),
        cmocka_unit_test(jitter_leaves_two_steps_in_every_frame_at_half_the_rate),
        cmocka_unit_test(the_picture_moves_more_evenly_than_the_timestamps),
        cmocka_unit_test(a_59_94_hz_display_keeps_true_time_with_no_flutter),
        cmocka_unit_test(slow_steps_do_not_spiral_and_the_clock_recovers),
        cmocka_unit_test(a_clock_that_jumps_ahead_runs_a_quarter_second),
        cmocka_unit_test(a_clock_that_jumps_back_runs_nothing_and_then_goes_on),
        cmocka_unit_test(the_ends_of_the_range_of_timestamps_are_safe),
        cmocka_unit_test(time_scale_changes_how_many_steps_run),
        cmocka_unit_test(a_new_scale_keeps_the_part_of_a_step_that_has_passed),
        cmocka_unit_test(a_scale_that_is_not_above_zero_is_ignored),
        cmocka_unit_test(every_limit_at_once_does_not_overflow),
        cmocka_unit_test(any_frames_keep_the_picture_near_true_time_and_moving_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
