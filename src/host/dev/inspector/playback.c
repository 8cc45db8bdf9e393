#define _POSIX_C_SOURCE 200809L // For `ftruncate`.
#include "host/dev/inspector/playback.h"

#include "sim/game/internal.h"
#include "sim/paths/edits.h"
#include "sim/time/timer.h"
#include <SDL3/SDL_timer.h>
#include <string.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum {
    MOST_DOUBLINGS = 4,
    SEEK_NS_A_FRAME = 50 * 1000 * 1000,
};

static bool cut_file(FILE *file, uint64_t size) {
#ifdef _WIN32
    bool is_cut = _chsize_s(_fileno(file), (long long)size) == 0;
#else
    bool is_cut = ftruncate(fileno(file), (off_t)size) == 0;
#endif
    return is_cut && fseek(file, 0, SEEK_END) == 0;
}

bool tw_playback_is_driven(const tw_playback *playback) {
    return tw_options_are_driven(&playback->runner->options);
}

/// The playback is made before its game.
static tw_timeline *timeline_of(tw_playback *self) {
    if (!self->timeline)
        self->timeline = tw_timeline_create(
            self->runner->game, &(tw_timeline_desc){.keeps_start = tw_playback_is_driven(self),
                                                    .recorder = self->runner->recorder,
                                                    .cut = cut_file});
    return self->timeline;
}

tw_timeline_span tw_playback_span(tw_playback *playback) {
    tw_timeline_span span = tw_timeline_about(timeline_of(playback));
    if (!playback->holds_ending && playback->runner->driver.step_count > span.last)
        span.last = playback->runner->driver.step_count;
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
        tw_game_restore(self->runner->game, self->unedited);
}

/// With no `changed` game, it only checks the text.
static bool try_edit(tw_game *game, tw_game *changed, const char *text, tw_failure *failure) {
    tw_visit visit;
    tw_place place;
    if (!tw_game_enter(game, __func__, TW_IN_HOST, &visit))
        return tw_fail(failure, "the game is busy");
    bool is_made = tw_edit(changed, &text, &place, NULL, failure) &&
                   (tw_scan_end(&text) || tw_scan_fail(text, "one value", failure)) &&
                   (!changed || !place.is_absent || tw_fail(failure, "%s", place.why_absent.text));
    tw_game_leave(game, &visit);
    return is_made;
}

bool tw_playback_edit(tw_playback *playback, const char *text, tw_failure *failure) {
    tw_game *game = playback->runner->game;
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
    for (uint32_t i = 0; i < game->store->worlds.count; i++)
        tw_world_drop_caches(game->store->worlds.items[i], false);
    return true;
}

// ---- Steps -------------------------------------------------------------------------------------

static void hold_ending(tw_playback *self) {
    tw_runner *runner = self->runner;
    if (!self->is_watched || !tw_playback_is_driven(self) ||
        !(runner->is_stopped || runner->game->has_quit))
        return;
    self->holds_ending = self->is_paused = true;
    self->had_quit = runner->game->has_quit;
    runner->is_stopped = runner->game->has_quit = false;
}

static void let_end(tw_playback *self) {
    self->runner->is_stopped = true;
    self->runner->game->has_quit = self->had_quit;
}

static void step_live(tw_playback *self) {
    tw_runner *runner = self->runner;
    hide_edits(self);
    tw_timeline_drop_future(self->timeline);
    runner->steps = tw_timeline_about(self->timeline).now;
    for (uint32_t i = 0; i < self->edits.count; i++)
        tw_game_post_payload(runner->game, TW_PAYLOAD_EDIT, 0, self->edits.items[i],
                             strlen(self->edits.items[i]));
    forget_edits(self);

    tw_monitor_begin_step(self->monitor, runner->game, self->is_watched);
    if (tw_runner_step_once(runner))
        tw_timeline_add_step(self->timeline);
    tw_monitor_end_step(self->monitor, runner->game);
    hold_ending(self);
}

static void step_forward(tw_playback *self, bool keeps_future) {
    tw_timeline_span span = tw_timeline_about(timeline_of(self));
    if (keeps_future && span.now < span.last)
        tw_timeline_seek(self->timeline, span.now + 1);
    else if (!self->holds_ending)
        step_live(self);
    else if (self->is_watched)
        self->is_paused = true;
    else
        let_end(self);
}

/// A frame's worth at a time, so that the window stays alive.
static void seek_onward(tw_playback *self) {
    tw_game *game = self->runner->game;
    // Minutes of sounds must not all start at once.
    uint32_t listener_count = game->listeners.count;
    game->listeners.count = 0;
    uint64_t deadline_ns = SDL_GetTicksNS() + SEEK_NS_A_FRAME;
    while (self->runner->steps < self->goal && !self->holds_ending &&
           !tw_runner_is_over(self->runner) && SDL_GetTicksNS() < deadline_ns)
        step_live(self);
    game->listeners.count = listener_count;
    if (self->runner->steps >= self->goal || self->holds_ending)
        self->goal = 0;
}

static void apply_speed(const tw_playback *self) {
    tw_game *game = self->runner->game;
    tw_clock_set_scale(&game->clock, game->settings.time_scale * tw_playback_speed(self));
}

bool tw_playback_run(tw_playback *playback, int count) {
    bool is_driven = tw_playback_is_driven(playback);
    if (playback->goal)
        seek_onward(playback);
    // Only what is still held will count, not every tap of a long pause.
    if (playback->is_paused && !is_driven)
        tw_input_skip(playback->runner->game->input);
    for (int i = 0; i < count && !playback->is_paused && !tw_runner_is_over(playback->runner); i++)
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
    if (steps == 1 && !tw_runner_is_over(playback->runner))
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
    if (playback->holds_ending)
        let_end(playback);
}

void tw_playback_free(tw_playback *playback) {
    forget_edits(playback);
    tw_free((void *)playback->edits.items);
    tw_timeline_destroy(playback->timeline);
}
