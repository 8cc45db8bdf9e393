// Open addressing with linear probing, in a table that is at most half full.
#include "base/map.h"

#include "base/memory.h"

struct tw_map_entry {
    uint64_t key;
    uint32_t value;
    bool is_used;
};

static struct tw_map_entry *probe(const tw_map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)key & mask;
    while (map->entries[at].is_used && map->entries[at].key != key)
        at = (at + 1) & mask;
    return &map->entries[at];
}

static void grow(tw_map *map) {
    tw_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = TW_NEW_ARRAY(struct tw_map_entry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].is_used)
            *probe(map, old.entries[i].key) = old.entries[i];
    tw_free(old.entries);
}

uint32_t tw_map_get(const tw_map *map, uint64_t key) {
    if (map->count == 0)
        return TW_MISSING;
    const struct tw_map_entry *entry = probe(map, key);
    return entry->is_used ? entry->value : TW_MISSING;
}

void tw_map_put(tw_map *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity / 2)
        grow(map);
    struct tw_map_entry *entry = probe(map, key);
    map->count += !entry->is_used;
    *entry = (struct tw_map_entry){key, value, true};
}

void tw_map_clear(tw_map *map) {
    for (uint32_t i = 0; i < map->capacity; i++)
        map->entries[i].is_used = false;
    map->count = 0;
}

void tw_map_free(tw_map *map) {
    tw_free(map->entries);
    *map = (tw_map){0};
}
