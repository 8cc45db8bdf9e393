// A sorted, fixed-size list of the binding slots that a player has changed.
#include "sim/input/rebound.h"
#include <string.h>

void tw_next_slot(tw_slot *slot, int action_count) {
    if (++slot->index < TW_MAX_BINDINGS)
        return;
    slot->index = 0;
    if (++slot->action < action_count)
        return;
    slot->action = 0;
    slot->player++;
}

/// The top half of the slot's entry. Never 0.
static uint32_t key_of(tw_slot slot) {
    return (uint32_t)((slot.player * TW_MAX_ACTIONS + slot.action) * TW_MAX_BINDINGS + slot.index) +
           1;
}

/// Finds where the slot's entry is or would go, and returns whether it is there.
static bool locate(const tw_rebound *rebound, tw_slot slot, int *position) {
    uint32_t key = key_of(slot);
    int i = 0;
    while (i < TW_MAX_REBOUND && rebound->entries[i] && rebound->entries[i] >> 16 < key)
        i++;
    *position = i;
    return i < TW_MAX_REBOUND && rebound->entries[i] >> 16 == key;
}

bool tw_rebound_at(const tw_rebound *rebound, int position, tw_slot *slot, tw_control *control) {
    if (position >= TW_MAX_REBOUND || !rebound->entries[position])
        return false;
    int key = (int)(rebound->entries[position] >> 16) - 1;
    *slot = (tw_slot){.player = key / TW_MAX_BINDINGS / TW_MAX_ACTIONS,
                      .action = key / TW_MAX_BINDINGS % TW_MAX_ACTIONS,
                      .index = key % TW_MAX_BINDINGS};
    *control = (tw_control)(rebound->entries[position] & 0xffff);
    return true;
}

bool tw_rebound_find(const tw_rebound *rebound, tw_slot slot, tw_control *control) {
    int position;
    return locate(rebound, slot, &position) && tw_rebound_at(rebound, position, &slot, control);
}

bool tw_rebound_put(tw_rebound *rebound, tw_slot slot, tw_control control) {
    uint32_t *entries = rebound->entries;
    int i;
    if (!locate(rebound, slot, &i)) {
        if (entries[TW_MAX_REBOUND - 1])
            return false;
        memmove(entries + i + 1, entries + i, (size_t)(TW_MAX_REBOUND - 1 - i) * sizeof *entries);
    }
    entries[i] = key_of(slot) << 16 | (uint32_t)control;
    return true;
}

void tw_rebound_remove(tw_rebound *rebound, tw_slot slot) {
    uint32_t *entries = rebound->entries;
    int i;
    if (!locate(rebound, slot, &i))
        return;
    memmove(entries + i, entries + i + 1, (size_t)(TW_MAX_REBOUND - 1 - i) * sizeof *entries);
    entries[TW_MAX_REBOUND - 1] = 0;
}
