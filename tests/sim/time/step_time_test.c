#include "base/context.h"
#include "sim/time/clock.h"
#include "support/log.h"
#include "support/test.h"
#include <limits.h>
#include <math.h>

#define DAY_OF_STEPS UINT64_C(5184000)

static const uint64_t starts[] = {0, DAY_OF_STEPS, 30 * DAY_OF_STEPS};

typedef struct fixture {
    tw_context context;
    tw_step_time time;
    kept_log log;
} fixture;

static int set_up(void **state) {
    fixture *f = *state = test_calloc(1, sizeof *f);
    f->time = tw_step_time_at(60, 0, 0);
    f->context = (tw_context){.activity = TW_IN_STEP, .interpolation = 1, .log = keep_in(&f->log)};
    tw_context_swap(&f->context);
    tw_thread_time = &f->time;
    return 0;
}

static int tear_down(void **state) {
    tw_context_free(tw_context_swap(NULL));
    test_free(*state);
    return 0;
}

static void go_to(fixture *f, uint64_t step) {
    f->time = tw_step_time_at(60, step, step);
}

static void time_follows_from_the_step_counts(void **state) {
    tw_step_time time = tw_step_time_at(50, 125, 25);
    assert_near(time.time, 2.5, 0);
    assert_near(time.scene_time, 0.5, 0);
    assert_near(time.delta, 0.02f, 0);
    assert_near(tw_step_time_at(60, 30 * DAY_OF_STEPS, 0).time, 30 * 86400, 0);
}

static void every_call_is_safe_with_no_game(void **state) {
    tw_context *context = tw_context_swap(NULL);
    tw_thread_time = NULL;
    assert_int_equal(tw_time()->step, 0);
    assert_int_equal(tw_steps(2), 120);
    assert_false(tw_every(1));
    assert_near(tw_cycle(1), 0, 0);
    assert_int_equal(tw_frame_time()->frame, 0);
    tw_context_swap(context);
}

static void seconds_become_the_nearest_whole_steps(void **state) {
    fixture *f = *state;
    assert_int_equal(tw_steps(0.5), 30);
    assert_int_equal(tw_steps(0.35f), 21); // As a float, a little under 0.35.
    assert_int_equal(tw_steps(1e-9), 1);
    assert_int_equal(tw_steps(0), 0);
    assert_int_equal(tw_steps(-1), 0);
    assert_int_equal(tw_steps(NAN), 0);
    assert_int_equal(tw_steps(INFINITY), INT_MAX);
    f->time = tw_step_time_at(144, 0, 0);
    assert_int_equal(tw_steps(0.5), 72);
}

static void half_a_second_is_30_steps_at_any_age(void **state) {
    for (int i = 0; i < TW_COUNT(starts); i++) {
        for (uint64_t step = 1; step <= 90; step++) {
            go_to(*state, starts[i] + step);
            assert_int_equal(tw_every(0.5), step == 30 || step == 60 || step == 90);
        }
    }
}

static void a_looping_effect_draws_the_same_frames_at_any_age(void **state) {
    fixture *f = *state;
    f->context.activity = TW_IN_DRAW;
    for (int i = 0; i < TW_COUNT(starts); i++) {
        for (uint64_t quarter = 0; quarter < 1000; quarter++) {
            go_to(f, starts[i] + 1 + quarter / 4);
            f->context.interpolation = (float)(quarter % 4) / 4;
            assert_near(tw_cycle(2), (float)(quarter % 480) / 480, 0);
        }
    }
}

static void a_cycle_in_a_step_is_at_the_end_of_that_step(void **state) {
    go_to(*state, 15);
    assert_near(tw_cycle(1), 0.25, 0);
    go_to(*state, 60);
    assert_near(tw_cycle(1), 0, 0);
}

static void a_period_of_nothing_never_comes_round(void **state) {
    go_to(*state, 60);
    assert_false(tw_every(0));
    assert_near(tw_cycle(-1), 0, 0);
}

static void frame_time_in_a_step_is_reported_once_and_tells_nothing(void **state) {
    fixture *f = *state;
    tw_thread_frame_time = &(tw_frame_timing){.frame = 9};
    assert_int_equal(tw_frame_time()->frame, 0);
    assert_int_equal(tw_frame_time()->frame, 0);
    assert_contains(f->log.text, "tw_frame_time cannot be called in a step");

    f->context.activity = TW_IN_HOST;
    assert_int_equal(tw_frame_time()->frame, 9);
    f->context.activity = TW_IN_DRAW;
    assert_int_equal(tw_frame_time()->frame, 9);
    assert_int_equal(f->log.errors, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(time_follows_from_the_step_counts, set_up, tear_down),
        cmocka_unit_test_setup_teardown(every_call_is_safe_with_no_game, set_up, tear_down),
        cmocka_unit_test_setup_teardown(seconds_become_the_nearest_whole_steps, set_up, tear_down),
        cmocka_unit_test_setup_teardown(half_a_second_is_30_steps_at_any_age, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_looping_effect_draws_the_same_frames_at_any_age, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_cycle_in_a_step_is_at_the_end_of_that_step, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_period_of_nothing_never_comes_round, set_up, tear_down),
        cmocka_unit_test_setup_teardown(frame_time_in_a_step_is_reported_once_and_tells_nothing,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
