// How bindings differ from the game's description, and how they are changed. The state holds only
// the difference, so it stays small, and a recording holds under other default bindings.
#pragma once

#include "sim/input/actions.h"

enum {
    TW_MAX_REBOUND = 128
};

typedef struct tw_slot {
    int player, action, index;
} tw_slot;

static inline tw_control tw_bound_control(const tw_bindings *bindings, tw_slot slot) {
    return bindings->controls[slot.player][slot.action][slot.index];
}

/// Steps through every slot of every player. Past the last, its `player` is `TW_MAX_PLAYERS`.
void tw_next_slot(tw_slot *slot, int action_count);

/// All zeros is empty. Each entry packs a slot and its control; they ascend, and zeros follow.
typedef struct tw_rebound {
    uint32_t entries[TW_MAX_REBOUND];
} tw_rebound;

/// Reads the entry at `position`; false past the last.
bool tw_rebound_at(const tw_rebound *rebound, int position, tw_slot *slot, tw_control *control);

/// Leaves `control` alone, and returns false, if `slot` has no entry.
bool tw_rebound_find(const tw_rebound *rebound, tw_slot slot, tw_control *control);

/// False if there is no room.
bool tw_rebound_put(tw_rebound *rebound, tw_slot slot, tw_control control);
void tw_rebound_remove(tw_rebound *rebound, tw_slot slot);

// ---- conflicts.c -------------------------------------------------------------------------------

void tw_bindings_assign(tw_bindings *bindings, const tw_action_table *actions, tw_slot slot,
                        tw_control control);

/// Gives a player the described bindings, and takes back those keys that others have since taken.
void tw_bindings_reset(tw_bindings *bindings, const tw_action_table *actions, int player);

/// Has the slots that are not among `chosen` give up the controls that those have in `bindings`.
void tw_bindings_make_way(tw_bindings *bindings, const tw_action_table *actions,
                          const tw_rebound *chosen);
