// Keeps the mixer's voices in step with the game. In each update it takes the cues that the state
// calls for, and starts, adjusts or stops a voice for each.
#include "host/audio/channels.h"

#include "base/hash.h"
#include "base/map.h"
#include <assert.h>
#include <math.h>

// A playhead that is this far from where steps alone would have put it has been moved.
#define MAX_DRIFT_SECONDS 0.1
// Updates are never this far apart in ordinary play, so a snapshot was restored.
#define LEAP_SECONDS 2
// Within this of its start, a sound starts from the start.
#define FRESH_SECONDS 0.1

/// A cue, and the voice that plays it.
typedef struct channel {
    /// Its data is retained, so that a reloaded sound cannot have that address; and is NULL once
    /// the channel is stopped.
    tw_cue cue;
    tw_voice_id voice;
    double drift_seconds;
    bool is_cued; ///< In this update.
} channel;

struct tw_channels {
    tw_mixer *mixer;
    TW_ARRAY(channel) list;

    // Within an update.
    const tw_cue_sheet *sheet;
    tw_map channel_of_cue; ///< By `key_of_cue`.
    tw_map stolen;         ///< Has the hashed number of each voice that was.
    bool had_music;
};

static float loudness(const tw_cue *cue) {
    return tw_max(cue->controls.gains[0], cue->controls.gains[1]);
}

static tw_voice_controls controls_of(const tw_channels *self, const tw_cue *cue) {
    tw_voice_controls controls = cue->controls;
    for (int side = 0; side < 2; side++)
        controls.gains[side] *= self->sheet->bus_gains[cue->bus];
    return controls;
}

/// Music belongs to no one entity, which is how it plays on from scene to scene.
static uint64_t key_of_cue(const tw_cue *cue) {
    return tw_hash_bytes(&cue->entity, cue->is_music ? 0 : sizeof cue->entity, cue->sound.hash);
}

static void start(tw_channels *self, const tw_cue *cue, double seconds, float fade_seconds) {
    tw_voice_controls controls = controls_of(self, cue);
    tw_voice_id stolen;
    tw_voice_id voice =
        tw_mixer_start(self->mixer, cue->data, &controls, seconds, fade_seconds, &stolen);
    if (stolen.number)
        tw_map_put(&self->stolen, tw_mix64(stolen.number), 0);
    if (!voice.number)
        return;
    tw_map_put(&self->channel_of_cue, key_of_cue(cue), self->list.count);
    tw_sound_retain(cue->data);
    *TW_PUSH(self->list) = (channel){*cue, voice, .is_cued = true};
}

static void stop_channel(tw_channels *self, channel *playing, float fade_seconds) {
    tw_mixer_stop(self->mixer, playing->voice, fade_seconds);
    tw_sound_release(playing->cue.data);
    playing->cue.data = NULL;
}

/// A component whose voice was stolen loses its channel, and so goes on when there is room.
static void drop_stopped_channels(tw_channels *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->list.count; i++) {
        channel *playing = &self->list.items[i];
        if (playing->cue.data &&
            tw_map_get(&self->stolen, tw_mix64(playing->voice.number)) != TW_MISSING)
            stop_channel(self, playing, 0);
        if (playing->cue.data)
            self->list.items[kept++] = *playing;
    }
    self->list.count = kept;
    tw_map_clear(&self->stolen);
}

// ---- Sounds that last --------------------------------------------------------------------------

/// The device's clock is not the game's, so the voice's own place is never compared. Steps that
/// come late or slowly leave the sound alone.
static bool has_jumped(const tw_channels *self, channel *playing, const tw_cue *cue) {
    const double elapsed = self->sheet->elapsed_seconds;
    // A step cannot tell whether music that plays once has ended, so it carries no playhead over.
    if (!cue->controls.loops && !tw_same(playing->cue.entity, cue->entity))
        return elapsed < 0 || elapsed > LEAP_SECONDS;
    double moved = cue->seconds - playing->cue.seconds;
    double pitch = (double)tw_max(cue->controls.pitch, playing->cue.controls.pitch);
    double most = elapsed > LEAP_SECONDS ? 0 : fmax(elapsed, 0) * pitch;
    playing->drift_seconds += moved - fmin(fmax(moved, 0), most);
    return fabs(playing->drift_seconds) > MAX_DRIFT_SECONDS;
}

