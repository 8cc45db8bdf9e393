// The containers of a dormant scene cost a step nothing, and behave as if they were still walked.
#include "awake.h"
#include "sim/game/snapshot.h"
#include "support/game.h"

TW_LIST(Coins, int);
TW_LIST(Purses, Coins);
typedef struct {
    Purses purses;
} Chest;
TW_COMPONENT(Chest, (Purses, purses));

typedef struct {
    tw_string text;
} Note;
TW_COMPONENT(Note, text);

enum {
    ROOMS = 12,
    CHESTS = 3,
};

/// What each step does once all the rooms are dormant.
static void (*task)(tw_world *world);

static void furnish(tw_world *world) {
    for (int i = 0; i < CHESTS; i++) {
        Chest *chest = tw_get(world, tw_spawn(world, TW(Chest)), Chest);
        Coins_push(Purses_push(&chest->purses, (Coins){0}), i);
    }
}

static void play(tw_world *world) {
    if (tw_time()->step <= ROOMS)
        tw_change_scene("Room", .key = (int)tw_time()->step, .keep = true,
                        .with = TW_VALUES(TW(Note, tw_string_make("Welcome"))));
    else if (task)
        task(world);
}

TW_SCENE(Room, .enter = furnish, .systems = TW_SYSTEMS(play));
TW_STATE(Wandering, .scene = "Room");

static tw_game *visit_rooms(void) {
    task = NULL;
    tw_game *game = make_game((tw_game_desc){.state = "Wandering"}, 1);
    run_steps(game, ROOMS + 10);
    return game;
}

static void run_task(tw_game *game, void (*run)(tw_world *world)) {
    task = run;
    tw_game_step(game);
    task = NULL;
    run_steps(game, 10);
}

static uint32_t count_blocks(const tw_game *game) {
    return tw_store_heap(tw_game_store(game))->blocks.count -
           tw_store_heap(tw_game_store(game))->free_blocks.count;
}

/// A query that only reads wakes no world.
static const Chest *peek(const tw_world *room, tw_entity *found) {
    TW_EACH(room, (tw_entity, entity), (const Chest, chest)) {
        *found = entity;
        return chest;
    }
    return NULL;
}

static void steps_pass_over_the_containers_of_dormant_rooms(void **state) {
    tw_game *game = visit_rooms();
    assert_int_equal(count_awake_worlds(game), 2);
    assert_in_range(count_blocks(game), 2 * CHESTS * ROOMS, 1000);
    assert_in_range(tw_store_heap(tw_game_store(game))->active_blocks.count, 2 * CHESTS,
                    2 * CHESTS + 8);
    tw_game_destroy(game);
}

static void add_purse(tw_world *world) {
    tw_entity entity;
    Purses purses = peek(tw_dormant_world("Room", 0), &entity)->purses;
    Coins_push(Purses_push(&purses, (Coins){0}), 7);
}

static void a_container_that_is_changed_through_a_copy_of_its_handle_keeps_it_all(void **state) {
    tw_game *game = visit_rooms();
    run_task(game, add_purse);
    tw_game_select(game);
    Purses purses = tw_single(tw_dormant_world("Room", 0), Chest)->purses;
    assert_int_equal(Purses_count(purses), 2);
    assert_int_equal(*Coins_at(*Purses_at(purses, 1), 0), 7);

    // Reading woke the room between steps.
    run_steps(game, 10);
    assert_int_equal(*Coins_at(*Purses_at(purses, 1), 0), 7);
    tw_game_destroy(game);
}

static void remove_chest(tw_world *world) {
    tw_world *room = tw_dormant_world("Room", 0);
    tw_entity entity = {0};
    peek(room, &entity);
    tw_remove(room, entity);
}

static void an_entity_that_leaves_a_dormant_room_frees_its_blocks(void **state) {
    tw_game *game = visit_rooms();
    uint32_t before = count_blocks(game);
    run_task(game, remove_chest);
    assert_int_equal(count_blocks(game), before - 2);
    tw_game_destroy(game);
}

static void meddle(tw_world *world) {
    tw_random *random = tw_stream("meddling");
    int key = tw_random_int(random, 0, ROOMS);
    tw_world *room = tw_dormant_world("Room", key);
    tw_entity entity, own;
    const Chest *chest = room ? peek(room, &entity) : NULL;
    if (!chest)
        return;
    Purses purses = chest->purses;
    switch (tw_random_int(random, 0, 11)) {
    case 0: Coins_push(Purses_push(&purses, (Coins){0}), key); break;
    case 1: Purses_clear(&purses); break;
    case 2: Coins_push(Purses_push(&tw_get(room, entity, Chest)->purses, (Coins){0}), key); break;
    case 3: tw_get(world, tw_spawn(world, TW(Chest)), Chest)->purses = purses; break;
    case 4: tw_spawn(world, TW_FROM(Chest, chest)); break;
    case 5: tw_remove(room, entity); break;
    case 6: tw_move_to_world(room, entity, world); break;
    case 7: tw_emit(room, TW(Note, tw_string_make("%d", key))); break;
    case 8: tw_change_scene("Room", .key = key, .keep = true); break;
    case 9: furnish(room); break;
    case 10:
        if (peek(world, &own))
            tw_move_to_world(world, own, room);
        break;
    default:
        if (Purses_count(purses) > 0)
            Coins_clear(Purses_at(purses, 0));
    }
}

/// A restore wakes every world, so the twin's never sleep.
static void a_game_plays_as_a_twin_whose_rooms_stay_awake(void **state) {
    tw_game *game = visit_rooms();
    tw_game *twin = visit_rooms();
    tw_snapshot *snapshot = tw_snapshot_create();
    task = meddle;
    for (int step = 1; step <= 1500; step++) {
        tw_game_snapshot(twin, snapshot);
        tw_game_restore(twin, snapshot);
        tw_game_step(twin);
        tw_game_step(game);
        if (step % 50 == 0) {
            tw_game_snapshot(game, snapshot);
            tw_game_restore(game, snapshot);
        }
        assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), tw_game_hash_of(twin, TW_HASH_ALL));
    }
    task = NULL;
    run_steps(game, 10);
    run_steps(twin, 10);
    assert_int_equal(count_blocks(game), count_blocks(twin));
    tw_snapshot_destroy(snapshot);
    tw_game_destroy(twin);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_pass_over_the_containers_of_dormant_rooms),
        cmocka_unit_test(a_container_that_is_changed_through_a_copy_of_its_handle_keeps_it_all),
        cmocka_unit_test(an_entity_that_leaves_a_dormant_room_frees_its_blocks),
        cmocka_unit_test(a_game_plays_as_a_twin_whose_rooms_stay_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
