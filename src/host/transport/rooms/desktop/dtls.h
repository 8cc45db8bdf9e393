// Encrypts datagrams with OpenSSL's DTLS 1.2. Each side makes a certificate for one connection, and
// trusts only the one whose fingerprint came in the other's sealed description.
#pragma once

#include "host/transport/rooms/desktop/datagram.h"
#include "host/transport/rooms/peer.h"

typedef struct tw_dtls tw_dtls;

/// `wire` takes what is to be sent. It gives its own certificate's `fingerprint`.
tw_dtls *tw_dtls_create(bool is_client, tw_datagram_sink wire,
                        uint8_t fingerprint[TW_FINGERPRINT_SIZE]);

/// Tells the other side.
void tw_dtls_destroy(tw_dtls *dtls);

/// Call it before the first update or datagram.
void tw_dtls_expect(tw_dtls *dtls, const uint8_t fingerprint[TW_FINGERPRINT_SIZE]);

/// Starts the handshake, and repeats what of it was lost.
tw_peer_state tw_dtls_update(tw_dtls *dtls);

/// Gives `sink` whatever the datagram decrypts to.
void tw_dtls_receive(tw_dtls *dtls, const uint8_t *bytes, size_t size, tw_datagram_sink sink);

/// It is lost unless the connection is open.
void tw_dtls_send(tw_dtls *dtls, const uint8_t *bytes, size_t size);
