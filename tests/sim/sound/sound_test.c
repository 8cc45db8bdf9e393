#include "sim/behaviour/behaviour.h"

SCRIPT(shoot) {
    if (step == 3) {
        tw_play_sound(tw_sound("laser.wav"));
        tw_play_sound(tw_sound("hum.ogg"), .volume = 0, .pitch = 2, .pan = 0.5f);
        tw_play_sound((tw_sound_id){0});
    }
}

static void a_sound_is_served_once_though_its_step_runs_again(void **state) {
    play(shoot);
    run_to(8);
    assert_string_equal(said(), "laser.wav 1 1 0 at 3; hum.ogg 0 2 0.5 at 3; ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_sound_is_served_once_though_its_step_runs_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
