// The fixed time step: how many steps each frame runs, and how far between two steps its picture
// is. The timer that steps a hidden game counts on the same clock.
#include "sim/time/clock.h"

// Lag is kept in nanoseconds times the step rate, so 1/60 s needs no rounding.
#define STEP TW_SECOND_NS
#define MILLION INT64_C(1000000)

#define MAX_JITTER_NS (2 * TW_MILLISECOND_NS)

// Frames may be stamped with the time at which they will be shown, which leads the timer's clock.
#define MAX_LEAD_NS (250 * TW_MILLISECOND_NS)

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static bool is_within(int64_t value, int64_t limit) {
    return value >= -limit && value <= limit;
}

static double to_seconds(int64_t ns) {
    return (double)ns / (double)TW_SECOND_NS;
}

/// `value` must be above zero. So is the result.
static int64_t to_fixed(double value, double limit, int64_t one) {
    double rounded = (value < limit ? value : limit) * (double)one + 0.5;
    return larger((int64_t)rounded, 1);
}

/// `a - b`, held far enough from the ends of its range that sums with it cannot overflow.
static int64_t difference(int64_t a, int64_t b) {
    const uint64_t limit = INT64_MAX / 4;
    uint64_t size = a >= b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
    int64_t held = (int64_t)(size < limit ? size : limit);
    return a >= b ? held : -held;
}

tw_clock tw_clock_make(const tw_clock_desc *desc) {
    tw_clock clock = {
        .steps_per_second_ = 60, .max_frame_ns_ = TW_SECOND_NS / 4, .scale_millionths_ = MILLION};
    if (!desc)
        return clock;
    if (desc->steps_per_second > 0)
        clock.steps_per_second_ = smaller(desc->steps_per_second, TW_MAX_STEPS_PER_SECOND);
    if (desc->max_frame_time > 0)
        clock.max_frame_ns_ = to_fixed(desc->max_frame_time, TW_MAX_FRAME_SECONDS, TW_SECOND_NS);
    tw_clock_set_scale(&clock, desc->time_scale);
    return clock;
}

void tw_clock_set_scale(tw_clock *clock, double scale) {
    if (scale > 0)
        clock->scale_millionths_ = to_fixed(scale, TW_MAX_TIME_SCALE, MILLION);
}

// ---- Counting time -----------------------------------------------------------------------------

static void start_once(tw_clock *clock, int64_t now_ns) {
    if (!clock->has_started_)
        clock->counted_until_ns_ = now_ns;
    clock->has_started_ = true;
}

static int64_t take_elapsed_ns(tw_clock *clock, int64_t now_ns) {
    int64_t elapsed_ns = difference(now_ns, clock->counted_until_ns_);
    // A short way back is time that has been counted already. A long way back is a clock that was
    // set, and waiting for it to return would freeze the game.
    if (elapsed_ns >= 0 || elapsed_ns < -MAX_LEAD_NS)
        clock->counted_until_ns_ = now_ns;
    return larger(elapsed_ns, 0);
}

/// Returns the part of `elapsed_ns` that counts.
static int64_t drop_beyond(tw_clock *clock, int64_t elapsed_ns, int64_t limit_ns) {
    int64_t counted_ns = smaller(elapsed_ns, limit_ns);
    clock->dropped_ns_ = smaller(clock->dropped_ns_ + (elapsed_ns - counted_ns), INT64_MAX / 2);
    return counted_ns;
}

/// Returns the lag that it added.
static int64_t add_lag(tw_clock *clock, int64_t counted_ns) {
    // The product of all three factors can pass 2^63, so the millions are scaled apart.
    int64_t unscaled = counted_ns * clock->steps_per_second_;
    int64_t low = unscaled % MILLION * clock->scale_millionths_ + clock->scale_remainder_;
    int64_t added = unscaled / MILLION * clock->scale_millionths_ + low / MILLION;
    clock->scale_remainder_ = low % MILLION;
    clock->lag_ += added;
    return added;
}

static int take_steps(tw_clock *clock, int64_t steps) {
    clock->lag_ -= steps * STEP;
    return (int)steps;
}

static int64_t whole_steps(int64_t lag) {
    return larger(lag, 0) / STEP;
}

// ---- Frames ------------------------------------------------------------------------------------

static int64_t lag_of(const tw_clock *clock, int64_t ns) {
    return ns * clock->steps_per_second_ / 1000 * clock->scale_millionths_ / 1000;
}

