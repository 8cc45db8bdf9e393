// The rooms' protocol, over mock back ends and on a clock that only the test moves.
#include "machine.h"
#include "mock_network.h"

#define URL "ws://broker.example"

static int64_t now_ns = -5000000000; // Any steady clock will do.

static void run_for(int ms) {
    for (; ms > 0; ms -= 10) {
        now_ns += 10000000;
        for (int i = 0; i < machine_count; i++)
            poll_machine(&machines[i], now_ns);
    }
}

static int clean(void **state) {
    remove_machines();
    mock_reset();
    return 0;
}

static machine *open_room(void) {
    machine *host = start_host(URL);
    run_for(50);
    assert_int_equal(host->counts[TW_TRANSPORT_HOSTING], 1);
    return host;
}

static machine *add_guest(const machine *host) {
    machine *guest = start_guest(host->invitation);
    run_for(100);
    assert_int_equal(link_count(guest), 1);
    return guest;
}

/// Publishes again all that was published before `end`.
static void replay(int end) {
    for (int i = 0; i < end; i++)
        mock_publish(&network.log[i]);
}

static void nothing_opens_before_host_or_join(void **state) {
    tw_transport *transport = add_machine(NULL)->transport;
    tw_failure failure;
    assert_false(transport->host(transport->user, &failure));
    assert_contains(failure.text, "a broker's URL");
    assert_false(transport->join(transport->user, "room-nonsense", NULL));
    add_machine(URL);
    run_for(1000);
    assert_int_equal(network.connection_count, 0);
}

static void each_room_has_an_invitation_of_its_own(void **state) {
    machine *first = open_room(), *second = open_room();
    assert_string_not_equal(first->invitation, second->invitation);
    add_guest(second);
    assert_int_equal(link_count(first), 0);
    assert_int_equal(link_count(second), 1);
}

static void a_full_match_joins_at_once_though_signals_are_lost(void **state) {
    machine *host = open_room();
    network.lose_every = 7;
    for (int i = 0; i < 23; i++)
        start_guest(host->invitation);
    run_for(4000);
    assert_int_equal(link_count(host), 23);
    assert_int_equal(network.peer_count, 2 * 23);
}

static void a_host_takes_no_more_links_than_its_limit(void **state) {
    machine *host = open_room();
    for (int i = 0; i <= TW_MAX_LINKS; i++)
        start_guest(host->invitation);
    run_for(3000);
    assert_int_equal(link_count(host), TW_MAX_LINKS);
    leave(&machines[1]);
    run_for(16000);
    assert_int_equal(link_count(host), TW_MAX_LINKS + 1);
}

static void a_dropped_link_ends_only_for_the_other_side(void **state) {
    machine *host = open_room(), *guest = add_guest(host);
    host->transport->drop(host->transport->user, host->link);
    say(host, host->link, "too late");
    run_for(3000);
    assert_int_equal(host->counts[TW_TRANSPORT_DISCONNECTED], 0);
    assert_int_equal(guest->counts[TW_TRANSPORT_DISCONNECTED], 1);
    assert_int_equal(link_count(guest), 1);

    join(guest, host->invitation);
    run_for(100);
    assert_int_equal(link_count(guest), 2);
    assert_int_equal(network.connection_count, 2);
}

static void a_guest_tries_again_until_there_is_a_path(void **state) {
    machine *host = open_room(), *guest = start_guest(host->invitation);
    network.has_no_path = true;
    run_for(40000);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST] + link_count(guest), 0);
    network.has_no_path = false;
    run_for(100);
    assert_int_equal(link_count(guest), 1);
    assert_int_equal(link_count(host), 1);
}

