// Physics and terrains find a map's tiles where they are drawn, however the map is placed.
#include "sim/tiles/rig.h"

// 1 is a block, and 2 a slope up.
#define TILES                                                                                     \
    TILESET(                                                                                      \
        "<tile id='0'>" SHAPES("<object width='16' height='16'/>") "</tile><tile id='1'>" SHAPES( \
            "<object><polygon points='0,16 16,16 16,0'/></object>") "</tile>")

static tw_transform placed;

static void place(tw_world *world) {
    *tw_get(world, rig.map, tw_transform) = placed;
}

static float floor_at(float x) {
    return tw_cast_ray(now(), tw_xy(x, -50), tw_xy(x, 200)).position.y;
}

static void drop_crate(tw_world *world) {
    tw_spawn(world, TW(tw_name, "crate"), TW(tw_transform, .position = {-16, 40}), TW(tw_body),
             TW(tw_collider, .shape = tw_box(8, 8)));
}

static void a_scaled_or_mirrored_map_collides_where_it_is_drawn(void **state) {
    start(MAP(2, 2, TILES LAYER("name='Ground'", 2, 2, "", "0,0,1,2")), NULL);
    placed = (tw_transform){.scale = {2, 3}};
    steps(1, place);
    assert_near(floor_at(30), 48, 1e-3);
    assert_near(floor_at(32 + 8), 96 - 12, 1e-3);

    placed.scale.x = -2;
    steps(1, place);
    assert_near(floor_at(30), 200, 0);
    assert_near(floor_at(-32 - 8), 96 - 12, 1e-3);
    steps(1, drop_crate);
    steps(40, NULL);
    assert_near(place_of("crate").y, 48 - 4, 0.3);

    placed.scale = tw_xy(1, -1);
    steps(1, place);
    assert_near(tw_cast_ray(now(), tw_xy(20, 0), tw_xy(20, -50)).position.y, -28, 1e-3);
}

static void a_terrain_has_a_layers_walls_where_its_offset_puts_them(void **state) {
    start(MAP(4, 1, TILES LAYER("offsetx='33'", 4, 1, "", "1,0,0,0")), NULL);
    tw_terrain ground = tw_terrain_of(now(), rig.map);
    assert_int_equal(tw_cost(ground, (tw_cell){0, 0}), 1);
    assert_int_equal(tw_cost(ground, (tw_cell){2, 0}), TW_WALL);
}

static void check_terrain(tw_world *world) {
    place(world);
    tw_terrain ground = tw_terrain_of(world, rig.map);
    tw_flow flow = {0};
    const tw_cell goal = {2, 1};
    tw_fill_flow(&flow, ground, &goal, 1);
    TW_EACH_CELL(cell, ground.cells) {
        tw_vec2 center = tw_cell_center(world, rig.map, cell);
        assert_vec2_near(tw_terrain_center(ground, cell), center.x, center.y, 1e-3);
        assert_true(tw_same_cell(tw_terrain_cell_at(ground, center), cell));
    }
    tw_vec2 from = tw_cell_center(world, rig.map, (tw_cell){0, 1});
    tw_vec2 way = tw_normalize(tw_vec2_sub(tw_cell_center(world, rig.map, goal), from));
    assert_vec2_near(tw_flow_direction(&flow, from), way.x, way.y, 0.01);
}

static void terrains_and_flows_follow_a_turned_or_isometric_map(void **state) {
    const char *maps[] = {
        MAP(3, 3, TILES LAYER("", 3, 3, "", "0,0,0,0,0,0,0,0,0")),
        MAP_OF("orientation='isometric' tilewidth='32' tileheight='16' width='3' height='3'",
               TILES LAYER("", 3, 3, "", "0,0,0,0,0,0,0,0,0")),
    };
    for (int i = 0; i < 4; i++) {
        start(maps[i % 2], NULL);
        placed = i < 2 ? (tw_transform){{7, 9}, 0, {1, 1}} : (tw_transform){{7, 9}, 2, {2, -3}};
        steps(1, check_terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(a_scaled_or_mirrored_map_collides_where_it_is_drawn),
        map_test(a_terrain_has_a_layers_walls_where_its_offset_puts_them),
        map_test(terrains_and_flows_follow_a_turned_or_isometric_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
