#include "host/dev/inspector/inspector.h"

#include "host/dev/inspector/entities.h"
#include "host/render/renderer.h"
#include "sim/draw/drawing.h"
#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_timer.h>
#include <inttypes.h>

enum {
    MOST_STEPS_A_FRAME = 4
};

static void say(tw_session *self, bool is_bad, const char *text) {
    tw_fail(&self->status, "%s", text);
    self->is_status_bad = is_bad;
}

// ---- Walks -------------------------------------------------------------------------------------

static void tell_of_walk(tw_session *self, bool is_bad, const char *text) {
    say(self, is_bad, text);
    tw_monitor_add_line(&self->monitor, is_bad ? TW_LOG_WARNING : TW_LOG_INFO,
                        tw_inspected(self)->progress.step, text);
    (void)fprintf(stderr, "%s: %s\n", self->playback.runner->options.program, text);
}

static void save_walk(tw_session *self) {
    tw_playback *playback = &self->playback;
    if (playback->edits.count > 0)
        tw_playback_move(playback, 1);
    tw_failure cause, message;
    if (tw_walk_saver_start(&self->saver, playback->runner, tw_playback_span(playback).now,
                            self->checks_folder, &cause)) {
        tw_fail(&message, "Saving %s...", self->saver.walk_path);
        say(self, false, message.text);
    } else {
        tw_fail(&message, "No walk is saved: %s", cause.text);
        tell_of_walk(self, true, message.text);
    }
}

static void follow_saver(tw_session *self) {
    tw_failure message;
    tw_saving news = tw_walk_saver_poll(&self->saver, &message);
    if (news != TW_SAVING_NO_NEWS)
        tell_of_walk(self, news == TW_SAVING_FAILED, message.text);
}

// ---- The panels --------------------------------------------------------------------------------

void tw_session_obey(tw_session *session, tw_command command) {
    tw_playback *playback = &session->playback;
    int second = tw_inspected(session)->desc.steps_per_second;
    if (command != TW_NO_COMMAND)
        say(session, false, "");
    switch (command) {
    case TW_NO_COMMAND: break;
    case TW_SHOW_PHYSICS: session->markings.shows_physics ^= true; break;
    case TW_SLOW_DOWN: tw_playback_change_speed(playback, -1); break;
    case TW_SPEED_UP: tw_playback_change_speed(playback, 1); break;
    case TW_PLAY_OR_PAUSE: tw_playback_pause(playback, !playback->is_paused); break;
    case TW_STEP_BACK: tw_playback_move(playback, -1); break;
    case TW_STEP_ON: tw_playback_move(playback, 1); break;
    case TW_SECOND_BACK: tw_playback_move(playback, -second); break;
    case TW_SECOND_ON: tw_playback_move(playback, second); break;
    case TW_SAVE_WALK: save_walk(session); break;
    }
}

tw_session *tw_current_session(void) {
    return tw_context_current()->log.user;
}

/// The game has already reported what is wrong with the program's descriptions.
static void log_for_panels(const tw_log_entry *entry, void *user) {
    const tw_session *self = user;
    if (self->panels)
        tw_log_print(entry);
}

static void follow_typing(tw_value request, void *user) {
    tw_session *self = user;
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    if (text)
        self->is_typing = text->on;
    if (text && !text->on)
        self->draft_key = 0;
}

static void create_panels(tw_session *self) {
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
    self->scene = (tw_scene_desc){.view = tw_show_panels, .draw = drawing};
    self->panels = tw_game_create(&(tw_game_desc){.scene = &self->scene,
                                                  .screen.scaling = TW_SCALE_EXPAND,
                                                  .theme = &theme,
                                                  .log = {.sink = log_for_panels, .user = self}},
                                  NULL, NULL);
    tw_game_listen(self->panels, follow_typing, self);
}

void tw_session_open(tw_session *session, bool is_open) {
    session->is_open = is_open;
    session->is_typing = session->is_scrubbing = false;
    session->draft_key = 0;
    tw_playback_watch(&session->playback, is_open);
    if (is_open) {
        create_panels(session);
        return;
    }
    // With them goes whatever was being pressed or typed.
    tw_game_destroy(session->panels);
    session->panels = NULL;
    session->layout = (tw_panel_layout){0};
}

/// The panels keep one size of text and lay themselves out, so their screen follows the window.
static void fit_panels(tw_session *self) {
    const tw_runner *runner = self->playback.runner;
    self->layout = tw_lay_out_panels(runner->width_px, runner->height_px,
                                     runner->game->desc.screen.scaling, self->tab);
    tw_screen_desc *screen = &self->panels->canvas->screen;
    screen->width = SDL_max((int)self->layout.size.x, 1);
    screen->height = SDL_max((int)self->layout.size.y, 1);
    tw_game_post(self->panels,
                 &(tw_input_event){.kind = TW_INPUT_VIEWPORT, .xy = self->layout.size});
}

