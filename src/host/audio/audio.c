// Keeps the mixer's voices in step with the game. In each update it takes the cues that the state
// calls for, and starts, adjusts or stops a voice for each.
#include "base/hash.h"
#include "host/audio/hearing.h"
#include "host/audio/mixer.h"
#include "sim/game/scenes.h"
#include <math.h>

// A playhead that is this far from where steps alone would have put it has been moved.
#define MAX_DRIFT_SECONDS 0.1
// Updates are never this far apart in ordinary play, so a snapshot was restored.
#define LEAP_SECONDS 2
// Within this of its start, a sound starts from the start.
#define FRESH_SECONDS 0.1

/// A cue, and the voice that plays it.
typedef struct channel {
    tw_cue cue;
    /// Retained, so that a reloaded sound cannot have its address. NULL once it is stopped.
    tw_sound_data *data;
    tw_voice_id voice;
    double drift_seconds;
    bool is_cued; ///< In this update.
} channel;

struct tw_audio {
    tw_game *game;
    tw_mixer *mixer;
    bool is_heard;
    TW_ARRAY(tw_sound_request) requests;
    TW_ARRAY(channel) channels;
    uint64_t step; ///< At the last update.

    // Within an update.
    tw_cues cues;
    tw_map channel_of_cue; ///< By `key_of_cue`.
    tw_map cue_of_sound;   ///< Of requests, by `key_of_request`.
    tw_map stolen;         ///< Has the hashed number of each voice that was.
    float bus_gains[TW_MAX_BUSES];
    double elapsed_seconds; ///< Of steps. Below zero after a rewind.
    bool had_music;
};

static float loudness(const tw_cue *cue) {
    return tw_max(cue->controls.gains[0], cue->controls.gains[1]);
}

static tw_voice_controls controls_of(const tw_audio *audio, const tw_cue *cue) {
    tw_voice_controls controls = cue->controls;
    for (int side = 0; side < 2; side++)
        controls.gains[side] *= audio->bus_gains[cue->bus];
    return controls;
}

/// Music belongs to no one entity, which is how it plays on from scene to scene.
static uint64_t key_of_cue(const tw_cue *cue) {
    return tw_hash_bytes(&cue->entity, cue->is_music ? 0 : sizeof cue->entity, cue->sound.hash);
}

static void start(tw_audio *audio, const tw_cue *cue, tw_sound_data *data, double seconds,
                  float fade_seconds) {
    tw_voice_controls controls = controls_of(audio, cue);
    tw_voice_id stolen;
    tw_voice_id voice =
        tw_mixer_start(audio->mixer, data, &controls, seconds, fade_seconds, &stolen);
    if (stolen.number)
        tw_map_put(&audio->stolen, tw_mix64(stolen.number), 0);
    if (!voice.number)
        return;
    tw_map_put(&audio->channel_of_cue, key_of_cue(cue), audio->channels.count);
    *TW_PUSH(audio->channels) = (channel){*cue, tw_sound_retain(data), voice, .is_cued = true};
}

static void stop_channel(tw_audio *audio, channel *playing, float fade_seconds) {
    tw_mixer_stop(audio->mixer, playing->voice, fade_seconds);
    tw_sound_release(playing->data);
    playing->data = NULL;
}

/// A component whose voice was stolen loses its channel, and so goes on when there is room.
static void drop_stopped_channels(tw_audio *audio) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < audio->channels.count; i++) {
        channel *playing = &audio->channels.items[i];
        if (playing->data &&
            tw_map_get(&audio->stolen, tw_mix64(playing->voice.number)) != TW_MISSING)
            stop_channel(audio, playing, 0);
        if (playing->data)
            audio->channels.items[kept++] = *playing;
    }
    audio->channels.count = kept;
    tw_map_clear(&audio->stolen);
}

// ---- Sounds that last --------------------------------------------------------------------------

