#include "rig.h"
#include "sim/draw/list.h"
#include "sim/game/game.h"

static const tw_draw_list *list;

static uint32_t draw(void) {
    list = tw_game_draw(rig.game, 320, 180, 1);
    return list->quad_count;
}

static tw_quad quad(uint32_t index) {
    for (const tw_quad_chunk *chunk = list->chunks; chunk; chunk = chunk->next) {
        if (index < chunk->count)
            return chunk->quads[index];
        index -= chunk->count;
    }
    fail_msg("the list has too few quads");
    return (tw_quad){0};
}

#define assert_corner(index, x, y) assert_vec2_near(quad(index).a, x, y, 1e-3)

/// Where the picture's own top left, top right and bottom left corners are.
#define assert_corners(index, ax, ay, bx, by, cx, cy)                             \
    (assert_corner(index, ax, ay), assert_vec2_near(quad(index).b, bx, by, 1e-3), \
     assert_vec2_near(quad(index).c, cx, cy, 1e-3))

static tw_vec2 eye;
static float zoom = 1;

static void aim(tw_world *world) {
    if (tw_is_none(tw_first(world, tw_camera)))
        tw_spawn(world, TW(tw_camera), TW(tw_transform));
    tw_single(world, tw_camera)->zoom = zoom;
    tw_teleport(world, tw_first(world, tw_camera), eye);
}

static void look_at(float x, float y) {
    eye = tw_xy(x, y);
    steps(1, aim);
}

// ---- Places ------------------------------------------------------------------------------------

#define FOUR(attributes) \
    MAP_OF("width='2' height='2' " attributes, TILESET("") LAYER("", 2, 2, "", "1,2,3,4"))

static void each_orientation_puts_cells_where_tiled_does_and_in_its_order(void **state) {
    static const struct {
        const char *tmx;
        tw_vec2 corners[4];
    } cases[] = {
        {FOUR("orientation='orthogonal' tilewidth='16' tileheight='16'"),
         {{0, 0}, {16, 0}, {0, 16}, {16, 16}}},
        {FOUR("orientation='orthogonal' renderorder='left-up' tilewidth='8' tileheight='20'"),
         {{8, 24}, {0, 24}, {8, 4}, {0, 4}}},
        {FOUR("orientation='isometric' tilewidth='32' tileheight='16'"),
         {{16, 0}, {0, 8}, {32, 8}, {16, 16}}},
        {FOUR("orientation='staggered' staggeraxis='y' staggerindex='even' tilewidth='32' "
              "tileheight='16'"),
         {{16, 0}, {48, 0}, {0, 8}, {32, 8}}},
        {FOUR("orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='8' "
              "tilewidth='16' tileheight='16'"),
         {{12, 0}, {0, 8}, {12, 16}, {0, 24}}},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        start(cases[i].tmx, NULL);
        assert_int_equal(draw(), 4);
        assert_int_equal(list->batch_count, 1);
        for (uint32_t cell = 0; cell < 4; cell++)
            assert_corner(cell, cases[i].corners[cell].x, cases[i].corners[cell].y);
    }
}

#define TALL                                                                                 \
    "<tileset firstgid='1' name='tall' tilewidth='8' tileheight='24'>"                       \
    "<tileoffset x='1' y='2'/><tile id='0'><image source='8x24.png' width='8' height='24'/>" \
    "</tile></tileset>"

static void a_large_tile_stands_on_its_cells_bottom_left_however_it_is_flipped(void **state) {
    start(MAP(4, 1, TALL LAYER("", 4, 1, "", "1,2147483649,536870913,2684354561")), NULL);
    assert_int_equal(draw(), 4);
    assert_corners(0, 1, -6, 9, -6, 1, 18);
    assert_corners(1, 25, -6, 17, -6, 25, 18);
    assert_corners(2, 33, 10, 33, 18, 57, 10);
    assert_corners(3, 73, 10, 73, 18, 49, 10); // A quarter turn clockwise.
}

static void a_hexagon_turns_by_sixths(void **state) {
    start(MAP_OF("orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='8' "
                 "tilewidth='16' tileheight='16' width='2' height='1'",
                 TILESET("") LAYER("", 2, 1, "", "536870913,805306369")),
          NULL);
    draw();
    assert_near(tw_angle(tw_vec2_sub(quad(0).b, quad(0).a)), TW_PI / 3, 1e-5);
    assert_corners(1, 32, 16, 16, 16, 32, 0);
}

static void a_tile_that_reaches_into_view_from_a_cell_outside_it_is_drawn(void **state) {
    start(MAP(1, 1, TALL LAYER("", 1, 1, "", "1")), NULL);
    look_at(0, -95);
    assert_int_equal(draw(), 1);
    look_at(0, -97);
    assert_int_equal(draw(), 0);
}

