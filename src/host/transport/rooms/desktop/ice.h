// Finds a path for datagrams between two machines, directly or through the relay, with libnice.
#pragma once

#include "host/transport/rooms/desktop/datagram.h"
#include "host/transport/rooms/peer.h"

typedef struct tw_ice tw_ice;

/// Fills in the credentials of `local`, and adds candidates to it until `tw_ice_destroy`.
tw_ice *tw_ice_create(const tw_peer_desc *desc, tw_description *local);
void tw_ice_destroy(tw_ice *ice);

/// As `tw_peer_set_remote`.
void tw_ice_set_remote(tw_ice *ice, const tw_description *remote);

/// Gives `sink` what has come. Until there is a path to answer on, that waits.
tw_peer_state tw_ice_update(tw_ice *ice, tw_datagram_sink sink);

void tw_ice_send(tw_ice *ice, const uint8_t *bytes, size_t size);
