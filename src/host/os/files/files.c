#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "host/os/files.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef enum file_kind {
    NOTHING,
    REGULAR,
    FOLDER,
    DEVICE
} file_kind;

// ---- What differs between systems. These set errno when they fail. -----------------------------

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

wchar_t *tw_widen(const char *text) {
    size_t room = strlen(text) + 1;
    wchar_t *wide = TW_NEW_ARRAY(wchar_t, room);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)room);
    return wide;
}

static file_kind kind_of(const char *path) {
    wchar_t *wide = tw_widen(path);
    DWORD attributes = GetFileAttributesW(wide);
    tw_free(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return NOTHING;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER : REGULAR;
}

static FILE *open_file(const char *path, const char *mode) {
    wchar_t *wide = tw_widen(path);
    FILE *file = _wfopen(wide, mode[0] == 'r' ? L"rb" : L"wb");
    tw_free(wide);
    return file;
}

/// Here the folder decides who can read a file.
static int permissions_for(const char *path, bool is_private) {
    (void)path, (void)is_private;
    return S_IREAD | S_IWRITE;
}

static int create_new(const char *path, int permissions) {
    wchar_t *wide = tw_widen(path);
    int descriptor = _wopen(wide, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, permissions);
    tw_free(wide);
    return descriptor;
}

static bool reach_disk(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool rename_over(const char *from, const char *to) {
    wchar_t *wide_from = tw_widen(from);
    wchar_t *wide_to = tw_widen(to);
    bool is_moved = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    tw_free(wide_from);
    tw_free(wide_to);
    if (!is_moved)
        errno = EACCES;
    return is_moved;
}

static void remove_file(const char *path) {
    wchar_t *wide = tw_widen(path);
    (void)_wremove(wide);
    tw_free(wide);
}

char *tw_file_real_path(const char *path) {
    return tw_copy_string(path);
}

#else

#include <unistd.h>

static file_kind kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return NOTHING;
    return S_ISDIR(status.st_mode) ? FOLDER : S_ISREG(status.st_mode) ? REGULAR : DEVICE;
}

static FILE *open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

static int permissions_for(const char *path, bool is_private) {
    struct stat status;
    return is_private ? 0600 : stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;
}

static int create_new(const char *path, int permissions) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL, permissions);
}

static bool reach_disk(FILE *file) {
    // Some file systems cannot sync, which is no reason to refuse them.
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

static bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static void remove_file(const char *path) {
    (void)remove(path);
}

char *tw_file_real_path(const char *path) {
    char *real = realpath(path, NULL);
    if (!real && errno == ENOMEM)
        tw_out_of_memory("a path");
    char *copy = tw_copy_string(real ? real : path);
    free(real);
    return copy;
}

#endif

// ---- The same everywhere -----------------------------------------------------------------------

bool tw_file_exists(const char *path) {
    return kind_of(path) != NOTHING;
}

uint64_t tw_file_stamp(const char *path) {
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info))
        return 0;
    // A tool may keep a file's time of change. On POSIX systems `create_time` is that of the
    // inode's last change, which none can keep.
    const int64_t facts[] = {(int64_t)info.size, info.modify_time, info.create_time};
    return tw_hash_bytes(facts, sizeof facts, 0) | 1;
}

FILE *tw_file_open(const char *path, tw_failure *failure) {
    if (kind_of(path) == FOLDER) {
        tw_fail(failure, "%s: it is a folder, not a file", path);
        return NULL;
    }
    FILE *file = open_file(path, "rb");
    if (!file)
        tw_fail(failure, "%s: %s", path,
                errno == ENOENT ? "there is no such file" : strerror(errno));
    return file;
}

static bool read_whole(FILE *file, tw_blob *blob, tw_failure *failure) {
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0)
        return tw_fail(failure, "%s", strerror(errno));
    if (!tw_blob_make(blob, (uint64_t)size, failure))
        return false;
    if (fread(blob->data, 1, blob->size, file) == blob->size)
        return true;
    tw_fail(failure, "%s", ferror(file) ? strerror(errno) : "it shrank while it was being read");
    tw_blob_free(blob);
    return false;
}

bool tw_file_read(const char *path, tw_blob *blob, tw_failure *failure) {
    *blob = (tw_blob){0};
    // Opening a pipe would wait for a writer.
    if (kind_of(path) == DEVICE)
        return tw_fail(failure, "%s: it is a device or a pipe, not a file", path);
    FILE *file = tw_file_open(path, failure);
    if (!file)
        return false;
    tw_failure cause;
    bool is_read = read_whole(file, blob, &cause);
    (void)fclose(file);
    return is_read || tw_fail(failure, "%s: %s", path, cause.text);
}

FILE *tw_file_create(const char *path, tw_failure *failure) {
    FILE *file = open_file(path, "wb");
    if (!file)
        tw_fail(failure, "cannot write %s: %s", path, strerror(errno));
    return file;
}

static int last_error(void) {
    return errno ? errno : EIO;
}

/// Returns 0 or an errno, as do the next two.
static int write_and_close(FILE *file, const void *bytes, size_t size, bool is_on_disk) {
    bool is_written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                      (!is_on_disk || reach_disk(file));
    int error = is_written ? 0 : last_error();
    return fclose(file) != 0 && !error ? last_error() : error;
}

static int write_directly(const char *path, const void *bytes, size_t size) {
    FILE *file = open_file(path, "wb");
    return file ? write_and_close(file, bytes, size, false) : last_error();
}

static int write_and_rename(const char *path, const void *bytes, size_t size, bool is_private) {
    // A name may be taken by another writer, or left over from one that was killed.
    enum {
        MAX_ATTEMPTS = 1000
    };
    tw_buffer name = {0};
    int descriptor = -1, error = EEXIST;
    for (int attempt = 0; attempt < MAX_ATTEMPTS && error == EEXIST; attempt++) {
        name.size = 0;
        tw_buffer_print(&name, "%s.%d.tmp", path, attempt);
        descriptor = create_new((const char *)name.bytes, permissions_for(path, is_private));
        error = descriptor >= 0 ? 0 : last_error();
    }
    if (descriptor >= 0) {
        FILE *file = fdopen(descriptor, "wb");
        error = file ? write_and_close(file, bytes, size, true) : last_error();
        if (!file)
            close(descriptor);
        if (!error && !rename_over((const char *)name.bytes, path))
            error = last_error();
        if (error)
            remove_file((const char *)name.bytes);
    }
    tw_buffer_free(&name);
    return error;
}

static bool write_file(const char *path, const void *bytes, size_t size, bool is_private,
                       tw_failure *failure) {
    if (!path[0])
        return tw_fail(failure, "cannot write a file with no name");
    file_kind kind = kind_of(path);
    if (kind == FOLDER)
        return tw_fail(failure, "cannot write %s: it is a folder", path);

    char *target = tw_file_real_path(path);
    int error = kind == DEVICE ? write_directly(path, bytes, size)
                               : write_and_rename(target, bytes, size, is_private);
    tw_free(target);
    if (!error)
        return true;
    return tw_fail(failure, "cannot write %s: %s", path,
                   error == ENOENT ? "its folder does not exist" : strerror(error));
}

bool tw_file_write(const char *path, const void *bytes, size_t size, tw_failure *failure) {
    return write_file(path, bytes, size, false, failure);
}

bool tw_file_write_private(const char *path, const void *bytes, size_t size, tw_failure *failure) {
    return write_file(path, bytes, size, true, failure);
}
