// How a guest and a host agree on a link's keys, in one round trip.
//
//     hello    guest to host   the guest's exchange key, and padding
//     welcome  host to guest   the host's exchange key, its identity, and its signature of both
//     keys
//
// Both are sealed with a key that comes from the invitation's secret, so strangers can neither read
// nor make them. The secret is the hash of the identity, a public key that is made for the match
// and never sent in the clear: no guest can sign in the host's place. Exchange keys serve one link,
// and are then forgotten. A hello is as long as a welcome, so that a host amplifies nothing.
//
// Call `sodium_init` first.
#pragma once

#include "host/transport/direct/channel.h"
#include "host/transport/direct/invitation.h"

enum {
    TW_HANDSHAKE_SIZE = 168, ///< Of both datagrams.
    TW_HANDSHAKE_KEY_SIZE = crypto_kx_PUBLICKEYBYTES,
};

typedef struct tw_handshake_host {
    uint8_t invitation_key[crypto_aead_xchacha20poly1305_ietf_KEYBYTES];
    uint8_t identity[crypto_sign_PUBLICKEYBYTES], signing_key[crypto_sign_SECRETKEYBYTES];
} tw_handshake_host;

typedef struct tw_handshake_guest {
    uint8_t secret[TW_DIRECT_SECRET_SIZE];
    uint8_t invitation_key[crypto_aead_xchacha20poly1305_ietf_KEYBYTES];
    uint8_t public_key[TW_HANDSHAKE_KEY_SIZE], secret_key[crypto_kx_SECRETKEYBYTES];
} tw_handshake_guest;

typedef struct tw_hello {
    uint64_t id; ///< Random, and new each time that a guest tries: only a replay repeats it.
    uint8_t guest_key[TW_HANDSHAKE_KEY_SIZE];
} tw_hello;

/// Makes a new identity, and gives the secret of the invitation to it.
void tw_handshake_start_host(tw_handshake_host *host, uint8_t secret[TW_DIRECT_SECRET_SIZE]);
void tw_handshake_start_guest(tw_handshake_guest *guest,
                              const uint8_t secret[TW_DIRECT_SECRET_SIZE]);

void tw_handshake_write_hello(const tw_handshake_guest *guest, uint8_t datagram[TW_HANDSHAKE_SIZE]);
bool tw_handshake_read_hello(const tw_handshake_host *host, const uint8_t *datagram, size_t size,
                             tw_hello *hello);

/// Each of these starts its side's `channel`. Writing fails only for a guest's key that is weak.
bool tw_handshake_write_welcome(const tw_handshake_host *host, const tw_hello *hello,
                                uint8_t datagram[TW_HANDSHAKE_SIZE], tw_channel *channel);
bool tw_handshake_read_welcome(const tw_handshake_guest *guest, const uint8_t *datagram,
                               size_t size, tw_channel *channel);
