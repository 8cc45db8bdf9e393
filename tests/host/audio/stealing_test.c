// Which sounds are heard when there are more than voices. Effects are at the right, and what is
// listened for is at the left.
#include "rig.h"
#include <limits.h>

static void add_sounds(void) {
    add_wav("speech", 300, 2);
    add_wav("tick", 900, 0.5);
    add_wav("blast", 700, 1.6);
}

static void burst(const char *name, float volume) {
    for (int i = 0; i < 3; i++)
        tw_play_sound(tw_sound(name), .pan = 1, .volume = volume, .pitch = 1 + (float)i / 100);
}

/// In every tenth of a second.
static void assert_heard(int from, int to, double volume) {
    for (; from + 6 <= to; from += 6)
        assert_near(level_at(left(from, from + 6), 300), volume / 2, volume / 50);
}

static const char *effect;
static float effect_volume;

SCRIPT(speak_in_a_storm) {
    burst(effect, effect_volume);
    if (step == 10)
        tw_play_sound(tw_sound("speech"), .pan = -1, .volume = 0.01f);
}

static void speech_starts_and_plays_to_its_end_among_louder_effects(void **state) {
    add_sounds();
    effect = "tick";
    effect_volume = 0.1f;
    play_with(speak_in_a_storm, 128, (tw_audio_desc){.max_voices = 8});
    assert_heard(10, 128, 0.01);
    assert_int_equal(tw_audio_voice_count(audio), 8);
}

static void speech_outlasts_copies_of_an_effect_that_is_nearly_as_long(void **state) {
    add_sounds();
    effect = "blast";
    effect_volume = 0.01f;
    play_with(speak_in_a_storm, 130, (tw_audio_desc){.max_voices = 8});
    assert_heard(10, 129, 0.01);
}

SCRIPT(loop_in_a_storm) {
    burst("tick", 0.1f);
    if (step == 10)
        tw_spawn(world,
                 TW(tw_sound_source, .sound = tw_sound("speech"), .pan = -1, .volume = 0.01f));
}

static void a_quiet_loop_gets_a_voice_and_keeps_it(void **state) {
    add_sounds();
    play_with(loop_in_a_storm, 60, (tw_audio_desc){.max_voices = 4});
    assert_heard(12, 60, 0.01);
}

SCRIPT(speak_among_torches) {
    for (int i = 0; step == 1 && i < 20; i++)
        tw_spawn(world, TW(tw_sound_source, .sound = tw_sound("blast"), .pan = 1, .volume = 0.02f));
    if (step == 6)
        tw_play_sound(tw_sound("speech"), .pan = -1, .volume = 0.01f);
    if (step == 12)
        tw_play_sound(tw_sound("tick"), .pan = 1, .volume = 0.2f);
}

static void a_crowd_of_loops_leaves_room_for_speech_and_effects(void **state) {
    add_sounds();
    play_with(speak_among_torches, 60, (tw_audio_desc){.max_voices = 12});
    assert_heard(6, 60, 0.01);
    assert_near(level_at(right(18, 36), 900), 0.1, 0.002);
    assert_int_equal(tw_audio_voice_count(audio), 12);
}

SCRIPT(interrupt_a_line) {
    if (step == 1)
        tw_spawn(world, TW(tw_sound_source, .sound = tw_sound("speech"), .once = true, .pan = -1));
    if (step == 6)
        tw_play_sound(tw_sound("tick"), .pan = 1, .priority = 1);
}

static void a_source_that_plays_once_goes_on_after_losing_its_voice(void **state) {
    add_sounds();
    play_with(interrupt_a_line, 140, (tw_audio_desc){.max_voices = 1});
    assert_below(peak(left(8, 30)), 0);
    assert_heard(42, 114, 1);
    assert_below(peak(left(124, 140)), 0);
}

SCRIPT(outrank_music) {
    if (step == 1)
        tw_spawn(world, TW(tw_music, .sound = tw_sound("speech"), .volume = 0.1f, .once = true));
    tw_play_sound(tw_sound("blast"), .priority = INT_MAX);
}

static void no_priority_takes_the_voice_of_music(void **state) {
    add_sounds();
    play_with(outrank_music, 30, (tw_audio_desc){.max_voices = 1});
    assert_heard(6, 30, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(speech_starts_and_plays_to_its_end_among_louder_effects),
        TEST(speech_outlasts_copies_of_an_effect_that_is_nearly_as_long),
        TEST(a_quiet_loop_gets_a_voice_and_keeps_it),
        TEST(a_crowd_of_loops_leaves_room_for_speech_and_effects),
        TEST(a_source_that_plays_once_goes_on_after_losing_its_voice),
        TEST(no_priority_takes_the_voice_of_music),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
