// Flow fields, which lead any number of chasers to the nearest of some goals.
//
// Dijkstra's search spreads from the goals. Its costs alone would hold chasers to eight lanes, so
// as each cell is settled it also gets the time at which a round wave would reach it, from the
// upwind difference of Sethian's fast marching method. Chasers head down the slope of that time.
#include "sim/nav/search.h"
#include "sim/reflect/engine_types.h"

#include <math.h>

typedef struct tw_flow_cell {
    int cost;                    ///< In hundredths, or one of the two below.
    int8_t heading_x, heading_y; ///< Of length `UNIT`, or zero.
    int8_t next_x, next_y;       ///< The move to the next cell of its route.
} tw_flow_cell;
TW_ENGINE_STRUCT(tw_flow_cell, cost, heading_x, heading_y, next_x, next_y);

enum {
    NO_ROUTE = -1,
    IN_WALL = -2,
    UNIT = 127,
};

TW_ENGINE_GRID(, tw_flow_cells_, tw_flow_cell);
TW_STRUCT(tw_slant_, across, down);
TW_ENGINE_STRUCT(tw_flow, (tw_flow_cells_, cells_), first_, origin_, cell_size_,
                 (tw_slant_, slant_));

// ---- Filling -----------------------------------------------------------------------------------

typedef struct filler {
    tw_search search;
    tw_move_rules rules;
    tw_flow_cell *cells;
    float *arrivals; ///< The wave's times, which start at 1. A cell that is not settled has 0.
} filler;

static float arrival_at(const filler *fill, int x, int y) {
    bool is_inside = tw_is_on_terrain(&fill->rules, (tw_cell){x, y});
    float arrival = is_inside ? fill->arrivals[y * fill->rules.width + x] : 0;
    return arrival > 0 ? arrival : INFINITY;
}

static void set_heading(tw_flow_cell *cell, float x, float y) {
    float scale = UNIT / sqrtf(x * x + y * y);
    cell->heading_x = (int8_t)(x * scale);
    cell->heading_y = (int8_t)(y * scale);
}

static float cost_of(const filler *fill, tw_cell cell) {
    uint8_t cost = fill->rules.costs[tw_cell_index(&fill->rules, cell)];
    return cost == TW_WALL ? 1 : cost;
}

/// Sets a cell's heading, and returns the time at which the wave reaches it. A heading leads only
/// to settled cells, so no chaser goes round in circles.
static float aim(const filler *fill, tw_cell at, tw_flow_cell *cell) {
    float left = arrival_at(fill, at.x - 1, at.y), right = arrival_at(fill, at.x + 1, at.y);
    float up = arrival_at(fill, at.x, at.y - 1), down = arrival_at(fill, at.x, at.y + 1);
    tw_cell side = {right < left ? 1 : -1, down < up ? 1 : -1};
    float across = tw_min(left, right), along = tw_min(up, down), cost = cost_of(fill, at);
    if (across == INFINITY && along == INFINITY) {
        set_heading(cell, cell->next_x, cell->next_y);
        return arrival_at(fill, at.x + cell->next_x, at.y + cell->next_y) + 1.41421356f * cost;
    }
    // Where the wave has come round both sides of a wall, it must pick one.
    float gap = across - along;
    if (tw_abs(gap) >= cost || arrival_at(fill, at.x + side.x, at.y + side.y) == INFINITY) {
        set_heading(cell, gap <= 0 ? (float)side.x : 0, gap <= 0 ? 0 : (float)side.y);
        return tw_min(across, along) + cost;
    }
    float root = sqrtf(2 * cost * cost - gap * gap);
    set_heading(cell, (root - gap) * (float)side.x, (root + gap) * (float)side.y);
    return (across + along + root) / 2;
}

static void relax_neighbours(filler *fill, tw_cell at) {
    const tw_move_rules *rules = &fill->rules;
    int spent = fill->cells[tw_cell_index(rules, at)].cost, entry = (int)cost_of(fill, at);
    unsigned open = tw_open_directions(rules, at);
    for (int dir = 0; dir < TW_DIRECTIONS; dir++) {
        if (!(open >> dir & 1))
            continue;
        int index = tw_cell_index(rules, tw_cell_add(at, tw_directions[dir]));
        int cost = spent + entry * tw_move_cost(rules, dir);
        tw_flow_cell *other = &fill->cells[index];
        if (cost > rules->limit || (other->cost >= 0 && cost > other->cost))
            continue;
        // Of equal moves a straight one is kept, or cheap diagonals would make chasers swerve.
        if (cost == other->cost && (dir >= 4 || other->next_x == 0 || other->next_y == 0))
            continue;
        if (cost != other->cost)
            tw_search_push(&fill->search, (uint64_t)cost, index);
        *other = (tw_flow_cell){cost, 0, 0, (int8_t)-tw_directions[dir].x,
                                (int8_t)-tw_directions[dir].y};
    }
}