// ---- Layers ------------------------------------------------------------------------------------

static void groups_pass_on_offset_opacity_tint_parallax_and_hiding(void **state) {
    static const char tmx[] = MAP_OF(
        "orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16' "
        "parallaxoriginx='20'",
        TILESET("") "<group offsetx='10' opacity='0.5' tintcolor='#ff0000' parallaxx='0.5'>" LAYER(
            "offsetx='3' offsety='4' opacity='0.5' parallaxx='0.5'", 1, 1, "",
            "1") "</group><group visible='0'>" LAYER("", 1, 1, "", "1") "</group>");
    start(tmx, NULL);
    look_at(100, 40);
    assert_int_equal(draw(), 1);
    assert_corner(0, 13 + 80 * 0.75, 4);
    assert_near(quad(0).color.a, 0.25, 0);
    assert_near(quad(0).color.g, 0, 0);

    rig.options = (tw_map_options){.ignores_parallax = true, .position = {5, 5}};
    start(tmx, NULL);
    draw();
    assert_corner(0, 18, 9);
}

static void an_image_repeats_across_the_view(void **state) {
    start(
        MAP(1, 1, "<imagelayer offsetx='10' repeatx='1'><image source='100x8.png'/></imagelayer>"),
        NULL);
    look_at(-1000, 0);
    assert_int_equal(draw(), 4);
    assert_corners(0, -1190, 0, -1090, 0, -1190, 8);
    assert_corner(3, -890, 0);
}

TW_TAG(Coin);

static void add_sprite(tw_world *world) {
    tw_spawn(world, TW(tw_transform, .position = {101, 1}), TW(tw_sprite, .size = {2, 2}));
}

static void sprites_are_drawn_with_the_first_layer_of_classed_objects(void **state) {
    start(MAP(2, 1,
              TILESET("") LAYER("", 2, 1, "", "1,0") "<objectgroup><object id='1' type='Coin'/>"
                                                     "</objectgroup>" LAYER("", 2, 1, "", "0,1")),
          add_sprite);
    assert_int_equal(draw(), 3);
    assert_corner(0, 0, 0);
    assert_corner(1, 100, 0);
    assert_corner(2, 16, 0);
}

static void add_walker(tw_world *world) {
    tw_spawn(world, TW(tw_transform, .position = {101, 20}),
             TW(tw_sprite, .size = {2, 2}, .y_sort = true));
}

static void a_sorted_layer_puts_a_sprite_between_its_rows(void **state) {
    start(MAP(1, 2,
              TILESET("") LAYER(
                  "", 1, 2,
                  PROPERTIES(PROPERTY("y_sort", "bool", "true") PROPERTY("layer", "int", "0")),
                  "1,1")),
          add_walker);
    draw();
    assert_corner(0, 0, 0);
    assert_corner(1, 100, 19);
    assert_corner(2, 0, 16);
}

static void add_walker_and_flame(tw_world *world) {
    add_walker(world);
    tw_spawn(world, TW(tw_parent, tw_find(world, "lamp")), TW(tw_transform, .position = {1, -11}),
             TW(tw_sprite, .size = {2, 2}));
}

static void a_sprite_on_a_sorted_tile_object_is_sorted_with_it(void **state) {
    start(MAP(1, 1,
              TILESET("") "<objectgroup>" PROPERTIES(PROPERTY("y_sort", "bool", "true") PROPERTY(
                  "layer", "int", "0")) "<object id='1' gid='1' name='lamp' x='50' y='24'/>"
                                        "</objectgroup>"),
          add_walker_and_flame);
    assert_int_equal(draw(), 3);
    assert_corner(0, 100, 19);
    assert_corner(1, 50, 8);
    assert_corner(2, 58, 4);
}

static void a_text_object_turns_about_its_corner(void **state) {
    start(MAP(1, 1,
              "<objectgroup><object id='1' x='50' y='40' width='30' height='12' rotation='90'>"
              "<text pixelsize='12'>II</text></object></objectgroup>"),
          NULL);
    assert_int_equal(draw(), 2);
    assert_vec2_near(quad(0).a, 50.5, 39.5, 1e-4);
    assert_near(quad(1).a.x, 50.5, 1e-4);
    assert_true(quad(1).a.y > 41);
}

static void look_from_two_places(tw_world *world) {
    for (int i = 0; i < 2; i++)
        tw_spawn(world, TW(tw_camera, .viewport = {(float)i / 2, 0, 0.5f, 1}),
                 TW(tw_transform, .position = {40 * (float)i, 0}));
}

