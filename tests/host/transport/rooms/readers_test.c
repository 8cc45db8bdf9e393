// URLs, invitations, descriptions and signals: what is written is read back, and what is bad is
// not.
#include "host/transport/rooms/rooms.h"
#include "host/transport/rooms/signal.h"
#include "support/test.h"
#include <sodium.h>
#include <stdio.h>

#define FINGERPRINT                                                                         \
    "a=fingerprint:sha-256 00:01:02:03:04:05:06:07:08:09:0A:0B:0C:0D:0E:0F:10:11:12:13:14:" \
    "15:16:17:18:19:1a:1b:1c:1d:1e:FF\r\n"
#define UFRAG "a=ice-ufrag:x+/9\r\n"
#define PASSWORD "a=ice-pwd:0123456789012345678901\r\n"

static tw_room room_at(const char *url) {
    tw_room room = {.secret = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}};
    assert_true(tw_broker_address_read(url, &room.broker, NULL));
    return room;
}

static void a_url_gives_a_host_and_two_ports(void **state) {
    static const struct {
        const char *url;
        tw_broker_address address;
    } cases[] = {
        {"ws://a.example", {"a.example", 80, 1883, false}},
        {"wss://a.example/", {"a.example", 443, 8883, true}},
        {"ws://127.0.0.1:9001?mqtt=1", {"127.0.0.1", 9001, 1, false}},
        {"wss://[2001:db8::1]:65535/?mqtt=7", {"2001:db8::1", 65535, 7, true}},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_broker_address found = room_at(cases[i].url).broker;
        assert_string_equal(found.host, cases[i].address.host);
        assert_int_equal(found.web_port, cases[i].address.web_port);
        assert_int_equal(found.mqtt_port, cases[i].address.mqtt_port);
        assert_int_equal(found.has_tls, cases[i].address.has_tls);
    }
}

static void a_bad_url_is_refused_with_its_cause(void **state) {
    static const char *const cases[][2] = {
        {"https://a.example", "start with wss://"},
        {"ws://", "a host's name"},
        {"ws://me@a.example", "a host's name"},
        {"ws://[::1", "a host's name"},
        {"ws://a.example:0", "a port"},
        {"ws://a.example:0x50", "a port"},
        {"ws://a.example?mqtt=65536", "a port"},
        {"ws://a.example/path", "only ?mqtt=PORT"},
        {"ws://a.example:80 ", "only ?mqtt=PORT"},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_failure failure;
        assert_false(tw_broker_address_read(cases[i][0], &(tw_broker_address){0}, &failure));
        assert_contains(failure.text, cases[i][1]);
    }
}

static bool read_server(const char *text, tw_ice_server *server) {
    return tw_ice_server_read((const uint8_t *)text, strlen(text), server);
}

static void a_bad_message_leaves_the_ice_server_as_it_was(void **state) {
    tw_ice_server server;
    assert_true(read_server("192.0.2.1 3478", &server));
    assert_string_equal(server.username, "");
    assert_true(read_server("192.0.2.2 3479 17:room c2Vj+/=", &server));
    const char *bad[] = {
        "", "192.0.2.3", "192.0.2.3 1 a", "192.0.2.3 1 a b c", "a.example 1", "192.0.2.3 1 a b\n"};
    for (int i = 0; i < TW_COUNT(bad); i++)
        assert_false(read_server(bad[i], &server));
    assert_string_equal(server.host, "192.0.2.2");
    assert_int_equal(server.port, 3479);
    assert_string_equal(server.username, "17:room");
    assert_string_equal(server.password, "c2Vj+/=");
}

