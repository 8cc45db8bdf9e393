// Following a path to a value in a game. A path is read by its types even where it leads to
// nothing, so that a mistyped one is found before the game runs, and by the same code.
#include "sim/paths/paths.h"

#include "base/names.h"
#include "sim/reflect/registry.h"
#include "sim/reflect/values.h"
#include <stdio.h>

/// Notes that the path leads to nothing in this state, and why.
#define ABSENT(place, ...) \
    ((place)->data = NULL, (place)->is_absent = !tw_fail(&(place)->why_absent, __VA_ARGS__))

tw_world *tw_world_in_reach(const tw_game *game, int index) {
    const tw_scene *scene = tw_current_scene(game);
    while (scene->above)
        scene = tw_scene_above(game, scene);
    for (; index > 0 && scene->role != TW_ROLE_GAME; index--)
        scene = tw_scene_record(game, scene->role == TW_ROLE_SUBSCENE ? scene->beneath : 0);
    return index == 0 ? tw_world_of(game, scene) : NULL;
}

static tw_entity find_by_handle(const tw_game *game, const char *name) {
    char index_text[16], generation_text[16], rest;
    uint64_t index, generation;
    if (sscanf(name, "#%10[0-9]v%10[0-9]%c", index_text, generation_text, &rest) != 2 ||
        !tw_parse_unsigned(index_text, &index) || index > UINT32_MAX ||
        !tw_parse_unsigned(generation_text, &generation) || generation > UINT32_MAX)
        return (tw_entity){0};
    tw_entity entity = {(uint32_t)index, (uint32_t)generation};
    return tw_world_holding(tw_game_store(game), entity) ? entity : (tw_entity){0};
}

tw_entity tw_find_in_reach(const tw_game *game, const char *name) {
    tw_entity entity = {0};
    for (int i = 0; tw_is_none(entity) && tw_world_in_reach(game, i); i++)
        entity = tw_find(tw_world_in_reach(game, i), name);
    return tw_is_none(entity) ? find_by_handle(game, name) : entity;
}

// ---- Names -------------------------------------------------------------------------------------

const char *tw_name_of_scene(const tw_scene *scene) {
    const char *name = tw_definition_name(scene->id.hash);
    return scene->role == TW_ROLE_GAME ? "game" : name ? name : "scene";
}

static tw_nearest nearest_type(const char *name, bool must_be_component) {
    tw_nearest nearest = {.wanted = name};
    for (uint32_t i = 1; i < tw_registry_count(); i++)
        if (tw_registry_at(i)->type->is_component || !must_be_component)
            tw_nearest_offer(&nearest, tw_registry_at(i)->type->name);
    return nearest;
}

static const tw_type *find_component(const char *name) {
    const tw_type *type = tw_type_find(name);
    return type && type->is_component ? type : NULL;
}

const tw_type *tw_component_named(const char *name, tw_failure *failure) {
    const tw_type *type = find_component(name);
    if (!type)
        tw_fail(failure, "there is no component \"%s\"; the nearest is \"%s\"", name,
                nearest_type(name, true).name);
    return type;
}

bool tw_check_definition(const char *kind, const char *name, tw_failure *failure) {
    if (tw_definition_find(kind, tw_name_hash(name)))
        return true;
    const char *nearest = tw_definition_nearest(kind, name);
    return nearest ? tw_fail(failure, "there is no %s \"%s\"; the nearest is \"%s\"", kind, name,
                             nearest)
                   : tw_fail(failure, "there is no %s \"%s\"; the game declares none", kind, name);
}

static tw_nearest nearest_field(const tw_type *type, const char *name) {
    tw_nearest nearest = {.wanted = name};
    for (int i = 0; i < type->field_count; i++)
        tw_nearest_offer(&nearest, type->fields[i].name);
    return nearest;
}

static bool is_machine(const char *name) {
    return tw_definition_find("machine", tw_name_hash(name)) != NULL;
}

