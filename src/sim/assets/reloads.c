// Hot reloading: making a new version of each changed asset, and keeping the old ones for as long
// as a rewind may need them.
#include "base/hash.h"
#include "sim/assets/entries.h"
#include <string.h>

tw_reload *tw_reloads_add(tw_assets *assets, const char *kind, const char *name) {
    uint32_t count = assets->reloads.count;
    uint32_t latest = count ? assets->reloads.items[count - 1].generation : 0;
    // Another game's snapshot may have brought a later generation than any of ours.
    latest = latest > assets->generation ? latest : assets->generation;
    tw_log(TW_LOG_INFO, "assets", "reloaded the %s \"%s\"", kind, name);
    tw_reload *added = TW_PUSH(assets->reloads);
    *added = (tw_reload){.name = name, .generation = latest + 1};
    return added;
}

void tw_reloads_refuse(const char *kind, const char *name, const char *cause) {
    tw_log(TW_LOG_WARNING, "assets", "the %s \"%s\" stays as it was: %s", kind, name, cause);
}

static bool has_file_that_is(const tw_assets *assets, const tw_asset_entry *entry,
                             tw_file_change change) {
    const tw_asset_file *lists[] = {entry->newest->asset.files, entry->refused.files};
    for (int i = 0; i < TW_COUNT(lists); i++)
        for (const tw_asset_file *file = lists[i]; file; file = file->next)
            if (tw_watcher_change(assets, file->name) == change)
                return true;
    return false;
}

static bool have_same_files(const tw_asset *a, const tw_asset *b) {
    const tw_asset_file *first = a->files, *second = b->files;
    for (; first && second; first = first->next, second = second->next)
        if (first->hash != second->hash || strcmp(first->name, second->name) != 0)
            return false;
    return !first && !second;
}

/// The one in use stays however many follow it, as they do while no step runs.
static void drop_old_versions(const tw_assets *assets, const tw_asset_entry *entry) {
    const tw_asset_version *in_use = tw_entry_version(assets, entry);
    const int kept_for_rewinds = 4;
    int to_keep = entry->type->is_cosmetic ? 1 : kept_for_rewinds;
    for (tw_asset_version *version = entry->newest; version; version = version->older) {
        if (to_keep-- > 0 || version == in_use || version->is_dropped)
            continue;
        tw_asset_drop_data(&version->asset);
        version->is_dropped = true;
    }
}

static void reload_entry(tw_assets *assets, tw_asset_entry *entry) {
    tw_asset asset;
    tw_failure failure;
    bool is_loaded =
        tw_loader_run(&assets->host, assets, entry->type, entry->name, &asset, &failure);
    // Preloading tries each type that has the extension, and nobody wants those that failed.
    bool is_wanted = entry->is_used || entry->newest->asset.data;
    if (!is_loaded && is_wanted && !have_same_files(&asset, &entry->refused))
        tw_reloads_refuse(entry->type->name, entry->name, failure.text);
    tw_asset_clear(&entry->refused);

    tw_asset_version *old = entry->newest;
    if (!is_loaded) {
        entry->refused = asset;
    } else if (old->asset.data && have_same_files(&asset, &old->asset)) {
        tw_asset_clear(&asset);
    } else {
        uint32_t since = tw_reloads_add(assets, entry->type->name, entry->name)->generation;
        entry->newest = tw_arena_alloc(&assets->memory, sizeof *old);
        *entry->newest = (tw_asset_version){.older = old, .asset = asset, .since = since};
        entry->unlogged_failure = NULL;
        drop_old_versions(assets, entry);
    }
}

void tw_assets_reload_changed(tw_assets *assets) {
    for (uint32_t i = 0; i < assets->watcher.files.count; i++)
        if (assets->watcher.files.items[i].change == TW_FILE_CHANGED)
            tw_images_reload(assets,
                             (tw_image_id){tw_hash_name(assets->watcher.files.items[i].name)});

    // An asset with a file that is still being written waits for the round that finds it whole.
    for (uint32_t i = 0; i < assets->entries->all.count; i++) {
        tw_asset_entry *entry = assets->entries->all.items[i];
        if (has_file_that_is(assets, entry, TW_FILE_CHANGED) &&
            !has_file_that_is(assets, entry, TW_FILE_CHANGING))
            reload_entry(assets, entry);
    }
}
