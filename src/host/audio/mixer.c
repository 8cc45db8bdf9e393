// Sums the voices, and passes the sum through a look-ahead limiter. The list of voices is shared
// under one lock by the thread that mixes and the game's thread.
#include "host/audio/mixer.h"

#include "base/memory.h"
#include <SDL3/SDL_mutex.h>
#include <string.h>

// The limiter keeps the mix under this. It is below 1, because the device may resample.
#define CEILING 0.98f
// Longer than half of a bass note's cycle, so that the gain does not follow its wave.
#define HOLD_SECONDS 0.03f
#define RELEASE_SECONDS 0.15f

/// Keeps a mix from clipping, by turning the gain down ahead of a peak. All zeros is ready.
typedef struct peak_limiter {
    float waiting[2][TW_BLOCK];
    float waiting_cut; ///< What that block needs. A cut is 1 less the gain.
    float cut;
    float hold_seconds;
} peak_limiter;

struct tw_mixer {
    tw_audio_desc desc;
    tw_resampler resampler;
    uint64_t last_id;

    SDL_Mutex *mutex; ///< For the rest. It is held for one block at most.
    TW_ARRAY(tw_voice *) voices;
    int64_t untended_frames;
    peak_limiter limiter;
    float block[2 * TW_BLOCK];
    int frames_left; ///< At the end of `block`.
};

tw_mixer *tw_mixer_create(const tw_audio_desc *desc) {
    tw_mixer *mixer = TW_NEW(tw_mixer);
    tw_audio_desc given = desc ? *desc : (tw_audio_desc){0};
    mixer->desc = (tw_audio_desc){
        .rate = given.rate > 0 ? SDL_clamp(given.rate, 8000, TW_MAX_SOUND_RATE) : 48000,
        .max_voices = given.max_voices > 0 ? SDL_min(given.max_voices, 1024) : 48,
        .patience_seconds = given.patience_seconds,
    };
    tw_resampler_init(&mixer->resampler);
    mixer->mutex = SDL_CreateMutex();
    return mixer;
}

void tw_mixer_destroy(tw_mixer *mixer) {
    tw_mixer_clear(mixer);
    tw_free(mixer->voices.items);
    SDL_DestroyMutex(mixer->mutex);
    tw_free(mixer);
}

// ---- The thread that mixes ---------------------------------------------------------------------

static float cut_for(float block[2][TW_BLOCK]) {
    float peak = CEILING;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < TW_BLOCK; i++)
            peak = tw_max(peak, tw_abs(block[side][i]));
    return 1 - CEILING / peak;
}

/// Takes a block, and writes the one before it, interleaved, with a gain that ramps to what the
/// new block needs.
static void limit(peak_limiter *limiter, int rate, float block[2][TW_BLOCK],
                  float out[2 * TW_BLOCK]) {
    const float seconds = (float)TW_BLOCK / (float)rate;
    const float coming_cut = cut_for(block), needed = tw_max(coming_cut, limiter->waiting_cut);
    const float before = limiter->cut;
    bool is_needed = 1 - needed < (1 - before) * 1.02f;
    limiter->hold_seconds =
        is_needed && needed > 0 ? HOLD_SECONDS : tw_max(limiter->hold_seconds - seconds, 0);
    float released = limiter->hold_seconds > 0 ? before : before * (1 - seconds / RELEASE_SECONDS);
    limiter->cut = tw_max(needed, released > 1e-5f ? released : 0);

    // The cut is enough for the waiting block at both ends of this ramp, and so all along it.
    for (int i = 0; i < TW_BLOCK; i++) {
        float gain = 1 - tw_lerp(before, limiter->cut, (float)i / TW_BLOCK);
        for (int side = 0; side < 2; side++)
            out[2 * i + side] = tw_clamp(limiter->waiting[side][i] * gain, -1, 1);
    }
    memcpy(limiter->waiting, block, sizeof limiter->waiting);
    limiter->waiting_cut = coming_cut;
}

static void mix_block(tw_mixer *mixer) {
    const tw_audio_desc *desc = &mixer->desc;
    bool is_held = desc->patience_seconds > 0 &&
                   (float)mixer->untended_frames >= desc->patience_seconds * (float)desc->rate;
    mixer->untended_frames += TW_BLOCK;
    float mix[2][TW_BLOCK] = {{0}};
    for (uint32_t i = 0; i < mixer->voices.count; i++)
        if (!mixer->voices.items[i]->has_ended)
            tw_voice_mix(mixer->voices.items[i], &mixer->resampler, desc->rate, is_held, mix);
    limit(&mixer->limiter, desc->rate, mix, mixer->block);
    mixer->frames_left = TW_BLOCK;
}

