// A sound file in memory, whatever its format, as the mixer plays it.
#pragma once

#include <tickwork/assets/loading.h>

enum {
    TW_MIN_SOUND_RATE = 1000,
    TW_MAX_SOUND_RATE = 384000,
    TW_MAX_SOUND_MEBIBYTES = 160,    ///< In its file, which is read whole.
    TW_MAX_SOUND_SAMPLES = 32 << 20, ///< Of all channels, in a sound that is unpacked.
};

/// A voice's place in a file that it streams. Only one thread may use it at a time.
typedef struct tw_sound_stream tw_sound_stream;

/// How a format is streamed.
typedef struct tw_stream_calls {
    /// The bytes must outlive the result. NULL on failure.
    tw_sound_stream *(*open)(tw_bytes file, tw_failure *failure);
    void (*close)(tw_sound_stream *stream);
    /// Writes `count` frames, of two channels at most, from frame `first` on. What is damaged or
    /// past the end is silence, and makes the result false. Going on from the last read is
    /// quickest.
    bool (*read)(tw_sound_stream *stream, int64_t first, int count, float *samples);
} tw_stream_calls;

/// It never changes, so any thread may read it. It counts its users, because a voice may outlast
/// the asset; only the thread that holds the game may change that count.
typedef struct tw_sound_data {
    int users;
    int rate, channels;
    int64_t frames;                ///< May be 0.
    int64_t loop_start, loop_end;  ///< The file's own loop, which is never empty; or all of it.
    float *samples;                ///< Interleaved. NULL if it is streamed.
    const tw_stream_calls *stream; ///< NULL unless it is streamed, as is `file`.
    uint8_t *file;
    size_t file_size;
} tw_sound_data;

/// Tells the format by the contents. The result has one user. NULL on failure.
tw_sound_data *tw_sound_decode(tw_bytes file, tw_failure *failure);

tw_sound_data *tw_sound_retain(tw_sound_data *sound);
void tw_sound_release(tw_sound_data *sound); ///< NULL is ignored.

/// The running game's sound, which is loaded if it has to be, or NULL. Retain it to keep it.
tw_sound_data *tw_sound_data_of(tw_sound_id sound);