/// The device's clock is not the game's, so the voice's own place is never compared. Steps that
/// come late or slowly leave the sound alone.
static bool has_jumped(const tw_audio *audio, channel *playing, const tw_cue *cue) {
    // A step cannot tell whether music that plays once has ended, so it carries no playhead over.
    if (!cue->controls.loops && !tw_same(playing->cue.entity, cue->entity))
        return audio->elapsed_seconds < 0 || audio->elapsed_seconds > LEAP_SECONDS;
    double moved = cue->seconds - playing->cue.seconds;
    double pitch = (double)tw_max(cue->controls.pitch, playing->cue.controls.pitch);
    double most =
        audio->elapsed_seconds > LEAP_SECONDS ? 0 : fmax(audio->elapsed_seconds, 0) * pitch;
    playing->drift_seconds += moved - fmin(fmax(moved, 0), most);
    return fabs(playing->drift_seconds) > MAX_DRIFT_SECONDS;
}

/// Returns false if the cue needs another voice.
static bool adjust_voice(tw_audio *audio, channel *playing, const tw_cue *cue,
                         const tw_sound_data *data) {
    if (playing->data != data || has_jumped(audio, playing, cue))
        return false;
    tw_voice_controls controls = controls_of(audio, cue);
    bool has_new_entity = !tw_same(playing->cue.entity, cue->entity);
    // A scene whose subscene has just ended has yet to run, which would leave a gap in their music.
    if (has_new_entity && !playing->cue.controls.is_paused)
        controls.is_paused = false;
    bool is_playing = tw_mixer_control(audio->mixer, playing->voice, &controls);
    playing->cue = *cue;
    playing->is_cued = true;
    // One that does not loop keeps its channel when it ends, or it would play its end again.
    return is_playing || (!controls.loops && !has_new_entity);
}

static void follow(tw_audio *audio, const tw_cue *cue) {
    tw_sound_data *data = tw_sound_data_of(cue->sound);
    if (!data || !audio->is_heard)
        return;
    uint32_t index = tw_map_get(&audio->channel_of_cue, key_of_cue(cue));
    bool has_channel = index != TW_MISSING && audio->channels.items[index].data;
    channel *playing = has_channel ? &audio->channels.items[index] : NULL;
    if (playing && playing->is_cued)
        return;
    // What cannot be heard needs no voice, however many torches a level has.
    bool is_audible = cue->is_music || loudness(cue) > 0;
    if (playing && is_audible && adjust_voice(audio, playing, cue, data))
        return;
    if (playing)
        stop_channel(audio, playing, 0);
    if (!is_audible || cue->controls.is_paused)
        return;
    bool is_fresh = cue->seconds < FRESH_SECONDS;
    bool fades_in = !has_channel && (!cue->is_music || audio->had_music || !is_fresh);
    start(audio, cue, data, is_fresh ? 0 : cue->seconds, fades_in ? cue->fade_seconds : 0);
}

static void follow_components(tw_audio *audio) {
    audio->had_music = false;
    tw_map_clear(&audio->channel_of_cue);
    for (uint32_t i = 0; i < audio->channels.count; i++) {
        channel *playing = &audio->channels.items[i];
        audio->had_music |= playing->cue.is_music;
        playing->is_cued = false;
        tw_map_put(&audio->channel_of_cue, key_of_cue(&playing->cue), i);
    }
    audio->cues.count = 0;
    tw_hear_components(audio->game, &audio->cues);
    // Where a subscene has the music of the scene that it pauses, the one that plays must win.
    for (int is_paused = 0; is_paused < 2; is_paused++)
        for (uint32_t i = 0; i < audio->cues.count; i++)
            if (audio->cues.items[i].controls.is_paused == is_paused)
                follow(audio, &audio->cues.items[i]);
}

/// Ends what has lost its component, and keeps requested sounds at the volume of their buses.
static void stop_unwanted(tw_audio *audio) {
    for (uint32_t i = audio->channels.count; i-- > 0;) {
        channel *playing = &audio->channels.items[i];
        if (!playing->data)
            continue;
        tw_voice_controls controls = controls_of(audio, &playing->cue);
        if (tw_is_none(playing->cue.entity)
                ? !tw_mixer_control(audio->mixer, playing->voice, &controls)
                : !playing->is_cued)
            stop_channel(audio, playing, playing->cue.fade_seconds);
    }
}

