// Recording a run, playing it again, and making a walk of it; and replays that are damaged.
#include "base/hash.h"
#include "play/replay/read.h"
#include "play/replay/recorder.h"
#include "play/replay/sample.h"
#include "play/walk/from_replay.h"
#include "sim/game/game.h"
#include <math.h>
#include <tickwork/record/walk.h>

#define PATH "replay_test.replay"

enum {
    STEPS = 150
};

static uint64_t hashes[STEPS + 1];

static tw_buffer take_file(void) {
    tw_buffer bytes = {0};
    FILE *file = fopen(PATH, "rb");
    assert_non_null(file);
    for (int byte; (byte = fgetc(file)) != EOF;)
        *tw_buffer_extend(&bytes, 1) = (uint8_t)byte;
    assert_int_equal(fclose(file), 0);
    assert_int_equal(remove(PATH), 0);
    return bytes;
}

static tw_buffer record(tw_game_desc desc, const tw_host *host, int steps,
                        void (*post)(tw_game *)) {
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.seed = 7, .host = host}, NULL);
    tw_recorder *recorder = tw_recorder_create(game, PATH, NULL);
    assert_non_null(recorder);
    hashes[0] = tw_game_hash(game);
    for (int step = 1; step <= steps; step++) {
        post(game);
        tw_game_step(game);
        if (step <= STEPS)
            hashes[step] = tw_game_hash(game);
    }
    tw_game_destroy(game);
    assert_true(tw_recorder_finish(recorder, NULL));
    return take_file();
}

/// Returns how many steps ran, each to its hash in the last recording; or -1 with a failure.
static int play(const tw_buffer *file, tw_game_desc desc, const tw_host *host,
                tw_failure *failure) {
    *failure = (tw_failure){""};
    tw_replay *replay = tw_replay_open_bytes(file->bytes, file->size, "it", failure);
    tw_game *game =
        replay ? tw_replay_start(replay, &desc, &(tw_playback_desc){.host = host}, failure) : NULL;
    int steps = 0;
    for (; game && tw_replay_verify(replay, game, failure); steps++) {
        assert_int_equal(tw_game_hash(game), hashes[steps]);
        post_action(game, "up", 1);
        if (!tw_replay_feed(replay, game))
            break;
        tw_game_step(game);
    }
    tw_game_destroy(game);
    tw_replay_close(replay);
    return failure->text[0] ? -1 : steps;
}

static void every_kind_of_input_plays_to_the_same_hashes_whatever_is_posted(void **state) {
    tw_buffer file = record(swarm(), NULL, STEPS, post_sample_input);
    tw_failure failure;
    assert_int_equal(play(&file, swarm(), NULL, &failure), STEPS);
    tw_buffer_free(&file);
}

static void every_flipped_bit_is_an_error(void **state) {
    tw_buffer file = record(swarm(), NULL, STEPS, post_sample_input);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        tw_failure failure = {""};
        file.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_null(tw_replay_open_bytes(file.bytes, file.size, "it", &failure));
        assert_contains(failure.text, "it is ");
        file.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    tw_buffer_free(&file);
}

static void every_cut_is_an_error_or_a_shorter_run_that_says_so(void **state) {
    tw_buffer file = record(swarm(), NULL, STEPS, post_sample_input);
    int longest = -1;
    for (size_t size = 0; size < file.size; size++) {
        tw_buffer cut = {0};
        tw_buffer_write(&cut, file.bytes, size);
        tw_replay *replay = tw_replay_open_bytes(cut.bytes, size, "it", NULL);
        assert_true(!replay || tw_replay_about(replay)->ending == TW_REPLAY_CUT_SHORT);
        tw_replay_close(replay);
        tw_failure failure;
        int steps = play(&cut, swarm(), NULL, &failure);
        assert_true(steps >= longest && (steps < 0 || steps % 60 == 0));
        longest = steps;
        tw_buffer_free(&cut);
    }
    assert_int_equal(longest, 120);
    tw_buffer_free(&file);
}

static void a_newer_format_and_another_game_are_refused(void **state) {
    tw_buffer file = record(swarm(), NULL, 5, post_sample_input);
    tw_game_desc other = swarm();
    other.title = "Other";
    tw_failure failure;
    play(&file, other, NULL, &failure);
    assert_contains(failure.text, "another game: of \"Tickwork\", and this is \"Other\"");
    file.bytes[8] = 2;
    play(&file, swarm(), NULL, &failure);
    assert_contains(failure.text, "is in replay format 2");
    tw_buffer_free(&file);
}

