// What a thumbnail shows of a game.
#include "sim/draw/list.h"
#include "sim/game/game.h"
#include "sim/save/internal.h"
#include "support/game.h"

static void menu(tw_world *world) {
    tw_label("Menu");
}

static void enter(tw_world *world) {
    tw_spawn(world, TW(tw_transform), TW(tw_sprite, .size = {8, 8}));
}

static bool count_quads(tw_game *game, int width, int height, tw_pixels *pixels, void *user) {
    *(int *)user = (int)tw_game_draw(game, width, height, 1)->quad_count;
    return false;
}

static void a_thumbnail_shows_views_only_if_the_game_asks(void **state) {
    const tw_scene_desc scene = {.enter = enter, .view = menu};
    for (int shows = 0; shows < 2; shows++) {
        tw_game *game = make_game(
            (tw_game_desc){.scene = &scene, .saves = {.thumbnails_show_views = shows}}, 1);
        int in_thumbnail = -1, on_screen = -1;
        tw_game_set_photographer(game, count_quads, &in_thumbnail);
        tw_game_step(game);
        assert_true(tw_game_save(game, "slot", NULL));
        count_quads(game, 320, 180, NULL, &on_screen);
        assert_int_equal(on_screen, 1 + strlen("Menu"));
        assert_int_equal(in_thumbnail, shows ? on_screen : 1);
        tw_game_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thumbnail_shows_views_only_if_the_game_asks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
