#include "sim/assets/speech.h"
#include "support/game.h"
#include "support/memory_host.h"
#include <tickwork/record.h>

#define REPLAY "reloading_test.replay"

enum {
    SIGN,
    WORDS,
    MORE,
    IMAGE, ///< Its text is a digit: its width.
    FONT,  ///< The same: the width of each glyph.
    DRAWN,
    FILE_COUNT
};

static struct {
    memory_file files[FILE_COUNT + 1];
    tw_host host;
    tw_game *game;
    kept_log log;
    int stamps;
} rig;

// ---- The host ----------------------------------------------------------------------------------

static int digit_in(const char *name, tw_failure *failure) {
    const char *text = find_memory_file(rig.files, name).data;
    return text && text[0] > '0' && text[0] <= '9' ? text[0] - '0'
                                                   : tw_fail(failure, "it is cut short");
}

static bool load_image(void *user, const char *name, tw_pixels *pixels, tw_failure *failure) {
    *pixels = tw_pixels_make(digit_in(name, failure), 1);
    return pixels->rgba != NULL;
}

struct tw_face {
    tw_shaped_glyph glyph;
};

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    static tw_face faces[10];
    int width = digit_in(name, failure);
    faces[width].glyph = (tw_shaped_glyph){.glyph = 1, .advance = width};
    *metrics = (tw_face_metrics){.units_per_em = 10, .ascent = 10};
    return width ? &faces[width] : NULL;
}

static int shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs) {
    *glyphs = &face->glyph;
    return 1;
}

static uint64_t stamp_file(void *user, const char *name) {
    rig.stamps++;
    return stamp_memory_file(user, name);
}

// ---- The game ----------------------------------------------------------------------------------

TW_FONT(Plain, .file = "plain.ttf");

typedef struct {
    char text[32];
    float image_width, glyph_width;
    int cached_length, reloads;
    tw_file_id reloaded;
} Seen;
TW_COMPONENT(Seen, text, image_width, glyph_width, cached_length, reloads, (tw_file_id, reloaded));

typedef struct {
    int length;
} Length;

static void count_letters(const tw_world *world, Length *cache) {
    cache->length = (int)strcspn(Speech_of(Speech_id("sign.txt"))->text, "\r\n");
}
TW_CACHE(Length, count_letters, NULL);

static void enter(tw_world *world) {
    tw_add(world, tw_scene_entity(world), TW(Seen));
}

static void look(tw_world *world) {
    Seen *seen = tw_get(world, tw_scene_entity(world), Seen);
    const char *text = Speech_of(Speech_id("sign.txt"))->text;
    (void)snprintf(seen->text, sizeof seen->text, "%.*s", (int)strcspn(text, "\r\n"), text);
    seen->image_width = tw_image_size(tw_image("jar.png")).x;
    seen->glyph_width =
        tw_measure_text(&TW_MAKE(tw_text_style, .font = tw_font("Plain"), .size = 10), "a").x;
    seen->cached_length = tw_cache(world, Length)->length;
    TW_READ(tw_game_world(), tw_reloaded, reloaded) {
        seen->reloads++;
        seen->reloaded = reloaded->file;
    }
}

static const tw_scene_desc scene = {.enter = enter, .systems = TW_SYSTEMS(look)};

static tw_game_desc description(void) {
    return (tw_game_desc){.scene = &scene, .log = keep_in(&rig.log)};
}

static void create_game(void) {
    tw_game_destroy(rig.game);
    tw_game_desc desc = description();
    rig.game = tw_game_create(&desc, &(tw_run_desc){.host = &rig.host}, NULL);
}

static int start(void **state) {
    const memory_file files[FILE_COUNT + 1] = {
        {"sign.txt", "@words.txt", 0}, {"words.txt", "One.", 0}, {"more.txt", NULL, 0},
        {"jar.png", "3", 0},           {"plain.ttf", "4", 0},    {"drawn.txt", "Drawn.", 0}};
    memcpy(rig.files, files, sizeof files);
    rig.host = (tw_host){.user = rig.files,
                         .read_file = read_memory_file,
                         .stamp_file = stamp_file,
                         .load_image = load_image,
                         .open_font = open_font,
                         .shape = shape};
    create_game();
    return 0;
}

static int stop(void **state) {
    tw_game_destroy(rig.game);
    rig.game = NULL;
    (void)remove(REPLAY);
    return speeches_alive;
}

static const Seen *seen(void) {
    const tw_world *world = tw_game_scene(rig.game);
    return tw_get(world, tw_scene_entity(world), Seen);
}

static void go_round(int rounds) {
    while (rounds-- > 0)
        assert_true(tw_game_check_files(rig.game, 100));
}

static const Seen *stepped(void) {
    tw_game_step(rig.game);
    return seen();
}

static void save(int file, const char *text) {
    rig.files[file].data = text;
    go_round(3);
}

// ---- Reloading ---------------------------------------------------------------------------------

