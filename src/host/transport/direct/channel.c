// Seals and opens a link's datagrams, with a sliding window against replays.
#include "host/transport/direct/channel.h"

#include "base/wire.h"
#include <assert.h>
#include <string.h>

#define GOODBYE_BIT UINT32_C(0x80000000)

enum {
    HEADER_SIZE = 4
};

static_assert(crypto_kx_SESSIONKEYBYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "one key");

static size_t seal(tw_channel *channel, uint32_t flags, const uint8_t *bytes, size_t size,
                   uint8_t *datagram) {
    assert(size <= TW_MAX_PACKET_SIZE);
    if (channel->sent_count == GOODBYE_BIT)
        return 0;
    uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES] = {0};
    tw_wire_set_fixed(nonce, channel->sent_count++ | flags, HEADER_SIZE);
    memcpy(datagram, nonce, HEADER_SIZE);
    crypto_aead_chacha20poly1305_ietf_encrypt(datagram + HEADER_SIZE, NULL, size ? bytes : nonce,
                                              size, NULL, 0, NULL, nonce, channel->send_key);
    return size + TW_CHANNEL_OVERHEAD;
}

size_t tw_channel_seal(tw_channel *channel, const uint8_t *bytes, size_t size,
                       uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM]) {
    return seal(channel, 0, bytes, size, datagram);
}

size_t tw_channel_seal_goodbye(tw_channel *channel, uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM]) {
    return seal(channel, GOODBYE_BIT, NULL, 0, datagram);
}

static bool is_fresh(const tw_channel *channel, uint32_t counter) {
    return counter > channel->newest || (channel->newest - counter < TW_CHANNEL_WINDOW &&
                                         !channel->opened[counter % TW_CHANNEL_WINDOW]);
}

static void mark_opened(tw_channel *channel, uint32_t counter) {
    if (counter > channel->newest) {
        for (uint32_t i = 1; i < counter - channel->newest && i <= TW_CHANNEL_WINDOW; i++)
            channel->opened[(channel->newest + i) % TW_CHANNEL_WINDOW] = false;
        channel->newest = counter;
    }
    channel->opened[counter % TW_CHANNEL_WINDOW] = true;
}

bool tw_channel_open(tw_channel *channel, const uint8_t *datagram, size_t size,
                     tw_channel_packet *packet) {
    if (size < TW_CHANNEL_OVERHEAD || size > TW_CHANNEL_MAX_DATAGRAM)
        return false;
    tw_wire in = {.next = datagram, .left = size};
    uint32_t header = (uint32_t)tw_wire_take_fixed(&in, HEADER_SIZE);
    uint32_t counter = header & ~GOODBYE_BIT;
    uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES] = {0};
    memcpy(nonce, datagram, HEADER_SIZE);
    if (!is_fresh(channel, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(packet->bytes, NULL, NULL, in.next, in.left, NULL,
                                                  0, nonce, channel->receive_key) != 0)
        return false;
    mark_opened(channel, counter);
    packet->is_goodbye = header & GOODBYE_BIT;
    packet->size = size - TW_CHANNEL_OVERHEAD;
    return true;
}
