// Draws the stored views, over all else in screen space: each widget's background, contents and
// focus ring, and then the tooltip. It changes no state. Every player's focus and caret show, but
// only this machine's hover and tooltip, and no widget that is owned at another.
#include "base/context.h"
#include "sim/ui/sharing.h"
#include <tickwork/assets.h>
#include <tickwork/time.h>

#define LAYER (1 << 30)
#define DISABLED_OPACITY 0.4f
#define TOOLTIP_WIDTH 12.0f ///< In lines of text.

/// All that drawing one node needs, interpolated between the last two steps.
typedef struct painter {
    const tw_theme *theme;
    const tw_ui_shared_view *shared;
    const tw_ui_node *node;
    int machine;               ///< The one that draws; or `TW_NO_SEAT`.
    const tw_ui_machine *here; ///< What that is doing.
    const tw_ui_spot *spot;    ///< NULL if the node has none.
    const char *text;          ///< All of the view's text.
    tw_rect rect, track;
    tw_ui_glow glow;
    tw_color accent; ///< Of the first player whose focus it has; if possible, one who is here.
    float opacity;
    const tw_ui_machine *engager; ///< One that has engaged it, and this one if it has; or NULL.
} painter;

static tw_color color_or(tw_color color, tw_color fallback) {
    return tw_ui_is_auto(color.a) ? fallback : color;
}

static float radius_or(const painter *p, float fallback) {
    return tw_ui_is_auto(p->node->radius) ? fallback : p->node->radius;
}

static tw_rect inset(tw_rect rect, float x, float y) {
    return tw_xywh(rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y);
}

static tw_color player_color(const tw_theme *theme, int player) {
    return player == 0 ? theme->accent : theme->other_players[player - 1];
}

static void fill(const painter *p, tw_rect rect, float radius, tw_color color) {
    if (color.a > 0)
        tw_draw_rounded_rect(rect, radius, tw_fade(color, p->opacity));
}

static void stroke(const painter *p, tw_rect rect, float radius, tw_color color) {
    if (color.a > 0)
        tw_draw_rounded_rect_outline(rect, radius, p->theme->line, tw_fade(color, p->opacity));
}

static void set_clip(const tw_ui_node *node) {
    if (node->is_clipped)
        tw_pen_clip(node->clip);
    else
        tw_pen_unclip();
}

// ---- Backgrounds -------------------------------------------------------------------------------

static void draw_region(tw_image_id image, tw_rect region, tw_rect to, tw_color tint) {
    tw_sprite sprite = {
        .image = image, .region = region, .size = {to.width, to.height}, .tint = tint};
    if (image.hash && region.width > 0 && region.height > 0 && to.width > 0 && to.height > 0)
        tw_draw_sprite(&sprite, TW_MAKE(tw_transform, .position = {to.x, to.y}));
}

static tw_rect ninth(tw_rect rect, float border, int column, int row) {
    float x = tw_min(border, rect.width / 2), y = tw_min(border, rect.height / 2);
    const float xs[] = {0, x, rect.width - x, rect.width},
                ys[] = {0, y, rect.height - y, rect.height};
    return tw_xywh(rect.x + xs[column], rect.y + ys[row], xs[column + 1] - xs[column],
                   ys[row + 1] - ys[row]);
}

