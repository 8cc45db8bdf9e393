// Translates SDL's keyboard, mouse and touch events into the game's input, and passes those of
// gamepads on to pads.c.
#include "host/platform/devices.h"

#include "host/os/pad_driver.h"
#include "host/platform/pads.h"
#include "host/platform/viewport.h"
#include "sim/game/game.h"
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_loadso.h>

_Static_assert((int)TW_KEY_A == SDL_SCANCODE_A && (int)TW_KEY_MENU == SDL_SCANCODE_APPLICATION &&
                   (int)TW_KEY_RIGHT_SUPER == SDL_SCANCODE_RGUI,
               "keys and scancodes are both USB usages");
_Static_assert(TW_MOUSE_FORWARD - TW_MOUSE_LEFT == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
               "mouse buttons are in SDL's order");

struct tw_devices {
    tw_game *game;
    SDL_Window *window;
    const tw_input_filter *filter; ///< May be NULL.
    tw_pads pads;
    bool has_pad_subsystem;
    bool reads_pads_unfocused;
    bool wants_text, takes_text;
    bool were_pads_polled, were_keys_released; ///< By the timer thread, since the last update.
    bool is_withheld[SDL_SCANCODE_COUNT];      ///< By key: its latest press went to the inspector.
};

/// A game that keeps time while hidden has no focus then, and SDL would give it no pads.
static void follow_hidden_setting(tw_devices *devices) {
    bool wanted = tw_game_settings(devices->game)->runs_while_hidden;
    if (wanted != devices->reads_pads_unfocused)
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, wanted ? "1" : "0");
    devices->reads_pads_unfocused = wanted;
}

/// On whichever thread holds the game.
static void serve(tw_value request, void *user) {
    tw_devices *devices = user;
    const tw_rumble_request *rumble = tw_value_as(request, tw_rumble_request);
    const tw_motion_sensors_request *sensors = tw_value_as(request, tw_motion_sensors_request);
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    if (rumble)
        tw_pads_rumble(&devices->pads, rumble);
    if (sensors)
        tw_pads_set_sensors(&devices->pads, sensors->on);
    if (text)
        devices->wants_text = text->on; // Only the main thread may act on it.
}

static const tw_observer observer = {.on_request = serve};

tw_devices *tw_devices_create(tw_game *game, SDL_Window *window) {
    tw_devices *devices = TW_NEW(tw_devices);
    *devices = (tw_devices){.game = game, .window = window, .pads.game = game};
    follow_hidden_setting(devices);
    const char *driver = TW_RESIDENT_PAD_DRIVER;
    if (driver)
        (void)SDL_LoadObject(driver);
    devices->has_pad_subsystem = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    if (!devices->has_pad_subsystem) {
        tw_current outer = tw_make_current(game);
        tw_log(TW_LOG_WARNING, "input", "pads will not work: %s", SDL_GetError());
        tw_swap_current(outer);
    }
    tw_game_add_observer(game, &observer, devices);
    return devices;
}

void tw_devices_set_filter(tw_devices *devices, const tw_input_filter *filter) {
    devices->filter = devices->pads.filter = filter;
}

void tw_devices_destroy(tw_devices *devices) {
    if (!devices)
        return;
    tw_game_remove_observer(devices->game, &observer, devices);
    tw_pads_close(&devices->pads);
    if (devices->has_pad_subsystem)
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    tw_free(devices);
}

// ---- Translating -------------------------------------------------------------------------------

static void post(const tw_devices *devices, tw_input_event event) {
    if (!tw_filter_takes(devices->filter, &event))
        tw_game_post(devices->game, &event);
}

static void post_control(const tw_devices *devices, tw_control control, bool is_down) {
    post(devices,
         (tw_input_event){.kind = TW_INPUT_CONTROL, .control = control, .value = is_down ? 1 : 0});
}

/// For an event whose position is in the window's pixels.
static void post_placed(const tw_devices *devices, const tw_window_size *size,
                        tw_input_event event) {
    if (tw_filter_takes(devices->filter, &event))
        return;
    event.xy = tw_pixel_to_logical(devices->game, size->width_px, size->height_px, event.xy);
    tw_game_post(devices->game, &event);
}

static float density(int size_px, int size) {
    return size > 0 ? (float)size_px / (float)size : 1;
}

static void post_pointer(const tw_devices *devices, const tw_window_size *size, float x, float y) {
    tw_vec2 position = {x * density(size->width_px, size->width),
                        y * density(size->height_px, size->height)};
    post_placed(devices, size, (tw_input_event){.kind = TW_INPUT_POINTER, .xy = position});
}