static void a_changed_part_reloads_its_asset_for_the_next_step(void **state) {
    assert_string_equal(stepped()->text, "One.");
    save(WORDS, "Three.");
    tw_game_select(rig.game);
    assert_string_equal(Speech_of(Speech_id("sign.txt"))->text, "One.");
    assert_string_equal(stepped()->text, "Three.");
    assert_int_equal(seen()->cached_length, 6);
    assert_true(tw_is(seen()->reloaded, "sign.txt"));
    assert_int_equal(stepped()->reloads, 1);
    assert_string_equal(rig.log.text, "assets: reloaded the Speech \"sign.txt\"\n");
}

static void a_file_that_is_still_being_written_is_left_alone(void **state) {
    stepped();
    rig.files[SIGN].data = "@./words.txt";
    const char *stages[] = {"Two.", "Two. Thr", "Two. Three."};
    for (int i = 0; i < TW_COUNT(stages); i++) {
        rig.files[WORDS].data = stages[i];
        go_round(1);
        assert_string_equal(stepped()->text, "One.");
    }
    go_round(1);
    assert_string_equal(stepped()->text, "Two. Three.");
    assert_int_equal(rig.log.warnings, 0);
}

static void a_broken_file_keeps_the_old_asset_until_it_is_mended(void **state) {
    stepped();
    save(WORDS, "Tw");
    save(IMAGE, "");
    save(FONT, NULL);
    go_round(5);
    assert_string_equal(stepped()->text, "One.");
    assert_near(seen()->image_width, 3, 0);
    assert_near(seen()->glyph_width, 4, 0);
    assert_int_equal(seen()->reloads, 0);
    assert_string_equal(rig.log.text,
                        "assets: the Speech \"sign.txt\" stays as it was: it has no full stop\n"
                        "assets: the image \"jar.png\" stays as it was: it is cut short\n"
                        "assets: the font \"plain.ttf\" stays as it was: it is cut short\n");

    save(WORDS, "Two.");
    save(IMAGE, "5");
    save(FONT, "6");
    assert_string_equal(stepped()->text, "Two.");
    assert_near(seen()->image_width, 5, 0);
    assert_near(seen()->glyph_width, 6, 0);
    assert_int_equal(rig.log.errors, 0);
}

static void a_file_that_only_a_failed_reload_named_is_watched(void **state) {
    stepped();
    save(SIGN, "@more.txt");
    assert_contains(rig.log.text, "cannot read \"more.txt\"");
    save(MORE, "More.");
    assert_string_equal(stepped()->text, "More.");
}

static void what_was_missing_from_the_start_loads_when_it_appears(void **state) {
    rig.files[WORDS].data = rig.files[IMAGE].data = NULL;
    assert_string_equal(stepped()->text, "...");
    assert_int_equal(rig.log.errors, 2);
    save(WORDS, "Here.");
    save(IMAGE, "2");
    assert_string_equal(stepped()->text, "Here.");
    assert_near(seen()->image_width, 2, 0);
}

static void a_file_that_is_saved_unchanged_reloads_nothing(void **state) {
    stepped();
    rig.files[WORDS].data = NULL; // As between an editor's two renames.
    go_round(1);
    save(WORDS, "One.");
    assert_int_equal(stepped()->reloads, 0);
    assert_string_equal(rig.log.text, "");
}

static void a_check_looks_at_no_more_files_than_it_is_told_to(void **state) {
    stepped();
    rig.stamps = 0;
    assert_false(tw_game_check_files(rig.game, 3));
    assert_int_equal(rig.stamps, 3);
    assert_true(tw_game_check_files(rig.game, 3));
    assert_int_equal(rig.stamps, 4);
}

// ---- Rewinding ---------------------------------------------------------------------------------

static void steps_that_run_again_see_the_assets_that_they_saw(void **state) {
    tw_sync_test *test = tw_sync_test_create(rig.game, 6);
    const struct {
        const char *text;
        int file;
    } changes[] = {{"Two.", WORDS}, {"7", IMAGE},     {"8", FONT},
                   {"9", IMAGE},    {"Four.", WORDS}, {"2", FONT}};
    for (int step = 0; step < 20; step++) {
        tw_failure failure;
        if (!tw_sync_test_step(test, &failure))
            fail_msg("%s", failure.text);
        if (step % 2 && step / 2 < TW_COUNT(changes))
            save(changes[step / 2].file, changes[step / 2].text);
    }
    tw_sync_test_destroy(test);
    assert_int_equal(seen()->reloads, 6);
    assert_string_equal(seen()->text, "Four.");
}

static void playing_on_from_a_rewind_takes_the_newest_assets(void **state) {
    tw_snapshot *before = tw_snapshot_create();
    stepped();
    tw_game_snapshot(rig.game, before);
    save(WORDS, "Two.");
    stepped();
    tw_game_restore(rig.game, before);
    tw_snapshot_destroy(before);
    tw_game_select(rig.game);
    assert_string_equal(Speech_of(Speech_id("sign.txt"))->text, "One.");
    assert_string_equal(stepped()->text, "Two.");
    assert_int_equal(seen()->reloads, 1);
}

