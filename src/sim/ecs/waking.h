// A step's end looks only at the worlds that are awake, so a kept scene that nothing touches takes
// none of its time.
//
// Whatever may write to a world, or to a container in it, wakes it. It falls asleep once steps have
// passed in which nothing did. A step's end would change nothing in a sleeping world, so which ones
// are awake is no part of the state.
#pragma once

#include "sim/ecs/internal.h"

/// Lists the world in `tw_store.awake_worlds`, and starts its count of quiet steps again.
void tw_wake_world(tw_world *world);

/// Notes that a column may be written: for physics, until it forgets; and for the step's end, until
/// that finds no containers in it. This only saves work, so it may say too much.
static inline void tw_note_write(tw_table *table, uint32_t type) {
    tw_column_ *entry = tw_table_entry(table, type);
    entry->is_written = entry->may_hold_blocks = true;
    table->is_written = table->may_hold_blocks = true;
    if (table->world->quiet_steps != 0)
        tw_wake_world(table->world);
}

void tw_note_all_written(tw_table *table);

/// Ends a step: takes the worlds that have been quiet for long enough off the list.
void tw_let_worlds_sleep(tw_store *store);

/// Takes every world off it, before a restore wakes those that it opens.
void tw_put_worlds_to_sleep(tw_store *store);
