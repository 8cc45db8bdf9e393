// The part of folders.h that SDL makes the same on every system.
#include "host/os/folders.h"

#include "base/hash.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void tw_paths_free(tw_paths *paths) {
    for (uint32_t i = 0; i < paths->count; i++)
        tw_free(paths->items[i]);
    tw_free(paths->items);
    *paths = (tw_paths){0};
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void tw_paths_sort(tw_paths *paths) {
    if (paths->count > 1)
        qsort(paths->items, paths->count, sizeof *paths->items, compare_paths);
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

static SDL_EnumerationResult SDLCALL add_name(void *names, const char *folder, const char *name) {
    (void)folder;
    *TW_PUSH(*(tw_paths *)names) = tw_copy_string(name);
    return SDL_ENUM_CONTINUE;
}

bool tw_list_folder(tw_paths *names, const char *folder) {
    errno = 0;
    bool is_listed = SDL_EnumerateDirectory(folder, add_name, names);
    // It must not pass for empty: a game that saw no slots might offer a used one for a new game.
    if (!is_listed && errno == ENOMEM)
        tw_out_of_memory("the list of a folder");
    return is_listed;
}

const char *tw_temporary_folder(void) {
    const char *folder = SDL_getenv_unsafe("TMPDIR");
    folder = folder && *folder ? folder : SDL_getenv_unsafe("TEMP");
    return folder && *folder ? folder : "/tmp";
}
