// Making markup, so that only what its author wrote can be a tag. Every `[` of the result opens a
// whole tag or is doubled, so no tag can form where two pieces meet.
#include "base/context.h"
#include "draw/text_markup.h"
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>

bool tw_is_markup(const char *text) {
    const tw_context *context = tw_context_current();
    return context && tw_arena_holds(&context->markup, text);
}

/// Text that grows in scratch memory, so that a view allocates nothing. All zeros is empty.
typedef struct draft {
    char *text;
    size_t size, capacity;
} draft;

static void append(draft *out, const char *text, size_t size) {
    if (out->size + size >= out->capacity) {
        out->capacity = 2 * (out->size + size) + 64;
        char *larger = tw_arena_alloc(&tw_context_current()->scratch, out->capacity);
        out->text = memcpy(larger, out->text ? out->text : "", out->size);
    }
    memcpy(out->text + out->size, text, size);
    out->size += size;
    out->text[out->size] = 0;
}

/// A copy that `tw_is_markup` knows.
static const char *finish(draft written) {
    char *markup = tw_arena_alloc(&tw_context_current()->markup, written.size + 1);
    return memcpy(markup, written.text ? written.text : "", written.size + 1);
}

// ---- Pieces ------------------------------------------------------------------------------------

static void put_text(draft *out, const char *text) {
    while (*text) {
        size_t size = strcspn(text, "[");
        append(out, text, size);
        text += size;
        if (*text == '[') {
            append(out, "[[", 2);
            text++;
        }
    }
}

static void put_markup(draft *out, const char *markup) {
    while (*markup) {
        size_t size = *markup == '[' ? tw_markup_tag_size(markup) : strcspn(markup, "[");
        append(out, size ? markup : "[[", size ? size : 2);
        markup += size ? size : markup[1] == '[' ? 2 : 1;
    }
}

const char *tw_markup_escape(const char *text) {
    if (!tw_context_for(__func__, TW_IN_ANY))
        return "";
    draft out = {0};
    put_text(&out, text ? text : "");
    return finish(out);
}

const char *tw_trusted_markup(const char *markup) {
    if (!tw_context_for(__func__, TW_IN_ANY))
        return "";
    draft out = {0};
    put_markup(&out, markup ? markup : "");
    return finish(out);
}

// ---- One conversion of printf ------------------------------------------------------------------

typedef struct formatter {
    const char *at; ///< In the format.
    va_list arguments;
} formatter;

typedef struct conversion {
    char flags[8];
    int width, precision; ///< A precision below zero is none.
    char length;          ///< 'H' for "hh", 'q' for "ll", or 0.
    char letter;
} conversion;

static bool skip(formatter *self, char wanted) {
    bool is_there = *self->at == wanted;
    self->at += is_there;
    return is_there;
}

static int read_number(formatter *self) {
    if (skip(self, '*'))
        return va_arg(self->arguments, int);
    int number = 0;
    for (; *self->at >= '0' && *self->at <= '9'; self->at++)
        number = number < INT_MAX / 10 ? number * 10 + (*self->at - '0') : number;
    return number;
}

static conversion read_conversion(formatter *self) {
    conversion it = {0};
    for (size_t count = 0; *self->at && strchr("-+ #0", *self->at); self->at++)
        if (!strchr(it.flags, *self->at))
            it.flags[count++] = *self->at;
    it.width = read_number(self);
    it.precision = skip(self, '.') ? read_number(self) : -1;
    if (*self->at && strchr("hljztL", *self->at))
        it.length = *self->at++;
    if (it.length == 'h' && skip(self, 'h'))
        it.length = 'H';
    if (it.length == 'l' && skip(self, 'l'))
        it.length = 'q';
    it.letter = *self->at;
    self->at += it.letter != 0;
    return it;
}

// NOLINTBEGIN(bugprone-branch-clone): which of these types are one differs between platforms.
static intmax_t next_signed(formatter *self, char length) {
    switch (length) {
    case 'H': return (signed char)va_arg(self->arguments, int);
    case 'h': return (short)va_arg(self->arguments, int);
    case 'l': return va_arg(self->arguments, long);
    case 'q': return va_arg(self->arguments, long long);
    case 'j': return va_arg(self->arguments, intmax_t);
    case 'z':
    case 't': return va_arg(self->arguments, ptrdiff_t);
    default: return va_arg(self->arguments, int);
    }
}

