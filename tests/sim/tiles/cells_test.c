#include "rig.h"
#include "sim/tiles/map_store.h"

#define BOX(x, y, width, height) \
    "<object x='" #x "' y='" #y "' width='" #width "' height='" #height "'/>"
#define POLYGON(points) "<object x='0' y='0'><polygon points='" points "'/></object>"

// 1 is a block that was drawn by eye, 2 a slope up, 3 a one-way line, 4 a concave notch, 5 spikes,
// 6 a ball and 7 two slabs. 8 has no shape.
// clang-format off
#define TILES TILESET( \
    "<tile id='0' type='Rock'>" SHAPES(BOX(0.2, 0.3, 15.5, 15.9)) "</tile>" \
    "<tile id='1'>" SHAPES(POLYGON("0,16 16,16 16,0")) "</tile>" \
    "<tile id='2'>" PROPERTIES(PROPERTY("one_way", "bool", "true")) \
        SHAPES("<object x='0' y='4'><polyline points='0,0 16,0'/></object>") "</tile>" \
    "<tile id='3'>" SHAPES(POLYGON("0,0 16,0 16,16 12,16 12,4 4,4 4,16 0,16")) "</tile>" \
    "<tile id='4' type='Spikes'>" \
        PROPERTIES(PROPERTY("solid", "bool", "false") PROPERTY("damage", "int", "3")) \
        SHAPES(POLYGON("0,16 8,8 16,16")) "</tile>" \
    "<tile id='5'>" SHAPES("<object x='0' y='0' width='16' height='16'><ellipse/></object>") "</tile>" \
    "<tile id='6'>" SHAPES(BOX(0, 0, 5, 16) BOX(5, 0, 11, 8)) "</tile>")
// clang-format on
#define GROUND(width, height, cells) \
    MAP(width, height, TILES LAYER("id='1' name='Ground'", width, height, "", cells))

/// Where a ray down from (x, -50) stops; 200 if it does not.
static float floor_at(float x) {
    return tw_cast_ray(now(), tw_xy(x, -50), tw_xy(x, 200)).position.y;
}

static tw_entity ground(const tw_world *world) {
    return tw_find_layer(world, rig.map, "Ground");
}

// ---- Grids -------------------------------------------------------------------------------------

static void a_sheet_is_cut_as_tiled_cuts_it(void **state) {
    tw_tileset_data tileset = {.tile_width = 16, .tile_height = 16, .spacing = 1};
    assert_vec2_near(tw_tileset_region(&tileset, 11, tw_xy(203, 33)), 187, 0, 0);
    assert_vec2_near(tw_tileset_region(&tileset, 12, tw_xy(203, 33)), 0, 17, 0);
    assert_near(tw_tileset_region(&tileset, 24, tw_xy(203, 33)).width, 0, 0);
    tileset.margin = 2;
    assert_vec2_near(tw_tileset_region(&tileset, 11, tw_xy(203, 40)), 2, 19, 0);
}

// With cells that are regular, the cell of a point is the one whose middle is nearest.
static void every_point_is_in_the_cell_whose_middle_is_nearest(void **state) {
    const tw_map_layout layouts[] = {
        {TW_ORTHOGONAL, 5, 7, .cell_width = 20, .cell_height = 20},
        {TW_ISOMETRIC, 5, 7, .cell_width = 20, .cell_height = 20},
        {TW_STAGGERED, 5, 7, 20, 20, .staggers_even = true},
        {TW_STAGGERED, 5, 7, 20, 20, .staggers_x = true},
        {TW_HEXAGONAL, 5, 7, 97 * 2, 112 * 2, .hex_side = 112},
        {TW_HEXAGONAL, 5, 7, 112 * 2, 97 * 2, .staggers_x = true, .staggers_even = true,
         .hex_side = 112},
    };
    tw_random random = tw_random_make(1);
    for (int i = 0; i < 3000; i++) {
        const tw_map_layout *layout = &layouts[i % TW_COUNT(layouts)];
        tw_vec2 point = tw_random_in_rect(&random, tw_xywh(-900, -900, 1800, 1800));
        tw_cell cell = tw_layout_cell_at(layout, point);
        float own = tw_distance(point, tw_layout_center(layout, cell));
        for (int other = 0; other < 25; other++) {
            tw_cell beside = {cell.x + other % 5 - 2, cell.y + other / 5 - 2};
            assert_true(own < tw_distance(point, tw_layout_center(layout, beside)) + 0.05f);
        }
    }
    tw_rect hexagons = tw_layout_bounds(&layouts[4], (tw_cell_rect){0, 0, 5, 7});
    assert_near(hexagons.width, 5.5 * 194, 0);
    assert_near(hexagons.height, 7 * 168 + 56, 0);
}

