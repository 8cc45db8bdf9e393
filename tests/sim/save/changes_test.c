// Which changes of state, scene and subscene belong in a slot: those asked for before `tw_save`.
#include "sim/save/internal.h"
#include "support/game.h"
#include <tickwork/record.h>

typedef struct {
    int gold;
    tw_string name;
} Run;
TW_COMPONENT(Run, gold, name);

typedef enum {
    IN_SYSTEM,
    IN_VIEW,
    IN_STATE_EXIT,
    IN_SCENE_EXIT, ///< At the end of a transition.
    IN_SCENE_ENTER,
    IN_STATE_ENTER,
    IN_SUBSCENE_ENTER,
    PLACE_COUNT,
} place;

/// What the game does, in which place, and in which step. A digit saves in the slot of that name.
static struct {
    const char *moves;
    place place;
    uint64_t step;
} script;

static void make_move(char move) {
    const tw_transition fade = {.kind = TW_FADE, .seconds = 0.1f};
    const tw_value *run = TW_VALUES(TW(Run, .gold = move, .name = tw_string_make("from %c", move)));
    switch (move) {
    case 'T': tw_change_state("Title"); break;
    case 'F': tw_change_state("Title", .transition = fade); break;
    case 'P': tw_change_state("Paused"); break;
    case 'B': tw_change_state("Boss", .with = run); break;
    case 'C': tw_change_scene("Cave", .with = run, .keep = true, .transition = fade); break;
    case 'R': tw_restart_scene(); break;
    case 'S': tw_present("Shop", run[0]); break;
    case 'D': tw_discard_dormant_scenes(); break;
    case 'Q': tw_quit(); break;
    case 'L': tw_load("1"); break;
    case 'X': tw_delete_slot("1"); break;
    default: tw_save(tw_format("%c", move));
    }
}

static void act(place here) {
    if (here == script.place && tw_time()->step == script.step)
        for (const char *move = script.moves; *move; move++)
            make_move(*move);
}

static void enter_level(tw_world *world) {
    tw_spawn(world, TW(Run, .gold = tw_random_int(tw_stream("gold"), 1, 999)));
}

/// It brings about, by step 20, the place that the script names.
static void play(tw_world *world) {
    uint64_t step = tw_time()->step;
    TW_EACH(world, (Run, run))
        run->name = tw_string_make("in step %d", (int)step);
    if (step == 3)
        tw_change_scene("Level", .keep = true, .key = 1);
    if (step == 14 && script.place == IN_SCENE_EXIT)
        tw_change_scene("Level", .key = 2, .transition = {.kind = TW_FADE, .seconds = 0.1f});
    if (step == 20 && script.place == IN_SUBSCENE_ENTER)
        tw_present("Chat");
    else if (step == 20 && script.place > IN_VIEW && script.place != IN_SCENE_EXIT)
        tw_change_state("Next");
    act(IN_SYSTEM);
}

static void show_level(tw_world *world) {
    tw_label("Level");
    if (script.place == IN_VIEW && tw_button("Act"))
        act(IN_VIEW);
}

static void exit_playing(tw_world *world, tw_state_id to) {
    if (tw_is(to, "Next"))
        act(IN_STATE_EXIT);
}

static void exit_level(tw_world *world) {
    if (world == tw_leaving_world())
        act(IN_SCENE_EXIT);
}

static void enter_hall(tw_world *world) {
    enter_level(world);
    act(IN_SCENE_ENTER);
}

static void enter_next(tw_world *world, tw_state_id from) {
    act(IN_STATE_ENTER);
}

static void enter_chat(tw_world *world) {
    act(IN_SUBSCENE_ENTER);
}

static void enter_boss(tw_world *world, tw_state_id from) {
    tw_present("Shop");
}

TW_SCENE(Level, .enter = enter_level, .exit = exit_level, .systems = TW_SYSTEMS(play));
TW_SCENE(Hall, .enter = enter_hall);
TW_SCENE(Cave, .enter = enter_level);
TW_SCENE(Menu, .enter = NULL);
TW_SCENE(Shop, .enter = enter_level);
TW_SCENE(Chat, .enter = enter_chat);
TW_STATE(Playing, .scene = "Level", .view = show_level, .exit = exit_playing);
TW_STATE(Next, .scene = "Hall", .enter = enter_next);
TW_STATE(Boss, .scene = "Cave", .enter = enter_boss);
TW_STATE(Title, .scene = "Menu");
TW_STATE(Paused, .pauses = true);

static kept_log logged;

static void press_confirm(tw_game *game, float value) {
    tw_game_post(game, &(tw_input_event){
                           .kind = TW_INPUT_CONTROL, .control = TW_KEY_RETURN, .value = value});
}

static tw_game *start(place where, const char *moves) {
    script.moves = moves;
    script.place = where;
    script.step = 20;
    tw_game *game = make_game((tw_game_desc){.state = "Playing", .log = keep_in(&logged)}, 3);
    tw_game_select(game);
    run_steps(game, 19);
    press_confirm(game, 1);
    return game;
}

static tw_game *play_through(place where, const char *moves) {
    tw_game *game = start(where, moves);
    tw_game_step(game);
    script.step = 0;
    return game;
}