static tw_nearest nearest_part_of_entity(const char *name) {
    tw_nearest nearest = nearest_type(name, true);
    const char *machine = tw_definition_nearest("machine", name);
    if (machine)
        tw_nearest_offer(&nearest, machine);
    return nearest;
}

// ---- Going down --------------------------------------------------------------------------------

static void descend(tw_place *place, const tw_type *type, void *base, size_t offset) {
    place->type = type;
    place->array_length = 0;
    place->data = base && !place->is_absent ? (uint8_t *)base + offset : NULL;
}

static void compute(tw_place *place, const tw_type *type, uint64_t value) {
    descend(place, type, NULL, 0);
    place->is_computed = true;
    place->computed.natural = value;
}

static tw_contents contents_of(const tw_game *game, const tw_place *place) {
    if (place->array_length)
        return (tw_contents){place->type, place->data, place->array_length, 0};
    return place->data
               ? tw_heap_contents(tw_store_heap(tw_game_store(game)), place->type, place->data)
               : (tw_contents){.type = place->type->element};
}

/// From `place->entity` to its component or machine.
static bool enter_entity(const tw_game *game, const char *name, tw_place *place,
                         tw_failure *failure) {
    place->component = find_component(name);
    if (!place->component && !is_machine(name))
        return tw_fail(failure, "there is no component or machine \"%s\"; the nearest is \"%s\"",
                       name, nearest_part_of_entity(name).name);
    place->world =
        game && !place->is_absent ? tw_world_holding(tw_game_store(game), place->entity) : NULL;
    if (!place->is_absent && !place->world)
        ABSENT(place, "the entity before .%s is none, or is gone", name);

    const tw_world *world = place->world;
    if (place->component) {
        descend(place, place->component,
                world ? tw_get_type(world, place->entity, place->component) : NULL, 0);
    } else {
        compute(place, TW_TYPE(tw_machine_state_id),
                world ? tw_machine_state(world, place->entity, name).hash : 0);
        place->machine = tw_definition_name(tw_name_hash(name));
    }
    if (world && (place->component ? !place->data : !place->computed.natural))
        ABSENT(place, "%s has no %s", tw_label_entity(world, place->entity).text, name);
    return true;
}

static bool enter_struct(const char *name, tw_place *place, tw_failure *failure) {
    const tw_field *field = tw_field_named(place->type, name, strlen(name));
    if (place->type->field_count == 0)
        return tw_fail(failure, "%s has no fields, so no \"%s\"", place->type->name, name);
    if (!field)
        return tw_fail(failure, "%s has no field \"%s\"; the nearest is \"%s\"", place->type->name,
                       name, nearest_field(place->type, name).name);
    descend(place, field->type, place->data, field->offset);
    place->array_length = tw_array_length(field);
    return true;
}

static bool enter_any(const tw_game *game, const char *name, tw_place *place, tw_failure *failure) {
    const tw_type *type = tw_type_find(name);
    if (!type)
        return tw_fail(failure, "there is no type \"%s\"; the nearest is \"%s\"", name,
                       nearest_type(name, false).name);
    tw_contents held = contents_of(game, place);
    if (place->data && (held.count == 0 || held.type->index_ != type->index_))
        ABSENT(place, "the tw_any holds %s", held.count ? held.type->name : "nothing");
    descend(place, type, held.data, 0);
    return true;
}

static bool measure(const tw_game *game, const char *name, tw_place *place, tw_failure *failure) {
    tw_contents contents = contents_of(game, place);
    bool is_grid = !place->array_length && place->type->kind == TW_KIND_GRID;
    if (place->array_length && place->data && tw_place_is_text(place))
        contents.count = tw_chars_length(place->data, contents.count);
    if (strcmp(name, "count") == 0)
        compute(place, TW_TYPE(int64_t), contents.count);
    else if (is_grid && strcmp(name, "width") == 0)
        compute(place, TW_TYPE(int64_t), contents.width);
    else if (is_grid && strcmp(name, "height") == 0)
        compute(place, TW_TYPE(int64_t), contents.width ? contents.count / contents.width : 0);
    else
        return tw_fail(failure, "a container has no \"%s\"; it has %s", name,
                       is_grid ? "\"count\", \"width\" and \"height\"" : "\"count\"");
    return true;
}

