// Time as the engine itself sees it: a step's time, and the timer that steps a game while no frames
// come. That shares the frames' clock, so a hand-over has no time of its own to gain or lose.
#pragma once

#include <tickwork/time.h>

#define TW_MILLISECOND_NS INT64_C(1000000)
#define TW_SECOND_NS INT64_C(1000000000)

/// How long frames must be quiet before the timer takes over.
#define TW_TAKEOVER_NS (100 * TW_MILLISECOND_NS)

/// A timer that wakes late catches up by this much at most. A longer gap is a machine asleep.
#define TW_MAX_BACKLOG_NS (10 * TW_SECOND_NS)

/// When the timer next has work. `quiet_since_ns` is when the last frame's steps ended or, before
/// the first frame, when the game started.
int64_t tw_timer_due_ns(const tw_clock *clock, int64_t quiet_since_ns);

/// Returns how many steps the timer should run now: none before the takeover, and no more than a
/// frame may run. What is left over is due at once.
int tw_timer_tick(tw_clock *clock, int64_t quiet_since_ns, int64_t now_ns);

/// All the time that frames and the timer have dropped.
int64_t tw_clock_dropped_ns(const tw_clock *clock);

tw_step_time tw_step_time_at(int steps_per_second, uint64_t step, uint64_t scene_steps);

/// The time of the running scene of this thread's game, or NULL.
extern _Thread_local const tw_step_time *tw_thread_time;

/// The frame of this thread's game, or NULL.
extern _Thread_local const tw_frame_timing *tw_thread_frame_time;
