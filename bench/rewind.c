// What rollback asks for in the worst frame: a restore, and then 8 steps with a snapshot after
// each. 5,000 sprites fly about, and a paddle stirs a pile of 500 boxes and balls that never
// sleep.
#include "bench.h"

enum {
    MOVERS = 5000,
    BODIES = 500,
    DEPTH = 8,
    KEPT = DEPTH + 1,
    WARM_UP = 300,
    ROUNDS = 201,
};

static void spawn_wall(tw_world *world, tw_vec2 middle, float width, float height) {
    tw_spawn(world, TW(tw_transform, .position = middle),
             TW(tw_collider, .shape = tw_box(width, height)));
}

static void build_pile(tw_world *world) {
    spawn_wall(world, tw_xy(640, 710), 540, 20);
    spawn_wall(world, tw_xy(380, 360), 20, 720);
    spawn_wall(world, tw_xy(900, 360), 20, 720);
    tw_spawn(world, TW(tw_transform, .position = {640, 630}),
             TW(tw_body, .kind = TW_KINEMATIC, .spin = 0.5f),
             TW(tw_collider, .shape = tw_box(90, 10)));
    for (int i = 0; i < BODIES; i++) {
        int column = i % 25, row = i / 25;
        tw_vec2 position = {(float)(410 + 19 * column + row % 2 * 5), (float)(600 - 18 * row)};
        tw_spawn(world, TW(tw_transform, .position = position), TW(tw_body, .never_sleeps = true),
                 TW(tw_collider, .shape = i % 2 ? tw_box(16, 16) : tw_circle(8)),
                 TW(tw_sprite, .size = {16, 16}));
    }
}

static void populate(tw_world *world) {
    const tw_rect field = {0, 0, 1280, 720};
    tw_random *random = tw_stream("movers");
    for (int i = 0; i < MOVERS; i++) {
        tw_vec2 position = tw_random_in_rect(random, field);
        tw_vec2 velocity = tw_random_in_circle(random, tw_xy(0, 0), 200);
        tw_spawn(world, TW(tw_transform, .position = position), TW(tw_velocity, .linear = velocity),
                 TW(tw_keep_inside, .area = field, .bounce = 1), TW(tw_sprite, .size = {4, 4}));
    }
    build_pile(world);
}

static void check_pile(tw_game *game) {
    tw_game_select(game);
    const tw_world *world = tw_game_scene(game);
    int awake = 0, touching = 0;
    TW_EACH(world, (tw_entity, entity), (const tw_body, body)) {
        awake += body->kind == TW_DYNAMIC && !body->is_asleep;
        touching += body->kind == TW_DYNAMIC && tw_contacts_of(world, entity).count > 0;
    }
    if (awake != BODIES || touching < BODIES * 95 / 100)
        bench_fail("rewind: the bodies are not awake and in a pile");
    tw_game_select(NULL);
}

/// `ring` holds the state after each of the latest steps, at the step's number modulo `KEPT`.
static void step_and_keep(tw_game *game, tw_snapshot *const *ring) {
    tw_game_step(game);
    tw_game_snapshot(game, ring[tw_game_time(game)->step % KEPT]);
}

bench_result bench_rewind(void) {
    const tw_scene_desc scene = {.enter = populate};
    tw_game *game = bench_game(&scene, NULL);
    tw_snapshot *ring[KEPT];
    for (int i = 0; i < KEPT; i++)
        ring[i] = tw_snapshot_create();
    for (int i = 0; i < WARM_UP; i++)
        step_and_keep(game, ring);

    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        step_and_keep(game, ring);
        uint64_t hash = tw_game_hash(game);
        double start = bench_cpu_ns();
        tw_game_restore(game, ring[(tw_game_time(game)->step - DEPTH) % KEPT]);
        for (int i = 0; i < DEPTH; i++)
            step_and_keep(game, ring);
        times[round] = (bench_cpu_ns() - start) / 1e6;
        if (tw_game_hash(game) != hash)
            bench_fail("rewind: the steps ended differently the second time");
        check_pile(game);
    }
    for (int i = 0; i < KEPT; i++)
        tw_snapshot_destroy(ring[i]);
    tw_game_destroy(game);
    return (bench_result){bench_median(times, ROUNDS), QUARTER_FRAME_MS, "ms/rewind", "the budget"};
}
