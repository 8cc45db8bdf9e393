// The part of folders.h that is particular to Windows.
#include "host/os/folders.h"

#ifdef _WIN32

#include "host/os/files/files.h"
#include "host/os/files/wide.h"
#include "host/os/windows/shared.h"
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <shlobj.h>
#include <string.h>

bool tw_file_is_link(const char *path) {
    tw_wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(tw_widen(&wide, path), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    // Other reparse points, such as a cloud folder's, stand for nothing but themselves.
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

bool tw_user_data_folder(tw_buffer *path) {
    wchar_t wide[TW_MAX_WIDE_PATH];
    DWORD length = GetEnvironmentVariableW(L"APPDATA", wide, TW_MAX_WIDE_PATH);
    // A launcher may pass on no environment.
    if ((length == 0 || length >= TW_MAX_WIDE_PATH) &&
        SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, SHGFP_TYPE_CURRENT, wide) != S_OK)
        return false;
    char *folder = tw_narrow(wide);
    tw_buffer_print(path, "%s/", folder);
    tw_free(folder);
    return true;
}

typedef struct narrow_path {
    char text[3 * TW_MAX_WIDE_PATH];
} narrow_path;

static BOOL CALLBACK find_temporary_folder(INIT_ONCE *once, void *result, void **unused) {
    (void)once, (void)unused;
    narrow_path *path = result;
    wchar_t wide[TW_MAX_WIDE_PATH];
    DWORD length = GetTempPathW(TW_MAX_WIDE_PATH, wide);
    // Without the backslash that ends it.
    if (length < 2 || length >= TW_MAX_WIDE_PATH ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, (int)length - 1, path->text, sizeof *path, NULL,
                             NULL))
        path->text[0] = '.';
    return TRUE;
}

const char *tw_temporary_folder(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static narrow_path path;
    InitOnceExecuteOnce(&once, find_temporary_folder, &path, NULL);
    return path.text;
}

static BOOL CALLBACK find_module(INIT_ONCE *once, void *result, void **unused) {
    (void)once, (void)unused;
    narrow_path *path = result;
    wchar_t wide[TW_MAX_WIDE_PATH];
    DWORD length = GetModuleFileNameW(NULL, wide, TW_MAX_WIDE_PATH);
    if (length < TW_MAX_WIDE_PATH)
        WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, path->text, sizeof *path, NULL, NULL);
    return TRUE;
}

const char *tw_module_path(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static narrow_path path;
    InitOnceExecuteOnce(&once, find_module, &path, NULL);
    return path.text[0] ? path.text : NULL;
}

char *tw_make_temporary_folder(tw_failure *failure) {
    for (uint64_t number = SDL_GetPerformanceCounter();; number++) {
        char name[48];
        (void)snprintf(name, sizeof name, "tickwork-%" PRIx64, number);
        char *path = tw_path_join(tw_temporary_folder(), name);
        if (tw_folder_make(path))
            return path;
        int error = errno;
        tw_free(path);
        if (error != EEXIST) {
            tw_fail(failure, "cannot make a folder in %s: %s", tw_temporary_folder(),
                    strerror(error));
            return NULL;
        }
    }
}

/// The lock is a file that no one else may open, and that goes when its handle is closed.
bool tw_lock_folder(const char *folder, int limit_ms, tw_folder_lock *lock, tw_failure *failure) {
    char *path = tw_path_join(folder, "lock.tmp");
    tw_wide_path wide;
    tw_widen(&wide, path);
    tw_free(path);
    for (int waited_ms = 0; waited_ms <= limit_ms; waited_ms++) {
        HANDLE file = CreateFileW(wide.text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, NULL);
        *lock = (tw_folder_lock)file;
        if (file != INVALID_HANDLE_VALUE)
            return true;
        // A file that is being deleted denies access for a moment, and so does a read-only folder.
        if (GetLastError() != ERROR_SHARING_VIOLATION && waited_ms >= 100)
            break;
        SDL_Delay(1);
    }
    return tw_fail(failure, "it is in use, or may not be written");
}

void tw_unlock_folder(tw_folder_lock lock) {
    CloseHandle((HANDLE)lock);
}

FILE *tw_claim_private_file(const char *path, bool is_new) {
    tw_wide_path wide;
    HANDLE handle =
        CreateFileW(tw_widen(&wide, path), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, NULL,
                    is_new ? CREATE_NEW : OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)handle, _O_RDWR | _O_BINARY | _O_NOINHERIT);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "r+b") : NULL;
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!file)
        _close(descriptor);
    return file;
}

#endif
