#include "play/inspect/outline.h"

#include "base/utf8.h"
#include "play/inspect/json.h"
#include "sim/ecs/archetypes.h"
#include "sim/game/scenes.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include <inttypes.h>
#include <stdio.h>

typedef struct walker {
    const tw_game *game;
    void (*visit)(const tw_node *node, void *user);
    void *user;
    const tw_outline_filter *filter;
    tw_buffer path, json;
    int depth;
    bool trims_arrays; ///< Leaves out the zeros at the end of each array.
} walker;

/// Where a node stands in its parent.
typedef struct place {
    const char *key;
    const char *label; ///< What its path calls it, if not its key or index; "" for nothing.
    uint32_t index;
} place;

static place keyed(const char *key) {
    return (place){.key = key};
}

static bool keeps(const walker *walk, const tw_type *type, const tw_field *field) {
    return !walk->filter || walk->filter->keeps(type, field, walk->filter->user);
}

/// Visits a node and goes into it. Returns what `leave` needs.
static size_t enter(walker *walk, tw_node_kind kind, place at) {
    size_t mark = walk->path.size;
    const char *name = at.label ? at.label : at.key;
    if (name)
        tw_buffer_print(&walk->path, "%s%s", mark > 0 && name[0] ? "." : "", name);
    else
        tw_buffer_print(&walk->path, "[%" PRIu32 "]", at.index);
    tw_node node = {kind, walk->depth++, at.key, (const char *)walk->path.bytes,
                    kind == TW_NODE_VALUE ? (const char *)walk->json.bytes : NULL};
    walk->visit(&node, walk->user);
    walk->json.size = 0;
    return mark;
}

static void leave(walker *walk, size_t mark) {
    walk->path.size = mark;
    walk->depth--;
}

/// Visits what has been written to `walk->json`.
static void leaf(walker *walk, place at) {
    leave(walk, enter(walk, TW_NODE_VALUE, at));
}

// ---- Described values --------------------------------------------------------------------------

static void write_name(tw_buffer *json, const char *name) {
    tw_json_string(json, name, strlen(name));
}

static void write_enum(tw_buffer *json, const tw_type *type, const void *data) {
    int64_t value = tw_read_enum(type, data);
    for (int i = 0; i < type->value_count; i++) {
        if (type->values[i].value == value) {
            write_name(json, type->values[i].name);
            return;
        }
    }
    tw_buffer_print(json, "%" PRId64, value);
}

static void write_id(walker *walk, uint64_t id) {
    const char *name = tw_names_find(tw_game_names(walk->game), id);
    name = name ? name : tw_definition_name(id);
    if (name)
        write_name(&walk->json, name);
    else if (id == 0)
        tw_buffer_print(&walk->json, "null");
    else
        tw_buffer_print(&walk->json, "\"%016" PRIx64 "\"", id);
}

static void write_entity(tw_buffer *json, const tw_entity *entity) {
    if (tw_is_none(*entity))
        tw_buffer_print(json, "null");
    else
        tw_buffer_print(json, "\"#%" PRIu32 "v%" PRIu32 "\"", entity->index, entity->generation);
}

static void write_plain(walker *walk, const tw_type *type, const void *data) {
    tw_buffer *json = &walk->json;
    bool is_float = type->size == sizeof(float);
    switch (type->kind) {
    case TW_KIND_BOOL: tw_buffer_print(json, tw_read_unsigned(data, 1) ? "true" : "false"); break;
    case TW_KIND_INT: tw_buffer_print(json, "%" PRId64, tw_read_int(data, type->size)); break;
    case TW_KIND_FLOAT:
        tw_json_number(json, is_float ? *(const float *)data : *(const double *)data, is_float);
        break;
    case TW_KIND_ENUM: write_enum(json, type, data); break;
    case TW_KIND_ENTITY: write_entity(json, data); break;
    case TW_KIND_ID: write_id(walk, tw_read_unsigned(data, type->size)); break;
    default: tw_buffer_print(json, "%" PRIu64, tw_read_unsigned(data, type->size));
    }
}

static void walk_value(walker *walk, place at, const tw_type *type, const void *data);

static void walk_array(walker *walk, place at, const tw_type *type, const uint8_t *items,
                       uint32_t count) {
    size_t mark = enter(walk, TW_NODE_ARRAY, at);
    for (uint32_t i = 0; i < count; i++)
        walk_value(walk, (place){.index = i}, type, items + (size_t)i * type->size);
    leave(walk, mark);
}

