// A map's plain data: the memory that a reader fills, and looking up its properties, tiles, layers
// and objects.
#include "sim/tiles/map_store.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

tw_map_data *tw_map_data_create(void) {
    tw_map_data *map = TW_NEW(tw_map_data);
    map->store_ = TW_NEW(tw_map_store);
    return map;
}

void tw_map_data_destroy(tw_map_data *map) {
    if (!map)
        return;
    tw_map_store *store = map->store_;
    for (uint32_t i = 0; i < store->cells.count; i++) {
        tw_map_free(&store->cells.items[i]->index);
        tw_free(store->cells.items[i]->chunks.items);
    }
    tw_free(store->cells.items);
    tw_free(store->tiles.items);
    tw_free(store->objects.items);
    tw_free(store->groups.items);
    tw_map_free(&store->tile_lookup);
    tw_map_free(&store->object_lookup);
    tw_map_free(&store->tile_index);
    tw_map_free(&store->object_index);
    tw_map_free(&store->layer_index);
    tw_arena_free(&store->arena);
    tw_free(store);
    tw_free(map);
}

void *tw_map_data_alloc(tw_map_data *map, size_t count, size_t item_size) {
    size_t size = count * item_size;
    map->store_->bytes += size;
    return memset(tw_arena_alloc(&map->store_->arena, size > 0 ? size : 1), 0, size);
}

void *tw_map_data_copy(tw_map_data *map, const void *items, size_t count, size_t item_size) {
    void *copy = tw_map_data_alloc(map, count, item_size);
    return count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

const char *tw_map_data_text(tw_map_data *map, const char *text, size_t length) {
    return length > 0 ? memcpy(tw_map_data_alloc(map, length + 1, 1), text, length) : "";
}

size_t tw_map_data_bytes(const tw_map_data *map) {
    return map->store_->bytes;
}

const tw_property *tw_property_find(tw_properties properties, const char *name) {
    for (int i = 0; name && i < properties.count; i++)
        if (properties.items[i].name && strcmp(properties.items[i].name, name) == 0)
            return &properties.items[i];
    return NULL;
}

float tw_property_number(tw_properties properties, const char *name, float otherwise) {
    const tw_property *found = tw_property_find(properties, name);
    bool is_number = found && (found->kind == TW_PROPERTY_INT || found->kind == TW_PROPERTY_FLOAT ||
                               found->kind == TW_PROPERTY_BOOL);
    return is_number ? (float)found->number : otherwise;
}

const char *tw_property_text(tw_properties properties, const char *name, const char *otherwise) {
    const tw_property *found = tw_property_find(properties, name);
    bool is_text = found && (found->kind == TW_PROPERTY_STRING || found->kind == TW_PROPERTY_FILE);
    return is_text ? found->text : otherwise;
}

static int tiles_along(float length, int tile, const tw_tileset_data *tileset) {
    // As in Tiled, the last tile needs no margin after it.
    int64_t room = (int64_t)tw_min(tw_max(0, length), 1e9f) - tileset->margin + tileset->spacing;
    int64_t pitch = (int64_t)tile + tileset->spacing;
    int64_t count = tile > 0 && pitch > 0 && room > 0 ? room / pitch : 0;
    return count < INT_MAX ? (int)count : INT_MAX;
}

tw_cell tw_tiles_in_sheet(const tw_tileset_data *tileset, tw_vec2 size) {
    return (tw_cell){tiles_along(size.x, tileset->tile_width, tileset),
                     tiles_along(size.y, tileset->tile_height, tileset)};
}

tw_rect tw_tileset_region(const tw_tileset_data *tileset, uint32_t id, tw_vec2 sheet_size) {
    tw_cell count = tw_tiles_in_sheet(tileset, sheet_size);
    int64_t columns = count.x;
    if (id >= columns * count.y)
        return (tw_rect){0};
    int64_t x = tileset->margin + id % columns * ((int64_t)tileset->tile_width + tileset->spacing);
    int64_t y = tileset->margin + id / columns * ((int64_t)tileset->tile_height + tileset->spacing);
    return tw_xywh((float)x, (float)y, (float)tileset->tile_width, (float)tileset->tile_height);
}

const tw_tileset_data *tw_map_tileset(const tw_map_data *map, tw_gid gid) {
    gid = tw_unflipped(gid);
    int low = 0, high = map ? map->tileset_count : 0;
    while (low < high) {
        int middle = (low + high) / 2;
        if (map->tilesets[middle].first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &map->tilesets[low - 1] : NULL;
}

tw_gid tw_gid_in_tileset(const tw_map_data *map, int tileset, uint64_t id) {
    assert(tileset >= 0 && tileset < map->tileset_count);
    tw_gid end = tileset + 1 < map->tileset_count ? map->tilesets[tileset + 1].first_gid
                                                  : (tw_gid)TW_TURN_120;
    uint64_t gid = map->tilesets[tileset].first_gid + id;
    return gid < end ? (tw_gid)gid : 0;
}

const tw_tile_info *tw_map_tile_info(const tw_map_data *map, tw_gid gid) {
    uint32_t index = tw_map_get(&map->store_->tile_index, tw_mix64(tw_unflipped(gid)));
    return index == TW_MISSING ? NULL : &map->store_->tiles.items[index];
}

const tw_tile_data *tw_map_tile(const tw_map_data *map, tw_gid gid) {
    const tw_tile_info *info = map ? tw_map_tile_info(map, gid) : NULL;
    return info ? info->data : NULL;
}

const tw_layer_data *tw_map_find_layer(const tw_map_data *map, const char *name) {
    for (int i = 0; map && name && i < map->layer_count; i++)
        if (strcmp(map->layers[i].name, name) == 0)
            return &map->layers[i];
    return NULL;
}

const tw_object_data *tw_map_find_object(const tw_map_data *map, uint32_t id) {
    uint32_t index = map ? tw_map_get(&map->store_->object_index, tw_mix64(id)) : TW_MISSING;
    return index == TW_MISSING ? NULL : map->store_->objects.items[index].object;
}

bool tw_object_is_scenery(const tw_map_data *map, const tw_object_data *object) {
    if (*object->class_name)
        return false;
    if (object->shape != TW_OBJECT_TILE)
        return object->shape == TW_OBJECT_TEXT;
    const tw_tile_data *tile = tw_map_tile(map, object->gid);
    return !*object->name && object->properties.count == 0 && !(tile && *tile->class_name);
}
