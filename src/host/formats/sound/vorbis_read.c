// Decodes Ogg Vorbis through libvorbisfile, after a check that the file's pages are whole.
#define SDL_DISABLE_ANALYZE_MACROS // Or a linter sees libc's strncasecmp in place of SDL's.
#include "base/memory.h"
#include "host/formats/sound/decoders.h"
#include <SDL3/SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    // Opening a stream costs too much for a sound that is played often.
    MOST_UNPACKED_SECONDS = 10,
    MOST_HOURS = 24,
    PAGE_HEAD = 27,
    SERIAL_AT = 14,
    CHECKSUM_AT = 22,
    FIRST_PAGE = 2,
    LAST_PAGE = 4,
};

struct tw_sound_stream {
    OggVorbis_File file;
    tw_bytes bytes;
    size_t offset;
    int channels;
    int64_t next_frame;
};

static size_t read_bytes(void *out, size_t size, size_t count, void *user) {
    tw_sound_stream *vorbis = user;
    size_t room = (vorbis->bytes.size - vorbis->offset) / size;
    count = count < room ? count : room;
    memcpy(out, vorbis->bytes.data + vorbis->offset, count * size);
    vorbis->offset += count * size;
    return count;
}

static int seek_bytes(void *user, ogg_int64_t offset, int whence) {
    tw_sound_stream *vorbis = user;
    size_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? vorbis->offset : vorbis->bytes.size;
    offset += (ogg_int64_t)from;
    if (offset < 0 || offset > (ogg_int64_t)vorbis->bytes.size)
        return -1;
    vorbis->offset = (size_t)offset;
    return 0;
}

static long tell_bytes(void *user) {
    return (long)((tw_sound_stream *)user)->offset;
}

static tw_sound_stream *open_stream(tw_bytes file, tw_failure *failure) {
    tw_sound_stream *vorbis = TW_NEW(tw_sound_stream);
    vorbis->bytes = file;
    int error = ov_open_callbacks(vorbis, &vorbis->file, NULL, 0,
                                  (ov_callbacks){read_bytes, seek_bytes, NULL, tell_bytes});
    if (error == 0) {
        vorbis->channels = ov_info(&vorbis->file, 0)->channels;
        return vorbis;
    }
    tw_free(vorbis);
    tw_fail(failure, "%s",
            error == OV_ENOTVORBIS ? "it is an Ogg file that holds no Vorbis"
                                   : "its Vorbis headers are damaged");
    return NULL;
}

static void close_stream(tw_sound_stream *vorbis) {
    if (vorbis)
        ov_clear(&vorbis->file);
    tw_free(vorbis);
}

/// Returns the end of what it wrote.
static float *interleave(float *const *channels, int channel_count, long frames, float *samples) {
    // The order is that of the Vorbis I specification, section 4.3.9.
    static const char *const speakers[TW_MAX_SPEAKERS + 1] = {[3] = "LCR", "LRlr",    "LCRlr",
                                                              "LCRlr-",    "LCRlrC-", "LCRlrlr-"};
    const bool is_surround = channel_count > 2;
    for (long i = 0; i < frames; i++, samples += is_surround ? 2 : channel_count) {
        float frame[TW_MAX_SPEAKERS] = {0};
        for (int at = 0; at < channel_count; at++)
            (is_surround ? frame : samples)[at] = tw_sanitize_sample(channels[at][i]);
        if (is_surround)
            tw_mix_down(speakers[channel_count], frame, samples);
    }
    return samples;
}

static bool read_stream(tw_sound_stream *vorbis, int64_t first, int count, float *samples) {
    bool is_in_place = first == vorbis->next_frame || ov_pcm_seek(&vorbis->file, first) == 0;
    vorbis->next_frame = first + count;
    while (is_in_place && count > 0) {
        float **channels;
        long frames = ov_read_float(&vorbis->file, &channels, count, NULL);
        if (frames <= 0)
            break;
        samples = interleave(channels, vorbis->channels, frames, samples);
        count -= (int)frames;
    }
    memset(samples, 0, (size_t)count * (vorbis->channels > 1 ? 2 : 1) * sizeof *samples);
    return count == 0;
}

const tw_stream_calls tw_vorbis_stream = {
    .open = open_stream, .close = close_stream, .read = read_stream};

// ---- Loading -----------------------------------------------------------------------------------

/// 0 if there is no whole page at `at`.
static size_t page_size(tw_bytes file, size_t at) {
    const uint8_t *page = file.data + at;
    size_t room = file.size - at;
    if (room < PAGE_HEAD || memcmp(page, "OggS", 4) != 0 || room - PAGE_HEAD < page[PAGE_HEAD - 1])
        return 0;
    size_t size = PAGE_HEAD;
    for (int i = 0; i < page[PAGE_HEAD - 1]; i++)
        size += 1u + page[PAGE_HEAD + i];
    return size <= room ? size : 0;
}

