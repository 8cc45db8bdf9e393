// Where two states first differ, in words.
#pragma once

#include "play/inspect/outline.h"

/// Appends a line for each part of the state: its path, a zero byte, its value, and a zero byte.
void tw_list_state(const tw_game *game, tw_buffer *listing);

/// The same for a part of it, and without the root, whose path is empty.
void tw_list_part(const tw_game *game, const tw_outline_filter *filter, tw_buffer *listing);

/// Describes the first difference between two listings. `first` and `second` say when each was so,
/// as in "the first time".
void tw_describe_difference(const tw_buffer *a, const char *first, const tw_buffer *b,
                            const char *second, tw_failure *description);
