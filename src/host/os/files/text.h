// The one place where the bytes of a text file become UTF-8: walks, settings, maps and sheets.
#pragma once

#include "base/buffer.h"
#include <tickwork/base.h>

/// Fills `text`, which must be empty, with UTF-8 that has no byte order mark, and a zero byte after
/// it that `size` does not count. Free it with `tw_buffer_free`; after a failure it is empty.
///
/// The bytes are UTF-16 if they start with its mark, or with an ASCII character in UTF-16, which is
/// the rule of XML and JSON. Others are copied unchecked, and so are line endings. Fails for UTF-16
/// that is malformed or cut short, with a message that names no file.
bool tw_decode_text(const void *bytes, size_t size, tw_buffer *text, tw_failure *failure);
