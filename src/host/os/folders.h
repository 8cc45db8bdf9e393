// Finding files, and a folder for what a command leaves behind.
#pragma once

#include "base/memory.h"
#include <tickwork/base.h>

/// It owns its strings.
typedef TW_ARRAY(char *) tw_paths;

void tw_paths_free(tw_paths *paths);

/// Adds the files in and below `folder`, relative to it, with `/` between names, and sorts them.
/// Names that start with a dot, and links to folders, are passed over.
bool tw_list_files(tw_paths *paths, const char *folder, tw_failure *failure);

/// The same, but a link to a folder is followed, unless that folder is listed anyway.
bool tw_list_files_through_links(tw_paths *paths, const char *folder, tw_failure *failure);

/// A new string, for `tw_free`.
char *tw_join_path(const char *folder, const char *name);

/// The end of `path`, without its folders.
const char *tw_last_name_in(const char *path);

/// In any letter case.
bool tw_ends_with(const char *path, const char *ending);

/// Makes a new folder among the system's temporary files, and returns its path, for `tw_free`.
char *tw_make_temporary_folder(tw_failure *failure);

/// Removes a folder that has no folders in it, with its files.
void tw_remove_folder(const char *folder);
