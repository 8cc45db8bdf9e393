// Calls on a map's cells, and on the routes, flows and vision over them.
#include "monkey.h"

enum {
    ROCK = 1,
    RAMP,
    LEDGE,
    WIDTH = 20,
    HEIGHT = 12,
};

TW_TILEMAP(Yard, .layout = {.width = WIDTH, .height = HEIGHT}, .layers = {"Back", "Ground"},
           .tiles = {{ROCK, .shape = TW_TILE_SOLID, .class_name = "Rock"},
                     {RAMP, .shape = TW_TILE_UP},
                     {LEDGE, .shape = TW_TILE_ONE_WAY}});

typedef struct Scent {
    tw_flow flow;
} Scent;
TW_COMPONENT(Scent, (tw_flow, flow));

static tw_entity any_layer(const tw_world *world, Arguments with) {
    return tw_find_layer(world, tw_first(world, tw_placed_map), with.m % 3 ? "Ground" : "Back");
}

static tw_cell any_cell(int number) {
    return (tw_cell){number % WIDTH, number / WIDTH % HEIGHT};
}

static void dig(tw_world *world, Arguments with) {
    static const tw_gid tiles[] = {0, ROCK, ROCK, RAMP, RAMP | TW_FLIP_X, LEDGE};
    tw_entity layer = any_layer(world, with);
    tw_cell cell = any_cell(with.n);
    if (with.x < 0.6f)
        tw_set_cell(world, layer, cell, ONE_OF(tiles, with.m / 3));
    else if (with.x < 0.95f)
        tw_fill_cells(world, layer, (tw_cell_rect){cell.x, cell.y, 5, 2},
                      ONE_OF(tiles, with.m / 3));
    else
        tw_reset_cells(world, layer);
}

static void tint(tw_world *world, Arguments with) {
    tw_tint_cell(world, any_layer(world, with), any_cell(with.n), with.m % 2 ? TW_RED : TW_WHITE);
}

static void replace_map(tw_world *world, Arguments with) {
    tw_remove(world, tw_first(world, tw_placed_map));
    tw_spawn_map(world, tw_tilemap("Yard"), .position = {with.x, 0});
}

static void look(tw_world *world, Arguments with) {
    tw_entity layer = any_layer(world, with);
    see(tw_get_cell(world, layer, tw_cell_at(world, layer, with.p)));
    see(tw_tile_under(world, layer, with.q).gid);
    see((uint64_t)tw_tiles_touching(world, layer, SCREEN, "Rock").count);
}

static void find_ways(tw_world *world, Arguments with) {
    tw_terrain ground = tw_terrain_of(world, tw_first(world, tw_placed_map));
    tw_cell from = any_cell(with.m), to = any_cell(with.n);
    see_number((double)tw_find_route(ground, from, to).cost);
    see((uint64_t)tw_field_of_view(ground, from, 5).count);
    see(tw_line_of_sight(ground, from, to));
    Scent *scent = tw_single(world, Scent);
    if (!scent)
        scent = tw_get(world, tw_spawn(world, TW(Thing), TW(Scent)), Scent);
    if (!scent)
        return;
    see_point(tw_flow_direction(&scent->flow, with.p));
    tw_fill_flow(&scent->flow, ground, &to, 1, .limit = 6);
}

const Call map_calls[] = {CALL(dig, 30),  CALL(tint, 8, ON_LOOKS), CALL(replace_map, 1),
                          CALL(look, 10), CALL(find_ways, 3),      {0}};
