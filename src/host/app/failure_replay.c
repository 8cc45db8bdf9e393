#define _POSIX_C_SOURCE 200809L
#include "host/app/failure_replay.h"

#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

enum {
    MOST_NAMES = 100,
    RANDOM_DIGITS = 12,
};

static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : getenv("TEMP");
    return folder && *folder ? folder : "/tmp";
}

void tw_failure_replay_prepare(tw_failure_replay *file, const tw_options *options,
                               const char *kind) {
    // A walk is a check, which leaves nothing among the sources.
    const char *folders[] = {options->artifacts_path ? options->artifacts_path
                             : options->walk_path    ? temporary_folder()
                                                     : ".",
                             temporary_folder()};
    for (int i = 0; i < TW_COUNT(folders); i++)
        (void)snprintf(file->stems[i], sizeof file->stems[i], "%s/%s-%s-%ld", folders[i],
                       options->program, kind, (long)getpid());
    file->folder_to_make = options->artifacts_path;
    file->random = tw_random_make(SDL_GetPerformanceCounter() ^ (uintptr_t)folders);
}

bool tw_write_all(int descriptor, const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0;) {
        long count = (long)write(descriptor, next, (unsigned)size);
        if (count <= 0)
            return false;
        next += count;
        size -= (size_t)count;
    }
    return true;
}

static void make_folder(const char *path) {
#ifdef _WIN32
    mkdir(path);
#else
    mkdir(path, 0777);
#endif
}

static void make_path(tw_failure_replay *file, const char *stem, bool is_random) {
    size_t length = strlen(stem);
    memcpy(file->path, stem, length + 1);
    if (is_random) {
        file->path[length++] = '-';
        for (int i = 0; i < RANDOM_DIGITS; i++)
            file->path[length++] = "0123456789abcdef"[tw_random_bits(&file->random) % 16];
    }
    memcpy(file->path + length, ".replay", sizeof ".replay");
}

/// O_EXCL follows no link and opens no file of another's. A name may also be taken by an earlier
/// failure: in a container, each run has the same process number.
static int create(tw_failure_replay *file, const char *stem) {
    for (int i = 0; i < MOST_NAMES; i++) {
        make_path(file, stem, i > 0);
        int descriptor = open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0600);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

const char *tw_failure_replay_write(tw_failure_replay *file, const tw_buffer *replay) {
    if (file->folder_to_make)
        make_folder(file->folder_to_make);
    for (int i = 0; i < TW_COUNT(file->stems); i++) {
        int descriptor = create(file, file->stems[i]);
        if (descriptor < 0)
            continue;
        bool is_written = tw_write_all(descriptor, replay->bytes, replay->size);
        if (close(descriptor) == 0 && is_written)
            return file->path;
        unlink(file->path);
    }
    return NULL;
}
