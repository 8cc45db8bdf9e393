// A guest joins through a relay on loopback, which records each datagram and passes on only what a
// test tells it to. To show that something had no effect, a test sends a true packet after it, and
// waits for that.
#include "host/transport/direct/desktop/udp.h"
#include "host/transport/direct/handshake.h"
#include "machine.h"

typedef struct datagram {
    uint8_t bytes[2000];
    size_t size;
} datagram;

/// One of the relay's sockets, and the machine that it faces.
typedef struct relay_side {
    tw_udp *udp;
    tw_udp_address machine;
} relay_side;

static machine host, guest;
static tw_direct_invitation invitation; ///< To the relay.
static relay_side host_side, guest_side, stranger;

static relay_side open_side(tw_udp_address faced) {
    relay_side side = {tw_udp_open(&(tw_direct_place){"127.0.0.1", 0}, NULL), faced};
    assert_non_null(side.udp);
    return side;
}

static void give(relay_side *side, datagram given) {
    tw_udp_send(side->udp, side->machine, given.bytes, given.size);
}

static bool try_take(relay_side *side, datagram *taken) {
    tw_udp_address from;
    while (tw_udp_receive(side->udp, &from, taken->bytes, sizeof taken->bytes, &taken->size)) {
        if (taken->size > 0) {
            side->machine = from;
            return true;
        }
    }
    return false;
}

static datagram take(relay_side *side) {
    datagram taken;
    AWAIT(try_take(side, &taken), poll_both(&host, &guest));
    return taken;
}

static void assert_unanswered(relay_side *side) {
    datagram answer;
    assert_false(try_take(side, &answer));
}

static datagram pass_up(void) {
    datagram passed = take(&guest_side);
    give(&host_side, passed);
    return passed;
}

static datagram pass_down(void) {
    datagram passed = take(&host_side);
    give(&guest_side, passed);
    return passed;
}

static datagram talk_up(const char *text) {
    say(&guest, guest.link, text);
    datagram passed = pass_up();
    AWAIT(has_heard(&host, text), poll_all(&host));
    return passed;
}

static datagram talk_down(const char *text) {
    say(&host, host.link, text);
    datagram passed = pass_down();
    AWAIT(has_heard(&guest, text), poll_all(&guest));
    return passed;
}

// Returns when the host has read all that was sent to it, using a second guest's link.
static void let_host_read(void) {
    machine other = add_guest(&host);
    host.transport->drop(host.transport->user, host.link);
    host.connected_count--;
    stop(&other);
}

static void join_through_relay(void) {
    char text[TW_INVITATION_SIZE];
    tw_direct_write_invitation(&invitation, text);
    join(&guest, text);
}

/// The four datagrams that make a link: up, down, up and down.
typedef struct recording {
    datagram hello, welcome, confirmation, answer;
} recording;

static recording make_link(void) {
    recording made;
    made.hello = pass_up();
    made.welcome = pass_down();
    made.confirmation = pass_up();
    made.answer = pass_down();
    return made;
}

static int set_up(void **state) {
    host = start_host("127.0.0.1:0");
    assert_true(tw_direct_read_invitation(host.invitation, &invitation, NULL));
    tw_udp_lookup *lookup = tw_udp_look_up(&invitation.place);
    tw_udp_address address;
    assert_int_equal(tw_udp_lookup_result(lookup, &address), TW_UDP_FOUND);
    tw_udp_lookup_release(lookup);
    host_side = open_side(address);
    stranger = open_side(address);
    guest_side = open_side((tw_udp_address){0});
    invitation.place = tw_udp_place(guest_side.udp);
    guest = (machine){.transport = tw_direct_create(NULL)};
    join_through_relay();
    return 0;
}

static int tear_down(void **state) {
    stop(&guest), stop(&host);
    tw_udp_close(host_side.udp), tw_udp_close(guest_side.udp), tw_udp_close(stranger.udp);
    return 0;
}

