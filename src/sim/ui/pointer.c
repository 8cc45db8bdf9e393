// Mouse and touch input to a stored view: hovering, pressing, dragging and the wheel. A press is
// captured in a grip, and stays with its widget until it is released.
#include "sim/input/input.h"
#include "sim/ui/run.h"
#include <tickwork/time.h>

#define DRAG_DISTANCE 4.0f ///< In logical pixels; a press that moves further scrolls its list.
#define FLING_SECONDS 0.15f
#define LINES_A_NOTCH 2.0f

static bool is_on(const tw_ui_spot *spot, tw_vec2 point) {
    return tw_rect_contains(spot->rect, point) && tw_rect_contains(spot->clip, point);
}

/// The topmost spot at `point`, or none. One that exists only for its tooltip is not solid.
static int spot_at(const tw_ui_view *view, tw_vec2 point, bool must_be_solid) {
    const tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    int i = tw_ui_spots_count(view->spots) - 1;
    while (i >= 0 &&
           !(is_on(&spots[i], point) && (!must_be_solid || tw_ui_is_solid(spots[i].kind))))
        i--;
    return i;
}

/// The innermost list with anything to scroll that is, or is around, this spot; or none.
static int list_of(const tw_ui_view *view, int spot) {
    const tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    while (spot != TW_UI_NONE &&
           !(spots[spot].scroll_range > 0 && tw_ui_is_for_pointer(&spots[spot])))
        spot = spots[spot].list;
    return spot;
}

static void send(tw_ui_view *view, tw_ui_events *events, tw_ui_event_kind kind, int spot, float x) {
    tw_ui_send_event(view, events, (tw_ui_event){.kind = kind, .spot = spot, .amount = x});
}

static tw_ui_hold hold_for(const tw_ui_spot *spot, tw_vec2 point) {
    if (!tw_ui_is_for_pointer(spot))
        return TW_HOLD_WIDGET;
    if (spot->kind == TW_WIDGET_SLIDER && point.x >= spot->track.x - tw_ui_gutter())
        return TW_HOLD_TRACK;
    bool is_on_bar = point.x >= spot->rect.x + spot->rect.width - tw_ui_gutter();
    return spot->scroll_range > 0 && is_on_bar ? TW_HOLD_SCROLL_BAR : TW_HOLD_WIDGET;
}

/// Returns whether the press is this view's.
static bool capture(tw_ui_view *view, int finger, tw_vec2 point) {
    int at = spot_at(view, point, true);
    if (at != view->engaged)
        view->engaged = TW_UI_NONE;
    if (at == TW_UI_NONE)
        return view->is_modal;
    const tw_ui_spot *spot = tw_ui_spots_at(view->spots, at);
    if (tw_ui_can_focus(spot, 0))
        view->focus[0] = at;
    for (tw_ui_grip *grip = view->grips; grip < view->grips + TW_UI_MAX_GRIPS; grip++) {
        if (grip->hold == TW_HOLD_NONE || grip->finger == finger) {
            *grip = (tw_ui_grip){hold_for(spot, point), finger, at, point.y, 0};
            break;
        }
    }
    return true;
}

static void drag_list(tw_ui_grip *grip, tw_ui_spot *list, tw_touch_state press) {
    if (grip->hold == TW_HOLD_SCROLL_BAR) {
        tw_rect thumb = tw_ui_thumb(list);
        float fraction = (press.position.y - list->rect.y - thumb.height / 2) /
                         tw_max(list->rect.height - thumb.height, 1);
        list->scroll = list->scroll_goal = tw_clamp(fraction, 0, 1) * list->scroll_range;
        return;
    }
    float distance = grip->last_y - press.position.y;
    list->scroll_goal = list->scroll;
    tw_ui_scroll_by(list, distance);
    list->scroll = list->scroll_goal;
    grip->speed = tw_lerp(grip->speed, distance, 0.5f);
    grip->last_y = press.position.y;
    if (!press.held)
        tw_ui_scroll_by(list, grip->speed * FLING_SECONDS / tw_time()->delta);
}

static void click(tw_ui_view *view, tw_ui_events *events, int at, tw_vec2 point) {
    const tw_ui_spot *spot = tw_ui_spots_at(view->spots, at);
    // Losing the window's focus releases every button, which is not a click.
    if (!tw_ui_is_control(spot->kind) || !tw_ui_is_for_pointer(spot) || !is_on(spot, point) ||
        !tw_viewport().has_focus)
        return;
    bool is_field = spot->kind == TW_WIDGET_TEXT_FIELD, is_in_well = point.x >= spot->track.x;
    if (!is_field || view->engaged != at) {
        send(view, events, TW_UI_EVENT_PRESS, at, 0);
        if (is_field && is_in_well)
            view->caret = 0; // The text was shown from its start.
    }
    if (is_field && is_in_well)
        send(view, events, TW_UI_EVENT_POINT, at, point.x);
}

