// The part of a map that a preview shows.
#pragma once

#include <tickwork/tiles/maps.h>

/// In whole pixels: the map's grid, widened by its layers' offsets, as in Tiled 1.8's pictures.
tw_rect tw_preview_area(const tw_map_data *map);

/// The blocks of 16 by 16 in which Tiled would keep these cells.
tw_cell_rect tw_blocks_around(tw_cell_rect cells);
