// What the two halves of the explorer's moves share: moves.c chooses a move and makes those of
// player 0 alone, and controls.c makes those that any player can.
#pragma once

#include "play/explore/moves.h"

typedef struct tw_move_maker {
    tw_random *random;
    const tw_move_mix *mix;
    const tw_game *game;
    int player;
    tw_buffer *walk; ///< Where the move's lines go.
} tw_move_maker;

/// Up to two seconds, and as often short as long.
int tw_move_some_steps(const tw_move_maker *maker);

/// The index of one of the game's actions.
int tw_move_some_action(const tw_move_maker *maker);

// Each of these appends lines to the walk, the last without its line break.

void tw_move_hold(const tw_move_maker *maker);
void tw_move_press(const tw_move_maker *maker, int action);
void tw_move_use_pad_button(const tw_move_maker *maker);
void tw_move_tilt_stick(const tw_move_maker *maker);
void tw_move_plug_or_unplug(const tw_move_maker *maker);

/// Holds `action` from now on, and appends the whole line that lets go of it to `release`.
void tw_move_keep_holding(const tw_move_maker *maker, int action, tw_buffer *release);
