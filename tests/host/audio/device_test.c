// Sound through SDL's "disk" driver, which writes what a device would play to a file. Given
// arguments, this program is a game.
#define _GNU_SOURCE // For the size of a pipe.
#include "host/audio/speaker.h"
#include "rig.h"
#include "support/process.h"
#include <SDL3/SDL_events.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <tickwork/app.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 16
};

static char self[4096];
static tw_speaker *speaker;

static void use_disk(const char *path) {
    setenv("SDL_AUDIO_DRIVER", "disk", 1);
    setenv("SDL_AUDIO_DISK_OUTPUT_FILE", path, 1);
    setenv("SDL_LOGGING", "*=quiet", 1);
}

static int quit_sdl_and_leave(void **state) {
    clean_up(state);
    SDL_Quit();
    return leave_scratch_folder(state);
}

SCRIPT(hum_and_bang) {
    if (step == 1)
        tw_spawn(world, TW(tw_music, .sound = tw_sound("a"), .fade_seconds = 0));
    if (step > 60)
        tw_play_sound(tw_sound("b"));
}

static void step_heard(int count) {
    while (count-- > 0) {
        tw_game_step(game);
        tw_speaker_update(speaker, (int64_t)tw_game_time(game)->step * 1000000000 / 60);
    }
}

static void start_humming(void) {
    add_wav("a", 100, 3, .later_hertz = 200);
    add_wav("b", 700, 1);
    make_silent_game(hum_and_bang);
    memset(tape, 0, sizeof tape);
    speaker = tw_speaker_open(game, true);
}

/// Returns false at the end of the file.
static bool read_steps(int file, int count) {
    size_t wanted = (size_t)count * STEP_FRAMES * 2 * sizeof(float);
    for (size_t size = 0; size < wanted;) {
        ssize_t got = read(file, (char *)tape + size, wanted - size);
        if (got <= 0)
            return false;
        size += (size_t)got;
    }
    return true;
}

/// The game is 2 s in, so the music is in its second half, once the pipe has emptied.
static void assert_music_alone_comes_through(int pipe) {
    for (int tries = 0; level_at(left(0, 6), 200) < 0.49; tries++) {
        assert_true(tries < 8 && read_steps(pipe, 6));
        assert_below(level_at(left(0, 6), 700), 0.02);
        tw_speaker_update(speaker, 2000000000);
    }
    assert_true(read_steps(pipe, 6));
    assert_below(impurity(left(0, 6), 200), 1e-3);

    close(pipe); // A device that is blocked in a write could not be closed.
    tw_speaker_close(speaker);
}

static void assert_hash_is_that_of_a_silent_run(void) {
    uint64_t hash = tw_game_hash(game);
    assert_string_equal(logged.text, "");
    make_silent_game(hum_and_bang);
    run_steps(game, 120);
    assert_int_equal(tw_game_hash(game), hash);
}

/// A pipe that nobody reads is a device that takes no more.
static int make_pipe(const char *path) {
    assert_int_equal(mkfifo(path, 0600), 0);
    int pipe = open(path, O_RDONLY | O_NONBLOCK);
    assert_int_equal(fcntl(pipe, F_SETFL, 0), 0);
    assert_int_equal(fcntl(pipe, F_SETPIPE_SZ, PIPE_BYTES), PIPE_BYTES);
    return pipe;
}

static void a_device_that_goes_away_and_comes_back_has_no_backlog(void **state) {
    int pipe = make_pipe("device");
    use_disk("device");
    start_humming();
    step_heard(1);
    for (int tries = 0; level_at(left(0, 6), 100) < 0.49; tries++)
        assert_true(tries < 100 && read_steps(pipe, 6));
    int held = 0;
    await(ioctl(pipe, FIONREAD, &held) == 0 && held > PIPE_BYTES - 4096);
    pause_for(0.1); // For the write that blocks.
    step_heard(119);
    assert_music_alone_comes_through(pipe);
    assert_hash_is_that_of_a_silent_run();
}

static void with_no_device_there_is_silence_until_one_is_plugged_in(void **state) {
    use_disk("later/device");
    start_humming();
    step_heard(120);
    assert_int_equal(mkdir("later", 0700), 0);
    int pipe = make_pipe("later/device");
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_AUDIO_DEVICE_ADDED});
    tw_speaker_update(speaker, 2000000000);
    assert_music_alone_comes_through(pipe);
    assert_hash_is_that_of_a_silent_run();
}

