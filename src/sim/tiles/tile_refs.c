// `tw_tile_ref`: finding a tile again in another version of its map, where its gid may mean a
// different tile.
//
// A tile is known by its own picture if it has one, by its class, and by its place in its tileset.
// A match is sure when those agree, or when the picture or the class has plainly moved.
#include "base/context.h"
#include "base/hash.h"
#include "sim/reflect/engine_types.h"
#include "sim/tiles/map_store.h"

TW_ENGINE_STRUCT(tw_tile_ref, map, tileset_, class_, gid_, digest_, id_, sheet_, picture_, columns_,
                 twin_, class_offset_, class_pattern_, classed_count_, is_in_sheet_);

static uint64_t class_of(const tw_tile_data *tile) {
    return tile ? tw_name_hash(tile->class_name) : 0;
}

static uint32_t picture_of(const tw_tile_data *tile) {
    if (!tile || !*tile->image.name)
        return 0;
    const float corner[] = {tile->region.x, tile->region.y};
    return (uint32_t)tw_hash_bytes(corner, sizeof corner, tw_name_hash(tile->image.name)) | 1;
}

// ---- The index ---------------------------------------------------------------------------------

enum {
    ANY_TILESET = -1
};

/// A key of the store's `tile_lookup`. One with a tileset and no picture leads to the index of a
/// group. Any other leads to the gid of the first such tile.
static uint64_t key_of(int tileset, uint64_t class_name, uint32_t picture) {
    return tw_mix64(class_name + tw_mix64((uint64_t)(uint32_t)tileset << 32 | picture));
}

static tw_tile_group *group_of(const tw_map_store *store, int tileset, uint64_t class_name) {
    uint32_t index = tw_map_get(&store->tile_lookup, key_of(tileset, class_name, 0));
    return class_name != 0 && index != TW_MISSING ? &store->groups.items[index] : NULL;
}

static void put_first(tw_map_store *store, uint64_t key, uint32_t value) {
    if (tw_map_get(&store->tile_lookup, key) == TW_MISSING)
        tw_map_put(&store->tile_lookup, key, value);
}

static void index_tile(tw_map_store *store, int tileset, const tw_tile_data *tile, tw_gid gid) {
    uint64_t class_name = class_of(tile);
    if (picture_of(tile) != 0)
        put_first(store, key_of(tileset, class_name, picture_of(tile)), gid);
    if (class_name == 0)
        return;
    put_first(store, key_of(ANY_TILESET, class_name, 0), gid);
    store->tilesets[tileset].classed_count++;
    put_first(store, key_of(tileset, class_name, 0), store->groups.count);
    uint32_t index = tw_map_get(&store->tile_lookup, key_of(tileset, class_name, 0));
    if (index == store->groups.count)
        *TW_PUSH(store->groups) = (tw_tile_group){.lowest_id = tile->id};
    else if (tile->id < store->groups.items[index].lowest_id)
        store->groups.items[index].lowest_id = tile->id;
}

static tw_tileset_info info_of(const tw_tileset_data *tileset) {
    tw_tileset_info info = {tw_name_hash(tileset->name),
                            .sheet = tw_short_hash(tileset->image.name)};
    if (info.sheet == 0)
        return info;
    tw_cell count = tw_tiles_in_sheet(tileset, tileset->image.size);
    uint64_t size = (uint64_t)count.x * (uint64_t)count.y;
    info.columns = (uint32_t)(count.x > 0 || tileset->columns < 0 ? count.x : tileset->columns);
    info.size = (int64_t)size < tileset->tile_count ? (uint32_t)tileset->tile_count
                : size < UINT32_MAX                 ? (uint32_t)size
                                                    : UINT32_MAX;
    return info;
}

