// A walk's bytes, however an editor saved them, as plain lines.
#include "base/utf8.h"
#include "play/walk/walk.h"

/// Returns false at a zero byte.
static bool unify_line_ends(tw_buffer *text, int *line) {
    size_t kept = 0;
    *line = 1;
    for (size_t i = 0; i < text->size; i++) {
        uint8_t byte = text->bytes[i];
        if (byte == 0)
            return false;
        // A file that was converted to CRLF twice has two returns before each line feed.
        size_t next = i + 1 < text->size && text->bytes[i + 1] == '\r' ? i + 2 : i + 1;
        bool is_dos_end = byte == 0x1a && i + 1 == text->size;
        if (is_dos_end || (byte == '\r' && next < text->size && text->bytes[next] == '\n'))
            continue;
        text->bytes[kept++] = byte == '\r' ? '\n' : byte;
        *line += byte == '\r' || byte == '\n';
    }
    text->size = kept;
    return true;
}

bool tw_walk_decode(const uint8_t *bytes, size_t size, tw_buffer *text, int *line,
                    tw_failure *failure) {
    if (size > TW_MAX_WALK_BYTES)
        return tw_fail(failure, "a walk can have at most %d MiB", TW_MAX_WALK_BYTES >> 20);
    if (!tw_utf8_write(text, bytes, size))
        return tw_fail(failure, "this is not text, or is UTF-16 that was cut short");
    if (!unify_line_ends(text, line))
        return tw_fail(failure, "there is a zero byte; a walk is text, best saved as UTF-8");
    *tw_buffer_extend(text, 1) = 0;
    return true;
}
