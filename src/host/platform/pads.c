// Opens gamepads as they are plugged in, posts their buttons, sticks and sensors as the game's
// input, and makes them rumble.
#include "host/platform/pads.h"

#include "base/hash.h"
#include "sim/game/game.h"
#include "sim/input/input.h"
#include <string.h>

_Static_assert(TW_PAD_TOUCHPAD - TW_PAD_SOUTH == SDL_GAMEPAD_BUTTON_TOUCHPAD,
               "pad buttons are in SDL's order");

static tw_open_pad *find(tw_pads *pads, SDL_JoystickID id) {
    for (uint32_t i = 0; i < pads->open.count; i++)
        if (pads->open.items[i].id == id)
            return &pads->open.items[i];
    return NULL;
}

static void post(const tw_pads *pads, const tw_open_pad *pad, tw_input_event event) {
    event.device = pad->known.number;
    if (!tw_filter_takes(pads->filter, &event))
        tw_game_post(pads->game, &event);
}

// ---- Plugging ----------------------------------------------------------------------------------

static void switch_sensors(SDL_Gamepad *gamepad, bool on) {
    // These fail on a pad that has no such sensor, which then reads zero.
    SDL_SetGamepadSensorEnabled(gamepad, SDL_SENSOR_ACCEL, on);
    SDL_SetGamepadSensorEnabled(gamepad, SDL_SENSOR_GYRO, on);
}

/// Linux hands a device's path on to whichever is plugged in next, but its sysfs names the port.
static uint64_t port_of(SDL_Gamepad *gamepad) {
    const char *path = SDL_GetGamepadPath(gamepad);
    if (!path || strncmp(path, "/dev/input/", strlen("/dev/input/")) != 0)
        return 0;
    char file[128];
    (void)SDL_snprintf(file, sizeof file, "/sys/class/input%s/device/phys", strrchr(path, '/'));
    char *port = SDL_LoadFile(file, NULL);
    uint64_t hash = port ? tw_hash_name(port) : 0;
    SDL_free(port);
    return hash;
}

static tw_pad_identity identity_of(SDL_Gamepad *gamepad) {
    SDL_GUID model = SDL_GetGamepadGUIDForID(SDL_GetGamepadID(gamepad));
    const char *serial = SDL_GetGamepadSerial(gamepad);
    return (tw_pad_identity){
        .model = tw_hash_bytes(model.data, sizeof model.data, 0),
        .serial = serial && *serial
                      ? tw_hash_bytes(serial, strlen(serial), SDL_GetGamepadVendor(gamepad))
                      : 0,
        .port = port_of(gamepad)};
}

static void open_pad(tw_pads *pads, SDL_JoystickID id) {
    SDL_Gamepad *gamepad = SDL_OpenGamepad(id);
    if (!gamepad) {
        tw_current outer = tw_make_current(pads->game);
        tw_log(TW_LOG_WARNING, "input", "a pad cannot be opened: %s", SDL_GetError());
        tw_swap_current(outer);
        return;
    }
    if (pads->sensors_on)
        switch_sensors(gamepad, true);
    tw_open_pad *pad = TW_PUSH(pads->open);
    *pad = (tw_open_pad){.id = id, .gamepad = gamepad, .known.number = id};
    tw_pad_identity identity = identity_of(gamepad);
    tw_pad_recognise(&pads->absent, identity, &pad->known);
    pad->known.identity = identity;
    post(pads, pad, (tw_input_event){.kind = TW_INPUT_PAD_ADDED});
}

static void close_pad(tw_pads *pads, tw_open_pad *pad) {
    post(pads, pad, (tw_input_event){.kind = TW_INPUT_PAD_REMOVED});
    *TW_PUSH(pads->absent) = pad->known;
    SDL_CloseGamepad(pad->gamepad);
    *pad = pads->open.items[--pads->open.count];
}

void tw_pads_close(tw_pads *pads) {
    while (pads->open.count > 0)
        close_pad(pads, &pads->open.items[0]);
    tw_free(pads->open.items);
    tw_free(pads->absent.items);
}

// ---- Reading -----------------------------------------------------------------------------------

static void post_control(const tw_pads *pads, const tw_open_pad *pad, tw_control control,
                         float value) {
    post(pads, pad, (tw_input_event){.kind = TW_INPUT_CONTROL, .control = control, .value = value});
}

static void post_button(const tw_pads *pads, tw_open_pad *pad, int button, bool is_down) {
    pad->known.was_used |= is_down;
    if (button <= SDL_GAMEPAD_BUTTON_TOUCHPAD)
        post_control(pads, pad, (tw_control)(TW_PAD_SOUTH + button), is_down ? 1 : 0);
}

