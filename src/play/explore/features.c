#include "play/explore/features.h"
#include "sim/ecs/archetypes.h"
#include "sim/game/scenes.h"
#include "sim/paths/paths.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include "sim/ui/interface.h"
#include <math.h>
#include <string.h>

enum {
    EXACT_UP_TO = 8,
    MOST_ROWS = 8,     ///< A crowd's first few speak for it.
    MOST_ELEMENTS = 8, ///< And so do a list's.
    CELL_PIXELS = 32,
};

typedef struct observer {
    const tw_game *game;
    tw_features *features;
    uint64_t place;    ///< The state and the scenes.
    uint64_t switches; ///< The bools and enums of the current component, together.
} observer;

static uint64_t mix(uint64_t hash, uint64_t value) {
    tw_random random = {hash * 31 + value};
    return tw_random_bits(&random);
}

static void note(observer *observe, uint64_t subject, uint64_t value) {
    *TW_PUSH(*observe->features) = mix(mix(observe->place, subject), value);
}

/// Small numbers are told apart, and others only by their length, so a score is not always news.
static uint64_t roughly(uint64_t number) {
    uint64_t doublings = 0;
    for (; number > EXACT_UP_TO; number /= 2)
        doublings++;
    return doublings > 0 ? EXACT_UP_TO + doublings : number;
}

static uint64_t roughly_signed(int64_t number) {
    return number < 0 ? ~roughly(0 - (uint64_t)number) : roughly((uint64_t)number);
}

static void note_value(observer *observe, uint64_t subject, const tw_type *type,
                       const uint8_t *data);

static void note_elements(observer *observe, uint64_t subject, const tw_type *type,
                          const uint8_t *data, uint32_t count) {
    for (uint32_t i = 0; i < count && i < MOST_ELEMENTS; i++)
        note_value(observe, mix(subject, i), type, data + (size_t)i * type->size);
}

static void note_fields(observer *observe, uint64_t subject, const tw_type *type,
                        const uint8_t *data) {
    // Of the engine's own bookkeeping for a machine, only its state is of interest.
    bool is_machine = strcmp(type->name, "tw_machine") == 0;
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        if (field->type->size > 0 && (!is_machine || field->type->kind == TW_KIND_ID))
            note_elements(observe, mix(subject, (uint64_t)i), field->type, data + field->offset,
                          field->size / field->type->size);
    }
}

static void note_value(observer *observe, uint64_t subject, const tw_type *type,
                       const uint8_t *data) {
    switch (type->kind) {
    case TW_KIND_FLOAT:
    case TW_KIND_CHAR: break;
    case TW_KIND_INT: note(observe, subject, roughly_signed(tw_read_int(data, type->size))); break;
    case TW_KIND_UNSIGNED:
        note(observe, subject, roughly(tw_read_unsigned(data, type->size)));
        break;
    case TW_KIND_ENTITY: note(observe, subject, tw_is_none(*(const tw_entity *)data)); break;
    case TW_KIND_ID: note(observe, subject, tw_read_unsigned(data, type->size)); break;
    case TW_KIND_BOOL:
    case TW_KIND_ENUM:
        note(observe, subject, tw_read_unsigned(data, type->size));
        observe->switches = mix(observe->switches, tw_read_unsigned(data, type->size));
        break;
    case TW_KIND_STRUCT: note_fields(observe, subject, type, data); break;
    default: {
        tw_contents inside =
            tw_heap_contents(tw_store_heap(tw_game_store(observe->game)), type, data);
        note(observe, subject, roughly(inside.count));
        note_elements(observe, subject, inside.type, inside.data, inside.count);
    }
    }
}

static uint64_t cell_of(float pixels) {
    float cell = floorf(pixels / CELL_PIXELS);
    // What has flown far away is not in a new place at every look.
    return fabsf(cell) < 256 ? (uint64_t)(int64_t)cell : cell > 0 ? 256 : 257;
}

static void note_whereabouts(observer *observe, const tw_world *world, tw_entity entity) {
    const tw_name *name = tw_get(world, entity, tw_name);
    const tw_transform *at = tw_get(world, entity, tw_transform);
    if (name && at)
        note(observe, tw_hash_bytes(name->text, tw_chars_length(name->text, sizeof name->text), 0),
             mix(cell_of(at->position.x), cell_of(at->position.y)));
}

static void note_archetype(observer *observe, const tw_archetype *archetype) {
    note(observe, archetype->key, roughly(archetype->count));
    for (uint32_t row = 0; row < archetype->count && row < MOST_ROWS; row++) {
        // Or each menu would be new again over each place where the game can be paused.
        if (tw_scene_record(observe->game, archetype->world->index)->is_running)
            note_whereabouts(observe, archetype->world, archetype->entities[row]);
        for (uint32_t i = 0; i < archetype->type_count; i++) {
            const tw_registered *component = tw_archetype_type(archetype, i);
            const tw_type *type = component->type;
            bool is_stock = strncmp(type->name, "tw_", 3) == 0;
            if (type->size == 0 || type->is_cosmetic ||
                (is_stock && strcmp(type->name, "tw_machines") != 0))
                continue;
            observe->switches = 0;
            note_value(observe, component->id, type, tw_archetype_value(archetype, i, row));
            note(observe, ~component->id, observe->switches);
        }
    }
}

static void note_widgets(observer *observe, const tw_world *world) {
    const tw_shown_widget *widgets = NULL;
    int count = tw_shown_widgets(world, &widgets);
    for (const tw_shown_widget *widget = widgets; widget < widgets + count; widget++) {
        uint64_t words = widget->kind;
        for (const char *at = widget->label; *at; at++)
            if (*at < '0' || *at > '9')
                words = words * 131 + (uint8_t)*at;
        note(observe, words, widget->takes_input ? 1 + (uint64_t)(widget->value * 4) : 0);
    }
}

void tw_find_features(const tw_game *game, tw_features *features) {
    features->count = 0;
    observer observe = {
        .game = game, .features = features, .place = tw_game_progress(game)->state.hash};
    for (const tw_scene *scene = tw_current_scene(game); scene; scene = tw_scene_above(game, scene))
        observe.place = mix(observe.place, scene->id.hash);
    note(&observe, 0, tw_game_progress(game)->previous_state.hash);

    for (int i = 0; tw_world_in_reach(game, i); i++) {
        const tw_world *world = tw_world_in_reach(game, i);
        note_widgets(&observe, world);
        for (tw_archetype each = {.world = world}; tw_next_archetype(&each);)
            note_archetype(&observe, &each);
    }
}
