// Game time, which follows from step counts alone, and the calls by which a game reads it.
#include "base/context.h"
#include "sim/time/clock.h"
#include <limits.h>

_Thread_local const tw_step_time *tw_thread_time;
_Thread_local const tw_frame_timing *tw_thread_frame_time;

tw_step_time tw_step_time_at(int steps_per_second, uint64_t step, uint64_t scene_steps) {
    return (tw_step_time){
        .step = step,
        .scene_steps = scene_steps,
        .time = (double)step / steps_per_second,
        .scene_time = (double)scene_steps / steps_per_second,
        .delta = 1.0f / (float)steps_per_second,
        .steps_per_second = steps_per_second,
    };
}

const tw_step_time *tw_time(void) {
    static const tw_step_time no_game = {.delta = 1.0f / 60, .steps_per_second = 60};
    return tw_thread_time ? tw_thread_time : &no_game;
}

const tw_frame_timing *tw_frame_time(void) {
    static const tw_frame_timing no_frame = {.interpolation = 1};
    if (!tw_context_current())
        return &no_frame;
    const tw_context *context = tw_context_for("tw_frame_time", TW_IN_HOST | TW_IN_DRAW);
    return context && tw_thread_frame_time ? tw_thread_frame_time : &no_frame;
}

int tw_steps(double seconds) {
    if (!(seconds > 0))
        return 0;
    double steps = seconds * tw_time()->steps_per_second + 0.5;
    if (steps >= INT_MAX)
        return INT_MAX;
    return steps < 1 ? 1 : (int)steps;
}

bool tw_every(double seconds) {
    uint64_t period = (uint64_t)tw_steps(seconds);
    uint64_t age = tw_time()->scene_steps;
    return period > 0 && age > 0 && age % period == 0 && !tw_time()->is_scene_still;
}

float tw_cycle(double period) {
    uint64_t period_steps = (uint64_t)tw_steps(period);
    uint64_t age = tw_time()->scene_steps;
    if (period_steps == 0 || age == 0)
        return 0;
    const tw_context *context = tw_context_current();
    double between = context->activity == TW_IN_DRAW ? (double)context->interpolation : 1;
    // The remainder is taken first, so that the float never sees how old the scene is.
    float phase = (float)(((double)((age - 1) % period_steps) + between) / (double)period_steps);
    return phase < 1 ? phase : 0;
}
