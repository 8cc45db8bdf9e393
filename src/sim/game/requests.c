// Serving what steps and frame hooks ask for: the settings, quitting, and the host's and the game's
// own requests.
#include "sim/game/internal.h"

enum {
    MAX_FRAME_CAP = 10000,
    MAX_FOLLOW_UPS = 10000,
};

typedef enum tw_setting {
    TW_SETTING_TIME_SCALE,
    TW_SETTING_FRAME_CAP,
    TW_SETTING_VSYNC,
    TW_SETTING_FULLSCREEN,
    TW_SETTING_RUNS_WHILE_HIDDEN,
    TW_SETTING_QUIT,
} tw_setting;

typedef struct tw_setting_request {
    tw_setting setting;
    double value;
} tw_setting_request;
TW_STRUCT(tw_setting_request, (unsigned, setting), value);

bool tw_settings_check(const tw_settings *settings, tw_failure *failure) {
    if (!(settings->time_scale > 0 && settings->time_scale <= TW_MAX_TIME_SCALE))
        return tw_fail(failure, "the time scale is %g, and must be above 0 and at most %d",
                       settings->time_scale, TW_MAX_TIME_SCALE);
    if (settings->frame_cap < 0 || settings->frame_cap > MAX_FRAME_CAP)
        return tw_fail(failure, "the frame cap is %d, and must be from 0 (none) to %d",
                       settings->frame_cap, MAX_FRAME_CAP);
    return true;
}

bool tw_game_change_settings(tw_game *game, const tw_settings *settings, tw_failure *failure) {
    if (!tw_settings_check(settings, failure))
        return false;
    game->settings = *settings;
    tw_clock_set_scale(&game->clock, settings->time_scale);
    return true;
}

static void change_setting(tw_game *game, const tw_setting_request *request) {
    tw_settings settings = game->settings;
    bool on = request->value != 0;
    switch (request->setting) {
    case TW_SETTING_TIME_SCALE: settings.time_scale = request->value; break;
    case TW_SETTING_FRAME_CAP: settings.frame_cap = (int)request->value; break;
    case TW_SETTING_VSYNC: settings.no_vsync = !on; break;
    case TW_SETTING_FULLSCREEN: settings.fullscreen = on; break;
    case TW_SETTING_RUNS_WHILE_HIDDEN: settings.runs_while_hidden = on; break;
    case TW_SETTING_QUIT: game->has_quit = true; break;
    }

    tw_failure failure;
    if (!tw_game_change_settings(game, &settings, &failure))
        tw_mistake("game", "%s", failure.text);
}

static void serve(tw_game *game, tw_value request) {
    const tw_setting_request *setting = tw_value_as(request, tw_setting_request);
    if (setting) {
        change_setting(game, setting);
        return;
    }
    for (uint32_t i = 0; !game->observers.withholds_requests && i < game->listeners.count; i++)
        game->listeners.items[i].hear(request, game->listeners.items[i].user);
    tw_notify_request(game, request);
    if (game->desc.serve)
        game->desc.serve(game, request);
}

void tw_serve_requests(tw_game *game) {
    game->context.activity = TW_IN_HOST;
    game->context.system = "serve";
    const uint32_t endless = game->requests.values.count + MAX_FOLLOW_UPS;
    for (uint32_t i = 0; i < game->requests.values.count; i++) {
        if (i == endless) {
            tw_mistake("game", "serving requests keeps making more; the rest are dropped");
            break;
        }
        serve(game, game->requests.values.items[i]);
    }
    tw_requests_clear(&game->requests);
    game->context.system = NULL;
}

void tw_game_serve(tw_game *game) {
    tw_visit visit;
    if (!tw_game_enter(game, __func__, TW_IN_HOST, &visit))
        return;
    tw_serve_requests(game);
    tw_game_leave(game, &visit);
}

void tw_game_note_fullscreen(tw_game *game, bool on) {
    game->settings.fullscreen = on;
}

void tw_game_listen(tw_game *game, void (*listener)(tw_value request, void *user), void *user) {
    *TW_PUSH(game->listeners) = (tw_request_listener){listener, user};
}

void tw_game_stop_listening(tw_game *game, const void *user) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->listeners.count; i++)
        if (game->listeners.items[i].user != user)
            game->listeners.items[kept++] = game->listeners.items[i];
    game->listeners.count = kept;
}

static void request(const char *function, tw_setting setting, double value) {
    if (tw_context_for(function, TW_IN_STEP | TW_IN_HOST))
        tw_request(TW(tw_setting_request, setting, value));
}

/// NULL outside a step, where the state must not change.
static tw_pace *pace_in_step(void) {
    const tw_context *context = tw_context_current();
    return tw_thread_game && context->activity == TW_IN_STEP ? &tw_thread_game->progress.pace
                                                             : NULL;
}

void tw_set_time_scale(double scale) {
    tw_pace *pace = pace_in_step();
    if (pace && tw_settings_check(&(tw_settings){.time_scale = scale}, NULL))
        pace->time_scale = scale;
    request(__func__, TW_SETTING_TIME_SCALE, scale);
}

void tw_set_frame_cap(int frames_per_second) {
    request(__func__, TW_SETTING_FRAME_CAP, frames_per_second);
}

void tw_set_vsync(bool on) {
    request(__func__, TW_SETTING_VSYNC, on);
}

void tw_set_fullscreen(bool on) {
    request(__func__, TW_SETTING_FULLSCREEN, on);
}

void tw_set_runs_while_hidden(bool on) {
    tw_pace *pace = pace_in_step();
    if (pace) {
        pace->has_hidden_choice = true;
        pace->runs_while_hidden = on;
    }
    request(__func__, TW_SETTING_RUNS_WHILE_HIDDEN, on);
}

void tw_quit(void) {
    request(__func__, TW_SETTING_QUIT, 0);
}
