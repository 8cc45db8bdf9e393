// Shows physics a layer as a grid whose cells are those of the lattice. Each holds the parts of any
// tiles' shapes that fall in it, so large tiles and every orientation have no seams either.
#include "base/context.h"
#include "base/hash.h"
#include "tiles/layers.h"
#include "tiles/polygons.h"

typedef struct reader {
    tw_layer_view view;
    tw_span reach; ///< The grid's cells that a tile's shapes may be in, from its node.
} reader;

static tw_span reach_of(const tw_map_store *store) {
    const float graze = 1e-3f;
    tw_bounds reach = tw_bounds_grown(store->shape_reach, -graze);
    tw_vec2 pitch = store->lattice.pitch;
    return (tw_span){
        {(int)tw_floor(reach.low.x / pitch.x), (int)tw_floor(reach.low.y / pitch.y)},
        {(int)tw_floor(reach.high.x / pitch.x), (int)tw_floor(reach.high.y / pitch.y)}};
}

static void *open_layer(const tw_world *world, tw_entity entity, tw_tile_range *filled) {
    tw_layer_view view = tw_layer_view_of(tw_get(world, entity, tw_map_layer));
    if (!view.map || tw_span_is_empty(view.cells))
        return NULL;
    reader *it = tw_scratch(reader, 1);
    *it = (reader){view, reach_of(view.map->store_)};
    tw_span nodes = tw_nodes_of(view.lattice, view.cells);
    *filled = (tw_tile_range){{nodes.low.x + it->reach.low.x, nodes.low.y + it->reach.low.y},
                              {nodes.high.x + it->reach.high.x, nodes.high.y + it->reach.high.y}};
    return it;
}

static void add_tile(const tw_layer_view *view, tw_gid gid, tw_cell away, tw_tile_pieces *pieces) {
    tw_cell_shapes shapes = tw_cell_shapes_of(view->map, view->facts, gid);
    tw_vec2 corner = tw_node_point(view->lattice, away);
    // Whole cells that are one-way would cover each other's tops, where they are stacked.
    bool is_plank =
        !shapes.facts && shapes.is_one_way && view->map->layout.orientation == TW_ORTHOGONAL;
    tw_vec2 squash = {1, is_plank ? 0.25f : 1};
    for (int i = 0; shapes.blocks && i < shapes.count; i++) {
        tw_tile_piece piece = tw_cell_shape(&shapes, i);
        for (int p = 0; p < piece.count; p++)
            piece.points[p] = tw_vec2_sub(tw_vec2_mul(piece.points[p], squash), corner);
        if (!tw_clip_piece(&piece, view->lattice->pitch, pieces))
            tw_mistake("tiles",
                       "tile %u in the layer \"%s\" collides only in part: a cell can hold %d "
                       "convex pieces",
                       (unsigned)tw_unflipped(gid), view->data->name, TW_MAX_CELL_PIECES);
    }
}

static void read_cell(void *opened, int x, int y, tw_tile_pieces *pieces) {
    reader *it = opened;
    for (tw_cell away = it->reach.low; away.y <= it->reach.high.y; away.y++)
        for (away.x = it->reach.low.x; away.x <= it->reach.high.x; away.x++) {
            tw_gid gid = tw_node_gid(&it->view, (tw_cell){x - away.x, y - away.y});
            if (gid != 0)
                add_tile(&it->view, gid, away, pieces);
        }
}

static uint64_t digest_cells(void *opened, tw_tile_range range) {
    reader *it = opened;
    const tw_layer_facts *facts = it->view.facts;
    tw_hasher hasher;
    tw_hasher_start(&hasher, TW_HASH_RULES, NULL);
    tw_hasher_add64(&hasher, it->view.map->store_->shapes_digest);
    tw_hasher_add32(&hasher, (uint32_t)facts->solidity << 1 | facts->is_one_way);
    for (int y = range.low[1] - it->reach.high.y; y <= range.high[1] - it->reach.low.y; y++)
        for (int x = range.low[0] - it->reach.high.x; x <= range.high[0] - it->reach.low.x; x++)
            tw_hasher_add32(&hasher, tw_node_gid(&it->view, (tw_cell){x, y}));
    return tw_hasher_flush(&hasher);
}

TW_TILE_READER(tw_map_layer, .open = open_layer, .read = read_cell, .digest = digest_cells);

static uint32_t bits_of(tw_properties properties, const char *name, uint32_t otherwise) {
    const tw_property *found = tw_property_find(properties, name);
    return found && found->kind == TW_PROPERTY_INT ? (uint32_t)found->integer : otherwise;
}

// The layer's properties were given out when it was spawned, which may be before it had a grid.
static void add_grid(tw_world *world, tw_entity layer, tw_properties properties) {
    tw_tile_grid grid = TW_MAKE(tw_tile_grid, .restitution = 0);
    grid.friction = tw_property_number(properties, "friction", grid.friction);
    grid.restitution = tw_property_number(properties, "restitution", grid.restitution);
    grid.layers = bits_of(properties, "layers", grid.layers);
    grid.mask = bits_of(properties, "mask", grid.mask);
    tw_add(world, layer, TW_FROM(tw_tile_grid, &grid));
}

void tw_make_layer_collide(tw_world *world, tw_entity layer, const tw_layer_view *view) {
    tw_add(world, layer, TW(tw_tile_source, .reader = tw_name_hash("tw_map_layer")));
    if (!tw_has(world, layer, tw_tile_grid))
        add_grid(world, layer, view->data->properties);
    tw_tile_grid *grid = tw_get(world, layer, tw_tile_grid);
    if (grid)
        grid->cell_size = view->lattice->pitch;
}
