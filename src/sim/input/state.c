// Applying records to the input state, which is the only way that it changes; and a step's input as
// a list of records and payloads.
#include "sim/input/state.h"
#include "base/utf8.h"
#include "sim/reflect/engine_types.h"
#include <assert.h>
#include <math.h>
#include <string.h>

TW_ENGINE_STRUCT(tw_viewport_state, size, has_focus, is_fullscreen);
TW_ENGINE_STRUCT(tw_pointer_state, position, motion, wheel, pressed_at, is_known);
TW_ENGINE_STRUCT(tw_touch_state, position, pressed_at, pressed, held, released);
TW_ENGINE_STRUCT(tw_player_state, is_present, joined, left, has_pad, uses_pad);
TW_ENGINE_STRUCT(tw_motion_state, acceleration, spin);
TW_ENGINE_STRUCT(tw_button_state, id, steps, strength, player, flags);
TW_ENGINE_STRUCT(tw_rebound, entries);
TW_ENGINE_STRUCT(tw_standing_requests, max_players, text_input, motion_sensors);
TW_ENGINE_STRUCT(tw_input_state, (tw_viewport_state, viewport), viewport_changed,
                 (tw_pointer_state, pointer), (tw_touch_state, touches), taken_touches, text,
                 (tw_player_state, players), (tw_motion_state, motion), button_count,
                 (tw_button_state, buttons), (tw_rebound, rebound),
                 (tw_standing_requests, standing));

void tw_step_input_clear(tw_step_input *step) {
    step->records.count = step->payloads.count = 0;
    step->payload_bytes.size = 0;
}

void tw_step_input_add_payload(tw_step_input *step, tw_payload_kind kind, uint64_t key,
                               const void *bytes, size_t size) {
    *TW_PUSH(step->payloads) =
        (tw_payload){key, (uint32_t)step->payload_bytes.size, (uint32_t)size, kind};
    tw_buffer_write(&step->payload_bytes, bytes, size);
}

const uint8_t *tw_payload_bytes(const tw_step_input *step, const tw_payload *payload) {
    return payload->size > 0 ? step->payload_bytes.bytes + payload->offset : NULL;
}

void tw_step_input_copy(tw_step_input *to, const tw_step_input *from) {
    tw_step_input_clear(to);
    for (uint32_t i = 0; i < from->payloads.count; i++)
        *TW_PUSH(to->payloads) = from->payloads.items[i];
    tw_buffer_write(&to->payload_bytes, from->payload_bytes.bytes, from->payload_bytes.size);
    for (uint32_t i = 0; i < from->records.count; i++)
        *TW_PUSH(to->records) = from->records.items[i];
}

void tw_step_input_free(tw_step_input *step) {
    tw_free(step->records.items);
    tw_free(step->payloads.items);
    tw_buffer_free(&step->payload_bytes);
    *step = (tw_step_input){0};
}

bool tw_viewports_equal(tw_viewport_state a, tw_viewport_state b) {
    return a.size.x == b.size.x && a.size.y == b.size.y && a.has_focus == b.has_focus &&
           a.is_fullscreen == b.is_fullscreen;
}

int tw_find_button(const tw_button_state *buttons, int count, int player, uint64_t id) {
    int i = 0;
    while (i < count && (buttons[i].id != id || buttons[i].player != player))
        i++;
    return i;
}

tw_button_state tw_input_state_button(const tw_input_state *state, int player, uint64_t id) {
    int i = tw_find_button(state->buttons, state->button_count, player, id);
    return i < state->button_count ? state->buttons[i] : (tw_button_state){0};
}

static void age_buttons(tw_input_state *state) {
    int kept = 0;
    for (int i = 0; i < state->button_count; i++) {
        tw_button_state button = state->buttons[i];
        state->buttons[i] = (tw_button_state){0};
        button.flags &= button.flags & TW_BUTTON_HELD ? TW_BUTTON_HELD | TW_BUTTON_TAKEN : 0;
        button.steps = button.flags ? button.steps + (button.steps < INT32_MAX) : 0;
        if (button.flags || button.strength)
            state->buttons[kept++] = button;
    }
    state->button_count = kept;
}

void tw_input_state_begin_step(tw_input_state *state) {
    assert(state->button_count >= 0 && state->button_count <= TW_MAX_BUTTONS);
    age_buttons(state);
    state->pointer.motion = state->pointer.wheel = tw_xy(0, 0);
    memset(state->text, 0, sizeof state->text);
    for (int i = 0; i < TW_MAX_TOUCHES; i++) {
        if (!state->touches[i].held) {
            state->touches[i] = (tw_touch_state){0};
            state->taken_touches &= ~(1U << i);
        }
        state->touches[i].pressed = state->touches[i].released = false;
    }
    for (int i = 0; i < TW_MAX_PLAYERS; i++)
        state->players[i].joined = state->players[i].left = false;
}