static void post_axis(const tw_pads *pads, tw_open_pad *pad, int axis, Sint16 position) {
    if (axis >= SDL_GAMEPAD_AXIS_COUNT)
        return;
    float *axes = pad->axes;
    axes[axis] = (float)position / SDL_JOYSTICK_AXIS_MAX;
    if (axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        post_control(pads, pad, TW_PAD_LEFT_TRIGGER, axes[axis]);
    } else if (axis == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) {
        post_control(pads, pad, TW_PAD_RIGHT_TRIGGER, axes[axis]);
    } else {
        bool is_left = axis == SDL_GAMEPAD_AXIS_LEFTX || axis == SDL_GAMEPAD_AXIS_LEFTY;
        const float *xy = axes + (is_left ? SDL_GAMEPAD_AXIS_LEFTX : SDL_GAMEPAD_AXIS_RIGHTX);
        post(pads, pad,
             (tw_input_event){.kind = is_left ? TW_INPUT_LEFT_STICK : TW_INPUT_RIGHT_STICK,
                              .xy = {xy[0], xy[1]}});
    }
}

static void post_sensor(const tw_pads *pads, const tw_open_pad *pad, int sensor, const float *xyz) {
    tw_input_kind kind = sensor == SDL_SENSOR_GYRO ? TW_INPUT_SPIN : TW_INPUT_ACCELERATION;
    if (sensor == SDL_SENSOR_ACCEL || sensor == SDL_SENSOR_GYRO)
        post(pads, pad, (tw_input_event){.kind = kind, .xy = {xyz[0], xyz[1]}, .z = xyz[2]});
}

void tw_pads_translate(tw_pads *pads, const SDL_Event *event) {
    // All of a gamepad's events start alike, up to `which`.
    tw_open_pad *pad = find(pads, event->gdevice.which);
    if (!pad) {
        if (event->type == SDL_EVENT_GAMEPAD_ADDED)
            open_pad(pads, event->gdevice.which);
    } else if (event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        close_pad(pads, pad);
    } else if (event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN ||
               event->type == SDL_EVENT_GAMEPAD_BUTTON_UP) {
        post_button(pads, pad, event->gbutton.button, event->gbutton.down);
    } else if (event->type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        post_axis(pads, pad, event->gaxis.axis, event->gaxis.value);
    } else if (event->type == SDL_EVENT_GAMEPAD_SENSOR_UPDATE && pads->sensors_on) {
        post_sensor(pads, pad, event->gsensor.sensor, event->gsensor.data);
    }
}

void tw_pads_poll(tw_pads *pads) {
    SDL_UpdateGamepads();
    // Each pad event has a joystick twin. Those are taken too, or they would fill SDL's queue.
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_JOYSTICK_AXIS_MOTION,
                          SDL_EVENT_GAMEPAD_STEAM_HANDLE_UPDATED) == 1)
        tw_pads_translate(pads, &event);
}

void tw_pads_post_state(tw_pads *pads) {
    for (uint32_t i = 0; i < pads->open.count; i++) {
        tw_open_pad *pad = &pads->open.items[i];
        for (SDL_GamepadButton button = 0; button <= SDL_GAMEPAD_BUTTON_TOUCHPAD; button++)
            post_button(pads, pad, button, SDL_GetGamepadButton(pad->gamepad, button));
        for (SDL_GamepadAxis axis = 0; axis < SDL_GAMEPAD_AXIS_COUNT; axis++)
            post_axis(pads, pad, axis, SDL_GetGamepadAxis(pad->gamepad, axis));
    }
}

// ---- Requests ----------------------------------------------------------------------------------

/// A NaN counts as 0.
static Uint16 to_uint16(float value) {
    return (Uint16)(value > 0 ? tw_round(tw_min(value, UINT16_MAX)) : 0);
}

void tw_pads_rumble(tw_pads *pads, const tw_rumble_request *rumble) {
    uint64_t device;
    if (!tw_input_find_pad(tw_game_input(pads->game), rumble->player, &device))
        return;
    // To SDL, a duration of zero means for ever.
    Uint16 duration_ms = to_uint16(rumble->seconds * 1000);
    float full = duration_ms > 0 ? UINT16_MAX : 0;
    for (uint32_t i = 0; i < pads->open.count; i++)
        if (pads->open.items[i].known.number == device)
            SDL_RumbleGamepad(pads->open.items[i].gamepad, to_uint16(rumble->heavy * full),
                              to_uint16(rumble->light * full), duration_ms);
}

void tw_pads_set_sensors(tw_pads *pads, bool on) {
    if (on == pads->sensors_on)
        return;
    pads->sensors_on = on;
    for (uint32_t i = 0; i < pads->open.count; i++) {
        const tw_open_pad *pad = &pads->open.items[i];
        switch_sensors(pad->gamepad, on);
        // Otherwise a pad would seem to go on turning as it last did.
        post(pads, pad, (tw_input_event){.kind = TW_INPUT_ACCELERATION});
        post(pads, pad, (tw_input_event){.kind = TW_INPUT_SPIN});
    }
}
