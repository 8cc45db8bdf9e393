// Describes a view's stored state to the engine, and holds the widget geometry that layout, input
// and drawing must agree on.
#include "sim/ui/view.h"
#include "base/context.h"
#include "sim/reflect/engine_types.h"
#include <string.h>

_Thread_local const tw_theme *tw_thread_theme;

TW_ENUM(tw_widget_kind, TW_WIDGET_SCREEN, TW_WIDGET_ROW, TW_WIDGET_COLUMN, TW_WIDGET_PANEL,
        TW_WIDGET_CELLS, TW_WIDGET_OVERLAY, TW_WIDGET_SCROLL, TW_WIDGET_LABEL, TW_WIDGET_IMAGE,
        TW_WIDGET_SHAPE, TW_WIDGET_SPACER, TW_WIDGET_PROGRESS_BAR, TW_WIDGET_BUTTON,
        TW_WIDGET_TOGGLE, TW_WIDGET_SLIDER, TW_WIDGET_TEXT_FIELD, TW_WIDGET_BINDING);
TW_ENUM(tw_anchor, TW_ANCHOR_DEFAULT, TW_TOP_LEFT, TW_TOP, TW_TOP_RIGHT, TW_LEFT, TW_CENTER,
        TW_RIGHT, TW_BOTTOM_LEFT, TW_BOTTOM, TW_BOTTOM_RIGHT, TW_FILL);
TW_ENUM(tw_ui_hold, TW_HOLD_NONE, TW_HOLD_WIDGET, TW_HOLD_TRACK, TW_HOLD_LIST, TW_HOLD_SCROLL_BAR);
TW_STRUCT(tw_nine_slice, image, region, border);
TW_UI_COSMETIC_STRUCT(tw_ui_glow, hover, focus, press, value);
TW_ENGINE_STRUCT(tw_ui_spot, key, name, place, (tw_widget_kind, kind), rect, clip, track, list,
                 player, is_usable, is_focusable, is_first_focus, parked, scroll, last_scroll,
                 scroll_goal, scroll_range, (tw_ui_glow, glow), (tw_ui_glow, last_glow));
TW_ENGINE_STRUCT(tw_ui_node, (tw_widget_kind, kind), spot, rect, clip, drift, text, detail, hint,
                 tooltip, font, text_size, text_height, wrap_width, padding, (tw_anchor, align),
                 color, fill, outline, radius, (tw_nine_slice, frame), image, region, value,
                 is_plain, is_disabled, is_clipped);
TW_UI_COSMETIC_STRUCT(tw_ui_looks, (tw_ui_nodes, nodes), (tw_ui_text, text), step, tip_spot,
                      tip_steps);
TW_ENGINE_STRUCT(tw_ui_grip, (tw_ui_hold, hold), finger, spot, last_y, speed);
TW_STRUCT(tw_ui_view, owner, (tw_ui_spots, spots), focus, hovered, (tw_ui_grip, grips), is_pointing,
          is_modal, is_covered, has_keys, engaged, engaged_player, engaged_steps, caret,
          (tw_ui_looks, looks));
TW_ENGINE_COMPONENT(tw_interface, (tw_ui_view, layers));

/// A save may hold anything. An invalid view is emptied, and the next step declares it again.
static bool check_loaded(tw_world *world, tw_entity entity) {
    tw_ui_view *views = tw_get(world, entity, tw_interface)->layers;
    for (int i = 0; i < TW_UI_LAYER_COUNT; i++)
        if (!tw_ui_view_validate(&views[i], NULL))
            tw_ui_reset(&views[i], views[i].owner);
    return true;
}
TW_HOOKS(tw_interface, .draw = tw_ui_draw, .is_private = true, .check_loaded = check_loaded);

const tw_theme *tw_current_theme(void) {
    static const tw_theme defaults = {TW_DEFAULTS_(tw_theme)};
    if (!tw_thread_theme)
        return &defaults;
    if (tw_thread_theme->text_size > 0)
        return tw_thread_theme;
    tw_mistake("ui", "the theme has no text size; make it with TW_MAKE(tw_theme, ...)");
    return &defaults;
}

tw_rect tw_ui_overlap(tw_rect a, tw_rect b) {
    float x = tw_max(a.x, b.x), y = tw_max(a.y, b.y);
    return tw_xywh(x, y, tw_min(a.x + a.width, b.x + b.width) - x,
                   tw_min(a.y + a.height, b.y + b.height) - y);
}

float tw_ui_gutter(void) {
    return tw_round(tw_current_theme()->text_size / 3);
}

float tw_ui_side_padding(const tw_ui_node *node) {
    return tw_ui_is_control(node->kind) ? 3 * node->padding : node->padding;
}

const char *tw_ui_detail(const tw_ui_view *view, const tw_ui_node *node, int machine) {
    const char *text = tw_ui_text_data(view->looks.text);
    if (node->kind != TW_WIDGET_BINDING || !node->hint)
        return text + node->detail;
    const char *line = text + node->hint;
    for (int i = 0; i < machine && strchr(line, '\n'); i++)
        line = strchr(line, '\n') + 1;
    return tw_format("%.*s", (int)strcspn(line, "\n"), line);
}

tw_text_style tw_ui_text_style(const tw_ui_node *node) {
    return TW_MAKE(tw_text_style, .font = node->font, .size = node->text_size,
                   .wrap_width = node->wrap_width);
}

float tw_ui_field_x(tw_rect well, const tw_text_style *style, const char *text, int caret) {
    float room = well.width - 2 * tw_ui_gutter();
    return well.x + tw_ui_gutter() - tw_max(tw_caret_position(style, text, caret).x - room, 0);
}

tw_rect tw_ui_travel(tw_rect track) {
    float knob = track.height / 3;
    return tw_xywh(track.x + knob, track.y, tw_max(track.width - 2 * knob, 1), track.height);
}

tw_rect tw_ui_thumb(const tw_ui_spot *list) {
    tw_rect rect = list->rect;
    float width = tw_ui_gutter() / 2;
    float height = rect.height * rect.height / (rect.height + list->scroll_range);
    height = tw_min(tw_max(height, 4 * width), rect.height);
    float fraction = list->scroll_range > 0 ? list->scroll / list->scroll_range : 0;
    return tw_xywh(rect.x + rect.width - width, rect.y + (rect.height - height) * fraction, width,
                   height);
}
