// The handshake and the channel, with no socket.
#include "host/transport/direct/handshake.h"
#include "support/test.h"

typedef struct meeting {
    uint8_t secret[TW_DIRECT_SECRET_SIZE];
    tw_handshake_host host;
    tw_handshake_guest guest;
    tw_hello hello;
    uint8_t hello_bytes[TW_HANDSHAKE_SIZE], welcome[TW_HANDSHAKE_SIZE];
    tw_channel at_host, at_guest;
} meeting;

typedef struct datagram {
    uint8_t bytes[TW_CHANNEL_MAX_DATAGRAM];
    size_t size;
} datagram;

static bool accepts(meeting *self, const uint8_t *welcome) {
    return tw_handshake_read_welcome(&self->guest, welcome, TW_HANDSHAKE_SIZE, &self->at_guest);
}

static void shake_hands(meeting *self) {
    tw_handshake_start_guest(&self->guest, self->secret);
    tw_handshake_write_hello(&self->guest, self->hello_bytes);
    assert_true(
        tw_handshake_read_hello(&self->host, self->hello_bytes, TW_HANDSHAKE_SIZE, &self->hello));
    assert_true(
        tw_handshake_write_welcome(&self->host, &self->hello, self->welcome, &self->at_host));
    assert_true(accepts(self, self->welcome));
}

static meeting meet(void) {
    assert_true(sodium_init() >= 0);
    meeting made;
    tw_handshake_start_host(&made.host, made.secret);
    shake_hands(&made);
    return made;
}

static datagram seal(tw_channel *channel) {
    datagram made;
    made.size = tw_channel_seal(channel, (const uint8_t *)"jump", 4, made.bytes);
    return made;
}

static bool opens(tw_channel *channel, datagram sealed) {
    tw_channel_packet packet;
    if (!tw_channel_open(channel, sealed.bytes, sealed.size, &packet))
        return false;
    assert_int_equal(packet.size, 4);
    assert_memory_equal(packet.bytes, "jump", 4);
    return true;
}

static void a_packet_opens_only_at_the_other_end_of_its_own_link(void **state) {
    meeting ann = meet(), bob = ann;
    shake_hands(&bob);
    datagram up = seal(&ann.at_guest), down = seal(&ann.at_host);
    tw_channel *others[] = {&ann.at_guest, &bob.at_guest, &bob.at_host};
    for (int i = 0; i < TW_COUNT(others); i++)
        assert_false(opens(others[i], up));
    assert_false(opens(&bob.at_guest, down));
    assert_true(opens(&ann.at_host, up));
    assert_true(opens(&ann.at_guest, down));
}

static void a_hello_for_another_match_is_not_read(void **state) {
    meeting ours = meet(), theirs = meet();
    assert_memory_not_equal(ours.secret, theirs.secret, sizeof ours.secret);
    assert_false(
        tw_handshake_read_hello(&ours.host, theirs.hello_bytes, TW_HANDSHAKE_SIZE, &ours.hello));
}

static void a_message_passes_only_as_itself_and_for_its_own_guest(void **state) {
    meeting ann = meet(), bob = ann;
    shake_hands(&bob);
    assert_false(accepts(&ann, bob.welcome));
    assert_false(accepts(&ann, ann.hello_bytes));
    assert_false(tw_handshake_read_hello(&ann.host, ann.welcome, TW_HANDSHAKE_SIZE, &ann.hello));
}

// A guest knows the invitation's key and the host's identity, but not the key that signs for it.
static void a_guest_cannot_pose_as_the_host(void **state) {
    meeting ann = meet();
    tw_handshake_host impostor = meet().host;
    memcpy(impostor.invitation_key, ann.host.invitation_key, sizeof impostor.invitation_key);
    uint8_t welcome[TW_HANDSHAKE_SIZE];
    tw_channel channel;
    assert_true(tw_handshake_write_welcome(&impostor, &ann.hello, welcome, &channel));
    assert_false(accepts(&ann, welcome));

    memcpy(impostor.identity, ann.host.identity, sizeof impostor.identity);
    assert_true(tw_handshake_write_welcome(&impostor, &ann.hello, welcome, &channel));
    assert_false(accepts(&ann, welcome));
}

static void all_that_a_host_keeps_cannot_make_a_links_keys_again(void **state) {
    meeting ann = meet();
    tw_channel again;
    assert_true(tw_handshake_write_welcome(&ann.host, &ann.hello, ann.welcome, &again));
    assert_false(opens(&again, seal(&ann.at_guest)));
}

static void a_weak_exchange_key_gets_no_welcome(void **state) {
    meeting ann = meet();
    assert_false(tw_handshake_write_welcome(&ann.host, &(tw_hello){0}, ann.welcome, &ann.at_host));
}

static void a_late_packet_opens_once_unless_it_is_too_late(void **state) {
    meeting ann = meet();
    datagram far_too_late = seal(&ann.at_guest);
    datagram too_late = seal(&ann.at_guest), late = seal(&ann.at_guest);
    for (int i = 1; i < TW_CHANNEL_WINDOW - 1; i++)
        seal(&ann.at_guest);
    datagram newest = seal(&ann.at_guest);
    assert_true(opens(&ann.at_host, newest));
    assert_false(opens(&ann.at_host, newest));
    assert_false(opens(&ann.at_host, too_late));
    assert_false(opens(&ann.at_host, far_too_late));
    assert_true(opens(&ann.at_host, late));
    assert_false(opens(&ann.at_host, late));
}

static void the_window_slides_over_overtaken_packets_and_long_gaps(void **state) {
    meeting ann = meet();
    datagram first = seal(&ann.at_guest);
    assert_true(opens(&ann.at_host, first));
    for (int i = 0; i < 3 * TW_CHANNEL_WINDOW; i++) {
        ann.at_guest.sent_count += i == 2000 ? 1000000 : 0;
        datagram earlier = seal(&ann.at_guest), later = seal(&ann.at_guest);
        assert_true(opens(&ann.at_host, later));
        assert_true(opens(&ann.at_host, earlier));
        assert_false(opens(&ann.at_host, earlier));
        assert_false(opens(&ann.at_host, first));
    }
}

static void a_channel_stops_before_a_nonce_would_repeat(void **state) {
    meeting ann = meet();
    ann.at_guest.sent_count = INT32_MAX;
    assert_true(opens(&ann.at_host, seal(&ann.at_guest)));
    datagram none = seal(&ann.at_guest);
    assert_int_equal(none.size, 0);
    assert_int_equal(tw_channel_seal_goodbye(&ann.at_guest, none.bytes), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_opens_only_at_the_other_end_of_its_own_link),
        cmocka_unit_test(a_hello_for_another_match_is_not_read),
        cmocka_unit_test(a_message_passes_only_as_itself_and_for_its_own_guest),
        cmocka_unit_test(a_guest_cannot_pose_as_the_host),
        cmocka_unit_test(all_that_a_host_keeps_cannot_make_a_links_keys_again),
        cmocka_unit_test(a_weak_exchange_key_gets_no_welcome),
        cmocka_unit_test(a_late_packet_opens_once_unless_it_is_too_late),
        cmocka_unit_test(the_window_slides_over_overtaken_packets_and_long_gaps),
        cmocka_unit_test(a_channel_stops_before_a_nonce_would_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