// ---- Delay and loss -----------------------------------------------------------------------------

static void a_guest_can_send_after_one_round_trip(void **state) {
    datagram hello = pass_up(), welcome = pass_down();
    assert_true(welcome.size <= hello.size);
    AWAIT(guest.connected_count == 1, poll_all(&guest));
    assert_int_equal(host.connected_count, 0);
    take(&guest_side); // Its keep-alive is lost, so its first packet makes the link.
    datagram first = talk_up("first");
    assert_int_equal(host.connected_count, 1);
    assert_int_equal(20 + 8 + first.size, strlen("first") + (size_t)host.transport->header_size);
    assert_int_equal(host.transport->header_size, 48);
}

static void a_link_that_is_dropped_at_once_gives_no_packet(void **state) {
    pass_up(), pass_down(), take(&guest_side);
    say(&guest, guest.link, "first");
    pass_up();
    AWAIT(host.connected_count == 1, poll_once(&host));
    host.transport->drop(host.transport->user, host.link);
    assert_false(poll_once(&host));
}

static void each_step_of_joining_is_tried_again_after_40_ms(void **state) {
    take(&guest_side);
    now_ns += 40 * MILLISECOND;
    pass_up(), take(&host_side);
    now_ns += 40 * MILLISECOND;
    pass_up(), pass_down(), take(&guest_side);
    now_ns += 40 * MILLISECOND;
    pass_up();
    AWAIT(host.connected_count == 1, poll_all(&host));
}

static void a_guest_keeps_trying_but_more_slowly(void **state) {
    for (int i = 0; i < 50; i++, now_ns += 40 * MILLISECOND)
        take(&guest_side);
    take(&guest_side);
    now_ns += 249 * MILLISECOND;
    poll_all(&guest);
    assert_unanswered(&guest_side);
    now_ns += 60000 * MILLISECOND;
    make_link();
    talk_up("at last");
}

static void hellos_that_cross_the_welcome_make_one_link(void **state) {
    datagram first = take(&guest_side);
    now_ns += 40 * MILLISECOND;
    datagram second = take(&guest_side);
    now_ns += 40 * MILLISECOND;
    datagram third = take(&guest_side);
    give(&host_side, first), give(&host_side, second);
    pass_down(), pass_down(), pass_up(), pass_down();
    give(&host_side, third);
    talk_up("up"), talk_down("down");
    assert_int_equal(host.connected_count + guest.connected_count, 2);
}

static void an_idle_link_is_kept_alive(void **state) {
    make_link();
    talk_down("begin");
    for (int second = 0; second < 60; second++) {
        now_ns += 1000 * MILLISECOND;
        pass_up(), pass_down();
    }
    talk_up("up"), talk_down("down");
    assert_int_equal(host.disconnected_count + guest.disconnected_count, 0);
    assert_int_equal(host.packet_count, 1);
}

// ---- Strangers ----------------------------------------------------------------------------------

static void the_wire_shows_neither_packets_nor_the_secret(void **state) {
    recording link = make_link();
    const char *text = "the same plain text";
    datagram all[] = {link.hello, link.welcome, link.confirmation, talk_up(text), talk_down(text)};
    for (int i = 0; i < TW_COUNT(all); i++) {
        for (size_t at = 0; at + 8 <= all[i].size; at++) {
            assert_true(memcmp(all[i].bytes + at, text, 8) != 0);
            assert_true(memcmp(all[i].bytes + at, invitation.secret, 8) != 0);
        }
    }
    assert_memory_not_equal(all[3].bytes + 4, all[4].bytes + 4, strlen(text));
}

static datagram make_hello(const uint8_t *secret) {
    tw_handshake_guest made;
    tw_handshake_start_guest(&made, secret);
    datagram hello = {.size = TW_HANDSHAKE_SIZE};
    tw_handshake_write_hello(&made, hello.bytes);
    return hello;
}

