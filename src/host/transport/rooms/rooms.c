// The rooms transport's table of functions. member.h has the state, and signal.h the protocol.
#include "host/transport/rooms/rooms.h"

#include "base/memory.h"
#include "host/transport/rooms/member.h"
#include "sim/time/clock.h"
#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    /// IPv4 20, UDP 8, DTLS 29 and SCTP 28, with SCTP's usual share of padding and
    /// acknowledgements.
    HEADER_SIZE = 20 + 8 + 29 + 28 + 12,
    /// A longer gap between polls is this machine's doing, and must run out nobody's time.
    MAX_POLL_GAP_MS = 1000,
};

typedef struct rooms {
    tw_transport transport;
    char *url; ///< Or NULL.
    tw_member member;
    bool has_clock;
    int64_t clock_ns;      ///< The caller's time at `member.now_ms`.
    bool is_giving_events; ///< The work has been done, and `poll` has not returned false since.
    char invitation[TW_INVITATION_SIZE];
    tw_failure failure;
} rooms;

static void close_room(void *user) {
    tw_member *member = &((rooms *)user)->member;
    tw_room_links_clear(&member->links);
    if (member->meeting)
        tw_meeting_destroy(member->meeting);
    member->meeting = NULL;
    member->role = TW_ROLE_NONE;
    member->highest_term = 0;
    member->notices = 0;
}

/// Stays at the broker if it is in that room already.
static void enter(rooms *self, const tw_room *room) {
    char invitation[TW_INVITATION_SIZE] = {0};
    tw_room_write_invitation(room, invitation);
    if (self->member.meeting && strcmp(invitation, self->invitation) == 0)
        return;
    close_room(self);
    memcpy(self->invitation, invitation, sizeof invitation);
    self->member.meeting = tw_meeting_create(room);
}

static bool start_sodium(tw_failure *failure) {
    return sodium_init() >= 0 || tw_fail(failure, "libsodium cannot start");
}

static bool host(void *user, tw_failure *failure) {
    rooms *self = user;
    if (!self->url)
        return tw_fail(failure, "hosting a room takes a broker's URL");
    tw_room room = {0};
    if (!tw_broker_address_read(self->url, &room.broker, failure) || !start_sodium(failure))
        return false;
    randombytes_buf(room.secret, sizeof room.secret);
    enter(self, &room);
    tw_hosting_start(&self->member);
    return true;
}

static bool join(void *user, const char *invitation, tw_failure *failure) {
    rooms *self = user;
    tw_room room;
    if (!tw_room_read_invitation(invitation, &room, failure) || !start_sodium(failure))
        return false;
    enter(self, &room);
    tw_joining_start(&self->member);
    return true;
}

static void take_over(void *user) {
    tw_member *member = &((rooms *)user)->member;
    if (member->meeting)
        tw_hosting_start(member);
}

static void advance_clock(rooms *self, int64_t now_ns) {
    int64_t elapsed_ms = (now_ns - self->clock_ns) / TW_MILLISECOND_NS;
    bool is_steady = self->has_clock && elapsed_ms >= 0 && elapsed_ms <= MAX_POLL_GAP_MS;
    self->member.now_ms += is_steady ? elapsed_ms : MAX_POLL_GAP_MS;
    self->clock_ns = is_steady ? self->clock_ns + elapsed_ms * TW_MILLISECOND_NS : now_ns;
    self->has_clock = true;
}

static void work(rooms *self, int64_t now_ns) {
    tw_member *member = &self->member;
    bool is_host = member->role == TW_ROLE_HOSTING;
    advance_clock(self, now_ns);
    for (tw_signal signal; tw_meeting_receive(member->meeting, member->now_ms, &signal);) {
        if (member->highest_term < signal.term)
            member->highest_term = signal.term;
        (is_host ? tw_hosting_receive : tw_joining_receive)(member, &signal);
    }
    tw_meeting_update(member->meeting, member->now_ms);
    if (member->meeting->has_failed) {
        self->failure = member->meeting->failure;
        close_room(self);
        member->notices = 1u << TW_TRANSPORT_FAILED;
        return;
    }
    tw_room_links_update(&member->links, member->now_ms, now_ns);
    (is_host ? tw_hosting_update : tw_joining_update)(member);
}

static bool take_notice(rooms *self, tw_transport_event *event) {
    if (!self->member.notices)
        return false;
    *event =
        (tw_transport_event){.kind = (tw_transport_event_kind)__builtin_ctz(self->member.notices)};
    self->member.notices &= ~(1u << event->kind);
    if (event->kind == TW_TRANSPORT_HOSTING)
        event->text = self->invitation;
    else if (event->kind == TW_TRANSPORT_FAILED)
        event->text = self->failure.text;
    return true;
}

static bool poll_events(void *user, int64_t now_ns, tw_transport_event *event) {
    rooms *self = user;
    if (!self->is_giving_events && self->member.meeting)
        work(self, now_ns);
    self->is_giving_events = take_notice(self, event) ||
                             tw_room_links_poll(&self->member.links, self->member.now_ms, event);
    return self->is_giving_events;
}

static void send_packet(void *user, tw_link link, const uint8_t *bytes, size_t size) {
    assert(size >= 1 && size <= TW_MAX_PACKET_SIZE);
    tw_room_link *found = tw_room_links_find(&((rooms *)user)->member.links, link);
    if (found)
        tw_peer_send(found->peer, bytes, size);
}

static void drop(void *user, tw_link link) {
    tw_room_link *found = tw_room_links_find(&((rooms *)user)->member.links, link);
    if (found)
        tw_room_link_remove(found);
}

tw_transport *tw_rooms_create(const char *url) {
    rooms *self = TW_NEW(rooms);
    self->url = url ? tw_copy_string(url) : NULL;
    self->transport = (tw_transport){
        .user = self,
        .header_size = HEADER_SIZE,
        .host = host,
        .join = join,
        .take_over = take_over,
        .poll = poll_events,
        .send = send_packet,
        .drop = drop,
        .close = close_room,
    };
    return &self->transport;
}

void tw_rooms_destroy(tw_transport *transport) {
    if (!transport)
        return;
    rooms *self = transport->user;
    close_room(self);
    tw_free(self->url);
    tw_free(self);
}
