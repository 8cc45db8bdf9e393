/// A terrain says what each cell of a grid costs to enter: from 1 to 255, or `TW_WALL`. Routes,
/// flows and vision all read one. It is a copy in scratch memory, which lasts until the step or the
/// picture ends, so change it freely: mark where others stand, or where the doors are shut.
///
///     static int cost_on_foot(const Tile *tile) { return tile->is_rock ? TW_WALL : 1; }
///     TW_TERRAIN(on_foot, Tiles, cost_on_foot);
///
///     tw_terrain ground = on_foot(level->tiles);
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

enum {
    TW_WALL = 0,
    TW_MAX_TERRAIN_CELLS = 1 << 24,
};

typedef struct tw_slant_ {
    tw_vec2 across, down;
} tw_slant_;

typedef struct tw_terrain {
    tw_cell_rect cells; ///< What it covers, which must not be changed. All around is wall.
    tw_vec2 origin;     ///< Where the top left corner of cell (0, 0) is in the world.
    tw_vec2 cell_size;  ///< In pixels. Default: {16, 16}.
    uint8_t *costs_;
    tw_slant_ slant_;
} tw_terrain;

/// Every cell costs 1. More than `TW_MAX_TERRAIN_CELLS`, or a cell past 2^30, is logged once and
/// gives an empty terrain.
tw_terrain tw_terrain_make(tw_cell_rect cells);

/// Defines `tw_terrain name(Grid grid)` for a `TW_GRID`, from `int cost(const Cell *)`.
#define TW_TERRAIN(name, Grid, cost)                                                \
    TW_INLINE_ tw_terrain name(Grid grid) {                                         \
        tw_terrain terrain = tw_terrain_make(Grid##_bounds(grid));                  \
        const Grid##Item *items = Grid##_data(grid);                                \
        uint8_t *costs_ = terrain.costs_; /* A store could change it. */            \
        for (int i = 0, n = terrain.cells.width * terrain.cells.height; i < n; i++) \
            costs_[i] = tw_cost_byte_(cost(&items[i]));                             \
        return terrain;                                                             \
    }                                                                               \
    struct tw_semicolon_

/// The terrain of a map, of one of its layers, or of an entity with a `tw_tile_grid`. A tile that
/// blocks at all is a wall; any other costs its int property `cost`, or 1. A cell has the worst of
/// the layers that lie over it, and on an isometric map, of that cell of each layer. A staggered or
/// hexagonal map, or any other entity, is logged once and gives an empty terrain.
tw_terrain tw_terrain_of(const tw_world *world, tw_entity map_or_grid);

/// Outside the terrain a cell is a wall, and setting it does nothing. A cost is brought into range.
int tw_cost(tw_terrain terrain, tw_cell cell);
void tw_set_cost(tw_terrain terrain, tw_cell cell, int cost);

/// Between cells and the world, by `origin` and `cell_size`, and by the way that its map is turned
/// or slanted.
tw_cell tw_terrain_cell_at(tw_terrain terrain, tw_vec2 point);
tw_vec2 tw_terrain_center(tw_terrain terrain, tw_cell cell);

/// How routes and flows may move. A move costs what the cell that it enters does.
typedef struct tw_moves {
    bool four_ways; ///< No diagonals.
    /// A diagonal move may pass a wall on either side. By default both sides must be open.
    bool cuts_corners;
    /// What a diagonal move's cost is multiplied by: from 1 to 2, in hundredths. Default: 1.41.
    float diagonal;
    /// Nothing dearer than this is looked at. The default, and the most, is ten million.
    float limit;
} tw_moves;
#define tw_moves_DEFAULTS (.diagonal = 1.41f, .limit = 1e7f)

/// Whether a route could go from `from` to its neighbour `to` in one move, for a player's own
/// moves. After those, it takes any fields of `tw_moves`.
#define tw_can_move(...) TW_MOVES_3_(tw_can_move_with, __VA_ARGS__, )
bool tw_can_move_with(tw_terrain terrain, tw_cell from, tw_cell to, tw_moves moves);

// ---- Plumbing ----------------------------------------------------------------------------------

#define TW_MOVES_3_(function, a, b, c, ...) function(a, b, c, TW_MAKE(tw_moves, __VA_ARGS__))
#define TW_MOVES_4_(function, a, b, c, d, ...) function(a, b, c, d, TW_MAKE(tw_moves, __VA_ARGS__))

static inline uint8_t tw_cost_byte_(int cost) {
    return (uint8_t)(cost < TW_WALL ? TW_WALL : cost > UINT8_MAX ? UINT8_MAX : cost);
}

TW_END_C
