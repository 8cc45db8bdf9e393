// The part of a map that a preview shows, framed as Tiled frames it.
#include "preview/like_tiled.h"

#include "sim/tiles/layout.h"

/// Tiled keeps cells in blocks of this size, and pictures each block that has a tile.
enum {
    BLOCK_SIDE = 16
};

static int block_below(int cell) {
    return cell - (cell % BLOCK_SIDE + BLOCK_SIDE) % BLOCK_SIDE;
}

tw_cell_rect tw_blocks_around(tw_cell_rect cells) {
    int x = block_below(cells.x), y = block_below(cells.y);
    return (tw_cell_rect){x, y, -block_below(-cells.x - cells.width) - x,
                          -block_below(-cells.y - cells.height) - y};
}

static tw_cell_rect cells_of(const tw_map_data *map) {
    if (!map->layout.is_infinite)
        return (tw_cell_rect){0, 0, map->layout.width, map->layout.height};
    tw_cell_range all = TW_NO_CELLS;
    for (int i = 0; i < map->layer_count; i++)
        all = tw_cell_range_union(all, tw_cell_range_of(tw_map_cells_extent(map->layers[i].cells)));
    if (tw_cell_range_is_empty(all))
        return (tw_cell_rect){0, 0, 1, 1};
    return tw_blocks_around((tw_cell_rect){all.low.x, all.low.y, all.high.x - all.low.x + 1,
                                           all.high.y - all.low.y + 1});
}

static tw_vec2 offset_of(const tw_map_data *map, int layer) {
    tw_vec2 offset = {0, 0};
    for (; layer >= 0; layer = map->layers[layer].group)
        offset = tw_vec2_add(offset, map->layers[layer].offset);
    return offset;
}

/// Tiled 1.8 frames an infinite isometric map in a way that can cut it. Its corner is taken when
/// that loses no cell.
static tw_rect isometric_frame(const tw_map_data *map, tw_cell_rect cells, tw_rect whole) {
    tw_rect frame = whole;
    frame.x = (float)(cells.x + cells.y) * (float)map->layout.cell_width / 2;
    for (int i = 0; i < map->layer_count; i++) {
        tw_rect filled = tw_layout_bounds(&map->layout, tw_map_cells_extent(map->layers[i].cells));
        if (filled.width > 0 &&
            (filled.x < frame.x || filled.x + filled.width > frame.x + frame.width))
            return whole;
    }
    return frame;
}

static tw_rect grid_of(const tw_map_data *map) {
    const tw_map_layout *layout = &map->layout;
    tw_cell_rect cells = cells_of(map);
    tw_rect grid = tw_layout_bounds(layout, cells);
    if (!layout->is_infinite)
        grid.x = grid.y = 0;
    else if (layout->orientation == TW_ISOMETRIC)
        grid = isometric_frame(map, cells, grid);
    // Tiled rounds down the half of a hexagon that is not its side.
    if (layout->has_even_hexagons)
        *(layout->staggers_x ? &grid.width : &grid.height) -= (float)(layout->hex_side % 2);
    return grid;
}

tw_rect tw_preview_area(const tw_map_data *map) {
    tw_vec2 low = {0, 0}, high = {0, 0};
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind == TW_LAYER_GROUP)
            continue;
        tw_vec2 offset = offset_of(map, i);
        low = tw_xy(tw_min(low.x, tw_floor(offset.x)), tw_min(low.y, tw_floor(offset.y)));
        high = tw_xy(tw_max(high.x, tw_ceil(offset.x)), tw_max(high.y, tw_ceil(offset.y)));
    }
    tw_rect grid = grid_of(map);
    return tw_xywh(tw_floor(grid.x) + low.x, tw_floor(grid.y) + low.y,
                   tw_floor(grid.width) + high.x - low.x, tw_floor(grid.height) + high.y - low.y);
}
