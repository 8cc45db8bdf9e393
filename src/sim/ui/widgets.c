// The widgets, but for the text field: each adds its node and answers what was done to it.
#include "base/context.h"
#include "sim/ui/run.h"
#include <math.h>
#include <tickwork/assets.h>

enum {
    NUDGES_ACROSS = 20
};

/// A NaN gives `low`. libm's fmin and fmax differ between platforms on zeros.
static double within(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

/// From 0 to 1, even for a NaN or an empty range.
static float part_of(double value, double min, double max) {
    double part = max != min ? (value - min) / (max - min) : 0;
    return (float)within(part, 0, 1);
}

// ---- Things to see -----------------------------------------------------------------------------

void tw_label_with(const char *text, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running("tw_label");
    if (run)
        tw_ui_add(run, TW_WIDGET_LABEL, text, tw_ui_options(options));
}

void tw_image_box_with(tw_image_id image, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running("tw_image_box");
    if (!run)
        return;
    options = tw_ui_options(options);
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_IMAGE, NULL, options);
    node->image = image;
    node->region = options->region;
    if (!(node->region.width > 0 && node->region.height > 0)) {
        tw_vec2 size = tw_image_size(image);
        node->region = tw_xywh(0, 0, size.x, size.y);
    }
}

void tw_shape_box_with(const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running("tw_shape_box");
    if (run)
        tw_ui_add(run, TW_WIDGET_SHAPE, NULL, tw_ui_options(options));
}

void tw_spacer_with(const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running("tw_spacer");
    if (!run)
        return;
    tw_ui_add(run, TW_WIDGET_SPACER, NULL, tw_ui_options(options));
    tw_ui_box *box = &run->boxes[run->count - 1];
    if (box->grow == 0 && tw_ui_is_auto(box->size[0]) && tw_ui_is_auto(box->size[1]))
        box->grow = 1;
}

void tw_progress_bar_with(float value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running("tw_progress_bar");
    options = tw_ui_options(options);
    if (run)
        tw_ui_add(run, TW_WIDGET_PROGRESS_BAR, NULL, options)->value =
            part_of(value, options->min, options->max);
}

// ---- Things to use -----------------------------------------------------------------------------

const tw_ui_use *tw_ui_next_use(tw_ui_run *run) {
    const tw_ui_spot *spot = &run->spots[run->last_control];
    for (int i = 0; run->uses && spot->is_usable && i < run->uses->count; i++) {
        tw_ui_use *use = &run->uses->items[i];
        if (use->key == spot->key && !use->is_answered) {
            use->is_answered = true;
            run->last_player = use->player;
            return use;
        }
    }
    return NULL;
}

tw_ui_run *tw_ui_running_with(const char *widget, const char *label, const void *value) {
    tw_ui_run *run = tw_ui_running(widget);
    if (run && !value)
        tw_mistake("ui", "%s \"%s\" was given NULL for its value", widget, label ? label : "");
    return value ? run : NULL;
}

static bool is_pressed(tw_ui_run *run) {
    bool is_pressed = false;
    for (const tw_ui_use *use; (use = tw_ui_next_use(run));)
        is_pressed |= use->kind == TW_USE_PRESS;
    return is_pressed;
}

bool tw_button_with(const char *label, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running("tw_button");
    if (!run)
        return false;
    tw_ui_add(run, TW_WIDGET_BUTTON, label, tw_ui_options(options));
    return is_pressed(run);
}

bool tw_toggle_with(const char *label, bool *value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running_with("tw_toggle", label, value);
    if (!run)
        return false;
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_TOGGLE, label, tw_ui_options(options));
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
    return within(snapped, min, max);
}

static double slide(tw_ui_run *run, const char *label, double value, bool is_whole,
                    const tw_widget_options *options) {
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_SLIDER, label, options);
    double min = options->min, max = options->max, step = options->step > 0 ? options->step : 0;
    if (!(min <= max) || !isfinite(max - min)) {
        tw_mistake("ui", "the slider \"%s\" needs a finite .min that is not above its .max",
                   run->text + node->text);
        return value;
    }
    double nudge = step > 0 ? step : (max - min) / NUDGES_ACROSS;
    if (is_whole)
        nudge = within(round(nudge), 1, INT32_MAX);

    for (const tw_ui_use *use; (use = tw_ui_next_use(run));) {
        tw_rect travel = tw_ui_travel(tw_ui_spots_at(run->view->spots, use->spot)->track);
        double part = part_of(use->amount, travel.x, travel.x + travel.width);
        if (use->kind == TW_USE_POINT)
            value = snap(min + part * (max - min), min, max, step);
        else if (use->kind == TW_USE_NUDGE)
            value = snap(value + use->amount * nudge, min, max, is_whole ? step : nudge);
    }
    node->value = part_of(value, min, max);
    return value;
}

bool tw_slider_with(const char *label, float *value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running_with("tw_slider", label, value);
    if (!run)
        return false;
    float next = (float)slide(run, label, *value, false, tw_ui_options(options));
    bool is_changed = run->last_player != TW_UI_NONE && next != *value && !isnan(next);
    if (is_changed)
        *value = next;
    return is_changed;
}

bool tw_int_slider_with(const char *label, int *value, const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running_with("tw_slider", label, value);
    if (!run)
        return false;
    double slid = round(slide(run, label, *value, true, tw_ui_options(options)));
    int next = (int)within(slid, INT32_MIN, INT32_MAX);
    bool is_changed = next != *value;
    if (is_changed)
        *value = next;
    return is_changed;
}

bool tw_binding_button_with(const char *label, const char *action, int slot,
                            const tw_widget_options *options) {
    tw_ui_run *run = tw_ui_running_with("tw_binding_button", label, action);
    if (!run)
        return false;
    tw_ui_node *node = tw_ui_add(run, TW_WIDGET_BINDING, label, tw_ui_options(options));
    tw_ui_spot *spot = &run->spots[node->spot];
    int player = spot->player == TW_ANY_PLAYER ? 0 : spot->player;
    // Its own `player` keeps nobody out, and nor does an absent one's container, or a player with
    // no keys yet could be given none.
    int keeper = run->boxes[run->open].player;
    bool is_kept = keeper >= 0 && keeper < TW_MAX_PLAYERS && tw_player(keeper).is_present;
    spot->player = is_kept ? keeper : TW_ANY_PLAYER;
    node->detail = tw_ui_add_text(run, tw_control_name(tw_binding(player, action, slot)));
    node->value = slot >= TW_BINDING_PAD;

    bool is_bound = false;
    for (const tw_ui_use *use; (use = tw_ui_next_use(run));) {
        if (use->kind == TW_USE_BIND &&
            tw_is_pad_control(use->control) == (slot >= TW_BINDING_PAD)) {
            tw_rebind(player, action, slot, use->control);
            is_bound = true;
        }
    }
    return is_bound;
}

tw_widget_state tw_last_widget(void) {
    tw_ui_run *run = tw_ui_running(__func__);
    if (!run || run->last_control == TW_UI_NONE)
        return (tw_widget_state){.player = TW_UI_NONE};
    tw_widget_state state = {.player = run->last_player, .was_submitted = run->was_submitted};
    int shown = tw_ui_shown_spot(run, run->last_control);
    if (shown != TW_UI_NONE) {
        state.has_focus = tw_ui_focused_by(run->view, shown) != 0;
        state.is_hovered = run->view->hovered == shown;
        state.is_held = tw_ui_is_held(run->view, shown);
    }
    return state;
}
