// A browser's connection to the broker. broker.js does the work.
#include "host/transport/rooms/broker.h"

#include "base/memory.h"
#include "host/transport/rooms/web/browser.h"
#include <assert.h>

_Static_assert(TW_BROKER_OPENED == 1 && TW_BROKER_MESSAGE == 2 && TW_BROKER_CLOSED == 3,
               "broker.js has these numbers");

struct tw_broker {
    tw_js_handle handle;
    uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE + 1]; ///< The last event's, and a zero.
};

tw_broker *tw_broker_open(const tw_broker_desc *desc) {
    tw_broker *broker = TW_NEW(tw_broker);
    broker->handle =
        tw_js_broker_open(desc->address.host, desc->address.web_port, desc->address.has_tls,
                          desc->client_id, desc->username, desc->topics, TW_BROKER_TOPIC_COUNT,
                          TW_BROKER_KEEP_ALIVE_SECONDS, TW_MAX_BROKER_MESSAGE_SIZE);
    return broker;
}

bool tw_broker_poll(tw_broker *broker, tw_broker_event *event) {
    *event = (tw_broker_event){.bytes = broker->bytes, .text = (const char *)broker->bytes};
    int kind = tw_js_broker_poll(broker->handle, &event->topic, broker->bytes, &event->size);
    assert(event->size <= TW_MAX_BROKER_MESSAGE_SIZE);
    broker->bytes[event->size] = 0;
    event->kind = (tw_broker_event_kind)kind;
    return kind != 0;
}

void tw_broker_publish(tw_broker *broker, const char *topic, const uint8_t *bytes, size_t size) {
    assert(size <= TW_MAX_BROKER_MESSAGE_SIZE);
    tw_js_broker_publish(broker->handle, topic, bytes, size);
}

void tw_broker_close(tw_broker *broker) {
    if (broker)
        tw_js_close(broker->handle);
    tw_free(broker);
}
