// All that a run knows of the inspector. It goes through pointers, so that only a program that
// calls `tw_enable_development` links any of it.
#pragma once

#include "host/app/drivers/driver.h"
#include "host/app/options.h"
#include <tickwork/gpu.h>

struct SDL_Window;
union SDL_Event;
struct tw_window_map;

/// Whoever calls any of these must hold the game.
typedef struct tw_inspector tw_inspector;
struct tw_inspector {
    /// Any thread. Runs the steps that are due, or none and returns false if it has paused the run.
    bool (*step)(tw_inspector *inspector, int count);
    /// Any thread. Brings the game back from the past, before the run's outputs are written.
    void (*end)(tw_inspector *inspector);
    /// Any thread. The game is gone, or was never made.
    void (*destroy)(tw_inspector *inspector);

    /// Returns whether the game must not get the event.
    bool (*take_event)(tw_inspector *inspector, const union SDL_Event *event,
                       const struct tw_window_map *map);
    /// In place of `tw_renderer_prepare`.
    bool (*prepare)(tw_inspector *inspector, struct SDL_Window *window, tw_renderer *renderer,
                    float interpolation, tw_failure *failure);
};

/// Called before the game is made. It may put itself in the way of the game's `log`.
typedef tw_inspector *tw_inspector_maker(tw_runner *runner, tw_log_desc *log);

/// Before any game runs.
void tw_enable_inspector(tw_inspector_maker *maker);

/// NULL, unless this is a development build with a window.
tw_inspector *tw_inspector_create(tw_runner *runner, tw_log_desc *log);
