// Routes and flows, against a search that only repeats until nothing gets cheaper.
#include "base/memory.h"
#include "sim/nav/terrains.h"

#include <limits.h>
#include <math.h>

enum {
    SIDE = 12,
    NEVER = INT_MAX / 2
};

/// In hundredths, written from the header's words.
static int price_of_move(tw_terrain land, tw_cell from, tw_cell to, tw_moves moves) {
    if (tw_cell_distance(from, to) != 1 || tw_cost(land, to) == TW_WALL)
        return NEVER;
    if (from.x == to.x || from.y == to.y)
        return 100 * tw_cost(land, to);
    bool is_clear = tw_cost(land, tw_cell_xy(from.x, to.y)) != TW_WALL &&
                    tw_cost(land, tw_cell_xy(to.x, from.y)) != TW_WALL;
    if (moves.four_ways || !(is_clear || moves.cuts_corners))
        return NEVER;
    return (int)lroundf(100 * moves.diagonal) * tw_cost(land, to);
}

typedef struct prices {
    int to_goal[SIDE][SIDE];
} prices;

static int *price_at(prices *all, tw_terrain land, tw_cell cell) {
    return &all->to_goal[cell.y - land.cells.y][cell.x - land.cells.x];
}

static prices by_brute_force(tw_terrain land, const tw_cell *goals, int count, tw_moves moves) {
    prices all;
    TW_EACH_CELL(cell, land.cells)
        *price_at(&all, land, cell) = NEVER;
    for (int i = 0; i < count; i++)
        *price_at(&all, land, goals[i]) = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        TW_EACH_CELL(from, land.cells)
            TW_EACH_CELL(to, (tw_cell_rect){from.x - 1, from.y - 1, 3, 3}) {
                int move = price_of_move(land, from, to, moves);
                if (move == NEVER ||
                    move + *price_at(&all, land, to) >= *price_at(&all, land, from))
                    continue;
                *price_at(&all, land, from) = move + *price_at(&all, land, to);
                has_changed = true;
            }
    }
    return all;
}

static tw_moves moves_of_round(int round) {
    static const float diagonals[] = {1.41f, 1, 2, 1.5f, 1.41f};
    return TW_MAKE(tw_moves, .four_ways = round % 3 == 0, .cuts_corners = round % 4 == 0,
                   .diagonal = diagonals[round % 5]);
}

// ---- Routes ------------------------------------------------------------------------------------

STEP_TEST(a_route_is_legal_and_as_cheap_as_any) {
    tw_random random = tw_random_make(1);
    int arrived = 0, failed = 0;
    for (int round = 0; round < 120; round++) {
        tw_terrain land = random_land(&random, SIDE, round % 2 ? 1 : 9);
        tw_moves moves = moves_of_round(round);
        tw_cell goal = random_cell(&random, land);
        prices best = by_brute_force(land, &goal, 1, moves);
        TW_EACH_CELL(start, land.cells) {
            tw_route route = tw_find_route_with(land, start, goal, moves);
            int price = 0;
            tw_cell at = start;
            for (int i = 0; i < route.count; at = route.cells[i++]) {
                assert_int_not_equal(price_of_move(land, at, route.cells[i], moves), NEVER);
                price += price_of_move(land, at, route.cells[i], moves);
            }
            assert_int_equal(lroundf(route.cost * 100), price);
            assert_int_equal(route.arrives, tw_same_cell(at, goal));
            assert_int_equal(route.arrives ? price : NEVER, *price_at(&best, land, start));
            arrived += route.arrives;
            failed += !route.arrives;
        }
    }
    assert_true(arrived > 1000 && failed > 1000);
}

