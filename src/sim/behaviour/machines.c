// Running entities' state machines: changes of state, their hooks, and timed states. Any hook may
// start or stop others, so a pointer to a machine is looked up again after each.
#include "sim/behaviour/machine_states.h"
#include "sim/ecs/world.h"
#include "sim/game/scenes.h"
#include "sim/reflect/losses.h"
#include <tickwork/time.h>

enum {
    MAX_DEPTH = 64 ///< Of changes that set off other machines' changes. The rest wait a step.
};

typedef struct tw_machine {
    tw_machine_id machine;
    tw_machine_state_id state;
    uint64_t steps;                ///< Spent in the state.
    uint64_t counted_at;           ///< The game's step when `steps` was last brought up to date.
    tw_machine_state_id entering;  ///< While `is_changing`.
    tw_machine_state_id requested; ///< If `has_request`; none to stop.
    bool is_changing, has_request;
} tw_machine;
TW_STRUCT(tw_machine, (tw_machine_id, machine), (tw_machine_state_id, state), steps, counted_at,
          (tw_machine_state_id, entering), (tw_machine_state_id, requested), is_changing,
          has_request);
TW_LIST(tw_machine_list, tw_machine);

typedef struct tw_machines {
    tw_machine_list all; ///< In the order that they started.
} tw_machines;
TW_COMPONENT(tw_machines, (tw_machine_list, all));

static const tw_machine_state_id no_state;

static tw_machine *find(const tw_world *world, tw_entity entity, tw_machine_id id) {
    const tw_machines *machines = tw_get(world, entity, tw_machines);
    if (!machines)
        return NULL;
    TW_EACH_IN(tw_machine_list, machine, machines->all)
        if (machine->machine.hash == id.hash)
            return machine;
    return NULL;
}

static tw_machine_id machine_named(const char *name) {
    return (tw_machine_id){tw_definition_id("machine", name)};
}

static tw_machine_state_id state_named(tw_machine_id machine, const char *name) {
    tw_failure failure;
    if (!machine.hash)
        return no_state;
    if (tw_check_machine_state(machine, name, &failure))
        return (tw_machine_state_id){tw_name_hash(name)};
    tw_mistake("game", "%s", failure.text);
    return no_state;
}

// ---- Changing state ----------------------------------------------------------------------------

void tw_machine_apply_(tw_world *world, tw_entity entity, uint64_t machine,
                       tw_machine_state_desc *copy, const tw_machine_state_desc *now) {
    if (!world) {
        *copy = *now;
        return;
    }
    tw_machine_id id = {machine};
    for (int i = 0; i < TW_COUNT(now->removes_) && now->removes_[i]; i++) {
        tw_note_override(world, entity, id, now->removes_[i]);
        tw_drop_type(world, entity, now->removes_[i]);
    }
    for (const tw_value *value = now->adds_; value && value->type; value++)
        tw_note_override(world, entity, id, value->type);
    if (now->adds_)
        tw_add_values(world, entity, now->adds_);
}

static void arrive(tw_world *world, tw_entity entity, tw_machine_id id, tw_machine_state_id to) {
    tw_machine *machine = find(world, entity, id);
    if (!machine)
        return;
    if (!to.hash) {
        tw_machine_list *all = &tw_get(world, entity, tw_machines)->all;
        tw_machine_list_remove(all, (int)(machine - tw_machine_list_data(*all)));
        return;
    }
    tw_machine_state_id from = machine->state;
    machine->state = to;
    machine->steps = 0;
    machine->counted_at = tw_time()->step;
    const tw_machine_state_desc *state = tw_state_in(id, to);
    if (state->apply_)
        state->apply_(world, entity, id.hash, NULL);
    if (state->enter)
        state->enter(world, entity, from);
}

