// One link's keys and counters: seals what is sent, and opens each of the other side's datagrams
// once. A datagram is a 4-byte counter, and the packet under ChaCha20-Poly1305 with the counter as
// its nonce. The counter's top bit marks a goodbye.
#pragma once

#include <sodium.h>
#include <tickwork/transport.h>

enum {
    TW_CHANNEL_OVERHEAD = 4 + crypto_aead_chacha20poly1305_ietf_ABYTES,
    TW_CHANNEL_MAX_DATAGRAM = TW_MAX_PACKET_SIZE + TW_CHANNEL_OVERHEAD,
    TW_CHANNEL_WINDOW = 1024, ///< A datagram that this many have overtaken is lost.
};

/// It starts as zeros and the two keys, which serve no other channel.
typedef struct tw_channel {
    uint8_t receive_key[crypto_kx_SESSIONKEYBYTES], send_key[crypto_kx_SESSIONKEYBYTES];
    uint32_t sent_count;
    uint32_t newest;                ///< The highest counter that was opened.
    bool opened[TW_CHANNEL_WINDOW]; ///< For those up to `newest`, by counter modulo the size.
} tw_channel;

typedef struct tw_channel_packet {
    bool is_goodbye;
    size_t size; ///< 0 in a keep-alive or a goodbye.
    uint8_t bytes[TW_MAX_PACKET_SIZE];
} tw_channel_packet;

/// Both return the datagram's size; or 0 once 2^31 have been sealed, as no nonce may repeat.
size_t tw_channel_seal(tw_channel *channel, const uint8_t *bytes, size_t size,
                       uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM]);
size_t tw_channel_seal_goodbye(tw_channel *channel, uint8_t datagram[TW_CHANNEL_MAX_DATAGRAM]);

/// False, with the channel unchanged, for a datagram that is forged, repeated or too old.
bool tw_channel_open(tw_channel *channel, const uint8_t *datagram, size_t size,
                     tw_channel_packet *packet);
