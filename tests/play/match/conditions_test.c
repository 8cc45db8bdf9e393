// Reading what `--net-sim` is given.
#include "play/match/network/conditions.h"
#include "support/test.h"

static tw_conditions parsed(const char *text) {
    tw_conditions conditions;
    tw_failure failure;
    if (!tw_conditions_parse(text, &conditions, &failure))
        fail_msg("%s", failure.text);
    return conditions;
}

static void parts_come_in_any_order_and_may_be_left_out(void **state) {
    const tw_conditions all = parsed("loss=2.5%, jitter=0.5ms,delay=75ms");
    assert_int_equal(all.delay_ns, 75000000);
    assert_int_equal(all.jitter_ns, 500000);
    assert_near(all.loss, 0.025, 1e-7);
    const tw_conditions one = parsed("loss=100%");
    assert_true(one.delay_ns == 0 && one.jitter_ns == 0 && one.loss == 1);
}

static void only_zero_needs_no_unit(void **state) {
    assert_int_equal(parsed("delay=0,loss=0").delay_ns, 0);
    assert_false(tw_conditions_parse("delay=75", &(tw_conditions){0}, NULL));
    assert_false(tw_conditions_parse("loss=0.05", &(tw_conditions){0}, NULL));
}

static void a_part_that_makes_no_sense_is_quoted(void **state) {
    static const char *const parts[] = {"",           "delay",         "delay=",    "delay=-1ms",
                                        "delay=1s",   "delay=10001ms", "loss=101%", "loss=5ms",
                                        "delay=5msx", "lag=5ms",       "delay=.ms", "delay=nanms"};
    for (int i = 0; i < TW_COUNT(parts); i++) {
        tw_failure text, quoted, failure;
        tw_fail(&text, "jitter=1ms,%s,loss=1%%", parts[i]);
        tw_fail(&quoted, "\"%s\" is none of", parts[i]);
        assert_false(tw_conditions_parse(text.text, &(tw_conditions){0}, &failure));
        assert_contains(failure.text, quoted.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_come_in_any_order_and_may_be_left_out),
        cmocka_unit_test(only_zero_needs_no_unit),
        cmocka_unit_test(a_part_that_makes_no_sense_is_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
