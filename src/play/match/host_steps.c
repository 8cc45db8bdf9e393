// The host's clock: it closes a step each time one is due, whoever is late, and tells everyone.
#include "play/match/internal.h"

/// The host's own input is told in advance, by as long as it takes to reach the furthest player. So
/// they have less to predict, and the host has some. Returns that time in steps.
static double measure_pings(tw_online_match *match) {
    int64_t longest_ns = 0;
    TW_EACH_LINK(match, peer) {
        int member = tw_member_of(match, peer);
        if (member < 0)
            continue;
        const int64_t round_trip_ns = peer->connection->round_trip_ns;
        match->roster.members[member].ping_ms = (int)(round_trip_ns / TW_MILLISECOND_NS);
        if (tw_seats_of(&match->roster.members[member].seating) && round_trip_ns > longest_ns)
            longest_ns = round_trip_ns;
    }
    return (double)longest_ns / 2e9 * tw_game_description(match->game)->steps_per_second *
           match->time_scale;
}

static void send_pings_and_choose_lead(tw_online_match *match) {
    tw_hosting *hosting = match->hosting;
    const int most = match->prediction_limit / 2;
    const double one_way = measure_pings(match);
    if (match->present == 0)
        match->host_lead = one_way < most ? (int)one_way : most;
    if (match->now_ns - hosting->pinged_ns < TW_SECOND_NS)
        return;
    hosting->pinged_ns = match->now_ns;
    match->host_lead += match->host_lead < most && one_way >= match->host_lead + 1.25;
    match->host_lead -= match->host_lead > 0 && one_way < match->host_lead - 0.25;
    tw_begin_message(&match->message, TW_SAY_PINGS);
    for (int i = 0; i < match->roster.count; i++)
        tw_wire_put(&match->message, (uint64_t)match->roster.members[i].ping_ms);
    tw_broadcast(match, NULL);
}

static void tell_roster(tw_online_match *match) {
    if (!match->hosting->is_roster_stale)
        return;
    match->hosting->is_roster_stale = false;
    tw_follow_roster(match);
    tw_begin_message(&match->message, TW_SAY_ROSTER);
    tw_put_roster(&match->message, &match->roster);
    tw_broadcast(match, NULL);
}

static void start_when_all_are_here(tw_online_match *match) {
    int count = 0;
    for (int i = 0; i < match->roster.count; i++) {
        const tw_member *member = &match->roster.members[i];
        int seat_count = __builtin_popcount(tw_seats_of(&member->seating));
        count += member->is_spectator || member->is_silent ? 0 : seat_count > 0 ? seat_count : 1;
    }
    if (!match->roster.has_started && count >= match->desc.awaited_players)
        match->roster.has_started = match->hosting->is_roster_stale = true;
}

static void take_own_input(tw_online_match *match) {
    tw_input *input = tw_game_input(match->game);
    if (match->desc.before_input)
        match->desc.before_input(match->desc.user);
    tw_step_input records = {0};
    tw_input_sample(input, &records);
    if (records.records.count > 0)
        tw_plan_input(match, match->roster.host, match->present, &records, NULL);
    tw_step_input_free(&records);
    tw_set_local_players(match, match->roster.host, tw_input_local_players(input));
}

/// Rules see the host's screen, in a window that always has focus.
static void list_viewport(const tw_online_match *match, tw_step_input *list) {
    tw_input *input = tw_game_input(match->game);
    tw_viewport_state viewport = tw_input_local_viewport(input);
    viewport.has_focus = true;
    if (!tw_viewports_equal(viewport, tw_input_get_state(input)->viewport) ||
        tw_input_get_state(input)->before_load.is_kept)
        *TW_PUSH(list->records) = (tw_input_record){.kind = TW_RECORD_VIEWPORT,
                                                    .values = {viewport.size.x, viewport.size.y},
                                                    .on = true,
                                                    .number = viewport.is_fullscreen};
}

static void close_step(tw_online_match *match) {
    tw_step_input own = {0};
    list_viewport(match, &own);
    tw_schedule_close(&match->schedule, &own);
    const uint32_t hash = tw_confirm_step(match);

    tw_begin_message(&match->message, TW_SAY_ASSETS);
    if (tw_put_assets(match->game, &match->hosting->assets, &match->message))
        tw_broadcast(match, NULL);
    tw_begin_message(&match->message, TW_SAY_CLOSE);
    tw_wire_put_fixed(&match->message, hash, 4);
    tw_put_records(&match->message, &own, match->actions);
    tw_put_payloads(&match->message,
                    &tw_schedule_at(&match->schedule, match->schedule.closed)->input);
    tw_broadcast(match, NULL);
    tw_step_input_free(&own);
    tw_schedule_confirm(&match->schedule);

    bool has_guests = false;
    TW_EACH_LINK(match, peer)
        has_guests |= tw_follows_steps(peer);
    tw_keep_history(match, has_guests);
}

void tw_write_pace(tw_online_match *match) {
    tw_begin_message(&match->message, TW_SAY_PACE);
    tw_wire_put(&match->message, (uint64_t)(match->time_scale * 1e6 + 0.5));
    tw_wire_put(&match->message, (uint64_t)match->host_lead);
}

void tw_host_update(tw_online_match *match, int due_steps) {
    const int lead_before = match->host_lead;
    // No step takes input yet, but the game's room for players is among what is queued.
    if (!match->roster.has_started)
        tw_input_skip(tw_game_input(match->game));
    tw_watch_links(match);
    tw_update_seats(match);
    start_when_all_are_here(match);
    tell_roster(match);
    send_pings_and_choose_lead(match);
    tw_send_states(match);

    match->is_stalled = !match->roster.has_started;
    for (int i = 0; i < due_steps && !match->is_stalled && tw_may_confirm(match); i++) {
        match->present++;
        take_own_input(match);
        while (match->schedule.closed + (uint64_t)match->host_lead < match->present &&
               tw_may_confirm(match))
            close_step(match);
        tw_update_seats(match);
        tell_roster(match);
    }
    if (match->time_scale != tw_game_settings(match->game)->time_scale ||
        match->host_lead != lead_before) {
        match->time_scale = tw_game_settings(match->game)->time_scale;
        tw_write_pace(match);
        tw_broadcast(match, NULL);
    }
}
