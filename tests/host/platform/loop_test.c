// The desktop loop and its timer thread in real time, with the window system played by the test.
#define _POSIX_C_SOURCE 200809L
#include "host/app/app_rig.h"
#include "support/process.h"
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct fake_window fake_window;

/// What the window system does, by the seconds since the loop started.
typedef struct script {
    double length;                    ///< The window is closed at the first frame after this.
    double hidden_from, hidden_until; ///< When each of the next three holds.
    bool says_hidden;
    bool gives_no_texture;
    double present_blocks_for;
    bool holds_a_key;
    uint64_t dragged_until_step; ///< The first pump lasts that long, as on Windows.
    tw_settings settings;
    tw_options options;
    void (*system)(tw_world *world);
} script;

struct fake_window {
    script script;
    tw_app_calls app;
    tw_modal_turn modal_turn;
    double started;
    double first_frame, last_frame; ///< When they began.
    uint64_t steps_by_last_frame;
    int most_steps_in_a_frame;
    int frames, presents, event_reads, releases, pad_polls;
    int held_steps;
    clock_t cpu_at_start;
    double dropped, cpu_share;
};

// Hooks take no user pointer. It is plain data that both threads use, so ThreadSanitizer would see
// the game running on two at once.
static fake_window fake;

static double age(void) {
    return seconds_now() - fake.started;
}

static bool is_hidden(void) {
    return age() >= fake.script.hidden_from && age() < fake.script.hidden_until;
}

static void set_modal_turn(void *user, tw_modal_turn turn) {
    fake.modal_turn = turn;
}

static tw_visibility pump(void *user, const tw_settings *settings) {
    await(fake.steps_by_last_frame >= fake.script.dragged_until_step ||
          (fake.modal_turn.run(fake.modal_turn.loop), false));
    return (tw_visibility){.is_visible = !(fake.script.says_hidden && is_hidden()),
                           .refresh_rate = 60};
}

static tw_presented present(void *user, tw_failure *failure) {
    fake.presents++;
    if (!is_hidden())
        return TW_PRESENTED;
    pause_for(fake.script.present_blocks_for);
    return fake.script.gives_no_texture ? TW_PRESENT_SKIPPED : TW_PRESENTED;
}

static void post_events(void *user) {
    if (fake.event_reads++ == 0 && fake.script.holds_a_key)
        tw_game_post(
            fake.app.run->game,
            &(tw_input_event){.kind = TW_INPUT_CONTROL, .control = TW_KEY_SPACE, .value = 1});
}

static void frame(void *user, int64_t now_ns) {
    fake.app.frame(user, now_ns);
    fake.steps_by_last_frame = fake.app.run->steps;
    fake.app.run->is_stopped = fake.last_frame >= fake.script.length &&
                               fake.steps_by_last_frame >= fake.script.dragged_until_step;
}

static void release_input(void *user) {
    fake.releases++;
    tw_game_post(fake.app.run->game, &(tw_input_event){.kind = TW_INPUT_RELEASE_ALL});
}

static void poll_pads(void *user) {
    fake.pad_polls++;
}

static void begin_frame(const tw_game *game) {
    const tw_frame_timing *timing = tw_frame_time();
    fake.last_frame = age();
    if (fake.frames++ == 0)
        fake.first_frame = fake.last_frame;
    if (timing->steps > fake.most_steps_in_a_frame)
        fake.most_steps_in_a_frame = timing->steps;
    fake.dropped = timing->total_dropped;
}

static void step(tw_world *world) {
    fake.held_steps += tw_held(0, "jump");
    if (fake.script.system)
        fake.script.system(world);
}

static void leave(tw_world *world) {
    if (fake.script.options.wants_report)
        puts("exit hook");
}

static bool start_in_fake_window(void *user, tw_presenter *presenter) {
    assert_true(fake.app.start(user, NULL));
    *presenter =
        (tw_presenter){NULL, pump, present, post_events, release_input, poll_pads, set_modal_turn};
    fake.cpu_at_start = clock();
    fake.started = seconds_now();
    return true;
}

static void play(script plan) {
    fake = (fake_window){.script = plan};
    tw_scene_desc scene = {.exit = leave, .systems = TW_SYSTEMS(step)};
    tw_game_desc game = {.scene = &scene, .settings = plan.settings, .begin_frame = begin_frame};
    tw_app_calls calls = fake.app = tw_calls_of_app(create_app(&game, plan.options));
    calls.start = start_in_fake_window;
    calls.frame = frame;
    assert_int_equal(tw_desktop_loop(&calls), TW_EXIT_OK);
    fake.cpu_share = (double)(clock() - fake.cpu_at_start) / CLOCKS_PER_SEC / age();
}

static void assert_time_was_kept_since(double start) {
    assert_near(fake.steps_by_last_frame, (fake.last_frame - start) * 60, 2);
}

static void presents_that_block_for_a_second_lose_no_steps(void **state) {
    play((script){.length = 10,
                  .hidden_until = 10,
                  .present_blocks_for = 1,
                  .settings.runs_while_hidden = true});
    assert_time_was_kept_since(fake.first_frame);
    assert_true(fake.steps_by_last_frame >= 598);
    assert_in_range(fake.frames, 2, 12); // The timer begins no frames.
}

static void a_blocked_present_freezes_a_game_by_default(void **state) {
    play((script){.length = 1, .hidden_until = 1, .present_blocks_for = 1.5});
    assert_int_equal(fake.steps_by_last_frame, 15);
    assert_near(fake.dropped, fake.last_frame - fake.first_frame - 0.25, 0.04);
    assert_int_equal(fake.releases, 0);
}

