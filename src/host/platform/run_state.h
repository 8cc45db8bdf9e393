// What the app shares of a run with the layers beneath it: the game, how far it has got, and
// whether it is over. The loops, the window and the inspector read and change this, and no more.
//
// "With the game" means on the one thread that may use it just then; see loops.h. All of this is
// used only with the game.
#pragma once

#include "host/platform/input_filter.h"
#include <tickwork/app.h>

typedef struct tw_run_state {
    // From the command line.
    const char *program; ///< Its name, which starts each message.
    uint64_t step_limit; ///< `UINT64_MAX` for none.
    int fps;             ///< A frame cap, and a headless run's frame rate; 0 for none.
    bool runs_hidden;    ///< Whatever the game's own setting says.
    bool is_driven;      ///< A walk, a replay or random play gives the input, and no device does.

    tw_game *game;
    uint64_t steps;          ///< How many have run.
    int width_px, height_px; ///< Of the picture. A window keeps them at its own size.
    tw_input_filter filter;
    tw_exit_status status;
    tw_failure failure;   ///< Why `status` is not `TW_EXIT_OK`.
    bool is_in_real_time; ///< Even if it is headless, as it is in a match.
    bool is_stopped;      ///< From outside the game, as by closing its window.
} tw_run_state;

/// Whether it is stopped, the game has quit, a signal has asked it to, or its steps have all run.
bool tw_run_is_over(const tw_run_state *run);

/// The game's settings, as the flags override them.
tw_settings tw_run_settings(const tw_run_state *run);

/// Prints a line on stderr, after the program's name.
void tw_run_print(const tw_run_state *run, const char *format, ...) TW_PRINTF_(2, 3);

/// The same, and stops the run. The first status that is not `TW_EXIT_OK` is the one that is kept.
void tw_run_fail(tw_run_state *run, tw_exit_status status, const char *format, ...)
    TW_PRINTF_(3, 4);
