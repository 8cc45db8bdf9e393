// Tweens, the acts that change a field over time: finding the field's numbers by name, easing them
// towards a target, and finding them again in a slot from another version of the game.
#include "sim/behaviour/tweens.h"

#include "sim/ecs/world.h"
#include "sim/reflect/engine_types.h"
#include "sim/reflect/values.h"
#include <math.h>
#include <stdlib.h>
#include <tickwork/draw.h>

TW_ID_TYPE_(tw_tween_name);
TW_ENGINE_ID(static, tw_tween_name);

/// The commonest fields are named by these, which saves looking them up.
typedef enum tw_tweened {
    TW_TWEENS_BY_NAME,
    TW_TWEENS_POSITION,
    TW_TWEENS_ANGLE,
    TW_TWEENS_SCALE,
    TW_TWEENS_ALPHA,
} tw_tweened;
TW_ENUM(tw_tweened, TW_TWEENS_BY_NAME, TW_TWEENS_POSITION, TW_TWEENS_ANGLE, TW_TWEENS_SCALE,
        TW_TWEENS_ALPHA);

/// The arrays have an element for each number of the field, in the order of its description. The
/// second type is described as cosmetic, so that what it reads and aims for is not hashed.
typedef struct {
    tw_tweened what;
    tw_tween_name component_name, path; ///< Names outlast a change of layout.
    double from[TW_MAX_TWEENED_NUMBERS], target[TW_MAX_TWEENED_NUMBERS];
    /// Tells a relative tween what others have added since.
    double written[TW_MAX_TWEENED_NUMBERS];
    int easing;
    bool is_relative, has_begun;
} tw_tweening, tw_cosmetic_tweening;

#define FIELDS                                                                                \
    (tw_tweened, what), (tw_tween_name, component_name), (tw_tween_name, path), from, target, \
        written, easing, is_relative, has_begun
TW_STRUCT(tw_tweening, FIELDS);
TW_DESCRIBE_(static, tw_cosmetic_tweening, (.is_cosmetic = true), FIELDS);

// ---- Finding a field's numbers -----------------------------------------------------------------

typedef tw_tweened_number number;

#define FLOAT_AT(T, field) \
    { TW_TYPE(float), offsetof(T, field) }
static const tw_tweened_field common[] = {
    [TW_TWEENS_POSITION] = {TW_TYPE(tw_transform),
                            2,
                            {FLOAT_AT(tw_transform, position.x),
                             FLOAT_AT(tw_transform, position.y)}},
    [TW_TWEENS_ANGLE] = {TW_TYPE(tw_transform), 1, {FLOAT_AT(tw_transform, angle)}},
    [TW_TWEENS_SCALE] = {TW_TYPE(tw_transform),
                         2,
                         {FLOAT_AT(tw_transform, scale.x), FLOAT_AT(tw_transform, scale.y)}},
    [TW_TWEENS_ALPHA] = {TW_TYPE(tw_sprite), 1, {FLOAT_AT(tw_sprite, tint.a)}},
};

/// Follows a path such as "guns[1].heat". The type is NULL if it leads nowhere, or to an array.
static number follow_path(const tw_type *type, const char *path) {
    for (size_t offset = 0;; path++) {
        size_t length = strcspn(path, ".[");
        const tw_field *field = tw_field_named(type, path, length);
        path += length;
        if (!field || field->is_array != (*path == '['))
            return (number){0};
        type = field->type;
        offset += field->offset;
        if (field->is_array) {
            char *end;
            unsigned long index = strtoul(path + 1, &end, 10);
            if (end == path + 1 || *end != ']' || index >= tw_array_length(field))
                return (number){0};
            offset += index * type->size;
            path = end + 1;
        }
        if (*path != '.')
            return (number){*path ? NULL : type, offset};
    }
}

static bool collect(tw_tweened_field *found, const tw_type *type, size_t offset) {
    if (type->kind == TW_KIND_STRUCT) {
        for (int i = 0; i < type->field_count; i++)
            if (type->fields[i].is_array ||
                !collect(found, type->fields[i].type, offset + type->fields[i].offset))
                return false;
        return true;
    }
    if (found->count == TW_MAX_TWEENED_NUMBERS || type->kind < TW_KIND_INT ||
        type->kind > TW_KIND_FLOAT)
        return false;
    found->numbers[found->count++] = (number){type, offset};
    return true;
}

/// It has no numbers, after logging it, if it cannot be tweened.
static tw_tweened_field field_at(const tw_type *component, const char *path) {
    tw_tweened_field found = {.component = component};
    number field = follow_path(component, path);
    if (component->is_component && field.type && collect(&found, field.type, field.offset))
        return found;
    tw_mistake("game", "cannot tween %s.%s, which is not %s", component->name, path,
               !component->is_component ? "in a component"
               : field.type             ? "a number or a struct of up to four"
                            : "one described field, with any index written as a number");
    return (tw_tweened_field){.component = component};
}

