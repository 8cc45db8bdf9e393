// Writing UTF-8, and reading it though it may be malformed.
#pragma once

#include <tickwork/base/macros.h>

#define TW_REPLACEMENT_CHARACTER 0xfffdU

/// Returns the character at `*text` and moves past it. At the terminator, returns 0 and stays. What
/// is malformed gives one `TW_REPLACEMENT_CHARACTER` for each longest run that could have begun a
/// character, as Unicode recommends, so a good character after it is never lost.
uint32_t tw_utf8_next(const char **text);

/// Writes the one to four bytes of a character, and returns their end.
char *tw_utf8_put(char *to, uint32_t code);

/// Changes only the capitals of ASCII, whatever the locale.
static inline char tw_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}
