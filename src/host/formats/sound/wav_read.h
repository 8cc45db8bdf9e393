// WAV files, through SDL's decoder.
#pragma once

#include "host/formats/sound/sound_file.h"

/// Fills a zeroed `sound` from a file that starts as a WAV does. Release it after a failure too.
bool tw_wav_decode(tw_bytes file, tw_sound_data *sound, tw_failure *failure);
