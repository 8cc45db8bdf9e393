// What the game's thread pays for saving 100,000 sprites, against a snapshot of them. Both sides
// include the step. The files go nowhere, as the disk is the other thread's matter.
#include "bench.h"

enum {
    ROUNDS = 9
};

static void populate(tw_world *world) {
    tw_random *random = tw_stream("sprites");
    for (int i = 0; i < ENTITY_COUNT; i++)
        tw_spawn(world,
                 TW(tw_transform, .position = tw_random_in_rect(random, tw_xywh(0, 0, 1280, 720))),
                 TW(tw_sprite, .size = {4, 4}));
}

static bool write_nowhere(void *user, const char *name, const void *bytes, size_t size,
                          tw_failure *failure) {
    (void)user, (void)name, (void)bytes, (void)size, (void)failure;
    return true;
}

static double time_save(tw_game *game, const tw_storage *storage) {
    double start = bench_cpu_ns();
    tw_save("bench");
    tw_game_step(game);
    double spent = bench_cpu_ns() - start;
    if (tw_slot_result_at(0))
        bench_fail("save: the step waited for the slot to be written");
    storage->catch_up(storage->user, NULL);
    tw_game_step(game);
    if (!tw_slot_result_at(0) || !tw_slot_result_at(0)->has_worked)
        bench_fail("save: the slot was not saved");
    return spent / 1e6;
}

static double time_snapshot(tw_game *game, tw_snapshot *snapshot) {
    double start = bench_cpu_ns();
    tw_game_snapshot(game, snapshot);
    tw_game_step(game);
    return (bench_cpu_ns() - start) / 1e6;
}

bench_result bench_save(void) {
    tw_storage *storage = tw_folder_storage_create("no such folder");
    storage->write = write_nowhere;
    storage->lock = NULL;
    storage->unlock = NULL;
    const tw_scene_desc scene = {.enter = populate};
    tw_failure failure;
    tw_game *game = tw_game_create(&(tw_game_desc){.scene = &scene},
                                   &(tw_run_desc){.storage = storage}, &failure);
    if (!game)
        bench_fail(failure.text);
    tw_game_select(game);
    tw_game_begin_frame(game, 0);
    tw_snapshot *snapshot = tw_snapshot_create();
    double saves[ROUNDS], snapshots[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        saves[i] = time_save(game, storage);
        snapshots[i] = time_snapshot(game, snapshot);
    }
    tw_snapshot_destroy(snapshot);
    tw_game_destroy(game);
    tw_folder_storage_destroy(storage);
    return (bench_result){bench_median(saves, ROUNDS), bench_median(snapshots, ROUNDS), "ms/step",
                          "a snapshot"};
}
