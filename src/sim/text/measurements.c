// How text measurements enter a step. They come from the host's fonts, so they are input.
//
// A live step has the host measure, and adds the result to its own input as a payload. A replayed
// step reads what the payloads hold. Steps are grouped into epochs, and a measurement is recorded
// once in each epoch that uses it. So what a step may rely on follows from its number and the
// recording alone, and only the latest two epochs need be cached. Drawing bypasses this cache.
#include "base/context.h"
#include "base/hash.h"
#include "sim/input/input.h"
#include "sim/text/typesetter.h"
#include <assert.h>
#include <string.h>

void tw_measurements_free(tw_measurements *cache) {
    for (int i = 0; i < TW_COUNT(cache->epochs); i++) {
        tw_map_free(&cache->epochs[i].index);
        tw_free(cache->epochs[i].entries.items);
        tw_buffer_free(&cache->epochs[i].bytes);
    }
}

static tw_text_epoch *current_epoch(tw_measurements *cache) {
    return &cache->epochs[cache->step / TW_TEXT_EPOCH_STEPS % 2];
}

/// Replaces any earlier measurement with that key.
static void remember(tw_measurements *cache, uint64_t key, const uint8_t *bytes, uint32_t size) {
    tw_text_epoch *epoch = current_epoch(cache);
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

void tw_typesetter_begin_step(tw_typesetter *typesetter, uint64_t step,
                              const tw_step_input *recorded) {
    tw_measurements *cache = &typesetter->measurements;
    cache->is_live = !recorded;
    cache->timeline += cache->is_live && step != cache->newest_step + 1;
    cache->step = step;
    if (cache->is_live || step > cache->newest_step)
        cache->newest_step = step;

    tw_text_epoch *epoch = current_epoch(cache);
    if (epoch->number != step / TW_TEXT_EPOCH_STEPS) {
        epoch->number = step / TW_TEXT_EPOCH_STEPS;
        tw_map_clear(&epoch->index);
        epoch->entries.count = 0;
        epoch->bytes.size = 0;
    }
    for (uint32_t i = 0; recorded && i < recorded->payloads.count; i++) {
        const tw_payload *payload = &recorded->payloads.items[i];
        if (payload->kind == TW_PAYLOAD_TEXT)
            remember(cache, payload->key, tw_payload_bytes(recorded, payload), payload->size);
    }
}

tw_measurement tw_typesetter_measure(tw_typesetter *typesetter, const tw_measure_request *request) {
    uint64_t key = request->font.hash;
    if (request->word)
        key = tw_hash_bytes(request->word, request->word_size, key + request->is_right_to_left);
    if (tw_thread_typesetter != typesetter || tw_context_current()->activity != TW_IN_STEP)
        return tw_shaper_measure(&typesetter->shaper, key, request);

    // After a reload a step measures afresh, while the steps before it keep their own results.
    uint64_t step_key = key + (tw_thread_assets ? tw_thread_assets->generation : 0);
    tw_measurements *cache = &typesetter->measurements;
    const tw_text_epoch *epoch = current_epoch(cache);
    uint32_t index = tw_map_get(&epoch->index, step_key);
    const tw_cached_measurement *entry = index == TW_MISSING ? NULL : &epoch->entries.items[index];
    if (entry && (!cache->is_live || entry->timeline == cache->timeline)) {
        assert((size_t)entry->offset + entry->size <= epoch->bytes.size);
        const uint8_t *bytes = entry->size > 0 ? epoch->bytes.bytes + entry->offset : NULL;
        return (tw_measurement){bytes, entry->size, TW_MISSING};
    }
    // A replayed step may still measure something new, as when it rebuilds a cache.
    tw_measurement fresh = tw_shaper_measure(&typesetter->shaper, key, request);
    if (cache->is_live) {
        remember(cache, step_key, fresh.bytes, fresh.size);
        tw_input_add_payload(tw_thread_input, TW_PAYLOAD_TEXT, step_key, fresh.bytes, fresh.size);
    }
    return fresh;
}
