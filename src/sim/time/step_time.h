// Game time as a function of step counts.
#pragma once

#include <tickwork/time.h>

tw_step_time tw_step_time_at(int steps_per_second, uint64_t step, uint64_t scene_steps);

/// The time of the running scene of this thread's game, or NULL.
extern _Thread_local const tw_step_time *tw_thread_time;

/// The frame of this thread's game, or NULL.
extern _Thread_local const tw_frame_timing *tw_thread_frame_time;
