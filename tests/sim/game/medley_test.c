// States, scenes, subscenes, moves, clones, machines and actions, all at random and from every kind
// of hook. The sync test checks the snapshot; counts kept in the state check the hooks.
#include "sim/game/game.h"
#include "support/game.h"
#include <tickwork/record.h>

TW_LIST(Notes, tw_string);

typedef struct {
    Notes notes;
} Pawn;
TW_COMPONENT(Pawn, (Notes, notes));
TW_TAG(Shield);

/// On the game's entity. Each count is of beginnings less ends.
typedef struct {
    int pawns, scenes, states;
    int deeds_left; ///< In this step, so that hooks cannot set each other off for ever.
} Ledger;
TW_COMPONENT(Ledger, pawns, scenes, states, deeds_left);

static int roll(int sides) {
    return tw_random_int(tw_stream("medley"), 0, sides - 1);
}

static const char *any_scene(void) {
    return roll(2) ? "Cave" : "Town";
}

static tw_world *any_world(tw_world *usual) {
    const char *scene = any_scene();
    tw_world *worlds[] = {tw_game_world(), tw_scene_world(), tw_leaving_world(), tw_beneath(usual),
                          tw_dormant_world(scene, roll(2))};
    tw_world *world = worlds[roll(TW_COUNT(worlds))];
    return world ? world : usual;
}

static tw_change any_change(const tw_value *with) {
    tw_change change = {.with = with, .transition.seconds = 0.1f};
    change.transition.kind = (tw_transition_kind)roll(TW_SLIDE_LEFT + 1);
    change.transition.old_scene_runs = roll(2);
    change.keep = roll(2);
    change.key = roll(2);
    return change;
}

static Pawn new_pawn(void) {
    Pawn pawn = {0};
    Notes_push(&pawn.notes, tw_string_make("born in %d", (int)tw_time()->step));
    return pawn;
}

static void change_the_structure(tw_world *world) {
    static const char *const states[] = {"Roaming", "Delving", "Resting"};
    Pawn pawn = new_pawn();
    const tw_value *with = TW_VALUES(TW_FROM(Pawn, &pawn));
    tw_change change = any_change(with);
    const char *scene = any_scene();
    switch (roll(12)) {
    case 0:
    case 1: tw_change_state_with(states[roll(TW_COUNT(states))], change); break;
    case 2: tw_change_scene_with(scene, change); break;
    case 3: (roll(2) ? tw_restart_scene : tw_restart_state)(); break;
    case 4: tw_present_with(scene, with); break;
    case 5: tw_discard_scene(scene, change.key); break;
    case 6: tw_set_paused(world, roll(4) == 0); break;
    default: tw_dismiss(world, TW_FROM(Pawn, &pawn));
    }
}

static void change_a_pawn(tw_world *world, tw_entity entity, tw_entity other) {
    Pawn *pawn = tw_get(world, entity, Pawn);
    const Pawn *others = tw_get(world, other, Pawn);
    switch (roll(11)) {
    case 0: tw_remove(world, entity); break;
    case 1: tw_clone(world, entity); break;
    case 2: tw_move_to_world(world, entity, any_world(world)); break;
    case 3: tw_add(world, entity, TW(tw_parent, other)); break;
    case 4: tw_drop(world, entity, Pawn); break;
    case 5: tw_start_machine(world, entity, "Mood"); break;
    case 6: tw_stop_machine(world, entity, "Mood"); break;
    case 7: tw_do(world, entity, tw_wait(0.05), tw_call("act"), tw_act_emit(TW(Pawn))); break;
    case 8: tw_do_as(world, entity, "end", tw_wait(0.1), tw_act_remove()); break;
    default:
        if (pawn && others) {
            pawn->notes = others->notes;
            Notes_push(&pawn->notes, tw_string_make("met"));
        }
    }
}

static void do_something(tw_world *from) {
    if (tw_shared(Ledger)->deeds_left-- <= 0)
        return;
    tw_world *world = any_world(from);
    tw_selection pawns = TW_SELECT(world, TW_WITH(Pawn));
    if (roll(8) == 0) {
        change_the_structure(from);
    } else if (pawns.count == 0 || (pawns.count < 12 && roll(3) == 0)) {
        Pawn pawn = new_pawn();
        tw_spawn(world, TW_FROM(Pawn, &pawn), TW(tw_transform));
    } else {
        tw_entity entity = pawns.entities[roll(pawns.count)];
        change_a_pawn(world, entity, pawns.entities[roll(pawns.count)]);
    }
}

