// Messages on stderr.
#pragma once

#include <tickwork/base/macros.h>

/// `fprintf` to stderr, in one write if the text is of a usual length. Some C libraries write a
/// byte at a time, which mixes the lines of programs that share a terminal, and splits UTF-8 for a
/// console.
void tw_print_error(const char *format, ...) TW_PRINTF_(1, 2);
