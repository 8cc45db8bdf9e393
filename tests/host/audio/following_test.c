// How the mixer follows the state.
#include "rig.h"
#include "support/machines.h"
#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>
#include <stdatomic.h>

static tw_entity spawn_source(tw_world *world, const char *name) {
    return tw_spawn(world, TW(tw_sound_source, .sound = tw_sound(name)));
}

SCRIPT(loop) {
    if (step == 1)
        spawn_source(world, "a");
}

static void a_resampled_loop_has_no_seam(void **state) {
    add_wav("a", 400, 0.05, .rate = 22000, .bits = 24);
    play(loop, 31);
    assert_near(level_at(left(1, 31), 400), 0.5, 0.001);
    assert_below(impurity(left(1, 31), 400), 1e-4);
}

SCRIPT(fiddle) {
    loop(world, step);
    tw_sound_source *source = tw_single(world, tw_sound_source);
    switch (step) {
    case 3: source->volume = 0.1f; break;
    case 5: source->volume = 1; break;
    case 7: source->pan = 1; break;
    case 9: source->pan = 0; break;
    case 11: source->pitch = 0.5f; break;
    case 13: source->paused = true; break;
    case 15: source->paused = false; break;
    case 17: source->seconds += 0.5025; break;
    case 19: tw_add(world, tw_scene_entity(world), TW(tw_volumes, .master = 0)); break;
    case 22: tw_drop(world, tw_scene_entity(world), tw_volumes); break;
    case 25: tw_remove(world, tw_first(world, tw_sound_source)); break;
    default: break;
    }
}

static void no_change_to_a_source_clicks_and_it_ends_with_its_entity(void **state) {
    add_wav("a", 100, 1);
    play(fiddle, 28);
    assert_below(largest_step(left(0, 28)), NO_CLICK);
    assert_near(peak(left(22, 24)), 0.5, 0.01);
    // It is still fading 5 ms after its removal.
    assert_true(peak((signal_view){left(24, 25).samples + 2 * RATE / 200, RATE / 200}) > 0.02);
    assert_below(peak(left(25, 28)), 0);
    assert_int_equal(tw_audio_voice_count(audio), 0);
}

SCRIPT(three_buses) {
    if (step > 1)
        return;
    tw_add(tw_game_world(), tw_game_entity(),
           TW(tw_volumes, .master = 0.9f, .buses = {0.5f, 1, 0.25f}));
    tw_add(world, tw_scene_entity(world), TW(tw_volumes, .buses = {1, 0.5f, 1}),
           TW(tw_music, .sound = tw_sound("a"), .pitch = 2));
    tw_play_sound(tw_sound("a"));
    tw_play_sound(tw_sound("a"), .pitch = 3, .bus = TW_BUS_OWN);
}

static void each_bus_has_the_square_of_its_volumes(void **state) {
    add_wav("a", 100, 1);
    play(three_buses, 7);
    assert_near(level_at(left(1, 7), 100), 0.5 * 0.81 / 4, 1e-4);
    assert_near(level_at(left(1, 7), 200), 0.5 * 0.81 / 4, 1e-4);
    assert_near(level_at(left(1, 7), 300), 0.5 * 0.81 / 16, 1e-4);
}

SCRIPT(walk_past_torches) {
    for (int i = 1; step == 1 && i <= 100; i++)
        tw_add(world, spawn_source(world, "a"),
               TW(tw_transform, .position = {1000.f * (float)i, 0}));
    if (step == 3)
        tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {1100, 0}));
    if (step == 11)
        tw_spawn(world, TW(tw_listener), TW(tw_transform, .position = {4900, 0}));
}

static void a_source_is_heard_from_the_camera_or_a_listener_and_only_nearby(void **state) {
    add_wav("a", 100, 0.1);
    play(walk_past_torches, 18);
    const double far_side = 0.5 * cos(0.375 * TAU / 4);
    assert_below(peak(left(0, 2)), 0);
    assert_near(level_at(left(4, 10), 100), 0.5, 0.001);
    assert_near(level_at(right(4, 10), 100), far_side, 0.001);
    assert_near(level_at(left(12, 18), 100), far_side, 0.001);
    assert_int_equal(tw_audio_voice_count(audio), 1);
}

