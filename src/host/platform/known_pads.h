// Knowing a pad again. A platform gives it a new id each time that it is plugged in, and the game
// must see the same number as before.
#pragma once

#include "base/memory.h"

/// Each is a hash, or 0 if it is not known.
typedef struct tw_pad_identity {
    uint64_t model;
    uint64_t serial; ///< The same by cable and by radio, where the model may differ.
    uint64_t port;   ///< Where it is plugged in.
} tw_pad_identity;

typedef struct tw_known_pad {
    tw_pad_identity identity;
    uint64_t number; ///< The `device` of its events.
    bool was_used;   ///< A button on it has been pressed.
} tw_known_pad;

typedef TW_ARRAY(tw_known_pad) tw_known_pads;

/// Takes out the absent pad that has its serial number, or else its model and port, or else its
/// model. False if it is a new one.
bool tw_pad_recognise(tw_known_pads *absent, tw_pad_identity identity, tw_known_pad *found);
