// The input that a step reads, and the records that change it.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include "sim/input/rebound.h"

enum {
    TW_MAX_BUTTONS = 96,      ///< Away from rest at once, offline.
    TW_MAX_SEAT_BUTTONS = 32, ///< The same for each seat, online.
    TW_MAX_ONLINE_BUTTONS = TW_MAX_PLAYERS * TW_MAX_SEAT_BUTTONS,
    TW_FULL_STRENGTH = 1024, ///< Strengths are whole numbers, so that noise records nothing.
    TW_PRESS_STRENGTH = 512,
    TW_RELEASE_STRENGTH = 410,
};

typedef enum tw_button_flag {
    TW_BUTTON_HELD = 1,
    TW_BUTTON_PRESSED = 2,
    TW_BUTTON_RELEASED = 4,
    TW_BUTTON_TAKEN = 8, ///< By the interface, from its press to its release; see input.h.
} tw_button_flag;

/// A control or an action that is not at rest. Keeping only those makes the state small, and its
/// hash the same when a game gains an action.
typedef struct tw_button_state {
    uint64_t id;       ///< A `tw_control`, or the hash of an action's name.
    uint32_t steps;    ///< Since it was pressed.
    uint16_t strength; ///< Up to `TW_FULL_STRENGTH`.
    uint8_t player;    ///< For keys and mouse buttons, whoever holds the keyboard.
    uint8_t flags;
} tw_button_state;

/// What steps have asked of the devices, which holds until they ask again. A load asks anew.
typedef struct tw_standing_requests {
    int max_players; ///< 0 if it was never asked.
    bool text_input, motion_sensors;
} tw_standing_requests;

/// What a player has of a machine's mouse, touch screen and keyboard, apart from their buttons.
typedef struct tw_player_devices {
    tw_pointer_state pointer;
    tw_touch_state touches[TW_MAX_TOUCHES];
    unsigned taken_touches; ///< A bit for each finger.
    char text[64];
} tw_player_devices;

/// Where a player sits in a match; see seating.h.
typedef struct tw_seat_state {
    bool is_taken;
    bool is_interrupted; ///< In this step; see `tw_can_click`.
    uint8_t local;       ///< The player's number on their own machine.
    uint8_t keyboard;    ///< The seat that holds that machine's keyboard and pointer.
    tw_rebound rebound;  ///< How their bindings differ from those described for `local`.
} tw_seat_state;

/// A load brings its own players and screen. Those of the match come back with the next step, so
/// that the game sees who has joined and left since it was saved.
typedef struct tw_before_load {
    bool is_kept;
    tw_viewport_state viewport;
    tw_player_state players[TW_MAX_PLAYERS];
} tw_before_load;

typedef struct tw_input_state {
    tw_viewport_state viewport;
    bool viewport_changed;
    union {
        tw_player_devices first; ///< Player 0's.
        struct {                 // The same, by the names that slots and dumps have for it.
            tw_pointer_state pointer;
            tw_touch_state touches[TW_MAX_TOUCHES];
            unsigned taken_touches;
            char text[64];
        };
    };
    tw_player_state players[TW_MAX_PLAYERS];
    tw_motion_state motion[TW_MAX_PLAYERS];
    tw_rebound rebound; ///< Empty online, where each seat has its own.
    tw_standing_requests standing;
    bool is_online;
    int button_count;
    /// In the order that they left rest; then all zeros. Offline, so is all that follows the first
    /// `TW_MAX_BUTTONS`, which is then neither copied nor hashed.
    tw_button_state buttons[TW_MAX_ONLINE_BUTTONS];
    tw_player_devices others[TW_MAX_PLAYERS - 1]; ///< From player 1.
    tw_seat_state seats[TW_MAX_PLAYERS];
    tw_before_load before_load;
} tw_input_state;
TW_DECLARE_(tw_input_state);

/// A pointer to the player's `tw_player_devices`, which is const if `state` is.
#define tw_devices_of(state, player) \
    ((player) == 0 ? &(state)->first : &(state)->others[(player)-1])

/// The player who holds the keyboard and pointer of this player's machine.
static inline int tw_keyboard_of(const tw_input_state *state, int player) {
    const tw_seat_state *seat = &state->seats[player];
    return !state->is_online ? 0 : seat->is_taken ? seat->keyboard : player;
}

/// Whether this player's releases in this step are their own doing. They are not when a window
/// loses the focus, or a machine goes silent or leaves.
static inline bool tw_can_click(const tw_input_state *state, int player) {
    return state->viewport.has_focus && !state->seats[player].is_interrupted;
}

