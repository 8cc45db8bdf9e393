// Hosts and guests on loopback, with nobody in between.
#include "host/transport/direct/invitation.h"
#include "machine.h"

static void packets_of_every_size_go_both_ways(void **state) {
    machine host = start_host("127.0.0.1:0"), guest = add_guest(&host);
    assert_null(host.transport->take_over);
    uint8_t bytes[TW_MAX_PACKET_SIZE];
    for (int size = 1; size <= TW_MAX_PACKET_SIZE; size++) {
        memset(bytes, size, (size_t)size);
        bool is_up = size % 2 == 0;
        machine *from = is_up ? &guest : &host, *to = is_up ? &host : &guest;
        from->transport->send(from->transport->user, from->link, bytes, (size_t)size);
        AWAIT(to->packet_size == (size_t)size, poll_all(to));
        assert_memory_equal(to->packet, bytes, (size_t)size);
    }
    assert_int_equal(host.packet_count + guest.packet_count, TW_MAX_PACKET_SIZE);
    stop(&guest), stop(&host);
}

static void each_guest_has_a_link_of_its_own_until_the_host_is_full(void **state) {
    machine host = start_host("127.0.0.1:0"), guests[TW_MAX_LINKS];
    tw_link links[TW_MAX_LINKS];
    for (int i = 0; i < TW_MAX_LINKS; i++) {
        guests[i] = add_guest(&host);
        links[i] = host.link;
    }
    machine late = start_guest(host.invitation);
    poll_all(&late);
    for (int i = 0; i < TW_MAX_LINKS; i++) {
        const char name[] = {(char)('A' + i), 0};
        say(&guests[i], guests[i].link, name);
        AWAIT(has_heard(&host, name), poll_all(&host));
        assert_int_equal(host.packet_link.id, links[i].id);
        say(&host, links[i], name);
        AWAIT(has_heard(&guests[i], name), poll_all(&guests[i]));
        assert_int_equal(guests[i].packet_count, 1);
    }
    poll_all(&late);
    assert_int_equal(late.connected_count, 0);

    stop(&guests[0]);
    AWAIT(host.disconnected_count == 1, poll_all(&host));
    now_ns += 40 * MILLISECOND;
    AWAIT(host.connected_count == TW_MAX_LINKS + 1, poll_both(&late, &host));
    for (int i = 1; i < TW_MAX_LINKS; i++)
        stop(&guests[i]);
    stop(&late), stop(&host);
}

static void a_dropped_guest_gets_what_was_sent_before_and_then_is_told(void **state) {
    machine host = start_host("127.0.0.1:0"), guest = add_guest(&host);
    tw_link dropped = host.link;
    say(&guest, guest.link, "too late");
    say(&host, dropped, "the reason");
    host.transport->drop(host.transport->user, dropped);
    host.transport->drop(host.transport->user, dropped);
    say(&host, dropped, "to nobody");
    say(&host, (tw_link){0}, "to nobody");
    AWAIT(guest.disconnected_count > 0, poll_both(&host, &guest));
    assert_int_equal(guest.lost_link.id, guest.link.id);
    assert_string_equal(guest.packet, "the reason");

    join(&guest, host.invitation);
    AWAIT(host.connected_count == 2, poll_both(&guest, &host));
    assert_int_equal(guest.disconnected_count, 1);
    assert_int_equal(host.disconnected_count + host.packet_count, 0);
    stop(&guest), stop(&host);
}

static void joining_again_ends_the_old_link(void **state) {
    machine host = start_host("127.0.0.1:0"), guest = add_guest(&host);
    tw_link old = host.link;
    join(&guest, host.invitation);
    AWAIT(host.connected_count == 2 && host.disconnected_count == 1, poll_both(&guest, &host));
    assert_int_equal(host.lost_link.id, old.id);
    assert_int_equal(guest.disconnected_count, 0);
    stop(&guest), stop(&host);
}

static void closing_tells_the_guests_and_the_next_match_has_a_new_secret(void **state) {
    machine host = start_host("127.0.0.1:0"), guest = add_guest(&host);
    tw_direct_invitation first, second;
    assert_true(tw_direct_read_invitation(host.invitation, &first, NULL));
    host.transport->close(host.transport->user);
    assert_false(poll_once(&host));
    AWAIT(guest.disconnected_count == 1, poll_all(&guest));

    assert_true(host.transport->host(host.transport->user, NULL));
    poll_all(&host);
    assert_true(tw_direct_read_invitation(host.invitation, &second, NULL));
    assert_memory_not_equal(first.secret, second.secret, sizeof first.secret);
    stop(&guest);
    guest = add_guest(&host);
    stop(&guest), stop(&host);
}

static void a_link_lasts_through_20_seconds_of_silence_and_no_longer(void **state) {
    machine host = start_host("127.0.0.1:0"), guest = add_guest(&host);
    say(&host, host.link, "last");
    AWAIT(has_heard(&guest, "last"), poll_all(&guest));
    now_ns += 19999 * MILLISECOND;
    poll_all(&guest);
    assert_int_equal(guest.disconnected_count, 0);
    now_ns += MILLISECOND;
    poll_all(&guest);
    assert_int_equal(guest.disconnected_count, 1);
    stop(&guest), stop(&host);
}

static void a_guest_who_never_stops_sending_cannot_keep_the_host_polling(void **state) {
    machine host = start_host("127.0.0.1:0"), guest = add_guest(&host);
    do {
        say(&guest, guest.link, "more");
        assert_true(host.packet_count <= 1024);
    } while (poll_once(&host));
    say(&guest, guest.link, "last");
    AWAIT(has_heard(&host, "last"), poll_all(&host));
    stop(&guest), stop(&host);
}

static void a_port_that_is_taken_is_named(void **state) {
    machine host = start_host("127.0.0.1:0");
    tw_direct_invitation invitation;
    assert_true(tw_direct_read_invitation(host.invitation, &invitation, NULL));
    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%d", invitation.place.port);
    tw_transport *second = tw_direct_create(address);
    tw_failure failure;
    assert_false(second->host(second->user, &failure));
    assert_contains(failure.text, address);
    assert_contains(failure.text, "taken");
    assert_false(second->join(second->user, "direct-127.0.0.1", &failure));
    assert_contains(failure.text, "cut short");
    tw_direct_destroy(second);
    stop(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packets_of_every_size_go_both_ways),
        cmocka_unit_test(each_guest_has_a_link_of_its_own_until_the_host_is_full),
        cmocka_unit_test(a_dropped_guest_gets_what_was_sent_before_and_then_is_told),
        cmocka_unit_test(joining_again_ends_the_old_link),
        cmocka_unit_test(closing_tells_the_guests_and_the_next_match_has_a_new_secret),
        cmocka_unit_test(a_link_lasts_through_20_seconds_of_silence_and_no_longer),
        cmocka_unit_test(a_guest_who_never_stops_sending_cannot_keep_the_host_polling),
        cmocka_unit_test(a_port_that_is_taken_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
