// Where Tiled 1.8 puts the pixels of an isometric map whose cells have an odd width or height.
#pragma once

#include <tickwork/tiles.h>

/// How far to move a tile layer, so that sampling the nearest texel rounds as Tiled does.
tw_vec2 tw_isometric_rounding(const tw_map_data *map, const tw_layer_data *layer);