static void an_infinite_map_has_cells_left_of_and_above_its_origin(void **state) {
    rig.options.position = tw_xy(100, 0);
    start(MAP_OF("orientation='orthogonal' infinite='1' width='9' height='9' tilewidth='16' "
                 "tileheight='16'",
                 TILES "<layer name='Ground' width='9' height='9'><data encoding='csv'>"
                       "<chunk x='-2' y='-2' width='2' height='2'>0,0,8,1</chunk></data></layer>"),
          NULL);
    tw_cell cell = tw_cell_at(now(), rig.map, tw_xy(99, -1));
    assert_true(cell.x == -1 && cell.y == -1);
    assert_int_equal(tw_get_cell(now(), ground(now()), cell), 1);
    assert_vec2_near(tw_cell_center(now(), rig.map, cell), 92, -8, 0);
    tw_rect bounds = tw_map_bounds(now(), rig.map);
    assert_true(bounds.x == 68 && bounds.y == -16 && bounds.width == 32 && bounds.height == 16);
    assert_near(floor_at(90), -16, 1e-3);
}

static void tiles_are_found_by_class_and_by_their_shapes(void **state) {
    start(GROUND(3, 1, "1,5,8"), NULL);
    tw_found_tile spikes = tw_tile_under(now(), rig.map, tw_xy(17, 1));
    assert_string_equal(spikes.class_name, "Spikes");
    assert_near(tw_property_number(spikes.properties, "damage", 0), 3, 0);
    assert_int_equal(tw_gid_of_class(tw_tilemap("level.tmx"), "Spikes"), 5);
    assert_int_equal(tw_tile_under(now(), rig.map, tw_xy(17, 17)).gid, 0);

    assert_int_equal(tw_tiles_touching(now(), rig.map, tw_xywh(10, 0, 9, 12), "Spikes").count, 0);
    assert_int_equal(tw_tiles_touching(now(), rig.map, tw_xywh(10, 0, 11, 12), "Spikes").count, 1);
    assert_int_equal(tw_tiles_touching(now(), rig.map, tw_xywh(10, 0, 30, 12), NULL).count, 3);
}

// ---- Shapes ------------------------------------------------------------------------------------

static void tiles_block_by_their_shapes_and_flips(void **state) {
    start(GROUND(9, 1, "1,2,2147483650,1073741828,536870916,5,6,8,3"), NULL);
    assert_near(floor_at(0.1f), 0, 1e-3);
    assert_near(floor_at(16 + 4), 12, 1e-3);
    assert_near(floor_at(32 + 4), 4, 1e-3);
    assert_near(floor_at(48 + 2), 0, 1e-3);
    assert_near(floor_at(48 + 8), 12, 1e-3);
    assert_near(tw_cast_ray(now(), tw_xy(79, 8), tw_xy(0, 8)).position.x, 64 + 4, 1e-3);
    assert_near(floor_at(80 + 8), 200, 0);
    assert_near(floor_at(96 + 4), 8 - 6.93, 0.2);
    assert_near(floor_at(112 + 8), 200, 0);
    assert_near(floor_at(128 + 8), 4, 1e-3);
    assert_false(tw_cast_ray(now(), tw_xy(136, 50), tw_xy(136, -50)).is_hit);
}

