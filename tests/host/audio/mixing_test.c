// Files, and what the mixer makes of requests.
#include "host/audio/resampler.h"
#include "host/formats/sound/sound_file.h"
#include "rig.h"

static tw_sound_request asked;

SCRIPT(ask_once) {
    asked.sound = tw_sound("a");
    if (step == 1)
        tw_play_sound_with(asked);
}

#define play_once(steps, ...) \
    (asked = TW_MAKE(tw_sound_request, __VA_ARGS__), play(ask_once, steps))

SCRIPT(loop) {
    if (step == 1)
        tw_spawn(world, TW(tw_sound_source, .sound = tw_sound("a")));
}

// ---- Files -------------------------------------------------------------------------------------

static void every_kind_of_wav_gives_its_tone_on_its_side(void **state) {
    const wav_desc kinds[] = {
        {.bits = 8}, {.bits = 16}, {.bits = 24}, {.bits = 32}, {.bits = 32, .is_float = true}};
    for (int i = 0; i < 4 * TW_COUNT(kinds); i++) {
        bool is_stereo = i % 2;
        add_wav("a", 440, 0.15, .bits = kinds[i / 4].bits, .is_float = kinds[i / 4].is_float,
                .channels = 1 + is_stereo, .is_extensible = i / 2 % 2);
        play_once(7, .pan = 0);
        assert_string_equal(logged.text, "");
        assert_near(level_at(left(1, 7), 440), 0.5, 0.002);
        assert_near(level_at(right(1, 7), is_stereo ? 880 : 440), 0.5, 0.002);
        assert_below(impurity(left(1, 7), 440), 0.003);
    }
}

static void a_wav_that_was_written_to_a_pipe_plays(void **state) {
    wav file = make_wav((wav_desc){.hertz = 440, .seconds = 0.15});
    memset(file.bytes + 4, 0xff, 4);
    memset(file.bytes + WAV_HEAD - 4, 0xff, 4);
    add_file("a", file);
    play_once(7, .pan = 0);
    assert_near(level_at(left(1, 7), 440), 0.5, 0.002);
}

static void a_wav_loops_where_its_sampler_chunk_says(void **state) {
    wav file = make_wav((wav_desc){100, 0.2, .later_hertz = 200});
    const uint32_t sampler[16] = {60, [8] = 1, [12] = RATE / 10, RATE / 5 - 1};
    put_text(&file, "smpl", 4);
    for (int i = 0; i < TW_COUNT(sampler); i++)
        put(&file, sampler[i], 4);
    add_file("a", file);
    play(loop, 31);
    assert_near(level_at(left(0, 6), 100), 0.5, 0.02);
    assert_below(impurity(left(7, 31), 200), 1e-4);
}

static void an_ogg_plays_in_stereo_and_loops_where_its_tags_say(void **state) {
    add_file("a", read_fixture(FILES "short.ogg"));
    tw_sound_data *sound = tw_sound_decode((tw_bytes){files[0].data, files[0].size}, NULL);
    assert_int_equal(sound->frames, 11025);
    assert_int_equal(sound->loop_start, 2205);
    assert_int_equal(sound->loop_end, 6615);
    tw_sound_release(sound);
    play(loop, 60);
    assert_near(level_at(left(6, 60), 300), 0.5, 0.02);
    assert_near(level_at(right(6, 60), 500), 0.5, 0.02);
}

SCRIPT(loop_quietly) {
    if (step == 1)
        tw_spawn(world, TW(tw_sound_source, .sound = tw_sound("a"), .volume = 0.25f));
}

/// Channel `n` of these files has a tone of `n` times 100 Hz.
static void assert_mixed_down(const double on_left[6], const double on_right[6]) {
    play(loop_quietly, 18);
    assert_string_equal(logged.text, "");
    for (int i = 0; i < 6; i++) {
        assert_near(level_at(left(6, 18), 100 * (i + 1)) * 8, on_left[i], 0.05);
        assert_near(level_at(right(6, 18), 100 * (i + 1)) * 8, on_right[i], 0.05);
    }
}

