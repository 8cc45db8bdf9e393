// One machine's mouse and touch input to a stored view: hovering, pressing, dragging and the wheel.
// A press is captured in a grip, and stays with its widget until it is released.
#include "sim/ui/run.h"
#include <tickwork/time.h>

#define DRAG_DISTANCE 4.0f ///< In logical pixels; a press that moves further scrolls its list.
#define FLING_SECONDS 0.15f
#define LINES_A_NOTCH 2.0f

static bool is_on(const tw_ui_spot *spot, tw_vec2 point) {
    return tw_rect_contains(spot->rect, point) && tw_rect_contains(spot->clip, point);
}

/// The topmost spot at `point`, or none. One that exists only for its tooltip is not solid.
static int spot_at(const tw_ui_reader *reader, tw_vec2 point, bool must_be_solid) {
    const tw_ui_spot *spots = tw_ui_spots_data(reader->view->spots);
    for (int i = tw_ui_spots_count(reader->view->spots) - 1; i >= 0; i--)
        if (is_on(&spots[i], point) && (!must_be_solid || tw_ui_is_solid(spots[i].kind)) &&
            !tw_ui_is_hidden(tw_ui_access_to(&reader->shared->sharing, i).hidden, reader->machine))
            return i;
    return TW_UI_NONE;
}

static bool is_for_pointer(const tw_ui_reader *reader, int spot) {
    return tw_ui_is_for_pointer(reader->shared, spot, reader->machine);
}

static bool is_in_modal(const tw_ui_reader *reader) {
    return reader->view->is_modal || (reader->shared->sharing.in_modal >> reader->machine & 1);
}

/// The innermost list with anything to scroll that is, or is around, this spot; or none.
static int list_of(const tw_ui_reader *reader, int spot) {
    const tw_ui_spot *spots = tw_ui_spots_data(reader->view->spots);
    while (spot != TW_UI_NONE && !(spots[spot].scroll_range > 0 && is_for_pointer(reader, spot)))
        spot = spots[spot].list;
    return spot;
}

static void send(tw_ui_reader *reader, tw_ui_event_kind kind, int spot, float x) {
    tw_ui_send_event(reader, (tw_ui_event){kind, spot, reader->machine, .amount = x});
}

static tw_ui_hold hold_for(const tw_ui_reader *reader, int at, tw_vec2 point) {
    const tw_ui_spot *spot = tw_ui_spots_at(reader->view->spots, at);
    if (!is_for_pointer(reader, at))
        return TW_HOLD_WIDGET;
    if (spot->kind == TW_WIDGET_SLIDER && point.x >= spot->track.x - tw_ui_gutter())
        return TW_HOLD_TRACK;
    bool is_on_bar = point.x >= spot->rect.x + spot->rect.width - tw_ui_gutter();
    return spot->scroll_range > 0 && is_on_bar ? TW_HOLD_SCROLL_BAR : TW_HOLD_WIDGET;
}

