// Text through hosts of our own, whose glyphs are all squares of one width.
#include "sim/create.h"
#include "sim/draw/list.h"
#include "sim/text/typesetter.h"
#include "support/game.h"
#include <tickwork/record.h>

TW_FONT(Body, .file = "body");

struct tw_face {
    int advance, calls, rasterized;
    tw_shaped_glyph glyphs[TW_MAX_WORD_CELLS];
};

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    tw_face *face = user;
    face->calls++;
    *metrics = (tw_face_metrics){1000, 700 + face->advance, 200};
    return face;
}

static int shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs) {
    face->calls++;
    for (int i = run->first; i < run->end; i++)
        face->glyphs[i - run->first] =
            (tw_shaped_glyph){run->characters[i], i, face->advance, 0, 0};
    *glyphs = face->glyphs;
    return run->end - run->first;
}

static bool rasterize(tw_face *face, uint32_t glyph, float em_px, float shift_px,
                      tw_glyph_bitmap *bitmap) {
    static const uint8_t row[1024];
    face->rasterized++;
    *bitmap = (tw_glyph_bitmap){.coverage = row, .width = (int)em_px, .height = (int)em_px};
    return true;
}

typedef struct {
    float width;
} Measured;
TW_COMPONENT(Measured, width);

static const char *(*label_at)(uint64_t step);
static float drawn_size;

static void measure(tw_world *world, const char *text) {
    tw_text_style style = TW_MAKE(tw_text_style, .font = tw_font("Body"));
    tw_vec2 size = tw_measure_text(&style, text);
    TW_EACH(world, (Measured, measured))
        measured->width = measured->width / 2 + size.x + size.y;
}

static void enter(tw_world *world) {
    tw_entity entity = tw_spawn(world, TW(Measured, .width = 0));
    tw_text_style style = TW_MAKE(tw_text_style, .font = tw_font("Body"));
    tw_get(world, entity, Measured)->width = tw_measure_text(&style, "Welcome").x;
}

static void measure_label(tw_world *world) {
    measure(world, label_at(tw_time()->step));
}

static void draw_next_label(const tw_world *world) {
    tw_pen_font(tw_font("Body"));
    tw_draw_text(tw_xy(0, 0), drawn_size, TW_WHITE, "%s", label_at(tw_time()->step + 1));
}

static const char *score(uint64_t step) {
    return tw_format("Score %d", (int)step * 37);
}

/// An old word, and one that is new every 50 steps.
static const char *chatter(uint64_t step) {
    int n = (int)(step / 50);
    return tw_format("Welcome %c%c%c%.*s", 'a' + n % 26, 'a' + n / 26 % 26, 'a' + n / 676 % 26,
                     n % 5, "xxxx");
}

/// With no face, the game has no host.
static tw_game *start(tw_face *face, uint64_t first_step, const tw_step_input *opening) {
    static const tw_system systems[] = {{.name = "measure", .run = measure_label}, {0}};
    static const tw_draw_system draw[] = {{"label", draw_next_label, .space = TW_SCREEN}, {0}};
    static const tw_scene_desc scene = {.enter = enter, .systems = systems, .draw = draw};
    tw_host host = {.user = face, .open_font = open_font, .shape = shape, .rasterize = rasterize};
    tw_run_desc run = {.first_step = first_step, .host = face ? &host : NULL};
    drawn_size = 12;
    tw_game *game = tw_game_create_again(&(tw_game_desc){.scene = &scene}, &run, opening, NULL);
    assert_non_null(game);
    return game;
}

static void a_replay_holds_under_another_shaper_or_none(void **state) {
    label_at = chatter;
    tw_face face = {.advance = 500};
    tw_face other = {.advance = 613};
    tw_game *game = start(&face, 0, NULL);
    tw_game *replays[] = {start(&other, 0, tw_game_opening_input(game)),
                          start(NULL, 0, tw_game_opening_input(game))};
    tw_game *live = start(&(tw_face){.advance = 613}, 0, NULL);
    assert_int_not_equal(tw_game_hash(live), tw_game_hash(game));
    tw_game_destroy(live);

    tw_step_input input = {0};
    for (int step = 0; step < 3 * TW_TEXT_EPOCH_STEPS + 10; step++) {
        tw_game_step_live(game, &input);
        for (int i = 0; i < TW_COUNT(replays); i++) {
            int calls = other.calls;
            tw_game_step_again(replays[i], &input);
            assert_int_equal(other.calls, calls);
            if (step % 50 == 48) {
                assert_int_equal(tw_game_hash(replays[i]), tw_game_hash(game));
                tw_game_draw(replays[i], 320, 180, 1);
            }
        }
    }
    tw_step_input_free(&input);
    tw_game_destroy(game);
    tw_game_destroy(replays[0]);
    tw_game_destroy(replays[1]);
}

