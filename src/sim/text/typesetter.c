// A typesetter's lifetime, the reloading of its fonts, and the choice between a recorded
// measurement and a fresh one.
#include "sim/text/typesetter.h"

#include "base/context.h"
#include "base/hash.h"
#include "sim/assets/reloads.h"
#include "sim/input/input.h"

_Thread_local tw_typesetter *tw_thread_typesetter;

tw_typesetter *tw_typesetter_create(const tw_host *host) {
    tw_typesetter *setter = TW_NEW(tw_typesetter);
    if (host)
        setter->shaper.host = *host;
    for (int i = 0; i < TW_COUNT(setter->ascii); i++)
        setter->ascii[i] = tw_font_glyph((uint32_t)(' ' + i));
    return setter;
}

void tw_typesetter_destroy(tw_typesetter *setter) {
    if (!setter)
        return;
    tw_layout_free(&setter->layout);
    tw_answers_free(&setter->answers);
    tw_shaper_free(&setter->shaper);
    tw_atlas_free(&setter->atlas);
    tw_free(setter);
}

void tw_typesetter_begin_step(tw_typesetter *setter, uint64_t step, const tw_step_input *recorded) {
    tw_measurements_begin_step(&setter->answers, step, recorded);
}

void tw_typesetter_reload_changed(tw_typesetter *setter, tw_assets *assets) {
    for (uint32_t i = 0; i < setter->shaper.files.count; i++) {
        tw_font_file *file = &setter->shaper.files.items[i];
        if (tw_watcher_change(assets, file->name) != TW_FILE_CHANGED)
            continue;
        tw_failure failure;
        if (tw_shaper_reopen(&setter->shaper, file, &failure)) {
            tw_atlas_clear(&setter->atlas);
            tw_reloads_add(assets, "font", file->name);
        } else {
            tw_reloads_refuse("font", file->name, &failure);
        }
    }
}

tw_typesetter *tw_typesetter_borrow(void) {
    return tw_thread_typesetter ? tw_thread_typesetter : tw_typesetter_create(NULL);
}

void tw_typesetter_return(tw_typesetter *setter) {
    if (tw_thread_typesetter != setter)
        tw_typesetter_destroy(setter);
}

tw_measurement tw_typesetter_measure(tw_typesetter *setter, const tw_measure_request *request) {
    uint64_t key = request->font.hash;
    if (request->word)
        key = tw_hash_bytes(request->word, request->word_size, key + request->is_right_to_left);
    const tw_context *context = tw_context_current();
    if (tw_thread_typesetter != setter || context->activity != TW_IN_STEP)
        return tw_shaper_measure(&setter->shaper, key, request);

    // After a reload a step measures afresh, while the steps before it keep their own results.
    uint64_t step_key = key + (tw_thread_assets ? tw_thread_assets->generation : 0);
    tw_measurement measured;
    if (tw_measurements_find(&setter->answers, step_key, &measured))
        return measured;
    // A replayed step may still measure something new, as when it rebuilds a cache.
    measured = tw_shaper_measure(&setter->shaper, key, request);
    if (!setter->answers.is_live)
        return measured;
    tw_measurements_put(&setter->answers, step_key, measured.bytes, measured.size);
    tw_input_add_payload(tw_thread_input, TW_PAYLOAD_TEXT, step_key, measured.bytes, measured.size);
    return measured;
}

tw_font_id tw_font(const char *name) {
    return (tw_font_id){name && *name ? tw_definition_id("font", name) : 0};
}
