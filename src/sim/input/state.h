// The input that a step reads, and the records that change it.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include "sim/input/rebound.h"

enum {
    TW_MAX_BUTTONS = 96,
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
    uint8_t player;    ///< 0 for keys and mouse buttons.
    uint8_t flags;
} tw_button_state;

/// What steps have asked of the devices, which holds until they ask again. A load asks anew.
typedef struct tw_standing_requests {
    int max_players; ///< 0 if it was never asked.
    bool text_input, motion_sensors;
} tw_standing_requests;

typedef struct tw_input_state {
    tw_viewport_state viewport;
    bool viewport_changed;
    tw_pointer_state pointer;
    tw_touch_state touches[TW_MAX_TOUCHES];
    unsigned taken_touches; ///< A bit for each finger.
    char text[64];
    tw_player_state players[TW_MAX_PLAYERS];
    tw_motion_state motion[TW_MAX_PLAYERS];
    int button_count;
    tw_button_state buttons[TW_MAX_BUTTONS]; ///< In the order that they left rest; then all zeros.
    tw_rebound rebound;
    tw_standing_requests standing;
} tw_input_state;
TW_DECLARE_(tw_input_state);

/// Each kind lists the fields that it uses. The others are zero.
typedef enum tw_record_kind {
    TW_RECORD_BUTTON,  ///< `player`; `id` and, in `number`, strength as in `tw_button_state`; `on`.
    TW_RECORD_POINTER, ///< `values`: x, y.
    TW_RECORD_WHEEL,   ///< `values`: x, y.
    TW_RECORD_TOUCH,   ///< `number`: the finger; `on`; `values`: x, y.
    TW_RECORD_CHARACTER,    ///< `number`: a Unicode code point.
    TW_RECORD_ACCELERATION, ///< `player`, `values`.
    TW_RECORD_SPIN,         ///< `player`, `values`.
    TW_RECORD_PLAYER,       ///< `player`; `on`: is present; `number`: `tw_player_flag`s.
    TW_RECORD_VIEWPORT,     ///< `values`: width, height; `on`: has focus; `number`: is fullscreen.
    /// `player`; `id`: the action; `number`: slot + 8 * control; `on`: is not as described.
    TW_RECORD_BINDING,
} tw_record_kind;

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

/// Whether this step's text has room for the character.
bool tw_input_state_can_type(const tw_input_state *state, uint32_t code);

bool tw_viewports_equal(tw_viewport_state a, tw_viewport_state b);
