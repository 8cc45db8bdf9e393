// What the reader of markup (markup.c), its writer (markup_write.c) and the writer's printf
// (formatter.c) share, and how a widget tells markup from plain text.
#pragma once

#include <stdarg.h>
#include <tickwork/draw/text.h>

/// Whether `tw_markup` or a related function made `text`. This goes by its address, so nothing
/// that a text contains can make it markup. False for NULL.
bool tw_is_markup(const char *text);

/// The size of the tag that `markup` starts with, or 0 if it starts with none.
size_t tw_markup_tag_size(const char *markup);

/// Whether `markup` starts with a `[` and the name of a tag, whatever follows.
bool tw_markup_names_tag(const char *markup);

/// A printf format, taken one conversion at a time, so that the caller can tell what the format
/// says from what its arguments bring.
typedef struct tw_formatter {
    const char *format, *at;
    va_list first, next; ///< Arguments. The caller starts and ends both.
} tw_formatter;

typedef struct tw_converted {
    const char *text;   ///< As printf would give it, in scratch memory.
    const char *source; ///< The argument of a `%s`, or else NULL.
} tw_converted;

/// Moves past `wanted` if that comes next.
bool tw_formatter_skip(tw_formatter *self, char wanted);

/// Moves past the conversion whose `%` was just skipped: one of standard C, perhaps with its
/// argument's number, as in POSIX's `%2$s`. Any other is logged once, and ends the format.
tw_converted tw_formatter_convert(tw_formatter *self);
