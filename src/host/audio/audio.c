// `tw_audio`: what is heard of a game, played on a mixer in the same memory.
#include "host/audio/channels.h"
#include "host/audio/hearing.h"

struct tw_audio {
    tw_hearing *hearing;
    tw_channels *channels;
    tw_mixer *mixer;
    bool is_heard;
};

tw_audio *tw_audio_create(tw_game *game, const tw_audio_desc *desc) {
    tw_mixer *mixer = tw_mixer_create(desc);
    tw_audio *audio = TW_NEW(tw_audio);
    *audio = (tw_audio){.hearing = tw_hearing_create(game),
                        .channels = tw_channels_create(mixer),
                        .mixer = mixer,
                        .is_heard = true};
    return audio;
}

void tw_audio_destroy(tw_audio *audio) {
    if (!audio)
        return;
    tw_hearing_destroy(audio->hearing);
    tw_channels_destroy(audio->channels);
    tw_mixer_destroy(audio->mixer);
    tw_free(audio);
}

void tw_audio_update(tw_audio *audio) {
    const tw_cue_sheet *sheet = tw_hear(audio->hearing);
    if (sheet && audio->is_heard)
        tw_channels_follow(audio->channels, sheet);
}

void tw_audio_mix(tw_audio *audio, float *samples, int frames) {
    tw_mixer_mix(audio->mixer, samples, frames);
}

void tw_audio_set_heard(tw_audio *audio, bool is_heard) {
    if (audio->is_heard && !is_heard)
        tw_channels_clear(audio->channels);
    audio->is_heard = is_heard;
}

int tw_audio_voice_count(tw_audio *audio) {
    return tw_mixer_voice_count(audio->mixer);
}
