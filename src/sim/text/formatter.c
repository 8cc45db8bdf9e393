// Reads printf's conversions and their arguments for `tw_markup`. The C library prints each value.
#include "base/context.h"
#include "sim/text/markup.h"
#include <limits.h>
#include <string.h>
#include <wchar.h>

// NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started both lists.

typedef struct conversion {
    char flags[8];
    int width, precision; ///< A precision below zero is none.
    char length;          ///< 'H' for "hh", 'q' for "ll", or 0.
    char letter;
} conversion;

bool tw_formatter_skip(tw_formatter *self, char wanted) {
    bool is_there = *self->at == wanted;
    self->at += is_there;
    return is_there;
}

static int read_digits(const char **at) {
    int number = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = number < INT_MAX / 10 ? number * 10 + (**at - '0') : number;
    return number;
}

/// Moves past the `2$` of `%2$s`. Returns the number, or 0 if there is none.
static int read_position(const char **at) {
    const char *end = *at;
    int position = read_digits(&end);
    if (position == 0 || *end != '$')
        return 0;
    *at = end + 1;
    return position;
}

/// A numbered conversion has no `*`, since its arguments are not side by side.
static int read_number(tw_formatter *self, bool is_numbered) {
    return !is_numbered && tw_formatter_skip(self, '*') ? va_arg(self->next, int)
                                                        : read_digits(&self->at);
}

static conversion read_conversion(tw_formatter *self, bool is_numbered) {
    conversion spec = {0};
    for (size_t count = 0; *self->at && strchr("-+ #0'", *self->at); self->at++)
        if (!strchr(spec.flags, *self->at))
            spec.flags[count++] = *self->at;
    spec.width = read_number(self, is_numbered);
    spec.precision = tw_formatter_skip(self, '.') ? read_number(self, is_numbered) : -1;
    if (*self->at && strchr("hljztL", *self->at))
        spec.length = *self->at++;
    if (spec.length == 'h' && tw_formatter_skip(self, 'h'))
        spec.length = 'H';
    if (spec.length == 'l' && tw_formatter_skip(self, 'l'))
        spec.length = 'q';
    spec.letter = *self->at;
    self->at += spec.letter != 0;
    return spec;
}

// NOLINTBEGIN(bugprone-branch-clone): which of these types are one differs between platforms.
static intmax_t next_signed(tw_formatter *self, char length) {
    switch (length) {
    case 'H': return (signed char)va_arg(self->next, int);
    case 'h': return (short)va_arg(self->next, int);
    case 'l': return va_arg(self->next, long);
    case 'q': return va_arg(self->next, long long);
    case 'j': return va_arg(self->next, intmax_t);
    case 'z':
    case 't': return va_arg(self->next, ptrdiff_t);
    default: return va_arg(self->next, int);
    }
}

static uintmax_t next_unsigned(tw_formatter *self, char length) {
    switch (length) {
    case 'H': return (unsigned char)va_arg(self->next, unsigned);
    case 'h': return (unsigned short)va_arg(self->next, unsigned);
    case 'l': return va_arg(self->next, unsigned long);
    case 'q': return va_arg(self->next, unsigned long long);
    case 'j': return va_arg(self->next, uintmax_t);
    case 'z':
    case 't': return va_arg(self->next, size_t);
    default: return va_arg(self->next, unsigned);
    }
}
// NOLINTEND(bugprone-branch-clone)

/// A format for the C library, which takes the width, the precision and the value as arguments.
static const char *format_for(const conversion *spec, const char *precision_and_length) {
    return tw_format("%%%s*%s%c", spec->flags, precision_and_length, spec->letter);
}

#define PRINT(spec, length, value) \
    tw_format(format_for(spec, ".*" length), (spec)->width, (spec)->precision, value)

/// NULL for a conversion that is not standard.
static const char *print_other(tw_formatter *self, const conversion *spec) {
    switch (spec->letter) {
    case '%': return "%";
    case 'd':
    case 'i': return PRINT(spec, "j", next_signed(self, spec->length));
    case 'o':
    case 'u':
    case 'x':
    case 'X': return PRINT(spec, "j", next_unsigned(self, spec->length));
    case 's': return PRINT(spec, "l", va_arg(self->next, const wchar_t *));
    case 'c':
        return tw_format(format_for(spec, spec->length == 'l' ? "l" : ""), spec->width,
                         va_arg(self->next, int));
    case 'p': return tw_format(format_for(spec, ""), spec->width, va_arg(self->next, void *));
    default: break;
    }
    if (spec->letter && strchr("aAeEfFgG", spec->letter))
        return spec->length == 'L' ? PRINT(spec, "L", va_arg(self->next, long double))
                                   : PRINT(spec, "", va_arg(self->next, double));
    return NULL;
}

static tw_converted print_next(tw_formatter *self, bool is_numbered) {
    conversion spec = read_conversion(self, is_numbered);
    if (spec.letter != 's' || spec.length == 'l')
        return (tw_converted){.text = print_other(self, &spec)};
    const char *text = va_arg(self->next, const char *);
    return (tw_converted){PRINT(&spec, "", text ? text : ""), text};
}

/// What follows the `$` of a conversion of that argument, or NULL.
static const char *find_conversion(const char *at, int position) {
    while ((at = strchr(at, '%'))) {
        at++;
        if (*at == '%')
            at++;
        else if (read_position(&at) == position)
            return at;
    }
    return NULL;
}

/// Only their own conversions tell the types of the arguments that come before.
static bool seek_argument(tw_formatter *self, int position) {
    const char *place = self->at;
    va_end(self->next);
    va_copy(self->next, self->first);
    bool is_known = true;
    for (int i = 1; is_known && i < position; i++) {
        self->at = find_conversion(self->format, i);
        is_known = self->at && print_next(self, true).text;
    }
    self->at = place;
    return is_known;
}

tw_converted tw_formatter_convert(tw_formatter *self) {
    int position = read_position(&self->at);
    bool is_found = position == 0 || seek_argument(self, position);
    tw_converted printed = is_found ? print_next(self, position > 0) : (tw_converted){0};
    if (printed.text)
        return printed;
    // The types of the arguments that follow are unknown, so none can be read.
    tw_mistake("text", "tw_markup takes only the conversions of standard C, without %%n; numbered "
                       "ones have no * and leave out no argument");
    self->at += strlen(self->at);
    return (tw_converted){.text = ""};
}

// NOLINTEND(clang-analyzer-valist.Uninitialized)
