// The loop of a run in a browser, which has the only real loop and calls these functions. Frames
// come while the canvas can be seen, and a timer steps a game that must keep time while they do
// not. It is all on one thread. See docs/time.md.
#include "host/platform/loops.h"

#include "host/platform/web/browser.h"
#include "sim/game/game.h"
#include "sim/save/saves.h"
#include "sim/time/clock.h"
#include <emscripten/emscripten.h>
#include <stdlib.h>

// A frame's timestamp jitters, and a cap at the display's own rate must skip none.
#define FRAME_SLACK_NS (2 * TW_MILLISECOND_NS)

static struct {
    tw_app_calls app;
    tw_presenter presenter;
    int64_t quiet_since_ns; ///< When the last frame ended.
    int64_t next_frame_ns;
    bool is_paused; ///< By a `tw_system_pause` of ours.
} loop;

static int64_t to_ns(double ms) {
    return (int64_t)(ms * (double)TW_MILLISECOND_NS);
}

static int64_t now_ns(void) {
    return to_ns(emscripten_get_now());
}

static bool keeps_time(void) {
    return tw_run_settings(loop.app.run).runs_while_hidden;
}

static _Noreturn void finish(void) {
    exit((int)loop.app.finish(loop.app.user));
}

/// Each call from the browser ends with this.
static void finish_or_go_on(void) {
    if (tw_run_is_over(loop.app.run))
        finish();
    if (!keeps_time())
        return;
    int64_t due_ns = tw_timer_due_ns(tw_game_clock(loop.app.run->game), loop.quiet_since_ns);
    int64_t wait_ns = due_ns - now_ns();
    wait_ns = wait_ns < 0 ? 0 : wait_ns < TW_TAKEOVER_NS ? wait_ns : TW_TAKEOVER_NS;
    tw_js_set_timer((int)(wait_ns / TW_MILLISECOND_NS) + 1);
}

/// Returns how many it ran.
static int run_timer_steps(int64_t until_ns) {
    int count = tw_timer_tick(tw_game_clock(loop.app.run->game), loop.quiet_since_ns, until_ns);
    if (count > 0) {
        loop.presenter.poll_pads(loop.presenter.user);
        loop.app.step(loop.app.user, count);
    }
    return count;
}

/// A timer that the browser has held back runs all that it owes, unless the steps cannot keep up.
static void catch_up(int64_t until_ns) {
    int64_t deadline_ns = now_ns() + TW_TAKEOVER_NS;
    while (keeps_time() && !tw_run_is_over(loop.app.run) && now_ns() < deadline_ns &&
           run_timer_steps(until_ns) > 0) {
    }
}

/// A frame comes at each refresh of the display, so a cap passes over some.
static bool take_turn(int frame_cap, int64_t frame_ns) {
    int64_t period_ns = frame_cap ? TW_SECOND_NS / frame_cap : 0;
    if (frame_cap && frame_ns + FRAME_SLACK_NS < loop.next_frame_ns)
        return false;
    bool is_on_grid = frame_cap && frame_ns - loop.next_frame_ns < period_ns;
    loop.next_frame_ns = (is_on_grid ? loop.next_frame_ns : frame_ns) + period_ns;
    return true;
}

static void run_frame(int64_t frame_ns) {
    tw_run_state *run = loop.app.run;
    loop.presenter.post_events(loop.presenter.user);
    catch_up(frame_ns);
    if (tw_run_is_over(run))
        return;
    loop.app.frame(loop.app.user, frame_ns);
    tw_failure failure;
    if (!tw_run_is_over(run) &&
        loop.presenter.present(loop.presenter.user, &failure) == TW_PRESENT_FAILED)
        tw_run_fail(run, TW_EXIT_BAD_INPUT, "%s", failure.text);
    loop.quiet_since_ns = now_ns();
}

void tw_web_frame(double now_ms) {
    tw_settings settings = tw_run_settings(loop.app.run);
    if (loop.presenter.pump(loop.presenter.user, &settings).is_visible &&
        take_turn(settings.frame_cap, to_ns(now_ms)))
        run_frame(to_ns(now_ms));
    finish_or_go_on();
}

void tw_web_tick(void) {
    catch_up(now_ns());
    finish_or_go_on();
}

void tw_web_set_hidden(bool is_hidden) {
    tw_run_state *run = loop.app.run;
    if (run->is_driven)
        return;
    bool pauses = is_hidden && !keeps_time() && run->steps > 0;
    if (pauses != loop.is_paused)
        tw_game_post_message(run->game, TW(tw_system_pause, pauses));
    // No frame will come to tell the game, and the tab may be dropped with no further word.
    if (pauses && !loop.is_paused)
        loop.app.step(loop.app.user, 1);
    loop.is_paused = pauses;
    if (is_hidden)
        tw_saves_suspend(run->game);
    finish_or_go_on();
}

void tw_web_stop(void) {
    loop.app.run->is_stopped = true;
    finish();
}

void tw_web_give_up_context(void) {
    tw_run_fail(loop.app.run, TW_EXIT_BAD_INPUT,
                "the browser has taken the game's graphics away, and has not given them back. "
                "Load the page again, or restart the browser.");
    finish();
}

void tw_browser_loop_begin(const tw_app_calls *app) {
    loop.app = *app;
    if (!app->start(app->user, &loop.presenter))
        finish();
    loop.quiet_since_ns = now_ns();
    tw_js_begin_loop(tw_game_description(app->run->game)->title);
    finish_or_go_on();
}
