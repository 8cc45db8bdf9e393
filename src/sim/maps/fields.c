// Finding the component that each of a map's properties is meant for, and saying why when there is
// none. values.c then sets the field.
#include "base/context.h"
#include "sim/ecs/history.h"
#include "sim/maps/internal.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include <string.h>

// ---- What a name means -------------------------------------------------------------------------

/// Whether a property may set this type. Those that the map or the engine keep are left out.
static bool is_settable(const tw_type *type) {
    return type && type->kind == TW_KIND_STRUCT &&
           !tw_registry_at(type->index_)->hooks.is_private && type != TW_TYPE(tw_map_object) &&
           type != TW_TYPE(tw_map_layer) && type != TW_TYPE(tw_last_transform) &&
           type != TW_TYPE(tw_parent) && type != TW_TYPE(tw_name);
}

static bool is_engine_type(const tw_type *type) {
    return strncmp(type->name, "tw_", 3) == 0;
}

static size_t first_length(const char *path) {
    return strcspn(path, ".[");
}

/// The type that a property names, as `Health.max` does; or NULL if its name is a field's.
static const tw_type *named_type(const tw_property *property) {
    const char *name = property->name;
    const tw_type *type = tw_type_find(tw_format("%.*s", (int)first_length(name), name));
    return is_settable(type) ? type : NULL;
}

/// The component that a property is a whole one of, whatever it is called; or NULL.
static const tw_type *class_type(const tw_property *property) {
    const tw_type *type =
        property->kind == TW_PROPERTY_CLASS ? tw_type_find(property->type_name) : NULL;
    return is_settable(type) && type->is_component ? type : NULL;
}

/// The engine's components have many plain words for fields, such as `map` and `size`, which a
/// maker may well use for something else. So a bare name fills only these few.
static bool takes_bare_name(const tw_type *type, const tw_property *property) {
    static const char *const of_looks[] = {"layer", "y_sort", NULL};
    static const char *const of_walls[] = {"friction", "restitution", "layers", "mask", NULL};
    const char *const *names = type == TW_TYPE(tw_layer_look) ? of_looks
                               : type == TW_TYPE(tw_tile_grid) || type == TW_TYPE(tw_collider)
                                   ? of_walls
                                   : NULL;
    bool is_number = property->kind == TW_PROPERTY_INT || property->kind == TW_PROPERTY_FLOAT ||
                     property->kind == TW_PROPERTY_BOOL;
    for (; is_number && names && *names; names++)
        if (strcmp(*names, property->name) == 0)
            return true;
    return false;
}

typedef struct target {
    const tw_editable *value; ///< What it fills, or NULL.
    const tw_editable *rival; ///< Another type with a field of that name, or NULL.
    const char *path;
    const tw_type *missing; ///< A type that it names, and that is not among the values.
} target;

static target whole_of(const tw_type *type, const char *path, const tw_editable *values,
                       int count) {
    // The last of its type is the one that a spawn keeps.
    for (int i = count - 1; i >= 0; i--)
        if (values[i].type->index_ == type->index_)
            return (target){.value = &values[i], .path = path};
    return (target){.missing = type, .path = path};
}

static target find_target(const tw_property *property, const tw_editable *values, int count) {
    const char *name = property->name;
    const tw_type *type = named_type(property);
    if (type)
        return whole_of(type, name + first_length(name), values, count);
    target found = {.path = name};
    for (int i = 0; i < count; i++)
        if (is_settable(values[i].type) && !is_engine_type(values[i].type) &&
            tw_settable_field(values[i].type, name, first_length(name))) {
            if (found.value && found.value->type->index_ != values[i].type->index_)
                found.rival = found.value;
            found.value = &values[i];
        }
    for (int i = count - 1; !found.value && i >= 0; i--)
        found.value = takes_bare_name(values[i].type, property) ? &values[i] : NULL;
    type = class_type(property);
    return type && !found.value ? whole_of(type, "", values, count) : found;
}

