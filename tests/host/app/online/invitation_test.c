// Finding an invitation in what people paste.
#include "host/app/online/online.h"
#include "support/test.h"

#define CODE "direct-127.0.0.1-4000-c1df4199"

static void what_surrounds_an_invitation_is_left_out(void **state) {
    static const char *const texts[] = {
        CODE,
        "  " CODE "\r\n",
        "\xef\xbb\xbf" CODE "\n",
        "\"" CODE "\".",
        "\xe2\x80\x9c" CODE "\xe2\x80\x9d",
        "\xc2\xa0" CODE "\xe2\x80\x8b",
        "`" CODE "`",
        "**" CODE "**",
        CODE "?",
        "Join me in room-7: " CODE " (until nine)",
        "https://games.example/play/#join=" CODE,
        "<https://games.example/#join=" CODE ">",
        "Come and play: https://games.example/#join=" CODE " (until nine)",
        "[our game](https://games.example/#join=" CODE ")",
    };
    for (int i = 0; i < TW_COUNT(texts); i++) {
        const tw_match_request request = tw_request_from_text(TW_ASK_TO_JOIN, texts[i]);
        assert_string_equal(request.invitation, CODE);
        assert_int_equal(request.action, TW_ASK_TO_JOIN);
    }
}

static void a_link_to_watch_or_a_wish_to_do_so_makes_a_spectator(void **state) {
    const tw_match_request linked = tw_request_from_text(TW_ASK_TO_JOIN, "page#watch=" CODE);
    assert_int_equal(linked.action, TW_ASK_TO_WATCH);
    assert_string_equal(linked.invitation, CODE);
    assert_int_equal(tw_request_from_text(TW_ASK_TO_WATCH, "page#join=" CODE).action,
                     TW_ASK_TO_WATCH);
}

static void text_that_is_empty_or_endless_does_no_harm(void **state) {
    assert_string_equal(tw_request_from_text(TW_ASK_TO_JOIN, " \"\"\n").invitation, "");
    assert_string_equal(tw_request_from_text(TW_ASK_TO_JOIN, "#join=").invitation, "");
    char endless[4 * TW_INVITATION_SIZE] = {0};
    memset(endless, 'a', sizeof endless - 1);
    const tw_match_request request = tw_request_from_text(TW_ASK_TO_JOIN, endless);
    assert_int_equal(strlen(request.invitation), TW_INVITATION_SIZE - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_surrounds_an_invitation_is_left_out),
        cmocka_unit_test(a_link_to_watch_or_a_wish_to_do_so_makes_a_spectator),
        cmocka_unit_test(text_that_is_empty_or_endless_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
