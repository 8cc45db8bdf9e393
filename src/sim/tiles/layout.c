// Converting between cells, nodes and pixels, for each of Tiled's orientations.
#include "sim/tiles/layout.h"

#include <float.h>

static int last_of(int first, int count) {
    int64_t last = (int64_t)first + count - 1;
    return last < -TW_MAX_CELL  ? -TW_MAX_CELL - 1
           : last < TW_MAX_CELL ? (int)last
                                : TW_MAX_CELL - 1;
}

tw_cell_range tw_cell_range_of(tw_cell_rect cells) {
    return (tw_cell_range){{tw_greater(cells.x, -TW_MAX_CELL), tw_greater(cells.y, -TW_MAX_CELL)},
                           {last_of(cells.x, cells.width), last_of(cells.y, cells.height)}};
}

tw_node_grid tw_node_grid_of(const tw_map_layout *layout) {
    tw_vec2 box = {(float)layout->cell_width, (float)layout->cell_height};
    if (layout->orientation == TW_ORTHOGONAL)
        return (tw_node_grid){*layout, box, box};
    if (layout->orientation == TW_ISOMETRIC)
        return (tw_node_grid){*layout, tw_vec2_scale(box, 0.5f), box};

    // Tiled keeps staggered cells on whole pixels, by rounding their halves down.
    int side = layout->orientation == TW_HEXAGONAL ? layout->hex_side : 0;
    int along = layout->staggers_x ? layout->cell_width : layout->cell_height;
    int half_across = (layout->staggers_x ? layout->cell_height : layout->cell_width) / 2;
    along -= layout->has_even_hexagons ? along % 2 : 0;
    int tip = (along - side) / 2;
    tw_vec2 pitch = {(float)(tip + side), (float)half_across};
    box = tw_xy((float)(layout->has_even_hexagons ? along : 2 * tip + side), 2 * pitch.y);
    return layout->staggers_x ? (tw_node_grid){*layout, pitch, box}
                              : (tw_node_grid){*layout, {pitch.y, pitch.x}, {box.y, box.x}};
}

static tw_cell node_of(const tw_node_grid *grid, tw_cell cell) {
    const tw_map_layout *layout = &grid->layout;
    if (layout->orientation == TW_ORTHOGONAL)
        return cell;
    if (layout->orientation == TW_ISOMETRIC)
        return (tw_cell){cell.x - cell.y + layout->height - 1, cell.x + cell.y};
    return layout->staggers_x ? (tw_cell){cell.x, 2 * cell.y + tw_stagger(layout, cell.x)}
                              : (tw_cell){2 * cell.x + tw_stagger(layout, cell.y), cell.y};
}

tw_cell_range tw_nodes_of(const tw_node_grid *grid, tw_cell_range cells) {
    if (tw_cell_range_is_empty(cells))
        return TW_NO_CELLS;
    // The row or column beside a corner may be shifted the other way, and so lie farther out.
    int columns[] = {cells.low.x, tw_lesser(cells.low.x + 1, cells.high.x), cells.high.x};
    int rows[] = {cells.low.y, tw_lesser(cells.low.y + 1, cells.high.y), cells.high.y};
    tw_cell_range nodes = TW_NO_CELLS;
    for (int i = 0; i < 9; i++) {
        tw_cell node = node_of(grid, (tw_cell){columns[i % 3], rows[i / 3]});
        nodes = tw_cell_range_union(nodes, (tw_cell_range){node, node});
    }
    return nodes;
}

/// Clamps a coordinate to a range that is wider than the nodes of any map. A NaN gives the lowest.
static int node_within_limits(float place) {
    const float limit = 4 * TW_MAX_CELL;
    return (int)tw_min(tw_max(-limit, place), limit);
}

