// All that the app knows of online play. It calls through a table that only `tw_enable_online`
// names, so a game without `ONLINE` links none of it. online/ has the functions.
#pragma once

#include "base/buffer.h"
#include "host/app/options.h"
#include <tickwork/game.h>

typedef struct tw_app tw_app;
typedef struct tw_online tw_online;

/// Whoever calls one that takes a `tw_online` must hold the game.
typedef struct tw_online_calls {
    void (*add_flags)(tw_options *to, tw_flag_table *table);
    bool (*check_flags)(const tw_options *options, tw_failure *failure);

    /// All of a run with `--check-online`, which makes its own games from the app's host.
    void (*check)(tw_app *app);

    /// The game is made, and the window is open. Hosts or joins if the flags say so. Fills in
    /// `app->online`, even if it fails.
    bool (*start)(tw_app *app, tw_failure *failure);
    /// Runs the steps that are due, and returns true; or returns false if there is no match.
    bool (*step)(tw_online *online, int count);
    /// Prepares the window's picture, and returns true; or returns false if there is no match.
    bool (*prepare)(tw_online *online, bool *is_ready, tw_failure *failure);
    /// Adds the overlay to the prepared picture, with or without a match.
    bool (*prepare_overlay)(tw_online *online, int64_t now_ns, tw_failure *failure);
    /// The run is over: says goodbye, and leaves the game as its last confirmed step did.
    void (*end)(tw_online *online);
    /// If a match was played: sets the number of the last step, and appends more fields.
    void (*report)(const tw_online *online, uint64_t *steps, tw_buffer *fields);
    /// The game is gone.
    void (*destroy)(tw_online *online);
} tw_online_calls;

/// NULL unless the game is built with `ONLINE`. It is set before any game runs.
extern const tw_online_calls *tw_linked_online;
