// Which voice gives way when all are in use. The rules are in docs/sound.md.
#pragma once

#include "host/audio/voice.h"

/// The one of `voices` that a new sound may take, or NULL if it must go without. `max_voices` of
/// them are live.
tw_voice *tw_voice_to_steal(tw_voice *const *voices, uint32_t count, int max_voices,
                            const tw_sound_data *sound, const tw_voice_controls *controls);