static void a_layer_can_be_all_solid_or_not_at_all(void **state) {
    // clang-format off
    start(MAP(4, 1, TILES
              LAYER("visible='0' offsety='5'", 4, 1, PROPERTIES(PROPERTY("solid", "bool", "true")
                    PROPERTY("friction", "float", "0.125")), "8,0,0,5")
              LAYER("", 4, 1, PROPERTIES(PROPERTY("solid", "bool", "false")), "0,1,0,0")
              LAYER("parallaxx='0.5'", 4, 1, "", "0,0,1,0")), NULL);
    // clang-format on
    assert_near(floor_at(8), 5, 1e-3);
    for (int x = 24; x < 64; x += 16)
        assert_near(floor_at((float)x), 200, 0);
    assert_int_equal(tw_count(now(), tw_tile_grid), 1);
    assert_near(tw_single(now(), tw_tile_grid)->friction, 0.125, 0);
}

static void a_large_tile_blocks_beyond_its_cell(void **state) {
    start(MAP(1, 1,
              "<tileset firstgid='1' name='t' tilewidth='40' tileheight='40'><tile id='0'>"
              "<image source='40x40.png' width='40' height='40'/>" SHAPES(
                  POLYGON("0,40 40,0 40,40")) "</tile></tileset>" LAYER("", 1, 1, "", "1")),
          NULL);
    for (int x = 1; x < 40; x += 3)
        assert_near(floor_at((float)x), 16 - x, 1e-3);
}

static void isometric_and_hexagonal_cells_block_by_their_outlines(void **state) {
#define ONE_SOLID TILES LAYER("", 1, 1, PROPERTIES(PROPERTY("solid", "bool", "true")), "8")
    start(MAP_OF("orientation='isometric' width='1' height='1' tilewidth='32' tileheight='16'",
                 ONE_SOLID),
          NULL);
    assert_near(floor_at(8), 4, 1e-3);
    assert_near(floor_at(30), 7, 1e-3);
    start(MAP_OF("orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='8' "
                 "width='1' height='1' tilewidth='16' tileheight='16'",
                 ONE_SOLID),
          NULL);
    assert_near(floor_at(1), 6, 1e-3);
    assert_near(floor_at(8), 0, 1e-3);
    assert_near(floor_at(14), 4, 1e-3);
}

static void a_square_on_a_tilesets_isometric_grid_is_the_diamond_at_its_foot(void **state) {
    start(MAP_OF("orientation='isometric' width='1' height='1' tilewidth='32' tileheight='16'",
                 "<tileset firstgid='1' name='t' tilewidth='32' tileheight='48'>"
                 "<grid orientation='isometric' width='32' height='16'/><tile id='0'>"
                 "<image source='32x48.png' width='32' height='48'/>" SHAPES(
                     BOX(0, 0, 16, 16)) "</tile></tileset>" LAYER("", 1, 1, "", "1")),
          NULL);
    assert_near(floor_at(8), 4, 1e-3);
    assert_near(floor_at(30), 7, 1e-3);
}

static void the_pieces_of_any_star_are_convex_and_add_up_to_it(void **state) {
    tw_random random = tw_random_make(2);
    for (int round = 0; round < 200; round++) {
        tw_vec2 corners[40];
        int count = tw_random_int(&random, 4, 40);
        double area = 0, covered = 0;
        for (int i = 0; i < count; i++)
            corners[i] =
                tw_vec2_scale(tw_direction(TW_TAU * (float)(round % 2 ? i : -i) / (float)count),
                              tw_random_float(&random, round % 3 ? 5 : 29.9f, 30));
        for (int i = 0; i < count; i++)
            area += (double)tw_abs(tw_cross(corners[i], corners[(i + 1) % count])) / 2;
        tw_piece_list pieces = {0};
        tw_split_polygon(corners, count, false, &pieces);
        for (uint32_t i = 0; i < pieces.count * 4; i++) {
            tw_tile_piece piece = pieces.items[i / 4];
            for (int p = 0; p < piece.count; p++)
                piece.points[p] =
                    tw_vec2_add(piece.points[p], tw_xy(i & 1 ? 32.f : 0, i & 2 ? 32.f : 0));
            tw_tile_pieces quarter = {0};
            assert_true(tw_clip_piece(&piece, tw_xy(32, 32), &quarter));
            for (const tw_tile_piece *it = quarter.items; it < quarter.items + quarter.count;
                 it++) {
                tw_failure why = {""};
                tw_shape shape = tw_polygon(it->points, it->count);
                tw_shape_check(&shape, &why);
                assert_null(strstr(why.text, "convex"));
                covered += (double)tw_polygon_area(it->points, it->count) * 32 * 32;
            }
        }
        tw_free(pieces.items);
        assert_near(covered, area, 0.05);
    }
}

