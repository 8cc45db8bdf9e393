// Lets `tickwork diverge` compare two builds whose components differ. Each build lists its types as
// lines of text, and then hashes only the fields whose lines are in both lists.
#include "play/compare/compare.h"

#include "sim/ecs/archetypes.h"
#include "sim/game/scenes.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include <inttypes.h>
#include <string.h>

static uint64_t mix(uint64_t a, uint64_t b) {
    uint64_t x = (a ^ b) * 0x9e3779b97f4a7c15 + a;
    x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
    return x ^ x >> 32;
}

static void print_line(tw_buffer *list, const tw_type *type, const tw_field *field) {
    tw_buffer_print(list, "%s", type->name);
    if (field)
        tw_buffer_print(list, ".%s (%s", field->name, field->type->name);
    if (field && tw_array_length(field) > 0)
        tw_buffer_print(list, "[%" PRIu32 "]", tw_array_length(field));
    tw_buffer_print(list, field ? ")\n" : "\n");
}

typedef TW_ARRAY(const tw_type *) type_list;

static void gather(type_list *types, tw_map *seen, const tw_type *type) {
    if (!type || type->is_cosmetic || tw_map_get(seen, tw_hash_name(type->name)) != TW_MISSING)
        return;
    tw_map_put(seen, tw_hash_name(type->name), 0);
    if (type->kind == TW_KIND_STRUCT || type->kind == TW_KIND_ENUM)
        *TW_PUSH(*types) = type;
    gather(types, seen, type->element);
    for (int i = 0; i < type->field_count; i++)
        gather(types, seen, type->fields[i].type);
}

static int by_name(const void *a, const void *b, const void *user) {
    (void)user;
    return strcmp((*(const tw_type *const *)a)->name, (*(const tw_type *const *)b)->name);
}

void tw_list_types(tw_buffer *list) {
    type_list types = {0};
    tw_map seen = {0};
    gather(&types, &seen, TW_TYPE(tw_progress));
    gather(&types, &seen, TW_TYPE(tw_scene));
    gather(&types, &seen, TW_TYPE(tw_input_state));
    for (uint32_t i = 1; i < tw_registry_count(); i++)
        gather(&types, &seen, tw_registry_at(i)->type);
    tw_sort(types.items, (int)types.count, by_name, NULL);
    for (uint32_t i = 0; i < types.count; i++) {
        const tw_type *type = types.items[i];
        print_line(list, type, NULL);
        for (int j = 0; j < type->field_count; j++)
            print_line(list, type, &type->fields[j]);
        for (int j = 0; j < type->value_count; j++)
            tw_buffer_print(list, "%s = %d\n", type->values[j].name, type->values[j].value);
    }
    tw_free(types.items);
    tw_map_free(&seen);
}

void tw_share_types(tw_shared_types *shared, const tw_buffer *list) {
    for (size_t start = 0, end = 0; end < list->size; end++) {
        if (list->bytes[end] != '\n')
            continue;
        tw_map_put(&shared->lines, tw_hash_bytes(list->bytes + start, end + 1 - start, 0), 0);
        start = end + 1;
    }
}

void tw_shared_types_free(tw_shared_types *shared) {
    tw_map_free(&shared->lines);
    tw_map_free(&shared->first_keys);
    tw_free(shared->keys.items);
}

/// The index of the type's first key. Its keys are made the first time.
static uint32_t find_keys(tw_shared_types *shared, const tw_type *type) {
    uint64_t address = mix(1, (uintptr_t)type);
    uint32_t first = tw_map_get(&shared->first_keys, address);
    if (first != TW_MISSING)
        return first;
    first = shared->keys.count;
    tw_map_put(&shared->first_keys, address, first);
    tw_buffer line = {0};
    for (int i = -1; i < type->field_count; i++, line.size = 0) {
        print_line(&line, type, i < 0 ? NULL : &type->fields[i]);
        uint64_t key = tw_hash_bytes(line.bytes, line.size, 0);
        bool is_in_other =
            shared->lines.count == 0 || tw_map_get(&shared->lines, key) != TW_MISSING;
        *TW_PUSH(shared->keys) = is_in_other && !type->is_cosmetic ? key : 0;
    }
    tw_buffer_free(&line);
    return first;
}

