#include "sim/text/measurements.h"

#include <string.h>
#include <tickwork/base.h>

void tw_answers_free(tw_answers *answers) {
    for (int i = 0; i < TW_COUNT(answers->epochs); i++) {
        tw_map_free(&answers->epochs[i].index);
        tw_free(answers->epochs[i].answers.items);
        tw_buffer_free(&answers->epochs[i].bytes);
    }
}

static size_t current(const tw_answers *answers) {
    return (size_t)(answers->step / TW_TEXT_EPOCH_STEPS % 2);
}

void tw_answers_begin_step(tw_answers *answers, uint64_t step, const tw_step_input *recorded) {
    answers->is_live = !recorded;
    answers->timeline += answers->is_live && step != answers->newest_step + 1;
    answers->step = step;
    if (answers->is_live || step > answers->newest_step)
        answers->newest_step = step;

    tw_epoch *epoch = &answers->epochs[current(answers)];
    if (epoch->number != step / TW_TEXT_EPOCH_STEPS) {
        epoch->number = step / TW_TEXT_EPOCH_STEPS;
        tw_map_clear(&epoch->index);
        epoch->answers.count = 0;
        epoch->bytes.size = 0;
    }
    for (uint32_t i = 0; recorded && i < recorded->payloads.count; i++) {
        const tw_payload *payload = &recorded->payloads.items[i];
        if (payload->kind == TW_PAYLOAD_TEXT)
            tw_answers_keep(answers, payload->key, tw_payload_bytes(recorded, payload),
                            payload->size);
    }
}

bool tw_answers_find(const tw_answers *answers, uint64_t key, tw_answer *answer) {
    const tw_epoch *epoch = &answers->epochs[current(answers)];
    uint32_t index = tw_map_get(&epoch->index, key);
    const tw_kept_answer *kept = index == TW_MISSING ? NULL : &epoch->answers.items[index];
    bool is_usable = kept && (!answers->is_live || kept->timeline == answers->timeline);
    *answer = tw_answer_in(&epoch->bytes, is_usable ? kept->offset : 0, is_usable ? kept->size : 0);
    return is_usable;
}

void tw_answers_keep(tw_answers *answers, uint64_t key, const uint8_t *bytes, uint32_t size) {
    tw_epoch *epoch = &answers->epochs[current(answers)];
    uint32_t index = tw_map_get(&epoch->index, key);
    if (index == TW_MISSING) {
        index = epoch->answers.count;
        tw_map_put(&epoch->index, key, index);
        *TW_PUSH(epoch->answers) = (tw_kept_answer){0};
    }
    tw_kept_answer *kept = &epoch->answers.items[index];
    if (size > kept->size) {
        kept->offset = (uint32_t)epoch->bytes.size;
        tw_buffer_extend(&epoch->bytes, size);
    }
    if (size > 0)
        memcpy(epoch->bytes.bytes + kept->offset, bytes, size);
    kept->size = size;
    kept->timeline = answers->timeline;
}

void tw_answer_write(tw_buffer *bytes, uint32_t number) {
    for (; number >= 128; number >>= 7)
        *tw_buffer_extend(bytes, 1) = (uint8_t)(number | 128);
    *tw_buffer_extend(bytes, 1) = (uint8_t)number;
}
