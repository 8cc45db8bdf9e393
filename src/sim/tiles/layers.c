// The `tw_map_layer` component: reading a layer's cells, and editing them.
#include "sim/tiles/layers.h"

#include "base/context.h"
#include "sim/ecs/world.h"
#include "sim/physics/world.h"
#include "sim/reflect/engine_types.h"
#include <assert.h>
#include <string.h>

typedef struct tw_edited_chunk {
    tw_chunk_key key;
    tw_gid gids[TW_CHUNK_CELLS];
} tw_edited_chunk;
TW_ENGINE_STRUCT(tw_chunk_key, y, x);
TW_STRUCT(tw_edited_chunk, (tw_chunk_key, key), gids);
TW_ENGINE_LIST(static, tw_cell_edits_, tw_edited_chunk);

// No rule reads the legend while the map stays the same, so it is kept out of replays' hashes.
TW_SPARSE(tw_edited_cells_, uint32_t, false);
TW_SPARSE(tw_tile_legend_, tw_tile_ref, true);
TW_ENGINE_COMPONENT(tw_map_layer, map, key_, (tw_cell_edits_, edits_), edited_,
                    (tw_edited_cells_, cells_), (tw_tile_legend_, legend_));

const tw_sparse_kind tw_edits_kind = {TW_TYPE(tw_edited_cells_values_), TW_BLOCK_CELLS,
                                      &(const tw_gid){0}};
const tw_sparse_kind tw_legend_kind = {TW_TYPE(tw_tile_legend_values_), 1,
                                       &(const tw_tile_ref){.gid_ = 0}};

// ---- Reading -----------------------------------------------------------------------------------

tw_cell_range tw_filled_cells(const tw_map_layer *layer) {
    const int *block = layer->edited_;
    return tw_cell_range_of((tw_cell_rect){block[0], block[1], block[2], block[3]});
}

tw_layer_view tw_layer_view_of(const tw_map_layer *layer) {
    const tw_map_data *map = layer ? tw_map_data_of(layer->map) : NULL;
    uint32_t index =
        map ? tw_map_get(&map->store_->layer_index, tw_mix64(layer->key_)) : TW_MISSING;
    if (index == TW_MISSING)
        return (tw_layer_view){0};
    assert(index < (uint32_t)map->layer_count);
    const tw_layer_data *data = &map->layers[index];
    return (tw_layer_view){
        .map = map,
        .id = layer->map,
        .data = data,
        .info = &map->store_->layers[index],
        .grid = &map->store_->grid,
        .cells = tw_cell_range_union(data->cells ? data->cells->filled : TW_NO_CELLS,
                                     tw_filled_cells(layer)),
        .edits = tw_sparse_view_of(&tw_edits_kind, &layer->cells_),
    };
}

tw_layer_view tw_tile_layer_view(const tw_world *world, tw_entity layer, const char *function) {
    const tw_map_layer *component = tw_get(world, layer, tw_map_layer);
    tw_layer_view view = tw_layer_view_of(component);
    if (component && (!view.map || view.data->kind == TW_LAYER_TILE))
        return view;
    tw_report_wrong_entity(world, layer, function, "a tile layer, as tw_find_layer gives");
    return (tw_layer_view){0};
}

tw_gid tw_get_cell(const tw_world *world, tw_entity layer, tw_cell cell) {
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    return view.map && tw_cell_is_in_range(cell) ? tw_layer_gid(&view, cell) : 0;
}

// ---- Changing ----------------------------------------------------------------------------------

tw_cell_range tw_settable_cells(const tw_map_layout *layout) {
    return layout->is_infinite
               ? TW_ALL_CELLS
               : tw_cell_range_of((tw_cell_rect){0, 0, layout->width, layout->height});
}

void tw_set_filled_cells(tw_map_layer *layer, tw_cell_range cells) {
    tw_cell_rect rect = tw_cell_rect_of(cells);
    const int numbers[] = {rect.x, rect.y, rect.width, rect.height};
    memcpy(layer->edited_, numbers, sizeof layer->edited_);
}

void tw_add_to_legend(tw_map_layer *layer, tw_gid gid) {
    tw_tile_ref *ref = tw_sparse_ensure(&tw_legend_kind, &layer->legend_, tw_legend_key(gid));
    if (ref && ref->gid_ == 0)
        *ref = tw_tile_ref_of(layer->map, tw_unflipped(gid));
}

