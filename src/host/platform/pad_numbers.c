// Recognising a pad: by its serial number, or else by its model and port, or else by its model.
#include "host/platform/pad_numbers.h"
#include <string.h>

/// 0 if it cannot be the same pad.
static int likeness(const tw_known_pad *absent, tw_pad_identity identity) {
    tw_pad_identity known = absent->identity;
    bool has_serials = known.serial && identity.serial;
    if (has_serials ? known.serial != identity.serial : known.model != identity.model)
        return 0;
    // Copies of a pad may all have one serial number, so the rest still count.
    return 8 * has_serials + 4 * (known.port && known.port == identity.port) +
           2 * absent->was_used + 1;
}

bool tw_pad_numbers_recognise(tw_pad_numbers *numbers, tw_pad_identity identity,
                              tw_known_pad *found) {
    tw_known_pad *best = NULL;
    // Of pads that nothing tells apart it is the last to leave: a cable that is knocked out is put
    // back at once, and a player who went home earlier stays away.
    for (uint32_t i = 0; i < numbers->absent.count; i++) {
        tw_known_pad *absent = &numbers->absent.items[i];
        if (likeness(absent, identity) >= (best ? likeness(best, identity) : 1))
            best = absent;
    }
    if (!best)
        return false;
    *found = *best;
    const tw_known_pad *last = &numbers->absent.items[--numbers->absent.count];
    memmove(best, best + 1, (size_t)(last - best) * sizeof *best);
    return true;
}
