// Drives a libnice agent. Each has a GLib context of its own, which runs only inside
// `tw_ice_update`, so there is no thread to lock against.
#include "host/transport/rooms/desktop/ice.h"

#include "base/memory.h"
#include <nice/agent.h>
#include <nice/interfaces.h>
#include <string.h>

enum {
    COMPONENT = 1,
    PACING_MS = 10, ///< Between two checks. RFC 8445 allows 5.
    MAX_ITERATIONS = 32,
    MAX_WAITING_DATAGRAMS = 2 * TW_PEER_QUEUE_LENGTH,
    MAX_RECEIVED_SIZE = 1500,
};

struct tw_ice {
    GMainContext *context;
    NiceAgent *agent;
    guint stream;
    tw_peer_state state;
    tw_description *local;
    tw_ice_server relay; ///< It has a user name until it has been asked.
    bool has_remote;
    int remote_count; ///< Of the candidates that have been given.
    GQueue datagrams; ///< Of GBytes.
};

static void on_candidate(NiceAgent *agent, NiceCandidate *candidate, void *user) {
    tw_ice *ice = user;
    char *line = nice_agent_generate_local_candidate_sdp(agent, candidate);
    if (g_str_has_prefix(line, "a="))
        tw_sdp_add_candidate(ice->local, line + 2, strlen(line + 2));
    g_free(line);
}

