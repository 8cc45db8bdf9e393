// What a game asks of its slots, and serving those requests between steps and when the game ends.
#include "sim/save/internal.h"
#include <string.h>

enum {
    SMALL_GAME_BYTES = 1 << 20
};

static void save(tw_game *game, const tw_slot_request *request) {
    // What the player has earned by now should be no less safe than the slot.
    tw_autosave_profile(game, false);
    tw_snapshot *present = request->fork ? tw_saves_borrow_snapshot(tw_game_saves(game)) : NULL;
    if (present) {
        tw_take_snapshot(game, present);
        tw_saves_enter_fork(game, request);
    }
    tw_slot_save(game, request);
    if (present) {
        tw_put_back_snapshot(game, present);
        tw_saves_return_snapshot(tw_game_saves(game), present);
    }
}

static void serve(tw_game *game, tw_slot_request request) {
    if (!request.slot[0])
        tw_slot_refuse(game, &request, "a slot's name must have 1 to 63 bytes");
    else if (request.action == TW_SLOT_LOAD)
        tw_slot_read(game, request.slot);
    else if (request.action == TW_SLOT_DELETE)
        tw_slot_delete(game, &request);
    else if (!tw_saves_have_room_for(tw_game_saves(game), request.slot))
        tw_slot_refuse(game, &request, tw_format("there are %d slots already", TW_MAX_SLOTS));
    else
        save(game, &request);
}

void tw_saves_serve(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    if (saves->requests.count == 0 || tw_game_is_busy(game) ||
        !tw_game_enter(game, __func__, TW_IN_HOST))
        return;
    uint32_t served = 0;
    for (; served < saves->requests.count; served++) {
        const tw_slot_request request = saves->requests.items[served];
        if (tw_save_jobs_would_block(&saves->jobs, request.action == TW_SLOT_LOAD))
            break;
        serve(game, request);
    }
    saves->requests.count -= served;
    memmove(saves->requests.items, saves->requests.items + served,
            saves->requests.count * sizeof *saves->requests.items);
    if (saves->requests.count == 0)
        tw_saves_free_forks(saves);
    // A game that is stepped with no frames, as in a test, could run all its steps before a disk
    // had answered. So it waits, unless its saves are large.
    if (tw_game_frame_time(game)->frame == 0 && saves->saved_size < SMALL_GAME_BYTES)
        tw_save_jobs_finish(&saves->jobs);
    tw_game_leave(game);
}

bool tw_saves_are_ready(tw_game *game) {
    if (!tw_game_saves(game)->storage.run_later)
        return true;
    tw_saves_serve(game);
    return tw_game_saves(game)->requests.count == 0;
}

static void serve_and_wait(tw_game *game) {
    tw_saves_serve(game);
    if (tw_game_enter(game, __func__, TW_IN_HOST)) {
        tw_save_jobs_finish(&tw_game_saves(game)->jobs);
        tw_game_leave(game);
    }
}

static void run_closing_hook(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    // A game that could not even open its window must not save its first state over a real one.
    if (saves->has_run_closing || saves->guest.is_on || !tw_game_has_stepped(game) ||
        !tw_game_description(game)->saves.closing || !tw_game_enter(game, __func__, TW_IN_HOST))
        return;
    saves->has_run_closing = true;
    tw_game_context(game)->system = "closing";
    tw_game_description(game)->saves.closing(game);
    tw_game_leave(game);
}

void tw_saves_suspend(tw_game *game) {
    if (tw_game_is_busy(game) || tw_game_saves(game)->is_closed)
        return;
    run_closing_hook(game);
    tw_saves_serve(game);
    tw_saves_flush(game);
}

void tw_saves_close(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    if (tw_game_is_busy(game) || saves->is_closed)
        return;
    saves->is_closed = saves->jobs.is_ending = true;
    run_closing_hook(game);
    serve_and_wait(game);
}