// ---- Things that move --------------------------------------------------------------------------

static void lay_a_road(tw_world *world) {
    static const tw_gid mixture[] = {1, 4, 7, 7 | TW_FLIP_X, 1 | TW_FLIP_DIAGONAL, 2 | TW_FLIP_Y};
    for (int x = -30; x < 30; x++)
        tw_set_cell(world, ground(world), (tw_cell){x, 0}, mixture[(x + 30) % TW_COUNT(mixture)]);
    tw_shape shapes[] = {tw_box(12, 12), tw_circle(6)};
    for (int i = 0; i < 2; i++)
        tw_spawn(world, i ? TW(tw_name, "ball") : TW(tw_name, "box"),
                 TW(tw_transform, .position = {-400 + 40 * (float)i, -6}),
                 TW(tw_body, .velocity = {120, 0}),
                 TW(tw_collider, .shape = shapes[i], .friction = 0));
    tw_spawn(world, TW(tw_name, "hero"), TW(tw_transform, .position = {-300, -7}), TW(tw_mover),
             TW(tw_collider, .shape = tw_box(10, 14)));
}

static void run_right(tw_world *world) {
    tw_single(world, tw_mover)->velocity.x = 120;
}

static void nothing_snags_on_a_floor_of_tiles_with_different_shapes(void **state) {
    start(MAP_OF("orientation='orthogonal' infinite='1' width='1' height='1' tilewidth='16' "
                 "tileheight='16'",
                 TILES "<layer name='Ground' width='1' height='1'><data encoding='csv'/></layer>"),
          lay_a_road);
    steps(240, run_right);
    assert_vec2_near(place_of("box"), 80, -6, 0.3);
    assert_vec2_near(place_of("ball"), 120, -6, 0.3);
    assert_vec2_near(place_of("hero"), 180, -7, 0.3);
}

static void add_hero(tw_world *world) {
    tw_spawn(world, TW(tw_name, "hero"), TW(tw_transform, .position = {8, 25}), TW(tw_mover),
             TW(tw_collider, .shape = tw_box(10, 14)));
}

static void jump(tw_world *world) {
    tw_single(world, tw_mover)->velocity = tw_xy(0, -200);
}

static void a_mover_jumps_through_a_one_way_tile_and_climbs_a_slope(void **state) {
    start(GROUND(6, 3, "3,0,0,2,1,1, 0,0,2,1,1,1, 1,1,1,1,1,1"), add_hero);
    steps(40, run_right);
    assert_near(place_of("hero").y, -7, 0.2);

    start(GROUND(6, 3, "3,0,0,2,1,1, 0,0,2,1,1,1, 1,1,1,1,1,1"), add_hero);
    steps(1, jump);
    steps(90, NULL);
    assert_near(place_of("hero").y, 4 - 7, 0.2);
    assert_true(tw_same(tw_single(now(), tw_mover)->ground, ground(now())));
}

static void drop_a_crate_inside(tw_world *world) {
    tw_spawn(world, TW(tw_name, "crate"), TW(tw_transform, .position = {8, 10}), TW(tw_body),
             TW(tw_collider, .shape = tw_box(4, 4)));
}

static void each_of_a_stack_of_one_way_cells_has_a_top(void **state) {
    start(MAP(1, 2,
              TILES LAYER(
                  "", 1, 2,
                  PROPERTIES(PROPERTY("solid", "bool", "true") PROPERTY("one_way", "bool", "true")),
                  "8,8")),
          drop_a_crate_inside);
    steps(30, NULL);
    assert_near(place_of("crate").y, 14, 0.3);
}

// ---- Changes -----------------------------------------------------------------------------------

static void add_crate(tw_world *world) {
    tw_spawn(world, TW(tw_name, "crate"), TW(tw_transform, .position = {8, -4}), TW(tw_body),
             TW(tw_collider, .shape = tw_box(8, 8)));
}

