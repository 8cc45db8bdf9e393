// The steps of the confirmed game, and what of their requests and volumes reaches this machine.
#include "play/match/internal.h"
#include "sim/game/scenes.h"

bool tw_may_confirm(const tw_online_match *match) {
    return !tw_game_has_quit(match->game) &&
           (match->desc.step_limit == 0 || match->stats.steps < match->desc.step_limit);
}

static unsigned own_seats(const tw_online_match *match) {
    const tw_seating *seating = tw_input_seating(tw_game_input(match->game));
    return seating ? tw_seats_of(seating) : 0;
}

// ---- Volumes -----------------------------------------------------------------------------------

tw_volumes tw_volumes_in_state(const tw_game *game) {
    const tw_volumes *volumes = tw_single(tw_world_of(game, tw_own_scene(game)), tw_volumes);
    return volumes ? *volumes : *(const tw_volumes *)TW_TYPE(tw_volumes)->defaults;
}

/// A settings screen changes the state, which all machines share. Only that of the player who moved
/// the slider, or else the host's, takes the change for its own.
static void follow_volumes(tw_online_match *match) {
    const tw_volumes before = match->shared_volumes, now = tw_volumes_in_state(match->game);
    match->shared_volumes = now;
    int user = tw_input_widget_user(tw_game_input(match->game));
    if (user == TW_NO_SEAT ? match->role.is_guest : !(own_seats(match) >> user & 1))
        return;
    tw_volumes *own = &match->role.volumes;
    own->master = now.master != before.master ? now.master : own->master;
    for (int bus = 0; bus < TW_MAX_BUSES; bus++)
        own->buses[bus] = now.buses[bus] != before.buses[bus] ? now.buses[bus] : own->buses[bus];
}

// ---- Steps -------------------------------------------------------------------------------------

uint32_t tw_confirm_step(tw_online_match *match) {
    tw_game *game = match->game;
    tw_prediction *prediction = &match->prediction;
    const uint64_t number = match->schedule.confirmed + 1;
    tw_planned_step *step = tw_schedule_at(&match->schedule, number);
    if (match->hosting)
        tw_game_supply_records(game, &step->input);
    else
        tw_game_supply_input(game, &step->input, true);
    tw_game_step_live(game, &step->input);

    tw_game_share_measurements(prediction->game, &step->input);
    prediction->is_wrong |=
        number <= prediction->step && step->guess != tw_input_digest(&step->input);
    follow_volumes(match);
    match->stats.step = number;
    match->stats.steps++;
    if (match->desc.after_step)
        match->desc.after_step(match->desc.user);
    return (uint32_t)tw_game_replay_hash(game);
}

void tw_load_state(tw_online_match *match, tw_wire state) {
    tw_step_input input = {0};
    tw_step_input_add_payload(&input, TW_PAYLOAD_STATE, 0, state.next, state.left);
    tw_game_supply_input(match->game, &input, false);
    tw_step_input_free(&input);
    tw_game_step(match->game);
    match->shared_volumes = tw_volumes_in_state(match->game);
    match->prediction.is_based = false;
}

// ---- Requests ----------------------------------------------------------------------------------

bool tw_passes_request(void *user, tw_value request) {
    tw_online_match *match = user;
    const tw_text_input_request *text = tw_value_as(request, tw_text_input_request);
    if (text) {
        match->asks_for_text = text->on;
        return false;
    }
    const uint64_t key = tw_effect_key(request), step = match->schedule.confirmed + 1;
    if (!key)
        return true;
    // A machine that is catching up would otherwise play seconds of sound at once.
    bool is_stale = step + tw_match_steps(match, 0.5) < match->present;
    return tw_effects_confirm(&match->effects, key, step) && !is_stale;
}

void tw_follow_typing(tw_online_match *match) {
    bool is_for_all = match->asks_for_text && tw_game_typing_players(match->game) == 0;
    bool takes_text =
        is_for_all || tw_game_typing_players(match->role.predicted) & own_seats(match);
    if (takes_text != match->takes_text)
        tw_game_tell_observers(match->game, TW(tw_text_input_request, takes_text));
    match->takes_text = takes_text;
}