// A cell that is given the map's own tile is no longer an edit, and a block with none is dropped.
static void fill_block(tw_map_layer *layer, const tw_map_cells *cells, tw_cell block,
                       tw_cell_range range, tw_gid gid) {
    tw_cell first = tw_cell_in_square(block, 0, TW_BLOCK_SIDE);
    tw_cell last = tw_cell_in_square(block, TW_BLOCK_CELLS - 1, TW_BLOCK_SIDE);
    range = tw_cell_range_overlap(range, (tw_cell_range){first, last});
    const tw_gid *own = tw_map_cells_chunk(cells, tw_square_of(first, TW_CHUNK_SIDE));
    tw_sparse_view view = tw_sparse_view_of(&tw_edits_kind, &layer->cells_);
    tw_gid *edits = tw_sparse_find(&view, block);
    tw_gid edit = gid != 0 ? gid : TW_ERASED;
    bool has_undone = false;
    for (tw_cell cell = range.low; cell.y <= range.high.y; cell.y++)
        for (cell.x = range.low.x; cell.x <= range.high.x; cell.x++) {
            bool is_own = gid == (own ? own[tw_index_in_square(cell, TW_CHUNK_SIDE)] : 0);
            if (!edits && !is_own)
                edits = tw_sparse_ensure(&tw_edits_kind, &layer->cells_, block);
            if (edits)
                edits[tw_index_in_square(cell, TW_BLOCK_SIDE)] = is_own ? 0 : edit;
            has_undone |= is_own;
        }
    if (edits && has_undone)
        tw_sparse_prune(&tw_edits_kind, &layer->cells_, block);
}

static void fill(tw_world *world, tw_entity entity, const tw_layer_view *view, tw_cell_range range,
                 tw_gid gid) {
    tw_map_layer *layer = tw_get(world, entity, tw_map_layer);
    assert(layer && !tw_cell_range_is_empty(range));
    gid = tw_unflipped(gid) != 0 ? gid : 0;
    if (gid != 0 && !tw_map_tileset(view->map, gid)) {
        tw_mistake("tiles", "the map \"%s\" has no tile %u", tw_name_of(layer->map),
                   (unsigned)tw_unflipped(gid));
        return;
    }
    tw_cell low = tw_square_of(range.low, TW_BLOCK_SIDE);
    tw_cell high = tw_square_of(range.high, TW_BLOCK_SIDE);
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            fill_block(layer, view->data->cells, (tw_cell){x, y}, range, gid);
    if (gid == 0)
        return;
    tw_add_to_legend(layer, gid);
    tw_set_filled_cells(layer, tw_cell_range_union(range, tw_filled_cells(layer)));
    if (!tw_has(world, entity, tw_tile_grid) && tw_tile_blocks(view->map, view->info, gid))
        tw_make_layer_collide(world, entity, view);
}

void tw_set_cell(tw_world *world, tw_entity layer, tw_cell cell, tw_gid gid) {
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    if (!view.map || !tw_may_change(world, __func__))
        return;
    if (!tw_cell_range_contains(tw_settable_cells(&view.map->layout), cell))
        tw_mistake("tiles", "tw_set_cell was given a cell outside the layer \"%s\"",
                   view.data->name);
    else
        fill(world, layer, &view, (tw_cell_range){cell, cell}, gid);
}

void tw_fill_cells(tw_world *world, tw_entity layer, tw_cell_rect cells, tw_gid gid) {
    const int64_t max_cells = 1 << 26;
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    if (!view.map || !tw_may_change(world, __func__))
        return;
    tw_cell_range range = tw_cell_range_overlap(
        tw_cell_range_of(cells), gid == 0 ? view.cells : tw_settable_cells(&view.map->layout));
    if (tw_cell_range_count(range) > max_cells)
        tw_mistake("tiles", "tw_fill_cells can fill at most %d cells", (int)max_cells);
    else if (!tw_cell_range_is_empty(range))
        fill(world, layer, &view, range, gid);
}

void tw_reset_cells(tw_world *world, tw_entity layer) {
    if (!tw_tile_layer_view(world, layer, __func__).map || !tw_may_change(world, __func__))
        return;
    tw_map_layer *component = tw_get(world, layer, tw_map_layer);
    *component = (tw_map_layer){.map = component->map, .key_ = component->key_};
}

// ---- Games saved by the first release ----------------------------------------------------------

void tw_import_chunk(const tw_sparse_kind *kind, tw_sparse_ *table, tw_chunk_key key,
                     const void *values) {
    const int most = TW_MAX_CELL / TW_CHUNK_SIDE;
    if (key.x < -most || key.x >= most || key.y < -most || key.y >= most)
        return;
    for (int at = 0; at < TW_CHUNK_CELLS; at++)
        tw_sparse_set_cell(kind, table,
                           tw_cell_in_square((tw_cell){key.x, key.y}, at, TW_CHUNK_SIDE),
                           (const uint8_t *)values + (size_t)at * kind->list->element->size);
}

static bool import_chunks(tw_world *world, tw_entity entity) {
    tw_map_layer *layer = tw_get(world, entity, tw_map_layer);
    const tw_edited_chunk *chunks = tw_block_data_(TW_TYPE(tw_cell_edits_), layer->edits_.block_);
    for (int i = 0; i < tw_block_count_(TW_TYPE(tw_cell_edits_), layer->edits_.block_); i++)
        tw_import_chunk(&tw_edits_kind, &layer->cells_, chunks[i].key, chunks[i].gids);
    layer->edits_ = (tw_cell_edits_){0};
    return true;
}

TW_HOOKS(tw_map_layer, .check_loaded = import_chunks, .update = tw_scale_layer_grids,
         .order = TW_ORDER_PHYSICS - 2);
