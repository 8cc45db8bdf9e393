// Far more sounds than voices: requests, and sources that loop or have ended.
#include "harness.h"
#include <string.h>
#include <tickwork/audio.h>

static bool read_file(void *user, const char *name, tw_blob *blob, tw_failure *failure) {
    (void)user;
    (void)name;
    // 100 frames of 8 bits at 48,000 Hz.
    static const char head[] = "RIFF\x88\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0"
                               "\x80\xbb\0\0\1\0\x08\0data\x64\0\0\0";
    if (!tw_blob_make(blob, sizeof head - 1 + 100, failure))
        return false;
    memset(blob->data, 200, blob->size);
    memcpy(blob->data, head, sizeof head - 1);
    return true;
}

static void hear(tw_scene_desc scene) {
    tw_host host = {.read_file = read_file};
    tw_game *game = bench_game(&scene, &host);
    tw_audio *audio = tw_audio_create(game, NULL);
    for (int step = 0; step < 10; step++) {
        float samples[2 * 256];
        tw_game_step(game);
        tw_audio_update(audio);
        bench_note_memory();
        if (tw_audio_voice_count(audio) != 48)
            bench_fail("the voices are not all in use");
        tw_audio_mix(audio, samples, 256);
    }
    tw_audio_destroy(audio);
    bench_finish(game);
}

static void request(tw_world *world) {
    (void)world;
    for (int i = 0; i < bench_size; i++)
        tw_play_sound(tw_sound("tick.wav"), .pitch = 1 + (float)i / 65536);
}

static void request_many(int size) {
    (void)size;
    hear((tw_scene_desc){.systems = TW_SYSTEMS(request)});
}
BENCH_SCALING(sound_requests, request_many, 300);

static void spawn_sources(tw_world *world) {
    for (int i = 0; i < bench_size; i++)
        tw_spawn(world, TW(tw_sound_source, .sound = tw_sound("tick.wav"), .once = i % 2,
                           .volume = 1 + (float)(i % 9)));
}

static void keep_many(int size) {
    (void)size;
    hear((tw_scene_desc){.enter = spawn_sources});
}
BENCH_SCALING(sound_sources, keep_many, 500);
