// Writes and reads a room's invitation. It is the base 32 of these:
//
//     1 byte     the version, doubled, plus 1 with TLS
//     16 bytes   the secret
//     2 x 2      the broker's ports, for browsers and for desktops
//     the rest   the broker's host
//     2 bytes    a checksum
//
// Base 64 would be shorter, but a chat takes its underscores for italics.
#include "host/transport/rooms/invitation.h"

#include "base/hash.h"
#include "base/scan.h"
#include "base/wire.h"
#include "host/transport/rooms/rooms.h"
#include <assert.h>
#include <string.h>

#define PREFIX "room-"

enum {
    VERSION = 1,
    PREFIX_LENGTH = sizeof PREFIX - 1,
    CHECKSUM_SIZE = 2,
    FIXED_SIZE = 1 + TW_ROOM_SECRET_SIZE + 2 * 2 + CHECKSUM_SIZE,
    MAX_SIZE = FIXED_SIZE + TW_HOST_NAME_SIZE - 1,
};
static_assert(PREFIX_LENGTH + (MAX_SIZE * 8 + 4) / 5 < TW_INVITATION_SIZE, "it must fit");

static const char digits[] = "abcdefghijklmnopqrstuvwxyz234567"; // RFC 4648's.

static uint16_t checksum(const uint8_t *bytes, size_t size) {
    return (uint16_t)tw_hash_bytes(bytes, size, 0);
}

static void encode(const uint8_t *bytes, size_t size, char *text) {
    for (size_t bit = 0; bit < size * 8; bit += 5) {
        size_t at = bit / 8;
        unsigned pair = (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0u);
        *text++ = digits[pair >> (11 - bit % 8) & 31];
    }
    *text = '\0';
}

/// Returns the size, or 0 if `text` is not what `encode` writes.
static size_t decode(const char *text, uint8_t bytes[MAX_SIZE]) {
    size_t size = 0;
    unsigned bits = 0, bit_count = 0;
    for (; *text; text++) {
        const char *digit =
            strchr(digits, *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        if (!digit || size == MAX_SIZE)
            return 0;
        bits = bits << 5 | (unsigned)(digit - digits);
        bit_count += 5;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
            bits &= (1u << bit_count) - 1;
        }
    }
    return bits == 0 && bit_count < 5 ? size : 0;
}

void tw_room_write_invitation(const tw_room *room, char invitation[TW_INVITATION_SIZE]) {
    tw_buffer out = {0};
    tw_wire_put_fixed(&out, VERSION * 2u + room->broker.has_tls, 1);
    tw_buffer_write(&out, room->secret, sizeof room->secret);
    tw_wire_put_fixed(&out, room->broker.web_port, 2);
    tw_wire_put_fixed(&out, room->broker.mqtt_port, 2);
    tw_buffer_write(&out, room->broker.host, strlen(room->broker.host));
    tw_wire_put_fixed(&out, checksum(out.bytes, out.size), CHECKSUM_SIZE);
    memcpy(invitation, PREFIX, sizeof PREFIX);
    encode(out.bytes, out.size, invitation + PREFIX_LENGTH);
    tw_buffer_free(&out);
}

bool tw_is_rooms_invitation(const char *text) {
    char start[sizeof PREFIX];
    tw_copy_text(start, sizeof start, text, strlen(text));
    return tw_same_letters(start, PREFIX);
}

bool tw_room_read_invitation(const char *invitation, tw_room *room, tw_failure *failure) {
    if (!tw_is_rooms_invitation(invitation))
        return tw_fail(failure, "an invitation to a room starts with \"" PREFIX "\"");
    static const char damaged[] = "the invitation is cut short or mistyped";
    uint8_t bytes[MAX_SIZE];
    size_t size = decode(invitation + PREFIX_LENGTH, bytes);
    if (size <= FIXED_SIZE)
        return tw_fail(failure, damaged);

    memset(room, 0, sizeof *room);
    tw_wire in = {.next = bytes, .left = size};
    uint64_t flags = tw_wire_take_fixed(&in, 1);
    room->broker.has_tls = flags & 1;
    memcpy(room->secret, tw_wire_take_raw(&in, sizeof room->secret), sizeof room->secret);
    room->broker.web_port = (uint16_t)tw_wire_take_fixed(&in, 2);
    room->broker.mqtt_port = (uint16_t)tw_wire_take_fixed(&in, 2);
    size_t host_length = size - FIXED_SIZE;
    memcpy(room->broker.host, tw_wire_take_raw(&in, host_length), host_length);
    if (tw_wire_take_fixed(&in, CHECKSUM_SIZE) != checksum(bytes, size - CHECKSUM_SIZE))
        return tw_fail(failure, damaged);
    if (flags / 2 != VERSION)
        return tw_fail(failure, "the invitation is from another version of the game");
    if (strlen(room->broker.host) != host_length || !tw_is_host_name(room->broker.host) ||
        !room->broker.web_port || !room->broker.mqtt_port)
        return tw_fail(failure, "the invitation names no valid broker");
    return true;
}
