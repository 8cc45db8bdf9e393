// Drawing the stored views and their tooltips, over all else in screen space.
#include "base/context.h"
#include "sim/ui/brush.h"
#include <tickwork/time.h>

#define LAYER (1 << 30)
#define DISABLED_OPACITY 0.4f
#define TOOLTIP_WIDTH 12.0f ///< In lines of text.

static tw_ui_brush brush_for(const tw_ui_view *view, const tw_ui_node *node, float t) {
    tw_ui_brush b = {
        .theme = tw_current_theme(),
        .view = view,
        .node = node,
        .text = tw_ui_text_data(view->looks.text),
        .rect = node->rect,
        .opacity = node->is_disabled && !tw_ui_is_container(node->kind) ? DISABLED_OPACITY : 1};
    b.accent = b.theme->accent;
    b.rect.y += node->drift * (1 - t);
    if (node->spot == TW_UI_NONE)
        return b;
    b.spot = tw_ui_spots_at(view->spots, node->spot);
    b.track = b.spot->track;
    b.track.y += node->drift * (1 - t);
    tw_ui_glow from = b.spot->last_glow, to = b.spot->glow;
    b.glow = (tw_ui_glow){tw_lerp(from.hover, to.hover, t), tw_lerp(from.focus, to.focus, t),
                          tw_lerp(from.press, to.press, t), tw_lerp(from.value, to.value, t)};
    b.is_engaged = view->engaged == node->spot;
    for (int player = TW_MAX_PLAYERS - 1; player >= 0; player--)
        if (view->focus[player] == node->spot)
            b.accent = tw_ui_player_color(b.theme, player);
    return b;
}

/// For the pointer it is by its widget. For a focus it is at the screen's foot, or else its head,
/// where it hides none of the places that the focus might go next.
static tw_rect place_tooltip(const tw_ui_brush *b, tw_rect room, tw_vec2 size) {
    float gap = b->theme->gap, foot = room.y + room.height - size.y;
    float below = b->rect.y + b->rect.height + gap,
          above = tw_max(b->rect.y - gap - size.y, room.y);
    tw_rect about = b->view->is_pointing ? b->rect : room;
    float x = tw_floor(about.x + (about.width - size.x) / 2);
    float y =
        b->view->is_pointing ? (below <= foot ? below : above) : (below <= foot ? foot : room.y);
    return tw_xywh(tw_max(tw_min(x, room.x + room.width - size.x), room.x), y, size.x, size.y);
}

static void draw_tooltip(tw_ui_brush b) {
    const tw_theme *theme = b.theme;
    float seconds = (float)b.view->looks.tip_steps * tw_time()->delta - theme->tooltip_seconds;
    if (seconds < 0)
        return;
    b.opacity = theme->fade_seconds > 0 ? tw_min(seconds / theme->fade_seconds, 1) : 1;
    const tw_ui_node *screen = tw_ui_nodes_data(b.view->looks.nodes);
    tw_vec2 padding = {theme->padding / 2, theme->padding / 4};
    tw_text_style style = tw_ui_text_style(screen);
    style.color = tw_fade(theme->text, b.opacity);
    style.wrap_width = screen->rect.width - 4 * padding.x;
    if (b.view->is_pointing)
        style.wrap_width = tw_min(style.wrap_width, TOOLTIP_WIDTH * style.size);
    const char *text = b.text + b.node->tooltip;
    tw_vec2 size = tw_vec2_add_scaled(tw_measure_markup(&style, text), padding, 2);

    tw_rect rect = place_tooltip(&b, tw_ui_inset(screen->rect, padding.y, padding.y), size);
    tw_ui_draw_shadow(&b, rect, theme->radius, 1);
    tw_ui_fill(&b, rect, theme->radius, theme->well);
    tw_ui_stroke(&b, rect, theme->radius, theme->faint_text);
    tw_draw_markup(tw_xy(rect.x + padding.x, rect.y + padding.y), &style, text);
}

static void draw_view(const tw_ui_view *view, float t) {
    const tw_ui_node *tipped = NULL;
    TW_EACH_IN(tw_ui_nodes, node, view->looks.nodes) {
        tw_ui_brush b = brush_for(view, node, t);
        if (node->is_clipped && !tw_rects_overlap(b.rect, node->clip))
            continue;
        tw_ui_set_clip(node);
        tw_ui_draw_widget(&b);
        if (node->tooltip && node->spot == view->looks.tip_spot)
            tipped = node;
    }
    tw_pen_unclip();
    if (tipped)
        draw_tooltip(brush_for(view, tipped, t));
}

void tw_ui_draw(const tw_world *world) {
    const tw_interface *shown = tw_single(world, tw_interface);
    tw_pen_space(TW_SCREEN);
    tw_pen_layer(LAYER);
    for (int layer = 0; shown && layer < TW_UI_LAYER_COUNT; layer++) {
        const tw_ui_view *view = &shown->layers[layer];
        // Views go on while their world is paused, but not once it is leaving.
        bool is_live = view->looks.step == tw_time()->step;
        draw_view(view, is_live ? tw_context_current()->step_interpolation : 1);
    }
}
