// Requests that hold until a step asks again: the room for players, text input, motion sensors, the
// time scale and running while hidden. The state notes them, and a load asks for them anew, since
// it runs none of the hooks that did.
#pragma once

#include "sim/game/internal.h"

typedef struct tw_standing {
    tw_standing_requests devices;
    tw_pace pace;
} tw_standing;

tw_standing tw_standing_of(tw_game *game);

/// After the game's own enter hook. What that asks for, it asks in every run, perhaps from the
/// player's options; so it is taken out of the state, and no slot holds it.
void tw_standing_take_opening(tw_game *game);

/// From the step that has loaded a slot over a game that stood as `before`.
void tw_standing_renew(tw_game *game, const tw_standing *before);
