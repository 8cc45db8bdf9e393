// Writes strings and numbers as JSON, for dumps, reports and walks, whatever the locale.
#include "play/inspect/inspect.h"

#include "base/memory.h"
#include "base/utf8.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool tw_json_string(tw_buffer *out, const char *text, size_t length) {
    char *copy = memcpy(TW_NEW_ARRAY(char, length + 1), text, length);
    bool is_utf8 = true;
    tw_buffer_print(out, "\"");
    for (const char *next = copy; next < copy + length;) {
        const char *start = next;
        uint32_t character = tw_utf8_next(&next);
        next += character == 0;
        is_utf8 &= character != TW_REPLACEMENT_CHARACTER;
        if (character == '"' || character == '\\')
            tw_buffer_print(out, "\\%c", *start);
        else if (character < ' ' || character == TW_REPLACEMENT_CHARACTER)
            tw_buffer_print(out, "\\u%04x", (unsigned)character);
        else
            tw_buffer_write(out, start, (size_t)(next - start));
    }
    tw_buffer_print(out, "\"");
    tw_free(copy);
    return is_utf8;
}

void tw_json_number(tw_buffer *out, double number, bool is_float) {
    if (!isfinite(number)) {
        tw_buffer_print(out, "\"%s%s\"", number < 0 ? "-" : "", isnan(number) ? "NaN" : "Infinity");
        return;
    }
    char text[40];
    for (int digits = 6; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    // Whatever is not part of a number is the locale's decimal point.
    int whole = (int)strspn(text, "0123456789+-e");
    const char *fraction = text + whole + strcspn(text + whole, "0123456789");
    tw_buffer_print(out, "%.*s%s%s", whole, text, *fraction ? "." : "", fraction);
}
