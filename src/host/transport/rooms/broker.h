// One connection to an MQTT broker, as a desktop and a browser each make it. It has a clean
// session, uses only QoS 0 and never reconnects: timeouts and retries are the caller's. No call
// waits for the network.
#pragma once

#include "host/transport/rooms/address.h"

enum {
    TW_MAX_BROKER_MESSAGE_SIZE = 4096, ///< Of a payload. A larger one is dropped.
    TW_BROKER_KEEP_ALIVE_SECONDS = 120,
    TW_BROKER_TOPIC_COUNT = 2,
};

typedef struct tw_broker tw_broker;

/// All of it is copied.
typedef struct tw_broker_desc {
    tw_broker_address address;
    const char *client_id;
    const char *username;                      ///< There is no password.
    const char *topics[TW_BROKER_TOPIC_COUNT]; ///< To subscribe to. They have no wildcards.
} tw_broker_desc;

typedef enum tw_broker_event_kind {
    /// The broker has accepted the connection, and has been sent the subscriptions. Their
    /// acknowledgements are not waited for.
    TW_BROKER_OPENED = 1,
    TW_BROKER_MESSAGE, ///< `topic`, `bytes`, `size`. This client's own come back too.
    TW_BROKER_CLOSED,  ///< `text`: why, as a clause with no full stop. It is the last event.
} tw_broker_event_kind;

/// What it points at lasts until the next `tw_broker_poll` or `tw_broker_close`.
typedef struct tw_broker_event {
    tw_broker_event_kind kind;
    int topic; ///< An index into `tw_broker_desc.topics`.
    const uint8_t *bytes;
    size_t size;
    const char *text;
} tw_broker_event;

/// Starts to connect. Never NULL: a failure comes as `TW_BROKER_CLOSED`.
tw_broker *tw_broker_open(const tw_broker_desc *desc);

/// Gives the next event; false when there is none for now.
bool tw_broker_poll(tw_broker *broker, tw_broker_event *event);

/// It is not retained, and may be empty. Unless the connection is open, the message is lost.
void tw_broker_publish(tw_broker *broker, const char *topic, const uint8_t *bytes, size_t size);

/// Frees it, in any state.
void tw_broker_close(tw_broker *broker);
