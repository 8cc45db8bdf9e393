// An explorer's random moves. Each is a few lines of a walk, and leaves no button held.
//
// Player 0 has the keyboard, the pointer, the touch screen and a pad, and also holds actions by
// name, which makes for walks that are easy to read. The others name only an action that has no
// control, since one that is posted by name keeps them in the game when their pads are unplugged.
#pragma once

#include "base/buffer.h"
#include <tickwork/record/walk.h>

typedef enum tw_move_kind {
    TW_MOVE_HOLD,
    TW_MOVE_PRESS,
    TW_MOVE_WAIT,
    TW_MOVE_PAD_BUTTON,
    TW_MOVE_STICK,
    TW_MOVE_PLUG, ///< Or unplug.
    // From here on, they are player 0's alone.
    TW_MOVE_KEY,
    TW_MOVE_POINTER,
    TW_MOVE_TOUCH,
    TW_MOVE_WIDGET,
    TW_MOVE_TYPE,
    TW_MOVE_KIND_COUNT,
} tw_move_kind;

/// How often to make each kind of move. Some bugs need a long run without one kind, which even
/// odds never give (Groce and others, "Swarm testing", 2012), so the mix keeps changing.
typedef struct tw_move_mix {
    float weights[TW_MOVE_KIND_COUNT];
    float others_share; ///< Of the moves, that are not player 0's.
    float joint_share;  ///< Of the moves, during which more players hold something.
    bool likes_keys;    ///< For an action of another player that is on both a key and the pad.
} tw_move_mix;

tw_move_mix tw_random_mix(tw_random *random);

/// Appends a move of `player` that suits the game, which must be current.
void tw_random_move(tw_random *random, tw_move_mix mix, const tw_game *game, int player,
                    tw_buffer *walk);

/// The same for any of the players that the game has room for, and at times for several at once.
void tw_random_group_move(tw_random *random, tw_move_mix mix, const tw_game *game, tw_buffer *walk);

/// Every player that a game has room for, making moves for ever. Fill in only the first three.
typedef struct tw_random_play {
    const tw_game_desc *desc;
    tw_random random;
    int player_count; ///< At most so many play; 0 for no limit.
    tw_move_mix mixes[TW_MAX_PLAYERS];
    tw_walk *moves[TW_MAX_PLAYERS]; ///< NULL before a player's first.
    tw_buffer line;
} tw_random_play;

/// Posts the next step's input. Call it when the game is made, and after each step.
void tw_random_play_advance(tw_random_play *play, tw_game *game);

void tw_random_play_free(tw_random_play *play);
