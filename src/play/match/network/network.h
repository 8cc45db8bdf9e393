// A simulated network, on which a whole match runs in one process. Given the same seed and the same
// calls, it does the same. Each machine's line leads to a hub; a packet suffers the conditions of
// its sender.
#pragma once

#include "play/match/network/conditions.h"

#define TW_SIMULATED_INVITATION "simulated"

typedef struct tw_network tw_network;

typedef struct tw_network_desc {
    uint64_t seed;
    bool is_room;    ///< Machines can take over, as they can through a broker.
    int header_size; ///< See `tw_transport`.
} tw_network_desc;

/// One machine's place on it. The caller may change the first two at any time.
typedef struct tw_network_line {
    tw_conditions conditions;
    bool is_cut; ///< Nothing passes, in either direction.
    tw_transport transport;
} tw_network_line;

tw_network *tw_network_create(const tw_network_desc *desc);
void tw_network_destroy(tw_network *network);

/// It lasts as long as the network.
tw_network_line *tw_network_add_line(tw_network *network, tw_conditions conditions);

/// The network has a clock of its own, so machines' clocks may drift. It starts at 0.
void tw_network_set_time(tw_network *network, int64_t now_ns);