SCRIPT(split_the_screen_around_a_minimap) {
    if (step > 1)
        return;
    tw_add(world, spawn_source(world, "a"), TW(tw_transform));
    tw_spawn(world, TW(tw_camera, .viewport = {0, 0, 0.5f, 1}), TW(tw_transform));
    tw_spawn(world, TW(tw_camera, .viewport = {0.5f, 0, 0.5f, 1}), TW(tw_transform));
    tw_spawn(world, TW(tw_camera, .viewport = {0.4f, 0.4f, 0.2f, 0.2f}, .order = 1),
             TW(tw_transform, .position = {5000, 0}));
}

static void a_minimap_in_the_middle_is_not_the_listener(void **state) {
    add_wav("a", 100, 0.1);
    play(split_the_screen_around_a_minimap, 10);
    assert_near(level_at(left(4, 10), 100), 0.5, 0.001);
}

SCRIPT(give_each_a_camera) {
    if (step == 1) {
        tw_add(world, spawn_source(world, "a"), TW(tw_transform, .position = {5000, 0}));
        tw_spawn(world, TW(tw_camera), TW(tw_owner, 0), TW(tw_listener), TW(tw_transform));
        tw_spawn(world, TW(tw_camera), TW(tw_owner, 1), TW(tw_transform, .position = {5000, 0}));
    }
}

static void each_machine_hears_from_its_own_camera_or_listener(void **state) {
    add_wav("a", 100, 0.1);
    play(give_each_a_camera, 0);
    seat_machine(game, 0, TW_NO_SEAT);
    seat_machine(game, 1, TW_NO_SEAT);
    tape_steps(4);
    be_at(game, 1);
    tape_steps(10);
    assert_below(peak(left(0, 4)), 0);
    assert_near(level_at(left(8, 14), 100), 0.5, 0.001);
}

SCRIPT(interrupt_a_loop) {
    loop(world, step);
    if (step == 3)
        tw_play_sound(tw_sound("b"), .priority = 1);
}

static void a_loop_that_loses_its_voice_comes_back(void **state) {
    add_wav("a", 100, 0.1);
    add_wav("b", 300, 0.2);
    play_with(interrupt_a_loop, 24, (tw_audio_desc){.max_voices = 1});
    assert_below(impurity(left(6, 12), 300), 1e-4);
    assert_near(level_at(left(18, 24), 100), 0.5, 0.001);
}

SCRIPT(sound_once) {
    if (step == 1)
        tw_spawn(world, TW(tw_sound_source, .sound = tw_sound("a"), .once = true));
}

static void a_sound_that_outruns_slow_steps_does_not_start_again(void **state) {
    add_wav("a", 100, 0.3);
    play(sound_once, 1);
    tw_audio_mix(audio, tape, RATE / 2);
    tape_steps(30);
    assert_below(peak(left(1, 31)), 0);
}

// ---- Music and scenes --------------------------------------------------------------------------

static void add_music(tw_world *world, const char *name) {
    tw_add(world, tw_scene_entity(world), TW(tw_music, .sound = tw_sound(name)));
}

static void enter_a(tw_world *world) {
    add_music(world, "a");
}

static void enter_b(tw_world *world) {
    add_music(world, "b");
}

TW_SCENE(A, .enter = enter_a);
TW_SCENE(B, .enter = enter_b);
TW_SCENE(Dialogue, .enter = NULL);

SCRIPT(music) {
    if (step == 1)
        add_music(world, "a");
}

static double start_seconds, loop_start, loop_end;

SCRIPT(stream) {
    if (step == 1)
        tw_spawn(world, TW(tw_music, .sound = tw_sound("a"), .seconds = start_seconds,
                           .fade_seconds = 0, .loop_start = loop_start, .loop_end = loop_end));
}

