// What broker.c and peer.c call in library.js. The scripts never call C: what the browser gives
// them waits until it is polled, and they set no timer, which a hidden tab would slow.
#pragma once

#include "host/transport/rooms/broker.h"
#include "host/transport/rooms/peer.h"

/// Names one of the scripts' objects.
typedef int tw_js_handle;

/// Closes a broker or a peer, and forgets its handle.
void tw_js_close(tw_js_handle handle);

// ---- The broker --------------------------------------------------------------------------------

tw_js_handle tw_js_broker_open(const char *host, int port, bool has_tls, const char *client_id,
                               const char *username, const char *const *topics, int topic_count,
                               int keep_alive_seconds, size_t max_message_size);

/// Returns the next event's `tw_broker_event_kind`, or 0. Its message or text, which has no final
/// zero, goes in `bytes`, which must hold `max_message_size`.
int tw_js_broker_poll(tw_js_handle broker, int *topic, uint8_t *bytes, size_t *size);

void tw_js_broker_publish(tw_js_handle broker, const char *topic, const uint8_t *bytes,
                          size_t size);

// ---- A peer ------------------------------------------------------------------------------------

/// The strings are those of a `tw_ice_server`.
tw_js_handle tw_js_peer_create(bool is_offerer, const char *host, int port, const char *username,
                               const char *password, size_t max_packet_size, int queue_length);

tw_peer_state tw_js_peer_state(tw_js_handle peer);

/// Takes the next of this side's texts, and returns its length, or 0 if none waits. The first is
/// its SDP, and each later one a candidate. One that does not fit is cut short.
size_t tw_js_peer_take_local(tw_js_handle peer, char *text, size_t size);

void tw_js_peer_set_remote(tw_js_handle peer, const char *sdp);
void tw_js_peer_add_candidate(tw_js_handle peer, const char *candidate);
void tw_js_peer_send(tw_js_handle peer, const uint8_t *bytes, size_t size);
size_t tw_js_peer_receive(tw_js_handle peer, uint8_t *bytes);
