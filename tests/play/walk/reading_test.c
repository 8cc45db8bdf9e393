// Walks as people really save and mistype them.
#include "play/walk/walk.h"
#include "support/quest.h"
#include "walks.h"
#include <stdlib.h>

static void assert_refused(const bad_walk *walks, int count) {
    for (int i = 0; i < count; i++)
        assert_false(ends_in(quest_desc(), TW_WALK_INVALID, walks[i]).has_run);
}

static void a_mistyped_name_is_refused_before_the_run_with_the_nearest(void **state) {
    static const bad_walk walks[] = {
        {"wait 1\n\nexpcet state Won", "a.walk:3: there is no command \"expcet\"; the nearest is "
                                       "\"expect\""},
        {"wait 1\r\r\n\nhold rihgt", "a.walk:4: there is no action"},
        {"wait 1\r\nhold rihgt",
         "a.walk:2: there is no action \"rihgt\"; the nearest is \"right\""},
        {"press Space", "For a key, put `key` before"},
        {"key Escpe", "there is no key \"Escpe\"; the nearest is \"Escape\""},
        {"key Left Shfit", "the nearest is \"Left Shift\""},
        {"key Pad Suoth", "the nearest is \"Pad South\""},
        {"start Titel", "there is no state \"Titel\"; the nearest is \"Title\""},
        {"until state won", "there is no state \"won\"; the nearest is \"Won\""},
        {"expect scene Shpo", "the nearest is \"Shop\""},
        {"expect stat Won", "there is no condition \"stat\"; the nearest is \"state\""},
        {"expect count Enemey == 0", "there is no component \"Enemey\"; the nearest is \"Enemy\""},
        {"expect player.Herro.level == 0", "\"Herro\"; the nearest is \"Hero\""},
        {"expect player.tw_transfrom.position.x > 0", "the nearest is \"tw_transform\""},
        {"expect Progres.score == 0", "\"Progres\"; the nearest is \"Progress\""},
        {"expect Progress.scor == 0", "no field \"scor\"; the nearest is \"score\""},
        {"set player.tw_transform.postion.x 0", "\"postion\"; the nearest is \"position\""},
        {"expect Hero.items[0].wieght == 0", "the nearest is \"weight\""},
        {"expect Hero.mood == ANGY", "the nearest is \"ANGRY\""},
        {"expect Hero.weapon == swrod", "there is no Weapon \"swrod\"; the nearest is \"sword\""},
        {"expect boss.Tactic == Awake", "the nearest is \"Tactics\""},
        {"expect boss.Tactics == Awak", "the nearest is \"Awake\""},
    };
    assert_refused(walks, TW_COUNT(walks));
}

static void a_malformed_statement_says_what_was_expected(void **state) {
    static const bad_walk walks[] = {
        {"", "a.walk: the walk has no statements"},
        {"# nothing\n\n", "no statements"},
        {"// note", "a comment starts with #"},
        {"version 2\nteleport", "a.walk:1: this walk is of version 2, and needs a newer Tickwork"},
        {"seed 1\nversion 1", "must be the first"},
        {"wait 1\nseed 2", "before the walk does anything"},
        {"start Title\nstart Won", "only once"},
        {"seed -1", "expected a whole number from 0"},
        {"seed 18446744073709551616", "expected a whole number from 0"},
        {"wait", "but the line ends"},
        {"wait -1", "expected a time"},
        {"wait 2h", "expected a time"},
        {"wait 1.5", "for seconds, write 1.5s"},
        {"wait 1,5s", "with no commas"},
        {"wait 1 000", "expected the end of the line"},
        {"wait 100000001", "at most 100000000 steps"},
        {"point 1,5 2", "with no commas"},
        {"point 2 nan", "expected a number for y"},
        {"point 1 1e39", "expected a number for y"},
        {"hold right at 2", "from 0 to 1"},
        {"player 8 press jump", "a player from 0 to 7"},
        {"player 1 wait 1", "not for one player"},
        {"click 'Play'", "double quotes"},
        {"click \"Play", "no closing quote"},
        {"click \"Caf\xe9\"", "the byte 0xe9 is not UTF-8"},
        {"type hello", "text in quotes"},
        {"type \"a\\n\" at last", "expected once"},
        {"drag 1 2 3 4 for 0", "expected `to`"},
        {"drag 1 2 to 3 4 for 0", "at least one step"},
        {"stick left 2 up", "expected a number for y"},
        {"version none", "expected a whole number"},
        {"key A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7", "at most 32"},
        {"expect text \"\"", "empty"},
        {"expect Hero.level", "expected a comparison"},
        {"expect Hero.level == 1.5", "a whole number"},
        {"expect Hero.mood > CALM", "only numbers have an order"},
        {"expect Hero.speed > 1 +- 1", "after == or !="},
        {"expect Hero.speed == 1 within 0.1", "+- 0.1"},
        {"expect player.tw_transform.position == 1", "add a field, such as .x"},
        {"expect Hero.items == 1", ".count"},
        {"expect Hero.cells[1] == 1", "[x, y]"},
        {"expect Hero.level[1] == 1", "has no elements"},
        {"set Hero.level 256", "does not fit"},
        {"set Hero.slots[0] 32768", "does not fit"},
        {"set Hero.title \"Viscount\"", "too long for a field of 7 bytes"},
        {"set Hero.items.count 0", "not set"},
        {"set boss.Tactics Awake", "not set"},
        {"set a.tw_interface.layers[0].hovered 99", "not set"},
        {"raw pointer 1 2\npress jump", "cannot follow `raw`"},
        {"parcel edit 0 abc", "pairs of hexadecimal digits"},
        {"frame a size 0x4", "a size such as"},
        {"frame a tolerance 0.5", "levels from 0 to 255"},
        {"frame a precise", "exact, tolerance, size or area"},
    };
    assert_refused(walks, TW_COUNT(walks));
}

