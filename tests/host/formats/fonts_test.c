// Expected lengths are those in the fonts' own tables. Each font is measured at the size at which
// one of its units is a logical pixel.
#include "scratch.h"

#include "sim/draw/list.h"
#include "sim/game/game.h"
#include "support/log.h"

TW_FONT(Orbit, .file = ORBIT);
TW_FONT(DejaVu, .file = DEJAVU);
TW_FONT(Nimbus, .file = NIMBUS);
TW_FONT(Mixed, .file = ORBIT, .fallbacks = {DEJAVU});
TW_FONT(Broken, .file = "missing.ttf", .fallbacks = {"broken.ttf", ORBIT});
TW_FONT(Damaged, .file = "damaged.ttf");

enum {
    ORBIT_LINE = 1200,
    DEJAVU_LINE = 1901 + 483,
};

static struct {
    tw_host *host;
    tw_game *game;
    kept_log log;
    tw_text_style style;
    const char *text;
} rig;

static void draw_text(const tw_world *world) {
    tw_draw_styled_text(tw_xy(0, 0), &rig.style, rig.text);
}

static void stop(void) {
    tw_game_destroy(rig.game);
    tw_file_host_destroy(rig.host);
    rig.game = NULL;
    rig.host = NULL;
}

static void start(const char *font, float size) {
    static const tw_draw_system draw[] = {{"text", draw_text, .space = TW_SCREEN}, {0}};
    static const tw_scene_desc scene = {.draw = draw};
    stop();
    rig.host = tw_file_host_create(&(tw_file_host_desc){.folders = (const char *[]){".", NULL}});
    rig.game = tw_game_create(&(tw_game_desc){.scene = &scene, .log = keep_in(&rig.log)},
                              &(tw_run_desc){.host = rig.host}, NULL);
    tw_game_select(rig.game);
    rig.style = TW_MAKE(tw_text_style, .font = tw_font(font), .size = size);
}

static float width(const char *text) {
    return tw_measure_text(&rig.style, text).x;
}

static const tw_draw_list *drawn(const char *text) {
    rig.text = text;
    rig.style.size = 30;
    return tw_game_draw(rig.game, 320, 180, 1);
}

static void need(const char *path) {
    if (!path[0])
        skip();
}

static void pairs_are_kerned(void **state) {
    start("Orbit", ORBIT_LINE);
    assert_near(width("AV"), width("A") + width("V") - 120, 0);
    assert_vec2_near(tw_measure_text(&rig.style, " "), 300, ORBIT_LINE, 0);
    assert_near(tw_measure_markup(&rig.style, "A[color=red]V").x, width("AV"), 0);
    need(DEJAVU);
    start("DejaVu", DEJAVU_LINE);
    assert_near(width("AV"), 1401 + 1401 - 131, 0);
}

static void an_otf_is_measured_and_drawn(void **state) {
    need(NIMBUS);
    start("Nimbus", 100);
    // Helvetica's widths.
    assert_near(width("H") / width("i"), 722.0 / 222, 1e-4);
    assert_int_equal(drawn("H i")->quad_count, 2);
    assert_string_equal(rig.log.text, "");
}

static void a_ligature_is_one_glyph_with_a_caret_inside(void **state) {
    need(DEJAVU);
    start("DejaVu", DEJAVU_LINE);
    assert_near(tw_caret_position(&rig.style, "fi", 1).x, 1290 / 2.0, 0);
    assert_int_equal(drawn("fi")->quad_count, 1);
    rig.style.wrap_width = 1;
    assert_near(tw_measure_text(&rig.style, "fix").y, 60, 1e-4);
}

static void a_mark_takes_no_room_and_sits_over_its_letter(void **state) {
    need(DEJAVU);
    start("DejaVu", DEJAVU_LINE);
    assert_near(width("q\u0301"), width("q"), 0);
    const tw_quad *quads = drawn("q\u0301")->chunks->quads;
    assert_true(quads[1].a.x > quads[0].a.x && quads[1].a.x < quads[0].b.x);
    assert_true(quads[1].a.y < quads[0].a.y);
}

static void arabic_letters_join(void **state) {
    need(DEJAVU);
    start("DejaVu", DEJAVU_LINE);
    // Unicode's presentation forms name the initial, medial and final glyphs.
    assert_near(width("ببب"), width("\ufe91") + width("\ufe92") + width("\ufe90"), 0);
    assert_true(width("ببب") < 2 * width("ب"));
    assert_int_equal(drawn("لا")->quad_count, 1);
}

static void each_character_comes_from_the_first_font_that_has_it(void **state) {
    start("Orbit", ORBIT_LINE);
    float latin = width("A");
    // The built-in heart advances by 8 of its 12 pixels to a line.
    assert_near(width("A♥"), latin + 800, 0);
    need(DEJAVU);
    start("Mixed", ORBIT_LINE);
    // DejaVu's omega is 1565 of its 2048 units.
    assert_near(width("AΩ"), latin + 764, 0);
    assert_near(width("漢"), 600, 0);
    assert_int_equal(drawn("AΩ漢")->quad_count, 3);
}

static void a_bad_file_is_logged_once_and_passed_over(void **state) {
    write_text("broken.ttf", "This is no font, though it is long enough to look for one in.");
    start("Broken", ORBIT_LINE);
    assert_near(width(" "), 300, 0);
    assert_int_equal(drawn("Fine ♥")->quad_count, 5);
    assert_int_equal(rig.log.errors, 2);
    assert_contains(rig.log.text,
                    "cannot load the font \"missing.ttf\": there is no such file in ./");
    assert_contains(rig.log.text, "./broken.ttf is not a TTF or OTF font");

    start("Damaged", 12);
    assert_near(width("00"), 11, 0);
    assert_int_equal(rig.log.errors, 1);
}

static void a_damaged_file_never_stops_the_text(void **state) {
    static uint8_t bytes[32768];
    uint32_t seed = 1;
    for (size_t round = 0; round < 100; round++) {
        FILE *file = fopen(ORBIT, "rb");
        size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
        assert_true(size > 1000 && fclose(file) == 0);
        for (int i = 0; i < 12; i++) {
            seed = seed * 1664525 + 1013904223;
            bytes[(seed >> 8) % 1000 * (round % 2 ? 1 : size / 1000)] = (uint8_t)(seed >> 24);
        }
        size -= round % 10 ? 0 : size * round / 100;
        file = fopen("damaged.ttf", "wb");
        assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
        start("Damaged", 12);
        assert_near(tw_measure_text(&rig.style, "WAVE 12, ready?").y, 12, 1e-4);
        assert_in_range(drawn("WAVE 12, ready?")->quad_count, 0, 15);
    }
}

static int stop_at_last(void **state) {
    stop();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(pairs_are_kerned),
        TEST(an_otf_is_measured_and_drawn),
        TEST(a_ligature_is_one_glyph_with_a_caret_inside),
        TEST(a_mark_takes_no_room_and_sits_over_its_letter),
        TEST(arabic_letters_join),
        TEST(each_character_comes_from_the_first_font_that_has_it),
        TEST(a_bad_file_is_logged_once_and_passed_over),
        TEST(a_damaged_file_never_stops_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, stop_at_last);
}