static void surround_sound_is_mixed_down_without_its_subwoofer(void **state) {
    add_wav("a", 100, 0.5, .channels = 6);
    assert_mixed_down((double[]){1, 0, 0.71, 0, 0.71, 0}, (double[]){0, 1, 0.71, 0, 0, 0.71});
    add_file("a", read_fixture(FILES "surround.ogg"));
    assert_mixed_down((double[]){1, 0, 0.71, 0, 0.71, 0}, (double[]){0, 1, 0.71, 0, 0, 0.71});

    wav file = make_wav((wav_desc){100, 0.5, .channels = 3, .is_extensible = true});
    file.bytes[40] = 0x0b; // Left, right and subwoofer.
    add_file("a", file);
    assert_mixed_down((double[6]){1}, (double[6]){0, 1});
}

static void assert_refused(wav file, const char *cause) {
    add_file("a", file);
    play(loop, 3);
    assert_int_equal(logged.errors, 1);
    assert_contains(logged.text, "sound \"a\"");
    assert_contains(logged.text, cause);
    assert_below(peak(left(0, 3)), 0);
}

static wav spoilt(size_t offset, const char *bytes, size_t count) {
    wav file = make_wav((wav_desc){.hertz = 440, .seconds = 0.01});
    memcpy(file.bytes + offset, bytes, count);
    return file;
}

static wav cut(wav file, size_t size) {
    return (wav){file.bytes, size};
}

static size_t page_before(wav file, size_t at) {
    while (memcmp(file.bytes + --at, "OggS", 4) != 0) {
    }
    return at;
}

static wav without_a_page(wav file) {
    size_t last = page_before(file, file.size - 4), lost = page_before(file, last);
    memmove(file.bytes + lost, file.bytes + last, file.size - last);
    return cut(file, file.size - (last - lost));
}

static void a_bad_file_is_named_once_with_its_cause_and_is_silent(void **state) {
    assert_refused((wav){0}, "no such file");
    assert_refused(spoilt(0, "<htm", 4), "neither WAV nor Ogg Vorbis");
    assert_refused(spoilt(0, "ID3", 3), "it is MP3");
    assert_refused(spoilt(12, "junk", 4), "no whole \"fmt \" chunk");
    assert_refused(spoilt(36, "junk", 4), "no \"data\" chunk");
    assert_refused(spoilt(20, "\x55", 1), "its WAV data cannot be read");
    assert_refused(spoilt(22, "\x09", 1), "9 channels");
    assert_refused(spoilt(24, "\0\0", 2), "its rate is 0 Hz");
    assert_refused(cut(spoilt(0, "", 0), 144), "cut short: 100 of its 960 bytes");
    assert_refused(cut(read_fixture(FILES "long.ogg"), 5000), "cut short");
    wav ogg = read_fixture(FILES "short.ogg");
    ogg.bytes[200] ^= 1;
    assert_refused(ogg, "the page at byte 58 has a wrong checksum");
    ogg = read_fixture(FILES "long.ogg");
    ogg.bytes[ogg.size * 2 / 3] ^= 1;
    assert_refused(ogg, "has a wrong checksum");
    assert_refused(without_a_page(read_fixture(FILES "long.ogg")), "a page is missing");
    ogg = read_fixture(FILES "short.ogg");
    wav second = read_fixture(FILES "long.ogg");
    put_text(&ogg, (char *)second.bytes, second.size);
    free(second.bytes);
    assert_refused(ogg, "a chain of 2 streams");
}

static void a_wav_over_the_limit_is_refused_from_its_header(void **state) {
    wav head = make_wav((wav_desc){.bits = 8, .rate = 8000});
    const size_t size = WAV_HEAD + TW_MAX_SOUND_SAMPLES + 1;
    wav file = {.bytes = calloc(size, 1)};
    put_text(&file, (char *)head.bytes, WAV_HEAD - 4);
    put(&file, TW_MAX_SOUND_SAMPLES + 1, 4);
    tw_failure failure;
    assert_null(tw_sound_decode((tw_bytes){file.bytes, size}, &failure));
    assert_contains(failure.text, "the limit at its rate is 4194 s");
    free(head.bytes);
    free(file.bytes);
}