static void streamed_music_loops_to_the_sample(void **state) {
    add_file("a", read_fixture(FILES "long.ogg"));
    start_seconds = 11.5, loop_start = loop_end = 0;
    play(stream, 48);
    assert_near(level_at(left(6, 24), 600), 0.5, 0.02);
    assert_near(level_at(left(36, 48), 400), 0.5, 0.02);
    for (int step = 1; step < 48; step++)
        assert_near(rms(left(step, step + 1)), 0.354, 0.02);

    // One frame too many or too few at each turn would shift the tone by a twentieth of a cycle.
    start_seconds = 0, loop_start = 0.5, loop_end = 1;
    play(stream, 126);
    assert_near(level_at(left(6, 126), 400), 0.5, 0.02);
    assert_below(impurity(left(6, 126), 400), 0.01);
}

SCRIPT(pause_a_while) {
    music(world, step);
    if (step == 1)
        tw_spawn(world,
                 TW(tw_sound_source, .sound = tw_sound("b"), .while_paused = true, .volume = 0.5f));
    if (step == 12 || step == 72)
        tw_set_paused(world, step == 12);
}

static void music_pauses_with_its_scene_and_resumes_where_it_was(void **state) {
    add_wav("a", 100, 1, .later_hertz = 200);
    add_wav("b", 50, 0.1);
    play(pause_a_while, 102);
    assert_near(level_at(left(18, 66), 50), 0.25, 0.001);
    assert_below(impurity(left(18, 66), 50), 1e-4);
    assert_near(level_at(left(75, 87), 100), 0.5, 0.001);
    assert_near(level_at(left(93, 99), 200), 0.5, 0.001);
}

SCRIPT(talk) {
    music(world, step);
    if (step == 6)
        tw_present("Dialogue");
}

static void a_subscene_pauses_the_music_beneath_it(void **state) {
    add_wav("a", 100, 1);
    play(talk, 12);
    assert_near(peak(left(0, 6)), 0.5, 0.001);
    assert_below(peak(left(8, 12)), 0);
}

static const char *next_scene;

SCRIPT(move_on) {
    music(world, step);
    if (step == 20)
        tw_change_scene(next_scene, .transition = {.kind = TW_FADE}, .keep = true);
}

static void the_same_music_in_the_next_scene_plays_on(void **state) {
    add_wav("a", 100, 2, .later_hertz = 200);
    next_scene = "A";
    play(move_on, 72);
    assert_below(impurity(left(6, 60), 100), 1e-4);
    assert_near(level_at(left(66, 72), 200), 0.5, 0.001);
}

static void other_music_cross_fades_at_constant_power(void **state) {
    add_wav("a", 100, 0.1);
    add_wav("b", 300, 0.1);
    next_scene = "B";
    play(move_on, 90);
    for (int step = 6; step < 90; step += 6)
        assert_near(rms(left(step, step + 6)), 0.354, 0.003);
    assert_near(level_at(left(46, 52), 100), 0.354, 0.01);
    assert_below(impurity(left(84, 90), 300), 1e-4);
}

SCRIPT(change_track) {
    music(world, step);
    if (step == 40)
        *tw_single(world, tw_music) = TW_MAKE(tw_music, .sound = tw_sound("b"), .seconds = 0.6,
                                              .timed_ = tw_sound("a"), .fade_seconds = 0);
}

static void another_sound_in_the_same_component_starts_at_its_beginning(void **state) {
    add_wav("a", 100, 0.1);
    add_wav("b", 300, 1, .later_hertz = 500);
    play(change_track, 48);
    assert_near(level_at(left(42, 48), 300), 0.46, 0.05);
}

SCRIPT(music_and_a_bang) {
    music(world, step);
    if (step == 3)
        tw_play_sound(tw_sound("b"));
}

