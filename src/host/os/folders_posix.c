// The part of folders.h that is particular to Linux and macOS.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "host/os/folders.h"

#ifndef _WIN32

#include "host/os/files/files.h"
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool tw_file_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool tw_user_data_folder(tw_buffer *path) {
    const char *home = getenv("HOME");
#ifdef __APPLE__
    const char *below = "/Library/Application Support";
#else
    const char *below = "/.local/share", *chosen = getenv("XDG_DATA_HOME");
    if (chosen && chosen[0] == '/') {
        home = chosen;
        below = "";
    }
#endif
    if (!home || !*home)
        return false;
    tw_buffer_print(path, "%s%s/", home, below);
    return true;
}

const char *tw_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : getenv("TEMP");
    return folder && *folder ? folder : "/tmp";
}

char *tw_make_temporary_folder(tw_failure *failure) {
    char *path = tw_path_join(tw_temporary_folder(), "tickwork-XXXXXX");
    if (mkdtemp(path))
        return path;
    tw_fail(failure, "cannot make a folder in %s: %s", tw_temporary_folder(), strerror(errno));
    tw_free(path);
    return NULL;
}

bool tw_lock_folder(const char *folder, int limit_ms, tw_folder_lock *lock, tw_failure *failure) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return tw_fail(failure, "%s", strerror(errno));
    // Any other error is from a file system that has no locks, which is no reason to refuse it.
    for (int waited_ms = 0; flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
        if (++waited_ms > limit_ms) {
            (void)close(descriptor);
            return tw_fail(failure, "%s", strerror(EBUSY));
        }
        SDL_Delay(1);
    }
    *lock = descriptor;
    return true;
}

void tw_unlock_folder(tw_folder_lock lock) {
    (void)flock((int)lock, LOCK_UN); // A child that was forked meanwhile shares the descriptor.
    (void)close((int)lock);
}

FILE *tw_claim_private_file(const char *path, bool is_new) {
    // Another user may have put a link or a pipe there.
    const int flags =
        O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | (is_new ? O_CREAT | O_EXCL : 0);
    int descriptor = open(path, flags, 0600);
    if (descriptor < 0)
        return NULL;
    // It has no name if its last holder removed it just after we opened it.
    struct stat status;
    bool is_ours = flock(descriptor, LOCK_EX | LOCK_NB) == 0 && fstat(descriptor, &status) == 0 &&
                   S_ISREG(status.st_mode) && status.st_uid == geteuid() && status.st_nlink == 1 &&
                   (status.st_mode & 077) == 0;
    FILE *file = is_ours ? fdopen(descriptor, "r+b") : NULL;
    if (!file)
        (void)close(descriptor);
    return file;
}

#endif
