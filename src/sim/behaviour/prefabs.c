// Spawning prefabs, and merging the values that one is given with its own.
#include "sim/behaviour/prefabs.h"

#include "sim/ecs/world.h"
#include "sim/reflect/values.h"

enum {
    MAX_DEPTH = 128
};

static const tw_value nothing[1];
const tw_type tw_given_editor_type = {.name = "tw_given_editor", .kind = TW_KIND_STRUCT};

tw_prefab_id tw_prefab(const char *name) {
    return (tw_prefab_id){tw_definition_id("prefab", name)};
}

tw_entity tw_spawn_prefab_values(tw_world *world, tw_prefab_id prefab, const tw_value *given) {
    const tw_prefab_desc *desc = tw_definition_or("prefab", prefab.hash, NULL);
    if (!desc)
        return (tw_entity){0};
    if (world->context->hook_depth >= MAX_DEPTH) {
        tw_mistake("game", "the prefab %s is skipped: prefabs and hooks are nested %d deep",
                   tw_name_of(prefab), MAX_DEPTH);
        return (tw_entity){0};
    }
    world->context->hook_depth++;
    tw_entity entity = desc->build(world, given ? given : nothing);
    world->context->hook_depth--;
    return entity;
}

tw_entity tw_spawn_prefab_named_(tw_world *world, const char *name, const tw_value *given) {
    tw_prefab_id prefab = tw_prefab(name);
    return prefab.hash ? tw_spawn_prefab_values(world, prefab, given) : (tw_entity){0};
}

/// The last of its type, as that is the one that a spawn keeps.
static const tw_value *find(const tw_value *values, const tw_type *type) {
    const tw_value *found = NULL;
    for (; values && values->type; values++)
        if (values->type->index_ == type->index_)
            found = values;
    return found;
}

bool tw_was_given_type(const tw_value *given, const tw_type *type) {
    return find(given, type) != NULL;
}

/// Points each of the values at a copy that the editor among `given` has changed, if there is one.
static void edit_values(const tw_value *given, tw_value *values, int count, bool is_spawning) {
    while (given && given->type && given->type != &tw_given_editor_type)
        given++;
    const tw_given_editor *editor = given && given->type ? given->data : NULL;
    if (!editor)
        return;
    tw_editable *copies = tw_scratch(tw_editable, count);
    for (int i = 0; i < count; i++) {
        copies[i] = (tw_editable){values[i].type, tw_scratch_bytes(1, values[i].type->size + 1)};
        tw_value_place(copies[i].data, values[i]);
        values[i].data = copies[i].data;
    }
    editor->edit(editor->user, copies, count, is_spawning);
}

const void *tw_given_type(const tw_value *given, const tw_type *type) {
    const tw_value *found = find(given, type);
    tw_value value = found ? *found : (tw_value){type, NULL};
    edit_values(given, &value, 1, false);
    if (value.data)
        return value.data;
    return type->defaults ? type->defaults : tw_scratch_bytes(1, type->size + 1);
}

static size_t count_of(const tw_value *values) {
    size_t count = 0;
    while (values && values[count].type)
        count++;
    return count;
}

tw_entity tw_spawn_given_values(tw_world *world, const tw_value *given, const tw_value *own) {
    size_t most = count_of(own) + count_of(given) + 1;
    tw_value *all = tw_system_alloc(world, most * sizeof *all);
    tw_value *end = all;
    for (; own && own->type; own++)
        if (!find(given, own->type))
            *end++ = *own;
    for (const tw_value *value = given; value && value->type; value++)
        if (value->type->is_component)
            *end++ = *value;
    *end = (tw_value){0};
    edit_values(given, all, (int)(end - all), true);
    return tw_spawn_values(world, all);
}
