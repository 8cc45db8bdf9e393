// The loop of a run in a window. The main thread runs and presents frames. A present can block for
// as long as the window is hidden, so the main thread lets go of the game around it, and a timer
// thread steps a game that must keep time meanwhile. See docs/time.md.
#include "host/platform/loops.h"

#include "host/os/crash_handler.h"
#include "host/os/this_process.h"
#include "sim/game/game.h"
#include "sim/time/clock.h"
#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>
#include <assert.h>

// The main thread never sleeps for as long as the timer waits before it takes over, so a longer
// silence means it is blocked.
#define MAX_SLEEP_NS (TW_TAKEOVER_NS / 2)

// A frame that is only slow must not cut a jump short, so held input outlasts the takeover.
#define RELEASE_NS (400 * TW_MILLISECOND_NS)

// How long a run that is over waits for the main thread, before it ends without it.
#define GRACE_NS (500 * TW_MILLISECOND_NS)

enum {
    // Steps run on the timer thread too, and macOS would give it only 512 KB.
    TIMER_STACK_BYTES = 8 << 20,
    UNKNOWN_REFRESH_RATE = 120,
};

/// What only the main thread uses.
typedef struct pacing {
    int64_t next_frame_ns;
    int64_t retry_delay_ns; ///< Above zero while the window gives no texture.
    bool has_frame;         ///< One that is prepared, and not yet shown.
    tw_visibility window;
    bool has_failed; ///< To present, for the reason in `failure`.
    tw_failure failure;
} pacing;

typedef struct loop {
    const tw_app_calls *app;
    tw_presenter presenter;
    pacing pace;
    SDL_Mutex *mutex; ///< Whoever locks it holds the game, and all that follows.
    SDL_Condition *has_ended_signal;
    tw_run_state *run;
    tw_throttling throttling;
    int64_t quiet_since_ns; ///< When the last frame let go of the game.
    int64_t main_seen_ns;   ///< When the main thread last did, frame or no frame.
    bool is_input_released;
    bool has_ended;
} loop;

static int64_t now_ns(void) {
    return (int64_t)SDL_GetTicksNS();
}

static void run_timer_steps(loop *self) {
    tw_clock *clock = tw_game_clock(self->run->game);
    self->app->step(self->app->user, tw_timer_tick(clock, self->quiet_since_ns, now_ns()));
}

// ---- The timer thread --------------------------------------------------------------------------

/// Returns how long the timer may sleep.
static int64_t keep_time(loop *self) {
    bool is_wanted = tw_run_settings(self->run).runs_while_hidden;
    tw_throttling_hold_off(&self->throttling, is_wanted);
    if (!is_wanted)
        return TW_TAKEOVER_NS;
    // The main thread reads the devices, unless it is blocked.
    int64_t blocked_ns = now_ns() - self->main_seen_ns;
    if (blocked_ns >= RELEASE_NS && !self->is_input_released) {
        self->presenter.release_input(self->presenter.user);
        self->is_input_released = true;
    }
    if (blocked_ns >= TW_TAKEOVER_NS)
        self->presenter.poll_pads(self->presenter.user);
    run_timer_steps(self);
    return tw_timer_due_ns(tw_game_clock(self->run->game), self->quiet_since_ns) - now_ns();
}

/// Sleeps for a millisecond at least, without the game, so that slow steps do not shut frames out.
static void sleep_timer(loop *self, int64_t length_ns) {
    int64_t length_ms = (length_ns + TW_MILLISECOND_NS - 1) / TW_MILLISECOND_NS;
    length_ms = SDL_clamp(length_ms, 1, TW_TAKEOVER_NS / TW_MILLISECOND_NS);
    SDL_WaitConditionTimeout(self->has_ended_signal, self->mutex, (Sint32)length_ms);
}

static int SDLCALL run_timer(void *user) {
    loop *self = user;
    tw_crash_handler_add_thread();
    SDL_LockMutex(self->mutex);
    while (!self->has_ended && !tw_run_is_over(self->run))
        sleep_timer(self, keep_time(self));

    int64_t deadline_ns = now_ns() + GRACE_NS;
    while (!self->has_ended && now_ns() < deadline_ns)
        sleep_timer(self, deadline_ns - now_ns());
    if (!self->has_ended)
        self->app->abandon(self->app->user);
    SDL_UnlockMutex(self->mutex);
    return 0;
}

static SDL_Thread *start_timer(loop *self) {
    SDL_PropertiesID thread = SDL_CreateProperties();
    // ISO C has no cast from a function to `void *`.
    union {
        SDL_ThreadFunction function;
        void *pointer;
    } entry = {.function = run_timer};
    SDL_SetPointerProperty(thread, SDL_PROP_THREAD_CREATE_ENTRY_FUNCTION_POINTER, entry.pointer);
    SDL_SetPointerProperty(thread, SDL_PROP_THREAD_CREATE_USERDATA_POINTER, self);
    SDL_SetStringProperty(thread, SDL_PROP_THREAD_CREATE_NAME_STRING, "tickwork timer");
    SDL_SetNumberProperty(thread, SDL_PROP_THREAD_CREATE_STACKSIZE_NUMBER, TIMER_STACK_BYTES);
    SDL_Thread *timer = SDL_CreateThreadWithProperties(thread);
    SDL_DestroyProperties(thread);
    return timer;
}

// ---- The main thread ---------------------------------------------------------------------------

