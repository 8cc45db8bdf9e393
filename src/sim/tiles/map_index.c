// Works out, as a map loads, what would otherwise take reading all of it: how far each layer's
// pictures reach, whether it collides, and the digests by which a changed file is noticed. The
// digests are stored in saved games, so what goes into them is fixed.
#include "base/hash.h"
#include "sim/tiles/map_store.h"

#include <assert.h>
#include <string.h>

// ---- Cells and scenery -------------------------------------------------------------------------

static tw_bounds reach_of(const tw_map_data *map, const tw_tileset_data *tileset,
                          const tw_tile_data *tile, tw_gid flags) {
    tw_vec2 size = tw_stated_tile_size(tileset, tile);
    tw_tile_place place = tw_place_in_cell(&map->store_->grid, tileset, flags, size, size);
    tw_bounds reach = {place.corner, place.corner};
    const tw_vec2 others[] = {{1, 0}, {0, 1}, {1, 1}};
    for (int i = 0; i < TW_COUNT(others); i++)
        reach = tw_bounds_with(reach, tw_place_point(&place, others[i]));
    return reach;
}

/// Only turns need trying, since a mirrored picture covers what it did before.
static void widen_for_any_flip(tw_map_data *map, const tw_tileset_data *tileset,
                               const tw_tile_data *tile) {
    static const tw_gid turns[] = {0, TW_FLIP_DIAGONAL, TW_TURN_120};
    for (int i = 0; i < TW_COUNT(turns); i++)
        map->store_->picture_reach =
            tw_bounds_union(map->store_->picture_reach, reach_of(map, tileset, tile, turns[i]));
}

/// A tile that first appears late in a layer is likely to be rare there, so the last such tiles
/// become the landmarks.
static void index_cells(const tw_map_data *map, const tw_map_cells *cells, tw_layer_info *info) {
    struct {
        tw_gid gid;
        uint32_t signature;
    } seen[251] = {{0}};
    uint32_t landmark_count = 0;
    for (uint32_t i = 0; cells && i < cells->chunks.count; i++) {
        const tw_cell_chunk *chunk = cells->chunks.items[i];
        uint64_t contents = (uint64_t)(uint32_t)chunk->place.y << 32 | (uint32_t)chunk->place.x;
        for (int at = 0; at < TW_CHUNK_CELLS; at++) {
            tw_gid gid = chunk->gids[at];
            if (gid == 0)
                continue;
            size_t slot = gid % TW_COUNT(seen);
            if (seen[slot].gid != gid) {
                seen[slot].gid = gid;
                seen[slot].signature = tw_tile_signature(map, gid);
                info->landmarks[landmark_count++ % TW_LAYER_LANDMARKS] = (tw_landmark){
                    tw_cell_in_square(chunk->place, at, TW_CHUNK_SIDE), seen[slot].signature};
                info->collides = info->collides || tw_tile_blocks(map, info, gid);
                info->reach = tw_bounds_union(info->reach, reach_of(map, tw_map_tileset(map, gid),
                                                                    tw_map_tile(map, gid), gid));
            }
            contents = contents * 33 + ((uint64_t)seen[slot].signature << 8 | (uint64_t)at);
        }
        info->contents += tw_mix64(contents);
    }
}

/// Bounds an object's picture however that is aligned and turned, in the layer's pixels.
static tw_bounds reach_of_object(const tw_map_data *map, const tw_object_data *object) {
    const float everywhere = 1e12f;
    tw_vec2 size = tw_object_box_of(map, object).size;
    float reach = tw_abs(size.x) + tw_abs(size.y);
    if (object->shape == TW_OBJECT_TILE) {
        const tw_tileset_data *tileset = tw_map_tileset(map, object->gid);
        tw_vec2 own = tw_stated_tile_size(tileset, tw_map_tile(map, object->gid));
        reach += tw_abs(tileset->offset.x * size.x) / tw_max(own.x, 1) +
                 tw_abs(tileset->offset.y * size.y) / tw_max(own.y, 1);
    }
    reach = size.x != 0 && size.y != 0 ? tw_min(reach, everywhere) : everywhere;
    tw_vec2 at = tw_project_object_point(&map->layout, object->position);
    return tw_bounds_grown((tw_bounds){at, at}, reach);
}

static bool shows_as_scenery(const tw_map_data *map, const tw_object_data *object) {
    return !object->hidden && tw_object_is_scenery(map, object);
}

