// Walks an entity's components by their descriptions, and gives each value its text and the path
// that would edit it. Only groups that are open are walked.
#include "host/dev/inspector/fields.h"

#include "sim/ecs/archetypes.h"
#include "sim/reflect/values.h"
#include <SDL3/SDL_stdinc.h>
#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    PAGE_SIZE = 32
};

#define FORMAT(...) TW_ROW_TEXT(self, __VA_ARGS__)

/// Where a value is in the tree of rows.
typedef struct node {
    const char *label;
    const char *path; ///< From the entity.
    int depth;
    bool is_read_only;
} node;

static const char *quoted(tw_fields *self, const char *text) {
    self->scratch.size = 0;
    tw_print_quoted(&self->scratch, text);
    return FORMAT("%s", (const char *)self->scratch.bytes);
}

/// An entity's name, if a path would find it by that; or else its handle.
static const char *entity_text(tw_fields *self, tw_entity entity) {
    if (tw_is_none(entity))
        return "none";
    if (!tw_world_with(self->game, entity))
        return "gone";
    tw_entity_title title = tw_title_of(self->game, entity);
    bool is_found =
        title.is_named && tw_find_in_reach(self->game, title.name).index == entity.index;
    return FORMAT("%s", is_found ? title.name : title.handle);
}

const char *tw_fields_text_of(tw_fields *self, const tw_type *type, const void *data) {
    if (type->kind == TW_KIND_STRING) {
        tw_contents text = tw_heap_contents(tw_store_heap(tw_game_store(self->game)), type, data);
        return FORMAT("%.*s", (int)SDL_min(text.count, TW_MAX_TOKEN), (const char *)text.data);
    }
    tw_scalar value = tw_scalar_load(type, data);
    return type->kind == TW_KIND_ENTITY
               ? entity_text(self, value.entity)
               : FORMAT("%s", tw_literal_text(self->game, type, value, &self->scratch));
}

static bool is_leaf(const tw_type *type) {
    return type->kind < TW_KIND_STRUCT || type->kind == TW_KIND_STRING;
}

static tw_field_row *add_row(tw_fields *self, tw_row_kind kind, node at) {
    tw_field_row *row = TW_PUSH(self->rows);
    *row = (tw_field_row){.kind = kind,
                          .depth = at.depth,
                          .label = at.label,
                          .summary = "",
                          .key = tw_hash_bytes(at.path, strlen(at.path), kind)};
    return row;
}

static void add_value(tw_fields *self, tw_field_row *row, node at, tw_field_value value) {
    value.path = at.is_read_only ? NULL : FORMAT("%s%s", self->root, at.path);
    value.text = value.text ? value.text : tw_fields_text_of(self, value.type, value.data);
    assert(row->value_count < TW_COUNT(row->values));
    row->values[row->value_count++] = value;
}

/// The row lasts until the next is added.
static tw_field_row *add_group(tw_fields *self, node at, const char *summary, bool starts_open) {
    tw_field_row *row = add_row(self, TW_ROW_GROUP, at);
    uint32_t choice = tw_map_get(&self->choices, row->key);
    row->summary = summary;
    row->is_open = choice == TW_MISSING ? starts_open : choice != 0;
    return row;
}

static node member(tw_fields *self, node parent, const char *name) {
    return (node){name, FORMAT("%s.%s", parent.path, name), parent.depth + 1, parent.is_read_only};
}

static node element(tw_fields *self, node parent, const char *index) {
    const char *label = FORMAT("[%s]", index);
    return (node){label, FORMAT("%s%s", parent.path, label), parent.depth + 1, parent.is_read_only};
}

static void list_value(tw_fields *self, node at, const tw_type *type, const uint8_t *data);

static void list_entry(tw_fields *self, node map, const tw_type *type, const uint8_t *entry) {
    const tw_field *key = &type->fields[0], *value = &type->fields[1];
    const char *text = tw_fields_text_of(self, key->type, entry);
    bool is_name = key->type->kind >= TW_KIND_ENTITY && strcmp(text, "none") != 0;
    list_value(self, element(self, map, is_name ? quoted(self, text) : text), value->type,
               entry + value->offset);
}

