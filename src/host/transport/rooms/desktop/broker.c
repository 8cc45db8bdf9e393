// A desktop's broker client, on libmosquitto. Its lookup and connect block, so they get a thread;
// from then on the socket does not block, and the caller's polls drive it.
#include "host/transport/rooms/broker.h"

#include <errno.h>
#include <glib.h>
#include <mosquitto.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/store.h>
#include <openssl/x509v3.h>
#include <string.h>

typedef struct message {
    int topic;
    size_t size;
    uint8_t bytes[];
} message;

/// The connecting thread shares it, and whichever lets go last frees it.
struct tw_broker {
    struct mosquitto *client;
    SSL_CTX *tls;
    tw_broker_address address;
    char *topics[TW_BROKER_TOPIC_COUNT];
    gint is_handed_over; ///< Atomic. Until it is set, only the thread uses the client and the rest.

    bool is_open, has_told_open, has_told_closed;
    bool has_read; ///< The last read brought a message, if only one to drop.
    GQueue messages;
    message *given;
    char reason[256]; ///< Why it has closed; or "".
};

static void close_because(tw_broker *broker, const char *what, const char *detail) {
    if (!broker->reason[0])
        g_snprintf(broker->reason, sizeof broker->reason, detail ? "%s (%s)" : "%s", what, detail);
}

static void check(tw_broker *broker, int result) {
    if (result == MOSQ_ERR_SUCCESS)
        return;
    if (result == MOSQ_ERR_EAI)
        close_because(broker, "its name was not found", NULL);
    else if (result == MOSQ_ERR_TLS || (result == MOSQ_ERR_ERRNO && errno == EPROTO))
        close_because(broker, "TLS failed", NULL);
    else if (result == MOSQ_ERR_ERRNO)
        close_because(broker, "the connection failed", g_strerror(errno));
    else if (result == MOSQ_ERR_CONN_LOST)
        close_because(broker, "it closed the connection", NULL);
    else
        close_because(broker, "MQTT failed", mosquitto_strerror(result));
}

static void on_connect(struct mosquitto *client, void *user, int code) {
    tw_broker *broker = user;
    if (code != 0) {
        close_because(broker, "it refuses this game", mosquitto_reason_string(code));
        return;
    }
    if (broker->is_open)
        return;
    broker->is_open = true;
    check(broker, mosquitto_subscribe_multiple(client, NULL, TW_BROKER_TOPIC_COUNT, broker->topics,
                                               0, 0, NULL));
}

static void on_message(struct mosquitto *client, void *user, const struct mosquitto_message *in) {
    (void)client;
    tw_broker *broker = user;
    broker->has_read = true;
    if (in->payloadlen <= 0 || in->payloadlen > TW_MAX_BROKER_MESSAGE_SIZE)
        return;
    for (int i = 0; i < TW_BROKER_TOPIC_COUNT; i++) {
        if (strcmp(in->topic, broker->topics[i]) != 0)
            continue;
        message *kept = g_malloc(sizeof *kept + (size_t)in->payloadlen);
        kept->topic = i;
        kept->size = (size_t)in->payloadlen;
        memcpy(kept->bytes, in->payload, kept->size);
        g_queue_push_tail(&broker->messages, kept);
    }
}

static int note_verdict(int is_trusted, X509_STORE_CTX *store) {
    SSL *ssl = X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx());
    if (!is_trusted)
        close_because(SSL_CTX_get_app_data(SSL_get_SSL_CTX(ssl)), "its certificate is not trusted",
                      X509_verify_cert_error_string(X509_STORE_CTX_get_error(store)));
    return is_trusted;
}

/// On Windows, the certificates that the system trusts are in no file.
static bool trust_windows_store(SSL_CTX *tls) {
    OSSL_STORE_LOADER *loader = OSSL_STORE_LOADER_fetch(NULL, "org.openssl.winstore", NULL);
    bool is_windows = loader != NULL;
    OSSL_STORE_LOADER_free(loader);
    ERR_clear_error();
    return !is_windows || SSL_CTX_load_verify_store(tls, "org.openssl.winstore://");
}

/// With a context of our own, OpenSSL checks the name, and says what is wrong with a certificate.
static bool require_tls(tw_broker *broker) {
    SSL_CTX *tls = broker->tls = SSL_CTX_new(TLS_client_method());
    if (!tls)
        return false;
    const char *host = broker->address.host;
    X509_VERIFY_PARAM *wanted = SSL_CTX_get0_param(tls);
    SSL_CTX_set_verify(tls, SSL_VERIFY_PEER, note_verdict);
    return SSL_CTX_set_app_data(tls, broker) &&
           SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION) &&
           SSL_CTX_set_default_verify_paths(tls) && trust_windows_store(tls) &&
           (tw_is_ip_address(host) ? X509_VERIFY_PARAM_set1_ip_asc(wanted, host)
                                   : X509_VERIFY_PARAM_set1_host(wanted, host, 0)) &&
           !mosquitto_int_option(broker->client, MOSQ_OPT_SSL_CTX_WITH_DEFAULTS, 0) &&
           !mosquitto_void_option(broker->client, MOSQ_OPT_SSL_CTX, tls);
}

