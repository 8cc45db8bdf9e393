// What a load has had to drop or change. Whoever finds such a thing notes it here, so that it is
// named in the log and in the load's result, and so that the original file is kept.
#pragma once

#include "base/names.h"
#include <tickwork/base.h>

/// Each is a clause, such as "there is no Hero.hp", and is there once. All zeros is none.
typedef struct tw_losses {
    tw_names clauses;
} tw_losses;

/// Notes one for the load that this thread's game is in the middle of. Outside one, as when a map
/// is reloaded, it is only logged.
void tw_note_loss(const char *format, ...) TW_PRINTF_(1, 2);

/// Has `losses`, which may be NULL, collect them from now on. Returns the one that did before.
tw_losses *tw_collect_losses(tw_losses *losses);

/// As many as fit in `room` bytes, and a count of the rest, which are logged; "" for none. It is in
/// scratch memory.
const char *tw_losses_summary(const tw_losses *losses, size_t room);

void tw_losses_free(tw_losses *losses);

/// What collects this thread's losses while it loads a save; otherwise NULL.
extern _Thread_local tw_losses *tw_thread_losses;
