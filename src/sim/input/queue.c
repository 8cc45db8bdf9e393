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
        uint32_t code = checked.character = tw_utf8_next(&text);
        bool is_control_code = code < 0x20 || (code >= 0x7f && code < 0xa0);
        if (!is_control_code)
            enqueue(input, &checked);
    }
}

// ---- Going out ---------------------------------------------------------------------------------

/// Whether `record` presses, releases, joins or leaves where this step already has.
static bool repeats_an_edge(const tw_input_state *state, const tw_input_record *record) {
    bool held, pressed, released;
    if (record->kind == TW_RECORD_BUTTON) {
        uint8_t flags = tw_input_state_button(state, record->player, record->id).flags;
        held = flags & TW_BUTTON_HELD;
        pressed = flags & TW_BUTTON_PRESSED;
        released = flags & TW_BUTTON_RELEASED;
    } else if (record->kind == TW_RECORD_TOUCH) {
        // A new finger in the place of one that has just lifted would hide where that one ended.
        const tw_touch_state *touch = &state->touches[record->number];
        held = touch->held;
        pressed = released = touch->released;
    } else if (record->kind == TW_RECORD_PLAYER) {
        const tw_player_state *player = &state->players[record->player];
        held = player->is_present;
        pressed = player->joined;
        released = player->left;
    } else {
        return false;
    }
    return record->on != held && (record->on ? pressed : released);
}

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

static void emit(tw_input *input, tw_input_record record) {
    tw_input_record *outdated = find_outdated(&input->step, &record);
    *(outdated ? outdated : TW_PUSH(input->step.records)) = record;
    tw_input_state_apply(&input->preview, &input->actions, &record);
}

/// Emits all that has changed, or nothing and returns false if any of it must wait.
static bool catch_up(tw_input *input) {
    tw_step_input *changes = &input->changes;
    changes->records.count = 0;
    tw_list_input_changes(&input->live, &input->preview, changes);
    for (uint32_t i = 0; i < changes->records.count; i++)
        if (repeats_an_edge(&input->preview, &changes->records.items[i]))
            return false;
    for (uint32_t i = 0; i < changes->records.count; i++)
        emit(input, changes->records.items[i]);
    return true;
}

/// A step cannot tell the order of its text and its keys, so its text always comes first.
static bool can_type(const tw_input_state *state, uint32_t code) {
    static const tw_control editing_keys[] = {
        TW_KEY_BACKSPACE, TW_KEY_DELETE, TW_KEY_RETURN, TW_KEY_NUM_ENTER, TW_KEY_TAB, TW_KEY_LEFT,
        TW_KEY_RIGHT,     TW_KEY_UP,     TW_KEY_DOWN,   TW_KEY_HOME,      TW_KEY_END};
    for (int i = 0; i < TW_COUNT(editing_keys); i++)
        if (tw_input_state_button(state, 0, editing_keys[i]).flags & TW_BUTTON_PRESSED)
            return false;
    return tw_input_state_can_type(state, code);
}

const tw_step_input *tw_input_next(tw_input *input) {
    tw_step_input_clear(&input->step);
    if (!input->is_behind && input->queue.count == 0)
        return &input->step;
    input->preview = input->state;
    tw_input_state_begin_step(&input->preview);

    bool has_room = !input->is_behind || catch_up(input);
    uint32_t taken = 0;
    for (; has_room && taken < input->queue.count; taken++) {
        const tw_checked_event *checked = &input->queue.items[taken];
        const tw_input_event *event = &checked->event;
        if (event->kind == TW_INPUT_TEXT) {
            if (!can_type(&input->preview, checked->character))
                break;
            emit(input,
                 (tw_input_record){.kind = TW_RECORD_CHARACTER, .number = checked->character});
        } else if (event->kind == TW_INPUT_WHEEL) {
            emit(input,
                 (tw_input_record){.kind = TW_RECORD_WHEEL, .values = {event->xy.x, event->xy.y}});
        } else {
            tw_live_apply(&input->live, checked);
            has_room = catch_up(input);
        }
    }
    input->queue.count -= taken;
    memmove(input->queue.items, input->queue.items + taken,
            input->queue.count * sizeof *input->queue.items);
    // A full state may have turned a press away, which releases will make room for.
    input->is_behind = !has_room || input->preview.button_count == TW_MAX_BUTTONS;
    return &input->step;
}
