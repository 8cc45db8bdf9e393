// A match's life, each frame's work in order, and what it tells of itself.
#include "play/match/internal.h"

#include "sim/save/transfer.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

#define MAX_FRAME_NS (250 * TW_MILLISECOND_NS)

enum {
    DEFAULT_PREDICTION_STEPS = 8,
    MAX_EVENTS = 8192, ///< In one update, so that a flood cannot hold up a frame for good.
};

// ---- What its parts share ----------------------------------------------------------------------

bool tw_allow(tw_allowance *allowance, double amount, double rate, double most, int64_t now_ns) {
    double earned = rate * (double)(now_ns - allowance->counted_ns) / 1e9;
    allowance->spent = (allowance->spent > earned ? allowance->spent - earned : 0) + amount;
    allowance->counted_ns = now_ns;
    return allowance->spent <= most;
}

uint64_t tw_match_steps(const tw_online_match *match, double seconds) {
    return 1 + (uint64_t)(seconds * tw_game_description(match->game)->steps_per_second);
}

tw_machine_id tw_id_of_token(const tw_online_match *match, const tw_token *token) {
    if (match->desc.tools.digest)
        return match->desc.tools.digest(token);
    tw_machine_id id;
    memcpy(id.bytes, token->bytes, sizeof id.bytes);
    return id;
}

