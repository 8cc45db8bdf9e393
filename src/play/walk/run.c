// Runs a walk: carries out its operations between a game's steps, until one needs a step or fails.
#include "base/names.h"
#include "play/inspect/inspect.h"
#include "play/walk/internal.h"
#include "sim/create.h"
#include "sim/game/online.h"
#include "sim/game/scenes.h"
#include "sim/save/saves.h"
#include <inttypes.h>
#include <string.h>
#include <tickwork/record/invariants.h>

void tw_walk_prepare(const tw_walk *walk, tw_run_desc *run) {
    run->seed = walk->seed;
    run->saved_ = walk->saved;
    run->saved_size_ = walk->saved_size;
    if (walk->state)
        run->state = walk->state;
    if (walk->arguments.count > 0)
        run->arguments = walk->arguments.items;
}

bool tw_walk_has_frames(const tw_walk *walk) {
    return walk->frame_names.count > 0;
}

void tw_walk_skip_invariants(tw_walk *walk) {
    walk->skips_invariants = true;
}

void tw_walk_stop_judging(tw_walk *walk) {
    walk->is_unjudged = walk->skips_invariants = true;
}

int tw_walk_line(const tw_walk *walk) {
    return walk->line;
}

// ---- Entities that are missing -----------------------------------------------------------------

static void note_entities(tw_walk *walk, const tw_game *game) {
    for (uint32_t i = walk->unseen.count; i-- > 0;)
        if (!tw_is_none(tw_find_in_reach(game, walk->unseen.items[i])))
            walk->unseen.items[i] = walk->unseen.items[--walk->unseen.count];
}

/// Whether the game has had no entity of this name at all, as against one that has gone.
static bool is_mistyped(tw_walk *walk, const tw_game *game, const char *name, tw_failure *failure) {
    note_entities(walk, game);
    bool is_unseen = false;
    for (uint32_t i = 0; i < walk->unseen.count; i++)
        is_unseen |= strcmp(walk->unseen.items[i], name) == 0;
    if (!is_unseen)
        return false;
    tw_nearest nearest = {.wanted = name};
    for (int i = 0; tw_world_in_reach(game, i); i++)
        TW_EACH(tw_world_in_reach(game, i), (const tw_name, its))
            tw_nearest_offer(&nearest, tw_format("%.*s", (int)sizeof its->text, its->text));
    if (nearest.name)
        tw_fail(failure, "there is no entity \"%s\"; the nearest is \"%s\"", name, nearest.name);
    else
        tw_fail(failure, "there is no entity \"%s\"; none has a tw_name", name);
    return true;
}

// ---- Operations --------------------------------------------------------------------------------

static void post(tw_walk *walk, tw_game *game, const tw_input_event *event) {
    if (event->kind == TW_INPUT_POINTER)
        walk->pointer = event->xy;
    tw_game_post(game, event);
}

static tw_walk_status point_at_widget(tw_walk *walk, tw_game *game, const tw_walk_op *op,
                                      tw_failure *failure) {
    tw_input_event move = {.kind = TW_INPUT_POINTER};
    tw_walk_status status = tw_walk_find_widget(game, op->target, &move.xy, failure);
    if (status == TW_WALK_PASSED)
        post(walk, game, &move);
    if (status != TW_WALK_RUNNING ||
        walk->steps_in_op <
            TW_WALK_TIMEOUT_SECONDS * (uint32_t)tw_game_description(game)->steps_per_second)
        return status;
    tw_fail(failure, "\"%s\" cannot be scrolled into sight", op->target->label);
    return TW_WALK_FAILED;
}

static tw_walk_status drag(tw_walk *walk, tw_game *game, const tw_walk_op *op) {
    uint32_t left = op->steps - walk->steps_in_op;
    if (left == 0)
        return TW_WALK_PASSED;
    // Weighted apart, as the difference of two huge numbers could overflow.
    float part = 1 / (float)left;
    tw_vec2 point = tw_vec2_add_scaled(tw_vec2_scale(walk->pointer, 1 - part), op->point, part);
    post(walk, game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = point});
    return TW_WALK_RUNNING;
}

/// The edit is made now for the statements that follow, and again by the next step for good.
static tw_walk_status set(tw_walk *walk, tw_game *game, const char *edit, tw_failure *failure) {
    const char *at = edit;
    tw_place place;
    if (!tw_edit(game, &at, &place, &walk->undo, failure))
        return TW_WALK_INVALID;
    if (place.is_absent) {
        tw_fail(failure, "cannot set %s: %s", edit, place.why_absent.text);
        return is_mistyped(walk, game, place.root, failure) ? TW_WALK_INVALID : TW_WALK_FAILED;
    }
    tw_game_post_payload(game, TW_PAYLOAD_EDIT, 0, edit, strlen(edit));
    walk->has_unapplied_edit = true;
    return TW_WALK_PASSED;
}

