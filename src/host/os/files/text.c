// Tells UTF-16 from UTF-8 by the first two bytes, and leaves the converting to the system.
#include "host/os/files/text.h"

#include "host/os/files/system.h"
#include <assert.h>
#include <string.h>

bool tw_decode_text(tw_bytes *text, tw_buffer *converted, tw_failure *failure) {
    assert(converted->size == 0);
    const uint8_t *at = text->data;
    bool is_big = text->size >= 2 && (memcmp(at, "\xfe\xff", 2) == 0 || (!at[0] && at[1]));
    bool is_little = text->size >= 2 && (memcmp(at, "\xff\xfe", 2) == 0 || (at[0] && !at[1]));
    if (is_big || is_little) {
        if (text->size % 2 != 0 || !tw_system_from_utf16(at, text->size, is_big, converted)) {
            tw_buffer_free(converted);
            return tw_fail(failure, "this is not text, or is UTF-16 that was cut short");
        }
        tw_buffer_print(converted, "%s", "");
        *text = (tw_bytes){converted->bytes, converted->size};
    }
    if (text->size >= 3 && memcmp(text->data, "\xef\xbb\xbf", 3) == 0)
        *text = (tw_bytes){text->data + 3, text->size - 3};
    return true;
}
