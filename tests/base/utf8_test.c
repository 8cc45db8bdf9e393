#include "base/utf8.h"
#include "support/test.h"

#define BAD 0xfffd

static void assert_decodes(const char *text, const uint32_t *expected) {
    for (; *expected; expected++)
        assert_int_equal(tw_utf8_next(&text), *expected);
    const char *end = text;
    assert_int_equal(tw_utf8_next(&text), 0);
    assert_ptr_equal(text, end);
}

static void the_ends_of_each_range_decode(void **state) {
    assert_decodes("\x7f\xc2\x80\xdf\xbf", (uint32_t[]){0x7f, 0x80, 0x7ff, 0});
    assert_decodes("\xe0\xa0\x80\xed\x9f\xbf\xee\x80\x80\xef\xbf\xbf",
                   (uint32_t[]){0x800, 0xd7ff, 0xe000, 0xffff, 0});
    assert_decodes("\xf0\x90\x80\x80\xf4\x8f\xbf\xbf", (uint32_t[]){0x10000, 0x10ffff, 0});
}

static void overlong_forms_surrogates_and_excess_are_refused(void **state) {
    assert_decodes("\xc1\xbf", (uint32_t[]){BAD, BAD, 0});
    assert_decodes("\xe0\x9f\xbf", (uint32_t[]){BAD, BAD, BAD, 0});
    assert_decodes("\xf0\x8f\xbf\xbf", (uint32_t[]){BAD, BAD, BAD, BAD, 0});
    assert_decodes("\xed\xa0\x80", (uint32_t[]){BAD, BAD, BAD, 0});
    assert_decodes("\xf4\x90\x80\x80", (uint32_t[]){BAD, BAD, BAD, BAD, 0});
    assert_decodes("\xf5\x80", (uint32_t[]){BAD, BAD, 0});
}

static void a_cut_character_swallows_nothing_after_it(void **state) {
    assert_decodes("\xe2\x82z\xf0\x9f\x98\xc3\xa9\xe2", (uint32_t[]){BAD, 'z', BAD, 0xe9, BAD, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ends_of_each_range_decode),
        cmocka_unit_test(overlong_forms_surrogates_and_excess_are_refused),
        cmocka_unit_test(a_cut_character_swallows_nothing_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
