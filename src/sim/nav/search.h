// What routes, flow fields and vision share: the rules of a move on a terrain, and the memory and
// priority queue of one search.
#pragma once

#include "base/context.h"
#include <assert.h>
#include <tickwork/tiles.h>

enum {
    TW_STRAIGHT_COST = 100, ///< Costs are summed in hundredths, which is exact.
    TW_DIRECTIONS = 8,
};

/// The straight directions come first. `dir ^ 1` is the opposite one.
static const tw_cell tw_directions[TW_DIRECTIONS] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                                     {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

/// A `tw_moves` on one terrain, with its costs in hundredths. Here and throughout a search, cells
/// count from the terrain's top left one.
typedef struct tw_move_rules {
    const uint8_t *costs;
    int width, height;
    int direction_count, diagonal, limit;
    bool cuts_corners;
} tw_move_rules;

/// A diagonal cost that is out of range is logged once, and the default is used.
tw_move_rules tw_move_rules_of(tw_terrain terrain, tw_moves moves);

static inline tw_cell tw_first_cell(tw_terrain terrain) {
    return tw_cell_xy(terrain.cells.x, terrain.cells.y);
}

/// Takes an offset from a terrain's axes to the world's, and back. They differ if its map is turned
/// or isometric. A slant of all zeros changes nothing.
static inline tw_vec2 tw_slanted(tw_slant_ slant, tw_vec2 offset) {
    return tw_cross(slant.across, slant.down) != 0
               ? tw_vec2_add_scaled(tw_vec2_scale(slant.across, offset.x), slant.down, offset.y)
               : offset;
}

static inline tw_vec2 tw_unslanted(tw_slant_ slant, tw_vec2 offset) {
    float area = tw_cross(slant.across, slant.down);
    return area != 0
               ? tw_xy(tw_cross(offset, slant.down) / area, tw_cross(slant.across, offset) / area)
               : offset;
}

static inline bool tw_is_on_terrain(const tw_move_rules *rules, tw_cell cell) {
    return (unsigned)cell.x < (unsigned)rules->width && (unsigned)cell.y < (unsigned)rules->height;
}

static inline int tw_cell_index(const tw_move_rules *rules, tw_cell cell) {
    assert(tw_is_on_terrain(rules, cell));
    return cell.y * rules->width + cell.x;
}

static inline bool tw_is_open(const tw_move_rules *rules, tw_cell cell) {
    return tw_is_on_terrain(rules, cell) && rules->costs[tw_cell_index(rules, cell)] != TW_WALL;
}

/// A bit for each direction that leads from `cell` to an open one.
static inline unsigned tw_open_directions(const tw_move_rules *rules, tw_cell cell) {
    // For each diagonal, the two straight directions beside it.
    static const unsigned sides[TW_DIRECTIONS] = {0, 0, 0, 0, 1 | 4, 2 | 8, 1 | 8, 2 | 4};
    unsigned open = 0;
    for (int dir = 0; dir < rules->direction_count; dir++)
        if ((rules->cuts_corners || (open & sides[dir]) == sides[dir]) &&
            tw_is_open(rules, tw_cell_add(cell, tw_directions[dir])))
            open |= 1u << dir;
    return open;
}

static inline int tw_move_cost(const tw_move_rules *rules, int dir) {
    return dir < 4 ? TW_STRAIGHT_COST : rules->diagonal;
}

/// A search borrows the end of the scratch arena and gives it back, so that a thousand searches in
/// a step take the memory of one.
typedef struct tw_search {
    tw_arena *arena;
    tw_arena before;
    struct tw_queue_entry *queue;
    int count, capacity;
} tw_search;

/// False if no game is running, which is logged as `function`'s mistake.
bool tw_search_begin(tw_search *search, const char *function, unsigned allowed);

/// Zeroed memory, which lasts until the search ends.
void *tw_search_alloc(tw_search *search, int count, size_t item_size);

/// Gives back the search's memory, and returns a copy of `result`, which may be in that memory.
/// The copy is in scratch memory, or NULL if `size` is 0.
void *tw_search_end(tw_search *search, const void *result, size_t size);

/// Popping gives the index with the lowest key, or the lowest index of those; -1 if none is left.
void tw_search_push(tw_search *search, uint64_t key, int index);
int tw_search_pop(tw_search *search);
