// Streaming from an Ogg Vorbis file in memory, as a voice does that plays a long sound.
#pragma once

#include "host/formats/sound/sound_file.h"

/// One reader's place in a file. Only one thread may use it at a time.
typedef struct tw_vorbis tw_vorbis;

/// The bytes must outlive the result. NULL on failure.
tw_vorbis *tw_vorbis_open(tw_bytes file, tw_failure *failure);
void tw_vorbis_close(tw_vorbis *vorbis); ///< NULL is ignored.

/// Writes `count` frames, of two channels at most, from frame `first` on. What is damaged or past
/// the end is silence, and makes the result false. Going on from the last read is quickest.
bool tw_vorbis_read(tw_vorbis *vorbis, int64_t first, int count, float *samples);