/// It has no component if the game no longer has one of that name.
static const tw_tweened_field *field_of(const tw_tweening *tween, tw_found_fields *found) {
    if (tween->what != TW_TWEENS_BY_NAME)
        return &common[tween->what];
    for (const struct tw_found_field *item = found->items;
         item < found->items + TW_COUNT(found->items); item++)
        if (item->path == tween->path.hash && item->component_name == tween->component_name.hash)
            return &item->field;

    const tw_type *component = tw_type_find(tw_name_of(tween->component_name));
    struct tw_found_field *item = &found->items[found->count++ % TW_COUNT(found->items)];
    *item = (struct tw_found_field){tween->component_name.hash, tween->path.hash, {0}};
    if (component)
        item->field = field_at(component, tw_name_of(tween->path));
    return &item->field;
}

// ---- Reading and writing them ------------------------------------------------------------------

static double read_number(const uint8_t *component, number at) {
    const void *data = component + at.offset;
    if (at.type->kind == TW_KIND_FLOAT)
        return at.type->size == sizeof(float) ? (double)*(const float *)data
                                              : *(const double *)data;
    return at.type->kind == TW_KIND_INT ? (double)tw_read_int(data, at.type->size)
                                        : (double)tw_read_unsigned(data, at.type->size);
}

/// The bits of the nearest integer that the type can hold.
static uint64_t nearest_integer(const tw_type *type, double value) {
    bool is_signed = type->kind == TW_KIND_INT;
    uint64_t most = UINT64_MAX >> (64 - type->size * 8 + is_signed);
    value = round(value);
    if (value >= (double)most)
        return most;
    if (value > 0)
        return (uint64_t)value;
    if (!is_signed || !(value < 0))
        return 0;
    return -value > (double)most ? ~most : 0 - (uint64_t)-value;
}

static void write_number(uint8_t *component, number at, double value) {
    void *data = component + at.offset;
    if (at.type->kind != TW_KIND_FLOAT)
        tw_write_bits(data, at.type->size, nearest_integer(at.type, value));
    else if (at.type->size == sizeof(float))
        *(float *)data = (float)value;
    else
        *(double *)data = value;
}

// ---- Running -----------------------------------------------------------------------------------

static void move_number(tw_tweening *tween, int i, uint8_t *component, number at, double eased) {
    double now = read_number(component, at);
    if (!tween->has_begun)
        tween->from[i] = now;
    else if (tween->is_relative)
        tween->from[i] += now - tween->written[i];

    double from = tween->from[i];
    double target = tween->target[i];
    write_number(component, at,
                 tween->is_relative ? from + target * eased
                 : eased == 1       ? target
                                    : from + (target - from) * eased);
    tween->written[i] = read_number(component, at);
}

void tw_apply_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                    tw_found_fields *found) {
    tw_tweening *tween = (tw_tweening *)tw_any_value(part->detail).data;
    const tw_tweened_field *field = field_of(tween, found);
    uint8_t *component = field->component ? tw_get_type(world, entity, field->component) : NULL;
    bool has_ended = part->progress == part->length;
    if (!component) {
        tw_log_once(TW_LOG_WARNING, "game", "an action cannot change the %s of %s, which has none",
                    field->component ? field->component->name : tw_name_of(tween->component_name),
                    tw_label_entity(world, entity).text);
        tween->has_begun = false;
        return;
    }

    float t = has_ended ? 1 : (float)((double)part->progress / (double)part->length);
    double eased = (double)tw_ease((tw_easing)tween->easing, t);
    for (int i = 0; i < field->count; i++)
        move_number(tween, i, component, field->numbers[i], eased);
    tween->has_begun = !has_ended;
}

// ---- Making them -------------------------------------------------------------------------------

static tw_act act_for(const tw_type *component, const tw_tweening *tween, double seconds) {
    const tw_type *type =
        component->is_cosmetic ? TW_TYPE(tw_cosmetic_tweening) : TW_TYPE(tw_tweening);
    return tw_act_of(TW_PART_TWEEN, seconds, (tw_value){type, tween});
}

tw_act tw_tween_field(tw_value target, const char *path, bool is_relative, double seconds,
                      tw_easing easing) {
    tw_tweened_field found = field_at(target.type, path ? path : "");
    tw_context *context = tw_context_current();
    if (found.count == 0 || !context)
        return tw_wait(seconds);

    tw_tweening tween = {.easing = (int)easing, .is_relative = is_relative};
    const void *data = target.data ? target.data : target.type->defaults;
    for (int i = 0; data && i < found.count; i++)
        tween.target[i] = read_number(data, found.numbers[i]);
    tween.component_name.hash = tw_names_add(&context->names, target.type->name);
    tween.path.hash = tw_names_add(&context->names, path);
    return act_for(target.type, &tween, seconds);
}

