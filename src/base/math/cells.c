// Converting between points and the cells of a square grid.
#include <tickwork/base/cells.h>

tw_vec2 tw_cell_to_point(tw_cell cell, float size) {
    return tw_xy(((float)cell.x + 0.5f) * size, ((float)cell.y + 0.5f) * size);
}

/// What no int can hold, a NaN included, lands far outside any grid.
static int whole_cells(float cells) {
    return cells > -2e9f ? (int)tw_floor(tw_min(cells, 2e9f)) : -2000000000;
}

tw_cell tw_point_to_cell(tw_vec2 point, float size) {
    return tw_cell_xy(whole_cells(point.x / size), whole_cells(point.y / size));
}
