// What a game tells `tickwork diverge` about a run, through the flag `--trace WHAT:FILE`:
//
//     types    a line for each type, field and enum value
//     hashes   eight bytes for the start and for each step, little-endian
//     N        for each stage of the Nth step: an empty path, its name, and then the state's
//              listing as in compare.h. The start is step 0, and has one stage.
//
// If FILE.types exists it holds another build's types, and only what both have is looked at.
// Cosmetic state never is.
#pragma once

#include "play/replay/output.h"
#include <tickwork/game.h>

typedef struct tw_trace tw_trace;

typedef struct tw_trace_request {
    enum {
        TW_TRACE_TYPES,
        TW_TRACE_HASHES,
        TW_TRACE_STAGES
    } subject;
    uint64_t step;    ///< Whose stages are wanted.
    const char *path; ///< The end of the flag's value.
} tw_trace_request;

bool tw_trace_parse(const char *spec, tw_trace_request *request, tw_failure *failure);

/// Takes over `output`. `other_types` is what FILE.types holds, or empty.
tw_trace *tw_trace_start(const tw_trace_request *request, tw_output output,
                         const tw_buffer *other_types);

/// NULL is ignored.
void tw_trace_destroy(tw_trace *trace);

/// Call it at the start and after each step. False once it has seen all that it needs.
bool tw_trace_step(tw_trace *trace, tw_game *game);

/// False if the file could not be written.
bool tw_trace_end(tw_trace *trace, tw_game *game, tw_failure *failure);
