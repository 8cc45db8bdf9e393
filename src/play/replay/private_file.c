#define _POSIX_C_SOURCE 200809L
#include "play/replay/private_file.h"

#if defined(_WIN32) || defined(__wasi__)

FILE *tw_create_private_file(const char *path) {
    return fopen(path, "wb");
}

#else

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *tw_create_private_file(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return NULL;
    // A file that was there has kept its mode. Some file systems have none, and so refuse this.
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        (void)fchmod(descriptor, S_IRUSR | S_IWUSR);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        int cause = errno;
        close(descriptor);
        errno = cause;
    }
    return file;
}

#endif
