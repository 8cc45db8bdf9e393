// A ring of steps' inputs, which grows as far ahead as input is planned.
#include "play/match/schedule.h"

#include "base/hash.h"
#include "play/replay/format.h"
#include <assert.h>
#include <string.h>

enum {
    USUAL_RECORDS = 64 ///< The ring keeps the room for so many in each step.
};

void tw_schedule_free(tw_schedule *schedule) {
    for (uint32_t i = 0; i < schedule->capacity; i++)
        tw_step_input_free(&schedule->ring[i].input);
    tw_free(schedule->ring);
    *schedule = (tw_schedule){0};
}

void tw_schedule_restart(tw_schedule *schedule, uint64_t step) {
    tw_schedule_free(schedule);
    schedule->confirmed = schedule->closed = schedule->last = step;
}

static void grow(tw_schedule *schedule) {
    uint32_t capacity = schedule->capacity ? 2 * schedule->capacity : 32;
    tw_planned_step *ring = TW_NEW_ARRAY(tw_planned_step, capacity);
    for (uint64_t step = schedule->confirmed + 1; step <= schedule->confirmed + schedule->capacity;
         step++)
        ring[step % capacity] = schedule->ring[step % schedule->capacity];
    tw_free(schedule->ring);
    schedule->ring = ring;
    schedule->capacity = capacity;
}

tw_planned_step *tw_schedule_at(tw_schedule *schedule, uint64_t step) {
    assert(step > schedule->confirmed && step - schedule->confirmed < INT32_MAX);
    while (step - schedule->confirmed > schedule->capacity)
        grow(schedule);
    schedule->last = step > schedule->last ? step : schedule->last;
    return &schedule->ring[step % schedule->capacity];
}

tw_planned_step *tw_schedule_close(tw_schedule *schedule, const tw_step_input *first) {
    tw_planned_step *step = tw_schedule_at(schedule, ++schedule->closed);
    tw_sort_records(&step->input);
    const uint32_t count = step->input.records.count, added = first->records.count;
    if (added > 0) {
        tw_append_records(&step->input, first);
        tw_input_record *records = step->input.records.items;
        memmove(records + added, records, count * sizeof *records);
        memcpy(records, first->records.items, added * sizeof *records);
    }
    return step;
}

size_t tw_schedule_weigh(tw_schedule *schedule, uint64_t step) {
    tw_planned_step *planned = tw_schedule_at(schedule, step);
    const tw_step_input *input = &planned->input;
    schedule->size -= planned->size;
    planned->size = input->records.count * sizeof(tw_input_record) +
                    input->payloads.count * sizeof(tw_payload) + input->payload_bytes.size;
    return schedule->size += planned->size;
}

void tw_schedule_confirm(tw_schedule *schedule) {
    assert(schedule->confirmed < schedule->closed);
    tw_step_input *input = &tw_schedule_at(schedule, schedule->confirmed + 1)->input;
    if (input->payloads.count > 0 || input->records.count > USUAL_RECORDS) // As with a whole slot.
        tw_step_input_free(input);
    tw_step_input_clear(input);
    tw_schedule_weigh(schedule, schedule->confirmed + 1);
    schedule->confirmed++;
}

void tw_append_records(tw_step_input *to, const tw_step_input *from) {
    for (uint32_t i = 0; i < from->records.count; i++)
        *TW_PUSH(to->records) = from->records.items[i];
}

static int by_player(const void *a, const void *b, const void *user) {
    (void)user;
    return ((const tw_input_record *)a)->player - ((const tw_input_record *)b)->player;
}

void tw_sort_records(tw_step_input *input) {
    tw_sort(input->records.items, (int)input->records.count, by_player, NULL);
}

uint64_t tw_input_digest(const tw_step_input *input) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < input->records.count; i++) {
        const tw_input_record *record = &input->records.items[i];
        const uint64_t fields[] = {record->id,
                                   record->number,
                                   record->kind,
                                   record->player,
                                   record->on,
                                   tw_bits_of_float(record->values[0]),
                                   tw_bits_of_float(record->values[1]),
                                   tw_bits_of_float(record->values[2])};
        digest = tw_hash_bytes(fields, sizeof fields, digest);
    }
    for (uint32_t i = 0; i < input->payloads.count; i++)
        if (input->payloads.items[i].kind != TW_PAYLOAD_TEXT)
            digest = tw_mix64(digest + 1); // An open step has none, so their bytes do not matter.
    return digest;
}
