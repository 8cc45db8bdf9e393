// Finding an asset's file: the folders that it may be in (see `tw_file_host_create`), and a search
// of one folder that ignores letter case on every system, as Windows and macOS do.
#pragma once

#include "host/os/folders.h"
#include <tickwork/formats.h>

/// In the order that they are searched. Each ends with a slash. Free them with `tw_paths_free`.
tw_paths tw_asset_folders_make(const tw_file_host_desc *desc);

/// The path of the asset `name`, for the caller to free; or NULL and why.
char *tw_asset_folders_find(const tw_paths *folders, const char *name, tw_failure *failure);

/// As `tw_host.find_file`.
bool tw_asset_folders_first(const tw_paths *folders, const char *folder, const char *extension,
                            char *name, size_t size);

// ---- One folder, in lookup.c -------------------------------------------------------------------

/// Whether two names differ only in letter case, or in whether accents are characters of their own.
bool tw_names_match(const char *a, const char *b);

/// Adds the paths that `name`, as `tw_name_tidy` leaves it, may mean in `folder`, which is "" or
/// ends with a slash, and sorts them. Each part of the name takes its exact spelling if that leads
/// to a file, and otherwise any that matches.
void tw_file_look_up(tw_paths *found, const char *folder, const char *name);
