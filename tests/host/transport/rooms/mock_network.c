// The broker is one log, which each client reads from where it subscribed.
#include "mock_network.h"

#include "base/memory.h"
#include "host/transport/rooms/peer.h"
#include "support/test.h"
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_MESSAGES = 20000,
    MAX_PEERS = 1000
};

mock_network network;
static tw_peer *peers[MAX_PEERS]; ///< By the number in the ufrag.
static int live_count;

void mock_reset(void) {
    assert_int_equal(live_count, 0);
    tw_free(network.log);
    network = (mock_network){.ice_answer = "192.0.2.1 3478 user first"};
}

// ---- The broker --------------------------------------------------------------------------------

struct tw_broker {
    char topics[TW_BROKER_TOPIC_COUNT][64];
    bool is_open;
    int next;
};

void mock_publish(const mock_message *message) {
    if (!network.log)
        network.log = TW_NEW_ARRAY(mock_message, MAX_MESSAGES);
    assert_true(network.log_count < MAX_MESSAGES);
    network.log[network.log_count++] = *message;
}

tw_broker *tw_broker_open(const tw_broker_desc *desc) {
    tw_broker *broker = TW_NEW(tw_broker);
    for (int i = 0; i < TW_BROKER_TOPIC_COUNT; i++)
        (void)snprintf(broker->topics[i], sizeof broker->topics[i], "%s", desc->topics[i]);
    network.connection_count++;
    live_count++;
    return broker;
}

bool tw_broker_poll(tw_broker *broker, tw_broker_event *event) {
    if (network.is_down || !broker->is_open) {
        *event = (tw_broker_event){.kind = network.is_down ? TW_BROKER_CLOSED : TW_BROKER_OPENED,
                                   .text = "it is down"};
        broker->is_open = true;
        broker->next = network.log_count;
        return true;
    }
    while (!network.is_stalled && broker->next < network.log_count) {
        const mock_message *message = &network.log[broker->next++];
        for (int i = 0; i < TW_BROKER_TOPIC_COUNT; i++) {
            if (strcmp(message->topic, broker->topics[i]) == 0) {
                *event = (tw_broker_event){TW_BROKER_MESSAGE, i, message->bytes, message->size, ""};
                network.read_count++;
                return true;
            }
        }
    }
    return false;
}

void tw_broker_publish(tw_broker *broker, const char *topic, const uint8_t *bytes, size_t size) {
    static int count;
    if (network.is_mute || (network.lose_every && ++count % network.lose_every == 0))
        return;
    mock_message message = {.size = size};
    (void)snprintf(message.topic, sizeof message.topic, "%s", topic);
    char *request = strstr(message.topic, "/ask");
    if (request) {
        *request = '\0';
        bytes = (const uint8_t *)network.ice_answer;
        message.size = strlen(network.ice_answer);
    }
    memcpy(message.bytes, bytes, message.size);
    mock_publish(&message);
}

void tw_broker_close(tw_broker *broker) {
    live_count--;
    tw_free(broker);
}

// ---- Peers -------------------------------------------------------------------------------------

struct tw_peer {
    int number, remote; ///< From 1.
    bool was_open;
    int waiting_count;
    tw_description local;
};

tw_peer *tw_peer_create(const tw_peer_desc *desc) {
    tw_peer *peer = TW_NEW(tw_peer);
    peer->number = ++network.peer_count;
    assert_true(peer->number < MAX_PEERS);
    (void)snprintf(peer->local.ufrag, sizeof peer->local.ufrag, "%04d", peer->number);
    memset(peer->local.password, 'p', 22);
    network.last_server = desc->server;
    live_count++;
    return peers[peer->number] = peer;
}

void tw_peer_destroy(tw_peer *peer) {
    peers[peer->number] = NULL;
    live_count--;
    tw_free(peer);
}

tw_peer_state tw_peer_update(tw_peer *peer, int64_t now_ns) {
    const tw_peer *other = peers[peer->remote];
    if (peer->was_open && !other)
        return TW_PEER_CLOSED;
    peer->was_open |= other && other->remote == peer->number && !network.has_no_path;
    peer->waiting_count = network.flood_size;
    return peer->was_open ? TW_PEER_OPEN : TW_PEER_CONNECTING;
}

const tw_description *tw_peer_local(tw_peer *peer) {
    return &peer->local;
}

void tw_peer_set_remote(tw_peer *peer, const tw_description *remote) {
    if (!peer->remote)
        peer->remote = (int)strtol(remote->ufrag, NULL, 10);
}

void tw_peer_send(tw_peer *peer, const uint8_t *bytes, size_t size) {}

size_t tw_peer_receive(tw_peer *peer, uint8_t bytes[TW_MAX_PACKET_SIZE]) {
    bytes[0] = 'x';
    return peer->waiting_count-- > 0;
}
