// A block of cells by its two corners, which is easier to join and clip than a `tw_cell_rect`.
#pragma once

#include "base/math/integers.h"
#include <tickwork/base/cells.h>

/// The cells from `low` to `high`, both included. It may be empty.
typedef struct tw_cell_range {
    tw_cell low, high;
} tw_cell_range;

#define TW_NO_CELLS ((tw_cell_range){{0, 0}, {-1, -1}})

static inline bool tw_cell_range_is_empty(tw_cell_range range) {
    return range.low.x > range.high.x || range.low.y > range.high.y;
}

static inline bool tw_cell_range_contains(tw_cell_range range, tw_cell cell) {
    return cell.x >= range.low.x && cell.x <= range.high.x && cell.y >= range.low.y &&
           cell.y <= range.high.y;
}

/// The smallest range around both.
static inline tw_cell_range tw_cell_range_union(tw_cell_range a, tw_cell_range b) {
    if (tw_cell_range_is_empty(a) || tw_cell_range_is_empty(b))
        return tw_cell_range_is_empty(a) ? b : a;
    return (tw_cell_range){{tw_lesser(a.low.x, b.low.x), tw_lesser(a.low.y, b.low.y)},
                           {tw_greater(a.high.x, b.high.x), tw_greater(a.high.y, b.high.y)}};
}

static inline tw_cell_range tw_cell_range_overlap(tw_cell_range a, tw_cell_range b) {
    return (tw_cell_range){{tw_greater(a.low.x, b.low.x), tw_greater(a.low.y, b.low.y)},
                           {tw_lesser(a.high.x, b.high.x), tw_lesser(a.high.y, b.high.y)}};
}

/// All zeros if the range is empty.
static inline tw_cell_rect tw_cell_rect_of(tw_cell_range range) {
    if (tw_cell_range_is_empty(range))
        return (tw_cell_rect){0};
    tw_cell last = tw_cell_sub(range.high, range.low);
    return (tw_cell_rect){range.low.x, range.low.y, last.x + 1, last.y + 1};
}

static inline int64_t tw_cell_range_count(tw_cell_range range) {
    tw_cell_rect rect = tw_cell_rect_of(range);
    return (int64_t)rect.width * rect.height;
}
