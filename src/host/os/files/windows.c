// Files and text on Windows, where a file's folder decides who can read it. Every call is wide, and
// takes a path of any usual length.
#include "host/os/files/system.h"

#ifdef _WIN32

#include "base/memory.h"
#include "host/os/files/wide.h"
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <string.h>

enum {
    /// As on other systems, a file that we have open can still be written, renamed and removed.
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    /// Virus scanners, indexers and cloud folders open each new file for a moment.
    MAX_BUSY_MS = 2000,
    RETRY_MS = 10,
};

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    default: return EIO;
    }
}

/// Sets errno from the system's last error.
static bool fail_at(const tw_wide_path *path) {
    errno = path->is_too_long ? ENAMETOOLONG : errno_of(GetLastError());
    return false;
}

/// After a failed call: waits a little, and returns true, if another program may be in the way.
static bool waits_while_busy(int *waited_ms, bool may_be_denied) {
    DWORD error = GetLastError();
    bool is_busy =
        error == ERROR_SHARING_VIOLATION || (may_be_denied && error == ERROR_ACCESS_DENIED);
    if (!is_busy || *waited_ms >= MAX_BUSY_MS)
        return false;
    Sleep(RETRY_MS);
    *waited_ms += RETRY_MS;
    return true;
}

// ---- Paths -------------------------------------------------------------------------------------

const char *tw_path_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (strchr(TW_PATH_SEPARATORS, *at) || (*at == ':' && at == path + 1))
            name = at + 1;
    return name;
}

char *tw_path_for_library(const char *path) {
    tw_wide_path wide;
    tw_widen(&wide, path);
    return wide.is_too_long ? tw_copy_string(path) : tw_narrow(wide.text);
}

/// Opens a file or a folder only to ask about it, which no other program can forbid.
static HANDLE open_to_ask(const char *path) {
    tw_wide_path wide;
    return CreateFileW(tw_widen(&wide, path), 0, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

char *tw_file_real_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return tw_copy_string(path);
    wchar_t real[TW_MAX_WIDE_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, real, TW_MAX_WIDE_PATH, 0);
    CloseHandle(file);
    if (length == 0 || length >= TW_MAX_WIDE_PATH)
        return tw_copy_string(path);
    // It comes in the long form, to which a caller could not add "/" or "..".
    if (wcsncmp(real, L"\\\\?\\UNC\\", 8) != 0)
        return tw_narrow(real + 4);
    real[6] = L'\\';
    return tw_narrow(real + 6);
}

/// Such as NUL, CON or a named pipe, of which the system tells no attributes, or false ones.
static bool is_device(const wchar_t *path) {
    wchar_t full[MAX_PATH];
    DWORD length = GetFullPathNameW(path, MAX_PATH, full, NULL);
    return length > 5 && length < MAX_PATH && wcsncmp(full, L"\\\\.\\", 4) == 0 && full[5] != L':';
}

tw_file_kind tw_file_kind_of(const char *path) {
    tw_wide_path wide;
    if (is_device(tw_widen(&wide, path)))
        return TW_FILE_DEVICE;
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES)
        return attributes & FILE_ATTRIBUTE_DIRECTORY ? TW_FILE_FOLDER : TW_FILE_REGULAR;
    fail_at(&wide);
    // Nothing can have a name such as "a?b".
    return errno == ENOENT || errno == EINVAL ? TW_FILE_MISSING : TW_FILE_UNKNOWN;
}

int tw_system_permissions(const char *path) {
    (void)path;
    return TW_EVERYONE;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool is_known = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return is_known && (facts->nFileIndexHigh || facts->nFileIndexLow);
}

