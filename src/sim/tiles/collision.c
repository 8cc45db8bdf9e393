// Presents a tile layer to physics as a tile grid, with a cell for each node of the map's node
// grid. Such a cell holds the parts of all the tiles' shapes that fall in it, so large tiles and
// every orientation collide without seams.
#include "base/context.h"
#include "sim/reflect/hasher.h"
#include "sim/tiles/layers.h"

typedef struct reader {
    tw_layer_view view;
    tw_cell_range reach;   ///< The cells that a tile's shapes may fall in, from its node.
    bool flips_x, flips_y; ///< By a negative scale, which a `tw_tile_grid` cannot have.
} reader;

/// Takes a cell of the tile grid to a node, or back.
static tw_cell mirror_cell(const reader *it, tw_cell cell) {
    return (tw_cell){it->flips_x ? -1 - cell.x : cell.x, it->flips_y ? -1 - cell.y : cell.y};
}

static tw_cell_range mirror_range(const reader *it, tw_cell_range range) {
    tw_cell a = mirror_cell(it, range.low), b = mirror_cell(it, range.high);
    return tw_cell_range_union((tw_cell_range){a, a}, (tw_cell_range){b, b});
}

static void mirror_piece(const reader *it, tw_tile_piece *piece) {
    const tw_tile_piece plain = *piece;
    bool turns_over = it->flips_x != it->flips_y;
    for (int i = 0; i < plain.count; i++) {
        tw_vec2 point = plain.points[turns_over ? plain.count - 1 - i : i];
        piece->points[i] =
            tw_xy(it->flips_x ? 1 - point.x : point.x, it->flips_y ? 1 - point.y : point.y);
    }
}

static tw_cell_range reach_of(const tw_map_store *store) {
    const float graze = 1e-3f; // A shape that only touches a cell is not in it.
    tw_bounds reach = tw_bounds_grown(store->shape_reach, -graze);
    tw_vec2 pitch = store->grid.pitch;
    return (tw_cell_range){
        {(int)tw_floor(reach.low.x / pitch.x), (int)tw_floor(reach.low.y / pitch.y)},
        {(int)tw_floor(reach.high.x / pitch.x), (int)tw_floor(reach.high.y / pitch.y)}};
}

/// 0 if no cell is at `node`.
static tw_gid gid_at_node(tw_layer_view *view, tw_cell node) {
    tw_cell cell;
    return tw_cell_of_node(view->grid, node, &cell) ? tw_layer_gid(view, cell) : 0;
}

static void *open_layer(const tw_world *world, tw_entity entity, tw_cell_range *filled) {
    tw_layer_view view = tw_layer_view_of(tw_get(world, entity, tw_map_layer));
    if (!view.map || tw_cell_range_is_empty(view.cells))
        return NULL;
    reader *it = tw_scratch(reader, 1);
    tw_vec2 scale = tw_world_transform(world, entity).scale;
    *it = (reader){view, reach_of(view.map->store_), scale.x < 0, scale.y < 0};
    tw_cell_range nodes = tw_nodes_of(view.grid, view.cells);
    *filled = mirror_range(it, (tw_cell_range){tw_cell_add(nodes.low, it->reach.low),
                                               tw_cell_add(nodes.high, it->reach.high)});
    return it;
}

static void add_tile(const tw_layer_view *view, tw_gid gid, tw_cell away, tw_tile_pieces *pieces) {
    tw_cell_shapes shapes = tw_cell_shapes_of(view->map, view->info, gid);
    tw_vec2 corner = tw_node_point(view->grid, away);
    // A one-way tile with no shape is a thin plank, or stacked ones would cover each other's tops.
    bool is_plank =
        !shapes.info && shapes.is_one_way && view->map->layout.orientation == TW_ORTHOGONAL;
    tw_vec2 squash = {1, is_plank ? 0.25f : 1};
    for (int i = 0; shapes.blocks && i < shapes.count; i++) {
        tw_tile_piece piece = tw_cell_shape(&shapes, i);
        for (int p = 0; p < piece.count; p++)
            piece.points[p] = tw_vec2_sub(tw_vec2_mul(piece.points[p], squash), corner);
        if (!tw_clip_piece(&piece, view->grid->pitch, pieces))
            tw_mistake("tiles",
                       "tile %u in the layer \"%s\" collides only in part: a cell can hold %d "
                       "convex pieces",
                       (unsigned)tw_unflipped(gid), view->data->name, TW_MAX_CELL_PIECES);
    }
}

