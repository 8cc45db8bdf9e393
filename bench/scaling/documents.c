// What is inside a save: writing and reading a slot, and merging a profile that two builds share.
#include "harness.h"
#include "sim/reflect/values.h"

typedef struct {
    int level, stars;
} ScaleRun;
TW_STRUCT(ScaleRun, level, stars);
TW_LIST(ScaleRuns, ScaleRun);

typedef struct {
    char name[16];
    tw_image_id face;
    ScaleRuns runs;
} ScaleHero;
TW_COMPONENT(ScaleHero, name, face, (ScaleRuns, runs));

static void spawn_heroes(tw_world *world) {
    for (int i = 0; i < bench_size; i++) {
        ScaleHero hero = {"hero", tw_image(tw_format("face%d.png", i)), {{0}}};
        ScaleRuns_push(&hero.runs, (ScaleRun){i, 3});
        tw_spawn(world, TW_FROM(ScaleHero, &hero), TW(tw_transform));
    }
}

static void use_streams(tw_world *world) {
    (void)world;
    for (int i = 0; i < bench_size; i++)
        tw_random_int(tw_stream(tw_format("stream%d", i)), 0, 9);
}

static void save_and_load(void (*enter)(tw_world *)) {
    const tw_scene_desc scene = {.enter = enter};
    tw_game *game = bench_game(&scene, NULL);
    tw_game_step(game);
    uint64_t hash = tw_game_hash(game);
    bool has_worked = tw_game_save(game, "a", NULL);
    tw_game_step(game);
    has_worked = has_worked && tw_game_load(game, "a", NULL);
    tw_game_step(game);
    if (!has_worked || tw_game_hash(game) != hash)
        bench_fail("the slot does not give the game back");
    bench_finish(game);
}

static void slot_of_entities(int size) {
    (void)size;
    save_and_load(spawn_heroes);
}
BENCH_SCALING(slot_of_entities, slot_of_entities, 2000);

static void slot_of_streams(int size) {
    (void)size;
    save_and_load(use_streams);
}
BENCH_SCALING(slot_of_streams, slot_of_streams, 1000);

/// The other build saw no stars, and has turned the list round.
static void merge_runs(tw_world *world) {
    (void)world;
    ScaleRuns original = {0}, seen = {0}, changed = {0};
    for (int i = 0; i < bench_size; i++) {
        ScaleRuns_push(&original, (ScaleRun){i, i + 1});
        ScaleRuns_push(&seen, (ScaleRun){i, 0});
        ScaleRuns_push(&changed, (ScaleRun){bench_size - 1 - i, 0});
    }
    tw_merge_value(TW_TYPE(ScaleRuns), &original, &seen, &changed);
    if (ScaleRuns_at(changed, 0)->stars != bench_size)
        bench_fail("the merge has lost the stars");
}

static void profile_merge(int size) {
    (void)size;
    const tw_scene_desc scene = {.enter = merge_runs};
    tw_game *game = bench_game(&scene, NULL);
    tw_game_step(game);
    bench_finish(game);
}
BENCH_SCALING(profile_merge, profile_merge, 5000);
