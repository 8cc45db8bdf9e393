// Turns a replay into a walk. A replay holds what input resolved to, and a readable walk says what
// the player did. So each step is guessed, as keys and the like, and tried on a running game. From
// the first guess that resolves to something else, the walk gives the input with `raw`.
#pragma once

#include "play/replay/read.h"

typedef struct tw_transcript tw_transcript;

/// `replay` must be at its start, and `game` made from it.
tw_transcript *tw_transcript_create(tw_replay *replay, const tw_game *game);
void tw_transcript_destroy(tw_transcript *transcript);

/// Posts the guess for the next step. False if no more steps need to run.
bool tw_transcript_guess(tw_transcript *transcript, tw_game *game);

/// Call it after that step, to keep the guess or put `raw` statements in its place.
void tw_transcript_check(tw_transcript *transcript, const tw_game *game);

/// The whole walk, which lasts until the converter is destroyed.
const tw_buffer *tw_transcript_finish(tw_transcript *transcript, bool expects_hash);
