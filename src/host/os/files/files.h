// Files by UTF-8 path, on every system. A failure names the path and the cause.
#pragma once

#include <stdio.h>
#include <tickwork/assets/host.h>

/// Whether anything is at `path`, be it a file or a folder.
bool tw_file_exists(const char *path);

/// A number that changes when the file is written or replaced. 0 if it is missing.
uint64_t tw_file_stamp(const char *path);

/// `path` with its links followed, or as it is if that fails. The caller frees it.
char *tw_file_real_path(const char *path);

/// Opens a file, and not a folder, to read bytes. NULL on failure.
FILE *tw_file_open(const char *path, tw_failure *failure);

/// Reads the whole of a regular file, up to `TW_MAX_FILE_SIZE`. Free it with `tw_blob_free`.
bool tw_file_read(const char *path, tw_blob *blob, tw_failure *failure);

/// Opens a file to write bytes from its start. Others can read it meanwhile. NULL on failure.
FILE *tw_file_create(const char *path, tw_failure *failure);

/// Writes a file beside `path` and then renames it, so that a failure leaves what was there. A
/// device or a pipe, which a rename would destroy, is written directly. No one can read the new
/// file who could not read the one that it replaces.
bool tw_file_write(const char *path, const void *bytes, size_t size, tw_failure *failure);

/// The same, for what a player typed or saved: only the file's owner can read it.
bool tw_file_write_private(const char *path, const void *bytes, size_t size, tw_failure *failure);

#ifdef _WIN32
/// For `tw_free`. Windows' narrow functions would read UTF-8 in the user's code page.
wchar_t *tw_widen(const char *text);
#endif
