// Sending and reading events, dropping them as they age, and their part of snapshots and hashes.
#include "sim/ecs/event_queue.h"

#include "sim/ecs/internal.h"
#include "sim/reflect/values.h"

enum {
    MAX_BACKLOG = 65536
};

tw_event_queue *tw_event_queue_for(tw_event_queues *queues, const tw_type *type) {
    for (uint32_t i = 0; i < queues->count; i++)
        if (queues->items[i].type->index_ == type->index_)
            return &queues->items[i];
    uint32_t at = 0;
    while (at < queues->count && strcmp(queues->items[at].type->name, type->name) < 0)
        at++;
    *TW_INSERT(*queues, at) = (tw_event_queue){.type = type};
    return &queues->items[at];
}

static bool is_usable(const tw_world *world, const tw_type *type) {
    bool is_known = tw_store_knows(world->store, type);
    if (!is_known)
        tw_mistake("ecs", "the event %s was not registered before the game was made", type->name);
    return is_known;
}

void tw_emit(tw_world *world, tw_value event) {
    if (!tw_may_change(world, __func__) || !is_usable(world, event.type))
        return;
    tw_wake_world(world);
    tw_event_queue *queue = tw_event_queue_for(&world->events, event.type);
    if (event.type->size > 0)
        tw_value_copy(&world->store->heap, tw_buffer_extend(&queue->data, event.type->size), event);
    queue->span.end++;
}

bool tw_is_cosmetic_reader(const char *system) {
    const tw_type *type = system ? tw_type_find(system) : NULL;
    return type && type->is_cosmetic && tw_registry_at(type->index_)->hooks.update;
}

static tw_event_cursor *cursor_for(tw_event_queue *queue, tw_context *context, uint32_t group) {
    uint64_t reader = tw_names_add(&context->names, context->system ? context->system : "");
    for (uint32_t i = 0; i < queue->cursors.count; i++)
        if (queue->cursors.items[i].reader == reader && queue->cursors.items[i].group == group)
            return &queue->cursors.items[i];
    tw_event_cursor *cursor = TW_PUSH(queue->cursors);
    *cursor = (tw_event_cursor){.reader = reader,
                                .next = queue->span.last_step,
                                .group = group,
                                .is_cosmetic = tw_is_cosmetic_reader(context->system)};
    return cursor;
}

bool tw_read_type(tw_world *world, const tw_type *type, void *event) {
    tw_context *context = tw_context_for("TW_READ", TW_IN_STEP);
    if (!context || !tw_may_change(world, "TW_READ") || !is_usable(world, type))
        return false;
    tw_wake_world(world);
    tw_event_queue *queue = tw_event_queue_for(&world->events, type);
    // A state's view runs under the same name as its update.
    uint32_t group = world->context->reader_group * 2 + context->is_in_view;
    tw_event_cursor *cursor = cursor_for(queue, context, group);
    assert(queue->span.first <= cursor->next && cursor->next <= queue->span.end);
    cursor->has_read = true;
    if (cursor->next == queue->span.end)
        return false;
    size_t index = (size_t)(cursor->next++ - queue->span.first);
    if (type->size > 0)
        tw_value_copy(&world->store->heap, event,
                      (tw_value){type, queue->data.bytes + index * type->size});
    return true;
}

/// Whether to forget a reader, as events would pile up without end for a system that no longer
/// runs. Nothing is lost to a reader that is only slow, or that is away while a single burst waits.
static bool has_left(const tw_event_span *span, tw_event_cursor cursor) {
    bool more_have_come = span->end > span->this_step;
    return !cursor.has_read && more_have_come && cursor.next + MAX_BACKLOG < span->this_step;
}

static void age(tw_event_queue *queue, const tw_names *names) {
    tw_event_span *span = &queue->span;
    uint64_t first = span->this_step;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->cursors.count; i++) {
        tw_event_cursor cursor = queue->cursors.items[i];
        if (has_left(span, cursor)) {
            const char *reader = tw_names_find(names, cursor.reader);
            tw_log_once(TW_LOG_WARNING, "ecs",
                        "%s has left over %d %s events unread, which are dropped",
                        reader ? reader : "a system", MAX_BACKLOG, queue->type->name);
            continue;
        }
        first = cursor.next < first ? cursor.next : first;
        queue->cursors.items[kept++] = cursor;
    }
    queue->cursors.count = kept;
    span->last_step = span->this_step;
    span->this_step = span->end;

    size_t dropped = (size_t)(first - span->first) * queue->type->size;
    assert(first >= span->first && dropped <= queue->data.size);
    span->first = first;
    queue->data.size -= dropped;
    if (dropped > 0)
        memmove(queue->data.bytes, queue->data.bytes + dropped, queue->data.size);
}