static void quitting_fades_the_sound_out(void **state) {
    use_disk("out.raw");
    start_humming();
    step_heard(1);
    int file = open("out.raw", O_RDONLY);
    await(read_steps(file, 1) && peak(left(0, 1)) > 0.4);
    tw_speaker_close(speaker);

    off_t size = lseek(file, 0, SEEK_END), wanted = (off_t)sizeof(float) * 2 * STEP_FRAMES * 12;
    lseek(file, size > wanted ? size - wanted : 0, SEEK_SET);
    memset(tape, 0, sizeof tape);
    assert_true(read(file, tape, (size_t)wanted) > 0);
    close(file);
    signal_view end = {tape, (int)((size > wanted ? wanted : size) / (2 * (off_t)sizeof(float)))};
    assert_below(peak((signal_view){&tape[2 * (size_t)(end.frames - 100)], 100}), 0);
    assert_below(largest_step(end), 2 * NO_CLICK);
}

// ---- A whole game ------------------------------------------------------------------------------

static void enter(tw_world *world) {
    tw_spawn(world, TW(tw_music, .sound = tw_sound(FILES "long.ogg"), .volume = 0.5f));
    tw_play_sound(tw_sound(tw_argument(0) ? tw_argument(0) : FILES "short.ogg"));
}

SCRIPT(hum_quietly) {
    hum_and_bang(world, step);
    if (step == 1)
        tw_add(tw_game_world(), tw_game_entity(), TW(tw_volumes, .master = 0.5f));
}

SCRIPT(load) {
    if (step == 1)
        tw_load("slot");
}

static void the_next_run_loads_the_music_at_its_place_and_the_players_volume(void **state) {
    add_wav("a", 100, 3, .later_hertz = 200);
    add_wav("b", 700, 1);
    storage = tw_folder_storage_create("saves");
    play(hum_quietly, 120);
    assert_true(tw_game_save(game, "slot", NULL));
    play(load, 9);
    assert_string_equal(logged.text, "");
    assert_near(level_at(left(3, 9), 200), 0.125, 0.001);
    assert_below(impurity(left(3, 9), 200), 1e-4);
}

static bool has_played(double on_left, double on_right) {
    int file = open("out.raw", O_RDONLY);
    bool has = false;
    while (!has && read_steps(file, 6))
        has = level_at(left(0, 6), on_left) > 0.2 && level_at(right(0, 6), on_right) > 0.2;
    close(file);
    return has;
}

static void a_game_in_a_window_is_heard_and_a_headless_one_opens_no_device(void **state) {
    use_disk("out.raw");
    assert_int_equal(run("'%s' --headless --steps 60", self), 0);
    assert_int_equal(access("out.raw", F_OK), -1);

    start("xvfb", "Xvfb -displayfd 1 -screen 0 320x200x24 -nolisten tcp -noreset");
    await(*last_line_of("xvfb.out"));
    pid_t player =
        start("game", "env DISPLAY=:%s '%s' --size 64x64 --fps 20", last_line_of("xvfb.out"), self);
    await(has_played(300, 500) && has_played(400, 400));
    kill(player, SIGTERM);
    assert_int_equal(finish(player), 0);
    assert_string_equal(text_of("game.err"), "");
}

static void a_walk_fails_on_a_missing_sound_with_no_device(void **state) {
    use_disk("out.raw");
    assert_int_equal(run("sh -c 'echo wait 3 >a.walk'"), 0);
    assert_int_equal(run("'%s' --headless --walk a.walk", self), 0);
    assert_int_equal(run("'%s' --headless --walk a.walk -- typo.wav", self), 1);
    assert_contains(text_of("run.err"), "typo.wav");
    assert_int_equal(access("out.raw", F_OK), -1);
}

#undef TEST
#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, quit_sdl_and_leave)

int main(int argc, char **argv) {
    if (argc > 1)
        return tw_run(&(tw_game_desc){.scene = &(tw_scene_desc){.enter = enter}}, argc, argv);
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return 1;
    (void)signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        TEST(a_device_that_goes_away_and_comes_back_has_no_backlog),
        TEST(with_no_device_there_is_silence_until_one_is_plugged_in),
        TEST(quitting_fades_the_sound_out),
        TEST(the_next_run_loads_the_music_at_its_place_and_the_players_volume),
        TEST(a_game_in_a_window_is_heard_and_a_headless_one_opens_no_device),
        TEST(a_walk_fails_on_a_missing_sound_with_no_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
