// Reads a broker's URL, and the message that names the STUN and TURN server.
#include "host/transport/rooms/address.h"

#include "base/scan.h"
#include "host/transport/rooms/words.h"
#include <string.h>

static bool has_only(const char *text, const char *characters) {
    return text[0] && text[strspn(text, characters)] == '\0';
}

bool tw_is_ip_address(const char *host) {
    int dots = 0, colons = 0;
    for (const char *at = host; *at; at++) {
        dots += *at == '.';
        colons += *at == ':';
    }
    return colons >= 2 ? has_only(host, "0123456789abcdefABCDEF:.")
                       : dots == 3 && has_only(host, "0123456789.");
}

bool tw_is_host_name(const char *host) {
    return tw_is_ip_address(host) || (host[0] && host[0] != '.' && tw_word_is_made_of(host, ".-"));
}

bool tw_is_loopback(const char *host) {
    return tw_same_letters(host, "localhost") || strcmp(host, "::1") == 0 ||
           (tw_is_ip_address(host) && strncmp(host, "127.", 4) == 0);
}

/// Splits off what stands before the first of `ends`.
static tw_wire take_until(tw_wire *url, const char *ends) {
    tw_wire part = {.next = url->next, .left = strcspn((const char *)url->next, ends)};
    tw_wire_take_raw(url, part.left);
    return part;
}

static bool take_host(tw_wire *url, char host[TW_HOST_NAME_SIZE]) {
    bool has_brackets = tw_words_skip(url, "[");
    tw_wire part = take_until(url, has_brackets ? "] " : ":/? ");
    tw_words_take(&part, host, TW_HOST_NAME_SIZE);
    return !part.fault && tw_is_host_name(host) &&
           (!has_brackets || (strchr(host, ':') && tw_words_skip(url, "]")));
}

/// Leaves `port` alone unless `sign` is next.
static bool take_port(tw_wire *url, const char *sign, uint16_t *port) {
    if (!tw_words_skip(url, sign))
        return true;
    tw_wire part = take_until(url, "/?& ");
    *port = (uint16_t)tw_words_take_number(&part, 1, UINT16_MAX);
    return !part.fault;
}

static const char *find_url_fault(tw_wire *url, tw_broker_address *address) {
    if (tw_words_skip(url, "wss://"))
        *address = (tw_broker_address){.web_port = 443, .mqtt_port = 8883, .has_tls = true};
    else if (tw_words_skip(url, "ws://"))
        *address = (tw_broker_address){.web_port = 80, .mqtt_port = 1883};
    else
        return "it must start with wss:// or ws://";
    if (!take_host(url, address->host))
        return "it needs an address, or a host's name of at most 100 characters";
    bool has_valid_ports = take_port(url, ":", &address->web_port);
    tw_words_skip(url, "/");
    if (!has_valid_ports || !take_port(url, "?mqtt=", &address->mqtt_port))
        return "a port must be from 1 to 65535";
    return url->left ? "only ?mqtt=PORT may follow its host and port" : NULL;
}

bool tw_broker_address_read(const char *url, tw_broker_address *address, tw_failure *failure) {
    tw_wire in = {.next = (const uint8_t *)url, .left = strlen(url)};
    const char *fault = find_url_fault(&in, address);
    return !fault || tw_fail(failure, "\"%.200s\" is not a broker's URL: %s", url, fault);
}

bool tw_ice_server_read(const uint8_t *bytes, size_t size, tw_ice_server *server) {
    tw_wire line = {.next = bytes, .left = size};
    tw_ice_server read = {0};
    tw_words_take(&line, read.host, sizeof read.host);
    read.port = (uint16_t)tw_words_take_number(&line, 1, UINT16_MAX);
    if (line.left) {
        tw_words_take(&line, read.username, sizeof read.username);
        tw_words_take(&line, read.password, sizeof read.password);
    }
    if (line.fault || line.left || !tw_is_ip_address(read.host))
        return false;
    *server = read;
    return true;
}
