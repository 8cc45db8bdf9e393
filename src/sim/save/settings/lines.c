// Splitting UTF-8 text into lines of `key = value`, with the places of their values.
#include "sim/save/settings/lines.h"

#include "base/utf8.h"
#include <string.h>

tw_text_lines tw_lines_of(const tw_blob *file) {
    const char *text = file->size > 0 ? (const char *)file->data : "", *end = text + file->size;
    return (tw_text_lines){strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text, end, 0};
}

const char *tw_small_letters(const char *text, size_t size) {
    char *small = tw_scratch(char, (int)size + 1);
    for (size_t i = 0; i < size; i++)
        small[i] = (char)(text[i] ? tw_lower(text[i]) : '?');
    return small;
}

static bool is_space(char character) {
    return character == ' ' || character == '\t';
}

static void trim(const char **start, const char **end) {
    while (*start < *end && is_space(**start))
        ++*start;
    while (*end > *start && is_space((*end)[-1]))
        --*end;
}

/// In small letters and trimmed, with a no-break space as a plain one.
static const char *plain(const char *start, const char *end) {
    char *text = (char *)tw_small_letters(start, (size_t)(end - start));
    const char *first = text, *last = text + (end - start);
    for (char *at = text; (at = strstr(at, "\xc2\xa0"));)
        at[0] = at[1] = ' ';
    trim(&first, &last);
    text[last - text] = 0;
    return first;
}

static void take_value(tw_text_line *line, const char *start, const char *end) {
    trim(&start, &end);
    // A value's first character is never a comment's, since ";" is the name of a key on the
    // keyboard.
    for (const char *at = start + 1; at < end; at++)
        if ((*at == '#' || *at == ';') && is_space(at[-1]))
            end = at;
    trim(&start, &end);
    line->value_start = (size_t)(start - line->text);
    line->value_end = (size_t)(end - line->text);
    bool is_quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    line->value = plain(start + is_quoted, end - is_quoted);
}

bool tw_next_line(tw_text_lines *lines, tw_text_line *line) {
    if (lines->next == lines->end)
        return false;
    const char *start = lines->next, *end = start;
    while (end < lines->end && *end != '\n' && *end != '\r')
        end++;
    bool is_crlf = lines->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
    lines->next = end + (end < lines->end) + is_crlf;
    lines->number++;
    *line = (tw_text_line){.text = start, .size = (size_t)(lines->next - start)};

    trim(&start, &end);
    if (start == end || *start == '#' || *start == ';' || *start == '[')
        return true;
    const char *equals = memchr(start, '=', (size_t)(end - start));
    if (equals)
        take_value(line, equals + 1, end);
    line->key = plain(start, equals ? equals : end);
    return true;
}
