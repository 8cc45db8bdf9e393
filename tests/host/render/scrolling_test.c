// As a camera scrolls, what is still moves across the picture as one piece, and what travels with
// the camera does not move at all.
#include "pictures.h"
#include <stdlib.h>
#include <tickwork/components.h>

enum {
    WIDTH = 200, // 3.125 times the screen.
    HEIGHT = 112,
    MOST_SHIFT = 6,
};

static float zoom, angle;
static tw_vec2 home;
static tw_entity hero;
static int tolerance_levels;

static void walk(tw_world *world) {
    tw_transform *at = tw_get(world, hero, tw_transform);
    at->position = tw_vec2_add(at->position, tw_xy(0.37f, -0.21f));
}

static void enter_hero(tw_world *world) {
    hero = tw_spawn(world, TW(tw_transform, .position = home));
    tw_spawn(world, TW(tw_camera, .zoom = zoom), TW(tw_transform, .angle = angle),
             TW(tw_parent, hero));
}

static void enter_scenery(tw_world *world) {
    enter_hero(world);
    tw_random random = tw_random_make(1);
    tw_entity last = {0};
    for (int i = 0; i < 16; i++) {
        tw_vec2 offset = tw_random_in_circle(&random, tw_xy(0, 0), 10);
        tw_entity sprite = tw_spawn(
            world, TW(tw_transform, .position = tw_vec2_add(home, offset), .angle = i % 4 == 2),
            TW(tw_sprite, .image = tw_image(i % 2 ? "stripes" : "corners"),
               .filter = i % 3 ? TW_FILTER_NEAREST : TW_FILTER_LINEAR));
        if (i % 4 == 3)
            tw_add(world, sprite, TW(tw_parent, last), TW(tw_transform, .position = {3.3f, 1.7f}));
        last = sprite;
    }
}

static void draw_signs(const tw_world *world) {
    tw_draw_text(tw_vec2_add(home, tw_xy(-9.3f, -8.6f)), 7, TW_YELLOW, "Inn");
    tw_draw_circle(tw_vec2_add(home, tw_xy(4.2f, 3.1f)), 2.5f, TW_CYAN);
    tw_draw_polygon((tw_vec2[]){home, {home.x + 5, home.y - 7}, {home.x + 8, home.y}}, 3, TW_GREEN);
}

static bool is_shifted_by(const tw_pixels *before, int right, int down) {
    for (int y = MOST_SHIFT; y < HEIGHT - MOST_SHIFT; y++)
        for (int x = MOST_SHIFT; x < WIDTH - MOST_SHIFT; x++)
            for (int i = 0; i < 3; i++)
                if (abs(pixel(x + right, y + down)[i] - before->rgba[(y * WIDTH + x) * 4 + i]) >
                    tolerance_levels)
                    return false;
    return true;
}

static bool is_shifted(const tw_pixels *before, int most) {
    for (int down = -most; down <= most; down++)
        for (int right = -most; right <= most; right++)
            if (is_shifted_by(before, right, down))
                return true;
    return false;
}

// Each picture must be the last one, moved by whole pixels.
static void assert_scrolls(change_fn *enter, const tw_draw_system *draw, int most_shift) {
    start_on((tw_screen_desc){.width = 64}, enter, draw);
    step(walk);
    render_at(WIDTH, HEIGHT, 1);
    assert_true(area_of(0) > 10);
    for (int i = 0; i < 8; i++) {
        tw_pixels before = picture;
        picture = (tw_pixels){0};
        step(walk);
        render_at(WIDTH, HEIGHT, i % 2 ? 1 : 0.3f);
        bool is_whole = is_shifted(&before, most_shift);
        tw_pixels_free(&before);
        if (!is_whole)
            fail_msg("frame %d shimmers, at zoom %g and angle %g", i, (double)zoom, (double)angle);
    }
}

