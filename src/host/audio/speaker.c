// Feeding the mix to SDL's default audio device, and opening that again when it is lost.
#include "host/audio/speaker.h"

#include "base/memory.h"
#include "sim/time/clock.h"
#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>
#include <stdatomic.h>

// A device that asks for nothing for this long is gone, whatever the system says.
#define STALL_NS (500 * TW_MILLISECOND_NS)

enum {
    CHUNK_FRAMES = 256,
    RATE = 48000,
    CLOSING_FRAMES = RATE / 100,
    MOST_CLOSING_MS = 200,
    QUIET_PULLS = 2, ///< By the second, the device has taken all that came before the first.
};

struct tw_speaker {
    tw_audio *audio;
    bool has_sdl;
    SDL_AudioStream *stream; ///< NULL while there is no device.
    atomic_bool was_pulled, has_device_news, is_closing;
    atomic_int pulls_until_quiet;
    int closed_frames; ///< Only for the thread that mixes.
    int64_t pulled_ns;
};

static void fade_out(tw_speaker *speaker, float *samples, int frames) {
    for (int i = 0; i < 2 * frames; i++) {
        speaker->closed_frames += i % 2 == 0 && speaker->closed_frames < CLOSING_FRAMES;
        samples[i] *= 1 - (float)speaker->closed_frames / CLOSING_FRAMES;
    }
}

static void SDLCALL pull(void *user, SDL_AudioStream *stream, int wanted_bytes, int total_bytes) {
    tw_speaker *speaker = user;
    (void)total_bytes;
    speaker->was_pulled = true;
    float samples[2 * CHUNK_FRAMES];
    const int frame_bytes = 2 * sizeof(float);
    bool is_silent = true;
    for (int left = (wanted_bytes + frame_bytes - 1) / frame_bytes; left > 0;
         left -= CHUNK_FRAMES) {
        int frames = SDL_min(left, CHUNK_FRAMES);
        tw_audio_mix(speaker->audio, samples, frames);
        if (speaker->is_closing)
            fade_out(speaker, samples, frames);
        for (int i = 0; i < 2 * frames && is_silent; i++)
            is_silent = samples[i] == 0;
        SDL_PutAudioStreamData(stream, samples, frames * frame_bytes);
    }
    speaker->pulls_until_quiet =
        is_silent ? SDL_max(speaker->pulls_until_quiet - 1, 0) : QUIET_PULLS;
}

static bool SDLCALL watch_devices(void *user, SDL_Event *event) {
    tw_speaker *speaker = user;
    if (event->type == SDL_EVENT_AUDIO_DEVICE_ADDED && !event->adevice.recording)
        speaker->has_device_news = true;
    return true;
}

/// SDL moves the stream by itself when the default device changes.
static void open_stream(tw_speaker *speaker) {
    const SDL_AudioSpec spec = {SDL_AUDIO_F32, 2, RATE};
    SDL_DestroyAudioStream(speaker->stream);
    speaker->stream =
        SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, pull, speaker);
    SDL_ResumeAudioStreamDevice(speaker->stream); // It does nothing with NULL.
}

tw_speaker *tw_speaker_open(tw_game *game, bool opens_device) {
    tw_speaker *speaker = TW_NEW(tw_speaker);
    speaker->was_pulled = true; // The wait for a stall counts from the first update.
    speaker->has_sdl = opens_device && SDL_InitSubSystem(SDL_INIT_AUDIO);
    speaker->audio = tw_audio_create(
        game, &(tw_audio_desc){.rate = RATE, .patience_seconds = TW_SPEAKER_PATIENCE_SECONDS});
    if (speaker->has_sdl) {
        SDL_AddEventWatch(watch_devices, speaker);
        open_stream(speaker);
    }
    return speaker;
}

void tw_speaker_close(tw_speaker *speaker) {
    if (!speaker)
        return;
    if (speaker->has_sdl) {
        speaker->is_closing = true; // A game that is silent already does not wait for the fade.
        uint64_t deadline_ms = SDL_GetTicks() + MOST_CLOSING_MS;
        while (speaker->pulls_until_quiet > 0 && SDL_GetTicks() < deadline_ms)
            SDL_Delay(1);
        SDL_RemoveEventWatch(watch_devices, speaker);
        SDL_DestroyAudioStream(speaker->stream);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    tw_audio_destroy(speaker->audio);
    tw_free(speaker);
}

void tw_speaker_update(tw_speaker *speaker, int64_t now_ns) {
    if (!speaker)
        return;
    if (atomic_exchange(&speaker->was_pulled, false))
        speaker->pulled_ns = now_ns;
    bool is_heard = speaker->stream && now_ns - speaker->pulled_ns < STALL_NS;
    tw_audio_set_heard(speaker->audio, is_heard);
    if (atomic_exchange(&speaker->has_device_news, false) && !is_heard)
        open_stream(speaker);
    tw_audio_update(speaker->audio);
}
