// Posts the browser's keys, text, pointer and fingers as the game's input, and serves its requests
// for rumble, text input and motion sensors.
#include "host/platform/viewport.h"
#include "host/platform/web/browser.h"
#include "host/platform/web/web_devices.h"
#include "sim/game/game.h"
#include "sim/input/input.h"
#include <assert.h>

_Static_assert(TW_KEY_A == 4 && TW_KEY_LEFT_CTRL == 224 && TW_MOUSE_LEFT == 240,
               "keys.js and pointers.js count from these");

static struct {
    const tw_run_state *run;
    bool wants_text, takes_text;
} devices;

static void serve(tw_value request, void *user) {
    (void)user;
    const tw_rumble_request *rumble = tw_value_as(request, tw_rumble_request);
    const tw_motion_sensors_request *sensors = tw_value_as(request, tw_motion_sensors_request);
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    if (rumble)
        tw_web_pads_rumble(rumble);
    if (sensors)
        tw_web_pads_set_sensors(sensors->on);
    if (text)
        devices.wants_text = text->on; // From one field to the next, a phone's keyboard stays up.
}

static const tw_observer observer = {.on_request = serve};

void tw_web_devices_open(const tw_run_state *run) {
    devices.run = run;
    tw_web_pads_open(run->game);
    tw_touch_controls_open(run->game);
    tw_game_add_observer(run->game, &observer, NULL);
}

void tw_web_devices_close(void) {
    tw_game_remove_observer(devices.run->game, &observer, NULL);
    tw_web_pads_close();
}

void tw_web_devices_update(void) {
    const tw_input_filter *filter = &devices.run->filter;
    bool wants_text = filter->is_modal ? filter->wants_text : devices.wants_text;
    if (wants_text != devices.takes_text)
        tw_js_set_text_input(wants_text);
    devices.takes_text = wants_text;
    tw_js_poll_pads();
    tw_touch_controls_update(filter->is_modal);
}

static tw_vec2 to_pixel(float x, float y) {
    return tw_xy(x * (float)devices.run->width_px, y * (float)devices.run->height_px);
}

static tw_vec2 to_logical(tw_vec2 pixel) {
    const tw_run_state *run = devices.run;
    return tw_pixel_to_logical(run->game, run->width_px, run->height_px, pixel);
}

void tw_web_post(tw_input_event event) {
    if (tw_filter_takes(&devices.run->filter, &event))
        return;
    if (tw_has_position(event.kind))
        event.xy = to_logical(event.xy);
    tw_game_post(devices.run->game, &event);
}

void tw_web_focus(bool has_focus) {
    tw_web_post((tw_input_event){.kind = TW_INPUT_FOCUS, .on = has_focus});
}

void tw_web_control(int control, bool is_down) {
    tw_web_post((tw_input_event){
        .kind = TW_INPUT_CONTROL, .control = (tw_control)control, .value = is_down ? 1 : 0});
}

bool tw_web_is_bound(int control) {
    return !devices.run->filter.is_modal &&
           tw_input_is_bound(tw_game_input(devices.run->game), (tw_control)control);
}

void tw_web_text(const char *text) {
    tw_web_post((tw_input_event){.kind = TW_INPUT_TEXT, .text = text});
}

void tw_web_pointer(float x, float y) {
    tw_web_post((tw_input_event){.kind = TW_INPUT_POINTER, .xy = to_pixel(x, y)});
}

void tw_web_wheel(float x_notches, float y_notches) {
    tw_web_post((tw_input_event){.kind = TW_INPUT_WHEEL, .xy = {x_notches, y_notches}});
}

void tw_web_finger(int phase, unsigned id, float x, float y) {
    static const tw_input_kind kinds[] = {TW_INPUT_FINGER_DOWN, TW_INPUT_FINGER_MOVE,
                                          TW_INPUT_FINGER_UP};
    assert(phase >= 0 && phase < TW_COUNT(kinds));
    tw_web_post((tw_input_event){.kind = kinds[phase], .device = id, .xy = to_pixel(x, y)});
}

bool tw_web_is_on_widget(float x, float y) {
    return tw_touch_is_on_widget(to_logical(to_pixel(x, y)));
}