static tw_act common_act(tw_tweened what, tw_vec2 target, bool is_relative, double seconds,
                         tw_easing easing) {
    tw_tweening tween = {.what = what,
                         .target = {(double)target.x, (double)target.y},
                         .easing = (int)easing,
                         .is_relative = is_relative};
    return act_for(common[what].component, &tween, seconds);
}

tw_act tw_move_to(tw_vec2 position, double seconds, tw_easing easing) {
    return common_act(TW_TWEENS_POSITION, position, false, seconds, easing);
}

tw_act tw_move_by(tw_vec2 offset, double seconds, tw_easing easing) {
    return common_act(TW_TWEENS_POSITION, offset, true, seconds, easing);
}

tw_act tw_rotate_to(float angle, double seconds, tw_easing easing) {
    return common_act(TW_TWEENS_ANGLE, tw_xy(angle, 0), false, seconds, easing);
}

tw_act tw_rotate_by(float angle, double seconds, tw_easing easing) {
    return common_act(TW_TWEENS_ANGLE, tw_xy(angle, 0), true, seconds, easing);
}

tw_act tw_scale_to(tw_vec2 scale, double seconds, tw_easing easing) {
    return common_act(TW_TWEENS_SCALE, scale, false, seconds, easing);
}

tw_act tw_fade_to(float alpha, double seconds, tw_easing easing) {
    return common_act(TW_TWEENS_ALPHA, tw_xy(alpha, 0), false, seconds, easing);
}

// ---- Loading them ------------------------------------------------------------------------------

bool tw_is_tween(tw_value detail) {
    const tw_tweening *tween = tw_value_as_type(detail, TW_TYPE(tw_tweening));
    tween = tween ? tween : tw_value_as_type(detail, TW_TYPE(tw_cosmetic_tweening));
    return tween && (unsigned)tween->what < (unsigned)TW_COUNT(common);
}

/// A tween of a whole struct holds its numbers by their places, which an update of the game may
/// change. A slot describes the struct as it was, so loading moves each number to its new place.
typedef struct remapping {
    tw_tweening *tween;
    tw_tweening saved;
    tw_tweened_field today;
    int next;        ///< The place in `saved` of the next number.
    int fields_left; ///< A damaged slot may describe a struct that holds itself.
} remapping;

/// NULL if the slot does not describe it.
static const tw_saved_type *saved_type_at(const tw_document_reader *slot, const tw_type *component,
                                          const char *path) {
    const tw_saved_type *type = tw_document_find(slot, component);
    while (type && *path) {
        const char *name = tw_format("%.*s", (int)strcspn(path, ".["), path);
        uint32_t i = 0;
        while (i < type->field_count && strcmp(type->fields[i].name, name) != 0)
            i++;
        type = i < type->field_count ? type->fields[i].type : NULL;
        path += strcspn(path, ".");
        path += *path == '.';
    }
    return type;
}

static void move_numbers(remapping *self, const tw_saved_type *type, const char *path) {
    if (type->kind == TW_KIND_STRUCT) {
        for (uint32_t i = 0; i < type->field_count && self->fields_left-- > 0; i++)
            move_numbers(self, type->fields[i].type,
                         tw_format("%s.%s", path, type->fields[i].name));
        return;
    }
    const int old = self->next++;
    const number moved = follow_path(self->today.component, path);
    for (int i = 0; i < self->today.count && old < TW_MAX_TWEENED_NUMBERS; i++) {
        const number *place = &self->today.numbers[i];
        if (place->type == moved.type && place->offset == moved.offset) {
            self->tween->from[i] = self->saved.from[old];
            self->tween->target[i] = self->saved.target[old];
            self->tween->written[i] = self->saved.written[old];
        }
    }
}

void tw_remap_loaded_tween(tw_world *world, tw_entity entity, const tw_act_part *part,
                           const tw_document_reader *slot) {
    tw_tweening *tween = (tw_tweening *)tw_any_value(part->detail).data;
    if (tween->what != TW_TWEENS_BY_NAME)
        return;
    const tw_type *component = tw_type_find(tw_name_of(tween->component_name));
    const char *path = tw_name_of(tween->path);
    const tw_saved_type *saved = component ? saved_type_at(slot, component, path) : NULL;
    if (!saved)
        return;
    remapping self = {tween, *tween, field_at(component, path),
                      .fields_left = TW_MAX_DOCUMENT_DEPTH};

    // A number that is new has no target, and is held where the load has put it.
    const uint8_t *values = self.today.count > 0 ? tw_get_type(world, entity, component) : NULL;
    for (int i = 0; i < self.today.count; i++) {
        double value = values ? read_number(values, self.today.numbers[i]) : 0;
        tween->from[i] = tween->written[i] = value;
        tween->target[i] = tween->is_relative ? 0 : value;
    }
    move_numbers(&self, saved, path);
}
