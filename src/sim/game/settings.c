// A game's settings. `tw_game.settings` is what the machine has: a request changes it after the
// step, and the host applies it. Steps read only `known_settings`, a copy in the state that a later
// step's input brings up to date.
#include "sim/game/internal.h"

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

// ---- What the machine has ----------------------------------------------------------------------

const tw_settings *tw_game_settings(const tw_game *game) {
    return &game->settings;
}

bool tw_settings_check(const tw_settings *settings, tw_failure *failure) {
    if (!(settings->time_scale > 0 && settings->time_scale <= TW_MAX_TIME_SCALE))
        return tw_fail(failure, "the time scale is %g, and must be above 0 and at most %d",
                       settings->time_scale, TW_MAX_TIME_SCALE);
    if (settings->frame_cap < 0 || settings->frame_cap > TW_MAX_FRAME_CAP)
        return tw_fail(failure, "the frame cap is %d, and must be from 0 (none) to %d",
                       settings->frame_cap, TW_MAX_FRAME_CAP);
    return true;
}

bool tw_game_change_settings(tw_game *game, const tw_settings *settings, tw_failure *failure) {
    if (!tw_settings_check(settings, failure))
        return false;
    game->settings = *settings;
    tw_clock_set_scale(&game->clock, settings->time_scale);
    return true;
}

bool tw_serve_setting(tw_game *game, tw_value value) {
    const tw_setting_request *request = tw_value_as(value, tw_setting_request);
    if (!request)
        return false;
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
    return true;
}

void tw_game_note_fullscreen(tw_game *game, bool on) {
    game->settings.fullscreen = on;
}

// ---- Asking for a change -----------------------------------------------------------------------

bool tw_is_for_this_machine(const tw_game *game) {
    return tw_input_serves_cause(game->input, game->context.activity == TW_IN_STEP);
}

static void request(const char *function, tw_setting setting, double value) {
    const tw_game *game = tw_this_game(function, TW_IN_STEP | TW_IN_HOST);
    if (game && (setting == TW_SETTING_TIME_SCALE || tw_is_for_this_machine(game)))
        tw_request(TW(tw_setting_request, setting, value));
}

/// A guest's screen shows the host's switch, which its own never changes. So a step that flips that
/// one flips the guest's, or the guest could not turn off what it has turned on.
static bool own_switch(bool asked, bool shown, bool own) {
    const tw_game *game = tw_thread_game;
    bool is_guests = game->role && game->role->is_guest && game->context.activity == TW_IN_STEP;
    return is_guests && asked != shown ? !own : asked;
}

/// NULL outside a step, where the state must not change.
static tw_pace *pace_in_step(void) {
    tw_game *game = tw_thread_game;
    return game && game->context.activity == TW_IN_STEP ? &game->progress.pace : NULL;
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
    if (tw_thread_game)
        on = own_switch(on, tw_vsync(), !tw_thread_game->settings.no_vsync);
    request(__func__, TW_SETTING_VSYNC, on);
}

void tw_set_fullscreen(bool on) {
    if (tw_thread_game)
        on = own_switch(on, tw_viewport().is_fullscreen, tw_thread_game->settings.fullscreen);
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

// ---- What steps know ---------------------------------------------------------------------------

void tw_game_device_settings(const tw_game *game, int numbers[TW_DEVICE_SETTING_COUNT]) {
    tw_dead_zones zones = tw_input_dead_zones(game->input);
    numbers[TW_STORED_FULLSCREEN] = game->settings.fullscreen;
    numbers[TW_STORED_VSYNC] = !game->settings.no_vsync;
    numbers[TW_STORED_FRAME_CAP] = game->settings.frame_cap;
    numbers[TW_STORED_STICK_ZONE] = (int)(zones.stick * 1000 + 0.5f);
    numbers[TW_STORED_TRIGGER_ZONE] = (int)(zones.trigger * 1000 + 0.5f);
}

int *tw_game_edit_known_settings(tw_game *game) {
    return game->known_settings;
}

static int known(const char *function, int setting) {
    const tw_game *game = tw_this_game(function, TW_IN_ANY);
    return game ? game->known_settings[setting] : 0;
}

bool tw_vsync(void) {
    return known(__func__, TW_STORED_VSYNC) != 0;
}

int tw_frame_cap(void) {
    return known(__func__, TW_STORED_FRAME_CAP);
}

float tw_stick_dead_zone(void) {
    return (float)known(__func__, TW_STORED_STICK_ZONE) / 1000;
}

float tw_trigger_dead_zone(void) {
    return (float)known(__func__, TW_STORED_TRIGGER_ZONE) / 1000;
}
