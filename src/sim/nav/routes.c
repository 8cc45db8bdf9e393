// Routes from one cell to another, by A* with the octile distance as its estimate.
#include "sim/nav/search.h"

#include <stdlib.h>
#include <string.h>

/// A cell's mark holds the direction that it was entered by, and these flags.
enum {
    DIRECTION = TW_DIRECTIONS - 1,
    QUEUED = 8,
    DONE = 16,
};

/// Marks are cleared this many at a time, so that a short route costs little on a large terrain.
enum {
    PAGE = 1024
};

typedef struct finder {
    tw_search search;
    tw_move_rules rules;
    tw_cell goal;
    uint8_t *marks; ///< Unset until their page is used.
    bool *is_page_used;
    int *spent; ///< The cost of reaching each cell. Unset until the cell has a mark.
} finder;

static uint64_t squared_distance(tw_cell a, tw_cell b) {
    int64_t across = (int64_t)a.x - b.x, down = (int64_t)a.y - b.y;
    return (uint64_t)(across * across + down * down);
}

/// The cost that is left if every cell costs 1, which is never an overestimate.
static uint64_t estimate(const finder *find, tw_cell cell) {
    uint64_t across = (uint64_t)abs(cell.x - find->goal.x);
    uint64_t down = (uint64_t)abs(cell.y - find->goal.y);
    uint64_t diagonals = across < down ? across : down;
    return diagonals * (uint64_t)find->rules.diagonal +
           (across + down - 2 * diagonals) * TW_STRAIGHT_COST;
}

static void relax(finder *find, tw_cell cell, int dir, int spent) {
    int index = tw_cell_index(&find->rules, cell);
    if (!find->is_page_used[index / PAGE]) {
        find->is_page_used[index / PAGE] = true;
        memset(&find->marks[index - index % PAGE], 0, PAGE);
    }
    if (spent > find->rules.limit || (find->marks[index] != 0 && spent >= find->spent[index]))
        return;
    find->marks[index] = (uint8_t)(QUEUED | dir);
    find->spent[index] = spent;
    // Among equals, the nearest as the crow flies goes first: that looks at the fewest cells, and
    // keeps a route from wandering where diagonals are cheap.
    const uint64_t most = (1 << 28) - 1;
    uint64_t nearness = squared_distance(cell, find->goal);
    uint64_t total = (uint64_t)spent + estimate(find, cell);
    tw_search_push(&find->search, total << 28 | (nearness < most ? nearness : most), index);
}

/// Returns the goal, or the nearest cell to it.
static tw_cell search_from(finder *find, tw_cell start) {
    const tw_move_rules *rules = &find->rules;
    tw_cell nearest = start;
    relax(find, start, 0, 0);
    for (int index; (index = tw_search_pop(&find->search)) >= 0;) {
        if (find->marks[index] & DONE)
            continue;
        find->marks[index] |= DONE;
        tw_cell cell = {index % rules->width, index / rules->width};
        uint64_t left = squared_distance(cell, find->goal);
        uint64_t least = squared_distance(nearest, find->goal);
        if (left < least ||
            (left == least && find->spent[index] < find->spent[tw_cell_index(rules, nearest)]))
            nearest = cell;
        if (left == 0)
            break;
        unsigned open = tw_open_directions(rules, cell);
        for (int dir = 0; dir < TW_DIRECTIONS; dir++) {
            if (!(open >> dir & 1))
                continue;
            tw_cell next = tw_cell_add(cell, tw_directions[dir]);
            int cost = rules->costs[tw_cell_index(rules, next)] * tw_move_cost(rules, dir);
            relax(find, next, dir, find->spent[index] + cost);
        }
    }
    return nearest;
}

static tw_cell cell_before(const finder *find, tw_cell cell) {
    return tw_cell_sub(cell,
                       tw_directions[find->marks[tw_cell_index(&find->rules, cell)] & DIRECTION]);
}

/// A coordinate counted from `first`, and brought near enough that no sum overflows.
static int within_reach(int place, int first, int count) {
    const int64_t margin = 1 << 20, offset = (int64_t)place - first;
    return (int)(offset < -margin ? -margin : offset > count + margin ? count + margin : offset);
}

tw_route tw_find_route_with(tw_terrain terrain, tw_cell from, tw_cell to, tw_moves moves) {
    tw_cell_rect all = terrain.cells;
    finder find = {
        .rules = tw_move_rules_of(terrain, moves),
        .goal = {within_reach(to.x, all.x, all.width), within_reach(to.y, all.y, all.height)},
    };
    if (!tw_cell_rect_contains(all, from) ||
        !tw_search_begin(&find.search, "tw_find_route", TW_IN_ANY))
        return (tw_route){0};
    int count = all.width * all.height;
    find.is_page_used = tw_search_alloc(&find.search, count / PAGE + 1, sizeof(bool));
    find.marks = tw_arena_alloc(find.search.arena, (size_t)count + PAGE);
    find.spent = tw_arena_alloc(find.search.arena, (size_t)count * sizeof *find.spent);

    tw_cell start = tw_cell_sub(from, tw_first_cell(terrain));
    tw_cell end = search_from(&find, start);
    tw_route route = {
        .cost = (float)find.spent[tw_cell_index(&find.rules, end)] / TW_STRAIGHT_COST,
        .arrives = tw_same_cell(end, find.goal),
    };
    for (tw_cell cell = end; !tw_same_cell(cell, start); cell = cell_before(&find, cell))
        route.count++;
    tw_cell *cells = tw_search_alloc(&find.search, route.count, sizeof *cells);
    for (int i = route.count - 1; i >= 0; i--, end = cell_before(&find, end))
        cells[i] = tw_cell_add(end, tw_first_cell(terrain));
    route.cells = tw_search_end(&find.search, cells, (size_t)route.count * sizeof *cells);
    return route;
}
