// A layer's cells, and changing them.
#include "sim/tiles/layers.h"

#include "base/context.h"
#include "sim/ecs/world.h"
#include "sim/physics/world.h"
#include "sim/reflect/engine_types.h"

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

void tw_layer_view_move(tw_layer_view *view, tw_cell chunk) {
    static const tw_gid nothing[TW_CHUNK_CELLS];
    const tw_gid *own = tw_map_cells_chunk(view->data->cells, chunk);
    view->chunk = chunk;
    view->own = own ? own : nothing;
}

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
    const tw_layer_data *data = &map->layers[index];
    return (tw_layer_view){
        .map = map,
        .data = data,
        .info = &map->store_->layers[index],
        .grid = &map->store_->grid,
        .cells = tw_cell_range_union(tw_cell_range_of(tw_map_cells_extent(data->cells)),
                                     tw_filled_cells(layer)),
        .edits = tw_sparse_view_of(&tw_edits_kind, &layer->cells_),
    };
}

tw_layer_view tw_tile_layer_view(const tw_world *world, tw_entity layer, const char *function) {
    const tw_map_layer *component = tw_get(world, layer, tw_map_layer);
    tw_layer_view view = tw_layer_view_of(component);
    if (component && (!view.map || view.data->kind == TW_LAYER_TILE))
        return view;
    tw_mistake("tiles", "%s needs a tile layer, as tw_find_layer gives, and was given %s", function,
               tw_is_alive(world, layer) ? tw_label_entity(world, layer).text : "no entity");
    return (tw_layer_view){0};
}

tw_gid tw_get_cell(const tw_world *world, tw_entity layer, tw_cell cell) {
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    return view.map && tw_cell_is_in_range(cell) ? tw_layer_gid(&view, cell) : 0;
}

// ---- Changing ----------------------------------------------------------------------------------

tw_cell_range tw_settable_cells(const tw_map_layout *layout) {
    return tw_cell_range_of(
        layout->is_infinite
            ? (tw_cell_rect){-TW_MAX_CELL, -TW_MAX_CELL, 2 * TW_MAX_CELL, 2 * TW_MAX_CELL}
            : (tw_cell_rect){0, 0, layout->width, layout->height});
}

void tw_set_filled_cells(tw_map_layer *layer, tw_cell_range cells) {
    cells = tw_cell_range_is_empty(cells) ? TW_NO_CELLS : cells;
    layer->edited_[0] = cells.low.x;
    layer->edited_[1] = cells.low.y;
    layer->edited_[2] = cells.high.x - cells.low.x + 1;
    layer->edited_[3] = cells.high.y - cells.low.y + 1;
}

void tw_add_to_legend(tw_map_layer *layer, tw_gid gid) {
    tw_tile_ref *ref = tw_sparse_ensure(&tw_legend_kind, &layer->legend_, tw_legend_key(gid));
    if (ref && ref->gid_ == 0)
        *ref = tw_tile_ref_of(layer->map, tw_unflipped(gid));
}

// A cell that is given the map's own tile is no longer an edit, and a block with none is dropped.
static void fill_block(tw_map_layer *layer, const tw_map_cells *cells, tw_cell block,
                       tw_cell_range span, tw_gid gid) {
    tw_cell first = {block.x * TW_BLOCK_SIDE, block.y * TW_BLOCK_SIDE};
    span = tw_cell_range_overlap(
        span, (tw_cell_range){first, {first.x + TW_BLOCK_SIDE - 1, first.y + TW_BLOCK_SIDE - 1}});
    const tw_gid *own =
        tw_map_cells_chunk(cells, (tw_cell){tw_chunk_of(first.x), tw_chunk_of(first.y)});
    tw_sparse_view view = tw_sparse_view_of(&tw_edits_kind, &layer->cells_);
    tw_gid *edits = tw_sparse_find(&view, block);
    bool has_undone = false;
    for (tw_cell cell = span.low; cell.y <= span.high.y; cell.y++)
        for (cell.x = span.low.x; cell.x <= span.high.x; cell.x++) {
            bool is_own = gid == (own ? own[tw_place_in_chunk(cell)] : 0);
            if (!edits && !is_own)
                edits = tw_sparse_ensure(&tw_edits_kind, &layer->cells_, block);
            if (edits)
                edits[tw_place_in_block(cell)] = is_own ? 0 : gid != 0 ? gid : TW_ERASED;
            has_undone |= is_own;
        }
    if (edits && has_undone)
        tw_sparse_prune(&tw_edits_kind, &layer->cells_, block);
}

