// A guest's link and its steps: it reaches the host and keeps reaching it, checks all that it is
// told, sends its own input, and confirms each step that the host closes.
#include "play/match/internal.h"

#include "base/hash.h"
#include "sim/game/scenes.h"
#include <string.h>

#define RECONNECT_NS (3 * TW_SECOND_NS)
#define HANDOVER_NS (300 * TW_MILLISECOND_NS) // Any sooner, and the old host may answer.
#define FIRST_PATIENCE_NS (10 * TW_SECOND_NS)
#define PATIENCE_NS (20 * TW_SECOND_NS)
// Sooner than the host gives up, whose reason would wait behind the state.
#define STATE_PATIENCE_NS (TW_KEEPING_UP_NS - 5 * TW_SECOND_NS)

#define PACKET_RATE 4000.0 // A second: twice what a state takes.
#define HORIZON_SECONDS 8  // How far ahead of the closed step the host may plan.
#define BEHIND_SECONDS 10  // Past this, taking the state again is quicker than catching up.

enum {
    CATCH_UP_STEPS = 16, ///< In one frame, beyond those that are due.
    MAX_WAITING_RECORDS = 1 << 16,
    MAX_WAITING_BYTES = 2 * TW_MAX_HOST_MESSAGE,
};

// ---- The link ----------------------------------------------------------------------------------

void tw_forget_unanswered(tw_visiting *visiting) {
    while (visiting->unanswered.count > 0)
        tw_step_input_free(&visiting->unanswered.items[--visiting->unanswered.count].input);
}

static void forget_link(tw_visiting *visiting) {
    tw_connection_destroy(visiting->connection);
    tw_forget_unanswered(visiting);
    visiting->connection = NULL;
    visiting->has_state = visiting->has_roster = visiting->awaits_state = false;
    visiting->has_asked_for_seat = visiting->awaits_successor = false;
    visiting->hostless_count = 0;
    visiting->desync_step = 0;
}

void tw_free_visiting(tw_visiting *visiting) {
    forget_link(visiting);
    tw_free(visiting->unanswered.items);
    *visiting = (tw_visiting){0};
}

bool tw_begin_visiting(tw_online_match *match, tw_failure *failure) {
    forget_link(&match->visiting);
    return match->desc.transport->join(match->desc.transport->user, match->invitation, failure);
}

static void reconnect(tw_online_match *match) {
    tw_failure failure;
    if (!tw_begin_visiting(match, &failure))
        tw_match_end(match, TW_MATCH_FAILED, "%s", failure.text);
}

static void greet(tw_online_match *match, tw_link link) {
    tw_visiting *visiting = &match->visiting;
    forget_link(visiting);
    visiting->connection = tw_connection_create(match->desc.transport, link, TW_MAX_HOST_MESSAGE,
                                                &match->stats.bytes_sent, match->now_ns);
    visiting->asked_ns = match->now_ns;
    tw_buffer *out = &match->message;
    tw_begin_message(out, TW_SAY_HELLO);
    tw_wire_put(out, TW_MATCH_PROTOCOL);
    tw_wire_put_fixed(out, tw_hash_bytes(match->build.bytes, match->build.size, 0), 8);
    tw_buffer_write(out, match->desc.token.bytes, sizeof(tw_token));
    tw_buffer_write(out, match->desc.earlier_token.bytes, sizeof(tw_token));
    tw_wire_put(out, match->desc.is_spectator);
    tw_connection_put(visiting->connection, out);
}

// ---- Confirming --------------------------------------------------------------------------------

void tw_confirm_until(tw_online_match *match, uint64_t last) {
    tw_schedule *schedule = &match->schedule;
    tw_visiting *visiting = &match->visiting;
    while (schedule->confirmed < last && tw_may_confirm(match) && !visiting->awaits_state &&
           !match->is_leaving) {
        const uint32_t hosts = tw_schedule_at(schedule, schedule->confirmed + 1)->hash;
        const uint32_t own = tw_confirm_step(match);
        tw_schedule_confirm(schedule);
        if (own != hosts && visiting->desync_step == 0)
            tw_ask_for_state(match, true);
    }
    // Until then, what a step asks for a seat is for the machine that had it before.
    if (visiting->has_roster && visiting->is_roster_new &&
        schedule->confirmed >= visiting->roster_step) {
        visiting->is_roster_new = false;
        tw_follow_roster(match);
    }
}

