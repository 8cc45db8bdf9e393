// Registering the machines that `TW_MACHINE` declares, finding their states, and checking their
// names when a game starts. machines.c runs them.
#include "sim/behaviour/machine_states.h"

#include "base/names.h"
#include "sim/reflect/engine_types.h"

TW_ENGINE_ID(, tw_machine_id);
TW_ENGINE_ID(, tw_machine_state_id);

void tw_machine_register_(const char *name, tw_machine_state_desc *states, const char *place) {
    for (tw_machine_state_desc *state = states; state->apply_; state++) {
        state->apply_(NULL, (tw_entity){0}, 0, state);
        // This only lets ids be shown by name. Machines may share names, so all claim one place.
        tw_definition_register("machine state", state->name_, state->name_, "a machine");
    }
    tw_definition_register("machine", name, states, place);
}

const tw_machine_state_desc *tw_states_of(tw_machine_id machine) {
    static const tw_machine_state_desc none;
    const tw_machine_state_desc *states = tw_definition_find("machine", machine.hash);
    return states ? states : &none;
}

const tw_machine_state_desc *tw_state_in(tw_machine_id machine, tw_machine_state_id state) {
    const tw_machine_state_desc *desc = tw_states_of(machine);
    while (desc->apply_ && !tw_is(state, desc->name_))
        desc++;
    return desc;
}

bool tw_check_machine_state(tw_machine_id machine, const char *name, tw_failure *failure) {
    tw_nearest nearest = {.wanted = name ? name : ""};
    if (tw_state_in(machine, (tw_machine_state_id){tw_name_hash(name)})->apply_)
        return true;
    for (const tw_machine_state_desc *state = tw_states_of(machine); state->apply_; state++)
        tw_nearest_offer(&nearest, state->name_);
    return tw_fail(failure, "the machine %s has no state \"%s\"; the nearest is \"%s\"",
                   tw_name_of(machine), nearest.wanted, nearest.name);
}

static bool check_state(tw_machine_id machine, const tw_machine_state_desc *state,
                        tw_failure *failure) {
    if (tw_state_in(machine, (tw_machine_state_id){tw_name_hash(state->name_)}) != state)
        return tw_fail(failure, "the machine %s has two states named %s", tw_name_of(machine),
                       state->name_);
    if ((state->lasts > 0) != (state->then != NULL))
        return tw_fail(failure,
                       "the state %s of the machine %s needs both a .lasts above zero and a .then, "
                       "or neither",
                       state->name_, tw_name_of(machine));
    for (int i = 0; i < TW_COUNT(state->next) && state->next[i]; i++)
        if (!tw_check_machine_state(machine, state->next[i], failure))
            return false;
    return !state->then || tw_check_machine_state(machine, state->then, failure);
}

bool tw_check_machines(tw_failure *failure) {
    for (int i = 0; i < tw_definition_count("machine"); i++) {
        tw_machine_id machine = {tw_definition_at("machine", i)};
        for (const tw_machine_state_desc *state = tw_states_of(machine); state->apply_; state++)
            if (!check_state(machine, state, failure))
                return false;
    }
    return true;
}
