// Slots, and the changes and messages of a step's edges.
#include "harness.h"
#include <stdio.h>
#include <string.h>

typedef struct {
    int number;
} SavedTicket;
TW_COMPONENT(SavedTicket, number);

static void spawn_sprites(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        tw_spawn(world, TW(tw_transform, .position = {(float)i, 0}), TW(tw_sprite),
                 TW(SavedTicket, i));
}

static void save_and_restart(tw_world *world) {
    (void)world;
    if (tw_time()->step == 1) {
        tw_save("a");
        tw_restart_scene();
        tw_load("a");
    }
}

static void save_leave_and_load(int size) {
    (void)size;
    const tw_scene_desc scene = {.enter = spawn_sprites, .systems = TW_SYSTEMS(save_and_restart)};
    tw_game *game = bench_game(&scene, NULL);
    tw_game_step(game);
    tw_game_step(game);
    if (tw_game_time(game)->step != 1)
        bench_fail("save_and_quit: the slot was not loaded");
    bench_finish(game);
}
BENCH_SCALING(save_and_quit, save_leave_and_load, 5000);

// ---- Many slots, which all hold the same file --------------------------------------------------

static tw_blob slot_file;

static bool keep_file(void *user, const char *name, const void *bytes, size_t size,
                      tw_failure *failure) {
    (void)user, (void)name;
    tw_blob_free(&slot_file);
    return tw_blob_make(&slot_file, size, failure) && memcpy(slot_file.data, bytes, size);
}

static tw_read_status read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    (void)user;
    if (!slot_file.data || strncmp(name, "slot-", 5) != 0)
        return TW_READ_MISSING;
    if (!tw_blob_make(file, slot_file.size, failure))
        return TW_READ_FAILED;
    memcpy(file->data, slot_file.data, file->size);
    return TW_READ_DONE;
}

static void list_files(void *user, void (*found)(const char *name, void *list), void *list) {
    (void)user;
    for (int i = 0; slot_file.data && i < bench_size; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "slot-game-%d.save", i);
        found(name, list);
    }
}

static void list_slots(int size) {
    const tw_storage storage = {.read = read_file, .write = keep_file, .list = list_files};
    const tw_game_desc desc = {.scene = &(tw_scene_desc){0}};
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.storage = &storage}, NULL);
    tw_game_save(game, "first", NULL);
    tw_game_destroy(game);

    bench_start_clock();
    game = tw_game_create(&desc, &(tw_run_desc){.storage = &storage}, NULL);
    tw_game_select(game);
    if (tw_slot_count() != size)
        bench_fail("slots_listed: some are missing");
    bench_finish(game);
    tw_blob_free(&slot_file);
}
BENCH_SCALING(slots_listed, list_slots, TW_MAX_SLOTS / 10);

// ---- Changes and messages ----------------------------------------------------------------------

static void leave_at_once(tw_world *world) {
    tw_dismiss(world, TW(SavedTicket, 1));
    tw_restart_state();
}
TW_SCENE(BenchPrompt, .systems = TW_SYSTEMS(leave_at_once));

static int prompts;

static void prompt(tw_world *world) {
    (void)world;
    prompts++;
    tw_present("BenchPrompt");
}

static void change_in_every_step(int size) {
    const tw_scene_desc scene = {.enter = prompt};
    prompts = 0;
    tw_game *game = bench_game(&scene, NULL);
    for (int i = 0; i < size; i++)
        tw_game_step(game);
    if (prompts != size + 1)
        bench_fail("changes: the scene did not start anew in each step");
    bench_finish(game);
}
BENCH_SCALING(changes, change_in_every_step, 1000);

static int tickets;

static void read_tickets(tw_world *world) {
    (void)world;
    TW_READ(tw_game_world(), SavedTicket, ticket)
        tickets += ticket->number == tickets;
}

static void post_messages(int size) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS(read_tickets)};
    tw_game *game = bench_game(&scene, NULL);
    tickets = 0;
    for (int i = 0; i < size; i++)
        tw_game_post_message(game, TW(SavedTicket, i));
    tw_game_step(game);
    if (tickets != size)
        bench_fail("messages: some did not arrive in order");
    bench_finish(game);
}
BENCH_SCALING(messages, post_messages, 10000);
