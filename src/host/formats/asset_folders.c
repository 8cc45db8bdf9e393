// Where a game's assets are, whether it runs from its build, an install or a bundle, and what to
// suggest when one is missing.
#include "host/formats/asset_folders.h"

#include "base/names.h"
#include "host/os/files/files.h"
#include "sim/assets/file_names.h"
#include <string.h>

enum {
    MOST_TYPOS = 4 ///< Enough for a forgotten ".png".
};

/// `folder` with a final slash, and the rest after it. The caller frees it.
static char *joined(const char *folder, const char *before, const char *name, const char *after) {
    tw_buffer rest = {0};
    tw_buffer_print(&rest, "%s%s%s", before, name, after);
    char *path = tw_path_join(folder[0] ? folder : ".", (const char *)rest.bytes);
    tw_buffer_free(&rest);
    return path;
}

// ---- The list ----------------------------------------------------------------------------------

#ifndef TW_SHIPPING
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

static void add_beside(tw_paths *folders, const char *folder, const char *game) {
    char *source = NULL;
#ifndef TW_SHIPPING
    source = game[0] ? source_folder(folder, game) : NULL;
#endif
    // The copy is not searched too, or a deleted file would come back from it.
    if (game[0])
        *TW_PUSH(*folders) = source ? source : joined(folder, "assets/", game, "/");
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

static void add_usual(tw_paths *folders, const char *folder, const char *executable) {
    char *game = tw_copy_string(tw_path_name(executable ? executable : ""));
    game[strlen(game) - tw_name_extension_in(game, ".exe")] = 0;
    add_beside(folders, folder, game);
    char *other = other_bundle_folder(folder);
    if (other)
        add_beside(folders, other, game);
    else if (game[0])
        *TW_PUSH(*folders) = joined(folder, "../share/", game, "/assets/");
    tw_free(other);
    tw_free(game);
}

tw_paths tw_asset_folders_make(const tw_file_host_desc *desc) {
    tw_paths folders = {0};
    if (desc->folders) {
        for (const char *const *folder = desc->folders; *folder; folder++)
            *TW_PUSH(folders) = joined(*folder, "", "", "");
        return folders;
    }
    if (desc->executable_folder)
        add_usual(&folders, desc->executable_folder, desc->executable_name);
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
        tw_paths entries = {0};
        tw_list_folder(&entries, path);
        tw_nearest nearest = {.wanted = file};
        for (uint32_t entry = 0; entry < entries.count; entry++)
            tw_nearest_offer(&nearest, entries.items[entry]);
        is_found = nearest.name && nearest.distance > 0 && nearest.distance <= MOST_TYPOS &&
                   nearest.distance <= (int)strlen(nearest.name) / 2;
        if (is_found)
            tw_buffer_print(text, "; the nearest is \"%s%s\"", subfolder, nearest.name);
        tw_paths_free(&entries);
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

char *tw_asset_folders_find(const tw_paths *folders, const char *name, tw_failure *failure) {
    char *tidy = tw_copy_string(name), *path = NULL;
    tw_name_tidy(tidy);
    tw_paths found = {0};
    bool is_absolute = tw_name_is_absolute(tidy);
    if (is_absolute && tw_file_exists(name))
        *TW_PUSH(found) = tw_copy_string(name);
    else if (is_absolute)
        tw_file_look_up(&found, "", tidy);
    for (uint32_t i = 0; !is_absolute && found.count == 0 && i < folders->count; i++)
        tw_file_look_up(&found, folders->items[i], tidy);

    if (found.count == 1)
        path = tw_copy_string(found.items[0]);
    else if (found.count > 1)
        tw_fail(failure,
                "it could be %s or %s, which Windows and macOS take for one file; rename one",
                found.items[0], found.items[1]);
    else if (is_absolute)
        tw_fail(failure, "%s: there is no such file", name);
    else if (failure)
        fail_as_missing(folders, tidy, failure);
    tw_paths_free(&found);
    tw_free(tidy);
    return path;
}

/// Sets `name` to the first entry of `folder` that has the extension, if any has and fits.
static void find_first(const char *folder, const char *extension, char *name, size_t size) {
    tw_paths entries = {0};
    tw_list_folder(&entries, folder);
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        // A Mac leaves a "._" file beside each file on a disk that is not its own kind.
        if (tw_name_extension_in(entry, extension) > 0 && strncmp(entry, "._", 2) != 0 &&
            strlen(entry) < size && (!name[0] || strcmp(entry, name) < 0))
            memcpy(name, entry, strlen(entry) + 1);
    }
    tw_paths_free(&entries);
}

bool tw_asset_folders_first(const tw_paths *folders, const char *folder, const char *extension,
                            char *name, size_t size) {
    name[0] = 0;
    char *path = folder[0] ? tw_asset_folders_find(folders, folder, NULL) : NULL;
    if (path)
        find_first(path, extension, name, size);
    tw_free(path);
    for (uint32_t i = 0; !folder[0] && !name[0] && i < folders->count; i++)
        find_first(folders->items[i], extension, name, size);
    return name[0] != 0;
}
