// Rebinding that keeps a control from meaning two things: the slot that had it gives it up. The
// rules are in docs/input.md.
#include "sim/input/rebound.h"
#include <string.h>

static void put(tw_bindings *bindings, tw_slot slot, tw_control control) {
    bindings->controls[slot.player][slot.action][slot.index] = (uint16_t)control;
}

static int first_index(tw_slot slot) {
    return slot.index < TW_BINDING_PAD ? TW_BINDING_KEY : TW_BINDING_PAD;
}

/// All the slots of the same player, action and device.
static const uint16_t *slots_beside(const tw_bindings *bindings, tw_slot slot) {
    return bindings->controls[slot.player][slot.action] + first_index(slot);
}

static bool is_for_menus(const tw_action_table *actions, tw_slot slot) {
    const char *name = actions->names[slot.action];
    return strcmp(name, "confirm") == 0 || strcmp(name, "back") == 0;
}

static bool are_described_to_share(const tw_action_table *actions, tw_slot a, tw_slot b) {
    const uint16_t *of_a = slots_beside(&actions->bindings, a);
    const uint16_t *of_b = slots_beside(&actions->bindings, b);
    for (int i = 0; i < TW_SLOTS_PER_DEVICE; i++)
        for (int k = 0; k < TW_SLOTS_PER_DEVICE; k++)
            if (of_a[i] != TW_NO_CONTROL && of_a[i] == of_b[k])
                return true;
    return false;
}

/// Whether the description gives this slot's control to an action of play too, as it does Space.
static bool is_described_for_play(const tw_action_table *actions, tw_slot slot) {
    tw_control control = tw_bound_control(&actions->bindings, slot);
    for (tw_slot other = {.player = slot.player}; control && other.player == slot.player;
         tw_next_slot(&other, actions->count))
        if (tw_bound_control(&actions->bindings, other) == control && !is_for_menus(actions, other))
            return true;
    return false;
}

/// Whether `holder` must give up a control that is bound to `taker`.
static bool must_yield(const tw_action_table *actions, tw_slot holder, tw_slot taker) {
    if (holder.player != taker.player)
        return holder.index < TW_BINDING_PAD && !are_described_to_share(actions, holder, taker);
    if (holder.action == taker.action || are_described_to_share(actions, holder, taker))
        return false;
    if (is_for_menus(actions, holder) == is_for_menus(actions, taker))
        return true;
    // A menu hides its presses from play, so the two can share. Taking a menu's first control would
    // lock the player out of the screen on which to undo it.
    return holder.index != first_index(holder) &&
           !(is_for_menus(actions, holder) && is_described_for_play(actions, holder));
}

static void replace_if_free(tw_bindings *bindings, const tw_action_table *actions, tw_slot slot,
                            tw_control control) {
    put(bindings, slot, TW_NO_CONTROL);
    if (control == TW_NO_CONTROL)
        return;
    for (tw_slot other = {0}; other.player < TW_MAX_PLAYERS; tw_next_slot(&other, actions->count))
        if (tw_bound_control(bindings, other) == control &&
            (must_yield(actions, other, slot) || must_yield(actions, slot, other)))
            return;
    put(bindings, slot, control);
}

/// The holder gets the taker's last control if a screen would show that swap, as it shows the same
/// slot of every action. Any other slot is emptied, unless that would leave its action out of
/// reach.
static void yield(tw_bindings *bindings, const tw_action_table *actions, tw_slot holder,
                  tw_slot taker, tw_control takers_last) {
    int bound = 0;
    for (int i = 0; i < TW_SLOTS_PER_DEVICE; i++)
        bound += slots_beside(bindings, holder)[i] != TW_NO_CONTROL;
    // Few screens show the menus' controls, and then only beside their own player's.
    bool is_unseen = is_for_menus(actions, holder) &&
                     (holder.player != taker.player || !is_for_menus(actions, taker));
    bool swaps = bound == 1 || (holder.index == taker.index && !is_unseen);
    replace_if_free(bindings, actions, holder, swaps ? takers_last : TW_NO_CONTROL);
}

static bool is_in_the_way(const tw_bindings *bindings, const tw_action_table *actions,
                          tw_slot holder, tw_slot taker) {
    tw_control control = tw_bound_control(bindings, taker);
    return control != TW_NO_CONTROL && tw_bound_control(bindings, holder) == control &&
           must_yield(actions, holder, taker);
}

void tw_bindings_assign(tw_bindings *bindings, const tw_action_table *actions, tw_slot slot,
                        tw_control control) {
    tw_control last = tw_bound_control(bindings, slot);
    put(bindings, slot, control);
    for (tw_slot other = {0}; other.player < TW_MAX_PLAYERS; tw_next_slot(&other, actions->count))
        if (is_in_the_way(bindings, actions, other, slot))
            yield(bindings, actions, other, slot, last);
}

void tw_bindings_reset(tw_bindings *bindings, const tw_action_table *actions, int player) {
    const tw_bindings *described = &actions->bindings;
    memcpy(bindings->controls[player], described->controls[player], sizeof *described->controls);
    for (tw_slot slot = {.player = player}; slot.player == player;
         tw_next_slot(&slot, actions->count))
        for (tw_slot other = {0}; tw_bound_control(bindings, slot) && other.player < TW_MAX_PLAYERS;
             tw_next_slot(&other, actions->count))
            if (is_in_the_way(bindings, actions, other, slot))
                replace_if_free(bindings, actions, other, tw_bound_control(described, other));
}

void tw_bindings_make_way(tw_bindings *bindings, const tw_action_table *actions,
                          const tw_rebound *chosen) {
    tw_slot slot;
    tw_control control;
    // Which of two came last is not known, so those that could share in either order do.
    for (int i = 0; tw_rebound_at(chosen, i, &slot, &control); i++)
        for (tw_slot other = {0}; other.player < TW_MAX_PLAYERS;
             tw_next_slot(&other, actions->count))
            if (is_in_the_way(bindings, actions, other, slot) && must_yield(actions, slot, other) &&
                !tw_rebound_find(chosen, other, &control))
                yield(bindings, actions, other, slot, tw_bound_control(&actions->bindings, slot));
}
