#include "sim/save/standing.h"

#include "sim/save/saves.h"

tw_standing tw_standing_of(tw_game *game) {
    return (tw_standing){tw_input_get_state(game->input)->standing, game->progress.pace};
}

void tw_standing_take_opening(tw_game *game) {
    game->saves->opening = tw_standing_of(game);
    tw_input_get_state(game->input)->standing = (tw_standing_requests){0};
    game->progress.pace = (tw_pace){0};
}

static void renew_devices(tw_game *game, tw_standing_requests before, tw_standing_requests now) {
    tw_standing_requests opening = game->saves->opening.devices;
    bool has_limit = now.max_players >= 1 && now.max_players <= TW_MAX_PLAYERS;
    tw_input_seat_players(game->input, has_limit ? now.max_players : opening.max_players);
    if (now.text_input != before.text_input)
        tw_request(TW(tw_text_input_request, .on = now.text_input || opening.text_input));
    if (now.motion_sensors != before.motion_sensors)
        tw_request(
            TW(tw_motion_sensors_request, .on = now.motion_sensors || opening.motion_sensors));
}

static void renew_pace(tw_game *game, tw_pace before, tw_pace now) {
    tw_pace opening = game->saves->opening.pace;
    const tw_settings *described = &game->desc.settings;
    tw_settings settings = game->settings;
    if (opening.time_scale == 0 && now.time_scale != before.time_scale)
        settings.time_scale = now.time_scale != 0 ? now.time_scale : described->time_scale;
    if (!opening.has_hidden_choice && (now.has_hidden_choice || before.has_hidden_choice))
        settings.runs_while_hidden =
            now.has_hidden_choice ? now.runs_while_hidden : described->runs_while_hidden;
    tw_game_change_settings(game, &settings, NULL);
}

void tw_standing_renew(tw_game *game, const tw_standing *before) {
    if (game->context.is_rerun)
        return;
    tw_standing now = tw_standing_of(game);
    renew_devices(game, before->devices, now.devices);
    renew_pace(game, before->pace, now.pace);
}