// ---- A host that has gone ----------------------------------------------------------------------

/// Those with the state come before those who are loading it, and then players before spectators.
static int class_of(const tw_member *member) {
    return 2 * member->is_loading + member->is_spectator;
}

/// How many machines would take over before this one: by their class, and the oldest first. -1 if
/// it cannot.
static int rank_of(const tw_online_match *match) {
    const tw_roster *roster = &match->roster;
    const int own = tw_roster_find(roster, &match->id);
    if (own < 0 || !match->visiting.has_played || !match->desc.transport->take_over)
        return -1;
    const int own_class = class_of(&roster->members[own]);
    int rank = match->visiting.is_outdated; // The others have a later roster, and pass it over.
    for (int i = 0; i < roster->count; i++) {
        const tw_member *other = &roster->members[i];
        bool is_before = class_of(other) == own_class ? i < own : class_of(other) < own_class;
        rank += i != roster->host && i != own && !other->is_silent && is_before;
    }
    return rank;
}

static void take_over(tw_online_match *match) {
    const tw_machine_id old_host = match->roster.members[match->roster.host].id;
    const bool has_left = match->visiting.has_host_left && !match->visiting.is_host_away;
    forget_link(&match->visiting);
    tw_confirm_until(match, match->schedule.closed);
    tw_schedule_restart(&match->schedule, match->schedule.confirmed);
    tw_free_visiting(&match->visiting);
    match->desc.transport->take_over(match->desc.transport->user);
    match->roster.has_started = true;
    // What it has sent may never have reached a step, so it goes by the state, as a first host
    // does.
    tw_set_seating(match, NULL);
    tw_begin_hosting(match);
    if (has_left && !tw_is_same_machine(&old_host, &match->id))
        tw_dismiss_member(match, tw_roster_find(&match->roster, &old_host), false);
    tw_match_log(match, TW_LOG_INFO, "this machine is now the host");
}

/// Each machine gives those before it three seconds. A host that is only cut off has one more.
static void hear_of_no_host(tw_online_match *match) {
    tw_visiting *visiting = &match->visiting;
    const int rank = rank_of(match), count = ++visiting->hostless_count;
    if (rank < 0 && count >= 5 && !visiting->has_played)
        tw_match_end(match, TW_MATCH_FAILED, "nobody hosts this room any more");
    if (rank < 0)
        return;
    visiting->heard_ns = match->now_ns - RECONNECT_NS;
    if (count >= 3 * rank + (visiting->has_host_left ? 1 : 2))
        take_over(match);
}

static void hear_goodbye(tw_online_match *match, tw_wire *in) {
    tw_visiting *visiting = &match->visiting;
    const tw_farewell farewell = (tw_farewell)tw_wire_take(in, TW_FAREWELL_AWAY);
    const tw_failure reason = tw_take_words(in);
    if (in->fault)
        return;
    if (visiting->has_state && farewell != TW_FAREWELL_REFUSED)
        tw_confirm_until(match, match->schedule.closed);
    tw_connection_flush_at_once(visiting->connection, match->now_ns);
    forget_link(visiting);
    *in = (tw_wire){0}; // Its bytes were the link's.
    if (farewell == TW_FAREWELL_REFUSED) {
        tw_match_end(match, TW_MATCH_FAILED, "the host has dropped this machine: %s", reason.text);
    } else if (farewell == TW_FAREWELL_ENDED || !match->desc.transport->take_over) {
        tw_match_end(match, TW_MATCH_ENDED, "the host has %s the match",
                     farewell == TW_FAREWELL_ENDED ? "ended" : "left, which ends");
    } else if (!match->is_leaving) {
        visiting->has_host_left = true;
        visiting->is_host_away = farewell == TW_FAREWELL_AWAY;
        visiting->awaits_successor = true;
        if (rank_of(match) == 0)
            take_over(match);
    }
}