/// Changes to `to`, or stops for none; or notes that for later.
static void change(tw_world *world, tw_entity entity, tw_machine *machine, tw_machine_state_id to) {
    machine->has_request = machine->is_changing || world->context->hook_depth >= MAX_DEPTH;
    machine->requested = machine->has_request ? to : no_state;
    if (machine->has_request)
        return;

    tw_machine_id id = machine->machine;
    machine->is_changing = true;
    machine->entering = to;
    world->context->hook_depth++;
    const tw_machine_state_desc *old = tw_state_in(id, machine->state);
    if (old->exit)
        old->exit(world, entity, to);
    // Any hook may move the entity to another world.
    tw_undo_overrides(tw_world_holding(world->store, entity), entity, id);
    arrive(tw_world_holding(world->store, entity), entity, id, to);
    world->context->hook_depth--;
    machine = find(tw_world_holding(world->store, entity), entity, id);
    if (machine) {
        machine->is_changing = false;
        machine->entering = no_state;
    }
}

static bool is_allowed(const tw_world *world, tw_entity entity, tw_machine_id id,
                       tw_machine_state_id from, tw_machine_state_id to) {
    const tw_machine_state_desc *old = tw_state_in(id, from), *state = tw_state_in(id, to);
    bool is_listed =
        tw_names_allow(old->next, TW_COUNT(old->next), to.hash) || tw_is(to, old->then);
    if (is_listed && (!state->guard || state->guard(world, entity, from)))
        return true;
    tw_log(TW_LOG_WARNING, "game", "the machine %s of %s cannot go from %s to %s: %s",
           tw_name_of(id), tw_label_entity(world, entity).text, tw_name_of(from), tw_name_of(to),
           is_listed ? "its guard refuses" : "it is not one of the next states");
    return false;
}

// ---- What a game calls -------------------------------------------------------------------------

void tw_start_machine(tw_world *world, tw_entity entity, const char *machine) {
    tw_machine_id id = machine_named(machine);
    if (!id.hash || !tw_context_for(__func__, TW_IN_STEP))
        return;
    const bool is_alive = tw_is_alive(world, entity);
    if (!is_alive)
        tw_mistake("game", "cannot start the machine %s on an entity that %s", machine,
                   tw_why_not_alive(world, entity));
    if (!is_alive || tw_is_dying(world, entity))
        return;

    tw_machine *running = find(world, entity, id);
    if (running && (!running->has_request || running->requested.hash))
        return;
    if (!tw_has(world, entity, tw_machines))
        tw_add(world, entity, TW(tw_machines));
    if (!running)
        running = tw_machine_list_push(&tw_get(world, entity, tw_machines)->all,
                                       (tw_machine){.machine = id});
    change(world, entity, running, (tw_machine_state_id){tw_name_hash(tw_states_of(id)->name_)});
}

void tw_stop_machine(tw_world *world, tw_entity entity, const char *machine) {
    tw_machine *running = find(world, entity, machine_named(machine));
    if (running && tw_context_for(__func__, TW_IN_STEP))
        change(world, entity, running, no_state);
}

/// The state that the machine is in, or is on its way to.
static tw_machine_state_id heading(const tw_machine *machine) {
    return machine->is_changing ? machine->entering : machine->state;
}

/// NULL if it cannot be changed, which is logged unless that is because it is stopping.
static tw_machine *find_to_change(const tw_world *world, tw_entity entity, tw_machine_id id) {
    if (!id.hash || !tw_context_for("a change of a machine's state", TW_IN_STEP))
        return NULL;
    const bool is_alive = tw_is_alive(world, entity);
    if (is_alive && tw_is_dying(world, entity))
        return NULL;
    tw_machine *machine = find(world, entity, id);
    if (!is_alive)
        tw_mistake("game", "cannot change the machine %s of an entity that %s", tw_name_of(id),
                   tw_why_not_alive(world, entity));
    else if (!machine)
        tw_mistake("game", "%s has not started the machine %s", tw_label_entity(world, entity).text,
                   tw_name_of(id));
    return machine && heading(machine).hash ? machine : NULL;
}

bool tw_change_machine(tw_world *world, tw_entity entity, const char *machine, const char *state) {
    tw_machine_id id = machine_named(machine);
    tw_machine_state_id to = state_named(id, state);
    tw_machine *running = to.hash ? find_to_change(world, entity, id) : NULL;
    if (!running || heading(running).hash == to.hash ||
        !is_allowed(world, entity, id, heading(running), to))
        return false;
    change(world, entity, running, to);
    return true;
}