static void read_game(tw_session *self) {
    tw_entity_search search = {
        .words = self->search, .room = tw_list_room(self), .found = self->listed};
    uint32_t furthest = self->match_count > search.room ? self->match_count - search.room : 0;
    self->first_listed = tw_clamp(self->first_listed, 0, (float)furthest);
    search.first = (uint32_t)self->first_listed;
    tw_search_entities(tw_inspected(self), &search);
    self->listed_count = search.found_count;
    self->match_count = search.match_count;
    tw_list_fields(&self->fields, tw_inspected(self), self->markings.selected);
}

static void make_edit(tw_session *self) {
    tw_failure failure;
    bool is_made = tw_playback_edit(&self->playback, (const char *)self->edit.bytes, &failure);
    if (is_made)
        tw_fail(&failure, "Set %s", (const char *)self->edit.bytes);
    say(self, !is_made, failure.text);
    self->edit.size = 0;
}

void tw_session_scrub(tw_session *session) {
    if (!session->is_scrubbing)
        return;
    tw_timeline_span span = tw_playback_span(&session->playback);
    tw_rect track = session->layout.track;
    double part = tw_clamp((session->pointer.x - track.x) / tw_max(track.width, 1), 0, 1);
    tw_playback_seek(&session->playback,
                     span.first + (uint64_t)(part * (double)(span.last - span.first) + 0.5));
}

void tw_session_update(tw_session *session, int64_t now_ns) {
    tw_session_scrub(session);
    fit_panels(session);
    int due = tw_game_begin_frame(session->panels, now_ns);
    for (int i = 0; i < SDL_clamp(due, 1, MOST_STEPS_A_FRAME); i++) {
        read_game(session);
        tw_game_step(session->panels);
        if (session->edit.size > 0)
            make_edit(session);
        tw_session_obey(session, session->command);
        session->command = TW_NO_COMMAND;
    }
}

// ---- What the run calls ------------------------------------------------------------------------

/// It leaves alone text input that the game has asked for.
static void follow_text_input(tw_session *self, SDL_Window *window) {
    if (self->is_typing && !SDL_TextInputActive(window))
        self->has_started_text = SDL_StartTextInput(window);
    else if (!self->is_typing && self->has_started_text)
        self->has_started_text = !SDL_StopTextInput(window);
}

static bool prepare(tw_inspector *inspector, SDL_Window *window, tw_renderer *renderer,
                    float interpolation, tw_failure *failure) {
    tw_session *self = (tw_session *)inspector;
    const tw_runner *runner = self->playback.runner;
    tw_game *game = runner->game;
    tw_rect picture = tw_xywh(0, 0, (float)runner->width_px, (float)runner->height_px);
    follow_saver(self);
    if (self->is_open) {
        tw_session_update(self, (int64_t)SDL_GetTicksNS());
        tw_markings_begin(&self->markings, game);
        picture = self->layout.picture;
    }
    follow_text_input(self, window);

    uint64_t began_ns = SDL_GetTicksNS();
    bool is_ready = tw_renderer_prepare(renderer, game, (int)picture.width, (int)picture.height,
                                        self->playback.is_paused ? 1 : interpolation, failure);
    tw_monitor_end_frame(&self->monitor, SDL_GetTicksNS() - began_ns);
    if (!self->is_open)
        return is_ready;
    tw_markings_end(&self->markings, game);
    return is_ready && tw_renderer_prepare_overlay(renderer, picture, self->panels,
                                                   runner->width_px, runner->height_px, failure);
}

static bool step(tw_inspector *inspector, int count) {
    return tw_playback_run(&((tw_session *)inspector)->playback, count);
}

static void end(tw_inspector *inspector) {
    tw_session *self = (tw_session *)inspector;
    tw_playback_end(&self->playback);
    for (; self->saver.process; SDL_Delay(10))
        follow_saver(self);
}

static void destroy(tw_inspector *inspector) {
    tw_session *self = (tw_session *)inspector;
    tw_game_destroy(self->panels);
    tw_playback_free(&self->playback);
    tw_monitor_free(&self->monitor);
    tw_fields_free(&self->fields);
    tw_buffer_free(&self->edit);
    tw_free(self);
}

tw_inspector *tw_session_create(tw_runner *runner, tw_log_desc *log, const char *checks_folder) {
    tw_session *self = TW_NEW(tw_session);
    self->calls = (tw_inspector){.step = step,
                                 .end = end,
                                 .destroy = destroy,
                                 .take_event = tw_session_take_event,
                                 .prepare = prepare};
    self->playback = (tw_playback){.runner = runner, .monitor = &self->monitor};
    self->checks_folder = checks_folder;
    tw_monitor_tap_log(&self->monitor, log);
    return &self->calls;
}
