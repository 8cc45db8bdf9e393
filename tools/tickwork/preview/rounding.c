// Where Tiled 1.8 puts the pixels of an isometric map whose cells have an odd width or height.
//
// Tiled steps from row to row by half a cell, rounded down, so which rows lose their half pixel
// depends on the cell where it starts: the one at the top left of all that the layer may cover.
#include "preview/like_tiled.h"

/// How far left of and above its cells Tiled looks for tiles that may reach into them.
static tw_vec2 margin_of(const tw_map_data *map, const tw_map_cells *cells) {
    tw_cell_rect filled = tw_map_cells_extent(cells);
    tw_vec2 offset = {0, 0};
    float side = 0;
    for (int y = filled.y; y < filled.y + filled.height; y++)
        for (int x = filled.x; x < filled.x + filled.width; x++) {
            const tw_tileset_data *set =
                tw_map_tileset(map, tw_map_cells_get(cells, (tw_cell){x, y}));
            if (!set)
                continue;
            side = tw_max(side, tw_max((float)set->tile_width, (float)set->tile_height));
            offset = tw_xy(tw_max(offset.x, set->offset.x), tw_max(offset.y, set->offset.y));
        }
    return tw_xy(side + offset.x - (float)map->layout.cell_width, offset.y);
}

static float truncated(float value) {
    return (float)(int64_t)value;
}

tw_vec2 tw_isometric_rounding(const tw_map_data *map, const tw_layer_data *layer) {
    const tw_map_layout *layout = &map->layout;
    const tw_vec2 cell = {(float)layout->cell_width, (float)layout->cell_height};
    const tw_vec2 half = {tw_floor(cell.x / 2), tw_floor(cell.y / 2)};
    const float true_origin = (float)layout->height * cell.x / 2, origin = tw_floor(true_origin);

    tw_cell_rect blocks = tw_blocks_around(tw_map_cells_extent(layer->cells));
    tw_vec2 corner = {truncated((float)(blocks.x - blocks.y - blocks.height) * cell.x / 2) + origin,
                      truncated((float)(blocks.x + blocks.y) * cell.y / 2)};
    corner = tw_vec2_sub(corner, margin_of(map, layer->cells));
    float across = (corner.x - origin) / cell.x, down = corner.y / cell.y;
    float column = tw_floor(down + across), row = tw_floor(down - across);
    float left = (column - row) * cell.x / 2 + origin - half.x;
    float bottom = (column + row) * cell.y / 2 + cell.y;

    // The start's rows and the others are off by half a pixel from each other. Go between them.
    float side = corner.x - left < half.x ? -1.0f : 1.0f;
    float true_left = (column - row - 1) * cell.x / 2 + true_origin;
    float own = truncated(left) - true_left;
    float others = truncated(left + side * half.x) - (true_left + side * cell.x / 2);
    float lower = bottom - corner.y > half.y ? cell.y / 2 - half.y : 0;
    return tw_xy((own + others) / 2, lower + 0.125f);
}
