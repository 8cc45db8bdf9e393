// DTLS over datagrams that the caller carries.
#include "host/transport/rooms/desktop/dtls.h"

#include "base/memory.h"
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

/// The first adds 29 bytes to a packet. The second adds 37, and is the one that WebRTC requires.
#define CIPHERS "ECDHE-ECDSA-CHACHA20-POLY1305:ECDHE-ECDSA-AES128-GCM-SHA256"

enum {
    FIRST_TIMEOUT_US = 200000,
    MAX_TIMEOUT_US = 1600000,
    DAY_SECONDS = 24 * 60 * 60,
};

struct tw_dtls {
    SSL_CTX *context;
    BIO_METHOD *method;
    SSL *ssl;
    tw_peer_state state;
    tw_datagram_sink wire;
    uint8_t expected[TW_FINGERPRINT_SIZE];
    const uint8_t *incoming; ///< What OpenSSL reads next; or NULL.
    size_t incoming_size;
};

// ---- OpenSSL's view of the wire. Its own memory buffers would run datagrams together. -----------

static int write_datagram(BIO *bio, const char *bytes, int size) {
    tw_dtls *dtls = BIO_get_data(bio);
    dtls->wire.take(dtls->wire.user, (const uint8_t *)bytes, (size_t)size);
    return size;
}

static int read_datagram(BIO *bio, char *bytes, int room) {
    tw_dtls *dtls = BIO_get_data(bio);
    const uint8_t *incoming = dtls->incoming;
    dtls->incoming = NULL;
    BIO_clear_retry_flags(bio);
    if (!incoming || dtls->incoming_size > (size_t)room) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(bytes, incoming, dtls->incoming_size);
    return (int)dtls->incoming_size;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static bool attach_wire(tw_dtls *dtls) {
    BIO_METHOD *method = dtls->method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "datagrams");
    if (!method || !BIO_meth_set_write(method, write_datagram) ||
        !BIO_meth_set_read(method, read_datagram) || !BIO_meth_set_ctrl(method, control))
        return false;
    BIO *bio = BIO_new(method);
    if (!bio)
        return false;
    BIO_set_data(bio, dtls);
    BIO_set_init(bio, 1);
    SSL_set_bio(dtls->ssl, bio, bio);
    return true;
}

// ---- Certificates ------------------------------------------------------------------------------

static bool make_certificate(SSL_CTX *context, uint8_t fingerprint[TW_FINGERPRINT_SIZE]) {
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    // Firefox refuses a second certificate with the name and number of one that it has seen.
    BIGNUM *serial = BN_new();
    bool is_made =
        key && certificate && serial && BN_rand(serial, 63, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) &&
        BN_to_ASN1_INTEGER(serial, X509_get_serialNumber(certificate)) &&
        X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                   (const uint8_t *)"WebRTC", -1, -1, 0) &&
        X509_set_issuer_name(certificate, X509_get_subject_name(certificate)) &&
        X509_gmtime_adj(X509_getm_notBefore(certificate), -DAY_SECONDS) &&
        X509_gmtime_adj(X509_getm_notAfter(certificate), 30 * DAY_SECONDS) &&
        X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()) &&
        X509_digest(certificate, EVP_sha256(), fingerprint, NULL) &&
        SSL_CTX_use_certificate(context, certificate) && SSL_CTX_use_PrivateKey(context, key);
    BN_free(serial);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return is_made;
}

static int check_fingerprint(X509_STORE_CTX *store, void *user) {
    const tw_dtls *dtls = user;
    uint8_t found[TW_FINGERPRINT_SIZE];
    if (X509_digest(X509_STORE_CTX_get0_cert(store), EVP_sha256(), found, NULL) &&
        memcmp(found, dtls->expected, sizeof found) == 0)
        return 1;
    X509_STORE_CTX_set_error(store, X509_V_ERR_CERT_REJECTED);
    return 0;
}

// ---- The connection ----------------------------------------------------------------------------

/// OpenSSL's own first timeout is a second, which a player would notice.
static unsigned next_timeout_us(SSL *ssl, unsigned last_us) {
    (void)ssl;
    return last_us == 0 ? FIRST_TIMEOUT_US : last_us < MAX_TIMEOUT_US ? 2 * last_us : last_us;
}

