// Reading a layer in a world: its map's cells, under the changes that the state holds.
#pragma once

#include "sim/tiles/cell_table.h"
#include "sim/tiles/map_store.h"
#include <tickwork/tiles/layers.h>

/// Among a layer's changed cells, one that has been emptied. 0 is where the map's own shows.
#define TW_ERASED TW_FLIP_X

/// It lasts until the layer is changed, or the step or picture ends.
typedef struct tw_layer_view {
    const tw_map_data *map; ///< NULL if the map has failed, or no longer has this layer.
    const tw_layer_data *data;
    const tw_layer_info *info;
    const tw_node_grid *grid;
    tw_cell_range cells; ///< Around all that it holds.
    tw_sparse_view edits;

    // The chunk that was read last.
    tw_cell chunk;
    const tw_gid *own;
} tw_layer_view;

tw_layer_view tw_layer_view_of(const tw_map_layer *layer);

/// The same for an entity, which is logged as `function`'s mistake if it is no tile layer.
tw_layer_view tw_tile_layer_view(const tw_world *world, tw_entity layer, const char *function);

void tw_layer_view_move(tw_layer_view *view, tw_cell chunk);

static inline tw_gid tw_layer_gid(tw_layer_view *view, tw_cell cell) {
    const tw_gid *edit = tw_sparse_cell(&view->edits, cell);
    if (edit && *edit != 0)
        return *edit == TW_ERASED ? 0 : *edit;
    tw_cell chunk = {tw_chunk_of(cell.x), tw_chunk_of(cell.y)};
    if (!view->own || chunk.x != view->chunk.x || chunk.y != view->chunk.y)
        tw_layer_view_move(view, chunk);
    return view->own[tw_place_in_chunk(cell)];
}

/// 0 if no cell is at `node`.
static inline tw_gid tw_node_gid(tw_layer_view *view, tw_cell node) {
    tw_cell cell;
    return tw_cell_of_node(view->grid, node, &cell) ? tw_layer_gid(view, cell) : 0;
}

/// The cells that may be changed.
tw_cell_range tw_settable_cells(const tw_map_layout *layout);

/// The cells around those that have been filled, and setting them.
tw_cell_range tw_filled_cells(const tw_map_layer *layer);
void tw_set_filled_cells(tw_map_layer *layer, tw_cell_range cells);

/// A layer's `cells_`; and its `legend_`, which has a `tw_tile_ref` for each tile among them.
extern const tw_sparse_kind tw_edits_kind, tw_legend_kind;

static inline tw_cell tw_legend_key(tw_gid gid) {
    return (tw_cell){(int)tw_unflipped(gid), 0};
}

void tw_add_to_legend(tw_map_layer *layer, tw_gid gid);

/// Slots of the first release hold cells and tints in lists of chunks, which start with this.
typedef struct tw_chunk_key {
    int y, x;
} tw_chunk_key;
TW_DECLARE_(tw_chunk_key);

/// Puts the `TW_CHUNK_CELLS` values of such a chunk in a table.
void tw_import_chunk(const tw_sparse_kind *kind, tw_sparse_ *table, tw_chunk_key key,
                     const void *values);

/// The `tw_placed_map` that is `entity` or is above it, or none.
tw_entity tw_placed_map_of(const tw_world *world, tw_entity entity);

/// A map's layers from the back, with groups, in scratch memory. A layer that was removed is none.
typedef struct tw_layer_list {
    tw_entity *items;
    int count;
} tw_layer_list;
tw_layer_list tw_layers_of(const tw_world *world, tw_entity map);

/// Takes bounds from the world to the space of `transform`.
tw_bounds tw_bounds_within(tw_transform transform, tw_bounds bounds);

// ---- collision.c -------------------------------------------------------------------------------

/// Gives a tile layer the grid through which it collides, or brings its grid up to date.
void tw_make_layer_collide(tw_world *world, tw_entity layer, const tw_layer_view *view);

/// Physics ignores a grid's scale, so this puts each layer's in the size of its cells.
void tw_scale_layer_grids(tw_world *world);