void tw_match_log(tw_online_match *match, tw_log_level level, const char *format, ...) {
    char text[2 * sizeof(tw_failure)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tw_current outer = tw_make_current(match->game);
    tw_log(level, "match", "%s", text);
    tw_swap_current(outer);
}

void tw_set_seating(tw_online_match *match, const tw_seating *seating) {
    tw_input_set_seating(tw_game_input(match->game), seating);
    tw_input_set_seating(tw_game_input(match->prediction.game), seating);
}

void tw_follow_roster(tw_online_match *match) {
    const tw_roster *roster = &match->roster;
    int own = tw_roster_find(roster, &match->id);
    const tw_seating seating = own >= 0 ? roster->members[own].seating : tw_no_seats();
    unsigned renewed = 0;
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        renewed |= (unsigned)(match->renewed[seat] != roster->renewed[seat]) << seat;
    tw_input *input = tw_game_input(match->game);
    tw_set_seating(match, &seating);
    tw_input_forget_sent(input, renewed & tw_seats_of(&seating));
    if (!match->hosting)
        tw_input_seat_players(input, roster->seat_count);
    memcpy(match->renewed, roster->renewed, sizeof match->renewed);
    match->seated_serial = roster->serial;
    match->is_seated_as_silent = own >= 0 && roster->members[own].is_silent;
}

// ---- Starting ----------------------------------------------------------------------------------

/// Its players keep the numbers that they have had offline.
static void start_as_host(tw_online_match *match) {
    tw_input *input = tw_game_input(match->game);
    tw_member *own = &match->roster.members[0];
    *own = (tw_member){.id = match->id, .seating = tw_no_seats()};
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        if (tw_input_local_players(input) >> local & 1)
            own->seating.seats[local] = local;
    match->roster.count = 1;
    match->roster.has_started = match->desc.awaited_players <= 1;
    tw_begin_hosting(match);
    match->hosting->untouched_seats = tw_seats_of(&own->seating);
}

tw_online_match *tw_match_create(const tw_match_desc *desc, tw_failure *failure) {
    const tw_transport *transport = desc->transport;
    const int limit = tw_game_description(desc->game)->online.prediction_steps;
    assert(!tw_game_is_busy(desc->game) && !tw_game_role(desc->game));
    if (limit < 0 || limit > TW_MAX_PREDICTION_STEPS) {
        tw_fail(failure, ".online.prediction_steps is %d, and must be from 1 to %d", limit,
                TW_MAX_PREDICTION_STEPS);
        return NULL;
    }
    if (!(desc->invitation ? transport->join(transport->user, desc->invitation, failure)
                           : transport->host(transport->user, failure))) {
        transport->close(transport->user);
        return NULL;
    }

    tw_online_match *match = TW_NEW(tw_online_match);
    match->desc = *desc;
    match->desc.invitation = NULL;
    match->game = desc->game;
    match->actions = tw_input_action_table(tw_game_input(desc->game));
    match->id = tw_id_of_token(match, &desc->token);
    match->prediction_limit = limit ? limit : DEFAULT_PREDICTION_STEPS;
    match->time_scale = tw_game_settings(desc->game)->time_scale;
    match->effects.reach = tw_match_steps(match, 0.2);
    match->shared_volumes = tw_volumes_in_state(desc->game);
    match->role = (tw_online_role){.is_guest = desc->invitation != NULL,
                                   .predicted = desc->game,
                                   .passes_request = tw_passes_request,
                                   .user = match,
                                   .volumes = match->shared_volumes};
    match->asks_for_text = match->takes_text =
        tw_input_get_state(tw_game_input(desc->game))->standing.text_input;
    tw_list_build(desc->game, &match->build);
    tw_prediction_start(match);
    tw_game_set_role(desc->game, &match->role);
    if (desc->invitation)
        tw_copy_text(match->invitation, sizeof match->invitation, desc->invitation,
                     strlen(desc->invitation));
    else
        start_as_host(match);
    return match;
}

// ---- Ending ------------------------------------------------------------------------------------

void tw_write_farewell(tw_online_match *match, tw_farewell farewell, const char *reason) {
    tw_begin_message(&match->message, TW_SAY_BYE);
    tw_wire_put(&match->message, farewell);
    tw_wire_put_text(&match->message, reason);
}

/// Returns whether anyone has yet to hear.
static bool flush(tw_online_match *match, bool at_once) {
    if (match->hosting)
        return tw_host_flush(match, at_once);
    tw_connection *connection = match->visiting.connection;
    if (connection)
        (at_once ? tw_connection_flush_at_once : tw_connection_flush)(connection, match->now_ns);
    return connection && !tw_connection_is_drained(connection);
}

static void begin_leaving(tw_online_match *match, tw_match_ending ending, tw_farewell farewell) {
    match->is_leaving = true;
    match->leaving_ns = match->now_ns;
    match->coming_ending = ending;
    if (match->hosting) {
        tw_host_say_goodbye(match, farewell);
    } else if (match->visiting.connection) {
        tw_write_farewell(match, farewell, match->reason.text);
        tw_connection_put(match->visiting.connection, &match->message);
    }
    if (!flush(match, true))
        match->ending = ending;
}

void tw_match_end(tw_online_match *match, tw_match_ending ending, const char *format, ...) {
    if (match->is_leaving)
        return;
    tw_failure given; // It may quote a name in the host's state.
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(given.text, sizeof given.text, format, arguments);
    va_end(arguments);
    tw_copy_plainly(match->reason.text, sizeof match->reason.text, given.text, false);
    begin_leaving(match, ending, match->hosting ? TW_FAREWELL_LEFT : TW_FAREWELL_REFUSED);
}

void tw_match_leave(tw_online_match *match, bool ends_it) {
    if (!match->is_leaving)
        begin_leaving(match, TW_MATCH_ENDED,
                      ends_it && match->hosting ? TW_FAREWELL_ENDED : TW_FAREWELL_LEFT);
}

void tw_match_step_out(tw_online_match *match) {
    if (!match->is_leaving)
        begin_leaving(match, TW_MATCH_ENDED,
                      tw_match_is_foreign(match) ? TW_FAREWELL_AWAY : TW_FAREWELL_LEFT);
}

tw_match_ending tw_match_ending_of(const tw_online_match *match, tw_failure *reason) {
    if (reason)
        *reason = match->reason;
    return match->ending;
}

static void go_offline(tw_online_match *match) {
    tw_game *game = match->game;
    tw_set_seating(match, NULL);
    if (match->home.size > 0) {
        tw_load_state(match, (tw_wire){match->home.bytes, match->home.size, NULL});
        tw_saves_stop_being_guest(game);
    }
    if (match->takes_text != match->asks_for_text)
        tw_game_tell_observers(game, TW(tw_text_input_request, match->asks_for_text));
    tw_saves_answer_settings(game, &match->role.volumes);
    tw_game_set_role(game, NULL);
}

void tw_match_close(tw_online_match *match, bool goes_on) {
    const tw_transport *transport = match->desc.transport;
    tw_end_hosting(match);
    tw_free_visiting(&match->visiting);
    transport->close(transport->user);
    match->role.predicted = match->game;
    tw_clock_set_scale(tw_game_clock(match->game), tw_game_settings(match->game)->time_scale);
    if (goes_on)
        go_offline(match);
    tw_prediction_free(&match->prediction);
}

void tw_match_free(tw_online_match *match) {
    if (!match)
        return;
    assert(!match->prediction.game); // It is closed.
    tw_schedule_free(&match->schedule);
    tw_free(match->effects.started.items);
    tw_buffer_free(&match->build);
    tw_buffer_free(&match->message);
    tw_buffer_free(&match->home);
    tw_free(match);
}

// ---- A frame -----------------------------------------------------------------------------------

static void count_time(tw_online_match *match, int64_t now_ns) {
    int64_t elapsed_ns = match->has_time ? now_ns - match->given_ns : 0;
    if (elapsed_ns >= 0 || elapsed_ns < -MAX_FRAME_NS)
        match->given_ns = now_ns;
    match->has_time = true;
    match->now_ns += elapsed_ns < 0 ? 0 : elapsed_ns < MAX_FRAME_NS ? elapsed_ns : MAX_FRAME_NS;
}

static void hear_transport(tw_online_match *match) {
    const tw_transport *transport = match->desc.transport;
    tw_transport_event event;
    for (int i = 0; i < MAX_EVENTS && transport->poll(transport->user, match->given_ns, &event);
         i++) {
        if (event.kind == TW_TRANSPORT_FAILED)
            tw_match_end(match, TW_MATCH_FAILED, "%s", event.text);
        else if (match->hosting)
            tw_host_hear(match, &event);
        else
            tw_guest_hear(match, &event);
    }
}

void tw_match_update(tw_online_match *match, int64_t now_ns, int due_steps) {
    assert(!tw_game_is_busy(match->game));
    if (match->ending != TW_MATCH_GOES_ON)
        return;
    count_time(match, now_ns);
    hear_transport(match);
    if (!match->is_leaving)
        (match->hosting ? tw_host_update : tw_guest_update)(match, due_steps);
    // Before the prediction, which takes time that the others would wait.
    bool is_unheard = flush(match, false);
    if (match->is_leaving && (!is_unheard || match->now_ns - match->leaving_ns >= TW_FAREWELL_NS))
        match->ending = match->coming_ending;
    if (match->is_leaving)
        return;
    tw_predict(match);
    tw_follow_typing(match);
    double stretch = match->hosting ? 0 : (double)match->visiting.pacing.stretch;
    tw_clock_set_scale(tw_game_clock(match->game), match->time_scale * (1 + stretch));
}

// ---- Looking in --------------------------------------------------------------------------------

static tw_match_phase phase_of(const tw_online_match *match) {
    const tw_visiting *visiting = &match->visiting;
    if (match->hosting ? !match->invitation[0] : !visiting->has_played)
        return TW_MATCH_CONNECTING;
    if (!match->hosting &&
        (!visiting->has_roster || match->now_ns - visiting->heard_ns >= TW_SILENCE_NS))
        return TW_MATCH_RECONNECTING;
    return match->roster.has_started ? TW_MATCH_PLAYING : TW_MATCH_WAITING;
}

void tw_match_describe(const tw_online_match *match, tw_match_status *status) {
    const tw_roster *roster = &match->roster;
    status->phase = phase_of(match);
    status->is_host = match->hosting != NULL;
    status->delay_steps = match->hosting ? 0 : match->visiting.pacing.delay;
    memcpy(status->invitation, match->invitation, sizeof status->invitation);
    if (match->hosting)
        tw_copy_plainly(status->message, sizeof status->message, match->hosting->trouble.text,
                        false);
    status->machine_count = roster->count;
    for (int i = 0; i < roster->count; i++) {
        const tw_member *member = &roster->members[i];
        unsigned players = tw_seats_of(&member->seating);
        status->machines[i] =
            (tw_machine_status){.players = players,
                                .ping_ms = member->ping_ms,
                                .is_host = i == roster->host,
                                .is_local = tw_is_same_machine(&member->id, &match->id),
                                .is_silent = member->is_silent,
                                .waits_for_seat = !players && !member->is_spectator};
    }
}

const tw_match_stats *tw_match_stats_of(const tw_online_match *match) {
    return &match->stats;
}

bool tw_match_has_asked_for_seat(const tw_online_match *match) {
    return match->visiting.has_asked_for_seat;
}

bool tw_match_is_foreign(const tw_online_match *match) {
    return match->is_foreign || !match->hosting;
}