void tw_devices_withhold(tw_devices *devices, const SDL_Event *event) {
    if (event->type == SDL_EVENT_KEY_DOWN && !event->key.repeat &&
        tw_is_key((tw_control)event->key.scancode))
        devices->is_withheld[event->key.scancode] = true;
}

static void translate_key(tw_devices *devices, const SDL_KeyboardEvent *key) {
    // The system's own repeats come at no fixed step; see tw_key_repeated.
    if (key->repeat || !tw_is_key((tw_control)key->scancode))
        return;
    devices->is_withheld[key->scancode] = false;
    post_control(devices, (tw_control)key->scancode, key->down);
}

static void translate_button(const tw_devices *devices, const SDL_MouseButtonEvent *button,
                             const tw_window_size *size) {
    post_pointer(devices, size, button->x, button->y);
    tw_control control = (tw_control)(TW_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT);
    if (tw_is_mouse_button(control))
        post_control(devices, control, button->down);
}

static void translate_finger(const tw_devices *devices, const SDL_TouchFingerEvent *finger,
                             const tw_window_size *size) {
    // A finger on a trackpad is at no place on the screen.
    SDL_TouchDeviceType type = SDL_GetTouchDeviceType(finger->touchID);
    if (type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE)
        return;
    tw_vec2 position = {finger->x * (float)size->width_px, finger->y * (float)size->height_px};
    tw_input_kind kind = finger->type == SDL_EVENT_FINGER_DOWN     ? TW_INPUT_FINGER_DOWN
                         : finger->type == SDL_EVENT_FINGER_MOTION ? TW_INPUT_FINGER_MOVE
                                                                   : TW_INPUT_FINGER_UP;
    post_placed(devices, size,
                (tw_input_event){.kind = kind,
                                 .device = finger->touchID << 32 ^ finger->fingerID,
                                 .xy = position});
}

void tw_devices_translate(tw_devices *devices, const SDL_Event *event, const tw_window_size *size) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: translate_key(devices, &event->key); break;
    case SDL_EVENT_TEXT_INPUT:
        post(devices, (tw_input_event){.kind = TW_INPUT_TEXT, .text = event->text.text});
        break;
    case SDL_EVENT_MOUSE_MOTION:
        post_pointer(devices, size, event->motion.x, event->motion.y);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: translate_button(devices, &event->button, size); break;
    case SDL_EVENT_MOUSE_WHEEL:
        // A flipped direction is the player's own setting, so it stays flipped.
        post(devices,
             (tw_input_event){.kind = TW_INPUT_WHEEL, .xy = {event->wheel.x, -event->wheel.y}});
        break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED: translate_finger(devices, &event->tfinger, size); break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        post(devices, (tw_input_event){.kind = TW_INPUT_FOCUS,
                                       .on = event->type == SDL_EVENT_WINDOW_FOCUS_GAINED});
        break;
    case SDL_EVENT_WINDOW_ENTER_FULLSCREEN:
    case SDL_EVENT_WINDOW_LEAVE_FULLSCREEN:
        post(devices, (tw_input_event){.kind = TW_INPUT_FULLSCREEN,
                                       .on = event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN});
        break;
    default: tw_pads_translate(&devices->pads, event);
    }
}

// ---- While the main thread is away, and when it is back ----------------------------------------

void tw_devices_poll_pads(tw_devices *devices) {
    if (devices->has_pad_subsystem)
        tw_pads_poll(&devices->pads);
    devices->were_pads_polled = true;
}

void tw_devices_release_window_input(tw_devices *devices) {
    if (!devices->were_keys_released)
        post(devices, (tw_input_event){.kind = TW_INPUT_RELEASE_KEYS});
    devices->were_keys_released = true;
}

static void press_keys_still_down(const tw_devices *devices) {
    int count = 0;
    const bool *is_down = SDL_GetKeyboardState(&count);
    for (int key = 0; key < count; key++)
        if (is_down[key] && tw_is_key((tw_control)key) && !devices->is_withheld[key])
            post_control(devices, (tw_control)key, true);
}

void tw_devices_update(tw_devices *devices) {
    follow_hidden_setting(devices);
    const tw_input_filter *filter = devices->filter;
    bool wants_text = filter && filter->is_modal ? filter->wants_text : devices->wants_text;
    if (devices->window && wants_text != devices->takes_text) {
        (wants_text ? SDL_StartTextInput : SDL_StopTextInput)(devices->window);
        devices->takes_text = wants_text;
    }
    if (devices->were_keys_released)
        press_keys_still_down(devices);
    // This thread may have been holding a press while the other took its release from the queue.
    if (devices->were_pads_polled)
        tw_pads_post_state(&devices->pads);
    devices->were_keys_released = devices->were_pads_polled = false;
}