/// A failure before there is a path is not final, as more candidates may come.
static void on_state(NiceAgent *agent, guint stream, guint component, guint state, void *user) {
    (void)agent, (void)stream, (void)component;
    tw_ice *ice = user;
    if (ice->state == TW_PEER_CONNECTING &&
        (state == NICE_COMPONENT_STATE_CONNECTED || state == NICE_COMPONENT_STATE_READY))
        ice->state = TW_PEER_OPEN;
    else if (ice->state == TW_PEER_OPEN && state == NICE_COMPONENT_STATE_FAILED)
        ice->state = TW_PEER_CLOSED;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is libnice's.
static void on_datagram(NiceAgent *agent, guint stream, guint component, guint size, gchar *bytes,
                        void *user) {
    (void)agent, (void)stream, (void)component;
    tw_ice *ice = user;
    if (size > 0 && size <= MAX_RECEIVED_SIZE && ice->datagrams.length < MAX_WAITING_DATAGRAMS)
        g_queue_push_tail(&ice->datagrams, g_bytes_new(bytes, size));
}

static void add_local_address(tw_ice *ice, const char *text) {
    NiceAddress address;
    nice_address_init(&address);
    if (nice_address_set_from_string(&address, text))
        nice_agent_add_local_address(ice->agent, &address);
}

static void add_local_addresses(tw_ice *ice, bool with_loopback) {
    if (with_loopback)
        add_local_address(ice, "127.0.0.1");
    GList *addresses = nice_interfaces_get_local_ips(FALSE);
    // A link-local address means nothing without its interface, which SDP cannot name.
    for (GList *it = addresses; it; it = it->next)
        if (!g_str_has_prefix(it->data, "fe80:"))
            add_local_address(ice, it->data);
    g_list_free_full(addresses, g_free);
}

static void use_stun(tw_ice *ice, const tw_ice_server *server) {
    if (!g_hostname_is_ip_address(server->host))
        return;
    g_object_set(ice->agent, "stun-server", server->host, "stun-server-port", (guint)server->port,
                 NULL);
    ice->relay = *server;
}

/// libnice drops the answer to STUN if it has asked for a relay first, and then a player whom the
/// relay refuses would have no public address either. It asks for STUN in its first iterations.
static void ask_for_relay(tw_ice *ice) {
    const tw_ice_server *relay = &ice->relay;
    if (relay->username[0] && ice->state != TW_PEER_CLOSED)
        nice_agent_set_relay_info(ice->agent, ice->stream, COMPONENT, relay->host, relay->port,
                                  relay->username, relay->password, NICE_RELAY_TYPE_TURN_UDP);
    ice->relay.username[0] = '\0';
}

static bool gather(tw_ice *ice) {
    char *ufrag, *password;
    if (!nice_agent_get_local_credentials(ice->agent, ice->stream, &ufrag, &password))
        return false;
    g_strlcpy(ice->local->ufrag, ufrag, sizeof ice->local->ufrag);
    g_strlcpy(ice->local->password, password, sizeof ice->local->password);
    g_free(ufrag);
    g_free(password);
    return nice_agent_gather_candidates(ice->agent, ice->stream);
}

tw_ice *tw_ice_create(const tw_peer_desc *desc, tw_description *local) {
    tw_ice *ice = TW_NEW(tw_ice);
    ice->local = local;
    ice->context = g_main_context_new();
    // UPnP would change the settings of the player's router.
    ice->agent = g_object_new(NICE_TYPE_AGENT, "main-context", ice->context,  //
                              "compatibility", NICE_COMPATIBILITY_RFC5245,    //
                              "controlling-mode", (gboolean)desc->is_offerer, //
                              "ice-trickle", TRUE, "consent-freshness", TRUE, //
                              "stun-pacing-timer", (guint)PACING_MS,          //
                              "ice-tcp", FALSE, "upnp", FALSE, NULL);
    g_signal_connect(ice->agent, "new-candidate-full", G_CALLBACK(on_candidate), ice);
    g_signal_connect(ice->agent, "component-state-changed", G_CALLBACK(on_state), ice);
    add_local_addresses(ice, desc->offers_loopback);
    ice->stream = nice_agent_add_stream(ice->agent, 1);
    nice_agent_attach_recv(ice->agent, ice->stream, COMPONENT, ice->context, on_datagram, ice);
    use_stun(ice, &desc->server);
    if (!gather(ice))
        ice->state = TW_PEER_CLOSED;
    return ice;
}

static void on_closed(GObject *agent, GAsyncResult *result, void *is_closed) {
    (void)agent, (void)result;
    *(bool *)is_closed = true;
}

/// Gives the relay its ports back, which takes a round trip, and frees everything.
static void *close_slowly(void *user) {
    tw_ice *ice = user;
    bool is_closed = false;
    g_main_context_push_thread_default(ice->context);
    nice_agent_close_async(ice->agent, on_closed, &is_closed);
    while (!is_closed)
        g_main_context_iteration(ice->context, TRUE);
    g_object_unref(ice->agent);
    while (g_main_context_iteration(ice->context, FALSE))
        continue;
    g_main_context_pop_thread_default(ice->context);
    g_main_context_unref(ice->context);
    g_queue_clear_full(&ice->datagrams, (GDestroyNotify)g_bytes_unref);
    tw_free(ice);
    return NULL;
}

void tw_ice_destroy(tw_ice *ice) {
    g_signal_handlers_disconnect_by_data(ice->agent, ice);
    GThread *thread = g_thread_try_new("ice", close_slowly, ice, NULL);
    if (thread)
        g_thread_unref(thread);
    else
        close_slowly(ice);
}

static void add_remote_candidate(tw_ice *ice, const tw_description *remote, int index) {
    // A browser's mDNS name is not looked up. The browser is told this machine's own addresses, and
    // its checks show where it is.
    if (!g_hostname_is_ip_address(remote->candidates[index].address))
        return;
    char line[2 + TW_CANDIDATE_TEXT_SIZE] = "a=";
    tw_sdp_write_candidate(remote, index, line + 2);
    GSList list = {.data = nice_agent_parse_remote_candidate_sdp(ice->agent, ice->stream, line)};
    if (!list.data)
        return;
    nice_agent_set_remote_candidates(ice->agent, ice->stream, COMPONENT, &list);
    nice_candidate_free(list.data);
}

void tw_ice_set_remote(tw_ice *ice, const tw_description *remote) {
    if (ice->state == TW_PEER_CLOSED)
        return;
    if (!ice->has_remote)
        nice_agent_set_remote_credentials(ice->agent, ice->stream, remote->ufrag, remote->password);
    ice->has_remote = true;
    while (ice->remote_count < remote->candidate_count)
        add_remote_candidate(ice, remote, ice->remote_count++);
}

tw_peer_state tw_ice_update(tw_ice *ice, tw_datagram_sink sink) {
    for (int i = 0; i < MAX_ITERATIONS && g_main_context_iteration(ice->context, FALSE); i++)
        continue;
    ask_for_relay(ice);
    if (!ice->has_remote && ice->state == TW_PEER_OPEN)
        return TW_PEER_CONNECTING;
    for (GBytes *next; ice->state == TW_PEER_OPEN && (next = g_queue_pop_head(&ice->datagrams));) {
        sink.take(sink.user, g_bytes_get_data(next, NULL), g_bytes_get_size(next));
        g_bytes_unref(next);
    }
    return ice->state;
}

void tw_ice_send(tw_ice *ice, const uint8_t *bytes, size_t size) {
    if (ice->state == TW_PEER_OPEN)
        nice_agent_send(ice->agent, ice->stream, COMPONENT, (guint)size, (const gchar *)bytes);
}
