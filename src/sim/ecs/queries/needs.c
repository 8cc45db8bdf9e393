// Warning of entities that lack a component which another of theirs needs. Queries skip them by
// themselves; see matching.h.
#include "sim/ecs/queries/matching.h"

TW_DEFINE_(, tw_incomplete, .kind = TW_KIND_STRUCT, .alignment = 1, .is_component = true);

/// The first row that has a value in this column and no `need`; or the table's count.
static uint32_t first_lacking(const tw_table *table, tw_column column, const tw_type *need) {
    tw_coverage coverage = tw_coverage_of(table, need->index_);
    for (tw_rows rows = {0};
         coverage != TW_EVERY_ROW && tw_table_next_rows(table, column, &rows);) {
        if (coverage == TW_NO_ROW)
            return rows.first;
        tw_rows met = tw_presence_next_rows(tw_table_presence(table, need->index_), rows.first,
                                            rows.first + rows.count);
        if (met.count < rows.count)
            return met.first > rows.first ? rows.first : rows.first + met.count;
    }
    return table->count;
}

/// Each column is warned of once.
static void warn_of_column(const tw_table *table, tw_column *column) {
    const tw_registered *entry = &table->world->store->types[column->type];
    const tw_type *const *needs = entry->hooks.needs;
    for (int i = 0; !column->has_warned && i < TW_COUNT(entry->hooks.needs) && needs[i]; i++) {
        uint32_t row = first_lacking(table, *column, needs[i]);
        column->has_warned = row < table->count;
        if (column->has_warned)
            tw_log_once(TW_LOG_WARNING, "ecs", "%s is skipped: its %s needs a %s",
                        tw_label_entity(table->world, table->entities[row]).text, entry->type->name,
                        needs[i]->name);
    }
}

void tw_store_warn_of_needs(tw_world *world) {
    for (uint32_t i = 0; i < world->to_finish.count; i++) {
        tw_table *table = world->to_finish.items[i];
        if (!table->may_lack_a_need || table->count == 0 ||
            tw_table_data(table, tw_type_tw_incomplete.index_))
            continue;
        for (uint32_t c = 0; c < table->column_count; c++)
            warn_of_column(table, &table->columns[c]);
    }
}
