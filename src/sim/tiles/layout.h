// The geometry of a map: where its cells are, and where a tile's picture goes in one.
//
// One node grid serves every orientation. The top left corner of the box around each cell lies on a
// node of a rectangular grid. An orthogonal map has a cell at every node; the others have one at
// every second node, like the black squares of a chessboard. Reading the nodes by rows is the order
// in which Tiled draws, and the node grid is what physics collides with.
#pragma once

#include "base/math/cell_range.h"
#include "sim/physics/geometry/geometry.h"
#include <tickwork/tiles/maps.h>

#define TW_ALL_CELLS \
    ((tw_cell_range){{-TW_MAX_CELL, -TW_MAX_CELL}, {TW_MAX_CELL - 1, TW_MAX_CELL - 1}})

/// The part of `cells` that is within `TW_MAX_CELL`.
tw_cell_range tw_cell_range_of(tw_cell_rect cells);

// ---- Squares of cells, in which they are stored ------------------------------------------------

/// Which square of `side` by `side` cells holds `cell`. `side` is a power of two.
static inline tw_cell tw_square_of(tw_cell cell, int side) {
    return (tw_cell){(cell.x < 0 ? cell.x - (side - 1) : cell.x) / side,
                     (cell.y < 0 ? cell.y - (side - 1) : cell.y) / side};
}

/// A cell's index in its square, counted by rows; and the way back.
static inline int tw_index_in_square(tw_cell cell, int side) {
    return (cell.y & (side - 1)) * side + (cell.x & (side - 1));
}

static inline tw_cell tw_cell_in_square(tw_cell square, int index, int side) {
    return (tw_cell){square.x * side + index % side, square.y * side + index / side};
}

// ---- The node grid -----------------------------------------------------------------------------

typedef struct tw_node_grid {
    tw_map_layout layout;
    tw_vec2 pitch; ///< From one node to the next, in pixels.
    tw_vec2 box;   ///< The size of the box around a cell.
} tw_node_grid;

tw_node_grid tw_node_grid_of(const tw_map_layout *layout);

/// The smallest range that holds the nodes of all those cells.
tw_cell_range tw_nodes_of(const tw_node_grid *grid, tw_cell_range cells);

/// The nodes at which a thing that covers `reach`, measured from its node, would touch `area`.
tw_cell_range tw_nodes_reaching(const tw_node_grid *grid, tw_bounds area, tw_bounds reach);

static inline tw_vec2 tw_node_point(const tw_node_grid *grid, tw_cell node) {
    return tw_xy((float)node.x * grid->pitch.x, (float)node.y * grid->pitch.y);
}

/// 1 if that row or column of a staggered map is shifted, and otherwise 0.
static inline int tw_stagger(const tw_map_layout *layout, int index) {
    return (int)((unsigned)index & 1) ^ layout->staggers_even;
}

/// False if no cell is at `node`.
static inline bool tw_cell_of_node(const tw_node_grid *grid, tw_cell node, tw_cell *cell) {
    const tw_map_layout *layout = &grid->layout;
    *cell = node;
    if (layout->orientation == TW_ORTHOGONAL)
        return true;
    if (layout->orientation == TW_ISOMETRIC) {
        int across = node.x - (layout->height - 1);
        *cell = (tw_cell){(node.y + across) / 2, (node.y - across) / 2};
        return (node.y + across) % 2 == 0;
    }
    int doubled = layout->staggers_x ? node.y - tw_stagger(layout, node.x)
                                     : node.x - tw_stagger(layout, node.y);
    *(layout->staggers_x ? &cell->y : &cell->x) = doubled / 2;
    return doubled % 2 == 0;
}

/// A cell's corners, clockwise and in pixels from its node. Returns how many there are.
int tw_cell_outline(const tw_node_grid *grid, tw_vec2 corners[6]);

/// Takes a point from the units of the map's objects to its pixels.
tw_vec2 tw_project_object_point(const tw_map_layout *layout, tw_vec2 point);

// ---- Pictures ----------------------------------------------------------------------------------

/// Where a tile's picture goes: its own top left corner, and its top and left sides.
typedef struct tw_tile_place {
    tw_vec2 corner, across, down;
} tw_tile_place;

/// The size of a tile's picture, as far as the map's files tell. `tile` may be NULL.
tw_vec2 tw_stated_tile_size(const tw_tileset_data *tileset, const tw_tile_data *tile);

/// Places a picture of `size` pixels, flipped as `gid` says, in a box of the size `room`. The
/// result is measured from that box's bottom left corner.
tw_tile_place tw_place_tile(const tw_map_layout *layout, const tw_tileset_data *tileset, tw_gid gid,
                            tw_vec2 size, tw_vec2 room);

/// The same, measured from a cell's node. The box is `own_size`, unless the tileset fills cells.
tw_tile_place tw_place_in_cell(const tw_node_grid *grid, const tw_tileset_data *tileset, tw_gid gid,
                               tw_vec2 size, tw_vec2 own_size);

/// The point that is a `fraction` of the way across and down the picture.
static inline tw_vec2 tw_place_point(const tw_tile_place *place, tw_vec2 fraction) {
    return tw_vec2_add_scaled(tw_vec2_add_scaled(place->corner, place->across, fraction.x),
                              place->down, fraction.y);
}

/// Where an object's entity goes, in the map's pixels, and the size of the box around it.
typedef struct tw_object_box {
    tw_vec2 center, size;
} tw_object_box;
tw_object_box tw_object_box_of(const tw_map_data *map, const tw_object_data *object);