static void a_step_that_runs_again_measures_what_was_never_recorded(void **state) {
    label_at = chatter;
    tw_face face = {.advance = 500};
    tw_game *game = start(&face, 0, NULL), *again = start(&face, 0, tw_game_opening_input(game));
    tw_game_step(game);
    tw_game_step_again(again, &(tw_step_input){0});
    assert_int_equal(tw_game_hash(again), tw_game_hash(game));
    tw_game_destroy(game);
    tw_game_destroy(again);
}

/// How wide a replay finds "Welcome", if the recording has `bytes` for that word.
static float width_replayed_from(const uint8_t *bytes, size_t size) {
    label_at = chatter;
    tw_face face = {.advance = 500};
    tw_game *game = start(&face, 0, NULL);
    const tw_step_input *opening = tw_game_opening_input(game);
    assert_int_equal(opening->payloads.count, 2);
    const tw_payload *font = &opening->payloads.items[0], *word = font + 1;
    // A line of 1400 and an ascent of 1200; then twice the advance, for each of seven letters.
    assert_int_equal(font->size, 4);
    assert_memory_equal(tw_payload_bytes(opening, font), "\xf8\x0a\xb0\x09", 4);
    assert_int_equal(word->size, 14);
    assert_memory_equal(tw_payload_bytes(opening, word), "\xe8\x07\xe8\x07", 4);

    tw_step_input damaged = {0};
    tw_step_input_add_payload(&damaged, TW_PAYLOAD_TEXT, font->key, tw_payload_bytes(opening, font),
                              font->size);
    tw_step_input_add_payload(&damaged, TW_PAYLOAD_TEXT, word->key, bytes, size);
    tw_game *replay = start(NULL, 0, &damaged);
    tw_game_select(replay);
    float width = tw_single(tw_game_scene(replay), Measured)->width;
    tw_game_destroy(replay);
    tw_game_destroy(game);
    tw_step_input_free(&damaged);
    return width;
}

static void a_damaged_measurement_reads_as_zeros_from_the_damage_on(void **state) {
    static const uint8_t too_few[] = {0xe8, 0x07}, cut_short[] = {0xe8, 0x07, 0xe8},
                         too_large[] = {0xe8, 0x07, 0xff, 0xff, 0xff, 0xff, 0x7f, 0xe8, 0x07};
    const float one_letter = 12.0f * 500 / 1400;
    assert_near(width_replayed_from(too_few, sizeof too_few), one_letter, 1e-4);
    assert_near(width_replayed_from(cut_short, sizeof cut_short), one_letter, 1e-4);
    assert_near(width_replayed_from(too_large, sizeof too_large), one_letter, 1e-4);
}

static void drawing_changes_no_recording(void **state) {
    label_at = chatter;
    tw_face face = {.advance = 500};
    tw_game *games[] = {start(&face, 0, NULL), start(&face, 0, NULL)};
    tw_step_input inputs[2] = {0};
    size_t bytes = 0;
    for (int step = 0; step < 200; step++) {
        tw_game_draw(games[0], 320, 180, 1);
        for (int i = 0; i < 2; i++)
            tw_game_step_live(games[i], &inputs[i]);
        assert_int_equal(inputs[0].payloads.count, inputs[1].payloads.count);
        assert_int_equal(inputs[0].payload_bytes.size, inputs[1].payload_bytes.size);
        assert_int_equal(tw_game_hash(games[0]), tw_game_hash(games[1]));
        bytes += inputs[0].payload_bytes.size;
    }
    // Two bytes a character: a space, and words of 3 to 7 letters.
    assert_int_equal(bytes, 2 * (1 + 3 + 4 + 5 + 6 + 7));
    for (int i = 0; i < 2; i++) {
        tw_step_input_free(&inputs[i]);
        tw_game_destroy(games[i]);
    }
}

static void a_changing_score_records_each_digit_once_and_allocates_nothing(void **state) {
    label_at = score;
    tw_face face = {.advance = 500};
    tw_game *game = start(&face, 0, NULL);
    tw_step_input input = {0};
    uint32_t payloads = 0;
    uint64_t allocations = 0;
    for (int step = 0; step < 5000; step++) {
        allocations = step == 3000 ? tw_allocation_count() : allocations;
        tw_game_step_live(game, &input);
        tw_game_draw(game, 320, 180, 1);
        payloads += input.payloads.count;
    }
    assert_int_equal(payloads, 12);
    assert_int_equal(tw_allocation_count(), allocations);
    tw_step_input_free(&input);
    tw_game_destroy(game);
}

