// A tile layer in a world. Its cells are the map's own, which are an asset, overlaid with the
// game's edits, which are state.
#pragma once

#include "sim/tiles/cell_table.h"
#include "sim/tiles/map_store.h"
#include <tickwork/tiles/layers.h>

/// The edit of a cell that the game has emptied. An edit of 0 lets the map's own cell show.
#define TW_ERASED TW_FLIP_X

/// A layer, ready to be read. It lasts until the layer is changed, or the step or picture ends.
typedef struct tw_layer_view {
    const tw_map_data *map; ///< NULL if the map has failed, or no longer has this layer.
    tw_tilemap_id id;       ///< Of that map.
    const tw_layer_data *data;
    const tw_layer_info *info;
    const tw_node_grid *grid;
    tw_cell_range cells; ///< Around all that are not empty.
    tw_sparse_view edits;

    // The chunk of the map's own cells that was read last.
    bool has_chunk;
    tw_cell chunk;
    const tw_gid *own; ///< NULL if it is empty.
} tw_layer_view;

/// `layer` may be NULL.
tw_layer_view tw_layer_view_of(const tw_map_layer *layer);

/// The same for an entity. One that is no tile layer is logged as `function`'s mistake.
tw_layer_view tw_tile_layer_view(const tw_world *world, tw_entity layer, const char *function);

static inline tw_gid tw_layer_gid(tw_layer_view *view, tw_cell cell) {
    const tw_gid *edit = tw_sparse_cell(&view->edits, cell);
    if (edit && *edit != 0)
        return *edit == TW_ERASED ? 0 : *edit;
    tw_cell chunk = tw_square_of(cell, TW_CHUNK_SIDE);
    if (!view->has_chunk || !tw_same_cell(chunk, view->chunk)) {
        view->has_chunk = true;
        view->chunk = chunk;
        view->own = tw_map_cells_chunk(view->data->cells, chunk);
    }
    return view->own ? view->own[tw_index_in_square(cell, TW_CHUNK_SIDE)] : 0;
}

/// The cells that may be changed.
tw_cell_range tw_settable_cells(const tw_map_layout *layout);

/// A layer's `edited_`: the range around the cells in which the game has put a tile.
tw_cell_range tw_filled_cells(const tw_map_layer *layer);
void tw_set_filled_cells(tw_map_layer *layer, tw_cell_range cells);

/// A layer's `cells_`, which are its edits; and its `legend_`, which has a `tw_tile_ref` for each
/// gid among them, so that they can be renumbered when the map's tilesets change.
extern const tw_sparse_kind tw_edits_kind, tw_legend_kind;

static inline tw_cell tw_legend_key(tw_gid gid) {
    return (tw_cell){(int)tw_unflipped(gid), 0};
}

void tw_add_to_legend(tw_map_layer *layer, tw_gid gid);

/// Games saved by the first release hold edits and tints in lists of chunks, each with this key.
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

/// A map's layers; or for any other entity, a list of itself.
tw_layer_list tw_layers_in(const tw_world *world, tw_entity map_or_layer);

/// Logs once that `function` needs `wanted`, such as "a map", and was given `entity`.
void tw_report_wrong_entity(const tw_world *world, tw_entity entity, const char *function,
                            const char *wanted);

/// Takes bounds from the world to the space of `transform`.
tw_bounds tw_bounds_within(tw_transform transform, tw_bounds bounds);

/// Gives a tile layer the grid through which it collides, or brings its grid up to date.
void tw_make_layer_collide(tw_world *world, tw_entity layer, const tw_layer_view *view);

/// Physics ignores a grid's scale, so this multiplies each layer's scale into its cell size.
void tw_scale_layer_grids(tw_world *world);
