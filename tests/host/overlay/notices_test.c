// What the overlay says of a match, as its status changes.
#include "host/overlay/notices.h"
#include "support/test.h"
#include <stdio.h>

#define SECOND 1000000000LL

static tw_notices notices;
static tw_match_status status;
static int64_t now_ns;

static int set_up(void **state) {
    notices = (tw_notices){0};
    status = (tw_match_status){0};
    return 0;
}

/// What is shown once earlier news has had its time, with a bar after each notice.
static const char *said(void) {
    static char text[1024];
    tw_notices_update(&notices, &status, now_ns += 60 * SECOND);
    int length = 0;
    for (int i = 0; i < notices.news_count; i++)
        length += snprintf(text + length, TW_NOTICE_SIZE + 1, "%s|", notices.news[i].text);
    (void)snprintf(text + length, TW_NOTICE_SIZE, "%s", notices.standing.text);
    return text;
}

static tw_machine_status *add(tw_machine_status machine) {
    status.machines[status.machine_count] = machine;
    return &status.machines[status.machine_count++];
}

static void a_host_hears_who_comes_and_goes(void **state) {
    assert_string_equal(said(), "");
    status = (tw_match_status){.phase = TW_MATCH_WAITING, .is_host = true};
    add((tw_machine_status){.players = 1, .is_host = true, .is_local = true});
    assert_string_equal(said(), "Waiting for players...");
    status.phase = TW_MATCH_PLAYING;
    tw_machine_status *guest = add((tw_machine_status){.players = 2 | 4 | 128});
    assert_string_equal(said(), "Players 2, 3 and 8 joined|");
    assert_string_equal(said(), "");
    guest->players = 2;
    assert_string_equal(said(), "Players 3 and 8 left|");
    guest->is_silent = true;
    assert_string_equal(said(), "Player 2 is reconnecting...");
    guest->is_silent = false;
    add((tw_machine_status){0});
    assert_string_equal(said(), "A spectator joined|");
    status.machine_count = 1;
    assert_string_equal(said(), "Player 2 left|A spectator left|");
}

static void a_guest_hears_of_its_own_part(void **state) {
    status.phase = TW_MATCH_CONNECTING;
    assert_string_equal(said(), "Connecting...");
    status.phase = TW_MATCH_PLAYING;
    add((tw_machine_status){.players = 1, .is_host = true});
    assert_string_equal(said(), "");
    tw_machine_status *own = add((tw_machine_status){.is_local = true, .waits_for_seat = true});
    assert_string_equal(said(), "Watching until a seat is free");
    *own = (tw_machine_status){.is_local = true, .players = 2};
    assert_string_equal(said(), "You are player 2|");
    status.phase = TW_MATCH_RECONNECTING;
    assert_string_equal(said(), "Reconnecting...");
    status = (tw_match_status){.phase = TW_MATCH_PLAYING, .is_host = true};
    add((tw_machine_status){.players = 2, .is_host = true, .is_local = true});
    assert_string_equal(said(), "Player 1 left|You are the host now|");
}

static void an_ending_is_told_each_time_and_nobody_is_said_to_leave(void **state) {
    for (int round = 0; round < 2; round++) {
        status.phase = TW_MATCH_PLAYING;
        add((tw_machine_status){.players = 1, .is_host = true});
        add((tw_machine_status){.is_local = true});
        assert_string_equal(said(), "You are watching|");
        status = (tw_match_status){.message = "the host\nhas left."};
        assert_string_equal(said(), "The host has left.|");
        assert_string_equal(said(), "");
    }
}

static void a_long_message_is_cut_between_characters(void **state) {
    for (size_t at = 1; at + 2 < sizeof status.message; at += 2)
        memcpy(status.message + at, "\xc3\xa9", 2);
    status.message[0] = '!';
    assert_contains(said(), "\xc3\xa9...|");
}

static void a_flood_of_news_keeps_the_latest(void **state) {
    for (int i = 0; i < 9; i++)
        tw_notices_add(&notices, (char[]){(char)('1' + i), 0}, false, now_ns);
    assert_int_equal(notices.news_count, 4);
    assert_string_equal(notices.news[0].text, "6");
    assert_string_equal(notices.news[3].text, "9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_host_hears_who_comes_and_goes, set_up),
        cmocka_unit_test_setup(a_guest_hears_of_its_own_part, set_up),
        cmocka_unit_test_setup(an_ending_is_told_each_time_and_nobody_is_said_to_leave, set_up),
        cmocka_unit_test_setup(a_long_message_is_cut_between_characters, set_up),
        cmocka_unit_test_setup(a_flood_of_news_keeps_the_latest, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
