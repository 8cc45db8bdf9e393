// Keeps a connection to a room's broker. The access rules of `tickwork rooms` give a client only
// the topics that hold its user name, which is the room's name.
#include "host/transport/rooms/meeting.h"

#include "base/memory.h"
#include <sodium.h>
#include <stdio.h>

enum {
    CONNECT_TIMEOUT_MS = 10000,
    ECHO_TIMEOUT_MS = 5000,
    FIRST_RETRY_MS = 125,
    MAX_RETRY_DOUBLINGS = 4,
    ICE_REFRESH_MS = 60000,
    ICE_RETRY_MS = 5000,
    ICE_PATIENCE_MS = 500,
    /// When 24 machines look for a host at once, each hears about half as many.
    MAX_RECEIVED_PER_SECOND = 1000,
    MAX_SENT_PER_SECOND = 400,
};

enum {
    ICE_TOPIC,
    SIGNAL_TOPIC
};

tw_meeting *tw_meeting_create(const tw_room *room) {
    tw_meeting *meeting = TW_NEW(tw_meeting);
    meeting->room = *room;
    tw_room_keys keys = meeting->keys = tw_room_derive_keys(room);
    (void)snprintf(meeting->signal_topic, TW_TOPIC_SIZE, "tickwork/rooms/%s", keys.name);
    (void)snprintf(meeting->ice_topic, TW_TOPIC_SIZE, "tickwork/ice/%s", keys.name);
    (void)snprintf(meeting->ice_request_topic, TW_TOPIC_SIZE, "tickwork/ice/%s/ask", keys.name);
    return meeting;
}

void tw_meeting_destroy(tw_meeting *meeting) {
    if (meeting->broker)
        tw_broker_close(meeting->broker);
    tw_free(meeting);
}

static void start_connecting(tw_meeting *meeting, int64_t now_ms) {
    // A broker drops a client when another comes with its id, so nobody must be able to guess one.
    // Every broker takes 23 characters.
    uint8_t random[11];
    char client_id[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    meeting->broker = tw_broker_open(&(tw_broker_desc){
        .address = meeting->room.broker,
        .client_id = sodium_bin2hex(client_id, sizeof client_id, random, sizeof random),
        .username = meeting->keys.name,
        .topics = {[ICE_TOPIC] = meeting->ice_topic, [SIGNAL_TOPIC] = meeting->signal_topic},
    });
    meeting->deadline_ms = now_ms + CONNECT_TIMEOUT_MS;
}

static void lose_broker(tw_meeting *meeting, int64_t now_ms, const char *reason) {
    const char *host = meeting->room.broker.host;
    if (!meeting->has_worked) {
        meeting->has_failed = true;
        tw_fail(&meeting->failure, "cannot use the rooms broker at %s:%d?mqtt=%d: %s", host,
                meeting->room.broker.web_port, meeting->room.broker.mqtt_port, reason);
    } else if (meeting->retry_count == 0) {
        tw_log(TW_LOG_INFO, "rooms", "lost the broker at %s, and trying again: %s", host, reason);
    }
    tw_broker_close(meeting->broker);
    meeting->broker = NULL;
    meeting->is_open = false;
    meeting->was_lost = true;
    meeting->deadline_ms = 0;

    // The random part keeps all of a restarted broker's clients from coming back at once.
    uint32_t wait_ms = (uint32_t)FIRST_RETRY_MS << meeting->retry_count;
    meeting->retry_ms = now_ms + wait_ms / 2 + randombytes_uniform(wait_ms / 2);
    meeting->retry_count += meeting->retry_count < MAX_RETRY_DOUBLINGS;
}

static bool take_message(tw_meeting *meeting, int64_t now_ms, const tw_broker_event *message,
                         tw_signal *signal) {
    if (message->topic == ICE_TOPIC) {
        if (tw_ice_server_read(message->bytes, message->size, &meeting->ice_server))
            meeting->ice_received_ms = now_ms;
        return false;
    }
    if (!tw_signal_open(message->bytes, message->size, &meeting->keys, signal))
        return false;
    meeting->has_worked = true;
    meeting->deadline_ms = 0;
    meeting->retry_count = 0;
    return true;
}

bool tw_meeting_receive(tw_meeting *meeting, int64_t now_ms, tw_signal *signal) {
    tw_broker_event event;
    while (meeting->broker && tw_rate_allows(&meeting->receiving, now_ms) &&
           tw_broker_poll(meeting->broker, &event)) {
        tw_rate_spend(&meeting->receiving, now_ms, MAX_RECEIVED_PER_SECOND);
        switch (event.kind) {
        case TW_BROKER_OPENED:
            meeting->is_open = true;
            meeting->opened_ms = now_ms;
            meeting->deadline_ms = 0;
            meeting->ice_asked_ms = 0;
            break;
        case TW_BROKER_MESSAGE:
            if (take_message(meeting, now_ms, &event, signal))
                return true;
            break;
        case TW_BROKER_CLOSED: lose_broker(meeting, now_ms, event.text); break;
        }
    }
    return false;
}

void tw_meeting_update(tw_meeting *meeting, int64_t now_ms) {
    if (meeting->deadline_ms && now_ms >= meeting->deadline_ms)
        lose_broker(meeting, now_ms,
                    meeting->is_open ? "it does not pass on the room's messages"
                                     : "it does not answer");
    if (!meeting->broker && !meeting->has_failed && now_ms >= meeting->retry_ms)
        start_connecting(meeting, now_ms);
}

void tw_meeting_send(tw_meeting *meeting, int64_t now_ms, tw_signal *signal) {
    if (!meeting->is_open || !tw_rate_take(&meeting->sending, now_ms, MAX_SENT_PER_SECOND))
        return;
    signal->sent_ms = now_ms;
    uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE];
    size_t size = tw_signal_seal(signal, &meeting->keys, bytes);
    tw_broker_publish(meeting->broker, meeting->signal_topic, bytes, size);
    if (!meeting->deadline_ms)
        meeting->deadline_ms = now_ms + ECHO_TIMEOUT_MS;
}

bool tw_meeting_seek_ice_server(tw_meeting *meeting, int64_t now_ms) {
    // Servers that have been restarted no longer take the old credentials.
    if (meeting->ice_received_ms && meeting->ice_received_ms >= meeting->opened_ms &&
        now_ms - meeting->ice_received_ms < ICE_REFRESH_MS)
        return true;
    if (!meeting->is_open)
        return false;
    if (!meeting->ice_asked_ms || now_ms - meeting->ice_asked_ms >= ICE_RETRY_MS) {
        meeting->ice_asked_ms = now_ms;
        tw_broker_publish(meeting->broker, meeting->ice_request_topic, (const uint8_t *)"", 0);
    }
    return now_ms - meeting->ice_asked_ms >= ICE_PATIENCE_MS;
}
