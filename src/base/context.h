// What this thread's game is doing, with its log, names, random streams and scratch memory. A
// module above keeps a `tw_thread_` pointer to its own part of that game, and sim/game/current.h
// sets them all together. This is what lets `tw_time()` or `tw_pressed()` work with nothing passed
// down.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/names.h"
#include <tickwork/base.h>

typedef enum tw_activity {
    TW_IN_HOST = 1, ///< Between steps: a frame hook, or the engine's own housekeeping.
    TW_IN_STEP = 2, ///< Also a scene's enter and exit hooks.
    TW_IN_DRAW = 4,
    TW_IN_ANY = 7,
} tw_activity;

typedef struct tw_context {
    tw_activity activity;
    const char *system;    ///< The name of the running system or hook, or NULL.
    bool is_rerun;         ///< This step has run before, so its log and its requests are dropped.
    bool is_predicted;     ///< It is a rerun whose requests are kept, to be heard and not served.
    bool is_in_view;       ///< A view is declaring its widgets.
    uint32_t reader_group; ///< Systems of one name read events independently in each group.
    float interpolation;   ///< Of the picture being drawn, from 0 to 1; otherwise 1.
    uint64_t step;         ///< For the log.
    /// While drawing: as `interpolation`, but that is 1 in a world whose time stands still. This is
    /// for what moves on in every step, as transforms' history and the interface do.
    float step_interpolation;

    /// How many of the game's callbacks are running inside one another. Whoever calls one that may
    /// cause more checks this against a limit, and raises it for the call.
    int hook_depth;
    const char *last_cache; ///< The `tw_cache` used last, or NULL, for the sync test to blame.

    tw_log_desc log;
    tw_map logged_once;
    int error_count;
    tw_names names;
    tw_arena scratch;
    tw_arena markup;   ///< As `scratch`, for what `tw_markup` makes and nothing else.
    tw_arena decoding; ///< For what one message needs only while it is decoded.
    struct tw_streams *streams;
} tw_context;

/// This thread's context, or NULL.
tw_context *tw_context_current(void);

/// Makes `context`, which may be NULL, this thread's, and returns the one to put back afterwards.
tw_context *tw_context_swap(tw_context *context);

/// This thread's context, if it is in one of the `allowed` activities. Otherwise logs once that
/// `function` cannot be called from here, and returns NULL.
tw_context *tw_context_for(const char *function, unsigned allowed);

/// The id of `name`, or 0 if it is NULL or empty. `context`, unless NULL, keeps the name for its
/// messages and saved games.
uint64_t tw_keep_name(tw_context *context, const char *name);

/// Frees what the context itself holds.
void tw_context_free(tw_context *context);

/// Reports a programmer's mistake: an error, logged once.
#define tw_mistake(category, ...) tw_log_once(TW_LOG_ERROR, category, __VA_ARGS__)

/// `tw_format`, for functions that take a format of their own.
const char *tw_format_list(const char *format, va_list arguments) TW_PRINTF_(1, 0);