/// Returns false if the cue needs another voice.
static bool adjust_voice(tw_channels *self, channel *playing, const tw_cue *cue) {
    if (playing->cue.data != cue->data || has_jumped(self, playing, cue))
        return false;
    tw_voice_controls controls = controls_of(self, cue);
    bool has_new_entity = !tw_same(playing->cue.entity, cue->entity);
    // A scene whose subscene has just ended has yet to run, which would leave a gap in their music.
    if (has_new_entity && !playing->cue.controls.is_paused)
        controls.is_paused = false;
    bool is_playing = tw_mixer_control(self->mixer, playing->voice, &controls);
    playing->cue = *cue;
    playing->is_cued = true;
    // One that does not loop keeps its channel when it ends, or it would play its end again.
    return is_playing || (!controls.loops && !has_new_entity);
}

static void follow(tw_channels *self, const tw_cue *cue) {
    if (!cue->data)
        return;
    uint32_t index = tw_map_get(&self->channel_of_cue, key_of_cue(cue));
    bool has_channel = index != TW_MISSING && self->list.items[index].cue.data;
    channel *playing = has_channel ? &self->list.items[index] : NULL;
    if (playing && playing->is_cued)
        return;
    // What cannot be heard needs no voice, however many torches a level has.
    bool is_audible = cue->is_music || loudness(cue) > 0;
    if (playing && is_audible && adjust_voice(self, playing, cue))
        return;
    if (playing)
        stop_channel(self, playing, 0);
    if (!is_audible || cue->controls.is_paused)
        return;
    bool is_fresh = cue->seconds < FRESH_SECONDS;
    bool fades_in = !has_channel && (!cue->is_music || self->had_music || !is_fresh);
    start(self, cue, is_fresh ? 0 : cue->seconds, fades_in ? cue->fade_seconds : 0);
}

static void follow_components(tw_channels *self) {
    self->had_music = false;
    tw_map_clear(&self->channel_of_cue);
    for (uint32_t i = 0; i < self->list.count; i++) {
        channel *playing = &self->list.items[i];
        self->had_music |= playing->cue.is_music;
        playing->is_cued = false;
        tw_map_put(&self->channel_of_cue, key_of_cue(&playing->cue), i);
    }
    const tw_cue *cues = self->sheet->cues.items;
    // Where a subscene has the music of the scene that it pauses, the one that plays must win.
    for (int is_paused = 0; is_paused < 2; is_paused++)
        for (uint32_t i = 0; i < self->sheet->first_request; i++)
            if (cues[i].controls.is_paused == is_paused)
                follow(self, &cues[i]);
}

/// Ends what has lost its component, and keeps requested sounds at the volume of their buses.
static void stop_unwanted(tw_channels *self) {
    for (uint32_t i = self->list.count; i-- > 0;) {
        channel *playing = &self->list.items[i];
        if (!playing->cue.data)
            continue;
        tw_voice_controls controls = controls_of(self, &playing->cue);
        if (tw_is_none(playing->cue.entity)
                ? !tw_mixer_control(self->mixer, playing->voice, &controls)
                : !playing->is_cued)
            stop_channel(self, playing, playing->cue.fade_seconds);
    }
}

// ---- The whole ---------------------------------------------------------------------------------

static void start_requests(tw_channels *self) {
    for (uint32_t i = self->sheet->first_request; i < self->sheet->cues.count; i++) {
        const tw_cue *cue = &self->sheet->cues.items[i];
        if (cue->data && loudness(cue) > 0)
            start(self, cue, 0, 0);
    }
}

tw_channels *tw_channels_create(tw_mixer *mixer) {
    tw_channels *channels = TW_NEW(tw_channels);
    channels->mixer = mixer;
    return channels;
}

void tw_channels_destroy(tw_channels *channels) {
    tw_channels_clear(channels);
    tw_free(channels->list.items);
    tw_map_free(&channels->channel_of_cue);
    tw_map_free(&channels->stolen);
    tw_free(channels);
}

void tw_channels_follow(tw_channels *channels, const tw_cue_sheet *sheet) {
    assert(sheet->first_request <= sheet->cues.count);
    channels->sheet = sheet;
    follow_components(channels);
    stop_unwanted(channels);
    start_requests(channels);
    drop_stopped_channels(channels);
    tw_mixer_update(channels->mixer);
    channels->sheet = NULL;
}

void tw_channels_clear(tw_channels *channels) {
    for (uint32_t i = 0; i < channels->list.count; i++)
        stop_channel(channels, &channels->list.items[i], 0);
    channels->list.count = 0;
    tw_mixer_clear(channels->mixer);
}