static tw_walk_status check(tw_walk *walk, tw_game *game, const tw_walk_op *op,
                            tw_failure *failure) {
    tw_walk_reader reader = {.walk = walk, .at = op->text};
    tw_verdict verdict = tw_walk_evaluate(&reader, game);
    if (reader.fault.text[0]) {
        *failure = reader.fault;
        return TW_WALK_INVALID;
    }
    if (verdict.holds)
        return TW_WALK_PASSED;
    if (walk->steps_in_op < op->steps)
        return TW_WALK_RUNNING;
    if (is_mistyped(walk, game, verdict.entity, failure))
        return TW_WALK_INVALID;
    const char *limit = op->steps ? tw_format(" within %" PRIu32 " steps", op->steps) : "";
    tw_fail(failure, "expected %s%s, but %s", op->text, limit, verdict.actual.text);
    return TW_WALK_FAILED;
}

static tw_walk_status check_frame(const tw_walk *walk, tw_game *game, tw_frame_check frame,
                                  tw_failure *failure) {
    if (frame.width == 0)
        tw_walk_screen_size(game, &frame.width, &frame.height);
    tw_rect whole = tw_xywh(0, 0, (float)frame.width, (float)frame.height), *area = &frame.area;
    if (area->width == 0)
        *area = whole;
    if (area->x + area->width > whole.width || area->y + area->height > whole.height) {
        tw_fail(failure, "the area goes outside the frame, which is %dx%d", frame.width,
                frame.height);
        return TW_WALK_INVALID;
    }
    return walk->desc.check_frame ? walk->desc.check_frame(walk->desc.user, game, &frame, failure)
                                  : TW_WALK_PASSED;
}

static tw_walk_status load(const tw_walk *walk, tw_game *game, const char *slot,
                           tw_failure *failure) {
    if (walk->steps_in_op == 0)
        return tw_saves_load_now(game, slot, failure) ? TW_WALK_RUNNING : TW_WALK_FAILED;
    for (int i = 0; tw_saves_result_at(game, i); i++) {
        const tw_slot_result *result = tw_saves_result_at(game, i);
        if (result->action != TW_SLOT_LOAD || strcmp(result->slot, slot) != 0)
            continue;
        if (!result->has_worked)
            tw_fail(failure, "%s", result->message);
        return result->has_worked ? TW_WALK_PASSED : TW_WALK_FAILED;
    }
    // A damaged slot's backup takes one more step.
    return walk->steps_in_op == 1 ? TW_WALK_RUNNING : TW_WALK_PASSED;
}

/// `TW_WALK_PASSED` means that this operation is done.
static tw_walk_status operate(tw_walk *walk, tw_game *game, const tw_walk_op *op,
                              tw_failure *failure) {
    switch (op->kind) {
    case TW_OP_POST: post(walk, game, op->event); break;
    case TW_OP_WAIT: return walk->steps_in_op < op->steps ? TW_WALK_RUNNING : TW_WALK_PASSED;
    case TW_OP_POINT_AT: return point_at_widget(walk, game, op, failure);
    case TW_OP_DRAG: return drag(walk, game, op);
    case TW_OP_SET: return set(walk, game, op->text, failure);
    case TW_OP_CHECK: return check(walk, game, op, failure);
    case TW_OP_FRAME: return check_frame(walk, game, *op->frame, failure);
    case TW_OP_SAVE: return tw_game_save(game, op->text, failure) ? TW_WALK_PASSED : TW_WALK_FAILED;
    case TW_OP_LOAD: return load(walk, game, op->text, failure);
    case TW_OP_RECORD: tw_game_post_record(game, op->record); break;
    case TW_OP_PAYLOAD:
        tw_game_post_payload(game, op->payload->kind, op->payload->key, op->payload->bytes,
                             op->payload->size);
        break;
    }
    return TW_WALK_PASSED;
}

static bool is_played_unjudged(const tw_game *game, const tw_walk_op *op) {
    const bool is_host = !tw_game_role(game) || !tw_game_role(game)->is_guest;
    switch (op->kind) {
    case TW_OP_SET:
    case TW_OP_SAVE:
    case TW_OP_LOAD: return is_host;
    case TW_OP_PAYLOAD:
        return is_host &&
               (op->payload->kind == TW_PAYLOAD_EDIT || op->payload->kind == TW_PAYLOAD_MESSAGE);
    case TW_OP_CHECK: return op->steps > 0 && !op->awaits_quit;
    case TW_OP_FRAME:
    case TW_OP_RECORD: return false;
    default: return true;
    }
}