static void read_cell(void *opened, int x, int y, tw_tile_pieces *pieces) {
    reader *it = opened;
    tw_cell node = mirror_cell(it, (tw_cell){x, y});
    for (tw_cell away = it->reach.low; away.y <= it->reach.high.y; away.y++)
        for (away.x = it->reach.low.x; away.x <= it->reach.high.x; away.x++) {
            tw_gid gid = gid_at_node(&it->view, tw_cell_sub(node, away));
            if (gid != 0)
                add_tile(&it->view, gid, away, pieces);
        }
    for (int i = 0; (it->flips_x || it->flips_y) && i < pieces->count; i++)
        mirror_piece(it, &pieces->items[i]);
}

static uint64_t digest_cells(void *opened, tw_cell_range range) {
    reader *it = opened;
    const tw_layer_info *info = it->view.info;
    tw_hasher hasher;
    tw_hasher_start(&hasher, TW_HASH_RULES, NULL);
    tw_hasher_add64(&hasher, it->view.map->store_->shapes_digest);
    tw_hasher_add32(&hasher, (uint32_t)it->flips_x << 4 | (uint32_t)it->flips_y << 3 |
                                 (uint32_t)info->solidity << 1 | info->is_one_way);
    range = mirror_range(it, range);
    for (int y = range.low.y - it->reach.high.y; y <= range.high.y - it->reach.low.y; y++)
        for (int x = range.low.x - it->reach.high.x; x <= range.high.x - it->reach.low.x; x++)
            tw_hasher_add32(&hasher, gid_at_node(&it->view, (tw_cell){x, y}));
    return tw_hasher_flush(&hasher);
}

TW_TILE_READER(tw_map_layer, .open = open_layer, .read = read_cell, .digest = digest_cells);

static uint32_t bits_of(tw_properties properties, const char *name, uint32_t otherwise) {
    const tw_property *found = tw_property_find(properties, name);
    return found && found->kind == TW_PROPERTY_INT ? (uint32_t)found->integer : otherwise;
}

static tw_vec2 cell_size_of(const tw_world *world, tw_entity layer, const tw_map_data *map) {
    const float least = 1e-3f; // The smallest cell that physics takes.
    tw_vec2 size = tw_vec2_mul(map->store_->grid.pitch, tw_world_transform(world, layer).scale);
    return tw_xy(tw_max(tw_abs(size.x), least), tw_max(tw_abs(size.y), least));
}

void tw_scale_layer_grids(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const tw_map_layer, layer), (tw_tile_grid, grid),
            TW_WITH(tw_tile_source)) {
        const tw_map_data *map = tw_map_data_of(layer->map);
        if (map)
            grid->cell_size = cell_size_of(world, entity, map);
    }
}

void tw_make_layer_collide(tw_world *world, tw_entity layer, const tw_layer_view *view) {
    tw_add(world, layer, TW(tw_tile_source, .reader = tw_name_hash("tw_map_layer")));
    // A layer's properties are applied when it is spawned, but it may get its grid only later.
    if (!tw_has(world, layer, tw_tile_grid)) {
        tw_properties properties = view->data->properties;
        tw_tile_grid added = TW_MAKE(tw_tile_grid, .restitution = 0);
        added.friction = tw_property_number(properties, "friction", added.friction);
        added.restitution = tw_property_number(properties, "restitution", added.restitution);
        added.layers = bits_of(properties, "layers", added.layers);
        added.mask = bits_of(properties, "mask", added.mask);
        tw_add(world, layer, TW_FROM(tw_tile_grid, &added));
    }
    tw_tile_grid *grid = tw_get(world, layer, tw_tile_grid);
    if (grid)
        grid->cell_size = cell_size_of(world, layer, view->map);
}