static void format_1_still_opens(void **state) {
    tw_replay *replay = tw_replay_open(FORMAT_1, NULL);
    assert_non_null(replay);
    const tw_replay_info *info = tw_replay_about(replay);
    assert_string_equal(info->title, "Swarm");
    assert_string_equal(info->engine_version, "0.1.0");
    assert_string_equal(info->run.arguments[1], "two");
    assert_null(info->run.arguments[2]);
    assert_int_equal(info->run.seed, 7);
    assert_int_equal(info->steps_per_second, 30);
    assert_int_equal(info->step_count, 70);
    assert_int_equal(info->ending, TW_REPLAY_FINISHED);

    tw_game_desc desc = swarm();
    tw_game *game =
        tw_replay_start(replay, &desc, &(tw_playback_desc){.is_unverified = true}, NULL);
    for (int step = 0; step < 9 && tw_replay_feed(replay, game); step++)
        tw_game_step(game);
    tw_game_select(game);
    assert_true(tw_held(0, "right"));
    assert_vec2_near(tw_pointer().position, 100.0f / 3, 7.123456f, 0);
    assert_vec2_near(tw_viewport().size, 400, 180, 0);
    assert_string_equal(tw_replay_name_of(replay, tw_name_hash("right")), "right");
    tw_game_destroy(game);
    tw_replay_close(replay);
}

static void the_version_is_the_projects(void **state) {
    assert_string_equal(TW_VERSION, PROJECT_VERSION);
}

static void every_float_comes_back_with_its_bits(void **state) {
    tw_random random = tw_random_make(1);
    const float odd[] = {0, -0.0f, 1e6f, -999999.94f, 1e-45f, INFINITY, 1.0f / 3, 3e38f};
    float previous = 0;
    for (int i = 0; i < 100000; i++) {
        float value = i % 3 == 0   ? odd[tw_random_int(&random, 0, TW_COUNT(odd) - 1)]
                      : i % 3 == 1 ? (float)tw_random_int(&random, -9999, 9999) / 3
                                   : tw_random_float(&random, -2e6f, 2e6f);
        float back = tw_unpack_value(tw_pack_value(value, previous), previous);
        assert_memory_equal(&back, &value, sizeof value);
        previous = value;
    }
}

// ---- Size and cost -----------------------------------------------------------------------------

static const tw_scene_desc empty = {0};

/// Ten presses a second.
static void mash_keys(tw_game *game) {
    static const tw_control keys[] = {TW_KEY_LEFT, TW_KEY_UP, TW_KEY_SPACE, TW_KEY_D, TW_KEY_S};
    uint64_t step = tw_game_time(game)->step;
    if (step % 3 == 0)
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_CONTROL,
                                             .control = keys[step / 6 % 5],
                                             .value = step % 6 == 0});
}

/// In every step, by a few pixels of a window at three times the logical size.
static void move_pointer(tw_game *game) {
    float time = (float)tw_game_time(game)->step / 60;
    tw_vec2 at = {floorf(480 + 300 * tw_sin(time)) / 3, floorf(270 + 200 * tw_cos(time)) / 3};
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = at});
}

static void ten_minutes_of_play_are_small(void **state) {
    tw_buffer keys = record((tw_game_desc){.scene = &empty}, NULL, 36000, mash_keys);
    tw_buffer pointer = record((tw_game_desc){.scene = &empty}, NULL, 36000, move_pointer);
    assert_in_range(keys.size, 36000, 150000);
    assert_in_range(pointer.size, 36000, 260000);
    tw_buffer_free(&keys);
    tw_buffer_free(&pointer);
}

static void a_steady_recorded_step_allocates_nothing(void **state) {
    tw_game *game = make_game((tw_game_desc){.scene = &empty}, 1);
    tw_recorder *recorder = tw_recorder_create(game, PATH, NULL);
    uint64_t allocations = 0;
    for (int step = 0; step < 1000; step++) {
        allocations = step == 100 ? tw_allocation_count() : allocations;
        mash_keys(game);
        tw_game_step(game);
    }
    assert_int_equal(tw_allocation_count(), allocations);
    assert_true(tw_recorder_finish(recorder, NULL));
    tw_game_step(game);
    tw_game_destroy(game);
    assert_int_equal(remove(PATH), 0);
}

