// What files.c needs of a system. Each system has one file, posix.c or windows.c, which
// defines these and the functions of files.h that files.c does not. All set errno on failure.
#pragma once

#include "host/os/files/files.h"

enum {
    TW_OWNER_ONLY = 0600, ///< Permissions, as POSIX spells them.
    TW_EVERYONE = 0666,
};

/// The permissions of what is at `path`, or `TW_EVERYONE`.
int tw_system_permissions(const char *path);

/// Whether two paths that exist lead to one file. False where the system cannot tell.
bool tw_system_is_one_file(const char *path, const char *other_path);

FILE *tw_system_open_to_read(const char *path);

/// Returns a descriptor, or -1. `permissions` are for a file that this makes.
int tw_system_open_to_write(const char *path, tw_write_mode mode, int permissions);

/// A binary stream that writes to `descriptor`, and owns it; or NULL.
FILE *tw_system_stream_to(int descriptor);

/// In bytes, or -1.
int64_t tw_system_size(FILE *file);

bool tw_system_truncate(int descriptor, uint64_t size);

/// Returns how many of the bytes it wrote, or -1.
long tw_system_write(int descriptor, const void *bytes, size_t size);

/// False if the process may not write a file of `size` bytes.
bool tw_system_allows_size(size_t size);

/// Waits until what was written is on the disk.
bool tw_system_sync(int descriptor);

/// Atomically, and over any file at `to`.
bool tw_system_rename(const char *from, const char *to);

/// Appends UTF-8 for an even `size` of UTF-16, above zero. A lone surrogate becomes U+FFFD.
bool tw_system_from_utf16(const uint8_t *bytes, size_t size, bool is_big_endian, tw_buffer *text);

#ifdef _WIN32
#define TW_PATH_SEPARATORS "/\\"
#else
#define TW_PATH_SEPARATORS "/"
#endif