// ---- Requests ----------------------------------------------------------------------------------

static void queue_request(tw_value value, void *user) {
    tw_audio *audio = user;
    const tw_sound_request *request = tw_value_as(value, tw_sound_request);
    if (request)
        *TW_PUSH(audio->requests) = *request;
}

static const tw_observer observer = {.on_request = queue_request};

static uint64_t key_of_request(const tw_cue *cue) {
    return tw_hash_bytes(&cue->controls.pitch, sizeof cue->controls.pitch,
                         cue->sound.hash + (uint64_t)cue->bus);
}

/// Copies of a sound that start together add up to one that is merely too loud.
static void merge(tw_audio *audio, const tw_cue *cue) {
    uint32_t index = tw_map_get(&audio->cue_of_sound, key_of_request(cue));
    if (index == TW_MISSING) {
        tw_map_put(&audio->cue_of_sound, key_of_request(cue), audio->cues.count);
        *TW_PUSH(audio->cues) = *cue;
        return;
    }
    tw_voice_controls *same = &audio->cues.items[index].controls;
    for (int side = 0; side < 2; side++)
        same->gains[side] = tw_max(same->gains[side], cue->controls.gains[side]);
    if (cue->controls.priority > same->priority)
        same->priority = cue->controls.priority;
}

static void start_requests(tw_audio *audio) {
    tw_map_clear(&audio->cue_of_sound);
    audio->cues.count = 0;
    for (uint32_t i = 0; i < audio->requests.count; i++) {
        tw_cue cue = tw_hear_request(audio->game, &audio->requests.items[i]);
        merge(audio, &cue);
    }
    audio->requests.count = 0;
    for (uint32_t i = 0; i < audio->cues.count; i++) {
        const tw_cue *cue = &audio->cues.items[i];
        tw_sound_data *data = tw_sound_data_of(cue->sound);
        if (data && audio->is_heard && loudness(cue) > 0)
            start(audio, cue, data, 0, 0);
    }
}

// ---- The whole ---------------------------------------------------------------------------------

tw_audio *tw_audio_create(tw_game *game, const tw_audio_desc *desc) {
    tw_audio *audio = TW_NEW(tw_audio);
    *audio = (tw_audio){.game = game, .mixer = tw_mixer_create(desc), .is_heard = true};
    tw_game_add_observer(game, &observer, audio);
    return audio;
}

void tw_audio_destroy(tw_audio *audio) {
    if (!audio)
        return;
    tw_game_remove_observer(audio->game, &observer, audio);
    tw_audio_set_heard(audio, false);
    tw_mixer_destroy(audio->mixer);
    tw_free(audio->requests.items);
    tw_free(audio->channels.items);
    tw_free(audio->cues.items);
    tw_map_free(&audio->channel_of_cue);
    tw_map_free(&audio->cue_of_sound);
    tw_map_free(&audio->stolen);
    tw_free(audio);
}

void tw_audio_update(tw_audio *audio) {
    tw_game *game = audio->game;
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return;
    const uint64_t step = tw_game_progress(game)->step;
    audio->elapsed_seconds =
        (double)(int64_t)(step - audio->step) / tw_game_description(game)->steps_per_second;
    audio->step = step;
    tw_hear_volumes(game, audio->bus_gains);
    follow_components(audio);
    stop_unwanted(audio);
    start_requests(audio);
    drop_stopped_channels(audio);
    tw_mixer_update(audio->mixer);
    tw_game_leave(game);
}

void tw_audio_mix(tw_audio *audio, float *samples, int frames) {
    tw_mixer_mix(audio->mixer, samples, frames);
}

void tw_audio_set_heard(tw_audio *audio, bool is_heard) {
    if (audio->is_heard && !is_heard) {
        for (uint32_t i = 0; i < audio->channels.count; i++)
            stop_channel(audio, &audio->channels.items[i], 0);
        audio->channels.count = 0;
        tw_mixer_clear(audio->mixer);
    }
    audio->is_heard = is_heard;
}

int tw_audio_voice_count(tw_audio *audio) {
    return tw_mixer_voice_count(audio->mixer);
}
