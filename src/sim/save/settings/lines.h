// Lines of `key = value`, as editors leave them. All that these return is in scratch memory.
#pragma once

#include <tickwork/assets/host.h>

typedef struct tw_text_lines {
    const char *next, *end;
    int number; ///< Of the line last taken.
} tw_text_lines;

typedef struct tw_text_line {
    const char *text; ///< As it stands, with its line break.
    size_t size;
    const char *key;   ///< In small letters. NULL for a blank line, a comment or a [section].
    const char *value; ///< The same, without quotes. NULL if the line has no "=".
    size_t value_start, value_end; ///< In `text`. What follows is a comment, and the line break.
} tw_text_line;

/// Drops a byte order mark, and turns UTF-16 into UTF-8.
tw_text_lines tw_lines_of(const tw_blob *file);
bool tw_next_line(tw_text_lines *lines, tw_text_line *line);

const char *tw_small_letters(const char *text, size_t size);
