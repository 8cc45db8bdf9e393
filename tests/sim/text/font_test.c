// The built-in pixel font.
#include "sim/text/font.h"
#include "support/test.h"
#include <tickwork/draw/text.h>

enum {
    MISSING = 0x6f22,
    PAST_THE_SYMBOLS = 0x2800
};

static int set_up(void **state) {
    static tw_pixels atlas;
    atlas = tw_font_atlas();
    *state = &atlas;
    return 0;
}

static int tear_down(void **state) {
    tw_pixels_free(*state);
    return 0;
}

static bool has_ink(const tw_pixels *atlas, int x, int y) {
    assert_in_range(x, 0, atlas->width - 1);
    assert_in_range(y, 0, atlas->height - 1);
    return atlas->rgba[(y * atlas->width + x) * 4 + 3] != 0;
}

/// The glyph as rows of dots and hashes, each followed by a space.
typedef struct drawing {
    char text[128];
} drawing;

static drawing draw(const tw_pixels *atlas, uint32_t codepoint) {
    tw_rect region = tw_font_glyph(codepoint).region;
    drawing result = {0};
    char *next = result.text;
    for (int y = 0; y < (int)region.height; y++) {
        for (int x = 0; x < (int)region.width; x++)
            *next++ = has_ink(atlas, (int)region.x + x, (int)region.y + y) ? '#' : '.';
        *next++ = ' ';
    }
    return result;
}

static void a_capital_stands_on_the_baseline(void **state) {
    assert_string_equal(draw(*state, 'I').text, "... ... ... ### .#. .#. .#. .#. .#. ### ... ... ");
}

static void an_accent_sits_one_row_above_its_letter(void **state) {
    assert_string_equal(draw(*state, U'Î').text,
                        ".#. #.# ... ### .#. .#. .#. .#. .#. ### ... ... ");
    assert_string_equal(draw(*state, U'î').text,
                        "... ... .#. #.# ... .#. .#. .#. .#. .#. ... ... ");
}

static void latin_1_and_the_symbols_all_have_ink_and_all_differ(void **state) {
    uint32_t codepoints[256] = {MISSING};
    int count = 1;
    for (uint32_t c = '!'; c <= 0xff; c++)
        if (c <= '~' || (c > 0xa0 && c != 0xad))
            codepoints[count++] = c;
    for (const uint_least32_t *c = U"ŒœŠšŽžŸ€–—‘’“”•…←↑→↓◀▲▶▼♥★✓"; *c; c++)
        codepoints[count++] = *c;

    static drawing drawings[TW_COUNT(codepoints)];
    for (int i = 0; i < count; i++) {
        drawings[i] = draw(*state, codepoints[i]);
        assert_contains(drawings[i].text, "#");
        for (int j = 0; j < i; j++)
            assert_string_not_equal(drawings[i].text, drawings[j].text);
    }
}

static void every_glyph_has_a_clear_pixel_all_round(void **state) {
    for (uint32_t c = 0; c < PAST_THE_SYMBOLS; c++) {
        tw_rect region = tw_font_glyph(c).region;
        if (region.width == 0)
            continue;
        int left = (int)region.x - 1, right = (int)(region.x + region.width);
        int top = (int)region.y - 1, bottom = (int)(region.y + region.height);
        for (int x = left; x <= right; x++)
            assert_false(has_ink(*state, x, top) || has_ink(*state, x, bottom));
        for (int y = top; y <= bottom; y++)
            assert_false(has_ink(*state, left, y) || has_ink(*state, right, y));
    }
}

static void digits_are_equally_wide(void **state) {
    for (uint32_t digit = '0'; digit <= '9'; digit++)
        assert_int_equal(tw_font_glyph(digit).advance, 6);
}

static void what_is_missing_or_malformed_is_a_box(void **state) {
    assert_contains(draw(*state, MISSING).text, "##### #...# #...# #...# #...# #...# #####");
    assert_vec2_near(tw_measure_text(NULL, "\xff漢"), 11, 12, 0);
}

static void text_is_as_wide_as_its_widest_line(void **state) {
    assert_vec2_near(tw_measure_text(NULL, ""), 0, 12, 0);
    assert_vec2_near(tw_measure_text(NULL, "Hi"), 7, 12, 0);
    assert_vec2_near(tw_measure_text(NULL, "1\r\n100\r\n10"), 17, 36, 0);
    assert_vec2_near(tw_measure_text(NULL, "1\n"), 5, 24, 0);
}

static void characters_follow_spaces_tabs_and_newlines(void **state) {
    static const tw_vec2 expected[] = {{0, 0}, {10, 0}, {32, 0}, {48, 0}, {0, 12}};
    for (int i = 0; i < TW_COUNT(expected); i++)
        assert_vec2_near(tw_caret_position(NULL, "1 2\t3\t4\né ", 2 * i), expected[i].x,
                         expected[i].y, 0);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_capital_stands_on_the_baseline),
        TEST(an_accent_sits_one_row_above_its_letter),
        TEST(latin_1_and_the_symbols_all_have_ink_and_all_differ),
        TEST(every_glyph_has_a_clear_pixel_all_round),
        TEST(digits_are_equally_wide),
        TEST(what_is_missing_or_malformed_is_a_box),
        TEST(text_is_as_wide_as_its_widest_line),
        TEST(characters_follow_spaces_tabs_and_newlines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
