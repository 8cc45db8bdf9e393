// Writing the words of a walk, so that any text is read back as it was. Each starts with a blank.
#pragma once

#include "base/buffer.h"

/// In quotes.
void tw_walk_print_text(tw_buffer *out, const char *text);

/// In quotes unless it is a plain word, and none of the language's own.
void tw_walk_print_name(tw_buffer *out, const char *name);
