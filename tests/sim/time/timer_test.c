#include "sim/time/clock.h"
#include "support/test.h"
#include <tickwork/base.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/// A loop and its timer, on a pretended clock.
typedef struct timeline {
    tw_clock clock;
    int64_t now, quiet_since;
    int64_t frame_lead; ///< How far frames' timestamps are ahead of the timer's clock.
    int64_t oversleep;  ///< How late the timer wakes.
    int64_t steps;
    int ticks;
    double dropped;
} timeline;

static void show_frame(timeline *line) {
    tw_frame_timing timing = tw_clock_frame(&line->clock, line->now + line->frame_lead);
    line->steps += timing.steps;
    line->dropped = timing.total_dropped;
    line->quiet_since = line->now;
}

static void pass_time(timeline *line, int64_t length) {
    int64_t end = line->now + length;
    for (;;) {
        int64_t due = tw_timer_due_ns(&line->clock, line->quiet_since);
        int64_t wake = due > line->now ? due + line->oversleep : line->now;
        if (wake > end)
            break;
        line->now = wake;
        line->steps += tw_timer_tick(&line->clock, line->quiet_since, line->now);
        assert_true(++line->ticks < 1000000);
    }
    line->now = end;
}

static void show_frames(timeline *line, int count, int64_t period) {
    for (int i = 0; i < count; i++) {
        pass_time(line, period);
        show_frame(line);
    }
}

static void the_timer_takes_over_after_100_ms_with_the_steps_of_those_100_ms(void **state) {
    timeline line = {.clock = tw_clock_make(NULL)};
    show_frame(&line);
    assert_int_equal(tw_timer_due_ns(&line.clock, 0), 100 * MILLISECOND);
    assert_int_equal(tw_timer_tick(&line.clock, 0, 100 * MILLISECOND - 1), 0);
    assert_int_equal(tw_timer_tick(&line.clock, 0, 100 * MILLISECOND), 6);
}

static void the_timer_stays_out_while_frames_come(void **state) {
    timeline line = {.clock = tw_clock_make(NULL)};
    show_frames(&line, 100, 99 * MILLISECOND);
    assert_int_equal(line.ticks, 0);
}

static void a_game_that_is_never_shown_keeps_time_from_its_start(void **state) {
    timeline line = {.clock = tw_clock_make(NULL), .now = 77 * SECOND, .quiet_since = 77 * SECOND};
    pass_time(&line, 10 * SECOND);
    assert_int_equal(line.steps, 600);
    assert_int_equal(line.ticks, 595); // One for the first six steps, then one for each.
}

static void presents_that_block_for_a_second_lose_nothing(void **state) {
    timeline line = {.clock = tw_clock_make(NULL)};
    show_frame(&line);
    show_frames(&line, 10, SECOND);
    assert_int_equal(line.steps, 600);
}

static void frames_that_lead_the_timer_by_50_ms_gain_nothing(void **state) {
    timeline line = {.clock = tw_clock_make(NULL), .frame_lead = 50 * MILLISECOND};
    show_frame(&line);
    for (int i = 0; i < 100; i++) {
        show_frames(&line, 10, 20 * MILLISECOND);
        show_frames(&line, 1, 800 * MILLISECOND);
    }
    assert_int_equal(line.steps, 6000);
}

static void a_tick_before_the_last_frames_timestamp_counts_nothing_twice(void **state) {
    tw_clock clock = tw_clock_make(NULL);
    tw_clock_frame(&clock, 150 * MILLISECOND);
    assert_int_equal(tw_timer_tick(&clock, 0, 100 * MILLISECOND), 0);
    assert_int_equal(tw_timer_tick(&clock, 0, 200 * MILLISECOND), 3);
}

static void a_late_timer_catches_up_a_frames_worth_at_a_time(void **state) {
    timeline line = {.clock = tw_clock_make(NULL)};
    show_frame(&line);
    line.now = 3 * SECOND;
    assert_int_equal(tw_timer_tick(&line.clock, 0, line.now), 15);
    pass_time(&line, 0);
    assert_int_equal(line.steps, 165);
}

static void a_machine_that_slept_catches_up_by_ten_seconds(void **state) {
    timeline line = {.clock = tw_clock_make(NULL)};
    show_frame(&line);
    line.now = 3600 * SECOND;
    show_frames(&line, 1, 0);
    assert_int_equal(line.steps, 600);
    assert_near(line.dropped, 3590, 0);
}

static void steps_longer_than_max_frame_time_lose_nothing(void **state) {
    timeline line = {.clock = tw_clock_make(&(tw_clock_desc){.steps_per_second = 1})};
    show_frame(&line);
    show_frames(&line, 10, 1900 * MILLISECOND);
    assert_int_equal(line.steps, 19);
}

static void any_pattern_of_hiding_runs_elapsed_time_times_the_rate(void **state) {
    const double scales[] = {1, 0.25, 3};
    for (uint64_t seed = 0; seed < 300; seed++) {
        tw_random random = tw_random_make(seed);
        tw_clock_desc desc = {.steps_per_second = tw_random_int(&random, 1, 240),
                              .time_scale = scales[seed % 3]};
        timeline line = {.clock = tw_clock_make(&desc),
                         .frame_lead = seed % 2 ? 50 * MILLISECOND : 0};
        show_frame(&line);
        for (int round = 0; round < 40; round++) {
            line.oversleep = tw_random_int(&random, 0, 40) * MILLISECOND;
            int64_t period = SECOND / tw_random_int(&random, 8, 240);
            show_frames(&line, tw_random_int(&random, 0, 30), period);
            show_frames(&line, 1, tw_random_int(&random, 0, 2000000) * INT64_C(1000));
        }
        double exact = (double)line.now / 1e9 * desc.steps_per_second * desc.time_scale;
        // Whole steps only, and a quarter of a step may be put down to jitter.
        assert_near(line.steps, exact - 0.5, 0.75);
        assert_near(line.dropped, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timer_takes_over_after_100_ms_with_the_steps_of_those_100_ms),
        cmocka_unit_test(the_timer_stays_out_while_frames_come),
        cmocka_unit_test(a_game_that_is_never_shown_keeps_time_from_its_start),
        cmocka_unit_test(presents_that_block_for_a_second_lose_nothing),
        cmocka_unit_test(frames_that_lead_the_timer_by_50_ms_gain_nothing),
        cmocka_unit_test(a_tick_before_the_last_frames_timestamp_counts_nothing_twice),
        cmocka_unit_test(a_late_timer_catches_up_a_frames_worth_at_a_time),
        cmocka_unit_test(a_machine_that_slept_catches_up_by_ten_seconds),
        cmocka_unit_test(steps_longer_than_max_frame_time_lose_nothing),
        cmocka_unit_test(any_pattern_of_hiding_runs_elapsed_time_times_the_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
