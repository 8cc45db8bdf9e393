// Files and text on Windows, where a file's folder decides who can read it.
#include "host/os/files/system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

tw_wide_path tw_widen(const char *path) {
    tw_wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, TW_COUNT(wide.text)))
        wide.text[0] = 0;
    return wide;
}

const char *tw_path_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (strchr(TW_PATH_SEPARATORS ":", *at))
            name = at + 1;
    return name;
}

char *tw_file_real_path(const char *path) {
    return tw_copy_string(path);
}

tw_file_kind tw_file_kind_of(const char *path) {
    DWORD attributes = GetFileAttributesW(tw_widen(path).text);
    if (attributes != INVALID_FILE_ATTRIBUTES)
        return attributes & FILE_ATTRIBUTE_DIRECTORY ? TW_FILE_FOLDER : TW_FILE_REGULAR;
    DWORD error = GetLastError();
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? TW_FILE_MISSING
                                                                          : TW_FILE_UNKNOWN;
}

int tw_system_permissions(const char *path) {
    (void)path;
    return TW_EVERYONE;
}

bool tw_system_is_one_file(const char *path, const char *other_path) {
    (void)path, (void)other_path;
    return false;
}

FILE *tw_system_open_to_read(const char *path) {
    return _wfopen(tw_widen(path).text, L"rb");
}

int tw_system_open_to_write(const char *path, tw_write_mode mode, int permissions) {
    (void)permissions;
    int how = mode == TW_WRITE_NEW ? _O_EXCL : mode == TW_WRITE_APPEND ? _O_APPEND : _O_TRUNC;
    return _wopen(tw_widen(path).text, _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT | how,
                  _S_IREAD | _S_IWRITE);
}

bool tw_system_allows_size(size_t size) {
    (void)size;
    return true;
}

bool tw_system_sync(int descriptor) {
    return _commit(descriptor) == 0;
}

bool tw_system_rename(const char *from, const char *to) {
    if (MoveFileExW(tw_widen(from).text, tw_widen(to).text,
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    errno = EACCES; // It is in use, or may not be written.
    return false;
}

bool tw_file_remove(const char *path) {
    return _wremove(tw_widen(path).text) == 0;
}

bool tw_folder_make(const char *path) {
    return _wmkdir(tw_widen(path).text) == 0;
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
