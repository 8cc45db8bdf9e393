// Polling files' modification stamps, a few in each frame, to notice which have changed.
#include "base/hash.h"
#include "sim/assets/assets.h"

void tw_assets_watch(tw_assets *assets, const char *name) {
    tw_watcher *watcher = &assets->watcher;
    uint64_t id = tw_hash_name(name);
    if (!assets->host.stamp_file || tw_map_get(&watcher->index, id) != TW_MISSING)
        return;
    tw_map_put(&watcher->index, id, watcher->files.count);
    *TW_PUSH(watcher->files) =
        (tw_watched_file){.name = tw_arena_format(&assets->memory, "%s", name),
                          .stamp = assets->host.stamp_file(assets->host.user, name)};
}

bool tw_watcher_look(tw_assets *assets, int count) {
    tw_watcher *watcher = &assets->watcher;
    if (watcher->next == 0)
        watcher->has_changes = false;
    for (; count > 0 && watcher->next < watcher->files.count; count--) {
        tw_watched_file *file = &watcher->files.items[watcher->next++];
        uint64_t stamp = assets->host.stamp_file(assets->host.user, file->name);
        file->change = stamp != file->stamp               ? TW_FILE_CHANGING
                       : file->change == TW_FILE_CHANGING ? TW_FILE_CHANGED
                                                          : TW_FILE_SAME;
        file->stamp = stamp;
        watcher->has_changes |= file->change == TW_FILE_CHANGED;
    }
    if (watcher->next < watcher->files.count)
        return false;
    watcher->next = 0;
    return true;
}

tw_file_change tw_watcher_change(const tw_assets *assets, const char *name) {
    uint32_t index = tw_map_get(&assets->watcher.index, tw_hash_name(name));
    return index == TW_MISSING ? TW_FILE_SAME : assets->watcher.files.items[index].change;
}
