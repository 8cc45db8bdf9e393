// A world's tables in query order, which is that of their keys and never that of their making.
//
// A table that is added waits at the end until the system ends, so that no running query is upset,
// and so that many cost one merge.
#pragma once

#include "sim/ecs/tables/table.h"
#include "sim/ecs/world.h"

/// Also notes the list in the store, which has the system's end call `tw_table_list_settle`.
void tw_table_list_add(tw_table_list *list, tw_table *table);

/// Puts the waiting tables in their places.
void tw_table_list_settle(tw_table_list *list);

void tw_table_list_free(tw_table_list *list);

/// Takes out the tables that have `is_reclaimed`.
void tw_table_list_prune(tw_table_list *list);
