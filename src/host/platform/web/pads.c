// Posts the browser's gamepads as the game's input, under numbers that outlast their unplugging,
// and a phone's motion sensors as those of one more pad.
#include "base/hash.h"
#include "host/platform/known_pads.h"
#include "host/platform/web/browser.h"
#include "host/platform/web/web_devices.h"
#include "sim/game/game.h"
#include "sim/input/input.h"

#define PHONE_DEVICE UINT64_MAX

typedef struct open_pad {
    int index; ///< The browser's.
    tw_known_pad known;
} open_pad;

static struct {
    tw_game *game;
    TW_ARRAY(open_pad) open;
    tw_known_pads absent; ///< In the order that they left.
    uint64_t last_number;
    bool has_phone;
} pads;

void tw_web_pads_open(tw_game *game) {
    pads.game = game;
}

void tw_web_pads_close(void) {
    tw_js_set_motion(false);
    tw_free(pads.open.items);
    tw_free(pads.absent.items);
}

static open_pad *find(int index) {
    for (uint32_t i = 0; i < pads.open.count; i++)
        if (pads.open.items[i].index == index)
            return &pads.open.items[i];
    return NULL;
}

static void post(uint64_t device, tw_input_event event) {
    event.device = device;
    tw_web_post(event);
}

void tw_web_pad_added(int index, const char *model) {
    open_pad *pad = TW_PUSH(pads.open);
    // A browser tells no serial number or port, and gives a pad whichever index is free.
    tw_pad_identity identity = {.model = tw_hash_name(model)};
    *pad = (open_pad){index, {.identity = identity, .number = ++pads.last_number}};
    tw_pad_recognise(&pads.absent, identity, &pad->known);
    post(pad->known.number, (tw_input_event){.kind = TW_INPUT_PAD_ADDED});
}

void tw_web_pad_removed(int index) {
    open_pad *pad = find(index);
    if (!pad)
        return;
    post(pad->known.number, (tw_input_event){.kind = TW_INPUT_PAD_REMOVED});
    *TW_PUSH(pads.absent) = pad->known;
    *pad = pads.open.items[--pads.open.count];
}

void tw_web_pad_button(int index, int button, float strength) {
    static const tw_control standard[] = {
        TW_PAD_SOUTH,        TW_PAD_EAST,          TW_PAD_WEST,
        TW_PAD_NORTH,        TW_PAD_LEFT_SHOULDER, TW_PAD_RIGHT_SHOULDER,
        TW_PAD_LEFT_TRIGGER, TW_PAD_RIGHT_TRIGGER, TW_PAD_SELECT,
        TW_PAD_START,        TW_PAD_LEFT_STICK,    TW_PAD_RIGHT_STICK,
        TW_PAD_UP,           TW_PAD_DOWN,          TW_PAD_LEFT,
        TW_PAD_RIGHT,        TW_PAD_GUIDE,
    };
    open_pad *pad = find(index);
    if (!pad || button >= TW_COUNT(standard))
        return;
    tw_control control = standard[button];
    bool is_down = strength >= 0.5f;
    bool is_trigger = control == TW_PAD_LEFT_TRIGGER || control == TW_PAD_RIGHT_TRIGGER;
    pad->known.was_used |= is_down;
    post(pad->known.number, (tw_input_event){.kind = TW_INPUT_CONTROL,
                                             .control = control,
                                             .value = is_trigger ? strength : (float)is_down});
}

void tw_web_pad_stick(int index, bool is_right, float x, float y) {
    const open_pad *pad = find(index);
    tw_input_kind kind = is_right ? TW_INPUT_RIGHT_STICK : TW_INPUT_LEFT_STICK;
    if (pad)
        post(pad->known.number, (tw_input_event){.kind = kind, .xy = {x, y}});
}

/// A NaN counts as 0.
static float up_to(float value, float most) {
    return value > 0 ? tw_min(value, most) : 0;
}

void tw_web_pads_rumble(const tw_rumble_request *rumble) {
    uint64_t device;
    if (!tw_input_find_pad(tw_game_input(pads.game), rumble->player, &device))
        return;
    for (uint32_t i = 0; i < pads.open.count; i++)
        if (pads.open.items[i].known.number == device)
            tw_js_rumble(pads.open.items[i].index, up_to(rumble->heavy, 1), up_to(rumble->light, 1),
                         rumble->seconds > 0 ? rumble->seconds : 0);
}

void tw_web_motion(bool is_spin, float x, float y, float z) {
    pads.has_phone = true;
    tw_input_kind kind = is_spin ? TW_INPUT_SPIN : TW_INPUT_ACCELERATION;
    post(PHONE_DEVICE, (tw_input_event){.kind = kind, .xy = {x, y}, .z = z});
}

void tw_web_pads_set_sensors(bool on) {
    tw_js_set_motion(on);
    if (!on && pads.has_phone)
        post(PHONE_DEVICE, (tw_input_event){.kind = TW_INPUT_PAD_REMOVED});
    pads.has_phone &= on;
}
