// Cameras with owners, at one machine and at several; and the host's screen in a guest's window.
#include "lists.h"
#include "sim/draw/split.h"
#include "support/machines.h"

static tw_entity cameras[4];

/// Player N's camera looks at (1000 * (N + 1), 0), where there is a sprite of width N + 1.
static void give_each_a_camera(tw_world *world) {
    for (int player = 0; player < TW_COUNT(cameras); player++) {
        float size = (float)player + 1;
        cameras[player] = tw_spawn(world, TW(tw_camera), TW(tw_owner, player),
                                   TW(tw_sprite, .size = {size, size}),
                                   TW(tw_transform, .position = {1000 * size, 0}));
    }
}

static void step_with(change_fn *change) {
    step(change);
    tw_game_select(scene.game);
}

static void join_offline(int player) {
    tw_input_record joins = {.kind = TW_RECORD_PLAYER, .player = (uint8_t)player, .on = true};
    tw_game_post_record(scene.game, &joins);
    step_with(NULL);
}

/// Players 0 and 1 are alone at their machines, and 2 and 3 share one.
static void start_match(tw_screen_desc screen) {
    start_on(screen, give_each_a_camera, NULL);
    seat_machine(scene.game, 0, TW_NO_SEAT);
    seat_machine(scene.game, 1, TW_NO_SEAT);
    seat_machine(scene.game, 2, 3);
    step_with(NULL);
}

static void assert_sprite(const tw_draw_list *list, uint32_t index, int player, float x, float y) {
    tw_quad quad = quad_at(list, index);
    assert_float_equal(tw_distance(quad.a, quad.b), (float)player + 1, 0.01f);
    assert_float_equal(center_of(list, index).x, 1000 * ((float)player + 1), 0.01f);
    tw_vec2 at =
        tw_world_to_screen(tw_game_scene(scene.game), cameras[player], center_of(list, index));
    assert_float_equal(at.x, x, 0.01f);
    assert_float_equal(at.y, y, 0.01f);
}

static void assert_part(int player, float x, float y, float width, float height) {
    tw_rect part = tw_player_screen(tw_game_scene(scene.game), player);
    assert_true(part.x == x && part.y == y && part.width == width && part.height == height);
}

static void players_at_one_machine_split_its_screen_as_they_join(void **state) {
    start_on((tw_screen_desc){0}, give_each_a_camera, NULL);
    step_with(NULL);
    assert_part(0, 0, 0, 320, 180);
    assert_int_equal(draw_at(1)->quad_count, 1);
    join_offline(2);
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->quad_count, 2);
    assert_sprite(list, 0, 0, 80, 90);
    assert_sprite(list, 1, 2, 240, 90);
    join_offline(3);
    assert_part(2, 160, 0, 160, 90);
    assert_part(3, 0, 90, 320, 90);
    join_offline(4); // Who has no camera, and so takes no room from the others.
    assert_part(3, 0, 90, 320, 90);
    assert_part(4, 160, 90, 160, 90);
}

static void a_tall_screen_is_split_across(void **state) {
    start_on((tw_screen_desc){.width = 100, .height = 200}, give_each_a_camera, NULL);
    join_offline(1);
    assert_part(1, 0, 100, 100, 100);
}

static void each_machine_draws_its_own_players_cameras(void **state) {
    start_match((tw_screen_desc){0});
    be_at(scene.game, 1);
    assert_int_equal(draw_at(1)->quad_count, 1);
    assert_sprite(draw_at(1), 0, 1, 160, 90);
    be_at(scene.game, 2);
    assert_int_equal(draw_at(1)->quad_count, 2);
    assert_sprite(draw_at(1), 1, 3, 240, 90);
}

static void add_shared_view(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .order = -1), TW(tw_transform, .position = {4000, 0}));
}

static void a_spectator_watches_the_first_player_or_a_shared_view(void **state) {
    start_match((tw_screen_desc){0});
    be_at(scene.game, TW_NO_SEAT);
    assert_sprite(draw_at(1), 0, 0, 160, 90);
    vacate_seat(scene.game, 0);
    step_with(NULL);
    assert_sprite(draw_at(1), 0, 1, 160, 90);
    step_with(add_shared_view);
    assert_int_equal(draw_at(1)->quad_count, 1);
    assert_float_equal(center_of(draw_at(1), 0).x, 4000, 0.01f);
}

static float aims[3];
static tw_entity chosen;

static void aim(tw_world *world) {
    for (int player = 0; player < TW_COUNT(aims); player++)
        aims[player] = tw_player_pointer_in_world(world, player).x;
    chosen = tw_main_camera_at(world, tw_xy(100, 90));
}

static void a_pointer_goes_through_its_players_camera_on_every_machine(void **state) {
    for (int machine = TW_NO_SEAT; machine < 3; machine++) {
        start_match((tw_screen_desc){0});
        be_at(scene.game, machine);
        for (int seat = 0; seat < 3; seat++)
            post_pointer(scene.game, seat, tw_xy(100, 90));
        step_with(aim);
        assert_true(aims[0] == 1000 - 60 && aims[1] == 2000 - 60 && aims[2] == 3000 + 20);
        assert_true(tw_same(chosen, cameras[0]));
    }
}

static void a_match_shows_the_hosts_screen_between_bars(void **state) {
    const tw_screen_desc screen = {.scaling = TW_SCALE_EXPAND};
    start_on(screen, give_each_a_camera, NULL);
    assert_int_equal(tw_game_draw(scene.game, 800, 800, 1)->area.height, 800);

    start_match(screen); // With no seating, as in a replay.
    tw_game_post_record(
        scene.game,
        &(tw_input_record){.kind = TW_RECORD_VIEWPORT, .values = {400, 180}, .on = true});
    step_with(NULL);
    tw_pixel_rect area = tw_game_draw(scene.game, 800, 800, 1)->area;
    assert_true(area.x == 0 && area.y == 220 && area.width == 800 && area.height == 360);
    tw_screen_fit fit = tw_fit_game_screen(screen, tw_game_input(scene.game), 1000, 360);
    tw_vec2 corner = tw_pixel_to_screen(fit, tw_xy(900, 360));
    assert_true(corner.x == 400 && corner.y == 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(players_at_one_machine_split_its_screen_as_they_join, end_scene),
        cmocka_unit_test_teardown(a_tall_screen_is_split_across, end_scene),
        cmocka_unit_test_teardown(each_machine_draws_its_own_players_cameras, end_scene),
        cmocka_unit_test_teardown(a_spectator_watches_the_first_player_or_a_shared_view, end_scene),
        cmocka_unit_test_teardown(a_pointer_goes_through_its_players_camera_on_every_machine,
                                  end_scene),
        cmocka_unit_test_teardown(a_match_shows_the_hosts_screen_between_bars, end_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