static void spread(filler *fill) {
    for (int index; (index = tw_search_pop(&fill->search)) >= 0;) {
        if (fill->arrivals[index] > 0)
            continue;
        tw_cell at = {index % fill->rules.width, index / fill->rules.width};
        tw_flow_cell *cell = &fill->cells[index];
        assert(cell->cost >= 0);
        fill->arrivals[index] = cell->cost == 0 ? 1 : aim(fill, at, cell);
        relax_neighbours(fill, at);
    }
}

/// Crowds push their members into walls, who need a way out.
static void aim_out_of_wall(const filler *fill, tw_cell at) {
    tw_flow_cell *cell = &fill->cells[tw_cell_index(&fill->rules, at)];
    float soonest = INFINITY;
    for (int dir = 0; dir < fill->rules.direction_count && (dir != 4 || soonest == INFINITY);
         dir++) {
        float arrival = arrival_at(fill, at.x + tw_directions[dir].x, at.y + tw_directions[dir].y);
        if (arrival < soonest) {
            soonest = arrival;
            cell->next_x = (int8_t)tw_directions[dir].x;
            cell->next_y = (int8_t)tw_directions[dir].y;
        }
    }
    if (soonest < INFINITY)
        set_heading(cell, cell->next_x, cell->next_y);
}

static tw_flow_cell *resize_cells(tw_flow *flow, tw_cell_rect all) {
    const tw_type *type = TW_TYPE(tw_flow_cells_);
    tw_block_ *block = &flow->cells_.block_;
    if (tw_grid_width_(type, *block) != all.width ||
        tw_block_count_(type, *block) != all.width * all.height)
        tw_grid_resize_(type, block, all.width, all.height);
    return tw_block_data_(type, *block);
}

void tw_fill_flow_with(tw_flow *flow, tw_terrain terrain, const tw_cell *goals, int goal_count,
                       tw_moves moves) {
    filler fill = {.rules = tw_move_rules_of(terrain, moves)};
    int count = terrain.cells.width * terrain.cells.height;
    if (!flow)
        tw_mistake("tiles", "tw_fill_flow needs a flow to fill");
    if (!flow || !tw_context_for("tw_fill_flow", TW_IN_STEP))
        return;
    flow->first_ = tw_first_cell(terrain);
    flow->origin_ = terrain.origin;
    flow->cell_size_ = terrain.cell_size;
    flow->slant_ = terrain.slant_;
    fill.cells = resize_cells(flow, terrain.cells);
    if (count == 0 || !fill.cells || !tw_search_begin(&fill.search, "tw_fill_flow", TW_IN_STEP))
        return;
    fill.arrivals = tw_search_alloc(&fill.search, count, sizeof *fill.arrivals);
    for (int i = 0; i < count; i++)
        fill.cells[i] = (tw_flow_cell){.cost = terrain.costs_[i] == TW_WALL ? IN_WALL : NO_ROUTE};
    for (int i = 0; goals && i < goal_count; i++) {
        if (!tw_cell_rect_contains(terrain.cells, goals[i]))
            continue;
        int index = tw_cell_index(&fill.rules, tw_cell_sub(goals[i], flow->first_));
        fill.cells[index].cost = 0;
        tw_search_push(&fill.search, 0, index);
    }
    spread(&fill);
    TW_EACH_CELL(at, (tw_cell_rect){0, 0, terrain.cells.width, terrain.cells.height})
        if (fill.cells[tw_cell_index(&fill.rules, at)].cost == IN_WALL)
            aim_out_of_wall(&fill, at);
    tw_search_end(&fill.search, NULL, 0);
}

// ---- Reading -----------------------------------------------------------------------------------

typedef struct field {
    const tw_flow_cell *cells;
    int width, count;
} field;

static field field_of(const tw_flow *flow) {
    const tw_type *type = TW_TYPE(tw_flow_cells_);
    if (!flow)
        return (field){0};
    tw_block_ block = flow->cells_.block_;
    return (field){tw_block_data_(type, block), tw_grid_width_(type, block),
                   tw_block_count_(type, block)};
}

