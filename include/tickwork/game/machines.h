/// State machines for entities. A state can add and remove components for as long as it lasts.
///
///     TW_MACHINE(Gun,
///                (Ready, .update = heat_up),
///                (Jammed, .lasts = 1.5, .then = "Ready", TW_REMOVES(Trigger),
///                 TW_ADDS(TW(Smoke, .image = tw_image("smoke.png")))));
///
///     tw_start_machine(world, ship, "Gun");
///     tw_change_machine(world, ship, "Gun", "Jammed");
///
/// A change runs the old state's exit hook, puts back what that state added and removed, removes
/// and adds for the new state, and runs its enter hook. Machines update after their world's listed
/// systems, pause with their scene, and exit when their entity is removed.
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

TW_ID_TYPE_(tw_machine_state_id);
TW_DECLARE_(tw_machine_state_id);

/// Every field may be left out.
typedef struct tw_machine_state_desc {
    const char *next[16]; ///< The states that may follow it, besides `then`. Default: any.
    double lasts;         ///< After this many seconds it changes to `then`. Give both or neither.
    const char *then;     ///< It may be the state itself, which then exits and enters again.

    /// Asked when this state is requested. Returning false refuses the change; a timed one then
    /// asks again in each step, with no warning.
    bool (*guard)(const tw_world *world, tw_entity entity, tw_machine_state_id from);
    /// `from` is none when the machine starts, and `to` is none when it stops.
    void (*enter)(tw_world *world, tw_entity entity, tw_machine_state_id from);
    void (*exit)(tw_world *world, tw_entity entity, tw_machine_state_id to);
    void (*update)(tw_world *world, tw_entity entity); ///< Each step.

    const char *name_;
    const tw_type *removes_[16];
    const tw_value *adds_;
    void (*apply_)(tw_world *world, tw_entity entity, uint64_t machine,
                   struct tw_machine_state_desc *copy);
} tw_machine_state_desc;

/// Declares a machine by name, in any file, with up to 32 states. It starts in the first. Each is a
/// name, or in parentheses a name, fields of `tw_machine_state_desc`, `TW_ADDS` and `TW_REMOVES`.
/// The names in it are checked when a game starts.
#define TW_MACHINE(name, ...)                                            \
    TW_MAP_(TW_STATE_FUNCTION_, name, __VA_ARGS__)                       \
    TW_BEFORE_MAIN_(tw_machine_##name) {                                 \
        static tw_machine_state_desc states[] = {                        \
            TW_MAP_(TW_STATE_ENTRY_, name, __VA_ARGS__){.name_ = NULL}}; \
        tw_machine_register_(#name, states, TW_PLACE_);                  \
    }                                                                    \
    struct tw_semicolon_

/// `TW` values that the entity has during the state. They are worked out on each entry, and may
/// use `world` and `entity`. On exit each is dropped, or gets back the value that it had before.
#define TW_ADDS(...) .adds_ = (world ? TW_VALUES(__VA_ARGS__) : NULL)

/// Components that the entity lacks during the state. On exit they come back as they were.
#define TW_REMOVES(...) .removes_ = {TW_MAP_(TW_REMOVED_, ~, __VA_ARGS__)}

// An unknown name is logged once, with the nearest, and the call does nothing.

/// Gives the entity this machine, in its first state, unless it has it. It can have several.
void tw_start_machine(tw_world *world, tw_entity entity, const char *machine);

/// Exits the machine's state, and takes the machine from the entity if it has it.
void tw_stop_machine(tw_world *world, tw_entity entity, const char *machine);

/// Changes state at once. While the machine is already changing, as in its enter and exit hooks,
/// this call and the others wait for its next update, and the last one counts.
///
/// Returns false, and changes nothing, for the current state and for one that is refused. A refusal
/// is logged as a warning.
bool tw_change_machine(tw_world *world, tw_entity entity, const char *machine, const char *state);

/// The current state exits and enters again, so its time starts over.
void tw_restart_machine_state(tw_world *world, tw_entity entity, const char *machine);

/// False, none and 0 if the entity lacks the machine. The time is the seconds spent in the state.
bool tw_machine_in(const tw_world *world, tw_entity entity, const char *machine, const char *state);
tw_machine_state_id tw_machine_state(const tw_world *world, tw_entity entity, const char *machine);
double tw_machine_time(const tw_world *world, tw_entity entity, const char *machine);

// ---- Plumbing ----------------------------------------------------------------------------------
//
// What a state adds need not be constant, so each state is a function. It is called with no world
// before `main`, to give its other fields, and with one on each entry.

void tw_machine_register_(const char *name, tw_machine_state_desc *states, const char *place);
void tw_machine_apply_(tw_world *world, tw_entity entity, uint64_t machine,
                       tw_machine_state_desc *copy, const tw_machine_state_desc *now);

// clang-format off
#define TW_REMOVED_(context, n, T) TW_TYPE(T),
#define TW_STATE_ENTRY_(machine, n, state) {.apply_ = tw_state_##n##_of_##machine},
#define TW_STATE_FUNCTION_(machine, n, state) \
    TW_CALL_(TW_STATE_BODY_, tw_state_##n##_of_##machine, \
             TW_JOIN_(TW_STATE_FIELDS_, TW_IS_WRAPPED_(state))(state), )
#define TW_STATE_FIELDS_0(state) state
#define TW_STATE_FIELDS_1(state) TW_UNWRAP_ state
#define TW_STATE_BODY_(function, name, ...) \
    static void function(tw_world *world, tw_entity entity, uint64_t machine_, \
                         tw_machine_state_desc *copy_) { \
        tw_machine_apply_(world, entity, machine_, copy_, &(tw_machine_state_desc){ \
            .name_ = #name, .apply_ = function, __VA_ARGS__}); \
    }
// clang-format on

TW_END_C
