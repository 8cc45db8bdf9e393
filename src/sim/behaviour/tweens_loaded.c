// A tween of a whole struct holds its numbers by their places, which an update of the game may
// change. A slot describes the struct as it was, so loading moves each number to its field's place.
#include "sim/behaviour/tweens.h"
#include <string.h>

typedef struct remapping {
    tw_tweening *tween;
    tw_tweening saved;
    tw_tweened_field today;
    int next;        ///< The place in `saved` of the next number.
    int fields_left; ///< A damaged slot may describe a struct that holds itself.
} remapping;

static const tw_saved_type *saved_field_type(const tw_saved_type *owner, const char *name) {
    for (uint32_t i = 0; i < owner->field_count; i++)
        if (strcmp(owner->fields[i].name, name) == 0)
            return owner->fields[i].type;
    return NULL;
}

/// NULL if the slot does not describe it.
static const tw_saved_type *saved_type_at(const tw_document_reader *slot, const tw_type *component,
                                          const char *path) {
    const tw_saved_type *type = tw_document_find(slot, component);
    while (type && *path) {
        type = saved_field_type(type, tw_format("%.*s", (int)strcspn(path, ".["), path));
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
    const tw_tweened_number number = tw_follow_tween_path(self->today.component, path);
    for (int i = 0; i < self->today.count && old < TW_MAX_TWEENED_NUMBERS; i++) {
        const tw_tweened_number *place = &self->today.numbers[i];
        if (place->type == number.type && place->offset == number.offset) {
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
    remapping self = {tween, *tween, tw_tweened_field_at(component, path),
                      .fields_left = TW_MAX_DOCUMENT_DEPTH};

    // A number that is new has no target, and is held where the load has put it.
    const uint8_t *values = self.today.count > 0 ? tw_get_type(world, entity, component) : NULL;
    for (int i = 0; i < self.today.count; i++) {
        double value = values ? tw_read_tweened_number(values, self.today.numbers[i]) : 0;
        tween->from[i] = tween->written[i] = value;
        tween->target[i] = tween->is_relative ? 0 : value;
    }
    move_numbers(&self, saved, path);
}
