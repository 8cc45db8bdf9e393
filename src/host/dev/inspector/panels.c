// The inspector's widgets, but for the entity pane. They are the view of the panels' game. They
// only read the inspected game, and leave any change to it for after their step.
#include "host/dev/inspector/inspector.h"
#include <inttypes.h>
#include <string.h>

enum {
    PADDING = 6,
    GAP = 2,
    LEAST_WIDTH_FOR_WORDS = 760, ///< Below it, the controls and the status line are abridged.
    FIXED_ROWS = 5, ///< Rows of the world's pane that are neither a scene nor an entity.
};

#define AT(rect) .offset = {(rect).x, (rect).y}, .width = (rect).width, .height = (rect).height

const char *tw_shortened(const char *text, float width) {
    float whole = tw_measure_text(NULL, text).x;
    if (whole <= width && !strchr(text, '\n'))
        return text;
    int end = tw_caret_at(NULL, text, tw_xy(width - 10, 0));
    return tw_format("%.*s..", end, text);
}

static void heading(const char *title, const char *remark) {
    TW_ROW(.height = TW_LINE, .id = title) {
        tw_label(title, .color = tw_current_theme()->accent, .grow = 1);
        tw_label(remark, .color = TW_FAINT, .id = "remark");
    }
}

// ---- The world ---------------------------------------------------------------------------------

/// A name at the left, which selects the entity, and a remark at the right.
static void entity_row(tw_inspector *self, tw_entity entity, const char *id, const char *name,
                       const char *remark, tw_color color) {
    bool is_selected = memcmp(&entity, &self->gizmos.selected, sizeof entity) == 0;
    float room = self->layout.panes[TW_PANE_WORLD].width - 5 * PADDING;
    TW_OVERLAY(.height = TW_LINE, .id = id) {
        if (tw_button(tw_shortened(name, room - tw_measure_text(NULL, remark).x), .anchor = TW_FILL,
                      .align = TW_LEFT, .padding = 2, .id = "name",
                      .color = is_selected ? TW_YELLOW : color, .outline = TW_TRANSPARENT,
                      .fill = is_selected ? tw_current_theme()->control : TW_TRANSPARENT)) {
            self->gizmos.selected = entity;
            self->tab = TW_PANE_ENTITY;
        }
        if (tw_last_widget().is_hovered)
            self->gizmos.hovered = entity;
        tw_label(remark, .anchor = TW_RIGHT, .offset = {-3, 0}, .color = TW_FAINT, .id = "remark");
    }
}

static void scene_row(tw_inspector *self, const tw_scene *scene, int depth) {
    const char *remark = scene->role == TW_ROLE_DORMANT   ? "dormant"
                         : scene->role == TW_ROLE_LEAVING ? "leaving"
                         : !scene->is_running             ? "paused"
                         : scene->role == TW_ROLE_GAME    ? ""
                         : scene->role == TW_ROLE_CURRENT ? "scene"
                                                          : "subscene";
    entity_row(self, scene->self.entity, tw_format("scene %" PRIu32, scene->self.index),
               tw_format("%*s%s", 2 * depth, "", tw_name_of_scene(scene)), remark,
               tw_current_theme()->text);
}

static void show_scenes(tw_inspector *self) {
    const tw_game *game = tw_inspected(self);
    const char *state = tw_game_state(game);
    heading("State", state ? tw_markup("[color=white]%s[/]", state) : "none");
    scene_row(self, tw_scene_record(game, 0), 0);
    for (tw_role role = TW_ROLE_CURRENT; role <= TW_ROLE_DORMANT; role++) {
        for (uint32_t i = 1; i < tw_scene_count(game); i++) {
            const tw_scene *scene = tw_scene_record(game, i);
            for (int depth = 1; tw_scene_record(game, i)->role == role && scene; depth++) {
                scene_row(self, scene, depth);
                scene = tw_scene_above(game, scene);
            }
        }
    }
}

uint32_t tw_list_room(const tw_inspector *inspector) {
    const tw_game *game = tw_inspected(inspector);
    float lines = (inspector->layout.panes[TW_PANE_WORLD].height - 2 * PADDING) / TW_LINE;
    lines -= FIXED_ROWS;
    for (uint32_t i = 0; i < tw_scene_count(game); i++)
        lines -= tw_scene_record(game, i)->role != TW_ROLE_NONE ? 1 : 0;
    return (uint32_t)tw_clamp(lines, 0, TW_MOST_LISTED);
}