bool tw_is_shared(const tw_type *type, const tw_field *field, void *shared_types) {
    tw_shared_types *shared = shared_types;
    if (type->kind != TW_KIND_STRUCT)
        return true;
    uint32_t first = find_keys(shared, type);
    return shared->keys.items[field ? first + 1 + (uint32_t)(field - type->fields) : first] != 0;
}

typedef struct hashing {
    tw_shared_types *shared;
    const tw_heap *heap;
} hashing;

static uint64_t hash_value(const hashing *with, const tw_type *type, const uint8_t *data);

static uint64_t hash_row(const hashing *with, const tw_type *type, const uint8_t *items,
                         uint32_t count) {
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++)
        hash = mix(hash, hash_value(with, type, items + (size_t)i * type->size));
    return hash;
}

static uint64_t hash_field(const hashing *with, const tw_field *field, const uint8_t *data) {
    if (tw_array_length(field) == 0)
        return hash_value(with, field->type, data);
    if (field->type->kind == TW_KIND_CHAR)
        return tw_hash_bytes(data, tw_chars_used((const char *)data, field->size), 0);
    return hash_row(with, field->type, data, tw_array_length(field));
}

/// 0 if the type is not shared.
static uint64_t hash_struct(const hashing *with, const tw_type *type, const uint8_t *data) {
    uint32_t first = find_keys(with->shared, type);
    uint64_t sum = with->shared->keys.items[first];
    for (int i = 0; i < type->field_count; i++) {
        uint64_t key = with->shared->keys.items[first + 1 + (uint32_t)i];
        if (key)
            sum += mix(key, hash_field(with, &type->fields[i], data + type->fields[i].offset));
    }
    return sum;
}

static uint64_t hash_value(const hashing *with, const tw_type *type, const uint8_t *data) {
    if (type->kind == TW_KIND_STRUCT)
        return hash_struct(with, type, data);
    if (type->kind >= TW_KIND_LIST) {
        tw_contents contents = tw_heap_contents(with->heap, type, data);
        return contents.count ? hash_row(with, contents.type, contents.data, contents.count) : 0;
    }
    // An enum counts by its name, as the other build may number it differently.
    const char *name = tw_enum_name(type, tw_read_int(data, type->size));
    return name ? tw_hash_name(name) : tw_read_unsigned(data, type->size);
}

static uint64_t hash_archetype(const hashing *with, const tw_archetype *archetype) {
    uint64_t sum = 0;
    for (uint32_t row = 0; row < archetype->count; row++) {
        uint64_t components = 0;
        for (uint32_t i = 0; i < archetype->type_count; i++)
            if (!tw_archetype_is_optional(archetype, i))
                components += hash_struct(with, tw_archetype_type(archetype, i)->type,
                                          tw_archetype_value(archetype, i, row));
        tw_entity entity = archetype->entities[row];
        sum += mix((uint64_t)entity.generation << 32 | entity.index, components);
    }
    return sum;
}

uint64_t tw_hash_shared(tw_shared_types *shared, const tw_game *game) {
    const hashing with = {shared, tw_store_heap(tw_game_store(game))};
    uint64_t sum =
        hash_struct(&with, TW_TYPE(tw_progress), (const uint8_t *)tw_game_progress(game));
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene)) {
        sum +=
            mix(scene->self.index, hash_struct(&with, TW_TYPE(tw_scene), (const uint8_t *)scene));
        for (tw_archetype each = {.world = tw_world_of(game, scene)}; tw_next_archetype(&each);)
            sum += hash_archetype(&with, &each);
    }
    const tw_streams *streams = tw_game_streams(game);
    for (uint32_t i = 0; i < streams->all.count; i++) {
        const tw_named_stream *stream = streams->all.items[i];
        if (!stream->is_cosmetic && tw_stream_is_used(streams, stream))
            sum += mix(stream->name, stream->random.state);
    }
    return sum;
}