static void a_broker_that_never_works_is_a_failure(void **state) {
    network.is_down = true;
    machine *refused = start_host(URL);
    run_for(1000);
    assert_string_equal(refused->failure,
                        "cannot use the rooms broker at broker.example:80?mqtt=1883: it is down");
    assert_int_equal(refused->counts[TW_TRANSPORT_FAILED], 1);

    network.is_down = false;
    network.is_mute = true;
    machine *ignored = start_host(URL);
    run_for(6000);
    assert_contains(ignored->failure, "does not pass on");
    assert_int_equal(ignored->counts[TW_TRANSPORT_HOSTING], 0);
}

static void no_host_comes_each_second_while_the_broker_answers(void **state) {
    machine *host = open_room();
    leave(host);
    machine *guest = start_guest(host->invitation);
    run_for(900);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 0);
    run_for(300);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 1);
    run_for(4000);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 5);
    network.is_mute = true;
    run_for(20000);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 5);
    assert_int_equal(guest->counts[TW_TRANSPORT_FAILED], 0);
}

static void a_host_is_not_missed_while_it_finds_the_broker_again(void **state) {
    machine *host = open_room(), *guest = add_guest(host);
    network.is_down = true;
    run_for(10000);
    assert_int_equal(guest->counts[TW_TRANSPORT_DISCONNECTED], 0);
    join(guest, host->invitation);
    network.is_down = false;
    // The guest is back a second and a half before the host even tries.
    for (int count = network.log_count; network.log_count == count;)
        poll_machine(guest, now_ns += 10000000);
    for (int i = 0; i < 150; i++)
        poll_machine(guest, now_ns += 10000000);
    run_for(3000);
    assert_int_equal(link_count(guest), 2);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 0);
    assert_int_equal(host->counts[TW_TRANSPORT_HOSTING], 1);
}

static void a_stalled_guest_blames_neither_broker_nor_host(void **state) {
    machine *host = open_room(), *guest = start_guest(host->invitation);
    poll_machine(guest, now_ns);
    poll_machine(guest, now_ns);
    now_ns += 60000000000;
    poll_machine(guest, now_ns);
    run_for(100);
    assert_int_equal(link_count(guest), 1);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST] + guest->counts[TW_TRANSPORT_FAILED], 0);
}

static void a_stall_of_the_broker_is_not_blamed_on_the_host(void **state) {
    machine *host = open_room(), *guest = start_guest(host->invitation);
    network.has_no_path = true;
    run_for(500);
    network.is_stalled = true;
    run_for(3000);
    network.is_stalled = false;
    poll_machine(guest, now_ns);
    run_for(3000);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 0);
}

static void the_last_to_take_over_has_the_room(void **state) {
    machine *first = open_room(), *second = add_guest(first);
    join(second, first->invitation);
    take_over(second);
    run_for(3100);
    assert_string_equal(second->invitation, first->invitation);
    assert_in_range(first->counts[TW_TRANSPORT_REPLACED], 3, 4);
    assert_int_equal(second->counts[TW_TRANSPORT_REPLACED], 0);
    add_guest(first);
    assert_int_equal(link_count(second), 2);

    take_over(first);
    first->counts[TW_TRANSPORT_REPLACED] = 0;
    run_for(1100);
    assert_int_equal(first->counts[TW_TRANSPORT_REPLACED], 0);
    assert_true(second->counts[TW_TRANSPORT_REPLACED] > 0);
}

static void of_those_who_take_over_together_all_agree_on_one(void **state) {
    machine *host = open_room(), *rivals[5], *winner = NULL;
    for (int i = 0; i < TW_COUNT(rivals); i++)
        rivals[i] = add_guest(host);
    leave(host);
    for (int i = 0; i < TW_COUNT(rivals); i++)
        take_over(rivals[i]);
    run_for(2000);
    for (int i = 0; i < TW_COUNT(rivals); i++) {
        if (rivals[i]->counts[TW_TRANSPORT_REPLACED] == 0) {
            assert_null(winner);
            winner = rivals[i];
        }
    }
    add_guest(host);
    assert_true(winner && link_count(winner) == 2);
}