/// How much lag may be put down to jitter.
static int64_t slack_of(const tw_clock *clock) {
    return smaller(lag_of(clock, MAX_JITTER_NS), STEP / 4);
}

/// Where frames keep pace with steps and the lag sits at a step's edge, jitter would run 0 steps
/// and then 2. So a frame about n steps long runs n, even if that leaves the lag a little outside
/// 0..1. The lag itself stays exact, which is why nothing drifts.
static int64_t steps_due(const tw_clock *clock, int64_t added) {
    int64_t slack = slack_of(clock);
    int64_t usual = (added + STEP / 2) / STEP;
    int64_t rest = clock->lag_ - usual * STEP;
    bool keeps_pace = usual > 0 && is_within(added - usual * STEP, slack);
    if (keeps_pace && rest >= -slack && rest < STEP + slack)
        return usual;
    // Lag that was left over 1 must not push a frame past what `max_frame_time` allows.
    return smaller(whole_steps(clock->lag_), (added + STEP - 1) / STEP);
}

/// A display shows frames evenly however late the loop wakes. So the picture advances by the mean
/// frame, and is drawn back towards the true time by an eighth of its lead in each frame.
static void smooth(tw_clock *clock, int64_t counted_ns, int64_t added) {
    if (clock->smoothed_ns_ == 0)
        clock->smoothed_ns_ = counted_ns;
    int64_t jitter_ns = clock->smoothed_ns_ - counted_ns;
    clock->smoothed_ns_ -= jitter_ns / 16;

    int64_t lead = 0;
    if (is_within(jitter_ns, MAX_JITTER_NS))
        lead = (clock->picture_lead_ + lag_of(clock, jitter_ns)) * 7 / 8;
    int64_t slack = slack_of(clock);
    lead = larger(-slack, smaller(lead, slack));
    clock->picture_lead_ = larger(lead, clock->picture_lead_ - added); // Never backwards.
}

tw_frame_timing tw_clock_frame(tw_clock *clock, int64_t now_ns) {
    start_once(clock, now_ns);
    int64_t elapsed_ns = take_elapsed_ns(clock, now_ns);
    int64_t counted_ns = drop_beyond(clock, elapsed_ns, clock->max_frame_ns_);
    int64_t added = add_lag(clock, counted_ns);
    int steps = take_steps(clock, steps_due(clock, added));
    smooth(clock, counted_ns, added);

    int64_t shown = larger(0, smaller(clock->lag_ + clock->picture_lead_, STEP));
    return (tw_frame_timing){
        .frame = ++clock->frames_,
        .steps = steps,
        .interpolation = (float)((double)shown / (double)STEP),
        .real_delta = to_seconds(elapsed_ns),
        .scaled_delta = to_seconds(added) / (double)clock->steps_per_second_,
        .smoothed_delta = to_seconds(clock->smoothed_ns_),
        .dropped = to_seconds(elapsed_ns - counted_ns),
        .total_dropped = to_seconds(clock->dropped_ns_),
    };
}

// ---- The timer ---------------------------------------------------------------------------------

int64_t tw_timer_due_ns(const tw_clock *clock, int64_t quiet_since_ns) {
    int64_t takeover_ns = quiet_since_ns + TW_TAKEOVER_NS;
    if (!clock->has_started_)
        return takeover_ns;
    int64_t missing = larger(STEP - clock->lag_, 0) * MILLION;
    int64_t pace = clock->steps_per_second_ * clock->scale_millionths_;
    int64_t next_step_ns = (missing + pace - 1) / pace;
    // The first frame back must find less than `max_frame_time` uncounted, however slow the steps.
    int64_t wait_ns = smaller(next_step_ns, clock->max_frame_ns_ / 4);
    return larger(takeover_ns, clock->counted_until_ns_ + wait_ns);
}

int tw_timer_tick(tw_clock *clock, int64_t quiet_since_ns, int64_t now_ns) {
    if (difference(now_ns, quiet_since_ns) < TW_TAKEOVER_NS)
        return 0;
    start_once(clock, quiet_since_ns);
    int64_t owed_ns = drop_beyond(clock, take_elapsed_ns(clock, now_ns), TW_MAX_BACKLOG_NS);
    int64_t counted_ns = smaller(owed_ns, clock->max_frame_ns_);
    clock->counted_until_ns_ -= owed_ns - counted_ns;
    add_lag(clock, counted_ns);
    return take_steps(clock, whole_steps(clock->lag_));
}

int64_t tw_clock_dropped_ns(const tw_clock *clock) {
    return clock->dropped_ns_;
}
