// In the built-in font at size 12, a digit or a box advances by 6 and a space by 4, and a line is
// one less than its advances.
#include "sim/draw/lists.h"

#include "sim/text/typesetter.h"
#include <math.h>

TW_ICON(tile, .image = "tiles", .region = {16, 16, 16, 8});
TW_ICON(tall, .image = "grey", .scale = 2);

#define STYLE(...) (&TW_MAKE(tw_text_style, __VA_ARGS__))
#define assert_text(style, text, width, height) \
    assert_vec2_near(tw_measure_text(style, text), width, height, 1e-4)
#define assert_markup(markup, width, height) \
    assert_vec2_near(tw_measure_markup(NULL, markup), width, height, 1e-4)

/// The text with a | where each line after the first begins.
static const char *wrapped(const char *text, float width) {
    static char result[256];
    size_t size = 0;
    float top = 0;
    for (int at = 0; text[at]; at++) {
        float y = tw_caret_position(STYLE(.wrap_width = width), text, at).y;
        if (y > top)
            result[size++] = '|';
        top = y;
        result[size++] = text[at];
    }
    result[size] = 0;
    return result;
}

static void lines_break_at_spaces_and_hyphens(void **state) {
    assert_string_equal(wrapped("00 00 00", 27), "00 00 |00");
    assert_string_equal(wrapped("00 00 00", 26), "00 |00 |00");
    assert_string_equal(wrapped("00     00", 12), "00     |00");
    assert_string_equal(wrapped("0 0\u00a00", 20), "0 |0\u00a00");
    assert_string_equal(wrapped("on-on", 20), "on-|on");
    assert_string_equal(wrapped("0 -00", 20), "0 |-00");
    assert_text(STYLE(.wrap_width = 30), "00 00 00", 27, 24);
}

static void a_word_that_is_too_long_breaks_between_characters(void **state) {
    assert_string_equal(wrapped("0 0000000", 17), "0 |000|000|0");
    assert_string_equal(wrapped("00", 1), "0|0");
}

static void cjk_breaks_anywhere_but_beside_its_brackets_and_stops(void **state) {
    assert_string_equal(wrapped("あ 漢字漢字", 27), "あ 漢字漢|字");
    assert_string_equal(wrapped("漢字漢。字", 17), "漢字|漢。字");
    assert_string_equal(wrapped("漢字「漢」", 17), "漢字|「漢」");
}

static void wrapping_to_the_measured_width_changes_nothing(void **state) {
    const char *text = "The quick brown fox, 12 lazy dogs  and 漢字。\nA well-known end ";
    for (int i = 0; i < 300; i++) {
        tw_text_style style =
            TW_MAKE(tw_text_style, .size = 7.3f, .wrap_width = 9 + (float)i * 0.7f);
        tw_vec2 size = tw_measure_text(&style, text);
        assert_true(size.x <= style.wrap_width + 0.001f);
        style.wrap_width = size.x + 0.1f - 0.1f;
        assert_near(tw_measure_text(&style, text).y, size.y, 0);
    }
}

static void size_and_spacing_scale_the_text(void **state) {
    assert_text(STYLE(.size = 24, .line_spacing = 1.5f), "0\n00\n", 22, 96);
    assert_text(NULL, NULL, 0, 12);
    assert_text(STYLE(.size = 0), "0", 0, 0);
    assert_text(STYLE(.size = NAN), "0", 0, 0);
    assert_int_equal(tw_caret_at(STYLE(.size = -1), "0", tw_xy(9, 0)), 0);
}

static void carets_and_points_agree(void **state) {
    const tw_text_style *style = STYLE(.align = TW_ALIGN_RIGHT, .wrap_width = 20);
    assert_vec2_near(tw_caret_position(style, "000 00", 1), -11, 0, 0);
    assert_vec2_near(tw_caret_position(style, "000 00", 4), -11, 12, 0);
    assert_vec2_near(tw_caret_position(style, "000 00", 99), 1, 12, 0);
    assert_vec2_near(tw_caret_position(style, "000 00", -1), -17, 0, 0);
    for (int at = 0; at <= 6; at++) {
        tw_vec2 point = tw_vec2_add(tw_caret_position(style, "000 00", at), tw_xy(2, 6));
        assert_int_equal(tw_caret_at(style, "000 00", point), at);
    }
    assert_int_equal(tw_caret_at(style, "000 00", tw_xy(1e30f, -50)), 3);
    assert_int_equal(tw_caret_at(style, "000 00", tw_xy(-1e30f, 500)), 4);
}