static void after_a_restore_music_goes_back_and_no_request_plays_again(void **state) {
    add_wav("a", 100, 2, .later_hertz = 200);
    add_wav("b", 700, 0.2);
    play(music_and_a_bang, 6);
    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(game, snapshot);
    tape_steps(66);
    assert_near(level_at(left(66, 72), 200), 0.5, 0.001);
    tw_game_restore(game, snapshot);
    tw_snapshot_destroy(snapshot);
    tape_steps(66);
    assert_below(impurity(left(73, 121), 100), 1e-4);
    assert_near(level_at(left(73, 121), 100), 0.5, 0.001);
    assert_near(level_at(left(132, 138), 200), 0.5, 0.001);
    assert_below(largest_step(left(70, 75)), 2 * NO_CLICK);
}

static void music_that_played_on_into_a_scene_has_its_place_after_a_restore(void **state) {
    add_wav("a", 100, 2, .later_hertz = 200);
    next_scene = "A";
    play(move_on, 66);
    tw_snapshot *snapshot = tw_snapshot_create();
    tw_game_snapshot(game, snapshot);
    tape_steps(30);
    tw_game_restore(game, snapshot);
    tw_snapshot_destroy(snapshot);
    tape_steps(9);
    assert_near(level_at(left(99, 105), 200), 0.5, 0.001);
}

SCRIPT(talk_over_music) {
    if (step == 1)
        tw_spawn(world, TW(tw_music, .sound = tw_sound("a"), .while_paused = true));
    if (step == 6)
        tw_present("Dialogue");
}

static void music_that_plays_under_a_subscene_keeps_count(void **state) {
    add_wav("a", 100, 2);
    play(talk_over_music, 60);
    assert_near(tw_single(tw_game_scene(game), tw_music)->seconds, 1, 1e-6);
}

static void count_to_twenty(tw_world *world) {
    if (tw_time()->scene_steps == 20)
        tw_dismiss(world);
}
TW_SCENE(Shop, .enter = enter_a, .systems = TW_SYSTEMS(count_to_twenty));

SCRIPT(go_shopping) {
    music(world, step);
    if (step == 20)
        tw_present("Shop");
}

static void music_plays_on_into_a_subscene_and_back(void **state) {
    add_wav("a", 100, 2, .later_hertz = 200);
    play(go_shopping, 72);
    assert_below(impurity(left(6, 60), 100), 1e-4);
    assert_near(level_at(left(66, 72), 200), 0.5, 0.001);
    assert_near(tw_single(tw_game_scene(game), tw_music)->seconds, 1.2, 1e-6);
}

static void a_game_that_stops_updating_goes_quiet_and_then_resumes(void **state) {
    add_wav("a", 100, 1, .later_hertz = 200);
    play_with(music, 1, (tw_audio_desc){.patience_seconds = 0.1f});
    tw_audio_mix(audio, tape, 40 * STEP_FRAMES);
    assert_near(peak(left(3, 4)), 0.5, 0.001);
    assert_below(peak(left(8, 40)), 0);
    tape_steps(7);
    assert_near(level_at(left(2, 8), 100), 0.5, 0.001);
}

static void reload(void) {
    for (int round = 0; round < 2; round++)
        assert_true(tw_game_check_files(game, 100));
}

static void a_changed_file_takes_over_in_place_and_a_half_written_one_does_not(void **state) {
    add_wav("a", 100, 2);
    play(music, 60);
    add_wav("a", 300, 2, .later_hertz = 200);
    reload();
    tape_steps(12);
    assert_near(level_at(left(66, 72), 200), 0.5, 0.001);
    assert_below(largest_step(left(55, 72)), 2 * NO_CLICK);
    files[0].size /= 2;
    reload();
    tape_steps(12);
    assert_near(level_at(left(78, 84), 200), 0.5, 0.001);
    assert_contains(logged.text, "cut short");
}

SCRIPT(nothing) {}

SCRIPT(make_noise) {
    if (step == 1)
        tw_add(world, tw_scene_entity(world), TW(tw_music, .sound = tw_sound("a")),
               TW(tw_sound_source, .sound = tw_sound("missing")), TW(tw_listener));
    tw_play_sound(tw_sound("a"));
}