static void a_game_is_played_and_shown_while_its_window_is_dragged(void **state) {
    play((script){.dragged_until_step = 30, .holds_a_key = true});
    assert_true(fake.held_steps >= 30);
    assert_int_equal(fake.presents, fake.frames);
}

static void a_present_with_no_texture_freezes_with_no_busy_loop(void **state) {
    play((script){.length = 2, .hidden_until = 2, .gives_no_texture = true});
    assert_true(fake.cpu_share < 0.05);
    assert_int_equal(fake.steps_by_last_frame, 15);
    assert_true(fake.presents < 60);
}

static void a_present_with_no_texture_keeps_time_with_no_busy_loop(void **state) {
    play((script){
        .length = 2, .hidden_until = 2, .gives_no_texture = true, .options.runs_hidden = true});
    assert_true(fake.cpu_share < 0.05);
    assert_time_was_kept_since(fake.first_frame);
}

static void a_window_that_is_hidden_from_the_start_keeps_time(void **state) {
    play((script){.hidden_until = 1, .says_hidden = true, .options.runs_hidden = true});
    assert_int_equal(fake.frames, 1);
    assert_int_equal(fake.presents, 0);
    assert_time_was_kept_since(0);
}

static void held_keys_are_released_and_pads_are_read_while_the_present_blocks(void **state) {
    play((script){.length = 1,
                  .hidden_until = 1,
                  .present_blocks_for = 1.5,
                  .holds_a_key = true,
                  .options.runs_hidden = true});
    assert_int_equal(fake.releases, 1);
    assert_in_range(fake.held_steps, 1, 25); // 0.4 s.
    assert_true(fake.pad_polls >= 2);
}

static void a_slow_frame_releases_no_key(void **state) {
    play((script){.length = 0.1,
                  .hidden_until = 1,
                  .present_blocks_for = 0.17,
                  .holds_a_key = true,
                  .options.runs_hidden = true});
    assert_int_equal(fake.releases, 0);
    assert_true(fake.held_steps >= 9);
}

static void a_low_frame_cap_is_kept_and_events_are_read_between_frames(void **state) {
    play((script){.length = 1.9, .settings.frame_cap = 30, .options.fps = 5});
    assert_in_range(fake.frames, 6, (fake.last_frame - fake.first_frame) * 5 + 2);
    assert_true(fake.event_reads >= 2 * fake.frames);
}

static void a_present_that_does_not_wait_for_vsync_is_no_busy_loop(void **state) {
    play((script){.length = 1});
    assert_in_range(fake.frames, 10, fake.last_frame * 120 + 2);
}

static void stop_running_hidden_in_step_30(tw_world *world) {
    tw_set_runs_while_hidden(tw_time()->step < 30);
}

static void running_hidden_can_be_switched_on_and_off(void **state) {
    play((script){.length = 2.5,
                  .hidden_from = 0.3,
                  .hidden_until = 2.5,
                  .says_hidden = true,
                  .system = stop_running_hidden_in_step_30});
    // The timer's last batch may run past step 30, and the first frame back runs 15.
    assert_in_range(fake.steps_by_last_frame, 30 + 15, 30 + 15 + 15);
}

static void take_25_ms_for_80_steps(tw_world *world) {
    if (tw_time()->step <= 80)
        pause_for(0.025);
}

static void slow_steps_drop_time_but_input_is_still_read(void **state) {
    play((script){.length = 3, .system = take_25_ms_for_80_steps});
    assert_int_equal(fake.most_steps_in_a_frame, 15);
    assert_true(fake.dropped > 0.1);
    assert_true(fake.event_reads >= fake.frames);
    assert_near(fake.steps_by_last_frame, (fake.last_frame - fake.first_frame - fake.dropped) * 60,
                2);
}

static void a_run_that_ends_while_the_present_blocks_ends_the_process(void **state) {
    (void)fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(30);
        if (freopen("child.out", "w", stdout))
            play((script){.length = 1000,
                          .hidden_until = 1000,
                          .present_blocks_for = 1000,
                          .options = {.runs_hidden = true,
                                      .has_steps = true,
                                      .steps = 40,
                                      .dump_path = "out.json",
                                      .wants_report = true}});
        _exit(99);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_contains(text_of("child.out"), "exit hook\n{\"steps\": 40, \"frames\": 1,");
    assert_contains(text_of("out.json"), "{");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presents_that_block_for_a_second_lose_no_steps),
        cmocka_unit_test(a_blocked_present_freezes_a_game_by_default),
        cmocka_unit_test(a_present_with_no_texture_freezes_with_no_busy_loop),
        cmocka_unit_test(a_present_with_no_texture_keeps_time_with_no_busy_loop),
        cmocka_unit_test(a_window_that_is_hidden_from_the_start_keeps_time),
        cmocka_unit_test(held_keys_are_released_and_pads_are_read_while_the_present_blocks),
        cmocka_unit_test(a_slow_frame_releases_no_key),
        cmocka_unit_test(a_game_is_played_and_shown_while_its_window_is_dragged),
        cmocka_unit_test(a_low_frame_cap_is_kept_and_events_are_read_between_frames),
        cmocka_unit_test(a_present_that_does_not_wait_for_vsync_is_no_busy_loop),
        cmocka_unit_test(running_hidden_can_be_switched_on_and_off),
        cmocka_unit_test(slow_steps_drop_time_but_input_is_still_read),
        cmocka_unit_test(a_run_that_ends_while_the_present_blocks_ends_the_process),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
