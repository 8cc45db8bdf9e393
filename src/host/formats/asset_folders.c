// Where a game's assets are, whether it runs from its build, an install or a bundle, and what to
// suggest when one is missing.
#include "host/formats/asset_folders.h"

#include "base/buffer.h"
#include "base/names.h"
#include "host/os/files/files.h"
#include "sim/assets/file_names.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <string.h>

enum {
    MOST_TYPOS = 4 ///< Enough for a forgotten ".png".
};

/// `folder` with a final slash, and the rest after it. The caller frees it.
static char *joined(const char *folder, const char *before, const char *name, const char *after) {
    size_t length = strlen(folder);
    const char *joint = length == 0 ? "./" : tw_is_path_separator(folder[length - 1]) ? "" : "/";
    tw_buffer path = {0};
    tw_buffer_print(&path, "%s%s%s%s%s", folder, joint, before, name, after);
    return (char *)path.bytes;
}

/// The executable's name without its folder or ".exe". The caller frees it.
static char *name_of_game(const char *executable) {
    char *name = tw_copy_string(tw_path_name(executable));
    name[strlen(name) - tw_name_extension_in(name, ".exe")] = 0;
    return name;
}

// ---- The source folder of a development build --------------------------------------------------

#ifdef TW_SHIPPING

static char *source_folder(const char *folder, const char *game) {
    (void)folder;
    (void)game;
    return NULL;
}

#else

static bool is_same_folder(const char *a, const char *b) {
    char *first = tw_file_real_path(a), *second = tw_file_real_path(b);
    tw_name_tidy(first);
    tw_name_tidy(second);
    bool is_same = tw_names_match(first, second);
    tw_free(first);
    tw_free(second);
    return is_same;
}

/// The build leaves a file of two lines: where it put the program, and where it copied the assets
/// from. A program that has been moved goes by the copy, which is what moved with it.
static char *source_folder(const char *folder, const char *game) {
    char *path = joined(folder, "assets/", game, ".source");
    tw_blob note;
    bool has_note = tw_file_read(path, &note, NULL);
    tw_free(path);
    if (!has_note)
        return NULL;

    char *built_in = (char *)note.data;
    char *source = built_in + strcspn(built_in, "\r\n");
    size_t gap = strspn(source, "\r\n");
    *source = 0;
    source += gap;
    source[strcspn(source, "\r\n")] = 0;
    bool is_usable = tw_file_exists(source) && is_same_folder(folder, built_in);
    char *result = is_usable ? joined(source, "", "", "") : NULL;
    tw_blob_free(&note);
    return result;
}

#endif

// ---- The list ----------------------------------------------------------------------------------

static void add_beside(tw_paths *folders, const char *folder, const char *game) {
    if (game[0]) {
        // The copy is not searched too, or a deleted file would come back from it.
        char *source = source_folder(folder, game);
        *TW_PUSH(*folders) = source ? source : joined(folder, "assets/", game, "/");
    }
    *TW_PUSH(*folders) = joined(folder, "assets/", "", "");
}

/// SDL calls a macOS bundle's Resources the executable's folder, while a build puts the assets
/// beside the executable itself. Returns the other of the two, for the caller to free, or NULL.
static char *other_bundle_folder(const char *folder) {
    char *whole = joined(folder, "", "", "");
    char *other =
        tw_name_extension_in(whole, "/Contents/MacOS/") ? joined(folder, "../Resources", "", "")
        : tw_name_extension_in(whole, "/Contents/Resources/") ? joined(folder, "../MacOS", "", "")
                                                              : NULL;
    tw_free(whole);
    if (other)
        tw_name_tidy(other);
    return other;
}

static void add_usual(tw_paths *folders, const char *folder, const char *game) {
    add_beside(folders, folder, game);
    char *other = other_bundle_folder(folder);
    if (other)
        add_beside(folders, other, game);
    else if (game[0])
        *TW_PUSH(*folders) = joined(folder, "../share/", game, "/assets/");
    tw_free(other);
}

tw_paths tw_asset_folders_make(const tw_file_host_desc *desc) {
    tw_paths folders = {0};
    if (desc->folders) {
        for (const char *const *folder = desc->folders; *folder; folder++)
            *TW_PUSH(folders) = joined(*folder, "", "", "");
        return folders;
    }
    if (desc->executable_folder) {
        char *game = name_of_game(desc->executable_name ? desc->executable_name : "");
        add_usual(&folders, desc->executable_folder, game);
        tw_free(game);
    }
    *TW_PUSH(folders) = tw_copy_string("./assets/");
    return folders;
}

