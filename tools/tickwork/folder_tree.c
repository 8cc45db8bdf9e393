// Lists a folder's files at every depth, visiting each folder once however links lead to it.
#include "folder_tree.h"
#include "base/hash.h"
#include "base/map.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include <SDL3/SDL_error.h>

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

static bool list_below(listing *self, const char *below, tw_failure *failure) {
    char *folder = below[0] ? tw_path_join(self->root, below) : tw_copy_string(self->root);
    tw_paths names = {0};
    bool is_fine = !is_first_visit(self, folder) || tw_list_folder(&names, folder) ||
                   tw_fail(failure, "%s: %s", folder, SDL_GetError());
    tw_paths_sort(&names); // Of two links to one folder, the same one is followed everywhere.
    for (uint32_t i = 0; is_fine && i < names.count; i++) {
        if (names.items[i][0] == '.')
            continue;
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
    tw_paths_sort(paths);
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

void tw_remove_folder(const char *folder) {
    tw_paths names = {0};
    tw_list_folder(&names, folder);
    for (uint32_t i = 0; i < names.count; i++) {
        char *path = tw_path_join(folder, names.items[i]);
        if (!tw_file_is_link(path) && tw_file_kind_of(path) == TW_FILE_FOLDER)
            tw_remove_folder(path);
        else
            tw_path_remove(path);
        tw_free(path);
    }
    tw_paths_free(&names);
    tw_path_remove(folder);
}