static bool follow_name(const tw_game *game, const char *name, tw_place *place,
                        tw_failure *failure) {
    tw_kind kind = place->array_length ? TW_KIND_LIST : place->type->kind;
    if (kind == TW_KIND_ENTITY) {
        place->entity = place->data ? *(const tw_entity *)place->data : (tw_entity){0};
        return enter_entity(game, name, place, failure);
    }
    if (kind == TW_KIND_ANY)
        return enter_any(game, name, place, failure);
    return kind > TW_KIND_STRUCT ? measure(game, name, place, failure)
                                 : enter_struct(name, place, failure);
}

static bool read_index(const char **at, uint64_t *index, tw_failure *failure) {
    tw_token token;
    const char *start = *at;
    return tw_scan_word(at, "an index", &token, failure) &&
           (tw_parse_unsigned(token.text, index) || tw_scan_fail(start, "an index", failure));
}

static bool follow_index(const tw_game *game, const char **at, tw_place *place,
                         tw_failure *failure) {
    tw_contents contents = contents_of(game, place);
    bool is_grid = !place->array_length && place->type->kind == TW_KIND_GRID;
    uint64_t x, y = 0, width = is_grid ? contents.width : contents.count;
    if (!read_index(at, &x, failure))
        return false;
    if (is_grid && !tw_scan_sign(at, ","))
        return tw_scan_fail(*at, "a comma, as in [x, y]", failure);
    if (is_grid && !read_index(at, &y, failure))
        return false;
    uint64_t height = width ? contents.count / width : 0;
    if (place->data && is_grid && (x >= width || y >= height))
        ABSENT(place, "the grid is %u by %u", (unsigned)width, (unsigned)height);
    else if (place->data && x >= width)
        ABSENT(place, "there are only %u elements", (unsigned)width);
    descend(place, contents.type, contents.data, (size_t)(y * width + x) * contents.type->size);
    return true;
}

static bool follow_key(const tw_game *game, const char **at, tw_place *place, tw_failure *failure) {
    tw_contents map = contents_of(game, place);
    const tw_field *key = &map.type->fields[0], *value = &map.type->fields[1];
    bool is_text = key->type->kind == TW_KIND_STRING;
    tw_token token;
    tw_scalar wanted = {0};
    if (!is_text && key->type->kind >= TW_KIND_STRUCT)
        return tw_fail(failure, "a key that is a %s cannot be written in a path", key->type->name);
    if (!tw_scan_word(at, "a key", &token, failure) ||
        (!is_text && !tw_read_literal(game, key->type, &token, &wanted, failure)))
        return false;

    uint8_t *found = NULL;
    for (uint32_t i = 0; !found && i < map.count; i++) {
        uint8_t *entry = map.data + (size_t)i * map.type->size;
        if (is_text ? strcmp(tw_string_text(*(const tw_string *)(void *)entry), token.text) == 0
                    : tw_scalar_load(key->type, entry).natural == wanted.natural)
            found = entry;
    }
    if (place->data && !found)
        ABSENT(place, "the map has no key %s", token.text);
    descend(place, value->type, found, value->offset);
    return true;
}

static bool follow_brackets(const tw_game *game, const char **at, tw_place *place,
                            tw_failure *failure) {
    tw_kind kind = place->array_length ? TW_KIND_LIST : place->type->kind;
    if (tw_place_is_text(place) || kind < TW_KIND_LIST || kind > TW_KIND_MAP)
        return tw_fail(failure, "%s has no elements to put in [ ]",
                       tw_place_is_text(place) ? "text" : place->type->name);
    return (kind == TW_KIND_MAP ? follow_key : follow_index)(game, at, place, failure) &&
           (tw_scan_sign(at, "]") || tw_scan_fail(*at, "]", failure));
}

