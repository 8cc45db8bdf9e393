// Symmetric shadowcasting, as Albert Ford describes it. Each quarter around the eye is read a row
// at a time, going outward, within a wedge that walls narrow and split. An open cell is seen if its
// middle is in the wedge, and a wall if any of it is. Slopes are exact fractions.
#include "sim/nav/search.h"

#include "base/math/integers.h"
#include <stdlib.h>

/// Columns for each row. `rows` is above zero.
typedef struct slope {
    int64_t columns, rows;
} slope;

typedef struct wedge {
    slope left, right;
} wedge;

typedef struct look {
    tw_terrain terrain;
    tw_cell eye, outward; ///< `outward` is one of the four straight ways.
    int depth;            ///< The last row.
    tw_cell_rect kept;    ///< The cells to note, by rows in `seen`.
    bool *seen;
} look;

static const wedge quarter = {{-1, 1}, {1, 1}};

static slope left_edge(int column, int row) {
    return (slope){2 * (int64_t)column - 1, 2 * (int64_t)row};
}

static bool is_left_of(slope a, slope b) {
    return a.columns * b.rows < b.columns * a.rows;
}

/// The column that a slope crosses the middle of a row in; at an edge, the one on the right.
static int column_at(slope line, int row) {
    int64_t twice = 2 * line.columns * row + line.rows, whole = twice / (2 * line.rows);
    return (int)(whole - (twice % (2 * line.rows) < 0));
}

static tw_cell cell_at(const look *at, int column, int row) {
    return tw_cell_xy(at->eye.x + at->outward.x * row + at->outward.y * column,
                      at->eye.y + at->outward.y * row + at->outward.x * column);
}

static void note(const look *at, tw_cell cell) {
    if (tw_cell_rect_contains(at->kept, cell))
        at->seen[(cell.y - at->kept.y) * at->kept.width + (cell.x - at->kept.x)] = true;
}

static void scan(const look *at, wedge lit, int row);

/// Narrows the wedge to the last gap in the row and scans behind the others, so that only a split
/// takes more of the stack. False if there is no gap.
static bool scan_row(const look *at, wedge *lit, int row) {
    const wedge whole = *lit;
    int first = column_at(whole.left, row);
    int last = -column_at((slope){-whole.right.columns, whole.right.rows}, row);
    bool has_gap = false, was_open = false;
    for (int column = first; column <= last; column++) {
        tw_cell cell = cell_at(at, column, row);
        bool is_open = tw_cost(at->terrain, cell) != TW_WALL;
        slope middle = {column, row};
        if (!is_open || !(is_left_of(middle, whole.left) || is_left_of(whole.right, middle)))
            note(at, cell);
        if (is_open && !was_open) {
            if (has_gap)
                scan(at, *lit, row + 1);
            *lit = (wedge){column > first ? left_edge(column, row) : whole.left, whole.right};
            has_gap = true;
        } else if (!is_open && was_open) {
            lit->right = left_edge(column, row);
        }
        was_open = is_open;
    }
    return has_gap;
}

static void scan(const look *at, wedge lit, int row) {
    while (row <= at->depth && scan_row(at, &lit, row))
        row++;
}

tw_vision tw_field_of_view(tw_terrain terrain, tw_cell eye, int radius) {
    tw_cell_rect all = terrain.cells;
    tw_frontier search;
    if (radius < 0 || !tw_cell_rect_contains(all, eye) ||
        !tw_frontier_begin(&search, __func__, TW_IN_ANY))
        return (tw_vision){0};
    int left = tw_lesser(radius, eye.x - all.x),
        right = tw_lesser(radius, all.x + all.width - 1 - eye.x);
    int up = tw_lesser(radius, eye.y - all.y),
        down = tw_lesser(radius, all.y + all.height - 1 - eye.y);
    look at = {terrain, eye, .depth = radius,
               .kept = {eye.x - left, eye.y - up, left + 1 + right, up + 1 + down}};
    int area = at.kept.width * at.kept.height;
    at.seen = tw_frontier_memory(&search, area, sizeof *at.seen);
    note(&at, eye);
    for (int way = 0; way < 4; way++) {
        at.outward = tw_ways[way];
        scan(&at, quarter, 1);
    }

    tw_cell *cells = tw_arena_alloc(search.arena, (size_t)area * sizeof *cells);
    const bool *seen = at.seen;
    int count = 0;
    TW_EACH_CELL(cell, at.kept) {
        int64_t x = cell.x - eye.x, y = cell.y - eye.y;
        if (*seen++ && x * x + y * y <= (int64_t)radius * radius + radius)
            cells[count++] = cell;
    }
    return (tw_vision){tw_frontier_end(&search, cells, (size_t)count * sizeof *cells), count};
}

bool tw_sees(tw_vision vision, tw_cell cell) {
    for (int low = 0, high = vision.count; low < high;) {
        int middle = low + (high - low) / 2;
        tw_cell other = vision.cells[middle];
        if (tw_same_cell(other, cell))
            return true;
        if (other.y != cell.y ? other.y < cell.y : other.x < cell.x)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

// The same scan, in a wedge no wider than the cell. One on a diagonal is in two quarters.
bool tw_line_of_sight(tw_terrain terrain, tw_cell eye, tw_cell cell) {
    if (!tw_cell_rect_contains(terrain.cells, eye) || !tw_cell_rect_contains(terrain.cells, cell))
        return false;
    tw_cell offset = tw_cell_sub(cell, eye);
    bool is_seen = tw_same_cell(eye, cell);
    for (int way = 0; way < 4 && !is_seen; way++) {
        tw_cell out = tw_ways[way];
        int row = offset.x * out.x + offset.y * out.y, column = offset.x * out.y + offset.y * out.x;
        if (abs(column) > row)
            continue;
        wedge lit = {column > -row ? left_edge(column, row) : quarter.left,
                     column < row ? left_edge(column + 1, row) : quarter.right};
        scan(&(look){terrain, eye, out, row, {cell.x, cell.y, 1, 1}, &is_seen}, lit, 1);
    }
    return is_seen;
}
