// What the rest of the engine needs of walks, beyond the public header: the explorer writes its
// moves as a walk and plays them, and the host takes pictures of the size that a walk would.
#pragma once

#include "base/buffer.h"
#include <tickwork/record/walk.h>

/// As `tw_walk_create`, for text that is UTF-8.
tw_walk *tw_walk_parse(const tw_walk_desc *desc, tw_failure *failure);

/// For a caller that checks the game's invariants itself.
void tw_walk_skip_invariants(tw_walk *walk);

/// For a machine in a match, where a walk's timing cannot hold. Its input is played and nothing is
/// judged: a statement that cannot be carried out is soon passed over, and so are `expect`,
/// `frame`, `raw`, and on a guest all that only a host may do.
void tw_walk_stop_judging(tw_walk *walk);

/// The logical screen, in whole pixels that a picture can have.
void tw_walk_screen_size(const tw_game *game, int *width, int *height);

/// Prints the start of a statement, for a player from 0.
void tw_walk_print_command(tw_buffer *out, int player, const char *command);

/// A blank, and the text in quotes, so that it is read back as it was.
void tw_walk_print_text(tw_buffer *out, const char *text);

/// A blank and the name, which is in quotes unless it is a plain word and no keyword.
void tw_walk_print_name(tw_buffer *out, const char *name);