static void update_grip(tw_ui_view *view, tw_ui_events *events, tw_ui_grip *grip,
                        tw_touch_state press) {
    int list = list_of(view, grip->spot);
    if (grip->hold == TW_HOLD_WIDGET && list != TW_UI_NONE &&
        tw_abs(press.position.y - grip->last_y) > DRAG_DISTANCE) {
        grip->hold = TW_HOLD_LIST;
        grip->spot = list;
    }
    if (grip->hold == TW_HOLD_TRACK)
        send(view, events, TW_UI_EVENT_POINT, grip->spot, press.position.x);
    else if (grip->hold != TW_HOLD_WIDGET)
        drag_list(grip, tw_ui_spots_at(view->spots, grip->spot), press);
    else if (!press.held)
        click(view, events, grip->spot, press.position);
    if (!press.held)
        *grip = (tw_ui_grip){0};
}

static void read_presses(tw_ui_view *view, tw_ui_events *events) {
    tw_input_state *state = tw_input_get_state(tw_thread_input);
    bool is_touched = false, has_finger = false;
    for (int finger = 0; finger < TW_MAX_TOUCHES; finger++) {
        const tw_touch_state *touch = &state->touches[finger];
        is_touched |= touch->held || touch->released;
        if (touch->pressed && tw_touch(finger).pressed &&
            capture(view, finger, touch->pressed_at)) {
            state->taken_touches |= 1U << finger;
            has_finger = true;
        }
    }
    view->is_pointing &= !is_touched;
    // In a window the first finger is also the left button, and must count only once.
    if (tw_mouse_pressed(TW_MOUSE_LEFT) &&
        (is_touched ? has_finger : capture(view, TW_UI_NONE, state->pointer.pressed_at)))
        tw_input_take_control(tw_thread_input, 0, TW_MOUSE_LEFT);
    for (tw_control other = TW_MOUSE_MIDDLE; other <= TW_MOUSE_RIGHT; other++)
        if (tw_mouse_pressed(other) && spot_at(view, state->pointer.pressed_at, true) != TW_UI_NONE)
            tw_input_take_control(tw_thread_input, 0, other);

    tw_touch_state mouse = {.position = state->pointer.position,
                            .held = tw_ui_key_is_down(TW_MOUSE_LEFT)};
    for (tw_ui_grip *grip = view->grips; grip < view->grips + TW_UI_MAX_GRIPS; grip++)
        if (grip->hold != TW_HOLD_NONE)
            update_grip(view, events, grip,
                        grip->finger == TW_UI_NONE ? mouse : state->touches[grip->finger]);
}

float tw_ui_notch_distance(void) {
    return LINES_A_NOTCH * tw_current_theme()->text_size;
}

bool tw_ui_read_pointer(tw_ui_view *view, tw_ui_events *events, bool has_pointer) {
    if (tw_ui_spots_count(view->spots) == 0 && !view->is_modal)
        return false;
    tw_pointer_state *pointer = &tw_input_get_state(tw_thread_input)->pointer;
    bool has_moved = pointer->motion.x != 0 || pointer->motion.y != 0;
    view->is_pointing |= has_moved;
    read_presses(view, events);

    has_pointer &= pointer->is_known;
    int under = has_pointer ? spot_at(view, pointer->position, true) : TW_UI_NONE;
    view->hovered =
        has_pointer && view->is_pointing ? spot_at(view, pointer->position, false) : TW_UI_NONE;
    if (under == TW_UI_NONE)
        return false;
    tw_ui_spot *spots = tw_ui_spots_data(view->spots);
    // One highlight is clearer than two, so the focus follows a mouse that moves.
    if (has_moved && view->is_pointing && view->engaged == TW_UI_NONE &&
        !tw_ui_key_is_down(TW_MOUSE_LEFT) && tw_ui_can_focus(&spots[under], 0))
        view->focus[0] = under;
    // The wheel turns the innermost list that can still move.
    if (pointer->wheel.x != 0 || pointer->wheel.y != 0) {
        float distance = pointer->wheel.y * tw_ui_notch_distance();
        int list = list_of(view, under);
        while (list != TW_UI_NONE && !tw_ui_scroll_by(&spots[list], distance))
            list = list_of(view, spots[list].list);
        pointer->wheel = tw_xy(0, 0);
    }
    return true;
}
