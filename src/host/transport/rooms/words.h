// Takes words and numbers from a line that another machine wrote, which has no final zero.
#pragma once

#include "base/wire.h"

/// Takes exactly these characters if they are next. It is no fault if they are not.
bool tw_words_skip(tw_wire *line, const char *text);

/// Takes printable ASCII up to a space, and that space. An empty or too long word is a fault.
void tw_words_take(tw_wire *line, char *word, size_t room);

/// Takes a word that is a decimal number.
uint32_t tw_words_take_number(tw_wire *line, uint32_t least, uint32_t most);

/// Whether `word` holds only ASCII letters, digits and characters of `others`.
bool tw_word_is_made_of(const char *word, const char *others);
