// Turns a game's state into the nodes of an outline, by following the descriptions of its types.
// The order and the paths here are those of dumps and of every message about a difference.
#include "play/inspect/inspect.h"

#include "sim/ecs/archetypes.h"
#include "sim/paths/paths.h"
#include "sim/reflect/engine_types.h"
#include "sim/reflect/values.h"
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct traversal {
    const tw_game *game;
    void (*visit)(const tw_node *node, void *user);
    void *user;
    const tw_outline_filter *filter;
    tw_buffer path, json, scratch;
    int depth;
    bool trims_arrays; ///< Leaves out the zeros at the end of each array.
} traversal;

/// Where a node stands in its parent.
typedef struct place {
    const char *key;
    const char *label; ///< What its path calls it, if not its key or index; "" for nothing.
    uint32_t index;
} place;

static place keyed(const char *key) {
    return (place){.key = key};
}

static bool keeps(const traversal *self, const tw_type *type, const tw_field *field) {
    return !self->filter || self->filter->keeps(type, field, self->filter->user);
}

/// Visits a node and goes into it. Returns what `leave` needs.
static size_t enter(traversal *self, tw_node_kind kind, place at) {
    size_t mark = self->path.size;
    const char *name = at.label ? at.label : at.key;
    if (name)
        tw_buffer_print(&self->path, "%s%s", mark > 0 && name[0] ? "." : "", name);
    else
        tw_buffer_print(&self->path, "[%" PRIu32 "]", at.index);
    tw_node node = {kind, self->depth++, at.key, (const char *)self->path.bytes,
                    kind == TW_NODE_VALUE ? (const char *)self->json.bytes : NULL};
    self->visit(&node, self->user);
    self->json.size = 0;
    return mark;
}

static void leave(traversal *self, size_t mark) {
    self->path.size = mark;
    assert(self->depth > 0);
    self->depth--;
}

/// Visits what has been written to `self->json`.
static void leaf(traversal *self, place at) {
    leave(self, enter(self, TW_NODE_VALUE, at));
}

// ---- Described values --------------------------------------------------------------------------

static void visit_name(traversal *self, place at, const char *name) {
    tw_json_string(&self->json, name, strlen(name));
    leaf(self, at);
}

static void visit_scalar(traversal *self, place at, const tw_type *type, tw_scalar value) {
    bool is_entity = type->kind == TW_KIND_ENTITY, is_id = type->kind == TW_KIND_ID;
    if (type->kind == TW_KIND_FLOAT) {
        tw_json_number(&self->json, value.real, type->size == sizeof(float));
    } else if ((is_entity && tw_is_none(value.entity)) || (is_id && value.natural == 0)) {
        tw_buffer_print(&self->json, "null");
    } else {
        const char *text = tw_literal_text(self->game, type, value, &self->scratch);
        if (is_entity || is_id || tw_enum_name(type, value.whole))
            tw_json_string(&self->json, text, strlen(text));
        else
            tw_buffer_print(&self->json, "%s", text);
    }
    leaf(self, at);
}

static void visit_value(traversal *self, place at, const tw_type *type, const void *data);

static void visit_array(traversal *self, place at, const tw_type *type, const uint8_t *items,
                        uint32_t count) {
    size_t mark = enter(self, TW_NODE_ARRAY, at);
    for (uint32_t i = 0; i < count; i++)
        visit_value(self, (place){.index = i}, type, items + (size_t)i * type->size);
    leave(self, mark);
}

static void visit_field(traversal *self, const tw_field *field, const uint8_t *owner) {
    const uint8_t *data = owner + field->offset;
    const char *text = (const char *)data;
    if (field->type == TW_TYPE(tw_added_int) && tw_read_int(data, field->size) == 0)
        return;
    if (tw_array_length(field) == 0) {
        visit_value(self, keyed(field->name), field->type, data);
    } else if (field->type->kind == TW_KIND_CHAR &&
               tw_json_string(&self->json, text, tw_chars_used(text, field->size))) {
        leaf(self, keyed(field->name));
    } else {
        // Also chars that are not UTF-8, since as text all their bad bytes would look alike.
        uint32_t size = field->size;
        while (self->trims_arrays && size > 0 && data[size - 1] == 0)
            size--;
        uint32_t count = (size + field->type->size - 1) / field->type->size;
        visit_array(self, keyed(field->name), field->type, data, count);
    }
}

static void visit_container(traversal *self, place at, const tw_type *type, const void *data) {
    tw_contents contents = tw_heap_contents(tw_store_heap(tw_game_store(self->game)), type, data);
    if (type->kind == TW_KIND_STRING) {
        tw_json_string(&self->json, (const char *)contents.data, contents.count);
        leaf(self, at);
    } else if (type->kind == TW_KIND_ANY) {
        size_t mark = enter(self, TW_NODE_OBJECT, at);
        if (contents.count > 0)
            visit_value(self, keyed(contents.type->name), contents.type, contents.data);
        leave(self, mark);
    } else if (type->kind == TW_KIND_GRID) {
        size_t mark = enter(self, TW_NODE_ARRAY, at);
        for (uint32_t y = 0; y * contents.width < contents.count; y++)
            visit_array(self, (place){.index = y}, contents.type,
                        contents.data + (size_t)y * contents.width * contents.type->size,
                        contents.width);
        leave(self, mark);
    } else {
        visit_array(self, at, contents.type, contents.data, contents.count);
    }
}

