// What a step or a frame hook has asked of the outside world, until it is served.
#pragma once

#include "base/arena.h"
#include "base/memory.h"
#include <tickwork/ecs.h>

/// All zeros is empty.
typedef struct tw_requests {
    TW_ARRAY(tw_value) values; ///< Their data is never NULL, and stays put as more are added.
    tw_arena data;
} tw_requests;

void tw_requests_clear(tw_requests *requests);
void tw_requests_free(tw_requests *requests);

/// Those of this thread's game, or NULL.
extern _Thread_local tw_requests *tw_thread_requests;
