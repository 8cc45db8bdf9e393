// The only way that play/ reaches a file: a stream that the host opens and hands over, for a
// recording or a trace. host/os/files/play_files.c makes one from a path.
#pragma once

#include "base/buffer.h"

/// All zeros is no stream. Each function returns false and sets `errno` if it fails.
typedef struct tw_output {
    const char *name; ///< For messages. It lasts until `close`.
    void *user;

    /// Appends the bytes, and holds none back: the process may crash next.
    bool (*write)(void *user, const void *bytes, size_t size);
    /// Keeps the first `size` bytes, and writes on from there.
    bool (*truncate)(void *user, uint64_t size);
    /// Appends all that has been written to `bytes`. A pipe fails with `ESPIPE`.
    bool (*read_back)(void *user, tw_buffer *bytes);
    /// Frees the stream, even if it fails.
    bool (*close)(void *user);
} tw_output;
