#include "sim/nav/search.h"

#include <string.h>

tw_move_rules tw_move_rules_of(tw_terrain terrain, tw_moves moves) {
    const tw_moves usual = TW_MAKE(tw_moves, .four_ways = false);
    if (!(moves.diagonal >= 1 && moves.diagonal <= 2)) {
        tw_mistake("tiles", "the cost of a diagonal move must be from 1 to 2");
        moves.diagonal = usual.diagonal;
    }
    float limit = moves.limit >= 0 ? tw_min(moves.limit, usual.limit) : 0;
    return (tw_move_rules){
        .costs = terrain.costs_,
        .width = terrain.cells.width,
        .height = terrain.cells.height,
        .way_count = moves.four_ways ? 4 : TW_WAYS,
        .diagonal = moves.four_ways ? 2 * TW_STRAIGHT_COST
                                    : (int)tw_round(moves.diagonal * TW_STRAIGHT_COST),
        .limit = (int)tw_round(limit * TW_STRAIGHT_COST),
        .cuts_corners = moves.cuts_corners,
    };
}

bool tw_can_move_with(tw_terrain terrain, tw_cell from, tw_cell to, tw_moves moves) {
    if (!tw_cell_rect_contains(terrain.cells, from) || !tw_cell_rect_contains(terrain.cells, to))
        return false;
    tw_move_rules rules = tw_move_rules_of(terrain, moves);
    unsigned open = tw_open_ways(&rules, tw_cell_sub(from, tw_first_cell(terrain)));
    for (int way = 0; way < TW_WAYS; way++)
        if (tw_same_cell(tw_cell_add(from, tw_ways[way]), to))
            return open >> way & 1;
    return false;
}

// ---- Memory ------------------------------------------------------------------------------------

bool tw_frontier_begin(tw_frontier *search, const char *function, unsigned allowed) {
    tw_context *context = tw_context_for(function, allowed);
    if (context)
        *search = (tw_frontier){.arena = &context->scratch, .before = context->scratch};
    return context != NULL;
}

void *tw_frontier_memory(tw_frontier *search, int count, size_t item_size) {
    size_t size = (size_t)count * item_size;
    return memset(tw_arena_alloc(search->arena, size), 0, size);
}

void *tw_frontier_end(tw_frontier *search, const void *result, size_t size) {
    // A block that was added meanwhile holds nothing but the search's own.
    search->arena->used = search->arena->block == search->before.block ? search->before.used : 0;
    return size > 0 ? memmove(tw_arena_alloc(search->arena, size), result, size) : NULL;
}

// ---- The queue, a binary heap ------------------------------------------------------------------

typedef struct tw_queued {
    uint64_t key;
    int index;
} tw_queued;

static bool comes_before(tw_queued a, tw_queued b) {
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

static void raise_into(tw_queued *queue, int hole, tw_queued entry) {
    for (; hole > 0 && comes_before(entry, queue[(hole - 1) / 2]); hole = (hole - 1) / 2)
        queue[hole] = queue[(hole - 1) / 2];
    queue[hole] = entry;
}

void tw_frontier_push(tw_frontier *search, uint64_t key, int index) {
    if (search->count == search->capacity) {
        search->capacity = search->capacity > 0 ? 2 * search->capacity : 256;
        tw_queued *more = tw_arena_alloc(search->arena, (size_t)search->capacity * sizeof *more);
        if (search->count > 0)
            memcpy(more, search->queue, (size_t)search->count * sizeof *more);
        search->queue = more;
    }
    raise_into(search->queue, search->count++, (tw_queued){key, index});
}

int tw_frontier_pop(tw_frontier *search) {
    if (search->count == 0)
        return -1;
    tw_queued *queue = search->queue;
    int first = queue[0].index, count = --search->count, hole = 0;
    // The last entry mostly belongs at the bottom, so the hole sinks all the way before it is
    // tried.
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(queue[child + 1], queue[child]);
        queue[hole] = queue[child];
        hole = child;
    }
    raise_into(queue, hole, queue[count]);
    return first;
}