static void list_elements(tw_fields *self, node at, tw_kind kind, tw_contents all) {
    const char *size = kind == TW_KIND_GRID && all.width
                           ? FORMAT("%" PRIu32 " by %" PRIu32, all.width, all.count / all.width)
                           : FORMAT("%" PRIu32 " item%s", all.count, all.count == 1 ? "" : "s");
    if (!add_group(self, at, size, false)->is_open)
        return;
    uint32_t first = 0;
    if (all.count > PAGE_SIZE) {
        tw_field_row *row = add_row(self, TW_ROW_PAGES, (node){"", at.path, at.depth + 1, true});
        uint32_t choice = tw_map_get(&self->choices, row->key);
        row->page_count = (all.count + PAGE_SIZE - 1) / PAGE_SIZE;
        row->page = choice == TW_MISSING ? 0 : SDL_min(choice, row->page_count - 1);
        first = row->page * PAGE_SIZE;
    }
    bool has_keys = kind == TW_KIND_MAP && is_leaf(all.type->fields[0].type);
    at.is_read_only |= kind == TW_KIND_MAP && !has_keys; // No path can spell such a key.
    for (uint32_t i = first; i < all.count && i < first + PAGE_SIZE; i++) {
        const uint8_t *data = all.data + (size_t)i * all.type->size;
        const char *index = kind == TW_KIND_GRID && all.width
                                ? FORMAT("%" PRIu32 ", %" PRIu32, i % all.width, i / all.width)
                                : FORMAT("%" PRIu32, i);
        if (has_keys)
            list_entry(self, at, all.type, data);
        else
            list_value(self, element(self, at, index), all.type, data);
    }
}

static void list_array(tw_fields *self, node at, const tw_field *field, const uint8_t *data) {
    const char *text = (const char *)data;
    bool is_text = field->type->kind == TW_KIND_CHAR;
    if (is_text)
        add_value(self, add_row(self, TW_ROW_VALUE, at), at,
                  (tw_field_value){.text = FORMAT("%.*s", (int)field->size, text),
                                   .type = field->type,
                                   .data = data});
    // Text alone would hide what follows its first zero.
    if (!is_text || tw_chars_used(text, field->size) > tw_chars_length(text, field->size))
        list_elements(self, at, TW_KIND_LIST,
                      (tw_contents){field->type, (uint8_t *)data, tw_array_length(field), 0});
}

static void list_members(tw_fields *self, node owner, const tw_type *type, const uint8_t *base) {
    for (const tw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        node at = member(self, owner, field->name);
        if (tw_array_length(field) > 0)
            list_array(self, at, field, base + field->offset);
        else
            list_value(self, at, field->type, base + field->offset);
    }
}

static void list_value(tw_fields *self, node at, const tw_type *type, const uint8_t *data) {
    if (is_leaf(type)) {
        add_value(self, add_row(self, TW_ROW_VALUE, at), at,
                  (tw_field_value){.type = type, .data = data});
    } else if (type == TW_TYPE(tw_vec2) || type == TW_TYPE(tw_color) || type == TW_TYPE(tw_rect)) {
        tw_field_row *row = add_row(self, TW_ROW_VALUE, at);
        row->color = type == TW_TYPE(tw_color) ? (const void *)data : NULL;
        for (const tw_field *part = type->fields; part < type->fields + type->field_count; part++)
            add_value(self, row, member(self, at, part->name),
                      (tw_field_value){.type = part->type, .data = data + part->offset});
    } else if (type->kind == TW_KIND_STRUCT) {
        if (add_group(self, at, type->name, false)->is_open)
            list_members(self, at, type, data);
    } else {
        tw_contents held = tw_heap_contents(tw_store_heap(tw_game_store(self->game)), type, data);
        if (type->kind != TW_KIND_ANY)
            list_elements(self, at, type->kind, held);
        else if (add_group(self, at, held.count ? held.type->name : "empty", false)->is_open &&
                 held.count)
            list_value(self, member(self, at, held.type->name), held.type, held.data);
    }
}

static void list_component(tw_fields *self, const tw_registered *entry, const uint8_t *data) {
    const tw_type *type = entry->type;
    node at = {type->name, FORMAT(".%s", type->name), 0, entry->hooks.is_private};
    const char *summary = type->field_count == 0 ? "tag"
                          : at.is_read_only      ? "read only"
                          : type->is_cosmetic    ? "cosmetic"
                                                 : "";
    bool starts_open = tw_component_group_of(entry) != TW_GROUP_INTERNAL;
    tw_field_row *row = add_group(self, at, summary, starts_open);
    row->is_empty = type->field_count == 0;
    if (row->is_open && !row->is_empty)
        list_members(self, at, type, data);
}

void tw_list_fields(tw_fields *fields, const tw_game *game, tw_entity entity) {
    fields->rows.count = 0;
    tw_arena_reset(&fields->texts);
    const tw_world *world = tw_world_with(game, entity);
    if (!world)
        return;
    fields->game = game;
    fields->root = quoted(fields, entity_text(fields, entity));
    tw_list_behaviour(fields, entity);
    tw_archetype archetype = tw_archetype_of(world, entity);
    for (tw_component_group group = 0; group <= TW_GROUP_INTERNAL; group++) {
        for (uint32_t i = 0; i < archetype.type_count; i++) {
            const tw_registered *entry = tw_archetype_type(&archetype, i);
            const uint8_t *value = tw_archetype_value(&archetype, i, 0);
            if (value && tw_component_group_of(entry) == group)
                list_component(fields, entry, value);
        }
    }
}

void tw_fields_free(tw_fields *fields) {
    tw_free(fields->rows.items);
    tw_arena_free(&fields->texts);
    tw_buffer_free(&fields->scratch);
    tw_map_free(&fields->choices);
}