/// Returns whether the press is this view's.
static bool capture(tw_ui_reader *reader, int finger, tw_vec2 point) {
    int at = spot_at(reader, point, true);
    if (at != reader->here->engaged)
        reader->here->engaged = TW_UI_NONE;
    if (at == TW_UI_NONE)
        return is_in_modal(reader);
    if (tw_ui_may_focus(reader->shared, at, reader->machine))
        reader->view->focus[reader->machine] = at;
    for (tw_ui_grip *grip = reader->here->grips; grip < reader->here->grips + TW_UI_MAX_GRIPS;
         grip++) {
        if (grip->hold == TW_HOLD_NONE || grip->finger == finger) {
            *grip = (tw_ui_grip){hold_for(reader, at, point), finger, at, point.y, 0};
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

static void click(tw_ui_reader *reader, int at, tw_vec2 point) {
    const tw_ui_spot *spot = tw_ui_spots_at(reader->view->spots, at);
    // Losing the window's focus releases every button, which is not a click.
    if (!tw_ui_is_control(spot->kind) || !is_for_pointer(reader, at) || !is_on(spot, point) ||
        !tw_can_click(tw_input_get_state(tw_thread_input), reader->machine))
        return;
    bool is_field = spot->kind == TW_WIDGET_TEXT_FIELD, is_in_well = point.x >= spot->track.x;
    if (!is_field || reader->here->engaged != at) {
        send(reader, TW_UI_EVENT_PRESS, at, 0);
        if (is_field && is_in_well)
            reader->here->caret = 0; // The text was shown from its start.
    }
    if (is_field && is_in_well)
        send(reader, TW_UI_EVENT_POINT, at, point.x);
}

static void update_grip(tw_ui_reader *reader, tw_ui_grip *grip, tw_touch_state press) {
    int list = list_of(reader, grip->spot);
    if (grip->hold == TW_HOLD_WIDGET && list != TW_UI_NONE &&
        tw_abs(press.position.y - grip->last_y) > DRAG_DISTANCE) {
        grip->hold = TW_HOLD_LIST;
        grip->spot = list;
    }
    if (grip->hold == TW_HOLD_TRACK)
        send(reader, TW_UI_EVENT_POINT, grip->spot, press.position.x);
    else if (grip->hold != TW_HOLD_WIDGET)
        drag_list(grip, tw_ui_spots_at(reader->view->spots, grip->spot), press);
    else if (!press.held)
        click(reader, grip->spot, press.position);
    if (!press.held)
        *grip = (tw_ui_grip){0};
}

static void read_presses(tw_ui_reader *reader) {
    tw_player_devices *devices = tw_ui_devices(reader);
    bool is_touched = false, has_finger = false;
    for (int finger = 0; finger < TW_MAX_TOUCHES; finger++) {
        const tw_touch_state *touch = &devices->touches[finger];
        is_touched |= touch->held || touch->released;
        if (touch->pressed && tw_player_touch(reader->machine, finger).pressed &&
            capture(reader, finger, touch->pressed_at)) {
            devices->taken_touches |= 1U << finger;
            has_finger = true;
        }
    }
    reader->here->is_pointing &= !is_touched;
    // In a window the first finger is also the left button, and must count only once.
    if (tw_player_mouse_pressed(reader->machine, TW_MOUSE_LEFT) &&
        (is_touched ? has_finger : capture(reader, TW_UI_NONE, devices->pointer.pressed_at)))
        tw_input_take_control(tw_thread_input, reader->machine, TW_MOUSE_LEFT);
    for (tw_control other = TW_MOUSE_MIDDLE; other <= TW_MOUSE_RIGHT; other++)
        if (tw_player_mouse_pressed(reader->machine, other) &&
            spot_at(reader, devices->pointer.pressed_at, true) != TW_UI_NONE)
            tw_input_take_control(tw_thread_input, reader->machine, other);

    tw_touch_state mouse = {.position = devices->pointer.position,
                            .held = tw_ui_is_down(reader, TW_MOUSE_LEFT)};
    for (tw_ui_grip *grip = reader->here->grips; grip < reader->here->grips + TW_UI_MAX_GRIPS;
         grip++)
        if (grip->hold != TW_HOLD_NONE)
            update_grip(reader, grip,
                        grip->finger == TW_UI_NONE ? mouse : devices->touches[grip->finger]);
}

float tw_ui_notch_distance(void) {
    return LINES_A_NOTCH * tw_current_theme()->text_size;
}

bool tw_ui_read_pointer(tw_ui_reader *reader, bool has_pointer) {
    if (tw_ui_spots_count(reader->view->spots) == 0 && !is_in_modal(reader))
        return false;
    tw_pointer_state *pointer = &tw_ui_devices(reader)->pointer;
    bool has_moved = pointer->motion.x != 0 || pointer->motion.y != 0;
    reader->here->is_pointing |= has_moved;
    read_presses(reader);

    has_pointer &= pointer->is_known;
    int under = has_pointer ? spot_at(reader, pointer->position, true) : TW_UI_NONE;
    reader->here->hovered = has_pointer && reader->here->is_pointing
                                ? spot_at(reader, pointer->position, false)
                                : TW_UI_NONE;
    if (under == TW_UI_NONE)
        return false;
    tw_ui_spot *spots = tw_ui_spots_data(reader->view->spots);
    // One highlight is clearer than two, so the focus follows a mouse that moves.
    if (has_moved && reader->here->is_pointing && reader->here->engaged == TW_UI_NONE &&
        !tw_ui_is_down(reader, TW_MOUSE_LEFT) &&
        tw_ui_may_focus(reader->shared, under, reader->machine))
        reader->view->focus[reader->machine] = under;
    // The wheel turns the innermost list that can still move.
    if (pointer->wheel.x != 0 || pointer->wheel.y != 0) {
        float distance = pointer->wheel.y * tw_ui_notch_distance();
        int list = list_of(reader, under);
        while (list != TW_UI_NONE && !tw_ui_scroll_by(&spots[list], distance))
            list = list_of(reader, spots[list].list);
        pointer->wheel = tw_xy(0, 0);
    }
    return true;
}
