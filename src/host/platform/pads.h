// The gamepads among a game's devices. Any thread that holds the game may call these, as SDL has
// its own lock for them.
#pragma once

#include "host/platform/input_filter.h"
#include "host/platform/known_pads.h"
#include <SDL3/SDL_events.h>
#include <SDL3/SDL_gamepad.h>
#include <tickwork/game.h>

typedef struct tw_open_pad {
    SDL_JoystickID id;
    SDL_Gamepad *gamepad;
    tw_known_pad known;
    float axes[SDL_GAMEPAD_AXIS_COUNT]; ///< SDL sends a stick's x and y one at a time.
} tw_open_pad;

/// Set `game`, and leave the rest zero.
typedef struct tw_pads {
    tw_game *game;
    const tw_input_filter *filter; ///< May be NULL.
    TW_ARRAY(tw_open_pad) open;
    tw_known_pads absent; ///< In the order that they left.
    bool sensors_on;
} tw_pads;

void tw_pads_close(tw_pads *pads);

/// Ignores what is not a gamepad's event.
void tw_pads_translate(tw_pads *pads, const SDL_Event *event);

/// Has SDL read the pads, and takes their events out of its queue.
void tw_pads_poll(tw_pads *pads);

/// Posts where every button and axis now is.
void tw_pads_post_state(tw_pads *pads);

void tw_pads_rumble(tw_pads *pads, const tw_rumble_request *rumble);
void tw_pads_set_sensors(tw_pads *pads, bool on);