STEP_TEST(a_players_move_has_the_rules_of_a_route) {
    tw_random random = tw_random_make(2);
    for (int round = 0; round < 12; round++) {
        tw_terrain land = random_land(&random, SIDE, 1);
        tw_moves moves = moves_of_round(round);
        TW_EACH_CELL(from, land.cells)
            TW_EACH_CELL(to, (tw_cell_rect){from.x - 2, from.y - 2, 5, 5})
                assert_int_equal(tw_can_move_with(land, from, to, moves),
                                 price_of_move(land, from, to, moves) != NEVER);
    }
}

STEP_TEST(a_move_may_be_diagonal_but_cuts_no_corner_by_default) {
    tw_terrain land = LAND(".#.", "...", "...");
    tw_cell middle = {1, 1};
    assert_true(tw_can_move(land, middle, tw_cell_xy(0, 1)));
    assert_false(tw_can_move(land, middle, tw_cell_xy(1, 0)));
    assert_true(tw_can_move(land, middle, tw_cell_xy(2, 2)));
    assert_false(tw_can_move(land, middle, tw_cell_xy(2, 2), .four_ways = true));
    assert_false(tw_can_move(land, middle, tw_cell_xy(0, 0)));
    assert_true(tw_can_move(land, middle, tw_cell_xy(0, 0), .cuts_corners = true));
}

STEP_TEST(a_route_goes_round_a_corner_unless_it_may_cut_it) {
    tw_terrain land = LAND(".#", "..");
    tw_route round = tw_find_route(land, tw_cell_xy(0, 0), tw_cell_xy(1, 1));
    assert_int_equal(round.count, 2);
    assert_cell(round.cells[0], 0, 1);
    tw_route cut = tw_find_route(land, tw_cell_xy(0, 0), tw_cell_xy(1, 1), .cuts_corners = true);
    assert_int_equal(cut.count, 1);
    assert_near(cut.cost, 1.41, 1e-6);
    assert_cell(round.cells[1], 1, 1);
}

STEP_TEST(cheap_diagonals_make_nobody_swerve) {
    tw_terrain land = tw_terrain_make((tw_cell_rect){0, 0, 9, 9});
    tw_cell goal = {8, 4};
    tw_route route = tw_find_route(land, tw_cell_xy(0, 4), goal, .diagonal = 1);
    tw_flow flow = {0};
    tw_fill_flow(&flow, land, &goal, 1, .diagonal = 1);
    assert_int_equal(route.count, 8);
    for (int x = 0; x < 8; x++) {
        assert_cell(route.cells[x], x + 1, 4);
        assert_cell(tw_flow_next(&flow, tw_cell_xy(x, 4)), x + 1, 4);
    }
}

STEP_TEST(a_route_that_cannot_arrive_gets_as_near_as_it_can) {
    tw_terrain land = LAND("...#.", "...#.", "...#.");
    tw_cell goals[] = {{4, 2}, {3, 2}, {900, 2}, {INT_MAX, 2}};
    for (int i = 0; i < TW_COUNT(goals); i++) {
        tw_route route = tw_find_route(land, tw_cell_xy(0, 0), goals[i]);
        assert_false(route.arrives);
        assert_cell(route.cells[route.count - 1], 2, 2);
    }
    assert_int_equal(tw_find_route(land, tw_cell_xy(-1, 0), goals[0]).count, 0);
    assert_int_equal(tw_find_route((tw_terrain){0}, tw_cell_xy(0, 0), goals[0]).count, 0);
}

STEP_TEST(a_limit_stops_both_searches) {
    tw_terrain land = LAND("..3...");
    tw_cell goal = {5, 0};
    tw_route route = tw_find_route(land, tw_cell_xy(0, 0), goal, .limit = 5);
    assert_false(route.arrives);
    assert_int_equal(route.count, 3);
    tw_flow flow = {0};
    tw_fill_flow(&flow, land, &goal, 1, .limit = 6);
    assert_near(tw_flow_cost(&flow, tw_cell_xy(1, 0)), 6, 0);
    assert_near(tw_flow_cost(&flow, tw_cell_xy(0, 0)), -1, 0);
}

