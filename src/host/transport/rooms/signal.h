// What the machines of a room say to one another through the broker, sealed with the room's key.
//
//     guest                          host
//       ASK      ------------------>
//                <------------------   HERE, which quotes the time of the ASK
//       OFFER    ------------------>   quotes the time of the HERE
//                <------------------   ANSWER
//
// A host asks too, and so hears of any other. Each signal is repeated, and says all that the
// earlier ones did, so any may be lost. A replayed one is for an id that is gone, or quotes an old
// time.
#pragma once

#include "host/transport/rooms/broker.h"
#include "host/transport/rooms/invitation.h"
#include "host/transport/rooms/sdp.h"

typedef enum tw_signal_kind {
    TW_SIGNAL_ASK = 1,
    TW_SIGNAL_HERE,
    TW_SIGNAL_OFFER,
    TW_SIGNAL_ANSWER,
} tw_signal_kind;

typedef struct tw_signal {
    tw_signal_kind kind;
    /// Random ids, new for each attempt to join and each time of hosting. An ASK is to nobody.
    uint64_t from, to;
    uint32_t term;              ///< The highest that a guest has seen, or a host's own.
    int64_t sent_ms;            ///< On the sender's clock. Times are not negative.
    int64_t quoted_ms;          ///< On the receiver's.
    tw_description description; ///< Of an OFFER or an ANSWER.
} tw_signal;

/// Both come from the secret by a one-way hash, so the broker, which sees the name, has no key.
typedef struct tw_room_keys {
    char name[33];
    uint8_t key[32];
} tw_room_keys;

/// libsodium must have been started.
tw_room_keys tw_room_derive_keys(const tw_room *room);

/// Returns the size.
size_t tw_signal_seal(const tw_signal *signal, const tw_room_keys *keys,
                      uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE]);

/// False unless the bytes were sealed with this key, and make sense.
bool tw_signal_open(const uint8_t *bytes, size_t size, const tw_room_keys *keys, tw_signal *signal);

/// The part of `tw_signal_open` that reads what was sealed.
bool tw_signal_read(const uint8_t *bytes, size_t size, tw_signal *signal);
