// The two messages of handshake.h. Each is a random nonce, and a body under XChaCha20-Poly1305.
#include "host/transport/direct/handshake.h"

#include <assert.h>
#include <string.h>

enum {
    NONCE_SIZE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES
};

/// A hello has only the first field, and zeros after it.
typedef struct message_body {
    uint8_t exchange_key[TW_HANDSHAKE_KEY_SIZE];
    uint8_t identity[crypto_sign_PUBLICKEYBYTES];
    uint8_t signature[crypto_sign_BYTES];
} message_body;

/// What the host signs.
typedef struct transcript {
    uint8_t guest_key[TW_HANDSHAKE_KEY_SIZE], host_key[TW_HANDSHAKE_KEY_SIZE];
} transcript;

static_assert(TW_HANDSHAKE_SIZE ==
                  NONCE_SIZE + sizeof(message_body) + crypto_aead_xchacha20poly1305_ietf_ABYTES,
              "a nonce, a body and a tag");

static void hash_identity(const uint8_t *identity, uint8_t secret[TW_DIRECT_SECRET_SIZE]) {
    crypto_generichash(secret, TW_DIRECT_SECRET_SIZE, identity, crypto_sign_PUBLICKEYBYTES, NULL,
                       0);
}

static void derive_invitation_key(const uint8_t *secret, uint8_t *key) {
    static const uint8_t protocol[] = "Tickwork direct 1";
    crypto_generichash(key, crypto_aead_xchacha20poly1305_ietf_KEYBYTES, protocol, sizeof protocol,
                       secret, TW_DIRECT_SECRET_SIZE);
}

static transcript make_transcript(const uint8_t *guest_key, const uint8_t *host_key) {
    transcript made;
    memcpy(made.guest_key, guest_key, sizeof made.guest_key);
    memcpy(made.host_key, host_key, sizeof made.host_key);
    return made;
}

// A tag also covers the key of the guest who is answered. A hello answers nobody, and no guest can
// have that key, so neither message passes for the other.
static const uint8_t nobody[TW_HANDSHAKE_KEY_SIZE] = {0};

static void seal_body(const message_body *body, const uint8_t *answered_key, const uint8_t *key,
                      uint8_t *datagram) {
    randombytes_buf(datagram, NONCE_SIZE);
    crypto_aead_xchacha20poly1305_ietf_encrypt(datagram + NONCE_SIZE, NULL, (const uint8_t *)body,
                                               sizeof *body, answered_key, TW_HANDSHAKE_KEY_SIZE,
                                               NULL, datagram, key);
}

static bool open_body(const uint8_t *datagram, size_t size, const uint8_t *answered_key,
                      const uint8_t *key, message_body *body) {
    return size == TW_HANDSHAKE_SIZE &&
           crypto_aead_xchacha20poly1305_ietf_decrypt(
               (uint8_t *)body, NULL, NULL, datagram + NONCE_SIZE, size - NONCE_SIZE, answered_key,
               TW_HANDSHAKE_KEY_SIZE, datagram, key) == 0;
}

void tw_handshake_start_host(tw_handshake_host *host, uint8_t secret[TW_DIRECT_SECRET_SIZE]) {
    crypto_sign_keypair(host->identity, host->signing_key);
    hash_identity(host->identity, secret);
    derive_invitation_key(secret, host->invitation_key);
}

void tw_handshake_start_guest(tw_handshake_guest *guest,
                              const uint8_t secret[TW_DIRECT_SECRET_SIZE]) {
    memcpy(guest->secret, secret, sizeof guest->secret);
    derive_invitation_key(secret, guest->invitation_key);
    crypto_kx_keypair(guest->public_key, guest->secret_key);
}

void tw_handshake_write_hello(const tw_handshake_guest *guest,
                              uint8_t datagram[TW_HANDSHAKE_SIZE]) {
    message_body body = {0};
    memcpy(body.exchange_key, guest->public_key, sizeof body.exchange_key);
    seal_body(&body, nobody, guest->invitation_key, datagram);
}

bool tw_handshake_read_hello(const tw_handshake_host *host, const uint8_t *datagram, size_t size,
                             tw_hello *hello) {
    message_body body;
    if (!open_body(datagram, size, nobody, host->invitation_key, &body))
        return false;
    memcpy(&hello->id, datagram, sizeof hello->id);
    memcpy(hello->guest_key, body.exchange_key, sizeof hello->guest_key);
    return true;
}

bool tw_handshake_write_welcome(const tw_handshake_host *host, const tw_hello *hello,
                                uint8_t datagram[TW_HANDSHAKE_SIZE], tw_channel *channel) {
    message_body body;
    uint8_t secret_key[crypto_kx_SECRETKEYBYTES];
    crypto_kx_keypair(body.exchange_key, secret_key);
    *channel = (tw_channel){0};
    int status = crypto_kx_server_session_keys(channel->receive_key, channel->send_key,
                                               body.exchange_key, secret_key, hello->guest_key);
    sodium_memzero(secret_key, sizeof secret_key);
    if (status != 0)
        return false;
    transcript keys = make_transcript(hello->guest_key, body.exchange_key);
    memcpy(body.identity, host->identity, sizeof body.identity);
    crypto_sign_detached(body.signature, NULL, (const uint8_t *)&keys, sizeof keys,
                         host->signing_key);
    seal_body(&body, hello->guest_key, host->invitation_key, datagram);
    return true;
}

bool tw_handshake_read_welcome(const tw_handshake_guest *guest, const uint8_t *datagram,
                               size_t size, tw_channel *channel) {
    message_body body;
    if (!open_body(datagram, size, guest->public_key, guest->invitation_key, &body))
        return false;
    uint8_t secret[TW_DIRECT_SECRET_SIZE];
    hash_identity(body.identity, secret);
    transcript keys = make_transcript(guest->public_key, body.exchange_key);
    if (sodium_memcmp(secret, guest->secret, sizeof secret) != 0 ||
        crypto_sign_verify_detached(body.signature, (const uint8_t *)&keys, sizeof keys,
                                    body.identity) != 0)
        return false;
    *channel = (tw_channel){0};
    return crypto_kx_client_session_keys(channel->receive_key, channel->send_key, guest->public_key,
                                         guest->secret_key, body.exchange_key) == 0;
}
