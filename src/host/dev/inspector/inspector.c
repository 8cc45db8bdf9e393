// Opens and closes the inspector, steps its panels, and carries out what they ask of the game.
#include "host/dev/inspector/inspector.h"

#include "host/render/renderer.h"
#include "sim/draw/canvas.h"
#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_timer.h>

// ---- Walks -------------------------------------------------------------------------------------

/// Repeats the status line in the log pane and on the terminal.
static void report_status(tw_inspector *self) {
    tw_monitor_add_line(&self->monitor, self->is_status_bad ? TW_LOG_WARNING : TW_LOG_INFO,
                        tw_game_progress(tw_inspected(self))->step, self->status.text);
    tw_run_print(self->playback.run.state, "%s", self->status.text);
}

static void save_walk(tw_inspector *self) {
    tw_playback *playback = &self->playback;
    if (playback->edits.count > 0)
        tw_playback_move(playback, 1);
    tw_failure cause;
    self->is_status_bad = !tw_walk_saver_start(
        &self->saver, &playback->run, tw_playback_span(playback).now, tw_checks_folder(), &cause);
    if (self->is_status_bad) {
        tw_fail(&self->status, "No walk is saved: %s", cause.text);
        report_status(self);
    } else {
        tw_fail(&self->status, "Saving %s...", self->saver.walk_path);
    }
}

static void poll_saver(tw_inspector *self) {
    if (tw_walk_saver_poll(&self->saver, &self->status, &self->is_status_bad))
        report_status(self);
}

// ---- The panels --------------------------------------------------------------------------------

void tw_inspector_do(tw_inspector *inspector, SDL_Scancode key) {
    tw_playback *playback = &inspector->playback;
    int second = tw_game_description(tw_inspected(inspector))->steps_per_second;
    inspector->status.text[0] = '\0';
    switch (key) {
    case SDL_SCANCODE_F2: inspector->gizmos.shows_physics ^= true; break;
    case SDL_SCANCODE_F3: tw_playback_change_speed(playback, -1); break;
    case SDL_SCANCODE_F4: tw_playback_change_speed(playback, 1); break;
    case SDL_SCANCODE_F5: tw_playback_pause(playback, !playback->is_paused); break;
    case SDL_SCANCODE_F6: tw_playback_move(playback, -1); break;
    case SDL_SCANCODE_F7: tw_playback_move(playback, 1); break;
    case SDL_SCANCODE_F8: save_walk(inspector); break;
    case SDL_SCANCODE_PAGEUP: tw_playback_move(playback, -second); break;
    case SDL_SCANCODE_PAGEDOWN: tw_playback_move(playback, second); break;
    default: break;
    }
}

tw_inspector *tw_current_inspector(void) {
    return tw_context_current()->log.user;
}

/// Drops what the panels log as they are made: faults in the program's descriptions, which the game
/// has reported already.
static void log_for_panels(const tw_log_entry *entry, void *user) {
    const tw_inspector *self = user;
    if (self->panels)
        tw_log_print(entry);
}

static void follow_typing(tw_value request, void *user) {
    tw_inspector *self = user;
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    if (text)
        self->is_typing = text->on;
    if (text && !text->on)
        self->draft_key = 0;
}

static void create_panels(tw_inspector *self) {
    static const tw_draw_system drawing[] = {
        {.name = "the inspector", .draw = tw_draw_panels, .space = TW_SCREEN}, {0}};
    static const tw_theme theme = {
        .text_size = 12,
        .padding = 6,
        .gap = 2,
        .radius = 2,
        .line = 1,
        .text = {0.9f, 0.92f, 0.96f, 1},
        .faint_text = {0.56f, 0.61f, 0.71f, 1},
        .panel = {0.095f, 0.105f, 0.14f, 1},
        .control = {0.18f, 0.2f, 0.27f, 1},
        .well = {0.05f, 0.055f, 0.08f, 1},
        .outline = {0.62f, 0.7f, 1, 0.14f},
        .accent = {0.3f, 0.68f, 1, 1},
        .fade_seconds = 0.06f,
        .tooltip_seconds = 0.5f,
    };
    static const tw_scene_desc scene = {.view = tw_show_panels, .draw = drawing};
    self->panels = tw_game_create(&(tw_game_desc){.scene = &scene,
                                                  .screen.scaling = TW_SCALE_EXPAND,
                                                  .theme = &theme,
                                                  .log = {.sink = log_for_panels, .user = self}},
                                  NULL, NULL);
    static const tw_observer typing = {.on_request = follow_typing};
    tw_game_add_observer(self->panels, &typing, self);
}

void tw_inspector_toggle(tw_inspector *inspector) {
    inspector->is_open = !inspector->is_open;
    inspector->is_typing = inspector->is_scrubbing = false;
    inspector->draft_key = 0;
    tw_playback_watch(&inspector->playback, inspector->is_open);
    // Whatever was being pressed or typed goes with the panels.
    tw_game_destroy(inspector->panels);
    inspector->panels = NULL;
    inspector->layout = (tw_panel_layout){0};
    if (inspector->is_open)
        create_panels(inspector);
}

