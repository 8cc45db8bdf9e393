// A desktop's DTLS and data channel, over a simulated wire that delays and loses datagrams.
#include "host/transport/rooms/desktop/channel.h"
#include "host/transport/rooms/desktop/dtls.h"
#include "host/transport/rooms/rooms.h"

#include "base/hash.h"
#include "support/test.h"

enum {
    FRAME_NS = 16666667,
    WIRE_LENGTH = 1024,
    IP_AND_UDP_SIZE = 28
};

/// One end of a connection, and the datagrams on their way from it.
typedef struct end {
    tw_dtls *dtls;
    uint8_t fingerprint[TW_FINGERPRINT_SIZE];
    tw_channel *channel;
    tw_peer_state state;
    struct {
        uint8_t bytes[TW_MAX_DATAGRAM_SIZE];
        size_t size;
        int frame;
    } wire[WIRE_LENGTH];
    int sent_count, arrived_count, message_count;
    size_t wire_bytes;
} end;

static end ends[2];
static int frame, delay_frames, loss_percent;

static void put_on_wire(void *user, const uint8_t *bytes, size_t size) {
    end *self = user;
    assert_in_range(size, 1, TW_MAX_DATAGRAM_SIZE);
    assert_true(self->sent_count - self->arrived_count < WIRE_LENGTH);
    int at = self->sent_count++ % WIRE_LENGTH;
    memcpy(self->wire[at].bytes, bytes, size);
    self->wire[at].size = size;
    self->wire[at].frame = frame;
    self->wire_bytes += IP_AND_UDP_SIZE + size;
}

static void encrypt(void *user, const uint8_t *bytes, size_t size) {
    tw_dtls_send(((end *)user)->dtls, bytes, size);
}

static void take_decrypted(void *user, const uint8_t *bytes, size_t size) {
    end *self = user;
    if (self->channel)
        tw_channel_input(self->channel, bytes, size);
}

static void deliver(end *from, end *to) {
    for (; from->arrived_count < from->sent_count; from->arrived_count++) {
        int at = from->arrived_count % WIRE_LENGTH;
        if (from->wire[at].frame + delay_frames > frame)
            break;
        if ((int)(tw_mix64((uint64_t)from->arrived_count * 2 + (from == ends)) % 100) >=
            loss_percent)
            tw_dtls_receive(to->dtls, from->wire[at].bytes, from->wire[at].size,
                            (tw_datagram_sink){take_decrypted, to});
    }
}

static void run_frames(int count) {
    for (int last = frame + count; frame < last; frame++) {
        for (int i = 0; i < 2; i++) {
            end *self = &ends[i];
            deliver(&ends[!i], self);
            self->state = tw_dtls_update(self->dtls);
            if (!self->channel || self->state != TW_PEER_OPEN)
                continue;
            self->state = tw_channel_update(self->channel, (int64_t)frame * FRAME_NS);
            for (uint8_t bytes[TW_MAX_PACKET_SIZE]; tw_channel_receive(self->channel, bytes);)
                self->message_count++;
        }
    }
}

static int create_ends(void **state) {
    memset(ends, 0, sizeof ends);
    frame = delay_frames = loss_percent = 0;
    for (int i = 0; i < 2; i++)
        ends[i].dtls =
            tw_dtls_create(i, (tw_datagram_sink){put_on_wire, &ends[i]}, ends[i].fingerprint);
    return 0;
}

static int destroy_ends(void **state) {
    for (int i = 0; i < 2; i++) {
        if (ends[i].channel)
            tw_channel_destroy(ends[i].channel);
        tw_dtls_destroy(ends[i].dtls);
    }
    return 0;
}

static void shake_hands(void) {
    for (int i = 0; i < 2; i++)
        tw_dtls_expect(ends[i].dtls, ends[!i].fingerprint);
    run_frames(10);
}

static void connect_ends(void) {
    shake_hands();
    for (int i = 0; i < 2; i++)
        ends[i].channel = tw_channel_create((tw_datagram_sink){encrypt, &ends[i]});
    run_frames(10);
    assert_true(ends[0].state == TW_PEER_OPEN && ends[1].state == TW_PEER_OPEN);
}

/// The message must leave at once, in one datagram.
static void send_now(end *self, size_t size) {
    static const uint8_t bytes[TW_MAX_PACKET_SIZE];
    int count = self->sent_count;
    tw_channel_send(self->channel, bytes, size);
    assert_int_equal(self->sent_count, count + 1);
}

