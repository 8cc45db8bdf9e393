// A game's loaded assets. This is a cache, outside the snapshot: state holds only ids.
#pragma once

#include "base/arena.h"
#include "sim/assets/reloads.h"
#include <tickwork/base/macros.h>

struct tw_assets {
    tw_host host;
    tw_names *names;
    tw_arena memory; ///< For what lasts as long as the cache, but for assets' own data.
    struct tw_images *images;
    struct tw_asset_entries *entries; ///< Of every type but images.
    tw_watcher watcher;
    TW_ARRAY(tw_reload) reloads; ///< Oldest first.
    uint32_t generation;         ///< The only field that a snapshot holds; see reloads.h.
    bool is_preloading;          ///< The next step will load files, so it gets a frame to itself.
};

/// `host` is copied, and may be NULL: then every file is a placeholder, and nothing is logged.
/// `names` must outlive the assets.
tw_assets *tw_assets_create(const tw_host *host, tw_names *names);
void tw_assets_destroy(tw_assets *assets);

/// Loads the asset if it is not in memory. NULL for the zero id, and for one that fails, which logs
/// why once. What it returns lasts for as long as the generation stays the same.
const void *tw_assets_get(tw_assets *assets, const tw_asset_type *type, uint64_t id);

/// Logs it even in a predicted step, which is the first to ask for a file, and so the only one to
/// fail.
void tw_log_load_failure(const char *kind, const char *name, const char *cause);

/// The assets of this thread's game, or NULL.
extern _Thread_local tw_assets *tw_thread_assets;

/// Loads `name`, which must outlive the assets, as an image or as the type that has its extension,
/// with the images that it uses. What fails is logged once. False if no type has the extension.
bool tw_assets_preload(tw_assets *assets, const char *name);

// ---- sheets.c: sprite sheets, and the look-ups that animations make in them --------------------

extern const tw_asset_type tw_sheet_type;

/// The first of that name, or NULL.
const tw_sheet_tag *tw_tag_find(const tw_sheet_data *sheet, uint64_t id);
const tw_sheet_slice *tw_slice_find(const tw_sheet_data *sheet, uint64_t id);

/// The `nth` cue of a frame, from 0; or NULL.
const tw_sheet_cue *tw_cue_find(const tw_sheet_data *sheet, int frame, int nth);

/// An asset's name is a path that means the same on every system. Whether it starts at a root or a
/// drive, as either Windows or the others would write one.
bool tw_name_is_absolute(const char *name);

/// Whether it is a relative path that does not lead out of the folder in which it starts.
bool tw_name_stays_inside(const char *name);

/// Rewrites `name` with single forward slashes, no ".", and ".." only at its start.
void tw_name_tidy(char *name);

/// The length of the longest of `extensions`, such as ".tmx .tmj", that `name` ends with in any
/// letter case; or 0. `extensions` may be NULL.
size_t tw_name_extension_in(const char *name, const char *extensions);