/// A bool that is named for a component says whether the entity has one.
static bool is_switch(const tw_property *property, const char *path) {
    return property->kind == TW_PROPERTY_BOOL && !*path;
}

// ---- Filling -----------------------------------------------------------------------------------

static void report_skipped(const tw_filling *filling, const tw_property *property,
                           const char *why) {
    tw_mistake("game", "%s: the property \"%s\" is skipped: %s", filling->owner, property->name,
               why);
}

/// False if it must be tried again when more entities are there.
static bool fill(const tw_filling *filling, const tw_property *property, target found) {
    tw_failure failure;
    tw_setter work = {filling, &failure, false};
    tw_field_slot slot = {found.value->type, 0, found.value->data};
    if (tw_fill_path(&work, slot, found.path, property))
        return !work.is_early;
    report_skipped(filling, property, failure.text);
    return true;
}

void tw_filling_edit(void *user, const tw_editable *values, int count, bool is_spawning) {
    tw_filling *filling = user;
    for (tw_pending_fill *it = filling->fills; it < filling->fills + filling->count; it++) {
        target found = find_target(it->property, values, count);
        if (!found.value || found.rival || is_switch(it->property, found.path))
            continue;
        bool is_whole = fill(filling, it->property, found);
        if (it->state != TW_FILL_DONE)
            it->state = is_spawning && is_whole ? TW_FILL_DONE : TW_FILL_READ;
    }
}

void tw_filling_start(tw_filling *filling, tw_properties inherited, tw_properties own,
                      bool is_strict) {
    filling->fills = tw_scratch(tw_pending_fill, inherited.count + own.count);
    tw_pending_fill *next = filling->fills;
    for (int i = 0; i < inherited.count; i++)
        if (!inherited.items[i].is_inherited && !tw_property_find(own, inherited.items[i].name))
            *next++ = (tw_pending_fill){&inherited.items[i], .is_optional = true};
    // From the most general to the most particular, in case two fill one field.
    for (int i = own.count - 1; i >= 0; i--)
        if (own.items[i].is_inherited && !tw_is_left_unset(&own.items[i]))
            *next++ = (tw_pending_fill){&own.items[i], .is_optional = true};
    for (int i = 0; i < own.count; i++) {
        const char *name = own.items[i].name;
        bool is_for_the_map =
            name[0] == '_' || strcmp(name, "solid") == 0 || strcmp(name, "one_way") == 0;
        bool is_optional = is_for_the_map || (!is_strict && !strchr(name, '.'));
        if (!own.items[i].is_inherited)
            *next++ = (tw_pending_fill){&own.items[i], .is_optional = is_optional};
    }
    filling->count = (int)(next - filling->fills);
}

// ---- Once the entity is there ------------------------------------------------------------------

/// Lists the settable ones in `values`, which has room for every type, and returns their count.
static int list_components(tw_world *world, tw_entity entity, tw_editable *values) {
    int count = 0;
    for (uint32_t i = 1; i < tw_registry_count(); i++) {
        const tw_type *type = tw_registry_at(i)->type;
        void *data = type->is_component ? tw_get_type(world, entity, type) : NULL;
        if (data && is_settable(type))
            values[count++] = (tw_editable){type, data};
    }
    return count;
}

static int by_name(const void *a, const void *b, const void *user) {
    (void)user;
    return strcmp(((const tw_editable *)a)->type->name, ((const tw_editable *)b)->type->name);
}