static void a_server_with_another_certificate_is_refused(void **state) {
    ends[0].fingerprint[31] ^= 1;
    shake_hands();
    assert_true(ends[0].state == TW_PEER_CLOSED && ends[1].state == TW_PEER_CLOSED);
}

static void a_client_with_another_certificate_is_refused(void **state) {
    ends[1].fingerprint[0] ^= 1;
    shake_hands();
    assert_true(ends[0].state == TW_PEER_CLOSED && ends[1].state == TW_PEER_CLOSED);
}

static void a_changed_or_repeated_datagram_is_only_lost(void **state) {
    connect_ends();
    send_now(&ends[0], 50);
    int last = ends[0].sent_count - 1;
    for (size_t at = 0; at < ends[0].wire[last].size; at++) {
        put_on_wire(&ends[0], ends[0].wire[last].bytes, ends[0].wire[last].size);
        ends[0].wire[ends[0].sent_count - 1].bytes[at] ^= 1;
    }
    put_on_wire(&ends[0], ends[0].wire[last].bytes, ends[0].wire[last].size);
    send_now(&ends[0], 50);
    run_frames(1);
    assert_int_equal(ends[1].message_count, 2);
    assert_int_equal(ends[1].state, TW_PEER_OPEN);
}

static void a_forged_record_of_any_kind_and_size_is_only_lost(void **state) {
    connect_ends();
    for (uint8_t type = 20; type <= 24; type++) {
        for (uint8_t epoch = 0; epoch <= 2; epoch++) {
            for (uint8_t size = 0; size <= 40; size++) {
                // Alone, and behind another. Each has a sequence number that is yet to be used.
                const uint8_t header[] = {type, 0xfe, 0xfd, 0, epoch, 0, 0, 0, 0, 9, 9, 0, size};
                uint8_t bytes[128] = {23, 0xfe, 0xfd, 0, 1, 0, 0, 0, 0, 9, 8, 0, 37};
                memcpy(bytes + 50, header, sizeof header);
                put_on_wire(&ends[0], bytes + 50, sizeof header + size);
                put_on_wire(&ends[0], bytes, 50 + sizeof header + size);
            }
            run_frames(1);
        }
    }
    send_now(&ends[0], 50);
    run_frames(1);
    assert_int_equal(ends[1].state, TW_PEER_OPEN);
    assert_int_equal(ends[1].message_count, 1);
}

static void a_message_that_is_too_large_is_skipped(void **state) {
    connect_ends();
    static const uint8_t bytes[TW_MAX_PACKET_SIZE + 20];
    int count = ends[0].sent_count;
    tw_channel_send(ends[0].channel, bytes, sizeof bytes);
    assert_int_equal(ends[0].sent_count, count + 1);
    send_now(&ends[0], TW_MAX_PACKET_SIZE);
    run_frames(1);
    assert_int_equal(ends[1].message_count, 1);
}

static void a_lossy_minute_holds_nothing_back_and_costs_what_the_transport_says(void **state) {
    connect_ends();
    delay_frames = 5;
    loss_percent = 5;
    ends[0].wire_bytes = 0;
    size_t payload = 0;
    for (int i = 0; i < 3600; i++) {
        size_t size = 48 + (size_t)i % 24;
        payload += size;
        send_now(&ends[0], size);
        send_now(&ends[1], 200);
        run_frames(1);
    }
    assert_in_range(ends[0].wire_bytes / 60, 0, 10000);
    tw_transport *rooms = tw_rooms_create(NULL);
    assert_near((double)(ends[0].wire_bytes - payload) / 3600, rooms->header_size, 3);
    tw_rooms_destroy(rooms);
    // Nothing is sent twice.
    assert_in_range(ends[1].message_count, 3600 * 93 / 100, 3600 * 97 / 100);
}

static void a_state_for_a_late_joiner_is_not_held_back_by_loss(void **state) {
    connect_ends();
    delay_frames = 5;
    loss_percent = 5;
    for (int i = 0; i < 300; i++) {
        for (int packet = 0; packet < 3; packet++)
            send_now(&ends[0], TW_MAX_PACKET_SIZE);
        send_now(&ends[1], 50);
        run_frames(1);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, create_ends, destroy_ends)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_server_with_another_certificate_is_refused),
        TEST(a_client_with_another_certificate_is_refused),
        TEST(a_changed_or_repeated_datagram_is_only_lost),
        TEST(a_forged_record_of_any_kind_and_size_is_only_lost),
        TEST(a_message_that_is_too_large_is_skipped),
        TEST(a_lossy_minute_holds_nothing_back_and_costs_what_the_transport_says),
        TEST(a_state_for_a_late_joiner_is_not_held_back_by_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
