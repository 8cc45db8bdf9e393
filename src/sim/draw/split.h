// Whose screen shows what. Each machine divides its screen among its own players, so where a camera
// or a panel with an owner lies is in the state, and every machine can work it out for every other.
//
// A *machine* is known by the seat of its first player, or is `TW_NO_SEAT` if it only watches.
// Offline there is one, 0. All of this is about this thread's game.
#pragma once

#include "sim/input/seating.h"
#include <tickwork/draw.h>

/// `TW_NO_SEAT` for a seat that is free, or does not exist. Offline, machine 0 has them all.
int tw_machine_of_seat(int seat);

/// The same, but also `TW_NO_SEAT` while that player is absent.
int tw_machine_of_player(int player);

/// A bit for each player who is present there.
unsigned tw_players_at(int machine);

/// The machine whose screen is meant where no player is named: this one, but in a step, which must
/// be alike on all of them, that of player 0.
int tw_viewing_machine(void);

/// The machine whose cameras `machine` shows: itself, unless it would have no view of the world.
int tw_watched_machine(const tw_world *world, int machine);

/// Whether a camera or a listener has no owner, or one at this machine.
bool tw_is_shown_at(const tw_world *world, tw_entity entity, int machine);

/// A camera's part of its machine's screen, in fractions. It must have a `tw_camera`.
tw_rect tw_camera_viewport(const tw_world *world, tw_entity camera);

/// Whether the camera is enabled, and on the screen of that player's machine.
bool tw_player_sees_camera(const tw_world *world, int player, tw_entity camera);

/// As `tw_fit_screen`. But in a match, or a replay of one, a screen that expands has the size that
/// the rules see, whatever the picture's.
tw_screen_fit tw_fit_game_screen(tw_screen_desc screen, tw_input *input, int width_px,
                                 int height_px);
