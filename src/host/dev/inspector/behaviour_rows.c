// The rows that show an entity's state machines and running actions. Those keep their structs to
// themselves, so this reads them through their descriptions.
#include "host/dev/inspector/fields.h"
#include "sim/behaviour/acts.h"
#include "sim/reflect/values.h"

static tw_value field_of(tw_value owner, const char *name) {
    const tw_field *field = owner.data ? tw_field_named(owner.type, name, strlen(name)) : NULL;
    return field ? (tw_value){field->type, (const uint8_t *)owner.data + field->offset}
                 : (tw_value){0};
}

static tw_contents contents_of(const tw_game *game, tw_value container) {
    const tw_heap *heap = tw_store_heap(tw_game_store(game));
    return container.data ? tw_heap_contents(heap, container.type, container.data)
                          : (tw_contents){0};
}

static tw_value item(tw_contents list, uint32_t index) {
    return (tw_value){list.type, list.data + (size_t)index * list.type->size};
}

static tw_contents list_in(const tw_game *game, tw_entity entity, const char *component) {
    const tw_type *type = tw_type_find(component);
    tw_value owner = {type, type ? tw_get_type(tw_world_with(game, entity), entity, type) : NULL};
    return contents_of(game, field_of(owner, "all"));
}

static const char *text_of(tw_fields *fields, tw_value owner, const char *name) {
    tw_value value = field_of(owner, name);
    return value.data ? tw_fields_text_of(fields, value.type, value.data) : "";
}

static void add_row(tw_fields *fields, const char *label, const char *what, double steps,
                    float progress) {
    double seconds = steps / tw_game_description(fields->game)->steps_per_second;
    tw_field_row row = {.kind = TW_ROW_BEHAVIOUR,
                        .label = label,
                        .summary = TW_ROW_TEXT(fields, "%s, %.2f s", what, seconds),
                        .key = fields->rows.count,
                        .progress = progress};
    *TW_PUSH(fields->rows) = row;
}

static const char *describe_part(tw_fields *fields, const tw_act_part *part) {
    tw_contents detail = contents_of(fields->game, (tw_value){TW_TYPE(tw_any), &part->detail});
    if (part->kind != TW_PART_TWEEN || detail.count == 0)
        return "wait";
    const char *field = text_of(fields, item(detail, 0), "field");
    const char *what = text_of(fields, item(detail, 0), *field ? "component" : "what");
    return TW_ROW_TEXT(fields, "tween %s%s%s", what, *field ? "." : "", field);
}

/// The waits and tweens in `part` that time is passing for.
static void list_part(tw_fields *fields, const char *label, const tw_act_part *part) {
    if (part->is_done)
        return;
    if (part->kind == TW_PART_GROUP) {
        for (int at = 1; at < part->size; at += part[at].size)
            list_part(fields, label, part + at);
    } else if (part->kind == TW_PART_SEQUENCE) {
        if (1 + part->current < part->size)
            list_part(fields, label, part + 1 + part->current);
    } else if (part->length > 0) {
        add_row(fields, label, describe_part(fields, part),
                (double)part->length / TW_TICKS_PER_STEP,
                (float)((double)part->progress / (double)part->length));
    }
}

void tw_list_behaviour(tw_fields *fields, tw_entity entity) {
    tw_contents machines = list_in(fields->game, entity, "tw_machines");
    for (uint32_t i = 0; i < machines.count; i++) {
        tw_value machine = item(machines, i);
        const uint64_t *steps = field_of(machine, "steps").data;
        add_row(fields, TW_ROW_TEXT(fields, "Machine %s", text_of(fields, machine, "machine")),
                text_of(fields, machine, "state"), steps ? (double)*steps : 0, -1);
    }
    tw_contents acts = list_in(fields->game, entity, "tw_doing");
    for (uint32_t i = 0; i < acts.count; i++) {
        const char *key = text_of(fields, item(acts, i), "key");
        const char *label = TW_ROW_TEXT(fields, "Action %s", strcmp(key, "none") ? key : "");
        tw_contents parts = contents_of(fields->game, field_of(item(acts, i), "parts"));
        if (parts.count > 0)
            list_part(fields, label, item(parts, 0).data);
    }
}
