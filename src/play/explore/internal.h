// What the two halves of an explorer's moves share: explore_moves.c, and explore_controls.c for the
// moves that every player can make.
#pragma once

#include "play/explore/moves.h"

typedef struct tw_mover {
    tw_random *random;
    const tw_mood *mood;
    const tw_game *game;
    int player;
    tw_buffer *trail;
} tw_mover;

/// Up to two seconds, and as often short as long.
int tw_mover_some_steps(const tw_mover *mover);

/// The index of one of the game's actions.
int tw_mover_some_action(const tw_mover *mover);

// Each of these appends lines to the trail, the last without its line break.

void tw_mover_hold(const tw_mover *mover);
void tw_mover_press(const tw_mover *mover, int action);
void tw_mover_use_pad_button(const tw_mover *mover);
void tw_mover_tilt_stick(const tw_mover *mover);
void tw_mover_plug_or_unplug(const tw_mover *mover);

/// Holds `action` from now on, and appends the whole line that lets go of it to `release`.
void tw_mover_keep_holding(const tw_mover *mover, int action, tw_buffer *release);