static void sound_changes_no_hash(void **state) {
    add_wav("a", 100, 0.1);
    play(make_noise, 10);
    uint64_t hash = tw_game_hash(game);
    play(nothing, 10);
    assert_int_equal(tw_game_hash(game), hash);
}

// ---- Two threads -------------------------------------------------------------------------------

static atomic_bool is_over;
static atomic_int mixes;

static int SDLCALL mix_until_over(void *user) {
    float samples[2 * 100];
    double loudest = 0;
    while (!is_over) {
        tw_audio_mix(audio, samples, 100);
        loudest = fmax(loudest, peak((signal_view){samples, 100}));
        // Relaxed, so that counting orders nothing that the mixer does not.
        atomic_fetch_add_explicit(&mixes, 1, memory_order_relaxed);
        SDL_DelayNS(1000);
    }
    return loudest > 0.1 && loudest <= 1;
}

static int mixes_so_far(void) {
    return atomic_load_explicit(&mixes, memory_order_relaxed);
}

SCRIPT(churn) {
    tw_play_sound(tw_sound("b"), .pitch = 1 + (float)(step % 7) / 8);
    if (step % 10 == 1)
        add_music(world, step % 20 == 1 ? "a" : "b");
    tw_single(world, tw_music)->volume = (float)(step % 3) / 2;
}

static void one_thread_mixes_while_another_changes_everything(void **state) {
    add_file("a", read_fixture(FILES "long.ogg"));
    add_wav("b", 100, 0.05);
    play_with(churn, 0, (tw_audio_desc){.max_voices = 4});
    SDL_Thread *thread = SDL_CreateThread(mix_until_over, "mixer", NULL);
    for (int step = 1; step <= 100; step++) {
        // Without this, one thread might do all its work in a single turn on the processor.
        for (int seen = mixes_so_far(); mixes_so_far() < seen + 3;)
            SDL_DelayNS(1000);
        if (step % 10 == 0) { // The old sound's asset is freed while voices still play it.
            add_wav("b", 100 + step % 100, 0.05);
            reload();
        }
        tw_game_step(game);
        tw_audio_set_heard(audio, step % 50 != 0);
        tw_audio_update(audio);
    }
    is_over = true;
    int was_in_range;
    SDL_WaitThread(thread, &was_in_range);
    assert_true(was_in_range);
    assert_int_equal(logged.errors + logged.warnings, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_resampled_loop_has_no_seam),
        TEST(no_change_to_a_source_clicks_and_it_ends_with_its_entity),
        TEST(each_bus_has_the_square_of_its_volumes),
        TEST(a_source_is_heard_from_the_camera_or_a_listener_and_only_nearby),
        TEST(a_minimap_in_the_middle_is_not_the_listener),
        TEST(each_machine_hears_from_its_own_camera_or_listener),
        TEST(a_loop_that_loses_its_voice_comes_back),
        TEST(a_sound_that_outruns_slow_steps_does_not_start_again),
        TEST(streamed_music_loops_to_the_sample),
        TEST(music_pauses_with_its_scene_and_resumes_where_it_was),
        TEST(a_subscene_pauses_the_music_beneath_it),
        TEST(the_same_music_in_the_next_scene_plays_on),
        TEST(other_music_cross_fades_at_constant_power),
        TEST(another_sound_in_the_same_component_starts_at_its_beginning),
        TEST(after_a_restore_music_goes_back_and_no_request_plays_again),
        TEST(music_that_played_on_into_a_scene_has_its_place_after_a_restore),
        TEST(music_that_plays_under_a_subscene_keeps_count),
        TEST(music_plays_on_into_a_subscene_and_back),
        TEST(a_game_that_stops_updating_goes_quiet_and_then_resumes),
        TEST(a_changed_file_takes_over_in_place_and_a_half_written_one_does_not),
        TEST(sound_changes_no_hash),
        TEST(one_thread_mixes_while_another_changes_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