// ---- The start ---------------------------------------------------------------------------------

/// Whether `first.second` is a component and its field, and not an entity and its component. If it
/// is neither, the answer is which it is nearer to, so that the right name is suggested.
static bool starts_with_component(const tw_token *first, const char *second) {
    if (first->is_quoted || find_component(second) || is_machine(second))
        return false;
    tw_nearest component = nearest_type(first->text, true);
    tw_nearest field = nearest_field(tw_type_find(component.name), second);
    return field.name &&
           component.distance + field.distance <= nearest_part_of_entity(second).distance;
}

static bool start_at_component(const tw_game *game, const char *name, tw_place *place,
                               tw_failure *failure) {
    const tw_type *type = tw_component_named(name, failure);
    if (!type)
        return false;
    for (int i = 0; game && tw_is_none(place->entity) && tw_world_in_reach(game, i); i++)
        place->entity = tw_first_with_type(tw_world_in_reach(game, i), type);
    if (tw_is_none(place->entity))
        ABSENT(place, "no entity has a %s", name);
    return enter_entity(game, name, place, failure);
}

static bool start(const tw_game *game, const char **at, tw_place *place, tw_failure *failure) {
    tw_token first, second;
    if (!tw_scan_name(at, "a path, such as player.Health.points", &first, failure))
        return false;
    if (**at != '.')
        return tw_fail(failure, "\"%s\" is no path, which is entity.Component.field", first.text);
    ++*at;
    if (!tw_scan_name(at, "a component", &second, failure))
        return false;
    const tw_type *component = first.is_quoted ? NULL : find_component(first.text);
    if (tw_field_named(component, second.text, strlen(second.text)) ||
        starts_with_component(&first, second.text))
        return start_at_component(game, first.text, place, failure) &&
               enter_struct(second.text, place, failure);

    if (strlen(first.text) >= sizeof place->root)
        return tw_fail(failure, "an entity's name has at most %d bytes", (int)sizeof(tw_name));
    memcpy(place->root, first.text, strlen(first.text) + 1);
    place->entity = game ? tw_find_in_reach(game, first.text) : (tw_entity){0};
    if (tw_is_none(place->entity))
        ABSENT(place, "there is no entity \"%s\"", first.text);
    return enter_entity(game, second.text, place, failure);
}

/// Fails, naming a part of it, unless the place holds a scalar or text.
static bool check_single_value(const tw_place *place, tw_failure *failure) {
    const tw_type *type = place->type;
    if (tw_place_is_text(place) || (!place->array_length && type->kind < TW_KIND_STRUCT))
        return true;
    if (place->array_length || (type->kind != TW_KIND_STRUCT && type->kind != TW_KIND_ANY))
        return tw_fail(failure, "the path ends at many values; add %s or .count",
                       type->kind == TW_KIND_GRID ? "[x, y]" : "[which]");
    if (type->kind == TW_KIND_ANY)
        return tw_fail(failure, "the path ends at a tw_any; add the name of the type in it");
    if (type->field_count == 0)
        return tw_fail(failure, "%s has no fields; use `count %s`", type->name, type->name);
    return tw_fail(failure, "the path ends at a whole %s; add a field, such as .%s", type->name,
                   type->fields[0].name);
}

bool tw_path_find(const tw_game *game, const char **at, tw_place *place, tw_failure *failure) {
    *place = (tw_place){0};
    bool is_valid = start(game, at, place, failure);
    while (is_valid && (**at == '.' || **at == '[')) {
        tw_token name;
        if (*(*at)++ == '[')
            is_valid = follow_brackets(game, at, place, failure);
        else
            is_valid = tw_scan_name(at, "a field", &name, failure) &&
                       follow_name(game, name.text, place, failure);
    }
    return is_valid && check_single_value(place, failure);
}