/// Other bytes would all look alike as text.
static bool is_utf8(const uint8_t *chars, uint32_t size) {
    char *text = memcpy(TW_NEW_ARRAY(char, (size_t)size + 1), chars, size);
    uint32_t character = 0;
    for (const char *next = text; next < text + size && character != TW_REPLACEMENT_CHARACTER;
         next += character == 0)
        character = tw_utf8_next(&next);
    tw_free(text);
    return character != TW_REPLACEMENT_CHARACTER;
}

static void walk_field(walker *walk, const tw_field *field, const uint8_t *owner) {
    const uint8_t *data = owner + field->offset;
    if (!field->is_array) {
        walk_value(walk, keyed(field->name), field->type, data);
    } else if (field->type->kind == TW_KIND_CHAR && is_utf8(data, field->size)) {
        const char *text = (const char *)data;
        tw_json_string(&walk->json, text, tw_chars_used(text, field->size));
        leaf(walk, keyed(field->name));
    } else {
        uint32_t size = field->size;
        while (walk->trims_arrays && size > 0 && data[size - 1] == 0)
            size--;
        uint32_t count = (size + field->type->size - 1) / field->type->size;
        walk_array(walk, keyed(field->name), field->type, data, count);
    }
}

static void walk_container(walker *walk, place at, const tw_type *type, const void *data) {
    tw_contents contents = tw_heap_contents(tw_store_heap(tw_game_store(walk->game)), type, data);
    if (type->kind == TW_KIND_STRING) {
        tw_json_string(&walk->json, (const char *)contents.data, contents.count);
        leaf(walk, at);
    } else if (type->kind == TW_KIND_ANY) {
        size_t mark = enter(walk, TW_NODE_OBJECT, at);
        if (contents.count > 0)
            walk_value(walk, keyed(contents.type->name), contents.type, contents.data);
        leave(walk, mark);
    } else if (type->kind == TW_KIND_GRID) {
        size_t mark = enter(walk, TW_NODE_ARRAY, at);
        for (uint32_t y = 0; y * contents.width < contents.count; y++)
            walk_array(walk, (place){.index = y}, contents.type,
                       contents.data + (size_t)y * contents.width * contents.type->size,
                       contents.width);
        leave(walk, mark);
    } else {
        walk_array(walk, at, contents.type, contents.data, contents.count);
    }
}

static void walk_value(walker *walk, place at, const tw_type *type, const void *data) {
    if (type->kind >= TW_KIND_LIST) {
        walk_container(walk, at, type, data);
        return;
    }
    if (type->kind != TW_KIND_STRUCT) {
        write_plain(walk, type, data);
        leaf(walk, at);
        return;
    }
    size_t mark = enter(walk, TW_NODE_OBJECT, at);
    for (int i = 0; i < type->field_count; i++)
        if (keeps(walk, type, &type->fields[i]))
            walk_field(walk, &type->fields[i], data);
    leave(walk, mark);
}

static void walk_count(walker *walk, const char *key, uint64_t count) {
    walk_value(walk, keyed(key), TW_TYPE(uint64_t), &count);
}

// ---- The game ----------------------------------------------------------------------------------

static void walk_entity(walker *walk, const tw_archetype *archetype, uint32_t row) {
    tw_entity entity = archetype->entities[row];
    const tw_name *name = tw_get(archetype->world, entity, tw_name);
    char label[sizeof(tw_name) + 1];
    if (name)
        (void)snprintf(label, sizeof label, "%.*s", (int)sizeof name->text, name->text);
    else
        (void)snprintf(label, sizeof label, "#%" PRIu32 "v%" PRIu32, entity.index,
                       entity.generation);

    size_t mark = enter(walk, TW_NODE_OBJECT, (place){.label = label});
    walk_value(walk, keyed("id"), TW_TYPE(tw_entity), &entity);
    if (name) {
        write_name(&walk->json, label);
        leaf(walk, keyed("name"));
    }
    size_t components = enter(walk, TW_NODE_OBJECT, (place){.key = "components", .label = ""});
    for (uint32_t i = 0; i < archetype->type_count; i++) {
        const tw_type *type = tw_archetype_type(archetype, i)->type;
        const uint8_t *value = tw_archetype_value(archetype, i, row);
        if (value && keeps(walk, type, NULL))
            walk_value(walk, keyed(type->name), type, value);
    }
    leave(walk, components);
    leave(walk, mark);
}