static void index_scenery(tw_map_data *map, const tw_layer_data *layer, tw_layer_info *info) {
    size_t count = 0;
    for (int i = 0; i < layer->object_count; i++)
        count += shows_as_scenery(map, &layer->objects[i]);
    if (count == 0)
        return;
    info->scenery_nodes = tw_map_data_alloc(map, 2 * count + 1, sizeof(tw_tree_node));
    for (int i = 0; i < layer->object_count; i++)
        if (shows_as_scenery(map, &layer->objects[i]))
            tw_tree_insert(&info->scenery, info->scenery_nodes,
                           reach_of_object(map, &layer->objects[i]), i);
}

// ---- Digests -----------------------------------------------------------------------------------

static uint64_t digest_text(uint64_t digest, const char *text) {
    return tw_hash_bytes(text, strlen(text), digest);
}

static uint64_t digest_properties(uint64_t digest, tw_properties properties) {
    for (int i = 0; i < properties.count; i++) {
        const tw_property *it = &properties.items[i];
        digest = digest_text(digest_text(digest, it->name), it->text);
        float numbers[] = {(float)it->number, it->color.r, it->color.g, it->color.b, it->color.a};
        digest = digest_properties(tw_hash_bytes(numbers, sizeof numbers, digest), it->members);
    }
    return digest;
}

uint64_t tw_digest_properties(tw_properties properties) {
    return digest_properties(0, properties);
}

uint32_t tw_short_hash(const char *text) {
    return *text ? (uint32_t)tw_hash_name(text) | 1 : 0;
}

static uint64_t digest_layer(uint64_t digest, const tw_layer_data *layer,
                             const tw_layer_info *info) {
    float numbers[] = {
        layer->offset.x,    layer->offset.y,     layer->parallax.x,     layer->parallax.y,
        layer->opacity,     layer->tint.r,       layer->tint.g,         layer->tint.b,
        layer->tint.a,      (float)layer->blend, (float)layer->hidden,  (float)layer->group,
        (float)info->place, (float)layer->kind,  (float)info->collides,
    };
    digest = tw_hash_bytes(numbers, sizeof numbers, digest + info->key);
    return digest_properties(digest_text(digest, layer->name), layer->properties);
}

static void digest_shapes(const tw_map_data *map) {
    tw_map_store *store = map->store_;
    const tw_map_layout *layout = &map->layout;
    float grid[] = {store->grid.pitch.x,       store->grid.pitch.y,         store->grid.box.x,
                    store->grid.box.y,         (float)layout->orientation,  (float)layout->height,
                    (float)layout->staggers_x, (float)layout->staggers_even};
    store->shapes_digest = tw_hash_bytes(grid, sizeof grid, 0);
    for (int i = 0; i < map->tileset_count; i++)
        for (int t = 0; t < map->tilesets[i].described_count; t++) {
            tw_gid gid = map->tilesets[i].first_gid + map->tilesets[i].tiles[t].id;
            tw_cell_shapes shapes = tw_cell_shapes_of(map, &(tw_layer_info){0}, gid);
            for (int s = 0; s < shapes.count; s++) {
                tw_tile_piece piece = tw_cell_shape(&shapes, s);
                uint64_t seed =
                    (uint64_t)gid << 2 | (uint64_t)shapes.blocks << 1 | piece.is_one_way;
                store->shapes_digest =
                    tw_hash_bytes(piece.points, (size_t)piece.count * sizeof(tw_vec2),
                                  store->shapes_digest + seed);
            }
        }
    store->layers_digest += store->shapes_digest;
}

// ---- Objects -----------------------------------------------------------------------------------

/// In the store's `object_lookup`, for a key that several objects have.
#define SEVERAL (TW_MISSING - 1)

uint32_t tw_object_signature(const tw_object_data *object) {
    uint64_t digest = tw_digest_properties(object->properties);
    digest = digest_text(digest_text(digest, object->name), object->class_name);
    float place[] = {object->position.x, object->position.y, (float)object->shape};
    return (uint32_t)tw_hash_bytes(place, sizeof place, digest);
}

static uint64_t object_key(bool is_name, uint32_t hash) {
    return tw_mix64((uint64_t)is_name << 32 | hash);
}

static void index_object(tw_map_store *store, uint64_t key, uint32_t index) {
    tw_map_put(&store->object_lookup, key,
               tw_map_get(&store->object_lookup, key) == TW_MISSING ? index : SEVERAL);
}

