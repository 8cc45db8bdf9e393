// Drawing one widget: its background, its contents and its focus.
#include "sim/ui/brush.h"
#include <tickwork/assets.h>
#include <tickwork/time.h>

static tw_color color_or(tw_color color, tw_color usual) {
    return tw_ui_is_auto(color.a) ? usual : color;
}

static float radius_or(const tw_ui_brush *b, float usual) {
    return tw_ui_is_auto(b->node->radius) ? usual : b->node->radius;
}

tw_rect tw_ui_inset(tw_rect rect, float x, float y) {
    return tw_xywh(rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y);
}

tw_color tw_ui_player_color(const tw_theme *theme, int player) {
    return player == 0 ? theme->accent : theme->other_players[player - 1];
}

void tw_ui_fill(const tw_ui_brush *b, tw_rect rect, float radius, tw_color color) {
    if (color.a > 0)
        tw_draw_rounded_rect(rect, radius, tw_fade(color, b->opacity));
}

void tw_ui_stroke(const tw_ui_brush *b, tw_rect rect, float radius, tw_color color) {
    if (color.a > 0)
        tw_draw_rounded_rect_outline(rect, radius, b->theme->line, tw_fade(color, b->opacity));
}

void tw_ui_set_clip(const tw_ui_node *node) {
    if (node->is_clipped)
        tw_pen_clip(node->clip);
    else
        tw_pen_unclip();
}

// ---- Backgrounds -------------------------------------------------------------------------------

static void draw_region(tw_image_id image, tw_rect region, tw_rect to, tw_color tint) {
    if (image.hash && region.width > 0 && region.height > 0 && to.width > 0 && to.height > 0)
        tw_draw_sprite(
            &(tw_sprite){
                .image = image, .region = region, .size = {to.width, to.height}, .tint = tint},
            TW_MAKE(tw_transform, .position = {to.x, to.y}));
}

static tw_rect ninth(tw_rect rect, float border, int column, int row) {
    float x = tw_min(border, rect.width / 2), y = tw_min(border, rect.height / 2);
    const float xs[] = {0, x, rect.width - x, rect.width},
                ys[] = {0, y, rect.height - y, rect.height};
    return tw_xywh(rect.x + xs[column], rect.y + ys[row], xs[column + 1] - xs[column],
                   ys[row + 1] - ys[row]);
}

static void draw_frame(tw_nine_slice frame, tw_rect rect, tw_color tint) {
    if (!(frame.region.width > 0 && frame.region.height > 0)) {
        tw_vec2 size = tw_image_size(frame.image);
        frame.region = tw_xywh(0, 0, size.x, size.y);
    }
    float border = frame.border > 0 ? frame.border : 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            draw_region(frame.image, ninth(frame.region, border, column, row),
                        ninth(rect, border, column, row), tint);
}

void tw_ui_draw_shadow(const tw_ui_brush *b, tw_rect rect, float radius, float strength) {
    rect.y += 1.5f;
    for (int ring = 1; ring <= 4; ring++) {
        float spread = 0.75f * (float)ring;
        tw_ui_fill(b, tw_ui_inset(rect, -spread, -spread), radius + spread,
                   tw_rgba(0, 0, 0, 0.07f * strength));
    }
}

/// A colour as hover, focus and a press change it.
static tw_color lit(const tw_ui_brush *b, tw_color color) {
    float part = 0.24f * b->glow.focus + 0.1f * b->glow.hover + 0.3f * b->glow.press;
    return color.a > 0 ? tw_color_lerp(color, b->accent, part) : tw_fade(b->accent, part * 0.7f);
}

static void draw_background(const tw_ui_brush *b) {
    const tw_ui_node *node = b->node;
    bool is_panel = node->kind == TW_WIDGET_PANEL, is_button = node->kind == TW_WIDGET_BUTTON;
    bool is_control = tw_ui_is_control(node->kind);
    if (node->frame.image.hash) {
        tw_color tint = color_or(node->fill, TW_WHITE);
        draw_frame(node->frame, b->rect, tw_fade(is_control ? lit(b, tint) : tint, b->opacity));
        return;
    }
    float radius = radius_or(b, is_panel     ? 2 * b->theme->radius
                                : is_control ? b->theme->radius
                                             : 0);
    tw_color color = color_or(node->fill, is_panel    ? b->theme->panel
                                          : is_button ? b->theme->control
                                                      : TW_TRANSPARENT);
    if (is_panel && tw_ui_is_auto(node->fill.a))
        tw_ui_draw_shadow(b, b->rect, radius, color.a);
    tw_ui_fill(b, b->rect, radius, is_control ? lit(b, color) : color);
    tw_ui_stroke(
        b, b->rect, radius,
        color_or(node->outline, is_panel || is_button ? b->theme->outline : TW_TRANSPARENT));
}

