// What a room's host and its guests both do.
#include "host/transport/rooms/member.h"

#include <sodium.h>

void tw_member_renew_id(tw_member *member) {
    randombytes_buf(&member->own.id, sizeof member->own.id);
    member->own.id |= 1; // Zero is nobody.
    member->next_ask_ms = 0;
}

bool tw_member_is_answered_by(const tw_member *member, const tw_signal *signal) {
    int64_t age_ms = member->now_ms - signal->quoted_ms;
    return signal->to == member->own.id && age_ms >= 0 && age_ms < TW_SIGNAL_LIFETIME_MS;
}

void tw_member_send(tw_member *member, tw_signal *signal) {
    signal->from = member->own.id;
    signal->term = member->role == TW_ROLE_HOSTING ? member->own.term : member->highest_term;
    tw_meeting_send(member->meeting, member->now_ms, signal);
}

void tw_member_ask(tw_member *member, int interval_ms) {
    if (!member->meeting->is_open || member->now_ms < member->next_ask_ms)
        return;
    member->next_ask_ms = member->now_ms + interval_ms;
    tw_member_send(member, &(tw_signal){.kind = TW_SIGNAL_ASK});
}

void tw_member_describe(tw_member *member, tw_room_link *link, int64_t quoted_ms) {
    const tw_description *local = tw_peer_local(link->peer);
    if (!local || (link->described_ms && link->described_candidates == local->candidate_count))
        return;
    link->described_ms = member->now_ms;
    link->described_candidates = local->candidate_count;
    tw_signal signal = {
        .kind = member->role == TW_ROLE_HOSTING ? TW_SIGNAL_ANSWER : TW_SIGNAL_OFFER,
        .to = link->remote,
        .quoted_ms = quoted_ms,
        .description = *local,
    };
    tw_member_send(member, &signal);
}

tw_room_link *tw_member_add_link(tw_member *member, uint64_t remote) {
    tw_peer_desc desc = {
        .is_offerer = member->role != TW_ROLE_HOSTING,
        .offers_loopback = tw_is_loopback(member->meeting->room.broker.host),
        .server = member->meeting->ice_server,
    };
    return tw_room_links_add(&member->links, &desc, remote, member->now_ms);
}