static void draw_nine_slice(tw_nine_slice frame, tw_rect rect, tw_color tint) {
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

static void draw_shadow(const painter *p, tw_rect rect, float radius, float strength) {
    rect.y += 1.5f;
    for (int ring = 1; ring <= 4; ring++) {
        float spread = 0.75f * (float)ring;
        fill(p, inset(rect, -spread, -spread), radius + spread, tw_rgba(0, 0, 0, 0.07f * strength));
    }
}

/// A colour as hover, focus and a press change it.
static tw_color highlighted(const painter *p, tw_color color) {
    float fraction = 0.24f * p->glow.focus + 0.1f * p->glow.hover + 0.3f * p->glow.press;
    return color.a > 0 ? tw_color_lerp(color, p->accent, fraction)
                       : tw_fade(p->accent, fraction * 0.7f);
}

static void draw_background(const painter *p) {
    const tw_ui_node *node = p->node;
    bool is_panel = node->kind == TW_WIDGET_PANEL, is_button = node->kind == TW_WIDGET_BUTTON;
    bool is_control = tw_ui_is_control(node->kind);
    if (node->frame.image.hash) {
        tw_color tint = color_or(node->fill, TW_WHITE);
        draw_nine_slice(node->frame, p->rect,
                        tw_fade(is_control ? highlighted(p, tint) : tint, p->opacity));
        return;
    }
    float radius = radius_or(p, is_panel     ? 2 * p->theme->radius
                                : is_control ? p->theme->radius
                                             : 0);
    tw_color color = color_or(node->fill, is_panel    ? p->theme->panel
                                          : is_button ? p->theme->control
                                                      : TW_TRANSPARENT);
    if (is_panel && tw_ui_is_auto(node->fill.a))
        draw_shadow(p, p->rect, radius, color.a);
    fill(p, p->rect, radius, is_control ? highlighted(p, color) : color);
    stroke(p, p->rect, radius,
           color_or(node->outline, is_panel || is_button ? p->theme->outline : TW_TRANSPARENT));
}

/// A ring for each player, one inside another.
static void draw_focus(const painter *p) {
    unsigned players = tw_ui_focused_by(p->shared, p->node->spot);
    float radius = radius_or(p, p->theme->radius), depth = 0;
    if (!players)
        stroke(p, p->rect, radius, tw_fade(p->accent, p->glow.focus));
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (players >> player & 1) {
            stroke(p, inset(p->rect, depth, depth), tw_max(radius - depth, 0),
                   tw_fade(player_color(p->theme, player), p->glow.focus));
            depth += p->theme->line;
        }
    }
}

// ---- Contents ----------------------------------------------------------------------------------

static tw_text_style style_of(const painter *p, tw_color color) {
    tw_text_style style = tw_ui_text_style(p->node);
    style.color = tw_fade(color, p->opacity);
    return style;
}

static void draw_label(const painter *p) {
    const tw_ui_node *node = p->node;
    tw_rect room = inset(p->rect, tw_ui_side_padding(node), node->padding);
    bool is_button = node->kind == TW_WIDGET_BUTTON, has_track = node->kind > TW_WIDGET_BUTTON;
    float across = has_track ? 0 : tw_ui_anchor_fraction(node->align, 0, is_button ? 0.5f : 0);
    float down = tw_ui_anchor_fraction(node->align, 1, 0.5f);
    tw_text_style style = style_of(p, color_or(node->color, p->theme->text));
    style.align = across == 0 ? TW_ALIGN_LEFT : across == 1 ? TW_ALIGN_RIGHT : TW_ALIGN_CENTER;
    tw_vec2 at = {room.x + room.width * across,
                  room.y + tw_floor((room.height - node->text_height) * down)};
    if (node->is_plain)
        tw_draw_styled_text(at, &style, p->text + node->text);
    else
        tw_draw_markup(at, &style, p->text + node->text);
}

static void draw_bar(const painter *p, tw_rect rect, float fraction, tw_color well,
                     tw_color color) {
    float radius = radius_or(p, tw_min(p->theme->radius, rect.height / 2));
    fill(p, rect, radius, well);
    stroke(p, rect, radius, color_or(p->node->outline, p->theme->outline));
    // Clipped and not shrunk, so that a sliver keeps the shape of the bar's end.
    tw_rect filled = tw_xywh(rect.x, rect.y, rect.width * fraction, rect.height);
    bool is_sliver = filled.width < 2 * radius;
    if (is_sliver)
        tw_pen_clip(tw_ui_overlap(filled, p->node->clip));
    if (fraction > 0)
        fill(p, is_sliver ? rect : filled, radius, color);
    set_clip(p->node);
}

static void draw_knob(const painter *p, float x, float radius, tw_color color) {
    float y = p->track.y + p->track.height / 2;
    tw_draw_circle(tw_xy(x, y + 0.5f), radius + 0.25f, tw_rgba(0, 0, 0, 0.35f * p->opacity));
    tw_draw_circle(tw_xy(x, y), radius, tw_fade(color, p->opacity));
}

