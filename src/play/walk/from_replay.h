// Turns a replay into a walk. A replay holds what input resolved to, and a readable walk says what
// the player did. So each step is guessed, as keys and the like, and tried on a running game. From
// the first guess that resolves to something else, the walk gives the input with `raw`.
#pragma once

#include "play/replay/read.h"

typedef struct tw_converter tw_converter;

/// `replay` must be at its start, and `game` made from it.
tw_converter *tw_converter_create(tw_replay *replay, const tw_game *game);
void tw_converter_destroy(tw_converter *converter);

/// Posts the guess for the next step. False if no more steps need to run.
bool tw_converter_guess(tw_converter *converter, tw_game *game);

/// Call it after that step, to keep the guess or put `raw` statements in its place.
void tw_converter_check(tw_converter *converter, const tw_game *game);

/// The whole walk, which lasts until the converter is destroyed.
const tw_buffer *tw_converter_finish(tw_converter *converter, bool expects_hash);
