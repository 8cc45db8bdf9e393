// All that passes between the platform's C and its JavaScript. C calls the `tw_js_` functions,
// which are in library.js. The scripts call the `tw_web_` ones, from the event loop and so never
// during a step. A module has one run, so these take no object.
#pragma once

#include <emscripten/em_macros.h>
#include <stdbool.h>

// ---- The loop ----------------------------------------------------------------------------------

/// From here on come frames, and word of the tab's being hidden or closed.
void tw_js_begin_loop(const char *title);
/// Has `tw_web_tick` called once, unless a call is already on its way.
void tw_js_set_timer(int delay_ms);
/// `replay_path` may be NULL.
void tw_js_note_crash(const char *where, const char *replay_path);

EMSCRIPTEN_KEEPALIVE void tw_web_frame(double now_ms);
EMSCRIPTEN_KEEPALIVE void tw_web_tick(void);
EMSCRIPTEN_KEEPALIVE void tw_web_set_hidden(bool is_hidden);
EMSCRIPTEN_KEEPALIVE void tw_web_stop(void);
/// Ends the run with an error, as its GL context has not come back.
EMSCRIPTEN_KEEPALIVE void tw_web_give_up_context(void);

// ---- The canvas --------------------------------------------------------------------------------

bool tw_js_has_canvas(void);
/// `aspect` is the picture's width over its height, or 0 if it takes the canvas's shape.
void tw_js_open_window(bool has_devices, double aspect);
/// Gives the canvas the display's own pixels, and writes its width and height.
void tw_js_fit_canvas(int size_px[2]);
/// False in a hidden tab, and while the GL context is lost.
bool tw_js_is_visible(void);
void tw_js_request_fullscreen(bool on);
/// Acts on that request, if the browser would allow it now.
void tw_js_apply_fullscreen(void);

EMSCRIPTEN_KEEPALIVE void tw_web_fullscreen(bool on);

// ---- Keys, text, pointer and fingers. Places are from 0 to 1, across and down the canvas. ------

void tw_js_set_text_input(bool on);

EMSCRIPTEN_KEEPALIVE void tw_web_focus(bool has_focus);
/// `control` is a key or a mouse button.
EMSCRIPTEN_KEEPALIVE void tw_web_control(int control, bool is_down);
/// Whether any player's action has this control.
EMSCRIPTEN_KEEPALIVE bool tw_web_is_bound(int control);
EMSCRIPTEN_KEEPALIVE void tw_web_text(const char *text);
EMSCRIPTEN_KEEPALIVE void tw_web_pointer(float x, float y);
EMSCRIPTEN_KEEPALIVE void tw_web_wheel(float x_notches, float y_notches);
/// `phase` is 0 for down, 1 for a move and 2 for up.
EMSCRIPTEN_KEEPALIVE void tw_web_finger(int phase, unsigned id, float x, float y);
/// Whether a tap there would work a widget or a sprite button.
EMSCRIPTEN_KEEPALIVE bool tw_web_is_on_widget(float x, float y);

// ---- Pads, by the browser's index --------------------------------------------------------------

/// Calls the four `tw_web_pad_` functions for all that has changed.
void tw_js_poll_pads(void);
void tw_js_rumble(int index, float heavy, float light, float seconds);
void tw_js_set_motion(bool on);

EMSCRIPTEN_KEEPALIVE void tw_web_pad_added(int index, const char *model);
EMSCRIPTEN_KEEPALIVE void tw_web_pad_removed(int index);
/// `button` is its number in the standard mapping.
EMSCRIPTEN_KEEPALIVE void tw_web_pad_button(int index, int button, float strength);
EMSCRIPTEN_KEEPALIVE void tw_web_pad_stick(int index, bool is_right, float x, float y);
/// From the phone's own sensors; see `tw_motion_state`.
EMSCRIPTEN_KEEPALIVE void tw_web_motion(bool is_spin, float x, float y, float z);

// ---- On-screen controls ------------------------------------------------------------------------

/// What an action is on the screen.
typedef enum tw_touch_role {
    TW_ROLE_LEFT_STICK = 0,  ///< Left, and then right, up and down.
    TW_ROLE_RIGHT_STICK = 4, ///< The same.
    TW_ROLE_BUTTON = 8,      ///< Under the right thumb.
    TW_ROLE_MINOR,           ///< Out of the way, as for pausing.
} tw_touch_role;

/// Adds to the next set of controls. `action` is an index in the action table.
void tw_js_offer_control(int action, tw_touch_role role, const char *label);
/// Shows that set, in place of the last.
void tw_js_show_controls(void);

EMSCRIPTEN_KEEPALIVE void tw_web_action(int action, float strength);
