#define _DEFAULT_SOURCE // For lstat and mkdtemp.
#include "host/os/folders.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "host/os/files.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

void tw_paths_free(tw_paths *paths) {
    for (uint32_t i = 0; i < paths->count; i++)
        tw_free(paths->items[i]);
    tw_free(paths->items);
    *paths = (tw_paths){0};
}

char *tw_join_path(const char *folder, const char *name) {
    tw_buffer path = {0};
    bool needs_slash = folder[0] && !tw_ends_with(folder, "/");
    tw_buffer_print(&path, "%s%s%s", folder, needs_slash ? "/" : "", name);
    return (char *)path.bytes;
}

const char *tw_last_name_in(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return name;
}

bool tw_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && SDL_strcasecmp(path + length - ending_length, ending) == 0;
}

static bool is_link(const char *path) {
#ifdef _WIN32
    (void)path;
    return false;
#else
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
#endif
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
    char *folder = below[0] ? tw_join_path(self->root, below) : tw_copy_string(self->root);
    tw_paths names = {0};
    bool is_fine = !is_first_visit(self, folder) ||
                   SDL_EnumerateDirectory(folder, add_name, &names) ||
                   tw_fail(failure, "%s: %s", folder, SDL_GetError());
    sort_paths(&names); // Of two links to one folder, the same one is followed everywhere.
    for (uint32_t i = 0; is_fine && i < names.count; i++) {
        char *path = tw_join_path(folder, names.items[i]);
        char *relative = tw_join_path(below, names.items[i]);
        SDL_PathInfo info;
        // A broken link is listed, so that whoever wants it finds it missing.
        if (!SDL_GetPathInfo(path, &info) || info.type != SDL_PATHTYPE_DIRECTORY)
            *TW_PUSH(*self->files) = tw_copy_string(relative);
        else if (is_link(path))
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

char *tw_make_temporary_folder(tw_failure *failure) {
#ifdef _WIN32
    const char *parent = SDL_getenv("TEMP") ? SDL_getenv("TEMP") : ".";
    char name[48];
    SDL_snprintf(name, sizeof name, "tickwork-%" SDL_PRIx64, SDL_GetPerformanceCounter());
    char *path = tw_join_path(parent, name);
    const char *cause = SDL_CreateDirectory(path) ? NULL : SDL_GetError();
#else
    const char *parent = getenv("TMPDIR");
    parent = parent && parent[0] ? parent : "/tmp";
    char *path = tw_join_path(parent, "tickwork-XXXXXX");
    const char *cause = mkdtemp(path) ? NULL : strerror(errno);
#endif
    if (!cause)
        return path;
    tw_fail(failure, "cannot make a folder in %s: %s", parent, cause);
    tw_free(path);
    return NULL;
}

void tw_remove_folder(const char *folder) {
    tw_paths names = {0};
    SDL_EnumerateDirectory(folder, add_name, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        char *path = tw_join_path(folder, names.items[i]);
        SDL_RemovePath(path);
        tw_free(path);
    }
    tw_paths_free(&names);
    SDL_RemovePath(folder);
}
