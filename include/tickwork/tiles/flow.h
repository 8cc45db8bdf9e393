/// The way from every cell to the nearest of some goals, for any number of chasers at the cost of
/// one search. A flow is state: keep it in a component, and fill it again when a goal or a wall has
/// moved, or every few steps.
///
///     typedef struct { tw_flow to_players; } Arena;
///     TW_COMPONENT(Arena, (tw_flow, to_players));
///
///     tw_terrain ground = tw_terrain_of(world, level);
///     tw_cell goals[] = {tw_terrain_cell_at(ground, one), tw_terrain_cell_at(ground, two)};
///     tw_fill_flow(&arena->to_players, ground, goals, 2);
///
///     TW_EACH(world, (const tw_transform, at), (tw_velocity, velocity), TW_WITH(Zombie)) {
///         tw_vec2 way = tw_flow_direction(&arena->to_players, at->position);
///         velocity->linear = tw_vec2_scale(way, 40);
///     }
#pragma once

#include <tickwork/tiles/terrain.h>

TW_BEGIN_C

typedef struct tw_flow_cells_ {
    tw_block_ block_;
} tw_flow_cells_;

/// All zeros leads nowhere. It takes 8 bytes a cell.
typedef struct tw_flow {
    tw_flow_cells_ cells_;
    tw_cell first_;
    tw_vec2 origin_, cell_size_;
    tw_slant_ slant_;
} tw_flow;
TW_DECLARE_(tw_flow);

/// `tw_fill_flow(flow, terrain, goals, goal_count)`, and then any fields of `tw_moves`; in a step.
/// A goal in a wall counts as open, and one outside the terrain is left out.
#define tw_fill_flow(...) TW_MOVES_4_(tw_fill_flow_with, __VA_ARGS__, )
void tw_fill_flow_with(tw_flow *flow, tw_terrain terrain, const tw_cell *goals, int goal_count,
                       tw_moves moves);

/// What the cheapest route from `cell` to a goal costs; -1 from a wall, or if there is no route.
float tw_flow_cost(const tw_flow *flow, tw_cell cell);

/// The next cell on that route. It is `cell` itself at a goal, and if there is no route. From a
/// wall that is beside a route, it is the way out.
tw_cell tw_flow_next(const tw_flow *flow, tw_cell cell);

/// Which way to go from a point of the world, at length 1. It turns smoothly from cell to cell, is
/// not held to eight directions, and keeps clear of walls. It is zero where `tw_flow_next` stands
/// still, so head straight for the target there.
tw_vec2 tw_flow_direction(const tw_flow *flow, tw_vec2 point);

TW_END_C