void tw_mixer_mix(tw_mixer *mixer, float *samples, int frames) {
    while (frames > 0) {
        SDL_LockMutex(mixer->mutex);
        if (mixer->frames_left == 0)
            mix_block(mixer);
        int count = SDL_min(frames, mixer->frames_left);
        size_t sample_count = 2 * (size_t)count;
        memcpy(samples, &mixer->block[2 * (size_t)(TW_BLOCK - mixer->frames_left)],
               sample_count * sizeof *samples);
        mixer->frames_left -= count;
        SDL_UnlockMutex(mixer->mutex);
        samples += sample_count;
        frames -= count;
    }
}

// ---- The thread that holds the game ------------------------------------------------------------

static int count_live(const tw_mixer *mixer) {
    int count = 0;
    for (uint32_t i = 0; i < mixer->voices.count; i++)
        count += tw_voice_is_live(mixer->voices.items[i]);
    return count;
}

static tw_voice *find_live(const tw_mixer *mixer, tw_voice_id id) {
    for (uint32_t i = 0; i < mixer->voices.count; i++)
        if (mixer->voices.items[i]->id == id.number && tw_voice_is_live(mixer->voices.items[i]))
            return mixer->voices.items[i];
    return NULL;
}

static void free_voices(tw_mixer *mixer, bool frees_all) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mixer->voices.count; i++) {
        tw_voice *voice = mixer->voices.items[i];
        if (frees_all || voice->has_ended)
            tw_voice_destroy(voice);
        else
            mixer->voices.items[kept++] = voice;
    }
    mixer->voices.count = kept;
}

/// Long fades would otherwise let the voices grow past any limit.
static void hasten_fades(tw_mixer *mixer) {
    int excess = (int)mixer->voices.count - 2 * mixer->desc.max_voices;
    for (uint32_t i = 0; excess > 0 && i < mixer->voices.count; i++) {
        if (!tw_voice_is_live(mixer->voices.items[i])) {
            tw_voice_stop(mixer->voices.items[i], 0);
            excess--;
        }
    }
}

tw_voice_id tw_mixer_start(tw_mixer *mixer, tw_sound_data *sound, const tw_voice_controls *controls,
                           double seconds, float fade_seconds, tw_voice_id *stolen) {
    *stolen = (tw_voice_id){0};
    SDL_LockMutex(mixer->mutex);
    bool is_full = count_live(mixer) >= mixer->desc.max_voices;
    tw_voice *least = is_full ? tw_voice_to_steal(mixer->voices.items, mixer->voices.count,
                                                  mixer->desc.max_voices, sound, controls)
                              : NULL;
    SDL_UnlockMutex(mixer->mutex);
    bool has_room = !is_full || least;
    // Opening a stream is too slow to do under the lock.
    tw_voice *voice = has_room ? tw_voice_create(sound, controls, seconds, fade_seconds) : NULL;
    if (!voice)
        return (tw_voice_id){0};
    voice->id = ++mixer->last_id;

    SDL_LockMutex(mixer->mutex);
    if (least) {
        *stolen = (tw_voice_id){least->id};
        tw_voice_stop(least, 0);
    }
    // One that was stolen before it made a sound has ended, and a burst would pile those up.
    free_voices(mixer, false);
    for (uint32_t i = 0; i < mixer->voices.count; i++)
        mixer->voices.items[i]->has_copy |= mixer->voices.items[i]->sound == sound;
    *TW_PUSH(mixer->voices) = voice;
    hasten_fades(mixer);
    SDL_UnlockMutex(mixer->mutex);
    return (tw_voice_id){mixer->last_id};
}

bool tw_mixer_control(tw_mixer *mixer, tw_voice_id id, const tw_voice_controls *controls) {
    SDL_LockMutex(mixer->mutex);
    tw_voice *voice = find_live(mixer, id);
    if (voice)
        voice->wanted = *controls;
    SDL_UnlockMutex(mixer->mutex);
    return voice != NULL;
}

void tw_mixer_stop(tw_mixer *mixer, tw_voice_id id, float fade_seconds) {
    SDL_LockMutex(mixer->mutex);
    tw_voice *voice = find_live(mixer, id);
    if (voice)
        tw_voice_stop(voice, fade_seconds);
    SDL_UnlockMutex(mixer->mutex);
}

void tw_mixer_update(tw_mixer *mixer) {
    SDL_LockMutex(mixer->mutex);
    free_voices(mixer, false);
    mixer->untended_frames = 0;
    SDL_UnlockMutex(mixer->mutex);
}

void tw_mixer_clear(tw_mixer *mixer) {
    SDL_LockMutex(mixer->mutex);
    free_voices(mixer, true);
    mixer->limiter = (peak_limiter){0};
    mixer->frames_left = 0;
    SDL_UnlockMutex(mixer->mutex);
}

int tw_mixer_voice_count(tw_mixer *mixer) {
    SDL_LockMutex(mixer->mutex);
    int count = count_live(mixer);
    SDL_UnlockMutex(mixer->mutex);
    return count;
}