static void a_recorder_with_no_file_gives_up_at_its_limit(void **state) {
    static const uint8_t mebibyte[1 << 20];
    tw_step_input input = {0};
    tw_step_input_add_payload(&input, TW_PAYLOAD_TEXT, 1, mebibyte, sizeof mebibyte);
    for (int steps = 31; steps <= 33; steps += 2) {
        tw_game_desc desc = {.scene = &empty};
        tw_recorder *recorder = tw_recorder_prepare(&desc, &(tw_run_desc){0}, 0);
        tw_game *game = make_game(desc, 0);
        tw_recorder_attach(recorder, game);
        for (int step = 0; step < steps; step++) {
            tw_game_supply_input(game, &input, true);
            tw_game_step(game);
        }
        assert_int_equal(tw_recorder_end_in_crash(recorder, &(tw_crash){0}) != NULL, steps == 31);
        tw_recorder_finish(recorder, NULL);
        tw_game_destroy(game);
    }
    tw_step_input_free(&input);
}

static void a_recorder_needs_a_run_from_its_start(void **state) {
    tw_game *game = make_game(swarm(), 1);
    tw_snapshot *start = tw_snapshot_create();
    tw_game_snapshot(game, start);
    tw_failure failure;
    tw_recorder *recorder = tw_recorder_create(game, PATH, NULL);
    assert_null(tw_recorder_create(game, PATH, &failure));
    run_steps(game, 5);
    tw_game_restore(game, start);
    run_steps(game, 5);
    assert_false(tw_recorder_finish(recorder, &failure));
    assert_contains(failure.text, "stops at step 5, as the game was restored");
    assert_null(tw_recorder_create(game, PATH, &failure));
    assert_contains(failure.text, "has already stepped");
    tw_snapshot_destroy(start);
    tw_game_destroy(game);
    assert_int_equal(remove(PATH), 0);
}

// ---- As a walk ---------------------------------------------------------------------------------

/// The text lasts until the next call.
static const char *convert_and_play(void (*post)(tw_game *)) {
    static char text[1 << 16];
    tw_buffer file = record(swarm(), NULL, STEPS, post);
    tw_replay *replay = tw_replay_open_bytes(file.bytes, file.size, "it", NULL);
    tw_game_desc desc = swarm();
    tw_game *game = tw_replay_start(replay, &desc, NULL, NULL);
    tw_converter *converter = tw_converter_create(replay, game);
    while (tw_converter_guess(converter, game)) {
        tw_game_step(game);
        tw_converter_check(converter, game);
    }
    const tw_buffer *walk = tw_converter_finish(converter, true);
    (void)snprintf(text, sizeof text, "%.*s", (int)walk->size, (const char *)walk->bytes);
    tw_converter_destroy(converter);
    tw_game_destroy(game);
    tw_replay_close(replay);
    tw_buffer_free(&file);

    char ending[64];
    (void)snprintf(ending, sizeof ending, "expect hash %016llx\n",
                   (unsigned long long)hashes[STEPS]);
    assert_contains(text, ending);
    tw_failure failure;
    if (tw_walk_play(&desc, text, &failure) != TW_WALK_PASSED)
        fail_msg("%s\n%s", failure.text, text);
    return text;
}

static void press_every_key(tw_game *game) {
    for (uint64_t i = 0; i < 4; i++) {
        tw_control key = (tw_control)(tw_game_time(game)->step / 2 * 4 + i);
        if (key < TW_PAD_SOUTH && tw_control_name(key)[0])
            tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_CONTROL,
                                                 .control = key,
                                                 .value = tw_game_time(game)->step % 2 == 0});
    }
}

static void keys_and_the_pointer_become_a_walk_that_a_person_would_write(void **state) {
    assert_contains(convert_and_play(mash_keys),
                    "seed 7\nhold key Left\nwait 3\nrelease key Left\nwait 3\nhold key Up\n");
    assert_contains(convert_and_play(move_pointer), "seed 7\npoint 160 156.66667\nwait 1\n");
    assert_null(strstr(convert_and_play(press_every_key), "raw"));
}

static void any_other_input_becomes_a_walk_that_ends_in_the_same_hash(void **state) {
    const char *walk = convert_and_play(post_sample_input);
    assert_contains(walk, "touch 0 down 3 4\n");
    assert_contains(walk, "raw binding left");
}

// ---- What has changed --------------------------------------------------------------------------

