// What it takes for a preview to match Tiled's own picture of a map, pixel for pixel.
#pragma once

#include <tickwork/tiles.h>

/// In whole pixels: the map's grid, widened by its layers' offsets, as in Tiled 1.8's pictures.
tw_rect tw_preview_area(const tw_map_data *map);

/// The blocks of 16 by 16 in which Tiled would keep these cells.
tw_cell_rect tw_blocks_around(tw_cell_rect cells);

/// For an isometric map whose cells have an odd width or height: how far to move a tile layer, so
/// that sampling the nearest texel rounds as Tiled 1.8 does.
tw_vec2 tw_isometric_rounding(const tw_map_data *map, const tw_layer_data *layer);
