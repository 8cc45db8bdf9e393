// All that the app knows of the inspector and of hot reloading. It calls through tables that only
// `tw_enable_development` names, so a program that does not call that links neither.
#pragma once

#include "host/dev/hot_reload.h"
#include "host/platform/window.h"
#include <tickwork/record.h>

typedef struct tw_inspector tw_inspector;

/// What the app gives the inspector. What it points at must outlive the inspector.
typedef struct tw_inspected_run {
    tw_run_state *state; ///< Its game is made after the inspector.
    tw_recorder *recorder;
    uint64_t known_steps; ///< How many a replay has; 0 in any other run.
    /// Runs one live step, with the driver around it. False if the driver ended the run instead.
    bool (*step_once)(void *user);
    void *user;
} tw_inspected_run;

/// Whoever calls any of these must hold the game.
typedef struct tw_inspector_calls {
    /// Before the game is made. It routes `log`, which is the game's, through itself.
    tw_inspector *(*create)(const tw_inspected_run *run, tw_log_desc *log);
    /// Any thread. Runs the steps that are due, or none and returns false if it has paused the run.
    bool (*step)(tw_inspector *inspector, int count);
    /// Returns whether the game must not get the event.
    bool (*take_event)(tw_inspector *inspector, const tw_window_event *event);
    /// Prepares the window's picture, with the panels over the game if they are open.
    bool (*prepare)(tw_inspector *inspector, tw_window *window, float interpolation,
                    tw_failure *failure);
    /// Any thread. Brings the game back from the past, before the run's outputs are written.
    void (*end)(tw_inspector *inspector);
    /// Any thread. The game is gone, or was never made.
    void (*destroy)(tw_inspector *inspector);
} tw_inspector_calls;

/// See hot_reload.h.
typedef struct tw_hot_reload_calls {
    tw_hot_reload *(*create)(void);
    void (*poll)(tw_hot_reload *reload, tw_game *game);
    void (*destroy)(tw_hot_reload *reload);
} tw_hot_reload_calls;

/// Both are NULL unless this is a development build. They are set before any game runs.
extern const tw_inspector_calls *tw_linked_inspector;
extern const tw_hot_reload_calls *tw_linked_hot_reload;
