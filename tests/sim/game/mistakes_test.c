// What a game may do by mistake, or at an odd moment.
#include "trace.h"

static void start(tw_game_desc desc) {
    static const tw_system systems[] = {{.name = "run_task", .run = run_task}, {0}};
    static const tw_scene_desc scene = {.systems = systems};
    desc.scene = desc.scene ? desc.scene : &scene;
    start_game(desc);
}

static void use_the_scene(tw_world *own) {
    tw_world *world = tw_scene_world();
    tw_entity entity = tw_game_entity();
    assert_null(world);
    assert_true(tw_is_none(tw_spawn(world, TW(Level))));
    tw_add(world, entity, TW(Level), TW(tw_parent));
    tw_drop(world, entity, Level);
    tw_emit(world, TW(Level));
    tw_teleport(world, entity, tw_xy(1, 1));
    tw_move_to_world(world, entity, own);
    tw_set_paused(world, true);
    tw_dismiss(world);
    assert_true(tw_is_none(tw_clone(world, entity)));
    assert_false(tw_remove(world, entity));
    assert_null(tw_get(world, entity, tw_name));
    assert_true(tw_is_none(tw_parent_of(world, entity)));
    assert_true(tw_is_none(tw_first_child(world, entity)));
    assert_true(tw_is_none(tw_next_sibling(world, entity)));
    assert_true(tw_is_none(tw_scene_entity(world)));
    assert_int_equal(tw_count(world, tw_name), 0);
    assert_null(tw_single(world, tw_name));
    tw_do(world, entity, tw_wait(1));
    assert_null(tw_beneath(world));
    assert_false(tw_is_paused(world));
    TW_READ(world, Level, level)
        fail_msg("read %d", level->number);
}

static void a_null_world_is_empty_and_refuses_changes(void **state) {
    start((tw_game_desc){.enter = use_the_scene, .exit = use_the_scene});
    assert_contains(logged.text, "tw_spawn was given a NULL world");
    assert_contains(logged.text, "tw_set_paused was given a NULL world");
    steps(1);
}

static tw_world *kept_world;

static void keep_the_world(tw_world *world) {
    kept_world = world;
    tw_dismiss(world);
}

TW_SCENE(brief, .enter = keep_the_world);
TASK(present_brief, tw_present("brief"));
TASK(spawn_in_the_kept, tw_spawn(kept_world, TW(Level)));

static void a_world_that_has_ended_takes_no_spawn(void **state) {
    start((tw_game_desc){0});
    step_with(present_brief);
    steps(1);
    step_with(spawn_in_the_kept);
    assert_trace("tw_spawn was given a world that has ended");
    step_with(present_brief);
    assert_int_equal(tw_count(kept_world, Level), 0);
}

static void meddle(void) {
    tw_world *world = tw_scene_world();
    tw_entity entity = tw_first(world, Level);
    tw_spawn(world, TW(Level));
    tw_add(world, entity, TW(tw_transform));
    tw_drop(world, entity, Level);
    tw_emit(world, TW(Level));
    tw_move_to_world(world, entity, tw_game_world());
    tw_remove(world, entity);
}

static void meddle_in_a_frame(const tw_game *watched) {
    meddle();
}

TASK(spawn_a_level, tw_spawn(world, TW(Level)));

static void a_frame_hook_cannot_change_a_world(void **state) {
    start((tw_game_desc){.begin_frame = meddle_in_a_frame});
    step_with(spawn_a_level);
    uint64_t hash = tw_game_hash(game);
    tw_game_begin_frame(game, 0);
    assert_int_equal(tw_game_hash(game), hash);
    assert_int_equal(logged.errors, 6);
    assert_contains(logged.text, "tw_spawn");
    steps(1);
    assert_int_equal(tw_count(tw_game_scene(game), Level), 1);
}

TW_TAG(Emigrant);
TW_TAG(Fugitive);
TW_TAG(Witness);

static void emigrate(tw_world *world, tw_entity entity) {
    tw_move_to_world(world, entity, tw_game_world());
}

static void testify(tw_world *world, tw_entity entity) {
    tw_info("%s:%d", name_of(world), tw_has(world, entity, Witness));
}

TW_HOOKS(Emigrant, .added = emigrate);
TW_HOOKS(Fugitive, .removing = emigrate);
TW_HOOKS(Witness, .added = testify, .removing = testify);
TASK(spawn_an_emigrant, tw_spawn(world, TW(Emigrant), TW(Witness)));
TASK(remove_a_fugitive, tw_remove(world, tw_spawn(world, TW(Fugitive), TW(Witness))));

static void hooks_follow_an_entity_that_another_hook_moves(void **state) {
    start((tw_game_desc){0});
    step_with(spawn_an_emigrant);
    assert_trace("game:1");
    step_with(remove_a_fugitive);
    assert_trace(":1 game:1");
    assert_int_equal(tw_count(tw_game_world(), Fugitive), 0);
}

static void uproot(tw_world *world) {
    tw_entity parent = tw_spawn(world);
    tw_add(world, tw_scene_entity(world), TW(tw_parent, parent));
    tw_remove(world, parent);
    tw_move_to_world(world, tw_scene_entity(world), tw_game_world());
    assert_false(tw_remove(tw_game_world(), tw_game_entity()));
}

static void a_worlds_own_entity_lasts_as_long_as_the_world(void **state) {
    start((tw_game_desc){0});
    step_with(uproot);
    assert_true(tw_is_alive(tw_scene_world(), tw_scene_entity(tw_scene_world())));
    assert_true(tw_is_alive(tw_game_world(), tw_game_entity()));
    assert_contains(logged.text, "\"game\" cannot be removed: it is its world's own entity");
    assert_int_equal(logged.errors, 3);
}

