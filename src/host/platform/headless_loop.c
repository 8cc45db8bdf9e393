// The loop of a run with no window. Its frames are evenly spaced on a simulated clock, so a run
// repeats exactly however fast the machine is. Only in a match does that clock keep to the real
// one.
#include "host/platform/loops.h"

#include "sim/time/clock.h"
#include <SDL3/SDL_timer.h>

#define POLL_NS (2 * TW_MILLISECOND_NS)

/// Rounded up, so that a frame at the very end of a step runs that step.
static int64_t time_of_frame(int64_t frame, int64_t fps) {
    return frame / fps * TW_SECOND_NS + (frame % fps * TW_SECOND_NS + fps - 1) / fps;
}

/// Waits for a frame, with the network heard meanwhile. Returns the latest frame that is due.
static int64_t keep_real_time(const tw_app_calls *app, int64_t frame, int64_t fps,
                              int64_t start_ns) {
    int64_t left_ns;
    while ((left_ns = start_ns + time_of_frame(frame, fps) - (int64_t)SDL_GetTicksNS()) > 0 &&
           app->run->is_in_real_time && !tw_run_is_over(app->run)) {
        SDL_DelayNS((Uint64)SDL_min(left_ns, POLL_NS));
        app->step(app->user, 0);
    }
    return frame + (left_ns < 0 ? -left_ns / 1000 * fps / 1000000 : 0);
}

tw_exit_status tw_headless_loop(const tw_app_calls *app) {
    if (!app->start(app->user, NULL))
        return app->finish(app->user);
    const tw_run_state *run = app->run;
    int64_t fps = run->fps ? run->fps : tw_game_time(run->game)->steps_per_second;
    int64_t start_ns = 0; // When frame 0 would have been, in real time.
    bool was_real = false;
    for (int64_t frame = 0; !tw_run_is_over(run); frame++) {
        if (run->is_in_real_time && !was_real)
            start_ns = (int64_t)SDL_GetTicksNS() - time_of_frame(frame, fps);
        was_real = run->is_in_real_time;
        if (was_real)
            frame = keep_real_time(app, frame, fps, start_ns);
        app->frame(app->user, time_of_frame(frame, fps));
    }
    return app->finish(app->user);
}
