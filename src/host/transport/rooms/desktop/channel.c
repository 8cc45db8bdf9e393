// A data channel on usrsctp. That is one stack for the whole process, whose timers may run on any
// transport's thread. So one lock covers it, and its packets wait for their own channel's next
// call.
#define _DEFAULT_SOURCE // For the socket types in usrsctp.h.
#include "host/transport/rooms/desktop/channel.h"

#include "base/memory.h"
#include "host/transport/rooms/desktop/bundler.h"
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <usrsctp.h>

enum {
    BINARY_PROTOCOL = 53, ///< "WebRTC Binary".
    /// SCTP never shrinks its window below one packet, so with packets this large, loss holds back
    /// nothing that a match sends; a match limits its own rate. The bundler splits them.
    PRETENDED_MTU = 60000,
    BUFFER_SIZE = 512 * 1024,
    FIRST_TIMEOUT_MS = 300,
    MAX_TIMEOUT_MS = 1000,
    MAX_WAITING_PACKETS = 1024,
};

struct tw_channel {
    void *address; ///< usrsctp's name for the wire: a number that is never used again.
    struct socket *socket;
    tw_peer_state state;
    bool is_inside_message; ///< One that is too large, and is being skipped.
    int64_t now_ns;
    GQueue outgoing; ///< Of GBytes, under the lock.
    GQueue messages; ///< Of GBytes.
    tw_bundler bundler;
};

static struct {
    GMutex lock;
    GHashTable *channels; ///< By address. usrsctp may write to one that has gone.
    gsize last_address;
    gint64 timers_us;
} stack;

static int on_output(void *address, void *bytes, size_t size, uint8_t service, uint8_t is_whole) {
    (void)service, (void)is_whole;
    tw_channel *channel = g_hash_table_lookup(stack.channels, address);
    if (channel && channel->outgoing.length < MAX_WAITING_PACKETS)
        g_queue_push_tail(&channel->outgoing, g_bytes_new(bytes, size));
    return 0;
}

static void start_stack(void) {
    stack.channels = g_hash_table_new(NULL, NULL);
    stack.timers_us = g_get_monotonic_time();
    usrsctp_init_nothreads(0, on_output, NULL);
    usrsctp_enable_crc32c_offload(); // DTLS has checked what comes, and the bundler sums what goes.
    usrsctp_sysctl_set_sctp_ecn_enable(0);
    usrsctp_sysctl_set_sctp_asconf_enable(0);
    usrsctp_sysctl_set_sctp_auto_asconf(0);
    usrsctp_sysctl_set_sctp_auth_enable(0);
    usrsctp_sysctl_set_sctp_max_burst_default(0);
    usrsctp_sysctl_set_sctp_max_chunks_on_queue(4096);
    usrsctp_sysctl_set_sctp_sendspace(BUFFER_SIZE);
    usrsctp_sysctl_set_sctp_recvspace(BUFFER_SIZE);
    usrsctp_sysctl_set_sctp_rto_min_default(FIRST_TIMEOUT_MS);
    usrsctp_sysctl_set_sctp_rto_initial_default(FIRST_TIMEOUT_MS);
    usrsctp_sysctl_set_sctp_rto_max_default(MAX_TIMEOUT_MS);
    usrsctp_sysctl_set_sctp_init_rto_max_default(MAX_TIMEOUT_MS);
    // ICE finds out whether the path has broken.
    usrsctp_sysctl_set_sctp_assoc_rtx_max_default(UINT16_MAX - 1);
    usrsctp_sysctl_set_sctp_path_rtx_max_default(UINT16_MAX - 1);
}

#define SET_OPTION(socket, level, name, ...) \
    (usrsctp_setsockopt(socket, level, name, &(__VA_ARGS__), sizeof(__VA_ARGS__)) == 0)

static bool set_options(struct socket *socket) {
    return usrsctp_set_non_blocking(socket, 1) == 0 &&
           SET_OPTION(socket, SOL_SOCKET, SO_LINGER, (struct linger){.l_onoff = 1}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_NODELAY, (int){1}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_RECVRCVINFO, (int){1}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_FRAGMENT_INTERLEAVE, (int){0}) &&
           // The bundler does the delaying.
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_DELAYED_SACK,
                      (struct sctp_sack_info){.sack_freq = 1}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_INITMSG,
                      (struct sctp_initmsg){.sinit_num_ostreams = 1,
                                            .sinit_max_instreams = 1,
                                            .sinit_max_attempts = 30}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_EVENT,
                      (struct sctp_event){.se_type = SCTP_ASSOC_CHANGE, .se_on = 1}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS,
                      (struct sctp_paddrparams){.spp_pathmtu = PRETENDED_MTU,
                                                .spp_flags = SPP_PMTUD_DISABLE | SPP_HB_DISABLE});
}

static bool start_connecting(tw_channel *channel) {
    struct sockaddr_conn address = {.sconn_family = AF_CONN,
                                    .sconn_port = g_htons(TW_SCTP_PORT),
                                    .sconn_addr = channel->address};
    struct socket *socket = channel->socket =
        usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, NULL, NULL, 0, NULL);
    return socket && set_options(socket) &&
           usrsctp_bind(socket, (struct sockaddr *)&address, sizeof address) == 0 &&
           (usrsctp_connect(socket, (struct sockaddr *)&address, sizeof address) == 0 ||
            errno == EINPROGRESS);
}

