// Terrains, the grids of costs that routes, flow fields and vision work on, and making one from a
// map or a tile grid.
#include "sim/nav/search.h"
#include "sim/tiles/layers.h"

#include <string.h>

static bool fits(int first, int count) {
    const int farthest = 1 << 30;
    return first >= -farthest && (int64_t)first + count <= farthest;
}

tw_terrain tw_terrain_make(tw_cell_rect cells) {
    tw_terrain terrain = {.cell_size = {16, 16}};
    if (cells.width <= 0 || cells.height <= 0 || !tw_context_for(__func__, TW_IN_ANY))
        return terrain;
    if ((int64_t)cells.width * cells.height > TW_MAX_TERRAIN_CELLS || !fits(cells.x, cells.width) ||
        !fits(cells.y, cells.height)) {
        tw_mistake("tiles",
                   "a terrain of %d by %d cells at (%d, %d) is too large or too far out; it may "
                   "have %d",
                   cells.width, cells.height, cells.x, cells.y, TW_MAX_TERRAIN_CELLS);
        return terrain;
    }
    int count = cells.width * cells.height;
    terrain.cells = cells;
    terrain.costs_ = memset(tw_scratch(uint8_t, count), 1, (size_t)count);
    return terrain;
}

static uint8_t *cost_at(tw_terrain terrain, tw_cell cell) {
    tw_cell_rect all = terrain.cells;
    return tw_cell_rect_contains(all, cell)
               ? &terrain.costs_[(cell.y - all.y) * all.width + (cell.x - all.x)]
               : NULL;
}

int tw_cost(tw_terrain terrain, tw_cell cell) {
    const uint8_t *cost = cost_at(terrain, cell);
    return cost ? *cost : TW_WALL;
}

void tw_set_cost(tw_terrain terrain, tw_cell cell, int cost) {
    uint8_t *place = cost_at(terrain, cell);
    if (place)
        *place = tw_cost_byte_(cost);
}

tw_cell tw_terrain_cell_at(tw_terrain terrain, tw_vec2 point) {
    tw_vec2 offset = tw_unslanted(terrain.slant_, tw_vec2_sub(point, terrain.origin));
    tw_vec2 size = terrain.cell_size;
    return tw_point_to_cell(tw_xy(offset.x / size.x, offset.y / size.y), 1);
}

tw_vec2 tw_terrain_center(tw_terrain terrain, tw_cell cell) {
    tw_vec2 offset = tw_vec2_mul(tw_cell_to_point(cell, 1), terrain.cell_size);
    return tw_vec2_add(terrain.origin, tw_slanted(terrain.slant_, offset));
}

static tw_slant_ turned_by(float angle) {
    return angle == 0 ? (tw_slant_){0}
                      : (tw_slant_){tw_direction(angle), tw_rotate(tw_xy(0, 1), angle)};
}

static tw_terrain of_tile_grid(const tw_tile_grid *grid, tw_transform at) {
    tw_terrain terrain =
        tw_terrain_make((tw_cell_rect){0, 0, tw_tile_grid_width(grid), tw_tile_grid_height(grid)});
    TW_EACH_CELL(cell, terrain.cells)
        if (tw_tile_at(grid, cell.x, cell.y) != TW_TILE_EMPTY)
            tw_set_cost(terrain, cell, TW_WALL);
    terrain.origin = at.position;
    terrain.cell_size = grid->cell_size;
    terrain.slant_ = turned_by(at.angle);
    return terrain;
}

static uint8_t cost_of_tile(const tw_layer_view *view, tw_gid gid) {
    if (tw_tile_blocks(view->map, view->info, gid))
        return TW_WALL;
    const tw_tile_data *tile = tw_map_tile(view->map, gid);
    float cost = tile ? tw_property_number(tile->properties, "cost", 1) : 1;
    return (uint8_t)(cost > 0 ? tw_clamp(tw_round(cost), 1, UINT8_MAX) : TW_WALL);
}

static void add_layer(tw_terrain terrain, tw_layer_view view, tw_cell shift) {
    // A map has few kinds of tile, and looking one up costs far more than reading a cell.
    struct {
        tw_gid gid;
        uint8_t cost;
    } known[64] = {{0}};
    uint8_t *next = terrain.costs_;
    TW_EACH_CELL(cell, terrain.cells) {
        uint8_t *worst = next++;
        tw_gid gid = tw_unflipped(tw_layer_gid(&view, tw_cell_add(cell, shift)));
        if (gid == 0 || *worst == TW_WALL)
            continue;
        size_t slot = gid % TW_COUNT(known);
        if (known[slot].gid != gid) {
            known[slot].gid = gid;
            known[slot].cost = cost_of_tile(&view, gid);
        }
        if (known[slot].cost == TW_WALL || known[slot].cost > *worst)
            *worst = known[slot].cost;
    }
}

