// Changing, keeping and pausing scenes, and stacking subscenes, by the hooks that run.
#include "trace.h"

TW_LIST(Loot, int);

typedef struct {
    Loot loot;
} Hero;
TW_COMPONENT(Hero, (Loot, loot));

typedef struct {
    int choice;
} Answer;
TW_EVENT(Answer, choice);

static void tick(tw_world *world) {
    tw_info("%s:%d%s", name_of(world), (int)tw_time()->scene_steps, tw_held(0, "jump") ? "!" : "");
}

static void hear(tw_world *world) {
    TW_READ(world, Answer, answer)
        tw_info("%s.heard(%d)", name_of(world), answer->choice);
}

static void ask(tw_world *world) {
    on_enter(world);
    tw_present("talk");
}

static void cling(tw_world *world) {
    if (tw_leaving_world() == world)
        tw_change_scene("clingy");
}

static bool always(const tw_world *world) {
    return true;
}

static bool never(const tw_world *world) {
    return false;
}

TW_SCENE(a, TRACED_HOOKS, .systems = TW_SYSTEMS(hear, tick));
TW_SCENE(b, TRACED_HOOKS, .systems = TW_SYSTEMS(hear, tick), .pauses_without_focus = true);
TW_SCENE(talk, TRACED_HOOKS, .systems = TW_SYSTEMS(hear, tick, run_task));
TW_SCENE(clingy, .systems = TW_SYSTEMS(tick, cling));
TW_SCENE(asks, .enter = ask, .systems = TW_SYSTEMS(tick, (on_update, .while_paused = true)));
TW_SCENE(restless, .systems = TW_SYSTEMS(tick), .runs_own_systems = always,
         .runs_game_systems = never);
TW_STATE(InA, .scene = "a");
TW_STATE(Menu, .pauses = true);

static void from_the_game(tw_world *world) {
    if (!tw_is_paused_by(tw_scene_world(), TW_PAUSE_SUBSCENE))
        run_task(world);
}

static void start(void) {
    static const tw_system systems[] = {
        {.name = "from_the_game", .run = from_the_game, .while_paused = true},
        {.name = "hear", .run = hear, .while_paused = true},
        {0}};
    start_game((tw_game_desc){.state = "InA", .systems = systems});
    assert_trace("a.enter");
}

static int level_of(const tw_world *world) {
    return tw_get(world, tw_scene_entity(world), Level)->number;
}

// ---- Changing ----------------------------------------------------------------------------------

TASK(cut_to_b, tw_change_scene("b", .with = TW_VALUES(TW(Level, 2))));
TASK(restart, tw_single(tw_scene_world(), Level)->number = 9, tw_restart_scene());

static void a_cut_exits_then_enters_and_a_restart_repeats_the_arguments(void **state) {
    start();
    step_with(cut_to_b);
    assert_trace("a:1 a.exit b.enter");
    step_with(restart);
    assert_trace("b:1 b.exit b.enter");
    assert_int_equal(level_of(tw_game_scene(game)), 2);
}

TASK(fade_to_b, tw_change_scene("b", .transition = {.kind = TW_FADE, .seconds = 0.05f}));
TASK(slide_to_a,
     tw_change_scene("a", .transition = {
                              .kind = TW_SLIDE_UP, .seconds = 0.05f, .old_scene_runs = true}));
TASK(cut_to_clingy, tw_change_scene("clingy"));

static void both_scenes_live_through_a_transition_and_time_advances_once(void **state) {
    start();
    step_with(fade_to_b);
    assert_trace("a:1 b.enter");
    assert_string_equal(name_of(tw_leaving_world()), "a");
    steps(4);
    assert_trace("b:1 b:2 b:3 a.exit b:4");
    assert_null(tw_leaving_world());
    assert_int_equal(tw_time()->step, 5);
}

static void an_old_scene_that_runs_on_gets_no_input_and_changes_nothing(void **state) {
    start();
    step_with(cut_to_clingy);
    post_action(game, "jump", 1);
    logged.text[0] = '\0';
    step_with(slide_to_a);
    steps(4);
    assert_trace("clingy:1! a.enter clingy:2 a:1! clingy:3 a:2! clingy:4 a:3! a:4!");
}

static void another_change_first_finishes_the_transition(void **state) {
    start();
    step_with(fade_to_b);
    step_with(slide_to_a);
    assert_trace("a:1 b.enter b:1 a.exit a.enter");
    end_game(NULL);
    assert_trace("b.exit a.exit");
}

// ---- Dormant scenes ----------------------------------------------------------------------------

