// Formats a message before it writes it. It allocates nothing, as memory may be what is wrong.
#include "base/print.h"

#include <stdarg.h>
#include <stdio.h>

void tw_print_error(const char *format, ...) {
    char text[2048];
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized)
    if (vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text)
        (void)fputs(text, stderr);
    else
        (void)vfprintf(stderr, format, again);
    // NOLINTEND(clang-analyzer-valist.Uninitialized)
    va_end(again);
    va_end(arguments);
}
