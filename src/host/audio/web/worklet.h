// What runs in the audio worklet: channels and a mixer, in a second instance of the game's own
// module. That shares no memory with the first, and has run neither constructors nor `main`. But
// functions and constants have the same addresses in both, and structs the same layout.
#pragma once

#include "host/audio/cues.h"

/// Takes a copy of a message's bytes, which it must free; or NULL if there was no room for them.
typedef void tw_receiver(void *message, size_t size);

/// All that worklet_library.js calls, in the order that it reads them.
typedef struct tw_worklet_calls {
    void (*start)(int rate);
    void *(*allocate)(size_t size);
    /// The next frames, as pairs of left and right. They last until the next call.
    const float *(*mix)(int frames);
} tw_worklet_calls;

extern const tw_worklet_calls tw_worklet;

/// The game and the worklet each have a table of sounds, and messages name one by its index.
#define TW_NO_SOUND UINT32_MAX

typedef struct tw_sheet_message {
    tw_cue_sheet sheet;
    struct tw_posted_cue {
        tw_cue cue;
        uint32_t index; ///< In place of the cue's data. May be `TW_NO_SOUND`.
    } cues[];
} tw_sheet_message;

tw_receiver tw_worklet_take_contents; ///< The samples or the file of the sound that comes next.
tw_receiver tw_worklet_take_sound;    ///< A `tw_sound_data`, which gets the next index.
tw_receiver tw_worklet_follow;        ///< A `tw_sheet_message`.
tw_receiver tw_worklet_clear;         ///< No bytes. As `tw_channels_clear`.