static void apply_button(tw_input_state *state, const tw_input_record *record) {
    int i = tw_find_button(state->buttons, state->button_count, record->player, record->id);
    if (i == TW_MAX_BUTTONS || !record->id || record->number > TW_FULL_STRENGTH)
        return;
    tw_button_state *button = &state->buttons[i];
    if (i == state->button_count) {
        *button = (tw_button_state){.id = record->id, .player = record->player};
        state->button_count++;
    }
    button->strength = (uint16_t)record->number;

    bool was_held = button->flags & TW_BUTTON_HELD;
    if (record->on && !was_held) {
        button->flags &= TW_BUTTON_RELEASED;
        button->flags |= TW_BUTTON_HELD | TW_BUTTON_PRESSED;
        button->steps = 0;
        if (record->id < TW_CONTROL_LIMIT && tw_is_mouse_button((tw_control)record->id))
            state->pointer.pressed_at = state->pointer.position;
    } else if (!record->on && was_held) {
        button->flags = (uint8_t)((button->flags & ~TW_BUTTON_HELD) | TW_BUTTON_RELEASED);
    }
}

static void move_pointer(tw_pointer_state *pointer, tw_vec2 position) {
    if (pointer->is_known)
        pointer->motion = tw_vec2_add(pointer->motion, tw_vec2_sub(position, pointer->position));
    pointer->position = position;
    pointer->is_known = true;
}

static void apply_touch(tw_input_state *state, const tw_input_record *record) {
    if (record->number >= TW_MAX_TOUCHES)
        return;
    tw_touch_state *touch = &state->touches[record->number];
    touch->position = tw_xy(record->values[0], record->values[1]);
    if (record->on && !touch->held) {
        touch->pressed = true;
        state->taken_touches &= ~(1U << record->number);
        touch->pressed_at = touch->position;
    }
    touch->released |= touch->held && !record->on;
    touch->held = record->on;
}

bool tw_input_state_can_type(const tw_input_state *state, uint32_t code) {
    char bytes[4];
    return strlen(state->text) + (size_t)(tw_utf8_put(bytes, code) - bytes) < sizeof state->text;
}

static void append_character(tw_input_state *state, uint32_t code) {
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code <= 0x10ffff && !is_surrogate && tw_input_state_can_type(state, code))
        tw_utf8_put(state->text + strlen(state->text), code);
}

static void apply_player(tw_player_state *player, const tw_input_record *record) {
    player->joined |= record->on && !player->is_present;
    player->left |= !record->on && player->is_present;
    player->is_present = record->on;
    player->has_pad = record->number & TW_PLAYER_HAS_PAD;
    player->uses_pad = record->number & TW_PLAYER_USES_PAD;
}

static void apply_binding(tw_input_state *state, const tw_action_table *actions,
                          const tw_input_record *record) {
    tw_slot slot = {.player = record->player,
                    .action = tw_action_index(actions, record->id),
                    .index = (int)(record->number % TW_MAX_BINDINGS)};
    uint32_t control = record->number / TW_MAX_BINDINGS;
    if (slot.action < 0 || control >= TW_CONTROL_LIMIT)
        return;
    if (record->on)
        tw_rebound_put(&state->rebound, slot, (tw_control)control);
    else
        tw_rebound_remove(&state->rebound, slot);
}

void tw_input_state_apply(tw_input_state *state, const tw_action_table *actions,
                          const tw_input_record *record) {
    const float *values = record->values;
    if (record->player >= TW_MAX_PLAYERS || !isfinite(values[0] + values[1] + values[2]))
        return;
    tw_vec2 xy = {values[0], values[1]};
    tw_motion_state *motion = &state->motion[record->player];
    switch ((tw_record_kind)record->kind) {
    case TW_RECORD_BUTTON: apply_button(state, record); break;
    case TW_RECORD_POINTER: move_pointer(&state->pointer, xy); break;
    case TW_RECORD_WHEEL: state->pointer.wheel = tw_vec2_add(state->pointer.wheel, xy); break;
    case TW_RECORD_TOUCH: apply_touch(state, record); break;
    case TW_RECORD_CHARACTER: append_character(state, record->number); break;
    case TW_RECORD_ACCELERATION: memcpy(motion->acceleration, values, sizeof record->values); break;
    case TW_RECORD_SPIN: memcpy(motion->spin, values, sizeof record->values); break;
    case TW_RECORD_PLAYER: apply_player(&state->players[record->player], record); break;
    case TW_RECORD_VIEWPORT:
        state->viewport = (tw_viewport_state){
            .size = xy, .has_focus = record->on, .is_fullscreen = record->number != 0};
        break;
    case TW_RECORD_BINDING: apply_binding(state, actions, record); break;
    }
}
