// The inspector's log and profiler: what it notes while a game runs, for its panels to show.
#pragma once

#include "base/memory.h"
#include <tickwork/game.h>

enum {
    TW_KEPT_LOG_LINES = 200,
    TW_KEPT_FRAMES = 240,
};

typedef struct tw_log_line {
    tw_log_level level;
    uint64_t step;
    char text[320];
} tw_log_line;

typedef struct tw_frame_cost {
    float whole_ms, steps_ms, draw_ms;
} tw_frame_cost;

typedef struct tw_system_cost {
    char name[48];
    uint64_t recent_ns;
    float step_ms; ///< The mean over the steps between the last two tallies.
} tw_system_cost;

/// All zeros is empty. `lines` and `frames` are rings, indexed by their counts.
typedef struct tw_monitor {
    tw_log_desc game_log; ///< Where entries go next.
    tw_log_line lines[TW_KEPT_LOG_LINES];
    uint64_t line_count;

    tw_frame_cost frames[TW_KEPT_FRAMES];
    uint64_t frame_count;
    uint64_t step_began_ns, stage_began_ns, steps_ns, tallied_ns, frame_ended_ns;
    TW_ARRAY(tw_system_cost) systems; ///< The slowest first.
    int recent_steps;
} tw_monitor;

/// Makes `log` pass through the monitor on its way to where it went.
void tw_monitor_capture_log(tw_monitor *monitor, tw_log_desc *log);
void tw_monitor_add_line(tw_monitor *monitor, tw_log_level level, uint64_t step, const char *text);

/// Call these two around each live step.
void tw_monitor_begin_step(tw_monitor *monitor, tw_game *game, bool times_systems);
void tw_monitor_end_step(tw_monitor *monitor, tw_game *game);

void tw_monitor_end_frame(tw_monitor *monitor, uint64_t draw_ns);
void tw_monitor_free(tw_monitor *monitor);
