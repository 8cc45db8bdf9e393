// The file in which a run with no `--record` leaves its replay when it fails. It holds what the
// player typed and saved, and may land in a folder that other users can write.
#pragma once

#include "base/buffer.h"
#include "host/app/options.h"

enum {
    TW_FAILURE_STEM_BYTES = 4096
};

/// All that can be worked out before a signal handler needs it.
typedef struct tw_failure_replay {
    const char *folder_to_make;
    char stems[2][TW_FAILURE_STEM_BYTES]; ///< Paths with no ending, to try in order.
    char path[TW_FAILURE_STEM_BYTES + 32];
    tw_random random;
} tw_failure_replay;

/// Its name will be PROGRAM-`kind`-PID.replay, with random digits added if that is taken.
void tw_failure_replay_prepare(tw_failure_replay *file, const tw_options *options,
                               const char *kind);

/// Writes a new file that only its owner can read, and returns its path; or NULL. A signal handler
/// may call it.
const char *tw_failure_replay_write(tw_failure_replay *file, const tw_buffer *replay);