static bool has_its_checksum(const uint8_t *page, size_t size) {
    uint8_t head[PAGE_HEAD + UINT8_MAX];
    size_t head_size = PAGE_HEAD + (size_t)page[PAGE_HEAD - 1];
    memcpy(head, page, head_size);
    // It writes only to the head.
    ogg_page_checksum_set(
        &(ogg_page){head, (long)head_size, (uint8_t *)page + head_size, (long)(size - head_size)});
    return memcmp(head + CHECKSUM_AT, page + CHECKSUM_AT, 4) == 0;
}

static bool follows(const uint8_t *before, const uint8_t *page) {
    if (!before || memcmp(before + SERIAL_AT, page + SERIAL_AT, 4) != 0)
        return true;
    return (uint32_t)ogg_page_pageno(&(ogg_page){.header = (uint8_t *)page}) ==
           (uint32_t)ogg_page_pageno(&(ogg_page){.header = (uint8_t *)before}) + 1;
}

/// The library plays what it can of a file that is half written, passes over a damaged page when it
/// comes to one, and follows a chain of streams whose formats may differ.
static bool check_pages(tw_bytes file, tw_failure *failure) {
    size_t at = 0;
    const uint8_t *before = NULL;
    bool has_ended = false;
    for (size_t size = page_size(file, at); size > 0; at += size, size = page_size(file, at)) {
        const uint8_t *page = file.data + at;
        if (has_ended && page[5] & FIRST_PAGE)
            break;
        if (!has_its_checksum(page, size))
            return tw_fail(failure, "it is damaged: the page at byte %zu has a wrong checksum", at);
        if (!follows(before, page))
            return tw_fail(failure, "it is damaged: a page is missing before byte %zu", at);
        has_ended = page[5] & LAST_PAGE;
        before = page;
    }
    return has_ended || tw_fail(failure, "it is cut short or damaged at byte %zu", at);
}

/// A loop tag, in frames. 0 if there is none.
static int64_t tag(tw_sound_stream *vorbis, const char *name) {
    const vorbis_comment *comments = ov_comment(&vorbis->file, 0);
    for (int i = 0; i < comments->comments; i++) {
        if (SDL_strncasecmp(comments->user_comments[i], name, strlen(name)) != 0)
            continue;
        char *end;
        long long number = strtoll(comments->user_comments[i] + strlen(name), &end, 10);
        return number > 0 && number < INT64_MAX / 2 && !*end ? number : 0;
    }
    return 0;
}

static bool fill(tw_sound_stream *vorbis, tw_sound_data *sound, tw_failure *failure) {
    if (ov_streams(&vorbis->file) != 1)
        return tw_fail(failure, "it is a chain of %ld streams, and must be one",
                       ov_streams(&vorbis->file));
    if (!tw_sound_set_format(sound, ov_info(&vorbis->file, 0)->rate, vorbis->channels, failure))
        return false;
    int64_t frames = ov_pcm_total(&vorbis->file, 0);
    if (frames < 0 || frames / sound->rate / 3600 >= MOST_HOURS)
        return tw_fail(failure, "it lasts longer than the limit of %d hours", MOST_HOURS);
    sound->loop_start = tag(vorbis, "LOOPSTART=");
    int64_t loop_length = tag(vorbis, "LOOPLENGTH=");
    sound->loop_end = loop_length ? sound->loop_start + loop_length : tag(vorbis, "LOOPEND=");

    if (frames <= (int64_t)MOST_UNPACKED_SECONDS * sound->rate)
        return tw_sound_make_samples(sound, frames, failure) &&
               (read_stream(vorbis, 0, (int)frames, sound->samples) ||
                tw_fail(failure, "its Vorbis data is damaged"));
    sound->stream = &tw_vorbis_stream;
    sound->frames = frames;
    sound->file_size = vorbis->bytes.size;
    sound->file = tw_try_alloc(sound->file_size, 1);
    if (!sound->file)
        return tw_fail(failure, "there is no memory for it");
    memcpy(sound->file, vorbis->bytes.data, sound->file_size);
    return true;
}

static bool decode(tw_bytes file, tw_sound_data *sound, tw_failure *failure) {
    tw_sound_stream *vorbis = check_pages(file, failure) ? open_stream(file, failure) : NULL;
    bool is_filled = vorbis && fill(vorbis, sound, failure);
    close_stream(vorbis);
    return is_filled;
}

/// Ogg also carries Opus and FLAC, which are refused by name.
static bool claims(const char *name, tw_bytes file) {
    (void)name;
    return tw_has_mark_at(file, 0, "OggS") && !tw_has_mark_at(file, 28, "OpusHead") &&
           !tw_has_mark_at(file, 28, "\177FLAC");
}

const tw_decoder tw_vorbis_decoder = {
    .kind = TW_SOUND_DECODER, .claims = claims, .decode_sound = decode};
