// How the interface takes input, so that the game does not see it. A press stays taken until it is
// released, and its release is hidden too.
#pragma once

#include "sim/input/input.h"

/// An action as it is, taken or not.
tw_button_state tw_input_action(const tw_input *input, int player, const char *action);

/// As `tw_repeated` does.
bool tw_button_repeats(tw_button_state button);

/// Takes a press of this step, with those of every action that the control is bound to.
void tw_input_take_control(tw_input *input, int player, tw_control control);

/// Takes a press of this step, with those of the controls that caused it.
void tw_input_take_action(tw_input *input, int player, const char *action);

/// Whether a button or finger is down or has just come up, or the wheel or keyboard gave anything.
bool tw_input_is_active(const tw_input *input);

/// While this is on, what is held reads as usual, but nothing is pressed, released or typed.
void tw_input_hide_changes(tw_input *input, bool hides);
