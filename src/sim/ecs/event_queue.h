// A world's events: a queue for each type. Events are numbered from the first that the queue ever
// had, and each reader has a cursor. An event is kept for two steps, and until all have read it.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include "sim/reflect/hasher.h"
#include "sim/reflect/heap.h"
#include <tickwork/ecs.h>

typedef struct tw_event_cursor {
    uint64_t reader;  ///< The id of a system's name.
    uint64_t next;    ///< The number of the first event that it has not read.
    uint32_t group;   ///< Twice the reader group, and 1 more for a view.
    bool is_cosmetic; ///< See `tw_is_cosmetic_reader`.
    bool has_read;    ///< In this step. It is false between steps.
} tw_event_cursor;

typedef struct tw_event_span {
    uint64_t first, end;           ///< The events that are kept.
    uint64_t last_step, this_step; ///< The first events of those steps.
} tw_event_span;

typedef struct tw_event_queue {
    const tw_type *type;
    tw_event_span span;
    tw_buffer data;
    TW_ARRAY(tw_event_cursor) cursors; ///< In the order of their first reads.
} tw_event_queue;

/// Sorted by type name. A queue that has had no event and no reader is no part of the state.
typedef struct tw_event_queues {
    tw_event_queue *items;
    uint32_t count, capacity;
    bool stands_still; ///< In this step, so its events grow no older. Each step sets it anew.
} tw_event_queues;

/// How many events `data` holds.
static inline uint32_t tw_event_queue_count(const tw_event_queue *queue) {
    return (uint32_t)(queue->span.end - queue->span.first);
}

static inline bool tw_event_queue_is_used(const tw_event_queue *queue) {
    return queue->span.end > 0 || queue->cursors.count > 0;
}

/// Whether a system is the `update` of a cosmetic component. It runs only while an entity has one,
/// so what it has read stays out of the rules' hash.
bool tw_is_cosmetic_reader(const char *system);

/// The queue is made if there is none. The pointer lasts until another queue is made.
tw_event_queue *tw_event_queue_for(tw_event_queues *queues, const tw_type *type);

/// Ends a step: drops the events that nobody can still read.
void tw_events_age(tw_world *world);

/// The very end of a step: keeps the containers that events hold, and forgets who has read in it.
void tw_events_finish(tw_event_queues *queues, tw_heap *heap);

/// Leaves every queue unused.
void tw_events_clear(tw_event_queues *queues);
void tw_events_free(tw_event_queues *queues);

/// The events' part of `tw_store_save`, `tw_store_load` and `tw_store_hash`.
void tw_events_save(const tw_event_queues *queues, tw_buffer *buffer);
void tw_events_load(tw_event_queues *queues, tw_reader *reader);
void tw_events_hash(const tw_event_queues *queues, tw_hasher *hasher);
