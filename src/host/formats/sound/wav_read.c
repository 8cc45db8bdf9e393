// Decodes WAV through SDL, after a look at the file's chunks for its size, speakers and loop.
#include "base/memory.h"
#include "base/wire.h"
#include "host/formats/sound/decoders.h"
#include <SDL3/SDL_audio.h>
#include <errno.h>
#include <string.h>

enum {
    RIFF_HEAD = 12,
    CHUNK_HEAD = 8,
    MAX_CHUNKS = 10000,
    // A program that writes to a pipe cannot go back to fill in a size, and leaves a huge one.
    UNKNOWN_SIZE = 0x7fff0000,
};

/// What must be known before SDL takes memory, and what it does not tell.
typedef struct wav_chunks {
    tw_bytes format, data, sampler;
    bool is_unsized;
    int channels;
    char speakers[TW_MAX_SPEAKERS + 1];
} wav_chunks;

static uint32_t number_at(const uint8_t *bytes, int size) {
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static bool find_chunks(tw_bytes file, wav_chunks *found, tw_failure *failure) {
    size_t at = RIFF_HEAD;
    for (int i = 0; i < MAX_CHUNKS && at + CHUNK_HEAD <= file.size; i++) {
        const uint8_t *head = file.data + at;
        size_t size = number_at(head + 4, 4), room = file.size - at - CHUNK_HEAD;
        tw_bytes chunk = {head + CHUNK_HEAD, size < room ? size : room};
        if (!memcmp(head, "data", 4) && !found->data.data) {
            found->data = chunk;
            found->is_unsized = size >= UNKNOWN_SIZE;
            if (size > room && !found->is_unsized)
                return tw_fail(failure,
                               "it is cut short: %zu of its %zu bytes of samples are there", room,
                               size);
        } else if (!memcmp(head, "fmt ", 4) && !found->format.data && size <= room) {
            found->format = chunk;
        } else if (!memcmp(head, "smpl", 4)) {
            found->sampler = chunk;
        }
        at += CHUNK_HEAD + chunk.size + size % 2;
    }
    return true;
}

/// The channels are in the order of the mask's bits. With no mask, they are as Windows has them.
static void find_speakers(tw_bytes format, int channels, char speakers[TW_MAX_SPEAKERS + 1]) {
    static const char by_bit[] = "LRC-lrLRClrClCrlCr";
    static const uint32_t usual[TW_MAX_SPEAKERS + 1] = {0,    0,    0,     0x7,  0x33,
                                                        0x37, 0x3f, 0x70f, 0x63f};
    bool is_extensible = format.size >= 24 && number_at(format.data, 2) == 0xfffe;
    uint32_t mask = is_extensible ? number_at(format.data + 20, 4) & 0x3ffff : 0;
    mask = mask ? mask : usual[channels];
    int count = 0;
    for (int bit = 0; by_bit[bit] && count < channels; bit++)
        if (mask >> bit & 1)
            speakers[count++] = by_bit[bit];
    speakers[count] = 0;
}

static bool check_format(wav_chunks *found, tw_sound_data *sound, tw_failure *failure) {
    const uint8_t *format = found->format.data;
    if (!format || found->format.size < 16)
        return tw_fail(failure, "it has no whole \"fmt \" chunk");
    if (!found->data.data)
        return tw_fail(failure, "it has no \"data\" chunk");
    int channels = (int)number_at(format + 2, 2);
    if (!tw_sound_set_format(sound, number_at(format + 4, 4), channels, failure))
        return false;
    found->channels = channels;
    find_speakers(found->format, channels, found->speakers);
    // A compressed format may give 0 bits a sample; those that SDL reads have at least 4.
    int64_t bits = SDL_max(number_at(format + 14, 2), 4);
    return tw_sound_check_length(sound, (int64_t)found->data.size * 8 / (bits * channels), channels,
                                 failure);
}

static float sample_at(const uint8_t *bytes, SDL_AudioFormat format) {
    if (format == SDL_AUDIO_U8)
        return (float)(bytes[0] - 128) / 128;
    if (format == SDL_AUDIO_S16LE)
        return (float)(int16_t)number_at(bytes, 2) / 32768;
    if (format == SDL_AUDIO_S16BE)
        return (float)(int16_t)(bytes[0] << 8 | bytes[1]) / 32768;
    uint32_t bits = number_at(bytes, 4);
    if (format == SDL_AUDIO_S32LE)
        return (float)(int32_t)bits / 2147483648.0f;
    float sample;
    memcpy(&sample, &bits, sizeof sample);
    return tw_sanitize_sample(sample);
}

static void convert(const Uint8 *bytes, SDL_AudioSpec spec, const char *speakers,
                    tw_sound_data *sound) {
    for (int64_t i = 0; i < sound->frames; i++) {
        float frame[TW_MAX_SPEAKERS] = {0}, *out = &sound->samples[i * sound->channels];
        for (int at = 0; at < spec.channels; at++, bytes += SDL_AUDIO_BYTESIZE(spec.format))
            (spec.channels > 2 ? frame : out)[at] = sample_at(bytes, spec.format);
        if (spec.channels > 2)
            tw_mix_down(speakers, frame, out);
    }
}

static bool unpack(tw_bytes file, const wav_chunks *found, tw_sound_data *sound,
                   tw_failure *failure) {
    SDL_AudioSpec spec;
    Uint8 *bytes;
    Uint32 size;
    errno = 0;
    SDL_IOStream *stream = SDL_IOFromConstMem(file.data, file.size);
    if (!stream || !SDL_LoadWAV_IO(stream, true, &spec, &bytes, &size))
        return tw_fail(failure, "its WAV data cannot be read: %s",
                       errno == ENOMEM ? "there is no memory for it" : SDL_GetError());
    bool is_made =
        spec.channels > 0 && spec.channels == found->channels
            ? tw_sound_make_samples(
                  sound, size / SDL_AUDIO_BYTESIZE(spec.format) / (Uint32)spec.channels, failure)
            : tw_fail(failure, "its \"fmt \" chunks disagree");
    if (is_made)
        convert(bytes, spec, found->speakers, sound);
    SDL_free(bytes);
    return is_made;
}

static bool decode(tw_bytes file, tw_sound_data *sound, tw_failure *failure) {
    wav_chunks found = {0};
    if (!find_chunks(file, &found, failure) || !check_format(&found, sound, failure))
        return false;
    // The first loop of a "smpl" chunk. Its end is the last frame that is played.
    if (found.sampler.size >= 60 && number_at(found.sampler.data + 28, 4) > 0) {
        sound->loop_start = number_at(found.sampler.data + 44, 4);
        sound->loop_end = (int64_t)number_at(found.sampler.data + 48, 4) + 1;
    }
    if (!found.is_unsized)
        return unpack(file, &found, sound, failure);

    // SDL would take as much memory as the size says, so it gets a copy with the true size.
    uint8_t *copy = tw_try_alloc(file.size, 1);
    if (!copy)
        return tw_fail(failure, "there is no memory for its samples");
    memcpy(copy, file.data, file.size);
    tw_wire_set_fixed(copy + (found.data.data - file.data) - 4, found.data.size, 4);
    bool is_unpacked = unpack((tw_bytes){copy, file.size}, &found, sound, failure);
    tw_free(copy);
    return is_unpacked;
}

static bool claims(const char *name, tw_bytes file) {
    (void)name;
    return tw_has_mark_at(file, 0, "RIFF") && tw_has_mark_at(file, 8, "WAVE");
}

const tw_decoder tw_wav_decoder = {
    .kind = TW_SOUND_DECODER, .claims = claims, .decode_sound = decode};
