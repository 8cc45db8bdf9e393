// Checks a map that a reader has filled, so that nothing later has to.
#include "sim/tiles/map_store.h"

enum {
    MAX_CELL_SIDE = 1 << 14
};

// The reader's arrays are const only to those who read the finished map. Nothing that already has
// a value is written, since that may be in constant memory.
static void mend_text(const char *const *text) {
    if (!*text)
        *(const char **)text = "";
}

static void mend_properties(tw_properties properties) {
    for (int i = 0; i < properties.count; i++) {
        const tw_property *property = &properties.items[i];
        mend_text(&property->name);
        mend_text(&property->type_name);
        mend_text(&property->text);
        mend_properties(property->members);
    }
}

static void mend_object(const tw_object_data *object) {
    mend_text(&object->name);
    mend_text(&object->class_name);
    if (object->text) {
        mend_text(&object->text->text);
        mend_text(&object->text->font_family);
    }
    mend_properties(object->properties);
}

static bool check_layout(const tw_map_layout *layout, tw_failure *failure) {
    if (layout->cell_width < 1 || layout->cell_width > MAX_CELL_SIDE || layout->cell_height < 1 ||
        layout->cell_height > MAX_CELL_SIDE)
        return tw_fail(failure, "its cells are %dx%d pixels, and a side must be from 1 to %d",
                       layout->cell_width, layout->cell_height, MAX_CELL_SIDE);
    if (layout->width < 0 || layout->width > TW_MAX_CELL || layout->height < 0 ||
        layout->height > TW_MAX_CELL)
        return tw_fail(failure, "it is %dx%d cells, and a side must be from 0 to %d", layout->width,
                       layout->height, TW_MAX_CELL);
    bool is_staggered = layout->orientation == TW_STAGGERED || layout->orientation == TW_HEXAGONAL;
    if (is_staggered && (layout->cell_width < 2 || layout->cell_height < 2))
        return tw_fail(failure, "its cells are too small to be staggered");
    if (layout->hex_side < 0 || layout->hex_side > MAX_CELL_SIDE)
        return tw_fail(failure, "a hexagon's side is %d pixels, and must be from 0 to %d",
                       layout->hex_side, MAX_CELL_SIDE);
    return true;
}

static bool finish_tileset(tw_map_data *map, int index, tw_failure *failure) {
    const tw_tileset_data *tileset = &map->tilesets[index];
    mend_text(&tileset->name);
    mend_text(&tileset->class_name);
    mend_text(&tileset->image.name);
    mend_properties(tileset->properties);
    tw_gid before = index > 0 ? tileset[-1].first_gid : 0;
    if (tileset->first_gid < before || tw_unflipped(tileset->first_gid) != tileset->first_gid ||
        tileset->first_gid == 0)
        return tw_fail(failure, "the first gid of the tileset \"%s\", %u, is out of order",
                       tileset->name, (unsigned)tileset->first_gid);
    if (tileset->margin < 0 || tileset->spacing < 0 || tileset->tile_width < 0 ||
        tileset->tile_height < 0)
        return tw_fail(failure, "the tileset \"%s\" has a negative size, margin or spacing",
                       tileset->name);

    tw_gid end = index + 1 < map->tileset_count ? tileset[1].first_gid : TW_TURN_120;
    for (int i = 0; i < tileset->described_count; i++) {
        const tw_tile_data *tile = &tileset->tiles[i];
        mend_text(&tile->class_name);
        mend_text(&tile->image.name);
        mend_properties(tile->properties);
        for (int shape = 0; shape < tile->shape_count; shape++)
            mend_object(&tile->shapes[shape]);
        if ((uint64_t)tileset->first_gid + tile->id >= end)
            continue; // The tileset has grown since the map was saved, and no cell can mean this.
        tw_map_store *store = map->store_;
        tw_map_put(&store->tile_index, tw_mix64(tileset->first_gid + tile->id), store->tiles.count);
        tw_tile_info info = {.data = tile};
        if (!tw_prepare_tile(map, tileset, &info, failure))
            return false;
        *TW_PUSH(store->tiles) = info;
    }
    return true;
}

static bool has_tileset(const tw_map_data *map, tw_gid gid) {
    return map->tileset_count > 0 && tw_unflipped(gid) >= map->tilesets[0].first_gid;
}

static bool check_cells(const tw_map_data *map, const tw_layer_data *layer, tw_failure *failure) {
    if (!layer->cells || has_tileset(map, 1))
        return true;
    for (uint32_t i = 0; i < layer->cells->chunks.count; i++) {
        const tw_cell_chunk *chunk = layer->cells->chunks.items[i];
        for (int at = 0; at < TW_CHUNK_CELLS; at++)
            if (chunk->gids[at] != 0 && !has_tileset(map, chunk->gids[at]))
                return tw_fail(failure,
                               "cell (%d, %d) of the layer \"%s\" has tile %u, which is in no "
                               "tileset",
                               chunk->place.x * TW_CHUNK_SIDE + at % TW_CHUNK_SIDE,
                               chunk->place.y * TW_CHUNK_SIDE + at / TW_CHUNK_SIDE, layer->name,
                               (unsigned)tw_unflipped(chunk->gids[at]));
    }
    return true;
}

static bool finish_layer(tw_map_data *map, int index, tw_failure *failure) {
    const tw_layer_data *layer = &map->layers[index];
    mend_text(&layer->name);
    mend_text(&layer->class_name);
    mend_text(&layer->image.name);
    mend_properties(layer->properties);
    if (layer->group < -1 || layer->group >= index ||
        (layer->group >= 0 && map->layers[layer->group].kind != TW_LAYER_GROUP))
        return tw_fail(failure, "the layer \"%s\" is not in a group that comes before it",
                       layer->name);

    tw_map_store *store = map->store_;
    for (int i = 0; i < layer->object_count; i++) {
        const tw_object_data *object = &layer->objects[i];
        mend_object(object);
        if (object->shape == TW_OBJECT_TILE && !has_tileset(map, object->gid))
            return tw_fail(failure, "object %u has tile %u, which is in no tileset",
                           (unsigned)object->id, (unsigned)tw_unflipped(object->gid));
        if (object->id != 0 && !tw_map_find_object(map, object->id))
            tw_map_put(&store->object_index, tw_mix64(object->id), store->objects.count);
        *TW_PUSH(store->objects) = (tw_placed_object){object, index};
    }
    return check_cells(map, layer, failure);
}

bool tw_map_data_finish(tw_map_data *map, tw_failure *failure) {
    tw_map_store *store = map->store_;
    if (store->is_finished)
        return true;
    mend_text(&map->class_name);
    mend_properties(map->properties);
    if (!check_layout(&map->layout, failure))
        return false;
    store->grid = tw_node_grid_of(&map->layout);
    store->shape_reach = (tw_bounds){.high = store->grid.box};
    for (int i = 0; i < map->tileset_count; i++)
        if (!finish_tileset(map, i, failure))
            return false;
    for (int i = 0; i < map->layer_count; i++)
        if (!finish_layer(map, i, failure))
            return false;
    tw_index_tiles(map);
    tw_index_map(map);
    store->is_finished = true;
    return true;
}
