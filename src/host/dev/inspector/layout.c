// Lays out the inspector's panes for a window's size, and draws the parts that are not widgets.
#include "host/dev/inspector/inspector.h"
#include "sim/game/game.h"

enum {
    LEAST_WIDE_WIDTH = 900, ///< Below this, or the next, the panes share one place.
    LEAST_WIDE_HEIGHT = 500,
    CONTROLS_HEIGHT = 26,
    TRACK_HEIGHT = 18,
    MARGIN = 6,
};

static tw_rect cut_bottom(tw_rect *rest, float height) {
    height = tw_min(tw_floor(height), rest->height);
    rest->height -= height;
    return tw_xywh(rest->x, rest->y + rest->height, rest->width, height);
}

static tw_rect cut_right(tw_rect *rest, float width) {
    width = tw_min(tw_floor(width), rest->width);
    rest->width -= width;
    return tw_xywh(rest->x + rest->width, rest->y, width, rest->height);
}

static void lay_out_wide(tw_panel_layout *layout, tw_rect rest) {
    layout->panes[TW_PANE_ENTITY] = cut_right(&rest, tw_clamp(rest.width / 4, 290, 380));
    tw_rect middle = cut_right(&rest, rest.width - tw_clamp(rest.width / 5, 180, 260));
    layout->panes[TW_PANE_WORLD] = rest;
    tw_rect below = cut_bottom(&middle, tw_clamp(middle.height * 0.34f, 150, 260));
    layout->panes[TW_PANE_TIME] = cut_right(&below, below.width * 0.45f);
    layout->panes[TW_PANE_LOG] = below;
    layout->stage = middle;
}

static void lay_out_narrow(tw_panel_layout *layout, tw_rect rest, tw_pane tab) {
    tw_rect side = rest.width > rest.height ? cut_right(&rest, tw_min(290, rest.width * 0.6f))
                                            : cut_bottom(&rest, rest.height * 0.55f);
    layout->panes[tab] = cut_bottom(&side, side.height - CONTROLS_HEIGHT);
    layout->tabs = side;
    layout->stage = rest;
}

/// A screen that expands must keep the window's shape, to show just what it did.
static tw_rect place_picture(const tw_panel_layout *layout, bool expands) {
    tw_rect stage = layout->stage;
    float scale = layout->scale;
    float part = tw_min(stage.width / layout->size.x, stage.height / layout->size.y);
    tw_vec2 size = expands ? tw_vec2_scale(layout->size, part) : tw_xy(stage.width, stage.height);
    float width = tw_max(tw_floor(size.x * scale), 1), height = tw_max(tw_floor(size.y * scale), 1);
    return tw_xywh(stage.x * scale + tw_floor(tw_max(stage.width * scale - width, 0) / 2),
                   stage.y * scale + tw_floor(tw_max(stage.height * scale - height, 0) / 2), width,
                   height);
}

tw_panel_layout tw_lay_out_panels(int width_px, int height_px, tw_scaling scaling, tw_pane tab) {
    tw_vec2 pixels = {(float)width_px, (float)height_px};
    // The font is sharp only at whole scales.
    float scale = tw_max(tw_floor(tw_min(pixels.x / 900, pixels.y / 500)), 1);
    tw_panel_layout layout = {.scale = scale, .size = tw_vec2_scale(pixels, 1 / scale)};
    tw_rect rest = tw_xywh(0, 0, layout.size.x, layout.size.y);
    bool is_wide = rest.width >= LEAST_WIDE_WIDTH && rest.height >= LEAST_WIDE_HEIGHT;
    layout.status = cut_bottom(&rest, TW_LINE + 2);
    layout.track = cut_bottom(&rest, TRACK_HEIGHT);
    layout.track.x += MARGIN;
    layout.track.width -= 2 * MARGIN;
    layout.controls = cut_bottom(&rest, CONTROLS_HEIGHT);
    if (is_wide)
        lay_out_wide(&layout, rest);
    else
        lay_out_narrow(&layout, rest, tab);
    tw_rect time = layout.panes[TW_PANE_TIME];
    if (time.width > 0)
        layout.plot = tw_xywh(time.x + MARGIN, time.y + MARGIN + TW_LINE + 2,
                              time.width - 2 * MARGIN, TW_PLOT_HEIGHT);
    layout.picture = place_picture(&layout, scaling == TW_SCALE_EXPAND);
    return layout;
}

