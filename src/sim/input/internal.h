// What a `tw_input` holds beside its state, for this folder alone: the queue and the live devices.
#pragma once

#include "sim/input/seating.h"

/// Far past any screen or sensor, yet so small that sums of them stay finite.
#define TW_MAX_MAGNITUDE 1e6f

enum {
    TW_PAD_CONTROL_COUNT = TW_CONTROL_LIMIT - TW_PAD_SOUTH,
    TW_MAX_PADS = 16,
};

/// One gamepad's controls, before and after the dead zones. The arrays start at `TW_PAD_SOUTH`.
typedef struct tw_pad {
    uint64_t device;
    int player;       ///< -1 while it is free.
    uint64_t used_at; ///< Higher for the pad that was pressed later; 0 if it never was.
    float raw[TW_PAD_CONTROL_COUNT];
    uint16_t strengths[TW_PAD_CONTROL_COUNT];
    bool is_muted[TW_PAD_CONTROL_COUNT]; ///< Drives no action until it has come to rest.
    tw_motion_state motion;
} tw_pad;

typedef enum tw_pad_activity {
    TW_PAD_QUIET,
    TW_PAD_STICK_PUSHED,
    TW_PAD_BUTTON_PRESSED,
} tw_pad_activity;

/// An event whose strings are gone, and in which every field that its kind reads is in range.
typedef struct tw_checked_event {
    tw_input_event event;
    int action;         ///< The index of `event.action`.
    uint32_t character; ///< Text waits as an event for each character.
} tw_checked_event;

/// Logs a mistake and returns false if `event` makes no sense.
bool tw_input_check(const tw_input_event *event, const tw_action_table *actions,
                    tw_checked_event *checked);

typedef struct tw_live_key {
    bool is_down;
    bool is_muted; ///< Drives no action until it has come up.
} tw_live_key;

typedef struct tw_live_finger {
    uint64_t device;
    tw_vec2 position;
    bool is_down;
} tw_live_finger;

typedef struct tw_live_player {
    bool has_keys;   ///< Has pressed one of their keys.
    bool is_posted;  ///< Has had an action posted by name.
    bool is_awaited; ///< Came with a loaded slot, and is present with no device.
    bool awaits_pad; ///< Had a pad in that slot, and gets the next that is free.
    bool uses_pad;
    uint16_t posted[TW_MAX_ACTIONS];
    uint64_t unplugged[TW_MAX_PADS]; ///< Pads that were theirs when they left, the oldest first.
    int unplugged_count;
} tw_live_player;

/// The devices, who has them and how they are bound, as of the last event taken from the queue.
/// None of it is state: a rewind does not lift a finger from a key.
typedef struct tw_live {
    const tw_action_table *actions;
    tw_bindings bindings;
    tw_rebound rebound;
    tw_dead_zones dead_zones;
    int max_players;

    tw_viewport_state viewport;
    tw_vec2 pointer;
    bool has_pointer;
    tw_live_key keys[TW_PAD_SOUTH]; ///< Mouse buttons too.
    tw_live_finger fingers[TW_MAX_TOUCHES];
    tw_pad pads[TW_MAX_PADS];
    int pad_count;
    uint64_t pad_presses;
    tw_live_player players[TW_MAX_PLAYERS];
    bool is_first_removed; ///< And has pressed nothing since. Only a guest is absent for that.
} tw_live;

struct tw_input {
    tw_action_table actions;
    int steps_per_second;
    tw_input_state state;
    bool hides_changes; ///< See `tw_input_hide_changes`.
    tw_input_reads reads;
    int cause, widget_user;                  ///< See seating.h.
    int last_widget_user, widget_steps_left; ///< See `tw_input_serves_cause`.
    bool is_guest;
    bool has_seating;
    tw_seating seating; ///< Without one, the last that there was.

    TW_ARRAY(tw_checked_event) queue;
    tw_live live;
    bool is_behind; ///< The state may lag behind `live`, even with the queue empty.
    /// The state as the records so far will leave it. In a match it lasts from sample to sample, as
    /// what this machine has sent, and `is_behind` speaks of it.
    tw_input_state preview;
    tw_step_input step;            ///< The latest.
    tw_step_input changes, sample; ///< Kept only for their memory.
};

/// A pointer to the table with the player's rebindings, which is const if `state` is.
#define tw_rebound_of(state, player) \
    ((state)->is_online ? &(state)->seats[player].rebound : &(state)->rebound)

/// The control in a slot, as the state has it.
static inline tw_control tw_input_binding(const tw_input *input, tw_slot slot) {
    const tw_seat_state *seat = &input->state.seats[slot.player];
    tw_slot described = {seat->is_taken ? seat->local : slot.player, slot.action, slot.index};
    tw_control control = tw_bound_control(&input->actions.bindings, described);
    tw_rebound_find(tw_rebound_of(&input->state, slot.player), slot, &control);
    return control;
}

/// The seat in which a local player plays, or `TW_NO_SEAT`. `seating` is NULL offline.
static inline int tw_seat_of(const tw_seating *seating, int local) {
    if (!seating)
        return local;
    return seating->seats[seating->seats[local] != TW_NO_SEAT ? local : 0];
}

