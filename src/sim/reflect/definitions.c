// Every definition in the program: states, scenes, prefabs and the like, each a constant with a
// kind and a name. Like the types, they are registered before `main`.
#include "base/context.h"
#include "base/hash.h"
#include "base/names.h"
#include "sim/reflect/registry.h"
#include <string.h>

typedef struct definition {
    uint64_t id;
    const char *name, *place;
    const void *data;
} definition;

/// The definitions of one kind.
typedef struct kind_table {
    const char *kind;
    TW_ARRAY(definition) all; ///< By name. Games see this order, which links cannot change.
    tw_map by_id;
} kind_table;

static TW_ARRAY(kind_table) tables;
static tw_failure conflict; ///< It waits for a game to start.

static kind_table *table_of(const char *kind) {
    for (uint32_t i = 0; i < tables.count; i++) {
        const char *own = tables.items[i].kind;
        if (own == kind || (own[0] == kind[0] && strcmp(own, kind) == 0))
            return &tables.items[i];
    }
    return NULL;
}

static const definition *find(const kind_table *in, uint64_t id) {
    uint32_t index = in ? tw_map_get(&in->by_id, id) : TW_MISSING;
    return index == TW_MISSING ? NULL : &in->all.items[index];
}

void tw_definition_register(const char *kind, const char *name, const void *data,
                            const char *place) {
    if (!table_of(kind))
        *TW_PUSH(tables) = (kind_table){.kind = kind};
    kind_table *in = table_of(kind);
    definition added = {tw_hash_name(name), name, tw_short_place(place), data};
    uint32_t index = tw_map_get(&in->by_id, added.id);
    if (index != TW_MISSING) {
        // From the same place, it stands in a header that several files include.
        if (strcmp(in->all.items[index].place, added.place) != 0)
            tw_fail(&conflict, "the %s %s is declared twice, at %s and at %s", kind, name,
                    in->all.items[index].place, added.place);
        return;
    }

    uint32_t at = in->all.count;
    for (; at > 0 && strcmp(name, in->all.items[at - 1].name) < 0; at--)
        tw_map_put(&in->by_id, in->all.items[at - 1].id, at);
    tw_map_put(&in->by_id, added.id, at);
    *TW_INSERT(in->all, at) = added;
}

bool tw_definitions_check(tw_failure *failure) {
    return !conflict.text[0] || tw_fail(failure, "%s", conflict.text);
}

const char *tw_definition_nearest(const char *kind, const char *name) {
    const kind_table *in = table_of(kind);
    tw_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; in && i < in->all.count; i++)
        tw_nearest_offer(&nearest, in->all.items[i].name);
    return nearest.name;
}

uint64_t tw_definition_id(const char *kind, const char *name) {
    name = name ? name : "";
    uint64_t id = tw_hash_name(name);
    if (find(table_of(kind), id))
        return id;
    const char *nearest = tw_definition_nearest(kind, name);
    if (nearest)
        tw_mistake("ecs", "there is no %s \"%s\"; the nearest is \"%s\"", kind, name, nearest);
    else
        tw_mistake("ecs", "there is no %s \"%s\", or any other", kind, name);
    return 0;
}

int tw_definition_count(const char *kind) {
    const kind_table *in = table_of(kind);
    return in ? (int)in->all.count : 0;
}

uint64_t tw_definition_at(const char *kind, int index) {
    const kind_table *in = table_of(kind);
    return in && (uint32_t)index < in->all.count ? in->all.items[index].id : 0;
}

const void *tw_definition_find(const char *kind, uint64_t id) {
    const definition *found = find(table_of(kind), id);
    return found ? found->data : NULL;
}

const void *tw_definition_or(const char *kind, uint64_t id, const void *stand_in) {
    const void *data = tw_definition_find(kind, id);
    if (!data)
        tw_mistake("ecs", "%s names no %s", id == 0 ? "the zero id" : "an id", kind);
    return data ? data : stand_in;
}

const char *tw_definition_kind_at(uint32_t index) {
    return index < tables.count ? tables.items[index].kind : NULL;
}

const char *tw_definition_name(uint64_t id) {
    const definition *found = NULL;
    for (uint32_t i = 0; !found && i < tables.count; i++)
        found = find(&tables.items[i], id);
    return found ? found->name : NULL;
}

uint64_t tw_name_hash(const char *name) {
    return name && *name ? tw_hash_name(name) : 0;
}

const char *tw_hash_to_name(uint64_t hash) {
    const tw_context *context = tw_context_current();
    const char *name = tw_definition_name(hash);
    name = name || !context ? name : tw_names_find(&context->names, hash);
    return name ? name : "";
}