static void fill(tw_world *world, tw_entity entity, const tw_layer_view *view, tw_cell_range span,
                 tw_gid gid) {
    tw_map_layer *layer = tw_get(world, entity, tw_map_layer);
    gid = tw_unflipped(gid) != 0 ? gid : 0;
    if (gid != 0 && !tw_map_tileset(view->map, gid)) {
        tw_mistake("tiles", "the map \"%s\" has no tile %u", tw_name_of(layer->map),
                   (unsigned)tw_unflipped(gid));
        return;
    }
    tw_cell low = tw_block_of(span.low), high = tw_block_of(span.high);
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            fill_block(layer, view->data->cells, (tw_cell){x, y}, span, gid);
    if (gid == 0)
        return;
    tw_add_to_legend(layer, gid);
    tw_set_filled_cells(layer, tw_cell_range_union(span, tw_filled_cells(layer)));
    if (!tw_has(world, entity, tw_tile_grid) && tw_tile_blocks(view->map, view->info, gid))
        tw_make_layer_collide(world, entity, view);
}

void tw_set_cell(tw_world *world, tw_entity layer, tw_cell cell, tw_gid gid) {
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    if (!view.map || !tw_may_change(world, __func__))
        return;
    tw_cell_range span =
        tw_cell_range_overlap((tw_cell_range){cell, cell}, tw_settable_cells(&view.map->layout));
    if (tw_cell_range_is_empty(span))
        tw_mistake("tiles", "tw_set_cell was given a cell outside the layer \"%s\"",
                   view.data->name);
    else
        fill(world, layer, &view, span, gid);
}

void tw_fill_cells(tw_world *world, tw_entity layer, tw_cell_rect cells, tw_gid gid) {
    const int64_t most_cells = 1 << 26;
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    if (!view.map || !tw_may_change(world, __func__))
        return;
    tw_cell_range span = tw_cell_range_overlap(
        tw_cell_range_of(cells), gid == 0 ? view.cells : tw_settable_cells(&view.map->layout));
    if (tw_cell_range_count(span) > most_cells)
        tw_mistake("tiles", "tw_fill_cells can fill at most %d cells", (int)most_cells);
    else if (!tw_cell_range_is_empty(span))
        fill(world, layer, &view, span, gid);
}

void tw_reset_cells(tw_world *world, tw_entity layer) {
    if (!tw_tile_layer_view(world, layer, __func__).map || !tw_may_change(world, __func__))
        return;
    tw_map_layer *component = tw_get(world, layer, tw_map_layer);
    *component = (tw_map_layer){.map = component->map, .key_ = component->key_};
}

// ---- Slots of the first release ----------------------------------------------------------------

void tw_import_chunk(const tw_sparse_kind *kind, tw_sparse_ *table, tw_chunk_key key,
                     const void *values) {
    const int most = TW_MAX_CELL / TW_CHUNK_SIDE;
    if (key.x < -most || key.x >= most || key.y < -most || key.y >= most)
        return;
    for (int at = 0; at < TW_CHUNK_CELLS; at++)
        tw_sparse_set_cell(kind, table,
                           (tw_cell){key.x * TW_CHUNK_SIDE + at % TW_CHUNK_SIDE,
                                     key.y * TW_CHUNK_SIDE + at / TW_CHUNK_SIDE},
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
