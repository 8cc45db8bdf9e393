/// The devices themselves, for what actions do not cover.
#pragma once

#include <tickwork/base/math.h>
#include <tickwork/ecs/describe.h>
#include <tickwork/input/controls.h>

TW_BEGIN_C

// ---- Keys and buttons --------------------------------------------------------------------------

/// These follow the same rules as actions. A control of the wrong device is logged once.
bool tw_key_pressed(tw_control key);
bool tw_key_held(tw_control key);
bool tw_key_released(tw_control key);
bool tw_key_repeated(tw_control key);

bool tw_mouse_pressed(tw_control button);
bool tw_mouse_held(tw_control button);
bool tw_mouse_released(tw_control button);

bool tw_pad_pressed(int player, tw_control control);
bool tw_pad_held(int player, tw_control control);
bool tw_pad_released(int player, tw_control control);
float tw_pad_strength(int player, tw_control control); ///< From 0 to 1.

/// No longer than 1, with y down, and zero inside the dead zone.
tw_vec2 tw_left_stick(int player);
tw_vec2 tw_right_stick(int player);

/// A request. The part of their travel, from 0 to 0.9, in which sticks and triggers read zero; the
/// rest is stretched to reach from 0 to 1. The defaults are 0.2 and 0.05.
void tw_set_dead_zones(float stick, float trigger);

// ---- Screen, pointer and touch -----------------------------------------------------------------

typedef struct tw_viewport_state {
    tw_vec2 size; ///< Of the screen, in logical pixels.
    bool has_focus;
    bool is_fullscreen;
} tw_viewport_state;

tw_viewport_state tw_viewport(void);

/// Positions are logical pixels from the screen's top left corner, so they lie outside the viewport
/// over letterbox bars. For the scene's coordinates, see `tw_pointer_in_world`.
typedef struct tw_pointer_state {
    tw_vec2 position;
    tw_vec2 motion;     ///< Since the last step. Its first appearance is no motion.
    tw_vec2 wheel;      ///< Notches turned since the last step, with x right and y down the page.
    tw_vec2 pressed_at; ///< Where it was when a mouse button last went down.
    bool is_known;      ///< False until it first moves.
} tw_pointer_state;

tw_pointer_state tw_pointer(void);

enum {
    TW_MAX_TOUCHES = 10
};

typedef struct tw_touch_state {
    tw_vec2 position, pressed_at;
    bool pressed, held, released;
} tw_touch_state;

/// A finger takes the lowest free number below `TW_MAX_TOUCHES` and keeps it until it lifts. In a
/// window, the first finger also acts as the pointer and its left button.
tw_touch_state tw_touch(int finger);

// ---- Text --------------------------------------------------------------------------------------

/// What was typed for this step, as whole UTF-8 characters with no control codes, or "". It lasts
/// until the next step. What does not fit in 63 bytes waits for the following steps.
const char *tw_typed_text(void);

/// A request. A window gives text only while this is on; it may show a keyboard or input method.
void tw_set_text_input(bool on);

// ---- Each player's own -------------------------------------------------------------------------

/// Online, each machine's keyboard, mouse and touch screen belong to its first player. The calls
/// above read player 0's, and these read anyone's. Offline, only player 0 has any.
bool tw_player_key_pressed(int player, tw_control key);
bool tw_player_key_held(int player, tw_control key);
bool tw_player_key_released(int player, tw_control key);
bool tw_player_key_repeated(int player, tw_control key);

bool tw_player_mouse_pressed(int player, tw_control button);
bool tw_player_mouse_held(int player, tw_control button);
bool tw_player_mouse_released(int player, tw_control button);

tw_pointer_state tw_player_pointer(int player);
tw_touch_state tw_player_touch(int player, int finger);
const char *tw_player_typed_text(int player);

// ---- Rumble and motion -------------------------------------------------------------------------

/// A request to shake the pad that this player last used, in place of any shaking under way. The
/// strengths of the heavy and the light motor are from 0 to 1.
void tw_rumble(int player, float heavy, float light, float seconds);

/// With a pad held level in front of you, x is right, y is up and z is toward you.
typedef struct tw_motion_state {
    float acceleration[3]; ///< In m/s^2, gravity included: at rest, y is 9.8.
    float spin[3];         ///< In radians a second, anticlockwise seen from each axis's tip.
} tw_motion_state;

/// The latest reading from the pad that this player last used. All zeros without sensors.
tw_motion_state tw_motion(int player);

/// A request. Sensors start off, because they drain batteries and fill recordings.
void tw_set_motion_sensors(bool on);

/// What those requests send, for a host that serves them itself.
typedef struct tw_rumble_request {
    int player;
    float heavy, light, seconds;
} tw_rumble_request;

typedef struct tw_text_input_request {
    bool on;
} tw_text_input_request;

typedef struct tw_motion_sensors_request {
    bool on;
} tw_motion_sensors_request;

TW_DECLARE_(tw_rumble_request);
TW_DECLARE_(tw_text_input_request);
TW_DECLARE_(tw_motion_sensors_request);

TW_END_C
