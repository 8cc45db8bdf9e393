// Seals and opens signals, with XChaCha20-Poly1305 under a random nonce.
#include "host/transport/rooms/signal.h"

#include "base/wire.h"
#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    NONCE_SIZE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG_SIZE = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    TIME_SIZE = 6,
    HEADER_SIZE = 1 + 8 + 8 + 4 + 2 * TIME_SIZE,
};
static_assert(NONCE_SIZE + HEADER_SIZE + TW_SDP_SIZE + TAG_SIZE <= TW_MAX_BROKER_MESSAGE_SIZE,
              "any signal must fit");
static_assert(sizeof(tw_room_keys){0}.key == crypto_aead_xchacha20poly1305_ietf_KEYBYTES, "");
static_assert(TW_ROOM_SECRET_SIZE >= crypto_generichash_KEYBYTES_MIN, "it is the hash's key");

static void derive(const tw_room *room, const char *purpose, uint8_t *bytes, size_t size) {
    crypto_generichash(bytes, size, (const uint8_t *)purpose, strlen(purpose), room->secret,
                       sizeof room->secret);
}

tw_room_keys tw_room_derive_keys(const tw_room *room) {
    tw_room_keys keys;
    uint8_t name[sizeof keys.name / 2];
    derive(room, "tickwork room name", name, sizeof name);
    sodium_bin2hex(keys.name, sizeof keys.name, name, sizeof name);
    derive(room, "tickwork room key", keys.key, sizeof keys.key);
    return keys;
}

static bool has_description(tw_signal_kind kind) {
    return kind == TW_SIGNAL_OFFER || kind == TW_SIGNAL_ANSWER;
}

size_t tw_signal_seal(const tw_signal *signal, const tw_room_keys *keys,
                      uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE]) {
    assert(signal->sent_ms >= 0 && signal->quoted_ms >= 0);
    tw_buffer plain = {0};
    tw_wire_put_fixed(&plain, signal->kind, 1);
    tw_wire_put_fixed(&plain, signal->from, 8);
    tw_wire_put_fixed(&plain, signal->to, 8);
    tw_wire_put_fixed(&plain, signal->term, 4);
    tw_wire_put_fixed(&plain, (uint64_t)signal->sent_ms, TIME_SIZE);
    tw_wire_put_fixed(&plain, (uint64_t)signal->quoted_ms, TIME_SIZE);
    if (has_description(signal->kind)) {
        char sdp[TW_SDP_SIZE];
        size_t size = tw_sdp_write(&signal->description, signal->kind == TW_SIGNAL_OFFER, sdp);
        tw_buffer_write(&plain, sdp, size);
    }
    randombytes_buf(bytes, NONCE_SIZE);
    crypto_aead_xchacha20poly1305_ietf_encrypt(bytes + NONCE_SIZE, NULL, plain.bytes, plain.size,
                                               NULL, 0, NULL, bytes, keys->key);
    size_t size = NONCE_SIZE + plain.size + TAG_SIZE;
    tw_buffer_free(&plain);
    return size;
}

bool tw_signal_read(const uint8_t *bytes, size_t size, tw_signal *signal) {
    tw_wire in = {.next = bytes, .left = size};
    uint64_t kind = tw_wire_take_fixed(&in, 1);
    signal->from = tw_wire_take_fixed(&in, 8);
    signal->to = tw_wire_take_fixed(&in, 8);
    signal->term = (uint32_t)tw_wire_take_fixed(&in, 4);
    signal->sent_ms = (int64_t)tw_wire_take_fixed(&in, TIME_SIZE);
    signal->quoted_ms = (int64_t)tw_wire_take_fixed(&in, TIME_SIZE);
    if (in.fault || kind < TW_SIGNAL_ASK || kind > TW_SIGNAL_ANSWER || !signal->from)
        return false;
    signal->kind = (tw_signal_kind)kind;
    return has_description(signal->kind)
               ? tw_sdp_read((const char *)in.next, in.left, &signal->description)
               : in.left == 0;
}

bool tw_signal_open(const uint8_t *bytes, size_t size, const tw_room_keys *keys,
                    tw_signal *signal) {
    uint8_t plain[TW_MAX_BROKER_MESSAGE_SIZE];
    return size >= NONCE_SIZE + TAG_SIZE && size <= TW_MAX_BROKER_MESSAGE_SIZE &&
           crypto_aead_xchacha20poly1305_ietf_decrypt(plain, NULL, NULL, bytes + NONCE_SIZE,
                                                      size - NONCE_SIZE, NULL, 0, bytes,
                                                      keys->key) == 0 &&
           tw_signal_read(plain, size - NONCE_SIZE - TAG_SIZE, signal);
}
