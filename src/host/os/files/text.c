// Tells UTF-16 from UTF-8 by the first two bytes, and leaves the converting to the system.
#include "host/os/files/text.h"

#include "host/os/files/system.h"
#include <assert.h>
#include <string.h>

bool tw_decode_text(const void *bytes, size_t size, tw_buffer *text, tw_failure *failure) {
    assert(text->size == 0);
    const uint8_t *at = bytes;
    bool is_big = size >= 2 && (memcmp(at, "\xfe\xff", 2) == 0 || (!at[0] && at[1]));
    bool is_little = size >= 2 && (memcmp(at, "\xff\xfe", 2) == 0 || (at[0] && !at[1]));
    if (!is_big && !is_little) {
        tw_buffer_write(text, bytes, size);
    } else if (size % 2 != 0 || !tw_system_from_utf16(at, size, is_big, text)) {
        tw_buffer_free(text);
        return tw_fail(failure, "this is not text, or is UTF-16 that was cut short");
    }
    if (text->size >= 3 && memcmp(text->bytes, "\xef\xbb\xbf", 3) == 0) {
        text->size -= 3;
        memmove(text->bytes, text->bytes + 3, text->size);
    }
    tw_buffer_print(text, "%s", "");
    return true;
}
