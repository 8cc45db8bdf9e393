// Running components' added and removing hooks, with a limit on how deep callbacks may nest.
#include "sim/ecs/internal.h"

enum {
    MAX_HOOK_DEPTH = 256
};

struct tw_hooked {
    tw_hooked *next;
    const tw_registered *entry;
};

void tw_run_hook(void (*hook)(tw_world *, tw_entity), tw_world *world, tw_entity entity,
                 const tw_type *type) {
    if (world->context->hook_depth == MAX_HOOK_DEPTH) {
        tw_mistake("ecs", "a hook of %s is skipped: hooks are nested %d deep", type->name,
                   MAX_HOOK_DEPTH);
        return;
    }
    world->context->hook_depth++;
    hook(world, entity);
    world->context->hook_depth--;
}

void tw_note_added(tw_store *store, tw_hooked **list, const tw_type *type) {
    const tw_registered *entry = &store->types[type->index_];
    while (*list && (*list)->entry != entry)
        list = &(*list)->next;
    if (!*list && entry->hooks.added) {
        *list = tw_arena_alloc(&store->staging, sizeof **list);
        **list = (tw_hooked){.entry = entry};
    }
}

void tw_run_added_hooks(tw_store *store, tw_entity entity, const tw_hooked *list) {
    for (; list; list = list->next) {
        tw_world *world = tw_slot_world(store, entity.index);
        if (tw_get_type(world, entity, list->entry->type))
            tw_run_hook(list->entry->hooks.added, world, entity, list->entry->type);
    }
}
