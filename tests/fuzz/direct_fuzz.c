// Gives any bytes to each of direct play's readers: as an address, an invitation and a datagram,
// and as what a guest with the invitation seals into a hello, a welcome and a run of packets.
#include "fuzz/fuzz.h"
#include "host/transport/direct/handshake.h"
#include <string.h>

static void require(bool condition) {
    if (!condition)
        abort();
}

// What is read is written as one safe word, which reads the same.
static void check_invitation(const tw_direct_invitation *invitation) {
    char text[TW_INVITATION_SIZE];
    tw_direct_write_invitation(invitation, text);
    require(
        !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-")]);
    tw_direct_invitation again;
    require(tw_direct_read_invitation(text, &again, NULL));
    require(strcmp(again.place.host, invitation->place.host) == 0);
    require(again.place.port == invitation->place.port);
    require(memcmp(again.secret, invitation->secret, sizeof again.secret) == 0);
}

static void read_texts(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    memcpy(text, data, size);
    tw_failure failure;
    tw_direct_invitation invitation;
    if (tw_direct_read_invitation(text, &invitation, &failure))
        check_invitation(&invitation);
    tw_direct_place local;
    if (tw_direct_read_address(text, &local, &invitation.place, &failure) &&
        invitation.place.host[0] && invitation.place.port)
        check_invitation(&invitation);
    free(text);
}

static void read_handshakes(const uint8_t *data, size_t size) {
    static tw_handshake_host host;
    static tw_handshake_guest guest;
    static bool has_keys;
    if (!has_keys) {
        uint8_t secret[TW_DIRECT_SECRET_SIZE];
        tw_handshake_start_host(&host, secret);
        tw_handshake_start_guest(&guest, secret);
        has_keys = true;
    }
    tw_hello hello;
    tw_channel channel;
    require(!tw_handshake_read_hello(&host, data, size, &hello));
    require(!tw_handshake_read_welcome(&guest, data, size, &channel));

    enum {
        NONCE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
        BODY = TW_HANDSHAKE_SIZE - NONCE - crypto_aead_xchacha20poly1305_ietf_ABYTES,
    };
    if (size < BODY)
        return;
    const uint8_t nobody[TW_HANDSHAKE_KEY_SIZE] = {0};
    uint8_t sealed[TW_HANDSHAKE_SIZE] = {0}, welcome[TW_HANDSHAKE_SIZE];
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed + NONCE, NULL, data, BODY, nobody,
                                               sizeof nobody, NULL, sealed, guest.invitation_key);
    require(tw_handshake_read_hello(&host, sealed, sizeof sealed, &hello));
    (void)tw_handshake_write_welcome(&host, &hello, welcome, &channel);
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed + NONCE, NULL, data, BODY, guest.public_key,
                                               sizeof guest.public_key, NULL, sealed,
                                               guest.invitation_key);
    require(!tw_handshake_read_welcome(&guest, sealed, sizeof sealed, &channel));
}

// Each four bytes are a counter. A packet must open if, and only if, it is new and in the window.
static void read_packets(const uint8_t *data, size_t size) {
    tw_channel sender = {0}, receiver = {0};
    tw_channel_packet packet;
    require(!tw_channel_open(&receiver, data, size, &packet));
    uint32_t counters[64], newest = 0;
    for (size_t i = 0; i < TW_COUNT(counters) && 4 * i + 4 <= size; i++) {
        memcpy(&counters[i], data + 4 * i, 4);
        uint32_t counter = counters[i] &= INT32_MAX;
        newest = counter > newest ? counter : newest;
        bool should_open = newest - counter < TW_CHANNEL_WINDOW;
        for (size_t earlier = 0; earlier < i; earlier++)
            should_open = should_open && counters[earlier] != counter;
        uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM];
        sender.sent_count = counter;
        size_t sealed_size = tw_channel_seal(&sender, data, i, datagram);
        require(tw_channel_open(&receiver, datagram, sealed_size, &packet) == should_open);
        require(!should_open || (packet.size == i && memcmp(packet.bytes, data, i) == 0));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    require(sodium_init() >= 0);
    read_texts(data, size);
    read_handshakes(data, size);
    read_packets(data, size);
    return 0;
}
