/// What carries a match's packets. The engine brings two transports, direct and rooms; fill this
/// table for another, such as a store's. See docs/transports.md.
///
/// A transport moves packets, which it may lose, repeat or reorder, between a host and its guests.
/// It must encrypt and authenticate them, and let in only those who have the invitation.
#pragma once

#include <tickwork/base.h>

TW_BEGIN_C

enum {
    TW_MAX_PACKET_SIZE = 1100,
    TW_MAX_LINKS = 32,        ///< A host needs no more at once.
    TW_INVITATION_SIZE = 512, ///< With its final zero.
};

/// A connection between the host and one guest. Zero is none, and no id is used twice.
typedef struct tw_link {
    uint32_t id;
} tw_link;

/// Each kind lists the fields that it sets.
typedef enum tw_transport_event_kind {
    TW_TRANSPORT_HOSTING = 1,  ///< `text`: the invitation, which works from now on.
    TW_TRANSPORT_CONNECTED,    ///< `link`.
    TW_TRANSPORT_PACKET,       ///< `link`, `bytes`, `size`.
    TW_TRANSPORT_DISCONNECTED, ///< `link`, which the other side has dropped or which has broken.
    TW_TRANSPORT_FAILED,       ///< `text`: why it cannot go on, for the player.

    // Only from a transport that has `take_over`.
    /// While joining: the meeting place answers, but no host does. It repeats about once a second.
    TW_TRANSPORT_NO_HOST,
    /// While hosting: another machine has taken over. It repeats for as long as that one hosts.
    TW_TRANSPORT_REPLACED,
} tw_transport_event_kind;

/// What it points at lasts until the next `poll` or `close`.
typedef struct tw_transport_event {
    tw_transport_event_kind kind;
    tw_link link;
    const uint8_t *bytes;
    size_t size;
    const char *text;
} tw_transport_event;

/// No function may wait for the network. They are called by one thread at a time, though not always
/// the same one. Only `take_over` may be NULL.
typedef struct tw_transport {
    void *user;
    int header_size; ///< The bytes that each packet gains on the wire, for `bytes_sent`.

    /// Starts to take guests. Nothing may be opened before this or `join`.
    bool (*host)(void *user, tw_failure *failure);

    /// Starts to connect, and keeps trying until there is a link. Fails at once for an invitation
    /// that makes no sense. It is called again to reconnect, and then first drops every link and
    /// stops hosting.
    bool (*join)(void *user, const char *invitation, tw_failure *failure);

    /// After `join`: stops joining, and hosts under the same invitation. While hosting: claims that
    /// back from a machine that has taken over, and keeps the links.
    void (*take_over)(void *user);

    /// Does the transport's work, and gives the next event; false when there is none for now. It is
    /// called until then many times a second. `now_ns` is on any steady clock.
    bool (*poll)(void *user, int64_t now_ns, tw_transport_event *event);

    /// Sends 1 to `TW_MAX_PACKET_SIZE` bytes at once, or loses them. A link that is gone is
    /// ignored, here and in `drop`.
    void (*send)(void *user, tw_link link, const uint8_t *bytes, size_t size);

    /// Ends a link. No more events name it.
    void (*drop)(void *user, tw_link link);

    /// Closes all that `host` or `join` has opened. Either may be called again afterwards.
    void (*close)(void *user);
} tw_transport;

TW_END_C