static void act(tw_world *world, tw_entity entity) {
    do_something(world);
}
TW_CALLBACK(act);

static void count_pawn(tw_world *world, tw_entity entity, int change) {
    assert_true(tw_has(world, entity, Pawn));
    tw_shared(Ledger)->pawns += change;
    do_something(world);
}

static void pawn_added(tw_world *world, tw_entity entity) {
    count_pawn(world, entity, 1);
}

static void pawn_removing(tw_world *world, tw_entity entity) {
    count_pawn(world, entity, -1);
}
TW_HOOKS(Pawn, .added = pawn_added, .removing = pawn_removing);

static void mood_changed(tw_world *world, tw_entity entity, tw_machine_state_id other) {
    do_something(world);
}
TW_MACHINE(Mood, (Wary, .lasts = 0.05, .then = "Bare", .enter = mood_changed, TW_ADDS(TW(Shield))),
           (Bare, .lasts = 0.05, .then = "Wary", .exit = mood_changed, TW_REMOVES(Pawn)));

static void enter_scene(tw_world *world) {
    tw_shared(Ledger)->scenes++;
    do_something(world);
}

static void exit_scene(tw_world *world) {
    tw_shared(Ledger)->scenes--;
    do_something(world);
}

static void pause_changed(tw_world *world, tw_pause reason, bool is_set) {
    assert_int_equal(tw_is_paused_by(world, reason), is_set);
    do_something(world);
}

static void play(tw_world *world) {
    TW_READ(world, Pawn, heard)
        tw_add(world, tw_scene_entity(world), TW_FROM(Pawn, heard));
    for (int i = 0; i < 3; i++)
        do_something(world);
}

#define BUSY_SCENE(name)                                                              \
    TW_SCENE(name, .enter = enter_scene, .exit = exit_scene, .suspend = do_something, \
             .resume = do_something, .pause_changed = pause_changed,                  \
             .systems = TW_SYSTEMS((play, .while_paused = true)))
BUSY_SCENE(Cave);
BUSY_SCENE(Town);

static void enter_state(tw_world *world, tw_state_id from) {
    assert_int_equal(++tw_shared(Ledger)->states, 1);
    do_something(world);
}

static void exit_state(tw_world *world, tw_state_id to) {
    assert_int_equal(--tw_shared(Ledger)->states, 0);
    do_something(world);
}

TW_STATE(Roaming, .scene = "Town", .enter = enter_state, .exit = exit_state);
TW_STATE(Delving, .scene = "Cave", .enter = enter_state, .exit = exit_state);
TW_STATE(Resting, .pauses = true, .enter = enter_state, .exit = exit_state);

static void open_ledger(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Ledger));
}

static void allow_deeds(tw_world *world) {
    tw_shared(Ledger)->deeds_left = 30;
}

static void close_ledger(tw_world *world) {
    Ledger *ledger = tw_shared(Ledger);
    assert_int_equal(ledger->scenes, 0);
    assert_int_equal(ledger->states, 0);
    assert_int_equal(ledger->pawns, tw_count(world, Pawn));
    ledger->deeds_left = 0;
}

static void step_in_sync(tw_game *game, tw_sync_test *test, int count) {
    tw_failure failure;
    while (count-- > 0)
        if (!tw_sync_test_step(test, &failure) || !tw_game_validate(game, &failure))
            fail_msg("%s", failure.text);
}

static void a_random_medley_rewinds_and_its_hooks_pair_up(void **state) {
    kept_log logged;
    tw_game_desc desc = {.state = "Roaming",
                         .enter = open_ledger,
                         .exit = close_ledger,
                         .systems = TW_SYSTEMS((allow_deeds, .while_paused = true)),
                         .log = keep_in(&logged)};
    tw_snapshot *snapshot = tw_snapshot_create();
    for (uint64_t seed = 1; seed <= 12; seed++) {
        tw_game *game = make_game(desc, seed);
        tw_sync_test *test = tw_sync_test_create(game, 3);
        step_in_sync(game, test, 100);

        // A game with another past has made its tables, worlds and containers in another order.
        tw_game *other = make_game(desc, seed + 1000);
        run_steps(other, 50);
        tw_game_snapshot(game, snapshot);
        tw_game_restore(other, snapshot);
        step_in_sync(game, test, 50);
        run_steps(other, 50);
        assert_int_equal(tw_game_hash(other), tw_game_hash(game));

        tw_sync_test_destroy(test);
        tw_game_destroy(other);
        tw_game_destroy(game);
    }
    tw_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_medley_rewinds_and_its_hooks_pair_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