static bool load_square(void *side, const char *name, tw_pixels *pixels, tw_failure *failure) {
    *pixels = tw_pixels_make(*(int *)side, *(int *)side);
    return true;
}

static void weigh(tw_world *world) {
    if (tw_time()->step == 77)
        tw_single(world, Hive)->honey = tw_image_size(tw_image("jar.png")).x;
}

static void measure_outside_the_step(tw_game *game) {
    tw_game_select(game);
    tw_image_size(tw_image("sky.png"));
}

static void a_mismatch_names_the_step_and_an_image_that_a_step_measured(void **state) {
    int side = 8;
    const tw_host host = {.load_image = load_square, .user = &side};
    const tw_scene_desc scene = {.enter = build_hive, .systems = TW_SYSTEMS(weigh)};
    tw_buffer file = record((tw_game_desc){.scene = &scene}, &host, 99, measure_outside_the_step);
    side = 9;
    tw_failure failure;
    play(&file, (tw_game_desc){.scene = &scene}, &host, &failure);
    assert_string_equal(
        failure.text,
        "it no longer matches at step 77. The image \"jar.png\" was 8x8, and is 9x9.");
    tw_buffer_free(&file);
}

static void a_mismatch_names_the_engine_version_and_the_step_rate(void **state) {
    tw_replay *replay = tw_replay_open(FORMAT_1, NULL);
    tw_game_desc desc = swarm();
    desc.title = "Swarm";
    tw_game *game = tw_replay_start(replay, &desc, NULL, NULL);
    tw_failure failure = {""};
    while (tw_replay_verify(replay, game, &failure) && tw_replay_feed(replay, game))
        tw_game_step(game);
    assert_contains(failure.text, "The engine was version 0.1.0, and is " TW_VERSION);
    assert_contains(failure.text, "The step rate was 30, and is 60.");
    tw_game_destroy(game);
    tw_replay_close(replay);
}

static void dash(tw_game *game) {
    post_action(game, "dash", 1);
}

static void raise_dust(tw_world *world) {
    if (tw_pressed(0, "dash"))
        tw_spawn(world, TW(Hive));
}

static void a_mismatch_names_an_action_that_is_gone(void **state) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(raise_dust)};
    tw_game_desc desc = {.scene = &scene, .actions = TW_ACTIONS(TW_ACTION("dash", TW_KEY_Q))};
    tw_buffer file = record(desc, NULL, 5, dash);
    tw_failure failure;
    play(&file, (tw_game_desc){.scene = &empty}, NULL, &failure);
    assert_contains(failure.text, "The action \"dash\" is gone.");
    tw_buffer_free(&file);
}

TW_FONT(Wide, .file = "wide.ttf");

static tw_face *open_font(void *user, const char *name, tw_face_metrics *metrics,
                          tw_failure *failure) {
    *metrics = (tw_face_metrics){.units_per_em = 10, .ascent = 8, .descent = 2};
    return user;
}

static int shape(tw_face *face, const tw_text_run *run, const tw_shaped_glyph **glyphs) {
    static tw_shaped_glyph shaped[16];
    for (int i = run->first; i < run->end; i++)
        shaped[i - run->first] = (tw_shaped_glyph){.glyph = 1, .cluster = i, .advance = 77};
    *glyphs = shaped;
    return run->end - run->first;
}

static void read_the_step(tw_world *world) {
    if (tw_time()->step == 0)
        build_hive(world);
    tw_single(world, Hive)->honey +=
        tw_measure_text(&(tw_text_style){.font = tw_font("Wide"), .size = 10},
                        tw_format("%d", (int)tw_time()->step))
            .x;
}

static void measured_text_comes_from_the_replay_even_in_the_enter_hook(void **state) {
    const tw_host host = {.open_font = open_font, .shape = shape, .user = hashes};
    const tw_scene_desc scene = {.enter = read_the_step, .systems = TW_SYSTEMS(read_the_step)};
    tw_buffer file = record((tw_game_desc){.scene = &scene}, &host, 20, mash_keys);
    tw_game *fontless = make_game((tw_game_desc){.scene = &scene}, 7);
    assert_int_not_equal(tw_game_hash(fontless), hashes[0]);
    tw_failure failure;
    assert_int_equal(play(&file, (tw_game_desc){.scene = &scene}, NULL, &failure), 20);
    tw_game_destroy(fontless);
    tw_buffer_free(&file);
}