static void noise_and_wrong_secrets_get_no_answer_and_take_no_slot(void **state) {
    make_link();
    uint8_t seed[randombytes_SEEDBYTES] = {0};
    for (size_t size = 0; size < 1300; size += size < 200 ? 1 : 7) {
        datagram noise = {.size = size};
        seed[0]++;
        randombytes_buf_deterministic(noise.bytes, size, seed);
        give(&stranger, noise), give(&host_side, noise), give(&guest_side, noise);
        give(&stranger, make_hello(seed));
        poll_both(&host, &guest);
    }
    talk_up("up"), talk_down("down");
    let_host_read();
    assert_unanswered(&stranger), assert_unanswered(&host_side), assert_unanswered(&guest_side);
    assert_int_equal(host.connected_count + host.packet_count + host.disconnected_count, 2);
    assert_int_equal(guest.connected_count + guest.packet_count + guest.disconnected_count, 2);
}

static void empty_datagrams_do_not_hold_up_what_is_behind_them(void **state) {
    make_link();
    say(&guest, guest.link, "behind");
    datagram behind = take(&guest_side);
    for (int i = 0; i < 100; i++)
        give(&host_side, (datagram){0});
    give(&host_side, behind);
    int round_count = 0;
    AWAIT(has_heard(&host, "behind"), (poll_all(&host), round_count++));
    assert_true(round_count < 100);
}

// Gives it with each bit changed, cut to each length, and with a byte more.
static void give_damaged(relay_side *side, datagram whole) {
    for (size_t i = 0; i < whole.size; i++) {
        datagram damaged = whole;
        for (int bit = 0; bit < 8; bit++) {
            damaged.bytes[i] = (uint8_t)(whole.bytes[i] ^ 1 << bit);
            give(side, damaged);
        }
        damaged = whole;
        damaged.size = i;
        give(side, damaged);
        poll_both(&host, &guest);
    }
    whole.bytes[whole.size++] = 0;
    give(side, whole);
    poll_both(&host, &guest);
}

static void no_damaged_datagram_counts_or_spoils_the_true_one(void **state) {
    datagram next = take(&guest_side);
    give_damaged(&host_side, next);
    assert_unanswered(&host_side);
    give(&host_side, next);

    next = take(&host_side);
    give_damaged(&guest_side, next);
    assert_int_equal(guest.connected_count, 0);
    give(&guest_side, next);

    next = take(&guest_side);
    give_damaged(&host_side, next);
    assert_int_equal(host.connected_count, 0);
    give(&host_side, next);

    pass_down();
    say(&host, host.link, "down");
    next = take(&host_side);
    give_damaged(&guest_side, next);
    assert_int_equal(guest.packet_count + guest.disconnected_count, 0);
    give(&guest_side, next);
    AWAIT(has_heard(&guest, "down"), poll_all(&guest));
}

static void a_recorded_link_has_no_effect_on_itself_or_the_next(void **state) {
    recording link = make_link();
    datagram up = talk_up("up"), down = talk_down("down");
    datagram all[8] = {link.hello, link.welcome, link.confirmation, link.answer, up, down};
    int count = 6;
    for (int round = 1; round <= 2; round++) {
        for (int i = 0; i < count; i++)
            give(&host_side, all[i]), give(&guest_side, all[i]), give(&stranger, all[i]);
        talk_up(round == 1 ? "one" : "two"), talk_down(round == 1 ? "one" : "two");
        assert_unanswered(&stranger), assert_unanswered(&host_side), assert_unanswered(&guest_side);
        assert_int_equal(host.connected_count, round);
        assert_int_equal(host.packet_count, 1 + round);
        assert_int_equal(guest.packet_count, 1 + round);
        assert_int_equal(host.disconnected_count + guest.disconnected_count, 0);
        if (round == 2)
            break;
        // Each side's goodbye is recorded, and neither arrives. The next link has the same
        // addresses as far as the host can see.
        host.transport->drop(host.transport->user, host.link);
        join_through_relay();
        for (int i = 0; i < 3; i++)
            all[6] = take(&host_side), all[7] = take(&guest_side);
        count = 8;
        make_link();
    }
}

