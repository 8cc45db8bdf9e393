#include "host/app/drivers/soak_monitor.h"

#include "host/app/app.h"
#include "host/os/heap_use.h"
#include "play/inspect/faults.h"
#include "play/replay/recorder.h"
#include "sim/game/internal.h"
#include <inttypes.h>

enum {
    PERIODS = 24,
    KIB = 1024,
    /// Arrays grow to fit the busiest moment so far, and a longer run has a busier one.
    SLACK_BYTES = 128 * KIB,
    SLACK_PERCENT = 10,
    /// Until then, a game is still coming upon its assets.
    LEAST_JUDGED_SECONDS = 3600,
};

typedef struct stay {
    const char *state;
    uint64_t steps;
} stay;

struct tw_soak_watch {
    tw_runner *runner;
    tw_error_watch errors;
    uint64_t steps, steps_per_second;
    size_t driver_bytes;
    int period;                 ///< How many have ended.
    size_t peak_bytes[PERIODS]; ///< The most that was seen in each.
    TW_ARRAY(stay) stays;
};

static void fail(const tw_soak_watch *self, const char *cause, const char *detail) {
    tw_failure failure;
    tw_fail(&failure, "--soak failed with seed %" PRIu64 " after %" PRIu64 " steps: %s%s%s",
            self->runner->run.seed, self->runner->steps, cause, detail[0] ? ": " : "", detail);
    tw_runner_fail(self->runner, TW_EXIT_CHECK_FAILED, &failure);
}

// ---- Memory ------------------------------------------------------------------------------------

/// The input that is kept for a replay grows with any run, and is no leak.
static void measure(tw_soak_watch *self) {
    size_t all = tw_heap_bytes_in_use(),
           kept = tw_recorder_size(self->runner->recorder) + self->driver_bytes;
    if (all > kept && all - kept > self->peak_bytes[self->period])
        self->peak_bytes[self->period] = all - kept;
}

/// The last one takes the steps that are left over.
static uint64_t end_of_period(const tw_soak_watch *self) {
    uint64_t steps = self->steps, length = steps / PERIODS;
    return self->period == PERIODS - 1 ? steps
                                       : (length ? length : 1) * (uint64_t)(self->period + 1);
}

static void end_period(tw_soak_watch *self) {
    uint64_t steps = self->runner->steps, seconds = steps / self->steps_per_second;
    measure(self);
    if (self->peak_bytes[self->period] > 0)
        printf("%3" PRIu64 ":%02d:%02d  step %-9" PRIu64 " %7zu KiB\n", seconds / 3600,
               (int)(seconds / 60 % 60), (int)(seconds % 60), steps,
               self->peak_bytes[self->period] / KIB);
    (void)fflush(stdout);
    self->period++;
}

static size_t peak_of_half(const tw_soak_watch *self, int first) {
    size_t peak = 0;
    for (int i = first; i < first + PERIODS / 2; i++)
        peak = self->peak_bytes[i] > peak ? self->peak_bytes[i] : peak;
    return peak;
}

static void judge_memory(const tw_soak_watch *self) {
    size_t early = peak_of_half(self, 0), late = peak_of_half(self, PERIODS / 2);
    tw_failure peaks;
    tw_fail(&peaks, "at most %zu KiB in the first half, and %zu KiB in the second", early / KIB,
            late / KIB);
    if (early == 0)
        puts("Memory is not judged: this system does not tell how much is in use.");
    else if (self->runner->steps / self->steps_per_second < LEAST_JUDGED_SECONDS)
        puts("Memory is not judged: that takes an hour of game time.");
    else if (late <= early + early / 100 * SLACK_PERCENT + SLACK_BYTES)
        printf("Memory is flat: %s.\n", peaks.text);
    else
        fail(self, "memory grows", peaks.text);
}

// ---- States ------------------------------------------------------------------------------------

static void note_state(tw_soak_watch *self) {
    const char *state = tw_game_state(self->runner->game);
    uint32_t i = 0;
    while (i < self->stays.count && self->stays.items[i].state != state)
        i++;
    if (i == self->stays.count)
        *TW_PUSH(self->stays) = (stay){state, 0};
    self->stays.items[i].steps++;
}

static void print_states(const tw_soak_watch *self) {
    for (uint32_t i = 0; i < self->stays.count && self->stays.items[i].state; i++)
        printf("%s%s %.1f%%%s", i == 0 ? "Time in states: " : "", self->stays.items[i].state,
               100 * (double)self->stays.items[i].steps / (double)self->runner->steps,
               i + 1 < self->stays.count ? ", " : ".\n");
}

// ---- The run -----------------------------------------------------------------------------------

tw_soak_watch *tw_soak_watch_create(tw_runner *runner, uint64_t steps, size_t driver_bytes) {
    tw_soak_watch *self = TW_NEW(tw_soak_watch);
    *self = (tw_soak_watch){.runner = runner, .steps = steps, .driver_bytes = driver_bytes};
    return self;
}

static void begin(tw_soak_watch *self) {
    tw_runner *runner = self->runner;
    self->steps_per_second = (uint64_t)runner->game->desc.steps_per_second;
    tw_watch_errors(runner->game, &self->errors);
    if (runner->options.is_headless)
        runner->speaker = tw_speaker_open(runner->game, false);
}

static void look_at_step(tw_soak_watch *self) {
    tw_runner *runner = self->runner;
    note_state(self);
    if (runner->steps % self->steps_per_second == 0) {
        // The list is thrown away, but making it runs the draw systems and fills their caches.
        if (runner->options.is_headless)
            tw_game_draw(runner->game, runner->width_px, runner->height_px, 1);
        measure(self);
    }
    if (runner->steps == end_of_period(self))
        end_period(self);
}

bool tw_soak_watch_step(tw_soak_watch *watch) {
    tw_game *game = watch->runner->game;
    if (watch->runner->steps == 0)
        begin(watch);
    else
        look_at_step(watch);
    tw_failure cause;
    if (tw_check_for_faults(game, &watch->errors, &cause))
        return true;
    fail(watch, cause.text, "");
    return false;
}

void tw_soak_watch_end(tw_soak_watch *watch) {
    print_states(watch);
    if (watch->runner->status == TW_EXIT_OK && watch->runner->steps == watch->steps &&
        watch->steps > 0)
        judge_memory(watch);
}

void tw_soak_watch_close(tw_soak_watch *watch) {
    if (!watch)
        return;
    tw_failure cause;
    if (watch->runner->status == TW_EXIT_OK && !tw_check_clean_exit(&watch->errors, &cause))
        fail(watch, cause.text, "");
    tw_free(watch->stays.items);
    tw_free(watch);
}
