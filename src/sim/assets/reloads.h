// Noticing by their stamps that files have changed (watcher.c), and loading their assets again.
//
// Each reload starts a generation. A step sees the assets of `tw_assets.generation`, which only a
// step's input raises and which a snapshot holds. So a step that runs again sees what it saw the
// first time, and a file that changes in the middle of a step changes nothing.
#pragma once

#include "base/names.h"
#include "sim/assets/images.h"

typedef enum tw_file_change {
    TW_FILE_SAME,
    TW_FILE_CHANGING, ///< Its stamp is new in this round, so it may be half written.
    TW_FILE_CHANGED,  ///< Its stamp was new in the round before, and has stayed.
} tw_file_change;

typedef struct tw_watched_file {
    const char *name;
    uint64_t stamp;
    tw_file_change change;
} tw_watched_file;

typedef struct tw_watcher {
    tw_map index;
    TW_ARRAY(tw_watched_file) files;
    uint32_t next;    ///< To look at in this round.
    bool has_changes; ///< A file is `TW_FILE_CHANGED` in this round.
} tw_watcher;

/// Call it before a file is read, so that no later change is missed.
void tw_assets_watch(tw_assets *assets, const char *name);

/// Looks at up to `count` more files. Returns true if that ends a round, and the next call starts
/// another.
bool tw_watcher_look(tw_assets *assets, int count);

/// As the latest round found it.
tw_file_change tw_watcher_change(const tw_assets *assets, const char *name);

typedef struct tw_reload {
    const char *name;
    uint32_t generation;
    tw_image_id image; ///< If it is one: then a step can know only its size.
    tw_vec2 old_size;
} tw_reload;

/// Loads each image and asset again that the watcher's latest round found changed.
void tw_assets_reload_changed(tw_assets *assets);

/// Logs a reload that the caller has made, and starts its generation. `name` must outlive the
/// assets.
tw_reload *tw_reloads_add(tw_assets *assets, const char *kind, const char *name);

/// Logs one that failed.
void tw_reloads_refuse(const char *kind, const char *name, const char *cause);
