// The last step of loading a map. It checks what the reader filled in, so that no later code has
// to, turns NULL strings into empty ones, and builds the indices.
#include "sim/tiles/map_store.h"

// The reader's arrays are const only to those who read the finished map. Nothing that already has
// a value is written, since that may be in constant memory.
static void default_text(const char *const *text) {
    if (!*text)
        *(const char **)text = "";
}

static void default_properties(tw_properties properties) {
    for (int i = 0; i < properties.count; i++) {
        const tw_property *property = &properties.items[i];
        default_text(&property->name);
        default_text(&property->type_name);
        default_text(&property->text);
        default_properties(property->members);
    }
}

static void default_object(const tw_object_data *object) {
    default_text(&object->name);
    default_text(&object->class_name);
    if (object->text) {
        default_text(&object->text->text);
        default_text(&object->text->font_family);
    }
    default_properties(object->properties);
}

static bool check_layout(const tw_map_layout *layout, tw_failure *failure) {
    const int max_side = 1 << 14;
    if (layout->cell_width < 1 || layout->cell_width > max_side || layout->cell_height < 1 ||
        layout->cell_height > max_side)
        return tw_fail(failure, "its cells are %dx%d pixels, and a side must be from 1 to %d",
                       layout->cell_width, layout->cell_height, max_side);
    if (layout->width < 0 || layout->width > TW_MAX_CELL || layout->height < 0 ||
        layout->height > TW_MAX_CELL)
        return tw_fail(failure, "it is %dx%d cells, and a side must be from 0 to %d", layout->width,
                       layout->height, TW_MAX_CELL);
    bool is_staggered = layout->orientation == TW_STAGGERED || layout->orientation == TW_HEXAGONAL;
    if (is_staggered && (layout->cell_width < 2 || layout->cell_height < 2))
        return tw_fail(failure, "its cells are too small to be staggered");
    if (layout->hex_side < 0 || layout->hex_side > max_side)
        return tw_fail(failure, "a hexagon's side is %d pixels, and must be from 0 to %d",
                       layout->hex_side, max_side);
    return true;
}

static bool finish_tileset(tw_map_data *map, int index, tw_failure *failure) {
    const tw_tileset_data *tileset = &map->tilesets[index];
    default_text(&tileset->name);
    default_text(&tileset->class_name);
    default_text(&tileset->image.name);
    default_properties(tileset->properties);
    tw_gid before = index > 0 ? tileset[-1].first_gid : 0;
    if (tileset->first_gid < before || tw_unflipped(tileset->first_gid) != tileset->first_gid ||
        tileset->first_gid == 0)
        return tw_fail(failure, "the first gid of the tileset \"%s\", %u, is out of order",
                       tileset->name, (unsigned)tileset->first_gid);
    if (tileset->margin < 0 || tileset->spacing < 0 || tileset->tile_width < 0 ||
        tileset->tile_height < 0)
        return tw_fail(failure, "the tileset \"%s\" has a negative size, margin or spacing",
                       tileset->name);

    for (int i = 0; i < tileset->described_count; i++) {
        const tw_tile_data *tile = &tileset->tiles[i];
        default_text(&tile->class_name);
        default_text(&tile->image.name);
        default_properties(tile->properties);
        for (int shape = 0; shape < tile->shape_count; shape++)
            default_object(&tile->shapes[shape]);
        tw_gid gid = tw_gid_in_tileset(map, index, tile->id);
        if (gid == 0)
            continue;
        tw_map_store *store = map->store_;
        tw_map_put(&store->tile_index, tw_mix64(gid), store->tiles.count);
        tw_tile_info info = {.data = tile};
        if (!tw_prepare_tile(map, tileset, &info, failure))
            return false;
        *TW_PUSH(store->tiles) = info;
    }
    return true;
}

static bool check_cells(const tw_map_data *map, const tw_layer_data *layer, tw_failure *failure) {
    // If gid 1 has a tileset, so has every gid.
    if (!layer->cells || tw_map_tileset(map, 1))
        return true;
    for (uint32_t i = 0; i < layer->cells->chunks.count; i++) {
        const tw_cell_chunk *chunk = layer->cells->chunks.items[i];
        for (int at = 0; at < TW_CHUNK_CELLS; at++) {
            tw_cell cell = tw_cell_in_square(chunk->place, at, TW_CHUNK_SIDE);
            if (chunk->gids[at] != 0 && !tw_map_tileset(map, chunk->gids[at]))
                return tw_fail(
                    failure,
                    "cell (%d, %d) of the layer \"%s\" has tile %u, which is in no tileset", cell.x,
                    cell.y, layer->name, (unsigned)tw_unflipped(chunk->gids[at]));
        }
    }
    return true;
}

static bool finish_layer(tw_map_data *map, int index, tw_failure *failure) {
    const tw_layer_data *layer = &map->layers[index];
    default_text(&layer->name);
    default_text(&layer->class_name);
    default_text(&layer->image.name);
    default_properties(layer->properties);
    if (layer->group < -1 || layer->group >= index ||
        (layer->group >= 0 && map->layers[layer->group].kind != TW_LAYER_GROUP))
        return tw_fail(failure, "the layer \"%s\" is not in a group that comes before it",
                       layer->name);

    tw_map_store *store = map->store_;
    for (int i = 0; i < layer->object_count; i++) {
        const tw_object_data *object = &layer->objects[i];
        default_object(object);
        if (object->shape == TW_OBJECT_TILE && !tw_map_tileset(map, object->gid))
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
    default_text(&map->class_name);
    default_properties(map->properties);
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