void tw_events_age(tw_world *world) {
    for (uint32_t i = 0; i < world->events.count; i++) {
        tw_event_queue *queue = &world->events.items[i];
        if (!world->events.stands_still || queue->span.end - queue->span.this_step > MAX_BACKLOG)
            age(queue, &world->context->names);
    }
}

void tw_events_finish(tw_event_queues *queues, tw_heap *heap) {
    for (uint32_t i = 0; i < queues->count; i++) {
        tw_event_queue *queue = &queues->items[i];
        tw_heap_keep(heap, queue->type, queue->data.bytes, tw_event_queue_count(queue));
        for (uint32_t c = 0; c < queue->cursors.count; c++)
            queue->cursors.items[c].has_read = false;
    }
}

void tw_events_clear(tw_event_queues *queues) {
    for (uint32_t i = 0; i < queues->count; i++) {
        tw_event_queue *queue = &queues->items[i];
        queue->span = (tw_event_span){0};
        queue->data.size = queue->cursors.count = 0;
    }
}

void tw_events_free(tw_event_queues *queues) {
    for (uint32_t i = 0; i < queues->count; i++) {
        tw_buffer_free(&queues->items[i].data);
        tw_free(queues->items[i].cursors.items);
    }
    tw_free(queues->items);
}

void tw_events_save(const tw_event_queues *queues, tw_buffer *buffer) {
    TW_SAVE(buffer, queues->count);
    for (uint32_t i = 0; i < queues->count; i++) {
        const tw_event_queue *queue = &queues->items[i];
        TW_SAVE(buffer, queue->type->index_);
        TW_SAVE(buffer, queue->span);
        TW_SAVE_ARRAY(buffer, queue->cursors);
        tw_buffer_write(buffer, queue->data.bytes, queue->data.size);
    }
}

void tw_events_load(tw_event_queues *queues, tw_reader *reader) {
    tw_events_clear(queues);
    uint32_t count;
    TW_LOAD(reader, count);
    while (count--) {
        uint32_t type;
        TW_LOAD(reader, type);
        tw_event_queue *queue = tw_event_queue_for(queues, tw_registry_at(type)->type);
        TW_LOAD(reader, queue->span);
        TW_LOAD_ARRAY(reader, queue->cursors);
        size_t size = (size_t)tw_event_queue_count(queue) * queue->type->size;
        if (size > 0)
            tw_reader_read(reader, tw_buffer_extend(&queue->data, size), size);
    }
}

static bool is_hashed(tw_event_cursor cursor, const tw_hasher *hasher) {
    return !cursor.is_cosmetic || hasher->scope == TW_HASH_ALL;
}

/// Hashes the queue as it would be if it had only the readers that are in the hash's scope.
static void hash_queue(const tw_event_queue *queue, tw_hasher *hasher) {
    tw_event_span span = queue->span;
    uint64_t first = span.last_step;
    bool is_used = span.end > 0;
    for (uint32_t c = 0; c < queue->cursors.count; c++) {
        tw_event_cursor cursor = queue->cursors.items[c];
        is_used |= is_hashed(cursor, hasher);
        first = is_hashed(cursor, hasher) && cursor.next < first ? cursor.next : first;
    }
    if (!is_used)
        return;
    tw_hasher_add64(hasher, tw_registry_at(queue->type->index_)->id);
    tw_hasher_add64(hasher, span.end);
    tw_hasher_add64(hasher, span.last_step);
    tw_hasher_add64(hasher, span.this_step);
    // Readers' names are left out, so that renaming a system breaks no recording.
    for (uint32_t c = 0; c < queue->cursors.count; c++)
        if (is_hashed(queue->cursors.items[c], hasher))
            tw_hasher_add64(hasher, queue->cursors.items[c].next);
    if (first < span.end && queue->type->size > 0)
        tw_hash_values(hasher, queue->type,
                       queue->data.bytes + (size_t)(first - span.first) * queue->type->size,
                       (uint32_t)(span.end - first));
}

void tw_events_hash(const tw_event_queues *queues, tw_hasher *hasher) {
    for (uint32_t i = 0; i < queues->count; i++)
        if (!queues->items[i].type->is_cosmetic || hasher->scope == TW_HASH_ALL)
            hash_queue(&queues->items[i], hasher);
}
