#include "base/names.h"
#include "support/test.h"

static int distance(const char *a, const char *b) {
    tw_nearest nearest = {.wanted = a};
    tw_nearest_offer(&nearest, b);
    return nearest.distance;
}

static void distance_counts_edits_and_swaps_but_not_case(void **state) {
    assert_int_equal(distance("kitten", "sitting"), 3);
    assert_int_equal(distance("jmup", "jump"), 1);
    assert_int_equal(distance("FIRE", "fire"), 0);
    assert_int_equal(distance("", "left"), 4);
    char endless[1000] = {0};
    memset(endless, 'x', sizeof endless - 1);
    assert_int_equal(distance(endless, "y"), 64);
}

static void the_first_of_the_nearest_wins(void **state) {
    tw_nearest nearest = {.wanted = "lift"};
    const char *names[] = {"right", "left", "loft", "up"};
    for (int i = 0; i < 4; i++)
        tw_nearest_offer(&nearest, names[i]);
    assert_string_equal(nearest.name, "left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_counts_edits_and_swaps_but_not_case),
        cmocka_unit_test(the_first_of_the_nearest_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
