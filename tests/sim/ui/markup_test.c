// Players' text stays text, and markup is only what `tw_markup` was told.
#include "screen.h"
#include "sim/ui/view.h"
#include <inttypes.h>
#include <wchar.h>

#define NAME "[size=40]A[[/]"

static void named(tw_world *world) {
    TW_COLUMN(.align = TW_LEFT, .gap = 0, .text_size = 8) {
        tw_label(NAME);
        tw_button("b" NAME, .tooltip = NAME);
        tw_toggle("t" NAME, &model()->is_on, .tooltip = tw_markup("[color=red]%s", "[/]"));
        tw_slider("s" NAME, &model()->volume);
        tw_text_field("f" NAME, &model()->name);
        tw_binding_button("k" NAME, "fire", TW_BINDING_KEY);
        tw_label(tw_markup("[size=24]m%s[/]", NAME));
        tw_label(tw_format("%s", tw_markup("[size=24]copy")));
        tw_label(tw_markup("[size=24]plain"), .is_plain = true);
        tw_label(tw_markup_escape("e" NAME));
        tw_label(tw_trusted_markup("[size=24]stored"));
    }
}

static const char *tooltip_of(int spot) {
    const tw_ui_looks *looks = &tw_single(tw_game_scene(game), tw_interface)->layers[0].looks;
    TW_EACH_IN(tw_ui_nodes, node, looks->nodes)
        if (node->spot == spot)
            return tw_markup_to_text(tw_ui_text_data(looks->text) + node->tooltip);
    return "";
}

static void every_widget_shows_its_text_as_it_is_unless_that_is_markup(void **state) {
    start(named);
    const char *plain[] = {NAME,     "b" NAME, "t" NAME,        "s" NAME,        "f" NAME,
                           "k" NAME, "e" NAME, "[size=24]copy", "[size=24]plain"};
    for (int i = 0; i < TW_COUNT(plain); i++)
        assert_true(widget(plain[i]).rect.height <= 16);
    assert_near(widget("m" NAME).rect.height, 24, 0);
    assert_near(widget("stored").rect.height, 24, 0);
    assert_string_equal(tooltip_of(0), NAME);
    assert_string_equal(tooltip_of(1), "[/]");
}

#define assert_as_printf(...) assert_string_equal(tw_markup(__VA_ARGS__), tw_format(__VA_ARGS__))

static void markup_is_formatted_as_by_printf(void **state) {
    start(NULL);
    assert_as_printf("%d %+05i %-4u| %#x %X %o %%", -1, 2, 3U, 255U, 255U, 8U);
    assert_as_printf("%hhd %hu %ld %lld %jd %zu %td %" PRIu64, (signed char)-56,
                     (unsigned short)60000, -5L, -(1LL << 40), INTMAX_MIN, SIZE_MAX, (ptrdiff_t)-7,
                     UINT64_MAX);
    assert_as_printf("%f %.2f %8.3e %g %a %Lf % .0f", 1.5, 2.345, 1e10, 0.1, 1.0, 2.5L, 3.0);
    assert_as_printf("%*d|%*d|%.*s|%.*s|%-6s|%3c|%p", 4, 1, -4, 2, 2, "abc", -1, "abc", "é", 'x',
                     (void *)game);
    assert_as_printf("%ls %lc", L"wide", (wint_t)L'w');
    assert_as_printf("[icon=%s][size=%d][color=#%06x]a[/][[", "coin", 24, 0xff8800U);
}

static void an_argument_keeps_its_tags_only_if_it_is_markup(void **state) {
    start(NULL);
    assert_string_equal(tw_markup("%s%s", tw_markup("[size=9]"), "[size=9]"), "[size=9][[size=9]");
    assert_string_equal(tw_markup("%s", tw_markup_escape("[")), "[[");
    assert_string_equal(tw_markup("%csize=9]", '['), "[[size=9]");
    assert_string_equal(tw_markup("[color=%s]", "red][size=9"), "[[color=red][[size=9]");
}

static void no_arguments_make_a_tag_whatever_stands_beside_them(void **state) {
    static const char *const parts[] = {"[", "]", "/", "size=9", "[size=9]", "[/]", "%s", "a", ""};
    start(NULL);
    tw_random random = tw_random_make(5);
    for (int i = 0; i < 3000; i++) {
        const char *words[2];
        for (int k = 0; k < 2; k++) {
            words[k] = "";
            for (int count = tw_random_int(&random, 0, 3); count > 0; count--)
                words[k] = tw_format("%s%s", words[k],
                                     parts[tw_random_int(&random, 0, TW_COUNT(parts) - 1)]);
        }
        const char *a = words[0], *b = words[1];
        assert_string_equal(
            tw_markup_to_text(tw_markup("[%s] [color=red]%s%s[/][/%s]", a, a, b, b)),
            tw_format("[%s] %s%s[/%s]", a, a, b, b));
        assert_string_equal(tw_markup_to_text(tw_markup("%s%.3s", tw_trusted_markup("["), a)),
                            tw_format("[%.3s", a));
    }
}

static void a_translation_may_number_its_arguments(void **state) {
    start(NULL);
    const char *format = tw_format("%s", "%3$s%% [size=%2$d]%1$.1f %3$.2s"); // Not ISO C.
    assert_string_equal(tw_markup(format, 0.5, 24, "[/]"), "[[/]% [size=24]0.5 [[/");
}

static void a_conversion_that_cannot_be_read_is_logged_and_ends_the_text(void **state) {
    start(NULL);
    const char *rests[] = {"%n b", "%2$s b", "%1$*2$s b", "%2$s %1$y", "%"};
    for (int i = 0; i < TW_COUNT(rests); i++)
        assert_string_equal(tw_markup(tw_format("a%s", rests[i]), "x", "y"), "a");
    assert_contains(logged.text, "only the conversions of standard C");
    logged.errors = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(every_widget_shows_its_text_as_it_is_unless_that_is_markup),
        UI_TEST(markup_is_formatted_as_by_printf),
        UI_TEST(an_argument_keeps_its_tags_only_if_it_is_markup),
        UI_TEST(no_arguments_make_a_tag_whatever_stands_beside_them),
        UI_TEST(a_translation_may_number_its_arguments),
        UI_TEST(a_conversion_that_cannot_be_read_is_logged_and_ends_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
