// Appending bytes and text to a growing buffer, and reading raw bytes back.
#include "base/buffer.h"

#include "base/memory.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tw_buffer_free(tw_buffer *buffer) {
    tw_free(buffer->bytes);
    *buffer = (tw_buffer){0};
}

uint8_t *tw_buffer_extend(tw_buffer *buffer, size_t size) {
    if (size > buffer->capacity - buffer->size) {
        buffer->capacity = buffer->size + size + buffer->capacity / 2 + 64;
        buffer->bytes = tw_realloc(buffer->bytes, buffer->capacity, 1);
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void tw_buffer_write(tw_buffer *buffer, const void *bytes, size_t size) {
    if (size > 0)
        memcpy(tw_buffer_extend(buffer, size), bytes, size);
}

void tw_buffer_print(tw_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;

    size_t size = (size_t)length + 1;
    va_start(arguments, format);
    (void)vsnprintf((char *)tw_buffer_extend(buffer, size), size, format, arguments);
    va_end(arguments);
    buffer->size--; // The final zero is not counted.
}

void tw_reader_read(tw_reader *reader, void *bytes, size_t size) {
    if (size == 0)
        return;
    memcpy(bytes, reader->next, size);
    reader->next += size;
}
