// Where a game's assets are, whether it runs from its build, an install or a bundle, and what to
// suggest when one is missing. A file is found as Windows and macOS would find it, so that a game
// made there also runs on Linux.
#include "base/names.h"
#include "base/utf8.h"
#include "host/formats/readers.h"
#include "host/os/files/files.h"
#include "sim/assets/assets.h"
#include <string.h>

/// `folder` with a final slash, and the rest after it. The caller frees it.
static char *joined(const char *folder, const char *before, const char *name, const char *after) {
    tw_buffer rest = {0};
    tw_buffer_print(&rest, "%s%s%s", before, name, after);
    char *path = tw_path_join(folder[0] ? folder : ".", (const char *)rest.bytes);
    tw_buffer_free(&rest);
    return path;
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return !*text;
}

/// Whether two names differ only in letter case, or in whether accents are characters of their own.
static bool names_match(const char *a, const char *b) {
    const tw_decoder *accents = tw_decoder_for(TW_NAME_DECODER, "", (tw_bytes){0});
    if (accents && !(is_ascii(a) && is_ascii(b)))
        return accents->names_match(a, b);
    while (*a && tw_lower(*a) == tw_lower(*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

static void search(tw_paths *found, const char *folder, const char *name);

/// Goes from `folder` to `spelling`, and on to `rest` unless that is NULL. False if that finds
/// none.
static bool follow(tw_paths *found, const char *folder, const char *spelling, const char *rest) {
    uint32_t count_before = found->count;
    tw_buffer buffer = {0};
    tw_buffer_print(&buffer, "%s%s%s", folder, spelling, rest ? "/" : "");
    const char *path = (const char *)buffer.bytes;
    if (rest && tw_file_exists(path))
        search(found, path, rest);
    else if (!rest && tw_file_exists(path))
        *TW_PUSH(*found) = tw_copy_string(path);
    tw_buffer_free(&buffer);
    return found->count > count_before;
}

/// Tries the first part of `name` as it is spelt, and failing that as each entry that matches it.
static void search(tw_paths *found, const char *folder, const char *name) {
    char *part = tw_copy_string(name), *rest = strchr(part, '/');
    if (rest)
        *rest++ = 0;
    tw_paths entries = {0};
    if (!follow(found, folder, part, rest))
        tw_list_folder(&entries, folder[0] ? folder : ".");
    for (uint32_t i = 0; i < entries.count; i++)
        if (strcmp(entries.items[i], part) != 0 && names_match(entries.items[i], part))
            follow(found, folder, entries.items[i], rest);
    tw_paths_free(&entries);
    tw_free(part);
}

/// Adds the paths that `name`, as `tw_name_tidy` leaves it, may mean in `folder`, which is "" or
/// ends with a slash, and sorts them. Each part of the name takes its exact spelling if that leads
/// to a file, and otherwise any that matches.
static void look_up(tw_paths *found, const char *folder, const char *name) {
    if (!follow(found, folder, name, NULL))
        search(found, folder, name);
    tw_paths_sort(found);
}

#ifndef TW_SHIPPING
static bool is_same_folder(const char *a, const char *b) {
    char *first = tw_file_real_path(a), *second = tw_file_real_path(b);
    tw_name_tidy(first);
    tw_name_tidy(second);
    bool is_same = names_match(first, second);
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

/// Suggests a file from the same subfolder whose name is only a few typos away.
static void print_nearest(tw_buffer *text, const tw_paths *folders, const char *tidy) {
    const int most_typos = 4; // Enough for a forgotten ".png".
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
        is_found = nearest.name && nearest.distance > 0 && nearest.distance <= most_typos &&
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
        look_up(&found, "", tidy);
    for (uint32_t i = 0; !is_absolute && found.count == 0 && i < folders->count; i++)
        look_up(&found, folders->items[i], tidy);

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
