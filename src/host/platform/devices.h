// Turns SDL's keyboard, mouse, touch and pads into a game's input, and serves its requests for
// rumble, text input and motion sensors.
//
// Whoever calls any of these must hold the game. Call them on the main thread, unless it says "any
// thread".
#pragma once

#include "host/platform/input_filter.h"
#include <SDL3/SDL_events.h>
#include <tickwork/game.h>

typedef struct tw_devices tw_devices;

/// With the game's screen, this is enough to turn window coordinates into logical ones.
typedef struct tw_window_size {
    int width, height;       ///< From SDL_GetWindowSize.
    int width_px, height_px; ///< From SDL_GetWindowSizeInPixels.
} tw_window_size;

/// Starts SDL's gamepad subsystem, or warns and goes on without pads. `window` may be NULL. It and
/// `game` must outlive the devices.
tw_devices *tw_devices_create(tw_game *game, SDL_Window *window);

/// `filter` is not copied, and must outlive the devices.
void tw_devices_set_filter(tw_devices *devices, const tw_input_filter *filter);

/// NULL is ignored.
void tw_devices_destroy(tw_devices *devices);

/// Posts what `event` means, if anything: input from a device, focus or fullscreen. Give it every
/// event. It does not post the viewport's size.
void tw_devices_translate(tw_devices *devices, const SDL_Event *event, const tw_window_size *size);

/// For an event that the game must not get. A key that it presses is not pressed by a later update.
void tw_devices_withhold(tw_devices *devices, const SDL_Event *event);

/// Does what was left for the main thread. Call it in every turn of the loop, after the events.
void tw_devices_update(tw_devices *devices);

/// Any thread. Reads the pads and posts what they did, while the main thread cannot.
void tw_devices_poll_pads(tw_devices *devices);

/// Any thread. Releases the keys, mouse buttons and fingers that are down, for when their events
/// cannot be read. Pads are left as they are. The next update presses keys that are still down.
void tw_devices_release_window_input(tw_devices *devices);