static void an_invitation_is_one_plain_word_that_holds_the_room(void **state) {
    char url[128] = "wss://", invitation[TW_INVITATION_SIZE];
    for (int length = 1; length < TW_HOST_NAME_SIZE; length++) {
        url[strlen(url)] = 'h';
        tw_room room = room_at(url), read;
        tw_room_write_invitation(&room, invitation);
        assert_true(tw_is_rooms_invitation(invitation));
        assert_int_equal(5 + strspn(invitation + 5, "abcdefghijklmnopqrstuvwxyz234567"),
                         strlen(invitation));
        // A phone's keyboard may capitalise.
        invitation[0] = 'R';
        assert_true(tw_room_read_invitation(invitation, &read, NULL));
        assert_string_equal(read.broker.host, url + 6);
        assert_true(read.broker.has_tls && read.broker.mqtt_port == 8883);
        assert_memory_equal(read.secret, room.secret, sizeof room.secret);
    }
}

static void an_invitation_that_is_cut_or_mistyped_is_refused(void **state) {
    tw_room room = room_at("wss://rooms.example.org");
    char invitation[TW_INVITATION_SIZE], changed[TW_INVITATION_SIZE];
    tw_room_write_invitation(&room, invitation);
    for (size_t at = strlen("room-"); invitation[at]; at++) {
        tw_failure failure;
        memcpy(changed, invitation, sizeof changed);
        changed[at] = changed[at] == 'a' ? 'b' : 'a';
        assert_false(tw_room_read_invitation(changed, &room, &failure));
        assert_contains(failure.text, "mistyped");
        changed[at] = '\0';
        assert_false(tw_room_read_invitation(changed, &room, NULL));
    }
    assert_false(tw_is_rooms_invitation("roo"));
}

static void an_invitation_cannot_put_a_path_into_a_browsers_url(void **state) {
    tw_room room = {.broker = {"a.example/x?", 1, 1, false}};
    char invitation[TW_INVITATION_SIZE];
    tw_room_write_invitation(&room, invitation);
    tw_failure failure;
    assert_false(tw_room_read_invitation(invitation, &room, &failure));
    assert_contains(failure.text, "no valid broker");
}

static bool read_sdp(const char *text, tw_description *description) {
    return tw_sdp_read(text, strlen(text), description);
}

static void a_description_keeps_only_usable_candidates(void **state) {
    tw_description read;
    assert_true(read_sdp("v=0\r\n" UFRAG PASSWORD FINGERPRINT
                         "a=candidate:1 1 udp 21 1f4712db-ea17.local 5 typ host generation 0\r\n"
                         "a=candidate:2 1 tcp 20 192.0.2.1 9 typ host tcptype active\r\n"
                         "a=candidate:3 2 udp 19 192.0.2.1 6 typ host\r\n"
                         "a=candidate:4 1 udp 18 tracker.example 7 typ host\r\n"
                         "a=candidate:5 1 UDP 17 2001:db8::1 8 typ relay raddr :: rport 0\n"
                         "a=candidate:6 1 UDP 16 2001:db8::1 8 typ srflx",
                         &read));
    assert_string_equal(read.ufrag, "x+/9");
    assert_int_equal(read.fingerprint[26], 0x1a);
    assert_int_equal(read.fingerprint[31], 0xff);
    assert_int_equal(read.candidate_count, 2);
    char text[TW_CANDIDATE_TEXT_SIZE];
    tw_sdp_write_candidate(&read, 0, text);
    assert_string_equal(text, "candidate:1 1 UDP 21 1f4712db-ea17.local 5 typ host");
    tw_sdp_write_candidate(&read, 1, text);
    assert_string_equal(text, "candidate:2 1 UDP 17 2001:db8::1 8 typ relay raddr 0.0.0.0 rport 0");
}

static void a_description_needs_credentials_and_a_fingerprint(void **state) {
    const char *bad[] = {PASSWORD FINGERPRINT,
                         UFRAG FINGERPRINT,
                         UFRAG PASSWORD,
                         UFRAG "a=ice-pwd:short\r\n" FINGERPRINT,
                         "a=ice-ufrag:abcd\ra=x\r\n" PASSWORD FINGERPRINT,
                         UFRAG PASSWORD "a=fingerprint:sha-256 00:01\r\n"};
    for (int i = 0; i < TW_COUNT(bad); i++)
        assert_false(read_sdp(bad[i], &(tw_description){0}));
}