static void draw_toggle(const painter *p) {
    tw_rect pill = inset(p->track, 0, p->track.height / 12);
    float radius = pill.height / 2, t = p->glow.value, on = t * t * (3 - 2 * t);
    fill(p, pill, radius, tw_color_lerp(p->theme->well, p->theme->accent, on));
    stroke(p, pill, radius, p->theme->outline);
    draw_knob(p, tw_lerp(pill.x + radius, pill.x + pill.width - radius, on), radius * 0.7f,
              tw_color_lerp(p->theme->faint_text, p->theme->text, on));
}

static void draw_slider(const painter *p) {
    tw_rect travel = tw_ui_travel(p->track), bar = inset(p->track, 0, p->track.height / 3);
    float x = travel.x + travel.width * p->glow.value;
    draw_bar(p, bar, (x - bar.x) / bar.width, p->theme->well, p->theme->accent);
    draw_knob(p, x, p->track.height * (0.3f + 0.05f * p->glow.focus), p->theme->text);
}

/// Draws the recessed box of a text field or binding, and leaves the pen clipped to it.
static void draw_well(const painter *p, tw_color color) {
    float radius = radius_or(p, p->theme->radius) * 0.66f;
    fill(p, p->track, radius, color);
    stroke(p, p->track, radius, p->engager ? p->accent : p->theme->outline);
    tw_pen_clip(tw_ui_overlap(inset(p->track, 1, -p->node->padding), p->node->clip));
}

static void draw_text_field(const painter *p) {
    const char *text = p->text + p->node->detail;
    tw_text_style style = style_of(p, *text ? p->theme->text : tw_fade(p->theme->faint_text, 0.7f));
    int caret = p->engager ? p->engager->caret : 0;
    tw_vec2 at = {tw_ui_field_x(p->track, &style, text, caret), p->track.y};
    draw_well(p, p->theme->well);
    tw_draw_styled_text(at, &style, *text ? text : p->text + p->node->hint);
    TW_UI_EACH_MACHINE(p->shared, machine) {
        const tw_ui_machine *typist = &p->shared->sharing.machines[machine];
        if (typist->engaged != p->node->spot ||
            typist->engaged_steps % tw_steps(1) >= tw_steps(0.6))
            continue;
        float x = at.x + tw_caret_position(&style, text, typist->caret).x;
        fill(p, tw_xywh(x - 0.75f, at.y + style.size / 8, p->theme->line, style.size * 0.75f), 0,
             p->shared->is_online ? player_color(p->theme, typist->engaged_player) : p->accent);
    }
    set_clip(p->node);
}

static void draw_binding(const painter *p) {
    const char *name = tw_ui_detail(p->shared->view, p->node, p->machine);
    tw_text_style style = style_of(p, *name || p->engager ? p->theme->text : p->theme->faint_text);
    style.align = TW_ALIGN_CENTER;
    draw_well(p, p->engager ? p->theme->well : p->theme->control);
    if (p->engager) {
        tw_rect left = p->track;
        left.width *= 1 - (float)p->engager->engaged_steps / (float)tw_steps(TW_UI_BINDING_SECONDS);
        fill(p, left, radius_or(p, p->theme->radius) * 0.66f, tw_fade(p->accent, 0.3f));
        name = p->node->value > 0 ? "Press a button" : "Press a key";
    }
    // A long name is made smaller, as half of one would not tell it from the others.
    float room = p->track.width - tw_ui_gutter(), width = tw_measure_text(&style, name).x;
    style.size *= width > room ? room / width : 1;
    tw_draw_styled_text(
        tw_xy(p->track.x + p->track.width / 2, p->track.y + (p->track.height - style.size) / 2),
        &style, *name ? name : "-");
    set_clip(p->node);
}

static void draw_scroll_bar(const painter *p) {
    if (p->spot->scroll_range == 0)
        return;
    tw_rect thumb = tw_ui_thumb(p->spot);
    thumb.y += p->rect.y - p->spot->rect.y;
    float radius = thumb.width / 2;
    fill(p, tw_xywh(thumb.x, p->rect.y, thumb.width, p->rect.height), radius,
         tw_fade(p->theme->outline, 0.6f));
    fill(p, thumb, radius,
         tw_color_lerp(p->theme->faint_text, p->accent, tw_max(p->glow.focus, p->glow.press)));
}

