// A game's states: the order of their hooks, refusals, and what becomes of the scene.
#include "trace.h"

static void entered(tw_world *world, tw_state_id from) {
    tw_info("%s.enter(%s)@%s", tw_name_of(tw_state()), tw_name_of(from), name_of(world));
}

static void exited(tw_world *world, tw_state_id to) {
    tw_info("%s.exit(%s)@%s", tw_name_of(tw_state()), tw_name_of(to), name_of(world));
}

static bool has_a_level(const tw_world *world, tw_state_id from) {
    return tw_shared(Level) != NULL && tw_is(from, "A");
}

static void bounce_in(tw_world *world, tw_state_id from) {
    tw_info("%s", tw_name_of(tw_state()));
    tw_change_state(tw_in_state("Ping") ? "Pong" : "Ping");
}

static void ask_on_the_way_out(tw_world *world, tw_state_id to) {
    assert_false(tw_change_state("A"));
    assert_true(tw_change_state("B"));
}

TASK(state_update, tw_info("state"));
TASK(only_busy, tw_info("%s.only_busy", name_of(world)));

TW_SCENE(menu, TRACED_HOOKS);
TW_SCENE(field, TRACED_HOOKS);
TW_SCENE(busy, .systems = TW_SYSTEMS((only_busy, .states = {"B", "Busy"}, .after = {"run_task"}),
                                     (on_update, .phase = TW_PHASE_FINISH)));

#define HOOKS .enter = entered, .exit = exited
TW_STATE(A, .scene = "menu", HOOKS, .next = {"B", "C", "Guarded", "Paused"});
TW_STATE(B, .scene = "field", HOOKS);
TW_STATE(C, .scene = "menu", HOOKS);
TW_STATE(Far, HOOKS);
TW_STATE(Paused, .pauses = true, HOOKS);
TW_STATE(Guarded, .guard = has_a_level);
TW_STATE(Ping, .enter = bounce_in);
TW_STATE(Pong, .enter = bounce_in);
TW_STATE(Leaver, .exit = ask_on_the_way_out);
TW_STATE(Busy, .scene = "busy", .update = state_update);

static void start_in(const char *state) {
    static const tw_system systems[] = {{.name = "run_task", .run = run_task, .while_paused = true},
                                        {0}};
    start_game(
        (tw_game_desc){.state = state, .enter = on_enter, .exit = on_exit, .systems = systems});
}

static void start_in_a(void) {
    start_in("A");
    assert_trace("game.enter menu.enter A.enter()@menu");
}

TASK(go_a, tw_change_state("A"));
TASK(go_b, tw_change_state("B"), assert_true(tw_in_state("A")));
TASK(go_paused, tw_change_state("Paused"));

static void hooks_run_in_one_order_from_start_to_end(void **state) {
    start_in_a();
    step_with(go_b);
    assert_trace("A.exit(B)@menu menu.exit field.enter B.enter(A)@field");
    assert_string_equal(tw_game_state(game), "B");
    assert_true(tw_is(tw_previous_state(), "A"));
    end_game(NULL);
    assert_trace("B.exit()@field field.exit game.exit");
}

static void requesting_the_current_state_on_60_steps_runs_no_hook(void **state) {
    start_in_a();
    for (int i = 0; i < 60; i++)
        step_with(go_a);
    assert_trace("");
}

TASK(restart, tw_restart_state());

static void restarting_is_a_call_of_its_own(void **state) {
    start_in_a();
    step_with(restart);
    assert_trace("A.exit(A)@menu menu.exit menu.enter A.enter(A)@menu");
}

TASK(go_b_then_c, tw_change_state("B"), tw_change_state("C"), tw_change_state("A"));

static void the_last_request_of_a_step_counts_and_a_shared_scene_stays(void **state) {
    start_in_a();
    tw_entity scene = tw_scene_entity(tw_game_scene(game));
    step_with(go_b_then_c);
    assert_trace("A.exit(C)@menu menu.told(A>C) C.enter(A)@menu");
    assert_true(tw_is_alive(tw_game_scene(game), scene));
}

TASK(go_far, assert_false(tw_change_state("Far")));
TASK(go_c_then_far, tw_change_state("C"), tw_change_state("Far"));
TASK(go_astray, tw_change_state("Pasued"));

static void a_refused_change_is_logged_with_both_names_and_changes_nothing(void **state) {
    start_in_a();
    step_with(go_far);
    assert_trace("the change from A to Far is refused: it is not among the states that may follow");
    assert_int_equal(logged.errors, 0);
    step_with(go_astray);
    assert_trace("there is no state \"Pasued\"; the nearest is \"Paused\"");
    step_with(go_c_then_far);
    assert_string_equal(tw_game_state(game), "C");
}

TASK(go_guarded, tw_change_state("Guarded"));
TASK(get_a_level, tw_add(world, tw_game_entity(), TW(Level, 1)));

