// Adds and drops cosmetic components in place, and shows the changes to queries as the system ends.
#include "sim/ecs/tables/cosmetics.h"

/// The bits that the running system may change, once queries have a copy of them.
static tw_presence *start_change(tw_store *store, tw_table *table, const tw_type *type) {
    assert(tw_is_optional(type));
    if (!table->has_cosmetic_changes)
        *TW_PUSH(store->cosmetic_changes) = table;
    table->has_cosmetic_changes = true;
    tw_presence *presence = tw_table_add_optional(table, type->index_);
    tw_presence_keep_visible(presence);
    return presence;
}

uint8_t *tw_cosmetic_add(tw_store *store, const tw_entity_slot *slot, const tw_type *type) {
    tw_table *table = tw_slot_table(store, slot);
    uint32_t row = tw_slot_row(store, slot);
    tw_presence_set(start_change(store, table, type), row);
    tw_note_write(table, type->index_);
    return tw_table_cell_of(tw_table_part(table, row), type, row);
}

void tw_cosmetic_drop(tw_store *store, const tw_entity_slot *slot, const tw_type *type) {
    tw_table *table = tw_slot_table(store, slot);
    tw_presence_clear(start_change(store, table, type), tw_slot_row(store, slot));
    tw_uncache_column(table, type->index_);
}

void tw_cosmetics_commit(tw_store *store) {
    for (uint32_t i = 0; i < store->cosmetic_changes.count; i++) {
        tw_table *table = store->cosmetic_changes.items[i];
        table->has_cosmetic_changes = false;
        tw_table_show(table, table->count);
    }
    store->cosmetic_changes.count = 0;
}
