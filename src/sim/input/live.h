// The devices, who has them and how they are bound, as of the last event taken from the queue. None
// of it is state: a rewind does not lift a finger from a key.
#pragma once

#include "sim/input/pad.h"
#include "sim/input/state.h"

enum {
    TW_MAX_PADS = 16
};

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