static void an_asset_that_is_saved_again_and_again_does_not_pile_up(void **state) {
    static const char *const texts[] = {"a.", "b.", "c.", "d.", "e.", "f.", "g.", "h."};
    tw_snapshot *before = tw_snapshot_create();
    stepped();
    tw_game_snapshot(rig.game, before);
    for (int i = 0; i < TW_COUNT(texts); i++)
        save(WORDS, texts[i]);
    tw_game_select(rig.game);
    assert_string_equal(Speech_of(Speech_id("sign.txt"))->text, "One.");
    assert_string_equal(stepped()->text, "h.");
    save(WORDS, "i.");
    assert_int_equal(speeches_alive, 4);

    tw_game_restore(rig.game, before);
    tw_snapshot_destroy(before);
    assert_string_equal(Speech_of(Speech_id("sign.txt"))->text, "f.");
    assert_string_equal(stepped()->text, "i.");
}

// ---- Replays -----------------------------------------------------------------------------------

/// Changes `file` halfway, unless `text` is NULL.
static void record(int file, const char *text) {
    create_game();
    tw_recorder *recorder = tw_recorder_create(rig.game, REPLAY, NULL);
    run_steps(rig.game, 5);
    tw_game_select(rig.game);
    Speech_of(Speech_id("drawn.txt"));
    if (text)
        save(file, text);
    run_steps(rig.game, 5);
    assert_true(tw_recorder_finish(recorder, NULL));
}

/// Why the replay no longer holds, or "".
static const char *play(void) {
    static tw_failure failure;
    failure.text[0] = 0;
    tw_replay *replay = tw_replay_open(REPLAY, NULL);
    tw_game_desc desc = description();
    tw_game *game = tw_replay_start(replay, &desc, &(tw_playback_desc){.host = &rig.host}, NULL);
    tw_game_select(game);
    Speech_of(Speech_id("drawn.txt"));
    while (tw_replay_verify(replay, game, &failure) && tw_replay_feed(replay, game))
        tw_game_step(game);
    tw_game_destroy(game);
    tw_replay_close(replay);
    return failure.text[0] ? strstr(failure.text, ". ") + 2 : "";
}

static void a_replay_names_the_file_that_has_changed(void **state) {
    record(0, NULL);
    assert_string_equal(play(), "");
    rig.files[DRAWN].data = "No step reads this.";
    rig.files[WORDS].data = "Two.";
    assert_string_equal(play(), "The file \"words.txt\" of the Speech \"sign.txt\" has changed.");
    rig.files[SIGN].data = NULL;
    assert_string_equal(play(), "The Speech \"sign.txt\" cannot be read.");
}

static void other_line_endings_are_not_blamed(void **state) {
    rig.files[WORDS].data = "One\nand\n\ntwo.";
    record(0, NULL);
    rig.files[WORDS].data = "One\r\nand\r\n\r\ntwo.";
    assert_string_equal(play(), "");
    rig.files[IMAGE].data = "4";
    assert_string_equal(play(), "The image \"jar.png\" was 3x1, and is 4x1.");
}

static void a_replay_holds_over_a_reload_that_no_rule_read(void **state) {
    record(DRAWN, "Drawn again.");
    assert_int_equal(seen()->reloads, 1);
    assert_string_equal(play(), "");
    record(FONT, "9");
    assert_string_equal(play(), "");
}

static void a_replay_tells_of_a_reload_that_a_rule_read(void **state) {
    record(WORDS, "Two.");
    rig.files[WORDS].data = "One.";
    assert_string_equal(play(), "The file \"words.txt\" of the Speech \"sign.txt\" was reloaded "
                                "during the recording.");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_changed_part_reloads_its_asset_for_the_next_step),
        TEST(a_file_that_is_still_being_written_is_left_alone),
        TEST(a_broken_file_keeps_the_old_asset_until_it_is_mended),
        TEST(a_file_that_only_a_failed_reload_named_is_watched),
        TEST(what_was_missing_from_the_start_loads_when_it_appears),
        TEST(a_file_that_is_saved_unchanged_reloads_nothing),
        TEST(a_check_looks_at_no_more_files_than_it_is_told_to),
        TEST(steps_that_run_again_see_the_assets_that_they_saw),
        TEST(playing_on_from_a_rewind_takes_the_newest_assets),
        TEST(an_asset_that_is_saved_again_and_again_does_not_pile_up),
        TEST(a_replay_names_the_file_that_has_changed),
        TEST(other_line_endings_are_not_blamed),
        TEST(a_replay_holds_over_a_reload_that_no_rule_read),
        TEST(a_replay_tells_of_a_reload_that_a_rule_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
