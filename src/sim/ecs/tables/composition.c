// Which components make up an entity or a table. They are listed by name, never by the order in
// which types were registered, as that depends on the linker.
#include "sim/ecs/internal.h"
#include <string.h>

uint64_t tw_key_of(const tw_store *store, const uint32_t *types, uint32_t count) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < count; i++)
        key += store->types[types[i]].type->is_cosmetic ? 0 : store->types[types[i]].id;
    return key;
}

bool tw_is_named_before(const tw_store *store, uint32_t a, uint32_t b) {
    return strcmp(store->types[a].type->name, store->types[b].type->name) < 0;
}

void tw_insert_by_name(const tw_store *store, tw_type_indices *list, uint32_t type) {
    uint32_t at = list->count;
    while (at > 0 && tw_is_named_before(store, type, list->items[at - 1]))
        at--;
    if (at == 0 || list->items[at - 1] != type)
        *TW_INSERT(*list, at) = type;
}

void tw_list_components(const tw_store *store, uint32_t slot, tw_type_indices *list) {
    const tw_entity_slot *place = &store->slots.items[slot];
    const tw_table *table = tw_slot_table(store, place);
    const tw_table *target = tw_slot_target(store, place);
    uint32_t row = tw_slot_row(store, place);
    list->count = 0;
    for (uint32_t i = 0; i < target->column_count; i++) {
        tw_column column = target->columns[i];
        if (!column.presence || (target == table && tw_is_present(column.presence, row)))
            *TW_PUSH(*list) = column.type;
    }
    // Its cosmetic components have yet to follow it.
    for (const tw_presence *it = table->presences; it && target != table; it = it->next)
        if (tw_is_present(it, row))
            tw_insert_by_name(store, list, it->type);
}