/// Each kind lists the fields that it uses. The others are zero. Offline, a pointer, wheel, touch
/// or character is player 0's.
typedef enum tw_record_kind {
    TW_RECORD_BUTTON,  ///< `player`; `id` and, in `number`, strength as in `tw_button_state`; `on`.
    TW_RECORD_POINTER, ///< `player`; `values`: x, y.
    TW_RECORD_WHEEL,   ///< `player`; `values`: x, y.
    TW_RECORD_TOUCH,   ///< `player`; `number`: the finger; `on`; `values`: x, y.
    TW_RECORD_CHARACTER,    ///< `player`; `number`: a Unicode code point.
    TW_RECORD_ACCELERATION, ///< `player`, `values`.
    TW_RECORD_SPIN,         ///< `player`, `values`.
    TW_RECORD_PLAYER,       ///< `player`; `on`: is present; `number`: `tw_player_flag`s.
    TW_RECORD_VIEWPORT,     ///< `values`: width, height; `on`: has focus; `number`: is fullscreen.
    /// `player`; `id`: the action; `number`: slot + 8 * control; `on`: is not as described.
    TW_RECORD_BINDING,
    /// `player`; `on`: the seat is taken, and so play is online. `number` is then local + 8 *
    /// keyboard, as in `tw_seat_state`, and otherwise a `tw_seat_change`.
    TW_RECORD_SEAT,
} tw_record_kind;

typedef enum tw_seat_change {
    TW_SEAT_VACATED,     ///< It is interrupted, and its pointer and bindings go.
    TW_SEAT_INTERRUPTED, ///< Its mouse buttons and fingers come up, with no click.
    TW_SEAT_OFFLINE,     ///< All seats go, with every pointer and key but player 0's.
} tw_seat_change;

typedef enum tw_player_flag {
    TW_PLAYER_HAS_PAD = 1,
    TW_PLAYER_USES_PAD = 2,
} tw_player_flag;

typedef struct tw_input_record {
    uint64_t id;
    uint32_t number;
    float values[3];
    uint8_t kind;
    uint8_t player;
    bool on;
} tw_input_record;

typedef enum tw_payload_kind {
    TW_PAYLOAD_TEXT,    ///< Text that the step had the host measure; the key is its hash.
    TW_PAYLOAD_MESSAGE, ///< A described value from the host's own code. It has no key.
    TW_PAYLOAD_EDIT,    ///< `PATH VALUE`, from a walk or the inspector. It has no key.
    TW_PAYLOAD_RELOAD,  ///< An asset's name, and its generation as the key.
    TW_PAYLOAD_SAVES,   ///< What the storage has answered. It has no key.
    TW_PAYLOAD_STATE,   ///< A whole game to load; see sim/save/transfer.h. It has no key.
    TW_PAYLOAD_KIND_COUNT,
} tw_payload_kind;

/// Input that is too long for a record. Its bytes are little-endian, and mean the same everywhere.
typedef struct tw_payload {
    uint64_t key;
    uint32_t offset, size; ///< In the step's `payload_bytes`.
    tw_payload_kind kind;
} tw_payload;

/// All the input of one step, in order. All zeros is empty, as it is in most steps.
typedef struct tw_step_input {
    TW_ARRAY(tw_input_record) records;
    TW_ARRAY(tw_payload) payloads;
    tw_buffer payload_bytes;
} tw_step_input;

/// Leaves it empty, and keeps its memory.
void tw_step_input_clear(tw_step_input *step);

/// Copies the bytes.
void tw_step_input_add_payload(tw_step_input *step, tw_payload_kind kind, uint64_t key,
                               const void *bytes, size_t size);

/// Lasts until a payload is added. NULL if the payload is empty.
const uint8_t *tw_payload_bytes(const tw_step_input *step, const tw_payload *payload);

/// Reuses the memory of `to`.
void tw_step_input_copy(tw_step_input *to, const tw_step_input *from);
void tw_step_input_free(tw_step_input *step);

/// A step is this, and then `tw_input_state_apply` for each of its records.
void tw_input_state_begin_step(tw_input_state *state);
void tw_input_state_apply(tw_input_state *state, const tw_action_table *actions,
                          const tw_input_record *record);

/// The index of the button among `count`, or `count` if it is not there.
int tw_find_button(const tw_button_state *buttons, int count, int player, uint64_t id);

/// The button, or one that is all zeros if it is at rest.
tw_button_state tw_input_state_button(const tw_input_state *state, int player, uint64_t id);

/// Whether the player's text in this step has room for the character.
bool tw_input_state_can_type(const tw_input_state *state, int player, uint32_t code);

bool tw_viewports_equal(tw_viewport_state a, tw_viewport_state b);

// ---- whole_state.c -----------------------------------------------------------------------------

/// What to hash, dump or write: the state's type, which offline lacks the fields of a match.
tw_type tw_input_state_type(const tw_input_state *state);

/// Offline, these leave out what only a match uses. `to` must be a valid state.
void tw_input_state_copy(tw_input_state *to, const tw_input_state *from);
void tw_input_state_save(const tw_input_state *state, tw_buffer *buffer);
void tw_input_state_load(tw_input_state *state, tw_reader *reader);

/// Whether a state from a file or another machine is one that the engine can run on.
bool tw_input_state_is_valid(const tw_input_state *state);

/// Takes out what no slot holds: bindings, which are settings, and the match.
void tw_input_state_for_slot(tw_input_state *state);

/// Puts into a state from a slot what a load leaves as it was: bindings, what is held down, and in
/// a match who sits where.
void tw_input_state_keep_devices(tw_input_state *loaded, const tw_input_state *now);

/// Makes `quiet` a state in which nobody does anything, and all are where they are in `state`.
void tw_input_state_make_quiet(tw_input_state *quiet, const tw_input_state *state);