// ---- What the host says ------------------------------------------------------------------------

static void hear_roster(tw_online_match *match, tw_wire *in) {
    tw_visiting *visiting = &match->visiting;
    tw_roster roster;
    tw_take_roster(in, &roster);
    if (in->fault)
        return;
    match->roster = roster;
    visiting->has_roster = visiting->is_roster_new = visiting->has_played = true;
    visiting->roster_step = match->schedule.closed;
}

static void weigh_step(tw_online_match *match, uint64_t step, tw_wire *in) {
    tw_wire_require(in, tw_schedule_weigh(&match->schedule, step) <= MAX_WAITING_BYTES,
                    "too much input waits to be run");
}

static void hear_pace(tw_online_match *match, tw_wire *in) {
    const uint64_t millionths = tw_wire_take(in, UINT64_C(1000000) * TW_MAX_TIME_SCALE);
    match->time_scale = (double)(millionths > 0 ? millionths : 1) / 1e6;
    match->host_lead = (int)tw_wire_take(in, TW_MAX_PREDICTION_STEPS / 2);
}

static void hear_input(tw_online_match *match, tw_wire *in) {
    tw_visiting *visiting = &match->visiting;
    const uint64_t code = tw_wire_take(in, 2 * tw_match_steps(match, HORIZON_SECONDS));
    const bool is_own = code & 1;
    if (!tw_wire_require(in, code >= 2, "input comes for a closed step"))
        return;
    tw_step_input *input =
        &tw_schedule_at(&match->schedule, match->schedule.closed + code / 2)->input;
    tw_take_records(in, input, match->actions);
    tw_wire_require(in, input->records.count <= MAX_WAITING_RECORDS, "a step has too much input");
    weigh_step(match, match->schedule.closed + code / 2, in);
    if (!is_own || visiting->unanswered.count == 0)
        return;
    tw_sent_input *oldest = visiting->unanswered.items;
    tw_step_input_free(&oldest->input);
    memmove(oldest, oldest + 1, --visiting->unanswered.count * sizeof *oldest);
}

static void hear_close(tw_online_match *match, tw_wire *in) {
    tw_schedule *schedule = &match->schedule;
    const uint32_t hash = (uint32_t)tw_wire_take_fixed(in, 4);
    tw_step_input hosts = {0};
    tw_take_records(in, &hosts, match->actions);
    tw_take_payloads(in, &tw_schedule_at(schedule, schedule->closed + 1)->input);
    const uint64_t behind = schedule->closed - schedule->confirmed;
    if (tw_wire_require(in, behind < tw_match_steps(match, 30 * BEHIND_SECONDS),
                        "steps come far faster than they can be run")) {
        tw_schedule_close(schedule, &hosts)->hash = hash;
        weigh_step(match, schedule->closed, in);
    }
    tw_step_input_free(&hosts);
}

/// A list that comes ahead of the state is the cue to ask for a seat.
static void hear_assets(tw_online_match *match, tw_wire *in) {
    tw_failure failure;
    if (!tw_check_assets(match->game, in, &failure)) {
        tw_match_end(match, TW_MATCH_FAILED, "%s", failure.text);
    } else if (!match->visiting.has_state && !in->fault) {
        match->visiting.is_outdated = true;
        tw_tell_local_players(match);
    }
}