static void assert_scrolls_in_any_view(change_fn *enter, const tw_draw_system *draw, int most,
                                       float distance) {
    const float views[][3] = {{1, 0, 0}, {1.28f, 0, 300}, {0.77f, 0, distance}, {1.9f, 0.6f, 50}};
    for (int i = 0; i < TW_COUNT(views); i++) {
        zoom = views[i][0];
        angle = views[i][1];
        home = tw_xy(views[i][2], 7);
        assert_scrolls(enter, draw, most);
    }
}

static void still_sprites_children_text_and_shapes_keep_their_pixels(void **state) {
    assert_scrolls_in_any_view(enter_scenery, TW_DRAW_SYSTEMS(draw_signs), MOST_SHIFT, -20000);
}

static void enter_backdrop(tw_world *world) {
    enter_hero(world);
    tw_spawn(world, TW(tw_parallax, .image = tw_image("stripes"), .factor = {0.4f, 0.7f},
                       .repeat_x = true, .repeat_y = true, .gap = {1.5f, 2.25f}));
}

static void a_backdrop_keeps_its_pixels(void **state) {
    assert_scrolls_in_any_view(enter_backdrop, NULL, MOST_SHIFT, -900);
}

static void enter_dressed_hero(tw_world *world) {
    enter_hero(world);
    tw_add(world, hero, TW(tw_sprite, .image = tw_image("stripes"), .size = {7, 5}));
    tw_add(world, spawn_sprite(world, 1.3f, -4.4f, .image = tw_image("stripes")),
           TW(tw_parent, hero));
    tw_spawn(world, TW(tw_parent, hero), TW(tw_transform),
             TW(tw_camera, .zoom = 0.01f, .viewport = {0, 0, 0.02f, 0.03f}, .order = 1));
}

static void the_hero_that_a_camera_follows_stands_still_on_the_screen(void **state) {
    assert_scrolls_in_any_view(enter_dressed_hero, NULL, 0, -20000);
}

static void draw_shield_and_name(const tw_world *world) {
    tw_vec2 at = tw_drawn_transform(world, hero).position;
    tw_draw_circle_outline(at, 6, 1, TW_CYAN);
    tw_vec2 on_screen = tw_world_to_screen(world, TW_NO_ENTITY, at);
    tw_pen_space(TW_SCREEN);
    tw_draw_text(tw_vec2_add(on_screen, tw_xy(0, -15)), 7, TW_WHITE, "Ann");
}

static void so_does_what_is_drawn_at_the_hero(void **state) {
    zoom = 1.28f;
    angle = 0;
    home = tw_xy(10.3f, 7);
    tolerance_levels = 3; // Rounding may move a smooth edge by 1/256 of a pixel.
    assert_scrolls(enter_dressed_hero, TW_DRAW_SYSTEMS(draw_shield_and_name), 0);
    tolerance_levels = 0;
}

static void zoom_in(tw_world *world) {
    tw_single(world, tw_camera)->zoom *= 1.01f;
}

static void draw_dot(const tw_world *world) {
    tw_draw_circle(home, 3, TW_WHITE);
}

static void what_a_camera_zooms_in_on_does_not_tremble(void **state) {
    zoom = 1;
    angle = 0;
    home = tw_xy(777.7f, 333.3f);
    start_on((tw_screen_desc){.width = 64}, enter_hero, TW_DRAW_SYSTEMS(draw_dot));
    for (int i = 0; i < 8; i++) {
        step(zoom_in);
        render_at(64, 36, 1);
        for (int x = 24; x < 32; x++)
            assert_near(pixel(x, 18)[0], pixel(63 - x, 18)[0], 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(still_sprites_children_text_and_shapes_keep_their_pixels),
        scene_test(a_backdrop_keeps_its_pixels),
        scene_test(the_hero_that_a_camera_follows_stands_still_on_the_screen),
        scene_test(so_does_what_is_drawn_at_the_hero),
        scene_test(what_a_camera_zooms_in_on_does_not_tremble),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
