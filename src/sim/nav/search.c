// The rules of a move, and a search's memory and priority queue.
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
        .direction_count = moves.four_ways ? 4 : TW_DIRECTIONS,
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
    unsigned open = tw_open_directions(&rules, tw_cell_sub(from, tw_first_cell(terrain)));
    for (int dir = 0; dir < TW_DIRECTIONS; dir++)
        if (tw_same_cell(tw_cell_add(from, tw_directions[dir]), to))
            return open >> dir & 1;
    return false;
}

bool tw_search_begin(tw_search *search, const char *function, unsigned allowed) {
    tw_context *context = tw_context_for(function, allowed);
    if (context)
        *search = (tw_search){.arena = &context->scratch, .before = context->scratch};
    return context != NULL;
}

void *tw_search_alloc(tw_search *search, int count, size_t item_size) {
    size_t size = (size_t)count * item_size;
    return memset(tw_arena_alloc(search->arena, size), 0, size);
}

void *tw_search_end(tw_search *search, const void *result, size_t size) {
    // A block that was added meanwhile holds nothing but the search's own.
    search->arena->used = search->arena->block == search->before.block ? search->before.used : 0;
    return size > 0 ? memmove(tw_arena_alloc(search->arena, size), result, size) : NULL;
}

/// The queue is a binary heap of these.
typedef struct tw_queue_entry {
    uint64_t key;
    int index;
} tw_queue_entry;

static bool comes_before(tw_queue_entry a, tw_queue_entry b) {
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

static void sift_up(tw_queue_entry *queue, int hole, tw_queue_entry entry) {
    for (; hole > 0 && comes_before(entry, queue[(hole - 1) / 2]); hole = (hole - 1) / 2)
        queue[hole] = queue[(hole - 1) / 2];
    queue[hole] = entry;
}

void tw_search_push(tw_search *search, uint64_t key, int index) {
    assert(index >= 0 && search->count <= search->capacity);
    if (search->count == search->capacity) {
        search->capacity = search->capacity > 0 ? 2 * search->capacity : 256;
        tw_queue_entry *more =
            tw_arena_alloc(search->arena, (size_t)search->capacity * sizeof *more);
        if (search->count > 0)
            memcpy(more, search->queue, (size_t)search->count * sizeof *more);
        search->queue = more;
    }
    sift_up(search->queue, search->count++, (tw_queue_entry){key, index});
}

int tw_search_pop(tw_search *search) {
    if (search->count == 0)
        return -1;
    tw_queue_entry *queue = search->queue;
    const tw_queue_entry first = queue[0];
    int count = --search->count, hole = 0;
    // The last entry mostly belongs at the bottom, so the hole sinks there before it is filled.
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(queue[child + 1], queue[child]);
        queue[hole] = queue[child];
        hole = child;
    }
    sift_up(queue, hole, queue[count]);
    assert(count == 0 || !comes_before(queue[0], first));
    return first.index;
}
