// Whole folders, as the tool finds checks and pictures in them and clears up after itself.
#pragma once

#include "host/os/folders.h"

/// Adds the files in and below `folder`, relative to it, with `/` between names, and sorts them.
/// Names that start with a dot, and links to folders, are passed over.
bool tw_list_files(tw_paths *paths, const char *folder, tw_failure *failure);

/// The same, but a link to a folder is followed, unless that folder is listed anyway.
bool tw_list_files_through_links(tw_paths *paths, const char *folder, tw_failure *failure);

/// Removes a folder with all that is in it. It follows no link.
void tw_remove_folder(const char *folder);
