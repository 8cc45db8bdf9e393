// A game's input, as the game drives it:
//
//     devices -> tw_input_post -> queue -> tw_input_next -> records -> tw_input_apply -> state
//
// Only the state belongs to the simulation. What is logged goes to this thread's context.
#pragma once

#include "sim/input/state.h"

typedef struct tw_input tw_input;

/// `actions` may be NULL, and must outlive the input. Returns NULL if it is wrong.
tw_input *tw_input_create(const tw_action_desc *actions, int steps_per_second, tw_vec2 logical_size,
                          tw_failure *failure);

/// NULL is ignored.
void tw_input_destroy(tw_input *input);

void tw_input_post(tw_input *input, const tw_input_event *event);

/// Takes from the queue what belongs to the next step. The result lasts until the next call, and
/// must be applied before it.
const tw_step_input *tw_input_next(tw_input *input);

/// In place of `tw_input_next`: passes over the queue, and returns a copy of `step`, with or
/// without its measurements of text.
const tw_step_input *tw_input_substitute(tw_input *input, const tw_step_input *step,
                                         bool keeps_text);

/// Passes over the queue, so that the next step gets only its end result.
void tw_input_skip(tw_input *input);

/// NULL if there is no action with this id.
const char *tw_input_action_name(const tw_input *input, uint64_t id);

/// Adds a payload to what `tw_input_next` last returned, which is the running live step's input.
void tw_input_add_payload(tw_input *input, tw_payload_kind kind, uint64_t key, const void *bytes,
                          size_t size);

/// Drops all but the first `count` of that input's payloads.
void tw_input_drop_payloads(tw_input *input, uint32_t count);

/// That input, with its payloads. Before the first step, it holds only the payloads added so far.
const tw_step_input *tw_input_latest(const tw_input *input);

/// Moves the state on by one step. The result depends only on the state and `step`, and a record
/// that makes no sense is skipped.
void tw_input_apply(tw_input *input, const tw_step_input *step);

/// To save, restore, hash and dump.
tw_input_state *tw_input_get_state(tw_input *input);

/// Call this after restoring the state, or applying records from elsewhere. The next
/// `tw_input_next` then brings the state into line with the devices, so that nothing stays stuck.
/// If they already agree, it adds no record.
void tw_input_resync(tw_input *input);

/// Saves and puts back what is no part of the state: the devices and the queue. It is for a player
/// that is rewound along with the game, as an explorer is. Load it after restoring the state.
void tw_input_save_queue(const tw_input *input, tw_buffer *buffer);
void tw_input_load_queue(tw_input *input, tw_reader *reader);

/// After a load: makes room for `max_players` (0: as it is), or more if the state has more, and
/// keeps each player of the state present until a device of theirs is used. In a match, it only
/// sets the limit.
void tw_input_seat_players(tw_input *input, int max_players);

/// Puts back the bindings that a player chose in an earlier run; the next step sees them. They all
/// hold, and a slot that is as described gives up a control that one of them has.
void tw_input_restore_bindings(tw_input *input, const tw_rebound *chosen);

/// This machine's, for its settings file. In a match the state holds every seat's.
const tw_rebound *tw_input_own_bindings(const tw_input *input);

const tw_action_table *tw_input_action_table(const tw_input *input);

typedef struct tw_dead_zones {
    float stick, trigger;
} tw_dead_zones;

tw_dead_zones tw_input_dead_zones(const tw_input *input);

/// Sets them at once, where `tw_set_dead_zones` waits its turn in the queue.
void tw_input_restore_dead_zones(tw_input *input, tw_dead_zones zones);

/// How many players there is room for.
int tw_input_max_players(const tw_input *input);

/// Whether the last step changed `tw_viewport()`.
bool tw_input_viewport_changed(const tw_input *input);

/// Finds the `device` number of the pad that `player` last used, if they sit at this machine.
bool tw_input_find_pad(const tw_input *input, int player, uint64_t *device);

/// Whether any player's action has this control, as the devices are bound now.
bool tw_input_is_bound(const tw_input *input, tw_control control);

/// What the game has asked about, for a host that shows controls on the screen. It is no part of
/// the state, and only that host clears it.
typedef struct tw_input_reads {
    uint64_t actions; ///< The first local player's: a bit for each in the action table.
    bool right_button;
} tw_input_reads;

/// The engine's own code, which would ask about actions that the game has no use for, puts back
/// what it found here.
tw_input_reads *tw_input_get_reads(tw_input *input);

/// The input of this thread's game, or NULL.
extern _Thread_local tw_input *tw_thread_input;

// ---- take.c ------------------------------------------------------------------------------------

// How the interface takes input, so that the game does not see it. A press stays taken until it is
// released, and its release is hidden too.

/// An action as it is, taken or not.
tw_button_state tw_input_action(const tw_input *input, int player, const char *action);

/// As `tw_repeated` does.
bool tw_button_repeats(tw_button_state button);

/// Takes a press of this step, with those of every action that the control is bound to. A key or
/// mouse button is that of the player's machine.
void tw_input_take_control(tw_input *input, int player, tw_control control);

/// Takes a press of this step, with those of the controls that caused it.
void tw_input_take_action(tw_input *input, int player, const char *action);

/// Whether a button or finger is down or has just come up, or the wheel or keyboard gave anything.
bool tw_input_is_active(const tw_input *input);

/// While this is on, what is held reads as usual, but nothing is pressed, released or typed.
void tw_input_hide_changes(tw_input *input, bool hides);
