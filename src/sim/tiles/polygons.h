// Cutting polygons into the convex pieces that physics takes.
#pragma once

#include "base/memory.h"
#include "sim/physics/tiles/tiles.h"

typedef TW_ARRAY(tw_tile_piece) tw_piece_list;

/// Adds clockwise pieces that cover a polygon, which may be concave and go either way. One that
/// crosses itself is covered only in part. `corners` is overwritten.
void tw_split_polygon(tw_vec2 *corners, int count, bool is_one_way, tw_piece_list *pieces);

/// Adds the part of `piece` that is between {0, 0} and `size`, in fractions of that size. Returns
/// false if there was no room for it.
bool tw_clip_piece(const tw_tile_piece *piece, tw_vec2 size, tw_tile_pieces *pieces);