static void dig(tw_world *world) {
    tw_set_cell(world, ground(world), (tw_cell){0, 0}, 0);
}

static void fill_in(tw_world *world) {
    tw_set_cell(world, ground(world), (tw_cell){0, 0}, 1);
}

static void reset(tw_world *world) {
    tw_reset_cells(world, ground(world));
}

static void a_sleeping_body_falls_when_its_tile_is_dug_out(void **state) {
    start(GROUND(1, 3, "1,0,1"), add_crate);
    steps(60, NULL);
    assert_true(tw_get(now(), named("crate"), tw_body)->is_asleep);
    steps(1, dig);
    assert_near(floor_at(1), 32, 1e-3);
    steps(40, NULL);
    assert_near(place_of("crate").y, 28, 0.3);
    steps(1, reset);
    assert_near(floor_at(1), 0, 1e-3);
}

static void the_hash_follows_the_cells(void **state) {
    change_fn *changes[][2] = {
        {NULL, NULL}, {dig, NULL}, {dig, reset}, {fill_in, NULL}, {dig, fill_in}};
    uint64_t hashes[TW_COUNT(changes)];
    for (int i = 0; i < TW_COUNT(changes); i++) {
        start(GROUND(1, 1, "1"), NULL);
        steps(1, changes[i][0]);
        steps(1, changes[i][1]);
        hashes[i] = tw_game_hash(rig.game);
    }
    assert_int_not_equal(hashes[1], hashes[0]);
    assert_int_equal(hashes[2], hashes[0]);
    assert_int_equal(hashes[4], hashes[3]);
}

static void a_reloaded_map_has_its_new_tiles_shapes_and_layers_under_the_edits(void **state) {
    start(GROUND(2, 2, "1,1,1,0"), add_crate);
    steps(1, dig);
    steps(60, NULL);
    // clang-format off
    reload(MAP(2, 2, TILESET("<tile id='0'>" SHAPES(BOX(0, 10, 16, 6)) "</tile>")
               LAYER("id='1' name='Ground'", 2, 2, "", "1,0,1,0")
               LAYER("id='2' name='New' offsetx='16'", 2, 2, "", "0,0,0,1")));
    // clang-format on
    steps(30, NULL);
    assert_near(place_of("crate").y, 26 - 4, 0.3);
    assert_near(floor_at(24), 200, 0);
    assert_near(floor_at(40), 26, 1e-3);

    reload(GROUND(2, 2, "0,1,1,0"));
    assert_int_equal(tw_count(now(), tw_map_layer), 1);
    assert_near(floor_at(24), 0, 1e-3);
}

static void dig_and_tint(tw_world *world) {
    dig(world);
    tw_tint_cell(world, ground(world), (tw_cell){0, 2}, TW_RED);
}

static void a_game_with_an_edited_map_goes_on_from_a_save_with_the_same_hashes(void **state) {
    rig.storage = tw_folder_storage_create("cells_test.saves");
    start(GROUND(1, 3, "1,0,1"), add_crate);
    steps(1, dig_and_tint);
    steps(5, NULL);
    assert_true(tw_game_save(rig.game, "dug", NULL));
    steps(40, NULL);
    uint64_t unbroken = tw_game_hash(rig.game);

    // This game has never heard of the map.
    start(NULL, NULL);
    rig.files[0].data = GROUND(1, 3, "1,0,1");
    assert_true(tw_game_load(rig.game, "dug", NULL));
    tw_game_step(rig.game);
    steps(40, NULL);
    assert_int_equal(tw_game_hash(rig.game), unbroken);
    assert_near(place_of("crate").y, 28, 0.3);
    assert_near(tw_cell_tint(now(), ground(now()), (tw_cell){0, 2}).g, TW_RED.g, 0);
}

TW_TILEMAP(Cave, .layout = {.width = 4, .height = 4, .cell_width = 10},
           .layers = {"Back", "Ground"},
           .tiles = {{1, .shape = TW_TILE_SOLID, .class_name = "Rock"},
                     {2, .shape = TW_TILE_DOWN},
                     {3, .shape = TW_TILE_ONE_WAY}});