/// A ring for each player, one inside another.
static void draw_focus(const tw_ui_brush *b) {
    unsigned players = tw_ui_focused_by(b->view, b->node->spot);
    float radius = radius_or(b, b->theme->radius), depth = 0;
    if (!players)
        tw_ui_stroke(b, b->rect, radius, tw_fade(b->accent, b->glow.focus));
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (players >> player & 1) {
            tw_ui_stroke(b, tw_ui_inset(b->rect, depth, depth), tw_max(radius - depth, 0),
                         tw_fade(tw_ui_player_color(b->theme, player), b->glow.focus));
            depth += b->theme->line;
        }
    }
}

// ---- Contents ----------------------------------------------------------------------------------

static tw_text_style style_of(const tw_ui_brush *b, tw_color color) {
    tw_text_style style = tw_ui_text_style(b->node);
    style.color = tw_fade(color, b->opacity);
    return style;
}

static void draw_label(const tw_ui_brush *b) {
    const tw_ui_node *node = b->node;
    tw_rect room = tw_ui_inset(b->rect, tw_ui_side_padding(node), node->padding);
    float across =
        node->kind > TW_WIDGET_BUTTON
            ? 0
            : tw_ui_anchor_part(node->align, 0, node->kind == TW_WIDGET_BUTTON ? 0.5f : 0);
    float down = tw_ui_anchor_part(node->align, 1, 0.5f);
    tw_text_style style = style_of(b, color_or(node->color, b->theme->text));
    style.align = across == 0 ? TW_ALIGN_LEFT : across == 1 ? TW_ALIGN_RIGHT : TW_ALIGN_CENTER;
    tw_vec2 at = {room.x + room.width * across,
                  room.y + tw_floor((room.height - node->text_height) * down)};
    if (node->is_plain)
        tw_draw_styled_text(at, &style, b->text + node->text);
    else
        tw_draw_markup(at, &style, b->text + node->text);
}

static void draw_bar(const tw_ui_brush *b, tw_rect rect, float part, tw_color well,
                     tw_color color) {
    float radius = radius_or(b, tw_min(b->theme->radius, rect.height / 2));
    tw_ui_fill(b, rect, radius, well);
    tw_ui_stroke(b, rect, radius, color_or(b->node->outline, b->theme->outline));
    // Cut and not shrunk, so that a sliver keeps the shape of the bar's end.
    tw_rect filled = tw_xywh(rect.x, rect.y, rect.width * part, rect.height);
    bool is_sliver = filled.width < 2 * radius;
    if (is_sliver)
        tw_pen_clip(tw_ui_overlap(filled, b->node->clip));
    if (part > 0)
        tw_ui_fill(b, is_sliver ? rect : filled, radius, color);
    tw_ui_set_clip(b->node);
}

static void draw_knob(const tw_ui_brush *b, float x, float radius, tw_color color) {
    float y = b->track.y + b->track.height / 2;
    tw_draw_circle(tw_xy(x, y + 0.5f), radius + 0.25f, tw_rgba(0, 0, 0, 0.35f * b->opacity));
    tw_draw_circle(tw_xy(x, y), radius, tw_fade(color, b->opacity));
}

static void draw_toggle(const tw_ui_brush *b) {
    tw_rect pill = tw_ui_inset(b->track, 0, b->track.height / 12);
    float radius = pill.height / 2, t = b->glow.value, on = t * t * (3 - 2 * t);
    tw_ui_fill(b, pill, radius, tw_color_lerp(b->theme->well, b->theme->accent, on));
    tw_ui_stroke(b, pill, radius, b->theme->outline);
    draw_knob(b, tw_lerp(pill.x + radius, pill.x + pill.width - radius, on), radius * 0.7f,
              tw_color_lerp(b->theme->faint_text, b->theme->text, on));
}

static void draw_slider(const tw_ui_brush *b) {
    tw_rect travel = tw_ui_travel(b->track), bar = tw_ui_inset(b->track, 0, b->track.height / 3);
    float x = travel.x + travel.width * b->glow.value;
    draw_bar(b, bar, (x - bar.x) / bar.width, b->theme->well, b->theme->accent);
    draw_knob(b, x, b->track.height * (0.3f + 0.05f * b->glow.focus), b->theme->text);
}

static void draw_well(const tw_ui_brush *b, tw_color color) {
    float radius = radius_or(b, b->theme->radius) * 0.66f;
    tw_ui_fill(b, b->track, radius, color);
    tw_ui_stroke(b, b->track, radius, b->is_engaged ? b->accent : b->theme->outline);
    tw_pen_clip(tw_ui_overlap(tw_ui_inset(b->track, 1, -b->node->padding), b->node->clip));
}

