// The app's three calls, made by hand as a platform with a loop of its own would make them.
#include "host/app/app.h"
#include "support/process.h"

enum {
    FRAME_NS = 50000000 ///< Of 20 steps a second.
};

static int steps, exits;
static char last_argument[16];

static void count_step(tw_world *world) {
    steps += tw_current_theme()->radius == 7 && !tw_held(0, "hop");
    (void)snprintf(last_argument, sizeof last_argument, "%s", tw_argument(0));
}

static void count_exit(tw_world *world) {
    exits++;
}

/// Through `volatile`, or the compiler would drop writes to what is about to be gone.
static void scribble_on(volatile void *memory, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((volatile char *)memory)[i] = 'x';
}

/// As a `main` that returns before the run has even started.
static tw_app_calls create_and_return(const char *flag, const char *value) {
    char title[] = "Gone", action[] = "hop", name[] = "count";
    tw_system systems[] = {{.name = name, .run = count_step}, {0}};
    tw_action_desc actions[] = {{.name = action, .controls = {TW_KEY_H}}, {0}};
    tw_scene_desc scene = {.exit = count_exit, .systems = systems};
    tw_theme theme = TW_MAKE(tw_theme, .radius = 7);
    tw_game_desc desc = {.title = title,
                         .scene = &scene,
                         .actions = actions,
                         .theme = &theme,
                         .steps_per_second = 20};
    const char *given[] = {"gone", "--headless", flag, value, "--", "pears"};
    char words[TW_COUNT(given)][16], *argv[TW_COUNT(given)];
    for (int i = 0; i < TW_COUNT(given); i++) {
        (void)snprintf(words[i], sizeof words[i], "%s", given[i]);
        argv[i] = words[i];
    }
    tw_exit_status status;
    tw_app *app = tw_app_create(&desc, TW_COUNT(argv), argv, &status);
    assert_non_null(app);
    scribble_on(&desc, sizeof desc);
    scribble_on(title, sizeof title);
    scribble_on(action, sizeof action);
    scribble_on(name, sizeof name);
    scribble_on(systems, sizeof systems);
    scribble_on(actions, sizeof actions);
    scribble_on(&scene, sizeof scene);
    scribble_on(&theme, sizeof theme);
    scribble_on(words, sizeof words);
    scribble_on((void *)argv, sizeof argv);
    steps = exits = 0;
    return tw_calls_of_app(app);
}

static void run_frames(const tw_app_calls *app, int count) {
    for (int64_t frame = 0; frame < count; frame++)
        app->frame(app->user, frame * FRAME_NS);
}

static void a_run_outlives_its_description_and_arguments(void **state) {
    tw_app_calls app = create_and_return("--record", "a.replay");
    assert_true(app.start(app.user, NULL));
    run_frames(&app, 1 + 30); // The first frame only starts the clock.
    assert_int_equal(steps, 30);
    assert_string_equal(last_argument, "pears");
    assert_false(tw_run_is_over(app.run));
    assert_int_equal(app.finish(app.user), TW_EXIT_OK);
    assert_int_equal(exits, 1);

    tw_replay *replay = tw_replay_open("a.replay", NULL);
    assert_non_null(replay);
    assert_int_equal(tw_replay_about(replay)->step_count, 30);
    assert_string_equal(tw_replay_about(replay)->title, "Gone");
    tw_replay_close(replay);
}

static void a_frame_runs_no_step_past_the_end(void **state) {
    tw_app_calls app = create_and_return("--steps", "3");
    assert_true(app.start(app.user, NULL));
    run_frames(&app, 10);
    assert_true(tw_run_is_over(app.run));
    assert_int_equal(steps, 3);
    assert_int_equal(app.finish(app.user), TW_EXIT_OK);
}

static void a_start_that_fails_is_finished_like_any_other(void **state) {
    tw_app_calls app = create_and_return("--replay", "none.replay");
    assert_false(app.start(app.user, NULL));
    assert_int_equal(app.finish(app.user), TW_EXIT_BAD_INPUT);
    assert_int_equal(exits, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_outlives_its_description_and_arguments),
        cmocka_unit_test(a_frame_runs_no_step_past_the_end),
        cmocka_unit_test(a_start_that_fails_is_finished_like_any_other),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
