/// Actions name what a player means, whichever key or button says it. Every game has these:
///
///     left, right, up, down   WASD, arrows          d-pad, left stick
///     jump                    Space, Z              south
///     fire                    X, J, left mouse      west, right trigger
///     confirm                 Return, Space, Enter  south
///     back                    Escape, Backspace     east
///     pause                   Escape, P             start
///
/// and the axes "horizontal" and "vertical". Players count from 0. An unknown action or player is
/// logged once, and reads as if nothing were pressed.
#pragma once

#include <tickwork/base/math.h>
#include <tickwork/input/controls.h>

TW_BEGIN_C

// ---- Reading -----------------------------------------------------------------------------------

/// Each press and each release is seen by exactly one step. A tap shorter than a step is pressed
/// and released in that step, and never held.
bool tw_pressed(int player, const char *action);
bool tw_held(int player, const char *action);
bool tw_released(int player, const char *action);

/// True when pressed, and while held again after 0.4 s and then every 0.1 s, as menus want.
bool tw_repeated(int player, const char *action);

/// The same at your own pace, in seconds, each rounded to a whole number of steps above zero.
bool tw_repeated_every(int player, const char *action, float delay, float interval);

/// How many steps ago the press came, while it is held and in the step that releases it; else 0.
int tw_held_steps(int player, const char *action);

/// From 0 to 1. Keys give 0 or 1; sticks and triggers give all between, past their dead zone.
float tw_strength(int player, const char *action);

/// From -1 to 1: the strength of `positive` less that of `negative`.
float tw_axis(int player, const char *negative, const char *positive);

/// The same for a pair that `TW_AXIS` has named.
float tw_named_axis(int player, const char *axis);

/// Two axes as a vector no longer than 1, so that diagonals are no faster.
tw_vec2 tw_axes(int player, const char *left, const char *right, const char *up, const char *down);

/// `tw_axes` of "left", "right", "up" and "down".
tw_vec2 tw_movement(int player);

// ---- Declaring ---------------------------------------------------------------------------------

enum {
    TW_MAX_ACTIONS = 64, ///< The default ones included.
    /// An action has, for each player, four slots for keys and mouse buttons, then four for a pad.
    TW_BINDING_KEY = 0,
    TW_BINDING_PAD = 4,
    TW_MAX_BINDINGS = 8,
};

/// Fill it with one of the macros below.
typedef struct tw_action_desc {
    const char *name;
    tw_control controls[TW_MAX_BINDINGS];
    bool is_for_one_player;
    int player;
    const char *negative, *positive; ///< If given, this names an axis.
} tw_action_desc;

/// A game's own actions and axes, for `tw_game_desc.actions`:
///
///     .actions = TW_ACTIONS(TW_ACTION("dash", TW_KEY_LEFT_SHIFT, TW_PAD_EAST),
///                           TW_ACTION_FOR(1, "dash", TW_KEY_RIGHT_SHIFT),
///                           TW_AXIS("throttle", "back", "fire"))
#define TW_ACTIONS(...) ((const tw_action_desc[]){__VA_ARGS__, {0}})

// clang-format off
/// Adds an action or changes a default one. Keys and mouse buttons are player 0's; pad controls are
/// every player's. Giving keys replaces only the default keys, and giving pad controls only the
/// default pad controls. `TW_NO_CONTROL` alone leaves the action unbound.
#define TW_ACTION(action, ...) {.name = (action), .controls = {__VA_ARGS__}}

/// The same for one player, which is how two share a keyboard. Its keys are taken out of player 0's
/// default bindings, and the game starts with room for this player; see `tw_set_max_players`.
#define TW_ACTION_FOR(player_index, action, ...) \
    {.name = (action), .controls = {__VA_ARGS__}, .is_for_one_player = true, \
     .player = (player_index)}

/// Names a pair of actions, for `tw_named_axis`.
#define TW_AXIS(axis, negative_action, positive_action) \
    {.name = (axis), .negative = (negative_action), .positive = (positive_action)}
// clang-format on

// ---- Rebinding ---------------------------------------------------------------------------------

/// What is bound in a slot, such as `TW_BINDING_KEY` or `TW_BINDING_PAD + 1`; or `TW_NO_CONTROL`.
tw_control tw_binding(int player, const char *action, int slot);

/// Requests, which a later step sees as input: the next one, unless input is waiting. A control
/// that is down when it is bound does nothing new until it is pressed again. `TW_NO_CONTROL`
/// empties the slot. Up to 128 slots can differ from the game's description.
///
/// Any other action that has the control loses it; for a key, that is any player's. It gets this
/// slot's last control instead, if it had it in the same slot or has no other. Two actions that
/// share a control in the description may share any. An action of play leaves its own player's
/// "confirm" and "back" their first controls, and those that the description shares with play.
/// Resetting takes a player's keys back from other players.
void tw_rebind(int player, const char *action, int slot, tw_control control);
void tw_reset_bindings(int player);

/// A key, mouse button or control of this player's pad that was pressed in this step, for "press a
/// key" prompts; or `TW_NO_CONTROL`.
tw_control tw_pressed_control(int player);

TW_END_C