static const char *never_the_same(uint64_t step) {
    char *word = tw_scratch(char, 7);
    for (int i = 0; i < 6; i++, step /= 26)
        word[i] = (char)('a' + step % 26);
    return word;
}

static void memory_stays_flat_when_every_word_is_new(void **state) {
    label_at = never_the_same;
    tw_face face = {.advance = 500};
    tw_game *game = start(&face, 0, NULL);
    run_steps(game, 2 * TW_TEXT_EPOCH_STEPS);
    uint64_t allocations = tw_allocation_count();
    run_steps(game, 6 * TW_TEXT_EPOCH_STEPS);
    assert_int_equal(tw_allocation_count(), allocations);
    tw_game_destroy(game);
}

static void the_deepest_sync_test_holds_across_an_epoch(void **state) {
    label_at = chatter;
    tw_face face = {.advance = 500};
    assert_in_range(TW_MAX_SYNC_DEPTH, 1, TW_TEXT_EPOCH_STEPS - 1);
    tw_game *game = start(&face, 2 * TW_TEXT_EPOCH_STEPS - 60, NULL);
    tw_sync_test *test = tw_sync_test_create(game, TW_MAX_SYNC_DEPTH);
    tw_failure failure;
    for (int step = 0; step < 200; step++)
        if (!tw_sync_test_step(test, &failure))
            fail_msg("%s", failure.text);
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
}

static void after_a_rewind_measurements_are_recorded_again(void **state) {
    label_at = chatter;
    tw_face face = {.advance = 500};
    tw_game *game = start(&face, 0, NULL);
    tw_game *replay = start(NULL, 0, tw_game_opening_input(game));
    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(game, snapshot);
    run_steps(game, 120);
    tw_game_restore(game, snapshot);

    tw_step_input input = {0};
    for (int step = 0; step < 150; step++) {
        tw_game_step_live(game, &input);
        tw_game_step_again(replay, &input);
        assert_int_equal(tw_game_hash(replay), tw_game_hash(game));
    }
    tw_step_input_free(&input);
    tw_snapshot_destroy(snapshot);
    tw_game_destroy(game);
    tw_game_destroy(replay);
}

static void glyphs_are_rasterised_once_for_each_size_and_share_a_draw_call(void **state) {
    label_at = score;
    tw_face face = {.advance = 300};
    tw_game *game = start(&face, 0, NULL);
    for (int scale = 1; scale <= 4; scale++) {
        tw_game_draw(game, 320 * scale, 180 * scale, 1);
        int rasterized = face.rasterized;
        const tw_draw_list *list = tw_game_draw(game, 320 * scale, 180 * scale, 1);
        assert_int_equal(face.rasterized, rasterized);
        assert_int_equal(list->batch_count, 1);
        // The em is 10 logical pixels, and each texel, with the margin, covers one real pixel.
        const tw_quad *quad = &list->chunks->quads[0];
        assert_near((quad->detail[2] - quad->detail[0]) * TW_ATLAS_SIDE, 10 * scale + 2, 1e-3);
        assert_near((quad->b.x - quad->a.x) * (float)scale, 10 * scale + 2, 1e-3);
    }
    tw_game_destroy(game);
}

static void text_that_keeps_growing_reuses_the_atlas(void **state) {
    label_at = score;
    tw_face face = {.advance = 300};
    tw_game *game = start(&face, 0, NULL);
    for (int frame = 0; frame < 300; frame++) {
        drawn_size = 100 + (float)frame / 4;
        assert_int_equal(tw_game_draw(game, 320, 180, 1)->quad_count, strlen("Score 37"));
        tw_game_select(game);
        assert_in_range(tw_thread_typesetter->atlas.shelves.page_count, 1, 4);
    }
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_holds_under_another_shaper_or_none),
        cmocka_unit_test(a_step_that_runs_again_measures_what_was_never_recorded),
        cmocka_unit_test(a_damaged_measurement_reads_as_zeros_from_the_damage_on),
        cmocka_unit_test(drawing_changes_no_recording),
        cmocka_unit_test(a_changing_score_records_each_digit_once_and_allocates_nothing),
        cmocka_unit_test(memory_stays_flat_when_every_word_is_new),
        cmocka_unit_test(the_deepest_sync_test_holds_across_an_epoch),
        cmocka_unit_test(after_a_rewind_measurements_are_recorded_again),
        cmocka_unit_test(glyphs_are_rasterised_once_for_each_size_and_share_a_draw_call),
        cmocka_unit_test(text_that_keeps_growing_reuses_the_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