static void replays_do_not_keep_a_silent_link_alive(void **state) {
    recording link = make_link();
    datagram up = talk_up("last");
    now_ns += 19999 * MILLISECOND;
    give(&host_side, up), give(&host_side, link.hello), give(&host_side, link.confirmation);
    let_host_read();
    assert_int_equal(host.disconnected_count, 0);
    now_ns += MILLISECOND;
    poll_all(&host);
    assert_int_equal(host.disconnected_count, 1);
}

static void a_copy_that_comes_first_from_elsewhere_does_not_take_the_link(void **state) {
    make_link();
    say(&guest, guest.link, "up");
    datagram up = take(&guest_side);
    give(&stranger, up), give(&host_side, up);
    AWAIT(has_heard(&host, "up"), poll_all(&host));
    talk_down("down");
    assert_unanswered(&stranger);
}

static void a_link_is_made_only_from_the_address_that_was_welcomed(void **state) {
    pass_up(), pass_down();
    datagram confirmation = take(&guest_side);
    give(&stranger, confirmation);
    let_host_read();
    assert_int_equal(host.connected_count, 0);
    give(&host_side, confirmation);
    AWAIT(host.connected_count == 1, poll_all(&host));
}

static void a_guest_is_sent_away_if_the_host_has_filled_since_its_welcome(void **state) {
    pass_up(), pass_down();
    machine others[TW_MAX_LINKS];
    for (int i = 0; i < TW_MAX_LINKS; i++)
        others[i] = add_guest(&host);
    pass_up(), pass_down();
    assert_int_equal(host.connected_count, TW_MAX_LINKS);
    AWAIT(guest.disconnected_count == 1, poll_all(&guest));
    for (int i = 0; i < TW_MAX_LINKS; i++)
        stop(&others[i]);
}

static void guests_who_never_finish_joining_make_way_after_a_second(void **state) {
    make_link();
    for (int i = 0; i < 100; i++) {
        give(&stranger, make_hello(invitation.secret));
        poll_all(&host);
    }
    talk_up("still linked");
    int welcome_count = 0;
    for (datagram welcome; try_take(&stranger, &welcome);)
        welcome_count++;
    assert_in_range(welcome_count, 1, 2 * TW_MAX_LINKS - 1);
    now_ns += 1000 * MILLISECOND;
    let_host_read();
    assert_int_equal(host.connected_count, 1);
    assert_int_equal(host.disconnected_count, 0);
}

#define RELAYED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RELAYED(a_guest_can_send_after_one_round_trip),
        RELAYED(a_link_that_is_dropped_at_once_gives_no_packet),
        RELAYED(each_step_of_joining_is_tried_again_after_40_ms),
        RELAYED(a_guest_keeps_trying_but_more_slowly),
        RELAYED(hellos_that_cross_the_welcome_make_one_link),
        RELAYED(an_idle_link_is_kept_alive),
        RELAYED(the_wire_shows_neither_packets_nor_the_secret),
        RELAYED(noise_and_wrong_secrets_get_no_answer_and_take_no_slot),
        RELAYED(empty_datagrams_do_not_hold_up_what_is_behind_them),
        RELAYED(no_damaged_datagram_counts_or_spoils_the_true_one),
        RELAYED(a_recorded_link_has_no_effect_on_itself_or_the_next),
        RELAYED(replays_do_not_keep_a_silent_link_alive),
        RELAYED(a_copy_that_comes_first_from_elsewhere_does_not_take_the_link),
        RELAYED(a_link_is_made_only_from_the_address_that_was_welcomed),
        RELAYED(a_guest_is_sent_away_if_the_host_has_filled_since_its_welcome),
        RELAYED(guests_who_never_finish_joining_make_way_after_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
