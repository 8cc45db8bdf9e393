// Fields of view and lines of sight, by symmetric shadowcasting as Albert Ford describes it.
//
// Each quadrant around the eye is read a row at a time, going outward, within a wedge that walls
// narrow and split. An open cell is seen if its middle is in the wedge, and a wall if any of it is.
// Slopes are exact fractions.
#include "base/math/integers.h"
#include "sim/nav/search.h"

#include <stdlib.h>

/// Columns for each row. `rows` is above zero.
typedef struct slope {
    int64_t columns, rows;
} slope;

typedef struct wedge {
    slope left, right;
} wedge;

typedef struct caster {
    tw_terrain terrain;
    tw_cell eye, outward; ///< `outward` is one of the four straight directions.
    int depth;            ///< The last row.
    tw_cell_rect kept;    ///< The cells that `seen` holds, by rows.
    bool *seen;
} caster;

static const wedge quadrant = {{-1, 1}, {1, 1}};

static slope left_edge(int column, int row) {
    return (slope){2 * (int64_t)column - 1, 2 * (int64_t)row};
}

static bool is_left_of(slope a, slope b) {
    return a.columns * b.rows < b.columns * a.rows;
}

/// The column that a slope crosses the middle of a row in; at an edge, the one on the right.
static int column_at(slope line, int row) {
    assert(line.rows > 0);
    int64_t twice = 2 * line.columns * row + line.rows, whole = twice / (2 * line.rows);
    return (int)(whole - (twice % (2 * line.rows) < 0));
}

static tw_cell cell_at(const caster *at, int column, int row) {
    return tw_cell_xy(at->eye.x + at->outward.x * row + at->outward.y * column,
                      at->eye.y + at->outward.y * row + at->outward.x * column);
}

static void mark_seen(const caster *at, tw_cell cell) {
    if (tw_cell_rect_contains(at->kept, cell))
        at->seen[(cell.y - at->kept.y) * at->kept.width + (cell.x - at->kept.x)] = true;
}

static void scan(const caster *at, wedge lit, int row);

/// Narrows the wedge to the last gap in the row and scans behind the others, so that only a split
/// takes more of the stack. False if there is no gap.
static bool scan_row(const caster *at, wedge *lit, int row) {
    const wedge whole = *lit;
    int first = column_at(whole.left, row);
    int last = -column_at((slope){-whole.right.columns, whole.right.rows}, row);
    bool has_gap = false, was_open = false;
    for (int column = first; column <= last; column++) {
        tw_cell cell = cell_at(at, column, row);
        bool is_open = tw_cost(at->terrain, cell) != TW_WALL;
        slope middle = {column, row};
        if (!is_open || !(is_left_of(middle, whole.left) || is_left_of(whole.right, middle)))
            mark_seen(at, cell);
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

static void scan(const caster *at, wedge lit, int row) {
    while (row <= at->depth && scan_row(at, &lit, row))
        row++;
}

tw_vision tw_field_of_view(tw_terrain terrain, tw_cell eye, int radius) {
    tw_cell_rect all = terrain.cells;
    tw_search search;
    if (radius < 0 || !tw_cell_rect_contains(all, eye) ||
        !tw_search_begin(&search, __func__, TW_IN_ANY))
        return (tw_vision){0};
    int left = tw_lesser(radius, eye.x - all.x), up = tw_lesser(radius, eye.y - all.y);
    int right = tw_lesser(radius, all.x + all.width - 1 - eye.x);
    int down = tw_lesser(radius, all.y + all.height - 1 - eye.y);
    caster at = {terrain, eye, .depth = radius,
                 .kept = {eye.x - left, eye.y - up, left + 1 + right, up + 1 + down}};
    int area = at.kept.width * at.kept.height;
    at.seen = tw_search_alloc(&search, area, sizeof *at.seen);
    mark_seen(&at, eye);
    for (int dir = 0; dir < 4; dir++) {
        at.outward = tw_directions[dir];
        scan(&at, quadrant, 1);
    }

    tw_cell *cells = tw_arena_alloc(search.arena, (size_t)area * sizeof *cells);
    const bool *seen = at.seen;
    int count = 0;
    TW_EACH_CELL(cell, at.kept) {
        int64_t x = cell.x - eye.x, y = cell.y - eye.y;
        if (*seen++ && x * x + y * y <= (int64_t)radius * radius + radius)
            cells[count++] = cell;
    }
    return (tw_vision){tw_search_end(&search, cells, (size_t)count * sizeof *cells), count};
}

static int by_rows(const void *first, const void *second) {
    const tw_cell *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

bool tw_sees(tw_vision vision, tw_cell cell) {
    return vision.count > 0 &&
           bsearch(&cell, vision.cells, (size_t)vision.count, sizeof cell, by_rows);
}

// The same scan, in a wedge no wider than the cell. One on a diagonal is in two quadrants.
bool tw_line_of_sight(tw_terrain terrain, tw_cell eye, tw_cell cell) {
    if (!tw_cell_rect_contains(terrain.cells, eye) || !tw_cell_rect_contains(terrain.cells, cell))
        return false;
    tw_cell offset = tw_cell_sub(cell, eye);
    bool is_seen = tw_same_cell(eye, cell);
    for (int dir = 0; dir < 4 && !is_seen; dir++) {
        tw_cell out = tw_directions[dir];
        int row = offset.x * out.x + offset.y * out.y, column = offset.x * out.y + offset.y * out.x;
        if (abs(column) > row)
            continue;
        wedge lit = {column > -row ? left_edge(column, row) : quadrant.left,
                     column < row ? left_edge(column + 1, row) : quadrant.right};
        scan(&(caster){terrain, eye, out, row, {cell.x, cell.y, 1, 1}, &is_seen}, lit, 1);
    }
    return is_seen;
}