static void each_camera_sees_a_parallax_layer_in_its_own_place(void **state) {
    start(MAP(1, 1, "<imagelayer parallaxx='0.25'><image source='100x8.png'/></imagelayer>"),
          look_from_two_places);
    assert_int_equal(draw(), 2);
    assert_int_equal(list->batch_count, 2);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(list->batches[i].quad_count, 1);
        assert_near(quad(list->batches[i].first_quad).a.x, 30 * i, 0);
    }
}

static void tile_objects_are_drawn_from_the_top_down_with_or_without_an_entity(void **state) {
    start(
        MAP(1, 1,
            TILESET("") "<objectgroup><object id='1' gid='1' x='10' y='90' width='32' height='8'/>"
                        "<object id='2' gid='2147483649' name='lamp' x='50' y='60'/>"
                        "<object id='3' gid='1' x='80' y='30' rotation='90'/>"
                        "<object id='4' gid='1' x='9' y='30' visible='0'/></objectgroup>"),
        NULL);
    assert_int_equal(tw_count(now(), tw_map_object), 1);
    assert_int_equal(draw(), 3);
    assert_corners(0, 96, 30, 96, 46, 80, 30);
    assert_corners(1, 66, 44, 50, 44, 66, 60);
    assert_corners(2, 10, 82, 42, 82, 10, 90);
}

static void scenery_is_drawn_wherever_its_picture_reaches_into_view(void **state) {
    start(MAP(1, 1,
              TILESET(
                  "<tileoffset x='200' y='0'/>") "<objectgroup offsetx='5000'><object id='1' "
                                                 "gid='1' x='-5390' y='50' width='32' height='16'/>"
                                                 "<object id='2' gid='1' x='-4900' y='-190' "
                                                 "rotation='90'/>"
                                                 "<object id='3' gid='1' x='0' "
                                                 "y='50'/></objectgroup>"),
          NULL);
    assert_int_equal(draw(), 2);
    assert_corner(0, 116, 10);
    assert_corner(1, 10, 34);
    look_at(5200, 50);
    assert_int_equal(draw(), 1);
    assert_corner(0, 5200, 34);
}

static void a_text_object_is_drawn_inside_its_box(void **state) {
    start(MAP(1, 1,
              "<objectgroup><object id='1' x='100' y='50' width='80' height='40'><text "
              "pixelsize='12' halign='right' valign='bottom'>Hi</text></object></objectgroup>"),
          NULL);
    assert_int_equal(draw(), 2);
    assert_near(quad(1).b.x, 178, 4);
    assert_near(quad(1).c.y, 88, 4);
}

// ---- Over time ---------------------------------------------------------------------------------

static void an_animated_tile_follows_the_scenes_time(void **state) {
    start(MAP(3, 1,
              TILESET("<tile id='0'><animation><frame tileid='1' duration='100'/>"
                      "<frame tileid='2' duration='50'/></animation></tile>")
                  LAYER("", 3, 1, "", "1,2,3")),
          NULL);
    for (int step = 0; step < 20; step++) {
        draw();
        assert_near(quad(0).detail[0], quad(step % 9 < 6 ? 1 : 2).detail[0], 0);
        steps(1, NULL);
    }
}

static void paint(tw_world *world) {
    tw_entity layer = tw_find_layer(world, rig.map, "Ground");
    tw_set_cell(world, layer, (tw_cell){0, 0}, 0);
    tw_set_cell(world, layer, (tw_cell){2, 0}, 1 | TW_FLIP_Y);
    tw_tint_cell(world, layer, (tw_cell){1, 0}, tw_rgba(1, 0.5f, 0, 1));
}

static void changed_and_tinted_cells_are_drawn_until_a_rewind(void **state) {
    start(MAP(3, 1, TILESET("") LAYER("name='Ground'", 3, 1, "", "1,1,0")), NULL);
    tw_snapshot *before = tw_snapshot_create();
    tw_game_snapshot(rig.game, before);
    steps(1, paint);
    assert_int_equal(draw(), 2);
    assert_near(quad(0).color.g, 0.5, 0);
    assert_corners(1, 32, 16, 48, 16, 32, 0);
    assert_near(quad(1).color.g, 1, 0);

    tw_game_restore(rig.game, before);
    tw_snapshot_destroy(before);
    draw();
    assert_corner(0, 0, 0);
    assert_near(quad(1).color.g, 1, 0);
}

static void a_tile_that_the_sheet_lacks_is_named(void **state) {
    start(MAP(1, 1, TILESET("") LAYER("", 1, 1, "", "10")), NULL);
    assert_int_equal(draw(), 0);
    assert_contains(rig.log.text, "\"level.tmx\" uses tile 9 of the tileset \"set\"");
}

// ---- Large maps --------------------------------------------------------------------------------

TW_TILEMAP(Meadow, .image = "sheet.png");