bool tw_saves_end_game(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    tw_saves_close(game);
    if (!tw_game_enter(game, "tw_game_destroy", TW_IN_STEP))
        return false;
    // The exit hooks take the game apart, so a save that they ask for holds the state before them.
    bool keeps_saves = tw_game_has_stepped(game) && !saves->is_in_memory;
    tw_snapshot *last_state = keeps_saves ? tw_snapshot_create() : NULL;
    if (keeps_saves)
        tw_take_snapshot(game, last_state);
    tw_game_end(game);
    tw_game_leave(game);
    if (keeps_saves && saves->requests.count > 0) {
        tw_game_restore(game, last_state);
        saves->profile.is_locked = true; // The file has what the exit hooks changed in it.
        tw_game_set_photographer(game, NULL, NULL); // The host may have closed its renderer.
        serve_and_wait(game);
    }
    tw_snapshot_destroy(last_state);
    return true;
}

/// A name that is too long is left empty: cut short, it might be another slot's.
static tw_slot_request request_for(tw_slot_action action, const char *slot) {
    tw_slot_request request = {.action = action};
    if (slot && strlen(slot) < sizeof request.slot)
        tw_copy_text(request.slot, sizeof request.slot, slot, strlen(slot));
    return request;
}

static void ask(const char *function, tw_slot_request request) {
    tw_game *game = tw_this_game(function, TW_IN_STEP | TW_IN_HOST);
    if (!game || tw_game_context(game)->is_rerun)
        return;
    request.may_fork =
        tw_game_context(game)->activity == TW_IN_STEP && request.action == TW_SLOT_SAVE;
    if (request.may_fork)
        request.changes = tw_changes_asked(game);
    *TW_PUSH(tw_game_saves(game)->requests) = request;
}

void tw_save_with(tw_save_options options) {
    tw_slot_request request = request_for(TW_SLOT_SAVE, options.slot);
    if (options.label)
        tw_copy_text(request.label, sizeof request.label, options.label, strlen(options.label));
    if (options.resume_in)
        request.resume_in.hash = tw_definition_id("state", options.resume_in);
    ask("tw_save", request);
}

void tw_saves_reject(tw_game *game, uint64_t checksum, const tw_failure *cause, const char *slot) {
    if (tw_game_context(game)->is_rerun)
        return;
    tw_save_jobs_finish(&tw_game_saves(game)->jobs);
    *TW_PUSH(tw_saves_locate(game, "").history->rejected) = (tw_rejected_file){checksum, *cause};
    if (slot)
        *TW_PUSH(tw_game_saves(game)->requests) = request_for(TW_SLOT_LOAD, slot);
}

void tw_delete_slot(const char *slot) {
    ask(__func__, request_for(TW_SLOT_DELETE, slot));
}

static bool serve_now(tw_game *game, const char *function, tw_slot_request request,
                      tw_failure *failure) {
    tw_saves_serve(game);
    if (!tw_game_enter(game, function, TW_IN_HOST))
        return tw_fail(failure, "the game is in the middle of a step or a hook");
    tw_saves *saves = tw_game_saves(game);
    bool must_wait = saves->requests.count > 0 ||
                     tw_save_jobs_would_block(&saves->jobs, request.action == TW_SLOT_LOAD);
    saves->slot_failure = (tw_failure){0};
    if (must_wait)
        *TW_PUSH(saves->requests) = request;
    else
        serve(game, request);
    tw_save_jobs_finish(&saves->jobs);
    tw_game_leave(game);
    const char *cause = saves->slot_failure.text;
    return !cause[0] || tw_fail(failure, "%s", cause);
}

bool tw_game_save(tw_game *game, const char *slot, tw_failure *failure) {
    return serve_now(game, __func__, request_for(TW_SLOT_SAVE, slot), failure);
}

void tw_saves_ask_to_load(const char *slot) {
    ask("tw_load", request_for(TW_SLOT_LOAD, slot));
}

bool tw_saves_load_now(tw_game *game, const char *slot, tw_failure *failure) {
    return serve_now(game, "tw_game_load", request_for(TW_SLOT_LOAD, slot), failure);
}
