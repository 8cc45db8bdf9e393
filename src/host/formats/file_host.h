// The file host as `tw_run` makes it.
#pragma once

#include <tickwork/formats.h>

/// As `tw_file_host_create`, but a call to this links no decoder that the game's build left out.
tw_host *tw_file_host_make(const tw_file_host_desc *desc);

/// Whether any of the folders in which such a host looks for assets is there.
bool tw_file_host_has_folder(const tw_host *host);

/// While this is on, it refuses each name that leads out of those folders.
void tw_file_host_confine(tw_host *host, bool on);
