// How the costs of routes, flows and vision grow with the land and those who are on it.
#include "harness.h"

enum {
    WIDTH = 256,
    ROWS_EACH = 4, ///< For each unit of a case's size.
};

static tw_terrain make_land(void) {
    tw_terrain land = tw_terrain_make((tw_cell_rect){0, 0, WIDTH, bench_size * ROWS_EACH});
    for (int y = 0; y < land.cells.height; y += ROWS_EACH)
        tw_set_cost(land, (tw_cell){4, y}, TW_WALL);
    return land;
}

static void run_once(void (*enter)(tw_world *world)) {
    bench_finish(bench_game(&(tw_scene_desc){.enter = enter}, NULL));
}

static void find_short_routes(tw_world *world) {
    (void)world;
    tw_terrain land = make_land();
    for (int y = 0; y < land.cells.height; y += ROWS_EACH)
        if (!tw_find_route(land, tw_cell_xy(0, y), tw_cell_xy(9, y)).arrives)
            bench_fail("a route did not arrive");
}

static void routes(int size) {
    (void)size;
    run_once(find_short_routes);
}
BENCH_SCALING(routes, routes, 500);

static void fill_flow(tw_world *world) {
    (void)world;
    tw_terrain land = make_land();
    tw_flow flow = {0};
    tw_fill_flow(&flow, land, &(tw_cell){0}, 1);
    if (tw_flow_cost(&flow, (tw_cell){0, land.cells.height - 1}) < 0)
        bench_fail("the flow did not reach the far side");
}

static void flow(int size) {
    (void)size;
    run_once(fill_flow);
}
BENCH_SCALING(flow, flow, 50);

static void look_around(tw_world *world) {
    (void)world;
    tw_terrain land = make_land();
    for (int y = 0; y < land.cells.height; y += ROWS_EACH)
        if (tw_sees(tw_field_of_view(land, (tw_cell){0, y}, 8), (tw_cell){5, y}) ||
            !tw_line_of_sight(land, (tw_cell){0, y}, (tw_cell){4, y}))
            bench_fail("a wall was seen through, or not seen");
}

static void vision(int size) {
    (void)size;
    run_once(look_around);
}
BENCH_SCALING(vision, vision, 500);
