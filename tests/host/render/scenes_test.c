// Subscenes, transitions and draw hooks, as pictures.
#include "pictures.h"

static void fill(tw_rect rect, uint32_t rgb) {
    tw_draw_rect(rect, tw_hex(rgb));
}

static void draw_red(const tw_world *world) {
    fill(tw_xywh(0, 0, 320, 180), 0xff0000);
}

static void draw_blue(const tw_world *world) {
    fill(tw_xywh(0, 0, 320, 180), 0x0000ff);
}

static void show_paint(const tw_world *world) {
    tw_draw_sprite(&TW_MAKE(tw_sprite, .image = tw_texture("paint"), .size = {320, 180}),
                   TW_MAKE(tw_transform, .position = {160, 90}));
}

static void draw_badge(const tw_world *world) {
    fill(tw_xywh(200, 100, 10, 10), 0x00ff00);
}

// Each is of one colour, by way of a texture of the same name.
static void start_red(change_fn *enter) {
    static const tw_draw_system systems[] = {{"red", draw_red, .into = "paint"},
                                             {"show", show_paint, .space = TW_WORLD},
                                             {"badge", draw_badge, .space = TW_SCREEN},
                                             {0}};
    start(enter, systems);
}
TW_SCENE(Blue, .draw = TW_DRAW_SYSTEMS((draw_blue, .into = "paint", .width = 8, .height = 8),
                                       show_paint));

// ---- Subscenes ---------------------------------------------------------------------------------

static tw_look menu_look;

static void enter_menu(tw_world *world) {
    tw_spawn(world, TW_FROM(tw_look, &menu_look));
    tw_spawn(world, TW(tw_transform), TW(tw_camera, .zoom = 2));
}

static void draw_menu(const tw_world *world) {
    tw_draw_rect(tw_xywh(0, 0, 10, 10), (tw_color){0, 0, 1, 0.4f});
    tw_draw_image(tw_texture("paint"), tw_xy(-20, -20), TW_WHITE);
    tw_pen_space(TW_SCREEN);
    tw_draw_rect(tw_xywh(0, 0, 10, 10), (tw_color){0, 1, 0, 0.2f});
}
TW_SCENE(Menu, .enter = enter_menu, .systems = TW_SYSTEMS(run_change),
         .draw = TW_DRAW_SYSTEMS((draw_blue, .into = "paint", .width = 4, .height = 4), draw_menu));

static void open_menu(tw_world *world) {
    tw_present("Menu");
}

static void a_subscene_that_only_blooms_blends_over_its_scene(void **state) {
    menu_look = TW_MAKE(tw_look, .bloom = 1);
    start_red(NULL);
    step(open_menu);
    render();
    assert_pixel(300, 20, 0xff0000ff);
    assert_pixel(205, 105, 0x00ff00ff);
    assert_pixel_near(179, 109, 0x990066ff); // Through the menu's own camera.
    assert_pixel(180, 110, 0xff0000ff);
    assert_pixel(124, 54, 0x0000ffff); // Its own "paint".
    assert_pixel_near(5, 5, 0xcc3300ff);
}

static void a_subscenes_background_covers_the_scene_and_its_interface(void **state) {
    menu_look = TW_MAKE(tw_look, .clear = {0, 0, 0, 0.6f});
    start_red(NULL);
    step(open_menu);
    render();
    assert_pixel_near(300, 20, 0x660000ff);
    assert_pixel_near(205, 105, 0x006600ff);

    menu_look.clear = TW_BLACK;
    step(open_menu);
    render();
    assert_pixel(300, 20, 0x000000ff);
}

static float seen_interpolation;

static void note_interpolation(const tw_world *world) {
    seen_interpolation = tw_frame_time()->interpolation;
}

static void enter_still(tw_world *world) {
    spawn_sprite(world, 10, 10, .size = {2, 2});
    tw_set_paused(world, true);
}

static void drift(tw_world *world) {
    TW_EACH(world, (tw_transform, at))
        at->position.x += 40;
}
TW_SCENE(Still, .enter = enter_still, .systems = TW_SYSTEMS((drift, .while_paused = true)),
         .draw = TW_DRAW_SYSTEMS(note_interpolation));

static void go_still(tw_world *world) {
    tw_change_scene("Still");
}

static void a_paused_world_is_at_rest_but_its_transforms_still_blend(void **state) {
    start(NULL, NULL);
    step(go_still);
    step(NULL);
    render_at(320, 180, 0.25f);
    assert_pixel(20, 10, 0xffffffff);
    assert_float_equal(seen_interpolation, 1, 0);
}

// ---- Transitions -------------------------------------------------------------------------------

static tw_transition_kind kind;

static void go_blue(tw_world *world) {
    tw_change_scene("Blue", .transition = {kind, .seconds = 0.1f, .color = {1, 1, 1, 0}});
}

