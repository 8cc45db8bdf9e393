// Every widget but the text field. Each adds its node to the run, and a control then handles the
// events that were sent to it.
#include "base/context.h"
#include "sim/ui/run.h"
#include <assert.h>
#include <math.h>
#include <tickwork/assets.h>

enum {
    NUDGES_ACROSS = 20
};

/// A NaN gives `low`. libm's fmin and fmax differ between platforms on zeros.
static double clamp(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

/// From 0 to 1, even for a NaN or an empty range.
static float fraction_of(double value, double min, double max) {
    return max != min ? (float)clamp((value - min) / (max - min), 0, 1) : 0;
}

void tw_label_with(const char *text, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("tw_label");
    if (run)
        tw_ui_add(run, TW_WIDGET_LABEL, text, options);
}

void tw_image_box_with(tw_image_id image, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("tw_image_box");
    if (!run)
        return;
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_IMAGE, NULL, options);
    node->image = image;
    node->region = tw_ui_options(options)->region;
    if (!(node->region.width > 0 && node->region.height > 0)) {
        tw_vec2 size = tw_image_size(image);
        node->region = tw_xywh(0, 0, size.x, size.y);
    }
}

void tw_shape_box_with(const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("tw_shape_box");
    if (run)
        tw_ui_add(run, TW_WIDGET_SHAPE, NULL, options);
}

void tw_spacer_with(const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("tw_spacer");
    if (!run)
        return;
    tw_ui_add(run, TW_WIDGET_SPACER, NULL, options);
    tw_ui_box *box = &run->boxes[run->count - 1];
    if (box->grow == 0 && tw_ui_is_auto(box->size[0]) && tw_ui_is_auto(box->size[1]))
        box->grow = 1;
}

void tw_progress_bar_with(float value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("tw_progress_bar");
    options = tw_ui_options(options);
    if (run)
        tw_ui_add(run, TW_WIDGET_PROGRESS_BAR, NULL, options)->value =
            fraction_of(value, options->min, options->max);
}

// ---- Controls ----------------------------------------------------------------------------------

const tw_ui_event *tw_ui_next_event(tw_ui_run *run) {
    assert(run->last_control >= 0 && run->last_control == run->spot_count - 1);
    const tw_ui_spot *spot = &run->spots[run->last_control];
    for (int i = 0; run->events && spot->is_usable && i < run->events->count; i++) {
        tw_ui_event *event = &run->events->items[i];
        if (event->key == spot->key && !event->is_handled) {
            event->is_handled = true;
            run->last_player = event->player;
            tw_input_note_widget_user(tw_thread_input, event->player);
            return event;
        }
    }
    return NULL;
}

tw_ui_run *tw_ui_current_run_with(const char *widget, const char *label, const void *value) {
    tw_ui_run *run = tw_ui_current_run(widget);
    if (run && !value)
        tw_mistake("ui", "%s \"%s\" was given NULL for its value", widget, label ? label : "");
    return value ? run : NULL;
}

static bool is_pressed(tw_ui_run *run) {
    bool is_pressed = false;
    for (const tw_ui_event *event; (event = tw_ui_next_event(run));)
        is_pressed |= event->kind == TW_UI_EVENT_PRESS;
    return is_pressed;
}

bool tw_button_with(const char *label, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run("tw_button");
    if (!run)
        return false;
    tw_ui_add(run, TW_WIDGET_BUTTON, label, options);
    return is_pressed(run);
}

bool tw_toggle_with(const char *label, bool *value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run_with("tw_toggle", label, value);
    if (!run)
        return false;
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_TOGGLE, label, options);
    bool is_changed = is_pressed(run);
    if (is_changed)
        *value = !*value;
    node->value = *value;
    return is_changed;
}

/// The nearest of the values that are whole strides from `min`, or `max` if that is nearer.
static double snap(double value, double min, double max, double stride) {
    double snapped = stride > 0 ? min + round((value - min) / stride) * stride : value;
    if (fabs(max - value) <= fabs(snapped - value))
        return max;
    return clamp(snapped, min, max);
}

