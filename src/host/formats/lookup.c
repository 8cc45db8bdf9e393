// Finds a file as Windows and macOS would, so that a game made there also runs on Linux.
#define SDL_DISABLE_ANALYZE_MACROS // Or a linter sees the C library's strcasecmp in place of SDL's.
#include "host/formats/asset_folders.h"

#include "base/utf8.h"
#include "host/os/files/files.h"
#include <SDL3/SDL_stdinc.h>
#include <hb.h>
#include <string.h>

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return !*text;
}

static void write_decomposed(tw_buffer *text, uint32_t character) {
    hb_codepoint_t first, second;
    if (hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &first, &second)) {
        write_decomposed(text, first);
        if (second)
            write_decomposed(text, second);
        return;
    }
    char bytes[4];
    tw_buffer_write(text, bytes, (size_t)(tw_utf8_put(bytes, character) - bytes));
}

/// A file that was made on a Mac may spell "é" as "e" and an accent.
static char *decomposed(const char *name) {
    tw_buffer text = {0};
    while (*name)
        write_decomposed(&text, tw_utf8_next(&name));
    tw_buffer_write(&text, "", 1);
    return (char *)text.bytes;
}

bool tw_names_match(const char *a, const char *b) {
    if (is_ascii(a) && is_ascii(b))
        return SDL_strcasecmp(a, b) == 0;
    char *first = decomposed(a), *second = decomposed(b);
    bool is_match = SDL_strcasecmp(first, second) == 0; // It folds all of Unicode.
    tw_free(first);
    tw_free(second);
    return is_match;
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
        if (strcmp(entries.items[i], part) != 0 && tw_names_match(entries.items[i], part))
            follow(found, folder, entries.items[i], rest);
    tw_paths_free(&entries);
    tw_free(part);
}

void tw_file_look_up(tw_paths *found, const char *folder, const char *name) {
    if (!follow(found, folder, name, NULL))
        search(found, folder, name);
    tw_paths_sort(found);
}