static void draw_shape(const painter *p) {
    bool is_rule = tw_min(p->rect.width, p->rect.height) <= 1;
    fill(p, p->rect, radius_or(p, 0),
         color_or(p->node->color,
                  color_or(p->node->fill, is_rule ? p->theme->outline : p->theme->accent)));
    stroke(p, p->rect, radius_or(p, 0), color_or(p->node->outline, TW_TRANSPARENT));
}

/// Draws the node without its children. The pen must have the node's clip, and keeps it.
static void draw_widget(const painter *p) {
    const tw_ui_node *node = p->node;
    if (node->kind != TW_WIDGET_SHAPE && node->kind != TW_WIDGET_PROGRESS_BAR)
        draw_background(p);
    if (node->text)
        draw_label(p);
    switch (node->kind) {
    case TW_WIDGET_SCROLL: draw_scroll_bar(p); break;
    case TW_WIDGET_IMAGE:
        draw_region(node->image, node->region, p->rect,
                    tw_fade(color_or(node->color, TW_WHITE), p->opacity));
        break;
    case TW_WIDGET_SHAPE: draw_shape(p); break;
    case TW_WIDGET_PROGRESS_BAR:
        draw_bar(p, p->rect, node->value, color_or(node->fill, p->theme->well),
                 color_or(node->color, p->theme->accent));
        break;
    case TW_WIDGET_TOGGLE: draw_toggle(p); break;
    case TW_WIDGET_SLIDER: draw_slider(p); break;
    case TW_WIDGET_TEXT_FIELD: draw_text_field(p); break;
    case TW_WIDGET_BINDING: draw_binding(p); break;
    default: break;
    }
    if (tw_ui_is_control(node->kind))
        draw_focus(p);
}

// ---- Whole views -------------------------------------------------------------------------------

/// Finds whose colour the widget has, and who has engaged it. This machine comes before the others.
static void find_users(painter *p) {
    const tw_ui_shared_view *shared = p->shared;
    int spot = p->node->spot, first = TW_UI_NONE, first_here = TW_UI_NONE;
    for (int player = TW_MAX_PLAYERS - 1; player >= 0; player--) {
        if (shared->view->focus[player] == spot) {
            first = player;
            first_here = shared->machine_of[player] == p->machine ? player : first_here;
        }
    }
    if (first != TW_UI_NONE)
        p->accent = player_color(p->theme, first_here != TW_UI_NONE ? first_here : first);
    // A binding that has a name for each machine is, in effect, a widget for each.
    bool is_private = p->node->kind == TW_WIDGET_BINDING && p->node->hint;
    TW_UI_EACH_MACHINE(shared, machine) {
        const tw_ui_machine *user = &shared->sharing.machines[machine];
        if (user->engaged == spot && (machine == p->machine || (!p->engager && !is_private)))
            p->engager = user;
    }
}

/// `t` is how far the picture is from the previous step to the latest, from 0 to 1.
static painter painter_for(const painter *base, const tw_ui_node *node, float t) {
    const tw_ui_view *view = base->shared->view;
    painter p = *base;
    p.node = node;
    p.opacity = node->is_disabled && !tw_ui_is_container(node->kind) ? DISABLED_OPACITY : 1;
    p.accent = p.theme->accent;
    p.rect = node->rect;
    p.rect.y += node->drift * (1 - t);
    if (node->spot == TW_UI_NONE)
        return p;
    p.spot = tw_ui_spots_at(view->spots, node->spot);
    p.track = p.spot->track;
    p.track.y += node->drift * (1 - t);
    tw_ui_glow from = p.spot->last_glow, to = p.spot->glow;
    p.glow = (tw_ui_glow){tw_lerp(from.hover, to.hover, t), tw_lerp(from.focus, to.focus, t),
                          tw_lerp(from.press, to.press, t), tw_lerp(from.value, to.value, t)};
    if (p.machine == TW_NO_SEAT ||
        (tw_ui_access_to(&p.shared->sharing, node->spot).unlit >> p.machine & 1))
        p.glow.hover = 0;
    find_users(&p);
    return p;
}

