#include "sim/behaviour/loans.h"

#include "sim/ecs/store.h"
#include "sim/reflect/engine_types.h"

TW_DEFINE_(, tw_machine_id, .kind = TW_KIND_ID, .size = sizeof(tw_machine_id),
           .alignment = _Alignof(tw_machine_id));

typedef struct tw_loan {
    tw_machine_id machine;
    tw_any before; ///< The type's defaults, if the entity did not have it.
    bool had;
} tw_loan;
TW_STRUCT(tw_loan, (tw_machine_id, machine), before, had);
TW_LIST(tw_loan_list, tw_loan);

// Even whether an entity had a cosmetic component must stay out of the rules' hash.
typedef struct {
    tw_loan_list all;
} tw_loans, tw_cosmetic_loans;
TW_COMPONENT(tw_loans, (tw_loan_list, all));
TW_COSMETIC(tw_cosmetic_loans, (tw_loan_list, all));

/// Nothing is owed of a component that the game no longer has.
static bool check_loaded(tw_world *world, tw_entity entity) {
    tw_loans *ledgers[] = {tw_get(world, entity, tw_loans),
                           tw_get(world, entity, tw_cosmetic_loans)};
    for (int i = 0; i < TW_COUNT(ledgers); i++)
        for (int at = ledgers[i] ? tw_loan_list_count(ledgers[i]->all) : 0; at-- > 0;)
            if (!tw_any_value(tw_loan_list_at(ledgers[i]->all, at)->before).type)
                tw_loan_list_remove(&ledgers[i]->all, at);
    return true;
}

TW_HOOKS(tw_loans, .is_private = true, .check_loaded = check_loaded);
TW_HOOKS(tw_cosmetic_loans, .is_private = true, .check_loaded = check_loaded);

void tw_note_loan(tw_world *world, tw_entity entity, tw_machine_id machine, const tw_type *type) {
    if (!tw_is_alive(world, entity))
        return;
    const tw_type *ledger = type->is_cosmetic ? TW_TYPE(tw_cosmetic_loans) : TW_TYPE(tw_loans);
    if (!tw_get_type(world, entity, ledger))
        tw_add(world, entity, {ledger, NULL});
    tw_loans *loans = tw_get_type(world, entity, ledger);
    const void *before = tw_get_type(world, entity, type);
    if (loans)
        *tw_loan_list_push(&loans->all, (tw_loan){0}) =
            (tw_loan){machine, tw_any_make((tw_value){type, before}), before != NULL};
}

static void put_back(tw_world *world, tw_entity entity, tw_loan loan) {
    tw_value before = tw_any_value(loan.before);
    bool is_dying = tw_is_dying(world, entity);
    if (!loan.had)
        tw_drop_type(world, entity, before.type);
    else if (!is_dying || tw_get_type(world, entity, before.type))
        tw_add(world, entity, before);
}

/// The first loan of this type from `start` on, or NULL.
static tw_loan *next_of_type(tw_loan_list list, int start, const tw_type *type) {
    for (int i = start; i < tw_loan_list_count(list); i++)
        if (tw_any_data_(tw_loan_list_at(list, i)->before, type))
            return tw_loan_list_at(list, i);
    return NULL;
}

/// False if there was none. Hooks may change the list, so each call looks afresh.
static bool return_last(tw_world *world, tw_entity entity, tw_machine_id machine,
                        const tw_type *ledger) {
    tw_loans *loans = tw_get_type(world, entity, ledger);
    int index = loans ? tw_loan_list_count(loans->all) - 1 : -1;
    while (index >= 0 && tw_loan_list_at(loans->all, index)->machine.hash != machine.hash)
        index--;
    if (index < 0)
        return false;

    tw_loan loan = *tw_loan_list_at(loans->all, index);
    tw_loan_list_remove(&loans->all, index);
    // A machine that changed the component since then still holds it, and inherits the debt.
    tw_loan *heir = next_of_type(loans->all, index, tw_any_value(loan.before).type);
    if (heir)
        *heir = (tw_loan){heir->machine, loan.before, loan.had};
    else
        put_back(world, entity, loan);
    return true;
}

void tw_return_loans(tw_world *world, tw_entity entity, tw_machine_id machine) {
    while (return_last(world, entity, machine, TW_TYPE(tw_loans)) ||
           return_last(world, entity, machine, TW_TYPE(tw_cosmetic_loans)))
        continue;
}