static tw_flow_cell cell_at(field in, int64_t x, int64_t y) {
    bool is_inside = x >= 0 && x < in.width && y >= 0 && y * in.width + x < in.count;
    return is_inside ? in.cells[y * in.width + x] : (tw_flow_cell){.cost = IN_WALL};
}

static tw_flow_cell cell_of(const tw_flow *flow, tw_cell cell) {
    tw_cell first = flow ? flow->first_ : cell;
    return cell_at(field_of(flow), (int64_t)cell.x - first.x, (int64_t)cell.y - first.y);
}

float tw_flow_cost(const tw_flow *flow, tw_cell cell) {
    int cost = cell_of(flow, cell).cost;
    return cost < 0 ? -1 : (float)cost / TW_STRAIGHT_COST;
}

tw_cell tw_flow_next(const tw_flow *flow, tw_cell cell) {
    tw_flow_cell found = cell_of(flow, cell);
    return tw_cell_add(cell, tw_cell_xy(found.next_x, found.next_y));
}

static tw_vec2 heading_of(tw_flow_cell cell) {
    return tw_xy((float)cell.heading_x / UNIT, (float)cell.heading_y / UNIT);
}

/// A neighbour's heading, or `own` if it has none, or one that would cancel it.
static tw_vec2 heading_beside(tw_flow_cell cell, tw_vec2 own) {
    tw_vec2 heading = heading_of(cell);
    return cell.cost > 0 && tw_dot(heading, own) >= 0 ? heading : own;
}

/// One axis of a heading, at `offset` cells from the middle of a cell toward a wall, which counts
/// in full at a `weight` of 1.
static float kept_from_wall(float heading, float offset, float weight) {
    float slowed = heading * offset > 0 ? heading * (1 - 2 * tw_abs(offset)) : heading;
    return tw_lerp(heading, slowed - offset / 2, tw_min(weight, 1));
}

/// Interpolates the headings of the four cells around a point, which is `offset` cells from the
/// middle of (x, y), and steers clear of walls.
static tw_vec2 blended_heading(field in, int x, int y, tw_vec2 offset) {
    tw_flow_cell cell = cell_at(in, x, y);
    tw_vec2 own = heading_of(cell);
    if (cell.cost <= 0)
        return own;
    tw_cell side = {offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    tw_flow_cell beside = cell_at(in, x + side.x, y), below = cell_at(in, x, y + side.y);
    tw_flow_cell corner = cell_at(in, x + side.x, y + side.y);
    tw_vec2 part = {tw_abs(offset.x), tw_abs(offset.y)};
    tw_vec2 toward = {own.x * (float)side.x, own.y * (float)side.y};
    tw_vec2 wall = {beside.cost == IN_WALL, below.cost == IN_WALL};
    bool is_boxed_in = wall.x > 0 && wall.y > 0;
    // A flow that cuts corners has to squeeze between walls.
    if (is_boxed_in && toward.x > 0 && toward.y > 0)
        return own;
    // A wall's corner is passed on the side that this cell heads for.
    if (corner.cost == IN_WALL && wall.x + wall.y == 0 && tw_max(toward.x, toward.y) > 0)
        wall = toward.x >= toward.y ? tw_xy(0, 4 * part.x) : tw_xy(4 * part.y, 0);

    tw_vec2 across = is_boxed_in ? own : heading_beside(corner, own);
    tw_vec2 heading =
        tw_vec2_lerp(tw_vec2_lerp(own, heading_beside(beside, own), part.x),
                     tw_vec2_lerp(heading_beside(below, own), across, part.x), part.y);
    return tw_xy(kept_from_wall(heading.x, offset.x, wall.x),
                 kept_from_wall(heading.y, offset.y, wall.y));
}

tw_vec2 tw_flow_direction(const tw_flow *flow, tw_vec2 point) {
    field in = field_of(flow);
    if (in.count == 0)
        return tw_xy(0, 0);
    point = tw_unslanted(flow->slant_, tw_vec2_sub(point, flow->origin_));
    float x = point.x / flow->cell_size_.x - (float)flow->first_.x;
    float y = point.y / flow->cell_size_.y - (float)flow->first_.y;
    if (!(x >= 0 && y >= 0 && x < TW_MAX_TERRAIN_CELLS && y < TW_MAX_TERRAIN_CELLS))
        return tw_xy(0, 0);
    tw_vec2 offset = {x - (float)(int)x - 0.5f, y - (float)(int)y - 0.5f};
    tw_vec2 heading = tw_vec2_mul(blended_heading(in, (int)x, (int)y, offset), flow->cell_size_);
    return tw_normalize(tw_slanted(flow->slant_, heading));
}
