// The half of files.h that is the same on every system, written over system.h.
#include "base/memory.h"
#include "base/utf8.h"
#include "host/os/files/system.h"
#include <assert.h>
#include <errno.h>
#include <string.h>

// ---- Paths -------------------------------------------------------------------------------------

char *tw_path_join(const char *folder, const char *name) {
    bool needs_slash = folder[0] && !strchr(TW_PATH_SEPARATORS, folder[strlen(folder) - 1]);
    tw_buffer path = {0};
    tw_buffer_print(&path, "%s%s%s", folder, needs_slash ? "/" : "", name);
    return (char *)path.bytes;
}

bool tw_name_is_reserved(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ".");
    char start[4] = {0};
    for (size_t i = 0; i < 3 && i < length; i++)
        start[i] = tw_lower(name[i]);
    for (int i = 0; i < TW_COUNT(devices); i++)
        if (strcmp(start, devices[i]) == 0)
            return i < 4 ? length == 3 : length == 4 && name[3] >= '0' && name[3] <= '9';
    return false;
}

bool tw_file_exists(const char *path) {
    tw_file_kind kind = tw_file_kind_of(path);
    return kind != TW_FILE_MISSING && kind != TW_FILE_UNKNOWN;
}

bool tw_file_is_same(const char *path, const char *other_path) {
    if (!path || !other_path)
        return false;
    bool is_same_text = strcmp(path, other_path) == 0;
    if (!tw_file_exists(path) || !tw_file_exists(other_path))
        return is_same_text;
    return tw_file_kind_of(path) == TW_FILE_REGULAR &&
           (is_same_text || tw_system_is_one_file(path, other_path));
}

// ---- Reading -----------------------------------------------------------------------------------

FILE *tw_file_open(const char *path, tw_failure *failure) {
    bool is_folder = tw_file_kind_of(path) == TW_FILE_FOLDER;
    FILE *file = is_folder ? NULL : tw_system_open_to_read(path);
    if (file)
        return file;
    int error = is_folder ? EISDIR : errno;
    tw_fail(failure, "%s: %s", path,
            is_folder         ? "it is a folder, not a file"
            : error == ENOENT ? "there is no such file"
                              : strerror(error));
    errno = error;
    return NULL;
}

static bool read_whole(FILE *file, tw_blob *blob, tw_failure *failure) {
    int64_t size = tw_system_size(file);
    if (size < 0)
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
    if (tw_file_kind_of(path) == TW_FILE_DEVICE)
        return tw_fail(failure, "%s: it is a device or a pipe, not a file", path);
    FILE *file = tw_file_open(path, failure);
    if (!file)
        return false;
    tw_failure cause;
    bool is_read = read_whole(file, blob, &cause);
    (void)fclose(file);
    return is_read || tw_fail(failure, "%s: %s", path, cause.text);
}

bool tw_file_read_stream(const char *path, size_t limit, tw_buffer *bytes, tw_failure *failure) {
    FILE *file = tw_file_open(path, failure);
    if (!file)
        return false;
    uint8_t chunk[4096];
    for (size_t size = sizeof chunk; size == sizeof chunk && bytes->size <= limit;) {
        size = fread(chunk, 1, sizeof chunk, file);
        tw_buffer_write(bytes, chunk, size);
    }
    tw_buffer_print(bytes, "%s", "");
    bool is_read = !ferror(file);
    (void)fclose(file);
    return is_read || tw_fail(failure, "cannot read %s", path);
}

bool tw_decode_text(tw_bytes *text, tw_buffer *converted, tw_failure *failure) {
    assert(converted->size == 0);
    const uint8_t *at = text->data;
    bool is_big = text->size >= 2 && (memcmp(at, "\xfe\xff", 2) == 0 || (!at[0] && at[1]));
    bool is_little = text->size >= 2 && (memcmp(at, "\xff\xfe", 2) == 0 || (at[0] && !at[1]));
    if (is_big || is_little) {
        if (text->size % 2 != 0 || !tw_system_from_utf16(at, text->size, is_big, converted)) {
            tw_buffer_free(converted);
            return tw_fail(failure, "this is not text, or is UTF-16 that was cut short");
        }
        tw_buffer_print(converted, "%s", "");
        *text = (tw_bytes){converted->bytes, converted->size};
    }
    if (text->size >= 3 && memcmp(text->data, "\xef\xbb\xbf", 3) == 0)
        *text = (tw_bytes){text->data + 3, text->size - 3};
    return true;
}

// ---- Writing piece by piece --------------------------------------------------------------------