tw_channel *tw_channel_create(tw_datagram_sink wire) {
    tw_channel *channel = TW_NEW(tw_channel);
    channel->bundler.wire = wire;
    g_mutex_lock(&stack.lock);
    if (!stack.channels)
        start_stack();
    channel->address = GSIZE_TO_POINTER(++stack.last_address); // NOLINT(*-no-int-to-ptr)
    g_hash_table_insert(stack.channels, channel->address, channel);
    usrsctp_register_address(channel->address);
    if (!start_connecting(channel)) {
        tw_log_once(TW_LOG_ERROR, "rooms", "usrsctp cannot start an association");
        channel->state = TW_PEER_CLOSED;
    }
    g_mutex_unlock(&stack.lock);
    return channel;
}

void tw_channel_destroy(tw_channel *channel) {
    g_mutex_lock(&stack.lock);
    g_hash_table_remove(stack.channels, channel->address);
    if (channel->socket)
        usrsctp_close(channel->socket);
    usrsctp_deregister_address(channel->address);
    g_mutex_unlock(&stack.lock);
    g_queue_clear_full(&channel->outgoing, (GDestroyNotify)g_bytes_unref);
    g_queue_clear_full(&channel->messages, (GDestroyNotify)g_bytes_unref);
    tw_free(channel);
}

static void unlock_and_send(tw_channel *channel) {
    GQueue packets = channel->outgoing;
    g_queue_init(&channel->outgoing);
    g_mutex_unlock(&stack.lock);
    for (GBytes *next; (next = g_queue_pop_head(&packets)); g_bytes_unref(next))
        tw_bundler_add(&channel->bundler, g_bytes_get_data(next, NULL), g_bytes_get_size(next),
                       channel->now_ns);
}

/// Takes a message or a notification, or a part of one. False if there is none.
static bool read_one(tw_channel *channel) {
    union {
        uint8_t bytes[TW_MAX_PACKET_SIZE];
        struct sctp_assoc_change change;
    } in;
    struct sctp_rcvinfo info = {0};
    socklen_t info_size = sizeof info;
    unsigned info_type = 0;
    int flags = 0;
    ssize_t size = usrsctp_recvv(channel->socket, in.bytes, sizeof in.bytes, NULL, NULL, &info,
                                 &info_size, &info_type, &flags);
    if (size <= 0) {
        if (size == 0 || errno != EWOULDBLOCK)
            channel->state = TW_PEER_CLOSED;
        return false;
    }
    bool is_whole = !channel->is_inside_message && (flags & MSG_EOR);
    channel->is_inside_message = !(flags & MSG_EOR);
    if (!is_whole)
        return true;
    if (flags & MSG_NOTIFICATION) {
        if (in.change.sac_type == SCTP_ASSOC_CHANGE)
            channel->state = in.change.sac_state == SCTP_COMM_UP ? TW_PEER_OPEN : TW_PEER_CLOSED;
    } else if (g_ntohl(info.rcv_ppid) == BINARY_PROTOCOL &&
               channel->messages.length < TW_PEER_QUEUE_LENGTH) {
        g_queue_push_tail(&channel->messages, g_bytes_new(in.bytes, (size_t)size));
    }
    return true;
}

void tw_channel_input(tw_channel *channel, const uint8_t *bytes, size_t size) {
    if (channel->state == TW_PEER_CLOSED)
        return;
    channel->bundler.unacknowledged_size += size;
    g_mutex_lock(&stack.lock);
    usrsctp_conninput(channel->address, bytes, size, 0);
    while (channel->state != TW_PEER_CLOSED && read_one(channel))
        continue;
    g_mutex_unlock(&stack.lock);
}

tw_peer_state tw_channel_update(tw_channel *channel, int64_t now_ns) {
    channel->now_ns = now_ns;
    g_mutex_lock(&stack.lock);
    gint64 elapsed_ms = (g_get_monotonic_time() - stack.timers_us) / 1000;
    stack.timers_us += elapsed_ms * 1000;
    if (elapsed_ms > 0)
        usrsctp_handle_timers((uint32_t)MIN(elapsed_ms, MAX_TIMEOUT_MS));
    unlock_and_send(channel);
    tw_bundler_flush(&channel->bundler, now_ns);
    return channel->state;
}

void tw_channel_send(tw_channel *channel, const uint8_t *bytes, size_t size) {
    if (channel->state != TW_PEER_OPEN)
        return;
    struct sctp_sendv_spa how = {
        .sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
        .sendv_sndinfo = {.snd_flags = SCTP_UNORDERED, .snd_ppid = g_htonl(BINARY_PROTOCOL)},
        .sendv_prinfo = {.pr_policy = SCTP_PR_SCTP_RTX, .pr_value = 0},
    };
    g_mutex_lock(&stack.lock);
    usrsctp_sendv(channel->socket, bytes, size, NULL, 0, &how, sizeof how, SCTP_SENDV_SPA, 0);
    unlock_and_send(channel);
}

size_t tw_channel_receive(tw_channel *channel, uint8_t bytes[TW_MAX_PACKET_SIZE]) {
    GBytes *message = g_queue_pop_head(&channel->messages);
    if (!message)
        return 0;
    size_t size = g_bytes_get_size(message);
    memcpy(bytes, g_bytes_get_data(message, NULL), size);
    g_bytes_unref(message);
    return size;
}