/// The offset from a cell of `whole` to the cell of `layer` that lies over it. On an isometric map
/// an offset stands for height, so it moves nothing.
static tw_cell shift_of(const tw_world *world, tw_entity whole, tw_entity layer,
                        const tw_map_layout *layout) {
    return layout->orientation == TW_ORTHOGONAL && !tw_same(whole, layer)
               ? tw_cell_at(world, layer, tw_cell_center(world, whole, (tw_cell){0}))
               : (tw_cell){0};
}

static void place_terrain(tw_terrain *terrain, const tw_map_layout *layout, tw_transform at) {
    tw_vec2 cell = {(float)layout->cell_width, (float)layout->cell_height};
    terrain->origin = at.position;
    terrain->cell_size = tw_vec2_mul(cell, at.scale);
    terrain->slant_ = turned_by(at.angle);
    if (layout->orientation != TW_ISOMETRIC)
        return;
    tw_vec2 top = tw_vec2_sub(tw_layout_center(layout, (tw_cell){0}), tw_xy(0, cell.y / 2));
    tw_vec2 half = tw_vec2_scale(terrain->cell_size, 0.5f);
    terrain->origin = tw_transform_point(at, top);
    terrain->slant_ = (tw_slant_){tw_rotate(tw_xy(0.5f, half.y / (2 * half.x)), at.angle),
                                  tw_rotate(tw_xy(-half.x / (2 * half.y), 0.5f), at.angle)};
}

static tw_terrain of_layers(const tw_world *world, tw_entity whole, const tw_map_data *map) {
    tw_layer_list layers = tw_layers_in(world, whole);
    tw_cell_range range = map->layout.is_infinite ? TW_NO_CELLS : tw_settable_cells(&map->layout);
    for (int i = 0; map->layout.is_infinite && i < layers.count; i++) {
        tw_layer_view view = tw_layer_view_of(tw_get(world, layers.items[i], tw_map_layer));
        if (!view.map || tw_cell_range_is_empty(view.cells))
            continue;
        tw_cell shift = shift_of(world, whole, layers.items[i], &map->layout);
        range = tw_cell_range_union(range, (tw_cell_range){tw_cell_sub(view.cells.low, shift),
                                                           tw_cell_sub(view.cells.high, shift)});
    }
    tw_terrain terrain = tw_terrain_make(tw_cell_rect_of(range));
    for (int i = 0; i < layers.count; i++) {
        tw_layer_view view = tw_layer_view_of(tw_get(world, layers.items[i], tw_map_layer));
        if (view.map && view.data->kind == TW_LAYER_TILE)
            add_layer(terrain, view, shift_of(world, whole, layers.items[i], &map->layout));
    }
    place_terrain(&terrain, &map->layout, tw_world_transform(world, whole));
    return terrain;
}

tw_terrain tw_terrain_of(const tw_world *world, tw_entity map_or_grid) {
    const tw_placed_map *placed = tw_get(world, map_or_grid, tw_placed_map);
    const tw_map_layer *layer = tw_get(world, map_or_grid, tw_map_layer);
    const tw_tile_grid *grid = tw_get(world, map_or_grid, tw_tile_grid);
    tw_terrain empty = tw_terrain_make((tw_cell_rect){0});
    if (!placed && !layer) {
        if (grid)
            return of_tile_grid(grid, tw_world_transform(world, map_or_grid));
        tw_report_wrong_entity(world, map_or_grid, __func__,
                               "a map, one of its layers or a tw_tile_grid");
        return empty;
    }
    tw_tilemap_id id = placed ? placed->map : layer->map;
    const tw_map_data *map = tw_map_data_of(id);
    if (!map)
        return empty;
    if (map->layout.orientation == TW_STAGGERED || map->layout.orientation == TW_HEXAGONAL) {
        tw_mistake("tiles", "the map \"%s\" has no terrain: its cells are not in a square grid",
                   tw_name_of(id));
        return empty;
    }
    return of_layers(world, map_or_grid, map);
}