static void a_guard_can_refuse(void **state) {
    start_in_a();
    step_with(go_guarded);
    assert_trace("the change from A to Guarded is refused: its guard said no");
    step_with(get_a_level);
    step_with(go_guarded);
    assert_string_equal(tw_game_state(game), "Guarded");
}

static void a_request_from_an_enter_hook_waits_for_the_next_step(void **state) {
    start_in("Ping");
    steps(3);
    assert_trace("game.enter Ping Pong Ping Pong");
}

static void a_request_from_an_exit_hook_follows_the_arriving_state(void **state) {
    start_in("Leaver");
    step_with(go_a);
    assert_string_equal(tw_game_state(game), "A");
    steps(1);
    assert_string_equal(tw_game_state(game), "B");
}

static void a_state_that_pauses_stops_the_scenes_time_while_it_lasts(void **state) {
    start_in_a();
    step_with(go_paused);
    assert_trace("A.exit(Paused)@menu menu.told(A>Paused) menu+player Paused.enter(A)@menu");
    steps(10);
    step_with(go_a);
    assert_trace("Paused.exit(A)@menu menu.told(Paused>A) menu-player A.enter(Paused)@menu");
    steps(2);
    assert_int_equal(tw_time()->step, 14);
    assert_int_equal(tw_time()->scene_steps, 3);
}

TASK(go_far_quietly, tw_info("game"), tw_change_state("Far"));

static void the_update_comes_first_and_a_system_can_be_limited_to_states(void **state) {
    start_in("Busy");
    assert_trace("game.enter");
    step_with(go_far_quietly);
    assert_trace("state game busy.only_busy busy.update Far.enter(Busy)@busy");
    steps(1);
    assert_trace("busy.update");
}

TASK(go_b_with_a_level, tw_change_state("B", .with = TW_VALUES(TW(Level, 4))));
TASK(go_b_elsewhere, tw_change_scene("menu"), tw_change_state("B"));
TASK(go_c_afresh, tw_change_state("C"), tw_restart_scene());

static void a_change_of_state_can_say_what_becomes_of_the_scene(void **state) {
    start_in_a();
    step_with(get_a_level);
    step_with(go_c_afresh);
    assert_trace("A.exit(C)@menu menu.exit menu.enter C.enter(A)@menu");
    step_with(go_b_with_a_level);
    assert_int_equal(tw_single(tw_game_scene(game), Level)->number, 4);
    assert_int_equal(tw_shared(Level)->number, 1);
    step_with(go_a);
    step_with(go_b_elsewhere);
    assert_string_equal(name_of(tw_game_scene(game)), "menu");
}

static void assert_refused(tw_game_desc desc, const char *cause) {
    tw_failure failure;
    desc.log = keep_in(&logged);
    assert_null(tw_game_create(&desc, NULL, &failure));
    assert_contains(failure.text, cause);
}

static void wrong_names_and_orders_are_reported_at_the_start(void **state) {
    assert_refused((tw_game_desc){.state = "Pnig"},
                   "names the state \"Pnig\", which is not declared; the nearest is \"Ping\"");
    assert_refused((tw_game_desc){.state = "A", .systems = TW_SYSTEMS((run_task, .states = {"Z"}))},
                   "run_task names the state \"Z\"");
    assert_refused(
        (tw_game_desc){.state = "A",
                       .systems = TW_SYSTEMS((on_update, .after = {"run_task"}), run_task)},
        "on_update is to run after run_task, but is listed before it");
    assert_refused(
        (tw_game_desc){.state = "A", .systems = TW_SYSTEMS((run_task, .phase = TW_PHASE_FINISH))},
        "only_busy is to run after run_task, but is in an earlier phase");
    start_game((tw_game_desc){.state = "Far"});
    assert_contains(logged.text, "only_busy is to run after \"run_task\", which is in neither");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(hooks_run_in_one_order_from_start_to_end),
        GAME_TEST(requesting_the_current_state_on_60_steps_runs_no_hook),
        GAME_TEST(restarting_is_a_call_of_its_own),
        GAME_TEST(the_last_request_of_a_step_counts_and_a_shared_scene_stays),
        GAME_TEST(a_refused_change_is_logged_with_both_names_and_changes_nothing),
        GAME_TEST(a_guard_can_refuse),
        GAME_TEST(a_request_from_an_enter_hook_waits_for_the_next_step),
        GAME_TEST(a_request_from_an_exit_hook_follows_the_arriving_state),
        GAME_TEST(a_state_that_pauses_stops_the_scenes_time_while_it_lasts),
        GAME_TEST(the_update_comes_first_and_a_system_can_be_limited_to_states),
        GAME_TEST(a_change_of_state_can_say_what_becomes_of_the_scene),
        GAME_TEST(wrong_names_and_orders_are_reported_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
