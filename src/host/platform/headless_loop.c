// The loop of a run with no window. Its frames are evenly spaced on a simulated clock, so a run
// repeats exactly however fast the machine is.
#include "host/platform/loops.h"

#include "sim/time/clock.h"

tw_exit_status tw_headless_loop(const tw_app_calls *app) {
    if (!app->start(app->user, NULL))
        return app->finish(app->user);
    const tw_run_state *run = app->run;
    int64_t fps = run->fps ? run->fps : tw_game_time(run->game)->steps_per_second;
    for (int64_t frame = 0; !tw_run_is_over(run); frame++) {
        // Rounded up, so that a frame at the very end of a step runs that step.
        int64_t now_ns = frame / fps * TW_SECOND_NS + (frame % fps * TW_SECOND_NS + fps - 1) / fps;
        app->frame(app->user, now_ns);
    }
    return app->finish(app->user);
}