/// A bit for each local player who plays in a seat.
static inline unsigned tw_locals_in(const tw_seating *seating, int seat) {
    if (!seating)
        return 1U << seat;
    unsigned locals = 0;
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        locals |= (unsigned)(tw_seat_of(seating, local) == seat) << local;
    return locals;
}

/// Whose button it is in the state, when `player` presses this control.
static inline int tw_holder_of(const tw_input_state *state, int player, uint64_t control) {
    return control < TW_PAD_SOUTH ? tw_keyboard_of(state, player) : player;
}

static inline int tw_button_limit(const tw_input_state *state) {
    return state->is_online ? TW_MAX_ONLINE_BUTTONS : TW_MAX_BUTTONS;
}

static inline bool tw_is_mouse_id(uint64_t id) {
    return id < TW_CONTROL_LIMIT && tw_is_mouse_button((tw_control)id);
}

/// Such a button stays in the state only to show this step's press or release.
static inline bool tw_is_at_rest(tw_button_state button) {
    return button.strength == 0 && !(button.flags & TW_BUTTON_HELD);
}

static inline bool tw_is_typable(uint32_t code) {
    return code >= 0x20 && (code < 0x7f || code >= 0xa0);
}

static inline tw_input_record tw_seat_record(int seat, tw_seat_change change) {
    return (tw_input_record){.kind = TW_RECORD_SEAT, .player = (uint8_t)seat, .number = change};
}

// ---- state.c -----------------------------------------------------------------------------------

/// Forgets what happened in the last step.
void tw_age_devices(tw_player_devices *devices);

void tw_set_presence(tw_player_state *player, bool is_present);

// ---- seat_state.c ------------------------------------------------------------------------------

/// What a match adds to `tw_input_state_begin_step`.
void tw_age_seats(tw_input_state *state);

void tw_apply_seat(tw_input_state *state, const tw_input_record *record);

typedef struct tw_button_counts {
    int all, at_rest;
} tw_button_counts;

tw_button_counts tw_count_buttons(const tw_input_state *state, int seat);

/// For a record whose button is not in the state. A full seat gives up one that is at rest.
bool tw_make_room_for_button(tw_input_state *state, const tw_input_record *record);

/// Removes the seat's buttons, with no release, but for the first `kept`.
void tw_drop_buttons(tw_input_state *state, int seat, int kept);

// ---- queue.c -----------------------------------------------------------------------------------

/// Takes from the queue what fits in the step that `preview` has begun, and appends its records.
void tw_take_from_queue(tw_input *input, tw_step_input *step);

// ---- live.c ------------------------------------------------------------------------------------

/// Text and the wheel leave no trace here.
void tw_live_apply(tw_live *live, const tw_checked_event *checked);

/// See `tw_input_restore_bindings`.
void tw_live_restore_bindings(tw_live *live, const tw_rebound *chosen);

/// The pad that this player last used, or NULL.
const tw_pad *tw_live_pad_of(const tw_live *live, int player);

/// The same among several players, who have a bit each.
const tw_pad *tw_live_latest_pad(const tw_live *live, unsigned players);

/// Whether somebody has the seat.
bool tw_live_is_seated(const tw_live *live, int player);

// ---- seats.c -----------------------------------------------------------------------------------

/// Who has a pad that has just been plugged in or set free, or -1 until it joins.
int tw_seats_first_owner(const tw_live *live);

/// Gives a free pad to a player, if what was done on it asks for that and there is room.
void tw_seats_join(tw_live *live, tw_pad *pad, tw_pad_activity activity);

/// Call this when `pad` has been taken out of `live`.
void tw_seats_note_unplugged(tw_live *live, const tw_pad *pad);

void tw_seats_remove_player(tw_live *live, int player);
void tw_seats_set_count(tw_live *live, int count);

/// See `tw_input_seat_players`.
void tw_seats_keep_for(tw_live *live, const tw_player_state players[TW_MAX_PLAYERS], int count);

// ---- changes.c ---------------------------------------------------------------------------------

/// Appends the records that would bring `state` into line with `live`. With a `seating`, they are
/// only for its seats, and leave out the viewport.
void tw_list_input_changes(const tw_live *live, const tw_seating *seating,
                           const tw_input_state *state, tw_step_input *list);

// Each of these appends what would make one part of a player's input `now`, where it is `seen`.
void tw_list_motion(int player, tw_motion_state now, tw_motion_state seen, tw_step_input *list);
void tw_list_button(tw_button_state now, tw_button_state seen, tw_step_input *list);

// ---- pad.c -------------------------------------------------------------------------------------

/// From 0..1 to 0..`TW_FULL_STRENGTH`.
uint16_t tw_to_strength(float value);

/// `left` is the first of the stick's four directions.
void tw_pad_set_stick(tw_pad *pad, tw_control left, tw_vec2 position);

/// Works out `strengths` from `raw`, and tells whether any has just passed half way.
tw_pad_activity tw_pad_update(tw_pad *pad, tw_dead_zones zones);

void tw_pad_release(tw_pad *pad);
