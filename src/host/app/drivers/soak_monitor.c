// Samples the heap and the game's state through a soak, prints both, and fails a game that has a
// fault or whose memory grows. A soak's replay is monitored too, and so fails as the soak did.
#include "host/app/drivers/drivers.h"
#include "host/os/this_process.h"
#include "play/replay/recorder.h"
#include "sim/game/game.h"
#include <inttypes.h>

enum {
    PERIODS = 24,
    KIB = 1024,
    /// Arrays grow to fit the busiest moment so far, and a longer run has a busier one.
    SLACK_BYTES = 128 * KIB,
    SLACK_PERCENT = 10,
    /// Until then, a game may still be loading assets for the first time.
    LEAST_JUDGED_SECONDS = 3600,
};

typedef struct time_in_state {
    const char *state;
    uint64_t steps;
} time_in_state;

struct tw_soak_monitor {
    tw_app *app;
    uint64_t steps, steps_per_second;
    size_t driver_bytes;
    int period;                ///< How many have ended.
    size_t peak_bytes;         ///< The most that was seen in this one.
    size_t half_peak_bytes[2]; ///< The same for each half of the run.
    TW_ARRAY(time_in_state) states;
};

void tw_soak_fail(tw_app *app, const char *cause) {
    tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED,
                "--soak failed with seed %" PRIu64 " after %" PRIu64 " steps: %s",
                app->run_desc.seed, app->run.steps, cause);
}

/// The input that is kept for a replay grows with any run, and is no leak.
static void measure(tw_soak_monitor *self) {
    size_t all = tw_heap_bytes_in_use(),
           kept = tw_recorder_size(self->app->recorder) + self->driver_bytes;
    if (all > kept && all - kept > self->peak_bytes)
        self->peak_bytes = all - kept;
}

/// The last one takes the steps that are left over.
static uint64_t end_of_period(const tw_soak_monitor *self) {
    uint64_t steps = self->steps, length = steps / PERIODS;
    return self->period == PERIODS - 1 ? steps
                                       : (length ? length : 1) * (uint64_t)(self->period + 1);
}

static void end_period(tw_soak_monitor *self) {
    uint64_t steps = self->app->run.steps, seconds = steps / self->steps_per_second;
    measure(self);
    if (self->peak_bytes > 0)
        printf("%3" PRIu64 ":%02d:%02d  step %-9" PRIu64 " %7zu KiB\n", seconds / 3600,
               (int)(seconds / 60 % 60), (int)(seconds % 60), steps, self->peak_bytes / KIB);
    (void)fflush(stdout);
    size_t *half = &self->half_peak_bytes[self->period++ >= PERIODS / 2];
    if (self->peak_bytes > *half)
        *half = self->peak_bytes;
    self->peak_bytes = 0;
}

static void judge_memory(const tw_soak_monitor *self) {
    size_t early = self->half_peak_bytes[0], late = self->half_peak_bytes[1];
    tw_failure peaks, growth;
    tw_fail(&peaks, "at most %zu KiB in the first half, and %zu KiB in the second", early / KIB,
            late / KIB);
    tw_fail(&growth, "memory grows: %s", peaks.text);
    if (early == 0)
        puts("Memory is not judged: this system does not tell how much is in use.");
    else if (self->app->run.steps / self->steps_per_second < LEAST_JUDGED_SECONDS)
        puts("Memory is not judged: that takes an hour of game time.");
    else if (late <= early + early / 100 * SLACK_PERCENT + SLACK_BYTES)
        printf("Memory is flat: %s.\n", peaks.text);
    else
        tw_soak_fail(self->app, growth.text);
}

static void note_state(tw_soak_monitor *self) {
    const char *state = tw_game_state(self->app->run.game);
    uint32_t i = 0;
    while (i < self->states.count && self->states.items[i].state != state)
        i++;
    if (i == self->states.count)
        *TW_PUSH(self->states) = (time_in_state){state, 0};
    self->states.items[i].steps++;
}

static void print_states(const tw_soak_monitor *self) {
    for (uint32_t i = 0; i < self->states.count && self->states.items[i].state; i++)
        printf("%s%s %.1f%%%s", i == 0 ? "Time in states: " : "", self->states.items[i].state,
               100 * (double)self->states.items[i].steps / (double)self->app->run.steps,
               i + 1 < self->states.count ? ", " : ".\n");
}

tw_soak_monitor *tw_soak_monitor_create(tw_app *app, uint64_t steps, size_t driver_bytes) {
    tw_soak_monitor *self = TW_NEW(tw_soak_monitor);
    *self = (tw_soak_monitor){.app = app, .steps = steps, .driver_bytes = driver_bytes};
    return self;
}

static void sample(tw_soak_monitor *self) {
    tw_app *app = self->app;
    note_state(self);
    if (app->run.steps % self->steps_per_second == 0) {
        // The list is thrown away, but making it runs the draw systems and fills their caches.
        if (app->options.is_headless)
            tw_game_draw(app->run.game, app->run.width_px, app->run.height_px, 1);
        measure(self);
    }
    if (self->steps > 0 && app->run.steps == end_of_period(self))
        end_period(self);
}

bool tw_soak_monitor_step(tw_soak_monitor *monitor) {
    tw_app *app = monitor->app;
    monitor->steps_per_second = (uint64_t)tw_game_description(app->run.game)->steps_per_second;
    if (app->run.steps > 0)
        sample(monitor);
    else if (app->options.is_headless)
        app->speaker = tw_linked_speaker->open(app->run.game, false);
    tw_failure cause;
    if (tw_check_for_faults(app->run.game, &app->errors, &cause))
        return true;
    tw_soak_fail(app, cause.text);
    return false;
}

void tw_soak_monitor_end(tw_soak_monitor *monitor) {
    print_states(monitor);
    if (monitor->app->run.status == TW_EXIT_OK && monitor->app->run.steps == monitor->steps &&
        monitor->steps > 0)
        judge_memory(monitor);
}

void tw_soak_monitor_close(tw_soak_monitor *monitor) {
    if (!monitor)
        return;
    tw_failure cause;
    if (monitor->app->run.status == TW_EXIT_OK &&
        !tw_check_clean_exit(&monitor->app->errors, &cause))
        tw_soak_fail(monitor->app, cause.text);
    tw_free(monitor->states.items);
    tw_free(monitor);
}
