// The address to host on, and invitations.
#include "host/transport/direct/direct.h"
#include "host/transport/direct/invitation.h"
#include "support/test.h"
#include <stdio.h>

// The bytes 0 to 15, and the start of their BLAKE2b-256 as b2sum gives it.
#define CODE "000102030405060708090a0b0c0d0e0fc7cb"

static void an_invitation_is_one_word_that_reads_back(void **state) {
    tw_direct_invitation written = {.place = {"my-games.example.org", 7777}}, read;
    for (int i = 0; i < TW_DIRECT_SECRET_SIZE; i++)
        written.secret[i] = (uint8_t)i;
    char text[TW_INVITATION_SIZE];
    tw_direct_write_invitation(&written, text);
    assert_string_equal(text, "direct-my-games.example.org-7777-" CODE);
    assert_true(tw_direct_read_invitation(text, &read, NULL));
    assert_string_equal(read.place.host, "my-games.example.org");
    assert_int_equal(read.place.port, 7777);
    assert_memory_equal(read.secret, written.secret, TW_DIRECT_SECRET_SIZE);
}

static void a_damaged_invitation_is_refused_with_the_reason(void **state) {
    static const char *const rows[][2] = {
        {"", "not a direct invitation"},
        {"room-abc", "not a direct invitation"},
        {"direct-", "cut short"},
        {"direct-10.0.0.1-7777", "cut short"},
        {"direct-10.0.0.1-7777-" CODE "0", "mistyped"},
        {"direct-" CODE, "no port"},
        {"direct-7777-" CODE, "no port"},
        {"direct-10.0.0.1-0-" CODE, "no port"},
        {"direct-10.0.0.1--" CODE, "no port"},
        {"direct-10.0.0.1-65536-" CODE, "no port"},
        {"direct--7777-" CODE, "no IPv4 address"},
        {"direct-10.0.1-7777-" CODE, "no IPv4 address"},
        {"direct-10.0.0.256-7777-" CODE, "no IPv4 address"},
        {"direct-10.0.0.010-7777-" CODE, "no IPv4 address"},
        {"direct-a..b-7777-" CODE, "no IPv4 address"},
        {"direct-a b-7777-" CODE, "no IPv4 address"},
    };
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_direct_invitation invitation;
        tw_failure failure;
        assert_false(tw_direct_read_invitation(rows[i][0], &invitation, &failure));
        assert_contains(failure.text, rows[i][1]);
        assert_int_equal(tw_is_direct_invitation(rows[i][0]), i >= 2);
    }
    assert_false(tw_is_direct_invitation(NULL));
}

static void a_slip_in_any_digit_of_the_code_is_noticed(void **state) {
    for (size_t i = 1; i <= strlen(CODE); i++) {
        char text[] = "direct-10.0.0.1-7777-" CODE, *digit = text + strlen(text) - i;
        *digit = *digit == '7' ? '8' : '7';
        assert_false(tw_direct_read_invitation(text, &(tw_direct_invitation){0}, NULL));
    }
}

static void a_host_name_has_up_to_100_characters(void **state) {
    for (int length = 100; length <= 101; length++) {
        char text[TW_INVITATION_SIZE];
        (void)snprintf(text, sizeof text, "direct-a%0*d-1-" CODE, length - 1, 0);
        assert_int_equal(tw_direct_read_invitation(text, &(tw_direct_invitation){0}, NULL),
                         length == 100);
    }
}

static void any_part_of_an_address_may_be_left_out(void **state) {
    static const char *const rows[][2] = {
        {NULL, ":0=:0"},
        {"", ":0=:0"},
        {":7777", ":0=:7777"},
        {"10.0.0.1", ":0=10.0.0.1:0"},
        {"0.0.0.0:65535", ":0=:65535"},
        {"localhost:0", ":0=127.0.0.1:0"},
        {"example.org=:7777", "example.org:0=:7777"},
        {"203.0.113.7:9000=10.0.0.1:7777", "203.0.113.7:9000=10.0.0.1:7777"},
    };
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_direct_place local, advertised;
        assert_true(tw_direct_read_address(rows[i][0], &local, &advertised, NULL));
        char text[256];
        (void)snprintf(text, sizeof text, "%s:%d=%s:%d", advertised.host, advertised.port,
                       local.host, local.port);
        assert_string_equal(text, rows[i][1]);
    }
}

static void a_bad_address_is_refused_with_advice(void **state) {
    static const char *const rows[][2] = {
        {"7777", "a port alone as :7777"},
        {":65536", "from 0 to 65535"},
        {"10.0.0.1:", "from 0 to 65535"},
        {"[::1]:7777", "IPv6"},
        {"example.org:9000", "host on example.org=:9000"},
        {"example.org:9000=", "needs a port to lead to"},
        {"a=b=c", "not an IPv4 address"},
        {"$(x)=:1", "not an IPv4 address"},
    };
    for (int i = 0; i < TW_COUNT(rows); i++) {
        tw_direct_place local, advertised;
        tw_failure failure;
        assert_false(tw_direct_read_address(rows[i][0], &local, &advertised, &failure));
        assert_contains(failure.text, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invitation_is_one_word_that_reads_back),
        cmocka_unit_test(a_damaged_invitation_is_refused_with_the_reason),
        cmocka_unit_test(a_slip_in_any_digit_of_the_code_is_noticed),
        cmocka_unit_test(a_host_name_has_up_to_100_characters),
        cmocka_unit_test(any_part_of_an_address_may_be_left_out),
        cmocka_unit_test(a_bad_address_is_refused_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
