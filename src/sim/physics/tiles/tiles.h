// Reads a tile grid's cells as shapes, whether the grid keeps them itself or a map does.
#pragma once

#include "base/math/cell_range.h"
#include "sim/physics/geometry/geometry.h"
#include <tickwork/physics/tiles.h>

/// On the children that hold a grid's outline, which queries pass over for the cells themselves.
typedef struct tw_tile_patch {
    int x, y; ///< Counted in patches.
    bool is_one_way;
    uint64_t digest; ///< Of the cells that it was made from.
} tw_tile_patch;
TW_DECLARE_(tw_tile_patch);

/// A convex part of what is in a cell. It is clockwise, and in fractions of the cell.
typedef struct tw_tile_piece {
    int count;
    tw_vec2 points[TW_MAX_CORNERS];
    bool is_one_way;
} tw_tile_piece;

enum {
    TW_MAX_CELL_PIECES = 24
};

typedef struct tw_tile_pieces {
    int count;
    tw_tile_piece items[TW_MAX_CELL_PIECES];
} tw_tile_pieces;

/// How a layer above, such as maps, shows physics its cells.
typedef struct tw_tile_reader {
    /// Returns the `opened` of the two below, in scratch memory, and the range around all that is
    /// not empty. NULL if there is nothing.
    void *(*open)(const tw_world *world, tw_entity grid, tw_cell_range *filled);
    /// Adds what is in one cell to `pieces`.
    void (*read)(void *opened, int x, int y, tw_tile_pieces *pieces);
    /// Changes whenever what is in the range does.
    uint64_t (*digest)(void *opened, tw_cell_range range);
} tw_tile_reader;
#define TW_TILE_READER(name, ...) TW_NAME_("tile reader", tw_tile_reader, name, __VA_ARGS__)

/// Beside a `tw_tile_grid`, it names the reader that stands in for the grid's own cells.
typedef struct tw_tile_source {
    uint64_t reader;
} tw_tile_source;
TW_DECLARE_(tw_tile_source);

/// A grid, ready to be read. It is good until game code runs.
typedef struct tw_tile_view {
    const tw_tile_grid *grid;
    tw_cell_range filled;
    tw_pose pose;
    const uint8_t *cells; ///< Of the grid itself, unless there is a reader.
    const tw_tile_reader *reader;
    void *opened;
} tw_tile_view;

/// The view has no cells if the grid is disabled, or its size or place makes no sense. A bad size
/// is logged once.
tw_tile_view tw_tile_view_of(const tw_world *world, tw_entity entity, const tw_tile_grid *grid);

/// The kind of tile in one of the grid's own cells.
static inline tw_tile tw_tile_in(const tw_tile_view *view, int x, int y) {
    int width = view->filled.high.x + 1;
    return x >= 0 && y >= 0 && x < width && y <= view->filled.high.y
               ? (tw_tile)view->cells[(size_t)y * (size_t)width + (size_t)x]
               : TW_TILE_EMPTY;
}

void tw_read_tile(const tw_tile_view *view, int x, int y, tw_tile_pieces *pieces);

/// `bounds` of the world in the grid's own space, and the cells that those bounds touch.
tw_bounds tw_tile_bounds(const tw_tile_view *view, tw_bounds bounds);
tw_cell_range tw_tiles_under(const tw_tile_view *view, tw_bounds own_bounds);

/// A piece of a cell, in the grid's space.
tw_convex tw_tile_part(const tw_tile_view *view, int x, int y, const tw_tile_piece *piece);

/// The outline of a range of cells, solid or one-way, as a `TW_SHAPE_EDGES`; or `TW_SHAPE_NONE`.
tw_shape tw_tile_outline(const tw_tile_view *view, tw_cell_range range, bool is_one_way);

/// What stands for the grid in a collision, with no shape.
tw_collider tw_tile_collider(const tw_tile_grid *grid, bool is_one_way);

/// The hooks of `tw_tile_grid`, from patches.c.
void tw_give_grid_a_body(tw_world *world, tw_entity entity);
void tw_remove_patches(tw_world *world, tw_entity entity);
void tw_patch_grids(tw_world *world);
