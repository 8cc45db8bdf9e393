// Debug drawing of physics.
#include "level.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"
#include <tickwork/components.h>

static bool is_shown;

static void enter(tw_world *world) {
    spawn_row(world, TW_TILE_SOLID, 2000);
    tw_entity toy = tw_spawn(world, TW(tw_transform, .position = {40, 80}), TW(tw_body),
                             TW(tw_collider, .shape = tw_rounded_box(16, 16, 3)));
    tw_join_distance(world, (tw_entity){0}, toy, tw_xy(0, 92), tw_xy(40, 80));
    if (is_shown)
        tw_show_physics(world, true);
}

static void debug_drawing_shows_what_is_in_sight_and_changes_no_hash(void **state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        is_shown = i;
        level it;
        open_level(&it, enter, NULL);
        run_level(&it, 30);
        // Twenty of the row's cells are on the screen.
        assert_in_range(tw_game_draw(it.game, 320, 180, 1)->quad_count, i ? 20 : 0, i ? 1000 : 0);
        hashes[i] = tw_game_hash(it.game);
        close_level(&it, 0);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debug_drawing_shows_what_is_in_sight_and_changes_no_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