// ---- How a run begins and ends -----------------------------------------------------------------

TW_SCENE(Meadow, .enter = NULL);
TW_STATE(Dawn, .scene = "Meadow");
TW_STATE(Dusk, .scene = "Meadow");

static void a_replay_and_its_walk_begin_where_the_run_did(void **state) {
    tw_game_desc desc = {.state = "Dawn"};
    tw_run_desc run = {.state = "Dusk", .first_step = 500};
    tw_recorder *recorder = tw_recorder_prepare(&desc, &run, TW_REPLAY_HAS_CHECKS);
    tw_game *game = tw_game_create(&desc, &run, NULL);
    tw_recorder_attach(recorder, game);
    const tw_buffer *file = tw_recorder_end_in_crash(recorder, &(tw_crash){0});
    tw_replay *replay = tw_replay_open_bytes(file->bytes, file->size, "it", NULL);
    tw_recorder_finish(recorder, NULL);
    tw_game_destroy(game);

    game = tw_replay_start(replay, &desc, NULL, NULL);
    assert_string_equal(tw_game_state(game), "Dusk");
    assert_int_equal(tw_game_time(game)->step, 500);
    tw_converter *converter = tw_converter_create(replay, game);
    assert_contains((const char *)tw_converter_finish(converter, false)->bytes, "start Dusk\n");
    tw_converter_destroy(converter);
    tw_game_destroy(game);
    tw_replay_close(replay);
}

static tw_recorder *crashing;
static const tw_buffer *left_by_crash;

static void crash_at_a_note(tw_world *world) {
    TW_READ(tw_game_world(), Note, note) {
        tw_single(world, Hive)->honey += (float)note->number;
        if (crashing)
            left_by_crash =
                tw_recorder_end_in_crash(crashing, &(tw_crash){.place = TW_CRASH_IN_STEP});
    }
}

static void the_step_that_crashed_has_its_messages_and_measures_its_own_text(void **state) {
    const tw_host host = {.open_font = open_font, .shape = shape, .user = hashes};
    const tw_scene_desc scene = {.enter = read_the_step,
                                 .systems = TW_SYSTEMS(read_the_step, crash_at_a_note)};
    tw_game_desc desc = {.scene = &scene};
    tw_run_desc run = {.host = &host};
    tw_recorder *recorder = crashing = tw_recorder_prepare(&desc, &run, 0);
    tw_game *game = tw_game_create(&desc, &run, NULL);
    tw_recorder_attach(recorder, game);
    hashes[0] = tw_game_hash(game);
    tw_game_post_message(game, TW(Note, .number = 4));
    tw_game_step(game);
    hashes[1] = tw_game_hash(game);
    crashing = NULL;
    tw_failure failure;
    assert_int_equal(play(left_by_crash, desc, &host, &failure), 1);
    tw_recorder_finish(recorder, NULL);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_input_plays_to_the_same_hashes_whatever_is_posted),
        cmocka_unit_test(every_flipped_bit_is_an_error),
        cmocka_unit_test(every_cut_is_an_error_or_a_shorter_run_that_says_so),
        cmocka_unit_test(a_newer_format_and_another_game_are_refused),
        cmocka_unit_test(format_1_still_opens),
        cmocka_unit_test(the_version_is_the_projects),
        cmocka_unit_test(every_float_comes_back_with_its_bits),
        cmocka_unit_test(ten_minutes_of_play_are_small),
        cmocka_unit_test(a_steady_recorded_step_allocates_nothing),
        cmocka_unit_test(a_recorder_with_no_file_gives_up_at_its_limit),
        cmocka_unit_test(a_recorder_needs_a_run_from_its_start),
        cmocka_unit_test(keys_and_the_pointer_become_a_walk_that_a_person_would_write),
        cmocka_unit_test(any_other_input_becomes_a_walk_that_ends_in_the_same_hash),
        cmocka_unit_test(a_mismatch_names_the_step_and_an_image_that_a_step_measured),
        cmocka_unit_test(a_mismatch_names_the_engine_version_and_the_step_rate),
        cmocka_unit_test(a_mismatch_names_an_action_that_is_gone),
        cmocka_unit_test(measured_text_comes_from_the_replay_even_in_the_enter_hook),
        cmocka_unit_test(a_replay_and_its_walk_begin_where_the_run_did),
        cmocka_unit_test(the_step_that_crashed_has_its_messages_and_measures_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
