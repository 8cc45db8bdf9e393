// A game that a test scripts step by step, and all that it has sounded like.
#pragma once

#include "signals.h"
#include "support/game.h"
#include "support/memory_host.h"
#include <tickwork/app.h>
#include <tickwork/audio.h>

enum {
    STEP_FRAMES = RATE / 60,
    MOST_STEPS = 300,
};

static kept_log logged;
static memory_file files[8];
static tw_host host;
static tw_storage *storage; ///< May be NULL.
static tw_game *game;
static tw_audio *audio;
static void (*script)(tw_world *world, int step);
static float tape[2 * STEP_FRAMES * MOST_STEPS];
static int taped_steps;

#define SCRIPT(name) static void name(tw_world *world, int step)

/// Takes the bytes. A name that is in use gets new contents.
static inline void add_file(const char *name, wav file) {
    memory_file *slot = files;
    while (slot->name && strcmp(slot->name, name) != 0)
        slot++;
    free((void *)slot->data);
    *slot = (memory_file){name, file.bytes, file.size};
}

#define add_wav(name, ...) add_file(name, make_wav((wav_desc){.hertz = __VA_ARGS__}))

static inline wav read_fixture(const char *path) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    wav file = {.bytes = malloc(1 << 16)};
    file.size = fread(file.bytes, 1, 1 << 16, stream);
    (void)fclose(stream);
    return file;
}

static inline void end_game(void) {
    tw_audio_destroy(audio);
    tw_game_destroy(game);
    audio = NULL;
    game = NULL;
}

static inline int clean_up(void **state) {
    end_game();
    tw_folder_storage_destroy(storage);
    storage = NULL;
    for (memory_file *file = files; file->name; file++) {
        free((void *)file->data);
        *file = (memory_file){0};
    }
    return 0;
}

static inline void follow_script(tw_world *world) {
    (void)world;
    script(tw_scene_world(), (int)tw_time()->step);
}

/// The script runs in every step, even while the scene is paused. The screen is 400 by 200.
static inline void make_silent_game(void (*with)(tw_world *world, int step)) {
    static const tw_system systems[] = {
        {.name = "script", .run = follow_script, .while_paused = true}, {0}};
    static const tw_scene_desc scene = {0};
    end_game();
    script = with;
    host = memory_host(files);
    game = tw_game_create(&(tw_game_desc){.scene = &scene,
                                          .systems = systems,
                                          .screen = {.width = 400, .height = 200},
                                          .log = keep_in(&logged)},
                          &(tw_run_desc){.host = &host, .storage = storage}, NULL);
    assert_non_null(game);
    taped_steps = 0;
}

static inline void tape_steps(int count) {
    while (count-- > 0) {
        assert_true(taped_steps < MOST_STEPS);
        tw_game_step(game);
        tw_audio_update(audio);
        tw_audio_mix(audio, &tape[(size_t)taped_steps++ * 2 * STEP_FRAMES], STEP_FRAMES);
    }
}

static inline void play_with(void (*with)(tw_world *, int), int steps, tw_audio_desc desc) {
    make_silent_game(with);
    audio = tw_audio_create(game, &desc);
    tape_steps(steps);
}

static inline void play(void (*with)(tw_world *world, int step), int steps) {
    play_with(with, steps, (tw_audio_desc){0});
}

/// What was heard after `from` steps, until `to`. Six steps hold whole cycles of any 10 Hz.
static inline signal_view left(int from, int to) {
    return (signal_view){&tape[(size_t)from * 2 * STEP_FRAMES], (to - from) * STEP_FRAMES};
}

static inline signal_view right(int from, int to) {
    return (signal_view){left(from, to).samples + 1, left(from, to).frames};
}

/// The largest step of a 100 Hz tone at half scale is 0.0065, and its ramp at the start adds this
/// much. Cut off with no ramp, it would jump by up to 0.5.
#define NO_CLICK 0.012

#define TEST(name) cmocka_unit_test_teardown(name, clean_up)