static void hear_message(tw_online_match *match, tw_wire *in) {
    const tw_message_kind kind = (tw_message_kind)tw_wire_take(in, TW_SAY_CLOSE);
    const bool is_in_turn = kind == TW_SAY_BYE || kind == TW_SAY_BUILD || kind == TW_SAY_STATE ||
                            (kind == TW_SAY_ASSETS && !match->visiting.has_asked_for_seat) ||
                            (kind > TW_SAY_STATE && match->visiting.has_state);
    if (!tw_wire_require(in, is_in_turn, "it comes out of turn"))
        return;
    switch (kind) {
    case TW_SAY_BUILD:
        if (tw_wire_require(in, in->left <= TW_MAX_BUILD_LISTING, "it is too large"))
            tw_match_end(match, TW_MATCH_FAILED, "%s. Use the same version of the game",
                         tw_name_build_difference(&match->build, *in).text);
        break;
    case TW_SAY_STATE: tw_take_state(match, in); break;
    case TW_SAY_ASSETS: hear_assets(match, in); break;
    case TW_SAY_ROSTER: hear_roster(match, in); break;
    case TW_SAY_PINGS:
        for (int i = 0; i < TW_MAX_MACHINES && in->left > 0; i++)
            match->roster.members[i].ping_ms = (int)tw_wire_take(in, UINT16_MAX);
        break;
    case TW_SAY_PACE: hear_pace(match, in); break;
    case TW_SAY_INPUT: hear_input(match, in); break;
    case TW_SAY_CLOSE: hear_close(match, in); break;
    default: hear_goodbye(match, in);
    }
}

static void hear_packet(tw_online_match *match, const tw_transport_event *event) {
    tw_visiting *visiting = &match->visiting;
    const char *fault =
        tw_allow(&visiting->packets, 1, PACKET_RATE, 4 * PACKET_RATE, match->now_ns)
            ? tw_connection_receive(visiting->connection, event->bytes, event->size, match->now_ns)
            : "there are too many";
    visiting->heard_ns = match->now_ns;
    for (tw_wire message;
         !fault && visiting->connection && tw_connection_take(visiting->connection, &message);) {
        if (match->is_leaving)
            continue;
        hear_message(match, &message);
        tw_wire_require(&message, message.left == 0, "something follows its end");
        fault = message.fault;
    }
    if (fault)
        tw_match_end(match, TW_MATCH_FAILED, "the host has sent a bad message: %s", fault);
}

void tw_guest_hear(tw_online_match *match, const tw_transport_event *event) {
    const tw_connection *connection = match->visiting.connection;
    const bool is_ours = connection && connection->link.id == event->link.id;
    if (event->kind == TW_TRANSPORT_PACKET && is_ours)
        hear_packet(match, event);
    else if (event->kind == TW_TRANSPORT_DISCONNECTED && is_ours && match->is_leaving)
        forget_link(&match->visiting);
    else if (event->kind == TW_TRANSPORT_DISCONNECTED && is_ours)
        reconnect(match);
    else if (event->kind == TW_TRANSPORT_CONNECTED && !match->is_leaving)
        greet(match, event->link);
    else if (event->kind == TW_TRANSPORT_NO_HOST && !connection && !match->is_leaving)
        hear_of_no_host(match);
}

// ---- Time --------------------------------------------------------------------------------------

static void watch_link(tw_online_match *match) {
    tw_visiting *visiting = &match->visiting;
    const int64_t silence_ns = match->now_ns - visiting->heard_ns;
    if (!visiting->has_played && silence_ns >= FIRST_PATIENCE_NS)
        tw_match_end(match, TW_MATCH_FAILED,
                     "the host does not answer. The match may be over, the invitation mistyped, or "
                     "a firewall in the way");
    else if (silence_ns >= PATIENCE_NS)
        tw_match_end(match, TW_MATCH_FAILED, "the host is lost, which ends the match");
    else if (visiting->unanswered.count > tw_match_steps(match, 30 * BEHIND_SECONDS))
        tw_match_end(match, TW_MATCH_FAILED, "the host does not take this machine's input");
    else if (visiting->connection && (!visiting->has_state || visiting->awaits_state) &&
             match->now_ns - visiting->asked_ns >= STATE_PATIENCE_NS)
        tw_match_end(
            match, TW_MATCH_FAILED,
            "the link is too slow for this game: its state takes over two minutes to come");
    else if ((visiting->awaits_successor && silence_ns >= HANDOVER_NS) ||
             (visiting->connection &&
              match->now_ns - visiting->connection->heard_ns >= RECONNECT_NS))
        reconnect(match);
}