static void draw_text_field(const tw_ui_brush *b) {
    const char *text = b->text + b->node->detail;
    tw_text_style style = style_of(b, *text ? b->theme->text : tw_fade(b->theme->faint_text, 0.7f));
    int caret = b->is_engaged ? b->view->caret : 0;
    tw_vec2 at = {tw_ui_field_x(b->track, &style, text, caret), b->track.y};
    draw_well(b, b->theme->well);
    tw_draw_styled_text(at, &style, *text ? text : b->text + b->node->hint);
    if (b->is_engaged && b->view->engaged_steps % tw_steps(1) < tw_steps(0.6)) {
        at.x += tw_caret_position(&style, text, caret).x;
        tw_ui_fill(b,
                   tw_xywh(at.x - 0.75f, at.y + style.size / 8, b->theme->line, style.size * 0.75f),
                   0, b->accent);
    }
    tw_ui_set_clip(b->node);
}

static void draw_binding(const tw_ui_brush *b) {
    const char *name = b->text + b->node->detail;
    tw_text_style style =
        style_of(b, *name || b->is_engaged ? b->theme->text : b->theme->faint_text);
    style.align = TW_ALIGN_CENTER;
    draw_well(b, b->is_engaged ? b->theme->well : b->theme->control);
    if (b->is_engaged) {
        tw_rect left = b->track;
        left.width *= 1 - (float)b->view->engaged_steps / (float)tw_steps(TW_UI_BINDING_SECONDS);
        tw_ui_fill(b, left, radius_or(b, b->theme->radius) * 0.66f, tw_fade(b->accent, 0.3f));
        name = b->node->value > 0 ? "Press a button" : "Press a key";
    }
    // A long name is made smaller, as half of one would not tell it from the others.
    float room = b->track.width - tw_ui_gutter(), width = tw_measure_text(&style, name).x;
    style.size *= width > room ? room / width : 1;
    tw_draw_styled_text(
        tw_xy(b->track.x + b->track.width / 2, b->track.y + (b->track.height - style.size) / 2),
        &style, *name ? name : "-");
    tw_ui_set_clip(b->node);
}

static void draw_scroll_bar(const tw_ui_brush *b) {
    if (b->spot->scroll_range == 0)
        return;
    tw_rect thumb = tw_ui_thumb(b->spot);
    thumb.y += b->rect.y - b->spot->rect.y;
    float radius = thumb.width / 2;
    tw_ui_fill(b, tw_xywh(thumb.x, b->rect.y, thumb.width, b->rect.height), radius,
               tw_fade(b->theme->outline, 0.6f));
    tw_ui_fill(
        b, thumb, radius,
        tw_color_lerp(b->theme->faint_text, b->accent, tw_max(b->glow.focus, b->glow.press)));
}

static void draw_shape(const tw_ui_brush *b) {
    bool is_rule = tw_min(b->rect.width, b->rect.height) <= 1;
    tw_ui_fill(b, b->rect, radius_or(b, 0),
               color_or(b->node->color,
                        color_or(b->node->fill, is_rule ? b->theme->outline : b->theme->accent)));
    tw_ui_stroke(b, b->rect, radius_or(b, 0), color_or(b->node->outline, TW_TRANSPARENT));
}

void tw_ui_draw_widget(const tw_ui_brush *b) {
    const tw_ui_node *node = b->node;
    if (node->kind != TW_WIDGET_SHAPE && node->kind != TW_WIDGET_PROGRESS_BAR)
        draw_background(b);
    if (node->text)
        draw_label(b);
    switch (node->kind) {
    case TW_WIDGET_SCROLL: draw_scroll_bar(b); break;
    case TW_WIDGET_IMAGE:
        draw_region(node->image, node->region, b->rect,
                    tw_fade(color_or(node->color, TW_WHITE), b->opacity));
        break;
    case TW_WIDGET_SHAPE: draw_shape(b); break;
    case TW_WIDGET_PROGRESS_BAR:
        draw_bar(b, b->rect, node->value, color_or(node->fill, b->theme->well),
                 color_or(node->color, b->theme->accent));
        break;
    case TW_WIDGET_TOGGLE: draw_toggle(b); break;
    case TW_WIDGET_SLIDER: draw_slider(b); break;
    case TW_WIDGET_TEXT_FIELD: draw_text_field(b); break;
    case TW_WIDGET_BINDING: draw_binding(b); break;
    default: break;
    }
    if (tw_ui_is_control(node->kind))
        draw_focus(b);
}