static void go_to_floor(int floor) {
    tw_change_scene("b", .key = floor, .keep = true, .with = TW_VALUES(TW(Level, floor)));
}
TASK(floor_1, go_to_floor(1));
TASK(floor_2, go_to_floor(2));
TASK(forget_floor_2, tw_discard_scene("b", 2), tw_discard_scene("b", 77));
TASK(forget_all, tw_discard_dormant_scenes());

static void a_kept_scene_is_resumed_with_its_entities_and_its_time(void **state) {
    start();
    step_with(floor_1);
    tw_entity first_floor = tw_scene_entity(tw_game_scene(game));
    steps(1);
    step_with(floor_2);
    assert_trace("a:1 a.suspend b.enter b:1 b:2 b.suspend b.enter");
    assert_int_equal(level_of(tw_dormant_world("b", 1)), 1);
    assert_null(tw_dormant_world("b", 2));

    step_with(floor_1);
    assert_true(tw_is_alive(tw_game_scene(game), first_floor));
    step_with(forget_floor_2);
    assert_trace("b:1 b.suspend b.resume b:3 b.exit");
    assert_null(tw_dormant_world("b", 2));
    step_with(forget_all);
    assert_trace("b:4 a.exit");
}

static tw_entity hero, torch;

static void pack(tw_world *world) {
    tw_world *scene = tw_scene_world();
    tw_entity boat = tw_spawn(scene, TW(tw_transform, .position = {100, 0}));
    hero = tw_spawn(scene, TW(Hero), TW(tw_parent, boat), TW(tw_transform, .position = {5, 0}));
    torch = tw_spawn(scene, TW(tw_parent, hero), TW(Level, 3));
    Loot_push(&tw_get(scene, hero, Hero)->loot, 42);
    tw_move_to_world(scene, hero, world);
    assert_false(tw_is_alive(scene, torch));
    assert_int_equal(tw_get(world, torch, Level)->number, 3);
    tw_change_scene("b");
}
TASK(unpack, tw_move_to_world(world, hero, tw_scene_world()));

static void an_entity_moves_between_worlds_with_its_children_and_containers(void **state) {
    start();
    step_with(pack);
    step_with(unpack);
    const tw_world *scene = tw_game_scene(game);
    assert_int_equal(*Loot_at(tw_single(scene, Hero)->loot, 0), 42);
    assert_true(tw_same(tw_parent_of(scene, torch), hero));
    assert_near(tw_world_transform(scene, hero).position.x, 105, 0);
    assert_int_equal(tw_count(tw_game_world(), Level), 0);
    assert_int_equal(logged.errors, 0);
}

// ---- Pausing -----------------------------------------------------------------------------------

TASK(pause_it, tw_set_paused(tw_scene_world(), true));
TASK(resume_it, tw_set_paused(tw_scene_world(), false));

static void set_focus(bool on) {
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_FOCUS, .on = on});
}

static void each_reason_to_pause_has_its_own_flag(void **state) {
    start();
    set_focus(false);
    step_with(cut_to_b);
    assert_trace("a:1 a.exit b.enter b+system");
    step_with(pause_it);
    set_focus(true);
    steps(2);
    assert_trace("b+player b-system");
    assert_true(tw_is_paused_by(tw_game_scene(game), TW_PAUSE_PLAYER));
    assert_false(tw_is_paused_by(tw_game_scene(game), TW_PAUSE_SYSTEM));
    step_with(resume_it);
    steps(1);
    assert_trace("b-player b:1");
}

TASK(cut_to_restless, tw_change_scene("restless"));

static void a_pause_stops_the_games_systems_unless_the_scene_says_otherwise(void **state) {
    const tw_scene_desc scene = {.systems = TW_SYSTEMS((run_task, .while_paused = true))};
    start_game((tw_game_desc){.scene = &scene, .systems = TW_SYSTEMS(tick)});
    step_with(pause_it);
    step_with(cut_to_restless);
    assert_trace("game:1");
    steps(1);
    assert_trace("restless:1");
}

// ---- Subscenes ---------------------------------------------------------------------------------

TASK(present, tw_present("talk", TW(Level, 7)));
TASK(answer, tw_dismiss(world, TW(Answer, level_of(world))));
TASK(mark_beneath, tw_add(tw_beneath(world), tw_scene_entity(tw_beneath(world)), TW(Level, 8)));

static void only_the_top_subscene_runs_and_its_result_goes_to_its_presenter(void **state) {
    start();
    step_with(present);
    assert_trace("a:1 a+subscene talk.enter");
    step_with(present);
    assert_trace("talk:1 talk+subscene talk.enter");
    step_with(mark_beneath);
    step_with(answer);
    assert_trace("talk:1 talk:2 talk.exit talk-subscene");
    step_with(answer);
    assert_trace("talk.heard(7) talk:2 talk.exit a-subscene");
    steps(1);
    assert_trace("game.heard(8) a:2");
}

