// A typesetter's lifetime, the reloading of its fonts, and the choice between a recorded
// measurement and a fresh one.
#include "sim/text/typesetter.h"

#include "base/context.h"
#include "base/hash.h"
#include "sim/assets/reloads.h"
#include "sim/input/input.h"

_Thread_local tw_typesetter *tw_thread_typesetter;

tw_typesetter *tw_typesetter_create(const tw_host *host) {
    tw_typesetter *typesetter = TW_NEW(tw_typesetter);
    if (host)
        typesetter->shaper.host = *host;
    for (int i = 0; i < TW_COUNT(typesetter->ascii); i++)
        typesetter->ascii[i] = tw_font_glyph((uint32_t)(' ' + i));
    return typesetter;
}

void tw_typesetter_destroy(tw_typesetter *typesetter) {
    if (!typesetter)
        return;
    tw_layout_free(&typesetter->layout);
    tw_measurements_free(&typesetter->measurements);
    tw_shaper_free(&typesetter->shaper);
    tw_atlas_free(&typesetter->atlas);
    tw_free(typesetter);
}

void tw_typesetter_begin_step(tw_typesetter *typesetter, uint64_t step,
                              const tw_step_input *recorded) {
    tw_measurements_begin_step(&typesetter->measurements, step, recorded);
}

void tw_typesetter_reload_changed(tw_typesetter *typesetter, tw_assets *assets) {
    for (uint32_t i = 0; i < typesetter->shaper.files.count; i++) {
        tw_font_file *file = &typesetter->shaper.files.items[i];
        if (tw_watcher_change(assets, file->name) != TW_FILE_CHANGED)
            continue;
        tw_failure failure;
        if (tw_shaper_reopen(&typesetter->shaper, file, &failure)) {
            tw_atlas_clear(&typesetter->atlas);
            tw_reloads_add(assets, "font", file->name);
        } else {
            tw_reloads_refuse("font", file->name, &failure);
        }
    }
}

tw_typesetter *tw_typesetter_borrow(void) {
    return tw_thread_typesetter ? tw_thread_typesetter : tw_typesetter_create(NULL);
}

void tw_typesetter_return(tw_typesetter *typesetter) {
    if (tw_thread_typesetter != typesetter)
        tw_typesetter_destroy(typesetter);
}

tw_measurement tw_typesetter_measure(tw_typesetter *typesetter, const tw_measure_request *request) {
    uint64_t key = request->font.hash;
    if (request->word)
        key = tw_hash_bytes(request->word, request->word_size, key + request->is_right_to_left);
    const tw_context *context = tw_context_current();
    if (tw_thread_typesetter != typesetter || context->activity != TW_IN_STEP)
        return tw_shaper_measure(&typesetter->shaper, key, request);

    // After a reload a step measures afresh, while the steps before it keep their own results.
    uint64_t step_key = key + (tw_thread_assets ? tw_thread_assets->generation : 0);
    tw_measurement measured;
    if (tw_measurements_find(&typesetter->measurements, step_key, &measured))
        return measured;
    // A replayed step may still measure something new, as when it rebuilds a cache.
    measured = tw_shaper_measure(&typesetter->shaper, key, request);
    if (!typesetter->measurements.is_live)
        return measured;
    tw_measurements_put(&typesetter->measurements, step_key, measured.bytes, measured.size);
    tw_input_add_payload(tw_thread_input, TW_PAYLOAD_TEXT, step_key, measured.bytes, measured.size);
    return measured;
}

tw_font_id tw_font(const char *name) {
    return (tw_font_id){name && *name ? tw_definition_id("font", name) : 0};
}
