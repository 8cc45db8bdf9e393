// Recording and playing replays, walks, dumps, the timeline and the sync test.
#include "harness.h"
#include "play/replay/recorder.h"
#include "play/replay/timeline.h"
#include <tickwork/record.h>

typedef struct {
    int presses;
    float height;
} Pebble;
TW_COMPONENT(Pebble, presses, height);

static int pebble_count;

static void scatter(tw_world *world) {
    for (int i = 0; i < pebble_count; i++)
        tw_spawn(world, TW(Pebble, .height = (float)i / 8));
}

static void roll(tw_world *world) {
    bool is_pressed = tw_pressed(0, "jump");
    TW_EACH(world, (Pebble, pebble))
        pebble->presses += is_pressed;
}

static const tw_scene_desc beach = {.enter = scatter, .systems = TW_SYSTEMS(roll)};
static const tw_game_desc desc = {.scene = &beach};

static tw_game *make_game(int pebbles) {
    pebble_count = pebbles;
    return tw_game_create(&desc, NULL, NULL);
}

static void post_input(tw_game *game, int step) {
    tw_game_post(
        game, &(tw_input_event){.kind = TW_INPUT_ACTION, .action = "jump", .value = step % 2 == 0});
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = {(float)(step % 300), 9}});
}

// ---- Replays -----------------------------------------------------------------------------------

static tw_replay *record(int pebbles, int steps) {
    tw_recorder *recorder = tw_recorder_prepare(&desc, &(tw_run_desc){0}, TW_REPLAY_HAS_CHECKS);
    tw_game *game = make_game(pebbles);
    tw_recorder_attach(recorder, game);
    for (int step = 0; step < steps; step++) {
        post_input(game, step);
        tw_game_step(game);
    }
    const tw_buffer *bytes = tw_recorder_end(recorder, NULL, NULL);
    tw_replay *replay = tw_replay_open_bytes(bytes->bytes, bytes->size, "it", NULL);
    if (!replay || tw_replay_about(replay)->step_count != (uint64_t)steps)
        bench_fail("the recording is not whole");
    bench_finish(game);
    tw_recorder_finish(recorder, NULL);
    return replay;
}

static void record_steps(int size) {
    tw_replay_close(record(1, size));
}
BENCH_SCALING(record_steps, record_steps, 2000);

static void record_entities(int size) {
    tw_replay_close(record(size, 100));
}
BENCH_SCALING(record_entities, record_entities, 2000);

static void play_replay(int size) {
    tw_replay *replay = record(1, size);
    bench_start_clock();
    tw_failure failure;
    if (!tw_replay_check(replay, &desc, NULL, &failure))
        bench_fail(failure.text);
    tw_replay_close(replay);
}
BENCH_SCALING(play_replay, play_replay, 2000);

// ---- Walks and dumps ---------------------------------------------------------------------------

static void play_walk(int size) {
    tw_buffer text = {0};
    for (int i = 1; i <= size; i++)
        tw_buffer_print(&text, "press jump\nexpect Pebble.presses == %d\n", i);
    tw_failure failure;
    tw_walk *walk =
        tw_walk_create(&(tw_walk_desc){.text = text.bytes, .size = text.size}, &failure);
    tw_game *game = make_game(1);
    tw_walk_status status = TW_WALK_INVALID;
    while (walk && (status = tw_walk_advance(walk, game, &failure)) == TW_WALK_RUNNING)
        tw_game_step(game);
    if (status != TW_WALK_PASSED)
        bench_fail(failure.text);
    bench_finish(game);
    tw_walk_destroy(walk);
    tw_buffer_free(&text);
}
BENCH_SCALING(play_walk, play_walk, 1000);

static void dump(int size) {
    tw_game *game = make_game(size);
    FILE *file = tmpfile();
    if (!file || !tw_game_dump(game, file) || ftell(file) < size || fclose(file) != 0)
        bench_fail("the dump could not be written");
    bench_finish(game);
}
BENCH_SCALING(dump, dump, 1000);

// ---- Going back --------------------------------------------------------------------------------

/// Plays on from a moment ago once a second, as a person does who tunes a jump.
static void use_timeline(int size) {
    tw_game *game = make_game(10);
    tw_timeline *timeline = tw_timeline_create(game, &(tw_timeline_desc){.keeps_start = true});
    for (int step = 1; step <= size; step++) {
        post_input(game, step);
        tw_game_step(game);
        tw_timeline_add_step(timeline);
        if (step % 60 == 0) {
            tw_timeline_seek(timeline, tw_timeline_about(timeline).last - 10);
            tw_timeline_drop_future(timeline);
        }
    }
    if (tw_game_time(game)->step != (uint64_t)(size - size / 60 * 10))
        bench_fail("the timeline is at the wrong step");
    bench_finish(game);
    tw_timeline_destroy(timeline);
}
BENCH_SCALING(timeline, use_timeline, 6000);

static void test_sync(int pebbles, int steps, int depth) {
    tw_game *game = make_game(pebbles);
    tw_sync_test *test = tw_sync_test_create(game, depth);
    tw_failure failure;
    for (int step = 0; step < steps; step++) {
        post_input(game, step);
        if (!tw_sync_test_step(test, &failure))
            bench_fail(failure.text);
    }
    bench_note_memory();
    tw_sync_test_destroy(test);
    bench_finish(game);
}

static void sync_test_steps(int size) {
    test_sync(10, size, 4);
}
BENCH_SCALING(sync_test_steps, sync_test_steps, 100);

static void sync_test_entities(int size) {
    test_sync(size, 30, 4);
}
BENCH_SCALING(sync_test_entities, sync_test_entities, 2000);
