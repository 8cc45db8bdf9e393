// Finds a file as Windows and macOS would, so that a game made there also runs on Linux.
#define SDL_DISABLE_ANALYZE_MACROS // Or a linter sees the C library's strcasecmp in place of SDL's.
#include "host/formats/asset_folders.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "host/os/files/files.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <hb.h>
#include <string.h>

// ---- Comparing names ---------------------------------------------------------------------------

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

// ---- Searching ---------------------------------------------------------------------------------

typedef struct matches {
    char *paths[2]; ///< The first two in the order of their bytes, so that messages repeat.
} matches;

/// One part of a name, in the folder that the parts before it led to.
typedef struct level {
    matches *found;
    const char *folder, *part;
    const char *rest; ///< NULL for the last part.
} level;

static void add_match(matches *found, char *path) {
    for (int i = 0; i < TW_COUNT(found->paths) && path; i++) {
        if (found->paths[i] && strcmp(found->paths[i], path) <= 0)
            continue;
        char *later = found->paths[i];
        found->paths[i] = path;
        path = later;
    }
    tw_free(path);
}

static bool search(matches *found, const char *folder, const char *name);

static bool follow(const level *at, const char *spelling) {
    tw_buffer path = {0};
    tw_buffer_print(&path, "%s%s%s", at->folder, spelling, at->rest ? "/" : "");
    char *text = (char *)path.bytes;
    bool is_found = tw_file_exists(text) && (!at->rest || search(at->found, text, at->rest));
    if (is_found && !at->rest)
        add_match(at->found, text);
    else
        tw_free(text);
    return is_found;
}

static SDL_EnumerationResult SDLCALL try_entry(void *user, const char *folder, const char *entry) {
    const level *at = user;
    (void)folder;
    if (strcmp(entry, at->part) != 0 && tw_names_match(entry, at->part))
        follow(at, entry);
    return SDL_ENUM_CONTINUE;
}

static bool search(matches *found, const char *folder, const char *name) {
    char *part = tw_copy_string(name);
    char *slash = strchr(part, '/');
    if (slash)
        *slash = 0;
    level at = {found, folder, part, slash ? slash + 1 : NULL};
    bool had_match = found->paths[0] != NULL;
    bool is_exact = follow(&at, part);
    errno = 0;
    if (!is_exact && !SDL_EnumerateDirectory(folder[0] ? folder : ".", try_entry, &at) &&
        errno == ENOMEM)
        tw_out_of_memory("the list of a folder");
    tw_free(part);
    return is_exact || (!had_match && found->paths[0]);
}

tw_lookup tw_file_look_up(const char *folder, const char *name, char **path, tw_failure *failure) {
    matches found = {0};
    if (!follow(&(level){.found = &found, .folder = folder}, name))
        search(&found, folder, name);
    if (!found.paths[1]) {
        *path = found.paths[0];
        return *path ? TW_LOOKUP_FOUND : TW_LOOKUP_MISSING;
    }
    tw_fail(failure, "it could be %s or %s, which Windows and macOS take for one file; rename one",
            found.paths[0], found.paths[1]);
    tw_free(found.paths[0]);
    tw_free(found.paths[1]);
    *path = NULL;
    return TW_LOOKUP_AMBIGUOUS;
}