static void walk_events(walker *walk, const tw_event_queue *queue) {
    size_t mark = enter(walk, TW_NODE_OBJECT, keyed(queue->type->name));
    walk_count(walk, "sent", queue->span.end);
    // Tags have no bytes.
    walk_array(walk, keyed("kept"), queue->type,
               queue->data.bytes ? queue->data.bytes : (const uint8_t *)"",
               (uint32_t)(queue->span.end - queue->span.first));
    size_t readers = enter(walk, TW_NODE_OBJECT, keyed("read"));
    for (uint32_t i = 0; i < queue->cursors.count; i++) {
        tw_event_cursor cursor = queue->cursors.items[i];
        walk_count(walk, tw_names_find(tw_game_names(walk->game), cursor.reader), cursor.next);
    }
    leave(walk, readers);
    leave(walk, mark);
}

static const char *name_of_world(const tw_scene *scene) {
    const char *name = tw_definition_name(scene->id.hash);
    return scene->role == TW_ROLE_GAME ? "game" : name ? name : "scene";
}

static void walk_world(walker *walk, const tw_scene *scene) {
    const tw_world *world = tw_world_of(walk->game, scene);
    size_t mark = enter(walk, TW_NODE_OBJECT, (place){.label = name_of_world(scene)});
    write_name(&walk->json, name_of_world(scene));
    leaf(walk, keyed("name"));
    walk_value(walk, keyed("status"), TW_TYPE(tw_scene), scene);

    size_t part = enter(walk, TW_NODE_ARRAY, (place){.key = "entities", .label = ""});
    for (tw_archetype each = {.world = world}; tw_next_archetype(&each);)
        for (uint32_t row = 0; row < each.count; row++)
            walk_entity(walk, &each, row);
    leave(walk, part);

    part = enter(walk, TW_NODE_OBJECT, keyed("events"));
    for (uint32_t i = 0; i < world->events.count; i++)
        if (tw_event_queue_is_used(&world->events.items[i]) &&
            keeps(walk, world->events.items[i].type, NULL))
            walk_events(walk, &world->events.items[i]);
    leave(walk, part);
    leave(walk, mark);
}

static void walk_streams(walker *walk, const char *key, bool is_cosmetic) {
    const tw_streams *streams = tw_game_streams(walk->game);
    size_t mark = enter(walk, TW_NODE_OBJECT, keyed(key));
    for (uint32_t i = 0; i < streams->all.count; i++) {
        const tw_named_stream *stream = streams->all.items[i];
        if (stream->is_cosmetic == is_cosmetic && tw_stream_is_used(streams, stream))
            walk_count(walk, tw_names_find(tw_game_names(walk->game), stream->name),
                       stream->random.state);
    }
    leave(walk, mark);
}

void tw_outline(const tw_game *game, void (*visit)(const tw_node *node, void *user), void *user) {
    tw_outline_part(game, NULL, visit, user);
}

void tw_outline_part(const tw_game *game, const tw_outline_filter *filter,
                     void (*visit)(const tw_node *node, void *user), void *user) {
    walker walk = {.game = game, .visit = visit, .user = user, .filter = filter};
    enter(&walk, TW_NODE_OBJECT, (place){.label = ""});
    walk_count(&walk, "seed", tw_game_streams(game)->seed);
    walk_count(&walk, "step", tw_game_progress(game)->step);
    walk_value(&walk, keyed("state"), TW_TYPE(tw_state_id), &tw_game_progress(game)->state);

    size_t mark = enter(&walk, TW_NODE_ARRAY, (place){.key = "worlds", .label = ""});
    // The current scene comes first, where a script will look for it.
    walk_world(&walk, tw_current_scene(game));
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
        if (scene != tw_current_scene(game))
            walk_world(&walk, scene);
    leave(&walk, mark);

    walk_value(&walk, keyed("progress"), TW_TYPE(tw_progress), tw_game_progress(game));
    walk_streams(&walk, "streams", false);
    if (!filter)
        walk_streams(&walk, "cosmetic_streams", true);
    walk.trims_arrays = true;
    walk_value(&walk, keyed("input"), TW_TYPE(tw_input_state),
               tw_input_get_state(tw_game_input(game)));
    tw_buffer_free(&walk.path);
    tw_buffer_free(&walk.json);
}
