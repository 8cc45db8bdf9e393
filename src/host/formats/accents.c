// Matches file names in any alphabet, whatever their case and however their accents are spelt. Its
// tables are large, so it is linked as a decoder is: for a game that has such a name.
#define SDL_DISABLE_ANALYZE_MACROS // Or a linter sees the C library's strcasecmp in place of SDL's.
#include "base/buffer.h"
#include "base/utf8.h"
#include "host/formats/readers.h"
#include <SDL3/SDL_stdinc.h>
#include <hb.h>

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

static bool names_match(const char *a, const char *b) {
    char *first = decomposed(a), *second = decomposed(b);
    bool is_match = SDL_strcasecmp(first, second) == 0; // It folds all of Unicode.
    tw_free(first);
    tw_free(second);
    return is_match;
}

const tw_decoder tw_accents_decoder = {.kind = TW_NAME_DECODER, .names_match = names_match};
