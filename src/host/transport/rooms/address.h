// Where a room's two servers are: the broker, from a URL, and the STUN and TURN server, from a
// message that comes through the broker.
#pragma once

#include <tickwork/base.h>

enum {
    TW_HOST_NAME_SIZE = 101, ///< With its final zero. It must leave an invitation short.
    TW_CREDENTIAL_SIZE = 129,
};

typedef struct tw_broker_address {
    char host[TW_HOST_NAME_SIZE]; ///< A name, or an IP address without brackets.
    uint16_t web_port;            ///< MQTT over WebSocket, for browsers.
    uint16_t mqtt_port;           ///< MQTT over TCP, for desktops.
    bool has_tls;                 ///< On both ports.
} tw_broker_address;

typedef struct tw_ice_server {
    char host[TW_HOST_NAME_SIZE]; ///< An IP address; or "" if there is no server.
    uint16_t port;                ///< UDP, for both STUN and TURN.
    char username[TW_CREDENTIAL_SIZE], password[TW_CREDENTIAL_SIZE]; ///< "" if it does not relay.
} tw_ice_server;

/// Reads `ws://HOST[:PORT][/][?mqtt=PORT]`, or the same with `wss`. The ports default to 80 and
/// 1883, or with TLS to 443 and 8883.
bool tw_broker_address_read(const char *url, tw_broker_address *address, tw_failure *failure);

/// Whether `host` is a host's name or an IP address, with nothing else that a URL could hold.
bool tw_is_host_name(const char *host);

/// Whether `host` is an IPv4 or IPv6 address, by its characters, and so needs no lookup.
bool tw_is_ip_address(const char *host);

/// Whether `host` can only be this machine.
bool tw_is_loopback(const char *host);

/// Reads `HOST PORT` or `HOST PORT USERNAME PASSWORD`, and leaves `server` alone if it is neither.
bool tw_ice_server_read(const uint8_t *bytes, size_t size, tw_ice_server *server);
