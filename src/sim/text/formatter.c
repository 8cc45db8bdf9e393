// Reading printf's conversions and their arguments. The C library prints each value.
#include "sim/text/formatter.h"
#include "base/context.h"
#include <limits.h>
#include <string.h>
#include <wchar.h>

// NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started both lists.

// ---- Reading a conversion ----------------------------------------------------------------------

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

/// Moves past the `2$` of `%2$s`. With none it stays, and gives 0.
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
    conversion it = {0};
    for (size_t count = 0; *self->at && strchr("-+ #0'", *self->at); self->at++)
        if (!strchr(it.flags, *self->at))
            it.flags[count++] = *self->at;
    it.width = read_number(self, is_numbered);
    it.precision = tw_formatter_skip(self, '.') ? read_number(self, is_numbered) : -1;
    if (*self->at && strchr("hljztL", *self->at))
        it.length = *self->at++;
    if (it.length == 'h' && tw_formatter_skip(self, 'h'))
        it.length = 'H';
    if (it.length == 'l' && tw_formatter_skip(self, 'l'))
        it.length = 'q';
    it.letter = *self->at;
    self->at += it.letter != 0;
    return it;
}

// ---- Printing an argument ----------------------------------------------------------------------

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
static const char *format_for(const conversion *it, const char *precision_and_length) {
    return tw_format("%%%s*%s%c", it->flags, precision_and_length, it->letter);
}

#define PRINT(it, length, value) \
    tw_format(format_for(it, ".*" length), (it)->width, (it)->precision, value)

/// NULL for a conversion that is not standard.
static const char *print_other(tw_formatter *self, const conversion *it) {
    switch (it->letter) {
    case '%': return "%";
    case 'd':
    case 'i': return PRINT(it, "j", next_signed(self, it->length));
    case 'o':
    case 'u':
    case 'x':
    case 'X': return PRINT(it, "j", next_unsigned(self, it->length));
    case 's': return PRINT(it, "l", va_arg(self->next, const wchar_t *));
    case 'c':
        return tw_format(format_for(it, it->length == 'l' ? "l" : ""), it->width,
                         va_arg(self->next, int));
    case 'p': return tw_format(format_for(it, ""), it->width, va_arg(self->next, void *));
    default: break;
    }
    if (it->letter && strchr("aAeEfFgG", it->letter))
        return it->length == 'L' ? PRINT(it, "L", va_arg(self->next, long double))
                                 : PRINT(it, "", va_arg(self->next, double));
    return NULL;
}

static tw_converted print_next(tw_formatter *self, bool is_numbered) {
    conversion it = read_conversion(self, is_numbered);
    if (it.letter != 's' || it.length == 'l')
        return (tw_converted){.text = print_other(self, &it)};
    const char *text = va_arg(self->next, const char *);
    return (tw_converted){PRINT(&it, "", text ? text : ""), text};
}

// ---- Numbered arguments ------------------------------------------------------------------------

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
    tw_converted printed = {0};
    if (position == 0 || seek_argument(self, position))
        printed = print_next(self, position > 0);
    if (printed.text)
        return printed;
    // The types of the arguments that follow are unknown, so none can be read.
    tw_mistake("text", "tw_markup takes only the conversions of standard C, without %%n; numbered "
                       "ones have no * and leave out no argument");
    self->at += strlen(self->at);
    return (tw_converted){.text = ""};
}

// NOLINTEND(clang-analyzer-valist.Uninitialized)
