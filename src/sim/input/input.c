// A game's input as one object: its life, and what the game asks of it around a step. queue.c makes
// each step's records.
#include "sim/input/internal.h"

_Thread_local tw_input *tw_thread_input;

tw_input *tw_input_create(const tw_action_desc *actions, int steps_per_second, tw_vec2 logical_size,
                          tw_failure *failure) {
    tw_input *input = TW_NEW(tw_input);
    if (!tw_action_table_fill(&input->actions, actions, failure)) {
        tw_free(input);
        return NULL;
    }
    input->steps_per_second = steps_per_second;
    input->cause = input->widget_user = TW_NO_SEAT;
    input->state.viewport = (tw_viewport_state){.size = logical_size, .has_focus = true};
    input->state.players[0].is_present = true;
    input->live.actions = &input->actions;
    input->live.bindings = input->actions.bindings;
    input->live.dead_zones = (tw_dead_zones){.stick = 0.2f, .trigger = 0.05f};
    input->live.max_players = input->actions.player_count;
    input->live.viewport = input->state.viewport;
    const uint32_t first_capacity = 64;
    TW_RESERVE(input->queue, first_capacity);
    TW_RESERVE(input->step.records, first_capacity);
    TW_RESERVE(input->changes.records, first_capacity);
    return input;
}

void tw_input_destroy(tw_input *input) {
    if (!input)
        return;
    tw_free(input->queue.items);
    tw_step_input_free(&input->step);
    tw_step_input_free(&input->changes);
    tw_step_input_free(&input->sample);
    tw_free(input);
}

const tw_step_input *tw_input_substitute(tw_input *input, const tw_step_input *step,
                                         bool keeps_text) {
    tw_step_input *copy = &input->step;
    if (!input->has_seating)
        tw_input_skip(input);
    tw_step_input_copy(copy, step);
    copy->payloads.count = 0;
    for (uint32_t i = 0; i < step->payloads.count; i++)
        if (keeps_text || step->payloads.items[i].kind != TW_PAYLOAD_TEXT)
            copy->payloads.items[copy->payloads.count++] = step->payloads.items[i];
    return copy;
}

const char *tw_input_action_name(const tw_input *input, uint64_t id) {
    int index = tw_action_index(&input->actions, id);
    return index < 0 ? NULL : input->actions.names[index];
}

void tw_input_add_payload(tw_input *input, tw_payload_kind kind, uint64_t key, const void *bytes,
                          size_t size) {
    tw_step_input_add_payload(&input->step, kind, key, bytes, size);
}

void tw_input_drop_payloads(tw_input *input, uint32_t count) {
    tw_step_input *step = &input->step;
    if (count < step->payloads.count) {
        step->payload_bytes.size = step->payloads.items[count].offset;
        step->payloads.count = count;
    }
}

const tw_step_input *tw_input_latest(const tw_input *input) {
    return &input->step;
}

void tw_input_apply(tw_input *input, const tw_step_input *step) {
    tw_input_state *state = &input->state;
    tw_viewport_state before = state->viewport;
    input->widget_user = TW_NO_SEAT;
    input->widget_steps_left -= input->widget_steps_left > 0;
    tw_input_state_begin_step(state);
    for (uint32_t i = 0; i < step->records.count; i++)
        tw_input_state_apply(state, &input->actions, &step->records.items[i]);
    state->viewport_changed = !tw_viewports_equal(before, state->viewport);
}

tw_input_state *tw_input_get_state(tw_input *input) {
    return &input->state;
}

void tw_input_resync(tw_input *input) {
    input->is_behind = true;
}

void tw_input_save_queue(const tw_input *input, tw_buffer *buffer) {
    TW_SAVE_ARRAY(buffer, input->queue);
    TW_SAVE(buffer, input->live);
    TW_SAVE(buffer, input->is_behind);
}

void tw_input_load_queue(tw_input *input, tw_reader *reader) {
    TW_LOAD_ARRAY(reader, input->queue);
    TW_LOAD(reader, input->live);
    TW_LOAD(reader, input->is_behind);
}

void tw_input_seat_players(tw_input *input, int max_players) {
    bool is_new_limit =
        max_players >= 1 && max_players <= TW_MAX_PLAYERS && max_players != input->live.max_players;
    if (!input->has_seating)
        tw_seats_keep_for(&input->live, input->state.players, max_players);
    else if (is_new_limit)
        tw_seats_set_count(&input->live, max_players);
    tw_input_resync(input);
}

void tw_input_restore_bindings(tw_input *input, const tw_rebound *chosen) {
    tw_live_restore_bindings(&input->live, chosen);
    tw_input_resync(input);
}

const tw_rebound *tw_input_own_bindings(const tw_input *input) {
    bool is_in_match = input->has_seating || input->state.is_online;
    return is_in_match ? &input->live.rebound : &input->state.rebound;
}

const tw_action_table *tw_input_action_table(const tw_input *input) {
    return &input->actions;
}

tw_dead_zones tw_input_dead_zones(const tw_input *input) {
    return input->live.dead_zones;
}

void tw_input_restore_dead_zones(tw_input *input, tw_dead_zones zones) {
    input->live.dead_zones = zones;
}

int tw_input_max_players(const tw_input *input) {
    return input->live.max_players;
}

bool tw_input_viewport_changed(const tw_input *input) {
    return input->state.viewport_changed;
}

bool tw_input_find_pad(const tw_input *input, int player, uint64_t *device) {
    if (player < 0 || player >= TW_MAX_PLAYERS)
        return false;
    const tw_pad *pad =
        tw_live_latest_pad(&input->live, tw_locals_in(tw_input_seating(input), player));
    if (pad)
        *device = pad->device;
    return pad != NULL;
}

bool tw_input_is_bound(const tw_input *input, tw_control control) {
    for (tw_slot at = {0}; at.player < TW_MAX_PLAYERS; tw_next_slot(&at, input->actions.count))
        if (control != TW_NO_CONTROL && tw_bound_control(&input->live.bindings, at) == control)
            return true;
    return false;
}

tw_input_reads *tw_input_get_reads(tw_input *input) {
    return &input->reads;
}

const tw_seating *tw_input_seating(const tw_input *input) {
    return input->has_seating ? &input->seating : NULL;
}

bool tw_input_state_is_online(const tw_input_state *state) {
    return state->is_online;
}

int tw_input_cause(const tw_input *input) {
    return input->cause;
}

void tw_input_set_cause(tw_input *input, int seat) {
    input->cause = seat;
}

bool tw_input_serves_cause(const tw_input *input, bool is_in_step) {
    if (!is_in_step || !input->has_seating)
        return !is_in_step || !input->state.is_online;
    // A Quit button may tell of its click by an event, or fade the screen first.
    int cause = input->cause == TW_NO_SEAT && input->widget_steps_left > 0 ? input->last_widget_user
                                                                           : input->cause;
    for (int local = 0; cause != TW_NO_SEAT && local < TW_MAX_PLAYERS; local++)
        if (input->seating.seats[local] == cause)
            return true;
    return cause == TW_NO_SEAT && !input->is_guest;
}

int tw_input_widget_user(const tw_input *input) {
    return input->widget_user;
}

void tw_input_note_widget_user(tw_input *input, int seat) {
    input->cause = input->widget_user = input->last_widget_user = seat;
    input->widget_steps_left = 2 * input->steps_per_second;
}
