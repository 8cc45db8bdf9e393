// A machine's state overrides an entity's components with `TW_ADDS` and `TW_REMOVES`. This keeps
// what they replaced, and restores it when the state exits.
#include "sim/behaviour/machine_states.h"
#include "sim/ecs/world.h"

/// Hashes and saved games hold its second name, and those of the list and components below.
typedef struct {
    tw_machine_id machine;
    tw_any before; ///< The type's defaults, if the entity did not have it.
    bool had;
} override, tw_loan;
TW_STRUCT(tw_loan, (tw_machine_id, machine), before, had);
TW_LIST(tw_loan_list, tw_loan);

// Even whether an entity had a cosmetic component must stay out of the rules' hash.
typedef struct {
    tw_loan_list all;
} tw_loans, tw_cosmetic_loans;
TW_COMPONENT(tw_loans, (tw_loan_list, all));
TW_COSMETIC(tw_cosmetic_loans, (tw_loan_list, all));

/// Forgets the values to restore for component types that were removed since the save.
static bool check_loaded(tw_world *world, tw_entity entity) {
    tw_loans *lists[] = {tw_get(world, entity, tw_loans), tw_get(world, entity, tw_cosmetic_loans)};
    for (int i = 0; i < TW_COUNT(lists); i++)
        for (int at = lists[i] ? tw_loan_list_count(lists[i]->all) : 0; at-- > 0;)
            if (!tw_any_value(tw_loan_list_at(lists[i]->all, at)->before).type)
                tw_loan_list_remove(&lists[i]->all, at);
    return true;
}

TW_HOOKS(tw_loans, .is_private = true, .check_loaded = check_loaded);
TW_HOOKS(tw_cosmetic_loans, .is_private = true, .check_loaded = check_loaded);

void tw_note_override(tw_world *world, tw_entity entity, tw_machine_id machine,
                      const tw_type *type) {
    if (!tw_is_alive(world, entity))
        return;
    const tw_type *list_type = type->is_cosmetic ? TW_TYPE(tw_cosmetic_loans) : TW_TYPE(tw_loans);
    if (!tw_get_type(world, entity, list_type))
        tw_add(world, entity, {list_type, NULL});
    tw_loans *overrides = tw_get_type(world, entity, list_type);
    const void *before = tw_get_type(world, entity, type);
    if (overrides)
        *tw_loan_list_push(&overrides->all, (override){0}) =
            (override){machine, tw_any_make((tw_value){type, before}), before != NULL};
}

/// False if there was none. Hooks may change the list, so each call looks afresh.
static bool undo_last(tw_world *world, tw_entity entity, tw_machine_id machine,
                      const tw_type *list_type) {
    tw_loans *overrides = tw_get_type(world, entity, list_type);
    int index = overrides ? tw_loan_list_count(overrides->all) - 1 : -1;
    while (index >= 0 && tw_loan_list_at(overrides->all, index)->machine.hash != machine.hash)
        index--;
    if (index < 0)
        return false;

    override undone = *tw_loan_list_at(overrides->all, index);
    tw_loan_list_remove(&overrides->all, index);
    const tw_value before = tw_any_value(undone.before);
    // A machine that changed the component since then still holds it, and will restore this value.
    for (; index < tw_loan_list_count(overrides->all); index++) {
        override *later = tw_loan_list_at(overrides->all, index);
        if (tw_any_data_(later->before, before.type)) {
            *later = (override){later->machine, undone.before, undone.had};
            return true;
        }
    }
    if (!undone.had)
        tw_drop_type(world, entity, before.type);
    else if (!tw_is_dying(world, entity) || tw_get_type(world, entity, before.type))
        tw_add(world, entity, before);
    return true;
}

void tw_undo_overrides(tw_world *world, tw_entity entity, tw_machine_id machine) {
    while (undo_last(world, entity, machine, TW_TYPE(tw_loans)) ||
           undo_last(world, entity, machine, TW_TYPE(tw_cosmetic_loans)))
        continue;
}