FILE *tw_file_open_to_write(const char *path, tw_write_mode mode, tw_failure *failure) {
    int descriptor =
        tw_system_open_to_write(path, mode, mode == TW_WRITE_PRIVATE ? TW_OWNER_ONLY : TW_EVERYONE);
    FILE *file = descriptor >= 0 ? tw_system_stream_to(descriptor) : NULL;
    if (file)
        return file;
    int error = errno;
    if (descriptor >= 0)
        tw_descriptor_close(descriptor);
    tw_fail(failure, "cannot write %s: %s", path, strerror(error));
    errno = error;
    return NULL;
}

bool tw_file_truncate(FILE *file, uint64_t size) {
    return fflush(file) == 0 && tw_system_truncate(tw_file_descriptor(file), size) &&
           fseek(file, 0, SEEK_END) == 0;
}

int tw_descriptor_create(const char *path) {
    return tw_system_open_to_write(path, TW_WRITE_NEW, TW_OWNER_ONLY);
}

bool tw_descriptor_write(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        long count = tw_system_write(descriptor, (const uint8_t *)bytes + done, size - done);
        if (count == 0)
            errno = EIO;
        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

// ---- Writing whole files. The helpers return 0 or an errno. ------------------------------------

static int write_and_close(int descriptor, const void *bytes, size_t size, bool is_synced) {
    bool is_written =
        tw_descriptor_write(descriptor, bytes, size) && (!is_synced || tw_system_sync(descriptor));
    int error = is_written ? 0 : errno;
    return !tw_descriptor_close(descriptor) && !error ? errno : error;
}

/// The atomic write. EEXIST means that something is at `draft`, and nothing was touched.
static int replace(const char *path, const char *draft, int permissions, const void *bytes,
                   size_t size) {
    if (!tw_system_allows_size(size))
        return EFBIG;
    int descriptor = tw_system_open_to_write(draft, TW_WRITE_NEW, permissions);
    if (descriptor < 0)
        return errno;
    int error = write_and_close(descriptor, bytes, size, true);
    if (!error && !tw_system_rename(draft, path))
        error = errno;
    if (error) {
        tw_file_remove(draft);
        return error;
    }
    tw_buffer folder = {0};
    tw_buffer_print(&folder, "%.*s.", (int)(tw_path_name(path) - path), path);
    error = tw_folder_sync((const char *)folder.bytes) ? 0 : errno;
    tw_buffer_free(&folder);
    return error;
}

/// A draft's name may be taken by another writer, or left over from one that was killed.
static int replace_through_free_name(const char *path, int permissions, const void *bytes,
                                     size_t size) {
    const int most_names = 1000;
    char *target = tw_file_real_path(path);
    tw_buffer draft = {0};
    int error = EEXIST;
    for (int i = 0; i < most_names && error == EEXIST; i++) {
        draft.size = 0;
        tw_buffer_print(&draft, "%s.%d.tmp", target, i);
        error = replace(target, (const char *)draft.bytes, permissions, bytes, size);
    }
    tw_buffer_free(&draft);
    tw_free(target);
    return error;
}

static int write_to_device(const char *path, const void *bytes, size_t size) {
    int descriptor = tw_system_open_to_write(path, TW_WRITE_TRUNCATE, TW_EVERYONE);
    return descriptor < 0 ? errno : write_and_close(descriptor, bytes, size, false);
}

static bool report_write(const char *path, int error, tw_failure *failure) {
    return !error || tw_fail(failure, "cannot write %s: %s", path,
                             error == ENOENT ? "its folder does not exist" : strerror(error));
}

static bool write_file(const char *path, int permissions, const void *bytes, size_t size,
                       tw_failure *failure) {
    if (!path[0])
        return tw_fail(failure, "cannot write a file with no name");
    tw_file_kind kind = tw_file_kind_of(path);
    if (kind == TW_FILE_FOLDER)
        return tw_fail(failure, "cannot write %s: it is a folder", path);
    int error = kind == TW_FILE_DEVICE ? write_to_device(path, bytes, size)
                                       : replace_through_free_name(path, permissions, bytes, size);
    return report_write(path, error, failure);
}

bool tw_file_write(const char *path, const void *bytes, size_t size, tw_failure *failure) {
    return write_file(path, tw_system_permissions(path), bytes, size, failure);
}

bool tw_file_write_private(const char *path, const void *bytes, size_t size, tw_failure *failure) {
    return write_file(path, TW_OWNER_ONLY, bytes, size, failure);
}

bool tw_file_write_through_draft(const char *path, const char *draft, const void *bytes,
                                 size_t size, tw_failure *failure) {
    tw_file_remove(draft);
    return report_write(path, replace(path, draft, TW_OWNER_ONLY, bytes, size), failure);
}
