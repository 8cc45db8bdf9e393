// One machine in a room, as its host or as a guest. hosting.c and joining.c each play one part, and
// rooms.c drives them as a transport.
#pragma once

#include "host/transport/rooms/links.h"
#include "host/transport/rooms/meeting.h"

enum {
    /// A signal that quotes an older time is taken for a replay.
    TW_SIGNAL_LIFETIME_MS = 10000,
    TW_MAX_RECENT_OFFERS = 96,
};

typedef enum tw_role {
    TW_ROLE_NONE,
    TW_ROLE_HOSTING,
    TW_ROLE_JOINING,
    TW_ROLE_JOINED, ///< It has had its link, and only listens to the broker.
} tw_role;

/// Of two hosts, the one with the higher term has the room; or if those are equal, the higher id.
typedef struct tw_claim {
    uint32_t term;
    uint64_t id;
} tw_claim;

typedef struct tw_hosting {
    bool is_reachable; ///< Its own signal has come back.
    bool is_announced;
    int64_t rival_quoted_ms; ///< The last of its ASKs that a higher claim has answered.
    /// The guests whose offers could still be replayed. Its length limits the rate of new links.
    struct {
        uint64_t id;
        int64_t expiry_ms;
    } recent[TW_MAX_RECENT_OFFERS];
} tw_hosting;

typedef struct tw_joining {
    tw_claim host;           ///< The chosen one; or all zeros.
    int64_t ticket_ms;       ///< The time of that one's HERE, for offers to quote.
    int64_t host_quoted_ms;  ///< The last ASK that it has answered.
    bool has_offered;        ///< A link was started under this id.
    int64_t next_attempt_ms; ///< No link is started sooner.
    int64_t no_host_ms;      ///< An ASK from then on that comes back tells of no host.
    int64_t echo_ms;         ///< When one last came back; or 0.
} tw_joining;

typedef struct tw_member {
    tw_role role;
    tw_meeting *meeting; ///< NULL with no role.
    tw_room_links links;
    int64_t now_ms;
    tw_claim own;          ///< A guest's has only its id.
    uint32_t highest_term; ///< Of all that were heard in this room.
    int64_t next_ask_ms;
    unsigned notices; ///< A bit for each kind of event with no link that waits to be given.
    tw_hosting hosting;
    tw_joining joining;
} tw_member;

static inline bool tw_claim_outranks(tw_claim a, tw_claim b) {
    return a.term != b.term ? a.term > b.term : a.id > b.id;
}

/// Takes a new id, after which nothing that was said to the old one counts.
void tw_member_renew_id(tw_member *member);

/// Whether `signal` is for this machine, and quotes a recent time of its clock.
bool tw_member_is_answered_by(const tw_member *member, const tw_signal *signal);

/// Fills in the sender, and sends it.
void tw_member_send(tw_member *member, tw_signal *signal);

/// Sends an ASK if one is due.
void tw_member_ask(tw_member *member, int interval_ms);

/// Sends the link's description, if the other side has not been sent all of it.
void tw_member_describe(tw_member *member, tw_room_link *link, int64_t quoted_ms);

/// NULL if there are too many.
tw_room_link *tw_member_add_link(tw_member *member, uint64_t remote);

void tw_hosting_start(tw_member *member);
void tw_hosting_receive(tw_member *member, const tw_signal *signal);
void tw_hosting_update(tw_member *member);

void tw_joining_start(tw_member *member);
void tw_joining_receive(tw_member *member, const tw_signal *signal);
void tw_joining_update(tw_member *member);
