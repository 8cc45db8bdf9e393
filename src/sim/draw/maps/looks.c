// The component that says how a map's layer is drawn, and the tints of its single cells.
#include "base/context.h"
#include "sim/draw/maps/maps.h"
#include "sim/ecs/world.h"
#include "sim/reflect/engine_types.h"

typedef struct tw_tinted_chunk {
    tw_chunk_key key;
    tw_color tints[TW_CHUNK_CELLS];
} tw_tinted_chunk;
TW_STRUCT(tw_tinted_chunk, (tw_chunk_key, key), tints);
TW_ENGINE_LIST(static, tw_cell_tints_, tw_tinted_chunk);

TW_SPARSE(tw_tinted_cells_, tw_color, false);
TW_ENGINE_COSMETIC(tw_layer_look, tint, parallax, layer, (tw_blend, blend), (tw_filter, filter),
                   y_sort, hidden, (tw_cell_tints_, tints_), (tw_tinted_cells_, cell_tints_));

const tw_sparse_kind tw_tints_kind = {TW_TYPE(tw_tinted_cells_values_), TW_BLOCK_CELLS,
                                      &(const tw_color){1, 1, 1, 1}};

tw_color tw_cell_tint(const tw_world *world, tw_entity layer, tw_cell cell) {
    const tw_layer_look *look = tw_get(world, layer, tw_layer_look);
    if (!tw_tile_layer_view(world, layer, __func__).map || !look || !tw_cell_is_in_range(cell))
        return TW_WHITE;
    tw_sparse_view tints = tw_sparse_view_of(&tw_tints_kind, &look->cell_tints_);
    const tw_color *tint = tw_sparse_cell(&tints, cell);
    return tint ? *tint : TW_WHITE;
}

void tw_tint_cell(tw_world *world, tw_entity layer, tw_cell cell, tw_color tint) {
    tw_layer_view view = tw_tile_layer_view(world, layer, __func__);
    tw_layer_look *look = tw_get(world, layer, tw_layer_look);
    if (!view.map || !look || !tw_may_change(world, __func__))
        return;
    if (!tw_cell_range_contains(tw_settable_cells(&view.map->layout), cell)) {
        tw_mistake("draw", "tw_tint_cell was given a cell outside the layer \"%s\"",
                   view.data->name);
        return;
    }
    tw_sparse_set_cell(&tw_tints_kind, &look->cell_tints_, cell, &tint);
}

// Slots of the first release hold tints in chunks.
static bool import_chunks(tw_world *world, tw_entity entity) {
    tw_layer_look *look = tw_get(world, entity, tw_layer_look);
    const tw_tinted_chunk *chunks = tw_block_data_(TW_TYPE(tw_cell_tints_), look->tints_.block_);
    for (int i = 0; i < tw_block_count_(TW_TYPE(tw_cell_tints_), look->tints_.block_); i++)
        tw_import_chunk(&tw_tints_kind, &look->cell_tints_, chunks[i].key, chunks[i].tints);
    look->tints_ = (tw_cell_tints_){0};
    return true;
}

TW_HOOKS(tw_layer_look, .check_loaded = import_chunks);
