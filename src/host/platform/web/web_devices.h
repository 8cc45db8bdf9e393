// The parts of the browser's window. A module has one run, so each keeps its own state, from its
// `open` to its `close`.
#pragma once

#include "host/platform/run_state.h"

// ---- devices.c: keys, text, the pointer and fingers, and the game's requests -------------------

/// `run` must outlive them.
void tw_web_devices_open(const tw_run_state *run);
void tw_web_devices_close(void);

/// Call it before each frame's steps.
void tw_web_devices_update(void);

/// To the run's filter, or else its game. A position is in the canvas's pixels.
void tw_web_post(tw_input_event event);

// ---- pads.c ------------------------------------------------------------------------------------

void tw_web_pads_open(tw_game *game);
void tw_web_pads_close(void);
void tw_web_pads_rumble(const tw_rumble_request *rumble);
void tw_web_pads_set_sensors(bool on);

// ---- touch_controls.c --------------------------------------------------------------------------

void tw_touch_controls_open(tw_game *game);

/// Brings the controls into line with what the steps so far have read. A game that is covered
/// shows none.
void tw_touch_controls_update(bool is_covered);

/// Whether a tap at this place on the logical screen would work a widget or a sprite button.
bool tw_touch_is_on_widget(tw_vec2 point);