static const char *why_unknown(const char *name, const tw_editable *values, int count) {
    tw_nearest nearest = {.wanted = tw_format("%.*s", (int)first_length(name), name)};
    for (const tw_editable *value = values; value < values + count; value++) {
        if (tw_settable_field(value->type, name, first_length(name)))
            return tw_format(
                "call it \"%s.%s\" to fill the engine's field, or \"_%s\" to fill none",
                value->type->name, name, name);
        for (int i = 0; !is_engine_type(value->type) && i < value->type->field_count; i++) {
            const char *field = value->type->fields[i].name;
            if (tw_settable_field(value->type, field, strlen(field)))
                tw_nearest_offer(&nearest, field);
        }
        tw_nearest_offer(&nearest, value->type->name);
    }
    for (uint32_t i = 1; i < tw_registry_count(); i++)
        if (tw_registry_at(i)->type->is_component && is_settable(tw_registry_at(i)->type))
            tw_nearest_offer(&nearest, tw_registry_at(i)->type->name);
    return tw_format("\"%s\" is no component, and no field of this entity; the nearest is \"%s\"",
                     nearest.wanted, nearest.name);
}

// A new component is filled by all that name it before it is added, so that its hook sees them.
static void add_component(tw_filling *filling, tw_entity entity, const tw_type *type) {
    tw_editable value = {type, tw_scratch_bytes(1, type->size + 1)};
    tw_value_place(value.data, (tw_value){type, NULL});
    for (tw_pending_fill *it = filling->fills; it < filling->fills + filling->count; it++) {
        target found = find_target(it->property, &value, 1);
        bool names_it = named_type(it->property) || class_type(it->property);
        if (names_it && found.value && !is_switch(it->property, found.path) &&
            fill(filling, it->property, found))
            it->state = TW_FILL_DONE;
    }
    tw_add_values(filling->world, entity, TW_VALUES((tw_value){type, value.data}));
}

static void change_components(tw_filling *filling, tw_entity entity, tw_editable *values) {
    for (tw_pending_fill *it = filling->fills; it < filling->fills + filling->count; it++) {
        if (it->state == TW_FILL_DONE || !(named_type(it->property) || class_type(it->property)))
            continue;
        int count = list_components(filling->world, entity, values);
        target found = find_target(it->property, values, count);
        bool switches = is_switch(it->property, found.path);
        if (switches && (found.value || found.missing->is_component))
            it->state = TW_FILL_DONE;
        if (switches && it->property->integer == 0 && found.value)
            tw_drop_type(filling->world, entity, found.value->type);
        else if (found.missing && found.missing->is_component &&
                 (!switches || it->property->integer))
            add_component(filling, entity, found.missing);
    }
}

void tw_filling_finish(tw_filling *filling, tw_entity entity) {
    int waiting = 0;
    for (int i = 0; i < filling->count; i++)
        waiting += filling->fills[i].state != TW_FILL_DONE;
    if (waiting == 0 || !tw_is_alive(filling->world, entity))
        return;
    tw_editable *values = TW_NEW_ARRAY(tw_editable, tw_registry_count());
    change_components(filling, entity, values);
    int count = list_components(filling->world, entity, values);
    tw_sort(values, count, by_name, NULL);

    for (tw_pending_fill *it = filling->fills; it < filling->fills + filling->count; it++) {
        const tw_property *property = it->property;
        target found = find_target(property, values, count);
        if (it->state == TW_FILL_DONE ||
            (!found.value && (it->is_optional || it->state == TW_FILL_READ)))
            continue;
        if (found.value && found.rival)
            report_skipped(
                filling, property,
                tw_format("both %s and %s have that field; call it \"%s.%s\" or \"%s.%s\"",
                          found.rival->type->name, found.value->type->name, found.rival->type->name,
                          property->name, found.value->type->name, property->name));
        else if (found.missing)
            report_skipped(
                filling, property,
                tw_format("%s is no component, and no prefab here reads one", found.missing->name));
        else if (!found.value)
            report_skipped(filling, property, why_unknown(property->name, values, count));
        else if (!fill(filling, property, found) && property->kind == TW_PROPERTY_STRING)
            report_skipped(filling, property,
                           tw_format("there is no entity \"%s\"", property->text));
    }
    tw_free(values);
}
