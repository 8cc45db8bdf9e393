// A guest's part in a room: it asks for a host, chooses among those that answer, and offers a link.
#include "host/transport/rooms/member.h"

enum {
    ASK_INTERVAL_MS = 250,
    OFFER_INTERVAL_MS = 500,
    ATTEMPT_INTERVAL_MS = 500,
    /// A host that leaves the ASKs of this long unanswered is taken to be gone.
    HOST_PATIENCE_MS = 1000,
    STALL_MS = 1200, ///< More than a hidden tab leaves between polls.
    /// When the broker comes back, the host may be this much later in finding it again.
    RETURN_PATIENCE_MS = 3000,
};

/// Each attempt has an id of its own, so that a late answer is never given to the next one.
static void start_attempt(tw_member *member) {
    tw_room_links_clear(&member->links);
    tw_member_renew_id(member);
    member->joining.host = (tw_claim){0};
    member->joining.has_offered = false;
}

void tw_joining_start(tw_member *member) {
    member->role = TW_ROLE_JOINING;
    member->notices = 0;
    member->joining = (tw_joining){0};
    start_attempt(member);
}

/// A guest's own ASK shows that the broker answers. Going by when it was sent, and not by when it
/// came back, keeps a delay of this machine's from being blamed on the host.
static void hear_own_ask(tw_member *member, const tw_signal *ask) {
    tw_joining *joining = &member->joining;
    const tw_meeting *meeting = member->meeting;
    // After a stall the ASKs come back all at once, before the host has had time for any.
    if (!joining->echo_ms || member->now_ms - joining->echo_ms > STALL_MS)
        joining->no_host_ms = member->now_ms + HOST_PATIENCE_MS - ASK_INTERVAL_MS / 2;
    joining->echo_ms = member->now_ms;
    if (ask->sent_ms < joining->no_host_ms ||
        (meeting->was_lost && ask->sent_ms < meeting->opened_ms + RETURN_PATIENCE_MS))
        return;
    joining->no_host_ms = ask->sent_ms + HOST_PATIENCE_MS;
    member->notices |= 1u << TW_TRANSPORT_NO_HOST;
}

static void hear_host(tw_member *member, const tw_signal *here) {
    tw_joining *joining = &member->joining;
    tw_claim claim = {here->term, here->from};
    if (joining->no_host_ms < here->quoted_ms + HOST_PATIENCE_MS + ASK_INTERVAL_MS)
        joining->no_host_ms = here->quoted_ms + HOST_PATIENCE_MS + ASK_INTERVAL_MS;
    member->notices &= ~(1u << TW_TRANSPORT_NO_HOST);

    bool is_chosen = claim.id == joining->host.id;
    if (!is_chosen && !tw_claim_outranks(claim, joining->host) &&
        here->quoted_ms < joining->host_quoted_ms + HOST_PATIENCE_MS)
        return;
    if (!is_chosen && joining->has_offered) {
        start_attempt(member);
        joining->next_attempt_ms = 0;
    }
    joining->host = claim;
    if (joining->host_quoted_ms < here->quoted_ms)
        joining->host_quoted_ms = here->quoted_ms;
    // All offers of an attempt quote one time, so the host need remember it only for so long.
    if (!joining->has_offered)
        joining->ticket_ms = here->sent_ms;
}

void tw_joining_receive(tw_member *member, const tw_signal *signal) {
    if (signal->kind == TW_SIGNAL_ANSWER && signal->to == member->own.id) {
        tw_room_link *link = tw_room_links_find_remote(&member->links, signal->from);
        if (link)
            tw_peer_set_remote(link->peer, &signal->description);
    }
    if (member->role == TW_ROLE_JOINED)
        return;
    if (signal->kind == TW_SIGNAL_ASK && signal->from == member->own.id)
        hear_own_ask(member, signal);
    else if (signal->kind == TW_SIGNAL_HERE && tw_member_is_answered_by(member, signal))
        hear_host(member, signal);
}

void tw_joining_update(tw_member *member) {
    tw_joining *joining = &member->joining;
    tw_room_link *link = tw_room_links_find_remote(&member->links, joining->host.id);
    if (link && link->state == TW_PEER_OPEN) {
        member->role = TW_ROLE_JOINED;
        member->notices &= ~(1u << TW_TRANSPORT_NO_HOST);
    }
    if (member->role == TW_ROLE_JOINED)
        return;
    if (!link && joining->has_offered)
        start_attempt(member);

    bool has_ice_server = tw_meeting_seek_ice_server(member->meeting, member->now_ms);
    tw_member_ask(member, ASK_INTERVAL_MS);
    if (!link && joining->host.id && has_ice_server && member->now_ms >= joining->next_attempt_ms) {
        link = tw_member_add_link(member, joining->host.id);
        joining->has_offered = true;
        joining->next_attempt_ms = member->now_ms + ATTEMPT_INTERVAL_MS;
    }
    if (!link)
        return;
    if (member->now_ms - link->described_ms >= OFFER_INTERVAL_MS)
        link->described_ms = 0;
    tw_member_describe(member, link, joining->ticket_ms);
}
