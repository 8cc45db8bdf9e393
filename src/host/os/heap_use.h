// What the C library knows of the heap. A soak watches it to find leaks.
#pragma once

#include <stddef.h>

/// The bytes that the whole process has allocated and not freed, those of the game's own code and
/// of libraries too. 0 where the C library does not tell: it is known with glibc and on macOS.
size_t tw_heap_bytes_in_use(void);
