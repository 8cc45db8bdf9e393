// A printf format, taken one conversion at a time, so that the caller can tell what the format says
// from what its arguments bring.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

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
