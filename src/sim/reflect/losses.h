// A loss is something that a load had to drop or change to fit this version of the game. Whichever
// module finds one notes it here, so that it is named in the log and in the load's result, and so
// that the original file is kept.
#pragma once

#include "base/names.h"
#include <tickwork/base.h>

/// A set of clauses, such as "there is no Hero.hp". All zeros is empty.
typedef struct tw_losses {
    tw_names clauses;
} tw_losses;

/// Notes a loss of the load that is under way on this thread. Outside a load, as when a map is
/// reloaded, it is only logged.
void tw_note_loss(const char *format, ...) TW_PRINTF_(1, 2);

/// Has `losses`, which may be NULL, collect this thread's losses. Returns the previous collector.
tw_losses *tw_collect_losses(tw_losses *losses);

/// Joins as many clauses as fit in `room` bytes, and counts and logs the rest. The text is in
/// scratch memory, and is "" if there are none.
const char *tw_losses_summary(const tw_losses *losses, size_t room);

void tw_losses_free(tw_losses *losses);

/// What collects this thread's losses while it loads a save; otherwise NULL.
extern _Thread_local tw_losses *tw_thread_losses;
