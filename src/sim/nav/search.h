// What routes and flows share: the rules of a move, and a queue of the cheapest cells.
#pragma once

#include "base/context.h"
#include <tickwork/tiles.h>

enum {
    TW_STRAIGHT_COST = 100, ///< Costs are summed in hundredths, which is exact.
    TW_WAYS = 8,
};

/// The straight ways come first. `way ^ 1` is the opposite one.
static const tw_cell tw_ways[TW_WAYS] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                         {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

/// Here and in all of a search, cells count from the terrain's top left one.
typedef struct tw_move_rules {
    const uint8_t *costs;
    int width, height;
    int way_count, diagonal, limit;
    bool cuts_corners;
} tw_move_rules;

tw_move_rules tw_move_rules_of(tw_terrain terrain, tw_moves moves);

static inline tw_cell tw_first_cell(tw_terrain terrain) {
    return tw_cell_xy(terrain.cells.x, terrain.cells.y);
}

/// A slant says where a pixel along each axis of a terrain leads in the world. All zeros is none.
static inline bool tw_has_slant(tw_slant_ slant) {
    return tw_cross(slant.across, slant.down) != 0;
}

static inline tw_vec2 tw_slanted(tw_slant_ slant, tw_vec2 offset) {
    return tw_has_slant(slant)
               ? tw_vec2_add_scaled(tw_vec2_scale(slant.across, offset.x), slant.down, offset.y)
               : offset;
}

static inline tw_vec2 tw_unslanted(tw_slant_ slant, tw_vec2 offset) {
    float area = tw_cross(slant.across, slant.down);
    return area != 0
               ? tw_xy(tw_cross(offset, slant.down) / area, tw_cross(slant.across, offset) / area)
               : offset;
}

static inline int tw_cell_index(const tw_move_rules *rules, tw_cell cell) {
    return cell.y * rules->width + cell.x;
}

static inline bool tw_is_open(const tw_move_rules *rules, tw_cell cell) {
    return (unsigned)cell.x < (unsigned)rules->width &&
           (unsigned)cell.y < (unsigned)rules->height &&
           rules->costs[tw_cell_index(rules, cell)] != TW_WALL;
}

/// A bit for each way that leads from `cell` to an open one.
static inline unsigned tw_open_ways(const tw_move_rules *rules, tw_cell cell) {
    // For each diagonal, the two straight ways beside it.
    static const unsigned sides[TW_WAYS] = {0, 0, 0, 0, 1 | 4, 2 | 8, 1 | 8, 2 | 4};
    unsigned open = 0;
    for (int way = 0; way < rules->way_count; way++)
        if ((rules->cuts_corners || (open & sides[way]) == sides[way]) &&
            tw_is_open(rules, tw_cell_add(cell, tw_ways[way])))
            open |= 1u << way;
    return open;
}

static inline int tw_way_cost(const tw_move_rules *rules, int way) {
    return way < 4 ? TW_STRAIGHT_COST : rules->diagonal;
}

/// A search borrows the end of the scratch arena and gives it back, so that a thousand searches in
/// a step take the memory of one.
typedef struct tw_frontier {
    tw_arena *arena;
    tw_arena before;
    struct tw_queued *queue;
    int count, capacity;
} tw_frontier;

/// False if no game is running, which is logged as `function`'s mistake.
bool tw_frontier_begin(tw_frontier *search, const char *function, unsigned allowed);

/// Zeroed, and good until the search ends.
void *tw_frontier_memory(tw_frontier *search, int count, size_t item_size);

/// Returns a copy in scratch memory of `size` bytes, which may be the search's own.
void *tw_frontier_end(tw_frontier *search, const void *result, size_t size);

/// Indices come out by their lowest key, and then by the lowest index. -1 if there are none.
void tw_frontier_push(tw_frontier *search, uint64_t key, int index);
int tw_frontier_pop(tw_frontier *search);
