// The worklet's side of a browser's sound: it takes the messages of speaker.c, and mixes.
#include "host/audio/web/worklet.h"

#include "host/audio/channels.h"
#include "host/audio/speaker.h"
#include <assert.h>

/// Only the worklet's instance fills this.
static struct {
    tw_mixer *mixer;
    tw_channels *channels;
    TW_ARRAY(tw_sound_data *) sounds; ///< It is one user of each. NULL if there was no room.
    void *contents;                   ///< Of the sound that comes next.
    TW_ARRAY(tw_cue) cues;
    TW_ARRAY(float) samples;
} worklet;

static void start(int rate) {
    assert(!worklet.mixer);
    worklet.mixer = tw_mixer_create(
        &(tw_audio_desc){.rate = rate, .patience_seconds = TW_SPEAKER_PATIENCE_SECONDS});
    worklet.channels = tw_channels_create(worklet.mixer);
}

static void *allocate(size_t size) {
    return tw_try_alloc(size, 1);
}

static const float *mix(int frames) {
    TW_RESERVE(worklet.samples, 2 * (size_t)frames);
    tw_mixer_mix(worklet.mixer, worklet.samples.items, frames);
    return worklet.samples.items;
}

const tw_worklet_calls tw_worklet = {.start = start, .allocate = allocate, .mix = mix};

void tw_worklet_take_contents(void *message, size_t size) {
    (void)size;
    tw_free(worklet.contents);
    worklet.contents = message;
}

void tw_worklet_take_sound(void *message, size_t size) {
    tw_sound_data *sound = message;
    assert(size == sizeof *sound);
    (void)size;
    if (!sound || !worklet.contents) {
        tw_free(sound);
        *TW_PUSH(worklet.sounds) = NULL;
        return;
    }
    sound->users = 1;
    sound->samples = sound->stream ? NULL : worklet.contents;
    sound->file = sound->stream ? worklet.contents : NULL;
    worklet.contents = NULL;
    *TW_PUSH(worklet.sounds) = sound;
}

void tw_worklet_follow(void *message, size_t size) {
    const tw_sheet_message *given = message;
    if (!given)
        return;
    tw_cue_sheet sheet = given->sheet;
    assert(size == sizeof *given + sheet.cues.count * sizeof *given->cues);
    (void)size;
    TW_RESERVE(worklet.cues, sheet.cues.count);
    sheet.cues.items = worklet.cues.items;
    for (uint32_t i = 0; i < sheet.cues.count; i++) {
        uint32_t index = given->cues[i].index;
        sheet.cues.items[i] = given->cues[i].cue;
        sheet.cues.items[i].data =
            index < worklet.sounds.count ? worklet.sounds.items[index] : NULL;
    }
    tw_channels_follow(worklet.channels, &sheet);
    tw_free(message);
}

void tw_worklet_clear(void *message, size_t size) {
    (void)size;
    tw_channels_clear(worklet.channels);
    tw_free(message);
}
