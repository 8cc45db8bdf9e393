// The speaker as the app reaches it: through a table, so that a game with no sound files links no
// mixer and no device.
#pragma once

#include "host/audio/speaker.h"

/// As in speaker.h.
typedef struct tw_speaker_calls {
    tw_speaker *(*open)(tw_game *game, bool opens_device);
    void (*close)(tw_speaker *speaker);
    void (*update)(tw_speaker *speaker, int64_t now_ns);
} tw_speaker_calls;

/// It plays nothing, and only says why each sound that the game asks for cannot be loaded.
extern const tw_speaker_calls tw_silent_speaker;

/// A game's build may define this as the silent one; otherwise it is that of speaker.h.
extern const tw_speaker_calls *const tw_linked_speaker;
