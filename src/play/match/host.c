// The host's links: it takes guests in, notices those who go silent, and gives way to another host.
#include "play/match/internal.h"

#include <assert.h>
#include <string.h>

#define GREETING_NS (5 * TW_SECOND_NS)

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
    TW_EACH_LINK(match, peer)
        tw_connection_destroy(peer->connection);
    for (int i = 0; i < TW_MAX_MACHINES; i++)
        tw_free(match->hosting->senders[i]);
    tw_history_free(&match->hosting->history);
    tw_free(match->hosting);
    match->hosting = NULL;
}

// ---- Links -------------------------------------------------------------------------------------

bool tw_follows_steps(const tw_guest_link *peer) {
    return peer->stage == TW_GUEST_LOADING || peer->stage == TW_GUEST_PLAYING;
}

void tw_broadcast(tw_online_match *match, const tw_guest_link *except) {
    TW_EACH_LINK(match, peer)
        if (tw_follows_steps(peer) && peer != except)
            tw_connection_put(peer->connection, &match->message);
}

void tw_write_input(tw_online_match *match, uint64_t step, bool is_own,
                    const tw_step_input *input) {
    tw_begin_message(&match->message, TW_SAY_INPUT);
    tw_wire_put(&match->message, (step - match->schedule.closed) << 1 | is_own);
    tw_put_records(&match->message, input, match->actions);
}

void tw_drop_link(tw_online_match *match, tw_guest_link *peer) {
    match->desc.transport->drop(match->desc.transport->user, peer->connection->link);
    tw_connection_destroy(peer->connection);
    *peer = (tw_guest_link){0};
}

int tw_member_of(const tw_online_match *match, const tw_guest_link *peer) {
    return peer->stage == TW_GUEST_PLAYING ? tw_roster_find(&match->roster, &peer->id) : -1;
}

void tw_part_from(tw_online_match *match, tw_guest_link *peer, bool keeps_member) {
    int member = tw_member_of(match, peer);
    peer->stage = TW_GUEST_LEAVING;
    peer->since_ns = match->now_ns;
    if (member >= 0 && !keeps_member && !match->is_leaving)
        tw_dismiss_member(match, member, false);
}

void tw_note_trouble(tw_online_match *match, const char *what, const char *reason) {
    tw_fail(&match->hosting->trouble, "%s: %s", what, reason);
    tw_match_log(match, TW_LOG_WARNING, "%s: %s", what, reason);
}

void tw_refuse_peer(tw_online_match *match, tw_guest_link *peer, const char *reason) {
    tw_note_trouble(match, "a guest is dropped", reason);
    tw_write_farewell(match, TW_FAREWELL_REFUSED, reason);
    tw_connection_put(peer->connection, &match->message);
    tw_part_from(match, peer, false);
}

void tw_host_say_goodbye(tw_online_match *match, tw_farewell farewell) {
    tw_write_farewell(match, farewell, "");
    TW_EACH_LINK(match, peer) {
        if (peer->stage != TW_GUEST_LEAVING) {
            tw_connection_put(peer->connection, &match->message);
            tw_part_from(match, peer, false);
        }
    }
}

bool tw_host_flush(tw_online_match *match, bool at_once) {
    bool has_links = false;
    TW_EACH_LINK(match, peer) {
        (at_once ? tw_connection_flush_at_once : tw_connection_flush)(peer->connection,
                                                                      match->now_ns);
        if (peer->stage == TW_GUEST_LEAVING && (tw_connection_is_drained(peer->connection) ||
                                                match->now_ns - peer->since_ns >= TW_FAREWELL_NS))
            tw_drop_link(match, peer);
        has_links |= peer->connection != NULL;
    }
    return has_links;
}

// ---- What the transport says -------------------------------------------------------------------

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
        TW_EACH_LINK(match, peer) {
            if (peer->connection->link.id == event->link.id && event->kind == TW_TRANSPORT_PACKET)
                tw_hear_guest(match, peer, event);
            else if (peer->connection->link.id == event->link.id)
                tw_drop_link(match, peer);
        }
    }
}

// ---- Silence -----------------------------------------------------------------------------------

/// A guest that talks and never listens must go too, or what waits for it would pile up. So must
/// one that listens just enough to seem alive.
static void drop_dead_links(tw_online_match *match) {
    TW_EACH_LINK(match, peer) {
        const tw_connection *connection = peer->connection;
        if (peer->stage == TW_GUEST_LEAVING)
            continue;
        if (peer->stage == TW_GUEST_PLAYING && tw_connection_backlog(connection) == 0)
            peer->kept_up_ns = match->now_ns;
        const bool is_deaf = !tw_connection_is_drained(connection) &&
                             match->now_ns - connection->progress_ns >= TW_ABSENCE_NS;
        const int64_t silence_ns = match->now_ns - connection->heard_ns;
        if (is_deaf && silence_ns < TW_SILENCE_NS)
            tw_note_trouble(match, "a guest is dropped", "it does not hear the host");
        if (is_deaf || silence_ns >= TW_ABSENCE_NS)
            tw_drop_link(match, peer);
        else if (peer->stage == TW_GUEST_GREETING && match->now_ns - peer->since_ns >= GREETING_NS)
            tw_refuse_peer(match, peer, "it has not greeted the host");
        else if (match->now_ns - peer->kept_up_ns >= TW_KEEPING_UP_NS)
            tw_refuse_peer(match, peer, "it does not keep up with the match");
    }
}

static void watch_members(tw_online_match *match) {
    for (int i = match->roster.count; i-- > 0;) {
        int64_t silence_ns = match->now_ns - match->hosting->senders[i]->heard_ns;
        bool has_link = false;
        TW_EACH_LINK(match, peer)
            has_link |= tw_member_of(match, peer) == i;
        if (i == match->roster.host)
            continue;
        if (silence_ns < TW_ABSENCE_NS) {
            tw_set_silent(match, i, !has_link || silence_ns >= TW_SILENCE_NS);
            continue;
        }
        TW_EACH_LINK(match, peer)
            if (tw_member_of(match, peer) == i)
                tw_drop_link(match, peer);
        tw_dismiss_member(match, i, true);
    }
}

void tw_watch_links(tw_online_match *match) {
    drop_dead_links(match);
    watch_members(match);
}
