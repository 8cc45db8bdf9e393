// A machine's peer connections, from the first offer until they end, and the events that they give.
#pragma once

#include "host/transport/rooms/peer.h"
#include "host/transport/rooms/rate.h"

typedef struct tw_room_link {
    tw_peer *peer; ///< NULL if this place is free.
    tw_peer_state state;
    tw_link link;    ///< None until `TW_TRANSPORT_CONNECTED` has named it.
    uint64_t remote; ///< The other side's id in signals.
    int64_t started_ms;
    int64_t described_ms;     ///< When the other side was last sent this one's description; or 0.
    int described_candidates; ///< How many that had.
    tw_rate receiving;
} tw_room_link;

/// All zeros has none.
typedef struct tw_room_links {
    tw_room_link items[TW_MAX_LINKS];
    uint32_t last_id;
    int cursor; ///< The first whose events have not all been taken since the update.
    uint8_t packet[TW_MAX_PACKET_SIZE];
} tw_room_links;

/// NULL if there are too many.
tw_room_link *tw_room_links_add(tw_room_links *links, const tw_peer_desc *desc, uint64_t remote,
                                int64_t now_ms);

/// These give NULL if there is none.
tw_room_link *tw_room_links_find(tw_room_links *links, tw_link link);
tw_room_link *tw_room_links_find_remote(tw_room_links *links, uint64_t remote);

/// Ends it, with no event.
void tw_room_link_remove(tw_room_link *link);
void tw_room_links_clear(tw_room_links *links);

/// Does the peers' work. One that fails or takes too long before it opens is removed.
void tw_room_links_update(tw_room_links *links, int64_t now_ms, int64_t now_ns);

/// Gives the next event of those that the last update has brought.
bool tw_room_links_poll(tw_room_links *links, int64_t now_ms, tw_transport_event *event);
