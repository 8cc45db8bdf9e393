// However a run is ended, short of a crash, its closing save and its profile are written; and even
// a crash lets earlier saves finish. Given arguments, this program is the game.
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#include "support/process.h"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <tickwork/tickwork.h>
#include <unistd.h>

// ---- The game ----------------------------------------------------------------------------------

typedef struct {
    char mark[16];
} Profile;
TW_COMPONENT(Profile, mark);

static void play(tw_world *world) {
    if (tw_time()->step >= 10) {
        puts("running");
        (void)fflush(stdout);
        pause_for(0.002);
    }
    if (tw_argument(0) && tw_time()->step == 1)
        tw_save("early");
    if (tw_argument(1) && tw_time()->step == 2)
        abort();
    if (tw_slot_result_at(0)) {
        printf("result: %s\n", tw_slot_result_at(0)->message);
        tw_quit();
    }
}

static void enter(tw_world *world) {
    for (int i = 0; i < 20; i++)
        tw_spawn(world, TW(tw_transform));
}

static void leave(tw_world *world) {
    *tw_shared(Profile) = (Profile){"left in order"};
}

static void save_last(const tw_game *game) {
    tw_save("last");
}

static int run_game(int argc, char **argv) {
    // Whoever started the test may have had these ignored.
    (void)signal(SIGQUIT, SIG_DFL);
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGHUP, getenv("NOHUP") ? SIG_IGN : SIG_DFL);
    tw_scene_desc scene = {.enter = enter, .exit = leave, .systems = TW_SYSTEMS(play)};
    return tw_run(&(tw_game_desc){.scene = &scene,
                                  .screen = {.width = 160, .height = 90},
                                  .saves = {.profile = TW_TYPE(Profile), .closing = save_last}},
                  argc, argv);
}

// ---- The tests ---------------------------------------------------------------------------------

static char *self;

static pid_t start_game(const char *environment, const char *flags) {
    assert_int_equal(run("rm -rf saves"), 0);
    pid_t game = start("game", "env %s '%s' --saves saves %s", environment, self, flags);
    await(*last_line_of("game.out"));
    return game;
}

static void assert_all_is_saved(void) {
    assert_int_equal(access("saves/slot-last.save", F_OK), 0);
    assert_int_equal(run("grep -q 'left in order' saves/profile.save"), 0);
}

#define NO_GPU "TICKWORK_RENDERER=gpu SDL_GPU_DRIVER=none"

static void each_signal_that_asks_for_the_end_lets_the_game_save(void **state) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    for (int i = 0; i < TW_COUNT(signals); i++) {
        pid_t game = start_game(NO_GPU, "--headless");
        kill(game, signals[i]);
        assert_int_equal(finish(game), 0);
        assert_all_is_saved();
    }
}

static void a_game_whose_reader_goes_away_saves(void **state) {
    run("sh -c \"" NO_GPU " '%s' --headless --saves saves | head -n 1\"", self);
    assert_all_is_saved();
}

static void a_hang_up_that_was_to_be_ignored_is(void **state) {
    pid_t game = start_game("NOHUP=1 " NO_GPU, "--headless --steps 200 --report");
    kill(game, SIGHUP);
    assert_int_equal(finish(game), 0);
    assert_contains(last_line_of("game.out"), "\"steps\": 200,");
}

/// The limit is 512 bytes, which the game's own few lines fit in.
static int run_limited(const char *flags) {
    return run("sh -c \"ulimit -f 1; " NO_GPU " exec '%s' --headless %s\"", self, flags);
}

static void a_limit_on_the_size_of_files_makes_writes_fail(void **state) {
    assert_int_equal(run_limited("--saves saves -- early"), 0);
    assert_contains(text_of("run.out"), "result: cannot write saves/slot-early.save");
    assert_int_equal(run_limited("--steps 5 --dump a.json"), TW_EXIT_BAD_INPUT);
    assert_contains(text_of("run.err"), "a.json");
    assert_int_equal(run_limited("--steps 5 --record a.replay -- $(seq -s ' ' 1000 1300)"),
                     TW_EXIT_BAD_INPUT);
    assert_contains(text_of("run.err"), "a.replay");
}

#ifdef __linux__

/// Fills `environment` with what leads a game to it.
static pid_t start_x_server(char environment[64]) {
    pid_t server = start("xvfb", "Xvfb -displayfd 1 -screen 0 320x240x24 -nolisten tcp");
    await(*last_line_of("xvfb.out"));
    (void)snprintf(environment, 64, "DISPLAY=:%s", last_line_of("xvfb.out"));
    return server;
}

static void a_crash_waits_for_the_save_of_an_earlier_step(void **state) {
    char environment[64];
    start_x_server(environment);
    assert_int_equal(mkdir("saves", 0700), 0);
    // With the folder's lock, the test holds the write up.
    int folder = open("saves", O_RDONLY | O_CLOEXEC);
    assert_int_equal(flock(folder, LOCK_EX), 0);
    pid_t game =
        start("game", "env %s '%s' --saves saves --size 160x90 --artifacts . -- early crash",
              environment, self);
    await(strstr(text_of("game.err"), "crashed with SIGABRT"));
    pause_for(0.05);
    close(folder);
    assert_int_not_equal(finish(game), 0);
    assert_int_equal(access("saves/slot-early.save", F_OK), 0);
}

static void a_game_whose_x_server_goes_saves(void **state) {
    static const int signals[] = {SIGTERM, SIGKILL};
    for (int i = 0; i < TW_COUNT(signals); i++) {
        char environment[64];
        pid_t server = start_x_server(environment);
        pid_t game = start_game(environment, "--size 160x90");
        kill(server, signals[i]);
        assert_int_equal(finish(game), TW_EXIT_BAD_INPUT);
        assert_all_is_saved();
        finish(server);
    }
}

static void a_game_whose_compositor_goes_saves(void **state) {
    pid_t weston = start("weston", "weston --backend=headless-backend.so --socket=wayland-test "
                                   "--no-config --idle-time=0");
    await(access("wayland-test", F_OK) == 0);
    // As it hides the window, SDL asks the dead compositor for an answer, and leaks the question.
    pid_t game = start_game("WAYLAND_DISPLAY=wayland-test SDL_VIDEO_DRIVER=wayland "
                            "SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR=0 LSAN_OPTIONS=detect_leaks=0",
                            "--size 160x90");
    kill(weston, SIGKILL);
    int status = finish(game);
    assert_true(status == TW_EXIT_OK || status == TW_EXIT_BAD_INPUT); // Whichever is noticed first.
    assert_all_is_saved();
}

#endif

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

int main(int argc, char **argv) {
    if (argc > 1)
        return run_game(argc, argv);
    self = realpath(argv[0], NULL);
    const struct CMUnitTest tests[] = {
        TEST(each_signal_that_asks_for_the_end_lets_the_game_save),
        TEST(a_game_whose_reader_goes_away_saves),
        TEST(a_hang_up_that_was_to_be_ignored_is),
        TEST(a_limit_on_the_size_of_files_makes_writes_fail),
#ifdef __linux__
        TEST(a_crash_waits_for_the_save_of_an_earlier_step),
        TEST(a_game_whose_x_server_goes_saves),
        TEST(a_game_whose_compositor_goes_saves),
#endif
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(self);
    return failures;
}
