// Rooms of ten entities that are left dormant: visiting them, and what a game does with them all.
#include "harness.h"

TW_TAG(RoomTag0);
TW_TAG(RoomTag1);
TW_TAG(RoomTag2);
TW_TAG(RoomTag3);

typedef struct {
    tw_string text;
} RoomSign;
TW_COMPONENT(RoomSign, text);

TW_TILEMAP(RoomMap, .layers = {"Walls"}, .tiles = {{1, .shape = TW_TILE_SOLID}});

/// What each room gets besides its ten entities. May be NULL.
static void (*add_extras)(tw_world *world);

static void furnish(tw_world *world) {
    if (add_extras)
        add_extras(world);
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

static void visit_rooms_with(void (*extras)(tw_world *world), int rooms) {
    add_extras = extras;
    visit_rooms(rooms);
    add_extras = NULL;
}

static void add_signs(tw_world *world) {
    tw_spawn_many(world, 10, TW(RoomSign, tw_string_make("This way")));
}

static void visit_signed_rooms(int rooms) {
    visit_rooms_with(add_signs, rooms);
}
BENCH_SCALING(kept_containers, visit_signed_rooms, 100);

static void add_map_and_bodies(tw_world *world) {
    tw_entity map = tw_spawn_map(world, tw_tilemap("RoomMap"));
    tw_fill_cells(world, tw_find_layer(world, map, "Walls"), (tw_cell_rect){0, 1, 20, 2}, 1);
    tw_spawn_many(world, 3, TW(tw_transform), TW(tw_body), TW(tw_collider, .shape = tw_box(8, 8)));
}

static void visit_solid_rooms(int rooms) {
    visit_rooms_with(add_map_and_bodies, rooms);
}
BENCH_SCALING(kept_maps_and_bodies, visit_solid_rooms, 100);

static void wake_from_last(int rooms) {
    tw_game *game = visit(rooms);
    tw_game_select(game);
    for (int key = rooms - 1; key >= 0; key--)
        if (!tw_single(tw_dormant_world("KeptRoom", key), tw_transform))
            bench_fail("a room was lost");
    bench_finish(game);
}
BENCH_SCALING(kept_scenes_waking, wake_from_last, 500);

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