// ---- Searching ---------------------------------------------------------------------------------

/// Suggests a file from the same subfolder whose name is only a few typos away.
static void print_nearest(tw_buffer *text, const tw_paths *folders, const char *tidy) {
    const char *slash = strrchr(tidy, '/'), *file = slash ? slash + 1 : tidy;
    char *subfolder = tw_copy_string(tidy);
    subfolder[file - tidy] = 0;
    bool is_found = false;
    for (uint32_t i = 0; i < folders->count && !is_found; i++) {
        char *path = joined(folders->items[i], subfolder, "", "");
        char **entries = SDL_GlobDirectory(path, "*", 0, NULL);
        tw_nearest nearest = {.wanted = file};
        for (char **entry = entries; entry && *entry; entry++)
            tw_nearest_offer(&nearest, *entry);
        is_found = nearest.name && nearest.distance > 0 && nearest.distance <= MOST_TYPOS &&
                   nearest.distance <= (int)strlen(nearest.name) / 2;
        if (is_found)
            tw_buffer_print(text, "; the nearest is \"%s%s\"", subfolder, nearest.name);
        SDL_free((void *)entries);
        tw_free(path);
    }
    tw_free(subfolder);
}

/// Names only the folders that are there, unless none is.
static void fail_as_missing(const tw_paths *folders, const char *tidy, tw_failure *failure) {
    tw_buffer list = {0};
    for (int is_last_try = 0; is_last_try <= 1 && list.size == 0; is_last_try++)
        for (uint32_t i = 0; i < folders->count; i++)
            if (is_last_try || tw_file_exists(folders->items[i]))
                tw_buffer_print(&list, "%s%s", list.size ? " or " : "", folders->items[i]);
    print_nearest(&list, folders, tidy);
    tw_fail(failure, "there is no such file in %s",
            list.size ? (const char *)list.bytes : "an empty list of folders");
    tw_buffer_free(&list);
}

static char *find_absolute(const char *name, const char *tidy, tw_failure *failure) {
    if (tw_file_exists(name))
        return tw_copy_string(name);
    char *path;
    if (tw_file_look_up("", tidy, &path, failure) == TW_LOOKUP_MISSING)
        tw_fail(failure, "%s: there is no such file", name);
    return path;
}

static char *find_relative(const tw_paths *folders, const char *tidy, tw_failure *failure) {
    char *path = NULL;
    for (uint32_t i = 0; i < folders->count; i++)
        if (tw_file_look_up(folders->items[i], tidy, &path, failure) != TW_LOOKUP_MISSING)
            return path;
    if (failure)
        fail_as_missing(folders, tidy, failure);
    return NULL;
}

char *tw_asset_folders_find(const tw_paths *folders, const char *name, tw_failure *failure) {
    char *tidy = tw_copy_string(name);
    tw_name_tidy(tidy);
    char *path = tw_name_is_absolute(tidy) ? find_absolute(name, tidy, failure)
                                           : find_relative(folders, tidy, failure);
    tw_free(tidy);
    return path;
}

// ---- Listing -----------------------------------------------------------------------------------

typedef struct first_file {
    const char *extension;
    char *name; ///< "" until one is found.
    size_t size;
} first_file;

// A Mac leaves a "._" file beside each file on a disk that is not its own kind.
static SDL_EnumerationResult SDLCALL offer_file(void *user, const char *folder, const char *entry) {
    const first_file *first = user;
    (void)folder;
    if (tw_name_extension_in(entry, first->extension) > 0 && strncmp(entry, "._", 2) != 0 &&
        strlen(entry) < first->size && (!first->name[0] || strcmp(entry, first->name) < 0))
        memcpy(first->name, entry, strlen(entry) + 1);
    return SDL_ENUM_CONTINUE;
}

static void list_folder(const char *path, first_file *first) {
    errno = 0;
    if (path && !SDL_EnumerateDirectory(path, offer_file, first) && errno == ENOMEM)
        tw_out_of_memory("the list of a folder");
}

bool tw_asset_folders_first(const tw_paths *folders, const char *folder, const char *extension,
                            char *name, size_t size) {
    first_file first = {extension, name, size};
    name[0] = 0;
    if (folder[0]) {
        char *path = tw_asset_folders_find(folders, folder, NULL);
        list_folder(path, &first);
        tw_free(path);
    }
    for (uint32_t i = 0; !folder[0] && !name[0] && i < folders->count; i++)
        list_folder(folders->items[i], &first);
    return name[0] != 0;
}
