// The part of folders.h that SDL makes the same on every system.
#include "host/os/folders.h"

#include "base/hash.h"
#include "host/os/files/files.h"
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

bool tw_folder_make_all(const char *path) {
    // SDL would take the start of a long path on Windows for a parent that is missing.
    char *parent = tw_copy_string(path);
    size_t length = strlen(parent);
    for (; length > 0 && !*tw_path_name(parent); length--)
        parent[length - 1] = 0;
    parent[tw_path_name(parent) - parent] = 0;
    bool is_made =
        !parent[0] || tw_file_kind_of(parent) != TW_FILE_MISSING || tw_folder_make_all(parent);
    tw_free(parent);
    char *spelt = tw_path_for_library(path);
    is_made = is_made && SDL_CreateDirectory(spelt);
    tw_free(spelt);
    return is_made;
}

bool tw_path_remove(const char *path) {
    char *spelt = tw_path_for_library(path);
    bool is_gone = SDL_RemovePath(spelt);
    tw_free(spelt);
    return is_gone;
}

bool tw_path_info(const char *path, SDL_PathInfo *info) {
    char *spelt = tw_path_for_library(path);
    bool is_known = SDL_GetPathInfo(spelt, info);
    tw_free(spelt);
    return is_known;
}

uint64_t tw_file_stamp(const char *path) {
    SDL_PathInfo info;
    if (!tw_path_info(path, &info))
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
    char *spelt = tw_path_for_library(folder);
    errno = 0;
    bool is_listed = SDL_EnumerateDirectory(spelt, add_name, names);
    // It must not pass for empty: a game that saw no slots might offer a used one for a new game.
    if (!is_listed && errno == ENOMEM)
        tw_out_of_memory("the list of a folder");
    tw_free(spelt);
    return is_listed;
}
