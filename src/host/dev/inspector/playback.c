// Steps the game through a timeline, which keeps the past so that it can be visited. An edit shows
// at once, but is then undone and made again as the next step's input, so that it is recorded.
#include "host/dev/inspector/playback.h"

#include "sim/game/game.h"
#include "sim/paths/edits.h"
#include <SDL3/SDL_timer.h>
#include <assert.h>
#include <string.h>

enum {
    MOST_DOUBLINGS = 4,
    SEEK_NS_A_FRAME = 50 * 1000 * 1000,
};

static tw_game *game_of(const tw_playback *self) {
    return self->run.state->game;
}

bool tw_playback_is_driven(const tw_playback *playback) {
    return playback->run.state->is_driven;
}

/// The timeline is made at its first use, since the playback is made before the game.
static tw_timeline *timeline_of(tw_playback *self) {
    if (!self->timeline)
        self->timeline = tw_timeline_create(
            game_of(self), &(tw_timeline_desc){.keeps_start = tw_playback_is_driven(self),
                                               .recorder = self->run.recorder});
    return self->timeline;
}

tw_timeline_span tw_playback_span(tw_playback *playback) {
    tw_timeline_span span = tw_timeline_about(timeline_of(playback));
    if (!playback->defers_end && playback->run.known_steps > span.last)
        span.last = playback->run.known_steps;
    return span;
}

// ---- Edits -------------------------------------------------------------------------------------

static void forget_edits(tw_playback *self) {
    while (self->edits.count > 0)
        tw_free(self->edits.items[--self->edits.count]);
    tw_snapshot_destroy(self->unedited);
    self->unedited = NULL;
}

static void hide_edits(tw_playback *self) {
    if (self->unedited)
        tw_game_restore(game_of(self), self->unedited);
}

/// Makes the edit in `changed`, which is `game` or, to check only the text, NULL.
static bool try_edit(tw_game *game, tw_game *changed, const char *text, tw_failure *failure) {
    tw_place place;
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return tw_fail(failure, "the game is busy");
    bool is_made = tw_edit(changed, &text, &place, NULL, failure) &&
                   (tw_scan_end(&text) || tw_scan_fail(text, "one value", failure)) &&
                   (!changed || !place.is_absent || tw_fail(failure, "%s", place.why_absent.text));
    tw_game_leave(game);
    return is_made;
}

bool tw_playback_edit(tw_playback *playback, const char *text, tw_failure *failure) {
    tw_game *game = game_of(playback);
    if (tw_playback_is_driven(playback))
        return tw_fail(failure, "a replay or a walk cannot be edited");
    if (!try_edit(game, NULL, text, failure))
        return false;
    timeline_of(playback);
    if (!playback->unedited) {
        playback->unedited = tw_snapshot_create();
        tw_game_snapshot(game, playback->unedited);
    }
    if (!try_edit(game, game, text, failure)) {
        if (playback->edits.count == 0)
            forget_edits(playback);
        return false;
    }
    *TW_PUSH(playback->edits) = tw_copy_string(text);
    tw_store_drop_caches(tw_game_store(game));
    return true;
}

// ---- Steps -------------------------------------------------------------------------------------

/// While the inspector is open, a walk or a replay pauses at its end, so that it can be looked at.
static void defer_end(tw_playback *self) {
    tw_run_state *run = self->run.state;
    if (!self->is_watched || !run->is_driven || !(run->is_stopped || tw_game_has_quit(run->game)))
        return;
    self->defers_end = self->is_paused = true;
    self->had_quit = tw_game_has_quit(run->game);
    run->is_stopped = false;
    tw_game_set_quit(run->game, false);
}

static void let_end(tw_playback *self) {
    assert(self->defers_end);
    self->run.state->is_stopped = true;
    tw_game_set_quit(game_of(self), self->had_quit);
}

static void step_live(tw_playback *self) {
    tw_run_state *run = self->run.state;
    assert(self->timeline && !self->defers_end);
    hide_edits(self);
    tw_timeline_drop_future(self->timeline);
    run->steps = tw_timeline_about(self->timeline).now;
    for (uint32_t i = 0; i < self->edits.count; i++)
        tw_game_post_payload(run->game, TW_PAYLOAD_EDIT, 0, self->edits.items[i],
                             strlen(self->edits.items[i]));
    forget_edits(self);

    tw_monitor_begin_step(self->monitor, run->game, self->is_watched);
    if (self->run.step_once(self->run.user))
        tw_timeline_add_step(self->timeline);
    tw_monitor_end_step(self->monitor, run->game);
    defer_end(self);
}