static double slide(tw_ui_run *run, const char *label, double value, bool is_whole,
                    const tw_widget_options *options) {
    options = tw_ui_options(options);
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_SLIDER, label, options);
    double min = options->min, max = options->max, step = options->step > 0 ? options->step : 0;
    if (!(min <= max) || !isfinite(max - min)) {
        tw_mistake("ui", "the slider \"%s\" needs a finite .min that is not above its .max",
                   run->text + node->text);
        return value;
    }
    double nudge = step > 0 ? step : (max - min) / NUDGES_ACROSS;
    if (is_whole)
        nudge = clamp(round(nudge), 1, INT32_MAX);

    for (const tw_ui_event *event; (event = tw_ui_next_event(run));) {
        tw_rect travel = tw_ui_travel(tw_ui_spots_at(run->view->spots, event->spot)->track);
        double fraction = fraction_of(event->amount, travel.x, travel.x + travel.width);
        if (event->kind == TW_UI_EVENT_POINT)
            value = snap(min + fraction * (max - min), min, max, step);
        else if (event->kind == TW_UI_EVENT_NUDGE)
            value = snap(value + event->amount * nudge, min, max, is_whole ? step : nudge);
    }
    node->value = fraction_of(value, min, max);
    return value;
}

bool tw_slider_with(const char *label, float *value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run_with("tw_slider", label, value);
    if (!run)
        return false;
    float next = (float)slide(run, label, *value, false, options);
    bool is_changed = run->last_player != TW_UI_NONE && next != *value && !isnan(next);
    if (is_changed)
        *value = next;
    return is_changed;
}

bool tw_int_slider_with(const char *label, int *value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run_with("tw_slider", label, value);
    if (!run)
        return false;
    double slid = round(slide(run, label, *value, true, options));
    int next = (int)clamp(slid, INT32_MIN, INT32_MAX);
    bool is_changed = next != *value;
    if (is_changed)
        *value = next;
    return is_changed;
}

/// The name of what each seat has bound, a line for each.
static const char *names_of_bindings(const char *action, int slot) {
    const char *names = "";
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        names = tw_format("%s%s\n", names, tw_control_name(tw_binding(seat, action, slot)));
    return names;
}

bool tw_binding_button_with(const char *label, const char *action, int slot,
                            const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_current_run_with("tw_binding_button", label, action);
    if (!run)
        return false;
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_BINDING, label, options);
    tw_ui_spot *spot = &run->spots[node->spot];
    int player = spot->player == TW_ANY_PLAYER ? 0 : spot->player;
    // Bindings belong to a machine, so in a match nobody can change another's.
    bool is_for_each_machine = run->shared->is_online && spot->player == TW_ANY_PLAYER;
    if (is_for_each_machine)
        node->hint = tw_ui_add_text(run, names_of_bindings(action, slot));
    else if (run->shared->is_online)
        run->boxes[run->count - 1].barred =
            ~tw_ui_players_at(run->shared, tw_ui_machine_of(run->shared, player));
    // Only the container of a player who is present restricts who may use it. Otherwise a player
    // with no keys yet could never be given any.
    int keeper = run->boxes[run->open].player;
    bool is_kept = keeper >= 0 && keeper < TW_MAX_PLAYERS && tw_player(keeper).is_present;
    spot->player = is_kept ? keeper : TW_ANY_PLAYER;
    node->detail = tw_ui_add_text(run, tw_control_name(tw_binding(player, action, slot)));
    node->value = slot >= TW_BINDING_PAD;

    bool is_bound = false;
    for (const tw_ui_event *event; (event = tw_ui_next_event(run));) {
        if (event->kind == TW_UI_EVENT_BIND &&
            tw_is_pad_control(event->control) == (slot >= TW_BINDING_PAD)) {
            tw_rebind(is_for_each_machine ? event->machine : player, action, slot, event->control);
            is_bound = true;
        }
    }
    return is_bound;
}

tw_widget_state tw_last_widget(void) {
    tw_ui_run *run = tw_ui_current_run(__func__);
    if (!run || run->last_control == TW_UI_NONE)
        return (tw_widget_state){.player = TW_UI_NONE};
    tw_widget_state state = {.player = run->last_player, .was_submitted = run->was_submitted};
    int shown = tw_ui_shown_spot(run, run->last_control);
    if (shown != TW_UI_NONE) {
        state.has_focus = tw_ui_focused_by(run->shared, shown) != 0;
        state.is_hovered = tw_ui_hovered_by(run->shared, shown) != 0;
        state.is_held = tw_ui_held_by(run->shared, shown) != 0;
    }
    return state;
}
