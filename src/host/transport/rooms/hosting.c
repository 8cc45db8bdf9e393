// A host's part in a room: it answers guests, and asks whether another has taken over.
#include "host/transport/rooms/member.h"

enum {
    ASK_INTERVAL_MS = 1000
};

void tw_hosting_start(tw_member *member) {
    if (member->role != TW_ROLE_HOSTING) {
        tw_room_links_clear(&member->links);
        tw_member_renew_id(member);
        member->hosting = (tw_hosting){0};
        member->role = TW_ROLE_HOSTING;
        member->notices = 0;
    }
    member->highest_term += member->highest_term < UINT32_MAX;
    member->own.term = member->highest_term;
    member->notices &= ~(1u << TW_TRANSPORT_REPLACED);
    member->next_ask_ms = 0;
}

/// False if this guest has offered before, or too many have of late.
static bool note_new_offer(tw_hosting *hosting, uint64_t guest, int64_t now_ms) {
    int place = -1;
    for (int i = 0; i < TW_MAX_RECENT_OFFERS; i++) {
        if (now_ms >= hosting->recent[i].expiry_ms)
            place = i;
        else if (hosting->recent[i].id == guest)
            return false;
    }
    if (place < 0)
        return false;
    hosting->recent[place].id = guest;
    hosting->recent[place].expiry_ms = now_ms + TW_SIGNAL_LIFETIME_MS;
    return true;
}

static void take_offer(tw_member *member, const tw_signal *offer) {
    tw_room_link *link = tw_room_links_find_remote(&member->links, offer->from);
    if (!link && tw_member_is_answered_by(member, offer) &&
        note_new_offer(&member->hosting, offer->from, member->now_ms))
        link = tw_member_add_link(member, offer->from);
    if (!link)
        return;
    tw_peer_set_remote(link->peer, &offer->description);
    link->described_ms = 0; // The last answer may have been lost.
}

static void hear_rival(tw_member *member, const tw_signal *here) {
    if (!tw_member_is_answered_by(member, here) ||
        here->quoted_ms <= member->hosting.rival_quoted_ms ||
        !tw_claim_outranks((tw_claim){here->term, here->from}, member->own))
        return;
    member->hosting.rival_quoted_ms = here->quoted_ms;
    member->notices |= 1u << TW_TRANSPORT_REPLACED;
}

void tw_hosting_receive(tw_member *member, const tw_signal *signal) {
    if (signal->from == member->own.id)
        member->hosting.is_reachable = true;
    else if (signal->kind == TW_SIGNAL_ASK)
        tw_member_send(
            member,
            &(tw_signal){.kind = TW_SIGNAL_HERE, .to = signal->from, .quoted_ms = signal->sent_ms});
    else if (signal->kind == TW_SIGNAL_HERE)
        hear_rival(member, signal);
    else if (signal->kind == TW_SIGNAL_OFFER && signal->to == member->own.id)
        take_offer(member, signal);
}

void tw_hosting_update(tw_member *member) {
    bool has_ice_server = tw_meeting_seek_ice_server(member->meeting, member->now_ms);
    tw_member_ask(member, ASK_INTERVAL_MS);
    if (has_ice_server && member->hosting.is_reachable && !member->hosting.is_announced) {
        member->hosting.is_announced = true;
        member->notices |= 1u << TW_TRANSPORT_HOSTING;
    }
    for (int i = 0; i < TW_MAX_LINKS; i++)
        if (member->links.items[i].peer)
            tw_member_describe(member, &member->links.items[i], 0);
}
