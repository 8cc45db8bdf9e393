// The one place where the bytes of a text file become UTF-8: walks, settings, maps and sheets.
#pragma once

#include "base/buffer.h"
#include <tickwork/assets/loading.h>

/// Makes `text`, the bytes of a file, into UTF-8 with no byte order mark. UTF-16 is converted into
/// `converted`, which starts empty and is the caller's to free, and has a zero byte put after it.
/// Other bytes stay where they are, unchecked. Line endings are left alone.
///
/// The bytes are UTF-16 if they start with its mark, or with an ASCII character in UTF-16, which is
/// the rule of XML and JSON. UTF-16 that is malformed or cut short fails, with a message that names
/// no file, and leaves nothing to free.
bool tw_decode_text(tw_bytes *text, tw_buffer *converted, tw_failure *failure);