void tw_index_tiles(tw_map_data *map) {
    tw_map_store *store = map->store_;
    store->tilesets = tw_map_data_alloc(map, (size_t)map->tileset_count, sizeof *store->tilesets);
    tw_map twins = {0};
    uint64_t digest = 0;
    for (int i = 0; i < map->tileset_count; i++) {
        const tw_tileset_data *tileset = &map->tilesets[i];
        tw_tileset_info *info = &store->tilesets[i];
        *info = info_of(tileset);
        uint64_t key = tw_mix64(info->name + info->sheet);
        info->twin = tw_map_get(&twins, key) + 1; // One past `TW_MISSING` is 0.
        tw_map_put(&twins, key, info->twin);
        const uint64_t parts[] = {key, tileset->first_gid, info->columns, info->size};
        digest = tw_hash_bytes(parts, sizeof parts, digest);

        const tw_tile_data *tiles = tileset->tiles;
        for (int t = 0; t < tileset->described_count; t++)
            if (tw_gid_in_tileset(map, i, tiles[t].id) != 0)
                index_tile(store, i, &tiles[t], tileset->first_gid + tiles[t].id);
        for (int t = 0; t < tileset->described_count; t++) {
            tw_tile_group *group = group_of(store, i, class_of(&tiles[t]));
            if (group && tw_gid_in_tileset(map, i, tiles[t].id) != 0)
                group->pattern += (uint32_t)tw_mix64(tiles[t].id - group->lowest_id + 1);
            digest += key_of((int)tiles[t].id, class_of(&tiles[t]), picture_of(&tiles[t]));
        }
    }
    tw_map_free(&twins);
    store->tiles_digest = (uint32_t)digest | 1;
}

tw_gid tw_gid_of_class(tw_tilemap_id map, const char *class_name) {
    const tw_map_data *data = tw_map_data_of(map);
    if (!data)
        return 0;
    tw_nearest nearest = {.wanted = class_name ? class_name : ""};
    uint32_t gid = tw_map_get(&data->store_->tile_lookup,
                              key_of(ANY_TILESET, tw_name_hash(nearest.wanted), 0));
    if (gid != TW_MISSING)
        return gid;
    for (uint32_t i = 0; i < data->store_->tiles.count; i++)
        if (*data->store_->tiles.items[i].data->class_name)
            tw_nearest_offer(&nearest, data->store_->tiles.items[i].data->class_name);
    tw_mistake("tiles", "the map \"%s\" has no tile of the class \"%s\"%s", tw_name_of(map),
               nearest.wanted,
               nearest.name ? tw_format("; the nearest is \"%s\"", nearest.name) : "");
    return 0;
}

uint32_t tw_tile_signature(const tw_map_data *map, tw_gid gid) {
    const tw_tileset_data *tileset = tw_map_tileset(map, gid);
    uint64_t name = tileset ? map->store_->tilesets[tileset - map->tilesets].name : 0;
    return (uint32_t)tw_mix64(name + gid - (tileset ? tileset->first_gid : 0)) | 1;
}

// ---- References --------------------------------------------------------------------------------

tw_tile_ref tw_tile_ref_of(tw_tilemap_id map, tw_gid gid) {
    const tw_map_data *data = tw_unflipped(gid) != 0 ? tw_map_data_of(map) : NULL;
    const tw_tileset_data *tileset = tw_map_tileset(data, gid);
    tw_tile_ref ref = {.map = map, .gid_ = gid};
    if (!data || !tileset)
        return ref;
    int index = (int)(tileset - data->tilesets);
    const tw_tileset_info *info = &data->store_->tilesets[index];
    const tw_tile_data *tile = tw_map_tile(data, gid);
    // Saved games keep the names, so that a later version can say which tile it has lost.
    ref.tileset_ = tw_keep_name(tw_context_current(), tileset->name);
    ref.class_ = tile ? tw_keep_name(tw_context_current(), tile->class_name) : 0;
    ref.digest_ = data->store_->tiles_digest;
    ref.id_ = tw_unflipped(gid) - tileset->first_gid;
    ref.sheet_ = info->sheet;
    ref.picture_ = picture_of(tile);
    ref.columns_ = info->columns;
    ref.twin_ = info->twin;
    ref.classed_count_ = info->classed_count;
    ref.is_in_sheet_ = ref.id_ < info->size;
    const tw_tile_group *group = group_of(data->store_, index, ref.class_);
    ref.class_offset_ = group ? ref.id_ - group->lowest_id : 0;
    ref.class_pattern_ = group ? group->pattern : 0;
    return ref;
}