static void schedule_next_frame(pacing *pace, const tw_settings *settings, int64_t started_ns) {
    int cap = settings->frame_cap;
    // Some displays do not make a present wait. Where one does, twice its rate never binds.
    if (cap == 0 && !settings->no_vsync)
        cap = 2 * (pace->window.refresh_rate ? pace->window.refresh_rate : UNKNOWN_REFRESH_RATE);
    int64_t period_ns = cap ? TW_SECOND_NS / cap : 0;
    // Keeping to a grid makes up for sleeps that overrun, but a long stall earns no burst.
    bool is_on_grid = started_ns - pace->next_frame_ns < period_ns;
    pace->next_frame_ns = (is_on_grid ? pace->next_frame_ns : started_ns) + period_ns;
}

static void run_frame(loop *self, pacing *pace) {
    assert(!pace->has_frame);
    // After a stall both threads wake at once, and it must not matter which gets the game.
    if (tw_run_settings(self->run).runs_while_hidden)
        run_timer_steps(self);
    if (tw_run_is_over(self->run))
        return;
    int64_t started_ns = now_ns();
    self->app->frame(self->app->user, started_ns);
    pace->has_frame = true;
    tw_settings settings = tw_run_settings(self->run);
    schedule_next_frame(pace, &settings, started_ns);
    self->quiet_since_ns = now_ns();
}

/// A window that gives no texture is as good as hidden, so the frame is offered until it is taken
/// and no new one begins. The first retries are quick, as a resize also skips a frame.
static void offer_frame(const tw_presenter *presenter, pacing *pace) {
    tw_presented result = presenter->present(presenter->user, &pace->failure);
    pace->has_frame = result == TW_PRESENT_SKIPPED;
    int64_t delay_ns = SDL_clamp(2 * pace->retry_delay_ns, TW_MILLISECOND_NS, MAX_SLEEP_NS);
    pace->retry_delay_ns = pace->has_frame ? delay_ns : 0;
    pace->has_failed = result == TW_PRESENT_FAILED;
}

/// All that may block. The caller has let go of the game.
static void wait_on_window(const tw_presenter *presenter, pacing *pace,
                           const tw_settings *settings) {
    if (pace->window.is_visible && pace->has_frame)
        offer_frame(presenter, pace);
    if (pace->has_failed)
        return;
    int64_t sleep_ns = !pace->window.is_visible ? MAX_SLEEP_NS
                       : pace->has_frame        ? pace->retry_delay_ns
                                                : pace->next_frame_ns - now_ns();
    if (sleep_ns > 0)
        SDL_DelayNS((Uint64)SDL_min(sleep_ns, MAX_SLEEP_NS));
    pace->window = presenter->pump(presenter->user, settings);
}

/// What the main thread does when it has the game again.
static void take_turn(loop *self) {
    pacing *pace = &self->pace;
    if (pace->has_failed)
        tw_run_fail(self->run, TW_EXIT_BAD_INPUT, "%s", pace->failure.text);
    pace->has_failed = false;
    self->presenter.post_events(self->presenter.user);
    self->is_input_released = false;
    if (pace->window.is_visible && !pace->has_frame && now_ns() >= pace->next_frame_ns)
        run_frame(self, pace);
    self->main_seen_ns = now_ns();
}

/// Runs inside `pump`, so that a game goes on while its window is dragged.
static void take_modal_turn(void *user) {
    loop *self = user;
    // The caller holds a lock of SDL's, for which the timer thread may be waiting with the game.
    if (!SDL_TryLockMutex(self->mutex))
        return;
    if (!tw_run_is_over(self->run))
        take_turn(self);
    SDL_UnlockMutex(self->mutex);
    if (self->pace.has_frame)
        offer_frame(&self->presenter, &self->pace);
}

static void run_frames(loop *self) {
    self->pace = (pacing){.window.is_visible = true};
    self->main_seen_ns = now_ns();
    if (self->presenter.set_modal_turn)
        self->presenter.set_modal_turn(self->presenter.user,
                                       (tw_modal_turn){take_modal_turn, self});
    while (!tw_run_is_over(self->run)) {
        tw_settings settings = tw_run_settings(self->run);
        SDL_UnlockMutex(self->mutex);
        wait_on_window(&self->presenter, &self->pace, &settings);
        SDL_LockMutex(self->mutex);
        take_turn(self);
    }
}

tw_exit_status tw_desktop_loop(const tw_app_calls *app) {
    loop self = {.app = app, .run = app->run};
    if (!app->start(app->user, &self.presenter))
        return app->finish(app->user);
    self.quiet_since_ns = now_ns();
    self.mutex = SDL_CreateMutex();
    self.has_ended_signal = SDL_CreateCondition();
    SDL_LockMutex(self.mutex);
    SDL_Thread *timer = self.mutex && self.has_ended_signal ? start_timer(&self) : NULL;
    if (!timer)
        tw_run_fail(self.run, TW_EXIT_BAD_INPUT, "cannot start the timer thread: %s",
                    SDL_GetError());

    run_frames(&self);

    self.has_ended = true;
    SDL_SignalCondition(self.has_ended_signal);
    SDL_UnlockMutex(self.mutex);
    SDL_WaitThread(timer, NULL);
    tw_throttling_hold_off(&self.throttling, false);
    SDL_DestroyCondition(self.has_ended_signal);
    SDL_DestroyMutex(self.mutex);
    return app->finish(app->user);
}