static void sow(tw_world *world) {
    rig.map = tw_spawn_map(world, tw_tilemap("Meadow"));
    tw_entity layer = tw_find_layer(world, rig.map, "Tiles");
    tw_fill_cells(world, layer, (tw_cell_rect){-16, -16, 32, 32}, 5);
    tw_fill_cells(world, layer, (tw_cell_rect){609, 609, 32, 32}, 5 | TW_FLIP_DIAGONAL | TW_FLIP_X);
}

static void split_the_screen(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .viewport = {0, 0, 0.5f, 1}),
             TW(tw_transform, .position = {8, 0}));
    tw_spawn(world, TW(tw_camera, .viewport = {0.5f, 0, 0.5f, 1}),
             TW(tw_transform, .position = {24, 0}));
    tw_spawn(world, TW(tw_camera, .viewport = {0, 0, 0.5f, 1}),
             TW(tw_transform, .position = {10008, 10000}));
}

static void only_the_cells_that_cameras_see_are_drawn_and_each_once(void **state) {
    start(NULL, sow);
    steps(1, split_the_screen);
    assert_int_equal(draw(), 12 * 12 + 11 * 12);
}

// ---- Pixels ------------------------------------------------------------------------------------

static tw_renderer *renderer;

static void assert_all_pixels(const char *rgba) {
    tw_pixels picture;
    tw_failure failure;
    renderer = renderer ? renderer : tw_renderer_create(&failure);
    if (!renderer || !tw_render_to_pixels(renderer, rig.game, 64, 36, 1, &picture, &failure))
        fail_msg("%s", failure.text);
    int wrong = 0;
    for (size_t i = 0; i < (size_t)64 * 36; i++)
        wrong += memcmp(picture.rgba + i * 4, rgba, 4) != 0;
    tw_pixels_free(&picture);
    assert_int_equal(wrong, 0);
}

static void tiles_show_neither_seams_nor_their_neighbours_in_the_sheet(void **state) {
    const float zooms[] = {1, 1.075f, 1.5f, 3};
    for (tw_filter filter = TW_FILTER_NEAREST; filter <= TW_FILTER_LINEAR; filter++) {
        rig.screen = (tw_screen_desc){.width = 64, .height = 36, .filter = filter};
        start(NULL, sow);
        for (int i = 0; i < TW_COUNT(zooms) * 2 * 16; i++) {
            zoom = zooms[i / 32];
            float origin = i / 16 % 2 ? 10000 : 0;
            look_at(origin + (float)(i % 16) / 16, origin - (float)(i * 5 % 16) / 16);
            assert_all_pixels("\0\xff\0\xff");
        }
    }
    zoom = 1;
}

static void a_colour_key_shows_the_background(void **state) {
    rig.screen = (tw_screen_desc){.width = 64, .height = 36};
    start(MAP_OF("orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16' "
                 "backgroundcolor='#00ff00'",
                 "<imagelayer><image source='sheet.png' trans='ff00ff'/></imagelayer>"),
          NULL);
    assert_int_equal(draw(), 2);
    assert_all_pixels("\0\xff\0\xff");
}

static int close_gpu(void **state) {
    tw_renderer_destroy(renderer);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(each_orientation_puts_cells_where_tiled_does_and_in_its_order),
        map_test(a_large_tile_stands_on_its_cells_bottom_left_however_it_is_flipped),
        map_test(a_hexagon_turns_by_sixths),
        map_test(a_tile_that_reaches_into_view_from_a_cell_outside_it_is_drawn),
        map_test(groups_pass_on_offset_opacity_tint_parallax_and_hiding),
        map_test(an_image_repeats_across_the_view),
        map_test(sprites_are_drawn_with_the_first_layer_of_classed_objects),
        map_test(a_sorted_layer_puts_a_sprite_between_its_rows),
        map_test(a_sprite_on_a_sorted_tile_object_is_sorted_with_it),
        map_test(a_text_object_turns_about_its_corner),
        map_test(each_camera_sees_a_parallax_layer_in_its_own_place),
        map_test(tile_objects_are_drawn_from_the_top_down_with_or_without_an_entity),
        map_test(scenery_is_drawn_wherever_its_picture_reaches_into_view),
        map_test(a_text_object_is_drawn_inside_its_box),
        map_test(an_animated_tile_follows_the_scenes_time),
        map_test(changed_and_tinted_cells_are_drawn_until_a_rewind),
        noisy_map_test(a_tile_that_the_sheet_lacks_is_named),
        map_test(only_the_cells_that_cameras_see_are_drawn_and_each_once),
        map_test(tiles_show_neither_seams_nor_their_neighbours_in_the_sheet),
        map_test(a_colour_key_shows_the_background),
    };
    return cmocka_run_group_tests(tests, NULL, close_gpu);
}
