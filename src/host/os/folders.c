// The part of folders.h that SDL makes the same on every system.
#include "host/os/folders.h"

#include "base/hash.h"
#include "base/map.h"
#include "host/os/files/files.h"
#include <SDL3/SDL_filesystem.h>
#include <stdlib.h>
#include <string.h>

void tw_paths_free(tw_paths *paths) {
    for (uint32_t i = 0; i < paths->count; i++)
        tw_free(paths->items[i]);
    tw_free(paths->items);
    *paths = (tw_paths){0};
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

static SDL_EnumerationResult add_name(void *names, const char *folder, const char *name) {
    (void)folder;
    if (name[0] != '.')
        *TW_PUSH(*(tw_paths *)names) = tw_copy_string(name);
    return SDL_ENUM_CONTINUE;
}

typedef struct listing {
    const char *root;
    tw_paths *files;
    tw_paths links; ///< To folders.
    tw_map visited; ///< Folders, by their real paths.
} listing;

static bool is_first_visit(listing *self, const char *folder) {
    char *real = tw_file_real_path(folder);
    uint64_t key = tw_hash_name(real);
    tw_free(real);
    bool is_first = tw_map_get(&self->visited, key) == TW_MISSING;
    tw_map_put(&self->visited, key, 0);
    return is_first;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_paths(tw_paths *paths) {
    if (paths->count > 1)
        qsort(paths->items, paths->count, sizeof *paths->items, compare_paths);
}

static bool list_below(listing *self, const char *below, tw_failure *failure) {
    char *folder = below[0] ? tw_path_join(self->root, below) : tw_copy_string(self->root);
    tw_paths names = {0};
    bool is_fine = !is_first_visit(self, folder) ||
                   SDL_EnumerateDirectory(folder, add_name, &names) ||
                   tw_fail(failure, "%s: %s", folder, SDL_GetError());
    sort_paths(&names); // Of two links to one folder, the same one is followed everywhere.
    for (uint32_t i = 0; is_fine && i < names.count; i++) {
        char *path = tw_path_join(folder, names.items[i]);
        char *relative = tw_path_join(below, names.items[i]);
        // A broken link is listed, so that whoever wants it finds it missing.
        if (tw_file_kind_of(path) != TW_FILE_FOLDER)
            *TW_PUSH(*self->files) = tw_copy_string(relative);
        else if (tw_file_is_link(path))
            *TW_PUSH(self->links) = tw_copy_string(relative);
        else
            is_fine = list_below(self, relative, failure);
        tw_free(relative);
        tw_free(path);
    }
    tw_paths_free(&names);
    tw_free(folder);
    return is_fine;
}

static bool list_files(tw_paths *paths, const char *folder, bool follows_links,
                       tw_failure *failure) {
    listing self = {.root = folder, .files = paths};
    bool is_fine = list_below(&self, "", failure);
    for (uint32_t i = 0; is_fine && follows_links && i < self.links.count; i++)
        is_fine = list_below(&self, self.links.items[i], failure);
    sort_paths(paths);
    tw_paths_free(&self.links);
    tw_map_free(&self.visited);
    return is_fine;
}

bool tw_list_files(tw_paths *paths, const char *folder, tw_failure *failure) {
    return list_files(paths, folder, false, failure);
}

bool tw_list_files_through_links(tw_paths *paths, const char *folder, tw_failure *failure) {
    return list_files(paths, folder, true, failure);
}

const char *tw_temporary_folder(void) {
    const char *folder = SDL_getenv_unsafe("TMPDIR");
    folder = folder && *folder ? folder : SDL_getenv_unsafe("TEMP");
    return folder && *folder ? folder : "/tmp";
}

void tw_remove_folder(const char *folder) {
    tw_paths names = {0};
    SDL_EnumerateDirectory(folder, add_name, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        char *path = tw_path_join(folder, names.items[i]);
        SDL_RemovePath(path);
        tw_free(path);
    }
    tw_paths_free(&names);
    SDL_RemovePath(folder);
}
