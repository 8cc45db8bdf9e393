// Plays cue sheets on a mixer. It knows no game, so in a browser it runs in the audio worklet.
#pragma once

#include "host/audio/cues.h"
#include "host/audio/mixer.h"

typedef struct tw_channels tw_channels;

/// `mixer` must outlive the result.
tw_channels *tw_channels_create(tw_mixer *mixer);
void tw_channels_destroy(tw_channels *channels);

/// Starts the sheet's requests, and brings the sounds that last into line with it. It retains the
/// data that it goes on using.
void tw_channels_follow(tw_channels *channels, const tw_cue_sheet *sheet);

/// Ends every sound, with no fade. Those that last come back with the next sheet.
void tw_channels_clear(tw_channels *channels);