static void build_a_cave(tw_world *world) {
    rig.map = tw_spawn_map(world, tw_tilemap("Cave"));
    tw_fill_cells(world, ground(world), (tw_cell_rect){-5, 3, 100, 1},
                  tw_gid_of_class(tw_tilemap("Cave"), "Rock"));
    tw_set_cell(world, ground(world), (tw_cell){1, 2}, 2);
}

static void a_map_that_was_built_in_code_goes_to_another_game_in_a_snapshot(void **state) {
    start(NULL, build_a_cave);
    tw_snapshot *built = tw_snapshot_create();
    tw_game_snapshot(rig.game, built);
    start(NULL, NULL);
    tw_game_restore(rig.game, built);
    tw_snapshot_destroy(built);
    assert_near(floor_at(35), 30, 1e-3);
    assert_near(floor_at(13), 23, 1e-3);
    assert_near(floor_at(45), 200, 0);
}

static void misuse(tw_world *world) {
    tw_set_cell(world, ground(world), (tw_cell){1, INT32_MAX}, 1);
    tw_set_cell(world, rig.map, (tw_cell){0, 0}, 1);
    tw_fill_cells(world, ground(world), (tw_cell_rect){INT32_MIN, INT32_MAX, INT32_MIN, INT32_MAX},
                  1);
    tw_set_cell(world, tw_find_layer(world, rig.map, "ground"), (tw_cell){0, 0}, 1);
    tw_gid_of_class(tw_tilemap("level.tmx"), "Spike");
    tw_map_bounds(world, tw_spawn_map(world, tw_tilemap("missing.tmx")));
}

static void mistakes_are_named_and_change_nothing(void **state) {
    start(GROUND(1, 1, "8"), misuse);
    assert_contains(rig.log.text, "a cell outside the layer \"Ground\"");
    assert_contains(rig.log.text, "tw_set_cell needs a tile layer");
    assert_contains(rig.log.text,
                    "\"level.tmx\" has no layer \"ground\"; the nearest is \"Ground\"");
    assert_contains(rig.log.text, "class \"Spike\"; the nearest is \"Spikes\"");
    assert_contains(rig.log.text, "missing.tmx");
    steps(1, NULL);
    assert_int_equal(tw_get_cell(now(), ground(now()), (tw_cell){0, 0}), 8);

    start(MAP(1, 1, TILESET("<tile id='0'>" SHAPES(BOX(0, 0, 9000, 1)) "</tile>")), NULL);
    assert_contains(rig.log.text, "tile 0 of the tileset \"set\" reaches more than 32 cells");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(a_sheet_is_cut_as_tiled_cuts_it),
        map_test(every_point_is_in_the_cell_whose_middle_is_nearest),
        map_test(an_infinite_map_has_cells_left_of_and_above_its_origin),
        map_test(tiles_are_found_by_class_and_by_their_shapes),
        map_test(tiles_block_by_their_shapes_and_flips),
        map_test(a_layer_can_be_all_solid_or_not_at_all),
        map_test(a_large_tile_blocks_beyond_its_cell),
        map_test(isometric_and_hexagonal_cells_block_by_their_outlines),
        map_test(a_square_on_a_tilesets_isometric_grid_is_the_diamond_at_its_foot),
        map_test(the_pieces_of_any_star_are_convex_and_add_up_to_it),
        map_test(nothing_snags_on_a_floor_of_tiles_with_different_shapes),
        map_test(a_mover_jumps_through_a_one_way_tile_and_climbs_a_slope),
        map_test(each_of_a_stack_of_one_way_cells_has_a_top),
        map_test(a_sleeping_body_falls_when_its_tile_is_dug_out),
        map_test(the_hash_follows_the_cells),
        map_test(a_reloaded_map_has_its_new_tiles_shapes_and_layers_under_the_edits),
        map_test(a_game_with_an_edited_map_goes_on_from_a_save_with_the_same_hashes),
        map_test(a_map_that_was_built_in_code_goes_to_another_game_in_a_snapshot),
        noisy_map_test(mistakes_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
