// The host's links and its clock: it greets guests, checks all that they say, and closes a step
// each time one is due, whoever is late. A guest that breaks a rule is dropped, and told why.
#include "play/match/internal.h"

#include "base/hash.h"
#include <assert.h>
#include <string.h>

#define GREETING_NS (5 * TW_SECOND_NS)
#define KEEPING_UP_NS (120 * TW_SECOND_NS) // The largest state takes about as long.

// What one guest may send in a second. It can save up for four.
#define PACKET_RATE 500.0
#define BYTE_RATE 100e3
#define SEAT_CHANGE_RATE 10.0

/// What one seat may send for each step, on average. All of it is passed on to every guest.
#define RECORDS_PER_STEP 32.0

#define EACH_PEER(match, peer)                                  \
    for (tw_guest_link *peer = (match)->hosting->peers;         \
         peer < (match)->hosting->peers + TW_MAX_LINKS; peer++) \
        if (peer->connection)

void tw_begin_hosting(tw_online_match *match) {
    assert(!match->hosting && match->schedule.confirmed == match->schedule.closed);
    match->hosting = TW_NEW(tw_hosting);
    match->role.is_guest = false;
    tw_game_set_role(match->game, &match->role);
    match->roster.host = tw_roster_find(&match->roster, &match->id);
    match->roster.members[match->roster.host].ping_ms = 0;
    tw_schedule_restart(&match->schedule, match->schedule.confirmed);
    match->present = match->schedule.confirmed;
    match->host_lead = 0;
    match->prediction.is_based = false;
    tw_seat_roster(match);
    tw_follow_roster(match);
}

void tw_end_hosting(tw_online_match *match) {
    if (!match->hosting)
        return;
    EACH_PEER(match, peer)
    tw_connection_destroy(peer->connection);
    for (int i = 0; i < TW_MAX_MACHINES; i++)
        tw_free(match->hosting->senders[i]);
    tw_history_free(&match->hosting->history);
    tw_free(match->hosting);
    match->hosting = NULL;
}

// ---- Links -------------------------------------------------------------------------------------

static bool follows_steps(const tw_guest_link *peer) {
    return peer->stage == TW_GUEST_LOADING || peer->stage == TW_GUEST_PLAYING;
}

void tw_broadcast(tw_online_match *match, const tw_guest_link *except) {
    EACH_PEER(match, peer)
    if (follows_steps(peer) && peer != except)
        tw_connection_put(peer->connection, &match->message);
}

void tw_write_input(tw_online_match *match, uint64_t step, bool is_own,
                    const tw_step_input *input) {
    tw_begin_message(&match->message, TW_SAY_INPUT);
    tw_wire_put(&match->message, (step - match->schedule.closed) << 1 | is_own);
    tw_put_records(&match->message, input, match->actions);
}

static void drop_link(tw_online_match *match, tw_guest_link *peer) {
    match->desc.transport->drop(match->desc.transport->user, peer->connection->link);
    tw_connection_destroy(peer->connection);
    *peer = (tw_guest_link){0};
}

/// Its index in the roster; or -1, also while it has yet to say that it has the state.
static int member_of(const tw_online_match *match, const tw_guest_link *peer) {
    return peer->stage == TW_GUEST_PLAYING ? tw_roster_find(&match->roster, &peer->id) : -1;
}

static void part_from(tw_online_match *match, tw_guest_link *peer, bool keeps_seats) {
    int member = member_of(match, peer);
    peer->stage = TW_GUEST_LEAVING;
    peer->since_ns = match->now_ns;
    if (member >= 0 && !match->is_leaving)
        tw_dismiss_member(match, member, keeps_seats);
}

void tw_refuse_peer(tw_online_match *match, tw_guest_link *peer, const char *reason) {
    tw_match_log(match, TW_LOG_WARNING, "a guest is dropped: %s", reason);
    tw_write_farewell(match, TW_FAREWELL_REFUSED, reason);
    tw_connection_put(peer->connection, &match->message);
    part_from(match, peer, false);
}

void tw_host_say_goodbye(tw_online_match *match, tw_farewell farewell) {
    tw_write_farewell(match, farewell, "");
    EACH_PEER(match, peer) {
        if (peer->stage != TW_GUEST_LEAVING) {
            tw_connection_put(peer->connection, &match->message);
            part_from(match, peer, false);
        }
    }
}

bool tw_host_flush(tw_online_match *match, bool at_once) {
    bool has_links = false;
    EACH_PEER(match, peer) {
        (at_once ? tw_connection_flush_at_once : tw_connection_flush)(peer->connection,
                                                                      match->now_ns);
        if (peer->stage == TW_GUEST_LEAVING && (tw_connection_is_drained(peer->connection) ||
                                                match->now_ns - peer->since_ns >= TW_FAREWELL_NS))
            drop_link(match, peer);
        has_links |= peer->connection != NULL;
    }
    return has_links;
}

