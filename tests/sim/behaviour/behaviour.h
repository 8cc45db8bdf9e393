// A game with one entity, which a test scripts step by step. Every step is also run twice, to check
// that the snapshot holds all of the state.
#pragma once

#include "sim/game/game.h"
#include "support/game.h"
#include <tickwork/record.h>

static kept_log logged;
static tw_game *game;
static tw_sync_test *sync_test;
static void (*script)(tw_world *world, tw_entity hero, int step);

static inline void follow_script(tw_world *world) {
    int step = (int)tw_time()->step;
    tw_entity hero = step > 0
                         ? tw_find(world, "hero")
                         : tw_spawn(world, TW(tw_name, "hero"), TW(tw_transform), TW(tw_sprite));
    script(world, hero, step);
}

static inline void log_sound(const tw_game *from, tw_value request) {
    const tw_sound_request *sound = tw_value_as(request, tw_sound_request);
    if (sound)
        tw_info("%s %g %g %g at %d", tw_name_of(sound->sound), (double)sound->volume,
                (double)sound->pitch, (double)sound->pan, (int)tw_game_time(from)->step);
}

static inline int end_game(void **state) {
    if (game) {
        tw_failure failure;
        if (!tw_game_validate(game, &failure))
            fail_msg("%s", failure.text);
        tw_sync_test_destroy(sync_test);
        tw_game_destroy(game);
    }
    game = NULL;
    return 0;
}

/// The script runs on entering the scene, as step 0, and then as the scene's only system.
static inline void play(void (*with)(tw_world *world, tw_entity hero, int step)) {
    static const tw_system systems[] = {
        {.name = "script", .run = follow_script, .while_paused = true}, {0}};
    static const tw_scene_desc scene = {.enter = follow_script, .systems = systems};
    end_game(NULL);
    script = with;
    game =
        make_game((tw_game_desc){.scene = &scene, .serve = log_sound, .log = keep_in(&logged)}, 1);
    sync_test = tw_sync_test_create(game, 2);
    tw_game_select(game);
}

static inline void run_to(int step) {
    tw_failure failure;
    while ((int)tw_game_time(game)->step < step)
        if (!tw_sync_test_step(sync_test, &failure))
            fail_msg("%s", failure.text);
    tw_game_select(game);
}

/// What was logged, without the names of the systems, and with "; " after each entry.
static inline const char *said(void) {
    static char text[sizeof logged.text];
    char *out = text;
    for (const char *line = logged.text; *line; line = strchr(line, '\n') + 1) {
        for (const char *in = strstr(line, ": ") + 2; *in != '\n'; in++)
            *out++ = *in;
        *out++ = ';';
        *out++ = ' ';
    }
    *out = 0;
    return text;
}

static inline const char *dump(void) {
    static char text[1 << 16];
    FILE *file = tmpfile();
    assert_true(tw_game_dump(game, file));
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    (void)fclose(file);
    return text;
}

#define SCRIPT(name) static void name(tw_world *world, tw_entity hero, int step)
#define WORLD tw_game_scene(game)
#define HERO tw_find(WORLD, "hero")
#define HEROS(T) tw_get(WORLD, HERO, T)
#define GAME_TEST(name) cmocka_unit_test_teardown(name, end_game)