/// The panels keep one size of text and lay themselves out, so their screen follows the window.
static void fit_panels(tw_inspector *self) {
    const tw_run_state *run = self->playback.run.state;
    self->layout = tw_lay_out_panels(run->width_px, run->height_px,
                                     tw_game_description(run->game)->screen.scaling, self->tab);
    tw_canvas_resize_screen(tw_game_canvas(self->panels), SDL_max((int)self->layout.size.x, 1),
                            SDL_max((int)self->layout.size.y, 1));
    tw_game_post(self->panels,
                 &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = self->layout.size});
}

static void read_game(tw_inspector *self) {
    tw_entity_search search = {
        .words = self->search, .room = tw_list_room(self), .found = self->listed};
    uint32_t furthest = self->match_count > search.room ? self->match_count - search.room : 0;
    self->first_listed = tw_clamp(self->first_listed, 0, (float)furthest);
    search.first = (uint32_t)self->first_listed;
    tw_search_entities(tw_inspected(self), &search);
    self->listed_count = search.found_count;
    self->match_count = search.match_count;
    tw_list_fields(&self->fields, tw_inspected(self), self->gizmos.selected);
}

static void make_edit(tw_inspector *self) {
    const char *edit = (const char *)self->edit.bytes;
    self->is_status_bad = !tw_playback_edit(&self->playback, edit, &self->status);
    if (!self->is_status_bad)
        tw_fail(&self->status, "Set %s", edit);
    self->edit.size = 0;
}

void tw_inspector_scrub(tw_inspector *inspector) {
    if (!inspector->is_scrubbing)
        return;
    tw_timeline_span span = tw_playback_span(&inspector->playback);
    tw_rect track = inspector->layout.track;
    double part = tw_clamp((inspector->pointer.x - track.x) / tw_max(track.width, 1), 0, 1);
    tw_playback_seek(&inspector->playback,
                     span.first + (uint64_t)(part * (double)(span.last - span.first) + 0.5));
}

void tw_inspector_update(tw_inspector *inspector, int64_t now_ns) {
    tw_inspector_scrub(inspector);
    fit_panels(inspector);
    const int most_steps = 4;
    int due = tw_game_begin_frame(inspector->panels, now_ns);
    for (int i = 0; i < SDL_clamp(due, 1, most_steps); i++) {
        read_game(inspector);
        tw_game_step(inspector->panels);
        if (inspector->edit.size > 0)
            make_edit(inspector);
        if (inspector->command)
            tw_inspector_do(inspector, inspector->command);
        inspector->command = SDL_SCANCODE_UNKNOWN;
    }
}

// ---- What the app calls ------------------------------------------------------------------------

/// Leaves alone text input that the game has asked for.
static void follow_text_input(tw_inspector *self, SDL_Window *window) {
    if (self->is_typing && !SDL_TextInputActive(window))
        self->has_started_text = SDL_StartTextInput(window);
    else if (!self->is_typing && self->has_started_text)
        self->has_started_text = !SDL_StopTextInput(window);
}

static bool prepare(tw_inspector *self, tw_window *window, float interpolation,
                    tw_failure *failure) {
    tw_renderer *renderer = tw_window_renderer(window);
    const tw_run_state *run = self->playback.run.state;
    tw_game *game = run->game;
    tw_rect picture = tw_xywh(0, 0, (float)run->width_px, (float)run->height_px);
    poll_saver(self);
    if (self->is_open) {
        tw_inspector_update(self, (int64_t)SDL_GetTicksNS());
        tw_gizmos_begin(&self->gizmos, game);
        picture = self->layout.picture;
    }
    follow_text_input(self, tw_window_sdl(window));

    uint64_t began_ns = SDL_GetTicksNS();
    bool is_ready = tw_renderer_prepare(renderer, game, (int)picture.width, (int)picture.height,
                                        self->playback.is_paused ? 1 : interpolation, failure);
    tw_monitor_end_frame(&self->monitor, SDL_GetTicksNS() - began_ns);
    if (!self->is_open)
        return is_ready;
    tw_gizmos_end(&self->gizmos, game);
    return is_ready && tw_renderer_prepare_overlay(renderer, picture, self->panels, run->width_px,
                                                   run->height_px, failure);
}

static bool step(tw_inspector *self, int count) {
    return tw_playback_run(&self->playback, count);
}

static void end(tw_inspector *self) {
    tw_playback_end(&self->playback);
    for (; tw_process_is_running(&self->saver.process); SDL_Delay(10))
        poll_saver(self);
}

static void destroy(tw_inspector *self) {
    tw_game_destroy(self->panels);
    tw_playback_free(&self->playback);
    tw_monitor_free(&self->monitor);
    tw_fields_free(&self->fields);
    tw_buffer_free(&self->edit);
    tw_free(self);
}

static tw_inspector *create(const tw_inspected_run *run, tw_log_desc *log) {
    tw_inspector *self = TW_NEW(tw_inspector);
    self->playback = (tw_playback){.run = *run, .monitor = &self->monitor};
    tw_monitor_capture_log(&self->monitor, log);
    return self;
}

const tw_inspector_calls tw_inspector_functions = {.create = create,
                                                   .step = step,
                                                   .take_event = tw_inspector_take_event,
                                                   .prepare = prepare,
                                                   .end = end,
                                                   .destroy = destroy};
