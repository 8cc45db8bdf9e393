// The cache of loaded assets, by type and name, and the list of the files that steps have depended
// on, which a replay checks.
#include "sim/assets/entries.h"

#include "base/context.h"
#include "base/hash.h"
#include <assert.h>
#include <inttypes.h>

void tw_entries_free(struct tw_asset_entries *entries) {
    for (uint32_t i = 0; i < entries->all.count; i++) {
        tw_asset_entry *entry = entries->all.items[i];
        for (tw_asset_version *version = entry->newest; version; version = version->older)
            tw_asset_clear(&version->asset);
        tw_asset_clear(&entry->refused);
    }
    tw_free(entries->all.items);
    tw_free(entries->read_files.items);
    tw_free(entries->listed.items);
    tw_map_free(&entries->listed_index);
    tw_map_free(&entries->index);
    tw_map_free(&entries->read_index);
    tw_free(entries);
}

// One name may be loaded as several types.
static uint64_t key_of(const tw_asset_type *type, uint64_t id) {
    return id ^ (uintptr_t)type;
}

static tw_asset_entry *find_entry(const tw_assets *assets, const tw_asset_type *type, uint64_t id) {
    uint32_t index = tw_map_get(&assets->entries->index, key_of(type, id));
    return index == TW_MISSING ? NULL : assets->entries->all.items[index];
}

tw_asset_entry *tw_assets_entry(tw_assets *assets, const tw_asset_type *type, const char *name) {
    uint64_t id = tw_hash_name(name);
    tw_asset_entry *entry = find_entry(assets, type, id);
    if (entry)
        return entry;
    entry = tw_arena_alloc(&assets->memory, sizeof *entry);
    *entry = (tw_asset_entry){.type = type, .name = name};
    tw_map_put(&assets->entries->index, key_of(type, id), assets->entries->all.count);
    *TW_PUSH(assets->entries->all) = entry;

    tw_asset_version first = {0};
    tw_failure failure;
    if (!tw_loader_run(&assets->host, assets, type, name, &first.asset, &failure) &&
        assets->host.read_file)
        entry->unlogged_failure = tw_arena_format(&assets->memory, "%s", failure.text);
    entry->newest = tw_arena_copy(&assets->memory, &first, sizeof first);
    return entry;
}

void tw_log_load_failure(const char *kind, const char *name, const char *cause) {
    tw_context *context = tw_context_current();
    bool is_predicted = context && context->is_predicted;
    if (is_predicted)
        context->is_rerun = false;
    tw_log(TW_LOG_ERROR, "assets", "cannot load the %s \"%s\": %s", kind, name, cause);
    if (is_predicted)
        context->is_rerun = true;
}

void tw_entry_log_failure(tw_asset_entry *entry) {
    if (entry->unlogged_failure)
        tw_log_load_failure(entry->type->name, entry->name, entry->unlogged_failure);
    entry->unlogged_failure = NULL;
}

static void note_files_if_in_step(struct tw_asset_entries *entries, const tw_asset_entry *entry,
                                  tw_asset_version *version) {
    const tw_context *context = tw_context_current();
    if (!context || context->activity != TW_IN_STEP)
        return;
    version->was_read = true;
    for (const tw_asset_file *file = version->asset.files; file; file = file->next) {
        uint64_t id = tw_hash_name(file->name);
        uint32_t index = tw_map_get(&entries->read_index, id);
        if (index != TW_MISSING && entries->read_files.items[index].hash == file->hash)
            continue;
        tw_map_put(&entries->read_index, id, entries->read_files.count);
        *TW_PUSH(entries->read_files) =
            (tw_read_file){file->name, entry->type->name, entry->name, file->hash};
    }
}

const tw_read_file *tw_assets_read_file(const tw_assets *assets, uint32_t index) {
    const struct tw_asset_entries *entries = assets->entries;
    return index < entries->read_files.count ? &entries->read_files.items[index] : NULL;
}

tw_asset_version *tw_entry_version(const tw_assets *assets, const tw_asset_entry *entry) {
    tw_asset_version *version = entry->newest, *kept = version;
    while (version->since > assets->generation) {
        assert(version->older); // The first is of generation 0.
        version = version->older;
        kept = version->is_dropped ? kept : version;
    }
    return kept;
}

const void *tw_assets_get(tw_assets *assets, const tw_asset_type *type, uint64_t id) {
    if (!id)
        return NULL;
    tw_asset_entry *entry = find_entry(assets, type, id);
    if (!entry) {
        const char *name = tw_names_find(assets->names, id);
        if (!name) {
            tw_mistake("assets", "the %s id %016" PRIx64 " has no name in this game", type->name,
                       id);
            return NULL;
        }
        entry = tw_assets_entry(assets, type, name);
    }
    entry->is_used = true;
    tw_entry_log_failure(entry);

    if (!entry->newest) {
        tw_mistake("assets", "the %s \"%s\" is used while it loads", type->name, entry->name);
        return NULL;
    }
    tw_asset_version *version = tw_entry_version(assets, entry);
    if (!version->was_read && !type->is_cosmetic)
        note_files_if_in_step(assets->entries, entry, version);
    return version->asset.data;
}
