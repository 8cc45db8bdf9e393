// The input queue: events wait here, and leave as the records of one step after another. A step
// takes as many as it can tell apart, so a press and a release between two steps are both seen;
// those that would undo an edge which the step already has are held back.
#include "base/utf8.h"
#include "sim/input/internal.h"
#include <string.h>

enum {
    MAX_WAITING = 4096,
    MERGE_REACH = 48, ///< Enough for every finger, and both sensors of every pad.
};

// ---- Coming in ---------------------------------------------------------------------------------

void tw_input_skip(tw_input *input) {
    for (uint32_t i = 0; i < input->queue.count; i++)
        tw_live_apply(&input->live, &input->queue.items[i]);
    input->queue.count = 0;
    input->is_behind = true;
}

/// Sticks are left out: a flick there and back is a press.
static bool is_movement(tw_input_kind kind) {
    return kind == TW_INPUT_POINTER || kind == TW_INPUT_WHEEL || kind == TW_INPUT_FINGER_MOVE ||
           kind == TW_INPUT_ACCELERATION || kind == TW_INPUT_SPIN;
}

/// Movements merge while nothing else comes between them.
static bool merge(tw_input *input, const tw_input_event *event) {
    for (uint32_t back = 1; back <= input->queue.count && back <= MERGE_REACH; back++) {
        tw_input_event *earlier = &input->queue.items[input->queue.count - back].event;
        if (!is_movement(earlier->kind))
            return false;
        bool has_device = event->kind != TW_INPUT_POINTER && event->kind != TW_INPUT_WHEEL;
        if (earlier->kind != event->kind || (has_device && earlier->device != event->device))
            continue;
        if (event->kind == TW_INPUT_WHEEL)
            earlier->xy = tw_vec2_add(earlier->xy, event->xy);
        else
            *earlier = *event;
        return true;
    }
    return false;
}

static void enqueue(tw_input *input, const tw_checked_event *checked) {
    // Dropping events could lose a release, and keeping all would hold up real input without end.
    if (input->queue.count == MAX_WAITING) {
        tw_log_once(TW_LOG_WARNING, "input",
                    "%d events were waiting for a step, so only their end result is kept",
                    MAX_WAITING);
        tw_input_skip(input);
    }
    if (!is_movement(checked->event.kind) || !merge(input, &checked->event))
        *TW_PUSH(input->queue) = *checked;
}

void tw_input_post(tw_input *input, const tw_input_event *event) {
    tw_checked_event checked;
    if (!tw_input_check(event, &input->actions, &checked))
        return;
    if (event->kind != TW_INPUT_TEXT) {
        enqueue(input, &checked);
        return;
    }
    for (const char *text = event->text; text && *text;) {
        checked.character = tw_utf8_next(&text);
        if (tw_is_typable(checked.character))
            enqueue(input, &checked);
    }
}

// ---- Going out ---------------------------------------------------------------------------------

/// An earlier record of this step that `record` can replace: one for the same button, with no press
/// or release between them.
static tw_input_record *find_outdated(tw_step_input *step, const tw_input_record *record) {
    for (uint32_t i = step->records.count; record->kind == TW_RECORD_BUTTON && i-- > 0;) {
        tw_input_record *earlier = &step->records.items[i];
        if (earlier->kind == record->kind && earlier->id == record->id &&
            earlier->player == record->player)
            return earlier->on == record->on ? earlier : NULL;
    }
    return NULL;
}

static void emit(tw_input *input, tw_step_input *step, tw_input_record record) {
    tw_input_record *outdated = find_outdated(step, &record);
    // Were a button to leave rest sooner than it did, a seat might have no room for it yet.
    if (outdated && input->has_seating && outdated->number == 0)
        outdated = NULL;
    *(outdated ? outdated : TW_PUSH(step->records)) = record;
    tw_input_state_apply(&input->preview, &input->actions, &record);
}

/// Emits all that has changed, or nothing and returns false if any of it must wait.
static bool catch_up(tw_input *input, tw_step_input *step) {
    tw_step_input *changes = &input->changes;
    changes->records.count = 0;
    tw_list_input_changes(&input->live, tw_input_seating(input), &input->preview, changes);
    for (uint32_t i = 0; i < changes->records.count; i++)
        if (tw_record_must_wait(&input->preview, &changes->records.items[i]))
            return false;
    for (uint32_t i = 0; i < changes->records.count; i++)
        emit(input, step, changes->records.items[i]);
    return true;
}

/// Emits the record of an event that the devices keep no trace of. False if it must wait.
static bool pass_on(tw_input *input, tw_step_input *step, const tw_checked_event *checked) {
    const tw_input_event *event = &checked->event;
    int seat = tw_seat_of(tw_input_seating(input), 0);
    tw_input_record record;
    if (event->kind == TW_INPUT_TEXT)
        record = (tw_input_record){.kind = TW_RECORD_CHARACTER, .number = checked->character};
    else if (event->kind == TW_INPUT_WHEEL)
        record = (tw_input_record){.kind = TW_RECORD_WHEEL, .values = {event->xy.x, event->xy.y}};
    else if (event->kind == TW_INPUT_FOCUS && !event->on && input->has_seating)
        record = tw_seat_record(0, TW_SEAT_INTERRUPTED); // A match's viewport keeps the focus.
    else
        return true;
    if (seat == TW_NO_SEAT)
        return true;
    record.player = (uint8_t)seat;
    if (tw_record_must_wait(&input->preview, &record))
        return false;
    emit(input, step, record);
    return true;
}

void tw_take_from_queue(tw_input *input, tw_step_input *step) {
    bool has_room = !input->is_behind || catch_up(input, step);
    uint32_t taken = 0;
    for (; has_room && taken < input->queue.count; taken++) {
        const tw_checked_event *checked = &input->queue.items[taken];
        if (!pass_on(input, step, checked))
            break;
        if (checked->event.kind != TW_INPUT_TEXT && checked->event.kind != TW_INPUT_WHEEL) {
            tw_live_apply(&input->live, checked);
            has_room = catch_up(input, step);
        }
    }
    input->queue.count -= taken;
    memmove(input->queue.items, input->queue.items + taken,
            input->queue.count * sizeof *input->queue.items);
    // A full state may have turned a press away, which releases will make room for.
    input->is_behind = !has_room || input->preview.button_count == TW_MAX_BUTTONS;
}

const tw_step_input *tw_input_next(tw_input *input) {
    tw_step_input *step = &input->step;
    tw_step_input_clear(step);
    bool has_news = input->is_behind || input->queue.count > 0 || input->state.is_online;
    if (!has_news || input->has_seating)
        return step;
    tw_input_state_copy(&input->preview, &input->state);
    tw_input_state_begin_step(&input->preview);
    if (input->state.is_online) {
        if (input->seating.seats[0] != 0) // Player 0's pointer and keys were another machine's.
            emit(input, step, tw_seat_record(0, TW_SEAT_VACATED));
        emit(input, step, tw_seat_record(0, TW_SEAT_OFFLINE));
        input->is_behind = true;
    }
    tw_take_from_queue(input, step);
    return step;
}
