// A game's actions, axes and bindings as its description gives them. They never change.
#pragma once

#include <tickwork/base/log.h>
#include <tickwork/input.h>

enum {
    TW_SLOTS_PER_DEVICE = TW_BINDING_PAD - TW_BINDING_KEY
};

typedef struct tw_bindings {
    uint16_t controls[TW_MAX_PLAYERS][TW_MAX_ACTIONS][TW_MAX_BINDINGS];
} tw_bindings;

typedef struct tw_axis_actions {
    const char *name;
    int negative, positive;
} tw_axis_actions;

typedef struct tw_action_table {
    int count, axis_count;
    int player_count; ///< How many the description speaks of.
    uint64_t ids[TW_MAX_ACTIONS];
    const char *names[TW_MAX_ACTIONS];
    tw_axis_actions axes[TW_MAX_ACTIONS];
    tw_bindings bindings;
} tw_action_table;

/// Fills a zeroed table with the defaults and then `actions`, which may be NULL.
bool tw_action_table_fill(tw_action_table *table, const tw_action_desc *actions,
                          tw_failure *failure);

/// The index of the action with this id, or -1.
int tw_action_index(const tw_action_table *table, uint64_t id);

// Each of these logs a mistake where it returns -1, NULL or false.
int tw_action_named(const tw_action_table *table, const char *name);
const tw_axis_actions *tw_axis_named(const tw_action_table *table, const char *name);
bool tw_check_index(const char *what, int index, int count);
bool tw_check_player(int player);
