// Applying records to the input state, which is the only way that it changes; and a step's input as
// a list of records and payloads.
#include "base/utf8.h"
#include "sim/input/internal.h"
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
TW_ENGINE_STRUCT(tw_player_devices, (tw_pointer_state, pointer), (tw_touch_state, touches),
                 taken_touches, text);
TW_ENGINE_STRUCT(tw_seat_state, is_taken, is_interrupted, local, keyboard, (tw_rebound, rebound));
TW_ENGINE_STRUCT(tw_before_load, is_kept, (tw_viewport_state, viewport),
                 (tw_player_state, players));
// The fields of a match come last, for `tw_input_state_type`.
TW_ENGINE_STRUCT(tw_input_state, (tw_viewport_state, viewport), viewport_changed,
                 (tw_pointer_state, pointer), (tw_touch_state, touches), taken_touches, text,
                 (tw_player_state, players), (tw_motion_state, motion), button_count,
                 (tw_button_state, buttons), (tw_rebound, rebound),
                 (tw_standing_requests, standing), is_online, (tw_player_devices, others),
                 (tw_seat_state, seats), (tw_before_load, before_load));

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

void tw_age_devices(tw_player_devices *devices) {
    devices->pointer.motion = devices->pointer.wheel = tw_xy(0, 0);
    memset(devices->text, 0, sizeof devices->text);
    for (int i = 0; i < TW_MAX_TOUCHES; i++) {
        if (!devices->touches[i].held) {
            devices->touches[i] = (tw_touch_state){0};
            devices->taken_touches &= ~(1U << i);
        }
        devices->touches[i].pressed = devices->touches[i].released = false;
    }
}

void tw_input_state_begin_step(tw_input_state *state) {
    assert(state->button_count >= 0 && state->button_count <= tw_button_limit(state));
    age_buttons(state);
    tw_age_devices(&state->first);
    for (int i = 0; i < TW_MAX_PLAYERS; i++)
        state->players[i].joined = state->players[i].left = false;
    if (state->is_online)
        tw_age_seats(state);
}

static void apply_button(tw_input_state *state, tw_pointer_state *pointer,
                         const tw_input_record *record) {
    if (!record->id || record->number > TW_FULL_STRENGTH)
        return;
    int i = tw_find_button(state->buttons, state->button_count, record->player, record->id);
    if (i == state->button_count) {
        if (state->is_online ? !tw_make_room_for_button(state, record) : i == TW_MAX_BUTTONS)
            return;
        i = state->button_count++;
        state->buttons[i] = (tw_button_state){.id = record->id, .player = record->player};
    }
    tw_button_state *button = &state->buttons[i];
    button->strength = (uint16_t)record->number;

    bool was_held = button->flags & TW_BUTTON_HELD;
    if (record->on && !was_held) {
        button->flags &= TW_BUTTON_RELEASED;
        button->flags |= TW_BUTTON_HELD | TW_BUTTON_PRESSED;
        button->steps = 0;
        if (tw_is_mouse_id(record->id))
            pointer->pressed_at = pointer->position;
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

static void apply_touch(tw_player_devices *devices, const tw_input_record *record) {
    if (record->number >= TW_MAX_TOUCHES)
        return;
    tw_touch_state *touch = &devices->touches[record->number];
    touch->position = tw_xy(record->values[0], record->values[1]);
    if (record->on && !touch->held) {
        touch->pressed = true;
        devices->taken_touches &= ~(1U << record->number);
        touch->pressed_at = touch->position;
    }
    touch->released |= touch->held && !record->on;
    touch->held = record->on;
}

bool tw_input_state_can_type(const tw_input_state *state, int player, uint32_t code) {
    const char *text = tw_devices_of(state, player)->text;
    char bytes[4];
    return strlen(text) + (size_t)(tw_utf8_put(bytes, code) - bytes) < sizeof state->text;
}

static void append_character(tw_input_state *state, int player, uint32_t code) {
    char *text = tw_devices_of(state, player)->text;
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code <= 0x10ffff && !is_surrogate && tw_input_state_can_type(state, player, code))
        tw_utf8_put(text + strlen(text), code);
}

void tw_set_presence(tw_player_state *player, bool is_present) {
    player->joined |= is_present && !player->is_present;
    player->left |= !is_present && player->is_present;
    player->is_present = is_present;
}

static void apply_player(tw_player_state *player, const tw_input_record *record) {
    tw_set_presence(player, record->on);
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
    tw_rebound *rebound = tw_rebound_of(state, slot.player);
    if (record->on)
        tw_rebound_put(rebound, slot, (tw_control)control);
    else
        tw_rebound_remove(rebound, slot);
}

void tw_input_state_apply(tw_input_state *state, const tw_action_table *actions,
                          const tw_input_record *record) {
    const float *values = record->values;
    if (record->player >= TW_MAX_PLAYERS || !isfinite(values[0] + values[1] + values[2]))
        return;
    tw_vec2 xy = {values[0], values[1]};
    tw_motion_state *motion = &state->motion[record->player];
    int owner = state->is_online ? record->player : 0;
    tw_player_devices *devices = tw_devices_of(state, owner);
    tw_pointer_state *pointer = &devices->pointer;
    switch ((tw_record_kind)record->kind) {
    case TW_RECORD_BUTTON: apply_button(state, pointer, record); break;
    case TW_RECORD_POINTER: move_pointer(pointer, xy); break;
    case TW_RECORD_WHEEL: pointer->wheel = tw_vec2_add(pointer->wheel, xy); break;
    case TW_RECORD_TOUCH: apply_touch(devices, record); break;
    case TW_RECORD_CHARACTER: append_character(state, owner, record->number); break;
    case TW_RECORD_ACCELERATION: memcpy(motion->acceleration, values, sizeof record->values); break;
    case TW_RECORD_SPIN: memcpy(motion->spin, values, sizeof record->values); break;
    case TW_RECORD_PLAYER: apply_player(&state->players[record->player], record); break;
    case TW_RECORD_VIEWPORT:
        state->viewport = (tw_viewport_state){
            .size = xy, .has_focus = record->on, .is_fullscreen = record->number != 0};
        break;
    case TW_RECORD_BINDING: apply_binding(state, actions, record); break;
    case TW_RECORD_SEAT: tw_apply_seat(state, record); break;
    }
}
