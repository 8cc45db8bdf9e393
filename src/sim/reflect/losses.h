// A loss is something that a load had to drop or change to fit this version of the game. Whichever
// module finds one notes it here, so that it is named in the log and in the load's result, and so
// that the original file is kept.
#pragma once

#include "base/names.h"
#include <tickwork/base.h>

/// A set of clauses, such as "there is no Hero.hp".
typedef tw_names tw_losses;

/// Notes a loss of the load that is under way on this thread. Outside a load, as when a map is
/// reloaded, it is only logged.
void tw_note_loss(const char *format, ...) TW_PRINTF_(1, 2);

/// Has `losses`, which may be NULL, collect this thread's losses. Returns the previous collector.
tw_losses *tw_collect_losses(tw_losses *losses);

/// Words to follow a file's name, in scratch memory; "" if there are no losses. Clauses that would
/// not fit in a result's message are counted and logged.
const char *tw_describe_losses(const tw_losses *losses);

/// What collects this thread's losses while it loads a save; otherwise NULL.
extern _Thread_local tw_losses *tw_thread_losses;
