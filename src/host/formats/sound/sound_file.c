// Tells a sound's format by its contents, holds it to the limits, and registers sounds as assets.
#include "base/memory.h"
#include "host/formats/sound/decoders.h"
#include <assert.h>
#include <inttypes.h>
#include <string.h>

bool tw_sound_set_format(tw_sound_data *sound, int64_t rate, int channels, tw_failure *failure) {
    if (channels < 1 || channels > TW_MAX_SPEAKERS)
        return tw_fail(failure, "it has %d channels, and must have from 1 to %d", channels,
                       TW_MAX_SPEAKERS);
    if (rate < TW_MIN_SOUND_RATE || rate > TW_MAX_SOUND_RATE)
        return tw_fail(failure, "its rate is %" PRId64 " Hz, and must be from %d to %d", rate,
                       TW_MIN_SOUND_RATE, TW_MAX_SOUND_RATE);
    sound->rate = (int)rate;
    sound->channels = channels < 2 ? 1 : 2;
    return true;
}

bool tw_sound_check_length(const tw_sound_data *sound, int64_t frames, int channels,
                           tw_failure *failure) {
    int most = TW_MAX_SOUND_SAMPLES / channels;
    return frames <= most ||
           tw_fail(failure,
                   "it lasts %" PRId64 " s, and the limit at its rate is %d s; save it as Ogg "
                   "Vorbis, which is streamed",
                   frames / sound->rate, most / sound->rate);
}

bool tw_sound_make_samples(tw_sound_data *sound, int64_t frames, tw_failure *failure) {
    if (!tw_sound_check_length(sound, frames, sound->channels, failure))
        return false;
    sound->frames = frames;
    sound->samples = tw_try_alloc((size_t)(frames * sound->channels) + 1, sizeof(float));
    return sound->samples || tw_fail(failure, "there is no memory for its samples");
}

bool tw_has_mark_at(tw_bytes file, size_t offset, const char *mark) {
    return file.size >= offset + strlen(mark) && !memcmp(file.data + offset, mark, strlen(mark));
}

/// Says why no linked decoder has claimed the file.
static bool refuse(tw_bytes file, tw_failure *failure) {
    static const struct {
        size_t offset;
        const char *mark, *name;
    } others[] = {
        {0, "ID3", "MP3"},   {0, "\xff\xfb", "MP3"},        {0, "fLaC", "FLAC"},
        {0, "FORM", "AIFF"}, {0, "RIFX", "big-endian WAV"}, {0, "RF64", "RF64"},
        {4, "ftyp", "MP4"},  {28, "OpusHead", "Ogg Opus"},  {28, "\177FLAC", "Ogg FLAC"},
    };
    for (int i = 0; i < TW_COUNT(others); i++)
        if (tw_has_mark_at(file, others[i].offset, others[i].mark))
            return tw_fail(failure, "it is %s; save it as WAV or Ogg Vorbis", others[i].name);
    if (tw_has_mark_at(file, 0, "RIFF") && tw_has_mark_at(file, 8, "WAVE"))
        return tw_fail_for_decoder(failure, "WAV");
    if (tw_has_mark_at(file, 0, "OggS"))
        return tw_fail_for_decoder(failure, "Ogg Vorbis");
    return tw_fail(failure, "%s",
                   file.size ? "it is neither WAV nor Ogg Vorbis" : "the file is empty");
}

static bool decode(tw_bytes file, tw_sound_data *sound, tw_failure *failure) {
    const tw_decoder *decoder = tw_decoder_for(TW_SOUND_DECODER, "", file);
    return decoder ? decoder->decode_sound(file, sound, failure) : refuse(file, failure);
}

tw_sound_data *tw_sound_decode(tw_bytes file, tw_failure *failure) {
    tw_sound_data *sound = tw_sound_retain(TW_NEW(tw_sound_data));
    if (!decode(file, sound, failure)) {
        tw_sound_release(sound);
        return NULL;
    }
    if (sound->loop_end <= 0 || sound->loop_end > sound->frames)
        sound->loop_end = sound->frames;
    if (sound->loop_start < 0 || sound->loop_start >= sound->loop_end)
        sound->loop_start = 0;
    return sound;
}

tw_sound_data *tw_sound_retain(tw_sound_data *sound) {
    sound->users++;
    return sound;
}

void tw_sound_release(tw_sound_data *sound) {
    assert(!sound || sound->users > 0);
    if (!sound || --sound->users > 0)
        return;
    tw_free(sound->samples);
    tw_free(sound->file);
    tw_free(sound);
}

/// The asset is a pointer to the sound's data, of which it is one user.
static void *load(tw_loader *loader, const char *name, tw_failure *failure) {
    tw_bytes file;
    tw_loader_limit_files(loader, TW_MAX_SOUND_MEBIBYTES);
    tw_sound_data **asset = tw_loader_memory(loader, 1, sizeof(tw_sound_data *), failure);
    if (!asset || !tw_loader_file(loader, name, &file, failure))
        return NULL;
    *asset = tw_sound_decode(file, failure);
    return *asset ? asset : NULL;
}

static void unload(void *asset) {
    tw_sound_release(*(tw_sound_data **)asset);
}

static const tw_asset_type sound_type = {.name = "sound",
                                         .extensions = ".wav .ogg .oga",
                                         .load = load,
                                         .unload = unload,
                                         .is_cosmetic = true};

TW_BEFORE_MAIN_(register_sounds) {
    tw_asset_type_register(&sound_type);
}

tw_sound_data *tw_sound_data_of(tw_sound_id sound) {
    tw_sound_data *const *asset = tw_asset_get(&sound_type, sound.hash);
    return asset ? *asset : NULL;
}
