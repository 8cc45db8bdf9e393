// Making markup, so that only what its author wrote can be a tag. Every `[` of the result opens a
// whole tag or is doubled, so no tag can form where two pieces meet.
#include "base/context.h"
#include "sim/text/markup.h"
#include <string.h>

bool tw_is_markup(const char *text) {
    const tw_context *context = tw_context_current();
    return context && tw_arena_holds(&context->markup, text);
}

/// Text that grows in scratch memory, so that a view allocates nothing. All zeros is empty.
typedef struct builder {
    char *text;
    size_t size, capacity;
} builder;

static void append(builder *out, const char *text, size_t size) {
    if (out->size + size >= out->capacity) {
        out->capacity = 2 * (out->size + size) + 64;
        char *larger = tw_arena_alloc(&tw_context_current()->scratch, out->capacity);
        out->text = memcpy(larger, out->text ? out->text : "", out->size);
    }
    memcpy(out->text + out->size, text, size);
    out->size += size;
    out->text[out->size] = 0;
}

/// Copies the text into the markup arena, which is what `tw_is_markup` tests for.
static const char *finish(builder written) {
    char *markup = tw_arena_alloc(&tw_context_current()->markup, written.size + 1);
    return memcpy(markup, written.text ? written.text : "", written.size + 1);
}

static void put_escaped(builder *out, const char *text) {
    for (const char *bracket; (bracket = strchr(text, '[')); text = bracket + 1) {
        append(out, text, (size_t)(bracket - text));
        append(out, "[[", 2);
    }
    append(out, text, strlen(text));
}

/// Keeps whole tags, and escapes every other `[`.
static void put_markup(builder *out, const char *markup) {
    while (*markup) {
        size_t size = *markup == '[' ? tw_markup_tag_size(markup) : strcspn(markup, "[");
        append(out, size ? markup : "[[", size ? size : 2);
        markup += size ? size : markup[1] == '[' ? 2 : 1;
    }
}

const char *tw_markup_escape(const char *text) {
    if (!tw_context_for(__func__, TW_IN_ANY))
        return "";
    builder out = {0};
    put_escaped(&out, text ? text : "");
    return finish(out);
}

const char *tw_trusted_markup(const char *markup) {
    if (!tw_context_for(__func__, TW_IN_ANY))
        return "";
    builder out = {0};
    put_markup(&out, markup ? markup : "");
    return finish(out);
}

/// A tag's value may come from arguments. If the result is not one tag, it is shown as text.
static void put_tag(tw_formatter *self, builder *out) {
    builder tag = {0};
    append(&tag, self->at++, 1);
    while (*self->at && *self->at != '[' && self->at[-1] != ']') {
        bool is_value = tw_formatter_skip(self, '%');
        const char *piece = is_value ? tw_formatter_convert(self).text : self->at++;
        append(&tag, piece, is_value ? strlen(piece) : 1);
    }
    bool is_whole = self->at[-1] == ']' && tw_markup_tag_size(tag.text) == tag.size;
    (is_whole ? put_markup : put_escaped)(out, tag.text);
}

const char *tw_markup(const char *format, ...) {
    if (!tw_context_for(__func__, TW_IN_ANY))
        return "";
    format = format ? format : "";
    tw_formatter self = {.format = format, .at = format};
    builder out = {0};
    va_start(self.first, format);
    va_copy(self.next, self.first);
    while (*self.at) {
        if (tw_markup_names_tag(self.at)) {
            put_tag(&self, &out);
        } else if (tw_formatter_skip(&self, '[')) {
            tw_formatter_skip(&self, '[');
            append(&out, "[[", 2);
        } else if (tw_formatter_skip(&self, '%')) {
            tw_converted printed = tw_formatter_convert(&self);
            (tw_is_markup(printed.source) ? put_markup : put_escaped)(&out, printed.text);
        } else {
            size_t size = strcspn(self.at, "[%");
            append(&out, self.at, size);
            self.at += size;
        }
    }
    va_end(self.next);
    va_end(self.first);
    return finish(out);
}