static void a_caret_steps_over_whole_characters(void **state) {
    static const char *const characters[] = {"é",
                                             "e\u0301\u0323",
                                             "\r\n",
                                             "👩🏽\u200d🚀",
                                             "🇫🇷",
                                             "🇩🇪",
                                             "\u1112\u1161\u11ab",
                                             "\xff",
                                             "कि"};
    char text[128] = "";
    for (int i = 0; i < TW_COUNT(characters); i++)
        memcpy(text + strlen(text), characters[i], strlen(characters[i]));
    int at = 0;
    for (int i = 0; i < TW_COUNT(characters); i++) {
        int next = at + (int)strlen(characters[i]);
        assert_int_equal(tw_caret_next(text, at), next);
        assert_int_equal(tw_caret_previous(text, next), at);
        at = next;
    }
    assert_int_equal(tw_caret_next(text, at), at);
    assert_int_equal(tw_caret_previous(text, 0), 0);
    assert_int_equal(tw_caret_next(NULL, 3), 0);
}

/// As in UAX #9, capitals stand for right-to-left letters. Gives the characters from left to right.
static const char *reordered(const char *logical) {
    char text[64] = "";
    int offsets[32] = {0};
    int count = (int)strlen(logical);
    for (int i = 0; i < count; i++) {
        bool is_hebrew = logical[i] >= 'A' && logical[i] <= 'Z';
        memcpy(text + offsets[i], is_hebrew ? "א" : &logical[i], is_hebrew ? 2 : 1);
        offsets[i + 1] = offsets[i] + (is_hebrew ? 2 : 1);
    }
    tw_typesetter typesetter = {0};
    const tw_text_layout *layout = tw_lay_out(&typesetter, NULL, text, TW_PLAIN_TEXT);
    static char visual[32];
    memset(visual, 0, sizeof visual);
    for (int i = 0; i < count; i++) {
        int place = 0;
        for (int other = 0; other < count; other++)
            place += layout->cells.items[other].x < layout->cells.items[i].x;
        visual[place] = logical[i];
    }
    tw_layout_free(&typesetter.layout);
    return visual;
}

static void right_to_left_runs_are_reordered(void **state) {
    assert_string_equal(reordered("car means CAR."), "car means RAC.");
    assert_string_equal(reordered("CAR MEANS car."), ".car SNAEM RAC");
    assert_string_equal(reordered("a AB CD b"), "a DC BA b");
    assert_string_equal(reordered("AB 1,250.5% CD"), "DC 1,250.5% BA");
    assert_string_equal(reordered("a AB 12 CD"), "a DC 12 BA");
    assert_string_equal(reordered("AB book(s)"), "book(s) BA");
    assert_string_equal(reordered("AB(CD[&ef]!)gh"), "gh)!]ef&[DC(BA");
}

static void a_caret_moves_left_through_right_to_left_text(void **state) {
    for (int i = 0; i <= 3; i++)
        assert_near(tw_caret_position(NULL, "אבג", 2 * i).x, 18 - 6 * i, 0);
}

// ---- Markup ------------------------------------------------------------------------------------

static void spans_and_icons_take_their_room(void **state) {
    start(NULL, NULL);
    tw_game_select(scene.game);
    assert_markup("0[color=red]0[/]0", 17, 12);
    assert_markup("0[size=24]0[size=6]0[/]0[/size]0", 38, 24);
    assert_markup("[size=18.0]0", 7.5, 18);
    assert_markup("0[icon=tile]", 30, 12);
    assert_markup("[icon=tall]", 24, 24);
    assert_markup("[image=stripes]", 84, 12);
    assert_text(NULL, "[size=24]", tw_measure_markup(NULL, "[[size=24]").x, 12);
    assert_string_equal(scene.log.text, "");

    assert_markup("[icon=tyle][font=Nope]0", 5, 12);
    assert_contains(scene.log.text, "there is no icon \"tyle\"; the nearest is \"tile\"");
    assert_contains(scene.log.text, "there is no font \"Nope\"");
}

static void what_is_no_tag_is_shown(void **state) {
    start(NULL, NULL);
    tw_game_select(scene.game);
    const char *odd = "[Enter] [color=#12] [size=0] [size=1e3] [image=] ] [color=red";
    assert_string_equal(tw_markup_to_text(odd), odd);
    assert_string_equal(tw_markup_to_text("[/]a[color=#ff000080]b[icon=tile][/color][[/]"),
                        "ab[/]");
}