static bool set_up(tw_dtls *dtls, uint8_t fingerprint[TW_FINGERPRINT_SIZE]) {
    SSL_CTX *context = dtls->context = SSL_CTX_new(DTLS_method());
    if (!context || !SSL_CTX_set_min_proto_version(context, DTLS1_2_VERSION) ||
        !SSL_CTX_set_cipher_list(context, CIPHERS) || !make_certificate(context, fingerprint))
        return false;
    SSL_CTX_set_options(context, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION |
                                     SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_cert_verify_callback(context, check_fingerprint, dtls);
    dtls->ssl = SSL_new(context);
    if (!dtls->ssl || !attach_wire(dtls))
        return false;
    SSL_set_mtu(dtls->ssl, TW_MAX_DATAGRAM_SIZE);
    DTLS_set_timer_cb(dtls->ssl, next_timeout_us);
    return true;
}

tw_dtls *tw_dtls_create(bool is_client, tw_datagram_sink wire,
                        uint8_t fingerprint[TW_FINGERPRINT_SIZE]) {
    tw_dtls *dtls = TW_NEW(tw_dtls);
    dtls->wire = wire;
    if (!set_up(dtls, fingerprint)) {
        tw_log_once(TW_LOG_ERROR, "rooms", "OpenSSL cannot set up DTLS");
        dtls->state = TW_PEER_CLOSED;
    } else if (is_client) {
        SSL_set_connect_state(dtls->ssl);
    } else {
        SSL_set_accept_state(dtls->ssl);
    }
    return dtls;
}

void tw_dtls_destroy(tw_dtls *dtls) {
    if (dtls->state == TW_PEER_OPEN)
        SSL_shutdown(dtls->ssl);
    SSL_free(dtls->ssl);
    BIO_meth_free(dtls->method);
    SSL_CTX_free(dtls->context);
    ERR_clear_error();
    tw_free(dtls);
}

void tw_dtls_expect(tw_dtls *dtls, const uint8_t fingerprint[TW_FINGERPRINT_SIZE]) {
    memcpy(dtls->expected, fingerprint, sizeof dtls->expected);
}

/// Returns whether a call succeeded. The thread's list of errors must be empty before each, and
/// the broker client shares it.
static bool check(tw_dtls *dtls, int result) {
    if (result <= 0 && SSL_get_error(dtls->ssl, result) != SSL_ERROR_WANT_READ)
        dtls->state = TW_PEER_CLOSED;
    ERR_clear_error();
    return result > 0;
}

static void shake_hands(tw_dtls *dtls) {
    ERR_clear_error();
    if (dtls->state == TW_PEER_CONNECTING && check(dtls, SSL_do_handshake(dtls->ssl)))
        dtls->state = TW_PEER_OPEN;
}

tw_peer_state tw_dtls_update(tw_dtls *dtls) {
    if (dtls->state == TW_PEER_CONNECTING && DTLSv1_handle_timeout(dtls->ssl) < 0)
        dtls->state = TW_PEER_CLOSED;
    shake_hands(dtls);
    return dtls->state;
}

/// OpenSSL discards a forged record, unless it is too short to hold a tag: then it ends the
/// connection. A record's header has its epoch at byte 3, and its length at 11.
static bool has_short_record(const tw_dtls *dtls, const uint8_t *bytes, size_t size) {
    const size_t least = TW_MAX_DATAGRAM_SIZE - DTLS_get_data_mtu(dtls->ssl);
    for (size_t at = 0; at + DTLS1_RT_HEADER_LENGTH <= size;) {
        const uint8_t *header = bytes + at;
        const size_t record_size = DTLS1_RT_HEADER_LENGTH + (size_t)(header[11] << 8 | header[12]);
        if ((header[3] || header[4]) && record_size < least)
            return true;
        at += record_size;
    }
    return false;
}

void tw_dtls_receive(tw_dtls *dtls, const uint8_t *bytes, size_t size, tw_datagram_sink sink) {
    if (dtls->state == TW_PEER_OPEN && has_short_record(dtls, bytes, size))
        return;
    dtls->incoming = size ? bytes : NULL;
    dtls->incoming_size = size;
    shake_hands(dtls);
    while (dtls->state == TW_PEER_OPEN) {
        uint8_t plain[2 * TW_MAX_DATAGRAM_SIZE];
        int plain_size = SSL_read(dtls->ssl, plain, sizeof plain);
        if (!check(dtls, plain_size))
            break;
        sink.take(sink.user, plain, (size_t)plain_size);
    }
    dtls->incoming = NULL;
}

void tw_dtls_send(tw_dtls *dtls, const uint8_t *bytes, size_t size) {
    ERR_clear_error();
    if (dtls->state == TW_PEER_OPEN)
        check(dtls, SSL_write(dtls->ssl, bytes, (int)size));
}
