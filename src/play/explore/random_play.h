// Every player that a game has room for, making an explorer's moves for ever.
#pragma once

#include "play/explore/moves.h"
#include <tickwork/record/walk.h>

typedef struct tw_random_player {
    tw_mood mood;
    tw_walk *move; ///< NULL before the first.
} tw_random_player;

/// Fill in the first two, and leave the rest zero.
typedef struct tw_random_play {
    const tw_game_desc *desc;
    tw_random random;
    tw_random_player players[TW_MAX_PLAYERS];
    tw_buffer line;
} tw_random_play;

/// Posts the next step's input. Call it when the game is made, and after each step.
void tw_random_play_advance(tw_random_play *play, tw_game *game);

void tw_random_play_free(tw_random_play *play);
