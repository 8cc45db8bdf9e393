// Which player each pad belongs to. A seat is a player's number; it remembers the pads that were
// unplugged from it, so that each comes back to its own player and to nobody else.
#pragma once

#include "sim/input/live.h"

/// Who has a pad that has just been plugged in or set free, or -1 until it joins.
int tw_seats_first_owner(const tw_live *live);

/// Gives a free pad to a player, if what was done on it asks for that and there is room.
void tw_seats_join(tw_live *live, tw_pad *pad, tw_pad_activity activity);

/// Call it when `pad` has been taken out of `live`.
void tw_seats_note_unplugged(tw_live *live, const tw_pad *pad);

void tw_seats_remove_player(tw_live *live, int player);
void tw_seats_set_count(tw_live *live, int count);

/// See `tw_input_seat_players`.
void tw_seats_keep_for(tw_live *live, const tw_player_state players[TW_MAX_PLAYERS], int count);
