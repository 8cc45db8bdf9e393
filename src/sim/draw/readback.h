// A readback is a picture that a GPU may still be drawing, so that whoever asked for it need not
// wait. A renderer makes one, and a save turns it into a thumbnail on another thread.
#pragma once

#include <tickwork/assets.h>

/// The first member of its maker's own struct.
typedef struct tw_readback {
    /// On any thread. It waits, but not for ever; the pixels are empty if none have come.
    tw_pixels (*read)(struct tw_readback *readback);
    void (*destroy)(struct tw_readback *readback);
} tw_readback;