tw_cell_range tw_nodes_reaching(const tw_node_grid *grid, tw_bounds area, tw_bounds reach) {
    tw_vec2 low = tw_vec2_sub(area.low, reach.high), high = tw_vec2_sub(area.high, reach.low);
    return (tw_cell_range){{node_within_limits(tw_ceil(low.x / grid->pitch.x)),
                            node_within_limits(tw_ceil(low.y / grid->pitch.y))},
                           {node_within_limits(tw_floor(high.x / grid->pitch.x)),
                            node_within_limits(tw_floor(high.y / grid->pitch.y))}};
}

int tw_cell_outline(const tw_node_grid *grid, tw_vec2 corners[6]) {
    float width = grid->box.x, height = grid->box.y;
    // How far in from the box's corners the outline meets its sides.
    float x = tw_max(width - grid->pitch.x, 0), y = tw_max(height - grid->pitch.y, 0);
    tw_vec2 all[8] = {
        {x, 0},      {width - x, 0},  {width, y}, {width, height - y}, {width - x, height},
        {x, height}, {0, height - y}, {0, y}};
    int count = 0;
    for (int i = 0; i < 8 && count < 6; i++)
        if (!tw_same_point(all[i], all[(i + 1) % 8]))
            corners[count++] = all[i];
    return count;
}

tw_vec2 tw_project_object_point(const tw_map_layout *layout, tw_vec2 point) {
    if (layout->orientation != TW_ISOMETRIC)
        return point;
    float across = (point.x - point.y) / (float)layout->cell_height + (float)layout->height;
    return tw_xy(across * (float)layout->cell_width / 2, (point.x + point.y) / 2);
}

/// How far `point` is outside a convex outline; below zero if it is inside.
static float distance_outside(const tw_vec2 *corners, int count, tw_vec2 point) {
    float most = -FLT_MAX;
    for (int i = 0; i < count; i++) {
        tw_vec2 along = tw_normalize(tw_vec2_sub(corners[(i + 1) % count], corners[i]));
        most = tw_max(most, tw_cross(tw_vec2_sub(point, corners[i]), along));
    }
    return most;
}

tw_cell tw_layout_cell_at(const tw_map_layout *layout, tw_vec2 point) {
    tw_node_grid grid = tw_node_grid_of(layout);
    tw_cell last = {node_within_limits(tw_floor(point.x / grid.pitch.x)),
                    node_within_limits(tw_floor(point.y / grid.pitch.y))};
    if (layout->orientation == TW_ORTHOGONAL)
        return last;

    // A cell spans at most two nodes each way. A point on an edge goes to the cell below it.
    tw_vec2 corners[6];
    int count = tw_cell_outline(&grid, corners);
    tw_cell best = last, cell;
    float least = FLT_MAX;
    for (int i = 0; i < 4; i++) {
        tw_cell node = {last.x - i % 2, last.y - i / 2};
        tw_vec2 within = tw_vec2_sub(point, tw_node_point(&grid, node));
        float outside = distance_outside(corners, count, within);
        if (tw_cell_of_node(&grid, node, &cell) && outside < least) {
            least = outside;
            best = cell;
        }
    }
    return best;
}

tw_vec2 tw_layout_center(const tw_map_layout *layout, tw_cell cell) {
    const int limit = 8 * TW_MAX_CELL;
    cell = (tw_cell){tw_greater(-limit, tw_lesser(cell.x, limit)),
                     tw_greater(-limit, tw_lesser(cell.y, limit))};
    tw_node_grid grid = tw_node_grid_of(layout);
    return tw_vec2_add_scaled(tw_node_point(&grid, node_of(&grid, cell)), grid.box, 0.5f);
}

tw_rect tw_layout_bounds(const tw_map_layout *layout, tw_cell_rect cells) {
    tw_node_grid grid = tw_node_grid_of(layout);
    tw_cell_range nodes = tw_nodes_of(&grid, tw_cell_range_of(cells));
    if (tw_cell_range_is_empty(nodes))
        return (tw_rect){0};
    tw_vec2 high = tw_vec2_add(tw_node_point(&grid, nodes.high), grid.box);
    return tw_rect_of_bounds((tw_bounds){tw_node_point(&grid, nodes.low), high});
}