static void free_parts(void *user) {
    tw_broker *broker = user;
    mosquitto_destroy(broker->client);
    SSL_CTX_free(broker->tls);
    for (int i = 0; i < TW_BROKER_TOPIC_COUNT; i++)
        g_free(broker->topics[i]);
    g_queue_clear_full(&broker->messages, g_free);
    g_free(broker->given);
}

static void hand_over(tw_broker *broker) {
    g_atomic_int_set(&broker->is_handed_over, 1);
    g_atomic_rc_box_release_full(broker, free_parts);
}

static void *connect_slowly(void *user) {
    tw_broker *broker = user;
    if (broker->address.has_tls && !require_tls(broker))
        close_because(broker, "TLS cannot be set up", NULL);
    else
        check(broker, mosquitto_connect(broker->client, broker->address.host,
                                        broker->address.mqtt_port, TW_BROKER_KEEP_ALIVE_SECONDS));
    hand_over(broker);
    return NULL;
}

static void *start_libraries(void *unused) {
    // The program may end while a thread of ours still uses OpenSSL.
    OPENSSL_init_ssl(OPENSSL_INIT_NO_ATEXIT, NULL);
    mosquitto_lib_init();
    return unused;
}

tw_broker *tw_broker_open(const tw_broker_desc *desc) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_libraries, NULL);

    tw_broker *broker = g_atomic_rc_box_new0(tw_broker);
    broker->address = desc->address;
    for (int i = 0; i < TW_BROKER_TOPIC_COUNT; i++)
        broker->topics[i] = g_strdup(desc->topics[i]);
    broker->client = mosquitto_new(desc->client_id, true, broker);
    g_atomic_rc_box_acquire(broker);
    GThread *thread = NULL;
    if (broker->client && !mosquitto_username_pw_set(broker->client, desc->username, NULL)) {
        mosquitto_int_option(broker->client, MOSQ_OPT_TCP_NODELAY, 1);
        // Only under MQTT 5 does the library limit the QoS 2 messages that a broker has it keep.
        mosquitto_int_option(broker->client, MOSQ_OPT_PROTOCOL_VERSION, MQTT_PROTOCOL_V5);
        mosquitto_int_option(broker->client, MOSQ_OPT_RECEIVE_MAXIMUM, 1);
        mosquitto_connect_callback_set(broker->client, on_connect);
        mosquitto_message_callback_set(broker->client, on_message);
        thread = g_thread_try_new("broker", connect_slowly, broker, NULL);
    }
    if (thread) {
        g_thread_unref(thread);
    } else {
        close_because(broker, "this machine is out of threads or memory", NULL);
        hand_over(broker);
    }
    return broker;
}

/// Reads until there is a message to give. Each read takes one packet.
static void exchange(tw_broker *broker) {
    enum {
        MAX_READS = 16,
        MAX_OTHER_PACKETS = 3
    };
    for (int reads = 0, others = 0; reads < MAX_READS && others < MAX_OTHER_PACKETS; reads++) {
        if (broker->reason[0] || broker->messages.length)
            break;
        broker->has_read = false;
        check(broker, mosquitto_loop_read(broker->client, 1));
        others += !broker->has_read;
    }
    if (!broker->reason[0] && mosquitto_want_write(broker->client))
        check(broker, mosquitto_loop_write(broker->client, 1));
    if (!broker->reason[0])
        check(broker, mosquitto_loop_misc(broker->client));
}

bool tw_broker_poll(tw_broker *broker, tw_broker_event *event) {
    if (!g_atomic_int_get(&broker->is_handed_over) || broker->has_told_closed)
        return false;
    exchange(broker);
    if (broker->is_open && !broker->has_told_open) {
        broker->has_told_open = true;
        *event = (tw_broker_event){.kind = TW_BROKER_OPENED};
        return true;
    }
    g_free(broker->given);
    const message *next = broker->given = g_queue_pop_head(&broker->messages);
    if (next) {
        *event = (tw_broker_event){.kind = TW_BROKER_MESSAGE,
                                   .topic = next->topic,
                                   .bytes = next->bytes,
                                   .size = next->size};
        return true;
    }
    *event = (tw_broker_event){.kind = TW_BROKER_CLOSED, .text = broker->reason};
    return broker->has_told_closed = broker->reason[0] != '\0';
}

static bool is_open(tw_broker *broker) {
    return g_atomic_int_get(&broker->is_handed_over) && broker->is_open && !broker->reason[0];
}

void tw_broker_publish(tw_broker *broker, const char *topic, const uint8_t *bytes, size_t size) {
    // What a full socket has not taken would otherwise pile up without limit.
    if (is_open(broker) && !mosquitto_want_write(broker->client))
        check(broker, mosquitto_publish(broker->client, NULL, topic, (int)size, bytes, 0, false));
}

void tw_broker_close(tw_broker *broker) {
    if (is_open(broker))
        mosquitto_disconnect(broker->client);
    g_atomic_rc_box_release_full(broker, free_parts);
}
