// The part of folders.h that is particular to Windows.
#include "host/os/folders.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include "host/os/files/system.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>
#include <inttypes.h>
#include <windows.h>

bool tw_file_is_link(const char *path) {
    (void)path;
    return false;
}

bool tw_user_data_folder(tw_buffer *path) {
    const char *folder = SDL_getenv_unsafe("APPDATA");
    if (!folder || !*folder)
        return false;
    tw_buffer_print(path, "%s/", folder);
    return true;
}

char *tw_make_temporary_folder(tw_failure *failure) {
    char name[48];
    (void)snprintf(name, sizeof name, "tickwork-%" PRIx64, SDL_GetPerformanceCounter());
    char *path = tw_path_join(tw_temporary_folder(), name);
    if (SDL_CreateDirectory(path))
        return path;
    tw_fail(failure, "cannot make a folder in %s: %s", tw_temporary_folder(), SDL_GetError());
    tw_free(path);
    return NULL;
}

/// The lock is a file that no one else may open, and that goes when its handle is closed.
bool tw_lock_folder(const char *folder, int limit_ms, tw_folder_lock *lock, tw_failure *failure) {
    char *path = tw_path_join(folder, "lock.tmp");
    tw_wide_path wide = tw_widen(path);
    tw_free(path);
    for (int waited_ms = 0; waited_ms < limit_ms; waited_ms++) {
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

#endif
