// The cache of recorded text measurements: two epochs, which take turns as the steps advance.
#include "sim/text/measurements.h"

#include <assert.h>
#include <string.h>

void tw_measurements_free(tw_measurements *cache) {
    for (int i = 0; i < TW_COUNT(cache->epochs); i++) {
        tw_map_free(&cache->epochs[i].index);
        tw_free(cache->epochs[i].entries.items);
        tw_buffer_free(&cache->epochs[i].bytes);
    }
}

static size_t current_epoch(const tw_measurements *cache) {
    return (size_t)(cache->step / TW_TEXT_EPOCH_STEPS % 2);
}

void tw_measurements_begin_step(tw_measurements *cache, uint64_t step,
                                const tw_step_input *recorded) {
    cache->is_live = !recorded;
    cache->timeline += cache->is_live && step != cache->newest_step + 1;
    cache->step = step;
    if (cache->is_live || step > cache->newest_step)
        cache->newest_step = step;

    tw_text_epoch *epoch = &cache->epochs[current_epoch(cache)];
    if (epoch->number != step / TW_TEXT_EPOCH_STEPS) {
        epoch->number = step / TW_TEXT_EPOCH_STEPS;
        tw_map_clear(&epoch->index);
        epoch->entries.count = 0;
        epoch->bytes.size = 0;
    }
    for (uint32_t i = 0; recorded && i < recorded->payloads.count; i++) {
        const tw_payload *payload = &recorded->payloads.items[i];
        if (payload->kind == TW_PAYLOAD_TEXT)
            tw_measurements_put(cache, payload->key, tw_payload_bytes(recorded, payload),
                                payload->size);
    }
}

bool tw_measurements_find(const tw_measurements *cache, uint64_t key, tw_measurement *found) {
    const tw_text_epoch *epoch = &cache->epochs[current_epoch(cache)];
    uint32_t index = tw_map_get(&epoch->index, key);
    const tw_cached_measurement *entry = index == TW_MISSING ? NULL : &epoch->entries.items[index];
    if (!entry || (cache->is_live && entry->timeline != cache->timeline))
        return false;
    assert((size_t)entry->offset + entry->size <= epoch->bytes.size);
    *found = tw_measurement_at(&epoch->bytes, entry->offset, entry->size);
    return true;
}

void tw_measurements_put(tw_measurements *cache, uint64_t key, const uint8_t *bytes,
                         uint32_t size) {
    tw_text_epoch *epoch = &cache->epochs[current_epoch(cache)];
    uint32_t index = tw_map_get(&epoch->index, key);
    if (index == TW_MISSING) {
        index = epoch->entries.count;
        tw_map_put(&epoch->index, key, index);
        *TW_PUSH(epoch->entries) = (tw_cached_measurement){0};
    }
    tw_cached_measurement *entry = &epoch->entries.items[index];
    if (size > entry->size) {
        entry->offset = (uint32_t)epoch->bytes.size;
        tw_buffer_extend(&epoch->bytes, size);
    }
    if (size > 0)
        memcpy(epoch->bytes.bytes + entry->offset, bytes, size);
    entry->size = size;
    entry->timeline = cache->timeline;
}
