// Input when the players sit at several machines. Each machine numbers its own *local* players from
// 0, as it does offline, and resolves their bindings itself. A *seat* is a player's number in the
// game. This turns a machine's devices into records for its seats, which are all that it shares.
#pragma once

#include "sim/input/input.h"

enum {
    TW_NO_SEAT = -1
};

/// The seat of each local player. The keyboard, pointer, touches and text go to that of local
/// player 0. A local player who has no seat plays in that one too, so that no device is dead.
typedef struct tw_seating {
    int seats[TW_MAX_PLAYERS];
} tw_seating;

/// A bit for each seat.
unsigned tw_seats_of(const tw_seating *seating);

/// Copies `seating`; NULL goes back to offline play. While there is one, `tw_input_substitute`
/// leaves the queue alone, and what steps ask for a player is done only for a local one. A seat
/// that is new here counts as having been sent nothing but `tw_list_seat_taken`'s records. When
/// play goes online, those of this machine count as having been sent what the state holds.
void tw_input_set_seating(tw_input *input, const tw_seating *seating);

/// NULL offline.
const tw_seating *tw_input_seating(const tw_input *input);

/// These seats have been released by `tw_list_seat_released`, and records on their way may have
/// been dropped, so all that is known of them is sent again.
void tw_input_forget_sent(tw_input *input, unsigned seats);

/// In place of `tw_input_next`: takes from the queue what belongs to one step, and appends the
/// records that tell of it, for this machine's seats. With no seat, it only empties the queue.
void tw_input_sample(tw_input *input, tw_step_input *records);

/// A bit for each local player who needs a seat, as of the last sample: the first, and any other
/// who is present.
unsigned tw_input_local_players(const tw_input *input);

/// The screen as this machine has it, as of the last sample.
tw_viewport_state tw_input_local_viewport(const tw_input *input);

// ---- For a host --------------------------------------------------------------------------------

/// Whether a machine may send this record for its own seat: it is of a kind that tells of devices,
/// and its fields are in range. `state` holds what that machine has sent before, and is for the
/// limit of buttons. Each seat has its own room for those and for bindings.
bool tw_is_seat_record(const tw_input_state *state, const tw_action_table *actions,
                       const tw_input_record *record);

/// Whether `record` cannot share a step with those that `state` has had since it began one: it
/// would hide a press, a release, a join or a leave of theirs, or it is text that must follow a
/// key.
bool tw_record_must_wait(const tw_input_state *state, const tw_input_record *record);

/// Each appends records. The first gives `local`'s seat to a player who is present and at rest. The
/// second lets go of all that `state` has down in those seats, with no click. The third does that
/// too, and makes them leave; but seat 0 stays present, as player 0 always is.
void tw_list_seat_taken(const tw_seating *seating, int local, tw_step_input *list);
void tw_list_seat_released(const tw_input_state *state, const tw_action_table *actions,
                           unsigned seats, tw_step_input *list);
void tw_list_seat_vacated(const tw_input_state *state, const tw_action_table *actions,
                          unsigned seats, tw_step_input *list);

// ---- For requests ------------------------------------------------------------------------------

/// Whether a seat has been taken, and play has not gone back offline since.
bool tw_input_state_is_online(const tw_input_state *state);

/// Whose press the running system, hook or view last saw, or who last worked a widget in it; or
/// `TW_NO_SEAT`. It is no part of the state. The game clears it as each of those begins.
int tw_input_cause(const tw_input *input);
void tw_input_set_cause(tw_input *input, int seat);

/// Whether what is asked of "the machine" is for this one. From a step, that is the machine of the
/// cause; or else of whoever has worked a widget in the last two seconds; or else the host's. In a
/// replay of a match it is none.
bool tw_input_serves_cause(const tw_input *input, bool is_in_step);

/// Whether another machine is the host.
void tw_input_set_guest(tw_input *input, bool is_guest);

/// Who last worked a widget in this step; or `TW_NO_SEAT`.
int tw_input_widget_user(const tw_input *input);

/// A widget has answered `seat`. This sets the cause too.
void tw_input_note_widget_user(tw_input *input, int seat);
