// Very many kept scenes cost in proportion, and a slot holds them all.
#include "awake.h"
#include "sim/game/snapshot.h"
#include "support/game.h"

TW_TAG(Odd);
TW_TAG(Pair);
TW_TAG(Quad);

typedef struct {
    int room, number;
} Thing;
TW_COMPONENT(Thing, room, number);

enum {
    ROOMS = 5000,
    THINGS = 10,
};

static void furnish(tw_world *world) {
    for (int i = 0; i < THINGS; i++) {
        tw_entity thing = tw_spawn(world, TW(Thing, (int)tw_time()->step, i), TW(tw_transform));
        const tw_value extras[] = {TW(Odd), TW(Pair), TW(Quad), TW(tw_sprite)};
        for (int bit = 0; bit < TW_COUNT(extras); bit++)
            if (i >> bit & 1)
                tw_add(world, thing, extras[bit]);
    }
}

TW_LIST(Coins, int);
typedef struct {
    Coins coins;
} Chest;
TW_COMPONENT(Chest, (Coins, coins));

/// What the next step does to the first room, which is dormant.
static void (*task)(tw_world *room);

static void move_on(tw_world *world) {
    if (task)
        task(tw_dormant_world("Room", 0));
    if (tw_time()->step <= ROOMS)
        tw_change_scene("Room", .key = (int)tw_time()->step, .keep = true);
}

TW_SCENE(Room, .enter = furnish, .systems = TW_SYSTEMS(move_on));
TW_STATE(Wandering, .scene = "Room");

static void thousands_of_kept_rooms_save_and_load_whole(void **state) {
    tw_game *game = make_game((tw_game_desc){.state = "Wandering"}, 1);
    run_steps(game, ROOMS);
    uint64_t hash = tw_game_hash_of(game, TW_HASH_ALL);
    tw_failure failure = {0};
    if (!tw_game_save(game, "rooms", &failure))
        fail_msg("%s", failure.text);

    run_steps(game, 3);
    assert_true(tw_game_load(game, "rooms", NULL));
    tw_game_step(game);
    assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), hash);
    tw_game_select(game);
    for (int key = 0; key < ROOMS; key += 499) {
        const tw_world *room = tw_dormant_world("Room", key);
        assert_int_equal(tw_count(room, Thing), THINGS);
        assert_int_equal(tw_count(room, tw_sprite), 2);
        assert_int_equal(tw_single(room, Thing)->room, key);
    }
    tw_game_destroy(game);
}

static void run_task(tw_game *game, void (*run)(tw_world *room)) {
    task = run;
    tw_game_step(game);
    task = NULL;
}

static void put_chest(tw_world *room) {
    tw_add(room, tw_first(room, Odd), TW(Chest));
}

static void fill_chest(tw_world *room) {
    Coins_push(&tw_single(room, Chest)->coins, 7);
}

static void give_parent(tw_world *room) {
    tw_add(room, tw_first(room, Quad), TW(tw_parent));
}

static tw_entity child, parent;

static void look_at_parent(tw_world *room) {
    child = tw_first(room, tw_parent);
    parent = tw_scene_entity(room);
    assert_non_null(tw_get(room, child, tw_parent));
}

static void write_parent(tw_world *room) {
    tw_get(room, child, tw_parent)->entity = parent;
}

static void steps_pass_over_kept_rooms_but_for_those_that_are_changed(void **state) {
    tw_game *game = make_game((tw_game_desc){.state = "Wandering"}, 1);
    run_steps(game, ROOMS + 10);
    assert_int_equal(count_awake_worlds(game), 2);
    tw_game_select(game);
    const tw_world *room = tw_dormant_world("Room", 0);

    run_task(game, give_parent);
    // However long ago the column was last reached.
    for (int wait = 0; wait < 6; wait++) {
        run_task(game, look_at_parent);
        parent = wait % 2 ? (tw_entity){0} : parent;
        run_steps(game, wait);
        run_task(game, write_parent);
        assert_true(tw_same(tw_parent_of(room, child), parent));
    }

    run_task(game, put_chest);
    run_steps(game, 10);
    run_task(game, fill_chest);
    run_steps(game, 10);
    assert_int_equal(*Coins_at(tw_single(room, Chest)->coins, 0), 7);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_kept_rooms_save_and_load_whole),
        cmocka_unit_test(steps_pass_over_kept_rooms_but_for_those_that_are_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