STEP_TEST(a_diagonal_that_is_out_of_range_is_reported) {
    tw_route route =
        tw_find_route(LAND("..", ".."), tw_cell_xy(0, 0), tw_cell_xy(1, 1), .diagonal = 14);
    expect_error("from 1 to 2");
    assert_near(route.cost, 1.41, 1e-6);
}

// ---- Flows -------------------------------------------------------------------------------------

STEP_TEST(a_flow_leads_each_cell_the_cheapest_way_to_any_goal) {
    tw_random random = tw_random_make(3);
    tw_flow flow = {0};
    for (int round = 0; round < 120; round++) {
        tw_terrain land = random_land(&random, SIDE, round % 2 ? 1 : 9);
        tw_moves moves = moves_of_round(round);
        tw_cell goals[3];
        int count = tw_random_int(&random, 1, 3);
        for (int i = 0; i < count; i++) {
            goals[i] = random_cell(&random, land);
            tw_set_cost(land, goals[i], 2);
        }
        prices best = by_brute_force(land, goals, count, moves);
        tw_fill_flow_with(&flow, land, goals, count, moves);
        TW_EACH_CELL(cell, land.cells) {
            int price = tw_cost(land, cell) == TW_WALL ? NEVER : *price_at(&best, land, cell);
            assert_int_equal(lroundf(tw_flow_cost(&flow, cell) * 100),
                             price == NEVER ? -100 : price);
            tw_cell next = tw_flow_next(&flow, cell);
            if (price != NEVER && price != 0)
                assert_int_equal(
                    price_of_move(land, cell, next, moves) + *price_at(&best, land, next), price);
            else if (tw_cost(land, cell) != TW_WALL)
                assert_true(tw_same_cell(next, cell));
        }
    }
}

STEP_TEST(chasers_arrive_from_anywhere_and_touch_no_wall) {
    tw_random random = tw_random_make(4);
    tw_flow flow = {0};
    int chasers = 0;
    for (int round = 0; round < 60; round++) {
        tw_terrain land = random_land(&random, SIDE, round % 2 ? 1 : 9);
        land.origin = tw_xy(100, -30);
        land.cell_size = tw_xy(16, 12);
        tw_cell goal = random_cell(&random, land);
        tw_set_cost(land, goal, 1);
        tw_fill_flow(&flow, land, &goal, 1, .four_ways = round % 3 == 0);
        TW_EACH_CELL(start, land.cells) {
            if (tw_flow_cost(&flow, start) < 0)
                continue;
            tw_vec2 at = tw_terrain_center(land, start);
            at = tw_random_in_rect(&random, tw_xywh(at.x - 7.9f, at.y - 5.9f, 15.8f, 11.8f));
            for (int steps = 0; !tw_same_cell(tw_terrain_cell_at(land, at), goal); steps++) {
                tw_vec2 direction = tw_flow_direction(&flow, at);
                assert_near(tw_length(direction), 1, 1e-5);
                at = tw_vec2_add(at, direction);
                assert_int_not_equal(tw_cost(land, tw_terrain_cell_at(land, at)), TW_WALL);
                assert_in_range(steps, 0, 16 * SIDE * SIDE);
            }
            chasers++;
        }
    }
    assert_true(chasers > 1000);
}

STEP_TEST(in_the_open_a_flow_points_nearly_straight_at_the_goal) {
    tw_terrain land = tw_terrain_make((tw_cell_rect){-30, -30, 61, 61});
    tw_cell goal = {0, 0};
    tw_flow flow = {0};
    tw_fill_flow(&flow, land, &goal, 1);
    float before = 0;
    // Eight lanes would be out by up to 0.39, and would jump by twice that.
    for (int i = 0; i <= 720; i++) {
        float angle = TW_TAU * (float)i / 720;
        tw_vec2 at = tw_vec2_add_scaled(tw_xy(8, 8), tw_direction(angle), -20 * 16);
        float heading = tw_angle(tw_flow_direction(&flow, at));
        assert_near(tw_angle_between(angle, heading), 0, 0.1);
        assert_near(tw_angle_between(before, heading), 0, 0.05);
        before = heading;
    }
}

