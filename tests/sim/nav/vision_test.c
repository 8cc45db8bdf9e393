// Fields of view and lines of sight, and the terrains that they read.
#include "sim/nav/terrains.h"

#include <limits.h>
#include <math.h>

/// Whether a line between two middles, moved a hair to one side, misses the diamond in each wall.
static bool misses_diamonds(tw_terrain land, tw_cell from, tw_cell to, double hair) {
    double dx = to.x - from.x, dy = to.y - from.y, reach = fmax(fabs(dx), fabs(dy)) / 2;
    TW_EACH_CELL(wall, land.cells) {
        double x = wall.x - from.x, y = wall.y - from.y;
        double along = fabs(dx) > fabs(dy) ? x / dx : y / dy;
        if (tw_cost(land, wall) == TW_WALL && along > 0 && along < 1 &&
            fabs(dx * y - dy * x + hair) < reach)
            return false;
    }
    return true;
}

STEP_TEST(an_open_cell_is_seen_if_a_line_reaches_its_middle) {
    tw_random random = tw_random_make(1);
    int seen = 0, hidden = 0;
    for (int round = 0; round < 200; round++) {
        tw_terrain land = random_land(&random, 16, 3);
        tw_cell eye = random_cell(&random, land);
        tw_vision vision = tw_field_of_view(land, eye, INT_MAX);
        TW_EACH_CELL(cell, land.cells) {
            assert_int_equal(tw_line_of_sight(land, eye, cell), tw_sees(vision, cell));
            if (tw_cost(land, cell) == TW_WALL || tw_same_cell(cell, eye))
                continue;
            bool is_clear =
                misses_diamonds(land, eye, cell, 1e-6) || misses_diamonds(land, eye, cell, -1e-6);
            assert_int_equal(tw_sees(vision, cell), is_clear);
            seen += is_clear;
            hidden += !is_clear;
        }
    }
    assert_true(seen > 1000 && hidden > 1000);
}

STEP_TEST(of_two_open_cells_each_sees_the_other_or_neither_does) {
    tw_random random = tw_random_make(2);
    for (int round = 0; round < 20; round++) {
        tw_terrain land = random_land(&random, 12, 1);
        tw_vision all[12 * 12], *next = all;
        TW_EACH_CELL(eye, land.cells)
            *next++ = tw_field_of_view(land, eye, 7);
        const tw_vision *of_a = all;
        TW_EACH_CELL(a, land.cells) {
            const tw_vision *of_b = all;
            TW_EACH_CELL(b, land.cells) {
                if (tw_cost(land, a) != TW_WALL && tw_cost(land, b) != TW_WALL)
                    assert_int_equal(tw_sees(*of_a, b), tw_sees(*of_b, a));
                of_b++;
            }
            of_a++;
        }
    }
}

STEP_TEST(all_walls_of_a_room_are_seen_and_nothing_behind_them) {
    tw_terrain land =
        LAND("..........", ".########.", ".#......#.", ".#......#.", ".########.", "..........");
    TW_EACH_CELL(eye, (tw_cell_rect){2, 2, 6, 2}) {
        tw_vision vision = tw_field_of_view(land, eye, 20);
        assert_int_equal(vision.count, 8 * 4);
        assert_cell(vision.cells[0], 1, 1);
        assert_cell(vision.cells[8 * 4 - 1], 8, 4);
    }
}

STEP_TEST(in_the_open_the_view_is_a_disc) {
    tw_terrain land = tw_terrain_make((tw_cell_rect){-9, -9, 19, 19});
    // The points of the lattice within n and a half of the origin.
    const int counts[] = {1, 9, 21, 37, 69, 97};
    for (int radius = 0; radius < TW_COUNT(counts); radius++)
        assert_int_equal(tw_field_of_view(land, tw_cell_xy(0, 0), radius).count, counts[radius]);
    assert_int_equal(tw_field_of_view(land, tw_cell_xy(0, 0), -1).count, 0);
    assert_int_equal(tw_field_of_view(land, tw_cell_xy(10, 0), 5).count, 0);
    assert_false(tw_line_of_sight(land, tw_cell_xy(0, 0), tw_cell_xy(INT_MIN, 0)));
}

STEP_TEST(a_very_long_corridor_is_seen_to_its_end) {
    tw_terrain land = tw_terrain_make((tw_cell_rect){0, 0, 200000, 1});
    assert_int_equal(tw_field_of_view(land, tw_cell_xy(0, 0), INT_MAX).count, 200000);
    assert_true(tw_line_of_sight(land, tw_cell_xy(199999, 0), tw_cell_xy(0, 0)));
}

// ---- Terrains ----------------------------------------------------------------------------------

static void cells_and_points_meet_on_both_sides_of_zero(void **state) {
    assert_cell(tw_point_to_cell(tw_xy(-0.1f, 32), 16), -1, 2);
    assert_vec2_near(tw_cell_to_point(tw_cell_xy(-1, 2), 16), -8, 40, 0);
    assert_cell(tw_point_to_cell(tw_xy(NAN, INFINITY), 16), -2000000000, 2000000000);
    int visits = 0;
    TW_EACH_CELL(cell, tw_cell_rect_grow((tw_cell_rect){0, 5, 1, 2}, 1)) {
        assert_cell(cell, visits % 3 - 1, 4 + visits / 3);
        if (++visits == 11)
            break;
    }
    TW_EACH_CELL(cell, tw_cell_rect_grow((tw_cell_rect){0, 0, 1, 9}, -1))
        visits++;
    assert_int_equal(visits, 11);
}

