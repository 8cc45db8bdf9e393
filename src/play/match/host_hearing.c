// What guests say to the host. All of it is checked, and a guest that breaks a rule or a limit is
// dropped, and told why.
#include "play/match/internal.h"

#include "base/hash.h"
#include <string.h>

// What one guest may send in a second. It can save up for four.
#define PACKET_RATE 500.0
#define BYTE_RATE 100e3
#define SEAT_CHANGE_RATE 10.0

/// What one seat may send for each step, on average. All of it is passed on to every guest.
#define RECORDS_PER_STEP 32.0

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
    TW_EACH_LINK(match, other)
        if (other != peer && other->stage != TW_GUEST_GREETING &&
            tw_is_same_machine(&other->id, &peer->id))
            tw_drop_link(match, other);
    peer->stage = TW_GUEST_ADMITTED;
    return tw_claims_live_member(match, peer) ? NULL : tw_lack_of_room(match, peer);
}

static const char *hear_players(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const unsigned local_players = (unsigned)tw_wire_take(in, (1U << TW_MAX_PLAYERS) - 1);
    if (in->fault)
        return NULL;
    if (!tw_allow(&peer->seat_changes, 1, SEAT_CHANGE_RATE, 10 * SEAT_CHANGE_RATE, match->now_ns) ||
        (peer->stage == TW_GUEST_PLAYING && tw_is_overbooked(match, tw_member_of(match, peer))))
        return "its players come and go too often";
    const bool is_loading = peer->stage == TW_GUEST_LOADING && peer->has_assets_ahead;
    if (peer->stage == TW_GUEST_LOADING) {
        if (tw_lack_of_room(match, peer))
            return tw_lack_of_room(match, peer);
        peer->stage = TW_GUEST_PLAYING;
        const tw_member *admitted = &match->roster.members[tw_admit(match, peer)];
        if (!admitted->is_spectator && match->roster.seat_count == 1 &&
            !tw_seats_of(&admitted->seating))
            tw_match_log(match, TW_LOG_WARNING,
                         "a guest can only watch, until the game calls tw_set_max_players");
        // The link of an earlier run, whose member this peer now is.
        TW_EACH_LINK(match, other)
            if (other->stage == TW_GUEST_PLAYING && tw_member_of(match, other) < 0)
                tw_drop_link(match, other);
    }
    const int member = tw_member_of(match, peer);
    match->hosting->is_roster_stale |= match->roster.members[member].is_loading != is_loading;
    match->roster.members[member].is_loading = is_loading;
    tw_set_local_players(match, member, local_players);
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
    const tw_seating *seating = &match->roster.members[tw_member_of(match, peer)].seating;
    const double steps = tw_game_description(match->game)->steps_per_second * match->time_scale;
    const int seat_count = __builtin_popcount(tw_seats_of(seating));
    const double rate =
        RECORDS_PER_STEP * (steps > 60 ? steps : 60) * (seat_count ? seat_count : 1);
    // Spent as seconds, so that what is owed does not change when a player leaves.
    return tw_allow(&peer->records, (count + 1) / rate, 1, 4, match->now_ns);
}

static const char *hear_input(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const int member = tw_member_of(match, peer);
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
        tw_note_trouble(match, "a guest cannot play", reason.text);
    tw_part_from(match, peer, farewell == TW_FAREWELL_AWAY);
    tw_connection_flush_at_once(peer->connection, match->now_ns);
    peer->since_ns -= TW_FAREWELL_NS; // It has no more to hear.
}

/// Returns why the peer must be dropped, or leaves that in `in->fault`; or neither.
static const char *hear_message(tw_online_match *match, tw_guest_link *peer, tw_wire *in) {
    const tw_message_kind kind = (tw_message_kind)tw_wire_take(in, TW_SAY_FINDING);
    const bool is_playing = peer->stage == TW_GUEST_PLAYING;
    const bool is_in_turn = kind == TW_SAY_HELLO     ? peer->stage == TW_GUEST_GREETING
                            : kind == TW_SAY_PLAYERS ? tw_follows_steps(peer)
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

void tw_hear_guest(tw_online_match *match, tw_guest_link *peer, const tw_transport_event *event) {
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
    else if (tw_member_of(match, peer) >= 0)
        match->hosting->senders[tw_member_of(match, peer)]->heard_ns = now_ns;
}