static void show_world(tw_inspector *self) {
    show_scenes(self);
    tw_spacer(.height = PADDING);
    heading("Entities", tw_format("%" PRIu32, self->match_count));
    if (tw_text_field("", &self->search, .hint = "name, component or #number", .id = "search",
                      .height = TW_LINE + 4))
        self->first_listed = 0;
    for (uint32_t i = 0; i < self->listed_count; i++) {
        tw_entity_title title = tw_title_of(tw_inspected(self), self->listed[i]);
        entity_row(self, self->listed[i], title.handle, title.name, title.handle,
                   title.is_named ? TW_WHITE : tw_color_lerp(TW_FAINT, TW_WHITE, 0.4f));
    }
    tw_spacer(.id = "rest");
    uint32_t room = tw_list_room(self);
    if (self->match_count > room)
        tw_slider("", &self->first_listed, .max = (float)(self->match_count - room), .id = "place",
                  .height = TW_LINE);
}

// ---- The log and the time ----------------------------------------------------------------------

static void show_log(tw_inspector *self) {
    const tw_monitor *monitor = &self->monitor;
    heading("Log", monitor->line_count ? "newest first" : "empty");
    TW_SCROLL(.grow = 1, .padding = 0, .id = "lines") {
        for (uint64_t age = 1; age <= monitor->line_count && age <= TW_KEPT_LOG_LINES; age++) {
            const tw_log_line *line =
                &monitor->lines[(monitor->line_count - age) % TW_KEPT_LOG_LINES];
            tw_label(tw_format("%" PRIu64 "  %s", line->step, line->text),
                     .id = tw_format("%" PRIu64, age),
                     .color = line->level == TW_LOG_ERROR     ? tw_hex(0xff7b72)
                              : line->level == TW_LOG_WARNING ? TW_YELLOW
                                                              : tw_current_theme()->text);
        }
    }
}

static tw_frame_cost recent_cost(const tw_monitor *monitor) {
    const uint64_t span = 30;
    uint64_t end =
        monitor->frame_count < span ? monitor->frame_count : monitor->frame_count / span * span;
    float count = (float)(end < span ? end : span);
    tw_frame_cost mean = {0};
    for (uint64_t age = 1; age <= span && age <= end; age++) {
        tw_frame_cost cost = monitor->frames[(end - age) % TW_KEPT_FRAMES];
        mean.whole_ms += cost.whole_ms / count;
        mean.steps_ms += cost.steps_ms / count;
        mean.draw_ms += cost.draw_ms / count;
    }
    return mean;
}

static void show_time(tw_inspector *self) {
    const tw_monitor *monitor = &self->monitor;
    tw_frame_cost mean = recent_cost(monitor);
    heading("Frame", tw_markup("%.1f ms  [color=#4dadff]steps %.2f[/]  [color=orange]draw %.2f[/]",
                               (double)mean.whole_ms, (double)mean.steps_ms, (double)mean.draw_ms));
    tw_spacer(.height = TW_PLOT_HEIGHT + PADDING);
    TW_SCROLL(.grow = 1, .padding = 0, .gap = 0, .id = "systems") {
        for (uint32_t i = 0; i < monitor->systems.count; i++) {
            const tw_system_cost *cost = &monitor->systems.items[i];
            TW_ROW(.id = cost->name, .height = 14, .gap = PADDING) {
                tw_label(tw_shortened(cost->name, self->layout.plot.width - 120), .grow = 1);
                tw_label(tw_format("%.3f ms", (double)cost->step_ms), .color = TW_FAINT);
                tw_progress_bar(cost->step_ms, .width = 44,
                                .max = tw_max(monitor->systems.items[0].step_ms, 1e-6f));
            }
        }
    }
}

// ---- The controls ------------------------------------------------------------------------------

static void command_button(tw_inspector *self, SDL_Scancode command, const char *label,
                           bool is_on) {
    const char *key = tw_control_name((tw_control)command);
    bool is_wide = self->layout.size.x >= LEAST_WIDTH_FOR_WORDS;
    if (tw_button(is_wide ? tw_markup("%s [color=#8f9cb5]%s[/]", label, key) : label, .id = key,
                  .height = TW_LINE + 2, .padding = 3, .tooltip = is_wide ? NULL : key,
                  .width = command == SDL_SCANCODE_F5 ? (is_wide ? 66.0f : 48.0f) : TW_AUTO,
                  .fill = is_on ? tw_hex(0x24588a) : tw_current_theme()->control))
        self->command = command;
}

