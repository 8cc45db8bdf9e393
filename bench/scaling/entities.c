// The entity store: crowds, sets of components that keep changing, families and events.
#include "harness.h"

#define STATUSES(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define DESCRIBE(n)       \
    TW_TAG(StatusTag##n); \
    typedef struct {      \
        int steps;        \
    } StatusData##n;      \
    TW_COMPONENT(StatusData##n, steps);
#define TAG(n) &tw_type_StatusTag##n,
#define DATA(n) &tw_type_StatusData##n,
STATUSES(DESCRIBE)

typedef struct {
    int health;
} Brute;
TW_COMPONENT(Brute, health);

static const tw_type *const tags[] = {STATUSES(TAG)};
static const tw_type *const data[] = {STATUSES(DATA)};

static tw_game *play(void (*enter)(tw_world *), void (*system)(tw_world *), int steps) {
    static tw_system systems[2];
    static tw_scene_desc scene = {.systems = systems};
    systems[0] = (tw_system){.name = "work", .run = system};
    scene.enter = enter;
    tw_game *game = bench_game(&scene, NULL);
    for (int step = 0; step < steps; step++)
        tw_game_step(game);
    return game;
}

static void finish_with(tw_game *game, int brute_count) {
    if (tw_count(tw_game_scene(game), Brute) != brute_count)
        bench_fail("entities were lost, or were left over");
    bench_finish(game);
}

// ---- Changing sets of components ---------------------------------------------------------------

static void spawn_crowd(tw_world *world) {
    tw_spawn_many(world, bench_size, TW(Brute), TW(tw_transform));
}

static void spawn_hundred(tw_world *world) {
    tw_spawn_many(world, 100, TW(Brute), TW(tw_transform));
}

static void change_some(tw_world *world, const tw_type *const *types, int count) {
    tw_random *random = tw_stream("statuses");
    TW_EACH(world, (tw_entity, entity), TW_WITH(Brute)) {
        if (!tw_random_chance(random, 1.0f / 15))
            continue;
        const tw_type *type = types[tw_random_int(random, 0, count - 1)];
        if (tw_random_chance(random, 0.5f))
            tw_add(world, entity, (tw_value){type, NULL});
        else
            tw_drop_type(world, entity, type);
    }
}

static void change_tags(tw_world *world) {
    change_some(world, tags, TW_COUNT(tags));
}

static void change_data(tw_world *world) {
    change_some(world, data, TW_COUNT(data));
}

static void change_looks(tw_world *world) {
    change_some(world, (const tw_type *[]){TW_TYPE(tw_sprite), TW_TYPE(tw_material)}, 2);
}

static void play_tags_for_long(int steps) {
    finish_with(play(spawn_hundred, change_tags, steps), 100);
}
BENCH_SCALING(tags_over_time, play_tags_for_long, 1000);

static void play_data_for_long(int steps) {
    finish_with(play(spawn_hundred, change_data, steps), 100);
}
BENCH_SCALING(components_over_time, play_data_for_long, 1000);

static void play_tags(int size) {
    finish_with(play(spawn_crowd, change_tags, 400), size);
}
BENCH_SCALING(changing_tags, play_tags, 300);

static void play_data(int size) {
    finish_with(play(spawn_crowd, change_data, 400), size);
}
BENCH_SCALING(changing_components, play_data, 300);

/// All of them together, to a set that they have not had before.
static void change_all_tags(tw_world *world) {
    const tw_type *tag = tags[__builtin_ctzll(tw_time()->step)];
    tw_selection all = TW_SELECT(world, TW_WITH(Brute));
    if (tw_count_with_type(world, tag) > 0)
        tw_drop_all_type(world, all, tag);
    else
        tw_add_all(world, all, (tw_value){tag, NULL});
}

static void spawn_thousands(tw_world *world) {
    tw_spawn_many(world, 5000, TW(Brute), TW(tw_transform));
}

static void move_crowd_for_long(int steps) {
    finish_with(play(spawn_thousands, change_all_tags, steps), 5000);
}
BENCH_SCALING(crowd_through_tables, move_crowd_for_long, 50);

static void play_looks(int size) {
    finish_with(play(spawn_crowd, change_looks, 100), size);
}
BENCH_SCALING(changing_cosmetics, play_looks, 2000);

static void replace_tenth(tw_world *world) {
    tw_selection all = TW_SELECT(world, TW_WITH(Brute));
    for (int i = 0; i < all.count; i += 10) {
        tw_remove(world, all.entities[i]);
        tw_spawn(world, TW(Brute), TW(tw_transform), TW(tw_sprite));
    }
}

static void spawn_and_remove(int size) {
    finish_with(play(spawn_crowd, replace_tenth, 100), size);
}
BENCH_SCALING(spawn_and_remove, spawn_and_remove, 1000);

// ---- Families ----------------------------------------------------------------------------------

static void spawn_chain(tw_world *world) {
    tw_entity last = {0};
    for (int i = 0; i < bench_size; i++)
        last = tw_spawn(world, TW(Brute), TW(tw_transform), TW(tw_parent, last));
}

/// Each link leaves the chain and joins it again, while it has deep ancestors and descendants.
static void relink_then_remove(tw_world *world) {
    tw_selection links = TW_SELECT(world, TW_WITH(Brute));
    for (int i = 1; i < links.count; i++) {
        tw_add(world, links.entities[i], TW(tw_parent, links.entities[0]));
        tw_add(world, links.entities[i], TW(tw_parent, links.entities[i - 1]));
    }
    if (tw_time()->step < 5)
        return;
    tw_remove(world, tw_clone(world, links.entities[0]));
    tw_remove(world, links.entities[0]);
}

static void relink_chain(int size) {
    (void)size;
    finish_with(play(spawn_chain, relink_then_remove, 5), 0);
}
BENCH_SCALING(deep_family, relink_chain, 2000);

// ---- Events ------------------------------------------------------------------------------------

static void send_and_read(tw_world *world) {
    int unread = bench_size;
    for (int i = 0; i < bench_size; i++)
        tw_emit(world, TW(Brute, i));
    TW_READ(world, Brute, event)
        unread--;
    if (unread != 0)
        bench_fail("events were lost");
}

static void pass_events(int size) {
    (void)size;
    bench_finish(play(NULL, send_and_read, 20));
}
BENCH_SCALING(events, pass_events, 2000);