static void visit_value(traversal *self, place at, const tw_type *type, const void *data) {
    if (type->kind < TW_KIND_STRUCT) {
        visit_scalar(self, at, type, tw_scalar_load(type, data));
    } else if (type->kind > TW_KIND_STRUCT) {
        visit_container(self, at, type, data);
    } else {
        size_t mark = enter(self, TW_NODE_OBJECT, at);
        for (int i = 0; i < type->field_count; i++)
            if (keeps(self, type, &type->fields[i]))
                visit_field(self, &type->fields[i], data);
        leave(self, mark);
    }
}

static void visit_count(traversal *self, const char *key, uint64_t count) {
    visit_value(self, keyed(key), TW_TYPE(uint64_t), &count);
}

// ---- The game ----------------------------------------------------------------------------------

static void visit_entity(traversal *self, const tw_archetype *archetype, uint32_t row) {
    tw_entity entity = archetype->entities[row];
    const tw_name *name = tw_get(archetype->world, entity, tw_name);
    char label[sizeof(tw_name) + 1];
    if (name)
        (void)snprintf(label, sizeof label, "%.*s", (int)sizeof name->text, name->text);
    else
        (void)snprintf(label, sizeof label, "#%" PRIu32 "v%" PRIu32, entity.index,
                       entity.generation);

    size_t mark = enter(self, TW_NODE_OBJECT, (place){.label = label});
    visit_value(self, keyed("id"), TW_TYPE(tw_entity), &entity);
    if (name)
        visit_name(self, keyed("name"), label);
    size_t components = enter(self, TW_NODE_OBJECT, (place){.key = "components", .label = ""});
    for (uint32_t i = 0; i < archetype->type_count; i++) {
        const tw_type *type = tw_archetype_type(archetype, i)->type;
        const uint8_t *value = tw_archetype_value(archetype, i, row);
        if (value && keeps(self, type, NULL))
            visit_value(self, keyed(type->name), type, value);
    }
    leave(self, components);
    leave(self, mark);
}

static void visit_events(traversal *self, const tw_event_queue *queue) {
    size_t mark = enter(self, TW_NODE_OBJECT, keyed(queue->type->name));
    visit_count(self, "sent", queue->span.end);
    // Tags have no bytes.
    visit_array(self, keyed("kept"), queue->type,
                queue->data.bytes ? queue->data.bytes : (const uint8_t *)"",
                (uint32_t)(queue->span.end - queue->span.first));
    size_t readers = enter(self, TW_NODE_OBJECT, keyed("read"));
    for (uint32_t i = 0; i < queue->cursors.count; i++) {
        tw_event_cursor cursor = queue->cursors.items[i];
        visit_count(self, tw_names_find(tw_game_names(self->game), cursor.reader), cursor.next);
    }
    leave(self, readers);
    leave(self, mark);
}

static void visit_world(traversal *self, const tw_scene *scene) {
    const tw_world *world = tw_world_of(self->game, scene);
    size_t mark = enter(self, TW_NODE_OBJECT, (place){.label = tw_name_of_scene(scene)});
    visit_name(self, keyed("name"), tw_name_of_scene(scene));
    visit_value(self, keyed("status"), TW_TYPE(tw_scene), scene);

    size_t part = enter(self, TW_NODE_ARRAY, (place){.key = "entities", .label = ""});
    for (tw_archetype each = {.world = world}; tw_next_archetype(&each);)
        for (uint32_t row = 0; row < each.count; row++)
            visit_entity(self, &each, row);
    leave(self, part);

    part = enter(self, TW_NODE_OBJECT, keyed("events"));
    for (uint32_t i = 0; i < world->events.count; i++)
        if (tw_event_queue_is_used(&world->events.items[i]) &&
            keeps(self, world->events.items[i].type, NULL))
            visit_events(self, &world->events.items[i]);
    leave(self, part);
    leave(self, mark);
}

static void visit_streams(traversal *self, const char *key, bool is_cosmetic) {
    const tw_streams *streams = tw_game_streams(self->game);
    size_t mark = enter(self, TW_NODE_OBJECT, keyed(key));
    for (uint32_t i = 0; i < streams->all.count; i++) {
        const tw_named_stream *stream = streams->all.items[i];
        if (stream->is_cosmetic == is_cosmetic && tw_stream_is_used(streams, stream))
            visit_count(self, tw_names_find(tw_game_names(self->game), stream->name),
                        stream->random.state);
    }
    leave(self, mark);
}

void tw_outline(const tw_game *game, const tw_outline_filter *filter,
                void (*visit)(const tw_node *node, void *user), void *user) {
    traversal self = {.game = game, .visit = visit, .user = user, .filter = filter};
    enter(&self, TW_NODE_OBJECT, (place){.label = ""});
    visit_count(&self, "seed", tw_game_streams(game)->seed);
    visit_count(&self, "step", tw_game_progress(game)->step);
    visit_value(&self, keyed("state"), TW_TYPE(tw_state_id), &tw_game_progress(game)->state);

    size_t mark = enter(&self, TW_NODE_ARRAY, (place){.key = "worlds", .label = ""});
    // The current scene comes first, where a script will look for it.
    visit_world(&self, tw_current_scene(game));
    for (const tw_scene *scene = tw_own_scene(game); scene; scene = tw_next_scene(game, scene))
        if (scene != tw_current_scene(game))
            visit_world(&self, scene);
    leave(&self, mark);

    visit_value(&self, keyed("progress"), TW_TYPE(tw_progress), tw_game_progress(game));
    visit_streams(&self, "streams", false);
    if (!filter)
        visit_streams(&self, "cosmetic_streams", true);
    self.trims_arrays = true;
    const tw_input_state *input = tw_input_get_state(tw_game_input(game));
    const tw_type input_type = tw_input_state_type(input);
    visit_value(&self, keyed("input"), &input_type, input);
    tw_buffer_free(&self.path);
    tw_buffer_free(&self.json);
    tw_buffer_free(&self.scratch);
}