static void add_candidates(tw_description *description, const char *type, int first_port) {
    for (int port = first_port; port < first_port + 30; port++) {
        char text[200];
        int size = snprintf(text, sizeof text, "candidate:1 1 udp 2147483647 %057d.local %d typ %s",
                            0, port, type);
        tw_sdp_add_candidate(description, text, (size_t)size);
    }
}

static void many_local_addresses_leave_room_for_the_relay(void **state) {
    tw_description description = {0};
    add_candidates(&description, "host", 1);
    add_candidates(&description, "relay", 100);
    assert_int_equal(description.candidate_count, TW_MAX_CANDIDATES);
    assert_int_equal(description.candidates[TW_MAX_CANDIDATES - 1].type, TW_CANDIDATE_RELAYED);
}

static void the_largest_signal_opens_only_whole_and_with_its_key(void **state) {
    tw_signal sent = {TW_SIGNAL_OFFER, 1, UINT64_MAX, 3, 4, 5, {.fingerprint = {6}}}, read;
    memset(sent.description.ufrag, 'u', sizeof sent.description.ufrag - 1);
    memset(sent.description.password, 'p', sizeof sent.description.password - 1);
    add_candidates(&sent.description, "relay", 60000);
    tw_room room = room_at("ws://a");
    tw_room_keys keys = tw_room_derive_keys(&room);
    uint8_t bytes[TW_MAX_BROKER_MESSAGE_SIZE];
    size_t size = tw_signal_seal(&sent, &keys, bytes);

    assert_true(tw_signal_open(bytes, size, &keys, &read));
    assert_true(read.kind == TW_SIGNAL_OFFER && read.from == 1 && read.to == UINT64_MAX);
    assert_true(read.term == 3 && read.sent_ms == 4 && read.quoted_ms == 5);
    assert_memory_equal(&read.description, &sent.description, sizeof sent.description);
    for (size_t at = 0; at < size; at += 7) {
        assert_false(tw_signal_open(bytes, at, &keys, &read));
        bytes[at] ^= 1;
        assert_false(tw_signal_open(bytes, size, &keys, &read));
        bytes[at] ^= 1;
    }
    room.secret[15] ^= 1;
    keys = tw_room_derive_keys(&room);
    assert_false(tw_signal_open(bytes, size, &keys, &read));
}

/// The values are those of Python's `hashlib.blake2b`.
static void a_rooms_name_and_key_are_different_hashes_of_its_secret(void **state) {
    tw_room room = room_at("ws://a");
    tw_room_keys keys = tw_room_derive_keys(&room);
    assert_string_equal(keys.name, "9d6b0a777f3eceacc1e920a28c2f0dc7");
    assert_memory_equal(keys.key, "\x6f\x50\x3e\xe9", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_gives_a_host_and_two_ports),
        cmocka_unit_test(a_bad_url_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_message_leaves_the_ice_server_as_it_was),
        cmocka_unit_test(an_invitation_is_one_plain_word_that_holds_the_room),
        cmocka_unit_test(an_invitation_that_is_cut_or_mistyped_is_refused),
        cmocka_unit_test(an_invitation_cannot_put_a_path_into_a_browsers_url),
        cmocka_unit_test(a_description_keeps_only_usable_candidates),
        cmocka_unit_test(a_description_needs_credentials_and_a_fingerprint),
        cmocka_unit_test(many_local_addresses_leave_room_for_the_relay),
        cmocka_unit_test(the_largest_signal_opens_only_whole_and_with_its_key),
        cmocka_unit_test(a_rooms_name_and_key_are_different_hashes_of_its_secret),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
