#include "sim/ecs/tables/cosmetics.h"

#include "sim/ecs/waking.h"

static tw_presence *restyle(tw_store *store, tw_table *table, const tw_type *type) {
    if (!table->is_restyled)
        *TW_PUSH(store->restyled) = table;
    table->is_restyled = true;
    tw_presence *presence = tw_table_offer(table, type->index_);
    tw_presence_keep_visible(presence);
    return presence;
}

uint8_t *tw_cosmetic_add(tw_store *store, const tw_entity_slot *slot, const tw_type *type) {
    tw_table *table = tw_slot_table(store, slot);
    uint32_t row = tw_slot_row(store, slot);
    tw_presence_set(restyle(store, table, type), row);
    tw_note_write(table, type->index_);
    return tw_table_cell_of(tw_table_part(table, row), type, row);
}

void tw_cosmetic_drop(tw_store *store, const tw_entity_slot *slot, const tw_type *type) {
    tw_table *table = tw_slot_table(store, slot);
    tw_presence_clear(restyle(store, table, type), tw_slot_row(store, slot));
    tw_directory_recall_one(table, type->index_);
}

void tw_cosmetics_commit(tw_store *store) {
    for (uint32_t i = 0; i < store->restyled.count; i++) {
        tw_table *table = store->restyled.items[i];
        table->is_restyled = false;
        tw_table_show(table, table->count);
    }
    store->restyled.count = 0;
}
