// The rooms transport: WebRTC data channels between desktops and browsers, which meet through an
// MQTT broker. docs/rooms.md says how to run its servers.
#pragma once

#include <tickwork/transport.h>

/// Opens nothing yet. `url` is the broker for hosting, and is copied; `host` fails if it makes no
/// sense. It may be NULL for a guest, whose invitation names the broker.
///
/// `take_over` may also be called while hosting, to claim the room back after
/// `TW_TRANSPORT_REPLACED`. The links stay.
tw_transport *tw_rooms_create(const char *url);

/// Closes it first. NULL is ignored.
void tw_rooms_destroy(tw_transport *transport);

/// Whether `text` starts as this transport's invitations do. `join` checks the rest.
bool tw_is_rooms_invitation(const char *text);
