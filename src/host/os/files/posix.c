// Files and text on Linux, macOS and WASI, which has no permissions, limits or absolute paths.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/os/files/system.h"

#ifndef _WIN32

#include "base/memory.h"
#include "base/utf8.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifndef __wasi__
#include <sys/resource.h>
#endif

const char *tw_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *tw_path_for_library(const char *path) {
    return tw_copy_string(path);
}

char *tw_file_real_path(const char *path) {
    char *real = NULL;
#ifndef __wasi__
    real = realpath(path, NULL);
    if (!real && errno == ENOMEM)
        tw_out_of_memory("a path");
#endif
    char *copy = tw_copy_string(real ? real : path);
    free(real);
    return copy;
}

tw_file_kind tw_file_kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ? TW_FILE_MISSING : TW_FILE_UNKNOWN;
    return S_ISDIR(status.st_mode)   ? TW_FILE_FOLDER
           : S_ISREG(status.st_mode) ? TW_FILE_REGULAR
                                     : TW_FILE_DEVICE;
}

int tw_system_permissions(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : TW_EVERYONE;
}

bool tw_system_is_one_file(const char *path, const char *other_path) {
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_ino != 0 &&
           one.st_ino == other.st_ino && one.st_dev == other.st_dev;
}

FILE *tw_system_open_to_read(const char *path) {
    return fopen(path, "rb");
}

int tw_system_open_to_write(const char *path, tw_write_mode mode, int permissions) {
    int how = mode == TW_WRITE_NEW ? O_EXCL : mode == TW_WRITE_APPEND ? O_APPEND : O_TRUNC;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | how, permissions);
#ifndef __wasi__
    // A file that was there has kept its mode. Some file systems have none, and so refuse this.
    struct stat status;
    if (mode == TW_WRITE_PRIVATE && descriptor >= 0 && fstat(descriptor, &status) == 0 &&
        S_ISREG(status.st_mode))
        (void)fchmod(descriptor, TW_OWNER_ONLY);
#endif
    return descriptor;
}

FILE *tw_system_stream_to(int descriptor) {
    return fdopen(descriptor, "wb");
}

int tw_file_descriptor(FILE *file) {
    return fileno(file);
}

int64_t tw_system_size(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? status.st_size : -1;
}

bool tw_system_truncate(int descriptor, uint64_t size) {
    return ftruncate(descriptor, (off_t)size) == 0;
}

long tw_system_write(int descriptor, const void *bytes, size_t size) {
    return write(descriptor, bytes, size < INT_MAX ? size : INT_MAX); // macOS takes no more.
}

bool tw_descriptor_close(int descriptor) {
    return close(descriptor) == 0;
}

bool tw_system_allows_size(size_t size) {
#ifdef __wasi__
    (void)size;
    return true;
#else
    // Writing past the limit raises SIGXFSZ, which ends a program that has no handler for it.
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
#endif
}

bool tw_system_sync(int descriptor) {
#ifdef F_FULLFSYNC
    // On macOS, fsync leaves the bytes in the drive's cache.
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
#endif
    // Some file systems cannot sync, which is no reason to refuse them.
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool tw_system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool tw_file_remove(const char *path) {
    return unlink(path) == 0;
}

bool tw_folder_make(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool tw_folder_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    bool is_synced = tw_system_sync(descriptor);
    return tw_descriptor_close(descriptor) && is_synced;
}

static uint32_t unit_at(const uint8_t *bytes, bool is_big_endian) {
    return (uint32_t)(bytes[!is_big_endian] << 8 | bytes[is_big_endian]);
}

// Not by iconv, whose tables would be a quarter of a small game's download.
bool tw_system_from_utf16(const uint8_t *bytes, size_t size, bool is_big_endian, tw_buffer *text) {
    const uint32_t high = 0xd800, low = 0xdc00, span = 0x400;
    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint32_t code = unit_at(bytes + at, is_big_endian);
        uint32_t next = at + 4 <= size ? unit_at(bytes + at + 2, is_big_endian) : 0;
        if (code - high < span && next - low < span) {
            code = 0x10000 + (code - high) * span + (next - low);
            at += 2;
        } else if (code - high < 2 * span) {
            code = TW_REPLACEMENT_CHARACTER;
        }
        char encoded[4];
        tw_buffer_write(text, encoded, (size_t)(tw_utf8_put(encoded, code) - encoded));
    }
    return true;
}

#endif