void tw_restart_machine_state(tw_world *world, tw_entity entity, const char *machine) {
    tw_machine *running = find_to_change(world, entity, machine_named(machine));
    if (running)
        change(world, entity, running, heading(running));
}

tw_machine_state_id tw_machine_state(const tw_world *world, tw_entity entity, const char *machine) {
    const tw_machine *running = find(world, entity, machine_named(machine));
    return running ? running->state : no_state;
}

bool tw_machine_in(const tw_world *world, tw_entity entity, const char *machine,
                   const char *state) {
    tw_machine_id id = machine_named(machine);
    tw_machine_state_id wanted = state_named(id, state);
    const tw_machine *running = find(world, entity, id);
    return running && wanted.hash && running->state.hash == wanted.hash;
}

double tw_machine_time(const tw_world *world, tw_entity entity, const char *machine) {
    const tw_machine *running = find(world, entity, machine_named(machine));
    return running ? (double)running->steps / tw_time()->steps_per_second : 0;
}

// ---- Each step ---------------------------------------------------------------------------------

static void update_machine(tw_world *world, tw_entity entity, tw_machine_id id) {
    tw_machine *machine = find(world, entity, id);
    if (!machine || machine->counted_at == tw_time()->step || tw_is_flagged(world, entity))
        return;
    machine->counted_at = tw_time()->step;
    machine->steps++;
    // An entity that was cloned from inside a hook still has this set.
    machine->is_changing = false;
    if (machine->has_request) {
        change(world, entity, machine, machine->requested);
        return;
    }

    const tw_machine_state_desc *state = tw_state_in(id, machine->state);
    if (state->update) {
        state->update(world, entity);
        machine = find(world, entity, id);
    }
    // A change of state in that hook has set `steps` to 0, which no timed state lasts.
    if (!machine || !state->then || machine->steps < (uint64_t)tw_steps(state->lasts))
        return;
    tw_machine_state_id then = {tw_name_hash(state->then)};
    const tw_machine_state_desc *next = tw_state_in(id, then);
    if (!next->guard || next->guard(world, entity, machine->state))
        change(world, entity, machine, then);
}

/// Calls `visit` for the machines that the entity has now, whatever those calls start or stop.
static void visit_machines(tw_world *world, tw_entity entity, tw_machine_list all,
                           void (*visit)(tw_world *, tw_entity, tw_machine_id)) {
    tw_machine_id few[8];
    int count = tw_machine_list_count(all);
    tw_machine_id *ids = count <= TW_COUNT(few) ? few : tw_scratch(tw_machine_id, count);
    for (int i = 0; i < count; i++)
        ids[i] = tw_machine_list_at(all, i)->machine;
    for (int i = 0; i < count; i++)
        visit(world, entity, ids[i]);
}

static void update_machines(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_machines, machines))
        visit_machines(world, entity, machines->all, update_machine);
}

static void stop_machine(tw_world *world, tw_entity entity, tw_machine_id id) {
    tw_machine *machine = find(world, entity, id);
    if (machine)
        change(world, entity, machine, no_state);
}

static void stop_machines(tw_world *world, tw_entity entity) {
    visit_machines(world, entity, tw_get(world, entity, tw_machines)->all, stop_machine);
}

/// A slot may be in a state, or a machine, that the game no longer has.
static bool check_loaded(tw_world *world, tw_entity entity) {
    TW_EACH_IN(tw_machine_list, machine, tw_get(world, entity, tw_machines)->all) {
        tw_machine_state_id next = machine->has_request ? machine->requested : machine->state;
        if ((machine->has_request && !next.hash) || tw_state_in(machine->machine, next)->name_)
            continue;
        const char *first = tw_states_of(machine->machine)->name_;
        tw_note_loss("this game has no state %s in a machine %s, so it %s", tw_name_of(next),
                     tw_name_of(machine->machine), first ? "starts afresh" : "stops");
        machine->has_request = true;
        machine->requested.hash = tw_name_hash(first);
    }
    return true;
}

TW_HOOKS(tw_machines, .removing = stop_machines, .update = update_machines, .order = -200,
         .is_private = true, .check_loaded = check_loaded);