bool tw_system_is_one_file(const char *path, const char *other_path) {
    BY_HANDLE_FILE_INFORMATION one, other;
    return identify(path, &one) && identify(other_path, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

// ---- Open files --------------------------------------------------------------------------------

/// The descriptor is binary, and no child process inherits it.
static int open_descriptor(const char *path, DWORD access, DWORD creation, int flags) {
    tw_wide_path wide;
    tw_widen(&wide, path);
    HANDLE file;
    int waited_ms = 0;
    do
        file =
            CreateFileW(wide.text, access, SHARE_ALL, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
    while (file == INVALID_HANDLE_VALUE && waits_while_busy(&waited_ms, false));
    if (file == INVALID_HANDLE_VALUE) {
        fail_at(&wide);
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)file, flags | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

FILE *tw_system_open_to_read(const char *path) {
    int descriptor = open_descriptor(path, GENERIC_READ, OPEN_EXISTING, _O_RDONLY);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "rb") : NULL;
    if (!file && descriptor >= 0)
        _close(descriptor);
    return file;
}

int tw_system_open_to_write(const char *path, tw_write_mode mode, int permissions) {
    (void)permissions;
    DWORD creation = mode == TW_WRITE_NEW      ? CREATE_NEW
                     : mode == TW_WRITE_APPEND ? OPEN_ALWAYS
                                               : CREATE_ALWAYS;
    return open_descriptor(path, GENERIC_WRITE, creation,
                           _O_WRONLY | (mode == TW_WRITE_APPEND ? _O_APPEND : 0));
}

FILE *tw_system_stream_to(int descriptor) {
    return _fdopen(descriptor, "wb");
}

int tw_file_descriptor(FILE *file) {
    return _fileno(file);
}

int64_t tw_system_size(FILE *file) {
    return _filelengthi64(_fileno(file));
}

bool tw_system_truncate(int descriptor, uint64_t size) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    if (SetFileInformationByHandle((HANDLE)_get_osfhandle(descriptor), FileEndOfFileInfo, &end,
                                   sizeof end))
        return true;
    errno = errno_of(GetLastError());
    return false;
}

long tw_system_write(int descriptor, const void *bytes, size_t size) {
    return _write(descriptor, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
}

bool tw_descriptor_close(int descriptor) {
    return _close(descriptor) == 0;
}

bool tw_system_allows_size(size_t size) {
    (void)size;
    return true;
}

bool tw_system_sync(int descriptor) {
    if (FlushFileBuffers((HANDLE)_get_osfhandle(descriptor)))
        return true;
    // Some file systems cannot sync, which is no reason to refuse them.
    DWORD error = GetLastError();
    errno = errno_of(error);
    return error == ERROR_INVALID_FUNCTION || error == ERROR_NOT_SUPPORTED;
}

// ---- Folders' entries --------------------------------------------------------------------------

/// Windows refuses to replace a file that any program has open, and calls that a denial.
bool tw_system_rename(const char *from, const char *to) {
    tw_wide_path source, target;
    tw_widen(&source, from);
    tw_widen(&target, to);
    const DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (int waited_ms = 0; !MoveFileExW(source.text, target.text, how);)
        if (!waits_while_busy(&waited_ms, true))
            return fail_at(&target);
    return true;
}

bool tw_file_remove(const char *path) {
    tw_wide_path wide;
    tw_widen(&wide, path);
    for (int waited_ms = 0; !DeleteFileW(wide.text);)
        if (!waits_while_busy(&waited_ms, false))
            return fail_at(&wide);
    return true;
}

bool tw_folder_make(const char *path) {
    tw_wide_path wide;
    return CreateDirectoryW(tw_widen(&wide, path), NULL) || fail_at(&wide);
}

bool tw_folder_sync(const char *path) {
    (void)path; // The file system's journal keeps a folder's entries.
    return true;
}

bool tw_system_from_utf16(const uint8_t *bytes, size_t size, bool is_big_endian, tw_buffer *text) {
    if (size > INT_MAX / 3)
        return false;
    int count = (int)(size / 2), room = count * 3;
    wchar_t *units = TW_NEW_ARRAY(wchar_t, size / 2);
    for (int i = 0; i < count; i++, bytes += 2)
        units[i] = (wchar_t)(bytes[!is_big_endian] << 8 | bytes[is_big_endian]);
    char *out = (char *)tw_buffer_extend(text, (size_t)room);
    int length = WideCharToMultiByte(CP_UTF8, 0, units, count, out, room, NULL, NULL);
    text->size -= (size_t)(room - length);
    tw_free(units);
    return length > 0;
}

#endif
