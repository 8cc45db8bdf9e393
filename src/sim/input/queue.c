// Turning queued events into a step's records, and holding back those that would undo an edge which
// the step already has.
#include "sim/input/queue.h"
#include "base/utf8.h"
#include "sim/input/live.h"
#include <string.h>

enum {
    MAX_WAITING = 4096,
    FIRST_CAPACITY = 64
};

void tw_input_queue_init(tw_input_queue *queue, const tw_action_table *actions,
                         tw_viewport_state viewport) {
    tw_live_init(&queue->live, actions, viewport);
    TW_RESERVE(queue->pending.events, FIRST_CAPACITY);
    TW_RESERVE(queue->step.records, FIRST_CAPACITY);
    TW_RESERVE(queue->changes.records, FIRST_CAPACITY);
}

void tw_input_queue_free(tw_input_queue *queue) {
    tw_free(queue->pending.events.items);
    tw_step_input_free(&queue->step);
    tw_step_input_free(&queue->changes);
}

// ---- Coming in ---------------------------------------------------------------------------------

void tw_input_queue_skip(tw_input_queue *queue) {
    for (uint32_t i = 0; i < queue->pending.events.count; i++)
        tw_live_apply(&queue->live, &queue->pending.events.items[i]);
    queue->pending.events.count = 0;
    queue->is_behind = true;
}

/// Dropping events could lose a release, and keeping them all would hold up real input without end.
static void skip_to_the_present(tw_input_queue *queue) {
    tw_log_once(TW_LOG_WARNING, "input",
                "%d events were waiting for a step, so only their end result is kept", MAX_WAITING);
    tw_input_queue_skip(queue);
}

static void enqueue(tw_input_queue *queue, const tw_checked_event *checked) {
    if (queue->pending.events.count == MAX_WAITING)
        skip_to_the_present(queue);
    tw_pending_events_push(&queue->pending, checked);
}

void tw_input_queue_post(tw_input_queue *queue, const tw_input_event *event) {
    tw_checked_event checked;
    if (!tw_input_check(event, queue->live.actions, &checked))
        return;
    if (event->kind != TW_INPUT_TEXT) {
        enqueue(queue, &checked);
        return;
    }
    for (const char *text = event->text; text && *text;) {
        uint32_t code = checked.character = tw_utf8_next(&text);
        bool is_control_code = code < 0x20 || (code >= 0x7f && code < 0xa0);
        if (!is_control_code)
            enqueue(queue, &checked);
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

static void emit(tw_input_queue *queue, tw_input_record record) {
    tw_input_record *outdated = find_outdated(&queue->step, &record);
    *(outdated ? outdated : TW_PUSH(queue->step.records)) = record;
    tw_input_state_apply(&queue->preview, queue->live.actions, &record);
}

/// Emits all that has changed, or nothing and returns false if any of it must wait.
static bool catch_up(tw_input_queue *queue) {
    tw_step_input *changes = &queue->changes;
    changes->records.count = 0;
    tw_list_input_changes(&queue->live, &queue->preview, changes);
    for (uint32_t i = 0; i < changes->records.count; i++)
        if (repeats_an_edge(&queue->preview, &changes->records.items[i]))
            return false;
    for (uint32_t i = 0; i < changes->records.count; i++)
        emit(queue, changes->records.items[i]);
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

const tw_step_input *tw_input_queue_next(tw_input_queue *queue, const tw_input_state *state) {
    tw_step_input_clear(&queue->step);
    if (!queue->is_behind && queue->pending.events.count == 0)
        return &queue->step;
    queue->preview = *state;
    tw_input_state_begin_step(&queue->preview);

    bool is_open = !queue->is_behind || catch_up(queue);
    uint32_t taken = 0;
    for (; is_open && taken < queue->pending.events.count; taken++) {
        const tw_checked_event *checked = &queue->pending.events.items[taken];
        const tw_input_event *event = &checked->event;
        if (event->kind == TW_INPUT_TEXT) {
            if (!can_type(&queue->preview, checked->character))
                break;
            emit(queue,
                 (tw_input_record){.kind = TW_RECORD_CHARACTER, .number = checked->character});
        } else if (event->kind == TW_INPUT_WHEEL) {
            emit(queue,
                 (tw_input_record){.kind = TW_RECORD_WHEEL, .values = {event->xy.x, event->xy.y}});
        } else {
            tw_live_apply(&queue->live, checked);
            is_open = catch_up(queue);
        }
    }
    tw_pending_events_drop(&queue->pending, taken);
    // A full state may have turned a press away, which releases will make room for.
    queue->is_behind = !is_open || queue->preview.button_count == TW_MAX_BUTTONS;
    return &queue->step;
}