/// The pointer's tooltip is beside its widget. The focus's is at the bottom of the screen, or else
/// the top, where it hides none of the widgets that the focus might go to next.
static tw_rect place_tooltip(const painter *p, tw_rect room, tw_vec2 size) {
    float gap = p->theme->gap, bottom = room.y + room.height - size.y;
    float below = p->rect.y + p->rect.height + gap,
          above = tw_max(p->rect.y - gap - size.y, room.y);
    tw_rect about = p->here->is_pointing ? p->rect : room;
    float x = tw_floor(about.x + (about.width - size.x) / 2);
    float y = p->here->is_pointing ? (below <= bottom ? below : above)
                                   : (below <= bottom ? bottom : room.y);
    return tw_xywh(tw_max(tw_min(x, room.x + room.width - size.x), room.x), y, size.x, size.y);
}

static void draw_tooltip(painter p) {
    const tw_theme *theme = p.theme;
    float seconds = (float)p.here->tip.steps * tw_time()->delta - theme->tooltip_seconds;
    if (seconds < 0)
        return;
    p.opacity = theme->fade_seconds > 0 ? tw_min(seconds / theme->fade_seconds, 1) : 1;
    const tw_ui_node *screen = tw_ui_nodes_data(p.shared->view->looks.nodes);
    tw_vec2 padding = {theme->padding / 2, theme->padding / 4};
    tw_text_style style = tw_ui_text_style(screen);
    style.color = tw_fade(theme->text, p.opacity);
    style.wrap_width = screen->rect.width - 4 * padding.x;
    if (p.here->is_pointing)
        style.wrap_width = tw_min(style.wrap_width, TOOLTIP_WIDTH * style.size);
    const char *text = p.text + p.node->tooltip;
    tw_vec2 size = tw_vec2_add_scaled(tw_measure_markup(&style, text), padding, 2);

    tw_rect rect = place_tooltip(&p, inset(screen->rect, padding.y, padding.y), size);
    draw_shadow(&p, rect, theme->radius, 1);
    fill(&p, rect, theme->radius, theme->well);
    stroke(&p, rect, theme->radius, theme->faint_text);
    tw_draw_markup(tw_xy(rect.x + padding.x, rect.y + padding.y), &style, text);
}

static void draw_view(const tw_ui_shared_view *shared, float t) {
    const tw_ui_view *view = shared->view;
    const tw_ui_machine idle = tw_ui_idle_machine();
    int machine = tw_viewing_machine();
    const painter base = {.theme = tw_current_theme(),
                          .shared = shared,
                          .machine = machine,
                          .here =
                              machine == TW_NO_SEAT ? &idle : &shared->sharing.machines[machine],
                          .text = tw_ui_text_data(view->looks.text)};
    const tw_ui_node *with_tooltip = NULL;
    TW_EACH_IN(tw_ui_nodes, node, view->looks.nodes) {
        painter p = painter_for(&base, node, t);
        if (!tw_ui_shows_node(shared, node, machine) ||
            (node->is_clipped && !tw_rects_overlap(p.rect, node->clip)))
            continue;
        set_clip(node);
        draw_widget(&p);
        if (node->tooltip && node->spot == base.here->tip.spot)
            with_tooltip = node;
    }
    tw_pen_unclip();
    if (with_tooltip)
        draw_tooltip(painter_for(&base, with_tooltip, t));
}

void tw_ui_draw(const tw_world *world) {
    tw_pen_space(TW_SCREEN);
    tw_pen_layer(LAYER);
    tw_ui_shared_view shared;
    for (tw_ui_layer layer = 0; layer < TW_UI_LAYER_COUNT; layer++) {
        if (!tw_ui_open_view(world, layer, &shared))
            return;
        // Views go on while their world is paused, but not once it is leaving.
        bool is_live = shared.view->looks.step == tw_time()->step;
        draw_view(&shared, is_live ? tw_context_current()->step_interpolation : 1);
    }
}