static void hear_the_game(tw_world *world) {
    TW_READ(tw_game_world(), Level, level)
        tw_info("heard(%d)", level->number);
}

static const tw_system hearing[] = {{.name = "update", .run = hear_the_game}, {0}};

static void readers_of_one_name_each_see_an_event(void **state) {
    static const tw_scene_desc scene = {.systems = hearing};
    start((tw_game_desc){.systems = hearing, .scene = &scene});
    tw_game_post_message(game, TW(Level, 7));
    steps(3);
    assert_trace("heard(7) heard(7)");
}

typedef struct {
    tw_string text;
} Said;
TW_EVENT(Said, text);

static void shout(tw_world *world) {
    TW_READ(world, Said, said) {
        tw_string_append(&said->text, "!");
        tw_info("%s", tw_string_text(said->text));
    }
}

TASK(say_hello, tw_emit(world, TW(Said, tw_string_make("hello"))));

static void a_reader_that_changes_its_event_changes_no_other_readers(void **state) {
    static const tw_system systems[] = {{.name = "run_task", .run = run_task},
                                        {.name = "first", .run = shout},
                                        {.name = "second", .run = shout},
                                        {0}};
    static const tw_scene_desc scene = {.systems = systems};
    start((tw_game_desc){.scene = &scene});
    step_with(say_hello);
    assert_trace("hello! hello!");
}

static void answer_at_once(tw_world *world) {
    if (tw_time()->scene_steps == 5)
        tw_dismiss(world, TW_FROM(Level, tw_get(world, tw_scene_entity(world), Level)));
}

static void ask_twice(tw_world *world) {
    tw_emit(world, TW(Level, 1));
    tw_present("question", TW(Level, 3));
    tw_present("question", TW(Level, 2));
}

static void hear(tw_world *world) {
    TW_READ(world, Level, level)
        tw_info("heard(%d)", level->number);
}

TW_SCENE(question, .systems = TW_SYSTEMS(answer_at_once));
TW_SCENE(quiz, .enter = ask_twice, .systems = TW_SYSTEMS(hear));
TW_STATE(Quiz, .scene = "quiz");

static void events_wait_for_a_scene_that_has_not_yet_run(void **state) {
    start((tw_game_desc){.state = "Quiz"});
    steps(12);
    assert_trace("heard(1) heard(2) heard(3)");
}

static void flood(tw_world *world) {
    tw_set_paused(world, true);
    for (int i = 0; i < 10000; i++)
        tw_emit(world, TW(Witness));
}

static void count_the_flood(tw_world *world) {
    int count = 0;
    TW_READ(world, Witness, witness)
        count++;
    assert_in_range(count, 10000, 90000);
}

static void a_paused_world_keeps_only_so_many_events(void **state) {
    static const tw_system systems[] = {{.name = "flood", .run = flood, .while_paused = true},
                                        {.name = "run_task", .run = run_task, .while_paused = true},
                                        {0}};
    static const tw_scene_desc scene = {.systems = systems};
    start((tw_game_desc){.scene = &scene});
    steps(30);
    step_with(count_the_flood);
}

TW_STATE(Listening, .update = hear_the_game, .view = hear_the_game);

static void a_states_update_and_its_view_each_see_an_event(void **state) {
    start((tw_game_desc){.state = "Listening"});
    tw_game_post_message(game, TW(Level, 7));
    steps(3);
    assert_trace("heard(7) heard(7)");
}

static void answer_and_move_on(tw_world *world) {
    tw_dismiss(world, TW(Level, 4));
    tw_change_scene("question");
}

TW_SCENE(stairs, .systems = TW_SYSTEMS(answer_and_move_on));
TASK(present_stairs, tw_present("stairs"));

static void a_result_outlives_a_change_of_scene_in_the_same_step(void **state) {
    start((tw_game_desc){.enter = present_stairs, .systems = hearing});
    steps(3);
    assert_trace("heard(4)");
}

static void leave_home(tw_world *world, tw_entity entity, tw_machine_state_id to) {
    tw_info("exit");
    tw_move_to_world(world, entity, tw_game_world());
}

TW_MACHINE(Journey, (Home, .exit = leave_home, TW_ADDS(TW(Level))), Abroad);

static void set_out(tw_world *world) {
    tw_entity traveller = tw_spawn(world);
    tw_start_machine(world, traveller, "Journey");
    tw_change_machine(world, traveller, "Journey", "Abroad");
    assert_true(tw_machine_in(tw_game_world(), traveller, "Journey", "Abroad"));
    assert_false(tw_has(tw_game_world(), traveller, Level));
}

static void a_machine_follows_an_entity_that_its_exit_hook_moves(void **state) {
    start((tw_game_desc){0});
    step_with(set_out);
    end_game(NULL);
    assert_trace("exit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_null_world_is_empty_and_refuses_changes),
        GAME_TEST(a_world_that_has_ended_takes_no_spawn),
        GAME_TEST(a_frame_hook_cannot_change_a_world),
        GAME_TEST(hooks_follow_an_entity_that_another_hook_moves),
        GAME_TEST(a_machine_follows_an_entity_that_its_exit_hook_moves),
        GAME_TEST(a_worlds_own_entity_lasts_as_long_as_the_world),
        GAME_TEST(readers_of_one_name_each_see_an_event),
        GAME_TEST(a_reader_that_changes_its_event_changes_no_other_readers),
        GAME_TEST(events_wait_for_a_scene_that_has_not_yet_run),
        GAME_TEST(a_paused_world_keeps_only_so_many_events),
        GAME_TEST(a_states_update_and_its_view_each_see_an_event),
        GAME_TEST(a_result_outlives_a_change_of_scene_in_the_same_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
