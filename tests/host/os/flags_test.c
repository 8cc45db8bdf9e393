// The parser of flags. A game's own table is tested in tests/host/app, and the tool's in
// tests/tool.
#include "host/os/flags.h"
#include "support/test.h"

static struct values {
    bool is_on, has_number;
    const char *text;
    uint64_t number;
    int count, width, height;
    double seconds;
} got;

static const tw_flag flags[] = {
    {"--on", .is_given = &got.is_on},
    {"--text", "FILE", .text = &got.text},
    {"--number", "N", .is_given = &got.has_number, .number = &got.number},
    {"--count", "N", .count = &got.count, .least = 1, .most = 8},
    {"--size", "WxH", .width = &got.width, .height = &got.height, .least = 1, .most = 99},
    {"--time", "TIME", .seconds = &got.seconds},
    {0},
};

static void each_kind_of_value_is_read_up_to_the_first_other_word(void **state) {
    char *words[] = {
        "--on",    "--text",   "-a=b",        "--count=2", "--number=18446744073709551615",
        "--count", "8",        "--size=3x99", "--time",    "1.5m",
        "--tim",   "--count=1"};
    int index = 0;
    assert_true(tw_flags_read(flags, TW_COUNT(words), words, &index, NULL));
    assert_string_equal(words[index], "--tim");
    assert_true(got.is_on && got.has_number && got.number == UINT64_MAX);
    assert_string_equal(got.text, "-a=b");
    assert_true(got.count == 8 && got.width == 3 && got.height == 99);
    assert_near(got.seconds, 90, 0);
}

static void a_bad_value_is_named(void **state) {
    static const struct {
        char *word;
        const char *message;
    } cases[] = {
        {"--on=1", "--on takes no value"},
        {"--text", "--text needs a value: --text FILE"},
        {"--text=", "--text needs a value"},
        {"--number=18446744073709551616", "from 0 to 18446744073709551615"},
        {"--number=-1", "not \"-1\""},
        {"--number= 1", "not \" 1\""},
        {"--count=0", "--count needs a whole number from 1 to 8, not \"0\""},
        {"--count=9", "from 1 to 8"},
        {"--count=2x", "from 1 to 8"},
        {"--size=3", "--size needs WxH"},
        {"--size=3x100", "each from 1 to 99"},
        {"--time=0", "--time needs a time above zero"},
        {"--time=nan", "above zero"},
        {"--time=3d", "above zero"},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_failure failure;
        assert_false(
            tw_flags_read(flags, 2, (char *[]){cases[i].word, "--on"}, &(int){0}, &failure));
        assert_contains(failure.text, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_is_read_up_to_the_first_other_word),
        cmocka_unit_test(a_bad_value_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
