// Lines of `key = value`, as people and their editors leave them. Each line can be copied as it
// stands, or with only its value replaced. Keys and values are in scratch memory.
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

/// Skips a byte order mark. `file` must outlast the lines.
tw_text_lines tw_lines_of(const tw_blob *file);

/// False at the end. A line ends with LF, CRLF or CR.
bool tw_next_line(tw_text_lines *lines, tw_text_line *line);

/// A copy with ASCII capitals made small, and with "?" for each zero byte.
const char *tw_small_letters(const char *text, size_t size);