static void spoilt_files_play_within_range_or_are_refused(void **state) {
    tw_random random = tw_random_make(1);
    for (int i = 0; i < 200; i++) {
        wav file = make_wav(
            (wav_desc){440, 0.002 * (i % 3), .bits = 32, .is_float = true, .is_extensible = i % 2});
        for (int flips = 0; flips < 3; flips++)
            file.bytes[tw_random_bits(&random) % (file.size < 90 ? file.size : 90)] =
                (uint8_t)(0xff << i % 8);
        add_file("a", file);
        play(loop, 1);
        assert_below(peak(left(0, 1)), 1);
    }
}

// ---- Resampling --------------------------------------------------------------------------------

static void any_rate_keeps_its_frequency_and_adds_next_to_nothing(void **state) {
    const int rates[] = {8000, 11025, 22050, 44100, 47999, 88200, 192000};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        int hertz = (rates[i] < RATE ? rates[i] : RATE) / 30 * 10;
        add_wav("a", hertz, 0.15, .rate = rates[i], .bits = 24);
        play_once(7, .pan = 0);
        assert_near(level_at(left(1, 7), hertz), 0.5, 0.001);
        assert_below(impurity(left(1, 7), hertz), 0.354 * 2e-4); // 74 dB down.
    }
}

static void any_processor_resamples_alike(void **state) {
    static tw_resampler resampler;
    tw_resampler_init(&resampler);
    float samples[2][4 * TW_BLOCK], out[2][2][TW_BLOCK];
    tw_random random = tw_random_make(1);
    for (int i = 0; i < 2 * 4 * TW_BLOCK; i++)
        samples[i % 2][i / 2] = tw_random_float(&random, -1, 1);
    const float *const in[2] = {&samples[0][TW_BLOCK], &samples[1][TW_BLOCK]};
    for (int pass = 0; pass < 2; pass++, resampler.is_wide = false)
        tw_resample(&resampler, in, 2, 0.3, 0.91875, out[pass]);
    for (int i = 0; i < 2 * TW_BLOCK; i++)
        assert_near(out[0][i % 2][i / 2], out[1][i % 2][i / 2], 1e-6);
}

static void pitch_multiplies_the_frequency_and_nothing_aliases(void **state) {
    add_wav("a", 1000, 0.4);
    play_once(18, .pitch = 2);
    assert_near(level_at(left(1, 7), 2000), 0.5, 0.001);
    assert_below(peak(left(13, 18)), 0);
    play_once(7, .pitch = 0.25f);
    assert_near(level_at(left(1, 7), 250), 0.5, 0.001);
    add_wav("a", 16000, 0.4);
    play_once(7, .pitch = 2);
    assert_below(rms(left(1, 7)), 0.354 * 2e-4);
}

// ---- Levels ------------------------------------------------------------------------------------

static void assert_levels(double on_left, double on_right) {
    assert_near(level_at(left(1, 7), 100), on_left, 0.001);
    assert_near(level_at(right(1, 7), 100), on_right, 0.001);
}

static void volume_pan_and_position_set_each_side(void **state) {
    add_wav("a", 100, 0.15);
    play_once(7, .volume = 0.5f, .pan = -1);
    assert_levels(0.25, 0);
    play_once(7, .pan = 0.5f);
    assert_levels(0.5 * sqrt(0.5), 0.5);
    play_once(7, .has_position = true, .position = {200, 150});
    assert_levels(0.5, 0.5);
    play_once(7, .has_position = true, .position = {450, 100});
    assert_levels(0.125 * cos(0.75 * TAU / 4), 0.125);
    play_once(7, .has_position = true, .position = {200, 150}, .range = 50);
    assert_levels(0, 0);
}

static void values_that_make_no_sense_spoil_nothing(void **state) {
    add_wav("a", 100, 0.15);
    const float values[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e30f};
    for (int i = 0; i < TW_COUNT(values); i++) {
        float x = values[i];
        play_once(2, .volume = x, .pitch = x, .pan = x);
        assert_below(peak(left(0, 2)), 1);
        play_once(2, .has_position = true, .position = {x, x}, .range = x, .bus = 99);
        assert_below(peak(left(0, 2)), 1);
        assert_contains(logged.text, "\"a\" is sent to bus 99");
    }
}