static void draw_background(tw_rect rect) {
    tw_draw_rect(rect, tw_current_theme()->panel);
    tw_draw_rect_outline(tw_xywh(rect.x, rect.y, rect.width + 1, rect.height + 1), 1,
                         tw_current_theme()->control);
}

static void draw_bar(tw_rect column, float from, float to, tw_color color) {
    from = tw_min(from, 1) * column.height;
    to = tw_min(to, 1) * column.height;
    tw_draw_rect(tw_xywh(column.x, column.y + column.height - to, column.width, to - from), color);
}

/// The newest frame is at the right. The line is at the length of a step.
static void draw_plot(const tw_inspector *self, tw_rect plot) {
    const tw_monitor *monitor = &self->monitor;
    uint64_t count = (uint64_t)tw_clamp(plot.width / 2, 0, TW_KEPT_FRAMES);
    count = count < monitor->frame_count ? count : monitor->frame_count;
    float step_ms = 1000 * tw_game_time(tw_inspected(self))->delta, top_ms = 2 * step_ms;
    for (uint64_t age = 1; age <= count; age++)
        top_ms =
            tw_max(top_ms, monitor->frames[(monitor->frame_count - age) % TW_KEPT_FRAMES].whole_ms);
    tw_draw_rect(plot, tw_current_theme()->well);
    for (uint64_t age = 1; age <= count; age++) {
        tw_frame_cost cost = monitor->frames[(monitor->frame_count - age) % TW_KEPT_FRAMES];
        tw_rect column = tw_xywh(plot.x + plot.width - 2 * (float)age, plot.y, 2, plot.height);
        float steps = cost.steps_ms / top_ms;
        draw_bar(column, 0, cost.whole_ms / top_ms, tw_fade(TW_FAINT, 0.35f));
        draw_bar(column, 0, steps, tw_current_theme()->accent);
        draw_bar(column, steps, steps + cost.draw_ms / top_ms, TW_ORANGE);
    }
    float y = tw_floor(plot.y + plot.height * (1 - step_ms / top_ms));
    tw_draw_rect(tw_xywh(plot.x, y, plot.width, 1), tw_fade(TW_GREEN, 0.6f));
}

static float x_of(tw_rect track, tw_timeline_span span, uint64_t position) {
    float part = span.last > span.first
                     ? (float)(position - span.first) / (float)(span.last - span.first)
                     : 1;
    return tw_floor(track.x + track.width * part);
}

static void draw_timeline(tw_inspector *self, tw_rect track) {
    const tw_theme *theme = tw_current_theme();
    tw_timeline_span span = tw_playback_span(&self->playback);
    tw_rect groove = tw_xywh(track.x, track.y + 3, track.width, track.height - 6);
    float x = x_of(track, span, span.now);
    tw_draw_rect(groove, theme->well);
    tw_draw_rect(tw_xywh(groove.x, groove.y, x - groove.x, groove.height),
                 tw_fade(theme->accent, 0.45f));

    uint64_t pitch = (uint64_t)tw_game_description(tw_inspected(self))->steps_per_second;
    while ((span.last - span.first) / pitch > 120)
        pitch *= 10;
    for (uint64_t tick = span.first / pitch + 1; tick * pitch < span.last; tick++)
        tw_draw_rect(tw_xywh(x_of(track, span, tick * pitch), groove.y, 1,
                             tick % 10 ? groove.height / 3 : groove.height),
                     tw_fade(theme->text, 0.3f));
    tw_draw_rounded_rect(tw_xywh(x - 2, track.y, 5, track.height), 2,
                         span.now < span.last ? TW_YELLOW : theme->text);
}

void tw_draw_panels(const tw_world *world) {
    tw_inspector *self = tw_current_inspector();
    const tw_panel_layout *layout = &self->layout;
    (void)world;
    for (int i = 0; i < TW_PANE_COUNT; i++)
        if (layout->panes[i].width > 0)
            draw_background(layout->panes[i]);
    if (layout->tabs.width > 0)
        draw_background(layout->tabs);
    draw_background(tw_xywh(0, layout->controls.y, layout->size.x, layout->size.y));
    if (layout->plot.width > 0)
        draw_plot(self, layout->plot);
    draw_timeline(self, layout->track);
}