// ---- Matching ----------------------------------------------------------------------------------

/// The tileset that is most like the one that a tile was in.
typedef struct tileset_match {
    int index; ///< -1 if none is like it at all.
    bool has_its_name;
    bool is_in_doubt; ///< Another matches as well.
} tileset_match;

static tileset_match find_tileset(const tw_map_data *map, const tw_tile_ref *ref) {
    enum {
        NAME = 1,
        SHEET = 2,
        TWIN = 4
    };
    tileset_match best = {.index = -1};
    for (int i = 0, best_score = 0; i < map->tileset_count; i++) {
        const tw_tileset_info *info = &map->store_->tilesets[i];
        int score = info->name == ref->tileset_ ? NAME : 0;
        score |= info->sheet == ref->sheet_ && (score || info->sheet) ? SHEET : 0;
        score |= score == (NAME | SHEET) && info->twin == ref->twin_ ? TWIN : 0;
        if (score > best_score)
            best = (tileset_match){i, score & NAME, false};
        best.is_in_doubt |= score > 0 && score == best_score;
        best_score = score > best_score ? score : best_score;
    }
    // A map in code has one sheet, which is named for its image.
    if (best.index < 0 && map->tileset_count > 0 && tw_unflipped(ref->gid_) == ref->id_ + 1 &&
        tw_definition_find("map", ref->map.hash))
        return (tileset_match){0, true, false};
    return best;
}

/// The gid at the tile's old place, or 0. A sheet's tiles keep their column and row, as in Tiled.
static tw_gid find_place(const tw_map_data *map, const tw_tile_ref *ref, int tileset) {
    const tw_tileset_info *info = &map->store_->tilesets[tileset];
    if ((info->sheet == 0) != (ref->sheet_ == 0))
        return 0;
    uint64_t id = ref->id_;
    if (ref->columns_ > 0 && info->columns > 0) {
        if (id % ref->columns_ >= info->columns)
            return 0;
        id = id / ref->columns_ * info->columns + id % ref->columns_;
    }
    if (ref->is_in_sheet_ && info->size > 0 && id >= info->size)
        return 0;
    tw_gid gid = tw_gid_in_tileset(map, tileset, id);
    return ref->picture_ == 0 || picture_of(tw_map_tile(map, gid)) != 0 ? gid : 0;
}

static tw_gid find_picture(const tw_map_data *map, const tw_tile_ref *ref, int tileset) {
    const tw_map *lookup = &map->store_->tile_lookup;
    if (ref->picture_ == 0)
        return 0;
    uint32_t gid = tw_map_get(lookup, key_of(tileset, ref->class_, ref->picture_));
    for (int i = 0; gid == TW_MISSING && i < map->tileset_count; i++)
        gid = tw_map_get(lookup, key_of(i, ref->class_, ref->picture_));
    return gid != TW_MISSING ? gid : 0;
}

/// The tile's gid if all the tiles of its class are in `tileset`, as far apart as they were; or 0.
static tw_gid find_in_group(const tw_map_data *map, const tw_tile_ref *ref, int tileset) {
    const tw_tile_group *group = group_of(map->store_, tileset, ref->class_);
    return group && group->pattern == ref->class_pattern_
               ? tw_gid_in_tileset(map, tileset, (uint64_t)group->lowest_id + ref->class_offset_)
               : 0;
}

