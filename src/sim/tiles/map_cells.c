#include "sim/tiles/map_store.h"

static uint64_t key_of(tw_cell place) {
    return tw_mix64((uint64_t)(uint32_t)place.y << 32 | (uint32_t)place.x);
}

tw_map_cells *tw_map_data_cells(tw_map_data *map) {
    tw_map_cells *cells = tw_map_data_alloc(map, 1, sizeof *cells);
    cells->store = map->store_;
    *TW_PUSH(map->store_->cells) = cells;
    return cells;
}

const tw_gid *tw_map_cells_chunk(const tw_map_cells *cells, tw_cell place) {
    uint32_t index = cells ? tw_map_get(&cells->index, key_of(place)) : TW_MISSING;
    return index == TW_MISSING ? NULL : cells->chunks.items[index]->gids;
}

tw_gid tw_map_cells_get(const tw_map_cells *cells, tw_cell cell) {
    if (!tw_cell_is_in_range(cell))
        return 0;
    const tw_gid *gids =
        tw_map_cells_chunk(cells, (tw_cell){tw_chunk_of(cell.x), tw_chunk_of(cell.y)});
    return gids ? gids[tw_place_in_chunk(cell)] : 0;
}

tw_cell_rect tw_map_cells_extent(const tw_map_cells *cells) {
    if (!cells || cells->chunks.count == 0)
        return (tw_cell_rect){0};
    return (tw_cell_rect){cells->low.x, cells->low.y, cells->high.x - cells->low.x + 1,
                          cells->high.y - cells->low.y + 1};
}

static tw_cell_chunk *ensure_chunk(tw_map_cells *cells, tw_cell place) {
    uint32_t index = tw_map_get(&cells->index, key_of(place));
    if (index != TW_MISSING)
        return cells->chunks.items[index];
    tw_cell_chunk *chunk = tw_arena_alloc(&cells->store->arena, sizeof *chunk);
    *chunk = (tw_cell_chunk){.place = place};
    cells->store->bytes += sizeof *chunk;
    tw_map_put(&cells->index, key_of(place), cells->chunks.count);
    *TW_PUSH(cells->chunks) = chunk;
    return chunk;
}

static void widen(tw_map_cells *cells, tw_cell cell) {
    if (cells->chunks.count == 0)
        cells->low = cells->high = cell;
    cells->low.x = cell.x < cells->low.x ? cell.x : cells->low.x;
    cells->low.y = cell.y < cells->low.y ? cell.y : cells->low.y;
    cells->high.x = cell.x > cells->high.x ? cell.x : cells->high.x;
    cells->high.y = cell.y > cells->high.y ? cell.y : cells->high.y;
}

bool tw_map_cells_put(tw_map_cells *cells, tw_cell first, const tw_gid *gids, int count) {
    if (!tw_cell_is_in_range(first) || count > TW_MAX_CELL - first.x)
        return false;
    tw_cell_chunk *chunk = NULL;
    for (int i = 0; i < count; i++) {
        if (tw_unflipped(gids[i]) == 0)
            continue;
        tw_cell cell = {first.x + i, first.y};
        widen(cells, cell);
        if (!chunk || chunk->place.x != tw_chunk_of(cell.x))
            chunk = ensure_chunk(cells, (tw_cell){tw_chunk_of(cell.x), tw_chunk_of(cell.y)});
        chunk->gids[tw_place_in_chunk(cell)] = gids[i];
    }
    return true;
}