// ---- What guests say ---------------------------------------------------------------------------

static const char *hear_hello(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    if (tw_wire_take(in, UINT32_MAX) != TW_MATCH_PROTOCOL && !in->fault)
        return "the builds differ: the host has the engine " TW_VERSION
               ", whose protocol is another";
    const uint64_t build = tw_wire_take_fixed(in, 8);
    tw_token token, earlier;
    tw_take_token(in, token.bytes);
    tw_take_token(in, earlier.bytes);
    peer->id = tw_id_of_token(match, &token);
    peer->earlier_id = tw_id_of_token(match, &earlier);
    peer->is_spectator = tw_wire_take(in, 1);
    // All zeros is the earlier token of every guest that has none.
    tw_wire_require(in, memcmp(&token, &(tw_token){0}, sizeof token) != 0, "it has no token");
    if (!tw_wire_require(in, !tw_is_same_machine(&peer->id, &match->id), "it has the host's token"))
        return NULL;
    if (build != tw_hash_bytes(match->build.bytes, match->build.size, 0)) {
        // It will answer with what differs. If it does not, it has not greeted us in time.
        tw_begin_message(&match->message, TW_SAY_BUILD);
        tw_buffer_write(&match->message, match->build.bytes, match->build.size);
        tw_connection_put(peer->connection, &match->message);
        return tw_allow(&peer->states, 1, 0, 1, match->now_ns) ? NULL : "the builds differ";
    }
    EACH_PEER(match, other)
    if (other != peer && other->stage != TW_GUEST_GREETING &&
        tw_is_same_machine(&other->id, &peer->id))
        drop_link(match, other);
    peer->stage = TW_GUEST_ADMITTED;
    return tw_claims_live_member(match, peer) ? NULL : tw_lack_of_room(match, peer);
}

static const char *hear_players(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const unsigned local_players = (unsigned)tw_wire_take(in, (1U << TW_MAX_PLAYERS) - 1);
    if (in->fault)
        return NULL;
    if (!tw_allow(&peer->seat_changes, 1, SEAT_CHANGE_RATE, 10 * SEAT_CHANGE_RATE, match->now_ns) ||
        (peer->stage == TW_GUEST_PLAYING && tw_is_overbooked(match, member_of(match, peer))))
        return "its players come and go too often";
    if (peer->stage == TW_GUEST_LOADING) {
        if (tw_lack_of_room(match, peer))
            return tw_lack_of_room(match, peer);
        peer->stage = TW_GUEST_PLAYING;
        tw_admit(match, peer);
        // The link of an earlier run, whose member this peer now is.
        EACH_PEER(match, other)
        if (other->stage == TW_GUEST_PLAYING && member_of(match, other) < 0)
            drop_link(match, other);
    }
    tw_set_local_players(match, member_of(match, peer), local_players);
    return NULL;
}

/// Drops the records for seats that have been renewed since the guest's roster.
static const char *keep_own_records(const tw_online_match *match, int member, uint32_t serial,
                                    tw_step_input *input) {
    const unsigned own = tw_seats_of(&match->roster.members[member].seating);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < input->records.count; i++) {
        const tw_input_record record = input->records.items[i];
        if (serial < match->roster.renewed[record.player])
            continue;
        if (!(own >> record.player & 1))
            return "it has sent input for another's player";
        input->records.items[kept++] = record;
    }
    input->records.count = kept;
    return NULL;
}

/// A message counts as one record more, as even an empty one is answered.
static bool allow_records(const tw_online_match *match, tw_guest_link *peer, uint32_t count) {
    const tw_seating *seating = &match->roster.members[member_of(match, peer)].seating;
    const double steps = tw_game_description(match->game)->steps_per_second * match->time_scale;
    const int seat_count = __builtin_popcount(tw_seats_of(seating));
    const double rate =
        RECORDS_PER_STEP * (steps > 60 ? steps : 60) * (seat_count ? seat_count : 1);
    // Spent as seconds, so that what is owed does not change when a player leaves.
    return tw_allow(&peer->records, (count + 1) / rate, 1, 4, match->now_ns);
}