static tw_gid find_class(const tw_map_data *map, const tw_tile_ref *ref, int tileset) {
    const tw_tile_group *group = tileset < 0 ? NULL : group_of(map->store_, tileset, ref->class_);
    if (group)
        return tw_gid_in_tileset(map, tileset, group->lowest_id);
    tw_gid gid = 0;
    for (int i = 0; gid == 0 && i < map->tileset_count; i++)
        gid = find_in_group(map, ref, i);
    uint32_t first = tw_map_get(&map->store_->tile_lookup, key_of(ANY_TILESET, ref->class_, 0));
    return gid != 0 || first == TW_MISSING ? gid : first;
}

/// Whether the tile at its old place may be itself with a new class, and not one that has moved
/// there. The number of tiles with a class must have changed as that would change it.
static bool may_be_reclassed(const tw_tile_ref *ref, uint64_t class_name, uint32_t classed_count) {
    if (class_name == 0)
        return true;
    return ref->class_ == 0 ? classed_count > ref->classed_count_
                            : classed_count >= ref->classed_count_;
}

static tw_gid find_tile(const tw_map_data *map, const tw_tile_ref *ref, bool *is_sure) {
    tileset_match home = find_tileset(map, ref);
    tw_gid place = home.index < 0 ? 0 : find_place(map, ref, home.index);
    const tw_tile_data *there = tw_map_tile(map, place);
    bool same_class = place != 0 && class_of(there) == ref->class_;
    bool same_picture = place != 0 && picture_of(there) == ref->picture_;

    *is_sure = true;
    tw_gid gid = same_class && same_picture && ref->picture_ != 0
                     ? place
                     : find_picture(map, ref, home.index);
    if (gid == 0 && home.index >= 0)
        gid = find_in_group(map, ref, home.index);
    if (gid != 0)
        return gid;
    *is_sure = same_class && (ref->class_ != 0 || (same_picture && !home.is_in_doubt));
    if (same_class)
        return place;
    gid = find_class(map, ref, home.index);
    if (gid == 0 && same_picture && home.has_its_name &&
        may_be_reclassed(ref, class_of(there), map->store_->tilesets[home.index].classed_count))
        return place;
    return gid;
}

static const char *describe(uint32_t id, const char *class_name, const char *tileset) {
    return tw_format("tile %u%s of the tileset \"%s\"", (unsigned)id,
                     *class_name ? tw_format(" \"%s\"", class_name) : "", tileset);
}

tw_tile_match tw_match_tile(const tw_map_data *map, const tw_tile_ref *ref) {
    if (ref->digest_ == 0 || ref->digest_ == map->store_->tiles_digest)
        return (tw_tile_match){ref->gid_, NULL};
    bool is_sure;
    tw_gid gid = find_tile(map, ref, &is_sure);
    tw_tile_match match = {gid != 0 ? gid | (ref->gid_ ^ tw_unflipped(ref->gid_)) : 0, NULL};
    if (is_sure)
        return match;
    const char *old = describe(ref->id_, ref->class_ ? tw_hash_to_name(ref->class_) : "",
                               ref->tileset_ ? tw_hash_to_name(ref->tileset_) : "");
    const tw_tileset_data *tileset = tw_map_tileset(map, gid);
    const tw_tile_data *tile = tw_map_tile(map, gid);
    match.doubt = tileset ? tw_format("%s, which is taken to be %s", old,
                                      describe(gid - tileset->first_gid,
                                               tile ? tile->class_name : "", tileset->name))
                          : tw_format("%s, which the map does not have", old);
    return match;
}

tw_gid tw_gid_of_ref(tw_tile_ref tile) {
    const tw_map_data *map = tw_unflipped(tile.gid_) != 0 ? tw_map_data_of(tile.map) : NULL;
    tw_tile_match match = map ? tw_match_tile(map, &tile) : (tw_tile_match){0};
    if (match.doubt)
        tw_log_once(TW_LOG_WARNING, "tiles", "the map \"%s\" has changed: a tw_tile_ref holds %s",
                    tw_name_of(tile.map), match.doubt);
    return match.gid;
}