// Six steps long: the one that asks, and five that each go a fifth of the way.
static void start_transition(tw_transition_kind of_kind, int steps) {
    kind = of_kind;
    start_red(NULL);
    step(go_blue);
    while (steps-- > 0)
        step(NULL);
}

static void every_transition_starts_as_the_old_scene_and_ends_as_the_new(void **state) {
    for (tw_transition_kind each = TW_FADE; each <= TW_SLIDE_DOWN; each++) {
        for (int steps = 0; steps < 2; steps++) {
            start_transition(each, steps);
            render_at(320, 180, steps == 0 ? 1 : 0);
            assert_float_equal(area_of(0), 320 * 180 - 100, 0);
            assert_float_equal(area_of(2), 0, 0);
        }
        for (int steps = 5; steps < 7; steps++) {
            start_transition(each, steps);
            render_at(320, 180, steps == 5 ? 1 : 0);
            assert_float_equal(area_of(0), 0, 0);
            assert_float_equal(area_of(2), 320 * 180, 0);
        }
    }
}

static void a_fade_passes_through_its_colour_inside_the_bars(void **state) {
    start_transition(TW_FADE, 1);
    render();
    assert_pixel_near(5, 5, 0xff6666ff);
    assert_pixel_near(205, 105, 0x66ff66ff);
    start_transition(TW_FADE, 3);
    render_at(320, 200, 0.5f);
    assert_pixel(5, 9, 0x000000ff);
    assert_float_equal(area_of(1), 320 * 180, 0);
    step(NULL);
    render();
    assert_pixel_near(5, 5, 0x6666ffff);
}

static void a_cross_fade_mixes_whole_stacks(void **state) {
    menu_look = TW_MAKE(tw_look, .bloom = 0);
    kind = TW_CROSS_FADE;
    start_red(NULL);
    step(open_menu);
    step(go_blue);
    step(NULL);
    render();
    assert_pixel_near(300, 20, 0xcc0033ff);
    assert_pixel_near(205, 105, 0x00cc33ff);
    assert_pixel_near(5, 5, 0xa32933ff); // Four fifths of cc3300.
    render_at(320, 180, 0.25f);
    assert_pixel_near(300, 20, 0xf2000dff);
}

static void slides_ease_and_stay_inside_the_bars(void **state) {
    // A fifth of the time is 10.4% of the way: 33 of 320 pixels, or 19 of 180.
    static const struct {
        tw_transition_kind kind;
        int badge_x, badge_y, blue_x, blue_y, blue_area;
    } slides[] = {{TW_SLIDE_LEFT, 167, 100, 287, 0, 33 * 180},
                  {TW_SLIDE_RIGHT, 233, 100, 32, 0, 33 * 180},
                  {TW_SLIDE_UP, 200, 81, 0, 161, 19 * 320},
                  {TW_SLIDE_DOWN, 200, 119, 0, 18, 19 * 320}};
    for (int i = 0; i < TW_COUNT(slides); i++) {
        start_transition(slides[i].kind, 1);
        render_at(400, 180, 1);
        assert_pixel(40 + slides[i].badge_x, slides[i].badge_y, 0x00ff00ff);
        assert_pixel(49 + slides[i].badge_x, 9 + slides[i].badge_y, 0x00ff00ff);
        assert_pixel(40 + slides[i].blue_x, slides[i].blue_y, 0x0000ffff);
        assert_float_equal(area_of(2), (float)slides[i].blue_area, 0);
        assert_float_equal(area_of(0), (float)(320 * 180 - 100 - slides[i].blue_area), 0);
    }
}

// ---- Draw hooks --------------------------------------------------------------------------------

static void draw_marker(const tw_world *world) {
    fill(tw_xywh(195, 100, 10, 10), 0x0000ff);
    tw_pen_layer(-1);
}

TW_TAG(Marker);
TW_HOOKS(Marker, .draw = draw_marker);

static void add_marker(tw_world *world) {
    tw_spawn(world, TW(Marker));
    tw_spawn(world, TW(Marker));
}

static void a_draw_hook_runs_where_its_component_is_before_the_listed_systems(void **state) {
    start(NULL, TW_DRAW_SYSTEMS(draw_badge));
    render();
    assert_pixel(197, 105, 0x000000ff);
    step(add_marker);
    render();
    assert_pixel(197, 105, 0x0000ffff);
    assert_pixel(202, 105, 0x00ff00ff);
    assert_int_equal(tw_renderer_counts(renderer).instances, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_subscene_that_only_blooms_blends_over_its_scene),
        scene_test(a_subscenes_background_covers_the_scene_and_its_interface),
        scene_test(a_paused_world_is_at_rest_but_its_transforms_still_blend),
        scene_test(every_transition_starts_as_the_old_scene_and_ends_as_the_new),
        scene_test(a_fade_passes_through_its_colour_inside_the_bars),
        scene_test(a_cross_fade_mixes_whole_stacks),
        scene_test(slides_ease_and_stay_inside_the_bars),
        scene_test(a_draw_hook_runs_where_its_component_is_before_the_listed_systems),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
