// Serving what steps and frame hooks ask for, once they have ended. Also the requests that last
// until a step asks again, which a load has to repeat because it runs none of the hooks that asked.
#include "sim/game/internal.h"

enum {
    MAX_FOLLOW_UPS = 10000 ///< Requests that serving other requests may make, in one go.
};

void tw_serve_requests(tw_game *game) {
    game->context.activity = TW_IN_HOST;
    game->context.system = "serve";
    const uint32_t endless = game->requests.values.count + MAX_FOLLOW_UPS;
    for (uint32_t i = 0; i < game->requests.values.count; i++) {
        if (i == endless) {
            tw_mistake("game", "serving requests keeps making more; the rest are dropped");
            break;
        }
        const tw_value request = game->requests.values.items[i];
        if (tw_serve_setting(game, request))
            continue;
        if (!game->role || game->role->passes_request(game->role->user, request))
            tw_notify_request(game, request);
        if (game->desc.serve)
            game->desc.serve(game, request);
    }
    game->requests.values.count = 0;
    tw_arena_reset(&game->requests.data);
    game->context.system = NULL;
}

void tw_game_serve(tw_game *game) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return;
    tw_serve_requests(game);
    tw_game_leave(game);
}

tw_lasting_requests tw_lasting_requests_of(const tw_game *game) {
    return (tw_lasting_requests){tw_input_get_state(game->input)->standing, game->progress.pace};
}

void tw_take_opening_requests(tw_game *game) {
    game->opening.requests = tw_lasting_requests_of(game);
    tw_input_get_state(game->input)->standing = (tw_standing_requests){0};
    game->progress.pace = (tw_pace){0};
}

static void renew_devices(tw_game *game, tw_standing_requests before, tw_standing_requests now) {
    tw_standing_requests opening = game->opening.requests.devices;
    bool has_limit = now.max_players >= 1 && now.max_players <= TW_MAX_PLAYERS;
    tw_input_seat_players(game->input, has_limit ? now.max_players : opening.max_players);
    if (now.text_input != before.text_input)
        tw_request(TW(tw_text_input_request, .on = now.text_input || opening.text_input));
    if (now.motion_sensors != before.motion_sensors)
        tw_request(
            TW(tw_motion_sensors_request, .on = now.motion_sensors || opening.motion_sensors));
}

static void renew_pace(tw_game *game, tw_pace before, tw_pace now) {
    tw_pace opening = game->opening.requests.pace;
    const tw_settings *described = &game->desc.settings;
    tw_settings settings = game->settings;
    if (opening.time_scale == 0 && now.time_scale != before.time_scale)
        settings.time_scale = now.time_scale != 0 ? now.time_scale : described->time_scale;
    if (!opening.has_hidden_choice && (now.has_hidden_choice || before.has_hidden_choice))
        settings.runs_while_hidden =
            now.has_hidden_choice ? now.runs_while_hidden : described->runs_while_hidden;
    tw_game_change_settings(game, &settings, NULL);
}

void tw_renew_lasting_requests(tw_game *game, const tw_lasting_requests *before) {
    if (game->context.is_rerun)
        return;
    tw_lasting_requests now = tw_lasting_requests_of(game);
    renew_devices(game, before->devices, now.devices);
    renew_pace(game, before->pace, now.pace);
}
