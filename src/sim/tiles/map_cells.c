// The cells that a map's file gives a layer, in a hash table of chunks so that empty space is free.
#include "sim/tiles/map_store.h"

tw_map_cells *tw_map_data_cells(tw_map_data *map) {
    tw_map_cells *cells = tw_map_data_alloc(map, 1, sizeof *cells);
    *cells = (tw_map_cells){.map = map, .filled = TW_NO_CELLS};
    *TW_PUSH(map->store_->cells) = cells;
    return cells;
}

const tw_gid *tw_map_cells_chunk(const tw_map_cells *cells, tw_cell place) {
    uint32_t index = cells ? tw_map_get(&cells->index, tw_hash_cell(place)) : TW_MISSING;
    return index == TW_MISSING ? NULL : cells->chunks.items[index]->gids;
}

tw_gid tw_map_cells_get(const tw_map_cells *cells, tw_cell cell) {
    if (!tw_cell_is_in_range(cell))
        return 0;
    const tw_gid *gids = tw_map_cells_chunk(cells, tw_square_of(cell, TW_CHUNK_SIDE));
    return gids ? gids[tw_index_in_square(cell, TW_CHUNK_SIDE)] : 0;
}

tw_cell_rect tw_map_cells_extent(const tw_map_cells *cells) {
    return tw_cell_rect_of(cells ? cells->filled : TW_NO_CELLS);
}

static tw_cell_chunk *ensure_chunk(tw_map_cells *cells, tw_cell place) {
    uint32_t index = tw_map_get(&cells->index, tw_hash_cell(place));
    if (index != TW_MISSING)
        return cells->chunks.items[index];
    tw_cell_chunk *chunk = tw_map_data_alloc(cells->map, 1, sizeof *chunk);
    chunk->place = place;
    tw_map_put(&cells->index, tw_hash_cell(place), cells->chunks.count);
    *TW_PUSH(cells->chunks) = chunk;
    return chunk;
}

bool tw_map_cells_put(tw_map_cells *cells, tw_cell first, const tw_gid *gids, int count) {
    if (!tw_cell_is_in_range(first) || count > TW_MAX_CELL - first.x)
        return false;
    tw_cell_chunk *chunk = NULL;
    for (int i = 0; i < count; i++) {
        if (tw_unflipped(gids[i]) == 0)
            continue;
        tw_cell cell = {first.x + i, first.y};
        tw_cell place = tw_square_of(cell, TW_CHUNK_SIDE);
        cells->filled = tw_cell_range_union(cells->filled, (tw_cell_range){cell, cell});
        if (!chunk || chunk->place.x != place.x)
            chunk = ensure_chunk(cells, place);
        chunk->gids[tw_index_in_square(cell, TW_CHUNK_SIDE)] = gids[i];
    }
    return true;
}