static void a_sound_that_starts_and_ends_abruptly_does_not_click(void **state) {
    add_wav("a", 100, 0.1);
    play_once(9, .pan = 0);
    assert_near(peak(left(0, 9)), 0.5, 0.001);
    assert_below(largest_step(left(0, 9)), NO_CLICK);
    tape_steps(1);
    assert_int_equal(tw_audio_voice_count(audio), 0);
}

SCRIPT(roar_over_a_hum) {
    loop(world, step);
    if (step == 7)
        tw_play_sound(tw_sound("b"), .volume = 10);
}

static void a_loud_mix_is_turned_down_without_distortion_and_recovers(void **state) {
    add_wav("a", 100, 0.1);
    add_wav("b", 100, 0.3);
    play(roar_over_a_hum, 96);
    assert_near(peak(left(0, 96)), 0.98, 1e-4);
    assert_below(impurity(left(12, 18), 100), 0.001);
    assert_near(level_at(left(90, 96), 100), 0.5, 0.002);
}

SCRIPT(ask_ten_times) {
    for (int i = 0; step == 1 && i < 10; i++)
        tw_play_sound(tw_sound("a"), .volume = i == 4 ? 1 : 0.5f);
}

static void copies_that_start_together_are_as_loud_as_the_loudest(void **state) {
    add_wav("a", 100, 0.15);
    play(ask_ten_times, 7);
    assert_levels(0.5, 0.5);
}

SCRIPT(crowd) {
    static const struct {
        float pitch, volume;
        int priority;
    } sounds[] = {{1, 0.1f, 1}, {2, 0.4f, 0}, {3, 0.3f, 0}, {4, 0.5f, 0}, {5, 0.1f, 0}};
    if (step <= TW_COUNT(sounds))
        tw_play_sound(tw_sound("a"), .pitch = sounds[step - 1].pitch,
                      .volume = sounds[step - 1].volume, .priority = sounds[step - 1].priority);
}

static void at_the_limit_the_quietest_of_the_lowest_priority_gives_way(void **state) {
    add_wav("a", 100, 2);
    play_with(crowd, 12, (tw_audio_desc){.max_voices = 3});
    assert_int_equal(tw_audio_voice_count(audio), 3);
    const double levels[] = {0.05, 0.2, 0, 0.25, 0};
    for (int i = 0; i < TW_COUNT(levels); i++)
        assert_near(level_at(left(6, 12), 100 * (i + 1)), levels[i], 0.001);
}

SCRIPT(retrigger) {
    tw_play_sound(tw_sound("a"));
}

static void stealing_a_voice_does_not_click(void **state) {
    add_wav("a", 100, 1);
    play_with(retrigger, 12, (tw_audio_desc){.max_voices = 1});
    assert_int_equal(tw_audio_voice_count(audio), 1);
    assert_below(largest_step(left(0, 12)), 2 * NO_CLICK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_wav_gives_its_tone_on_its_side),
        TEST(a_wav_that_was_written_to_a_pipe_plays),
        TEST(a_wav_loops_where_its_sampler_chunk_says),
        TEST(an_ogg_plays_in_stereo_and_loops_where_its_tags_say),
        TEST(surround_sound_is_mixed_down_without_its_subwoofer),
        TEST(any_processor_resamples_alike),
        TEST(a_bad_file_is_named_once_with_its_cause_and_is_silent),
        TEST(a_wav_over_the_limit_is_refused_from_its_header),
        TEST(spoilt_files_play_within_range_or_are_refused),
        TEST(any_rate_keeps_its_frequency_and_adds_next_to_nothing),
        TEST(pitch_multiplies_the_frequency_and_nothing_aliases),
        TEST(volume_pan_and_position_set_each_side),
        TEST(values_that_make_no_sense_spoil_nothing),
        TEST(a_sound_that_starts_and_ends_abruptly_does_not_click),
        TEST(a_loud_mix_is_turned_down_without_distortion_and_recovers),
        TEST(copies_that_start_together_are_as_loud_as_the_loudest),
        TEST(at_the_limit_the_quietest_of_the_lowest_priority_gives_way),
        TEST(stealing_a_voice_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
