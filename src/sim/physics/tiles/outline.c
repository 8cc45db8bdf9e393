// Traces the outline of a grid's cells: each side that no neighbour covers, with its ghost
// vertices, which are the points before and after it, so that it collides as a piece of one chain.
#include "sim/physics/geometry/internal.h"
#include "sim/physics/tiles/tiles.h"
#include <string.h>

typedef struct edge {
    tw_vec2 from, to;
} edge;

typedef struct cell_edges {
    int count;
    edge items[TW_MAX_CELL_PIECES * TW_MAX_CORNERS];
} cell_edges;

typedef struct cell_parts {
    int count;
    tw_convex items[TW_MAX_CELL_PIECES];
} cell_parts;

typedef struct tracer {
    const tw_tile_view *view;
    bool is_one_way;
    float tolerance;
} tracer;

static void find_parts(const tracer *trace, int x, int y, cell_parts *parts) {
    tw_tile_pieces pieces;
    tw_read_tile(trace->view, x, y, &pieces);
    parts->count = 0;
    for (int i = 0; i < pieces.count; i++)
        if (pieces.items[i].is_one_way == trace->is_one_way)
            parts->items[parts->count++] = tw_tile_part(trace->view, x, y, &pieces.items[i]);
}

/// The side of `other` that lies against side `side` of `part`, or -1.
static int side_against(const tracer *trace, const tw_convex *part, int side,
                        const tw_convex *other) {
    for (int i = 0; i < other->count; i++)
        if (tw_dot(part->normals[side], other->normals[i]) < -0.9999f &&
            tw_abs(tw_height_over(part, side, other->points[i])) < trace->tolerance)
            return i;
    return -1;
}

static void add_edge(const tracer *trace, edge added, tw_vec2 along, cell_edges *edges) {
    if (tw_dot(tw_vec2_sub(added.to, added.from), along) > trace->tolerance &&
        edges->count < TW_COUNT(edges->items))
        edges->items[edges->count++] = added;
}

/// The edges from `first` on are what is left of one side of `part`. Takes from them what `others`
/// lie against.
static void trim_side(const tracer *trace, const tw_convex *part, int side,
                      const cell_parts *others, cell_edges *edges, int first) {
    tw_vec2 along = tw_along(part->normals[side]);
    for (const tw_convex *other = others->items; other < others->items + others->count; other++) {
        int facing = other == part ? -1 : side_against(trace, part, side, other);
        if (facing < 0)
            continue;
        tw_vec2 start = other->points[tw_next_corner(other, facing)], end = other->points[facing];
        edge whole[TW_MAX_CORNERS];
        int count = edges->count - first < TW_MAX_CORNERS ? edges->count - first : TW_MAX_CORNERS;
        memcpy(whole, &edges->items[first], (size_t)count * sizeof *whole);
        edges->count = first;
        for (const edge *it = whole; it < whole + count; it++) {
            bool ends_early = tw_dot(tw_vec2_sub(start, it->to), along) < 0;
            bool starts_late = tw_dot(tw_vec2_sub(end, it->from), along) > 0;
            add_edge(trace, (edge){it->from, ends_early ? start : it->to}, along, edges);
            add_edge(trace, (edge){starts_late ? end : it->from, it->to}, along, edges);
        }
    }
}

static void find_edges(const tracer *trace, int x, int y, cell_edges *edges) {
    cell_parts own, beside;
    find_parts(trace, x, y, &own);
    edges->count = 0;
    for (const tw_convex *part = own.items; part < own.items + own.count; part++)
        for (int i = 0; i < part->count; i++) {
            tw_vec2 normal = part->normals[i];
            if (trace->is_one_way && normal.y > -0.5f)
                continue;
            int first = edges->count;
            add_edge(trace, (edge){part->points[i], part->points[tw_next_corner(part, i)]},
                     tw_along(normal), edges);
            find_parts(trace, x + (int)tw_round(normal.x), y + (int)tw_round(normal.y), &beside);
            trim_side(trace, part, i, &own, edges, first);
            trim_side(trace, part, i, &beside, edges, first);
        }
}

/// The far end of the edge that carries on from one end of `own`; or that end, if none does. Where
/// two cells meet at a corner there are two, and the one that closes the gap is taken.
static tw_vec2 ghost_vertex(const tracer *trace, const cell_edges around[9], edge own,
                            bool is_after) {
    tw_vec2 end = is_after ? own.to : own.from, best = end;
    tw_vec2 normal = tw_outward(tw_vec2_sub(own.to, own.from));
    float most = -FLT_MAX;
    for (int cell = 0; cell < 9; cell++)
        for (int i = 0; i < around[cell].count; i++) {
            edge other = around[cell].items[i];
            tw_vec2 start = is_after ? other.from : other.to;
            tw_vec2 finish = is_after ? other.to : other.from;
            if (tw_norm(tw_vec2_sub(start, end)) > trace->tolerance)
                continue;
            float rise = tw_dot(tw_unit(tw_vec2_sub(finish, start)), normal);
            best = rise > most ? finish : best;
            most = tw_max(most, rise);
        }
    return best;
}

tw_shape tw_tile_outline(const tw_tile_view *view, tw_cell_range range, bool is_one_way) {
    tw_vec2 size = view->grid->cell_size;
    tracer trace = {view, is_one_way, tw_min(size.x, size.y) / 256};
    tw_shape shape = {.kind = TW_SHAPE_NONE};
    cell_edges around[9], *own = &around[4];
    int count = 0;
    for (int y = range.low.y; y <= range.high.y; y++)
        for (int x = range.low.x; x <= range.high.x; x++) {
            find_edges(&trace, x, y, own);
            for (int i = 0; own->count > 0 && i < 9; i++)
                if (&around[i] != own)
                    find_edges(&trace, x + i % 3 - 1, y + i / 3 - 1, &around[i]);
            for (int i = 0; i < own->count; i++) {
                edge side = own->items[i];
                tw_vec2 points[4] = {ghost_vertex(&trace, around, side, false), side.from, side.to,
                                     ghost_vertex(&trace, around, side, true)};
                for (int p = 0; p < 4; p++)
                    tw_list_insert_(TW_TYPE(tw_path_), &shape.path_.block_, count++, &points[p]);
                shape.kind = TW_SHAPE_EDGES;
            }
        }
    return shape;
}
