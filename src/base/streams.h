// A game's named random streams. One that has never been drawn from is not part of the state, so
// it makes no difference whether it has been looked up.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include <tickwork/base.h>

typedef struct tw_named_stream {
    uint64_t name;
    bool is_cosmetic;
    tw_random random;
} tw_named_stream;

typedef struct tw_streams {
    uint64_t seed;
    TW_ARRAY(tw_named_stream *) all; ///< Sorted by name. Each stays where it was made.
} tw_streams;

/// It is made if there is none.
tw_named_stream *tw_streams_get(tw_streams *streams, uint64_t name, bool is_cosmetic);

/// Makes every stream as it would be at the start of a run with this seed.
void tw_streams_restart(tw_streams *streams, uint64_t seed);

bool tw_stream_is_used(const tw_streams *streams, const tw_named_stream *stream);

void tw_streams_save(const tw_streams *streams, tw_buffer *buffer);
void tw_streams_load(tw_streams *streams, tw_reader *reader);
void tw_streams_free(tw_streams *streams);