TW_GRID(Depths, int);

static int twice(const int *depth) {
    return 2 * *depth;
}
TW_TERRAIN(wading, Depths, twice);

STEP_TEST(a_games_grid_gives_costs_through_its_function) {
    Depths depths = {0};
    assert_int_equal(wading(depths).cells.width, 0);
    Depths_resize(&depths, 3, 2);
    *Depths_at(depths, 2, 0) = 4;
    *Depths_at(depths, 0, 1) = 128;
    *Depths_at(depths, 1, 1) = -1;
    tw_terrain land = wading(depths);
    const int costs[] = {0, 0, 8, 255, 0, 0};
    for (int i = 0; i < 6; i++)
        assert_int_equal(tw_cost(land, tw_cell_xy(i % 3, i / 3)), costs[i]);
    assert_int_equal(tw_cost(land, tw_cell_xy(3, 0)), TW_WALL);
}

static void price_mud(tw_map_data *map) {
    static tw_property cost = {.name = "cost", .kind = TW_PROPERTY_INT, .integer = 5, .number = 5};
    tw_tile_data *tiles = (tw_tile_data *)map->tilesets[0].tiles;
    for (int i = 0; i < map->tilesets[0].described_count; i++)
        if (tiles[i].id == 1)
            tiles[i].properties = (tw_properties){&cost, 1};
}

TW_TILEMAP(Marsh, .layout = {.cell_width = 8, .cell_height = 8}, .image = "marsh.png",
           .layers = {"Low", "High"},
           .tiles = {{1, .shape = TW_TILE_SOLID}, {2, .class_name = "Mud"}}, .build = price_mud);
TW_TILEMAP(Hive, .image = "hive.png",
           .layout = {TW_HEXAGONAL, .width = 2, .height = 2, .hex_side = 8});

STEP_TEST(a_map_gives_the_worst_of_its_layers) {
    tw_entity map = tw_spawn_map(world, tw_tilemap("Marsh"), .position = {100, 200});
    tw_entity low = tw_find_layer(world, map, "Low"), high = tw_find_layer(world, map, "High");
    tw_fill_cells(world, low, (tw_cell_rect){-2, 3, 2, 1}, 2);
    tw_set_cell(world, high, tw_cell_xy(-2, 3), 1 | TW_FLIP_X);
    tw_fill_cells(world, high, (tw_cell_rect){-1, 3, 2, 1}, 3);
    tw_terrain land = tw_terrain_of(world, map);
    assert_int_equal(tw_cost(land, tw_cell_xy(-2, 3)), TW_WALL);
    assert_int_equal(tw_cost(land, tw_cell_xy(-1, 3)), 5);
    assert_int_equal(tw_cost(land, tw_cell_xy(0, 3)), 1);
    assert_int_equal(tw_cost(tw_terrain_of(world, low), tw_cell_xy(-2, 3)), 5);
    assert_vec2_near(tw_terrain_center(land, tw_cell_xy(-1, 3)), 96, 228, 0);
    assert_cell(tw_terrain_cell_at(land, tw_xy(99, 224)), -1, 3);
}

STEP_TEST(a_tile_grid_gives_its_walls) {
    tw_tile_grid grid = TW_TILE_ROWS(10, " #", "/ ");
    tw_entity level =
        tw_spawn(world, TW(tw_transform, .position = {5, 0}), TW_FROM(tw_tile_grid, &grid));
    tw_terrain land = tw_terrain_of(world, level);
    TW_EACH_CELL(cell, (tw_cell_rect){0, 0, 2, 2})
        assert_int_equal(tw_cost(land, cell), cell.x == cell.y);
    assert_vec2_near(tw_terrain_center(land, tw_cell_xy(1, 1)), 20, 15, 0);
}

STEP_TEST(what_has_no_terrain_says_why) {
    assert_int_equal(tw_terrain_of(world, tw_spawn(world, TW(tw_name, "tree"))).cells.width, 0);
    expect_error("tree");
    assert_int_equal(tw_terrain_of(world, tw_spawn_map(world, tw_tilemap("Hive"))).cells.width, 0);
    expect_error("\"Hive\" has no terrain");
    assert_int_equal(tw_terrain_make((tw_cell_rect){0, 0, 65536, 65536}).cells.width, 0);
    expect_error("65536 by 65536");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        step_test(an_open_cell_is_seen_if_a_line_reaches_its_middle),
        step_test(of_two_open_cells_each_sees_the_other_or_neither_does),
        step_test(all_walls_of_a_room_are_seen_and_nothing_behind_them),
        step_test(in_the_open_the_view_is_a_disc),
        step_test(a_very_long_corridor_is_seen_to_its_end),
        cmocka_unit_test(cells_and_points_meet_on_both_sides_of_zero),
        step_test(a_games_grid_gives_costs_through_its_function),
        step_test(a_map_gives_the_worst_of_its_layers),
        step_test(a_tile_grid_gives_its_walls),
        step_test(what_has_no_terrain_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
