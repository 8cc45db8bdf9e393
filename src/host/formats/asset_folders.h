// The folders that a game's assets may be in; see `tw_file_host_create`.
#pragma once

#include "base/memory.h"
#include <tickwork/formats.h>

/// In the order that they are searched. Each ends with a slash.
typedef TW_ARRAY(char *) tw_asset_folders;

tw_asset_folders tw_asset_folders_make(const tw_file_host_desc *desc);
void tw_asset_folders_free(tw_asset_folders *folders);

/// The path of the asset `name`, for the caller to free; or NULL and why.
char *tw_asset_folders_find(const tw_asset_folders *folders, const char *name, tw_failure *failure);

/// As `tw_host.find_file`.
bool tw_asset_folders_first(const tw_asset_folders *folders, const char *folder,
                            const char *extension, char *name, size_t size);
