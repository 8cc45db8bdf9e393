// Where cells and the pictures in them are.
//
// In every orientation, the top left corners of the cells' boxes lie on a rectangular grid: all
// of its nodes if the map is orthogonal, and otherwise half, as on a chessboard. Reading the nodes
// by rows is the order in which Tiled draws, and the grid is the grid that physics sees.
#pragma once

#include "sim/physics/geometry/geometry.h"
#include <tickwork/tiles/maps.h>

typedef struct tw_node_grid {
    tw_map_layout layout;
    tw_vec2 pitch; ///< From one node to the next.
    tw_vec2 box;   ///< The size of a cell.
} tw_node_grid;

/// Nodes or cells from `low` to `high`, both included. It may be empty.
typedef struct tw_cell_range {
    tw_cell low, high;
} tw_cell_range;

#define TW_NO_CELLS ((tw_cell_range){{0, 0}, {-1, -1}})

static inline bool tw_cell_range_is_empty(tw_cell_range span) {
    return span.low.x > span.high.x || span.low.y > span.high.y;
}

static inline bool tw_cell_range_contains(tw_cell_range span, tw_cell cell) {
    return cell.x >= span.low.x && cell.x <= span.high.x && cell.y >= span.low.y &&
           cell.y <= span.high.y;
}

static inline int64_t tw_cell_range_count(tw_cell_range span) {
    return tw_cell_range_is_empty(span)
               ? 0
               : (int64_t)(span.high.x - span.low.x + 1) * (span.high.y - span.low.y + 1);
}

tw_cell_range tw_cell_range_union(tw_cell_range a, tw_cell_range b);
tw_cell_range tw_cell_range_overlap(tw_cell_range a, tw_cell_range b);

/// Only the part that is within `TW_MAX_CELL`.
tw_cell_range tw_cell_range_of(tw_cell_rect cells);

tw_node_grid tw_node_grid_of(const tw_map_layout *layout);

/// The nodes around those of a block of cells.
tw_cell_range tw_nodes_of(const tw_node_grid *grid, tw_cell_range cells);

/// The nodes from which something that covers `reach` would overlap or touch `area`.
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

/// A cell's corners, clockwise and from its node. Returns how many there are.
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

/// For a picture of `size` that is drawn into `room`, from the room's bottom left corner.
tw_tile_place tw_place_tile(const tw_map_layout *layout, const tw_tileset_data *tileset, tw_gid gid,
                            tw_vec2 size, tw_vec2 room);

/// The same from a cell's node, where the room is `own_size` unless the tileset fills cells.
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
