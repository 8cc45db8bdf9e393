// Loading assets again when their files have changed.
//
// Each reload starts a generation. A step sees the assets of `tw_assets.generation`, which only a
// step's input raises and which a snapshot holds. So a step that runs again sees what it saw the
// first time, and a file that changes in the middle of a step changes nothing.
#pragma once

#include "sim/assets/watcher.h"

typedef struct tw_reload {
    const char *name;
    uint32_t generation;
    tw_image_id image; ///< If it is one: then a step can know only its size.
    tw_vec2 old_size;
} tw_reload;

typedef struct tw_reloads {
    TW_ARRAY(tw_reload) all; ///< Oldest first.
} tw_reloads;

/// Loads each image and asset again that the watcher's latest round found changed.
void tw_assets_reload_changed(tw_assets *assets);

/// Logs a reload that the caller has made, and starts its generation. `name` must outlive the
/// assets.
tw_reload *tw_reloads_add(tw_assets *assets, const char *kind, const char *name);

/// Logs one that failed.
void tw_reloads_refuse(const char *kind, const char *name, const tw_failure *cause);