void tw_tell_local_players(tw_online_match *match) {
    tw_visiting *visiting = &match->visiting;
    visiting->local_players = tw_input_local_players(tw_game_input(match->game));
    visiting->has_asked_for_seat = true;
    tw_begin_message(&match->message, TW_SAY_PLAYERS);
    tw_wire_put(&match->message, visiting->local_players);
    tw_connection_put(visiting->connection, &match->message);
}

static void send_own_input(tw_online_match *match) {
    tw_visiting *visiting = &match->visiting;
    tw_input *input = tw_game_input(match->game);
    if (match->desc.before_input)
        match->desc.before_input(match->desc.user);
    tw_sent_input own = {.step = match->present + (uint64_t)visiting->pacing.delay};
    own.step = own.step > visiting->input_step ? own.step : visiting->input_step;
    tw_input_sample(input, &own.input);
    if (own.input.records.count > 0) {
        tw_begin_message(&match->message, TW_SAY_OWN_INPUT);
        tw_wire_put(&match->message, own.step);
        tw_wire_put(&match->message, match->seated_serial);
        tw_put_records(&match->message, &own.input, match->actions);
        tw_connection_put(visiting->connection, &match->message);
        visiting->input_step = own.step;
        *TW_PUSH(visiting->unanswered) = own;
    }
    if (tw_input_local_players(input) != visiting->local_players)
        tw_tell_local_players(match);
}

static tw_link_timing timing_of(const tw_online_match *match) {
    const tw_connection *connection = match->visiting.connection;
    const float rate =
        (float)(tw_game_description(match->game)->steps_per_second * match->time_scale);
    const tw_seating *seating = tw_input_seating(tw_game_input(match->game));
    return (tw_link_timing){
        .round_trip = (float)connection->round_trip_ns / 1e9f * rate,
        .deviation = (float)connection->deviation_ns / 1e9f * rate,
        .steps_per_second = rate,
        .limit = tw_seats_of(seating) ? match->host_lead + match->prediction_limit : 0};
}

static int64_t lead_of(const tw_online_match *match) {
    return (int64_t)(match->present - match->schedule.closed);
}

static void run_clock(tw_online_match *match, int due_steps) {
    tw_visiting *visiting = &match->visiting;
    const tw_link_timing link = timing_of(match);
    if (tw_pacing_is_lost(&visiting->pacing, &link, lead_of(match))) {
        int64_t present =
            (int64_t)match->schedule.closed + tw_pacing_jump(&visiting->pacing, &link);
        if (present > (int64_t)match->present)
            match->present = (uint64_t)present;
    }
    for (int i = 0; i < due_steps; i++) {
        match->is_stalled = !tw_pacing_tick(&visiting->pacing, &link, lead_of(match));
        match->stats.stalled_steps += match->is_stalled;
        if (match->is_stalled)
            continue;
        match->present++;
        // The host is about to renew its seats, and would drop what was pressed meanwhile.
        if (!match->is_seated_as_silent)
            send_own_input(match);
    }
}

void tw_guest_update(tw_online_match *match, int due_steps) {
    tw_visiting *visiting = &match->visiting;
    const tw_schedule *schedule = &match->schedule;
    watch_link(match);
    if (match->is_leaving || !visiting->has_roster || !match->roster.has_started ||
        schedule->closed == 0) {
        match->is_stalled = true;
        match->stats.stalled_steps +=
            visiting->has_played && schedule->closed > 0 ? (uint64_t)due_steps : 0;
        tw_confirm_until(match, schedule->confirmed);
        return;
    }
    run_clock(match, due_steps);
    uint64_t last = schedule->confirmed + (uint64_t)due_steps + CATCH_UP_STEPS;
    last = last < match->present ? last : match->present;
    tw_confirm_until(match, last < schedule->closed ? last : schedule->closed);
    // A new state would be as old, when it came, as the last one was.
    const double most_seconds = BEHIND_SECONDS + (double)visiting->waited_ns / 1e9;
    if (!visiting->awaits_state &&
        schedule->closed - schedule->confirmed > tw_match_steps(match, most_seconds))
        tw_ask_for_state(match, false);
}
