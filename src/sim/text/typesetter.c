// A typesetter's lifetime, and the reloading of its fonts.
#include "sim/text/typesetter.h"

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
            tw_reloads_refuse("font", file->name, failure.text);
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

tw_font_id tw_font(const char *name) {
    return (tw_font_id){name && *name ? tw_definition_id("font", name) : 0};
}