static void a_guest_turns_from_a_host_that_has_gone_to_one_that_answers(void **state) {
    machine *first = open_room(), *second = add_guest(first);
    take_over(second);
    network.has_no_path = true;
    machine *guest = start_guest(first->invitation);
    run_for(500);
    leave(second);
    network.has_no_path = false;
    run_for(1500);
    assert_int_equal(link_count(guest), 1);
}

static void replayed_offers_start_no_link(void **state) {
    machine *host = open_room();
    leave(add_guest(host));
    int end = network.log_count;
    for (int second = 0; second < 30; second++) {
        run_for(1000);
        replay(end);
    }
    assert_int_equal(network.peer_count, 2);
}

static void replayed_answers_neither_replace_a_host_nor_stand_for_one(void **state) {
    machine *first = open_room(), *second = add_guest(first);
    take_over(second);
    run_for(3000);
    leave(second);
    run_for(100);
    int count = first->counts[TW_TRANSPORT_REPLACED];
    replay(network.log_count);
    run_for(3000);
    assert_int_equal(first->counts[TW_TRANSPORT_REPLACED], count);

    leave(first);
    machine *guest = start_guest(first->invitation);
    run_for(500);
    replay(network.log_count);
    run_for(700);
    assert_int_equal(guest->counts[TW_TRANSPORT_NO_HOST], 1);
    assert_int_equal(network.peer_count, 2);
}

static void a_flood_from_the_broker_is_read_at_a_limited_rate(void **state) {
    open_room();
    mock_message junk = network.log[network.log_count - 1];
    junk.bytes[0] ^= 1;
    for (int i = 0; i < 10000; i++)
        mock_publish(&junk);
    run_for(1000);
    assert_in_range(network.read_count, 1000, 2100);
}

static void a_flood_from_a_peer_is_cut_to_a_limited_rate(void **state) {
    machine *host = open_room();
    add_guest(host);
    network.flood_size = 256;
    run_for(1000);
    assert_in_range(host->counts[TW_TRANSPORT_PACKET], 4000, 8000);
}

static void new_links_get_fresh_relay_credentials(void **state) {
    machine *host = open_room();
    add_guest(host);
    assert_string_equal(network.last_server.password, "first");
    network.ice_answer = "192.0.2.1 3478 user second";
    run_for(61000);
    add_guest(host);
    assert_string_equal(network.last_server.password, "second");
}

static void a_broker_with_no_relay_serves_too(void **state) {
    network.ice_answer = "";
    machine *host = start_host(URL);
    run_for(600);
    machine *guest = start_guest(host->invitation);
    run_for(600);
    assert_int_equal(link_count(guest), 1);
    assert_string_equal(network.last_server.host, "");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, clean, clean)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(nothing_opens_before_host_or_join),
        TEST(each_room_has_an_invitation_of_its_own),
        TEST(a_full_match_joins_at_once_though_signals_are_lost),
        TEST(a_host_takes_no_more_links_than_its_limit),
        TEST(a_dropped_link_ends_only_for_the_other_side),
        TEST(a_guest_tries_again_until_there_is_a_path),
        TEST(a_broker_that_never_works_is_a_failure),
        TEST(no_host_comes_each_second_while_the_broker_answers),
        TEST(a_host_is_not_missed_while_it_finds_the_broker_again),
        TEST(a_stalled_guest_blames_neither_broker_nor_host),
        TEST(a_stall_of_the_broker_is_not_blamed_on_the_host),
        TEST(the_last_to_take_over_has_the_room),
        TEST(of_those_who_take_over_together_all_agree_on_one),
        TEST(a_guest_turns_from_a_host_that_has_gone_to_one_that_answers),
        TEST(replayed_offers_start_no_link),
        TEST(replayed_answers_neither_replace_a_host_nor_stand_for_one),
        TEST(a_flood_from_the_broker_is_read_at_a_limited_rate),
        TEST(a_flood_from_a_peer_is_cut_to_a_limited_rate),
        TEST(new_links_get_fresh_relay_credentials),
        TEST(a_broker_with_no_relay_serves_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
