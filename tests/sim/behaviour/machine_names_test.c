// A wrong declaration stops every game in its program, so it has one to itself.
#include "support/game.h"

TW_MACHINE(Door, (Open, .lasts = 1, .then = "Shutt"), Shut);

static void a_mistyped_state_stops_the_game_from_starting(void **state) {
    tw_failure failure;
    assert_null(tw_game_create(&(tw_game_desc){.scene = &(tw_scene_desc){0}}, NULL, &failure));
    assert_contains(failure.text, "Door has no state \"Shutt\"; the nearest is \"Shut\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistyped_state_stops_the_game_from_starting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