static void show_controls(tw_inspector *self) {
    const tw_playback *playback = &self->playback;
    bool is_wide = self->layout.size.x >= LEAST_WIDTH_FOR_WORDS;
    command_button(self, SDL_SCANCODE_F5, playback->is_paused ? "Play" : "Pause",
                   playback->is_paused);
    command_button(self, SDL_SCANCODE_F6, is_wide ? "Back" : "<", false);
    command_button(self, SDL_SCANCODE_F7, is_wide ? "Step" : ">", false);
    tw_spacer(.width = is_wide ? 12 : 0, .id = "before speed");
    command_button(self, SDL_SCANCODE_F3, is_wide ? "Slower" : "-", false);
    double speed = tw_playback_speed(playback);
    tw_label(speed < 1 ? tw_format("1/%g", 1 / speed) : tw_format("%gx", speed), .width = 28,
             .align = TW_CENTER, .color = speed == 1 ? TW_FAINT : TW_YELLOW);
    command_button(self, SDL_SCANCODE_F4, is_wide ? "Faster" : "+", false);
    tw_spacer(.id = "middle");
    command_button(self, SDL_SCANCODE_F2, "Physics", self->gizmos.shows_physics);
    command_button(self, SDL_SCANCODE_F8, "Save walk", tw_process_is_running(&self->saver.process));
}

static const char *advice(tw_inspector *self, tw_timeline_span span) {
    const tw_playback *playback = &self->playback;
    if (playback->defers_end && playback->run.state->status != TW_EXIT_OK)
        return "The check fails at the end of the timeline; the terminal says why.";
    if (tw_playback_is_driven(playback))
        return playback->goal ? "Playing on to there..." : "Drag the timeline. F1 closes.";
    if (span.now < span.last)
        return "Playing from here drops what came after.";
    return "Click the game to pick an entity; drag the timeline to go back. F1 closes.";
}

static void show_status(tw_inspector *self) {
    const tw_game *game = tw_inspected(self);
    tw_timeline_span span = tw_playback_span(&self->playback);
    double rate = tw_game_description(game)->steps_per_second;
    const char *position =
        tw_format("step %" PRIu64 "   %.2f of %.2f s", tw_game_progress(game)->step,
                  (double)span.now / rate, (double)span.last / rate);
    if (self->layout.size.x >= LEAST_WIDTH_FOR_WORDS)
        position = tw_format("%s   %.0f s kept in %.1f MB", position,
                             (double)(span.last - span.first) / rate,
                             (double)tw_timeline_bytes(self->playback.timeline) / 1e6);
    bool has_status = self->status.text[0];
    float room = self->layout.size.x - 4 * PADDING - tw_measure_text(NULL, position).x;
    tw_label(tw_shortened(has_status ? self->status.text : advice(self, span), room), .grow = 1,
             .id = "news",
             .color = !has_status           ? TW_FAINT
                      : self->is_status_bad ? tw_hex(0xff7b72)
                                            : TW_GREEN);
    tw_label(position, .id = "place");
}

static const struct {
    const char *name;
    void (*show)(tw_inspector *self);
} panes[TW_PANE_COUNT] = {{"World", show_world},
                          {"Entity", tw_show_entity_panel},
                          {"Log", show_log},
                          {"Time", show_time}};

static void show_tabs(tw_inspector *self) {
    for (tw_pane pane = 0; pane < TW_PANE_COUNT; pane++)
        if (tw_button(panes[pane].name, .grow = 1, .height = TW_LINE + 2, .padding = 2,
                      .fill = pane == self->tab ? tw_hex(0x24588a) : tw_current_theme()->control))
            self->tab = pane;
}

static tw_rect between_margins(tw_rect rect) {
    return tw_xywh(rect.x + PADDING, rect.y, tw_max(rect.width - 2 * PADDING, 0), rect.height);
}

void tw_show_panels(tw_world *world) {
    tw_inspector *self = tw_current_inspector();
    const tw_panel_layout *layout = &self->layout;
    (void)world;
    if (layout->scale == 0)
        return;
    self->gizmos.hovered = (tw_entity){0};
    TW_OVERLAY(.anchor = TW_FILL, .padding = 0, .no_focus = true) {
        for (tw_pane pane = 0; pane < TW_PANE_COUNT; pane++)
            if (layout->panes[pane].width > 0)
                TW_COLUMN(AT(layout->panes[pane]), .padding = PADDING, .gap = 0,
                          .id = tw_format("pane %d", (int)pane)) {
                    panes[pane].show(self);
                }
        if (layout->tabs.width > 0)
            TW_ROW(AT(between_margins(layout->tabs)), .id = "tabs") {
                show_tabs(self);
            }
        TW_ROW(AT(between_margins(layout->controls)), .gap = GAP, .id = "controls") {
            show_controls(self);
        }
        TW_ROW(AT(between_margins(layout->status)), .id = "status") {
            show_status(self);
        }
    }
}
