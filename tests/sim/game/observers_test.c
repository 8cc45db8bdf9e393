// Observers see a game's steps, stages, requests, pictures and end.
#include "sim/game/game.h"
#include "support/game.h"

TW_TAG(Ping);

static char trace[1024];
static int served;

static void note(const char *who, const char *what) {
    size_t used = strlen(trace);
    (void)snprintf(trace + used, sizeof trace - used, "%s%s.%s", used ? " " : "", who, what);
}

#define assert_trace(expected) (assert_string_equal(trace, expected), trace[0] = '\0')

static void before_step(const tw_game *game, const tw_step_input *input, void *user) {
    note(user, "before");
}

static void after_step(const tw_game *game, const tw_step_input *input, void *user) {
    note(user, "after");
}

static void after_stage(const tw_game *game, const char *name, void *user) {
    if (strcmp(name, "ping") == 0)
        note(user, name);
}

static void on_request(tw_value request, void *user) {
    note(user, request.type->name);
}

static void draw_world(const tw_world *world, void *user) {
    note(user, "draw");
}

static void on_destroy(void *user) {
    note(user, "destroy");
}

static const tw_observer all = {before_step, after_step, after_stage,
                                on_request,  draw_world, on_destroy};
static const tw_observer only_requests = {.on_request = on_request};
static char a[] = "a", b[] = "b";

static void ping(tw_world *world) {
    tw_request(TW(Ping));
    tw_set_vsync(false); // The game serves this itself.
}

static void serve(const tw_game *game, tw_value request) {
    served++;
}

static void draw_scene(const tw_world *world) {
    note("scene", "draw");
}

static tw_game *start(void) {
    static const tw_system systems[] = {{.name = "ping", .run = ping}, {0}};
    static const tw_draw_system draws[] = {{.name = "scene", .draw = draw_scene}, {0}};
    static const tw_scene_desc scene = {.systems = systems, .draw = draws};
    trace[0] = '\0';
    served = 0;
    return make_game((tw_game_desc){.scene = &scene, .serve = serve}, 1);
}

static void observers_are_told_in_the_order_that_they_were_added(void **state) {
    tw_game *game = start();
    tw_game_add_observer(game, &all, a);
    tw_game_add_observer(game, &all, b);
    tw_game_step(game);
    assert_trace("a.before b.before a.ping b.ping a.after b.after a.Ping b.Ping");
    tw_game_draw(game, 64, 64, 1);
    assert_trace("scene.draw a.draw b.draw");
    tw_game_destroy(game);
    assert_trace("a.destroy b.destroy");
}

static void removing_takes_only_that_table_with_that_user(void **state) {
    tw_game *game = start();
    tw_game_add_observer(game, &all, a);
    tw_game_add_observer(game, &only_requests, a);
    tw_game_add_observer(game, &all, b);
    tw_game_remove_observer(game, &all, a);
    tw_game_remove_observer(game, &all, a);
    tw_game_step(game);
    assert_trace("b.before b.ping b.after a.Ping b.Ping");
    assert_true(tw_game_has_observer(game, &all));
    tw_game_remove_observer(game, &all, b);
    assert_false(tw_game_has_observer(game, &all));
    tw_game_destroy(game);
    assert_trace("");
}

static void a_step_that_runs_again_shows_only_its_stages(void **state) {
    tw_game *game = start();
    tw_game_add_observer(game, &all, a);
    tw_game_step_again(game, &(tw_step_input){0});
    assert_trace("a.ping");
    tw_game_destroy(game);
}

static void withheld_requests_reach_only_the_games_own_hook(void **state) {
    tw_game *game = start();
    tw_game_add_observer(game, &all, a);
    tw_game_withhold_requests(game, true);
    tw_game_step(game);
    assert_trace("a.before a.ping a.after");
    assert_int_equal(served, 1);
    tw_game_withhold_requests(game, false);
    tw_game_step(game);
    assert_trace("a.before a.ping a.after a.Ping");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(observers_are_told_in_the_order_that_they_were_added),
        cmocka_unit_test(removing_takes_only_that_table_with_that_user),
        cmocka_unit_test(a_step_that_runs_again_shows_only_its_stages),
        cmocka_unit_test(withheld_requests_reach_only_the_games_own_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