/// What earlier input brings about comes late in a match, so a missing widget or entity gets a
/// second to appear.
static tw_walk_status operate_unjudged(tw_walk *walk, tw_game *game, const tw_walk_op *op) {
    const uint32_t second = (uint32_t)tw_game_description(game)->steps_per_second;
    if (!is_played_unjudged(game, op) ||
        (op->kind == TW_OP_CHECK && walk->steps_in_op >= TW_WALK_TIMEOUT_SECONDS * second))
        return TW_WALK_PASSED;
    tw_failure ignored;
    const tw_walk_status status = operate(walk, game, op, &ignored);
    const bool may_appear =
        (op->kind == TW_OP_SET || op->kind == TW_OP_POINT_AT) && walk->steps_in_op < second;
    return status == TW_WALK_RUNNING || (status != TW_WALK_PASSED && may_appear) ? TW_WALK_RUNNING
                                                                                 : TW_WALK_PASSED;
}

// ---- The walk ----------------------------------------------------------------------------------

/// Leaves the rest of this statement, if the next one expects the game to quit.
static bool skip_to_quit(tw_walk *walk) {
    uint32_t next = walk->next_op;
    while (next < walk->ops.count && walk->ops.items[next].line == walk->line)
        next++;
    if (next == walk->ops.count || !walk->ops.items[next].awaits_quit ||
        walk->ops.items[walk->next_op].kind == TW_OP_CHECK)
        return false;
    walk->next_op = next - 1;
    return true;
}

static tw_walk_status run_until_a_step(tw_walk *walk, tw_game *game, tw_failure *failure) {
    if (tw_game_error_count(game) == 0 && !walk->skips_invariants &&
        !tw_game_check_invariants(game, failure))
        return TW_WALK_FAILED;
    for (; tw_game_error_count(game) == 0; walk->next_op++, walk->steps_in_op = 0) {
        if (walk->next_op == walk->ops.count)
            return walk->has_unapplied_edit && !tw_game_has_quit(game) ? TW_WALK_RUNNING
                                                                       : TW_WALK_PASSED;
        const tw_walk_op *op = &walk->ops.items[walk->next_op];
        walk->line = op->line;
        tw_walk_status status =
            walk->is_unjudged ? operate_unjudged(walk, game, op) : operate(walk, game, op, failure);
        if (status == TW_WALK_RUNNING && tw_game_has_quit(game)) {
            if (skip_to_quit(walk))
                continue;
            tw_fail(failure, "the game quit before the walk ended; if it should, put `expect quit` "
                             "on the next line");
            return TW_WALK_FAILED;
        }
        if (status != TW_WALK_PASSED)
            return status;
    }
    tw_fail(failure, "the game logged an error");
    return TW_WALK_FAILED;
}

tw_walk_status tw_walk_advance(tw_walk *walk, tw_game *game, tw_failure *failure) {
    tw_current previous = tw_make_current(game);
    tw_failure cause;
    walk->has_unapplied_edit = false;
    note_entities(walk, game);
    tw_walk_status status = run_until_a_step(walk, game, &cause);
    walk->steps_in_op++;
    tw_undo_edits(&walk->undo);
    tw_swap_current(previous);
    if (status == TW_WALK_FAILED || status == TW_WALK_INVALID)
        tw_fail(failure, "%s:%d: step %" PRIu64 ": %s", walk->desc.name, walk->line,
                tw_game_progress(game)->step, cause.text);
    return status;
}

static tw_walk_status play_and_destroy(tw_walk *walk, tw_game *game, tw_failure *failure) {
    tw_error_watch errors;
    tw_watch_errors(game, &errors);
    tw_walk_status status;
    while ((status = tw_walk_advance(walk, game, failure)) == TW_WALK_RUNNING)
        tw_game_step(game);
    tw_game_destroy(game);
    tw_failure cause;
    if (status != TW_WALK_PASSED || tw_check_clean_exit(&errors, &cause))
        return status;
    tw_fail(failure, "%s: %s", walk->desc.name, cause.text);
    return TW_WALK_FAILED;
}

tw_walk_status tw_walk_play(const tw_game_desc *desc, const char *text, tw_failure *failure) {
    tw_walk *walk = tw_walk_parse(
        &(tw_walk_desc){.text = text, .size = text ? strlen(text) : 0, .game = desc}, failure);
    if (!walk)
        return TW_WALK_INVALID;
    tw_run_desc run = {0};
    tw_walk_prepare(walk, &run);
    tw_game *game = tw_game_create_again(desc, &run, NULL, failure);
    tw_walk_status status = game ? play_and_destroy(walk, game, failure) : TW_WALK_INVALID;
    tw_walk_destroy(walk);
    return status;
}
