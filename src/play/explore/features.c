// Reduces a state to its features: hashes of coarse facts, such as a widget's label or roughly how
// many enemies there are. To the explorer, a state is new if it has a feature not seen before.
#include "play/explore/archive.h"
#include "sim/ecs/archetypes.h"
#include "sim/paths/paths.h"
#include "sim/reflect/values.h"
#include "sim/ui/interface.h"
#include <math.h>
#include <string.h>

enum {
    EXACT_UP_TO = 8,
    MOST_ROWS = 8,     ///< Of an archetype. The first few stand for all.
    MOST_ELEMENTS = 8, ///< Of an array or a container, likewise.
    SQUARE_PIXELS = 32,
};

typedef struct collector {
    const tw_game *game;
    tw_features *features;
    uint64_t place;    ///< The state and the scenes.
    uint64_t switches; ///< The bools and enums of the current component, together.
} collector;

static uint64_t mix(uint64_t hash, uint64_t value) {
    tw_random random = {hash * 31 + value};
    return tw_random_bits(&random);
}

static void note(collector *self, uint64_t subject, uint64_t value) {
    *TW_PUSH(*self->features) = mix(mix(self->place, subject), value);
}

/// Small numbers are told apart, and others only by their logarithm, so a score is not always new.
static uint64_t bucket_of(uint64_t number) {
    uint64_t doublings = 0;
    for (; number > EXACT_UP_TO; number /= 2)
        doublings++;
    return doublings > 0 ? EXACT_UP_TO + doublings : number;
}

static uint64_t bucket_of_signed(int64_t number) {
    return number < 0 ? ~bucket_of(0 - (uint64_t)number) : bucket_of((uint64_t)number);
}

static void note_value(collector *self, uint64_t subject, const tw_type *type, const uint8_t *data);

static void note_elements(collector *self, uint64_t subject, const tw_type *type,
                          const uint8_t *data, uint32_t count) {
    for (uint32_t i = 0; i < count && i < MOST_ELEMENTS; i++)
        note_value(self, mix(subject, i), type, data + (size_t)i * type->size);
}

static void note_fields(collector *self, uint64_t subject, const tw_type *type,
                        const uint8_t *data) {
    // Of the engine's own bookkeeping for a machine, only its state is of interest.
    bool is_machine = strcmp(type->name, "tw_machine") == 0;
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        if (field->type->size > 0 && (!is_machine || field->type->kind == TW_KIND_ID))
            note_elements(self, mix(subject, (uint64_t)i), field->type, data + field->offset,
                          field->size / field->type->size);
    }
}

static void note_value(collector *self, uint64_t subject, const tw_type *type,
                       const uint8_t *data) {
    tw_scalar value = type->kind < TW_KIND_STRUCT ? tw_scalar_load(type, data) : (tw_scalar){0};
    switch (type->kind) {
    case TW_KIND_FLOAT:
    case TW_KIND_CHAR: break;
    case TW_KIND_INT: note(self, subject, bucket_of_signed(value.whole)); break;
    case TW_KIND_UNSIGNED: note(self, subject, bucket_of(value.natural)); break;
    case TW_KIND_ENTITY: note(self, subject, tw_is_none(value.entity)); break;
    case TW_KIND_ID: note(self, subject, value.natural); break;
    case TW_KIND_BOOL:
    case TW_KIND_ENUM:
        note(self, subject, value.natural);
        self->switches = mix(self->switches, value.natural);
        break;
    case TW_KIND_STRUCT: note_fields(self, subject, type, data); break;
    default: {
        tw_contents inside = tw_heap_contents(tw_store_heap(tw_game_store(self->game)), type, data);
        note(self, subject, bucket_of(inside.count));
        note_elements(self, subject, inside.type, inside.data, inside.count);
    }
    }
}

static uint64_t square_of(float pixels) {
    float square = floorf(pixels / SQUARE_PIXELS);
    // What has flown far away is not in a new place at every look.
    return fabsf(square) < 256 ? (uint64_t)(int64_t)square : square > 0 ? 256 : 257;
}

static void note_position(collector *self, const tw_world *world, tw_entity entity) {
    const tw_name *name = tw_get(world, entity, tw_name);
    const tw_transform *at = tw_get(world, entity, tw_transform);
    if (name && at)
        note(self, tw_hash_bytes(name->text, tw_chars_length(name->text, sizeof name->text), 0),
             mix(square_of(at->position.x), square_of(at->position.y)));
}

static void note_archetype(collector *self, const tw_archetype *archetype) {
    note(self, archetype->key, bucket_of(archetype->count));
    for (uint32_t row = 0; row < archetype->count && row < MOST_ROWS; row++) {
        // Or each menu would be new again over each place where the game can be paused.
        if (tw_scene_record(self->game, archetype->world->index)->is_running)
            note_position(self, archetype->world, archetype->entities[row]);
        for (uint32_t i = 0; i < archetype->type_count; i++) {
            const tw_registered *component = tw_archetype_type(archetype, i);
            const tw_type *type = component->type;
            bool is_stock = strncmp(type->name, "tw_", 3) == 0;
            if (type->size == 0 || type->is_cosmetic ||
                (is_stock && strcmp(type->name, "tw_machines") != 0))
                continue;
            self->switches = 0;
            note_value(self, component->id, type, tw_archetype_value(archetype, i, row));
            note(self, ~component->id, self->switches);
        }
    }
}

static void note_widgets(collector *self, const tw_world *world) {
    const tw_shown_widget *widgets = NULL;
    int count = tw_shown_widgets(world, &widgets);
    for (const tw_shown_widget *widget = widgets; widget < widgets + count; widget++) {
        uint64_t words = widget->kind;
        for (const char *at = widget->label; *at; at++)
            if (*at < '0' || *at > '9')
                words = words * 131 + (uint8_t)*at;
        note(self, words, widget->takes_input ? 1 + (uint64_t)(widget->value * 4) : 0);
    }
}

void tw_find_features(const tw_game *game, tw_features *features) {
    features->count = 0;
    collector self = {
        .game = game, .features = features, .place = tw_game_progress(game)->state.hash};
    for (const tw_scene *scene = tw_current_scene(game); scene; scene = tw_scene_above(game, scene))
        self.place = mix(self.place, scene->id.hash);
    note(&self, 0, tw_game_progress(game)->previous_state.hash);

    for (int i = 0; tw_world_in_reach(game, i); i++) {
        const tw_world *world = tw_world_in_reach(game, i);
        note_widgets(&self, world);
        for (tw_archetype each = {.world = world}; tw_next_archetype(&each);)
            note_archetype(&self, &each);
    }
}