TASK(cut_to_asks, tw_change_scene("asks"));
TASK(close_it, tw_dismiss(world));

static void a_subscene_from_an_enter_hook_is_up_before_the_scene_runs(void **state) {
    start();
    step_with(cut_to_asks);
    assert_trace("a:1 a.exit asks.enter talk.enter");
    step_with(close_it);
    steps(1);
    assert_trace("asks.update talk:1 talk.exit asks:1 asks.update");
}

TASK(dismiss_from_beneath, tw_dismiss(tw_beneath(world)), tw_dismiss(world));

static void subscenes_end_from_the_top_with_what_is_beneath_them(void **state) {
    start();
    step_with(present);
    step_with(present);
    logged.text[0] = '\0';
    step_with(dismiss_from_beneath);
    assert_trace("talk:1 talk.exit talk.exit a-subscene");
    step_with(close_it);
    assert_trace("tw_dismiss needs the world of a subscene a:2");
    step_with(present);
    step_with(cut_to_b);
    assert_trace("a:3 a+subscene talk.enter talk:1 talk.exit a.exit b.enter");
}

TASK(open_menu, tw_change_state("Menu"));

static void a_state_that_pauses_also_stops_the_subscene(void **state) {
    start();
    step_with(present);
    logged.text[0] = '\0';
    step_with(open_menu);
    steps(2);
    assert_trace("talk:1 a.told(InA>Menu) talk.told(InA>Menu) a+player talk+player");
}

TASK(enter_impatiently, tw_change_scene("b", .with = TW_VALUES(TW(Level, 5))));
TW_SCENE(impatient, .enter = enter_impatiently);
TASK(cut_to_impatient, tw_change_scene("impatient"));

static void a_request_that_waits_a_step_keeps_its_arguments(void **state) {
    start();
    step_with(cut_to_impatient);
    steps(1);
    assert_int_equal(level_of(tw_game_scene(game)), 5);
}

static void a_scenes_pause_is_in_the_hash(void **state) {
    start();
    steps(1);
    uint64_t running = tw_game_hash(game);
    end_game(NULL);
    start();
    step_with(pause_it);
    assert_int_not_equal(tw_game_hash(game), running);
}

static void present_many(tw_world *world) {
    for (int i = 0; i < 70; i++)
        tw_present("clingy");
}

static void the_stack_has_a_limit(void **state) {
    start();
    step_with(present_many);
    assert_contains(logged.text, "clingy is not presented: 64 subscenes are stacked already");
}

static void a_snapshot_holds_every_world_and_a_change_half_done(void **state) {
    start();
    step_with(floor_1);
    step_with(present);
    step_with(slide_to_a);
    steps(1);
    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(game, snapshot);
    logged.text[0] = '\0';
    steps(4);
    kept_log first = logged;
    uint64_t hash = tw_game_hash(game);

    end_game(NULL);
    start();
    tw_game_restore(game, snapshot);
    assert_trace("");
    steps(4);
    assert_contains(first.text, "talk.exit b.exit");
    assert_trace(first.text);
    assert_int_equal(tw_game_hash(game), hash);
    tw_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_cut_exits_then_enters_and_a_restart_repeats_the_arguments),
        GAME_TEST(both_scenes_live_through_a_transition_and_time_advances_once),
        GAME_TEST(an_old_scene_that_runs_on_gets_no_input_and_changes_nothing),
        GAME_TEST(another_change_first_finishes_the_transition),
        GAME_TEST(a_kept_scene_is_resumed_with_its_entities_and_its_time),
        GAME_TEST(an_entity_moves_between_worlds_with_its_children_and_containers),
        GAME_TEST(each_reason_to_pause_has_its_own_flag),
        GAME_TEST(a_pause_stops_the_games_systems_unless_the_scene_says_otherwise),
        GAME_TEST(only_the_top_subscene_runs_and_its_result_goes_to_its_presenter),
        GAME_TEST(a_subscene_from_an_enter_hook_is_up_before_the_scene_runs),
        GAME_TEST(subscenes_end_from_the_top_with_what_is_beneath_them),
        GAME_TEST(a_state_that_pauses_also_stops_the_subscene),
        GAME_TEST(a_request_that_waits_a_step_keeps_its_arguments),
        GAME_TEST(a_scenes_pause_is_in_the_hash),
        GAME_TEST(the_stack_has_a_limit),
        GAME_TEST(a_snapshot_holds_every_world_and_a_change_half_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