static const char *hear_input(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const int member = member_of(match, peer);
    const uint64_t furthest = match->schedule.closed + tw_match_steps(match, 2);
    const uint64_t step = tw_wire_take(in, UINT64_MAX);
    const uint32_t serial = (uint32_t)tw_wire_take(in, match->roster.serial);
    tw_step_input input = {0};
    tw_take_records(in, &input, match->actions);
    const char *fault = in->fault ? NULL : keep_own_records(match, member, serial, &input);
    if (!fault && !allow_records(match, peer, input.records.count))
        fault = "it sends more input than devices give";
    if (!fault && !in->fault)
        fault = tw_plan_input(match, member, step < furthest ? step : furthest, &input, peer);
    tw_step_input_free(&input);
    return fault;
}

static const char *hear_desync(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    peer->desync_step = tw_wire_take(in, match->schedule.closed);
    if (!tw_allow(&peer->states, 1, 0.2, 8, match->now_ns))
        return "it asks for the state too often";
    peer->awaits_state = true;
    return NULL;
}

static void hear_finding(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const tw_failure finding = tw_take_words(in);
    if (!tw_wire_require(in, peer->owes_finding, "it tells of a desync that it has not had"))
        return;
    peer->owes_finding = false;
    match->stats.desyncs++;
    tw_match_log(match, TW_LOG_WARNING, "%s", finding.text);
    if (match->desc.on_desync)
        match->desc.on_desync(match->desc.user);
}

static void hear_goodbye(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const tw_farewell farewell = (tw_farewell)tw_wire_take(in, TW_FAREWELL_AWAY);
    const tw_failure reason = tw_take_words(in);
    if (farewell == TW_FAREWELL_REFUSED)
        tw_match_log(match, TW_LOG_WARNING, "a guest cannot play: %s", reason.text);
    part_from(match, peer, farewell == TW_FAREWELL_AWAY);
    tw_connection_flush_at_once(peer->connection, match->now_ns);
    peer->since_ns -= TW_FAREWELL_NS; // It has no more to hear.
}

/// Returns why the peer must be dropped, or leaves that in `in->fault`; or neither.
static const char *hear_message(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const tw_message_kind kind = (tw_message_kind)tw_wire_take(in, TW_SAY_FINDING);
    const bool is_playing = peer->stage == TW_GUEST_PLAYING;
    const bool is_in_turn = kind == TW_SAY_HELLO     ? peer->stage == TW_GUEST_GREETING
                            : kind == TW_SAY_PLAYERS ? follows_steps(peer)
                                                     : kind == TW_SAY_BYE || is_playing;
    if (!tw_wire_require(in, is_in_turn, "it comes out of turn"))
        return NULL;
    switch (kind) {
    case TW_SAY_HELLO: return hear_hello(match, peer, in);
    case TW_SAY_PLAYERS: return hear_players(match, peer, in);
    case TW_SAY_OWN_INPUT: return hear_input(match, peer, in);
    case TW_SAY_DESYNC: return hear_desync(match, peer, in);
    case TW_SAY_FINDING: hear_finding(match, peer, in); return NULL;
    default: hear_goodbye(match, peer, in); return NULL;
    }
}

static void hear_packet(tw_online_match *match, tw_guest_link *peer,
                        const tw_transport_event *event) {
    const int64_t now_ns = match->now_ns;
    bool is_allowed = tw_allow(&peer->packets, 1, PACKET_RATE, 4 * PACKET_RATE, now_ns) &&
                      tw_allow(&peer->bytes, (double)event->size, BYTE_RATE, 4 * BYTE_RATE, now_ns);
    const char *refusal = is_allowed ? NULL : "it sends too much";
    const char *fault =
        is_allowed ? tw_connection_receive(peer->connection, event->bytes, event->size, now_ns)
                   : NULL;
    for (tw_wire message; !refusal && !fault && tw_connection_take(peer->connection, &message);) {
        if (peer->stage == TW_GUEST_LEAVING)
            continue;
        refusal = hear_message(match, peer, &message);
        tw_wire_require(&message, refusal || message.left == 0, "something follows its end");
        fault = message.fault;
    }
    if (peer->stage == TW_GUEST_LEAVING)
        return;
    tw_failure reason;
    if (fault)
        tw_fail(&reason, "it has sent a bad message: %s", fault);
    if (fault || refusal)
        tw_refuse_peer(match, peer, fault ? reason.text : refusal);
    else if (member_of(match, peer) >= 0)
        match->hosting->senders[member_of(match, peer)]->heard_ns = now_ns;
}

static void add_peer(tw_online_match *match, tw_link link) {
    tw_guest_link *peer = match->hosting->peers, *end = peer + TW_MAX_LINKS;
    while (peer < end && peer->connection)
        peer++;
    if (peer == end || match->is_leaving) {
        match->desc.transport->drop(match->desc.transport->user, link);
        return;
    }
    peer->connection = tw_connection_create(match->desc.transport, link, TW_MAX_GUEST_MESSAGE,
                                            &match->stats.bytes_sent, match->now_ns);
    // A guest's lost input is only late, but a step that it misses stalls it for a round trip.
    peer->connection->copies++;
    peer->since_ns = peer->kept_up_ns = match->now_ns;
}

