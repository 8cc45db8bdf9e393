// Makes any bytes safe to show. A game's output and the name of a file may hold anything.
#pragma once

#include "base/buffer.h"

typedef enum tw_text_place {
    TW_TEXT_LINE,        ///< On one line of a terminal.
    TW_TEXT_INDENTED,    ///< On lines of a terminal, each indented and ended.
    TW_TEXT_MARKUP_LINE, ///< In XML or HTML, an attribute included.
    TW_TEXT_MARKUP,      ///< In XML or HTML, with its line breaks.
} tw_text_place;

/// Appends `size` bytes, which must have a zero byte somewhere at or after their end. What is not
/// UTF-8 becomes U+FFFD, and a control character becomes the symbol for it.
void tw_append_bytes(tw_buffer *out, const char *bytes, size_t size, tw_text_place place);
void tw_append_text(tw_buffer *out, const char *text, tw_text_place place);

/// Appends one word of a command, quoted if a POSIX shell would read anything into it.
void tw_append_shell_word(tw_buffer *out, const char *word);

/// Writes the buffer to standard output at once, and frees it.
void tw_print_and_free(tw_buffer *text);
