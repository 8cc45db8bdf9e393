// A game's input as one object: its action table, its queue and its state.
#include "sim/input/internal.h"
#include "sim/input/live.h"

_Thread_local tw_input *tw_thread_input;

tw_input *tw_input_create(const tw_action_desc *actions, int steps_per_second, tw_vec2 logical_size,
                          tw_failure *failure) {
    tw_input *input = TW_NEW(tw_input);
    if (!tw_action_table_fill(&input->actions, actions, failure)) {
        tw_free(input);
        return NULL;
    }
    input->steps_per_second = steps_per_second;
    input->state.viewport = (tw_viewport_state){.size = logical_size, .has_focus = true};
    input->state.players[0].is_present = true;
    tw_input_queue_init(&input->queue, &input->actions, input->state.viewport);
    return input;
}

void tw_input_destroy(tw_input *input) {
    if (input)
        tw_input_queue_free(&input->queue);
    tw_free(input);
}

void tw_input_post(tw_input *input, const tw_input_event *event) {
    tw_input_queue_post(&input->queue, event);
}

const tw_step_input *tw_input_next(tw_input *input) {
    return tw_input_queue_next(&input->queue, &input->state);
}

const tw_step_input *tw_input_substitute(tw_input *input, const tw_step_input *step,
                                         bool keeps_text) {
    tw_step_input *copy = &input->queue.step;
    tw_input_queue_skip(&input->queue);
    tw_step_input_copy(copy, step);
    copy->payloads.count = 0;
    for (uint32_t i = 0; i < step->payloads.count; i++)
        if (keeps_text || step->payloads.items[i].kind != TW_PAYLOAD_TEXT)
            copy->payloads.items[copy->payloads.count++] = step->payloads.items[i];
    return copy;
}

void tw_input_skip(tw_input *input) {
    tw_input_queue_skip(&input->queue);
}

const char *tw_input_action_name(const tw_input *input, uint64_t id) {
    int index = tw_action_index(&input->actions, id);
    return index < 0 ? NULL : input->actions.names[index];
}

void tw_input_add_payload(tw_input *input, tw_payload_kind kind, uint64_t key, const void *bytes,
                          size_t size) {
    tw_step_input_add_payload(&input->queue.step, kind, key, bytes, size);
}

void tw_input_drop_payloads(tw_input *input, uint32_t count) {
    tw_step_input *step = &input->queue.step;
    if (count < step->payloads.count) {
        step->payload_bytes.size = step->payloads.items[count].offset;
        step->payloads.count = count;
    }
}

const tw_step_input *tw_input_latest(const tw_input *input) {
    return &input->queue.step;
}

void tw_input_apply(tw_input *input, const tw_step_input *step) {
    tw_input_state *state = &input->state;
    tw_viewport_state before = state->viewport;
    tw_input_state_begin_step(state);
    for (uint32_t i = 0; i < step->records.count; i++)
        tw_input_state_apply(state, &input->actions, &step->records.items[i]);
    state->viewport_changed = !tw_viewports_equal(before, state->viewport);
}

tw_input_state *tw_input_get_state(tw_input *input) {
    return &input->state;
}

void tw_input_resync(tw_input *input) {
    input->queue.is_behind = true;
}

void tw_input_save_queue(const tw_input *input, tw_buffer *buffer) {
    TW_SAVE_ARRAY(buffer, input->queue.pending.events);
    TW_SAVE(buffer, input->queue.live);
    TW_SAVE(buffer, input->queue.is_behind);
}

void tw_input_load_queue(tw_input *input, tw_reader *reader) {
    TW_LOAD_ARRAY(reader, input->queue.pending.events);
    TW_LOAD(reader, input->queue.live);
    TW_LOAD(reader, input->queue.is_behind);
}

void tw_input_seat_players(tw_input *input, int max_players) {
    tw_seats_keep_for(&input->queue.live, input->state.players, max_players);
    tw_input_resync(input);
}

void tw_input_restore_bindings(tw_input *input, const tw_rebound *chosen) {
    tw_live_restore_bindings(&input->queue.live, chosen);
    tw_input_resync(input);
}

const tw_action_table *tw_input_action_table(const tw_input *input) {
    return &input->actions;
}

tw_dead_zones tw_input_dead_zones(const tw_input *input) {
    return input->queue.live.dead_zones;
}

void tw_input_restore_dead_zones(tw_input *input, tw_dead_zones zones) {
    input->queue.live.dead_zones = zones;
}

int tw_input_max_players(const tw_input *input) {
    return input->queue.live.max_players;
}

bool tw_input_viewport_changed(const tw_input *input) {
    return input->state.viewport_changed;
}

bool tw_input_find_pad(const tw_input *input, int player, uint64_t *device) {
    const tw_pad *pad = player >= 0 ? tw_live_pad_of(&input->queue.live, player) : NULL;
    if (pad)
        *device = pad->device;
    return pad != NULL;
}
