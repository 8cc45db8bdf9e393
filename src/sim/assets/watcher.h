// Noticing that a game's files have changed, by asking the host for their stamps.
#pragma once

#include "sim/assets/assets.h"

typedef enum tw_file_change {
    TW_FILE_SAME,
    TW_FILE_CHANGING, ///< Its stamp is new in this round, so it may be half written.
    TW_FILE_CHANGED,  ///< Its stamp was new in the round before, and has stayed.
} tw_file_change;

typedef struct tw_watched_file {
    char *name;
    uint64_t stamp;
    tw_file_change change;
} tw_watched_file;

typedef struct tw_watcher {
    tw_map index;
    TW_ARRAY(tw_watched_file) files;
    uint32_t next;    ///< To look at in this round.
    bool has_changes; ///< A file is `TW_FILE_CHANGED` in this round.
} tw_watcher;

void tw_watcher_free(tw_watcher *watcher);

/// Call it before a file is read, so that no later change is missed.
void tw_assets_watch(tw_assets *assets, const char *name);

/// Looks at up to `count` more files. Returns true if that ends a round, and the next call starts
/// another.
bool tw_watcher_look(tw_assets *assets, int count);

/// As the latest round found it.
tw_file_change tw_watcher_change(const tw_assets *assets, const char *name);
