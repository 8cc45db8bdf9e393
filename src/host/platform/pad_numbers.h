// SDL gives a pad a new id each time that it is plugged in. The game must see the same number as
// before, so this tells, from what a pad says of itself, which of those that left has come back.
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

/// All zeros is empty.
typedef struct tw_pad_numbers {
    TW_ARRAY(tw_known_pad) absent; ///< In the order that they left.
} tw_pad_numbers;

/// Takes out the absent pad that this most likely is. False if it is a new one.
bool tw_pad_numbers_recognise(tw_pad_numbers *numbers, tw_pad_identity identity,
                              tw_known_pad *found);
