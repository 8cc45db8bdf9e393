// Plays a game on the system's default device, whenever there is one.
#pragma once

#include <tickwork/audio.h>

/// How long sound goes on with no update: long enough for music to play through a level's loading.
#define TW_SPEAKER_PATIENCE_SECONDS 1.0f

typedef struct tw_speaker tw_speaker;

/// Call these two on the main thread. Having no device is no failure. `game` must outlive the
/// speaker. Without `opens_device`, sounds are only loaded, so that a bad one is reported.
tw_speaker *tw_speaker_open(tw_game *game, bool opens_device);
void tw_speaker_close(tw_speaker *speaker); ///< Fades out first. NULL is ignored.

/// As `tw_audio_update`, at `now_ns` on any steady clock. Call it in every frame: a game that does
/// not is taken to be frozen, and its sound pauses. NULL is ignored.
void tw_speaker_update(tw_speaker *speaker, int64_t now_ns);