static void index_objects(tw_map_store *store) {
    for (uint32_t i = 0; i < store->objects.count; i++) {
        const tw_object_data *object = store->objects.items[i].object;
        uint32_t signature = tw_object_signature(object);
        store->layers[store->objects.items[i].layer].contents += tw_mix64(signature);
        store->digest = tw_mix64(store->digest + ((uint64_t)object->id << 32 | signature));
        index_object(store, object_key(false, signature), i);
        if (*object->name)
            index_object(store, object_key(true, tw_short_hash(object->name)), i);
    }
}

static const tw_object_data *object_with_key(const tw_map_store *store, uint64_t key) {
    uint32_t index = tw_map_get(&store->object_lookup, key);
    return index < SEVERAL ? store->objects.items[index].object : NULL;
}

const tw_object_data *tw_map_object_like(const tw_map_data *map, uint32_t signature) {
    return object_with_key(map->store_, object_key(false, signature));
}

const tw_object_data *tw_map_object_named(const tw_map_data *map, uint32_t short_hash) {
    return object_with_key(map->store_, object_key(true, short_hash));
}

// ---- Layers ------------------------------------------------------------------------------------

static bool has_classes(const tw_map_data *map, const tw_layer_data *layer) {
    for (int i = 0; i < layer->object_count; i++) {
        const tw_object_data *object = &layer->objects[i];
        const tw_tile_data *tile = tw_map_tile(map, object->gid);
        if (*object->class_name || (tile && *tile->class_name))
            return true;
    }
    return false;
}

/// A game's sprites share the first layer whose objects have classes; or else they are on top.
static void number_layers(tw_map_data *map) {
    int place = 0, shared = -1;
    for (int i = 0; i < map->layer_count; i++) {
        if (shared < 0 && has_classes(map, &map->layers[i]))
            shared = place;
        map->store_->layers[i].place = place;
        place += map->layers[i].kind != TW_LAYER_GROUP;
    }
    for (int i = 0; i < map->layer_count; i++)
        map->store_->layers[i].place -= shared < 0 ? place : shared;
}

// Files from before Tiled 1.2 give their layers no ids.
static uint32_t key_of(tw_map_store *store, const tw_layer_data *layer, int index) {
    bool has_id = layer->id != 0 && layer->id < TW_KEY_BY_INDEX &&
                  tw_map_get(&store->layer_index, tw_mix64(layer->id)) == TW_MISSING;
    uint32_t key = has_id ? layer->id : TW_KEY_BY_INDEX + (uint32_t)index;
    tw_map_put(&store->layer_index, tw_mix64(key), (uint32_t)index);
    return key;
}

static void index_layer(tw_map_data *map, int index) {
    const tw_layer_data *layer = &map->layers[index];
    tw_layer_info *info = &map->store_->layers[index];
    tw_layer_info group = layer->group < 0 ? (tw_layer_info){0} : map->store_->layers[layer->group];
    // A layer with parallax is drawn away from its cells, which would be invisible walls.
    bool has_parallax = layer->parallax.x != 1 || layer->parallax.y != 1;
    float solid = tw_property_number(layer->properties, "solid", -1);
    info->solidity = solid > 0                    ? TW_ALL_SOLID
                     : solid == 0 || has_parallax ? TW_NONE_SOLID
                                                  : group.solidity;
    info->is_one_way = tw_property_number(layer->properties, "one_way", group.is_one_way) != 0;
    info->key = key_of(map->store_, layer, index);
    info->path = digest_text(group.path, layer->name);
    info->contents += tw_short_hash(layer->image.name);
    index_cells(map, layer->cells, info);
    index_scenery(map, layer, info);
    map->store_->layers_digest = digest_layer(map->store_->layers_digest, layer, info);
    map->store_->digest = tw_mix64(map->store_->digest + info->contents);
}

void tw_index_map(tw_map_data *map) {
    tw_map_store *store = map->store_;
    assert(store->tiles_digest != 0);
    for (int i = 0; i < map->tileset_count; i++) {
        const tw_tileset_data *tileset = &map->tilesets[i];
        widen_for_any_flip(map, tileset, NULL);
        for (int tile = 0; tile < tileset->described_count; tile++)
            widen_for_any_flip(map, tileset, &tileset->tiles[tile]);
    }
    store->layers = tw_map_data_alloc(map, (size_t)map->layer_count, sizeof(tw_layer_info));
    number_layers(map);
    index_objects(store);
    for (int i = 0; i < map->layer_count; i++)
        index_layer(map, i);
    digest_shapes(map);

    const uint64_t parts[] = {store->layers_digest, store->tiles_digest,
                              (uint64_t)map->layout.width, map->layout.is_infinite};
    store->digest = tw_hash_bytes(parts, sizeof parts, store->digest) | 1;
}
