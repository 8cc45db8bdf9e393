// Shares the window's events between the inspector and the game. While it is open, the inspector
// has the pointer and its own keys. The game keeps the pads, and the other keys unless a field is
// being typed in.
#include "host/dev/inspector/inspector.h"
#include "sim/draw/split.h"
#include "sim/game/game.h"

static void post_control(tw_game *game, tw_control control, bool is_down) {
    tw_game_post(game, &(tw_input_event){TW_INPUT_CONTROL, control, .value = is_down ? 1 : 0});
}

static void toggle(tw_inspector *self) {
    tw_inspector_toggle(self);
    // The game will not hear of their release. For a button that is up this changes nothing.
    if (self->is_open && !tw_playback_is_driven(&self->playback))
        for (tw_control button = TW_MOUSE_LEFT; button <= TW_MOUSE_FORWARD; button++)
            post_control(tw_inspected(self), button, false);
}

/// Releases go to both, so that neither is left holding a key.
static bool take_key(tw_inspector *self, const SDL_KeyboardEvent *key) {
    SDL_Scancode code = key->scancode;
    bool moves = code == SDL_SCANCODE_F6 || code == SDL_SCANCODE_F7 ||
                 code == SDL_SCANCODE_PAGEUP || code == SDL_SCANCODE_PAGEDOWN;
    bool is_command = moves || (code >= SDL_SCANCODE_F2 && code <= SDL_SCANCODE_F8);
    if (key->down && is_command && (!key->repeat || moves))
        tw_inspector_do(self, code);
    if (!key->repeat && tw_is_key((tw_control)code) && (self->is_typing || !key->down))
        post_control(self->panels, (tw_control)code, key->down);
    return key->down && (is_command || self->is_typing);
}

static void point(tw_inspector *self, float x, float y, const tw_window_size *size) {
    float density = size->width > 0 ? (float)size->width_px / (float)size->width : 1;
    self->pointer = tw_vec2_scale(tw_xy(x, y), density / tw_max(self->layout.scale, 1));
    tw_game_post(self->panels, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = self->pointer});
}

static void click(tw_inspector *self, bool is_down) {
    post_control(self->panels, TW_MOUSE_LEFT, is_down);
    tw_inspector_scrub(self); // A quick click is over before the next frame.
    self->is_scrubbing = is_down && tw_rect_contains(self->layout.track, self->pointer);

    tw_rect picture = self->layout.picture;
    tw_vec2 pixel = tw_vec2_scale(self->pointer, self->layout.scale);
    if (!is_down || !tw_rect_contains(picture, pixel))
        return;
    tw_screen_fit fit = tw_fit_game_screen(tw_game_description(tw_inspected(self))->screen,
                                           tw_game_input(tw_inspected(self)), (int)picture.width,
                                           (int)picture.height);
    self->gizmos.point = tw_pixel_to_screen(fit, tw_xy(pixel.x - picture.x, pixel.y - picture.y));
    self->gizmos.is_picking = true;
    self->tab = TW_PANE_ENTITY;
}

static void turn_wheel(tw_inspector *self, float notches_down) {
    const float rows_a_notch = 3;
    if (tw_rect_contains(self->layout.panes[TW_PANE_WORLD], self->pointer))
        self->first_listed += notches_down * rows_a_notch;
    else
        tw_game_post(self->panels,
                     &(tw_input_event){.kind = TW_INPUT_WHEEL, .xy = {0, 2 * notches_down}});
}

bool tw_inspector_take_event(tw_inspector *self, const tw_window_event *window_event) {
    const SDL_Event *event = window_event->sdl;
    const tw_window_size *size = &window_event->size;
    if (event->type == SDL_EVENT_KEY_DOWN && event->key.scancode == SDL_SCANCODE_F1) {
        if (!event->key.repeat)
            toggle(self);
        return true;
    }
    if (!self->is_open)
        return false;
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: return take_key(self, &event->key);
    case SDL_EVENT_TEXT_INPUT:
        if (self->is_typing)
            tw_game_post(self->panels,
                         &(tw_input_event){.kind = TW_INPUT_TEXT, .text = event->text.text});
        return self->is_typing || self->has_started_text;
    case SDL_EVENT_MOUSE_MOTION: point(self, event->motion.x, event->motion.y, size); return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        point(self, event->button.x, event->button.y, size);
        if (event->button.button == SDL_BUTTON_LEFT)
            click(self, event->button.down);
        return true;
    case SDL_EVENT_MOUSE_WHEEL: turn_wheel(self, -event->wheel.y); return true;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION: return true;
    default: return false;
    }
}
