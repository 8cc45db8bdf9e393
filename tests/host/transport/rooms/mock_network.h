// Stands in for both back ends: a broker that delivers at once, and peers that connect as soon as
// each has the other's description.
#pragma once

#include "host/transport/rooms/broker.h"

typedef struct mock_message {
    char topic[64];
    uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE];
    size_t size;
} mock_message;

typedef struct mock_network {
    bool is_down;     ///< The broker closes every connection.
    bool is_mute;     ///< It accepts them, and passes on nothing.
    bool is_stalled;  ///< It keeps what it is given, for later.
    bool has_no_path; ///< No peers connect.
    int lose_every;   ///< It loses one in so many messages, or none.
    const char *ice_answer;
    int flood_size; ///< Each open peer receives so many packets at each update.

    int connection_count, peer_count; ///< Of all that were ever made.
    int read_count;                   ///< Of the messages that clients have taken.
    tw_ice_server last_server;        ///< Of the last peer.
    mock_message *log;                ///< All that was published.
    int log_count;
} mock_network;

extern mock_network network;

/// Every connection and peer must have been closed.
void mock_reset(void);

/// As the broker's owner could.
void mock_publish(const mock_message *message);