static void step_forward(tw_playback *self, bool keeps_future) {
    tw_timeline_span span = tw_timeline_about(timeline_of(self));
    if (keeps_future && span.now < span.last)
        tw_timeline_seek(self->timeline, span.now + 1);
    else if (!self->defers_end)
        step_live(self);
    else if (self->is_watched)
        self->is_paused = true;
    else
        let_end(self);
}

/// Plays a replay on towards the goal, a frame's worth at a time, so that the window stays alive.
static void seek_onward(tw_playback *self) {
    const tw_run_state *run = self->run.state;
    // Minutes of sounds must not all start at once.
    tw_game_withhold_requests(run->game, true);
    uint64_t deadline_ns = SDL_GetTicksNS() + SEEK_NS_A_FRAME;
    while (run->steps < self->goal && !self->defers_end && !tw_run_is_over(run) &&
           SDL_GetTicksNS() < deadline_ns)
        step_live(self);
    tw_game_withhold_requests(run->game, false);
    if (run->steps >= self->goal || self->defers_end)
        self->goal = 0;
}

static void apply_speed(const tw_playback *self) {
    tw_game *game = game_of(self);
    tw_clock_set_scale(tw_game_clock(game),
                       tw_game_settings(game)->time_scale * tw_playback_speed(self));
}

bool tw_playback_run(tw_playback *playback, int count) {
    bool is_driven = tw_playback_is_driven(playback);
    if (playback->goal)
        seek_onward(playback);
    // Only what is still held will count, not every tap of a long pause.
    if (playback->is_paused && !is_driven)
        tw_input_skip(tw_game_input(game_of(playback)));
    for (int i = 0; i < count && !playback->is_paused && !tw_run_is_over(playback->run.state); i++)
        step_forward(playback, is_driven);
    if (playback->doublings)
        apply_speed(playback);
    return !playback->is_paused;
}

// ---- What a person asks for --------------------------------------------------------------------

void tw_playback_pause(tw_playback *playback, bool is_paused) {
    playback->is_paused = is_paused;
    playback->goal = 0;
}

double tw_playback_speed(const tw_playback *playback) {
    return (double)(1 << (MOST_DOUBLINGS + playback->doublings)) / (1 << MOST_DOUBLINGS);
}

void tw_playback_change_speed(tw_playback *playback, int doublings) {
    playback->doublings =
        SDL_clamp(playback->doublings + doublings, -MOST_DOUBLINGS, MOST_DOUBLINGS);
    apply_speed(playback);
}

void tw_playback_watch(tw_playback *playback, bool is_watched) {
    playback->is_watched = is_watched;
    if (is_watched)
        return;
    tw_playback_pause(playback, false);
    tw_playback_change_speed(playback, -playback->doublings);
}

void tw_playback_seek(tw_playback *playback, uint64_t position) {
    tw_timeline_span span = tw_playback_span(playback);
    position = SDL_clamp(position, span.first, span.last);
    tw_playback_pause(playback, true);
    if (position == span.now)
        return;
    hide_edits(playback);
    forget_edits(playback);
    tw_timeline_seek(playback->timeline, position);
    if (position > tw_timeline_about(playback->timeline).last)
        playback->goal = position;
}

void tw_playback_move(tw_playback *playback, int steps) {
    tw_timeline_span span = tw_playback_span(playback);
    tw_playback_pause(playback, true);
    if (steps == 1 && !tw_run_is_over(playback->run.state))
        step_forward(playback, playback->edits.count == 0);
    else
        tw_playback_seek(playback, (uint64_t)SDL_max((int64_t)span.now + steps, 0));
}

void tw_playback_end(tw_playback *playback) {
    if (!playback->timeline)
        return;
    hide_edits(playback);
    forget_edits(playback);
    tw_timeline_seek(playback->timeline, UINT64_MAX);
    if (playback->defers_end)
        let_end(playback);
}

void tw_playback_free(tw_playback *playback) {
    forget_edits(playback);
    tw_free((void *)playback->edits.items);
    tw_timeline_destroy(playback->timeline);
}
