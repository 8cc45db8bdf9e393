// Folders: listing and locking them, and where the system keeps a user's files. These
// need SDL or a full operating system, unlike files/files.h. What differs between systems is in
// folders_posix.c and windows/folders.c.
#pragma once

#include "base/buffer.h"
#include "base/memory.h"
#include <stdio.h>
#include <tickwork/base.h>

struct SDL_PathInfo;

/// It owns its strings.
typedef TW_ARRAY(char *) tw_paths;

void tw_paths_free(tw_paths *paths);
void tw_paths_sort(tw_paths *paths); ///< By their bytes.

/// Adds the names in `folder`, in no order. On failure `SDL_GetError` says why.
bool tw_list_folder(tw_paths *names, const char *folder);

// These three are SDL's calls, which by themselves take no long path on Windows. On failure
// `SDL_GetError` says why.

/// Makes a folder, and any of its parents that are missing. One that is there already is fine.
bool tw_folder_make_all(const char *path);

/// Removes a file or an empty folder. One that is missing is fine.
bool tw_path_remove(const char *path);

bool tw_path_info(const char *path, struct SDL_PathInfo *info);

/// Whether `path` itself is a symbolic link, or on Windows a junction.
bool tw_file_is_link(const char *path);

/// A number that changes when the file is written or replaced. 0 if it is missing.
uint64_t tw_file_stamp(const char *path);

/// Appends the folder, with a final slash, in which the user's programs keep their data, such as
/// `~/.local/share/`. Makes nothing, unlike `SDL_GetPrefPath`. False if the user has no home.
bool tw_user_data_folder(tw_buffer *path);

/// Where temporary files go: `TMPDIR`, or else `TEMP`, or else `/tmp`; on Windows, the system's.
const char *tw_temporary_folder(void);

/// Makes a new folder in `tw_temporary_folder`, and returns its path, for `tw_free`; or NULL.
char *tw_make_temporary_folder(tw_failure *failure);

/// A descriptor, or on Windows a handle.
typedef intptr_t tw_folder_lock;

/// Keeps other processes from locking `folder`, until it is unlocked or this process ends. Waits up
/// to `limit_ms` for one that holds it. The failure gives only the cause.
bool tw_lock_folder(const char *folder, int limit_ms, tw_folder_lock *lock, tw_failure *failure);
void tw_unlock_folder(tw_folder_lock lock);

/// Opens a file to read and write, and keeps others from claiming it until `fclose` or this process
/// ends. It may be removed meanwhile. One that `is_new` is made, and must not be there. NULL if it
/// is claimed already, or is not a plain file that only this user can read. On Windows the folder
/// decides who can.
FILE *tw_claim_private_file(const char *path, bool is_new);