/// A host that was cut off finds that the others have gone on without it, and joins them. One that
/// still has a guest, or has never lost one, claims the room back, so that whoever holds the
/// invitation cannot unseat it.
static void give_way(tw_online_match *match) {
    const tw_roster *roster = &match->roster;
    bool has_guest = false, has_lost_guest = false;
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++)
        has_lost_guest |= !tw_is_same_machine(&roster->kept_for[seat], &(tw_machine_id){0});
    for (int i = 0; i < roster->count; i++) {
        has_guest |= i != roster->host && !roster->members[i].is_silent;
        has_lost_guest |= i != roster->host;
    }
    if (match->is_leaving)
        return;
    if (has_guest || !has_lost_guest) {
        match->desc.transport->take_over(match->desc.transport->user);
        return;
    }
    tw_end_hosting(match);
    match->role.is_guest = true;
    tw_game_set_role(match->game, &match->role);
    match->visiting.has_played = true;
    match->visiting.heard_ns = match->now_ns;
    tw_failure failure;
    if (!tw_begin_visiting(match, &failure))
        tw_match_end(match, TW_MATCH_FAILED, "%s", failure.text);
}

void tw_host_hear(tw_online_match *match, const tw_transport_event *event) {
    if (event->kind == TW_TRANSPORT_HOSTING) {
        tw_copy_text(match->invitation, sizeof match->invitation, event->text, strlen(event->text));
    } else if (event->kind == TW_TRANSPORT_CONNECTED) {
        add_peer(match, event->link);
    } else if (event->kind == TW_TRANSPORT_REPLACED) {
        give_way(match);
    } else {
        EACH_PEER(match, peer) {
            if (peer->connection->link.id == event->link.id && event->kind == TW_TRANSPORT_PACKET)
                hear_packet(match, peer, event);
            else if (peer->connection->link.id == event->link.id)
                drop_link(match, peer);
        }
    }
}

// ---- Time --------------------------------------------------------------------------------------

/// A guest that talks and never listens must go too, or what waits for it would pile up. So must
/// one that listens just enough to seem alive.
static void drop_dead_links(tw_online_match *match) {
    EACH_PEER(match, peer) {
        const tw_connection *connection = peer->connection;
        if (peer->stage == TW_GUEST_LEAVING)
            continue;
        if (peer->stage == TW_GUEST_PLAYING && tw_connection_backlog(connection) == 0)
            peer->kept_up_ns = match->now_ns;
        const bool is_deaf = !tw_connection_is_drained(connection) &&
                             match->now_ns - connection->progress_ns >= TW_ABSENCE_NS;
        const int64_t silence_ns = match->now_ns - connection->heard_ns;
        if (is_deaf && silence_ns < TW_SILENCE_NS)
            tw_match_log(match, TW_LOG_WARNING, "a guest is dropped: it does not hear the host");
        if (is_deaf || silence_ns >= TW_ABSENCE_NS)
            drop_link(match, peer);
        else if (peer->stage == TW_GUEST_GREETING && match->now_ns - peer->since_ns >= GREETING_NS)
            tw_refuse_peer(match, peer, "it has not greeted the host");
        else if (match->now_ns - peer->kept_up_ns >= KEEPING_UP_NS)
            tw_refuse_peer(match, peer, "it does not keep up with the match");
    }
}

static void watch_members(tw_online_match *match) {
    for (int i = match->roster.count; i-- > 0;) {
        int64_t silence_ns = match->now_ns - match->hosting->senders[i]->heard_ns;
        bool has_link = false;
        EACH_PEER(match, peer)
        has_link |= member_of(match, peer) == i;
        if (i == match->roster.host)
            continue;
        if (silence_ns < TW_ABSENCE_NS) {
            tw_set_silent(match, i, !has_link || silence_ns >= TW_SILENCE_NS);
            continue;
        }
        EACH_PEER(match, peer)
        if (member_of(match, peer) == i)
            drop_link(match, peer);
        tw_dismiss_member(match, i, true);
    }
}

/// The host's own input is told in advance, by as long as it takes to reach the furthest player. So
/// they have less to predict, and the host has some. Returns that time in steps.
static double measure_pings(tw_online_match *match) {
    int64_t longest_ns = 0;
    EACH_PEER(match, peer) {
        int member = member_of(match, peer);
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
    EACH_PEER(match, peer)
    has_guests |= follows_steps(peer);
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
    drop_dead_links(match);
    watch_members(match);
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
