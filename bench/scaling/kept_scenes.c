// Rooms of ten entities that are left dormant: visiting them, and what a game does with them all.
#include "harness.h"

TW_TAG(RoomTag0);
TW_TAG(RoomTag1);
TW_TAG(RoomTag2);
TW_TAG(RoomTag3);

static void furnish(tw_world *world) {
    const tw_value tags[] = {TW(RoomTag0), TW(RoomTag1), TW(RoomTag2), TW(RoomTag3)};
    for (int i = 0; i < 10; i++) {
        tw_entity entity = tw_spawn(world, TW(tw_transform));
        for (int bit = 0; bit < TW_COUNT(tags); bit++)
            if (i >> bit & 1)
                tw_add(world, entity, tags[bit]);
    }
}

static void move_on(tw_world *world) {
    (void)world;
    if (tw_time()->step <= (uint64_t)bench_size)
        tw_change_scene("KeptRoom", .key = (int)tw_time()->step, .keep = true);
}

TW_SCENE(KeptRoom, .enter = furnish, .systems = TW_SYSTEMS(move_on));
TW_STATE(KeepingRooms, .scene = "KeptRoom");

static tw_game *visit(int rooms) {
    tw_failure failure;
    tw_game *game = tw_game_create(&(tw_game_desc){.state = "KeepingRooms"}, NULL, &failure);
    if (!game)
        bench_fail(failure.text);
    for (int i = 0; i < rooms; i++)
        tw_game_step(game);
    return game;
}

static void visit_rooms(int rooms) {
    bench_finish(visit(rooms));
}
BENCH_SCALING(kept_scenes, visit_rooms, 100);

static void rewind_and_hash(int rooms) {
    tw_game *game = visit(rooms);
    tw_snapshot *snapshot = tw_snapshot_create();
    uint64_t hash = tw_game_hash(game);
    bench_start_clock();
    for (int i = 0; i < 10; i++) {
        tw_game_snapshot(game, snapshot);
        tw_game_step(game);
        tw_game_restore(game, snapshot);
        if (tw_game_hash(game) != hash)
            bench_fail("a restore changed the rooms");
    }
    bench_note_memory();
    tw_snapshot_destroy(snapshot);
    bench_finish(game);
}
// A hundred rooms would fit in the processor's cache, which would then be what is measured.
BENCH_SCALING(kept_scenes_rewind, rewind_and_hash, 400);

static void save_and_load(int rooms) {
    tw_game *game = visit(rooms);
    uint64_t hash = tw_game_hash(game);
    bench_start_clock();
    tw_failure failure;
    if (!tw_game_save(game, "rooms", &failure) || !tw_game_load(game, "rooms", &failure))
        bench_fail(failure.text);
    tw_game_step(game);
    if (tw_game_hash(game) != hash)
        bench_fail("a load changed the rooms");
    bench_finish(game);
}
BENCH_SCALING(kept_scenes_save, save_and_load, 100);
