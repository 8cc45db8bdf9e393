// Named random streams: each is seeded from the run's seed and its name, so drawing from one never
// disturbs another.
#include "base/streams.h"

#include "base/context.h"

static tw_random start_of(const tw_streams *streams, const tw_named_stream *stream) {
    return tw_random_make(tw_random_make(streams->seed).state ^
                          (stream->name + stream->is_cosmetic));
}

tw_named_stream *tw_streams_get(tw_streams *streams, uint64_t name, bool is_cosmetic) {
    uint32_t at = 0;
    for (uint32_t end = streams->all.count; at < end;) {
        uint32_t middle = at + (end - at) / 2;
        tw_named_stream *stream = streams->all.items[middle];
        if (stream->name == name && stream->is_cosmetic == is_cosmetic)
            return stream;
        if (stream->name > name || (stream->name == name && stream->is_cosmetic))
            end = middle;
        else
            at = middle + 1;
    }
    tw_named_stream *stream = TW_NEW(tw_named_stream);
    stream->name = name;
    stream->is_cosmetic = is_cosmetic;
    stream->random = start_of(streams, stream);
    *TW_INSERT(streams->all, at) = stream;
    return stream;
}

static tw_random *stream_for(const char *function, const char *name, bool is_cosmetic) {
    static _Thread_local tw_random stand_in;
    tw_context *context = tw_context_for(function, TW_IN_STEP);
    if (!context)
        return &stand_in;
    uint64_t id = tw_names_add(&context->names, name ? name : "");
    return &tw_streams_get(context->streams, id, is_cosmetic)->random;
}

tw_random *tw_stream(const char *name) {
    return stream_for(__func__, name, false);
}

tw_random *tw_cosmetic_stream(const char *name) {
    return stream_for(__func__, name, true);
}

bool tw_stream_is_used(const tw_streams *streams, const tw_named_stream *stream) {
    return stream->random.state != start_of(streams, stream).state;
}

void tw_streams_save(const tw_streams *streams, tw_buffer *buffer) {
    TW_SAVE(buffer, streams->seed);
    TW_SAVE(buffer, streams->all.count);
    for (uint32_t i = 0; i < streams->all.count; i++)
        TW_SAVE(buffer, *streams->all.items[i]);
}

void tw_streams_restart(tw_streams *streams, uint64_t seed) {
    streams->seed = seed;
    for (uint32_t i = 0; i < streams->all.count; i++)
        streams->all.items[i]->random = start_of(streams, streams->all.items[i]);
}

void tw_streams_load(tw_streams *streams, tw_reader *reader) {
    TW_LOAD(reader, streams->seed);
    tw_streams_restart(streams, streams->seed);

    uint32_t count;
    TW_LOAD(reader, count);
    while (count--) {
        tw_named_stream saved;
        TW_LOAD(reader, saved);
        *tw_streams_get(streams, saved.name, saved.is_cosmetic) = saved;
    }
}

void tw_streams_free(tw_streams *streams) {
    for (uint32_t i = 0; i < streams->all.count; i++)
        tw_free(streams->all.items[i]);
    tw_free(streams->all.items);
}
