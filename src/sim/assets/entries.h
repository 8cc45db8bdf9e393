// The loaded assets of every type but images.
#pragma once

#include "sim/assets/loader.h"

/// One result of loading an asset. A few older ones stay, for steps that run again after a rewind.
typedef struct tw_asset_version {
    struct tw_asset_version *older;
    tw_asset asset;
    uint32_t since;  ///< The first generation that sees it; see reloads.h.
    bool was_read;   ///< By a step.
    bool is_dropped; ///< Only the names of its files are left.
} tw_asset_version;

typedef struct tw_asset_entry {
    const tw_asset_type *type;
    const char *name;
    tw_asset_version *newest;     ///< NULL while it first loads.
    tw_asset refused;             ///< The latest reload, if that failed: its files are watched too.
    const char *unlogged_failure; ///< Why it failed to load, until that is logged.
    bool is_used;                 ///< It has been asked for as this type, and not only preloaded.
} tw_asset_entry;

/// A file that an asset which a step has read came from.
typedef struct tw_read_file {
    const char *name, *type, *asset;
    uint64_t hash; ///< As in `tw_asset_file`.
} tw_read_file;

struct tw_asset_entries {
    tw_map index;
    TW_ARRAY(tw_asset_entry *) all;
    tw_map read_index;
    TW_ARRAY(tw_read_file) read_files;

    // What `tw_loader_find` found in each folder, so that many maps do not list it many times.
    tw_map listed_index;
    TW_ARRAY(const char *) listed;
};

void tw_entries_free(struct tw_asset_entries *entries);

/// Loads the asset if it has not been tried, and logs nothing. `name` must outlive the assets.
tw_asset_entry *tw_assets_entry(tw_assets *assets, const tw_asset_type *type, const char *name);

/// The version that steps of the current generation see, or if that was dropped, the next newer.
tw_asset_version *tw_entry_version(const tw_assets *assets, const tw_asset_entry *entry);

/// Logs why the entry failed to load, if it did and that has not been logged.
void tw_entry_log_failure(tw_asset_entry *entry);

/// In the order that steps first read them. A file that was reloaded stands again, with its new
/// hash. NULL past the last one.
const tw_read_file *tw_assets_read_file(const tw_assets *assets, uint32_t index);
