// What drawing a view and drawing one of its widgets share.
#pragma once

#include "sim/ui/view.h"

/// One node, as it is at the moment being drawn.
typedef struct tw_ui_brush {
    const tw_theme *theme;
    const tw_ui_view *view;
    const tw_ui_node *node;
    const tw_ui_spot *spot; ///< NULL if it has none.
    const char *text;       ///< The view's.
    tw_rect rect, track;
    tw_ui_glow glow;
    tw_color accent; ///< Of the first player whose focus it has.
    float opacity;
    bool is_engaged;
} tw_ui_brush;

tw_rect tw_ui_inset(tw_rect rect, float x, float y);
tw_color tw_ui_player_color(const tw_theme *theme, int player);

/// These are faded by the brush's opacity.
void tw_ui_fill(const tw_ui_brush *b, tw_rect rect, float radius, tw_color color);
void tw_ui_stroke(const tw_ui_brush *b, tw_rect rect, float radius, tw_color color);
void tw_ui_draw_shadow(const tw_ui_brush *b, tw_rect rect, float radius, float strength);

/// Gives the pen the node's clip, or none.
void tw_ui_set_clip(const tw_ui_node *node);

/// The brush's node, without its children. The pen must have the node's clip, and keeps it.
void tw_ui_draw_widget(const tw_ui_brush *b);
