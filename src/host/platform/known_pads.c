// Chooses, among the pads that have been unplugged, the one that is most like a pad that has come.
#include "host/platform/known_pads.h"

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

bool tw_pad_recognise(tw_known_pads *absent, tw_pad_identity identity, tw_known_pad *found) {
    tw_known_pad *best = NULL;
    // Of pads that nothing tells apart it is the last to leave: a cable that is knocked out is put
    // back at once, and a player who went home earlier stays away.
    for (uint32_t i = 0; i < absent->count; i++)
        if (likeness(&absent->items[i], identity) >= (best ? likeness(best, identity) : 1))
            best = &absent->items[i];
    if (!best)
        return false;
    *found = *best;
    const tw_known_pad *last = &absent->items[--absent->count];
    memmove(best, best + 1, (size_t)(last - best) * sizeof *best);
    return true;
}
