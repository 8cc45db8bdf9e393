// A slot of the first release goes on with its physics as it was saved: its touches and its joints.
#define _XOPEN_SOURCE 700
#include "sim/save/disk.h"
#include "sim/save/zoo.h"

static void the_first_releases_touches_and_joints_carry_on(void **state) {
    copy_file(FIXTURES "/format1/slot-zoo.save", "saves/slot-zoo.save");
    tw_game *game = start(zoo());
    load(game, "zoo");
    tw_world *world = tw_scene_world();
    tw_entity ball = tw_find(world, "ball"), bob = tw_find(world, "bob");
    // It is on its tile and in the sensor, before any step could have found that anew.
    assert_int_equal(tw_contacts_of(world, ball).count, 2);
    assert_true(tw_same(tw_at_point(world, tw_xy(260, 60)).entities[0], bob));
    tw_get(world, bob, tw_body)->velocity.x = 50;
    run_steps(game, 20);
    assert_near(tw_distance(tw_get(world, bob, tw_transform)->position, tw_xy(260, 40)), 20, 0.1);
    assert_null(strstr(logged.text, "contacts"));
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_first_releases_touches_and_joints_carry_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