STEP_TEST(a_flow_leads_out_of_a_wall_and_to_a_goal_in_one) {
    tw_terrain land = LAND("#..#", "####", "####");
    tw_cell goals[] = {{3, 0}, {-5, 0}};
    tw_flow flow = {0};
    tw_fill_flow(&flow, land, goals, 2);
    assert_near(tw_flow_cost(&flow, tw_cell_xy(1, 0)), 2, 0);
    assert_cell(tw_flow_next(&flow, tw_cell_xy(1, 1)), 1, 0);
    assert_vec2_near(tw_flow_direction(&flow, tw_xy(3, 3)), 1, 0, 1e-6);
    assert_cell(tw_flow_next(&flow, tw_cell_xy(1, 2)), 1, 2);
    tw_vec2 nowhere[] = {{56, 8}, {24, 40}, {-1, 8}, {1e30f, 8}, {NAN, 8}, {24, INFINITY}};
    for (int i = 0; i < TW_COUNT(nowhere); i++)
        assert_vec2_near(tw_flow_direction(&flow, nowhere[i]), 0, 0, 0);
    assert_vec2_near(tw_flow_direction(&(tw_flow){0}, tw_xy(8, 8)), 0, 0, 0);
    assert_near(tw_flow_cost(&(tw_flow){0}, goals[0]), -1, 0);
}

// ---- Memory ------------------------------------------------------------------------------------

typedef struct Arena {
    tw_flow flow;
} Arena;
TW_COMPONENT(Arena, (tw_flow, flow));

static void search_a_lot(tw_world *world) {
    if (!tw_single(world, Arena))
        tw_spawn(world, TW(Arena));
    tw_terrain land = tw_terrain_make((tw_cell_rect){0, 0, 64, 64});
    tw_cell goal = {40, 50};
    tw_fill_flow(&tw_single(world, Arena)->flow, land, &goal, 1);
    tw_route first = tw_find_route(land, tw_cell_xy(0, 50), goal), last = first;
    for (int i = 0; i < 50; i++) {
        tw_field_of_view(land, goal, 3);
        last = tw_find_route(land, tw_cell_xy(38, 50), goal);
    }
    assert_cell(first.cells[0], 1, 50);
    assert_cell(last.cells[0], 39, 50);
    // Once the arena is one block, all that lies between the two is results.
    if (tw_time()->step > 2)
        assert_in_range(last.cells - first.cells, 0, 50 * 64);
}

static void searches_share_their_memory_and_then_allocate_nothing(void **state) {
    for (int i = 0; i < 3; i++)
        in_a_step(search_a_lot);
    uint64_t before = tw_allocation_count();
    in_a_step(search_a_lot);
    assert_int_equal(tw_allocation_count(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        step_test(a_route_is_legal_and_as_cheap_as_any),
        step_test(a_players_move_has_the_rules_of_a_route),
        step_test(a_move_may_be_diagonal_but_cuts_no_corner_by_default),
        step_test(a_route_goes_round_a_corner_unless_it_may_cut_it),
        step_test(cheap_diagonals_make_nobody_swerve),
        step_test(a_route_that_cannot_arrive_gets_as_near_as_it_can),
        step_test(a_limit_stops_both_searches),
        step_test(a_diagonal_that_is_out_of_range_is_reported),
        step_test(a_flow_leads_each_cell_the_cheapest_way_to_any_goal),
        step_test(chasers_arrive_from_anywhere_and_touch_no_wall),
        step_test(in_the_open_a_flow_points_nearly_straight_at_the_goal),
        step_test(a_flow_leads_out_of_a_wall_and_to_a_goal_in_one),
        step_test(searches_share_their_memory_and_then_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
