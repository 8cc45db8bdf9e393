// Reloaded assets, which go into a step as payloads of its input; see assets/reloads.h.
#pragma once

#include "sim/game/internal.h"

/// Adds a payload to the live step's input for each reload that the state has not seen. That is
/// also how a game that is played on from a rewind gets the newest assets.
void tw_send_reloads(tw_game *game);
void tw_receive_reloads(tw_game *game, const tw_step_input *input);
