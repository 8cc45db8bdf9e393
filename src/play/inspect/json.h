// Single values as JSON.
#pragma once

#include "base/buffer.h"

/// In quotes. Bytes that are not UTF-8 become U+FFFD.
void tw_json_string(tw_buffer *out, const char *text, size_t length);

/// With the fewest digits that read back the same, in any locale. JSON has no NaN or infinity, so
/// those are strings.
void tw_json_number(tw_buffer *out, double number, bool is_float);
