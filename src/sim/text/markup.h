// What reading markup and writing it share, and how a widget tells markup from plain text.
#pragma once

#include <tickwork/draw/text.h>

/// Whether `tw_markup` or one of its kin made this. It goes by where the text lies, so nothing
/// that a text contains can make it markup. NULL is not.
bool tw_is_markup(const char *text);

/// The size of the tag that `markup` starts with, or 0 if it starts with none.
size_t tw_markup_tag_size(const char *markup);

/// Whether it starts with a `[` and the name of a tag, whatever follows.
bool tw_markup_names_tag(const char *markup);
