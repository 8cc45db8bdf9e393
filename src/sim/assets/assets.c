// Making and freeing a game's asset cache, and the calls by which a game reaches it.
#include "sim/assets/assets.h"

#include "base/context.h"
#include "sim/assets/entries.h"

_Thread_local tw_assets *tw_thread_assets;

tw_assets *tw_assets_create(const tw_host *host, tw_names *names) {
    tw_assets *assets = TW_NEW(tw_assets);
    assets->names = names;
    if (host)
        assets->host = *host;
    assets->entries = TW_NEW(struct tw_asset_entries);
    tw_images_start(assets);
    return assets;
}

void tw_assets_destroy(tw_assets *assets) {
    if (!assets)
        return;
    tw_entries_free(assets->entries);
    tw_images_end(assets);
    tw_free(assets->watcher.files.items);
    tw_map_free(&assets->watcher.index);
    tw_free(assets->reloads.items);
    tw_arena_free(&assets->memory);
    tw_free(assets);
}

uint64_t tw_asset_id(const tw_asset_type *type, const char *name) {
    if (!name || !*name)
        tw_mistake("assets", "a %s was asked for with no name", type->name);
    return tw_keep_name(tw_context_for("tw_asset_id", TW_IN_ANY), name);
}

const void *tw_asset_get(const tw_asset_type *type, uint64_t id) {
    tw_context *context = tw_context_for("tw_asset_get", TW_IN_ANY);
    return context ? tw_assets_get(tw_thread_assets, type, id) : NULL;
}
