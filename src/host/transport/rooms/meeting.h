// A machine's presence at a room's broker. It carries signals, learns the STUN and TURN server, and
// connects again whenever the broker is lost.
#pragma once

#include "host/transport/rooms/rate.h"
#include "host/transport/rooms/signal.h"

enum {
    TW_TOPIC_SIZE = 64
};

typedef struct tw_meeting {
    tw_room room;
    tw_room_keys keys;
    char signal_topic[TW_TOPIC_SIZE], ice_topic[TW_TOPIC_SIZE], ice_request_topic[TW_TOPIC_SIZE];

    tw_broker *broker; ///< NULL between two connections.
    bool is_open;      ///< The broker has accepted this connection.
    bool has_worked;   ///< This or an earlier one has carried a signal.
    bool was_lost;     ///< One that had worked has ended.
    int64_t opened_ms;
    int64_t deadline_ms; ///< For connecting, or for a sent signal to come back; or 0.
    int64_t retry_ms;
    int retry_count;
    tw_rate receiving, sending;
    bool has_failed; ///< The very first connection has, so there will be no other.
    tw_failure failure;

    tw_ice_server ice_server;
    int64_t ice_asked_ms, ice_received_ms; ///< Or 0.
} tw_meeting;

/// Connects at the first update.
tw_meeting *tw_meeting_create(const tw_room *room);
void tw_meeting_destroy(tw_meeting *meeting);

/// Takes the next valid signal, this machine's own included. `now_ms` is above 0.
bool tw_meeting_receive(tw_meeting *meeting, int64_t now_ms, tw_signal *signal);

/// Connects, and gives up on a silent broker. Call it after the signals are taken.
void tw_meeting_update(tw_meeting *meeting, int64_t now_ms);

/// Sets its time, and sends or loses it.
void tw_meeting_send(tw_meeting *meeting, int64_t now_ms, tw_signal *signal);

/// Call it for as long as new links are expected, and it keeps `ice_server` fresh. False while an
/// answer is worth waiting for: a broker may have no such server to tell of.
bool tw_meeting_seek_ice_server(tw_meeting *meeting, int64_t now_ms);
