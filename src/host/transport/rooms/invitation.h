// A room's invitation: its broker and its secret, as one word of lower-case letters and digits
// after "room-".
#pragma once

#include "host/transport/rooms/address.h"

#include <tickwork/transport.h>

enum {
    TW_ROOM_SECRET_SIZE = 16
};

typedef struct tw_room {
    tw_broker_address broker;
    uint8_t secret[TW_ROOM_SECRET_SIZE];
} tw_room;

void tw_room_write_invitation(const tw_room *room, char invitation[TW_INVITATION_SIZE]);

/// Takes either letter case. A checksum finds one that was cut short or mistyped.
bool tw_room_read_invitation(const char *invitation, tw_room *room, tw_failure *failure);