static uintmax_t next_unsigned(formatter *self, char length) {
    switch (length) {
    case 'H': return (unsigned char)va_arg(self->arguments, unsigned);
    case 'h': return (unsigned short)va_arg(self->arguments, unsigned);
    case 'l': return va_arg(self->arguments, unsigned long);
    case 'q': return va_arg(self->arguments, unsigned long long);
    case 'j': return va_arg(self->arguments, uintmax_t);
    case 'z':
    case 't': return va_arg(self->arguments, size_t);
    default: return va_arg(self->arguments, unsigned);
    }
}
// NOLINTEND(bugprone-branch-clone)

typedef struct piece {
    const char *text;
    bool is_markup;
} piece;

/// A format for the C library, which takes the width, the precision and the value as arguments.
static const char *format_for(const conversion *it, const char *precision_and_length) {
    return tw_format("%%%s*%s%c", it->flags, precision_and_length, it->letter);
}

#define PRINT(it, length, value) \
    tw_format(format_for(it, ".*" length), (it)->width, (it)->precision, value)

static const char *print_other(formatter *self, const conversion *it) {
    switch (it->letter) {
    case '%': return "%";
    case 'd':
    case 'i': return PRINT(it, "j", next_signed(self, it->length));
    case 'o':
    case 'u':
    case 'x':
    case 'X': return PRINT(it, "j", next_unsigned(self, it->length));
    case 's': return PRINT(it, "l", va_arg(self->arguments, const wchar_t *));
    case 'c':
        return tw_format(format_for(it, it->length == 'l' ? "l" : ""), it->width,
                         va_arg(self->arguments, int));
    case 'p': return tw_format(format_for(it, ""), it->width, va_arg(self->arguments, void *));
    default: break;
    }
    if (it->letter && strchr("aAeEfFgG", it->letter))
        return it->length == 'L' ? PRINT(it, "L", va_arg(self->arguments, long double))
                                 : PRINT(it, "", va_arg(self->arguments, double));
    // The types of the arguments that follow are unknown, so none can be read.
    tw_mistake("text", "tw_markup takes only the conversions of standard C, without %%n");
    self->at += strlen(self->at);
    return "";
}

/// The next conversion, as printf would give it.
static piece print_conversion(formatter *self) {
    conversion it = read_conversion(self);
    if (it.letter != 's' || it.length == 'l')
        return (piece){.text = print_other(self, &it)};
    const char *text = va_arg(self->arguments, const char *);
    return (piece){PRINT(&it, "", text ? text : ""), tw_is_markup(text)};
}

// ---- A whole format ----------------------------------------------------------------------------

/// Its value may come from arguments. If they do not leave it one tag, it is shown as text.
static void put_tag(formatter *self, draft *out) {
    draft tag = {0};
    append(&tag, self->at++, 1);
    while (*self->at && *self->at != '[' && self->at[-1] != ']') {
        if (skip(self, '%')) {
            const char *value = print_conversion(self).text;
            append(&tag, value, strlen(value));
        } else {
            append(&tag, self->at++, 1);
        }
    }
    bool is_whole = self->at[-1] == ']' && tw_markup_tag_size(tag.text) == tag.size;
    (is_whole ? put_markup : put_text)(out, tag.text);
}

const char *tw_markup(const char *format, ...) {
    if (!tw_context_for(__func__, TW_IN_ANY))
        return "";
    formatter self = {.at = format ? format : ""};
    draft out = {0};
    va_start(self.arguments, format);
    while (*self.at) {
        if (tw_markup_names_tag(self.at)) {
            put_tag(&self, &out);
        } else if (skip(&self, '[')) {
            skip(&self, '[');
            put_text(&out, "[");
        } else if (skip(&self, '%')) {
            piece printed = print_conversion(&self);
            (printed.is_markup ? put_markup : put_text)(&out, printed.text);
        } else {
            size_t size = strcspn(self.at, "[%");
            append(&out, self.at, size);
            self.at += size;
        }
    }
    va_end(self.arguments);
    return finish(out);
}
