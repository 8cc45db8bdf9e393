// The two texts of direct play: the address to host on, and the invitation, which reads
// "direct-HOST-PORT-CODE". The code is the secret and a checksum of it, in hexadecimal.
#pragma once

#include <tickwork/transport.h>

enum {
    TW_DIRECT_SECRET_SIZE = 16,
    TW_DIRECT_MAX_HOST = 100, ///< In characters.
};

typedef struct tw_direct_place {
    char host[TW_DIRECT_MAX_HOST + 1]; ///< A host name or a dotted IPv4 address; or "".
    uint16_t port;                     ///< Or 0.
} tw_direct_place;

typedef struct tw_direct_invitation {
    tw_direct_place place;
    uint8_t secret[TW_DIRECT_SECRET_SIZE];
} tw_direct_invitation;

/// Reads the address of `tw_direct_create`. What it leaves out is "" or 0. The `local` host is
/// never a name, and neither host is 0.0.0.0.
bool tw_direct_read_address(const char *text, tw_direct_place *local, tw_direct_place *advertised,
                            tw_failure *failure);

/// An invitation has both a host and a port.
bool tw_direct_read_invitation(const char *text, tw_direct_invitation *invitation,
                               tw_failure *failure);
void tw_direct_write_invitation(const tw_direct_invitation *invitation,
                                char text[TW_INVITATION_SIZE]);

/// Whether the host of a place that was read is an address, which needs no lookup.
bool tw_direct_is_numeric(const char *host);
