/// Input on its way in. A window posts these for you; tests, servers and host code use
/// `tw_game_post` or `tw_post`:
///
///     tw_post(&(tw_input_event){.kind = TW_INPUT_ACTION, .action = "fire", .value = 1});
#pragma once

#include <tickwork/base/math.h>
#include <tickwork/input/controls.h>

TW_BEGIN_C

/// Each kind lists the fields that it reads.
typedef enum tw_input_kind {
    TW_INPUT_CONTROL = 1,  ///< `control`, `value`; on a pad, `device`.
    TW_INPUT_ACTION,       ///< `player`, `action`, `value`. It needs no binding.
    TW_INPUT_RELEASE_ALL,  ///< Lets go of every control, action and finger.
    TW_INPUT_RELEASE_KEYS, ///< Only of keys, mouse buttons and fingers.
    TW_INPUT_POINTER,      ///< `xy`, in logical pixels.
    TW_INPUT_WHEEL,        ///< `xy`, in notches.
    TW_INPUT_FINGER_DOWN,  ///< `device` (any number for this finger), `xy`.
    TW_INPUT_FINGER_MOVE,  ///< The same.
    TW_INPUT_FINGER_UP,    ///< The same.
    TW_INPUT_TEXT,         ///< `text`, in UTF-8.
    TW_INPUT_PAD_ADDED,    ///< `device` (any number for this pad). Using a pad also adds it.
    TW_INPUT_PAD_REMOVED,  ///< `device`. It finds its player again by that number.
    TW_INPUT_LEFT_STICK,   ///< `device`, `xy` from -1 to 1, before the dead zone.
    TW_INPUT_RIGHT_STICK,  ///< The same.
    TW_INPUT_ACCELERATION, ///< `device`, `xy`, `z`; see `tw_motion_state`.
    TW_INPUT_SPIN,         ///< The same.
    TW_INPUT_VIEWPORT,     ///< `xy`, the screen's size in logical pixels.
    TW_INPUT_FOCUS,        ///< `on`. Losing it releases all that devices hold.
    TW_INPUT_FULLSCREEN,   ///< `on`.

    // What the requests of the same names post.
    TW_INPUT_REBIND,         ///< `player`, `action`, `slot`, `control`.
    TW_INPUT_RESET_BINDINGS, ///< `player`.
    TW_INPUT_DEAD_ZONES,     ///< `xy`: of sticks, and of triggers.
    TW_INPUT_MAX_PLAYERS,    ///< `player`: how many.
    TW_INPUT_REMOVE_PLAYER,  ///< `player`.
} tw_input_kind;

/// Its strings need last only until it is posted. Numbers out of range are clamped. An event with a
/// NaN, or an unknown kind, control, action or player, is skipped and logged once.
typedef struct tw_input_event {
    tw_input_kind kind;
    tw_control control;
    const char *action;
    const char *text;
    uint64_t device;
    int player;
    int slot;
    float value; ///< From 0 (up) to 1 (down).
    tw_vec2 xy;
    float z;
    bool on;
} tw_input_event;

TW_END_C
