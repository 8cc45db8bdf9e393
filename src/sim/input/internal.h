// What a `tw_input` holds beside its state, for this folder alone: the queue and the live devices.
#pragma once

#include "sim/input/input.h"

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
} tw_live;

struct tw_input {
    tw_action_table actions;
    int steps_per_second;
    tw_input_state state;
    bool hides_changes; ///< See `tw_input_hide_changes`.
    tw_input_reads reads;

    TW_ARRAY(tw_checked_event) queue;
    tw_live live;
    bool is_behind;         ///< The state may lag behind `live`, even with the queue empty.
    tw_input_state preview; ///< The state as the records so far will leave it.
    tw_step_input step;     ///< The latest.
    tw_step_input changes;  ///< Kept only for its memory.
};

/// The control in a slot, as the state has it.
static inline tw_control tw_input_binding(const tw_input *input, tw_slot slot) {
    tw_control control = tw_bound_control(&input->actions.bindings, slot);
    tw_rebound_find(&input->state.rebound, slot, &control);
    return control;
}

// ---- live.c ------------------------------------------------------------------------------------

/// Text and the wheel leave no trace here.
void tw_live_apply(tw_live *live, const tw_checked_event *checked);

/// See `tw_input_restore_bindings`.
void tw_live_restore_bindings(tw_live *live, const tw_rebound *chosen);

/// The pad that this player last used, or NULL.
const tw_pad *tw_live_pad_of(const tw_live *live, int player);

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

/// Appends the records that would bring `state` into line with `live`.
void tw_list_input_changes(const tw_live *live, const tw_input_state *state, tw_step_input *list);

// ---- pad.c -------------------------------------------------------------------------------------

/// From 0..1 to 0..`TW_FULL_STRENGTH`.
uint16_t tw_to_strength(float value);

/// `left` is the first of the stick's four directions.
void tw_pad_set_stick(tw_pad *pad, tw_control left, tw_vec2 position);

/// Works out `strengths` from `raw`, and tells whether any has just passed half way.
tw_pad_activity tw_pad_update(tw_pad *pad, tw_dead_zones zones);

void tw_pad_release(tw_pad *pad);
