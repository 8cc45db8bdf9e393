// Reads and writes addresses and invitations. An invitation may come from anyone, so no message
// repeats any of it.
#include "host/transport/direct/invitation.h"

#include "host/transport/direct/direct.h"
#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define PREFIX "direct-"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    CHECKSUM_SIZE = 2,
    CODE_SIZE = TW_DIRECT_SECRET_SIZE + CHECKSUM_SIZE,
};

bool tw_is_direct_invitation(const char *text) {
    return text && strncmp(text, PREFIX, strlen(PREFIX)) == 0;
}

bool tw_direct_is_numeric(const char *host) {
    return host[0] && !host[strspn(host, DIGITS ".")];
}

// ---- Hosts and ports ----------------------------------------------------------------------------

// With no leading zero, which some systems take for octal.
static bool read_number(const char *text, size_t size, int most, int *number) {
    if (size < 1 || size > 5 || (size > 1 && text[0] == '0') || strspn(text, DIGITS) < size)
        return false;
    *number = 0;
    for (size_t i = 0; i < size; i++)
        *number = *number * 10 + (text[i] - '0');
    return *number <= most;
}

static bool read_port(const char *text, size_t size, uint16_t *port) {
    int number;
    if (!read_number(text, size, UINT16_MAX, &number))
        return false;
    *port = (uint16_t)number;
    return true;
}

static bool read_host(const char *text, size_t size, char host[TW_DIRECT_MAX_HOST + 1]) {
    if (size < 1 || size > TW_DIRECT_MAX_HOST || strspn(text, LETTERS DIGITS ".-") < size)
        return false;
    memcpy(host, text, size);
    host[size] = 0;

    bool is_numeric = tw_direct_is_numeric(host);
    int label_count = 0, byte;
    for (const char *label = host;; label++) {
        size_t length = strcspn(label, ".");
        if (length == 0 || (is_numeric && !read_number(label, length, UINT8_MAX, &byte)))
            return false;
        label_count++;
        label += length;
        if (!*label)
            return !is_numeric || label_count == 4;
    }
}

// ---- The address to host on ---------------------------------------------------------------------

// "HOST:PORT", of which either or both may be missing.
static bool read_place(const char *text, size_t size, tw_direct_place *place, tw_failure *failure) {
    const char *end = text + size, *colon = memchr(text, ':', size);
    if (colon && memchr(colon + 1, ':', (size_t)(end - colon - 1)))
        return tw_fail(failure, "an address to host on has one colon at most: direct play does "
                                "not use IPv6");
    if (colon && !read_port(colon + 1, (size_t)(end - colon - 1), &place->port))
        return tw_fail(failure, "a port is a number from 0 to 65535");
    size_t host_size = colon ? (size_t)(colon - text) : size;
    if (host_size > 0 && !read_host(text, host_size, place->host))
        return tw_fail(failure,
                       "the address to host on is not an IPv4 address, or a host name of up to %d "
                       "characters. Write it as 192.168.1.5:7777, or a port alone as :7777",
                       TW_DIRECT_MAX_HOST);
    if (strcmp(place->host, "0.0.0.0") == 0)
        place->host[0] = 0;
    return true;
}

bool tw_direct_read_address(const char *text, tw_direct_place *local, tw_direct_place *advertised,
                            tw_failure *failure) {
    *local = *advertised = (tw_direct_place){0};
    if (!text)
        return true;
    const char *equals = strchr(text, '='), *rest = equals ? equals + 1 : text;
    if (equals && !read_place(text, (size_t)(equals - text), advertised, failure))
        return false;
    if (!read_place(rest, strlen(rest), local, failure))
        return false;
    if (strcmp(local->host, "localhost") == 0)
        *local = (tw_direct_place){"127.0.0.1", local->port};
    if (local->host[0] && !tw_direct_is_numeric(local->host))
        return tw_fail(failure,
                       "a match listens on an IPv4 address, not a name. To invite to a name, host "
                       "on %s=:%d",
                       local->host, local->port ? local->port : 7777);
    if (advertised->port && !local->port)
        return tw_fail(failure, "a forwarded port needs a port to lead to, as in %s:%d=:7777",
                       advertised->host, advertised->port);
    return true;
}

// ---- Invitations --------------------------------------------------------------------------------

// A host never answers a wrong secret, so only this can tell a guest of a slip in copying. It
// leaves out the place, which a host with several addresses may want to change by hand.
static void make_code(const uint8_t *secret, uint8_t code[CODE_SIZE]) {
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, secret, TW_DIRECT_SECRET_SIZE, NULL, 0);
    memcpy(code, secret, TW_DIRECT_SECRET_SIZE);
    memcpy(code + TW_DIRECT_SECRET_SIZE, hash, CHECKSUM_SIZE);
}

static bool read_code(const char *text, uint8_t *secret) {
    uint8_t code[CODE_SIZE], expected[CODE_SIZE];
    if (strlen(text) != 2 * sizeof code ||
        sodium_hex2bin(code, sizeof code, text, 2 * sizeof code, NULL, NULL, NULL) != 0)
        return false;
    memcpy(secret, code, TW_DIRECT_SECRET_SIZE);
    make_code(secret, expected);
    return memcmp(code, expected, sizeof code) == 0;
}

bool tw_direct_read_invitation(const char *text, tw_direct_invitation *invitation,
                               tw_failure *failure) {
    *invitation = (tw_direct_invitation){0};
    if (!tw_is_direct_invitation(text))
        return tw_fail(failure, "that is not a direct invitation, which starts with \"%s\"",
                       PREFIX);

    // From the end, as a host name may hold dashes.
    const char *host = text + strlen(PREFIX), *code = strrchr(text, '-') + 1, *port = code - 1;
    if (!read_code(code, invitation->secret))
        return tw_fail(failure, "the invitation is cut short or mistyped: copy all of it");
    while (port > host && port[-1] != '-')
        port--;
    tw_direct_place *place = &invitation->place;
    if (port <= host || !read_port(port, (size_t)(code - 1 - port), &place->port) || !place->port)
        return tw_fail(failure, "the invitation has no port from 1 to 65535");
    if (!read_host(host, (size_t)(port - 1 - host), place->host))
        return tw_fail(failure, "the invitation has no IPv4 address or host name");
    return true;
}

void tw_direct_write_invitation(const tw_direct_invitation *invitation,
                                char text[TW_INVITATION_SIZE]) {
    assert(invitation->place.host[0] && invitation->place.port);
    uint8_t code[CODE_SIZE];
    char digits[2 * CODE_SIZE + 1];
    make_code(invitation->secret, code);
    sodium_bin2hex(digits, sizeof digits, code, sizeof code);
    (void)snprintf(text, TW_INVITATION_SIZE, PREFIX "%s-%d-%s", invitation->place.host,
                   invitation->place.port, digits);
}