static void a_frames_name_cannot_leave_its_folder(void **state) {
    static const bad_walk walks[] = {
        {"frame ../a", "cannot name"},
        {"frame /tmp/a", "cannot name"},
        {"frame \"..\\\\a\"", "cannot name"},
        {"frame C:a", "cannot name"},
        {"frame \"\"", "cannot name"},
        {"frame a.png", "no extension"},
        {"frame NUL", "reserves"},
        {"frame a\nframe A", "differ only in case"},
    };
    assert_refused(walks, TW_COUNT(walks));
}

static const char plain[] = "start Title\nclick \"Play\"\nhold right for 1s\n"
                            "set Hero.motto \"é😀\"\nset Hero.luck -0.5\nkey Escape\n";

static void however_it_was_saved_a_walk_plays_the_same(void **state) {
    static const char *const variants[] = {
        "\xef\xbb\xbfstart Title\r\nclick \"Play\"\r\nhold right for 1s\r\n"
        "set Hero.motto \"é😀\"\r\nset Hero.luck -0.5\r\nkey Escape\r\n",
        "start Title\rclick \"Play\"\rhold right for 1s\rset Hero.motto \"é😀\"\r"
        "set Hero.luck -0.5\rkey Escape",
        "\n\n  START\tTitle  \n\t\nClick \"Play\"#go\nHOLD RIGHT FOR 1S\t\n# Caf\xe9\n"
        "SET Hero.motto = \"é😀\"\nset Hero.luck -.5\nKEY escape   ",
        "start\u00a0Title\nclick \u201cPlay\u201d\nhold right for 1 s\n"
        "set Hero.motto \u201eé😀\u201c\nset Hero.luck \u22120.5\nkey Esc\n",
    };
    uint64_t hash = passes_in(quest_desc(), plain).hash;
    for (int i = 0; i < TW_COUNT(variants); i++)
        assert_int_equal(passes_in(quest_desc(), variants[i]).hash, hash);
}

static void utf16_is_read_in_both_orders_with_or_without_its_mark(void **state) {
    static const uint_least16_t units[] = u"\ufeffstart Title\r\nclick \"Play\"\r\n"
                                          u"hold right for 1s\r\nset Hero.motto \"é😀\"\r\n"
                                          u"set Hero.luck -0.5\r\nkey Escape\r\n";
    uint64_t hash = passes_in(quest_desc(), plain).hash;
    uint8_t bytes[2 * (TW_COUNT(units) - 1)];
    for (size_t form = 0; form < 4; form++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(units[i / 2] >> 8 * ((i + form) % 2));
        size_t skipped = form / 2 * 2;
        assert_int_equal(play_bytes(quest_desc(), bytes + skipped, sizeof bytes - skipped).hash,
                         hash);
    }
    assert_contains(play_bytes(quest_desc(), bytes, sizeof bytes - 1).failure.text, "cut short");
    assert_contains(play_bytes(quest_desc(), "wait 1\nwa\0it", 12).failure.text,
                    "a.walk:2: there is a zero byte");
}

static void sizes_past_the_limits_are_refused(void **state) {
    char text[1100];
    (void)snprintf(text, sizeof text, "expect no text \"%01023d\"", 0);
    passes_in(quest_desc(), text);
    (void)snprintf(text, sizeof text, "expect no text \"%01024d\"", 0);
    assert_contains(play_in(quest_desc(), text).failure.text, "longer than 1023 bytes");

    char *huge = calloc(TW_MAX_WALK_BYTES + 1, 1);
    assert_contains(play_bytes(quest_desc(), huge, TW_MAX_WALK_BYTES + 1).failure.text, "64 MiB");
    free(huge);
}

static void any_text_that_is_written_into_a_walk_is_read_back_as_it_was(void **state) {
    static const char *const pieces[] = {
        "\"", "\\", "\n",  "#",   " ",  "\u201c", "\u201d", "\u00a0", "\ufeff", "\u2212",
        "n",  "%s", "for", "All", "\t", "'",      "[b]",    "7",      ",",      "\x1a"};
    tw_random random = tw_random_make(3);
    for (int round = 0; round < 2000; round++) {
        tw_buffer text = {0}, line = {0};
        tw_buffer_print(&text, "%s", "");
        for (int i = tw_random_int(&random, 0, 4); i > 0; i--)
            tw_buffer_print(&text, "%s", pieces[tw_random_int(&random, 0, TW_COUNT(pieces) - 1)]);
        tw_buffer_print(&line, "arguments");
        tw_walk_print_name(&line, (const char *)text.bytes);
        tw_walk *walk =
            tw_walk_create(&(tw_walk_desc){.text = line.bytes, .size = line.size}, NULL);
        assert_non_null(walk);
        tw_run_desc run = {0};
        tw_walk_prepare(walk, &run);
        assert_string_equal(run.arguments[0], (const char *)text.bytes);
        assert_null(run.arguments[1]);
        tw_walk_destroy(walk);
        tw_buffer_free(&text);
        tw_buffer_free(&line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistyped_name_is_refused_before_the_run_with_the_nearest),
        cmocka_unit_test(a_malformed_statement_says_what_was_expected),
        cmocka_unit_test(a_frames_name_cannot_leave_its_folder),
        cmocka_unit_test(however_it_was_saved_a_walk_plays_the_same),
        cmocka_unit_test(utf16_is_read_in_both_orders_with_or_without_its_mark),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(any_text_that_is_written_into_a_walk_is_read_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
