// The predicted game. It runs each step on the input that is known for it so far; a player with
// none is taken to go on as before. It keeps a digest of what it used, and when that proves wrong
// for any step, it is restored from the confirmed game and runs them all again.
#include "play/match/internal.h"
#include "sim/game/layers.h"
#include "sim/save/saves.h"

void tw_prediction_start(tw_online_match *match) {
    tw_prediction *prediction = &match->prediction;
    prediction->saves = tw_saves_create(NULL);
    prediction->game = tw_game_make_predicted(match->game, prediction->saves);
    prediction->snapshot = tw_snapshot_create();
    prediction->smoothing = tw_smoothing_create();
}

void tw_prediction_free(tw_prediction *prediction) {
    tw_smoothing_destroy(prediction->smoothing);
    tw_game_free(prediction->game);
    tw_saves_destroy(prediction->saves);
    tw_snapshot_destroy(prediction->snapshot);
    tw_step_input_free(&prediction->input);
    *prediction = (tw_prediction){0};
}

static void restore(tw_online_match *match) {
    tw_prediction *prediction = &match->prediction;
    tw_game_snapshot(match->game, prediction->snapshot);
    tw_game_restore(prediction->game, prediction->snapshot);
    prediction->step = match->schedule.confirmed;
    prediction->is_based = true;
    prediction->is_wrong = false;
}

tw_game *tw_borrow_predicted_game(tw_online_match *match) {
    restore(match);
    match->prediction.is_based = false;
    match->role.predicted = match->game;
    return match->prediction.game;
}

/// It lasts until the next call.
static const tw_step_input *best_input_for(tw_online_match *match, uint64_t step) {
    const tw_step_input *planned = &tw_schedule_at(&match->schedule, step)->input;
    const uint64_t first_open = match->schedule.closed + 1;
    if (step < first_open)
        return planned;
    tw_step_input *input = &match->prediction.input;
    tw_step_input_copy(input, planned);
    for (uint32_t i = 0; i < match->visiting.unanswered.count; i++) {
        const tw_sent_input *own = &match->visiting.unanswered.items[i];
        if (own->step == step || (own->step < step && step == first_open))
            tw_append_records(input, &own->input);
    }
    tw_sort_records(input);
    return input;
}

static bool has_guessed_wrong(tw_online_match *match) {
    const tw_prediction *prediction = &match->prediction;
    bool is_wrong = prediction->is_wrong;
    for (uint64_t step = match->schedule.confirmed + 1; !is_wrong && step <= prediction->step;
         step++)
        is_wrong = tw_input_digest(best_input_for(match, step)) !=
                   tw_schedule_at(&match->schedule, step)->guess;
    return is_wrong;
}

static void hear_request(void *user, tw_value request) {
    tw_online_match *match = user;
    uint64_t key = tw_effect_key(request);
    if (key && tw_effects_predict(&match->effects, key, match->prediction.step))
        tw_game_tell_observers(match->game, request);
}

static void run_step(tw_online_match *match) {
    const uint64_t step = ++match->prediction.step;
    const tw_step_input *input = best_input_for(match, step);
    tw_schedule_at(&match->schedule, step)->guess = tw_input_digest(input);
    tw_game_step_predicted(match->prediction.game, input, hear_request, match);
}

static void roll_back(tw_online_match *match) {
    tw_prediction *prediction = &match->prediction;
    const uint64_t shown = prediction->step;
    match->stats.rollbacks++;
    tw_smoothing_before(prediction->smoothing, prediction->game);
    tw_effects_roll_back(&match->effects, match->schedule.confirmed);
    restore(match);
    while (prediction->step < shown)
        run_step(match);
    tw_smoothing_after(prediction->smoothing, prediction->game);
}

void tw_predict(tw_online_match *match) {
    tw_prediction *prediction = &match->prediction;
    const uint64_t confirmed = match->schedule.confirmed;
    const uint64_t limit = confirmed + (uint64_t)(match->host_lead + match->prediction_limit);
    const uint64_t goal = match->present < limit ? match->present : limit;
    // With nothing to predict, as for a spectator, the confirmed game is itself the one shown.
    if (!prediction->is_based || prediction->step < confirmed) {
        prediction->is_based = false;
        match->role.predicted = match->game;
        tw_smoothing_clear(prediction->smoothing);
        tw_effects_roll_back(&match->effects, confirmed);
        if (goal <= confirmed)
            return;
        restore(match);
    } else if (has_guessed_wrong(match)) {
        roll_back(match);
    }
    match->role.predicted = prediction->game;
    while (prediction->step < goal) {
        run_step(match);
        tw_smoothing_step(prediction->smoothing, prediction->game);
    }
}

tw_game *tw_match_begin_picture(tw_online_match *match, float *interpolation) {
    tw_game *shown = match->role.predicted;
    if (match->is_stalled || match->is_leaving)
        *interpolation = 1;
    if (shown != match->game) {
        tw_game_swap_drawing(shown);
        tw_smoothing_apply(match->prediction.smoothing, shown);
    }
    return shown;
}

void tw_match_end_picture(tw_online_match *match) {
    tw_game *shown = match->role.predicted;
    if (shown != match->game) {
        tw_smoothing_undo(match->prediction.smoothing, shown);
        tw_game_swap_drawing(shown);
    }
}
