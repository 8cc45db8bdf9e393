// Names and writes the replay of a failed run, which holds what the player typed and saved, and may
// land in a folder that other users can write. Writing allocates nothing and calls no stdio, as it
// may happen in a crash's signal handler.
#include "host/app/app.h"
#include "host/os/crash_handler.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <string.h>

void tw_failure_replay_prepare(tw_failure_replay *file, const tw_options *options,
                               const char *kind) {
    // A walk is a check, which leaves nothing among the sources.
    const char *folders[] = {options->artifacts_path ? options->artifacts_path
                             : options->walk_path    ? tw_temporary_folder()
                                                     : ".",
                             tw_temporary_folder()};
    for (int i = 0; i < TW_COUNT(folders); i++)
        (void)snprintf(file->stems[i], sizeof file->stems[i], "%s/%s-%s-%ld", folders[i],
                       options->program, kind, tw_process_id());
    file->folder_to_make = options->artifacts_path;
    file->random = tw_random_make(SDL_GetPerformanceCounter() ^ (uintptr_t)folders);
}

static void make_path(tw_failure_replay *file, const char *stem, bool is_random) {
    size_t length = strlen(stem);
    memcpy(file->path, stem, length + 1);
    if (is_random) {
        const int digit_count = 12;
        file->path[length++] = '-';
        for (int i = 0; i < digit_count; i++)
            file->path[length++] = "0123456789abcdef"[tw_random_bits(&file->random) % 16];
    }
    memcpy(file->path + length, ".replay", sizeof ".replay");
}

/// An earlier failure may have the name: in a container, each run has the same process id.
static int create(tw_failure_replay *file, const char *stem) {
    const int most_tries = 100;
    for (int i = 0; i < most_tries; i++) {
        make_path(file, stem, i > 0);
        int descriptor = tw_descriptor_create(file->path);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

const char *tw_failure_replay_write(tw_failure_replay *file, const tw_buffer *replay) {
    if (file->folder_to_make)
        tw_folder_make(file->folder_to_make);
    for (int i = 0; i < TW_COUNT(file->stems); i++) {
        int descriptor = create(file, file->stems[i]);
        if (descriptor < 0)
            continue;
        bool is_written = tw_descriptor_write(descriptor, replay->bytes, replay->size);
        if (tw_descriptor_close(descriptor) && is_written)
            return file->path;
        tw_file_remove(file->path);
    }
    return NULL;
}