static void escaped_text_comes_back_and_any_markup_is_safe(void **state) {
    static const char *const parts[] = {"[", "]", "[/]",    "[size=9]", "[size=9]", "[icon=tile]",
                                        "a", " ", "\n",     "\t",       "א",        "1",
                                        "(", ")", "\u0301", "\xe2",     "漢"};
    start(NULL, NULL);
    tw_game_select(scene.game);
    uint32_t seed = 1;
    for (int round = 0; round < 500; round++) {
        char text[2048] = "";
        for (int i = 0; i < round / 3; i++) {
            seed = seed * 1664525 + 1013904223;
            const char *part = parts[(seed >> 16) % TW_COUNT(parts)];
            memcpy(text + strlen(text), part, strlen(part));
        }
        const tw_text_style *style = STYLE(.wrap_width = (float)(round % 50));
        tw_vec2 size = tw_measure_text(style, text);
        assert_string_equal(tw_markup_to_text(tw_markup_escape(text)), text);
        assert_vec2_near(tw_measure_markup(style, tw_markup_escape(text)), size.x, size.y, 0);
        assert_true(tw_measure_markup(style, text).y > 0);
    }
}

static void draw_colors(const tw_world *world) {
    tw_draw_markup(tw_xy(10, 20), STYLE(.color = {0, 0, 1, 0.5f}),
                   "0[icon=tile][color=#ff000033]e\u0301[/]é");
}

static void markup_draws_its_colours_and_icons(void **state) {
    start(NULL, TW_DRAW_SYSTEMS((draw_colors, .space = TW_SCREEN)));
    const tw_draw_list *list = draw_at(1);
    assert_int_equal(list->quad_count, 4);
    assert_int_equal(list->batch_count, 2);
    assert_near(quad_at(list, 1).color.r, 1, 0);
    assert_near(quad_at(list, 1).color.a, 0.1, 1e-6);
    assert_near(quad_at(list, 2).color.b, 1, 0);
    assert_near(quad_at(list, 1).detail[0], quad_at(list, 2).detail[0], 0);
    assert_vec2_near(center_of(list, 3), 28, 26, 0);
    assert_near(quad_at(list, 3).color.a, 0.5, 0);
}

static const char *label;
static tw_text_style label_style;

/// Markup is always laid out in full, and plain text need not be.
static void draw_label_both_ways(const tw_world *world) {
    tw_draw_styled_text(tw_xy(160.3f, 40.7f), &label_style, label);
    tw_draw_markup(tw_xy(160.3f, 40.7f), &label_style, label);
}

static void plain_text_is_drawn_exactly_where_the_same_markup_is(void **state) {
    const char *labels[] = {"7", "1,204", " Wi~! ", "a\tb", "a\nb", "e\u0301a", "one two three"};
    start(NULL, TW_DRAW_SYSTEMS((draw_label_both_ways, .space = TW_SCREEN)));
    for (int i = 0; i < 12 * TW_COUNT(labels); i++) {
        label = labels[i / 12];
        label_style = TW_MAKE(tw_text_style, .size = i % 2 ? 12 : 7.3f, .align = (tw_align)(i % 3),
                              .wrap_width = i % 12 < 6 ? 0 : 20);
        const tw_draw_list *list = draw_at(1);
        assert_true(list->quad_count > 0 && list->quad_count % 2 == 0);
        for (uint32_t q = 0; q < list->quad_count / 2; q++) {
            tw_quad plain = quad_at(list, q), marked = quad_at(list, q + list->quad_count / 2);
            assert_memory_equal(&plain, &marked, sizeof plain);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(lines_break_at_spaces_and_hyphens),
        scene_test(a_word_that_is_too_long_breaks_between_characters),
        scene_test(cjk_breaks_anywhere_but_beside_its_brackets_and_stops),
        scene_test(wrapping_to_the_measured_width_changes_nothing),
        scene_test(size_and_spacing_scale_the_text),
        scene_test(carets_and_points_agree),
        scene_test(a_caret_steps_over_whole_characters),
        scene_test(right_to_left_runs_are_reordered),
        scene_test(a_caret_moves_left_through_right_to_left_text),
        scene_test(spans_and_icons_take_their_room),
        scene_test(what_is_no_tag_is_shown),
        scene_test(escaped_text_comes_back_and_any_markup_is_safe),
        scene_test(markup_draws_its_colours_and_icons),
        scene_test(plain_text_is_drawn_exactly_where_the_same_markup_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
