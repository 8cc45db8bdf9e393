// A UDP socket that never waits, and addresses, on ENet's portable layer.
//
// ENet's hosts and peers are not used. They offer no way to seal the commands that they send, so a
// stranger could forge those, and their handshake would be a second round trip after ours.
#pragma once

#include "host/transport/direct/invitation.h"

enum {
    TW_UDP_HEADER_SIZE = 20 + 8 ///< IPv4's and UDP's.
};

typedef struct tw_udp_address {
    uint32_t host; ///< In the network's byte order.
    uint16_t port;
} tw_udp_address;

typedef struct tw_udp tw_udp;

/// An empty host is every interface, and port 0 any free one. NULL on failure.
tw_udp *tw_udp_open(const tw_direct_place *local, tw_failure *failure);

/// NULL is ignored.
void tw_udp_close(tw_udp *udp);

/// Where others reach it: if it listens on every interface, at this machine's address on the LAN,
/// or else on loopback. No packet is sent to find out.
tw_direct_place tw_udp_place(const tw_udp *udp);

/// A datagram that cannot be sent is lost.
void tw_udp_send(tw_udp *udp, tw_udp_address to, const uint8_t *bytes, size_t size);

/// False when nothing waits. Otherwise `*size` may still be 0, for a datagram that is empty or does
/// not fit, or for an error that an earlier one caused.
bool tw_udp_receive(tw_udp *udp, tw_udp_address *from, uint8_t *bytes, size_t room, size_t *size);

/// Finds the address of a place: at once if it is numeric, and otherwise on a thread of its own.
typedef struct tw_udp_lookup tw_udp_lookup;

typedef enum tw_udp_lookup_status {
    TW_UDP_LOOKING,
    TW_UDP_FOUND,
    TW_UDP_NOT_FOUND,
} tw_udp_lookup_status;

tw_udp_lookup *tw_udp_look_up(const tw_direct_place *place);

/// Sets `address` once it is found.
tw_udp_lookup_status tw_udp_lookup_result(const tw_udp_lookup *lookup, tw_udp_address *address);

/// Does not wait for an answer. NULL is ignored.
void tw_udp_lookup_release(tw_udp_lookup *lookup);