static uint64_t hash_after(place where, const char *moves) {
    tw_game *game = play_through(where, moves);
    uint64_t hash = tw_game_hash_of(game, TW_HASH_ALL);
    tw_game_destroy(game);
    return hash;
}

static void load(tw_game *game, const char *slot) {
    assert_true(tw_game_load(game, slot, NULL));
    tw_game_step(game);
}

static void save_and_go_to_the_title_saves_the_game(void **state) {
    tw_game *game = play_through(IN_VIEW, "1T");
    assert_string_equal(tw_game_state(game), "Title");
    load(game, "1");
    run_steps(game, 30);
    assert_string_equal(tw_game_state(game), "Playing");
    assert_string_equal(tw_string_text(tw_single(tw_scene_world(), Run)->name), "in step 50");
    tw_game_destroy(game);
}

static void go_to_the_boss_and_save_saves_all_that_the_change_brings(void **state) {
    tw_game *game = play_through(IN_SYSTEM, "B1T");
    assert_string_equal(tw_game_state(game), "Title");
    load(game, "1");
    assert_string_equal(tw_game_state(game), "Boss");
    tw_world *cave = tw_scene_world();
    assert_string_equal(tw_string_text(tw_get(cave, tw_scene_entity(cave), Run)->name), "from B");
    assert_true(tw_current_scene(game)->above);
    tw_game_destroy(game);
}

/// Copies the changes among the first `count` moves.
static void only_changes(const char *moves, int count, char *changes) {
    for (int i = 0; i < count; i++)
        if (moves[i] > '9')
            *changes++ = moves[i];
    *changes = 0;
}

static void a_slot_is_the_game_that_asked_for_nothing_after_it(void **state) {
    tw_random random = tw_random_make(11);
    for (int round = 0; round < 280; round++) {
        place where = (place)(round % PLACE_COUNT);
        char moves[8] = "", changes[8];
        for (int i = 0; i < 6; i++)
            moves[i] = tw_random_int(&random, 0, 2) ? "TFPBCRSDQ"[tw_random_int(&random, 0, 8)]
                                                    : (char)('1' + i);
        uint64_t expected[7];
        for (int i = 0; i <= 6; i++) {
            only_changes(moves, i, changes);
            expected[i] = i == 6 || moves[i] <= '9' ? hash_after(where, changes) : 0;
        }
        tw_game *game = play_through(where, moves);
        assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), expected[6]);
        for (int i = 0; i < 6; i++) {
            if (moves[i] > '9')
                continue;
            load(game, (char[]){moves[i], 0});
            if (tw_game_hash_of(game, TW_HASH_ALL) != expected[i])
                fail_msg("the slot %c of \"%s\" in place %d differs", moves[i], moves, where);
        }
        assert_int_equal(logged.errors, 0);
        tw_game_destroy(game);
    }
}

static void a_load_or_a_delete_in_the_same_step_follows_the_save(void **state) {
    tw_game *game = play_through(IN_SYSTEM, "1TL");
    tw_game_step(game);
    assert_string_equal(tw_game_state(game), "Playing");
    assert_int_equal(tw_game_time(game)->step, 20);
    tw_game_destroy(game);

    game = play_through(IN_SYSTEM, "1TX");
    tw_game_step(game);
    assert_int_equal(tw_slot_count(), 0);
    assert_false(tw_game_load(game, "1", NULL));
    tw_game_destroy(game);
}

static bool note_state(tw_game *game, int width, int height, tw_pixels *pixels, void *user) {
    *(const char **)user = tw_game_state(game);
    return false;
}

static void the_thumbnail_shows_what_the_slot_holds(void **state) {
    const char *shown = NULL;
    tw_game *game = start(IN_SYSTEM, "1T");
    tw_game_set_photographer(game, note_state, (void *)&shown);
    tw_game_step(game);
    assert_string_equal(shown, "Playing");
    tw_game_destroy(game);
}

static void save_and_leave(tw_world *world) {
    tw_save("1");
    tw_change_state("Title");
}

static void the_first_enter_hook_can_save_and_then_change_its_mind(void **state) {
    script.step = UINT64_MAX;
    tw_game *game = make_game((tw_game_desc){.state = "Playing", .enter = save_and_leave}, 1);
    assert_string_equal(tw_game_state(game), "Title");
    load(game, "1");
    assert_string_equal(tw_game_state(game), "Playing");
    tw_game_destroy(game);
}

static void such_a_step_repeats(void **state) {
    tw_game *game = start(IN_SYSTEM, "B1S2F");
    tw_sync_test *test = tw_sync_test_create(game, 4);
    tw_failure failure;
    for (int i = 0; i < 12; i++)
        if (!tw_sync_test_step(test, &failure))
            fail_msg("%s", failure.text);
    assert_int_equal(tw_slot_count(), 2);
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(save_and_go_to_the_title_saves_the_game),
        cmocka_unit_test(go_to_the_boss_and_save_saves_all_that_the_change_brings),
        cmocka_unit_test(a_slot_is_the_game_that_asked_for_nothing_after_it),
        cmocka_unit_test(a_load_or_a_delete_in_the_same_step_follows_the_save),
        cmocka_unit_test(the_thumbnail_shows_what_the_slot_holds),
        cmocka_unit_test(the_first_enter_hook_can_save_and_then_change_its_mind),
        cmocka_unit_test(such_a_step_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
